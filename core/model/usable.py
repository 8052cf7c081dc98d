"""Attacks and powers: what a combatant can spend an Action on."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    SerializerFunctionWrapHandler,
    ValidationInfo,
    model_serializer,
    model_validator,
)

from core.errors import Refusal, misspelt
from core.model.actions import MOST_AP
from core.model.amounts import read_amount
from core.model.condition_names import ConditionName, condition_named
from core.model.damage_types import DAMAGE, PHYSICAL, DamageType, with_damage_types
from core.model.effects import Effects
from core.model.fields import (
    COMMA_LIST,
    NO,
    NUMBER_OR_DICE,
    YES,
    AmountText,
    Name,
    Number,
    Positive,
    Prose,
    Written,
    clean_name,
    one_of,
    whole_number,
)
from core.model.grammar import attack_fields, power_fields
from core.model.pools import PoolText
from core.model.vocabulary import Vocabulary, vocabulary_in
from core.names import exactly
from core.text import Quoted, fold, nearest, quoted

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

ALL = "all"
USUAL_AREA = 3
"""How many an area is taken to reach, where the sheet gives no number."""


def _until(value: object) -> str:
    found = re.fullmatch(r"(?i)(start|end)(?:(?: ?: ?| of )(.+))?", clean_name(value))
    if not found:
        raise Refusal(f"expected start, end, end:target or start:NAME, not {quoted(str(value))}")
    return found[1].lower() + (f":{found[2]}" if found[2] else "")


def _area(value: object) -> object:
    if fold(str(value)) in (*YES, *NO):
        return fold(str(value)) in YES
    if (targets := whole_number(value)) < 2:
        raise Refusal("expected true, or how many it reaches: 2 or more")
    return targets


def _all_or(value: object) -> object:
    return ALL if fold(str(value)) in (*YES, ALL) else value


def _armor_back(value: object, info: ValidationInfo) -> str:
    return ALL if _all_or(value) == ALL else read_amount(str(value), vocabulary_in(info)).text


def _cleared(value: object, info: ValidationInfo) -> str:
    return ALL if _all_or(value) == ALL else condition_named(value, vocabulary_in(info), "list")


def _split_at_and(names: list[Any]) -> list[Any]:
    return [
        part for name in names for part in re.split(r"(?:^| )(?:and|or|&) |/", str(name)) if part
    ]


class Usable(Written):
    name: Name
    inflict: ConditionName | None = Field(default=None, description="A condition that it leaves.")
    does: Effects | None = Field(
        default=None, description="What that does, where the encounter does not define it."
    )
    length: Positive | None = Field(
        default=None, alias="for", description="How long that lasts: rounds, or AP on the track."
    )
    rounds: Positive | None = Field(
        default=None, description="Or for that many rounds, under either turn order."
    )
    turns: Positive | None = Field(default=None, description="Or for that many of their turns.")
    until: Annotated[str, BeforeValidator(_until)] | None = Field(
        default=None, description="Or start or end of the user's turn; end:target; start:NAME."
    )
    uses: Positive | None = Field(default=None, description="How often in an encounter.")
    recharge: Positive | None = Field(default=None, description="Rounds until it is ready again.")
    area: Annotated[bool | int, BeforeValidator(_area)] = Field(
        default=False, description="For several targets: true, or how many."
    )
    ap: Annotated[Positive, Field(le=MOST_AP)] | None = Field(
        default=None, description="Its cost on the track; else 3."
    )
    text: Prose = Field(default="", description="Anything else that it does.")

    @classmethod
    def complete(cls, fields: dict[str, Any], words: Vocabulary) -> dict[str, Any]:
        """`for: 3 rounds` is `rounds: 3`, and `for: 3 AP` is `for: 3`."""
        found = re.fullmatch(r"(?i)([0-9]+) ?(round|turn|ap)s?", str(fields.get("for")).strip())
        if not found:
            return fields
        number, unit = found[1], found[2].lower()
        if unit == "ap" and words.order == "picks" and not words.as_written:
            problem = f"{quoted(found[0])} is for the Combat Track, and this fight has rounds"
            raise misspelt(problem, found[0], f"{number} rounds")
        if unit == "ap":
            return {**fields, "for": number}
        return fields if f"{unit}s" in fields else {**fields, "for": None, f"{unit}s": number}

    @model_validator(mode="after")
    def _has_one_duration(self) -> Self:
        timings = (self.length, self.rounds, self.turns, self.until)
        durations = sum(given is not None for given in timings)
        if durations > 1:
            raise Refusal("give one of 'for', 'rounds', 'turns' and 'until'")
        if durations and not self.inflict:
            raise Refusal(
                "'for', 'rounds', 'turns' and 'until' say how long the 'inflict' condition lasts"
            )
        return self

    @property
    def reach(self) -> int:
        """How many targets to expect."""
        if isinstance(self.area, bool):
            return USUAL_AREA if self.area else 1
        return self.area


class Attack(Usable):
    bonus: Number | None = Field(default=None, description="Added to the d20; else attack_bonus.")
    damage: Annotated[str, DAMAGE, NUMBER_OR_DICE] | None = Field(
        default=None, description="A number or dice; else Might."
    )
    type: DamageType = Field(default=PHYSICAL, description="The damage type.")
    pool: PoolText | None = Field(default=None, description="What it rolls under the pool: 5k3.")
    ranged: bool = False
    thrown: bool = Field(
        default=False, description="Ranged; by the fan companion, it can be dodged."
    )

    @classmethod
    def expand(cls, value: Any, words: Vocabulary) -> Any:
        if not isinstance(value, str):
            return value
        if weapon := exactly(value, (*WEAPON_CHART, UNARMED)):
            return {"name": weapon}
        fields = attack_fields(value, words)
        if len(fields) > 1 or value.rstrip().endswith("()"):
            return {**fields, "name": Quoted(fields["name"])}
        problem = f"{quoted(value)} is not on the weapon chart"
        advice = "; give its numbers, as in 'Laser +4 2d6 fire ranged'"
        raise misspelt(problem, value, nearest(value, WEAPON_CHART), advice)

    @classmethod
    def complete(cls, fields: dict[str, Any], words: Vocabulary) -> dict[str, Any]:
        if weapon := exactly(str(fields.get("name", "")), WEAPON_CHART):
            fields = {**WEAPON_CHART[weapon], **fields}
        if fold(str(fields.get("thrown"))) in YES:
            fields["ranged"] = True
        name = fields.get("name")
        is_whole = isinstance(name, Quoted) or "bonus" in fields or words.as_written
        if not is_whole and (bonus := re.search(r"\+[0-9]+$", str(name))):
            problem = f"{quoted(bonus[0])} could be a 'bonus', or part of a name that needs quotes"
            raise Refusal(problem, word=str(name), instead=f'"{name}"')
        return with_damage_types(super().complete(fields, words), words)

    @model_serializer(mode="wrap")
    def _keep_melee(self, serialize: SerializerFunctionWrapHandler) -> Any:
        """A pistol swung as a club must say so, or the chart would make it ranged again."""
        charted = exactly(self.name, WEAPON_CHART) is not None
        return {**serialize(self), "ranged": self.ranged} if charted else serialize(self)


class Power(Usable):
    """It needs no roll to work."""

    heal: AmountText | None = Field(default=None, description="Stamina that it gives back.")
    temp: AmountText | None = Field(default=None, description="Temporary Stamina that it gives.")
    recover: Annotated[str, BeforeValidator(_armor_back), NUMBER_OR_DICE] | None = Field(
        default=None, description="Armor that it gives back: an amount, or all."
    )
    clear: Annotated[
        tuple[Annotated[str, BeforeValidator(_cleared)], ...],
        BeforeValidator(_split_at_and),
        COMMA_LIST,
    ] = Field(default=(), description="Conditions that it ends, or all.")
    target: Annotated[Literal["self"], one_of("self")] | None = Field(
        default=None, description="With self, it is only for its owner, as a form is."
    )
    free: bool = Field(default=False, description="Takes no Action, and no AP.")

    @classmethod
    def expand(cls, value: Any, words: Vocabulary) -> Any:
        return power_fields(value, words) if isinstance(value, str) else value

    @model_validator(mode="after")
    def _has_one_cost(self, info: ValidationInfo) -> Self:
        if self.free and self.ap and not vocabulary_in(info).as_written:
            raise Refusal(f"{self.name} is free, and also costs AP; keep one", word="free")
        return self

    def amounts(self) -> dict[str, str]:
        """Its numbers and dice, by field."""
        given = {"heal": self.heal, "temp": self.temp, "recover": self.recover}
        return {field: text for field, text in given.items() if text and text != ALL}
