"""One fight's file on disk: reading it without changing a byte, and writing it.

Nothing holds the file open between one read or write and the next. So any program may move or
replace it, on Windows too, and we never write to a file that has lost its name.
"""

import os
import shutil
import sqlite3
import stat
import tempfile
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path, PurePath
from threading import Thread
from typing import NamedTuple

from core.errors import UnusableFile
from core.files import disk
from core.journal.store.format_1 import from_fight_format_1
from core.journal.store.tables import (
    APPLICATION_ID,
    FORMAT,
    JournalPosition,
    Tables,
    Unreadable,
    memory_database,
)
from core.text import printable

_SQLITE_HEADER = b"SQLite format 3\0"
_WAL_MODE = b"\2\2"  # bytes 18 and 19 of the header
_FIRST_TWO_PAGES = 8192
_SECONDS_TO_WAIT = 0.5  # for another process to finish its read or write
_LOGS = ("wal", "journal")


def is_fight_file(path: Path) -> bool:
    if path.suffix.lower() == ".fight":
        return True
    try:
        return _start_of(path).startswith(_SQLITE_HEADER)
    except OSError:
        return False


def _start_of(path: Path) -> bytes:
    # Only a plain file can be read twice; a pipe would lose its first bytes.
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(_FIRST_TWO_PAGES)


def sidecar(path: Path, kind: str) -> Path:
    return path.with_name(f"{path.name}-{kind}")


def _logs_beside(path: Path) -> dict[str, tuple[int, int]]:
    """The size and time of each log that SQLite would apply, even one that is not this file's."""
    logs = {}
    for kind in _LOGS:
        with suppress(OSError):
            status = sidecar(path, kind).stat()
            if status.st_size and stat.S_ISREG(status.st_mode):
                logs[kind] = status.st_size, status.st_mtime_ns
    return logs


class FileStamp(NamedTuple):
    """Enough of a file to tell quickly whether another program has changed it."""

    inode: int
    size: int
    changed_at: int
    mode: int
    start: bytes  # since some disks keep times only to two seconds
    logs: dict[str, tuple[int, int]]

    @classmethod
    def of(cls, path: Path) -> "FileStamp":
        found, start, logs = path.stat(), _start_of(path), _logs_beside(path)
        return cls(found.st_ino, found.st_size, found.st_mtime_ns, found.st_mode, start, logs)

    @property
    def format(self) -> int:
        return int.from_bytes(self.start[60:64])  # SQLite's user_version

    @property
    def is_a_known_fight(self) -> bool:
        """Going by its header alone, in which SQLite keeps the application's id."""
        return int.from_bytes(self.start[68:72]) == APPLICATION_ID and self.format <= FORMAT


def stamp_if_there(path: Path) -> FileStamp | None:
    try:
        return FileStamp.of(path)
    except (FileNotFoundError, NotADirectoryError):
        return None


def sqlite_uri(path: PurePath, options: str) -> str:
    """SQLite refuses a host in a URI, so a Windows share's host must go in the path."""
    location = path.as_uri().removeprefix("file:")
    if not location.startswith("///"):
        location = f"//{location}"
    return f"file:{location}?{options}"


def _connect(path: Path, options: str) -> sqlite3.Connection:
    uri = sqlite_uri(path.absolute(), options)
    # A `Flush` takes a connection over; no two threads ever share one.
    return sqlite3.connect(
        uri, uri=True, isolation_level=None, timeout=_SECONDS_TO_WAIT, check_same_thread=False
    )


def _format_of(tables: Tables) -> int:
    with tables.reading():
        version: int = tables.value("PRAGMA user_version")
        if tables.value("PRAGMA application_id") != APPLICATION_ID or version < 1:
            raise UnusableFile(tables.untouched("is damaged, or is not a fight file"))
    if version > FORMAT:
        problem = f"is in format {version}, from a newer Scuffle (this one reads {FORMAT})"
        raise UnusableFile(tables.untouched(problem))
    return version


def _in_memory(tables: Tables) -> Tables:
    """A checked copy of the tables, in the present format."""
    if _format_of(tables) == 1:
        return from_fight_format_1(tables)
    copy = Tables(memory_database(), tables.name)
    with tables.reading():
        tables.db.backup(copy.db)
    copy.check()
    # Format 3 only adds fields, so the tables of format 2 are already sound.
    copy.db.execute(f"PRAGMA user_version = {FORMAT}")
    return copy


class FightFile(Tables):
    """The fight in a file, at one moment. Close it soon: a writer waits for it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.rival: Tables | None = None  # the earlier copy, if the file and its log disagree
        self.has_stray_log = False  # a -wal lies beside it that is not its own
        if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a long name)
            raise UnusableFile(printable(f"{path}: there is no such fight file"))
        self.name = str(path)
        real = Path(os.path.realpath(path))
        with self.reading():
            self.stamp = FileStamp.of(real)  # before reading, so that any later change shows
            db = _open_plainly(real, self.stamp)
            self.was_recovered = db is None
            super().__init__(db or self._recover(real), self.name)
        try:
            self.format = _format_of(self)
        except UnusableFile:
            self.close()
            raise

    def copy(self) -> Tables:
        return _in_memory(self)

    def _recover(self, path: Path) -> sqlite3.Connection:
        """Chooses between the file alone and the file with its log applied.

        SQLite cannot tell whether a log belongs to the file beside it, and applying a stale one
        undoes or wrecks a newer copy. So both are tried, on copies.
        """
        logs = self.stamp.logs
        alone = _trial(path, (), self.name)
        joined = _trial(path, logs, self.name)
        if isinstance(joined, UnusableFile):
            if isinstance(alone, UnusableFile):
                raise alone
            chosen, self.has_stray_log = alone, "wal" in logs
        elif isinstance(alone, UnusableFile):
            if not self.stamp.is_a_known_fight:
                raise alone
            chosen = joined  # a write was cut short, and the log has made the file whole
        elif "wal" not in logs or _supersedes(alone, joined):
            chosen = alone  # a -journal holds no step, only the way back from an unfinished one
        elif _supersedes(joined, alone):
            chosen = joined
        else:
            self.rival, chosen = sorted((alone, joined), key=lambda one: one.place().saved_at)
        chosen.close.detach()
        return chosen.db


def _supersedes(one: Tables, other: Tables) -> bool:
    return one.has_every_step_of(other) and not other.place().is_later_than(one.place())


def _open_plainly(path: Path, stamp: FileStamp) -> sqlite3.Connection | None:
    """A connection that writes nothing anywhere, or None if a log must be looked into first."""
    if "wal" in stamp.logs:
        return None
    # Format 1 used WAL mode, where even a reader makes files, unless told that nothing changes.
    in_wal_mode = stamp.start[18:20] == _WAL_MODE
    db = _connect(path, "immutable=1" if in_wal_mode else "mode=ro")
    try:
        db.execute("BEGIN")
        db.execute("PRAGMA schema_version").fetchall()  # the first read takes the lock
    except sqlite3.Error as error:
        db.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_READONLY_ROLLBACK:
            return None
        raise
    return db


def _trial(path: Path, logs: Iterable[str], name: str) -> Tables | UnusableFile:
    """What SQLite makes of the file with those logs beside it, or why that is no fight."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copyfile(path, Path(folder, "trial")))
        for kind in logs:
            shutil.copyfile(sidecar(path, kind), sidecar(copy, kind))
        with closing(Tables(_connect(copy, "mode=rw"), name)) as tables:
            try:
                found = _in_memory(tables)
                found.fight()
            except Unreadable:
                raise
            except UnusableFile as fault:
                return fault
    return found


def _open_for_writing(path: Path, mode: str) -> sqlite3.Connection:
    db = _connect(path, f"mode={mode}")
    try:
        # Without fullfsync, macOS leaves a write in the drive's cache. EXTRA is not needed: it
        # guards against a finished -journal coming back, and we never apply one to a sound file.
        db.executescript("PRAGMA fullfsync = ON; PRAGMA synchronous = FULL")
    except sqlite3.Error:
        db.close()
        raise
    return db


def _uncommitted(path: Path, ours: Tables, left_at: JournalPosition) -> Tables:
    """Opens the file and writes what is new, without committing. Closing it rolls that back."""
    file = Tables(_open_for_writing(path, "rw"), str(path))
    try:
        file.db.execute("BEGIN IMMEDIATE")
        if file.place() == left_at:
            _write(file, ours)
    except BaseException:
        file.close()
        raise
    return file


def bring_up_to_date(path: Path, ours: Tables, left_at: JournalPosition) -> None:
    """Adds what is new in one transaction, unless the file is no longer where we left it."""
    with closing(_uncommitted(path, ours, left_at)) as file:
        file.db.commit()


class Flush:
    """As `bring_up_to_date`, but another thread waits for the disk.

    Until `wait` returns, this process must not open the file: closing it would drop SQLite's lock.
    """

    def __init__(self, path: Path, ours: Tables, left_at: JournalPosition) -> None:
        self._file = _uncommitted(path, ours, left_at)
        self._is_committed = False
        self._thread = Thread(target=self._commit)
        self._thread.start()

    def _commit(self) -> None:
        with suppress(sqlite3.Error), closing(self._file):
            self._file.db.commit()
            self._is_committed = True

    def wait(self) -> bool:
        """Says whether the commit succeeded."""
        self._thread.join()
        return self._is_committed


def _write(file: Tables, ours: Tables) -> None:
    file.insert_steps(ours.db.execute("SELECT * FROM steps WHERE id > ?", (file.newest_id(),)))
    # Two lines of play that share a step also share every earlier one.
    place = ours.place()
    shared = place.head
    while shared >= 0 and file.id_at(shared) != ours.id_at(shared):
        shared -= 1
    rest = ours.db.execute("SELECT step FROM line WHERE number > ? ORDER BY number", (shared,))
    file.end_line_with(shared + 1, [step for (step,) in rest])
    for name in ours.unsaved_rows:
        if row := ours.db.execute("SELECT * FROM state WHERE name = ?", (name,)).fetchone():
            file.db.execute("REPLACE INTO state VALUES (?, ?, ?)", row)
        else:
            file.db.execute("DELETE FROM state WHERE name = ?", (name,))
    file.set_place(place)


def write_whole(path: Path, ours: Tables, mode: int | None, *, overwrite: bool) -> None:
    """Builds the file under another name, so that it is never seen half made."""
    with disk.draft_beside(path) as draft:
        with closing(_open_for_writing(draft, "rwc")) as db:
            if mode is not None:
                draft.chmod(stat.S_IMODE(mode) | stat.S_IWUSR)
            db.execute("PRAGMA journal_mode = MEMORY")
            ours.db.backup(db)
        disk.move_into_place(draft, path, overwrite=overwrite)
    # The logs go only now, since until the file was replaced they may have held its latest steps.
    for kind in (*_LOGS, "shm"):
        sidecar(path, kind).unlink(missing_ok=True)
    disk.sync_folder(path.parent)
