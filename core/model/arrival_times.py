"""When someone arrives: at a round or an AP, or later, when they are called."""

from typing import Annotated

from pydantic import BeforeValidator, Field, PlainSerializer, ValidationInfo

from core import limits
from core.model.fields import NUMBER_OR_DICE, read_time
from core.model.vocabulary import vocabulary_in
from core.text import fold

LATER = limits.NUMBER
"""A time that no fight reaches, so that only `arrive` brings them in."""
SUMMONED = LATER + 1
"""They never come themselves: a power summons copies of them."""
GONE = {LATER + 2: "fled", LATER + 3: "rescued"}
"""Those who have left the scene wait too, until they are told to return."""
_WORDS = {LATER: "later", SUMMONED: "summoned", **GONE}


def _read(value: object, info: ValidationInfo) -> int:
    named = (time for time, word in _WORDS.items() if word == fold(str(value)))
    return next(named, None) or read_time(value, vocabulary_in(info))


def as_written(time: int) -> int | str:
    return _WORDS.get(time, time)


def arrival_text(time: int | None, unit: str) -> str:
    """Such as 'round 3'."""
    return {**_WORDS, SUMMONED: "a summons"}.get(time or 0, f"{unit} {time}")


Arrival = Annotated[
    int, Field(ge=0), BeforeValidator(_read), PlainSerializer(as_written), NUMBER_OR_DICE
]
