"""What other games and other trackers call things, and what Scuffle has instead."""

import re
from collections.abc import Collection

from core.model.fields import ABILITY_NAMES
from core.model.sides import usual_side
from core.text import fold, listed, nearest

_OTHER_NAMES = {
    "combatants": "creatures monsters characters enemies players heroes villains cast",
    "stamina": "hpmax maxhitpoints health maxhealth life hits",
    "side": "allegiance group",
    "count": "number amount",
    "initiative": "ini",
    "attacks": "attack weapon weapons actions",
    "powers": "power spells spell",
    "inflict": "condition effect applies",
    "for": "rounds duration",
    "uses": "charges",
    "recharge": "cooldown",
    "arrives": "arrive arrival enters",
    "resist": "resistant damageresistances",
    "immune": "damageimmunities",
    "vulnerability": "weaknesses",
    "notes": "description desc comment comments text",
    "name": "title creature monster character",
    "rules": "ruleset",
    "might": "str strength",
    "agility": "dex dexterity",
    "will": "wis wisdom willpower",
    "intellect": "int intelligence",
    "armor": "dr soak damagereduction",
    "temp": "temphp thp temporaryhp",
    "bonus": "tohit hit attackbonus modifier mod",
    "attack_bonus": "tohit bonus atk",
    "type": "damagetype",
    "ranged": "range",
    "defense": "def basedefense basedefence",
    "wound_level": "wl",
    "pools": "dicepools",
    "pool": "dice dicepool roll",
}
_UNPLAYED = (
    "type size speed race class alignment xp con constitution cha charisma senses languages "
    "skills movement player"
)
_NO_SUCH_THING = {
    **dict.fromkeys(_UNPLAYED.split(), "none of these games has that; keep it in 'notes'"),
    **dict.fromkeys(
        ("level", "cr", "challenge"), "the nearest things here are 'tier' and 'power_level'"
    ),
    **dict.fromkeys(
        ("fate", "fatepoints", "injuries", "wounds"),
        "that is a counter, as in 'counters: {Fate: 2, Injuries: 1, Wounds: 1}'",
    ),
    **dict.fromkeys(("currenthp", "damagetaken"), "give full 'stamina', and the 'stress' taken"),
}
_OF_AN_ATTACK = {
    **dict.fromkeys(("damage", "dmg", "ranged"), "Sword +3 1d8 slashing"),
    **dict.fromkeys(("dice", "pool", "dicepool"), "Sword 5k3 4"),
}
_MOST_LISTED = 12


def field_called(written: str, known: Collection[str]) -> str | None:
    """The one that other games and trackers have under that name."""
    for field, others in _OTHER_NAMES.items():
        if field in known and fold(written) in others.split():
            return field
    return None


def _is_a_score(written: str, value: object) -> bool:
    """As in `dex: 14`, where every field here takes a bonus."""
    return fold(written) in ABILITY_NAMES and bool(re.fullmatch("[89]|[123][0-9]", str(value)))


def meant_field(written: str, known: Collection[str], value: object = None) -> str | None:
    if "side" in known and isinstance(value, str) and (usual_side(value) or fold(value) == "npc"):
        return "side"  # as in `type: pc`
    if _is_a_score(written, value):
        return None
    if "turns" in known and fold(written) == "actions" and str(value).isdecimal():
        return "turns"
    if "stamina" in known and fold(written) in (*_NO_SUCH_THING, *_OF_AN_ATTACK):
        return None
    return field_called(written, known) or nearest(written, known, likeness=0.78)


def advice_about(written: str, known: Collection[str], value: object = None) -> str:
    """A clause to follow 'unknown field'."""
    if "saves" in known and _is_a_score(written, value):
        return "; give the bonus and not the score, as in 'saves: {dex: 2}' or 'agility: 2'"
    if (
        "pools" in known
        and re.fullmatch("[0-9]+k[0-9]+", str(value))
        and fold(written) not in _OF_AN_ATTACK
    ):
        return f"; it is one of their pools, as in 'pools: {{{written}: {value}}}'"
    if meant := meant_field(written, known, value):
        return f"; did you mean '{meant}'?"
    if "stamina" in known and fold(written) in _NO_SUCH_THING:
        return f"; {_NO_SUCH_THING[fold(written)]}"
    if "attacks" in known and fold(written) in _OF_AN_ATTACK:
        return f"; it belongs to an attack, as in 'attacks: {_OF_AN_ATTACK[fold(written)]}'"
    if "name" in known and isinstance(value, dict):
        return f"; if that is a name, write '- name: {written}'"
    if "combatants" in known and fold(written) in ("stamina", "side", "armor", "attacks", "hp"):
        return "; it belongs to a combatant, indented under their '- name:'"
    if len(known) <= _MOST_LISTED:
        return f"; the fields are {listed(known)}"
    return "; anything of your own can go in 'notes', and the manual lists the fields"
