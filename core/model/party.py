"""The heroes as a party file keeps them from one evening to the next."""

import re
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, ValidationInfo, model_validator

from core.errors import Refusal, misspelt
from core.frozen import FrozenMap, Value
from core.model.combatant import Combatant, DueRoll, Fact
from core.model.fields import NO_BLANKS, ONE_OR_MORE, Count, Name, whole_number
from core.model.setup import Setup
from core.model.sheet import SHEET_FIELDS, Entry
from core.model.vocabulary import Vocabulary, vocabulary_in
from core.names import candidates, exactly, name_and_count
from core.text import Quoted, nearest, quoted

MAY_HAVE_A_REMARK = ("stamina", "ac", "defense")
_WITH_REMARK = re.compile(r"([-+]?[0-9]+) *\(([^()]*)\)")
# What a number with a plus sign might be added to.
_USUAL = {"ac": 10, "defense": 10, "turns": 1, "tier": 1, "wound_threshold": 2}


def _fact(value: Any) -> Any:
    """`- Warlord Vex: flinches at sirens`, with or without quotes around it."""
    if isinstance(value, str):
        about, colon, text = value.partition(": ")
        if not colon:
            raise Refusal(f"say whom {quoted(value)} is about, as in 'Warlord Vex: hates sirens'")
        return {"about": about, "text": text}
    if isinstance(value, dict) and len(value) == 1:
        ((about, text),) = value.items()
        return {"about": about, "text": text}
    return value


def without_remark(text: str, *, is_health: bool) -> str | None:
    """The number of `22 (4d8+4)` or `15 (natural armor)`. In `12 (max 20)` both numbers count."""
    found = _WITH_REMARK.fullmatch(text)
    if not found or (is_health and not re.fullmatch(r"(?i)\D*|[ 0-9]*(d[0-9]|hd).*", found[2])):
        return None
    return found[1]


def _with_the_remark_as_a_note(fields: dict[str, Any], field: str) -> dict[str, Any]:
    text, notes = str(fields.get(field)), fields.get("notes", "")
    number = without_remark(text, is_health=field == "stamina")
    if not (number and isinstance(notes, str)):
        return fields
    return {**fields, field: number, "notes": notes if text in notes else f"{notes}\n{text}"}


class Past(Value):
    """What someone brings from earlier evenings, and no copy of them would have."""

    out: bool = Field(default=False, description="Starts Out, whatever their Stress.")
    dead: bool = False
    facts: Annotated[tuple[Annotated[Fact, BeforeValidator(_fact)], ...], ONE_OR_MORE] = Field(
        default=(), description="What Gather Intel has taught them, each as 'Name: the fact'."
    )
    used: Annotated[FrozenMap[Name, Count], NO_BLANKS] = Field(
        default=FrozenMap(), description="A power's name to its uses since their last rest."
    )
    due: tuple[DueRoll, ...] = Field(
        default=(), description="Death and Falter Rolls that they have yet to make."
    )


class Listed(Past, Entry):
    """A combatant as a file lists them."""

    model_config = Entry.model_config

    @classmethod
    def complete(cls, fields: dict[str, Any], words: Vocabulary) -> dict[str, Any]:
        name = fields.get("name")
        if isinstance(name, str) and not (isinstance(name, Quoted) or words.as_written):
            # Under `heroes:`, a line such as `Maya hp 20` has been given its side.
            has_only_a_side = fields.keys() == {"name", "side"} and name[-1:].isdigit()
            name, count = name_and_count(name, is_bare=len(fields) == 1 or has_only_a_side)
            if count and "count" in fields:
                raise Refusal(f"{quoted(fields['name'])} gives a count too; keep one")
            fields = {**fields, "name": name, "count": count} if count else fields
        for field in MAY_HAVE_A_REMARK:
            fields = _with_the_remark_as_a_note(fields, field)
        for field, usual in _USUAL.items():
            bonus = re.fullmatch(r"\+([0-9]{1,3})", str(fields.get(field)))
            if bonus and not words.as_written:
                problem = f"'{field}' is the whole number, and {bonus[0]} looks like that many more"
                raise misspelt(problem, bonus[0], str(usual + int(bonus[1])))
        if both := re.fullmatch("([0-9]+) ?/ ?([0-9]+)", str(fields.get("stamina"))):
            left, full = map(whole_number, both.groups())
            if left <= full and not words.as_written:
                raise Refusal(f"for {left} of {full}, give {full}, and 'stress: {full - left}'")
        return super().complete(fields, words)

    @model_validator(mode="after")
    def _has_used_its_own_powers(self, info: ValidationInfo) -> Self:
        own = [one.name for one in self.usables]
        for name in () if vocabulary_in(info).as_written else self.used:
            meant = next(iter(candidates(name, own)), None) or nearest(name, own)
            if meant and not exactly(name, own):
                raise misspelt(
                    f"under 'used', they have no power called {quoted(name)}", name, meant
                )
        return self

    def entry(self) -> Entry:
        given = self.model_fields_set - Past.model_fields.keys()
        return Entry.model_construct(given, **{f: getattr(self, f) for f in Entry.model_fields})

    def past(self) -> Past | None:
        past = {field: getattr(self, field) for field in Past.model_fields}
        return Past.model_construct(**past) if any(past.values()) else None

    @classmethod
    def of(cls, one: Combatant, setup: Setup) -> "Listed":
        return cls.model_construct(
            **dict(one.as_entry()),
            out=one.out,
            dead=one.dead,
            facts=one.facts,
            used=one.used_until_a_rest(setup),
            due=() if one.out else one.due,
        )


OPENING_POSITION = ("ap", "arrives", "hidden", "conditions", "stance", "place")
"""What each encounter says for itself, even of a hero who comes from elsewhere."""

KEPT_FIELDS = (
    *(field for field in SHEET_FIELDS if field != "side"),
    *("stress", "drama", "counters", "intel", "gear"),
    *Past.model_fields,
)
"""What is written back to a party file. All else ends with the fight."""


class PartyLink(Value):
    """The party file that a fight's heroes came from."""

    path: str  # empty for a party that is still being made
    heroes: tuple[Listed, ...] = ()  # as they were read, to tell whose a later change is
    guests: tuple[Name, ...] = ()  # on the heroes' side for this encounter only
