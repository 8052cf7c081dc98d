"""What all dialogs share: a frame over the fight, and Escape to back out."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, cast

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input

from app.drawing.layout import steady
from app.drawing.pane import Pane
from core import limits
from core.text import printable

if TYPE_CHECKING:
    from app.tui import ScuffleApp


class TextField(Input):
    def __init__(self, value: str = "", placeholder: str = "") -> None:
        super().__init__(value, placeholder, compact=True, select_on_focus=False)
        self.cursor_blink = False  # a blinking cursor would repaint for ever

    def validate_value(self, value: str) -> str:
        return printable(value)[: limits.COMMAND_LENGTH + 1]

    def replace_all(self, value: str) -> None:
        self.value = value
        self.cursor_position = len(self.value)


class Dialog(ModalScreen[None]):
    def __init__(self, title: str, footer: str = "") -> None:
        super().__init__()
        self.frame = Vertical(id="frame")
        self.frame.border_title = Content(steady(title))
        self.frame.border_subtitle = Content(footer)
        self.on_cancel: Callable[[], object] = lambda: None
        self._closed_once = False

    @property
    def scuffle(self) -> "ScuffleApp":
        return cast("ScuffleApp", self.app)

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def press(self, key: str) -> bool:
        """Says whether the key meant something here. A printable key comes as its character."""
        return False

    def compose(self) -> ComposeResult:
        with self.frame:
            yield from self.body()

    def redraw(self) -> None:
        for pane in self.frame.walk_children(Pane):
            pane.redraw()

    def close(self, then: Callable[[], object]) -> None:
        if not self._closed_once:
            self._closed_once = True
            self.app.pop_screen()
            self.scuffle.safely(then)

    def on_key(self, event: events.Key) -> None:
        if event.key == "escape":
            self.close(self.on_cancel)
        elif not self.scuffle.safely(partial(self.press, key_name(event))):
            return
        event.stop()
        event.prevent_default()
        if not self._closed_once:
            self.redraw()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.close(self.on_cancel)


def key_name(event: events.Key) -> str:
    return (
        event.character
        if event.is_printable and event.character and event.key != "space"
        else event.key
    )
