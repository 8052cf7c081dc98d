"""Several labelled values. One text field moves between them, so a long form opens at once."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal

from app.dialogs.dialog import Dialog, TextField
from app.drawing.layout import fit, width_of, wrap
from app.drawing.listing import MOVES, Cursor, more_text
from app.drawing.pane import Pane, Row, Rows
from core.errors import Refusal
from core.words.lines import Span, dim, line

_CHROME = 6  # rows of the screen that are not fields


class Field(NamedTuple):
    name: str
    label: str
    value: str = ""
    help: str = ""
    blank: str = ""  # what it means to leave it empty


Values = dict[str, str]


class Form(Dialog):
    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        then: Callable[[Values], object],
        check: Callable[[Values], object],
        *,
        enter_advances: bool = False,
        start: int = 0,
    ) -> None:
        """`check` raises a Refusal to keep the form open, with all that was typed."""
        keys = "number, enter, next" if enter_advances else "tab ↑↓ move · enter saves"
        super().__init__(title, f"{keys} · esc")
        self._fields, self._then, self._check = fields, then, check
        self._enter_advances = enter_advances
        self.values = {field.name: field.value for field in fields}
        self._cursor = Cursor(start)
        self.field = self._input = TextField()
        self._fault = ""
        self._labels = min(24, max(width_of(field.label) for field in fields)) + 4

    def compose(self) -> ComposeResult:
        label = Pane(lambda width, _: [line(Span(f"› {self._current.label}", "key"))], id="label")
        label.styles.width = self._labels
        yield Pane(partial(self._draw_fields, -1), wheel=self._move)
        yield Horizontal(label, self._input, id="current")
        yield Pane(partial(self._draw_fields, 1), wheel=self._move)
        yield Pane(self._draw_help, id="help")

    @property
    def _current(self) -> Field:
        return self._fields[self._cursor.index]

    def _window(self, height: int) -> range:
        return self._cursor.window(len(self._fields), max(1, height - _CHROME))

    def _draw_fields(self, side: int, width: int, height: int) -> Rows:
        rows = []
        for index in self._window(height):
            if (index - self._cursor.index) * side > 0:
                field = self._fields[index]
                value = (
                    Span(self.values[field.name]) if self.values[field.name] else dim(field.blank)
                )
                spans = line(fit(dim(f"  {field.label}"), self._labels), value)
                rows.append(Row(spans, click=partial(self._clicked, index)))
        return rows

    def _draw_help(self, width: int, height: int) -> Rows:
        text = Span(self._fault, "bad") if self._fault else dim(self._current.help)
        more = more_text(self._window(self.app.size.height), len(self._fields))
        return [line(dim(f"  {more}")), *wrap(line(text), width, 0)[:2]]

    def _clicked(self, index: int, _click: object) -> None:
        self._move(index - self._cursor.index)

    def _move(self, rows: int) -> None:
        self._cursor.move(rows, len(self._fields))
        self._input.placeholder = self._current.blank
        self._input.value = self.values[self._current.name]
        self._input.select_all()
        self.redraw()

    def on_mount(self) -> None:
        self._move(0)

    def on_input_changed(self) -> None:
        if self.values[self._current.name] != self._input.value:
            self.values[self._current.name], self._fault = self._input.value, ""
            self.redraw()

    def press(self, key: str) -> bool:
        moves = {**MOVES, "tab": 1, "shift+tab": -1}
        if key in moves:
            self._move(moves[key])
        elif key == "enter":
            self._enter()
        return key in moves or key == "enter"

    def _enter(self) -> None:
        try:
            self._check(self.values)
        except Refusal as refusal:
            self._fault = str(refusal)
            faulty = (
                n for n, field in enumerate(self._fields) if f"field '{field.name}'" in self._fault
            )
            self._move(next(faulty, self._cursor.index) - self._cursor.index)
            self._input.replace_all(self._input.value)  # to be mended, not typed over
            return
        if self._enter_advances and self._cursor.index < len(self._fields) - 1:
            self._move(1)
        else:
            self.close(partial(self._then, self.values))
