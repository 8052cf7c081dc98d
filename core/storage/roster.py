"""Combatants kept for use in any fight: the GM's own, and those that come with Scuffle."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from core.errors import Refusal, UnusableFile, os_reason
from core.model.sheet import Entry
from core.moves.naming import kind_key
from core.storage import files
from core.storage.encounter_reader import read_encounter
from core.storage.encounter_writer import roster_text
from core.text import fold


class Roster(NamedTuple):
    entries: dict[str, Entry]  # by folded name
    faults: list[str]


def roster_folder() -> Path:
    return files.data_folder() / "roster"


@lru_cache(maxsize=512)
def _entries(path: Path, _changed: int) -> tuple[Entry, ...]:
    return read_encounter(path).entries


def load_roster(game: str) -> Roster:
    """Of two with one name, the GM's own wins, and then the one for this game."""
    bundled = sorted(files.bundled_rosters(), key=lambda path: path.stem != game)
    roster = Roster({}, [])
    for path in (*files.yaml_files(roster_folder()), *bundled):
        try:
            for entry in _entries(path, path.stat().st_mtime_ns):
                roster.entries.setdefault(fold(entry.name), entry.but(count=1))
        except UnusableFile as fault:
            roster.faults.append(str(fault).splitlines()[0])
    return roster


def save_to_roster(entry: Entry, *, overwrite: bool) -> Path:
    """Each gets a file of their own, so that no file written by hand is ever rewritten."""
    try:
        roster_folder().mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"cannot write {roster_folder()}: {os_reason(error)}") from None
    path = roster_folder() / f"{files.slug(entry.name)}.yaml"
    copy = 1
    while path.exists() and not _holds_only(path, entry):
        copy += 1
        path = path.with_stem(f"{files.slug(entry.name)}-{copy}")
    files.write_text(path, roster_text([entry]), overwrite=overwrite)
    return path


def _holds_only(path: Path, entry: Entry) -> bool:
    try:
        held = read_encounter(path).entries
    except UnusableFile:
        return False
    return [kind_key(one.name) for one in held] == [kind_key(entry.name)]
