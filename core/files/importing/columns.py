"""What each column of a table means. Its heading and the game settle that, and never its cells."""

import re
from collections.abc import Container, Sequence
from functools import lru_cache
from typing import NamedTuple

from core.errors import Refusal
from core.model.fields import ABILITY_NAMES
from core.model.foreign_fields import field_called
from core.model.party import Listed
from core.model.setup import Setup
from core.model.sheet import STATS
from core.model.sides import HEROES, usual_side
from core.text import fold, nearest, one_line, quoted, words_of

# Columns that are no field themselves, but go to make one.
FULL, LEFT, MODIFIER = "full Stamina", "Stamina left", "Initiative bonus"
SKIPPED = "left out"
ATTACK_PARTS = {f"the attack's {part}": part for part in ("damage", "type", "ranged", "pool", "ap")}
DAMAGE, DAMAGE_TYPE, REACH, ATTACK_POOL, COST = ATTACK_PARTS
ITEMS = {
    **{
        f"the {name} pool": ("pools", name)
        for name in ("dodge", "parry", "block", "resilience", "falter")
    },
    **{f"the {name} counter": ("counters", name) for name in ("Injuries", "Wounds", "Fate")},
    **{f"the {name} save": ("saves", name) for name in ABILITY_NAMES.values()},
}
LISTS = ("attacks", "powers", "abilities", "conditions", "gear", "facts", "notes", "immune")

_HEADINGS = {
    "name": "names combatant npc enemy foe unit who hero pc villain charactername monstername "
    "creaturename npcname enemyname monsters creatures enemies characters combatants heroes pcs",
    FULL: "maxhp maxhitpoints maximumhp maximumhitpoints hitpointmaximum maxhealth maxstamina "
    "totalhp fullhp mhp",
    LEFT: "currenthp curhp currhp hpleft hpnow currenthitpoints currenthealth currentstamina "
    "staminaleft staminanow remaininghp",
    "stamina": "avghp averagehp hpeach sta stam",
    "armor": "arm",
    "stress": "damagetaken dmgtaken",
    "defense": "ac armorclass armourclass def",
    "count": "num howmany noappearing numberappearing",
    "initiative": "inittotal initiativetotal initroll initiativeroll",
    MODIFIER: "initmod initbonus initmodifier initiativemod initiativebonus initiativemodifier",
    "attack_bonus": "atkbonus attackmod hitbonus hit ab",
    "attacks": "attackname",
    "drama": "dramapoints dp",
    "conditions": "condition status",
    "hidden": "secret hide",
    "resist": "damageresistance res",
    "immune": "damageimmunity imm conditionimmunities",
    "vulnerability": "damagevulnerabilities",
    "gear": "items equipment inventory",
    "might": "strmod",
    "agility": "dexmod",
    "will": "wismod",
    "intellect": "intmod",
    DAMAGE: "damage dmg damagedice attackdamage",
    DAMAGE_TYPE: "damagetype dmgtype",
    REACH: "ranged",
    ATTACK_POOL: "attackpool pool",
    SKIPPED: "- row index skip",
    COST: "attackap apcost",
    "ap": "startingap startap",
    **{
        meaning: f"{name}save" if field == "saves" else f"{fold(name)} {fold(name)}pool"
        for meaning, (field, name) in ITEMS.items()
    },
}
_MEANINGS = {word: meaning for meaning, words in _HEADINGS.items() for word in words.split()}
_KNOWN = (*Listed.fields_by_key(), "hp", *_MEANINGS)
# A heading that holds one of these words bears on play, so it is understood or refused.
_OF_PLAY = re.compile(
    r"\b(hp|stamina|health|ac|armou?r|defen[cs]e|damage|dmg|attacks?|init|initiative|qty|count"
    r"|(?P<alias>appears as|disguised?|fake|players see)|(?P<arrives>appears|reinforcements?|wave)"
    r"|(?P<side>side|team|pc|npc|hero|ally|enemy|hostile|friendly)"
    r"|(?P<sight>hidden|secret|(in)?visible|revealed|shown))\b"
)
_OTHER_SCORES = ("con", "constitution", "cha", "charisma")

# These hold numbers that none of the games plays.
_HARMLESS = re.compile(
    r"\b(notes?|comments?|cr|challenge|level|lvl|xp|speed|move(ment)?|size|page|pg|source|id|age"
    r"|gold|gp|loot|treasure|cost|value|weight|passive|perception|pp|prof(iciency)?|senses|room)\b"
)


class Column(NamedTuple):
    place: int
    heading: str
    meaning: str = ""  # a field, or one of the names above
    fault: str = ""  # why it has none

    @property
    def letter(self) -> str:
        letters, number = "", self.place + 1
        while number:
            number, last = divmod(number - 1, 26)
            letters = chr(ord("A") + last) + letters
        return letters

    @property
    def label(self) -> str:
        return f"column {self.letter} {quoted(self.heading) if self.heading else ''}".strip()


@lru_cache(maxsize=4096)
def meaning_of(heading: str) -> str:
    """What a heading means on its own, if anything. `HP (max)` is Max HP; `Attack 2` is Attack."""
    heading = heading[:100]
    words = words_of(heading)
    if words[:1] in (("note",), ("notes",)):
        return "notes"
    for key in (fold(heading), "".join((*words[-1:], *words[:-1]))):
        field = _MEANINGS.get(key) or Listed.field_named(key)
        if meaning := field or field_called(key, Listed.model_fields):
            return meaning
    if len(words) == 2 and words[1].isdigit() and meaning_of(words[0]) in LISTS:
        return meaning_of(words[0])
    return ""


def is_a_note(heading: str) -> bool:
    """Whether a notes column with this heading may hold anything, even numbers or dice."""
    is_a_score = fold(heading) in ABILITY_NAMES
    return is_a_score or bool(meaning_of(heading) or _HARMLESS.search(" ".join(words_of(heading))))


def _two_ways(problem: str, meant: str, heading: str) -> Refusal:
    return Refusal(f"{problem}; call it {meant}, or {quoted(f'Note: {heading}', 80)}")


def _meaning_among(heading: str, others: Container[str], setup: Setup | None) -> str:
    """`others` has the table's headings, folded, and their meanings."""
    meaning = meaning_of(heading)
    if not heading:
        raise Refusal("it has no heading; give it one, such as Notes, or a dash to skip it")
    if fold(heading) in ("#", "no", "n", "nr"):
        if "count" in others:
            return SKIPPED
        raise Refusal("it may say how many there are, or number the rows; call it Qty, or Row")
    if meaning in STATS and fold(heading) in ABILITY_NAMES:
        has_stats = setup is None or "attack_bonus" in setup.resolution.fields
        if has_stats and not any(score in others for score in _OTHER_SCORES):
            raise _two_ways("it may be a bonus, or a score", meaning.capitalize(), heading)
        return "notes"
    if meaning == FULL:
        return "stamina"
    if meaning == "stamina" and FULL in others:  # beside a maximum, plain HP is what is left
        return LEFT
    return meaning or _not_understood(heading)


def _not_understood(heading: str) -> str:
    if word := _OF_PLAY.search(" ".join(words_of(heading))):
        fields = (field.capitalize() for field in ("side", "alias", "arrives") if word[field])
        meant = next(fields, quoted(word[0]))
        if word["sight"]:  # a column headed Visible says the opposite
            meant = "Hidden, with yes for those whom the players cannot see"
        raise _two_ways("it may change the fight, and is not understood", meant, heading)
    if not meaning_of(heading) and (near := nearest(heading, _KNOWN, likeness=0.85)):
        raise _two_ways("Scuffle does not know this heading", quoted(near), heading)
    return "notes"


def side_titled(title: str) -> str | None:
    """As in Heroes, The party or Player characters (level 3)."""
    words = words_of(re.sub(r"(?i)\(level [0-9]+\)", "", title))
    sides = {usual_side(word) for word in words if word not in ("the", "our", "my")}
    return usual_side(title) or (sides.pop() if len(sides) == 1 else None)


def column_called_for(title: str) -> str | None:
    """The column that a title such as Reinforcements cannot stand in for."""
    if not side_titled(title) and any(usual_side(one) == HEROES for one in words_of(title)):
        return "side"
    word = _OF_PLAY.search(" ".join(words_of(title)))
    if word and word["arrives"]:
        return "arrives"
    return "hidden" if word and word["sight"] in ("hidden", "secret") else None


def read_columns(headings: dict[int, str], setup: Setup | None) -> list[Column]:
    """`headings` are by place. Only a list, such as the attacks, may have several columns."""
    others = {key for text in headings.values() for key in (fold(text), meaning_of(text))}
    holders: dict[str, str] = {}
    columns = []
    # Beside a column that is called Name, one such as Monster is a note.
    for place, text in sorted(headings.items(), key=lambda pair: fold(pair[1]) != "name"):
        heading = one_line(text[:100])
        try:
            meaning = _meaning_among(heading, others, setup)
            if meaning == "name" and meaning in holders:
                meaning = _not_understood(heading)
            if meaning in holders and meaning not in (*LISTS, SKIPPED):
                problem = f"{quoted(holders[meaning])} gives {meaning} too"
                raise _two_ways(problem, "something else", heading)
        except Refusal as refusal:
            columns.append(Column(place, heading, fault=str(refusal)))
        else:
            holders[meaning] = heading
            columns.append(Column(place, heading, meaning))
    return sorted(columns)


def count_known_headings(cells: Sequence[str]) -> int:
    """How many headings are known in a row, or 0 if it is no row of headings."""
    filled = [cell.strip() for cell in cells if cell.strip()]
    known = set(map(meaning_of, filled)) - {"", SKIPPED}
    # Monsters may be a title, and 'Goblin, Enemy, 7' a combatant, but Name is always a heading.
    could_be_else = len(filled) == 1 or any(cell[0].isdigit() for cell in filled)
    if "name" not in known or (could_be_else and not has_plain_name(filled)):
        return 0
    return len(known)


def has_plain_name(cells: Sequence[str]) -> bool:
    return any(cell.strip().casefold() in ("name", "names") for cell in cells)
