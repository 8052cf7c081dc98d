"""Random commands over a cast that uses every field."""

from hypothesis import strategies as st

from tests.support.table import Table

PAIRS = [
    (order, resolve)
    for order in ("picks", "track", "initiative")
    for resolve in ("opposed", "stack", "manual", "pool", "d20")
]
CAST = [
    {
        "name": "Maya",
        "side": "heroes",
        "stamina": 12,
        "might": 2,
        "agility": 3,
        "will": 3,
        "intellect": 4,
        "drama": 2,
        "armor": {"physical": 5, "psychic": 2},
        "shield": True,
        "abilities": [{"name": "Acrobatics", "ranks": 2}],
        "initiative": "2d6",
        "notes": "a\nb",
        "attacks": [{"name": "Grapnel", "bonus": 4, "damage": "2d4", "ranged": True}, "pistol"],
        "powers": [
            *("Mend heal 1d6 2 uses", "Ward inflict force field for 1 round recharge 2 free"),
            *("Cover guards allies once per round", "Call summon 2 Wisp sustained for 2 rounds"),
            "Parry when missed strike pistol to attacker recharge 5-6",
        ],
        "pools": {"attack": "5k3", "dodge": "4k2", "falter": "3k2"},
        "intel": {"Vex": 2},
        "gear": ["sonic trap", "net"],
        "counters": {"Wounds": 1},
    },
    {"name": "No", "side": "heroes", "attacks": [{"name": "pistol", "ranged": False}], "ap": 2},
    {"name": "Thug", "count": 3, "stamina": 4, "attacks": ["knife"], "conditions": ["afraid"]}
    | {"place": "street"},
    {
        "name": "Vex",
        "stamina": 20,
        "tier": 3,
        "defense": 14,
        "vulnerability": "sonic",
        "powers": ["Barbs when hit 1d4 damage to attacker", "Pall aura enemies inflict dampened"],
        "turns": 2,
        "might": 7,
        "armor": 3,
        "regeneration": 1,
        "immune": ["fire"],
        "power_level": 4,
        "stance": "offensive",
        "place": "roof",
        "stress": 2,
        "attack_bonus": 3,
        "pools": {"attack": "6k3", "resilience": "4k3"},
    },
    {"name": "[/]", "side": "wild things", "stamina": 6, "hidden": "until-acts", "initiative": 7}
    | {"powers": ["Lash when turn starts 1 damage to enemies", "Gloom aura all inflict prone"]},
    {"name": "007", "stamina": 3, "object": True},
    {"name": "Ninja", "count": 2, "stamina": 3, "arrives": 2, "attacks": "Dart 1 poisoned 2 turns"},
    {"name": "Wisp", "stamina": 2, "arrives": "summoned", "attacks": "Sip 2 drain all"},
    {"name": "Clerk", "side": "town", "stamina": 3, "bystander": True},
]
CONDITIONS = {"stunned": "skip", "burning": "1d4 fire damage, attack -1, resist cold"}
PLACES = {
    "street": None,
    "roof": {"boost": "high ground", "assets": ["mast (1 use)"]},
    "pit": {"decrease": "darkness", "inflict": "burning"},
}
TRIGGERS = [
    "clerk rescued: drama heroes 1",
    "Vex at 10: say Phase two; set vex turns=3; condition heroes burning turns=2; arrive ninja",
    "at 3: damage all 1; add Imp stamina=2; attack maya by=vex",
    "at 2 every 2: heal vex 1",
    "thug* out: win heroes",
]
_NAMES = ["maya", "no", "thug1", "thug2", "thug4", "vex", "[/]", "007", "wolf", "ninja1", "clerk"]
_SLOTS = {
    "name": st.sampled_from(_NAMES),
    "who": st.sampled_from([*_NAMES, "thug*", "heroes", "all", "maya,vex"]),
    "n": st.integers(1, 5),
    "big": st.integers(0, 25),
    "time": st.sampled_from(
        ["", "for=1", "for=3", "turns=1", "turns=2", "until=start:maya", "until=end:thug1"]
    ),
    "options": st.lists(
        st.sampled_from(
            [
                *("overdrive", "intel", "exploit", "prep=net", "crit", "miss", "adv", "roll=20"),
                *("damage=9", "boost=a,b:flat", "react=block", "secret", "counters=Wounds:1"),
                *("inflict=stunned turns=1", "taken-by=maya"),
                *("react=counter", "action=charge", "total=25", "location=head", "ask"),
            ]
        ),
        max_size=2,
        unique=True,
    ).map(" ".join),
    "field": st.sampled_from(
        [
            *("stamina=3", "stamina=", "stamina=40", "armor=2", "armor=fire:1", "armor=", "ap=9"),
            *("side=heroes", "side=third", "name=Wolf", "name=Yes", "initiative=d6", "turns=3"),
            *("object=yes", "object=no", "stress=99", "stress=0", "conditions=a,b", "initiative="),
            *("arrives=4", "arrives=", "bystander=yes", 'powers="Rest heal 2 once"'),
        ]
    ),
}
_TEMPLATES = [
    *["pick {name}", "end", "act {n}", "attack {who} {options}"] * 4,
    *("skip {name}", "act move", "act aim", "react {name} dodge", "initiative {name}={big}"),
    *("attack {name} by={name} {options}", "contest {name} inflict=held {time}", "tag crane"),
    *("damage {who} {big}", "damage {who} 2d6 psychic", "heal {who} {big}", "recover {who}"),
    *("damage {who} {big} piercing + 1d4 fire half", "heal {who} {n} temp", "recover {who} {n}"),
    *("use mend on={who}", "use mend on={name} by=maya", "use ward on={name} by=maya", "wait"),
    *("condition {who} stunned {time}", "condition {name} burning {time}", "clear {who} stunned"),
    *("condition {name} shell armor={n} heal=1 {time}", "define held skip=yes", "define burning"),
    *("use call by=maya", "use parry by=maya", "condition {name} stunned save=9"),
    *("arrive ninja", "trigger {name} out: revive {name}; drama heroes 1", "untrigger {n}"),
    *(
        "act run",
        "act full",
        "falter-roll {name} total={big}",
        "death-roll {name}",
        "skill {name} 4k2",
    ),
    *("move {who} roof", "move {name} street", "move {name} pit", "place pit inflict=prone"),
    *("leave {who}", "leave {name} rescued", "return {who}", "attack street", "tag mast"),
    *(
        "delay",
        "swap {name} {name}",
        "remind lair slot={big} every=1",
        "attack {who} dc={big}:dex half",
    ),
    *("skip {who}", "add Imp stamina=2d4 resist=physical"),
    *("stance {who} defensive", "drama {who} -1", "second-wind {name}", "out {who}", "dead {name}"),
    *("revive {who}", "gather {name} vex fact=odd", "gear {name} net", "give maya net {name}"),
    *("condition {who} suppressed {time}", "clear {who} suppressed", "count {name} Wounds {n}"),
    *("control {name} heroes {time}", "add thug count={n}", "add Wolf stamina={n}", "copy {name}"),
    *("remove {who}", "set {name} {field}", "set {who} {field}", "hide {who}", "reveal {who}"),
    *("squad thug*", "squad no", "unsquad {who}", "remind tide in={n} every=2", "forget tide"),
    *(
        "remind lair when=end:{name} every=1",
        "note hello",
        "roll 3d6!kh2",
        "undo",
        "redo",
        "finish",
    ),
    *("encounter ties=defender", "next-encounter night-train keep-armor", "next-encounter pier"),
]


@st.composite
def commands(draw):
    template = draw(st.sampled_from(_TEMPLATES))
    slots = {slot: draw(values) for slot, values in _SLOTS.items() if f"{{{slot}}}" in template}
    return template.format(**slots) + draw(st.sampled_from(["", " force"]))


scripts = st.lists(commands(), min_size=10, max_size=45)
pairs = st.sampled_from(PAIRS)


def table_for(pair, store=None):
    cast = CAST
    if pair[1] == "pool":
        wounded = {
            "No": {"wound_level": 6},
            "Vex": {"wound_level": 9},
            "Thug": {"wound_level": 4, "out_at": 2},
        }
        cast = [{"pools": {"attack": "4k3"}, **one, **wounded.get(one["name"], {})} for one in CAST]
    if pair[1] == "d20":
        more = {"Maya": {"ac": 14, "multiattack": 2}, "Vex": {"saves": {"dex": 2}}}
        more["Thug"] = {"attacks": "Fang +3 1d4 dc 12 con then 1d6 half inflict prone until save"}
        cast = [{**one, **more.get(one["name"], {})} for one in CAST]
    script = {"rules": "gods", "assets": ["crane"], "conditions": CONDITIONS, "triggers": TRIGGERS}
    script["places"] = PLACES
    return Table.of(*cast, order=pair[0], resolve=pair[1], store=store, **script)


def play(table, script):
    for command in script:
        answer = table.session.run(command)
        assert "fault of its own" not in (answer.error or ""), command
    return table
