"""One line of input, with what it would do shown as it is typed."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult

from app.dialogs.dialog import Dialog, TextField
from app.drawing.layout import wrap_all
from app.drawing.pane import Pane, Rows
from core.errors import Refusal
from core.words.lines import Line, Span, dim, line

Preview = Callable[[str], list[Line]]
"""What the text would do. It raises a Refusal for text that cannot be accepted."""


class Ask(Dialog):
    def __init__(
        self,
        title: str,
        then: Callable[[str], object],
        *,
        hint: str = "",
        blank: str | None = None,
        preview: Preview = lambda text: [],
        rows: int = 2,
    ) -> None:
        """`blank` is what an empty field stands for, if it may be left empty."""
        super().__init__(title, "enter · esc")
        self._then, self._hint, self._blank, self._preview, self._rows = (
            then,
            hint,
            blank,
            preview,
            rows,
        )
        self.field = self._field = TextField(placeholder=blank or "")
        self._lines: list[Line] = []
        self._accepts = False

    def compose(self) -> ComposeResult:
        yield self._field
        yield Pane(self._draw)

    @property
    def _text(self) -> str:
        return self._field.value.strip() or self._blank or ""

    def _check(self) -> None:
        self._accepts = bool(self._text) or self._blank is not None
        try:
            self._lines = self._preview(self._text) if self._text else []
        except Refusal as refusal:
            self._lines, self._accepts = (
                [line(Span(str(refusal).partition("\n")[0], "warn"))],
                False,
            )

    def _draw(self, width: int, height: int) -> Rows:
        lines = wrap_all(self._lines or [line(dim(self._hint))], width, 0)[: self._rows]
        return [*lines, *[()] * (self._rows - len(lines))]

    def on_input_changed(self) -> None:
        self.scuffle.safely(self._check)
        self.redraw()

    def press(self, key: str) -> bool:
        if key == "enter":
            self._check()
            if self._accepts:
                self.close(partial(self._then, self._text))
        return key == "enter"
