"""What is written about a combatant before the fight starts."""

import re
from difflib import get_close_matches
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    SerializerFunctionWrapHandler,
    model_serializer,
)

from core import limits
from core.errors import Refusal
from core.frozen import FrozenMap
from core.model.fields import (
    COMMA_LIST,
    NO_BLANKS,
    ONE_OR_MORE,
    Count,
    DamageText,
    DiceText,
    Name,
    Number,
    Positive,
    Prose,
    Side,
    Written,
    clean_name,
    keyword,
    one_of,
)
from core.names import exactly, stem
from core.text import did_you_mean, fold, quoted

HEROES = "heroes"
VILLAINS = "villains"
PHYSICAL = "physical"
PSYCHIC = "psychic"
ANY_TYPE = "any"
STATS = ("might", "agility", "will", "intellect")
STANCES = ("balanced", "offensive", "defensive")
RULE_CONDITIONS = ("suppressed", "afraid", "dampened", "aiming")
INJURY_COUNTERS = ("Injuries", "Wounds")


def misspelt_type(word: str) -> str | None:
    """The game's own damage type that the word is a slip or a short form for."""
    near = get_close_matches(word, (PHYSICAL, PSYCHIC), n=1, cutoff=0.85)
    started = [known for known in (PHYSICAL, PSYCHIC) if len(word) > 2 and known.startswith(word)]
    return next((known for known in (*started, *near) if known != word), None)


def _damage_type(value: object) -> str:
    # Any type is allowed, so a slip of the fingers would silently go past the Armor.
    if meant := misspelt_type(word := keyword(value)):
        raise Refusal(f"{quoted(word)} is no damage type; did you mean '{meant}'?")
    return word


def _weaknesses(value: object) -> object:
    return ", ".join(map(clean_name, value)) if isinstance(value, list) else value


DamageType = Annotated[str, BeforeValidator(_damage_type)]
Stance = Annotated[Literal["balanced", "offensive", "defensive"], one_of(*STANCES)]

WEAPON_CHART: dict[str, dict[str, Any]] = {
    "knife": {"damage": "2"},
    "improvised sharp": {"damage": "2"},
    "club": {"damage": "2"},
    "bat": {"damage": "2"},
    "arrow": {"damage": "3", "ranged": True},
    "pistol": {"damage": "3", "ranged": True},
    "rifle": {"damage": "4", "ranged": True},
    "shotgun": {"damage": "4", "ranged": True},
    "machine gun": {"damage": "5", "ranged": True},
}
UNARMED = "unarmed"

_YES = ("true", "yes", "on")
_NO = ("false", "no", "off")
_SHORT_FORM = re.compile(r"(.*?\S) *\(((?:[^()]|\([^()]*\))*)\)")
_BARE_FORM = re.compile(r"(.*?\S) ((?:[-+−]?[0-9]|[dD][0-9]).*)")


def _short_form(text: str) -> tuple[str, list[str]] | None:
    """'Grapnel (+4 3 ranged)' as its name and its details. The parentheses may be left out."""
    text = text.strip()[:400]
    match = _SHORT_FORM.fullmatch(text) or _BARE_FORM.fullmatch(text)
    return (match[1], match[2].replace(",", " ").split()) if match else None


class Attack(Written):
    name: Name
    bonus: Number | None = Field(default=None, description="Added to the d20; else attack_bonus.")
    damage: DamageText | None = Field(default=None, description="A number or dice; else Might.")
    type: DamageType = Field(default=PHYSICAL, description="The damage type.")
    ranged: bool = False

    @classmethod
    def expand(cls, value: Any) -> Any:
        if not isinstance(value, str):
            return value
        if weapon := exactly(value, (*WEAPON_CHART, UNARMED)):
            return {"name": weapon}
        if not (short := _short_form(value)):
            raise Refusal(
                f"{quoted(value)} is not on the weapon chart"
                + (
                    did_you_mean(value, WEAPON_CHART)
                    or "; give its numbers, as in 'Laser (+4 2d6 fire ranged)'"
                )
            )
        fields: dict[str, Any] = {"name": short[0]}
        for word in short[1]:
            if fold(word) in ("ranged", "melee"):
                fields["ranged"] = fold(word) == "ranged"
            elif re.fullmatch(r"[-+−][0-9]+", word):
                if "damage" in fields:
                    raise Refusal(f"in {quoted(value)}, put the bonus first, and no space in dice")
                fields["bonus"] = word
            elif re.match(r"[0-9(]|[dD][0-9%]", word):
                if "damage" in fields:
                    raise Refusal(f"{quoted(value)} has two damages; a bonus needs its + sign")
                fields["damage"] = word
            else:
                fields["type"] = f"{fields.get('type', '')} {word}"
        return fields

    @classmethod
    def complete(cls, fields: dict[str, Any]) -> dict[str, Any]:
        weapon = exactly(str(fields.get("name", "")), WEAPON_CHART)
        return {**WEAPON_CHART[weapon], **fields} if weapon else fields

    @model_serializer(mode="wrap")
    def _keep_melee(self, serialize: SerializerFunctionWrapHandler) -> Any:
        """A pistol swung as a club must say so, or the chart would make it ranged again."""
        charted = exactly(self.name, WEAPON_CHART) is not None
        return {**serialize(self), "ranged": self.ranged} if charted else serialize(self)


class Ability(Written):
    name: Name
    ranks: Count = Field(default=1, description="Added to Defense when the Ability fits.")
    against: DamageType = Field(default=PHYSICAL, description="A damage type, or any.")

    @classmethod
    def expand(cls, value: Any) -> Any:
        if not isinstance(value, str):
            return value
        name, details = _short_form(value) or (value, [])
        if not details:
            raise Refusal(f"give the ranks of {quoted(name)}, as in 'Acrobatics (2)'")
        return {"name": name, "ranks": details[0], "against": " ".join(details[1:])}


def _bare_number_is(damage_type: str) -> BeforeValidator:
    return BeforeValidator(lambda value: value if isinstance(value, dict) else {damage_type: value})


def _distinct_names(items: tuple[Any, ...]) -> tuple[Any, ...]:
    seen = set()
    for item in items:
        if fold(item.name) in seen:
            raise Refusal(f"two of them are named {quoted(item.name)}; rename one")
        seen.add(fold(item.name))
    return items


def condition_name(name: str) -> str:
    return exactly(name, RULE_CONDITIONS) or name


def squad_name(member: str) -> str:
    name = stem(member)
    return f"{name} squad" if fold(name) in (*_YES, *_NO) else name


def _hiding(value: object) -> object:
    word = fold(str(value))
    if word in (*_YES, *_NO):
        return word in _YES
    if word in ("untilacts", "untilact"):
        return "until-acts"
    raise Refusal(f"expected true, false or until-acts, not {quoted(str(value))}")


Hiding = Annotated[bool | Literal["until-acts"], BeforeValidator(_hiding)]
ByType = Annotated[FrozenMap[DamageType, Count], NO_BLANKS]
_DISTINCT = AfterValidator(_distinct_names)


class Sheet(Written):
    """The part of a combatant that play does not use up."""

    name: Name
    side: Side = Field(default=VILLAINS, description="The players' side is heroes.")
    stamina: Positive | None = Field(
        default=None, description="Full Stamina. Without it, no Stress."
    )
    might: Number = Field(default=0, description="Unarmed damage.")
    agility: Number = Field(default=0, description="Defense against all but psychic damage.")
    will: Number = Field(default=0, description="Psychic Defense, and half of Second Wind.")
    intellect: Number = Field(default=0, description="Added to Gather Intel.")
    attack_bonus: Number = Field(default=0, description="For attacks with no bonus of their own.")
    armor: Annotated[ByType, _bare_number_is(PHYSICAL)] = Field(
        default=FrozenMap(), description="By damage type; a bare number is physical."
    )
    abilities: Annotated[tuple[Ability, ...], COMMA_LIST, _DISTINCT] = Field(
        default=(), description="Defensive Abilities."
    )
    attacks: Annotated[tuple[Attack, ...], COMMA_LIST, _DISTINCT] = Field(
        default=(), description="The first is the default."
    )
    tier: Annotated[Count, Field(le=limits.TIER)] = Field(default=1, description="Tier of power.")
    defense: Number | None = Field(default=None, description="The number to meet under stack.")
    vulnerability: Annotated[Name, BeforeValidator(_weaknesses)] | None = Field(
        default=None, description="A damage type or any other weakness."
    )
    turns: Annotated[Positive, Field(le=limits.TURNS)] = Field(
        default=1, description="Turns a round."
    )
    initiative: DiceText | None = Field(
        default=None, description="A number or dice, for the track."
    )
    shield: bool = Field(default=False, description="Allows Block/Parry against ranged attacks.")
    power_level: Annotated[ByType, _bare_number_is(ANY_TYPE)] = Field(
        default=FrozenMap(), description="A number, or one for each damage type."
    )
    immune: Annotated[tuple[DamageType, ...], COMMA_LIST] = Field(
        default=(), description="Damage types that do nothing."
    )
    regeneration: Count = Field(default=0, description="Armor that returns each round.")
    object: bool = Field(default=False, description="Never acts, and is always hit.")
    squad: Name | None = Field(
        default=None, description="A squad's name, or true: they pick together."
    )
    notes: Prose = Field(default="", description="For the GM's eyes only.")

    @classmethod
    def complete(cls, fields: dict[str, Any]) -> dict[str, Any]:
        squad = fold(str(fields.get("squad")))
        if squad in _YES:
            return {**fields, "squad": squad_name(str(fields.get("name", "squad")))}
        return {**fields, "squad": None} if squad in _NO else fields

    def power_against(self, damage_type: str) -> int:
        return self.power_level.get(damage_type, self.power_level.get(ANY_TYPE, 0))

    def is_vulnerable_to(self, damage_type: str) -> bool:
        weaknesses = re.split(",| or | and ", self.vulnerability) if self.vulnerability else ()
        return exactly(damage_type, weaknesses) is not None


class Entry(Sheet):
    """A combatant in an encounter file: a sheet, and how they start."""

    count: Positive = Field(default=1, description="How many numbered copies.")
    stress: Count = Field(default=0, description="Stress already taken.")
    drama: Count = Field(default=0, description="Drama Points.")
    stance: Stance = Field(default="balanced", description="balanced, offensive or defensive.")
    conditions: Annotated[
        tuple[Annotated[Name, AfterValidator(condition_name)], ...], COMMA_LIST
    ] = Field(default=(), description="Any names.")
    ap: Count | None = Field(default=None, description="Starting place on the track, for surprise.")
    hidden: Hiding = Field(default=False, description="Kept from the players: true, or until-acts.")
    counters: Annotated[FrozenMap[Name, Number], NO_BLANKS] = Field(
        default=FrozenMap(), description="Name to number, such as Wounds."
    )
    intel: Annotated[FrozenMap[Name, Count], NO_BLANKS] = Field(
        default=FrozenMap(), description="Target's name to Intel held."
    )
    gear: Annotated[tuple[Name, ...], ONE_OR_MORE] = Field(
        default=(), description="Prepared items."
    )

    @classmethod
    def expand(cls, value: Any) -> Any:
        return {"name": value} if isinstance(value, str) else value

    def as_sheet(self) -> Sheet:
        return Sheet.model_construct(**{field: getattr(self, field) for field in SHEET_FIELDS})


SHEET_FIELDS = tuple(Sheet.model_fields)


def sheet_fields(sheet: Sheet) -> dict[str, Any]:
    return {field: getattr(sheet, field) for field in SHEET_FIELDS}
