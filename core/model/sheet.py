"""What is written about a combatant before the fight starts."""

import re
from functools import cache, lru_cache
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    TypeAdapter,
    ValidationInfo,
    model_validator,
)

from core import limits
from core.dice.notation import parse_dice
from core.errors import Refusal, misspelt
from core.free_text import DIGITS
from core.frozen import FrozenMap
from core.model.arrival_times import Arrival
from core.model.condition_names import GAMES_OWN, ListedCondition
from core.model.damage_types import (
    ANY_TYPE,
    PHYSICAL,
    Armor,
    ByType,
    DamageType,
    TypeList,
    by_type,
    check_weakness,
    covering,
    standard_type,
)
from core.model.effects import Immunities
from core.model.fields import (
    ABILITY_NAMES,
    COMMA_LIST,
    NO,
    NO_BLANKS,
    YES,
    Count,
    DiceText,
    InitiativeText,
    Keyword,
    Name,
    Number,
    PoolText,
    Positive,
    Prose,
    Side,
    Written,
    check_is_a_bonus,
    clean_name,
    name_among,
    named_values,
    one_of,
    split_commas,
)
from core.model.games import from_every_game
from core.model.grammar import ability_fields, whole_items
from core.model.sides import BYSTANDERS, VILLAINS, usual_side
from core.model.usable import UNARMED, Attack, Power
from core.model.vocabulary import WEAPON_CHART, Vocabulary, vocabulary_in
from core.names import exactly, find, stem
from core.text import Quoted, fold, quoted

STATS = ("might", "agility", "will", "intellect")
STANCES = ("balanced", "offensive", "defensive")
BARE_KEYS = {"armor": PHYSICAL, "power_level": ANY_TYPE}
"""The type that a bare number stands for, in the fields that go by type."""
ANY_ATTACK = "any attack"
INJURIES = "Injuries"
WOUNDS = "Wounds"
INJURY_COUNTERS = (INJURIES, WOUNDS)
SINGULAR_COUNTERS = {"injury": INJURIES, "wound": WOUNDS}
_COUNT_AFTER = re.compile(r"(.+?) \(?(?:[x×] ?([1-9])|([1-9]) uses)\)?")
_HOW_MANY = rf"([1-9]|an?|{'|'.join(DIGITS)})[x×]? "
_COUNT_BEFORE = re.compile(rf"{_HOW_MANY}(\D+)")
_SEVERAL = re.compile(r"([2-9]) (\D+s)")


def _weaknesses(value: object, info: ValidationInfo) -> object:
    for item in value if isinstance(value, list) else [value]:
        check_weakness(item, vocabulary_in(info))
    return ", ".join(map(clean_name, value)) if isinstance(value, list) else value


def _whole_attacks(items: list[Any], info: ValidationInfo) -> list[Any]:
    return whole_items(items, vocabulary_in(info), powers=False)


def _whole_powers(items: list[Any], info: ValidationInfo) -> list[Any]:
    return whole_items(items, vocabulary_in(info), powers=True)


def looks_counted(item: str) -> bool:
    """Such an item is written in quotes."""
    return bool(_COUNT_AFTER.fullmatch(item) or _SEVERAL.fullmatch(item))


def _counted_out(items: list[Any], words: Vocabulary) -> list[Any]:
    """`net x2` is a net and another net."""
    found = []
    for item in items:
        is_whole = words.as_written or isinstance(item, Quoted) or " or " in str(item)
        if not is_whole and (counted := _COUNT_AFTER.fullmatch(str(item))):
            name, number = filter(None, counted.groups())
            found += [name] * int(number)
        else:
            found.append(item)
    return found


def _gear(items: list[Any], info: ValidationInfo) -> list[Any]:
    words = vocabulary_in(info)
    for item in (one for one in items if not (words.as_written or isinstance(one, Quoted))):
        if several := _SEVERAL.fullmatch(str(item)):
            problem = f"{quoted(item)} could be a count, or one item that needs quotes"
            raise misspelt(problem, item, f"{several[2]} x{several[1]}")
    return _counted_out(items, words)


def _routine(value: object, info: ValidationInfo) -> object:
    """`a bite and two claws`"""
    if not isinstance(value, str) or value.strip().isdecimal():
        return _counted_out(value, vocabulary_in(info)) if isinstance(value, list) else value
    slots = []
    for item in split_commas(re.sub(f" and (?={_HOW_MANY})", ", ", value)):
        if counted := _COUNT_BEFORE.fullmatch(item):
            number = DIGITS.get(counted[1], counted[1])
            slots += [counted[2]] * (int(number) if number.isdecimal() else 1)
        else:
            slots.append(item)
    return _counted_out(slots, vocabulary_in(info))


def _saves(value: object) -> object:
    if isinstance(value, str):
        for number in named_values(value).values():
            check_is_a_bonus(number)
    return value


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


_ABILITY = one_of(*dict.fromkeys(ABILITY_NAMES.values()), also=ABILITY_NAMES)
Stance = Annotated[Literal["balanced", "offensive", "defensive"], one_of(*STANCES)]


class Ability(Written):
    name: Name
    ranks: Count = Field(default=1, description="Added to Defense when the Ability fits.")
    against: DamageType = Field(default=PHYSICAL, description="A damage type, or any.")

    @classmethod
    def expand(cls, value: Any, words: Vocabulary) -> Any:
        return ability_fields(value, words) if isinstance(value, str) else value


def distinct_names(items: tuple[Any, ...]) -> tuple[Any, ...]:
    seen = set()
    for item in items:
        if fold(item.name) in seen:
            raise Refusal(f"two of them are named {quoted(item.name)}; rename one")
        seen.add(fold(item.name))
    return items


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
_DISTINCT = AfterValidator(distinct_names)
Attacks = Annotated[
    tuple[Attack, ...],
    BeforeValidator(_whole_attacks),
    COMMA_LIST,
    BeforeValidator(_from_sentences),
    _DISTINCT,
]
Powers = Annotated[tuple[Power, ...], BeforeValidator(_whole_powers), COMMA_LIST, _DISTINCT]


@cache
def list_reader(field: str) -> TypeAdapter[Any]:
    """For the attacks or the powers that a condition gives."""
    return TypeAdapter(Attacks if field == "attacks" else Powers)


class Sheet(Written):
    """The part of a combatant that play does not use up."""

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
    abilities: Annotated[tuple[Ability, ...], COMMA_LIST, _DISTINCT] = Field(
        default=(), description="Defensive Abilities."
    )
    attacks: Attacks = Field(default=(), description="The first is the default.")
    powers: Powers = Field(
        default=(), description="Healing, wards and all else that needs no roll."
    )
    tier: Annotated[Count, Field(le=limits.TIER)] = Field(
        default=1, description="How mighty they are, from 1 up."
    )
    defense: Number | None = Field(
        default=None,
        description="The number that an attack must meet, where the target does not roll.",
    )
    ac: Positive | None = Field(default=None, description="Armor Class: the number to meet.")
    saves: Annotated[
        FrozenMap[Annotated[str, _ABILITY], Number], NO_BLANKS, BeforeValidator(_saves)
    ] = Field(
        default=FrozenMap(), description="Ability to bonus, as in dex:5, con:2. Any other is +0."
    )
    multiattack: (
        Annotated[
            Annotated[Positive, Field(le=limits.TURNS)] | tuple[Name, ...],
            BeforeValidator(_routine),
        ]
        | None
    ) = Field(
        default=None, description="The attacks of one Action, as in Bite, Claw, Claw; or how many."
    )
    nonmagical: Annotated[str, *name_among(("resist", "immune"))] | None = Field(
        default=None, description="resist or immune, against physical damage that is not magical."
    )
    wound_level: Positive | None = Field(
        default=None, description="The LoS of a Wound. Half is an Injury, and double is mortal."
    )
    wound_threshold: Positive = Field(
        default=2, description="Wounds past this call for a Death Roll."
    )
    out_at: Positive | None = Field(
        default=None, description="Out at that many Wounds, with no roll."
    )
    pools: Annotated[FrozenMap[Keyword, PoolText], NO_BLANKS] = Field(
        default=FrozenMap(),
        description="Name to pool: dodge, parry, block, resilience, falter, any skill.",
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
    shield: bool = Field(default=False, description="Allows Block/Parry against ranged attacks.")
    power_level: Annotated[ByType, by_type(ANY_TYPE)] = Field(
        default=FrozenMap(), description="A number, or one for each damage type."
    )
    immune: Immunities = Field(default=(), description="Damage types that do nothing.")
    resist: TypeList = Field(default=(), description="Damage types that are halved.")
    regeneration: Count = Field(default=0, description="Armor that returns each round.")
    object: bool = Field(default=False, description="Never acts, and is always hit.")
    bystander: bool = Field(default=False, description="Takes no turns, and counts for no side.")
    squad: Name | None = Field(
        default=None, description="A squad's name, or true: they pick together."
    )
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
    def routine(self) -> tuple[str, ...]:
        """Each attack of their Multiattack, which may be a choice, as in `Claw or Tail`."""
        if isinstance(self.multiattack, int):
            return (ANY_ATTACK,) * self.multiattack
        return self.multiattack or ()

    @property
    def all_pools(self) -> dict[str, str]:
        attacks = {attack.name: attack.pool for attack in self.attacks if attack.pool}
        return {**attacks, **self.pools}

    def power_against(self, damage_type: str) -> int:
        return self.power_level.get(covering(damage_type, self.power_level) or ANY_TYPE, 0)

    def weaknesses(self) -> tuple[str, ...]:
        return _weak_types(self.vulnerability) if self.vulnerability else ()

    def is_vulnerable_to(self, damage_type: str) -> bool:
        weak = self.weaknesses()
        return bool(weak) and bool(exactly(damage_type, weak) or covering(damage_type, weak))


class Entry(Sheet):
    """A combatant in an encounter file: a sheet, and how they start."""

    count: Positive = Field(default=1, description="How many numbered copies.")
    stress: Count = Field(default=0, description="Stress already taken.")
    temp: Count = Field(default=0, description="Temporary Stamina, which takes Stress first.")
    drama: Count = Field(default=0, description="Drama Points.")
    stance: Stance = Field(default="balanced", description="balanced, offensive or defensive.")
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
    intel: Annotated[FrozenMap[Name, Count], NO_BLANKS] = Field(
        default=FrozenMap(), description="Target's name to Intel held."
    )
    gear: Annotated[tuple[Name, ...], BeforeValidator(_gear), COMMA_LIST] = Field(
        default=(), description="Prepared items. net x2 is two."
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
