"""The tables of a fight, in a file or in memory. See docs/contributing/fight-files.md."""

import hashlib
import json
import sqlite3
import weakref
import zlib
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from core.errors import UnusableFile, os_reason
from core.journal.store.rows import Rows, apply_rows, dump_events, load_events
from core.model.events import Event
from core.model.fight import Fight
from core.text import one_line, printable

FORMAT = 3
APPLICATION_ID = 0x53435546  # "SCUF"
# `place` comes first, so that the start of the file changes with every write.
_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE place (
    only_row INTEGER PRIMARY KEY CHECK (only_row = 1),
    cursor INTEGER NOT NULL,
    head INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    saved_at REAL NOT NULL,
    origin TEXT NOT NULL,
    accepted_digest TEXT NOT NULL,
    identity TEXT NOT NULL,
    amendments TEXT NOT NULL,
    party_writes TEXT NOT NULL,
    checksum TEXT NOT NULL
);
CREATE TABLE state (name TEXT PRIMARY KEY, value TEXT NOT NULL, checksum INTEGER NOT NULL);
CREATE TABLE steps (
    id INTEGER PRIMARY KEY,
    parent INTEGER,
    number INTEGER NOT NULL,
    command TEXT NOT NULL,
    events TEXT NOT NULL,
    before TEXT NOT NULL,
    after TEXT NOT NULL,
    replay TEXT,
    checksum TEXT NOT NULL
);
CREATE TABLE line (number INTEGER PRIMARY KEY, step INTEGER NOT NULL);
"""
_STEP_AND_EARLIER_CHECKSUM = """
SELECT steps.*, earlier.checksum FROM steps LEFT JOIN steps earlier ON earlier.id = steps.id - 1
WHERE steps.id = ?
"""
_TEMPORARY_ERRORS = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_FULL,
)
DECODING_ERRORS = (sqlite3.Error, ValueError, LookupError, TypeError, AttributeError)
to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Logged(NamedTuple):
    number: int
    command: str
    events: tuple[Event, ...]


class StepText(NamedTuple):
    """A step as it is stored. All but the command are JSON."""

    command: str
    events: str
    before: str
    after: str
    replay: str | None = None

    @classmethod
    def of(
        cls, command: str, events: Iterable[Event], before: Rows, after: Rows, replay: Any = None
    ) -> "StepText":
        log, how = to_json(dump_events(events)), None if replay is None else to_json(replay)
        return cls(command, log, to_json(before), to_json(after), how)


@dataclass(frozen=True)
class Step:
    """Each part is decoded when it is first asked for, and a damaged one raises UnusableFile."""

    tables: "Tables" = field(compare=False)
    id: int
    parent: int | None
    number: int
    text: StepText

    def decoding(self) -> AbstractContextManager[None]:
        return self.tables.reading(f"step {self.number}")

    @cached_property
    def logged(self) -> Logged:
        with self.decoding():
            return Logged(self.number, self.text.command, load_events(json.loads(self.text.events)))

    @cached_property
    def before(self) -> Rows:
        """The rows that the step changed, as they were."""
        with self.decoding():
            return dict(json.loads(self.text.before))

    @cached_property
    def after(self) -> Rows:
        with self.decoding():
            return dict(json.loads(self.text.after))

    @cached_property
    def replay(self) -> Any:
        """The JSON that says how to play it again. Format 1 stored none."""
        with self.decoding():
            return json.loads(self.text.replay or "null")


class JournalPosition(NamedTuple):
    """Where a fight stands among its steps, and what else undo does not touch."""

    cursor: int = 0  # the last step that is done
    head: int = 0  # the last step that redo can reach
    revision: int = 0  # rises with every step, undo and redo
    saved_at: float = 0.0
    origin: str = ""  # the encounter file that the fight was first opened from
    accepted_digest: str = ""  # of a changed encounter file that the GM has been told about
    identity: str = ""  # the same in every copy of one fight
    amendments: str = ""  # the jumps that undo and redo can reach, as JSON
    party_writes: str = ""  # the heroes as last written to each party file, as JSON

    def is_later_than(self, other: "JournalPosition") -> bool:
        return (self.revision, self.saved_at) > (other.revision, other.saved_at)


class Unreadable(UnusableFile):
    """The file may be sound, but cannot be reached just now."""


def checksum(*values: object) -> str:
    text = "\0".join(map(str, values))
    return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()


def memory_database() -> sqlite3.Connection:
    # Any thread may collect it as garbage, and so close it.
    return sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)


class Tables:
    def __init__(self, db: sqlite3.Connection, name: str) -> None:
        self.db = db
        self.name = name  # of the file, for messages
        self.unsaved_rows: set[str] = set()  # names of the state rows that the file may lack
        self.close = weakref.finalize(self, db.close)

    @staticmethod
    def empty(name: str) -> "Tables":
        tables = Tables(memory_database(), name)
        tables.db.executescript(_SCHEMA)
        return tables

    def untouched(self, problem: str) -> str:
        return printable(f"{self.name}: {problem}; it has been left untouched")

    @contextmanager
    def reading(self, step: str | None = None) -> Iterator[None]:
        """Any failure inside is blamed on the disk, or on that step, or else on the whole file."""
        try:
            yield
        except UnusableFile:
            raise
        except (OSError, *DECODING_ERRORS) as error:
            primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if isinstance(error, OSError) or primary_code in _TEMPORARY_ERRORS:
                raise Unreadable(self.untouched(f"cannot be read ({os_reason(error)})")) from None
            if step is not None:
                problem = f"{step} is damaged, so it cannot be shown or passed; play can go on"
                raise UnusableFile(printable(f"{self.name}: {problem}")) from None
            problem = f"is damaged, or is not a fight file ({one_line(str(error))[:80]})"
            raise UnusableFile(self.untouched(problem)) from None

    def value(self, query: str, *arguments: object) -> Any:
        row = self.db.execute(query, arguments).fetchone()
        return row[0] if row else None

    def place(self) -> JournalPosition:
        with self.reading():
            # Format 1 lacks the last three. Its other columns are the same.
            row = self.db.execute("SELECT * FROM place").fetchone()
            return JournalPosition(*row[1 : 1 + len(JournalPosition._fields)])

    def fight(self, *, with_combatants: bool = True) -> Fight:
        query = "SELECT name, value FROM state"
        if not with_combatants:
            query += " WHERE name NOT LIKE 'combatant:%' AND name NOT LIKE 'kind:%'"
        with self.reading():
            rows = {name: json.loads(row) for name, row in self.db.execute(query)}
            return apply_rows(None, rows)

    def id_at(self, number: int) -> int | None:
        """Which step has that number in the present line of play."""
        found: int | None = self.value("SELECT step FROM line WHERE number = ?", number)
        return found

    def is_in_line(self, step_id: int, last_number: int) -> bool:
        number = self.value("SELECT number FROM steps WHERE id = ?", step_id)
        return self.id_at(number) == step_id and number <= last_number

    def newest_id(self) -> int:
        return int(self.value("SELECT coalesce(max(id), -1) FROM steps"))

    def checksum_of(self, step_id: int) -> str:
        """A step's checksum also covers every older step, and the fight's identity."""
        if step_id < 0:
            return self.place().identity
        return str(self.value("SELECT checksum FROM steps WHERE id = ?", step_id))

    def has_every_step_of(self, other: "Tables") -> bool:
        newest = other.newest_id()
        return self.checksum_of(newest) == other.checksum_of(newest)

    def step(self, step_id: int | None) -> Step:
        """Call it inside `reading`, as a damaged or missing step raises a plain error."""
        row = self.db.execute(_STEP_AND_EARLIER_CHECKSUM, (step_id,)).fetchone()
        *columns, kept, earlier = row
        if checksum(earlier if step_id else self.checksum_of(-1), *columns) != kept:
            raise ValueError("a step has changed")
        found_id, parent, number, *texts = columns
        return Step(self, found_id, parent, number, StepText(*texts))

    def check(self) -> None:
        """Refuses broken pages, and a present that is not as it was written. Decodes no step."""
        with self.reading():
            if (verdict := self.value("PRAGMA integrity_check(1)")) != "ok":
                raise ValueError(verdict)
            for name, value, kept in self.db.execute("SELECT * FROM state"):
                if _row_checksum(name, value) != kept:
                    raise ValueError(f"its {name} has changed")
            if self._overall_checksum() != self.value("SELECT checksum FROM place"):
                raise ValueError("its tables do not agree")

    def _overall_checksum(self) -> str:
        """A checksum over all the tables, so that a write of only some of their pages shows."""
        place = self.place()
        state = self.value("SELECT sum(checksum) FROM state")
        return checksum(*place, state, self.checksum_of(self.newest_id()), self.id_at(place.head))

    def holds_the_same_as(self, other: "Tables") -> bool:
        """Compares every byte, so that damage to an old step shows too."""
        return self._contents() == other._contents()

    def _contents(self) -> bytes:
        digest = hashlib.blake2b()
        self.db.text_factory = bytes  # damaged text may not be UTF-8
        try:
            for table in ("place", "state", "steps", "line"):
                for row in self.db.execute(f"SELECT * FROM {table} ORDER BY 1"):
                    digest.update(repr(row).encode())
        finally:
            self.db.text_factory = str
        return digest.digest()

    @contextmanager
    def changing(self) -> Iterator[None]:
        self.db.execute("BEGIN IMMEDIATE")
        with self.db:  # commits, or else rolls back
            yield

    def add_steps(self, first_number: int, steps: Iterable[StepText]) -> None:
        """Ends the present line with these steps. Any that they displace stay in the tree."""
        step_id, parent = self.newest_id(), self.id_at(first_number - 1)
        kept, rows = self.checksum_of(step_id), []
        for number, text in enumerate(steps, first_number):
            step_id += 1
            kept = checksum(kept, step_id, parent, number, *text)
            rows.append((step_id, parent, number, *text, kept))
            parent = step_id
        self.insert_steps(rows)
        self.end_line_with(first_number, [row[0] for row in rows])

    def insert_steps(self, rows: Iterable[tuple[Any, ...]]) -> None:
        self.db.executemany("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)

    def end_line_with(self, first_number: int, step_ids: list[int]) -> None:
        self.db.execute("DELETE FROM line WHERE number >= ?", (first_number,))
        self.db.executemany("INSERT INTO line VALUES (?, ?)", enumerate(step_ids, first_number))

    def set_rows(self, rows: Rows) -> None:
        self.unsaved_rows.update(rows)
        for name, row in rows.items():
            if row is None:
                self.db.execute("DELETE FROM state WHERE name = ?", (name,))
            else:
                value = to_json(row)
                kept = _row_checksum(name, value)
                self.db.execute("REPLACE INTO state VALUES (?, ?, ?)", (name, value, kept))

    def set_place(self, place: JournalPosition) -> None:
        """Must come last in every change, since it writes the checksum of all the tables."""
        self.db.execute("REPLACE INTO place VALUES (1, ?, ?, ?, ?, ?, ?, ?, ?, ?, '')", place)
        self.db.execute("UPDATE place SET checksum = ?", (self._overall_checksum(),))


def _row_checksum(name: str, value: str) -> int:
    return zlib.crc32(f"{name}\0{value}".encode())
