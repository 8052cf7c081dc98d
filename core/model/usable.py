"""Attacks and powers: what a combatant can spend an Action on."""

import re
from typing import Annotated, Any, Self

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
from core.model.effects import Effects, read_save
from core.model.fields import (
    ABILITY_NAMES,
    COMMA_LIST,
    NO,
    NUMBER_OR_DICE,
    YES,
    AmountText,
    Count,
    Name,
    Number,
    PoolText,
    Positive,
    Prose,
    Written,
    clean_name,
    name_among,
    whole_number,
)
from core.model.grammar import ability_fields, attack_fields, power_fields
from core.model.vocabulary import WEAPON_CHART, Vocabulary, vocabulary_in
from core.names import exactly
from core.text import Quoted, fold, listed, nearest, quoted

UNARMED = "unarmed"

ALL = "all"
# Each event that a power can answer, with the targets that it has besides those of any power.
_ATTACKER, _VICTIM, _ALLY = ("attacker",), ("victim",), ("attacker", "ally", "victim")
EVENTS = {
    **dict.fromkeys(("is attacked", "is hit", "is missed", "is damaged", "goes out"), _ATTACKER),
    **dict.fromkeys(("hits", "drops a foe"), _VICTIM),
    **dict.fromkeys(("turn starts", "turn ends", "round starts"), ()),
    **dict.fromkeys(("ally is attacked", "ally is hit", "ally goes out"), _ALLY),
}
_EVENTS_IN_SHORT = {event.replace("is ", ""): event for event in EVENTS}
_THROWN = ("throwing ", "thrown ")
_TARGETS = ("self", "allies", "enemies")
USUAL_AREA = 3
"""How many an area is taken to reach, where the sheet gives no number."""


def _until(value: object) -> str:
    if fold(str(value)) == "save":
        return "save"
    found = re.fullmatch(r"(?i)(start|end|next)(?:(?: ?: ?| of )(.+))?", clean_name(value))
    if not found:
        raise Refusal(f"expected start, end, end:target or start:NAME, not {quoted(str(value))}")
    return found[1].lower() + (f":{found[2]}" if found[2] else "")


def _save(value: object) -> int | str:
    return ABILITY_NAMES.get(fold(str(value))) or read_save(value)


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


def _as_one_line(value: Any, model: type[Written]) -> Any:
    """YAML takes the colon of `Bite: +4 1d6` for its own."""
    if isinstance(value, dict) and len(value) == 1:
        ((name, details),) = value.items()
        if isinstance(details, str) and name[:1].isupper() and not model.field_named(name):
            return f"{name}: {details}"
    return value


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
        default=None, description="Or for that many rounds, under any turn order."
    )
    turns: Positive | None = Field(default=None, description="Or for that many of their turns.")
    until: Annotated[str, BeforeValidator(_until)] | None = Field(
        default=None,
        description="Or start or end of the user's turn, or next for the end of their next; "
        "end:target; start:NAME; save.",
    )
    save: Annotated[int | str, BeforeValidator(_save), NUMBER_OR_DICE] | None = Field(
        default=None, description="A d20 of that or more ends it sooner. With dc, the ability."
    )
    sustained: bool = Field(
        default=False,
        description="What it left ends if the owner goes Out, loses turns or sustains another.",
    )
    uses: Positive | None = Field(default=None, description="How often it can be used.")
    per: Annotated[str, *name_among(("round", "encounter", "rest"))] = Field(
        default="encounter", description="When those come back: round, encounter or rest."
    )
    shares: Name | None = Field(
        default=None, description="All that give one name here share their uses or their recharge."
    )
    spends: Positive = Field(default=1, description="How many uses it takes.")
    recharge: Annotated[Positive, NUMBER_OR_DICE] | None = Field(
        default=None, description="Rounds until it is ready again; or 5-6, for a d6 each turn."
    )
    recharge_on: Annotated[Positive, Field(ge=2, le=6)] | None = Field(
        default=None, description="The 5 of recharge 5-6."
    )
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
        if on_a_die := re.fullmatch(r"([0-9]) ?[-–] ?6", str(fields.get("recharge"))):
            fields = {**fields, "recharge": None, "recharge_on": on_a_die[1]}
        found = re.fullmatch(r"(?i)([0-9]+) ?(round|turn|ap)s?", str(fields.get("for")).strip())
        if not found:
            return fields
        number, unit = found[1], found[2].lower()
        if unit == "ap" and words.has_rounds and not words.as_written:
            problem = f"{quoted(found[0])} is for the Combat Track, and this fight has rounds"
            raise misspelt(problem, found[0], f"{number} rounds")
        if unit == "ap":
            return {**fields, "for": number}
        return fields if f"{unit}s" in fields else {**fields, "for": None, f"{unit}s": number}

    @model_validator(mode="after")
    def _has_one_duration(self) -> Self:
        timings = (
            self.length,
            self.rounds,
            self.turns,
            None if self.until == "save" else self.until,
        )
        dc = getattr(self, "dc", None)
        if isinstance(self.save, str) != bool(dc):
            raise Refusal("a saving throw is an attack with 'dc' and 'save', as in dc 13 dex")
        if self.until == "save" and not (dc and self.inflict):
            raise Refusal("'until: save' repeats the saving throw: give 'dc' and 'inflict'")
        if (self.shares and not self.is_limited) or self.spends > (self.uses or 1):
            raise Refusal("'shares' and 'spends' are about its 'uses', and it has too few")
        durations = sum(given is not None for given in timings)
        if durations > 1:
            raise Refusal("give one of 'for', 'rounds', 'turns' and 'until'")
        leaves_something = self.inflict or getattr(self, "summon", None)
        if self.sustained and not leaves_something:
            raise Refusal("'sustained' is for what it leaves: give 'inflict' or 'summon'")
        if self.save_ends and not self.inflict:
            raise Refusal("'save' ends the 'inflict' condition, and there is none")
        if self.per != "encounter" and not self.uses:
            advice = f"write 'once per {self.per}', or 'when round starts' for a power that repeats"
            raise Refusal(f"'per' says when 'uses' come back: {advice}")
        if durations and not leaves_something:
            raise Refusal(
                "'for', 'rounds', 'turns' and 'until' say how long the 'inflict' condition lasts"
            )
        return self

    @property
    def key(self) -> str:
        """The name under which its uses are counted."""
        return self.shares or self.name

    @property
    def is_legendary(self) -> bool:
        """Uses that several options share each round are for the turns of others."""
        return bool(self.shares) and self.per == "round"

    @property
    def save_ends(self) -> int | None:
        return self.save if isinstance(self.save, int) else None

    @property
    def recharges(self) -> bool:
        return bool(self.recharge or self.recharge_on)

    @property
    def is_limited(self) -> bool:
        return bool(self.uses or self.recharges)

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
    drain: Annotated[str, *name_among(("half", "all"))] | None = Field(
        default=None, description="half or all of the Stamina that it takes heals the attacker."
    )
    dc: Positive | None = Field(
        default=None, description="The target saves against it; with a bonus, only after a hit."
    )
    half: bool = Field(default=False, description="A successful save still takes half.")
    then: Annotated[str, DAMAGE, NUMBER_OR_DICE] | None = Field(
        default=None, description="The damage of the save that follows a hit."
    )
    magical: bool = Field(default=False, description="It passes what stops nonmagical weapons.")
    ranged: bool = False
    thrown: bool = Field(
        default=False, description="Ranged; by the fan companion, it can be dodged."
    )

    @classmethod
    def expand(cls, value: Any, words: Vocabulary) -> Any:
        value = _as_one_line(value, cls)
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
        if both := re.fullmatch(r"(?i)(?:dc ?)?([0-9]+) ([a-z]+)", str(fields.get("save"))):
            fields = {"dc": both[1], **fields, "save": both[2]}
        if "dc" in fields and "bonus" not in fields:  # it would otherwise deal their Might
            fields = {"damage": "0", **fields}
        if str(fields.get("name")).lower().startswith(_THROWN) and not words.as_written:
            fields = fields if "ranged" in fields else {"thrown": True, **fields}
        if fold(str(fields.get("thrown"))) in YES:
            fields["ranged"] = True
        if "dc" not in fields and words.takes_for_ranged(str(fields.get("name"))):
            fields = {"ranged": True, **fields}
        name = fields.get("name")
        if re.match(r"(?i)(\+[1-3]|magic|magical) ", str(name)) and words.knows_magic_weapons:
            fields = {"magical": True, **fields}
        is_whole = isinstance(name, Quoted) or "bonus" in fields or words.as_written
        if not is_whole and (bonus := re.search(r"\+[0-9]+$", str(name))):
            problem = f"{quoted(bonus[0])} could be a 'bonus', or part of a name that needs quotes"
            raise Refusal(problem, word=str(name), instead=f'"{name}"')
        return with_damage_types(super().complete(fields, words), words)

    @model_validator(mode="after")
    def _has_a_whole_save(self) -> Self:
        if self.then and not (self.dc and self.bonus is not None):
            raise Refusal("'then' is for a save that follows a hit: give 'bonus', 'dc' and 'save'")
        if self.dc and self.bonus is not None and not (self.then or self.inflict or self.text):
            advice = "put its damage after the word then, as in 'dc 11 con then 3d6 poison half'"
            raise Refusal(f"the save after a hit of {self.name} would change nothing; {advice}")
        if self.half and not (self.is_a_save or self.then):
            raise Refusal("'half' is for the damage of a save: give 'dc', and with a bonus, 'then'")
        return self

    @property
    def is_a_save(self) -> bool:
        """Only the target rolls."""
        return self.dc is not None and self.bonus is None

    @model_serializer(mode="wrap")
    def _keep_melee(self, serialize: SerializerFunctionWrapHandler) -> Any:
        """A pistol swung as a club must say so, or the chart would make it ranged again."""
        must_say = exactly(self.name, WEAPON_CHART) or "ranged" in self.model_fields_set
        return {**serialize(self), "ranged": self.ranged} if must_say else serialize(self)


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
    damage: Annotated[str, DAMAGE, NUMBER_OR_DICE] | None = Field(
        default=None, description="Dealt with no roll."
    )
    type: DamageType | None = Field(
        default=None, description="Of that damage. Without one, it passes Armor."
    )
    strike: Name | None = Field(default=None, description="One of their attacks, which it makes.")
    summon: Name | None = Field(
        default=None, description="Someone who has arrives: summoned, or is in a roster."
    )
    count: Positive = Field(default=1, description="How many it summons.")
    say: Prose = Field(default="", description="A banner, for the GM only.")
    target: Annotated[str, *name_among((*_TARGETS, *_ALLY))] | None = Field(
        default=None, description="self, allies, enemies; or the event's attacker, victim or ally."
    )
    when: Annotated[str, *name_among(EVENTS, _EVENTS_IN_SHORT)] | None = Field(
        default=None, description="The event that it answers, such as is hit."
    )
    ask: bool | None = Field(
        default=None,
        description="Whether it waits for the GM. It does if it has a cost, or guards.",
    )
    guard: bool = Field(default=False, description="They take an attack in an ally's place.")
    aura: Annotated[str, *name_among(("allies", "enemies", "all"))] | None = Field(
        default=None, description="allies, enemies or all have its condition while the owner is up."
    )
    free: bool = Field(default=False, description="Takes no Action, and no AP.")

    @classmethod
    def expand(cls, value: Any, words: Vocabulary) -> Any:
        value = _as_one_line(value, cls)
        return power_fields(value, words) if isinstance(value, str) else value

    @classmethod
    def complete(cls, fields: dict[str, Any], words: Vocabulary) -> dict[str, Any]:
        if fold(str(fields.get("guard"))) in YES:
            fields = {"when": "ally is attacked", **fields}
        return with_damage_types(super().complete(fields, words), words)

    @model_validator(mode="after")
    def _has_one_reading(self, info: ValidationInfo) -> Self:
        if self.free and self.ap and not vocabulary_in(info).as_written:
            raise Refusal(f"{self.name} is free, and also costs AP; keep one", word="free")
        for field, needed in (("ask", "when"), ("type", "damage"), ("aura", "inflict")):
            if getattr(self, field) is not None and not getattr(self, needed):
                raise Refusal(f"'{field}' needs '{needed}'")
        if self.damage and self.heal:
            advice = "an attack with 'drain all' heals the one who makes it"
            raise Refusal(f"{self.name} would hurt and heal the same target; {advice}")
        if self.count > 1 and not self.summon:
            raise Refusal("'count' needs 'summon'")
        if self.guard and self.when != "ally is attacked":
            raise Refusal("a guard steps in before the roll, so its 'when' is ally is attacked")
        if self.aura and (more := self.given() - {"name", "aura", "inflict", "does", "text"}):
            raise Refusal(f"an aura only holds a condition, all the time: leave out '{min(more)}'")
        targets = (*_TARGETS, *EVENTS.get(self.when or "", ()))
        if self.target not in (None, *targets):
            event = f"'{self.when}'" if self.when else "a power with no 'when'"
            raise Refusal(f"{event} has no {self.target}; choose {listed(targets, 'or')}")
        if self.when and not self.target and (self.damage or self.strike or self.inflict):
            choices = listed(targets, "or")
            raise Refusal(f"say whom {self.name} is for, after 'to' or as its 'target': {choices}")
        return self

    def given(self) -> set[str]:
        fields = type(self).model_fields
        return {fields[name].alias or name for name, value in self if value != fields[name].default}

    @property
    def is_passive(self) -> bool:
        """Nobody spends an Action on it."""
        return bool(self.when or self.aura)

    @property
    def asks(self) -> bool:
        return bool(self.is_limited or self.ap or self.guard) if self.ask is None else self.ask

    def amounts(self) -> dict[str, str]:
        """Its numbers and dice, by field."""
        given = {field: getattr(self, field) for field in ("heal", "temp", "recover", "damage")}
        return {field: text for field, text in given.items() if text and text != ALL}


class Ability(Written):
    name: Name
    ranks: Count = Field(default=1, description="Added to Defense when the Ability fits.")
    against: DamageType = Field(default=PHYSICAL, description="A damage type, or any.")

    @classmethod
    def expand(cls, value: Any, words: Vocabulary) -> Any:
        return ability_fields(value, words) if isinstance(value, str) else value
