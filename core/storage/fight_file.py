"""The SQLite file that holds one fight."""

import json
import os
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from core.errors import UnusableFile
from core.model.events import Event
from core.model.fight import Fight
from core.storage.files import temporary_beside
from core.storage.rows import Rows, apply_rows, dump_events, load_events
from core.text import one_line, printable

FORMAT = 1
APPLICATION_ID = 0x53435546  # "SCUF"
_SQLITE_HEADER = b"SQLite format 3\0"
_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE state (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE steps (
    number INTEGER PRIMARY KEY,
    command TEXT NOT NULL,
    events TEXT NOT NULL,
    before TEXT NOT NULL,
    after TEXT NOT NULL
);
CREATE TABLE place (
    only_row INTEGER PRIMARY KEY CHECK (only_row = 1),
    cursor INTEGER NOT NULL,
    head INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    saved_at REAL NOT NULL,
    origin TEXT NOT NULL,
    accepted_digest TEXT NOT NULL
);
"""


class Logged(NamedTuple):
    number: int
    command: str
    events: tuple[Event, ...]


class Step(NamedTuple):
    logged: Logged
    before: Rows
    after: Rows


class Place(NamedTuple):
    cursor: int = 0  # the last step that is done
    head: int = 0  # the last step that redo can reach
    revision: int = 0  # rises with every step, undo and redo
    saved_at: float = 0.0
    origin: str = ""  # the encounter file that the fight was first opened from
    accepted_digest: str = ""  # of a changed encounter file that the GM has been told about


def is_fight_file(path: Path) -> bool:
    if path.suffix.lower() == ".fight":
        return True
    try:
        # Only a plain file can be read twice; a pipe would lose its first bytes.
        if path.is_file():
            with path.open("rb") as file:
                return file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER
    except OSError:
        pass
    return False


def _json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


def _sidecar(path: Path, kind: str) -> Path:
    return path.with_name(f"{path.name}-{kind}")


class FightFile:
    def __init__(self, path: Path, *, writing: bool = False) -> None:
        self.path = path
        if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a long name)
            raise UnusableFile(printable(f"{path}: there is no such fight file"))
        # A reader must change no byte: it may not fold in a log that a crash left behind, and
        # where it cannot create the log's index it must promise SQLite that nothing changes.
        mode = "mode=rw"
        if not writing and _sidecar(path.resolve(), "wal").exists():
            mode = "mode=ro"
        elif not writing and not (os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)):
            mode = "immutable=1"
        with self._reading():
            self._db = sqlite3.connect(
                f"{path.resolve().as_uri()}?{mode}", uri=True, isolation_level=None, timeout=0.2
            )
        try:
            self._check_format()
            if writing:
                self._db.execute("PRAGMA journal_mode = WAL")
                self._db.execute("PRAGMA synchronous = FULL")
        except BaseException:
            self.close()
            raise

    @staticmethod
    def create(path: Path, place: Place, steps: Mapping[int, Step], rows: Rows) -> None:
        """Builds the file under another name, so that it is never seen half made."""
        draft = temporary_beside(path)
        try:
            with closing(sqlite3.connect(draft, isolation_level=None)) as db:
                db.executescript(f"PRAGMA journal_mode = MEMORY; BEGIN; {_SCHEMA}")
                _write(db, place, steps, rows)
                db.execute("COMMIT")
            for kind in ("wal", "shm"):  # left by a deleted fight of the same name
                _sidecar(path, kind).unlink(missing_ok=True)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except UnusableFile:
            raise
        except sqlite3.OperationalError as error:
            raise self._unusable(f"cannot be read ({error})") from None
        except (sqlite3.Error, ValueError, LookupError, TypeError, AttributeError) as error:
            reason = one_line(str(error))[:80]
            raise self._unusable(f"is damaged, or is not a fight file ({reason})") from None

    def _unusable(self, problem: str) -> UnusableFile:
        return UnusableFile(printable(f"{self.path}: {problem}; it has been left untouched"))

    def _check_format(self) -> None:
        with self._reading():
            if self._db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                raise self._unusable("is damaged, or is not a fight file")
            if (version := self._db.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
                raise self._unusable(
                    f"is in format {version}, from a newer Scuffle (this one reads {FORMAT})"
                )

    def check_pages(self) -> None:
        with self._reading():
            if (verdict := self._db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise ValueError(verdict)

    @contextmanager
    def one_moment(self) -> Iterator[None]:
        """Everything read inside comes from the same revision."""
        with self._reading():
            self._db.execute("BEGIN")
        try:
            yield
        finally:
            self._db.rollback()

    def place(self) -> Place:
        with self._reading():
            columns = ", ".join(Place._fields)
            return Place(*self._db.execute(f"SELECT {columns} FROM place").fetchone())

    def fight(self, *, with_combatants: bool = True) -> Fight:
        query = "SELECT name, value FROM state" + " WHERE name NOT LIKE '%:%'" * (
            not with_combatants
        )
        with self._reading():
            return apply_rows(
                None, {name: json.loads(row) for name, row in self._db.execute(query)}
            )

    def logged(self, first: int, last: int) -> list[Logged]:
        query = "SELECT number, command, events FROM steps WHERE number BETWEEN ? AND ?"
        with self._reading():
            rows = self._db.execute(f"{query} ORDER BY number", (first, last)).fetchall()
            if len(rows) != last - first + 1:
                raise ValueError("a step is missing")
            return [
                Logged(n, command, load_events(json.loads(events))) for n, command, events in rows
            ]

    def step(self, number: int) -> Step:
        query = "SELECT before, after FROM steps WHERE number = ?"
        with self._reading():
            before, after = map(json.loads, self._db.execute(query, (number,)).fetchone())
            return Step(self.logged(number, number)[0], before, after)

    def write(self, place: Place, steps: Mapping[int, Step], rows: Rows) -> None:
        self._db.execute("BEGIN IMMEDIATE")
        with self._db:  # commits, or else rolls back
            _write(self._db, place, steps, rows)

    def checkpoint(self) -> None:
        """Folds the write-ahead log in, so that a copy of the file alone is complete."""
        self._db.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def close(self) -> None:
        self._db.close()


def _write(db: sqlite3.Connection, place: Place, steps: Mapping[int, Step], rows: Rows) -> None:
    db.execute("DELETE FROM steps WHERE number > ?", (place.head,))
    db.executemany(
        "REPLACE INTO steps VALUES (?, ?, ?, ?, ?)",
        (
            (number, logged.command, _json(dump_events(logged.events)), _json(before), _json(after))
            for number, (logged, before, after) in steps.items()
        ),
    )
    for name, row in rows.items():
        if row is None:
            db.execute("DELETE FROM state WHERE name = ?", (name,))
        else:
            db.execute("REPLACE INTO state VALUES (?, ?)", (name, _json(row)))
    db.execute("REPLACE INTO place VALUES (1, ?, ?, ?, ?, ?, ?)", place)
