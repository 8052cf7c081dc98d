"""The lines of play that were left, each with where it differs and how it ended."""

from collections.abc import Callable
from functools import partial

from app.dialogs.dialog import Dialog
from app.drawing.layout import rule, wrap_all
from app.drawing.listing import LETTER_MOVES, ListCursor, more_text
from app.drawing.pane import Row, Rows
from core.commands.log_commands import own_step_line, step_lines
from core.errors import UnusableFile
from core.journal.store.history import Branch, History
from core.lines import Line, Span, line
from core.text import counted

_KEYS = "enter returns to it · esc"


def branch_line(history: History, branch: Branch) -> Line:
    """What tells it from the others comes early, as the line may be cut short."""
    heading = f"Branch {branch.number}"
    try:
        own = history.step_with_id(branch.own).logged
    except UnusableFile:
        return line(heading, Span(" damaged", "bad"))
    return line(heading, ", ", own_step_line(own))


class Branches(Dialog):
    def __init__(
        self, history: History, branches: list[Branch], near: int, go: Callable[[int], object]
    ) -> None:
        """The cursor starts on the newest of those that leave the line nearest to step `near`."""
        super().__init__("Lines of play that were left", _KEYS)
        self._history, self._branches, self._go = history, branches, go
        nearest = min(reversed(branches), key=lambda branch: abs(branch.fork - near))
        self._cursor = ListCursor(branches.index(nearest))

    def draw(self, width: int, height: int) -> Rows:
        total = len(self._branches)
        shown = self._cursor.window(total, max(1, height // 3))
        self.keys = f"{more_text(shown, total)}  {_KEYS}".strip()
        rows: list[Line | Row] = [
            self._cursor.row(n, branch_line(self._history, self._branches[n]), lambda _: None)
            for n in shown
        ]
        room = max(1, height - len(rows) - 1)
        branch = self._branches[self._cursor.index]
        title = f"How it ended, {counted(branch.length, 'step')} after step {branch.fork}"
        try:
            steps = self._history.steps_off_the_line(branch.tip, room)
            log = [spans for step in steps for spans in step_lines(step.logged)]
        except UnusableFile as fault:
            log = [line(Span(str(fault), "bad"))]
        return [*rows, rule(title, width), *wrap_all(log, width, 6)[-room:]]

    def wheel(self, lines: int) -> None:
        self._cursor.move(lines, len(self._branches))

    def press(self, key: str) -> bool:
        if key == "enter":
            self.close(partial(self._go, self._branches[self._cursor.index].number))
        else:
            self.wheel(LETTER_MOVES.get(key, 0))
        return True
