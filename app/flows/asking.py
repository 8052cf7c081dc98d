"""Asking for the one missing piece of a command."""

from collections.abc import Callable

from app.desk import Desk
from app.dialogs.ask import Ask
from core.errors import Refusal
from core.text import listed
from core.words.lines import Line


def target_names(desk: Desk) -> str:
    return listed((one.name for one in desk.targets), most=3)


def checked(desk: Desk, command: str) -> list[Line]:
    """What the command would log. Raises for one that even force would not get through."""
    answer = desk.session.preview(command)
    if answer.error and not answer.forceable:
        raise Refusal(answer.error.partition(" Usage: ")[0])
    return list(answer.lines)


def ask_for(
    desk: Desk,
    title: str,
    command: Callable[[str], str],
    hint: str,
    *,
    blank: str | None = None,
    foretell: Callable[[str], bool] = lambda text: False,
) -> None:
    """`foretell` says for which answers the log can be shown beforehand: those without dice."""

    def preview(text: str) -> list[Line]:
        return checked(desk, command(text)) * foretell(text)

    rows = max(2, min(len(desk.marked), 6))
    desk.open(
        Ask(
            title,
            lambda text: desk.issue_for_targets(command(text)),
            hint=hint,
            blank=blank,
            preview=preview,
            rows=rows,
        )
    )
