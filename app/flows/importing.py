"""Bringing in a table, from a file or a paste, once the GM has seen how it is read."""

import os
import tempfile
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from app.desk import Desk
from app.dialogs.ask import TextPrompt
from app.dialogs.chooser import Choice, Chooser
from app.dialogs.dialog import warning_lines
from app.dialogs.pager import Offers, Pager
from app.drawing.layout import columns
from app.flows import cast
from core.commands.words import as_word
from core.errors import Refusal, UnusableFile
from core.files.disk import expanded
from core.files.encounters.roster import keep_monsters
from core.files.importing import TABLE_SUFFIXES, file_and_table
from core.files.importing.bestiaries import Monsters, as_entries, monsters_in
from core.files.yaml_reader import file_bytes
from core.lines import Line, line, lines_of, plain
from core.model.games import GAMES
from core.rules.seating import newcomers
from core.text import counted, listed, one_line
from core.words.sheets import entry_line

if TYPE_CHECKING:
    from core.files.importing.grids import Grid

_MOST_SHOWN = 100
_SUFFIXES = (*TABLE_SUFFIXES, ".txt")


class _Table(NamedTuple):
    data: bytes
    name: str
    path: Path | None = None  # if the data is that file's, as it stands
    wanted: str = ""  # one sheet or table of it


def _add(desk: Desk, source: _Table) -> None:
    if not source.path:
        # No command is long enough for a table. The step keeps what it read, so the file can go.
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "pasted.tsv"
            path.write_bytes(source.data)
            _add(desk, source._replace(path=path))
        return
    name = f"{source.path}#{source.wanted}" if source.wanted else str(source.path)
    before = len(desk.cast.combatants)
    if desk.issue(f"import {as_word(name)}").ok:
        desk.warnings.clear()  # they were all in the preview
        added = counted(len(desk.cast.combatants) - before, "combatant")
        desk.say(f"Added {added}; {desk.app.keymap.key('undo')} undoes it")


def _tell_faults(desk: Desk, faults: UnusableFile) -> None:
    told = lines_of(str(faults), "bad")
    desk.open(Pager("Nothing is added", told, hang=2))


def _ask_for_headings(desk: Desk, source: _Table, grid: "Grid") -> None:
    from core.files.importing import headings
    from core.files.importing.columns import Column, read_columns

    samples = headings.samples(grid)

    def preview(typed: str) -> list[Line]:
        read = read_columns(headings.headings_in(typed, grid), desk.fight.setup)
        rows = [(one.letter, samples[one.place], one.meaning or "?") for one in read]
        lines = columns([("", "Holds", "Read as"), *rows])
        faults = [f"{one.label}: {one.fault}" for one in read if one.fault]
        if all(one.meaning != "name" for one in read):
            faults = ["One of them must be: name"]
        if faults:
            raise Refusal("\n".join([faults[0], *map(plain, lines)]))
        return lines

    def take(typed: str) -> None:
        _preview(desk, _Table(headings.with_headings(typed, grid), f"{source.name}, with headings"))

    held = [(Column(place, "").letter, sample) for place, sample in samples.items()]
    hint = "Name them in order, as in: name, qty, hp, ac. A dash skips one."
    title = "No headings: what are the columns?"
    desk.open(TextPrompt(title, take, hint=hint, preview=preview, until_typed=columns(held)))


def _offer_monsters(desk: Desk, source: _Table, monsters: Monsters) -> None:
    entries = as_entries(monsters.sheets, monsters.game, source.name)
    if desk.fight.setup.rules != monsters.game:
        raise UnusableFile(
            f"{source.name} is for {GAMES[monsters.game].title}, and this fight is not"
        )

    def keep() -> None:
        keep_monsters(monsters, source.name)
        cast.add(desk)

    if len(entries) == 1:
        shown = entry_line(entries[0].entry())
        offers: Offers = {
            "enter": ("add it", partial(_add, desk, source)),
            "r": ("keep it in the roster", keep),
        }
    else:
        shown = line(listed((one.name for one in entries), most=_MOST_SHOWN))
        offers = {"enter": (f"keep all {len(entries)} in the roster, and choose", keep)}
    lines = [line(monsters.summary), (), shown]
    desk.open(Pager(f"From {source.name}", lines, offers, hang=2))


def _begin(desk: Desk, source: _Table) -> None:
    """Asks which table, where there are several."""
    from core.files.importing import headings

    try:
        if monsters := monsters_in(source.data, source.name, source.wanted):
            _offer_monsters(desk, source, monsters)
            return
        tables = headings.choices(headings.all_tables(source.data, source.name))
    except UnusableFile as faults:
        _tell_faults(desk, faults)
        return
    if source.wanted or len(tables) < 2:
        _preview(desk, source)
        return
    choices = [Choice(f"All {len(tables)} tables", partial(_preview, desk, source))]
    for wanted, table in tables.items():
        show = partial(_preview, desk, source._replace(wanted=wanted))
        choices.append(Choice(wanted, show, listed(table.names(), most=4)))
    desk.open(Chooser(f"Which table of {source.name}?", choices))


def _preview(desk: Desk, source: _Table) -> None:
    from core.files.importing.headings import NoHeadings
    from core.files.importing.reader import read_table

    name = source.name
    try:
        table = read_table(source.data, name, source.wanted, desk.fight.setup)
    except NoHeadings as lack:
        _ask_for_headings(desk, source, lack.grid)
        return
    except UnusableFile as faults:
        _tell_faults(desk, faults)
        return
    entries, notes = newcomers(desk.fight, table.entries)
    aside = [text.removeprefix(f"{name}: ").replace("warning: ", "") for text in table.warnings]
    # These come first, or a long table would push them out of sight.
    lines = warning_lines([*aside, *notes])
    for _, read in table.columns:
        rows = [(one.letter, one.heading, one.meaning) for one in read]
        lines += [*columns([("", "Column", "Read as"), *rows]), ()]
    lines += map(entry_line, (entry.entry() for entry in entries[:_MOST_SHOWN]))
    if len(entries) > _MOST_SHOWN:
        lines.append(line(f"and {len(entries) - _MOST_SHOWN} more rows"))
    size = counted(sum(entry.count for entry in entries), "combatant")
    offers: Offers = {"enter": (f"add {size}", partial(_add, desk, source))}
    title = f"From {name}: {one_line(source.wanted)}" if source.wanted else f"From {name}"
    desk.open(Pager(title, lines, offers, hang=2))


def _from_file(desk: Desk, typed: str) -> None:
    name, wanted = file_and_table(typed)
    path = expanded(name)
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a long name)
        raise UnusableFile(f"there is no file called {one_line(name)}")
    _begin(desk, _Table(file_bytes(path), one_line(path.name), path, wanted))


def pasted(desk: Desk, text: str) -> None:
    """A file that is dropped on a terminal arrives as a paste of its path."""
    name = text.strip().strip("'\"")
    if len(text.splitlines()) == 1 and file_and_table(name)[0].lower().endswith(_SUFFIXES):
        _from_file(desk, name)
        return
    _begin(desk, _Table(text.encode(errors="replace"), "the paste"))


def choose_table(desk: Desk) -> None:
    def choice(name: str) -> Choice:
        return Choice(one_line(name), partial(_from_file, desk, name))

    nearby = sorted(path.name for path in Path().glob("*") if path.suffix.lower() in _SUFFIXES)
    prompt = "a CSV, xlsx, Markdown or JSON file; or close this, and paste the text"
    desk.open(Chooser("Import a table", [*map(choice, nearby)], choice, prompt))
