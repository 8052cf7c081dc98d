"""A list that narrows as the GM types."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.app import ComposeResult

from app.dialogs.dialog import Dialog, TextField
from app.drawing.layout import fit, width_of
from app.drawing.listing import MOVES, Cursor
from app.drawing.pane import Pane, Row, Rows
from core.names import starts_a_word
from core.text import fold, one_line
from core.words.lines import Line, Span, dim, line

_MOST_ROWS = 12


class Choice(NamedTuple):
    label: str
    run: Callable[[], object]
    detail: str = ""
    unavailable: str | None = None
    preview: Callable[[], object] | None = None  # called when the cursor comes to it


def narrowed(choices: Sequence[Choice], typed: str) -> list[Choice]:
    """Best matches first, and otherwise in the order given."""
    key = fold(typed)

    def rank(choice: Choice) -> int:
        label = fold(choice.label)
        tests = (
            label == key,
            label.startswith(key),
            starts_a_word(typed, choice.label),
            key in label,
        )
        return next((place for place, passed in enumerate(tests) if passed), len(tests))

    return (
        [choice for choice in sorted(choices, key=rank) if rank(choice) < 4]
        if key
        else list(choices)
    )


class Chooser(Dialog):
    def __init__(
        self,
        title: str,
        choices: Sequence[Choice] | Callable[[str], Sequence[Choice]],
        other: Callable[[str], Choice | None] | None = None,
        prompt: str = "type a few letters",
    ) -> None:
        """`other` makes a choice of whatever was typed, where any name will do."""
        super().__init__(title, "↑↓ · enter chooses · esc")
        self._choices = choices
        self._other = other
        self.field = self._field = TextField(placeholder=prompt)
        self._cursor = Cursor()
        self._shown = self._matching("")
        self._rows = min(_MOST_ROWS, max(3, len(self._shown)))

    def compose(self) -> ComposeResult:
        yield self._field
        yield Pane(self._draw, wheel=self._move)

    def _matching(self, typed: str) -> list[Choice]:
        found = (
            list(self._choices(typed))
            if callable(self._choices)
            else narrowed(self._choices, typed)
        )
        is_new = typed and all(fold(choice.label) != fold(typed) for choice in found)
        return found + [
            new for new in [self._other(typed) if self._other and is_new else None] if new
        ]

    def _draw(self, width: int, height: int) -> Rows:
        room = max(1, min(self._rows, height - 4))
        labels = min(
            max((width_of(choice.label) for choice in self._shown), default=0) + 2, width * 2 // 3
        )
        rows: list[Line | Row] = []
        for index in self._cursor.window(len(self._shown), room):
            choice = self._shown[index]
            label = Span(choice.label, "dim" if choice.unavailable else "plain")
            detail = choice.unavailable or choice.detail
            spans = line(fit(label, labels - 1), " ", dim(detail)) if detail else line(label)
            rows.append(self._cursor.row(index, spans, lambda _: self._take()))
        rows = rows or [line(dim(f"  No match: {self._field.placeholder}"))]
        return [*rows, *[()] * (room - len(rows))]

    def _move(self, rows: int) -> None:
        self._cursor.move(rows, len(self._shown))
        if self._shown and (preview := self._shown[self._cursor.index].preview):
            preview()
        self.redraw()

    def _take(self) -> None:
        if self._shown and not (choice := self._shown[self._cursor.index]).unavailable:
            self.close(choice.run)

    def on_mount(self) -> None:
        self._move(0)

    def on_input_changed(self) -> None:
        self._shown, self._cursor = self._matching(one_line(self._field.value)), Cursor()
        self._move(0)

    def press(self, key: str) -> bool:
        moves = {**MOVES, "tab": 1, "shift+tab": -1}
        if key == "enter":
            self._take()
        elif key in moves:
            self._move(moves[key])
        return key == "enter" or key in moves
