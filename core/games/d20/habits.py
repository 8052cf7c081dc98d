"""Lines as this game's GMs say them, and the commands that a refusal suggests for each."""

HABITS = {
    r"(damage .+ [a-z]+) magic": ("{0} magical",),
    r"(damage .+) magic(?:al)? ([a-z]+)": ("{0} {1} magical",),
    r"(saving-throw .+) dc (\d.*)": ("{0} {1}",),
    r"(condition .+?) ([a-z]+) (?:save )?dc ?(\d+)": ("{0} save={2}:{1}",),
    r"(condition .+) dc ?(\d+) ([a-z]+)(?: save)?": ("{0} save={1}:{2}",),
    r"save (.+ \d+)": ("saving-throw {0}",),
    r"(attack .+) damage=\+(.+)": ("{0} extra={1}",),
    r"(attack .+) mod=([-+]?1?d\d.*)": ("{0} mod-die={1}",),
    r"(attack .+) cover": ("{0} cover=2", "{0} decrease=cover"),
}
