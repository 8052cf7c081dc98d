"""Jobs that are one command, and asking for the one missing piece of a command."""

from collections.abc import Callable
from typing import NoReturn

from app.desk import Desk
from app.dialogs.ask import TextPrompt, checked, foretold
from app.dialogs.dialog import warning_lines
from app.dialogs.pager import Pager
from core.commands.words import as_word
from core.errors import Refusal
from core.lines import Line
from core.text import listed

Run = Callable[[Desk], object]


def issuing(command: str) -> Run:
    return lambda desk: desk.issue(command)


def for_selected(verb: str) -> Run:
    return lambda desk: desk.issue(f"{verb} {as_word(desk.chosen.name)}")


def for_targets(verb: str) -> Run:
    return lambda desk: desk.issue_for_targets(f"{verb} {desk.who}")


def refusing(reason: str) -> Run:
    def refuse(desk: Desk) -> NoReturn:
        raise Refusal(reason)

    return refuse


def target_names(desk: Desk) -> str:
    return listed((one.name for one in desk.targets), most=3)


def ask_for(
    desk: Desk,
    title: str,
    command: Callable[[str], str],
    hint: str,
    *,
    blank: str | None = None,
    foretell: Callable[[str], bool] = lambda text: False,
    joiner: str = " ",
    then: Callable[[str], object] | None = None,
) -> None:
    """`foretell` says for which answers the log can be shown beforehand: those without dice.

    The command is issued, unless there is a `then` to take the answer.
    """

    def preview(text: str) -> list[Line]:
        return foretold(checked(desk, command(text)), log_lines=None if foretell(text) else 0)

    def issue(text: str) -> None:
        desk.issue_for_targets(command(text))

    take = then or issue
    desk.open(TextPrompt(title, take, hint=hint, blank=blank, preview=preview, joiner=joiner))


# Keys that write in the log, or answer what Scuffle has just said.


def force(desk: Desk) -> None:
    if not (desk.notice and desk.notice.force):
        raise Refusal("there is no refusal to force")
    desk.notice.force()


def why_no_warnings(desk: Desk) -> str | None:
    return None if desk.warnings else "there are no warnings"


def read_warnings(desk: Desk) -> None:
    if reason := why_no_warnings(desk):
        raise Refusal(reason)
    desk.open(Pager("Warnings, the oldest first", warning_lines(desk.warnings), hang=2))
    desk.warnings.clear()


def note(desk: Desk) -> None:
    hint = "It goes in the log, for your eyes only"
    ask_for(desk, "Note", lambda text: f"note {text}", hint, joiner=" / ")


def roll(desk: Desk, *, secret: bool = False) -> None:
    hint = "Dice, then a label if you like: 2d6+3 · 5d10!kh3 morale"
    title, flag = ("Roll in secret", " secret") if secret else ("Roll", "")

    def command(text: str) -> str:
        """A bare `+5` adds to the d20 that the empty field shows."""
        return f"roll d20{text}{flag}" if text.startswith(("+", "-")) else f"roll {text}{flag}"

    ask_for(desk, title, command, hint, blank="d20")
