"""What the full screens share: a title bar, a work area, a footer, and the one key table."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Protocol, cast

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.widget import Widget

from app.desk import Desk
from app.dialogs.dialog import Dialog
from app.dialogs.mending import MendingDialog
from app.drawing.colours import ALARM
from app.drawing.listing import LETTER_MOVES
from app.drawing.pane import Pane, Rows, cut_rows
from app.host import AppHost
from app.keymap import KeyAction
from app.panes.bars import title_line
from app.screens.work_area import FOOTER_ROWS, FRAME_SIZE, WorkArea, WorkView
from core.errors import Refusal, UnusableFile, os_reason
from core.files.disk import report
from core.lines import Line, Part, Span, lines_of

LEAST_SIZE = Size(80, 24)
_WHEEL_LINES = 3
_LIST_KEYS = {key: rows for key, rows in LETTER_MOVES.items() if len(key) > 1}

Actions = dict[str, Callable[[], object]]


class PageHost(AppHost, Protocol):
    """What a page may ask of the app, beyond what `AppHost` offers."""

    def open_file(self, file: str, *, new: bool = False) -> Desk: ...

    def build_encounter(self, game: str, name: str, resolve: str | None = None) -> None: ...

    def build_party(self, game: str, name: str, resolve: str | None = None) -> None: ...

    def open_downtime(self, path: Path) -> None: ...

    def drop_draft(self) -> None: ...


def key_name(event: events.Key) -> str:
    printed = event.is_printable and event.key != "space"
    return event.character if printed and event.character else event.key


class Page(Screen[None]):
    """A full screen. Its panes are mounted once, and redrawn after every key."""

    AUTO_FOCUS = ""
    DEFAULT_CSS = "Page { overflow: hidden hidden; }"
    BLANK = True  # its panes cover all of it
    page_name: str  # as the key table calls it

    def __init__(self) -> None:
        super().__init__()
        self.dialogs: list[Dialog] = []
        self.work = WorkArea(self.dialogs, self.draw_at_rest)
        self._title = Pane(self._draw_title, id="title", margin=1)
        self._footer = Pane(self._draw_footer, id="footer", margin=1)
        self.left_in_a_form: tuple[str, dict[tuple[str, str], str]] = ("", {})
        self._redraw_due = False
        # With the dialog that was on top at the time, so that a refusal can reopen it.
        self._last_action: tuple[Callable[[], object], Dialog | None] = (self.redraw, None)

    # What each page provides.

    def panes(self) -> Iterable[Pane]:
        """The page's own panes. It also has a title, a work area and a footer."""
        raise NotImplementedError

    def places(self, body: Region) -> dict[Widget, Region]:
        """Where those panes and the work area go. No dialog changes this."""
        raise NotImplementedError

    def heading(self) -> tuple[Part, str]:
        """The title, and a detail that can be left out."""
        raise NotImplementedError

    def status(self, width: int) -> Line:
        return ()

    def draw_at_rest(self, width: int, height: int) -> WorkView:
        """The work area, when no dialog is open."""
        raise NotImplementedError

    def draw_keys(self, width: int) -> Rows:
        """The footer, when no dialog is open."""
        raise NotImplementedError

    def draw_under_dialog(self, width: int) -> Rows:
        return []

    def actions(self) -> Actions:
        """By id, the jobs of the key table that the page does itself."""
        return {}

    def spare_keys(self) -> Actions:
        """By key, what to do when the key table has no entry for that key on this page."""
        return {}

    def move(self, rows: int) -> None:
        """Moves the page's selection."""

    def wheel_at_rest(self, lines: int) -> None:
        """Called when the wheel turns over the work area, with no dialog open."""

    def run_job(self, job: KeyAction) -> None:
        """Runs an entry of the key table that is not among the page's own `actions`."""

    def tell_problem(self, problem: str, force: Callable[[], object] | None = None) -> None:
        self.scuffle.show_lines("That did not work", lines_of(problem))

    # Layout and drawing.

    @property
    def scuffle(self) -> PageHost:
        return cast(PageHost, self.app)

    @property
    def _all_panes(self) -> list[Pane]:
        return [self._title, *self.panes(), self.work, self._footer]

    def compose(self) -> ComposeResult:
        self._place_panes()
        yield from self._all_panes

    def _place_panes(self) -> None:
        title, rest = cut_rows(self.app.size.region, 1)
        body, footer = cut_rows(rest, rest.height - FOOTER_ROWS)
        places = self.places(body)
        room = places[self.work].size - FRAME_SIZE
        if self.dialogs and self.dialogs[-1].least_rows(room.width) > room.height:
            places = {self.work: body}
        self.work.room = places[self.work].size - FRAME_SIZE
        self.work.footer_width = footer.width - 2 * self._footer.margin
        places |= {self._title: title, self._footer: footer}
        for pane in self._all_panes:
            pane.place(places.get(pane))

    def _draw_title(self, width: int, height: int) -> Rows:
        title, detail = self.heading()
        size = self.app.size
        if size.width < LEAST_SIZE.width or size.height < LEAST_SIZE.height:
            title = Span(" Window too small ", ALARM)
            detail = f"{size.width}×{size.height}; Scuffle needs {LEAST_SIZE[0]}×{LEAST_SIZE[1]}"
        return [title_line(title, detail, self.status(width), width)]

    def _draw_footer(self, width: int, height: int) -> Rows:
        if not self.dialogs:
            return self.draw_keys(width)
        # The page's keys are left out, since under a dialog the same keys mean other things.
        return self.work.footer_notes() or self.draw_under_dialog(width)

    def redraw(self) -> None:
        """Queues one redraw, however many times it is called."""
        if not self._redraw_due:
            self._redraw_due = True
            self.call_later(self._redraw_if_due)

    def _redraw_if_due(self) -> None:
        if self._redraw_due:
            self.redraw_now()

    def draw_panes(self) -> None:
        """Textual paints them afterwards, once the present key has been dealt with."""
        for pane in self._all_panes:
            pane.redraw()

    def redraw_now(self) -> None:
        self._redraw_due = False
        self._place_panes()
        self.draw_panes()

    def on_resize(self) -> None:
        self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    # What dialogs may ask of their page.

    def open_dialog(self, dialog: Dialog) -> None:
        dialog.stage = self
        self.dialogs.append(dialog)
        dialog.opened()
        self.redraw()

    def close_dialog(self, dialog: Dialog) -> None:
        self.dialogs.remove(dialog)
        dialog.closed()
        self.redraw()

    def on_unmount(self) -> None:
        for dialog in self.dialogs:
            dialog.closed()

    def in_background(self, work: Callable[[], object]) -> None:
        self.run_worker(work, thread=True)

    def soon(self, action: Callable[[], object]) -> None:
        self.call_later(action)

    # Keys, pastes and the mouse.

    def safely(self, action: Callable[[], object]) -> None:
        """Whatever goes wrong in a key's work is said on screen, and the app goes on."""
        self.redraw()
        self._last_action = action, self.dialogs[-1] if self.dialogs else None
        try:
            action()
        except Refusal as refusal:
            self.refuse(refusal)
        except OSError as error:
            self.tell_problem(f"a file or folder cannot be used: {os_reason(error)}")
        except Exception as error:
            self.tell_problem(report(error, repr(action)))

    def refuse(self, refusal: Refusal, force: Callable[[], object] | None = None) -> None:
        """Shows a refusal in the dialog where the words were typed, or beside the faulty file."""
        action, dialog = self._last_action
        if isinstance(refusal, UnusableFile) and refusal.faults:
            with suppress(Refusal):  # a file that cannot be shown as lines has its faults listed
                mending = MendingDialog(refusal.faults, partial(self.safely, action))
                if dialog:
                    dialog.reopen()
                self.open_dialog(mending)
                return
        if isinstance(refusal, UnusableFile) or not (dialog and dialog.holds_typing):
            self.tell_problem(str(refusal), force)
            return
        dialog.reopen()
        dialog.refuse(refusal)
        if force:
            dialog.offer_force(self.scuffle.keymap.key("force"), force)

    def press(self, key: str) -> None:
        """A printable key comes as its character."""
        job = self.scuffle.keymap.job_for(key, self.page_name)
        actions: Actions = {"down": partial(self.move, 1), "up": partial(self.move, -1)}
        actions |= self.actions()
        if job and job.id in actions:
            actions[job.id]()
        elif job:
            self.run_job(job)
        elif action := self.spare_keys().get(key):
            action()
        elif key in _LIST_KEYS:
            self.move(_LIST_KEYS[key])

    def take_key(self, event: events.Key) -> None:
        take = self.dialogs[-1].take_key if self.dialogs else self.press
        self._redraw_due = True  # it is done below, so `redraw` need not queue one
        self.safely(partial(take, key_name(event)))
        self._redraw_due = False
        if self.is_current:
            self.redraw_now()

    def paste(self, text: str) -> None:
        if not self.dialogs:
            raise Refusal("there is no field here to paste into; open one first")
        self.dialogs[-1].paste(text)

    def take_paste(self, text: str) -> None:
        self.safely(partial(self.paste, text))

    def _pane_under(self, event: events.MouseEvent) -> Pane | None:
        point = event.screen_offset
        return next((pane for pane in self._all_panes if pane.region.contains_point(point)), None)

    def on_click(self, event: events.Click) -> None:
        pane = self._pane_under(event)
        if pane is self.work:
            self.safely(partial(self.work.click_at, event))
        elif self.dialogs:
            self.safely(self.dialogs[-1].back)
        elif pane:
            self.safely(partial(pane.click_at, event))

    def _wheel(self, event: events.MouseEvent, lines: int) -> None:
        pane = self._pane_under(event)
        if pane is self.work:
            turn = self.dialogs[-1].wheel if self.dialogs else self.wheel_at_rest
            self.safely(partial(turn, lines))
        elif pane and not self.dialogs:
            self.safely(partial(pane.wheel, lines))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, _WHEEL_LINES)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, -_WHEEL_LINES)
