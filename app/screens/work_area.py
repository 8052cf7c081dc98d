"""The work area: the pane of each page in which dialogs open."""

from collections.abc import Callable
from typing import NamedTuple

from textual.geometry import Offset, Size

from app.dialogs.dialog import Dialog
from app.drawing.colours import CURSOR, FRAME, LIT_FRAME
from app.drawing.layout import padded, rule, width_of
from app.drawing.pane import Pane, Rows, fault_lines
from app.panes.log import Log
from core.lines import Line, Part, strong

FOOTER_ROWS = 2
FRAME_SIZE = Size(4, 2)  # what the frame and its margin take
_ROOM_FOR_NOTES = 14  # rows; with fewer, a dialog's notes go in the page's footer
_LEAST_DIALOG_ROWS = 9  # what the smallest window has
_KEPT_LOG_ROWS = 4  # with its heading


class WorkView(NamedTuple):
    """What the work area shows, with the text for its frame."""

    title: Part
    rows: Rows
    footer: str = ""


class WorkArea(Pane):
    """Shows the top dialog, or else the page's own view."""

    FRAME_SIDE = "│ "  # unlike a margin, this space is not highlighted with its row

    def __init__(self, dialogs: list[Dialog], at_rest: Callable[[int, int], WorkView]) -> None:
        super().__init__(id="work", framed=True)
        self._dialogs = dialogs
        self._at_rest = at_rest
        # The page sets these three ahead of each layout.
        self.room = Size(0, 0)  # inside the frame
        self.footer_width = 0
        self.shared_log: Log | None = None  # the log, if it has no pane of its own

    def _log_rows(self, dialog: Dialog) -> int:
        """The rows that a dialog must leave to the log. Only the smallest window has none."""
        if not self.shared_log:
            return 0
        needed = max(_LEAST_DIALOG_ROWS, dialog.least_rows(self.room.width))
        return max(0, min(_KEPT_LOG_ROWS, self.room.height - needed))

    def _log_lines(self, width: int, height: int) -> list[Line]:
        assert self.shared_log
        heading = [rule(strong("Log"), width)] if height > 1 else []
        return [*heading, *self.shared_log.draw(width, height - len(heading))]

    def _split_notes(self, dialog: Dialog) -> tuple[list[Line], list[Line]]:
        """The dialog's notes: those that go here, and those that go in the page's footer."""
        width, height = self.room.width, self.room.height - self._log_rows(dialog)
        if height >= _ROOM_FOR_NOTES and dialog.least_rows(width) <= height:
            notes = dialog.notes_or_refusal(width)
            return [(), *notes] if notes else [], []
        notes = dialog.notes_or_refusal(self.footer_width)
        if len(notes) > FOOTER_ROWS:
            notes = dialog.notes_or_refusal(width)
            if dialog.refusal:  # the frame must not cut through its sentence
                return notes, []
        return notes[:-FOOTER_ROWS], notes[-FOOTER_ROWS:]

    def footer_notes(self) -> list[Line]:
        return self._split_notes(self._dialogs[-1])[1] if self._dialogs else []

    def _dialog_view(self, dialog: Dialog, width: int, height: int) -> WorkView:
        notes, _ = self._split_notes(dialog)
        log_rows = self._log_rows(dialog)
        room = max(1, height - len(notes) - log_rows)
        drawn = dialog.draw(width, room)
        if log_rows:
            # The log also keeps what a short dialog leaves, but for one blank line.
            unused = max(0, room - len(drawn) - 1)
            room, log_rows = room - unused, log_rows + unused
        rows = [*padded(drawn, room), *notes]
        if log_rows:
            rows += self._log_lines(width, log_rows)
        return WorkView(dialog.title, rows, dialog.footer)

    def draw(self, width: int, height: int) -> Rows:
        try:
            if self._dialogs:
                view = self._dialog_view(self._dialogs[-1], width, height)
            else:
                view = self._at_rest(width, height)
        except Exception as error:
            view = WorkView("This cannot be shown", fault_lines(error, width))
        self.frame = LIT_FRAME if self._dialogs else FRAME
        self.caption(view.title, view.footer)
        return view.rows

    def redraw(self) -> None:
        super().redraw()
        self._place_cursor()

    def _place_cursor(self) -> None:
        """The terminal's own cursor is hidden, but an input method opens its window there."""
        if not (self._dialogs and self._dialogs[-1].field):
            return
        for y, row in enumerate(self.rows):
            for place, span in enumerate(row.spans):
                if span.tone == CURSOR:
                    x = width_of(row.spans[:place])
                    self.app.cursor_position = self.region.offset + self.inset + Offset(x, y)
                    return
