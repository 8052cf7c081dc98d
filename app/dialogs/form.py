"""Several labelled values. One text field moves between them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from app.dialogs.chooser import Choice, narrowed
from app.dialogs.dialog import Dialog
from app.drawing.layout import fit, fit_name, padded, rule, width_of, wrap
from app.drawing.listing import MOVES, more_text
from app.drawing.pane import Click, Row, Rows
from app.drawing.text_field import TextField, places_of
from core.errors import Refusal
from core.lines import Line, Span, dim, joined, line
from core.model.fields import key_of
from core.text import counted, quoted

_FIND_KEY = "/"
_MOVES = {**MOVES, "tab": 1, "shift+tab": -1}
_TWO_COLUMNS = 60  # cells
_GAP = "  "
_NOTE_ROWS = 2
_FRAME_CELLS = 2  # to the left of the first column


class Field(NamedTuple):
    name: str
    label: str
    value: str = ""
    help: str = ""
    blank: str = ""  # what it means to leave it empty
    joiner: str = " "  # for the lines of a paste
    is_asked: bool = False  # Enter comes to it before it saves


Values = dict[str, str]


class Form(Dialog):
    field: TextField

    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        then: Callable[[Values], object],
        check: Callable[[Values], Sequence[str]],
        *,
        others: Sequence[Field] = (),
        start: int = 0,
    ) -> None:
        """`check` returns warnings about the values, or raises a Refusal that keeps the form open.

        The `others` are seldom wanted, and stay out of sight until the cursor comes to them.
        """
        super().__init__(title)
        self._fields = [*fields, *others]
        self._usual = len(fields)
        self._then, self._check = then, check
        self._is_restored = False
        self.values = {field.name: field.value for field in self._fields}
        self._input = self.field = TextField()
        self._finder = TextField(placeholder="the start of its name")
        self._found = True
        self._warnings: Sequence[str] = ()
        self._first_column = 0
        self._go_to(start)

    @property
    def _current(self) -> Field:
        return self._fields[self._index]

    @property
    def _is_finding(self) -> bool:
        return self.field is self._finder

    def _go_to(self, index: int) -> None:
        self._index = max(0, min(index, len(self._fields) - 1))
        self._input.placeholder, self._input.joiner = self._current.blank, self._current.joiner
        self._input.replace_all(self.values[self._current.name], selected=True)

    def opened(self) -> None:
        """What was typed here before an Escape comes back, unless the values have changed since."""
        title, typed = self.stage.left_in_a_form
        for at, field in enumerate(self._fields if title == self.title else ()):
            if (field.name, field.value) in typed:
                self._fields[at] = field._replace(is_asked=True)  # so that it is not saved unseen
                self.values[field.name], self._is_restored = typed[field.name, field.value], True
        if self._is_restored:
            self.stage.left_in_a_form = "", {}
            self._go_to(self._index)

    def _next_asked(self) -> int | None:
        later = range(self._index + 1, len(self._fields))
        return next((at for at in later if self._fields[at].is_asked), None)

    def _cells(self) -> list[int | None]:
        """The indexes of the fields on show. None stands for the heading above the others."""
        cells: list[int | None] = [*range(self._usual)]
        if len(self._fields) > self._usual:
            cells.append(None)
            if self._index >= self._usual:
                cells += range(self._usual, len(self._fields))
        return cells

    def _cell(self, index: int | None, labels: int, width: int) -> Line:
        if index is None:
            others = len(self._fields) - self._usual
            return fit(rule(dim(counted(others, "other field")), width), width)
        field = self._fields[index]
        if index == self._index:
            label = line(fit_name(Span(f"› {field.label}", "key"), labels - 1), " ")
            if not self._is_finding:
                return line(label, self._input.draw(width - labels))
        else:
            label = line(fit_name(dim(f"  {field.label}"), labels - 1), " ")
        text = self.values[field.name]
        return line(label, fit(Span(text, "strong") if text else dim(field.blank), width - labels))

    def draw(self, width: int, height: int) -> Rows:
        height, most = max(1, height), 2 if width >= _TWO_COLUMNS else 1
        cells = self._cells()
        columns = [cells[start : start + height] for start in range(0, len(cells), height)]
        here = cells.index(self._index) // height
        self._first_column = max(
            min(self._first_column, here, len(columns) - most), here - most + 1, 0
        )
        shown = columns[self._first_column : self._first_column + most]
        places = [index for column in shown for index in column if index is not None]
        more = more_text(range(places[0], places[-1] + 1), len(cells) - (None in cells))
        enter = "saves" if self._next_asked() is None else "goes on"
        find = _FIND_KEY if self._input.is_fresh else "ctrl+f"
        self.keys = f"{more}  {find} finds a field · tab moves · enter {enter} · esc".strip()
        each = (width - len(_GAP) * (len(shown) - 1)) // len(shown)
        labels = min(each * 3 // 5, max(width_of(field.label) for field in self._fields) + 4)
        rows = []
        for place in range(len(shown[0])):
            across = [column[place] for column in shown if place < len(column)]
            # Text that outgrows its column is given the whole row while it is typed.
            if self._index in across and width_of(self._input.value[:width]) > each - labels - 2:
                rows.append(Row(self._cell(self._index, labels, width)))
                continue
            spans = joined(_GAP, (self._cell(index, labels, each) for index in across))
            rows.append(Row(spans, click=partial(self._clicked, across, each)))
        return rows

    def notes(self, width: int) -> list[Line]:
        if self._is_finding:
            missing = f"No field is called {quoted(self._finder.value)}"
            hint = dim("enter stops at this field") if self._found else Span(missing, "warn")
            return [line(Span("Field ", "key"), self._finder.draw(min(30, width - 6))), line(hint)]
        if self._warnings:
            text = Span(f"⚠ {' ⚠ '.join(self._warnings)}", "warn")
        elif self._is_restored:
            text = Span("This is what you typed before. Escape again drops it.", "warn")
        else:
            text = dim(self._current.help)
        lines = wrap(line(text), width, 0)
        return padded(lines, max(_NOTE_ROWS, min(len(lines), 2 * _NOTE_ROWS)))

    def _clicked(self, across: list[int | None], each: int, event: Click) -> None:
        index = across[min(max(0, event.x - _FRAME_CELLS) // (each + len(_GAP)), len(across) - 1)]
        self.field = self._input
        self._go_to(self._usual if index is None else index)

    def wheel(self, lines: int) -> None:
        self._go_to(self._index + lines)

    def edited(self) -> None:
        if self._is_finding:
            self._find()
            return
        self.values[self._current.name], self._is_restored = self._input.value, False
        try:
            self._warnings = self._check(self.values)
        except Refusal:
            self._warnings = ()  # half-typed text is no fault until Enter

    def _find(self) -> None:
        choices = [
            Choice(field.label, partial(self._go_to, index))
            for index, field in enumerate(self._fields)
        ]
        # A field also goes by the words that a file has for it, such as hp.
        spelt = [
            one
            for one, field in zip(choices, self._fields, strict=True)
            if key_of(field.name) == key_of(self._finder.value)
        ]
        matches = narrowed(choices, self._finder.value) or spelt
        self._found = bool(matches)
        if matches and self._finder.value.strip():
            matches[0].run()

    def back(self) -> None:
        if self._is_finding:
            self.field = self._input
            return
        changed = (one for one in self._fields if self.values[one.name] != one.value)
        typed = {(one.name, one.value): self.values[one.name] for one in changed}
        if typed and not self._is_restored:
            self.stage.left_in_a_form = self.title, typed
        super().back()

    def press(self, key: str) -> bool:
        if self._is_finding:
            return self._press_while_finding(key)
        if key == "ctrl+f" or (key == _FIND_KEY and self._input.is_fresh):
            self._finder.replace_all("")
            self.field, self._found = self._finder, True
        elif key in _MOVES:
            self._go_to(self._index + _MOVES[key])
        elif key == "enter":
            self._enter()
        else:
            return False
        return True

    def _press_while_finding(self, key: str) -> bool:
        if key == _FIND_KEY and not self._finder.value:  # twice, for text that starts with one
            self.field = self._input
            return False
        if key in ("enter", "tab", "=", ":"):
            if self._found:
                self.field = self._input
            return True
        if key in _MOVES:
            self.field = self._input
            self._go_to(self._index + _MOVES[key])
        return key in _MOVES

    def refuse(self, refusal: Refusal) -> None:
        """Goes to the field that it names, or else to one that holds its word."""
        named = [one for one in self._fields if one.name == refusal.field]
        changed = [one for one in self._fields if self.values[one.name] != one.value]
        likeliest = (*changed, self._fields[0])  # the first may have been typed before it opened
        holding = [one for one in likeliest if places_of(refusal.word, self.values[one.name])]
        self.field = self._input
        self._go_to(self._fields.index([*named, *holding, self._current][0]))
        self._input.selected = False  # to be mended, not typed over
        super().refuse(refusal)

    def _enter(self) -> None:
        self._check(self.values)
        if (following := self._next_asked()) is not None:
            self._go_to(following)
        else:
            self.close(partial(self._then, self.values))
