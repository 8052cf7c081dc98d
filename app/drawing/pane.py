"""A widget that draws a few lines from a function, and repaints only those that changed."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.segment import Segment
from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from app.drawing.colours import tone_styles
from app.drawing.layout import fit, steady
from core.words.lines import Line

_WHEEL_LINES = 3


class Row(NamedTuple):
    """A line that can be lit or clicked."""

    spans: Line
    selected: bool = False
    click: Callable[[events.Click], object] | None = None


Rows = Sequence[Line | Row]
Draw = Callable[[int, int], Rows]
"""Gives the lines for a width and a height."""


class Pane(Widget):
    ALLOW_SELECT = False

    def __init__(
        self,
        draw: Draw | None = None,
        *,
        id: str | None = None,
        wheel: Callable[[int], object] | None = None,
    ) -> None:
        super().__init__(id=id)
        self._draw_lines = draw
        self._wheel = wheel
        self._rows: list[Row] = []
        self._drawn_for: Size | None = None
        self._captions = ("", "")
        self.auto_links = False

    def draw(self, width: int, height: int) -> Rows:
        return self._draw_lines(width, height) if self._draw_lines else []

    def wheel(self, lines: int) -> None:
        if self._wheel:
            self._wheel(lines)

    def caption(self, title: str, footer: str = "") -> None:
        if self._captions != (title, footer):
            self._captions = title, footer
            self.border_title = Content(steady(title)) if title else None
            self.border_subtitle = Content(steady(footer)) if footer else None

    @property
    def _fits_content(self) -> bool:
        return self.styles.height is not None and self.styles.height.is_auto

    def _draw(self, size: Size) -> list[Row]:
        height = self.app.size.height if self._fits_content else size.height
        return [row if isinstance(row, Row) else Row(row) for row in self.draw(size.width, height)]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._draw(Size(width, 0)))

    def redraw(self) -> None:
        if not self.is_mounted:
            return
        size = self.size
        old, new = self._rows, self._draw(size) if size.width else []
        self._rows, self._drawn_for = new, size
        if self._fits_content and len(old) != len(new):
            self.refresh(layout=True)
            return
        changed = [
            Region(0, y, size.width, 1)
            for y in range(min(size.height, max(len(old), len(new))))
            if y >= min(len(old), len(new)) or old[y][:2] != new[y][:2]
        ]
        if changed:
            self.refresh(*changed)

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_for != self.size:
            self._rows, self._drawn_for = self._draw(self.size), self.size
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        row, width = self._rows[y] if y < len(self._rows) else Row(()), self.size.width
        styles, base = tone_styles(self.app.theme_variables, self.app.theme), self.rich_style
        if row.selected:
            base += styles["selected"]
        spans = fit(row.spans, width)
        return Strip([Segment(steady(text), base + styles[tone]) for text, tone in spans], width)

    def on_click(self, event: events.Click) -> None:
        spot = event.get_content_offset(self)
        if spot and spot.y < len(self._rows) and (click := self._rows[spot.y].click):
            event.stop()
            click(event)

    def on_mouse_scroll_down(self) -> None:
        self.wheel(_WHEEL_LINES)

    def on_mouse_scroll_up(self) -> None:
        self.wheel(-_WHEEL_LINES)
