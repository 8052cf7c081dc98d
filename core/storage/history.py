"""Reading a fight's past."""

from collections.abc import Iterator

from core.model.events import Event, Opened
from core.model.fight import Fight
from core.storage.fight_file import FightFile, Logged, Place, Step
from core.storage.rows import Rows, apply_rows

_PAGE = 32


class History:
    """The present state, and the steps on either side of it. Steps stay on disk until asked for."""

    def __init__(self, fight: Fight, place: Place, file: FightFile | None = None) -> None:
        self.fight = fight
        self.place = place
        self._file = file
        self._unwritten: dict[int, Step] = {}  # always the newest steps

    def step(self, number: int) -> Step:
        if number in self._unwritten or not self._file:
            return self._unwritten[number]
        return self._file.step(number)

    def logged(self, first: int, last: int) -> list[Logged]:
        numbers = range(first, last + 1)
        recent = [self._unwritten[n].logged for n in numbers if n in self._unwritten]
        if not self._file or len(recent) == len(numbers):
            return recent
        return self._file.logged(first, last - len(recent)) + recent

    def backwards(self, last: int | None = None) -> Iterator[Logged]:
        for newest in range(self.place.cursor if last is None else last, -1, -_PAGE):
            yield from reversed(self.logged(max(0, newest - _PAGE + 1), newest))

    def this_encounter(self) -> list[Event]:
        """Everything since the present encounter opened."""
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
        for undone in range(start, number, -1):
            rows |= self.step(undone).before
        for redone in range(start + 1, number + 1):
            rows |= self.step(redone).after
        return apply_rows(fight, rows) if rows else fight
