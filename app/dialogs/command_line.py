"""One typed command, with completion, history and a hint of its arguments; or several, pasted."""

from collections.abc import Callable
from functools import partial

from app.desk import Desk
from app.dialogs.amendment_preview import AmendmentPreview
from app.dialogs.ask import reading_lines
from app.dialogs.dialog import Dialog
from app.dialogs.past_desk import PastDesk
from app.drawing.layout import flow, wrap_all
from app.drawing.pane import Rows
from app.drawing.text_field import KEEP_LINES, TextField
from core.commands.completion import Completion, command_in, completions
from core.commands.parser import FORCE
from core.errors import Refusal, UnusableFile
from core.lines import Line, Span, dim, line, strong
from core.text import counted

_RECALLED_STEPS = 30
_MOST_COMPLETIONS = 200


class CommandLine(Dialog):
    field: TextField

    def __init__(self, desk: Desk, text: str = "") -> None:
        super().__init__("Command", "tab completes · ↑↓ history · enter · esc")
        self._desk = desk
        self.field = TextField(text, joiner=KEEP_LINES)
        self._fault = ""
        if not desk.typed:  # so that a resumed fight has its history too
            self._recall_steps()
        self._history = [*desk.typed, text]
        self._recalled = len(desk.typed)
        self._completions: list[Completion] = []
        self._chosen: int | None = None  # the completion that Tab has put in the field
        self._usage: list[Line] = []
        self.edited()

    def _recall_steps(self) -> None:
        journal = self._desk.session.journal
        cursor = journal.place.cursor
        for number in range(max(1, cursor - _RECALLED_STEPS), cursor + 1):
            try:
                self._desk.typed += [step.command for step in journal.logged(number, number)]
            except UnusableFile as fault:
                self._fault = f"↑ leaves out step {number}: {fault}"

    def edited(self) -> None:
        text, journal = self.field.value, self._desk.session.journal
        if "\n" in text:
            self._completions, self._chosen = [], None
            return
        if self._chosen is None or self._completions[self._chosen].line != text:
            self._completions, self._chosen = completions(text, journal), None
        self._usage = self._usage_of(text)

    def _usage_of(self, text: str) -> list[Line]:
        """The command's usage, and how the words so far would be read."""
        session = self._desk.session
        if not (command := command_in(text)):
            return [line(dim("Type a command, such as attack, condition or help."))]
        if reason := command.unavailable(session.journal):
            return [line(Span(reason, "warn"))]
        usage = [line(strong(command.usage), dim(f"  {command.summary}"))]
        if command.is_step:
            usage += reading_lines(session.preview(text))
        return usage

    def _script_rows(self, width: int, height: int) -> list[Line]:
        lines = self.field.value.split("\n")
        heading = f"{len(lines):,} lines: enter runs each, and stops at a refusal"
        numbered = (line(dim(f"{n:>3} "), text[:width]) for n, text in enumerate(lines[:height], 1))
        return [line(strong(heading)), *numbered]

    def draw(self, width: int, height: int) -> Rows:
        prompt = line(Span(": ", "key"), self.field.draw(width - 2))
        if "\n" in self.field.value:
            return [prompt, *self._script_rows(width, height)]
        usage = wrap_all(self._usage, width)
        if self.refusal:  # Tab completes nothing just now
            return [prompt, *usage]
        labels = [
            line(Span(completion.label, "banner" if index == self._chosen else "key"))
            for index, completion in enumerate(self._completions[:_MOST_COMPLETIONS])
        ]
        rows, room = flow(labels, width), max(1, height - len(usage) - 2)
        lit = (n for n, row in enumerate(rows) if any(span.tone == "banner" for span in row))
        first = next(lit, 0) // room * room
        return [prompt, *usage, (), *rows[first : first + room]]

    def notes(self, width: int) -> list[Line]:
        return wrap_all([line(Span(self._fault, "bad"))], width, 0) if self._fault else []

    def _complete(self, by: int) -> None:
        """Puts the next completion in the field, or the one before."""
        count = len(self._completions)
        chosen = (min(0, by) if self._chosen is None else self._chosen + by) % count
        # A sole completion is final, so the next Tab goes on to the next word.
        self._chosen = chosen if count > 1 else None
        self.field.replace_all(self._completions[chosen].line)

    def press(self, key: str) -> bool:
        if key == "enter":
            self._ask_about_a_second_reading(self.field.value)
            self.close(partial(self._run, self.field.value))
        elif key in ("tab", "shift+tab") and self._completions:
            self._complete(1 if key == "tab" else -1)
            self.edited()
        elif key in ("up", "down"):
            self._history[self._recalled] = self.field.value
            wanted = self._recalled + (1 if key == "down" else -1)
            self._recalled = max(0, min(wanted, len(self._history) - 1))
            self.field.replace_all(self._history[self._recalled])
            self.edited()
        return key in ("enter", "tab", "shift+tab", "up", "down")

    def _ask_about_a_second_reading(self, text: str) -> None:
        command = None if "\n" in text else command_in(text)
        if command and command.is_step and (question := self._desk.session.second_reading(text)):
            self.ask_once(f"{question}. Enter again plays it")

    def _run(self, text: str) -> None:
        lines = [typed for typed in map(str.strip, text.split("\n")) if typed]
        for typed in lines:
            if self._desk.typed[-1:] != [typed]:
                self._desk.typed.append(typed)
        if "\n" in text:
            self._run_script([typed for typed in lines if not typed.startswith("#")])
        elif self._changes_the_past(text):
            self._desk.open(AmendmentPreview(self._desk, "What changes", lines[0], lambda: None))
        elif lines:
            self._desk.issue(lines[0])

    def _run_script(self, commands: list[str]) -> None:
        """As `scuffle run` would, but a refusal leaves its line and the later ones in the field."""
        if isinstance(self._desk, PastDesk):
            raise Refusal("a step is one command, and that is several lines")
        for done, command in enumerate(commands):
            self.field.replace_all("\n".join(commands[done:]))
            if not self._desk.issue(command).ok:
                return
        if not self._desk.notice:
            self._desk.say(f"Ran {counted(len(commands), 'command')}")

    def refuse(self, refusal: Refusal) -> None:
        """A command that names nobody may be meant for the selected one."""
        text, desk = self.field.value.strip(), self._desk
        verb, _, rest = text.partition(" ")
        command = None if "\n" in text else command_in(text)
        takes_who = command and command.is_step and "who" in (arg.name for arg in command.args)
        lacks_a_name = refusal.code == "usage" or rest[:1].isdigit()
        if takes_who and lacks_a_name and refusal.instead is None and desk.selected:
            meant = f"{verb} {desk.who} {rest}".strip()
            if desk.session.preview(meant).ok:
                refusal = refusal.suggesting(text, meant)
        super().refuse(refusal)

    def offer_force(self, key: str, force: Callable[[], object]) -> None:
        """The lines after the one that is forced run too."""
        refused, newline, later = self.field.value.partition("\n")
        if newline:
            force = partial(self._run, f"{refused} {FORCE}\n{later}")
        super().offer_force(key, force)

    def _changes_the_past(self, text: str) -> bool:
        """A desk that is already in the past previews every command by itself."""
        command = command_in(text)
        amends = command is not None and command.name in ("amend", "erase", "insert")
        return amends and not isinstance(self._desk, PastDesk)
