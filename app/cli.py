"""The `scuffle` program. Each call imports only what it uses, so that it starts at once."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from app import __version__
from core.errors import Refusal, os_reason
from core.model.games import GAMES

UNUSABLE = 2
INTERRUPTED = 130
_FILE_HELP = "an encounter, a fight or an example's name"


def _add_party_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--party", metavar="FILE", help="bring in the heroes of that file first")


def _add_fight_options(parser: argparse.ArgumentParser) -> None:
    _add_party_option(parser)
    parser.add_argument("--fight", metavar="PATH", help="open that fight file, or create it")
    parser.add_argument("--seed", type=int, metavar="N", help="make the dice repeatable")


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _subcommands() -> dict[str, argparse.ArgumentParser]:
    """Each names its handler as module:function, to be imported only if it is called."""
    parsers = {}

    def add(name: str, handler: str, description: str) -> argparse.ArgumentParser:
        parsers[name] = argparse.ArgumentParser(f"scuffle {name}", description=description)
        parsers[name].set_defaults(handler=handler)
        return parsers[name]

    run = add("run", "app.headless:run", "answer commands from standard input, a line each")
    run.add_argument("file", metavar="FILE", help=_FILE_HELP)
    run.add_argument("--json", action="store_true", help="answer each with one line of JSON")
    _add_fight_options(run)

    check = add("check", "app.headless:check", "validate encounter files")
    check.add_argument("files", metavar="FILE", nargs="+")
    check.add_argument("--strict", action="store_true", help="treat a warning as a fault")
    _add_party_option(check)

    party = add("party", "app.launch:downtime", "open a party's downtime screen")
    party.add_argument("file", metavar="FILE", nargs="?", help="default: the current party")
    party.add_argument("--seed", type=int, metavar="N", help="make the dice repeatable")

    table = add(
        "import", "app.headless:import_table", "print a table or a bestiary as an encounter file"
    )
    table.add_argument(
        "file",
        metavar="FILE",
        help="CSV, TSV, xlsx, Markdown, a bestiary in JSON or a stat block; FILE#NAME is one "
        "sheet, one monster, or the tables under one heading; - is standard input",
    )
    table.add_argument("--rules", choices=GAMES, help="the game")
    table.add_argument("--output", metavar="FILE", help="write it to that new file instead")
    table.add_argument("--roster", action="store_true", help="keep a bestiary for every fight")

    add("examples", "app.headless:examples", "list the bundled examples")
    add("schema", "app.headless:schema", "print the JSON Schema of encounter files")

    watch = add("watch", "app.players.entry:watch", "show the players' view in this terminal")
    watch.add_argument("--once", action="store_true", help="print it as plain text and stop")
    serve = add("serve", "app.players.entry:serve", "show the players' view as a web page")
    serve.add_argument("--port", type=_port, metavar="N", help="default 8420; 0 takes any free one")
    serve.add_argument("--lan", action="store_true", help="open it to the room, with a QR code")
    serve.add_argument("--host", metavar="ADDRESS", help="with --lan, the address to give the room")
    for parser in (watch, serve):
        parser.add_argument(
            "--gear",
            action="store_true",
            help="show powers, gear, facts, counters and conditions' text",
        )
        parser.add_argument(
            "fight",
            metavar="FIGHT",
            nargs="?",
            help="default: the latest that has begun or been shared",
        )

    forecast = add("forecast", "app.forecasting:forecast", "play an encounter many times")
    forecast.add_argument("file", metavar="FILE", help=_FILE_HELP)
    forecast.add_argument("--fights", type=int, default=1000, metavar="N", help="default 1000")
    forecast.add_argument("--seed", type=int, metavar="N", help="make the answer repeatable")
    forecast.add_argument(
        "--cores", type=int, choices=range(1, 257), metavar="N", help="default: all"
    )
    forecast.add_argument("--json", action="store_true", help="print one line of JSON")
    forecast.add_argument(
        "--tactics", choices=("sharp", "loose"), default="sharp", help="loose picks any target"
    )
    forecast.add_argument(
        "--vary",
        action="append",
        default=[],
        metavar="WHO.FIELD=A..B",
        help="try each value, as in thug.count=2..8 or vex.stamina=20..60/5",
    )
    forecast.add_argument(
        "--target", metavar="CHANCE", help="with --vary: the heroes' chance to aim for, as 0.75"
    )
    _add_party_option(forecast)
    return parsers


def _main_parser(subcommands: dict[str, argparse.ArgumentParser]) -> argparse.ArgumentParser:
    others = (f"  scuffle {name:9} {parser.description}" for name, parser in subcommands.items())
    parser = argparse.ArgumentParser(
        "scuffle",
        description="A combat tracker for the game master. With no FILE, opens the start screen.",
        epilog="other calls (each takes --help):\n" + "\n".join(others),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", metavar="FILE", nargs="?", help=_FILE_HELP)
    parser.add_argument("--new", action="store_true", help="start afresh; the old fight is kept")
    _add_fight_options(parser)
    parser.add_argument(
        "--version",
        action="store_const",
        dest="handler",
        const="app.cli:version",
        help="print the version and stop",
    )
    parser.set_defaults(handler="app.launch:play")
    return parser


def version(options: argparse.Namespace) -> int:
    print(f"scuffle {__version__}")
    return 0


def _reader_has_gone(error: OSError) -> bool:
    """Windows calls a closed pipe an invalid argument, as it does a bad name for a file."""
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def _use_utf_8() -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8", errors="surrogateescape")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def _parse(words: Sequence[str]) -> argparse.Namespace:
    """argparse's own subcommands would not allow a bare `scuffle FILE` beside them."""
    subcommands = _subcommands()
    if words and words[0] in subcommands:
        return subcommands[words[0]].parse_args(words[1:])
    return _main_parser(subcommands).parse_args(words)


def main(arguments: Sequence[str] | None = None) -> int:
    _use_utf_8()
    # Otherwise pydantic looks for plugins in every installed package, which slows the launch.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    options = _parse(sys.argv[1:] if arguments is None else arguments)
    module, _, function = options.handler.partition(":")
    try:
        status = int(getattr(import_module(module), function)(options))
        if sys.stdout:
            sys.stdout.flush()  # here, where a failure can still be reported
        return status
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return UNUSABLE
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if not _reader_has_gone(error):
            print(f"scuffle had to stop: {os_reason(error)}", file=sys.stderr)
        # This keeps the flush at exit from failing as well.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        return 1
