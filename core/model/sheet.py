"""What is written about a combatant before the fight starts."""

import re
from functools import cache, lru_cache
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    TypeAdapter,
    ValidationInfo,
    model_validator,
)

from core import limits
from core.dice.notation import parse_dice
from core.errors import Refusal
from core.frozen import FrozenMap
from core.games.fields import GamesFields, GamesStartingFields
from core.model.arrival_times import Arrival
from core.model.condition_names import GAMES_OWN, ListedCondition
from core.model.damage_types import (
    ANY_TYPE,
    PHYSICAL,
    Armor,
    TypeList,
    check_weakness,
    covering,
    standard_type,
)
from core.model.effects import Immunities
from core.model.fields import (
    ANY_ATTACK,
    COMMA_LIST,
    DISTINCT,
    NO,
    NO_BLANKS,
    YES,
    Count,
    DiceText,
    InitiativeText,
    Name,
    Number,
    Positive,
    Prose,
    Side,
    Written,
    clean_name,
    distinct_names,
)
from core.model.games import from_every_game
from core.model.grammar import whole_items
from core.model.sides import BYSTANDERS, VILLAINS, usual_side
from core.model.usable import UNARMED, Attack, Power
from core.model.vocabulary import WEAPON_CHART, Vocabulary, vocabulary_in
from core.names import exactly, find, stem
from core.text import Quoted, fold, quoted

STATS = ("might", "agility", "will", "intellect")
BARE_KEYS = {"armor": PHYSICAL, "power_level": ANY_TYPE}
"""The type that a bare number stands for, in the fields that go by type."""
INJURIES = "Injuries"
WOUNDS = "Wounds"
INJURY_COUNTERS = (INJURIES, WOUNDS)
SINGULAR_COUNTERS = {"injury": INJURIES, "wound": WOUNDS}


def _weaknesses(value: object, info: ValidationInfo) -> object:
    for item in value if isinstance(value, list) else [value]:
        check_weakness(item, vocabulary_in(info))
    return ", ".join(map(clean_name, value)) if isinstance(value, list) else value


def _whole_attacks(items: list[Any], info: ValidationInfo) -> list[Any]:
    return whole_items(items, vocabulary_in(info), powers=False)


def _whole_powers(items: list[Any], info: ValidationInfo) -> list[Any]:
    return whole_items(items, vocabulary_in(info), powers=True)


def _from_sentences(value: object) -> object:
    """An attack that is pasted from a stat block holds commas, and is one attack all the same."""
    if isinstance(value, list):
        return [one for item in value for one in _in_a_games_words(item) or [item]]
    return _in_a_games_words(value) or value


def _in_a_games_words(text: object) -> list[Any]:
    if not (
        isinstance(text, str)
        and re.search("Attack( Roll)?: ?[-+]|saving throw", text.partition('"')[0])
    ):
        return []
    return [attack for read in from_every_game("sentences") for attack in read(text)]


def condition_name(name: str) -> str:
    return exactly(name, GAMES_OWN) or name


def squad_name(member: str) -> str:
    name = stem(member)
    return f"{name} squad" if fold(name) in (*YES, *NO) else name


@lru_cache(maxsize=256)
def _weak_types(vulnerability: str) -> tuple[str, ...]:
    """`loud noises (sonic)` names its type, and `fire (when wet)` is for the GM to call."""
    parts = re.split(",| or | and ", vulnerability) + re.findall(r"\((\w+)\)", vulnerability)
    return tuple(standard_type(part) for part in parts if part.strip())


def _holds_dice(value: object) -> bool:
    try:
        formula = parse_dice(value) if isinstance(value, str) else None
    except Refusal:
        return False
    return formula is not None and formula.dice > 0 and not formula.label


def _hiding(value: object) -> object:
    word = fold(str(value))
    if word in (*YES, *NO, "y", "n"):
        return word in (*YES, "y")
    if word in ("untilacts", "untilact"):
        return "until-acts"
    raise Refusal(f"expected true, false or until-acts, not {quoted(str(value))}")


Hiding = Annotated[bool | Literal["until-acts"], BeforeValidator(_hiding)]
Attacks = Annotated[
    tuple[Attack, ...],
    BeforeValidator(_whole_attacks),
    COMMA_LIST,
    BeforeValidator(_from_sentences),
    DISTINCT,
]
Powers = Annotated[tuple[Power, ...], BeforeValidator(_whole_powers), COMMA_LIST, DISTINCT]


@cache
def list_reader(field: str) -> TypeAdapter[Any]:
    """For the attacks or the powers that a condition gives."""
    return TypeAdapter(Attacks if field == "attacks" else Powers)


class _Common(Written):
    """The fields that no one game owns."""

    name: Name
    alias: Name | None = Field(default=None, description="The only name that the players see.")
    side: Side = Field(
        default=VILLAINS,
        description="heroes (the players), villains, bystanders, or any other name.",
    )
    stamina: Positive | None = Field(
        default=None, description="Their full health, or dice to roll for it."
    )
    stamina_dice: DiceText | None = Field(
        default=None, description="Rolled for each new copy. Dice given as stamina go here."
    )
    might: Number = Field(default=0, description="Unarmed damage.")
    agility: Number = Field(default=0, description="Added to their roll when they are attacked.")
    will: Number = Field(
        default=0,
        description="As Agility, against psychic attacks. A Second Wind gives twice this.",
    )
    intellect: Number = Field(default=0, description="Added to Gather Intel.")
    attack_bonus: Number = Field(default=0, description="For attacks with no bonus of their own.")
    armor: Armor = Field(
        default=FrozenMap(), description="Stops that much damage. A bare number is physical."
    )
    attacks: Attacks = Field(default=(), description="The first is the default.")
    powers: Powers = Field(
        default=(), description="Healing, wards and all else that needs no roll."
    )
    defense: Number | None = Field(
        default=None,
        description="The number that an attack must meet, where the target does not roll.",
    )
    vulnerability: Annotated[Name, BeforeValidator(_weaknesses)] | None = Field(
        default=None, description="A damage type or any other weakness."
    )
    turns: Annotated[Positive, Field(le=limits.TURNS)] = Field(
        default=1, description="Turns a round."
    )
    initiative: InitiativeText | None = Field(
        default=None, description="A number or dice, such as d20+3."
    )
    immune: Immunities = Field(default=(), description="Damage types that do nothing.")
    resist: TypeList = Field(default=(), description="Damage types that are halved.")
    object: bool = Field(default=False, description="Never acts, and is always hit.")
    bystander: bool = Field(default=False, description="Takes no turns, and counts for no side.")
    squad: Name | None = Field(
        default=None, description="A squad's name, or true: they pick together."
    )


class Sheet(GamesFields, _Common):
    """The part of a combatant that play does not use up. The games mix, so it has all of theirs."""

    notes: Prose = Field(default="", description="For the GM's eyes only.")

    @classmethod
    def complete(cls, fields: dict[str, Any], words: Vocabulary) -> dict[str, Any]:
        alias = fields.get("alias")
        says_none = isinstance(alias, str) and fold(alias) in ("none", *NO)
        if says_none and not (isinstance(alias, Quoted) or words.as_written):
            raise Refusal(f"the players would call them '{alias}'; leave it blank for no alias")
        if _holds_dice(fields.get("stamina")):
            fields = {**fields, "stamina": None, "stamina_dice": fields["stamina"]}
        only_looks_on = usual_side(str(fields.get("side"))) == BYSTANDERS and "object" not in fields
        if only_looks_on and not words.as_written:
            fields = {"bystander": True, **fields}
        squad = fold(str(fields.get("squad")))
        if squad in YES:
            return {**fields, "squad": squad_name(str(fields.get("name", "squad")))}
        return {**fields, "squad": None} if squad in NO else fields

    @model_validator(mode="after")
    def _has_one_of_each_name(self) -> Self:
        if self.powers:
            distinct_names(self.usables)
        return self

    @property
    def usables(self) -> tuple[Attack | Power, ...]:
        return (*self.attacks, *self.powers)

    @property
    def all_pools(self) -> dict[str, str]:
        attacks = {attack.name: attack.pool for attack in self.attacks if attack.pool}
        return {**attacks, **self.pools}

    def weaknesses(self) -> tuple[str, ...]:
        return _weak_types(self.vulnerability) if self.vulnerability else ()

    def is_vulnerable_to(self, damage_type: str) -> bool:
        weak = self.weaknesses()
        return bool(weak) and bool(exactly(damage_type, weak) or covering(damage_type, weak))


class Entry(GamesStartingFields, Sheet):
    """A combatant in an encounter file: a sheet, and how they start."""

    count: Positive = Field(default=1, description="How many numbered copies.")
    stress: Count = Field(default=0, description="Stress already taken.")
    temp: Count = Field(default=0, description="Temporary Stamina, which takes Stress first.")
    conditions: Annotated[tuple[ListedCondition, ...], COMMA_LIST] = Field(
        default=(), description="Any names. One followed by secret is kept from the players."
    )
    ap: Count | None = Field(default=None, description="Starting place on the track, for surprise.")
    arrives: Arrival | None = Field(
        default=None,
        description="Waits until that round or AP; later, until called; or summoned.",
    )
    place: Name | None = Field(default=None, description="Where they are: one of the places.")
    hidden: Hiding = Field(default=False, description="Kept from the players: true, or until-acts.")
    counters: Annotated[FrozenMap[Name, Number], NO_BLANKS] = Field(
        default=FrozenMap(), description="Name to number, such as Wounds."
    )

    @classmethod
    def expand(cls, value: Any, words: Vocabulary) -> Any:
        return {"name": value} if isinstance(value, str) else value

    def as_sheet(self) -> Sheet:
        return Sheet.model_construct(**{field: getattr(self, field) for field in SHEET_FIELDS})


SHEET_FIELDS = tuple(Sheet.model_fields)


def sheet_fields(sheet: Sheet) -> dict[str, Any]:
    return {field: getattr(sheet, field) for field in SHEET_FIELDS}


# Which attacks a combatant can make.


@cache
def _common(name: str) -> Attack:
    return Attack(name=name)


def own_attacks(sheet: Sheet) -> tuple[Attack, ...]:
    """The sheet's attacks, the default first, and the fists that everyone has."""
    if exactly(UNARMED, (attack.name for attack in sheet.attacks)):
        return sheet.attacks
    return (*sheet.attacks, _common(UNARMED))


def find_attack(sheet: Sheet, query: str | None) -> Attack:
    if query is None:
        return sheet.attacks[0] if sheet.attacks else _common(UNARMED)
    own = {attack.name: attack for attack in own_attacks(sheet)}
    if power := exactly(query, (power.name for power in sheet.powers)):
        raise Refusal(f"{power} is a power, which needs no roll; the command for it is use")
    name = query if query in own else find(query, "attack or weapon", own, WEAPON_CHART)
    return own.get(name) or _common(name)


def find_usable(sheet: Sheet, query: str) -> Attack | Power:
    usables: tuple[Attack | Power, ...] = (*sheet.powers, *own_attacks(sheet))
    own = {usable.name: usable for usable in usables}
    name = query if query in own else find(query, f"power of {sheet.name}'s", own, WEAPON_CHART)
    return own.get(name) or _common(name)


def bonus_of(sheet: Sheet, attack: Attack) -> int:
    return sheet.attack_bonus if attack.bonus is None else attack.bonus


def damage_of(sheet: Sheet, attack: Attack) -> str:
    return str(max(0, sheet.might)) if attack.damage is None else attack.damage


def choices_in(sheet: Sheet, slot: str) -> list[Attack]:
    """The attacks that can be that part of their Multiattack."""
    attacks = own_attacks(sheet)
    if slot == ANY_ATTACK:
        return [one for one in attacks if not (one.is_a_save or one.is_legendary)]
    if one := next((one for one in attacks if f"{fold(one.name)}s" == fold(slot)), None):
        return [one]
    choices = f" or {slot.casefold()} or "  # a name may have an `or` of its own
    places = {one: choices.find(f" or {one.name.casefold()} or ") for one in attacks}
    return sorted((one for one in attacks if places[one] >= 0), key=places.__getitem__)
