"""Finds the combatants in a table, and names every bad cell at once."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import ValidationError

from core import limits
from core.errors import UnusableFile
from core.files.fault_list import MOST_FAULTS
from core.files.importing import file_and_table
from core.files.importing.bestiaries import Monsters, as_entries, monsters_in
from core.files.importing.cells import BadCell, Fields, fields_of, joined
from core.files.importing.columns import (
    ATTACK_PARTS,
    DAMAGE,
    ITEMS,
    MODIFIER,
    SKIPPED,
    Column,
    column_called_for,
    count_known_headings,
    meaning_of,
    read_columns,
    side_titled,
)
from core.files.importing.grids import MOST_COLUMNS, MOST_ROWS, Grid, Row
from core.files.importing.headings import (
    Table,
    all_tables,
    choices,
    chosen,
    foes_or_loot,
    of_combatants,
    why_unreadable,
)
from core.files.yaml_reader import file_bytes
from core.model.checks import vocabulary_of
from core.model.declarations import with_own_words
from core.model.faults import Fault, faults_in
from core.model.party import Listed
from core.model.setup import Setup
from core.model.sides import BYSTANDERS, HEROES, VILLAINS, usual_side
from core.model.vocabulary import USUAL_WORDS
from core.text import fold, listed, printable, quoted

_TOO_MANY = f"the limit is {limits.COMBATANTS:,} combatants"
_NOTHING = re.compile(r"(?i)[-–—]*|:?-+:?|n/a|none")
_REMARK = re.compile(r"(?i)# |```|(notes?|source):")
_SUMS = ("total", "totals", "sum", "subtotal", "grandtotal")
_MADE_FROM = {
    **{("attacks", part): meaning for meaning, part in ATTACK_PARTS.items()},
    **{path: meaning for meaning, path in ITEMS.items()},
}


@dataclass
class Imported:
    entries: list[Listed] = field(default_factory=list)
    places: list[str] = field(default_factory=list)  # of each entry, such as 'foes.csv: row 4'
    columns: list[tuple[str, list[Column]]] = field(default_factory=list)  # of each table
    warnings: list[str] = field(default_factory=list)  # which name what was left out
    choices: list[str] = field(default_factory=list)  # what would choose each of its tables alone
    monsters: Monsters | None = None  # if it is a bestiary

    def how_read(self) -> Iterator[str]:
        for place, columns in self.columns:
            used = (f"{quoted(one.heading)} as {one.meaning}" for one in columns)
            yield f"{place}: read {', '.join(used)}"


@dataclass
class _Section:
    title: str
    headings: Row
    rows: list[Row]


@dataclass
class _Draft:
    """A combatant's fields, before the model has read them."""

    place: str
    fields: Fields
    columns: dict[str, Column]  # by meaning

    def located(self, meaning: str, problem: str) -> str:
        stand_in = {"initiative": MODIFIER, "attacks": DAMAGE}.get(meaning, "")
        column = self.columns.get(meaning) or self.columns.get(stand_in)
        return f"{self.place}, {column.label}: {problem}" if column else f"{self.place}: {problem}"

    def told(self, fault: Fault) -> str:
        path = [str(part) for part in fault.path] or ["name"]
        part = _MADE_FROM.get((path[0], path[-1]), "")
        problem = re.sub(r"^field '\w+': ", "", fault.message)
        return self.located(part if part in self.columns else path[0], problem)


def _sections_of(grid: Grid, start: int) -> list[_Section]:
    """Printed pages repeat the headings, and a sheet may hold one table under another."""
    tables: list[_Section] = []
    for at, row in enumerate(grid.rows[start:], start):
        if tables and count_known_headings(row.cells[:MOST_COLUMNS]) < 2:
            tables[-1].rows.append(row)
            continue
        # Of the titles further up, only one that is all a side's name counts.
        titles = (*filter(side_titled, grid.titles[-1:]), *filter(usual_side, grid.titles[::-1]))
        title = tables[-1].title if tables else next(iter(titles), "")
        if at and len(above := grid.rows[at - 1].filled()) == 1 and side_titled(above[0]):
            title = above[0]
            if tables and tables[-1].rows:
                tables[-1].rows.pop()
        tables.append(_Section(title, row, []))
    return [table for table in tables if table.rows]


class _TableReader:
    def __init__(self, name: str, setup: Setup | None) -> None:
        self.name = name
        self.setup = setup
        self.result = Imported()
        self.faults: list[str] = []
        self._drafts: list[_Draft] = []
        self._left_out: list[str] = []  # the rows and columns of the present sheet that are skipped

    def read(self, grid: Grid, start: int) -> None:
        sheet = f"{self.name}: sheet {quoted(grid.sheet)}" if grid.sheet else self.name
        if grid.fault or len(grid.rows) > MOST_ROWS or len(self._drafts) > limits.COMBATANTS:
            self.faults.append(f"{sheet}: {grid.fault or _TOO_MANY}")
            return
        width = len(grid.rows[start].filled())
        for row in grid.rows[:start]:
            if len(row.filled()) >= width > 1 and any(map(str.isdigit, row.filled())):
                problem = "this may be a combatant, above the headings; move it, or delete it"
                self.faults.append(f"{sheet}: row {row.number}: {problem}")
        self._left_out = []
        for table in _sections_of(grid, start):
            self._read_table(sheet, table, grid)
        if self._left_out:
            self.warn(sheet, f"left out: {listed(dict.fromkeys(self._left_out), most=40)}")

    def _read_table(self, sheet: str, table: _Section, grid: Grid) -> None:
        rows = [row for row in table.rows if not _is_a_remark(row, self._left_out)]
        filled = {at for row in rows for at, cell in enumerate(row.cells) if cell.strip()}
        filled.update(at for row in rows for at in row.struck)
        if max(filled, default=0) >= MOST_COLUMNS:
            self.faults.append(f"{sheet}: the limit is {MOST_COLUMNS} columns")
            return
        headings = {}
        for at, heading in enumerate(table.headings.cells[:MOST_COLUMNS]):
            if at in grid.hidden_columns and at in filled:
                self._left_out.append(f"{Column(at, heading).label} (hidden)")
            elif at in filled or (meaning_of(heading) and at not in grid.hidden_columns):
                headings[at] = heading
        columns = [one for one in read_columns(headings, self.setup) if one.place in filled]
        place = f"{sheet}: row {table.headings.number}"
        if faults := [f"{place}, {one.label}: {one.fault}" for one in columns if one.fault]:
            self.faults += faults
            return
        if all(columns != known for _, known in self.result.columns):
            self.result.columns.append((place, columns))
        self.faults += [f"{sheet}: {fault}" for fault in _unclear_sides(rows, columns)]
        for row in rows:
            self._read_row(f"{sheet}: row {row.number}", row, table, columns)

    def _read_row(self, place: str, row: Row, table: _Section, columns: list[Column]) -> None:
        draft = _Draft(place, {}, {one.meaning: one for one in columns})
        names = draft.columns.get("name") or Column(MOST_COLUMNS, "")
        name, struck = row.cell(names.place), row.struck.get(names.place)
        if row.hidden or not row.filled() or (struck and not name):
            why = "hidden" if row.hidden else "struck out"
            shown = name or struck or next(iter(row.struck.values()), "")
            self._left_out.append(f"{quoted(shown)} ({why})")
            return
        cells = {
            one: row.cell(one.place)
            for one in columns
            if one.meaning != SKIPPED and not _NOTHING.fullmatch(row.cell(one.place))
        }
        goes_on = names.place in row.merged and bool(self._drafts)
        try:
            _check_shape(row, table.headings, has_name=names in cells, goes_on=goes_on)
            draft.fields = fields_of(cells, self.setup, goes_on=goes_on)
            if goes_on:
                self._drafts[-1].fields = joined(self._drafts[-1].fields, draft.fields)
                return
        except BadCell as bad:
            self.faults.append(draft.located(bad.field, str(bad)))
            if not goes_on:  # so that the next row, if merged with this one, joins no other
                self._drafts.append(draft)
            return
        # A word such as Heroes gives the side, as the names' heading or as the table's title.
        side = draft.fields.get("side") or usual_side(names.heading) or side_titled(table.title)
        if side == BYSTANDERS:
            draft.fields.setdefault("bystander", "yes")
        if side not in (None, VILLAINS):
            draft.fields["side"] = side
        self._drafts.append(draft)

    def take_entries(self) -> None:
        """Validates the rows last, since one may declare a damage type that another uses."""
        words = vocabulary_of(self.setup) if self.setup else USUAL_WORDS
        words = with_own_words(words, {"combatants": [draft.fields for draft in self._drafts]})
        combatants = 0
        for draft in self._drafts:
            if not draft.fields or draft.fields.get("count") == "0":
                continue
            try:
                entry = Listed.model_validate(draft.fields, context=words)
            except ValidationError as invalid:
                self.faults += map(draft.told, faults_in(invalid, Listed))
            else:
                combatants += entry.count
                self.result.entries.append(entry)
                self.result.places.append(draft.place)
            if combatants > limits.COMBATANTS:
                self.faults.append(draft.located("count", _TOO_MANY))
            if combatants > limits.COMBATANTS or len(self.faults) > MOST_FAULTS:
                return

    def warn(self, place: str, problem: str) -> None:
        self.result.warnings.append(printable(f"{place}: warning: {problem}"))


def _is_a_remark(row: Row, left_out: list[str]) -> bool:
    """A ruled line, a row of totals, or a note that is marked as one."""
    filled = [cell for cell in row.filled() if not _NOTHING.fullmatch(cell)]
    if not filled:
        return not row.struck
    if fold(filled[0]) in _SUMS or _REMARK.match(filled[0]):
        left_out.append(f"{quoted(filled[0])} (row {row.number})")
        return True
    return False


def _unclear_sides(rows: list[Row], columns: list[Column]) -> Iterator[str]:
    """A blank is a foe. But if the foes' side is written out, one under a hero may be a ditto."""
    sides = next((one for one in columns if one.meaning == "side"), None)
    if not sides or any(fold(one.heading) == "player" for one in columns):
        return
    cells = [row.cell(sides.place) for row in rows]
    if VILLAINS not in map(usual_side, cells):
        return
    for row, cell, above in zip(rows[1:], cells[1:], cells, strict=False):
        if _NOTHING.fullmatch(cell) and usual_side(above) == HEROES:
            problem = "a blank may mean the side of the row above; fill it in"
            yield f"row {row.number}, {sides.label}: {problem}"


def _check_shape(row: Row, headings: Row, *, has_name: bool, goes_on: bool) -> None:
    if any(cell.strip() for cell in row.cells[len(headings.cells) :]):
        raise BadCell(
            "it has more cells than there are headings; "
            "put a cell that holds the separator in double quotes"
        )
    if len(row.filled()) == 1 and len(headings.filled()) > 1 and not goes_on:
        raise BadCell(
            f"{quoted(row.filled()[0])} is alone in its row; if it is a combatant, put a dash in "
            "another of its cells, and if it is a note, start it with 'Note:'"
        )
    if not has_name:
        raise BadCell("there is no name", field="name")


def _unplayed_titles(tables: list[Table]) -> Iterator[str]:
    """A table of reinforcements would start the fight beside the others."""
    shared = set.intersection(*(set(table.grid.titles) for table in tables))
    for table in tables:
        for title in (title for title in table.grid.titles if title not in shared):
            if (field := column_called_for(title)) and field not in table.meanings:
                problem = f"the title {quoted(title)} would change nothing"
                advice = (
                    f"add a column {field.capitalize()}, change it, or choose a table with #TITLE"
                )
                yield f"{table.place}: {problem}; {advice}"


def read_table(data: bytes, name: str, wanted: str = "", setup: Setup | None = None) -> Imported:
    """`name` starts each message. `wanted` is one sheet or table; without it, all are read."""
    if monsters := monsters_in(data, name, wanted):
        entries = as_entries(monsters.sheets, monsters.game, name)
        return Imported(entries, [f"{name}: {one.name}" for one in entries], monsters=monsters)
    tables = all_tables(data, name)
    if wanted:
        tables = chosen(tables, wanted, name)
    if not (usable := of_combatants(tables)):
        raise why_unreadable(tables, name)
    reader = _TableReader(name, setup)
    reader.result.choices = list(choices(tables))
    for table in foes_or_loot(tables):
        problem = "these may be combatants, or things; in place of Name, write Monster or Item"
        reader.faults.append(f"{name}: {table.place}: {problem}")
    reader.faults += (f"{name}: {fault}" for fault in _unplayed_titles(usable))
    for table in tables:
        if table in usable:
            reader.read(table.grid, table.start)
        elif table.grid.rows or table.grid.hidden:
            why = "hidden" if table.grid.hidden else "no table of combatants"
            reader.warn(f"{name}: {table.place}", f"this is {why}, and is left out")
    reader.take_entries()
    if not (reader.faults or reader.result.entries):
        reader.faults += [f"{name}: there is no combatant under the headings"]
        reader.faults += reader.result.warnings
    if reader.faults:
        raise UnusableFile("\n".join(map(printable, reader.faults[:MOST_FAULTS])))
    del reader.result.warnings[MOST_FAULTS:]
    return reader.result


def read_table_file(path: Path, setup: Setup | None = None) -> Imported:
    """The path may end in #NAME, which chooses one table of the file."""
    file, wanted = file_and_table(str(path))
    return read_table(file_bytes(Path(file)), file, wanted, setup)
