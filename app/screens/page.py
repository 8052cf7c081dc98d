"""What the full screens share."""

from functools import partial
from typing import TYPE_CHECKING, cast

from textual import events
from textual.screen import Screen

from app.desk import Desk
from app.dialogs.dialog import key_name
from app.drawing.layout import flow, key_hint, wrap
from app.drawing.pane import Pane, Rows
from core.words.lines import Span, line

if TYPE_CHECKING:
    from app.tui import ScuffleApp


class Page(Screen[None]):
    AUTO_FOCUS = ""

    @property
    def scuffle(self) -> "ScuffleApp":
        return cast("ScuffleApp", self.app)

    def press(self, key: str) -> None:
        """A printable key comes as its character."""

    def redraw(self) -> None:
        for pane in self.walk_children(Pane):
            pane.redraw()

    def on_key(self, event: events.Key) -> None:
        event.stop()
        event.prevent_default()
        self.scuffle.safely(partial(self.press, key_name(event)))
        self.redraw()


class DeskPage(Page):
    """A page that follows a desk for as long as it is open."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk

    def on_mount(self) -> None:
        self.desk.watchers.append(self.redraw)

    def on_unmount(self) -> None:
        self.desk.watchers[:] = [other for other in self.desk.watchers if other != self.redraw]

    def footer(self, keys: list[tuple[str, str]], width: int) -> Rows:
        """The page's keys, under the desk's notice if there is one."""
        hints = flow((key_hint(*pair) for pair in keys), width)
        if not (notice := self.desk.notice):
            return [(), *hints][-2:]
        force = line("  ", key_hint("!", "forces it")) if notice.forceable else ()
        return [*wrap(line(Span(notice.text, notice.tone), force), width, 0), *hints][:2]
