"""Keeps a file that holds the whole fight, whatever other programs do to the folder.

The fight's tables are in memory, and the file is a copy of them. So a file that is deleted or
replaced can be written again, with all its history.
"""

import os
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from core.errors import UnusableFile
from core.files import disk
from core.journal.store import fight_file
from core.journal.store.fight_file import FightFile, FileStamp, Flush, sidecar, stamp_if_there
from core.journal.store.tables import FORMAT, JournalPosition, Tables, Unreadable
from core.text import printable

DISK_TROUBLE = (OSError, sqlite3.Error, UnusableFile)
_TRIES = 3  # for a file that another program changes while it is being saved


class FightInUse(UnusableFile):
    """Another Scuffle has the fight open."""


class FightLock:
    """Keeps a second Scuffle out. It is a courtesy, since every write checks the file anyway."""

    def __init__(self, fight: Path) -> None:
        self._path = Path(f"{fight}.lock")
        self._lock = FileLock(self._path, timeout=0)
        self._inode: int | None = None

    def claim(self) -> bool:
        """False if another Scuffle holds it. A lock whose file has been deleted is taken anew."""
        with suppress(OSError):
            if self._lock.is_locked and self._path.stat().st_ino == self._inode:
                return True
        self.release()
        try:
            self._lock.acquire()
            self._inode = self._path.stat().st_ino
        except Timeout:
            return False
        except (OSError, NotImplementedError):
            pass  # nobody can lock it, and if the disk is at fault the next write will say so
        return True

    def release(self) -> None:
        with suppress(OSError):
            self._lock.release()


class Saver:
    def __init__(
        self, path: Path, tables: Tables, notify: Callable[[str], None], source: FightFile | None
    ) -> None:
        """`source` is the file that the tables have just been read from, for a resumed fight."""
        self.path = Path(os.path.realpath(path))
        self._tables = tables
        self._notify = notify
        self._lock = FightLock(self.path)
        if not self._lock.claim():
            advice = f"to follow it from here, use: scuffle watch {self.path}"
            raise FightInUse(
                printable(f"{self.path}: another Scuffle has this fight open; {advice}")
            )
        # The file's position and stamp when it was last known to hold this fight.
        self._saved = tables.place() if source else None
        self._seen = source.stamp if source and not source.was_recovered else None
        self._tried: set[JournalPosition] = set()  # later writes, which may have landed
        self._mode = source.stamp.mode if source else None
        self._flush: Flush | None = None

    @property
    def is_at_risk(self) -> bool:
        """Whether some of the fight is not known to be in the file."""
        return self._seen is None or self._saved != self._tables.place()

    def start_saving(self) -> None:
        """Starts the write in another thread. `save` finishes it, and deals with any trouble."""
        if self._flush or not (self._saved and self._seen and self._seen.format == FORMAT):
            return
        with suppress(*DISK_TROUBLE):
            if self._lock.claim() and stamp_if_there(self.path) == self._seen:
                self._need_write_access()
                self._tried.add(self._tables.place())
                self._flush = Flush(self.path, self._tables, self._saved)

    def save(self) -> None:
        """Nearly free when there is nothing to do. Raises if the fight is in no file."""
        flush, self._flush = self._flush, None
        if flush and flush.wait():
            self._confirm()
        for _ in range(_TRIES):
            has_lock = self._lock.claim()
            found = stamp_if_there(self.path)
            try:
                if found is None or found != self._seen:
                    self._deal_with_change(found, has_lock)
                elif self.is_at_risk:
                    self._catch_up()
                if not self.is_at_risk:
                    self._need_write_access()  # so that the GM hears of it before the next step
                    return
            except DISK_TROUBLE:
                if stamp_if_there(self.path) in (found, self._seen or found):
                    raise  # nobody has touched the file meanwhile, so trying again is no use
        raise OSError("another program keeps changing the file")

    def _need_write_access(self) -> None:
        if not os.access(self.path, os.W_OK):
            raise PermissionError("the file is read-only")
        if not os.access(self.path.parent, os.W_OK):
            raise PermissionError("its folder is read-only")

    def _catch_up(self) -> None:
        assert self._saved and self._seen
        self._need_write_access()
        if self._seen.format < FORMAT:
            self._write_whole(overwrite=True)
            return
        self._tried.add(self._tables.place())
        try:
            fight_file.bring_up_to_date(self.path, self._tables, self._saved)
        except (sqlite3.Error, UnusableFile) as error:
            if not _shows_damage(error):
                raise
            self._seen = None
        else:
            self._confirm()

    def _confirm(self) -> None:
        """A write counts only once it has been read back from the path."""
        self._seen = None
        seen = stamp_if_there(self.path)
        # This checksum covers all the tables, and is nearly always among the bytes just read.
        overall: str = self._tables.value("SELECT checksum FROM place")
        if seen and not seen.logs and overall.encode() in seen.start:
            self._note_saved(seen)
            return
        try:
            with closing(FightFile(self.path)) as file:
                if file.was_recovered or file.place() != self._tables.place():
                    return
        except UnusableFile:
            return
        self._note_saved(seen)

    def _note_saved(self, seen: FileStamp | None) -> None:
        self._seen, self._saved = seen, self._tables.place()
        self._tried.clear()
        self._tables.unsaved_rows.clear()
        if seen:
            self._mode = seen.mode

    def _write_whole(self, *, overwrite: bool) -> None:
        self._tried.add(self._tables.place())
        fight_file.write_whole(self.path, self._tables, self._mode, overwrite=overwrite)
        self._confirm()

    def _deal_with_change(self, found: FileStamp | None, has_lock: bool) -> None:
        """The file is not as we left it. It is overwritten only if that would lose nothing."""
        self._seen = None
        if (real := Path(os.path.realpath(self.path))) != self.path:
            has_lock = self._change_path(real)  # it was moved, and a link left in its place
        if not has_lock:
            self._move_aside("is open in another Scuffle")
        elif found is None:
            self._write_missing()
        elif self._saved is None and not found.size and self.path.is_file():
            self._write_whole(overwrite=True)
        else:
            self._compare_with_file()

    def _write_missing(self) -> None:
        was_saved = self._saved is not None
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._lock.claim()
        self._write_whole(overwrite=False)
        if was_saved:
            self._say(f"{self.path.name} had gone, so it has been written again, whole")

    def _compare_with_file(self) -> None:
        try:
            with closing(FightFile(self.path)) as file:
                theirs = file.copy()
        except Unreadable:
            raise
        except UnusableFile:
            self._move_aside("has been damaged, or replaced by another file")
            return
        if theirs.place().identity != self._tables.place().identity:
            self._move_aside("now holds another fight")
        elif not self._is_an_earlier_copy(theirs):
            self._move_aside("has been played on elsewhere")
        elif not file.was_recovered and theirs.holds_the_same_as(self._tables):
            self._note_saved(file.stamp)
        else:
            self._need_write_access()
            self._keep_what_the_log_held(file)
            was_older = self._saved is not None and self._saved.is_later_than(theirs.place())
            self._write_whole(overwrite=True)
            if was_older:
                self._say(f"An older copy had replaced {self.path.name}; it is up to date again")

    def _is_an_earlier_copy(self, theirs: Tables) -> bool:
        place = theirs.place()
        if not self._tables.has_every_step_of(theirs):
            return False
        return place in self._tried or bool(self._saved and not place.is_later_than(self._saved))

    def _keep_what_the_log_held(self, file: FightFile) -> None:
        if file.rival and not self._tables.has_every_step_of(file.rival):
            path = self._write_beside(self.path, file.rival)
            self._say(f"{self.path.name} and its log held different play; the earlier is in {path}")
        if file.has_stray_log:
            stray = _first_free(sidecar(self.path, f"wal-unmatched-{n}") for n in count(1))
            sidecar(self.path, "wal").rename(stray)
            self._say(f"A log that did not fit {self.path.name} has been set aside as {stray.name}")

    def _write_beside(self, beside: Path, tables: Tables) -> Path:
        path = _first_free(disk.kept_path(beside, n) for n in count(1))
        fight_file.write_whole(path, tables, self._mode, overwrite=False)
        return path

    def _move_aside(self, why: str) -> None:
        taken = self.path
        path = self._write_beside(taken, self._tables)
        self._change_path(path)
        self._tried.add(self._tables.place())
        self._confirm()
        self._say(f"This fight is now saved as {path.name}, beside {taken.name}, which {why}")

    def _change_path(self, path: Path) -> bool:
        """False if another Scuffle has the new path open."""
        self._lock.release()
        self.path, self._lock = path, FightLock(path)
        self._tables.name = str(path)
        return self._lock.claim()

    def rescue(self) -> None:
        """Writes the fight to the data folder, as a last resort when its own folder fails."""
        disk.fights_folder().mkdir(parents=True, exist_ok=True)
        path = self._write_beside(disk.fights_folder() / self.path.name, self._tables)
        self._say(f"{self.path.name} could not be saved, so the whole fight is in {path}")

    def _say(self, notice: str) -> None:
        self._notify(printable(notice))

    def close(self) -> None:
        self._lock.release()


def _shows_damage(error: Exception) -> bool:
    if isinstance(error, UnusableFile):
        return not isinstance(error, Unreadable)
    return not isinstance(error, sqlite3.OperationalError)


def _first_free(paths: Iterable[Path]) -> Path:
    return next(path for path in paths if not os.path.lexists(path))
