"""Something that the encounter does by itself."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from core import limits
from core.errors import Refusal
from core.model.fields import (
    NUMBER_OR_DICE,
    ONE_OR_MORE,
    Positive,
    Prose,
    Side,
    Time,
    Written,
    whole_number,
)
from core.model.grammar import trigger_fields
from core.model.vocabulary import Vocabulary
from core.text import fold, quoted


def _comma_joined(value: object) -> object:
    return ",".join(map(str, value)) if isinstance(value, list) else value


def _threshold(value: object) -> object:
    if str(value).strip().lower() in ("half", "50%"):
        return "half"
    if any(map(str.isalpha, str(value))) or "%" in str(value):
        raise Refusal(f"expected a number or half, not {quoted(str(value))}")
    if (number := whole_number(value)) < 0:
        raise Refusal("must be 0 or more")
    return number


Threshold = Annotated[int | Literal["half"], BeforeValidator(_threshold), NUMBER_OR_DICE]
Group = Annotated[Prose, BeforeValidator(_comma_joined)]


class Trigger(Written):
    at: Time | None = Field(default=None, description="Cause: the round, or the AP on the track.")
    every: Positive | None = Field(default=None, description="It repeats after that many more.")
    who: Group | None = Field(
        default=None, description="Cause: any of them, with one of the next two."
    )
    stamina: Threshold | None = Field(
        default=None, description="That much is left, or less: a number, or half."
    )
    wounds: Positive | None = Field(default=None, description="They have that many, or more.")
    out: Group | None = Field(default=None, description="Cause: all of them are Out.")
    fled: Group | None = Field(default=None, description="Cause: all of them have fled.")
    rescued: Group | None = Field(default=None, description="Cause: all of them are rescued.")
    say: Prose = Field(default="", description="A banner, for the GM only.")
    do: Annotated[tuple[Prose, ...], ONE_OR_MORE] = Field(
        default=(), description="Commands that change the fight."
    )
    win: Side | None = Field(default=None, description="The side that wins.")

    @classmethod
    def expand(cls, value: Any, words: Vocabulary) -> Any:
        # Without quotes, YAML takes the short form's colon for its own.
        if isinstance(value, dict) and len(value) == 1:
            ((cause, results),) = value.items()
            if " " in cause and isinstance(results, str):
                value = f"{cause}: {results}"
        return trigger_fields(value) if isinstance(value, str) else value

    @classmethod
    def complete(cls, fields: dict[str, Any], words: Vocabulary) -> dict[str, Any]:
        """`every: 2 rounds` is in AP on the track. With no cause, it is the first time too."""
        if "every" not in fields:
            return fields
        every = fields["every"]
        if rounds := re.fullmatch(r"(?i)([0-9]*) ?rounds?", str(every)):
            every = int(rounds[1] or 1) * (words.ap_per_round if words.order == "track" else 1)
        first = {} if fields.keys() & {"who", "out", "fled", "rescued"} else {"at": every}
        return {**first, **fields, "every": every}

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        thresholds = sum(number is not None for number in (self.stamina, self.wounds))
        if (
            sum(
                cause is not None
                for cause in (self.at, self.who, self.out, self.fled, self.rescued)
            )
            != 1
        ):
            raise Refusal("a trigger has one cause: 'at', 'who', 'out', 'fled' or 'rescued'")
        if thresholds != (self.who is not None):
            raise Refusal("'who' goes with one of 'stamina' and 'wounds'")
        if self.every and (self.at is None or self.win):
            raise Refusal("only a timed trigger that wins nothing can repeat with 'every'")
        if not (self.say or self.do or self.win):
            raise Refusal("a trigger needs a result: 'say', 'do' or 'win'")
        if len(self.do) > limits.TRIGGER_COMMANDS:
            raise Refusal(f"the limit is {limits.TRIGGER_COMMANDS} commands in a trigger")
        return self

    @property
    def subject(self) -> str:
        """Whom it watches. A timed one watches nobody."""
        return self.who or self.out or self.fled or self.rescued or ""

    @property
    def leaving(self) -> str | None:
        return "fled" if self.fled else "rescued" if self.rescued else None

    def trading(self, one: str, other: str) -> "Trigger":
        """With each of the two names in the other's place, wherever it is written in full."""
        longer_first = sorted((one, other), key=len, reverse=True)
        either = "|".join(" ?".join(map(re.escape, name.split())) for name in longer_first)

        def opposite(found: re.Match[str]) -> str:
            return f'"{other if fold(found[0]) == fold(one) else one}"'

        def traded(text: str | None) -> str | None:
            return text and re.sub(rf'(?i)"?\b(?:{either})(?![\w*])"?', opposite, text)

        groups = {
            field: traded(getattr(self, field)) for field in ("who", "out", "fled", "rescued")
        }
        return self.but(**groups, do=tuple(map(traded, self.do)))

    def threshold(self, full: int | None) -> int:
        """The Stamina at which it fires, for someone who has that much when unhurt."""
        return (full or 0) // 2 if self.stamina == "half" else self.stamina or 0


def few_enough(triggers: tuple[Trigger, ...]) -> tuple[Trigger, ...]:
    if len(triggers) > limits.TRIGGERS:
        raise Refusal(f"the limit is {limits.TRIGGERS} triggers")
    return triggers
