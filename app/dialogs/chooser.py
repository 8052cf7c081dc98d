"""A list that narrows as the GM types."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from app.dialogs.dialog import Dialog
from app.drawing.layout import fit_name, width_of, wrap
from app.drawing.listing import MOVES, ListCursor, more_text
from app.drawing.pane import Row, Rows
from app.drawing.text_field import TextField
from core.errors import Refusal
from core.lines import Line, Span, dim, line
from core.names import candidates, starts_a_word
from core.text import fold, one_line

_CURSOR_CELLS = 2
_KEYS = "↑↓ · enter chooses · esc"


class Choice(NamedTuple):
    label: str
    run: Callable[[], object]
    detail: str = ""
    unavailable: str | Refusal | None = None
    preview: Callable[[], object] | None = None  # called when the cursor comes to it


def narrowed(choices: Sequence[Choice], typed: str) -> list[Choice]:
    """Best matches first, and otherwise in the order given."""
    key = fold(typed)

    def rank(choice: Choice) -> int:
        label = fold(choice.label)
        if label == key:
            return 0
        return 1 if label.startswith(key) else 2

    if not key:
        return list(choices)
    found = sorted((choice for choice in choices if starts_a_word(typed, choice.label)), key=rank)
    if found or not key[-1].isdigit():
        return found
    return [choice for choice in choices if candidates(typed, [choice.label])]  # as in `gob2`


class Chooser(Dialog):
    field: TextField

    def __init__(
        self,
        title: str,
        choices: Sequence[Choice] | Callable[[str], Sequence[Choice]],
        other: Callable[[str], Choice | None] | None = None,
        prompt: str = "type a few letters",
    ) -> None:
        """Where any name will do, `other` turns the typed text into one more choice."""
        super().__init__(title, _KEYS)
        self._choices = choices
        self._other = other
        self.field = TextField(placeholder=prompt)
        self.on_edit: Callable[[], object] = lambda: None
        self._cursor = ListCursor()
        self._shown = self._matching("")

    @property
    def holds_typing(self) -> bool:
        return bool(self.field.value)

    def _matching(self, typed: str) -> list[Choice]:
        if callable(self._choices):
            found = list(self._choices(typed))
        else:
            found = narrowed(self._choices, typed)
        is_new = typed and all(fold(choice.label) != fold(typed) for choice in found)
        if is_new and self._other and (new := self._other(typed)):
            found.append(new)
        return found

    def draw(self, width: int, height: int) -> Rows:
        window = self._cursor.window(len(self._shown), max(1, height - 1))
        longest = max((choice.label for choice in self._shown), key=len, default="")
        widest = max(map(width_of, (longest, *(self._shown[index].label for index in window))))
        labels = min(widest + 2, width * 2 // 3)
        self.keys = f"{more_text(window, len(self._shown))}  {_KEYS}".strip()
        rows: list[Line | Row] = [self.field.draw(width)]
        for index in window:
            choice = self._shown[index]
            label = Span(choice.label, "dim" if choice.unavailable else "plain")
            detail = str(choice.unavailable or choice.detail)
            spans = line(fit_name(label, labels - 1), " ", dim(detail)) if detail else line(label)
            rows.append(self._cursor.row(index, spans, lambda _: self._choose()))
        if not self._shown and self.field.value:
            rows.append(line(dim(f"  No match: {self.field.placeholder}")))
        return [*rows, *self._long_reason(width, labels)][: max(height, len(rows))]

    def _long_reason(self, width: int, labels: int) -> list[Line]:
        """Why the selected choice is unavailable, in full, if its row had to cut that short."""
        reason = str(self._shown[self._cursor.index].unavailable or "") if self._shown else ""
        if self.refusal or not reason or _CURSOR_CELLS + labels + width_of(reason) <= width:
            return []
        return list(wrap(line(Span(reason, "warn")), width))

    def wheel(self, lines: int) -> None:
        self._cursor.move(lines, len(self._shown))
        if self._shown and (preview := self._shown[self._cursor.index].preview):
            preview()

    def _choose(self) -> None:
        if not self._shown:
            return
        choice = self._shown[self._cursor.index]
        if isinstance(choice.unavailable, Refusal):
            raise choice.unavailable
        if not choice.unavailable:
            self.close(choice.run)

    def opened(self) -> None:
        self.wheel(0)

    def edited(self) -> None:
        self._shown, self._cursor = self._matching(one_line(self.field.value)), ListCursor()
        self.wheel(0)
        self.on_edit()

    def press(self, key: str) -> bool:
        moves = {**MOVES, "tab": 1, "shift+tab": -1}
        if key == "enter":
            self._choose()
        elif key in moves:
            self.wheel(moves[key])
        return key == "enter" or key in moves
