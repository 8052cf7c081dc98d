"""What Fighting Gods and Winning adds to a combatant."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field, ValidationInfo

from core import limits
from core.errors import misspelt
from core.frozen import FrozenMap
from core.model.fields import (
    COMMA_LIST,
    NO_BLANKS,
    SEVERAL_OF_A_KIND,
    Count,
    Name,
    Written,
    counted_out,
)
from core.model.vocabulary import vocabulary_in
from core.text import Quoted, quoted


def _gear(items: list[Any], info: ValidationInfo) -> list[Any]:
    words = vocabulary_in(info)
    for item in (one for one in items if not (words.as_written or isinstance(one, Quoted))):
        if several := SEVERAL_OF_A_KIND.fullmatch(str(item)):
            problem = f"{quoted(item)} could be a count, or one item that needs quotes"
            raise misspelt(problem, item, f"{several[2]} x{several[1]}")
    return counted_out(items, words)


class Fields(Written):
    tier: Annotated[Count, Field(le=limits.TIER)] = Field(
        default=1, description="How mighty they are, from 1 up."
    )


class StartingFields(Written):
    intel: Annotated[FrozenMap[Name, Count], NO_BLANKS] = Field(
        default=FrozenMap(), description="Target's name to Intel held."
    )
    gear: Annotated[tuple[Name, ...], BeforeValidator(_gear), COMMA_LIST] = Field(
        default=(), description="Prepared items. net x2 is two."
    )
