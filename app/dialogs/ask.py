"""One line of input, with what it would do shown as it is typed."""

from collections.abc import Callable, Sequence
from functools import partial

from app.dialogs.dialog import Dialog
from app.drawing.layout import cut_short, wrap_all
from app.drawing.pane import Rows
from app.drawing.text_field import TextField
from core.errors import Refusal
from core.words.lines import Line, Span, dim, line, plain

Preview = Callable[[str], list[Line]]
"""What the text would do. It raises a Refusal for text that cannot be accepted."""


class Ask(Dialog):
    field: TextField

    def __init__(
        self,
        title: str,
        then: Callable[[str], object],
        *,
        hint: str = "",
        blank: str | None = None,
        preview: Preview = lambda text: [],
        joiner: str = " ",
        until_typed: Sequence[Line] = (),
    ) -> None:
        """`blank` is what an empty field stands for, if it may be left empty."""
        super().__init__(title, "enter · esc")
        self._then = then
        self._hint = hint
        self._blank = blank
        self._preview = preview
        self.field = TextField(placeholder=blank or "", joiner=joiner)
        self._until_typed = list(until_typed)
        self._lines = self._until_typed
        self.was: Sequence[Line] = ()  # how a past step came out, each line after its label

    @property
    def _text(self) -> str:
        return self.field.value.strip() or self._blank or ""

    def edited(self) -> None:
        try:
            self._lines = self._preview(self._text) if self._text else self._until_typed
        except Refusal as refusal:
            self._lines = [line(Span(text, "warn")) for text in str(refusal).splitlines()]

    def _old_result(self) -> Sequence[Line]:
        """The past step's result, unless the preview says the same."""
        previewed = {plain(spans).strip() for spans in self._lines}
        is_repeated = all(plain(spans).partition(" ")[2] in previewed for spans in self.was)
        return () if is_repeated else self.was

    def draw(self, width: int, height: int) -> Rows:
        room = max(1, height - 2)
        preview = [] if self.refusal else self._lines[: room + 1]
        lines = cut_short(wrap_all([*preview, *self._old_result()], width), room, width)
        return [self.field.draw(width), (), *lines]

    def notes(self, width: int) -> list[Line]:
        return wrap_all([line(dim(self._hint))], width, 0) if self._hint else []

    def press(self, key: str) -> bool:
        if key == "enter" and (self._text or self._blank is not None):
            if self._text:
                self._preview(self._text)  # which may refuse it
            self.close(partial(self._then, self._text))
        return key == "enter"
