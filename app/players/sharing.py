"""The players' page as the GM's screen runs it. Costs nothing until it is started.

It shows one fight, until the GM shares another or stops it. Quitting only pauses it.
"""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from core.errors import Refusal, os_reason
from core.files import disk
from core.frozen import Value
from core.journal.store.journal import Journal
from core.lines import Span
from core.text import counted

if TYPE_CHECKING:
    from app.players.networks import Room
    from app.players.server import PlayersServer


def _path_of(journal: Journal) -> str:
    return os.path.realpath(journal.path) if journal.path else ""


class Sharing:
    def __init__(self) -> None:
        self._server: PlayersServer | None = None
        self._journal: Journal | None = None  # of the shared fight; it may have been closed
        self._room: Room | None = None
        self._chosen_host = ""
        self._pages_told = 0
        self.name_kit = False
        self.title = ""  # of the shared fight
        self.path = ""  # of its file, if it has one
        self.news: list[str] = []  # what the GM must be told; the teller empties it

    @property
    def address(self) -> str:
        return self._server.address if self._server else ""

    @property
    def local_address(self) -> str:
        """For this laptop's browser, where it works whether or not the room can see it."""
        return self._server.local_address if self._server else ""

    @property
    def lan(self) -> bool:
        return self._server is not None and self._server.lan

    @property
    def host(self) -> str:
        return self._server.host if self._server else ""

    @property
    def pages(self) -> int:
        return self._server.pages if self._server else 0

    @property
    def has_left_the_room(self) -> bool:
        """Whether the page was opened to a network that this machine is no longer on."""
        return bool(self._server and self._room) and not self.lan

    def shows(self, journal: Journal) -> bool:
        return self._server is not None and journal is self._journal

    def status(self, journal: Journal, *, short: bool = False) -> Span:
        """For the title bar."""
        if not self._server:
            return Span("")
        reach = "room" if self.lan else "laptop"
        pages = counted(self.pages, "page")
        if self.shows(journal):
            return Span(f"shared: {reach}, {pages}", "accent")
        text = f"other fight shared: {reach}"
        return Span(text if short else f"{text}, {pages}", "warn")

    def status_with_no_fight_open(self) -> Span:
        if not self._server:
            return Span("")
        return Span(f"a fight is still shared: {'room' if self.lan else 'laptop'}", "warn")

    def is_waiting(self) -> bool:
        """Whether pages may be open with nothing to follow: their fight is shut, or is over."""
        if self._server and self._journal:
            return self._journal.fight.clock.finished
        return bool(load_choices().fight)

    def start(self, journal: Journal) -> None:
        """Shares that fight, with whoever could see the last one until sharing was stopped."""
        from app.players.networks import Room
        from core.players.projection import Projector

        projector = Projector()
        self.title = projector.view(journal).title
        self._projector, self._journal, self.path = projector, journal, _path_of(journal)
        if self._server:
            self.publish(journal)
        else:
            choices = load_choices()
            self.name_kit, self._chosen_host = choices.name_kit, choices.host
            self._room = Room(choices.room) if choices.room else None
            self._serve(self._room.host() if self._room else "")
        self._keep()

    def reach(self, *, lan: bool, host: str = "") -> None:
        """Opens the page to the room, at that address of this machine, or to this laptop only."""
        from app.players.networks import Room, room_network

        self._chosen_host = host or self._chosen_host
        network = room_network(self._chosen_host) if lan else None
        self._serve(network.host if network else "")
        self._room = Room(network.fingerprint) if network else None
        self._keep()

    def resume(self, journal: Journal) -> None:
        """Shares a fight that has just been opened, if it was the shared one."""
        if self._server and self._journal:
            shared = self._journal.place.identity, self.path
        else:
            choices = load_choices()
            shared = choices.fight, choices.path
        if shared == (journal.place.identity, _path_of(journal)):
            self.start(journal)

    def publish(self, journal: Journal) -> None:
        if self._server and self.shows(journal):
            view = self._projector.view(journal, name_kit=self.name_kit)
            self.title = view.title
            self._server.publish(view)

    def set_name_kit(self, name_kit: bool) -> None:
        self.name_kit = name_kit
        if self._server:
            self._server.publish(self._projector.last_view(name_kit=name_kit))
        self._keep()

    def renew_address(self) -> None:
        from app.players import address

        address.renew_secret()
        self._serve(self.host if self.lan else "", resets_usual_port=True)

    def tend(self) -> bool:
        """Is called about once a second. Says whether the GM's screen has anything new to show."""
        if not (self._server and self._journal):
            return False
        if (path := _path_of(self._journal)) != self.path:  # the fight had to move aside
            self.path = path
            self._keep()
        if self._room:
            self.news += self._room.tend(self._server, self._serve)
        told, self._pages_told = self._pages_told, self.pages
        return told != self._pages_told or bool(self.news)

    def stop(self, *, for_good: bool = False) -> None:
        """Closes the page until its fight is next opened."""
        if self._server:
            self._server.stop(for_good=for_good)
            self._server = None

    def end(self) -> None:
        """Closes the page for good."""
        self.stop(for_good=True)
        self._journal, self._room = None, None
        self._remember(fight="", path="", room="")

    def _serve(self, room_host: str, *, resets_usual_port: bool = False) -> None:
        """Starts a new server. With no `room_host`, it serves this laptop only."""
        from app.players.server import PlayersServer

        usual = load_choices().port
        was = self._server.port if self._server else usual
        self.stop()
        view = self._projector.last_view(name_kit=self.name_kit)
        self._server = PlayersServer(view, port=None, host=room_host, usual_port=was)
        if resets_usual_port or not usual:
            self._remember(port=self._server.port)
        elif self._server.port != was:
            self.news.append(f"Port {was} is busy, so for now the players' page has a new address")

    def _keep(self) -> None:
        assert self._journal
        self._remember(
            fight=self._journal.place.identity,
            path=self.path,
            host=self._chosen_host,
            room=self._room.fingerprint if self._room else "",
            name_kit=self.name_kit,
        )

    def _remember(self, **changes: object) -> None:
        if fault := keep_choices(**changes):
            self.news.append(f"How the page is shared is not kept for next time: {fault}")


# What the GM has chosen about sharing, kept in the data folder from one run to the next.


class Choices(Value):
    fight: str = ""  # the identity of the shared fight
    path: str = ""  # of its file, since copies have the same identity
    port: Annotated[int, Field(ge=0, le=65535)] = 0  # of the table's address
    host: str = ""  # this machine's address, if the GM chose among several
    room: str = ""  # the fingerprint of the network that the page is opened to
    name_kit: bool = False


def _file() -> Path:
    return disk.data_folder() / "sharing.json"


def load_choices() -> Choices:
    """Without a sound file nothing is shared, which is always safe."""
    try:
        return Choices.model_validate_json(_file().read_bytes())
    except (OSError, ValueError):
        return Choices.model_construct()


def keep_choices(**changes: object) -> str | None:
    """Returns the reason if the choices could not be written."""
    stored = load_choices()
    if (changed := stored.but(**changes)) == stored:
        return None
    try:
        _file().parent.mkdir(parents=True, exist_ok=True)
        disk.write_text(_file(), changed.model_dump_json(indent=2), overwrite=True)
    except (OSError, Refusal) as error:
        return os_reason(error)
    return None
