"""A widget that draws its lines from a function, and repaints only those that changed.

It draws its own frame and keeps its finished lines, because Textual's borders and style cache
would cost more than all the rest of a key's work.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.segment import Segment
from textual import events
from textual.filter import LineFilter
from textual.geometry import Offset, Region, Size
from textual.reactive import Reactive
from textual.strip import Strip
from textual.widget import Widget

from app.drawing.colours import FRAME, Palette, palette_of
from app.drawing.layout import fit, width_of, without_joiners, wrap_all
from core.errors import Refusal
from core.files.disk import report
from core.lines import Line, Part, Span, Tone, dim, line, lines_of, strong

Click = events.Click
_LEAST_WIDTH = 6  # cells, for the frame and the margins


class Row(NamedTuple):
    """A line that can be highlighted or clicked."""

    spans: Line
    selected: bool = False
    click: Callable[[Click], object] | None = None


Rows = Sequence[Line | Row]
Draw = Callable[[int, int], Rows]
"""Gives the lines for a width and a height."""


class _PaneLine(NamedTuple):
    """All that decides how one line of a pane looks, but for the theme."""

    spans: Line
    selected: bool
    width: int  # of the whole pane
    margin: int = 0
    side: Span | None = None  # the frame's left side; the right one mirrors it


@lru_cache(maxsize=2048)
def _strip(one: _PaneLine, palette: Palette, filters: tuple[LineFilter, ...]) -> Strip:
    if one.width < _LEAST_WIDTH:
        return Strip.blank(one.width, palette.ordinary["plain"])
    styles = palette.selected if one.selected else palette.ordinary
    side, margin = one.side or Span(""), " " * one.margin
    room = one.width - 2 * (len(side.text) + one.margin)
    spans = line(margin, fit(one.spans, room), margin)
    segments = [Segment(without_joiners(text), styles[tone]) for text, tone in spans]
    if one.side:
        style = palette.ordinary[side.tone]
        segments = [Segment(side.text, style), *segments, Segment(side.text[::-1], style)]
    for line_filter in filters:  # such as the one for NO_COLOR
        segments = line_filter.apply(segments, palette.background)
    return Strip(segments, one.width)


def _caption(text: Line, width: int) -> Line:
    return line(" ", fit(text, max(0, min(width_of(text), width - 6))), " ") if text else ()


@lru_cache(maxsize=256)
def _top_edge(title: Part, width: int, tone: Tone) -> Line:
    label = _caption(line(strong(title) if isinstance(title, str) else title), width)
    return line(Span("╭─", tone), label, Span("─" * (width - 3 - width_of(label)) + "╮", tone))


@lru_cache(maxsize=256)
def _bottom_edge(footer: Part, width: int, tone: Tone) -> Line:
    label = _caption(line(dim(footer) if isinstance(footer, str) else footer), width)
    return line(Span("╰" + "─" * (width - 3 - width_of(label)), tone), label, Span("─╯", tone))


def fault_lines(error: Exception, width: int) -> list[Line]:
    """What to show in place of something that could not be drawn, such as a damaged step."""
    problem = str(error) if isinstance(error, Refusal) else report(error, "drawing the screen")
    return wrap_all(lines_of(problem, "bad"), width, 0)


class Pane(Widget):
    """A rectangle of a page. Give it a `draw` function, or override the method of that name."""

    ALLOW_SELECT = False
    FRAME_SIDE = "│"
    # A pane has no scrollbars, so its new size need not set off a second layout.
    virtual_size = Reactive(Size(0, 0), repaint=False)

    def __init__(
        self,
        draw: Draw | None = None,
        *,
        id: str | None = None,
        wheel: Callable[[int], object] | None = None,
        framed: bool = False,
        margin: int = 0,
    ) -> None:
        super().__init__(id=id)
        self._draw_rows = draw
        self._wheel = wheel
        self.frame: Tone | None = FRAME if framed else None
        self.margin = margin
        self.rows: list[Row] = []
        self._captions: tuple[Part, Part] = ("", "")
        self._lines: list[_PaneLine] = []
        self._drawn_for: Size | None = None
        self._rendered: tuple[list[_PaneLine], Palette | None, list[Strip]] = ([], None, [])
        self._place: Region | None = Region()  # not yet placed
        self.auto_links = False

    def draw(self, width: int, height: int) -> Rows:
        return self._draw_rows(width, height) if self._draw_rows else []

    def wheel(self, lines: int) -> None:
        if self._wheel:
            self._wheel(lines)

    def caption(self, title: Part, footer: Part = "") -> None:
        """Sets the text on the frame's top and bottom edges. Call it from `draw`."""
        self._captions = title, footer

    @property
    def inset(self) -> Offset:
        """Where the first line starts."""
        margin = self.margin + self.styles.padding.left
        return Offset(len(self.FRAME_SIDE) + margin, 1) if self.frame else Offset(margin, 0)

    def _draw(self, size: Size) -> None:
        inset = self.inset
        width, height = size.width - 2 * inset.x, max(0, size.height - 2 * inset.y)
        try:
            drawn = self.draw(width, height) if width > 0 and height else []
        except Exception as error:
            drawn = fault_lines(error, width)
        self.rows = [row if isinstance(row, Row) else Row(row) for row in drawn[:height]]
        frame, margin = self.frame, self.margin + self.styles.padding.left
        side = Span(self.FRAME_SIDE, frame) if frame else None
        lines = [_PaneLine(row.spans, row.selected, size.width, margin, side) for row in self.rows]
        lines += [_PaneLine((), False, size.width, margin, side)] * (height - len(lines))
        if frame:
            title, footer = self._captions
            edges = _top_edge(title, size.width, frame), _bottom_edge(footer, size.width, frame)
            top, bottom = (_PaneLine(edge, False, size.width) for edge in edges)
            lines = [top, *lines, bottom]
        self._lines, self._drawn_for = lines[: size.height], size

    def place(self, region: Region | None) -> None:
        """Moves it to that part of its page. With no region, it is hidden."""
        if region == self._place:
            return
        self._place = region
        self.display = bool(region)
        if region:
            self.styles.position = "absolute"
            self.styles.offset = region.offset
            self.styles.width, self.styles.height = region.size

    def redraw(self) -> None:
        """Asks Textual to paint the lines that have changed."""
        size, before = self.outer_size, self._lines
        if size != self._drawn_for or not self.display:
            return  # it is drawn when it is next painted
        self._draw(size)
        x, y = self.content_offset  # `refresh` measures from inside any padding
        pairs = enumerate(zip(before, self._lines, strict=True))
        changed = [Region(-x, n - y, size.width, 1) for n, (old, new) in pairs if old != new]
        if changed:
            self._strips()  # now, because a step is being written to disk in the meantime
            self.refresh(*changed)

    def _strips(self) -> list[Strip]:
        palette = palette_of(self.app)
        if self._rendered[:2] != (self._lines, palette):
            filters = tuple(self.get_line_filters())
            strips = [_strip(one, palette, filters) for one in self._lines]
            self._rendered = self._lines, palette, strips
        return self._rendered[2]

    def render_lines(self, crop: Region) -> list[Strip]:
        size = self.outer_size
        if size != self._drawn_for:
            self._draw(size)
        strips = self._strips()[crop.y : crop.bottom]
        if crop.width == size.width:
            return strips
        return [strip.crop(crop.x, crop.right) for strip in strips]

    def click_at(self, event: Click) -> None:
        row = event.screen_y - self.region.y - self.inset.y
        if 0 <= row < len(self.rows) and (click := self.rows[row].click):
            click(event)


# Divides the screen between its panes.


def cut_rows(area: Region, rows: int) -> tuple[Region, Region]:
    """The first so many rows, and the rest."""
    return area.split_horizontal(max(0, min(rows, area.height)))


def cut_columns(area: Region, columns: int) -> tuple[Region, Region]:
    return area.split_vertical(max(0, min(columns, area.width)))
