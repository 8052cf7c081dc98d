"""Something that the encounter does by itself."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from core import limits
from core.errors import Refusal, misspelt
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
from core.model.grammar import Fields, tidied
from core.model.vocabulary import Vocabulary
from core.text import quoted

BELOW_HALF = "below half"
_CAUSES = {"at", "who", "out", "fled", "rescued"}

# The short form, such as `Vex at 20: say The mask cracks`.

_AT = re.compile(r"(?i)(?:(?:at|in|on) )?((?:round|ap) ?[0-9]+|[0-9]+ ?ap)|at ([0-9]+)")
_WOUNDS = re.compile(r"(?i)(?:when )?(.+) (?:at|has) ([0-9]+) wounds?")
_STAMINA = re.compile(
    r"(?i)(?:when )?(.+?)(?: is| are| drops?| falls?)? (at or below|at|to|below|under) "
    r"([0-9]{1,10}|half|50%)(?: stamina| hp)?(?: or less)?"
)
_BLOODIED = re.compile(r"(?i)(?:when )?(.+?)(?: is| are)? bloodied")
_OUT = re.compile(
    r"(?i)(?:when )?(?:(?-i:all) (?!are )(?:of )?(?:the )?)?"
    r"(.+?)(?: is| are)? (?:out|down|defeated|dead|killed|dies|falls|drops)"
)
_SIDE_WINS = re.compile(r"(?i)(?:the )?(?!(?:say|win|note|remind|forget) )(\S+) wins?")
RUNS_ON = re.compile(
    r"(?:,| and| then) ((?:win|leave|hide|revive) \w+$"
    r"|(?:damage|heal|set|add|arrive|condition|recover|reveal|remove) .+)"
)
"""A banner that seems to go on into a command."""
_RESULT = re.compile(r'(?:"[^"]*"|[^;])+')
_TRIGGERS = (
    "write it as in 'at 3: say Sirens', 'Vex at half: set vex tier=4' or 'Vex out: win heroes'"
)


def cause_fields(text: str) -> Fields:
    text = tidied(text)
    if repeats := re.fullmatch(r"(?i)(?:(.+?),? )?every ([0-9]+(?: rounds?| ?ap)?|round)", text):
        return (cause_fields(repeats[1]) if repeats[1] else {}) | {"every": repeats[2]}
    if found := _AT.fullmatch(text):
        return {"at": found[1] or found[2]}
    if found := _WOUNDS.fullmatch(text):
        return {"who": found[1], "wounds": found[2]}
    if found := _STAMINA.fullmatch(text):
        left = found[3]
        if found[2].lower() in ("below", "under"):
            left = str(int(left) - 1) if left.isdigit() else BELOW_HALF
        return {"who": found[1], "stamina": left}
    if found := re.fullmatch(
        r"(?i)(?:when )?(.+?)(?: is| are| has| have)? (fled|flees?|rescued)", text
    ):
        return {"rescued" if found[2].lower() == "rescued" else "fled": found[1]}
    if found := _BLOODIED.fullmatch(text):
        return {"who": found[1], "stamina": "half"}
    if found := _OUT.fullmatch(text):
        return {"out": found[1]}
    raise Refusal(f"{quoted(text)} is no cause; {_TRIGGERS}", word=text)


def split_results(text: str) -> list[str]:
    return [part.strip() for part in _RESULT.findall(text) if part.strip()]


def trigger_fields(text: str) -> Fields:
    """`Vex at 20: say The mask cracks; set vex tier=4`"""
    cause, colon, results = text.partition(":")
    if not colon:
        raise Refusal(f"a colon goes between the cause and what happens; {_TRIGGERS}")
    fields: Fields = cause_fields(cause) | {"do": []}
    for result in split_results(results):
        if won := _SIDE_WINS.fullmatch(result):
            result = f"win {won[1]}"
        verb, _, rest = result.partition(" ")
        verb = verb.lower().removesuffix(":")
        if verb not in ("say", "win"):
            fields["do"].append(result)
        elif verb in fields:
            raise Refusal(f"{verb} is given twice")
        elif verb == "say" and not rest.strip().startswith('"') and (more := RUNS_ON.search(rest)):
            problem = (
                f"{quoted(more[0].strip())} would only be said, unless a semicolon is before it"
            )
            raise misspelt(problem, more[0].strip(), f"; {more[1]}")
        else:
            fields[verb] = rest.strip().removeprefix('"').removesuffix('"')
    return fields


# The fields.


def _comma_joined(value: object) -> object:
    return ",".join(map(str, value)) if isinstance(value, list) else value


def _threshold(value: object) -> object:
    if (word := str(value).strip().lower().replace("50%", "half")) in ("half", BELOW_HALF):
        return word
    if any(map(str.isalpha, str(value))) or "%" in str(value):
        raise Refusal(f"expected a number or half, not {quoted(str(value))}")
    if (number := whole_number(value)) < 0:
        raise Refusal("must be 0 or more")
    return number


_ROUNDS = re.compile(r"(?i)([0-9]*) ?rounds?")


def with_repeats_counted(fields: Fields, words: Vocabulary) -> Fields:
    """`every: 2 rounds` is in AP on the track."""
    every, is_on_the_track = fields.get("every"), words.order == "track"
    if rounds := _ROUNDS.fullmatch(str(every)):
        length = words.ap_per_round if is_on_the_track else 1
        return {**fields, "every": int(rounds[1] or 1) * length}
    if is_on_the_track and (ap := re.fullmatch(r"(?i)([0-9]+) ?ap", str(every))):
        return {**fields, "every": ap[1]}
    if every and is_on_the_track and "round" in str(fields.get("at")).lower():
        problem = f"after a round, 'every {every}' could be rounds or AP"
        raise misspelt(problem, f"every {every}", f"every {every} rounds")
    return fields


Threshold = Annotated[
    int | Literal["half", "below half"], BeforeValidator(_threshold), NUMBER_OR_DICE
]
Group = Annotated[Prose, BeforeValidator(_comma_joined)]


class Trigger(Written):
    at: Time | None = Field(default=None, description="Cause: the round, or the AP on the track.")
    every: Positive | None = Field(default=None, description="It repeats after that many more.")
    who: Group | None = Field(
        default=None, description="Cause: any of them, with one of the next two."
    )
    stamina: Threshold | None = Field(
        default=None, description="That much is left, or less: a number, half, or below half."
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
        """With no cause, `every` gives the first time too."""
        if "every" in fields and not fields.keys() & _CAUSES:
            rounds = _ROUNDS.fullmatch(str(fields["every"]))
            fields = {"at": f"round {rounds[1] or 1}" if rounds else fields["every"], **fields}
        return with_repeats_counted(fields, words)

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        thresholds = sum(number is not None for number in (self.stamina, self.wounds))
        if sum(getattr(self, cause) is not None for cause in _CAUSES) != 1:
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

    def watching(self, subject: str) -> "Trigger":
        return self.but(**{self.leaving or ("out" if self.out else "who"): subject})

    def threshold(self, full: int | None) -> int:
        """The Stamina at which it fires, for someone who has that much when unhurt."""
        if isinstance(self.stamina, str):
            return ((full or 0) - 1) // 2 if self.stamina == BELOW_HALF else (full or 0) // 2
        return self.stamina or 0


def few_enough(triggers: tuple[Trigger, ...]) -> tuple[Trigger, ...]:
    if len(triggers) > limits.TRIGGERS:
        raise Refusal(f"the limit is {limits.TRIGGERS} triggers")
    return triggers
