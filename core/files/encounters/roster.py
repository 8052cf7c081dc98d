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
    monsters: Mapping[str, dict[str, Any]] = FrozenMap()  # imported monsters, not yet validated
    game: str = ""

    def about(self, name: str) -> "Roster":
        """A roster of only that entry, or else of the fault of a file that may hold it."""
        key = fold(name)
        if key in self.entries:
            return Roster({key: self.entries[key]}, [])
        if key in self.monsters:
            (monster,) = as_entries([self.monsters[key]], self.game, "the roster")
            return Roster({key: monster.entry()}, [])
        faulty = zip(self.faults, self.faulty_files, strict=True)
        return Roster({}, [fault for fault, path in faulty if _may_hold(path, key)][:1])


def roster_folder() -> Path:
    return disk.data_folder() / "roster"


class _Version(NamedTuple):
    """A roster file's path and status. The caches use it as a key, to notice any change."""

    path: str
    changed_at: int
    size: int
    mode: int


_Versions = tuple[_Version, ...]


def _versions(
    folder: Path, prefix: str = "", suffixes: tuple[str, ...] = disk.YAML_SUFFIXES
) -> _Versions:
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
    return tuple(sorted(versions))


def load_roster(game: str) -> Roster:
    """Where entries share a name, the GM's own wins, and then the one for this game."""
    others = (one for one in GAMES.values() if one.lends_its_roster and one.name != game)
    bundled = (file for one in (GAMES[game], *others) for file in _versions(one.folder, "roster"))
    bestiaries = _versions(roster_folder() / game, suffixes=(".json",))
    return _roster_of(game, _versions(roster_folder()), bestiaries, tuple(bundled))


@lru_cache(maxsize=1)
def _roster_of(game: str, own: _Versions, bestiaries: _Versions, bundled: _Versions) -> Roster:
    """Imported monsters hide the bundled entries of their names, and a later import wins."""
    monsters: dict[str, dict[str, Any]] = {}
    damaged = {}
    for version in sorted(bestiaries, key=lambda one: one.changed_at):
        path = Path(version.path)
        if (imported := _monsters_in(path)) is None:
            damaged[path] = f"{path}: this bestiary is damaged; import it again"
        monsters |= imported or {}
    entries: dict[str, Entry] = {}
    faults = {}
    for version in (*own, *bundled):
        try:
            for entry in _entries_in(version):
                if fold(entry.name) not in monsters or version not in bundled:
                    entries.setdefault(fold(entry.name), entry)
        except UnusableFile as fault:
            faults[Path(version.path)] = str(fault).splitlines()[0]
    faults |= damaged
    return Roster(entries, list(faults.values()), tuple(faults), monsters, game)


@cache
def _entries_in(version: _Version) -> list[Entry]:
    return [one.entry().but(count=1, arrives=None) for one in read_roster(Path(version.path))]


def _monsters_in(path: Path) -> dict[str, dict[str, Any]] | None:
    """By folded name. None if the bestiary is damaged or missing."""
    try:
        return {fold(one["name"]): one for one in json.loads(path.read_bytes())["combatants"]}
    except (OSError, ValueError, LookupError, TypeError):
        return None


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"cannot write {folder}: {os_reason(error)}") from None


def keep_monsters(monsters: Monsters, source: str) -> Path:
    """Adds the monsters to a roster file that is named after their source."""
    path = roster_folder() / monsters.game / f"{disk.slug(Path(source).stem)}.json"
    _make_folder(path.parent)
    kept = (_monsters_in(path) or {}) | {fold(one["name"]): one for one in monsters.sheets}
    # This is an encounter file, but in JSON, which is quick to read even with thousands in it.
    file = {"format": FORMAT, "rules": monsters.game, "combatants": list(kept.values())}
    disk.write_text(path, json.dumps(file), overwrite=True)
    return path


def _may_hold(path: Path, key: str) -> bool:
    try:
        text = "".join(words_of(text_in(file_bytes(path))))
    except Refusal:
        return True
    return key in text or not text


def save_to_roster(entry: Entry, *, overwrite: bool) -> Path:
    """Each entry gets its own file, so that no file written by hand is ever rewritten."""
    _make_folder(roster_folder())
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
