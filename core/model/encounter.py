"""The encounter file."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, WithJsonSchema

from core.errors import Refusal
from core.free_text import NUMBER, TIME, TextSlot, check_text
from core.frozen import FrozenMap, Value
from core.model.combatant import Condition, DueRoll, Fact
from core.model.damage_types import Armor
from core.model.fields import ONE_OR_MORE, Count, Name, Number, Positive, Prose, Side, Time, Written
from core.model.fight import Clock, Reminder, RollCall, SourceFile, Template
from core.model.party import Listed, Past
from core.model.setup import OrderName, Setup
from core.model.sheet import Entry
from core.model.sides import PLAYERS_SIDES
from core.model.triggers import Trigger, few_enough, with_repeats_counted
from core.model.vocabulary import Vocabulary
from core.text import Quoted

FORMAT = 2
_UNTIMED = TextSlot(
    "the text", (TIME, NUMBER), "write it as in {text: The bomb, at: round 4}, or in quotes"
)


class PlannedReminder(Written):
    text: Prose
    at: Time | None = Field(default=None, description="The round, or the AP on the track.")
    every: Positive | None = Field(default=None, description="Rounds or AP between repeats.")
    slot: Number | None = Field(default=None, description="Its Initiative, as a lair has 20.")

    @classmethod
    def expand(cls, value: Any, words: Vocabulary) -> Any:
        if not isinstance(value, str):
            return value
        if not isinstance(value, Quoted):
            check_text(value, _UNTIMED)
        return {"text": value}

    @classmethod
    def complete(cls, fields: dict[str, Any], words: Vocabulary) -> dict[str, Any]:
        at = str(fields.get("at"))
        if (
            words.order == "initiative"
            and at.isdecimal()
            and int(at) >= 10
            and not (words.as_written or "slot" in fields)
        ):
            advice = f"write 'at: round {at}', or 'slot: {at}' for a place in the order"
            raise Refusal(f"'at: {at}' has two readings; {advice}", word=at)
        return with_repeats_counted(fields, words)


class SavedCombatant(Value):
    """What is running for one combatant that their entry cannot say."""

    id: Positive
    side: Side | None = None  # to tell a newcomer in their place from a new name
    armor: Armor = FrozenMap()  # only the types that are worn down
    out: bool = False
    dead: bool = False
    was_seen: bool = False
    conditions: tuple[Condition, ...] = ()
    initiative: int | None = None
    facts: tuple[Fact, ...] = ()
    scenes: Count = 0
    tag: Name | None = None
    exploited_intel: bool = False
    studied_by: FrozenMap[int, Side] = FrozenMap()
    last_attack: Name | None = None
    last_target: int | None = None
    last_reaction: Name | None = None
    used: FrozenMap[Name, Count] = FrozenMap()
    ready_at: FrozenMap[Name, Count] = FrozenMap()
    due: tuple[DueRoll, ...] = ()
    summoned: bool = False
    former_names: tuple[Name, ...] = ()


class SavedState(Value):
    clock: Clock
    roll_call: RollCall
    reminders: tuple[Reminder, ...] = ()
    combatants: FrozenMap[Name, SavedCombatant] = FrozenMap()
    kinds: FrozenMap[str, Template] = FrozenMap()  # only those that the entries do not imply

    def order(self) -> OrderName | None:
        """The turn order that it was saved under, if anything in it tells."""
        clock = self.clock
        moments = [reminder.due for reminder in self.reminders]
        moments += [
            held.ends for one in self.combatants.values() for held in one.conditions if held.ends
        ]
        kinds = {moment.kind for moment in moments}
        if clock.count is not None:
            return "initiative"
        if clock.budgets or clock.turns_taken or "round" in kinds:
            return "picks"
        if clock.active is not None or clock.now or "ap" in kinds:
            return "track"
        return None


def _not_bare_text(value: object) -> object:
    if isinstance(value, str):
        raise Refusal("expected a list, with '- name: ...' for each combatant")
    return value


class EncounterFile(Setup):
    format: Positive = Field(default=FORMAT, description="The version of this file's format.")
    as_written: bool = Field(
        default=False, description="Takes every word as it is. Scuffle sets it after a forced one."
    )
    party: Prose = Field(default="", description="The heroes' own file, relative to this one.")
    include: Annotated[tuple[Prose, ...], ONE_OR_MORE] = Field(
        default=(), description="Files or tables whose combatants come first, relative to this one."
    )
    reminders: Annotated[tuple[PlannedReminder, ...], ONE_OR_MORE] = Field(
        default=(), description="Timed events."
    )
    triggers: Annotated[tuple[Trigger, ...], AfterValidator(few_enough), ONE_OR_MORE] = Field(
        default=(), description="What happens by itself, once."
    )
    combatants: Annotated[tuple[Listed, ...], ONE_OR_MORE, BeforeValidator(_not_bare_text)] = Field(
        default=(), description="Who fights."
    )
    state: Annotated[SavedState | None, WithJsonSchema({"type": "object"})] = Field(
        default=None, description="Written by save: all that is running."
    )


class Encounter(Value):
    """An encounter file with its includes read in."""

    setup: Setup
    source: SourceFile = Field(default_factory=SourceFile)
    entries: tuple[Entry, ...] = ()
    pasts: FrozenMap[int, Past] = FrozenMap()  # by the place of the entry
    reminders: tuple[PlannedReminder, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    trigger_places: tuple[
        tuple[str, ...], ...
    ] = ()  # the file and line of each, then of its commands
    state: SavedState | None = None
    warnings: tuple[str, ...] = ()  # each with its file and line

    @property
    def has_heroes(self) -> bool:
        return any(entry.side in PLAYERS_SIDES for entry in self.entries)

    def listed(self) -> list[Listed]:
        return [
            Listed.model_construct(
                set(entry.model_fields_set), **dict(entry), **dict(self.pasts.get(place) or {})
            )
            for place, entry in enumerate(self.entries)
        ]

    def listing(self, everyone: Sequence[Listed]) -> "Encounter":
        pasts = ((place, one.past()) for place, one in enumerate(everyone))
        return self.but(
            entries=tuple(one.entry() for one in everyone),
            pasts=FrozenMap((place, past) for place, past in pasts if past),
        )


class Party(Value):
    """A party file, read."""

    path: str
    setup: Setup
    heroes: tuple[Listed, ...] = ()  # one by one, each with the definitions that they need
    places: tuple[int | None, ...] = ()  # of each one's entry; None if it is in an included file
    game: str | None = None  # if the file names one
    names_sides: bool = True  # where no entry has a side, they are all heroes
    warnings: tuple[str, ...] = ()
