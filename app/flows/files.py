"""Keys that write files."""

from pathlib import Path

from app.desk import Desk
from app.dialogs.ask import TextPrompt
from core.commands.words import as_word
from core.files.disk import YAML_SUFFIXES, slug


def unused_name(name: str, suffix: str) -> str:
    first = f"{slug(name)}{suffix}"
    names = (first, *(f"{slug(name)}-{copy}{suffix}" for copy in range(2, 1000)))
    return next((name for name in names if not Path(name).exists()), first)


def with_yaml_suffix(name: str) -> str:
    return name if name.lower().endswith(YAML_SUFFIXES) else f"{name}.yaml"


def _ask_for_path(
    desk: Desk, title: str, verb: str, suffix: str, hint: str, flag: str = ""
) -> None:
    def write(path: str) -> None:
        desk.issue(f"{verb} {as_word(path)} {flag}".strip())

    name = unused_name(f"{desk.fight.setup.name} {flag}", suffix)
    desk.open(TextPrompt(title, write, hint=hint, blank=name))


def save(desk: Desk) -> None:
    hint = "This writes an encounter file that resumes here, on any laptop."
    _ask_for_path(desk, "Save as", "save", ".yaml", hint)


def export(desk: Desk) -> None:
    _ask_for_path(desk, "Export to", "export", ".md", "The log and the summary, as Markdown")


def export_for_players(desk: Desk) -> None:
    hint = "Only what the players have seen, as Markdown"
    _ask_for_path(desk, "Export to", "export", ".md", hint, "players")
