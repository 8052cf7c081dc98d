"""Something to read."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.content import Content

from app.dialogs.dialog import Dialog
from app.drawing.layout import flow, key_hint, wrap_all
from app.drawing.listing import LETTER_MOVES, more_text
from app.drawing.pane import Pane, Rows
from core.words.lines import Line

Offers = dict[str, tuple[str, Callable[[], object]]]
"""By key: what it is called, and what it does once the dialog has closed."""


class Pager(Dialog):
    def __init__(
        self, title: str, lines: list[Line], offers: Offers | None = None, hang: int = 4
    ) -> None:
        super().__init__(title)
        self.lines = lines
        self.offers = offers or {}
        self._hang = hang
        self._top = 0
        self._wrapped: tuple[object, list[Line]] = (None, [])

    def compose(self) -> ComposeResult:
        yield Pane(self._draw, wheel=self._scroll)

    def _draw(self, width: int, height: int) -> Rows:
        offers = flow((key_hint(key, name) for key, (name, _) in self.offers.items()), width)
        foot = [(), *offers] if offers else []
        if self._wrapped[0] != (width, self.lines):
            self._wrapped = (width, self.lines), wrap_all(self.lines, width, self._hang)
        lines, room = self._wrapped[1], max(1, height - 2 - len(foot))
        self._top = max(0, min(self._top, len(lines) - room))
        shown = range(self._top, min(len(lines), self._top + room))
        footer = Content(f"{more_text(shown, len(lines))}  esc closes".strip())
        if self.border_subtitle != footer.markup:
            self.border_subtitle = footer
        return [*lines[shown.start : shown.stop], *foot]

    def _scroll(self, lines: int) -> None:
        self._top = max(0, self._top + lines)
        self.redraw()

    def press(self, key: str) -> bool:
        if key in self.offers:
            self.close(self.offers[key][1])
        elif key in ("enter", "q", "?"):
            self.close(self.on_cancel)
        else:
            self._scroll({**LETTER_MOVES, "space": 10}.get(key, 0))
        return True
