"""The steps that an amendment plays again, as they were first played."""

from collections.abc import Callable, Iterator
from functools import cached_property

from core.commands.printer import Parsed, parse_keeping_words
from core.errors import Refusal
from core.journal.amending.old_records import record_from_log, with_triggers_known
from core.journal.amending.record import RULES, Record, loaded_call
from core.journal.store.coding import decode
from core.journal.store.history import History
from core.journal.store.rows import Rows, apply_rows
from core.model.events import Event, Opened, Triggered
from core.model.fight import Fight
from core.model.triggers import Trigger

_NO_FILE_KEPT = "release 1.0.0 recorded it without the encounter file that it read"


class OldStep:
    """A step with its call and its dice, whichever release stored it.

    Most steps come out as they did before, so little is decoded until it is asked for.
    """

    def __init__(self, history: History, number: int, fight_at: Callable[[int], Fight]) -> None:
        self._history, self._fight_at = history, fight_at
        self.number = number
        self.stored = history.step(number)
        self.command = self.stored.text.command

    @property
    def changes_the_cast(self) -> bool:
        return "roll_call" in self.stored.after

    @property
    def opens_an_encounter(self) -> bool:
        return self.changes_the_cast and any(isinstance(one, Opened) for one in self.events)

    @property
    def has_older_rules(self) -> bool:
        return self.stored_record.rules != RULES

    @property
    def fight_before(self) -> Fight:
        return self._fight_at(self.number - 1)

    @property
    def fight_after(self) -> Fight:
        return self._fight_at(self.number)

    @property
    def events(self) -> tuple[Event, ...]:
        return self.stored.logged.events

    @cached_property
    def parsed(self) -> Parsed:
        """The call, with the old line's ids. A step stored only as text may now be refused."""
        if (call := self.stored_record.call) is not None:
            with self.stored.decoding():
                return loaded_call(self.command, call)
        if self.stored.replay is None and "source" in self.stored.after:
            raise Refusal(_NO_FILE_KEPT)
        then = self._history.showing(self.fight_before)
        return parse_keeping_words(self.command, then, self.stored_record.read)

    @cached_property
    def stored_record(self) -> Record:
        return with_triggers_known(Record.of(self.stored), self._triggers_so_far())

    def _triggers_so_far(self) -> Iterator[Trigger]:
        """Every trigger that the fight has had up to this step, the most recent first."""
        yield from (one.trigger for one in self.events if isinstance(one, Triggered))
        yield from self.fight_after.triggers
        for earlier in map(self._history.step, range(self.number, 0, -1)):
            with earlier.decoding():
                held = [decode(Trigger, one) for one in earlier.before.get("triggers", ())]
            yield from held

    @cached_property
    def record(self) -> Record:
        """Release 1.0.0 stored no record, so for its steps one is worked out from the log."""
        if self.stored.replay is not None:
            return self.stored_record
        try:
            call = self.parsed.call
        except Refusal:
            return Record()  # the refusal is raised again when the step is played
        return record_from_log(self.events, call, self.fight_before, self.fight_after)


class OldLine:
    """The steps from the amended one up to the cursor."""

    def __init__(self, history: History) -> None:
        self.history = history
        self.steps: list[OldStep] = []
        self.start = self._known = history.fight  # `start` is the state before the first step
        self._known_at = 0  # how many of the steps `_known` comes after

    def read_back_to(self, first: int) -> Iterator[None]:
        """Reads the steps from the cursor back to `first`, and yields after each."""
        rows: Rows = {}
        for number in range(self.history.place.cursor, first - 1, -1):
            self.steps.append(OldStep(self.history, number, self.fight_after))
            rows |= self.steps[-1].stored.before
            yield
        self.steps.reverse()
        with self.steps[0].stored.decoding():
            self.start = self._known = apply_rows(self.history.fight, rows)

    def fight_after(self, number: int) -> Fight:
        """Quick when each call asks for the same state as the last, or for one near it."""
        count = number - self.steps[0].number + 1
        rows: Rows = {}
        for step in reversed(self.steps[count : self._known_at]):
            rows |= step.stored.before
        for step in self.steps[self._known_at : count]:
            rows |= step.stored.after
        if rows:
            with self.steps[max(0, count - 1)].stored.decoding():
                self._known = apply_rows(self._known, rows)
        self._known_at = count
        return self._known
