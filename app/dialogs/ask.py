"""One line of input, with what it would do shown as it is typed."""

from collections.abc import Callable, Sequence
from functools import partial

from app.desk import Desk
from app.dialogs.dialog import Dialog
from app.drawing.layout import cut_short, wrap_all
from app.drawing.pane import Rows
from app.drawing.text_field import TextField
from core.errors import Refusal
from core.lines import Line, Span, dim, line, lines_of, plain, strong
from core.session import Answer

Preview = Callable[[str], list[Line]]
"""What the text would do. It raises a Refusal for text that cannot be accepted."""


class TextPrompt(Dialog):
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
        self.around_a_number = ("", "")  # the past step's words that a new number keeps

    @property
    def _text(self) -> str:
        text = self.field.value.strip()
        return text.join(self.around_a_number) if text.isdecimal() else text or self._blank or ""

    def edited(self) -> None:
        try:
            self._lines = self._preview(self._text) if self._text else self._until_typed
        except Refusal as refusal:
            self._lines = lines_of(str(refusal), "warn")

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
        if key in ("+", "-") and self.was:  # it changes the past step's number
            self.field.selected = False
        if key == "enter" and (self._text or self._blank is not None):
            if self._text:
                self._preview(self._text)  # which may refuse it
            self.close(partial(self._then, self._text))
        return key == "enter"


# What a dialog can say of a command before it is run.


def checked(desk: Desk, command: str) -> Answer:
    """What the command would do. Raises for one that even force would not get through."""
    answer = desk.session.preview(command)
    if answer.error and not answer.forceable:
        refusal = answer.refusal or Refusal(answer.error)
        # Its hint and its option's name are about the command, which the GM is not typing.
        raise refusal.reworded(refusal.reason.removeprefix(f"{refusal.field}=: "))
    return answer


def objections(desk: Desk, command: str) -> list[str]:
    """The rule that the command would break, if any. No command breaks none."""
    answer = checked(desk, command) if command else Answer()
    return [f"will need forcing: {answer.error}"] if _breaks_a_rule(answer) else []


def _breaks_a_rule(answer: Answer) -> bool:
    """A refusal that points at a word is more likely a slip, or a word that is half typed."""
    return answer.refusal is not None and not answer.refusal.word


def reading_lines(answer: Answer) -> list[Line]:
    return [line(dim("Read as "), strong(text)) for text in answer.reading]


def foretold(answer: Answer, *, log_lines: int | None = None) -> list[Line]:
    """How a command is read and what it would log, or else why it would be refused."""
    if answer.error:
        forcing = "Will need forcing: " if _breaks_a_rule(answer) else ""
        return [line(Span(forcing + answer.error, "warn"))]
    return [*reading_lines(answer), *answer.lines[:log_lines]]
