"""`scuffle watch` and `scuffle serve`."""

import time
from argparse import Namespace
from contextlib import closing, suppress
from pathlib import Path

from core.errors import UnusableFile
from core.players.follower import Follower
from core.players.wording import plain_view
from core.storage import files, shelf
from core.storage.fight_file import is_fight_file

_POLL_SECONDS = 0.02


def _fight_path(name: str | None) -> Path:
    """An encounter's name stands for its unfinished fight."""
    if name is None:
        return shelf.latest_fight()
    path = files.locate(name)
    if is_fight_file(path) or path.suffix.lower() not in files.YAML_SUFFIXES:
        return path
    if unfinished := shelf.unfinished_fight(shelf.read_shelf(), path):
        return unfinished
    raise UnusableFile(f"{name}: no fight is in progress from this encounter; start one first")


def watch(options: Namespace) -> int:
    with closing(Follower(_fight_path(options.fight))) as follower:
        if options.once:
            print(plain_view(follower.view), end="")
            return 0
        from app.launch import need_terminal
        from app.players.watch import WatchApp

        need_terminal("scuffle watch --once")
        WatchApp(follower).run()
    return 0


def serve(options: Namespace) -> int:
    path = _fight_path(options.fight)
    with closing(Follower(path)) as follower:
        from app.players.address import qr_lines
        from app.players.server import PlayersServer

        server = PlayersServer(follower.view, path, port=options.port, lan=options.lan)
        print(server.address)
        if options.lan:
            print(*(f"\x1b[97;40m{row}\x1b[0m" for row in qr_lines(server.address)), sep="\n")
        reach = "Anyone on this network with that address" if options.lan else "Only this machine"
        print(f"{reach} can see the players' view. Ctrl+C stops.", flush=True)
        with suppress(KeyboardInterrupt):
            while True:
                time.sleep(_POLL_SECONDS)
                if follower.poll():
                    server.publish(follower.view)
        server.stop()
    return 0
