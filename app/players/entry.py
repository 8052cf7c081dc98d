"""`scuffle watch` and `scuffle serve`."""

import os
import time
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from app.players.networks import Network, Room, networks, room_network
from app.players.sharing import keep_choices, load_choices
from core.errors import Refusal, UnusableFile
from core.files import disk
from core.journal.store import fight_list
from core.journal.store.fight_file import is_fight_file
from core.players.follower import Follower
from core.players.wording import plain_view
from core.text import listed, printable

_POLL_SECONDS = 0.01
_SECONDS_BETWEEN_READINGS = 1.0


def _fight_at_the_table() -> Path:
    """The latest fight that has begun or was shared. Any other may be a surprise to come."""
    shared = load_choices().path
    for one in fight_list.list_fights().cards:
        if one.fight.clock.begun or os.path.realpath(one.path) == shared:
            return one.path
    raise UnusableFile("no fight has begun or been shared yet; name the one to show")


def _fight_path(name: str | None) -> Path:
    """An encounter's name stands for its unfinished fight."""
    if name is None:
        return _fight_at_the_table()
    path = disk.locate(name)
    if is_fight_file(path) or path.suffix.lower() not in disk.YAML_SUFFIXES:
        return path
    if unfinished := fight_list.unfinished_fight(fight_list.list_fights(), path):
        return unfinished
    raise UnusableFile(f"{name}: no fight is in progress from this encounter; start one first")


class KitSwitch:
    """Whether the heroes' powers, gear and facts are named. The GM's screen can change it."""

    def __init__(self, always: bool) -> None:
        self._always = always
        self._next_reading = time.monotonic()
        self._is_on = False

    def __call__(self) -> bool:
        if (now := time.monotonic()) >= self._next_reading:
            self._next_reading = now + _SECONDS_BETWEEN_READINGS
            self._is_on = self._always or load_choices().name_kit
        return self._is_on


def watch(options: Namespace) -> int:
    follower = Follower(_fight_path(options.fight), name_kit=KitSwitch(options.gear))
    if options.once:
        print(plain_view(follower.view), end="")
        return 0
    from app.launch import need_terminal
    from app.players.watch import WatchApp

    need_terminal("scuffle watch --once")
    WatchApp(follower).run()
    return 0


def _network_asked_for(options: Namespace, chosen: str) -> Network | None:
    if options.host is None:
        return room_network(chosen) if options.lan else None
    if not options.lan:
        raise Refusal("--host chooses the address that the room is given, so it needs --lan")
    hosts = [network.host for network in networks()]
    if options.host not in hosts:
        has = listed(hosts) or "none"
        raise Refusal(printable(f"this machine has no address {options.host}; it has {has}"))
    return room_network(options.host)


def _tell_the_room(address: str, host: str) -> None:
    from app.players.address import qr_ansi

    print(qr_ansi(address))
    print(f"If that does not scan, open {address}join")
    for network in networks():
        if network.host != host:
            print(printable(f"For phones on {network.name}, use --host {network.host}"))


def serve(options: Namespace) -> int:
    path, choices = _fight_path(options.fight), load_choices()
    follower = Follower(path, name_kit=KitSwitch(options.gear))
    from app.players.server import PlayersServer

    network = _network_asked_for(options, choices.host)
    room = Room(network.fingerprint) if network else None
    host = network.host if network else ""
    server = PlayersServer(follower.view, port=options.port, host=host, usual_port=choices.port)

    def serve_to(host: str) -> None:
        nonlocal server
        server.stop()
        server = PlayersServer(follower.view, port=server.port, host=host)

    print(server.address)
    print(printable(f"Showing {follower.view.title}, from {path}"))
    if options.port is None and not choices.port:
        keep_choices(port=server.port)
    elif options.port is None and server.port != choices.port:
        print(f"Port {choices.port} is busy, so this is not the table's usual address.")
    if options.lan:
        _tell_the_room(server.address, server.host)
    reach = "Anyone on this network with that address" if options.lan else "Only this machine"
    print(f"{reach} can see the players' view. Ctrl+C stops.", flush=True)
    with suppress(KeyboardInterrupt):
        while True:
            time.sleep(_POLL_SECONDS)
            if follower.poll():
                server.publish(follower.view)
            for news in room.tend(server, serve_to) if room else ():
                print(news, flush=True)
    server.stop()
    return 0
