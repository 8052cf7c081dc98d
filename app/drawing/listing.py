"""A list with a cursor."""

from collections.abc import Callable

from textual import events

from app.drawing.layout import scrolled
from app.drawing.pane import Row
from core.lines import Line, Span, line

MOVES = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}
LETTER_MOVES = {**MOVES, "k": -1, "j": 1, "home": -(10**9), "end": 10**9}


class ListCursor:
    """Which row of a list is selected, and how far the list has scrolled."""

    def __init__(self, index: int = 0) -> None:
        self.index = index
        self.top = 0

    def move(self, by: int, total: int) -> None:
        self.index = max(0, min(self.index + by, total - 1))

    def window(self, total: int, height: int) -> range:
        """The rows to show. It scrolls if the selected one would be out of view."""
        self.move(0, total)
        self.top = scrolled(self.top, self.index, total, height)
        return range(self.top, min(total, self.top + height))

    def row(self, index: int, spans: Line, clicked: Callable[[events.Click], object]) -> Row:
        def click(event: events.Click) -> None:
            self.index = index
            clicked(event)

        here = index == self.index
        return Row(line(Span("› " if here else "  ", "key"), spans), here, click)


def more_text(shown: range, total: int) -> str:
    above, below = shown.start, total - shown.stop
    ends = (("↑", above), ("↓", below))
    return "  ".join(f"{arrow} {count} more" for arrow, count in ends if count > 0)
