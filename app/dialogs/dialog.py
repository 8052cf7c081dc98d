"""What all dialogs share: a frame over the page, and Escape to back out.

A dialog is a widget and not a screen, because Textual repaints all that is behind a screen.
"""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, cast

from textual import events
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input

from app.drawing.layout import steady
from app.drawing.pane import Pane, unscrolled_size
from core import limits
from core.text import printable

if TYPE_CHECKING:
    from app.screens.page import Page
    from app.tui import ScuffleApp

FULL_WIDTH = 10_000


class TextField(Input):
    virtual_size = unscrolled_size()

    def __init__(self, value: str = "", placeholder: str = "") -> None:
        super().__init__(value, placeholder, compact=True, select_on_focus=False)
        self.cursor_blink = False  # a blinking cursor would repaint for ever

    def validate_value(self, value: str) -> str:
        return printable(value)[: limits.COMMAND_LENGTH + 1]

    def replace_all(self, value: str) -> None:
        self.value = value
        self.cursor_position = len(self.value)


class Dialog(Widget):
    ALLOW_SELECT = False
    virtual_size = unscrolled_size()
    cells = 80
    at_right = False
    field: TextField | None = None

    def __init__(self, title: str, footer: str = "") -> None:
        super().__init__()
        self.border_title = Content(steady(title))
        self.border_subtitle = Content(footer)
        self.on_cancel: Callable[[], object] = lambda: None
        self.is_open = True

    @property
    def scuffle(self) -> "ScuffleApp":
        return cast("ScuffleApp", self.app)

    def press(self, key: str) -> bool:
        """Says whether the key meant something here. A printable key comes as its character."""
        return False

    def place(self, columns: int) -> None:
        spare = max(0, columns - self.cells)
        self.styles.width = columns - spare
        self.styles.offset = (spare if self.at_right else spare // 2, 0)

    def redraw(self) -> None:
        for pane in self.walk_children(Pane):
            pane.redraw()

    def close(self, then: Callable[[], object]) -> None:
        if self.is_open:
            self.is_open = False
            cast("Page", self.screen).close_dialog(self)
            self.scuffle.safely(then)

    def take_key(self, key: str) -> bool:
        if key == "escape":
            self.close(self.on_cancel)
        elif not self.scuffle.safely(partial(self.press, key)):
            return False
        if self.is_open:
            self.redraw()
        return True


def key_name(event: events.Key) -> str:
    printed = event.is_printable and event.key != "space"
    return event.character if printed and event.character else event.key
