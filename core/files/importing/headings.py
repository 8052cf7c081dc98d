"""Finds a file's tables of combatants by their headings, and adds those that the GM types."""

import csv
import io
import re
from typing import NamedTuple

from core.errors import Refusal, UnusableFile
from core.files.importing.columns import count_known_headings, has_plain_name, meaning_of
from core.files.importing.grids import MOST_COLUMNS, Grid, ways_to_read
from core.files.yaml_reader import within_the_limit
from core.text import counted, did_you_mean, fold, listed, one_line, printable, quoted

_MOST_TITLE_ROWS = 50
_SAMPLE_ROWS = 3
_SAMPLE_LENGTH = 32
_OF_THINGS = ("", "count", "notes")


class Table(NamedTuple):
    grid: Grid
    known_headings: int  # how many, in its best row
    start: int  # the place of its headings among the rows

    @property
    def place(self) -> str:
        if self.grid.sheet:
            return f"sheet {quoted(self.grid.sheet)}"
        return f"row {self.grid.rows[0].number}"

    def names(self) -> list[str]:
        """Roughly who is in it, to tell it from the others."""
        rows, place = self.grid.rows[self.start + 1 :], self.meanings.index("name")
        return [one_line(row.cell(place)) for row in rows if row.cell(place) and not row.hidden]

    @property
    def is_an_inventory(self) -> bool:
        """Whether its headings would do as well for loot as for combatants."""
        headings = self.grid.rows[self.start].cells
        return all(fold(one) == "name" or meaning_of(one) in _OF_THINGS for one in headings)

    @property
    def meanings(self) -> list[str]:
        return [*map(meaning_of, self.grid.rows[self.start].cells)]


class NoHeadings(UnusableFile):
    """Lines of text look like combatants, but nothing says what their columns are."""

    def __init__(self, reason: str, grid: Grid) -> None:
        super().__init__(reason)
        self.grid = grid


def _as_a_table(grid: Grid) -> Table:
    counts = [
        count_known_headings(row.cells[:MOST_COLUMNS]) for row in grid.rows[:_MOST_TITLE_ROWS]
    ]
    best = max(counts, default=0)
    start = next((at for at, count in enumerate(counts) if count >= min(2, best)), 0)
    if best == 1 and grid.separator and not has_plain_name(grid.rows[start].cells):
        best = 0  # a sentence such as 'Monsters, as follows'
    return Table(grid, best, start)


def _likelihood(tables: list[Table]) -> tuple[int, int]:
    """Where no heading is known, the right separator is the one that makes most cells."""
    most = max((one.known_headings for one in tables), default=0)
    cells = sum(len(row.cells) for one in tables for row in one.grid.rows[:_MOST_TITLE_ROWS])
    return most, 0 if most else cells


def all_tables(data: bytes, name: str) -> list[Table]:
    within_the_limit(data, name)
    try:
        ways = [[*map(_as_a_table, grids)] for grids in ways_to_read(data)]
    except Refusal as refusal:
        raise UnusableFile(printable(f"{name}: {refusal}")) from None
    return max(ways, key=_likelihood)


def of_combatants(tables: list[Table]) -> list[Table]:
    """The tables of combatants. One that may be an inventory counts only if there is no other."""
    named = [one for one in tables if one.known_headings]
    return [one for one in named if not one.is_an_inventory] or named


def foes_or_loot(tables: list[Table]) -> list[Table]:
    """The other tables that have names and counts. They may be more foes, or may be loot."""
    sure = of_combatants(tables)
    others = (one for one in tables if one.known_headings and one not in sure)
    return [one for one in others if "count" in one.meanings]


def _under(title: str, tables: list[Table]) -> list[Table]:
    return [one for one in tables if fold(title) in map(fold, one.grid.titles)]


def choices(tables: list[Table]) -> dict[str, Table]:
    """Each table of combatants, by a word that chooses it alone: a title, or else its number."""
    found = {}
    for number, table in enumerate(of_combatants(tables), 1):
        groups = ((title, _under(title, tables)) for title in reversed(table.grid.titles))
        own = (
            title
            for title, under in groups
            if [*of_combatants(under), *foes_or_loot(under)] == [table]
        )
        found[one_line(next(own, f"table {number}"))] = table
    return found


def chosen(tables: list[Table], wanted: str, name: str) -> list[Table]:
    """A heading stands for every table under it."""
    if found := _under(wanted, tables):
        return found
    for number, table in enumerate(of_combatants(tables), 1):
        if fold(wanted) in (str(number), f"table{number}"):
            return [table]
    known = choices(tables)
    hint = did_you_mean(wanted, known)
    if known and not hint:
        hint = f"; choose {listed(map(quoted, known), 'or')}"
    raise UnusableFile(printable(f"{name}: no sheet or table is called {quoted(wanted)}{hint}"))


def why_unreadable(tables: list[Table], name: str) -> UnusableFile:
    """The refusal for a file in which no table has a heading for names."""
    grid = next((one.grid for one in tables if one.grid.rows), None)
    if grid is None:
        hidden = [one.place for one in tables if one.grid.hidden]
        problem = f"{hidden[0]} is hidden; unhide it" if hidden else "it is empty"
        return UnusableFile(printable(f"{name}: {problem}"))
    first = grid.rows[0]
    shown = quoted(", ".join(first.filled()), 60)
    problem = (
        f"{name}: no row has headings, and the first is {shown}; a table starts with a row that "
        "says what each column is, such as Name, Qty, HP, AC or Team"
    )
    if grid.separator and not grid.fault:
        return NoHeadings(printable(problem), grid)
    return UnusableFile(printable(problem))


def samples(grid: Grid) -> dict[int, str]:
    """The first few cells of each column that has any, by its place."""
    found = {}
    for place in range(min(MOST_COLUMNS, max(len(row.cells) for row in grid.rows))):
        if filled := [row.cell(place) for row in grid.rows if row.cell(place)]:
            found[place] = quoted(", ".join(filled[:_SAMPLE_ROWS]), _SAMPLE_LENGTH)[1:-1]
    return found


def headings_in(typed: str, grid: Grid) -> dict[int, str]:
    """The headings that the GM typed, by column. Commas separate them, or else spaces do."""
    words = re.split("[,;]", typed.rstrip(",; ")) if re.search("[,;]", typed) else typed.split()
    places = samples(grid)
    if len(words) > len(places):
        raise Refusal(f"that is {len(words)} headings for {counted(len(places), 'column')}")
    named = {place: word.strip() or "-" for place, word in zip(places, words, strict=False)}
    return dict.fromkeys(places, "-") | named


def with_headings(typed: str, grid: Grid) -> bytes:
    headings, text = headings_in(typed, grid), io.StringIO()
    first = [headings.get(place, "") for place in range(max(headings) + 1)]
    csv.writer(text, delimiter="\t").writerows([first, *(row.cells for row in grid.rows)])
    return text.getvalue().encode()
