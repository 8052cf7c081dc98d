"""`scuffle` and `scuffle FILE`."""

import os
import sys
from argparse import Namespace

from core.errors import Refusal

# Textual reads this as it is imported. Its 100 ms would make every Escape feel slow.
os.environ.setdefault("ESCDELAY", "20")


def in_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def need_terminal(instead: str) -> None:
    if not in_terminal():
        raise Refusal(f"this needs a terminal; without one, use: {instead}")


def play(options: Namespace) -> int:
    from app.opening import open_session

    opened = None
    if options.file or options.fight:
        opened = open_session(
            options.file, options.fight, options.seed, new=options.new, keep=in_terminal()
        )
    need_terminal("scuffle run FILE")

    from app.tui import ScuffleApp

    app = ScuffleApp(opened, options.seed)
    try:
        app.run()
    finally:
        app.close_fight()
        app.sharing.stop()
    return app.return_code or 0
