"""What the d20 game adds to a combatant."""

import re
from typing import Annotated

from pydantic import BeforeValidator, Field, ValidationInfo

from core import limits
from core.free_text import DIGITS
from core.frozen import FrozenMap
from core.model.fields import (
    ABILITY_NAMES,
    ANY_ATTACK,
    NO_BLANKS,
    Name,
    Number,
    Positive,
    Written,
    check_is_a_bonus,
    counted_out,
    name_among,
    one_of,
    split_commas,
)
from core.model.vocabulary import vocabulary_in

_HOW_MANY = rf"([1-9]|an?|{'|'.join(DIGITS)})[x×]? "
_COUNT_BEFORE = re.compile(rf"{_HOW_MANY}(\D+)")


def _routine(value: object, info: ValidationInfo) -> object:
    """`a bite and two claws`"""
    if not isinstance(value, str) or value.strip().isdecimal():
        return counted_out(value, vocabulary_in(info)) if isinstance(value, list) else value
    slots = []
    for item in split_commas(re.sub(f" and (?={_HOW_MANY})", ", ", value)):
        if counted := _COUNT_BEFORE.fullmatch(item):
            number = DIGITS.get(counted[1], counted[1])
            slots += [counted[2]] * (int(number) if number.isdecimal() else 1)
        else:
            slots.append(item)
    return counted_out(slots, vocabulary_in(info))


def _bonus(value: object, info: ValidationInfo) -> object:
    if isinstance(value, str) and not vocabulary_in(info).as_written:
        check_is_a_bonus(value)
    return value


_Ability = Annotated[str, one_of(*dict.fromkeys(ABILITY_NAMES.values()), also=ABILITY_NAMES)]
_Bonus = Annotated[Number, BeforeValidator(_bonus)]


class Fields(Written):
    ac: Positive | None = Field(default=None, description="Armor Class: the number to meet.")
    saves: Annotated[FrozenMap[_Ability, _Bonus], NO_BLANKS] = Field(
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

    @property
    def routine(self) -> tuple[str, ...]:
        """Each attack of their Multiattack, which may be a choice, as in `Claw or Tail`."""
        if isinstance(self.multiattack, int):
            return (ANY_ATTACK,) * self.multiattack
        return self.multiattack or ()
