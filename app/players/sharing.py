"""The players' page as the fight screen runs it. Costs nothing until it is started."""

from typing import TYPE_CHECKING

from core.players.projection import project
from core.storage.journal import Journal

if TYPE_CHECKING:
    from app.players.server import PlayersServer


class Sharing:
    def __init__(self) -> None:
        self._server: PlayersServer | None = None
        self.lan = False

    @property
    def address(self) -> str:
        return self._server.address if self._server else ""

    def start(self, journal: Journal, *, lan: bool) -> None:
        from app.players.server import PlayersServer

        self.stop()
        self._server = PlayersServer(project(journal), journal.path, port=None, lan=lan)
        self.lan = lan

    def publish(self, journal: Journal) -> None:
        if self._server:
            self._server.publish(project(journal))

    def stop(self) -> None:
        if self._server:
            self._server.stop()
            self._server = None
