"""What sync tools, tidy-ups and crashes do to a fight's files."""

import os
import random
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from core.errors import UnusableFile
from core.journal.store.fight_file import FightFile, sidecar
from core.journal.store.history import History
from core.journal.store.journal import Journal
from core.session import Session
from tests.support.table import Table

RELEASED = Path(__file__).parents[1] / "fixtures" / "fight-format-1.fight"


def swap_in(path, content):
    """By rename, as sync tools do."""
    Path(f"{path}.part").write_bytes(content)
    Path(f"{path}.part").replace(path)


def overwrite(path, content):
    """In place, as cp does."""
    path.write_bytes(content)


def folder_contents(folder=Path()):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def commands_in(path):
    """The steps that are done, read from a copy of that file alone."""
    with closing(FightFile(path)) as file:
        tables = file.copy()
    assert not file.was_recovered
    history = History(tables.fight(), tables.place(), tables)
    history.fight_at(0)
    return [step.command for step in history.logged(1, history.place.cursor)]


def play(path, *commands):
    with closing(Session(Journal.resume(path))) as session:
        Table(session).do("show", *commands)
        assert session.journal.save_fault is None
        return session.journal


def played_elsewhere(content, *commands):
    elsewhere = Path(os.environ["SCUFFLE_HOME"]).with_name("elsewhere.fight")
    elsewhere.write_bytes(content)
    play(elsewhere, *commands)
    return elsewhere.read_bytes()


def released_fight_with_log(path, *statements):
    """As release 1.0.0 left a fight when it was killed: the last changes are only in the -wal."""
    live = Path(shutil.copyfile(RELEASED, "live.db"))
    with closing(sqlite3.connect(live, isolation_level=None)) as db:
        db.execute("PRAGMA journal_mode = WAL")
        for statement in statements:
            db.execute(statement)
        shutil.copy(live, path)
        for kind in ("wal", "shm"):
            shutil.copy(sidecar(live, kind), sidecar(path, kind))
    live.unlink()


def released_note(number, text, revision_by=1):
    """The statements by which release 1.0.0 would store a step that changes no row."""
    return (
        f"DELETE FROM steps WHERE number >= {number}",
        f"INSERT INTO steps VALUES ({number}, 'note {text}', '[]', '{{}}', '{{}}')",
        f"UPDATE place SET cursor = {number}, head = {number}, "
        f"revision = revision + {revision_by}, saved_at = saved_at + {revision_by}",
    )


def rollback_journal_for(path):
    """The -journal that a kill would leave, in the middle of the next write to that file."""
    live = Path(shutil.copyfile(path, "live.db"))
    with closing(sqlite3.connect(live, isolation_level=None)) as db:
        db.executescript("PRAGMA synchronous = OFF; BEGIN")  # the journal is then valid at once
        db.execute("UPDATE place SET cursor = cursor + 1")
        for table in ("state", "steps", "line"):
            db.execute(f"DELETE FROM {table}")
        journal = sidecar(live, "journal").read_bytes()
    live.unlink()
    return journal


class Gremlin:
    """Does one thing at a time to an open fight's files, and remembers whose play must survive."""

    def __init__(self, folder, seed):
        self.folder, self.random = folder, random.Random(seed)
        self.copies = []
        self.others = {}  # path to the bytes that somebody else put there
        self.done = set()

    def strike(self, path):
        if path in self.others:
            return  # Scuffle has yet to notice the last one
        mishap = self.random.choice(self.MISHAPS)
        if path.exists():
            self.copies.append(path.read_bytes())
            self.done.add(mishap.__name__)
            mishap(self, path)

    def check_others_are_untouched(self):
        assert {path: path.read_bytes() for path in self.others} == self.others

    def _put(self, path, content):
        self.random.choice((swap_in, overwrite))(path, content)

    def delete(self, path):
        path.unlink()

    def delete_folder(self, path):
        self.check_others_are_untouched()
        self.others.clear()
        shutil.rmtree(self.folder)

    def delete_lock(self, path):
        Path(f"{path}.lock").unlink(missing_ok=True)

    def same_copy(self, path):
        self._put(path, self.copies[-1])

    def older_copy(self, path):
        self._put(path, self.random.choice(self.copies))

    def newer_copy(self, path):
        self.others[path] = played_elsewhere(self.copies[-1], f"note away {len(self.copies)}")
        self._put(path, self.others[path])

    def another_fight(self, path):
        self.others[path] = RELEASED.read_bytes()
        self._put(path, self.others[path])

    def half_a_copy(self, path):
        self.others[path] = self.copies[-1][: self.random.randrange(len(self.copies[-1]) // 2)]
        self._put(path, self.others[path])

    def second_scuffle(self, path):
        self.delete_lock(path)
        with suppress(UnusableFile):  # the first may have taken its lock back already
            play(path, f"note second {len(self.copies)}")
            self.others[path] = path.read_bytes()

    MISHAPS = (
        delete,
        delete_folder,
        delete_lock,
        same_copy,
        older_copy,
        newer_copy,
        another_fight,
        half_a_copy,
        second_scuffle,
    )
