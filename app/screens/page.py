"""What the full screens share."""

from functools import partial
from typing import TYPE_CHECKING, Self, cast

from textual import events
from textual.geometry import Region
from textual.reactive import Reactive
from textual.screen import Screen
from textual.widget import Widget

from app.desk import Desk
from app.dialogs.dialog import Dialog, key_name
from app.drawing.layout import flow, key_hint
from app.drawing.pane import Pane, Rows
from app.panes.bars import notice_lines

if TYPE_CHECKING:
    from app.tui import ScuffleApp


class Page(Screen[None]):
    AUTO_FOCUS = ""
    # A page's own surface is blank, so a dialog that comes or goes need not repaint all of it.
    BLANK = True
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)

    def __init__(self) -> None:
        super().__init__()
        self.dialogs: list[Dialog] = []
        self._redraw_due = False

    @property
    def scuffle(self) -> "ScuffleApp":
        return cast("ScuffleApp", self.app)

    def refresh(
        self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False
    ) -> Self:
        repaint = repaint and not layout
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def press(self, key: str) -> None:
        """A printable key comes as its character."""

    def redraw(self) -> None:
        """Once, however many times one key asks for it."""
        if not self._redraw_due:
            self._redraw_due = True
            self.call_later(self.redraw_now)

    def redraw_now(self) -> None:
        self._redraw_due = False
        for child in self.children:
            if not isinstance(child, Dialog):
                for pane in child.walk_children(Pane, with_self=True):
                    pane.redraw()

    def open_dialog(self, dialog: Dialog) -> None:
        for covered in self.dialogs[-1:]:
            covered.display = False
        self.dialogs.append(dialog)
        dialog.place(self.app.size.width)
        self.call_later(self._mount_dialog, dialog)
        self.redraw()

    async def _mount_dialog(self, dialog: Dialog) -> None:
        await self.mount(dialog)
        self._focus_dialog()

    def close_dialog(self, dialog: Dialog) -> None:
        self.dialogs.remove(dialog)
        for uncovered in self.dialogs[-1:]:
            uncovered.display = True
        self._focus_dialog()
        # Queued, so that it is gone before any dialog that its command opens is mounted.
        self.call_later(dialog.remove)
        self.redraw()

    def _focus_dialog(self) -> None:
        self.set_focus(self.dialogs[-1].field if self.dialogs else None, scroll_visible=False)

    def on_resize(self) -> None:
        for dialog in self.dialogs:
            dialog.place(self.app.size.width)

    def on_click(self, event: events.Click) -> None:
        if self.dialogs and not self.dialogs[-1].region.contains_point(event.screen_offset):
            self.dialogs[-1].take_key("escape")
        self._focus_dialog()

    def on_key(self, event: events.Key) -> None:
        if not self.dialogs:
            self.scuffle.safely(partial(self.press, key_name(event)))
            self.redraw()
        elif not self.dialogs[-1].take_key(key_name(event)):
            return  # it may be one of the text field's own keys
        event.stop()
        event.prevent_default()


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
        if self.desk.notice:
            return notice_lines(self.desk.notice, "!", hints[0], width)
        return [(), *hints][-2:]
