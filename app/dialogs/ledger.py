"""A numbered list, with keys that act on the row under the cursor."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from app.dialogs.dialog import Dialog
from app.dialogs.pager import Offers
from app.drawing.layout import cut_short, fit_name, flow, key_hint, width_of, wrap_all
from app.drawing.listing import LETTER_MOVES, ListCursor, more_text
from app.drawing.pane import Rows
from core.lines import Line, Span, dim, line, plain
from core.names import candidates

_DIGITS = tuple("123456789")
_MOST_DETAIL_ROWS = 3
_GUTTER = 5  # cells, for the cursor and the number


class Item(NamedTuple):
    label: Line
    detail: Line
    offers: Offers  # its number does what `enter` does
    preview: Callable[[], object] = lambda: None  # called when the cursor comes to it


class Ledger(Dialog):
    def __init__(
        self,
        title: str,
        items: Sequence[Item],
        offers: Offers | None = None,
        *,
        empty: str = "",
        start: int = 0,
    ) -> None:
        """`offers` need no row, and `empty` is shown where there is none."""
        super().__init__(title)
        self._items, self._general, self._empty = items, offers or {}, empty
        self._cursor = ListCursor(start)

    @property
    def _offers(self) -> Offers:
        own = self._items[self._cursor.index].offers if self._items else {}
        return {**own, **self._general}

    def draw(self, width: int, height: int) -> Rows:
        if not self._items:
            self.keys = "esc"
            return wrap_all([line(self._empty)], width, 0)
        labels = min(max(width_of(item.label) for item in self._items) + 2, width // 2)
        room = width - _GUTTER - labels
        # The row under the cursor is told in full, over as many lines as that takes.
        here = wrap_all([self._items[self._cursor.index].detail], room, 0)
        first, *more = cut_short(here, max(1, min(_MOST_DETAIL_ROWS, height - 1)), room)
        window = self._cursor.window(len(self._items), max(1, height - len(more)))
        self.keys = f"{more_text(window, len(self._items))}  ↑↓, or its number · esc".strip()
        rows = []
        for index in window:
            item, is_here = self._items[index], index == self._cursor.index
            number = f"{index + 1:<3}"
            start = line(Span(number, "key") if index < len(_DIGITS) else dim(number))
            spans = line(
                start, fit_name(item.label, labels - 1), " ", first if is_here else item.detail
            )
            row = self._cursor.row(index, spans, partial(self._take, "enter"))
            rows.append(row)
            if is_here:
                rows += [row._replace(spans=line(" " * (_GUTTER + labels), rest)) for rest in more]
        return rows

    def notes(self, width: int) -> list[Line]:
        return flow((key_hint(key, name) for key, (name, _) in self._offers.items()), width)

    def opened(self) -> None:
        self.wheel(0)

    def wheel(self, lines: int) -> None:
        self._cursor.move(lines, len(self._items))
        if self._items:
            self._items[self._cursor.index].preview()

    def go_to_name(self, letters: str) -> bool:
        labels = [plain(item.label) for item in self._items]
        if len(found := candidates(letters, labels)) == 1:
            self.wheel(labels.index(found[0]) - self._cursor.index)
        return len(found) == 1

    def _take(self, key: str, _click: object = None) -> None:
        if offer := self._offers.get(key):
            self.close(offer[1])

    def press(self, key: str) -> bool:
        if key in _DIGITS[: len(self._items)]:
            self._cursor.index, key = int(key) - 1, "enter"
        if key in self._offers:
            self._take(key)
            return True
        self.wheel(LETTER_MOVES.get(key, 0))
        return key in LETTER_MOVES
