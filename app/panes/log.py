"""The log, with the number of each step. It reads back only as far as it has room to show."""

from itertools import filterfalse

from app.desk import Desk
from app.drawing.layout import wrap_all
from app.drawing.pane import Pane, Rows
from core.errors import UnusableFile
from core.lines import Line, Span, dim, line
from core.model.events import Event, TurnChanged
from core.words.log import log_lines

_MOST_KEPT = 2000  # steps


def _is_a_plain_end(event: Event) -> bool:
    """The Turn pane shows that a turn has ended; here it would only push out the dice."""
    return isinstance(event, TurnChanged) and event.change == "ended" and not event.idle


class Log:
    """It is no pane itself, since in a small window it shares the work area with the sheet."""

    def __init__(self, desk: Desk, first: int = 0) -> None:
        self.journal = desk.session.journal
        self._first = first  # the earliest step that is shown
        self._steps: dict[int, list[Line]] = {}
        self._revision = self.journal.place.revision
        self._back = 0  # lines between the newest and the last that is shown
        self._height = 1

    @property
    def footer(self) -> str:
        return f"↓ {self._back} newer" if self._back else ""

    def step_lines(self, number: int) -> list[Line]:
        if number not in self._steps:
            try:
                events = self.journal.logged(number, number)[0].events
            except UnusableFile as fault:
                return [line(Span(str(fault), "bad"))]
            self._steps[number] = log_lines(filterfalse(_is_a_plain_end, events))
        return self._steps[number]

    def _forget_what_has_changed(self) -> None:
        place = self.journal.place
        if place.revision != self._revision:
            # One new revision can only have rewritten the step at the cursor.
            if place.revision != self._revision + 1 or len(self._steps) > _MOST_KEPT:
                self._steps.clear()
            self._steps.pop(place.cursor, None)
            self._revision, self._back = place.revision, 0

    def draw(self, width: int, height: int) -> list[Line]:
        self._forget_what_has_changed()
        self._height, cursor = height, self.journal.place.cursor
        digits = max(2, len(str(cursor)))
        # Each line with its step, and whether it is that step's first.
        newest_first: list[tuple[int, bool, Line]] = []
        for number in range(cursor, self._first - 1, -1):
            wanted = self._back + height - len(newest_first)
            if wanted <= 0:
                break
            lines = wrap_all(self.step_lines(number)[-wanted:], width - digits - 1, hang=2)
            newest_first += reversed([(number, n == 0, spans) for n, spans in enumerate(lines)])
        self._back = max(0, min(self._back, len(newest_first) - height))
        rows: list[Line] = []
        for number, is_first, spans in reversed(newest_first[self._back : self._back + height]):
            label = (str(number) if is_first or not rows else "").rjust(digits)
            is_newest = number == newest_first[0][0]
            rows.append((Span(f"{label}▎", "key") if is_newest else dim(f"{label} "), *spans))
        return rows

    def wheel(self, lines: int) -> None:
        self._back = max(0, self._back - lines)

    def page(self, pages: int) -> None:
        self.wheel(pages * max(1, self._height - 1))


class LogPane(Pane):
    def __init__(self, log: Log) -> None:
        super().__init__(id="log", wheel=log.wheel, framed=True)
        self._log = log

    def draw(self, width: int, height: int) -> Rows:
        rows = self._log.draw(width, height)
        self.caption("Log", self._log.footer)
        return rows
