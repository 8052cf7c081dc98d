"""Keys that write files."""

import os
from collections.abc import Callable
from pathlib import Path

from app.desk import Desk
from app.dialogs.ask import TextPrompt
from core.commands.words import as_word
from core.errors import Refusal
from core.files.disk import YAML_SUFFIXES, expanded, slug
from core.lines import Line


def _unused_name(name: str, suffix: str) -> str:
    first = f"{slug(name)}{suffix}"
    names = (first, *(f"{slug(name)}-{copy}{suffix}" for copy in range(2, 1000)))
    return next((name for name in names if not Path(name).exists()), first)


def ask_for_new_file(
    desk: Desk, title: str, name: str, hint: str, then: Callable[[Path], object]
) -> None:
    """Asks where to write a YAML file, and refuses a name that is taken. `name` is suggested."""

    def path_of(typed: str) -> Path:
        return expanded(typed if typed.lower().endswith(YAML_SUFFIXES) else f"{typed}.yaml")

    def preview(typed: str) -> list[Line]:
        if os.path.exists(path_of(typed)):  # noqa: PTH110 (Path.exists raises on a long name)
            raise Refusal(f"{path_of(typed)} already exists; choose another name")
        return []

    def take(typed: str) -> None:
        then(path_of(typed))

    desk.open(
        TextPrompt(title, take, hint=hint, blank=_unused_name(name, ".yaml"), preview=preview)
    )


def _ask_for_path(
    desk: Desk, title: str, verb: str, suffix: str, hint: str, flag: str = ""
) -> None:
    def write(path: str) -> None:
        desk.issue(f"{verb} {as_word(path)} {flag}".strip())

    name = _unused_name(f"{desk.fight.setup.name} {flag}", suffix)
    desk.open(TextPrompt(title, write, hint=hint, blank=name))


def save(desk: Desk) -> None:
    hint = "This writes an encounter file that resumes here, on any laptop."
    _ask_for_path(desk, "Save as", "save", ".yaml", hint)


def export(desk: Desk) -> None:
    _ask_for_path(desk, "Export to", "export", ".md", "The log and the summary, as Markdown")


def export_for_players(desk: Desk) -> None:
    hint = "Only what the players have seen, as Markdown"
    _ask_for_path(desk, "Export to", "export", ".md", hint, "players")
