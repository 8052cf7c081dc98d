"""The log. It reads back only as many steps as it has room to show."""

from app.desk import Desk
from app.drawing.layout import wrap_all
from app.drawing.pane import Pane, Rows
from core.errors import UnusableFile
from core.model.events import TurnChanged
from core.words.lines import Line, Span, line
from core.words.log import log_lines

_MOST_KEPT = 2000  # steps


class LogPane(Pane):
    def __init__(self, desk: Desk) -> None:
        super().__init__(id="log")
        self.journal = desk.session.journal
        self._steps: dict[int, list[Line]] = {}
        self._revision = self.journal.place.revision
        self._back = 0  # lines between the newest and the last that is shown

    def _step(self, number: int) -> list[Line]:
        if number not in self._steps:
            try:
                events = self.journal.logged(number, number)[0].events
            except UnusableFile as fault:
                return [line(Span(str(fault), "bad"))]
            # The Turn pane shows that a turn has ended; here it would only push out the dice.
            told = (e for e in events if not (isinstance(e, TurnChanged) and e.change == "ended"))
            self._steps[number] = log_lines(told)
        return self._steps[number]

    def draw(self, width: int, height: int) -> Rows:
        place = self.journal.place
        if place.revision != self._revision:
            # One new revision can only have rewritten the step at the cursor.
            if place.revision > self._revision + 1 or len(self._steps) > _MOST_KEPT:
                self._steps.clear()
            self._steps.pop(place.cursor, None)
            self._revision, self._back = place.revision, 0
        newest_first: list[Line] = []
        for number in range(place.cursor, -1, -1):
            wanted = self._back + height - len(newest_first)
            if wanted <= 0:
                break
            edge = Span(" " if newest_first else "▎", "key")
            lines = wrap_all(self._step(number)[-wanted:], width - 1, hang=4)
            newest_first += [line(edge, spans) for spans in reversed(lines)]
        self._back = max(0, min(self._back, len(newest_first) - height))
        self.caption("Log", f"↓ {self._back} newer" * bool(self._back))
        return newest_first[self._back : self._back + height][::-1]

    def wheel(self, lines: int) -> None:
        self._back = max(0, self._back - lines)
        self.redraw()

    def page(self, pages: int) -> None:
        self.wheel(pages * max(1, self.size.height - 1))
