"""A few choices, one key each."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from app.dialogs.dialog import Dialog
from app.drawing.layout import fit, key_hint, width_of, wrap
from app.drawing.listing import LETTER_MOVES, ListCursor
from app.drawing.pane import Row, Rows
from core.lines import Line, dim, line
from core.text import words_of

_ANSWERS = {"y": "yes", "n": "no"}


class Item(NamedTuple):
    key: str
    label: str
    run: Callable[[], object]
    detail: str = ""


class Menu(Dialog):
    def __init__(self, title: str, items: Sequence[Item], text: str = "", start: int = 0) -> None:
        super().__init__(title, "its key, or enter · esc")
        self._items = items
        self._text = text
        self._cursor = ListCursor(start)

    def least_rows(self, width: int) -> int:
        return len(self.draw(width, 0))

    def draw(self, width: int, height: int) -> Rows:
        rows: list[Line | Row] = [*wrap(line(self._text), width, 0), ()] if self._text else []
        labels = max(width_of(item.label) for item in self._items) + 4
        for index, item in enumerate(self._items):
            spans = line(fit(key_hint(item.key, item.label), labels), dim(item.detail))
            rows.append(self._cursor.row(index, spans, partial(self._choose, item)))
        return rows

    def words_that_start_with(self, letter: str) -> dict[str, Item]:
        """Those that a GM might spell out, each with the first choice that has it."""
        words = {
            word: item
            for item in reversed(self._items)
            for word in words_of(f"{item.label} {_ANSWERS.get(item.key, '')}")
        }
        return {word: item for word, item in words.items() if word.startswith(letter)}

    def _choose(self, item: Item, _click: object = None) -> None:
        self.close(item.run)

    def press(self, key: str) -> bool:
        keyed = {item.key: item for item in self._items}
        keyed.setdefault("enter", self._items[self._cursor.index])
        if key in keyed:
            self._choose(keyed[key])
        else:
            self._cursor.move(LETTER_MOVES.get(key, 0), len(self._items))
        return key in keyed or key in LETTER_MOVES


# Waits for one key.


class KeyPrompt(Dialog):
    def __init__(self, title: str, text: str, then: Callable[[str], object]) -> None:
        super().__init__(title, "esc")
        self._text, self._then = text, then

    def draw(self, width: int, height: int) -> Rows:
        return [line(self._text)]

    def press(self, key: str) -> bool:
        self.close(partial(self._then, key))
        return True
