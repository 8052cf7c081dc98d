"""A widget that draws a few lines from a function, and repaints only those that changed."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.segment import Segment
from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.reactive import Reactive
from textual.strip import Strip
from textual.widget import Widget

from app.drawing.colours import Inks, inks_for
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


@lru_cache(maxsize=512)
def _strip(spans: Line, width: int, inks: Inks) -> Strip:
    return Strip([Segment(steady(text), inks.of[tone]) for text, tone in fit(spans, width)], width)


def unscrolled_size() -> Reactive[Size]:
    """For a widget without scrollbars, whose new size need not set off a second layout."""
    return Reactive(Size(0, 0), repaint=False)


class Pane(Widget):
    ALLOW_SELECT = False
    virtual_size = unscrolled_size()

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
        self._inks: Sequence[Inks] = []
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
        self._inks = inks_for(self.app.theme_variables, self.app.theme, self.rich_style)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        row = self._rows[y] if y < len(self._rows) else Row(())
        width = self._drawn_for.width if self._drawn_for else 0
        return _strip(row.spans, width, self._inks[row.selected])

    @property
    def _is_covered(self) -> bool:
        """Whether a dialog that this pane is no part of has the GM's attention."""
        return any(top not in self.ancestors for top in getattr(self.screen, "dialogs", [])[-1:])

    def on_click(self, event: events.Click) -> None:
        spot = event.get_content_offset(self)
        click = self._rows[spot.y].click if spot and spot.y < len(self._rows) else None
        if click and not self._is_covered:
            event.stop()
            click(event)

    def on_mouse_scroll_down(self) -> None:
        if not self._is_covered:
            self.wheel(_WHEEL_LINES)

    def on_mouse_scroll_up(self) -> None:
        if not self._is_covered:
            self.wheel(-_WHEEL_LINES)
