"""From a file's bytes to rows of text, within the limits of an encounter file."""

import csv
import io
import re
from collections.abc import Container, Iterator, Mapping
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from core import limits
from core.errors import Refusal
from core.files.yaml_reader import text_in

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

MOST_ROWS = 3 * limits.COMBATANTS  # with room for headings, rules and remarks
MOST_COLUMNS = 500
CELL_LENGTH = 10_000
TOO_LONG = f"the limit for a cell is {CELL_LENGTH:,} characters"
_SEPARATORS = ("\t", ";", ",", "|")
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_TOO_MANY = f"the limit for a table is {limits.VALUES:,} cells"
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]")


class Row(NamedTuple):
    number: int  # as the GM's own program shows it
    cells: list[str]  # without what is struck out
    struck: Mapping[int, str] = {}  # by the place of its cell
    hidden: bool = False
    merged: Container[int] = ()  # the places of the cells that it shares with the row above

    def cell(self, place: int) -> str:
        return self.cells[place].strip() if place < len(self.cells) else ""

    def filled(self) -> list[str]:
        return [cell.strip() for cell in self.cells if cell.strip()]


class Grid(NamedTuple):
    rows: list[Row]
    sheet: str = ""
    fault: str = ""  # why the rows stop short
    titles: tuple[str, ...] = ()  # its sheet, or the headings that it is under, the nearest last
    separator: str = ""
    hidden: bool = False
    hidden_columns: Container[int] = ()


def ways_to_read(data: bytes) -> Iterator[list[Grid]]:
    """Each way in which the file may be meant. The headings will tell which is right."""
    if data.startswith(_WORKBOOK_STARTS):
        from core.files.importing.workbooks import sheets

        yield sheets(data)
        return
    text = text_in(data)
    if text.count("|") > 2 * limits.VALUES:
        raise Refusal(_TOO_MANY)
    if "|" in text and (tables := _markdown_tables(text)):
        yield tables
        return
    for separator in _SEPARATORS:
        yield [_separated(text, separator)._replace(separator=separator)]


def _separated(text: str, separator: str) -> Grid:
    rows: list[Row] = []
    cells = 0
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=separator != "\t")
    try:
        for number, row in enumerate(reader, 1):
            if (cells := cells + len(row)) > limits.VALUES:
                return Grid(rows, fault=_TOO_MANY)
            if any(cell.strip() for cell in row):
                rows.append(Row(number, row))
    except csv.Error:
        return Grid(
            rows, fault=f"line {reader.line_num}: a cell is too long; is a quote left open?"
        )
    # An open quote swallows the rest of the file, which the reader takes for one last cell.
    last = rows[-1].cells[-1] if rows else ""
    if "\n" in last.strip() and not text.rstrip().endswith('"'):
        return Grid(rows, fault=f"row {rows[-1].number}: a double quote is never closed")
    return Grid(rows)


def _markdown_tables(text: str) -> list[Grid]:
    from markdown_it import MarkdownIt  # slow to import

    # Tables are all that is wanted, so one that is indented or fenced is a table too.
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    parser.disable(["code", "fence", "inline"])  # the last is slow, and only cells need it
    lines = text.splitlines()
    if sum("|" in line for line in lines) > MOST_ROWS:
        raise Refusal(f"the limit is {limits.COMBATANTS:,} combatants")
    for number, line in enumerate(lines, 1):
        if "|" in line and max(map(len, line.split("|"))) > CELL_LENGTH:
            raise Refusal(f"row {number}: {TOO_LONG}")
        if line.count("|") > MOST_COLUMNS + 1:
            raise Refusal(f"row {number}: the limit is {MOST_COLUMNS} columns")
    grids: list[Grid] = []
    titles: dict[str, str] = {}  # by their tags, h1 to h6
    cells: list[tuple[str, str]] = []
    number = 0
    for token, following in pairwise(parser.parse("\n".join(lines))):
        if token.type == "heading_open":
            titles = {tag: title for tag, title in titles.items() if tag < token.tag}
            titles[token.tag] = _texts(parser, following.content[:CELL_LENGTH])[0]
        elif token.type == "table_open":
            grids.append(Grid([], titles=tuple(filter(None, titles.values()))))
        elif token.type == "tr_open" and token.map:
            number, cells = token.map[0] + 1, []
        elif token.type in ("th_open", "td_open"):
            cells.append(_texts(parser, following.content[:CELL_LENGTH]))
        elif token.type == "tr_close" and "|" in lines[number - 1]:  # else it is the next paragraph
            grids[-1].rows.append(_markdown_row(number, lines[number - 1], cells))
    return grids


def _markdown_row(number: int, source: str, cells: list[tuple[str, str]]) -> Row:
    source = source.strip(" \t>").strip("|")
    written = re.split(r"(?<!\\)\|", source)
    # One stroke through a whole row is not Markdown, but what it means is plain.
    if re.fullmatch("~~[^~]*~~", source.strip()) and len(written) > 1:
        texts = (text.strip("~ ") for text in source.strip("~| ").split("|"))
        return Row(number, [], dict(enumerate(texts)))
    struck = {place: text for place, (_, text) in enumerate(cells) if text}
    # Markdown drops the cells past the last heading.
    return Row(number, [text for text, _ in cells] + written[len(cells) :], struck)


def _texts(parser: "MarkdownIt", source: str) -> tuple[str, str]:
    """What stands and what is struck out, without emphasis and links."""
    standing: list[str] = []
    struck: list[str] = []
    strokes = 0
    for part in parser.inline.parse(source, parser, {}, []):
        if part.tag == "s":
            strokes += part.nesting
        is_break = part.type == "html_inline" and "<br" in part.content
        (struck if strokes else standing).append("\n" if is_break else part.content)
    return _WIKI_LINK.sub(r"\1", "".join(standing)), _WIKI_LINK.sub(r"\1", "".join(struck))
