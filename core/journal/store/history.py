"""Reading a fight's past: the present line of play, and the branches that were left."""

import json
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from core.errors import UnusableFile
from core.journal.store.rows import Rows, apply_rows
from core.journal.store.tables import JournalPosition, Logged, Step, Tables, Unreadable
from core.model.events import Event, Opened
from core.model.fight import Fight

# A parent's id is lower than its child's, so it comes first.
_OFF_THE_LINE = """
SELECT id, parent, number FROM steps WHERE id NOT IN (SELECT step FROM line) ORDER BY id
"""


class LinePosition(NamedTuple):
    """A line of play and a point on it, as the ids of two steps."""

    step: int  # the last that is done
    tip: int  # the last that redo can reach


class Jump(NamedTuple):
    """A move to another line of play that one undo takes back: an amendment, or `branch N`."""

    command: str
    before: LinePosition
    after: LinePosition


class Branch(NamedTuple):
    """A line of play that was left. None of its steps has been checked for damage."""

    number: int  # as `branches` lists it
    tip: int  # the id of its last step
    fork: int  # the number of the last step that it shares with the present line
    length: int
    own: int  # the id of its first step that no other line has


class History:
    """The present state, and the steps on either side of it. A damaged step raises UnusableFile."""

    def __init__(self, fight: Fight, place: JournalPosition, tables: Tables) -> None:
        self.fight = fight
        self.place = place
        self._tables = tables

    def showing(self, fight: Fight) -> "History":
        """This history with another state as its present, for parsing a command in that state."""
        return History(fight, self.place, self._tables)

    def step(self, number: int) -> Step:
        with self._tables.reading(f"step {number}"):
            step = self._tables.step(self._tables.id_at(number))
            if step.number != number:
                raise ValueError("a step is out of place")
        return step

    def _logged(self, number: int) -> Logged:
        return self.step(number).logged

    def logged(self, first: int, last: int) -> list[Logged]:
        return [self._logged(number) for number in range(first, last + 1)]

    def backwards(self, last: int | None = None) -> Iterator[Logged]:
        return map(self._logged, range(self.place.cursor if last is None else last, -1, -1))

    def this_encounter(self) -> list[Event]:
        """Every event since the present encounter opened."""
        steps = []
        for logged in self.backwards():
            steps.append(logged.events)
            if any(isinstance(event, Opened) for event in logged.events):
                break
        return [event for events in reversed(steps) for event in events]

    def fight_at(self, number: int, known: tuple[int, Fight] | None = None) -> Fight:
        """The state after that step, reached from the present or from another known state."""
        start, fight = known or (self.place.cursor, self.fight)
        rows: Rows = {}
        for passed in (*range(start, number, -1), *range(start + 1, number + 1)):
            step = self.step(passed)
            if step.text.replay is None:
                self._logged(passed)  # format 1 had no checksums, so only decoding shows damage
            rows |= step.before if number < start else step.after
        with self._tables.reading(f"a step between {start} and {number}"):
            return apply_rows(fight, rows) if rows else fight

    def _id_at(self, number: int) -> int:
        with self._tables.reading(f"step {number}"):
            if (found := self._tables.id_at(number)) is None:
                raise LookupError("a step is missing")
        return found

    @property
    def position(self) -> LinePosition:
        return LinePosition(self._id_at(self.place.cursor), self._id_at(self.place.head))

    def _jumps(self) -> tuple[list[Jump], list[Jump]]:
        """The jumps that are done, and those that are undone. Each list ends with the nearest."""
        done, undone = (
            [
                Jump(command, LinePosition(*before), LinePosition(*after))
                for command, before, after in stack
            ]
            for stack in json.loads(self.place.amendments or "[[], []]")
        )
        return done, undone

    @property
    def jump_to_undo(self) -> Jump | None:
        """The last thing that was done, if it was a jump."""
        done, _ = self._jumps()
        return done[-1] if done and done[-1].after.step == self.position.step else None

    @property
    def jump_to_redo(self) -> Jump | None:
        _, undone = self._jumps()
        return undone[-1] if undone and undone[-1].before.step == self.position.step else None

    @property
    def can_undo(self) -> bool:
        return self.place.cursor > 0 or self.jump_to_undo is not None

    @property
    def can_redo(self) -> bool:
        return self.place.cursor < self.place.head or self.jump_to_redo is not None

    def branch_outlines(self) -> list[Branch]:
        """Every branch, the oldest first."""
        forks: dict[int, int] = {}
        own: dict[int, int] = {}
        branches: list[Branch] = []
        with self._tables.reading():
            steps = self._tables.db.execute(_OFF_THE_LINE).fetchall()
            children = Counter(parent for _, parent, _ in steps)
            for step, parent, number in steps:
                own[step] = own.get(parent, step) if children[parent] == 1 else step
                fork = forks[step] = forks.get(parent, number - 1)
                if not children[step]:
                    branches.append(Branch(len(branches) + 1, step, fork, number - fork, own[step]))
        return branches

    def step_with_id(self, step_id: int | None) -> Step:
        """Unlike its number, an id names a step in any line."""
        with self._tables.reading("a step of that branch"):
            return self._tables.step(step_id)

    def steps_off_the_line(self, tip: int, most: int | None = None) -> list[Step]:
        """The steps that lead from the present line to `tip`, or the last `most` of them."""

        def backwards() -> Iterator[Step]:
            step = self.step_with_id(tip)
            while self._tables.id_at(step.number) != step.id:
                yield step
                step = self.step_with_id(step.parent)

        return list(islice(backwards(), most))[::-1]

    def skipping_damage(self) -> "History":
        """A history in which a damaged step has an empty log, and raises nothing."""
        return _SkippingDamage(self.fight, self.place, self._tables)


class _SkippingDamage(History):
    def _logged(self, number: int) -> Logged:
        try:
            return super()._logged(number)
        except Unreadable:
            raise
        except UnusableFile:
            return Logged(number, "", ())
