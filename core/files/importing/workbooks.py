"""The sheets of an xlsx workbook, as text."""

import io
import re
import warnings
import zipfile
from collections import defaultdict
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import range_boundaries
from openpyxl.utils.escape import unescape

from core import limits
from core.errors import Refusal
from core.files.importing.columns import count_known_headings, meaning_of
from core.files.importing.grids import MOST_COLUMNS, Grid, Row

_RANGE = re.compile(rb"""<(?:\w+:)?(?:mergeCell|hyperlink)\b[^<>]*?\bref\s*=\s*["']([^"']*)""")
_EMPTY_CELL = re.compile(rb"<c r=[^<>]*+(?:(?<=/)>|></c>)")
_EMPTY_ROW = re.compile(rb"<row r=[^<>]*+(?:(?<=/)>|></row>)")
_MOST_UNPACKED = 16 * limits.FILE_BYTES
_NOT_XLSX = "this is no xlsx workbook, or it is damaged or locked; save it as xlsx or CSV UTF-8"
_TOO_LARGE = "the limit for a workbook is 2 MB once it is unpacked; save it as CSV"
_TOO_MANY = f"the limit for a workbook is {limits.VALUES:,} cells, the empty ones among them too"


def _without_empty_cells(data: bytes) -> io.BytesIO:
    """Colouring a sheet writes out every cell, and a few kilobytes can unpack to gigabytes."""
    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        if sum(part.file_size for part in packed.infolist()) > _MOST_UNPACKED:
            raise Refusal(_TOO_LARGE)
        parts = {name: packed.read(name) for name in packed.namelist()}
    size = cells = 0
    with zipfile.ZipFile(lean := io.BytesIO(), "w") as repacked:
        for name, whole in parts.items():
            part = _EMPTY_ROW.sub(b"", _EMPTY_CELL.sub(b"", whole))
            if (size := size + len(part)) > limits.FILE_BYTES:
                raise Refusal(_TOO_LARGE)
            for found in _RANGE.findall(part.replace(b"\0", b"")):
                left, top, right, bottom = range_boundaries(found.decode())
                if not (left and top and right and bottom):  # whole rows or columns
                    raise Refusal(_TOO_MANY)
                cells += (abs(right - left) + 1) * (abs(bottom - top) + 1)
            repacked.writestr(name, part)
    if cells > limits.VALUES:
        raise Refusal(_TOO_MANY)
    return lean


def _text(cell: Any, formula: Any) -> str:
    value = cell.value
    if value is None:
        has_no_result = formula.data_type == "f" and cell.data_type not in ("s", "str")
        return str(formula.value) if has_no_result else ""
    if isinstance(value, float):
        return f"{value:.12g}"
    # A bonus is often a plain number, formatted to show its sign.
    if type(value) is int and cell.number_format.lstrip('\\"').startswith("+"):
        return f"{value:+}"
    return unescape(str(value))


def _headings_under(upper: list[str], lower: list[str], groups: dict[int, str]) -> list[str]:
    """HP, merged over Max and Now, is HP Max and HP Now. `groups` has such headings by place."""
    headings = [below or above for above, below in zip(upper, lower, strict=True)]
    for place, group in groups.items():
        if lower[place] not in ("", group) and meaning_of(group) not in ("", "name"):
            headings[place] = f"{group} {lower[place]}"
    return headings if count_known_headings(headings) else lower


def _grid(sheet: Any, formulas: Any) -> Grid:
    if sheet.sheet_state != "visible":
        return Grid([], sheet.title, titles=(sheet.title,), hidden=True)
    table = [
        [_text(cell, formula) for cell, formula in zip(row, written, strict=True)]
        for row, written in zip(sheet.iter_rows(), formulas.iter_rows(), strict=True)
    ]
    shared: dict[int, set[int]] = defaultdict(set)
    groups: dict[int, dict[int, str]] = defaultdict(dict)
    for merged in sheet.merged_cells.ranges:  # one team, say, beside all of its members
        left, text = merged.min_col - 1, table[merged.min_row - 1][merged.min_col - 1]
        for below in range(merged.min_row, merged.max_row):
            table[below][left] = text
            shared[below].add(left)
        if merged.max_col > merged.min_col and merged.max_row < len(table):
            groups[merged.max_row] |= dict.fromkeys(range(left, merged.max_col), text)
    for below in groups:
        table[below] = _headings_under(table[below - 1], table[below], groups[below])
    rows = []
    for at, texts in enumerate(table):
        filled = {place: text for place, text in enumerate(texts) if text}
        struck = {p: text for p, text in filled.items() if sheet.cell(at + 1, p + 1).font.strike}
        if filled:
            cells = ["" if place in struck else text for place, text in enumerate(texts)]
            rows.append(Row(at + 1, cells, struck, sheet.row_dimensions[at + 1].hidden, shared[at]))
    spans = [(one.min, one.max) for one in sheet.column_dimensions.values() if one.hidden]
    hidden = {at for first, last in spans for at in range(first - 1, min(last, MOST_COLUMNS))}
    return Grid(rows, sheet.title, titles=(sheet.title,), hidden_columns=hidden)


def sheets(data: bytes) -> list[Grid]:
    try:
        lean = _without_empty_cells(data)
        with warnings.catch_warnings(action="ignore"):  # of styles and rules that it passes over
            values = load_workbook(lean, data_only=True, keep_links=False)
            formulas = load_workbook(lean, keep_links=False)
    except Refusal:
        raise
    except Exception:  # the library has no one error for a file that it cannot read
        raise Refusal(_NOT_XLSX) from None
    shown = [sheet for sheet in values.worksheets if sheet.sheet_state == "visible"]
    if sum(sheet.max_row * sheet.max_column for sheet in shown) > limits.VALUES:
        raise Refusal(_TOO_MANY)
    return [_grid(sheet, formulas[sheet.title]) for sheet in values.worksheets]
