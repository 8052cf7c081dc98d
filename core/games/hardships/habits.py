"""Lines as this game's GMs say them, and the commands that a refusal suggests for each."""

HABITS = {
    r"m([1-5])": ("act move {0}",),
    r"z([1-5])": ("act aim {0}",),
    r"(attack .+ react=\S+) ([1-5])": ("{0} react-ap={1}",),
    r"(attack .+ react=\S+) (\d+)": ("{0} vs-total={1}",),
    r"(attack .+ react=\S+) (\d+) (benefit|hardship)s?": ("{0} vs-{2}s={1}",),
    r"(attack .+) ([a-z/]+) (\d+)": ("{0} react={1} vs-total={2}",),
    r"(skill .+) vs (\d+)": ("{0} vs={1}",),
    r"damage (.+) (\d+) (injury|injuries)": ("count {0} {2} {1}",),
    r"(attack .+) damage=(\d+) (injury|injuries|wounds?)": ("{0} counters={2}:{1}",),
    r"(set .+) (fate|injuries|wounds)=(\S+)": ("{0} counters={1}:{2}",),
}
