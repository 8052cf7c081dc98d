"""A page that shows an open fight, with its warnings, its notices and whether it is saved."""

from collections.abc import Callable, Iterable

from textual import events

from app.desk import Desk
from app.dialogs.dialog import warning_lines
from app.drawing.layout import flow, wrap_all
from app.drawing.listing import ListCursor, more_text
from app.drawing.pane import Pane, Rows
from app.keymap import FIGHT, KeyAction
from app.panes.bars import job_hints, notice_lines, saving_status
from app.screens.page import Page
from app.screens.work_area import WorkView
from core.lines import Line, Span, line
from core.text import counted


class DeskPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk

    def on_mount(self) -> None:
        self.desk.watchers.append(self._redraw_if_current)

    def on_unmount(self) -> None:
        self.desk.watchers[:] = [
            other for other in self.desk.watchers if other != self._redraw_if_current
        ]

    def _redraw_if_current(self) -> None:
        if self.is_current:  # a page that is covered catches up when it returns
            self.redraw()

    def take_key(self, event: events.Key) -> None:
        with self.desk.session.journal.putting_off_saving():
            super().take_key(event)

    def draw_panes(self) -> None:
        """A new step is drawn while it is being saved. It is painted only once it is on disk."""
        journal = self.desk.session.journal
        fault = journal.save_fault
        with journal.saving_meanwhile():
            super().draw_panes()
        if self.desk.take_file_news() or journal.save_fault != fault:
            super().draw_panes()

    def status(self, width: int) -> Line:
        return saving_status(self.desk, width)

    def tell_problem(self, problem: str, force: Callable[[], object] | None = None) -> None:
        if self.dialogs and not force:
            super().tell_problem(problem)
        else:
            self.desk.refuse(problem, force)

    def press(self, key: str) -> None:
        desk = self.desk
        # Escape leaves every page but the fight, and that must wait until a message is read.
        dismisses = key == "escape" and desk.notice is not None and self.page_name != FIGHT
        if key != self.scuffle.keymap.key("force"):
            desk.notice = None
        if key == "escape" and desk.warnings:
            desk.warnings.clear()
        elif not dismisses:
            super().press(key)

    def move(self, rows: int) -> None:
        self.desk.move(rows)

    def run_job(self, job: KeyAction) -> None:
        job.run(self.desk)

    def draw_work(self, width: int, height: int) -> WorkView:
        """The work area, when there is neither a dialog nor a warning."""
        raise NotImplementedError

    def warning_view(self, width: int, height: int) -> WorkView | None:
        if not (warnings := self.desk.warnings):
            return None
        lines = wrap_all(warning_lines(warnings[: height + 1]), width)
        footer = "esc dismisses"
        if len(lines) > height:
            footer = f"{self.scuffle.keymap.cap('warnings')} shows them all"
        return WorkView(Span(counted(len(warnings), "warning"), "warn"), lines[:height], footer)

    def draw_at_rest(self, width: int, height: int) -> WorkView:
        return self.warning_view(width, height) or self.draw_work(width, height)

    def hints(self, steps: Iterable[tuple[str, str]]) -> list[Line]:
        return job_hints(self.scuffle.keymap, steps)

    def draw_under_dialog(self, width: int) -> Rows:
        if self.desk.warnings:
            return wrap_all(warning_lines(self.desk.warnings[-1:]), width)
        if notice := self.desk.notice:
            return wrap_all([line(Span(notice.text, notice.tone))], width, 0)
        return []


class ListPage(DeskPage):
    """A page with one list beside its work area. `keys` has the jobs that its footer names."""

    def __init__(self, desk: Desk, keys: list[tuple[str, str]]) -> None:
        super().__init__(desk)
        self._footer_keys = keys
        self.cursor = ListCursor()
        self.list_pane = Pane(self.draw_list, id="list", wheel=self.move, framed=True)

    def draw_list(self, width: int, height: int) -> Rows:
        raise NotImplementedError

    def window(self, title: str, total: int, room: int) -> range:
        """Which of the list's items to show. The frame gets the title, and counts the rest."""
        shown = self.cursor.window(total, room)
        self.list_pane.caption(title, more_text(shown, total))
        return shown

    def panes(self) -> Iterable[Pane]:
        return [self.list_pane]

    def draw_keys(self, width: int) -> Rows:
        """The page's keys, under the desk's notice if there is one."""
        hints = flow(self.hints(self._footer_keys), width)
        if self.desk.notice:
            return notice_lines(self.desk.notice, self.scuffle.keymap.cap("force"), hints[0], width)
        return [(), *hints[:2]][-2:]
