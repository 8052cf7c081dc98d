"""A dialog that shows a long text, and scrolls it."""

from collections.abc import Callable

from app.dialogs.dialog import Dialog
from app.drawing.layout import flow, key_hint, wrap_all
from app.drawing.listing import LETTER_MOVES, more_text
from app.drawing.pane import Rows
from core.lines import Line

Offers = dict[str, tuple[str, Callable[[], object]]]
"""By key: what it is called, and what it does once the dialog has closed."""
COMFORTABLE_ROWS = 16  # a long text is not read through a smaller window


class Pager(Dialog):
    def __init__(
        self,
        title: str,
        lines: list[Line],
        offers: Offers | None = None,
        hang: int = 4,
        *,
        whole: bool = False,
    ) -> None:
        """`whole` asks for room for every line at once, as a QR code needs."""
        super().__init__(title)
        self.lines = lines
        self.offers = offers or {}
        self._hang = hang
        self._whole = whole
        self._top = 0
        self._wrapped: tuple[object, list[Line]] = (None, [])

    def least_rows(self, width: int) -> int:
        if self._whole:
            return len(self.lines) + len(self.notes(width)) + 1
        return min(COMFORTABLE_ROWS, len(wrap_all(self.lines[:COMFORTABLE_ROWS], width)))

    def draw(self, width: int, height: int) -> Rows:
        if self._wrapped[0] != (width, self.lines):
            self._wrapped = (width, self.lines), wrap_all(self.lines, width, self._hang)
        lines = self._wrapped[1]
        self._top = max(0, min(self._top, len(lines) - height))
        shown = range(self._top, min(len(lines), self._top + height))
        self.keys = f"{more_text(shown, len(lines))}  esc closes".strip()
        return lines[shown.start : shown.stop]

    def notes(self, width: int) -> list[Line]:
        return flow((key_hint(key, name) for key, (name, _) in self.offers.items()), width)

    def wheel(self, lines: int) -> None:
        self._top = max(0, self._top + lines)

    def press(self, key: str) -> bool:
        if key in self.offers:
            self.close(self.offers[key][1])
        elif key in ("enter", "q", "?"):
            self.back()
        else:
            self.wheel({**LETTER_MOVES, "space": 10}.get(key, 0))
        return True
