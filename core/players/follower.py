"""Follows a fight that another process is running, without ever writing a file."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from core.errors import UnusableFile
from core.files.disk import kept_path
from core.journal.store.fight_file import FightFile, FileStamp, stamp_if_there
from core.journal.store.history import History
from core.journal.store.tables import JournalPosition, Unreadable
from core.players.projection import Projector
from core.players.view import PlayersView


class Follower:
    """Follows the fight rather than the path, since the GM's Scuffle may save it elsewhere."""

    def __init__(self, path: Path, *, name_kit: Callable[[], bool] = lambda: False) -> None:
        """`name_kit` is asked at every poll, since the GM may change that choice."""
        self._ask_name_kit, self._name_kit = name_kit, name_kit()
        self._projector = Projector()
        self._named = self.path = Path(os.path.realpath(path))
        self._seen: dict[Path, FileStamp | None] = {}
        self._places: dict[Path, JournalPosition] = {}  # the furthest seen in each file
        for candidate in self._candidates():
            with suppress(OSError):
                self._seen[candidate] = stamp_if_there(candidate)
        with closing(FightFile(path)) as file:
            self.view = self._show(self.path, self._history(file))

    def _candidates(self) -> Iterator[Path]:
        yield self._named
        for copy in count(1):
            path = kept_path(self._named, copy)
            if not (path in self._seen or os.path.lexists(path)):
                return
            if path != self._named:
                yield path

    @staticmethod
    def _history(file: FightFile) -> History:
        tables = file.copy() if file.format == 1 else file  # its steps must be converted first
        return History(tables.fight(), tables.place(), tables)

    def _show(self, path: Path, history: History) -> PlayersView:
        # The steps of another copy may not be those that we have read.
        projector = self._projector if path == self.path else Projector()
        view = projector.view(history, name_kit=self._name_kit)
        self._projector = projector
        self.path, self._identity = path, history.place.identity
        self._places[path] = history.place
        return view

    def poll(self) -> bool:
        """Says whether the players have something new to see."""
        before = self.view
        if self._ask_name_kit() != self._name_kit:
            self._name_kit = not self._name_kit
            self.view = self._projector.last_view(name_kit=self._name_kit)
        for path in list(self._candidates()):
            # Through any trouble the last good view stays up, and the next poll tries again.
            with suppress(OSError, Unreadable):
                found = stamp_if_there(path)
                if found != self._seen.get(path):
                    self._look_at(path)
                    self._seen[path] = found
        return self.view != before

    def _look_at(self, path: Path) -> None:
        try:
            with closing(FightFile(path)) as file:
                history = self._history(file)
                if self._is_news(path, history.place):
                    self.view = self._show(path, history)
        except Unreadable:
            raise
        except UnusableFile:
            pass  # missing or half copied: there is nothing to see until it changes again

    def _is_news(self, path: Path, place: JournalPosition) -> bool:
        last = self._places.get(path)
        if last is None or last.identity != place.identity:
            self._places[path] = place
            return place.identity == self._identity
        # An older copy that is put back is no news, unless somebody then plays on from it.
        is_being_played = place.revision > last.revision or place.saved_at > last.saved_at
        # Another fight is followed only if it is played in the very file that ours was in.
        return is_being_played and (place.identity == self._identity or path == self.path)
