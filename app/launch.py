"""`scuffle`, `scuffle FILE` and `scuffle party`."""

import gc
import os
import sys
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from core.errors import Refusal, UnusableFile
from core.files.disk import fights_folder, real_path
from core.text import printable

if TYPE_CHECKING:
    from app.opening import Opened
    from app.tui import ScuffleApp
    from core.session import Session

# Textual reads these two as it is imported. By default an Escape waits 100 ms, and a repaint may
# wait a sixtieth of a second. The faster frame clock stops while nothing changes.
os.environ.setdefault("ESCDELAY", "20")
os.environ.setdefault("TEXTUAL_FPS", "240")
# Otherwise pydantic reads the metadata of every installed package, in search of plugins.
os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")


def in_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def need_terminal(instead: str) -> None:
    if not in_terminal():
        raise Refusal(f"this needs a terminal; without one, use: {instead}")


def _open_unless_it_needs_mending(
    open_it: "Callable[[], Opened]",
) -> "Opened | Callable[[], Opened]":
    """For a file with a faulty line, gives `open_it` back. The screen then offers to mend it."""
    try:
        return open_it()
    except UnusableFile as unusable:
        if not (unusable.faults and in_terminal()):
            raise
        return open_it


def play(options: Namespace) -> int:
    gc.disable()  # starting up makes no garbage worth the time that it takes to look for it
    from app.config import Settings
    from app.opening import open_session
    from core.files.disk import existing
    from core.files.encounters.reader import read_party

    opened, settings = None, Settings.load()
    party = existing(options.party) if options.party else None
    if options.file or options.fight:
        open_it = partial(
            open_session,
            options.file,
            options.fight,
            options.seed,
            new=options.new,
            keep=in_terminal(),
            party=options.party,
            spare_party=settings.config.party,
        )
        opened = _open_unless_it_needs_mending(open_it)
    elif party:
        read_party(party)
    need_terminal("scuffle run FILE")

    from app.tui import ScuffleApp

    app = ScuffleApp(opened, options.seed)
    if party:
        app.remember_party(real_path(party))
    return _run(app)


def downtime(options: Namespace) -> int:
    """`scuffle party`."""
    gc.disable()
    from app.config import Settings
    from app.opening import open_downtime
    from core.files.disk import existing
    from core.files.encounters.reader import read_party

    if not (name := options.file or Settings.load().config.party):
        raise Refusal("there is no current party; name its file, or make one on the start screen")
    path = existing(name)
    if not in_terminal():
        read_party(path)  # so that its faults are told even there
    need_terminal("scuffle run FILE, with rest, gather and party save")
    opened = _open_unless_it_needs_mending(partial(open_downtime, path, options.seed))

    from app.tui import ScuffleApp

    return _run(ScuffleApp(opened, options.seed, in_downtime=True))


def _how_to_resume(session: "Session") -> str:
    """Nothing for a fight that is over, or in which nothing was done."""
    journal, fight = session.journal, session.fight
    if not (journal.path and journal.place.head) or journal.save_fault or fight.clock.finished:
        return ""
    if journal.path.parent == fights_folder():
        return f"{fight.setup.name} is saved. Start Scuffle again, and it is on the first screen."
    return f'{fight.setup.name} is saved. To go on with it, run: scuffle "{journal.path}"'


def _run(app: "ScuffleApp") -> int:
    gc.freeze()
    gc.enable()
    try:
        app.run()
        if app.desk and (farewell := _how_to_resume(app.desk.session)):
            print(printable(farewell))
    finally:
        app.close_fight()
        app.sharing.stop()
    return app.return_code or 0
