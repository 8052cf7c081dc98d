"""Fits lines of spans into terminal cells."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from rich.cells import cell_len, chop_cells, set_cell_size

from app.drawing.colours import FRAME
from core.lines import Line, Part, Span, Tone, dim, joined, line, plain
from core.text import listed

# Terminals disagree on the width of joined and modified emoji, but not on that of their parts.
_EMOJI_JOINERS = dict.fromkeys([0x200D, 0xFE0F, 0x20E3, *range(0x1F3FB, 0x1F400)])
_NUMBER_OF_A_NAME = re.compile(r" ×?[0-9]+$")
_NAME_CELLS = 18  # in a dialog or a footer
_TITLE_CELLS = 60  # what the narrowest work area has on its frame
T = TypeVar("T")


def without_joiners(text: str) -> str:
    return text if text.isascii() else text.translate(_EMOJI_JOINERS)


@lru_cache(maxsize=4096)
def width_of(part: Part) -> int:
    return cell_len(without_joiners(part if isinstance(part, str) else plain(line(part))))


@lru_cache(maxsize=2048)
def fit(part: Part, width: int) -> Line:
    """Pads it to exactly that width, or cuts it with an ellipsis."""
    spans, spare = line(part), width - width_of(part)
    if spare >= 0:
        return line(spans, " " * spare)
    kept, room = list[Span](), width - 1
    for text, tone in spans:
        if (size := width_of(text)) > room:
            cut = set_cell_size(without_joiners(text), max(0, room))
            return line(*kept, Span(f"{cut}…" if width > 0 else "", tone))
        kept.append(Span(text, tone))
        room -= size
    return line(*kept)


@lru_cache(maxsize=2048)
def fit_name(name: Part, width: int) -> Line:
    """Like `fit`, but keeps the number that ends a name such as `Thug 2` or `Thug ×3`."""
    spans = line(name)
    text = plain(spans)
    number = _NUMBER_OF_A_NAME.search(text)
    if not number or width_of(spans) <= width or width <= len(number[0]) + 1:
        return fit(spans, width)
    stem = _between(spans, 0, number.start())
    return line(fit(stem, width - len(number[0])), Span(number[0], spans[-1].tone))


def short_name(name: str, most: int = _NAME_CELLS) -> str:
    """For a name within a sentence. It is cut as in a column, but not padded."""
    return plain(fit_name(name, most)) if width_of(name) > most else name


def name_cells(names: Iterable[str]) -> int:
    """The width of a column of names in a dialog."""
    return min(_NAME_CELLS, max(map(width_of, names), default=0))


def attack_title(attacker: str, targets: Sequence[str]) -> str:
    """Long names are cut one by one, since the frame would cut off the last one's number."""

    def title(cells: int) -> str:
        names = listed((short_name(name, cells) for name in targets), most=3)
        return f"{short_name(attacker, cells)} → {names}"

    titles = map(title, (_TITLE_CELLS, 28, _NAME_CELLS))
    return next((text for text in titles if width_of(text) <= _TITLE_CELLS), title(11))


def spread(left: Part, right: Part, width: int) -> Line:
    """One part at each end of the line. If they do not both fit, the left one is cut."""
    return line(fit(left, max(0, width - width_of(right))), right)


@lru_cache(maxsize=1024)
def wrap(spans: Line, width: int, hang: int = 2) -> tuple[Line, ...]:
    """Rich's own wrapping has no hanging indent, and was the slowest part of drawing a step."""
    if width_of(spans) <= width or width < 12:
        return (spans,)
    spans = tuple(Span(without_joiners(text), tone) for text, tone in spans)
    text = plain(spans)
    start, lead = 0, len(text) - len(text.lstrip(" "))
    lines: list[Line] = []
    indent = ""
    while start < len(text):
        end = _line_end(text, start, width - len(indent), lead)
        lines.append(line(indent, _between(spans, start, start + len(text[start:end].rstrip()))))
        start, indent = end, " " * min(lead + hang, width // 2)
        while text[start : start + 1] == " ":
            start += 1
    return tuple(lines)


def _line_end(text: str, start: int, room: int, lead: int) -> int:
    """After the last whole word that fits, or inside a word that is longer than a line."""
    fitting = text[start : start + room]
    if not fitting.isascii() and cell_len(fitting) > room:
        fitting = chop_cells(fitting, room)[0]
    end = start + max(1, len(fitting))
    space = text.rfind(" ", max(start, lead), end + 1)
    while space > start and "→" in (text[space - 1], text[space + 1 : space + 2]):
        space = text.rfind(" ", max(start, lead), space)  # `5 → 2` is read as one word
    return space if end < len(text) and space > start else end


def _between(spans: Line, start: int, end: int) -> Line:
    """The letters from `start` to `end`, with their tones."""
    kept, at = [], 0
    for text, tone in spans:
        if at < end and at + len(text) > start:
            kept.append(Span(text[max(0, start - at) : end - at], tone))
        at += len(text)
    return tuple(kept)


def wrap_all(lines: Iterable[Line], width: int, hang: int = 2) -> list[Line]:
    return [piece for spans in lines for piece in wrap(spans, width, hang)]


def flow(items: Iterable[Line], width: int, gap: Part = "  ") -> list[Line]:
    """As many whole items to a line as fit."""
    lines: list[Line] = []
    for item in items:
        if lines and width_of(lines[-1]) + width_of(gap) + width_of(item) <= width:
            lines[-1] = line(lines[-1], gap, item)
        else:
            lines.append(item)
    return lines


@lru_cache(maxsize=512)
def bar(value: int, full: int, cells: int, tone: Tone, glyphs: str = "▆▁") -> Line:
    """A bar that looks empty only at 0, and full only at `full`."""
    filled = round(cells * value / full)
    filled = min(max(filled, value > 0), cells - (value < full))
    return line(Span(glyphs[0] * filled, tone), dim(glyphs[1] * (cells - filled)))


def health_tone(value: int, full: int) -> Tone:
    return "good" if value * 2 > full else "warn" if value * 4 > full else "bad"


@lru_cache(maxsize=512)
def key_hint(key: str, meaning: str) -> Line:
    return line(Span(key, "key"), f" {meaning}")


def rule(title: Part, width: int, right: str = "") -> Line:
    """A heading that divides one pane in two."""
    start = line(Span("─ ", FRAME), fit(title, max(0, min(width_of(title), width - 4))), " ")
    end = line(dim(f" {right} "), Span("─", FRAME)) if right else ()
    return line(start, Span("─" * (width - width_of(start) - width_of(end)), FRAME), end)


def cut_short(lines: list[Line], most: int, width: int) -> list[Line]:
    """No more than that many lines, with an ellipsis if there were more."""
    if len(lines) <= most:
        return lines
    last = lines[most - 1]
    return [*lines[: most - 1], fit(line(last, dim(" …")), min(width, width_of(last) + 2))]


def padded(lines: Sequence[T], height: int) -> list[T | Line]:
    """Cuts the lines to that height, or adds blank ones."""
    height = max(0, height)
    blank: list[Line] = [()] * (height - len(lines))
    return [*lines[:height], *blank]


def columns(rows: Sequence[Sequence[str]], widest: int = 24) -> list[Line]:
    """A table whose first row is its heading."""
    widths = [min(widest, max(map(width_of, column))) for column in zip(*rows, strict=True)]
    lines = []
    for index, row in enumerate(rows):
        *cells, last = (dim(cell) if index == 0 else Span(cell) for cell in row)
        lines.append(joined("  ", [*map(fit, cells, widths), last]))
    return lines


def scrolled(top: int, index: int, total: int, height: int) -> int:
    """The first row to show, moved no more than it takes to keep `index` in view."""
    margin = 1 if height > 4 else 0
    top = max(min(top, index - margin), index + margin - height + 1)
    return max(0, min(top, total - height))
