"""Follows a fight that another process is running, without ever writing to it."""

from pathlib import Path

from core.errors import UnusableFile
from core.players.projection import project
from core.players.view import PlayersView
from core.storage.fight_file import FightFile
from core.storage.history import History


class Follower:
    def __init__(self, path: Path) -> None:
        self._file = FightFile(path)
        self._revision = -1
        try:
            self.view = self._read()
        except UnusableFile:
            self.close()
            raise

    def _read(self) -> PlayersView:
        with self._file.one_moment():
            place = self._file.place()
            view = project(History(self._file.fight(), place, self._file))
        self._revision = place.revision
        return view

    def poll(self) -> bool:
        """Says whether the players have something new to see."""
        before = self.view
        try:
            if self._file.place().revision != self._revision:
                self.view = self._read()
        except UnusableFile:
            return False  # the last good view stays up, and the next poll tries again
        return self.view != before

    def close(self) -> None:
        self._file.close()
