"""One typed command, with completion, history and a hint of its arguments."""

from functools import partial

from textual.app import ComposeResult

from app.desk import Desk
from app.dialogs.dialog import FULL_WIDTH, Dialog, TextField
from app.drawing.layout import flow
from app.drawing.pane import Pane, Rows
from core.commands.completion import Completion, command_in, completions
from core.words.lines import Span, dim, line, strong

_RECALLED_STEPS = 30


class CommandLine(Dialog):
    cells = FULL_WIDTH

    def __init__(self, desk: Desk, text: str = "") -> None:
        super().__init__("Command", "tab completes · ↑↓ history · enter · esc")
        self._desk = desk
        self.field = self._field = TextField(text)
        if not desk.typed:  # so that a resumed fight has its history too
            cursor = desk.session.journal.place.cursor
            steps = desk.session.journal.logged(max(1, cursor - _RECALLED_STEPS), cursor)
            desk.typed += [step.command for step in steps]
        self._history = [*desk.typed, text]
        self._recalled = len(desk.typed)
        self._offers: list[Completion] = completions(text, desk.session.journal)
        self._taken: int | None = None

    def compose(self) -> ComposeResult:
        yield Pane(self._draw)
        yield self._field

    def _draw(self, width: int, height: int) -> Rows:
        labels = [
            line(Span(offer.label, "banner" if index == self._taken else "key"))
            for index, offer in enumerate(self._offers[:200])
        ]
        pages = flow(labels, width)
        page = next((page for page in pages if any(span.tone == "banner" for span in page)), None)
        if not (command := command_in(self._field.value)):
            hint = line(dim("Type a command, such as attack, condition or help."))
        elif reason := command.unavailable(self._desk.session.journal):
            hint = line(Span(reason, "warn"))
        else:
            hint = line(strong(command.usage), dim(f"  {command.summary}"))
        return [hint, page or (pages[0] if pages else ())]

    def on_input_changed(self) -> None:
        text = self._field.value
        if self._taken is None or self._offers[self._taken].line != text:
            self._offers, self._taken = completions(text, self._desk.session.journal), None
        self.redraw()

    def press(self, key: str) -> bool:
        if key == "enter":
            self.close(partial(self._run, self._field.value.strip()))
        elif key in ("tab", "shift+tab") and self._offers:
            by = 1 if key == "tab" else -1
            taken = (min(0, by) if self._taken is None else self._taken + by) % len(self._offers)
            # A sole offer is settled, so the next Tab goes on to the next word.
            self._taken = taken if len(self._offers) > 1 else None
            self._field.replace_all(self._offers[taken].line)
        elif key in ("up", "down"):
            self._history[self._recalled] = self._field.value
            self._recalled = max(
                0, min(self._recalled + (1 if key == "down" else -1), len(self._history) - 1)
            )
            self._field.replace_all(self._history[self._recalled])
        return key in ("enter", "tab", "shift+tab", "up", "down")

    def _run(self, text: str) -> None:
        if text:
            self._desk.typed += [text] * (self._desk.typed[-1:] != [text])
            self._desk.issue(text)
