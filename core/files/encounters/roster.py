"""Combatants kept for use in any fight: the GM's own, and those that come with Scuffle."""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from core.errors import Refusal, UnusableFile, os_reason
from core.files import disk
from core.files.encounters.reader import read_roster
from core.files.encounters.writer import readable, roster_text
from core.files.importing.bestiaries import Monsters, as_entries
from core.files.yaml_reader import file_bytes, text_in
from core.frozen import FrozenMap
from core.model.encounter import FORMAT
from core.model.games import GAMES
from core.model.sheet import Entry
from core.rules.naming import kind_key
from core.text import fold, words_of


class Roster(NamedTuple):
    entries: dict[str, Entry]  # by folded name
    faults: list[str]  # the first of each file that cannot be read
    faulty_files: tuple[Path, ...] = ()
    shelf: Mapping[str, dict[str, Any]] = FrozenMap()  # imported monsters, read only when wanted
    game: str = ""

    def about(self, name: str) -> "Roster":
        """That entry, or else the fault of a file that may hold it."""
        key = fold(name)
        if key in self.entries:
            return Roster({key: self.entries[key]}, [])
        if key in self.shelf:
            (monster,) = as_entries([self.shelf[key]], self.game, "the roster")
            return Roster({key: monster.entry()}, [])
        faulty = zip(self.faults, self.faulty_files, strict=True)
        return Roster({}, [fault for fault, path in faulty if _may_hold(path, key)][:1])


def roster_folder() -> Path:
    return disk.data_folder() / "roster"


class _Version(NamedTuple):
    """A roster file as it is just now."""

    path: str
    changed_at: int
    size: int
    mode: int


def _versions(
    folder: Path, prefix: str = "", suffixes: tuple[str, ...] = disk.YAML_SUFFIXES
) -> list[_Version]:
    """Completion asks at every key, so this is one pass that opens no file."""
    versions = []
    with suppress(OSError), os.scandir(folder) as listing:
        for found in listing:
            with suppress(OSError):  # a sync tool has just taken it, or it is a broken link
                name = found.name.lower()
                if name.startswith(prefix) and name.endswith(suffixes) and found.is_file():
                    status = found.stat()
                    versions.append(
                        _Version(found.path, status.st_mtime_ns, status.st_size, status.st_mode)
                    )
    return sorted(versions)


def load_roster(game: str) -> Roster:
    """Of two with one name, the GM's own wins, and then the one for this game."""
    games = [
        GAMES[game],
        *(one for one in GAMES.values() if one.lends_its_roster and one.name != game),
    ]
    bundled = (one for game in games for one in _versions(game.folder, "roster"))
    own_files = _versions(roster_folder())
    roster = _roster_of((*own_files, *bundled))
    shelf, faults = _shelf_of(tuple(_versions(roster_folder() / game, suffixes=(".json",))))
    if not (shelf or faults):
        return roster._replace(game=game)
    own = {
        fold(one.name)
        for version in own_files
        if Path(version.path) not in roster.faulty_files
        for one in _entries_in(version)
    }
    return Roster(
        {key: entry for key, entry in roster.entries.items() if key in own or key not in shelf},
        [*roster.faults, *faults.values()],
        (*roster.faulty_files, *faults),
        shelf,
        game,
    )


@lru_cache(maxsize=1)
def _shelf_of(versions: tuple[_Version, ...]) -> tuple[dict[str, dict[str, Any]], dict[Path, str]]:
    """Of two with one name, the later import wins."""
    shelf: dict[str, dict[str, Any]] = {}
    faults = {}
    for version in sorted(versions, key=lambda one: one.changed_at):
        path = Path(version.path)
        try:
            shelf |= {fold(one["name"]): one for one in json.loads(path.read_bytes())["combatants"]}
        except (OSError, ValueError, LookupError, TypeError):
            faults[path] = f"{path}: this bestiary is damaged; import it again"
    return shelf, faults


def keep_monsters(monsters: Monsters, source: str) -> Path:
    """In a file named after its source, with whatever was kept from there before."""
    path = roster_folder() / monsters.game / f"{disk.slug(Path(source).stem)}.json"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"cannot write {path.parent}: {os_reason(error)}") from None
    earlier, _ = _shelf_of(
        tuple(one for one in _versions(path.parent, suffixes=(".json",)) if Path(one.path) == path)
    )
    kept = {**earlier, **{fold(one["name"]): one for one in monsters.sheets}}
    # It is an encounter file that holds only what is read in a moment, however many there are.
    file = {"format": FORMAT, "rules": monsters.game, "combatants": list(kept.values())}
    disk.write_text(path, json.dumps(file), overwrite=True)
    return path


@cache
def _entries_in(version: _Version) -> list[Entry]:
    return [one.entry().but(count=1, arrives=None) for one in read_roster(Path(version.path))]


@lru_cache(maxsize=1)
def _roster_of(versions: tuple[_Version, ...]) -> Roster:
    entries: dict[str, Entry] = {}
    faults: dict[Path, str] = {}
    for version in versions:
        try:
            for entry in _entries_in(version):
                entries.setdefault(fold(entry.name), entry)
        except UnusableFile as fault:
            faults[Path(version.path)] = str(fault).splitlines()[0]
    return Roster(entries, list(faults.values()), tuple(faults))


def _may_hold(path: Path, key: str) -> bool:
    try:
        text = "".join(words_of(text_in(file_bytes(path))))
    except Refusal:
        return True
    return key in text or not text


def save_to_roster(entry: Entry, *, overwrite: bool) -> Path:
    """Each gets a file of their own, so that no file written by hand is ever rewritten."""
    try:
        roster_folder().mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"cannot write {roster_folder()}: {os_reason(error)}") from None
    entry = entry.but(place=None)
    path = roster_folder() / f"{disk.slug(entry.name)}.yaml"
    copy = 1
    while path.exists() and not _holds_only(path, entry):
        copy += 1
        path = path.with_stem(f"{disk.slug(entry.name)}-{copy}")
    disk.write_text(path, readable(roster_text([entry]), [entry]), overwrite=overwrite)
    return path


def _holds_only(path: Path, entry: Entry) -> bool:
    try:
        held = read_roster(path)
    except UnusableFile:
        return False
    return [kind_key(one.name) for one in held] == [kind_key(entry.name)]
