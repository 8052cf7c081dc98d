"""The log, with a cursor on one of its steps."""

from collections.abc import Callable, Mapping
from functools import partial

from app.desk import Desk
from app.dialogs.dialog import Dialog
from app.drawing.layout import flow, wrap_all
from app.drawing.listing import LETTER_MOVES
from app.drawing.pane import Row, Rows
from app.panes.bars import job_hints
from app.panes.log import Log
from core.lines import Line, Span, dim, line

StepJobs = Mapping[str, tuple[str, Callable[[int], object]]]
"""By the id of a job in the key table: its hint, and what it does with the step's number."""


class StepPicker(Dialog):
    def __init__(self, desk: Desk, jobs: StepJobs) -> None:
        """Enter does the first of the jobs."""
        super().__init__("Change a past step", "↑↓ or its number · esc")
        self._desk, self._jobs = desk, jobs
        self._log = Log(desk)
        self._last = self._chosen = self._newest_shown = desk.session.journal.place.cursor
        self._digits = ""

    def _rows_of(self, number: int, width: int) -> list[Row]:
        digits, is_chosen = len(str(self._last)), number == self._chosen
        lines = self._log.step_lines(number)
        if not lines:
            lines = [line(dim(self._desk.session.journal.step(number).text.command))]
        label = Span(f"{number:>{digits}} ", "key" if is_chosen else "dim")
        return [
            Row(
                line(" " * (digits + 1) if n else label, spans),
                is_chosen,
                partial(self._click, number),
            )
            for n, spans in enumerate(wrap_all(lines, width - digits - 1))
        ]

    def _click(self, number: int, click: object) -> None:
        self._chosen = number

    def draw(self, width: int, height: int) -> Rows:
        """It scrolls no further than it takes to show the chosen step."""
        self._newest_shown = min(max(self._newest_shown, self._chosen), self._chosen + height)
        steps = [self._rows_of(n, width) for n in range(self._chosen, self._newest_shown + 1)]
        while len(steps) > 1 and sum(map(len, steps)) > height:
            steps.pop()
            self._newest_shown -= 1
        rows = [row for step in steps for row in step][:height]
        for number in range(self._chosen - 1, 0, -1):
            if len(rows) >= height:
                break
            rows[:0] = self._rows_of(number, width)
        return rows[-height:]

    def notes(self, width: int) -> list[Line]:
        hints = ((job, hint) for job, (hint, _) in self._jobs.items())
        return flow(job_hints(self._desk.app.keymap, hints), width)

    def wheel(self, lines: int) -> None:
        self._chosen = max(1, min(self._chosen + lines, self._last))

    def press(self, key: str) -> bool:
        by_key = {self._desk.app.keymap.key(job): run for job, (_, run) in self._jobs.items()}
        by_key.setdefault("enter", next(iter(by_key.values())))
        digits, self._digits = self._digits, ""
        if key in by_key:
            by_key[key](self._chosen)  # it stays under the step's dialog, for Escape to come back
        elif key.isdecimal():
            self._digits = digits + key if int(digits + key) <= self._last else key
            self.wheel(int(self._digits) - self._chosen)
        else:
            self.wheel(LETTER_MOVES.get(key, 0))
        return True
