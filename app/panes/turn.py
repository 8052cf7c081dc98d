"""The Turn pane: the board of whichever turn order is in use, and the reminders to come."""

from app.desk import Desk
from app.drawing.layout import flow, spread, wrap
from app.drawing.pane import Pane, Rows
from app.panes.picks_board import fits_stacked, picks_board
from app.panes.timeline import timeline
from core.text import one_line
from core.turns.timers import hangs_on_a_turn
from core.words.lines import Line, Span, dim, line
from core.words.sheets import time_left

_REMINDER_ROWS = 2


def _wrapped(reminder: Line, width: int) -> list[Line]:
    """Breaks its text, but never the time that follows it."""
    *rows, last = wrap(reminder[:1], width)
    return [*rows, *flow([last, line(" ", reminder[1])], width, gap="")]


class TurnPane(Pane):
    def __init__(self, desk: Desk) -> None:
        super().__init__(id="turn")
        self.desk = desk
        self._last: tuple[object, Rows] = (None, [])

    def draw(self, width: int, height: int) -> Rows:
        fight, ghost = self.desk.fight, self.desk.ghost
        # Moving the selection changes nothing here, and a large board is slow to lay out.
        key = (self.desk.session.journal.place.revision, ghost, width, height)
        if self._last[0] == key:
            return self._last[1]
        soonest = sorted(
            fight.reminders, key=lambda item: (not hangs_on_a_turn(item.due), item.due.at)
        )
        reminders = [
            line(
                Span(f"◷ {one_line(item.text)}", "warn"),
                dim(f"({time_left(fight, item.due)})"),
            )
            for item in soonest[:_REMINDER_ROWS]
        ]
        if (
            len(whole := [row for item in reminders for row in _wrapped(item, width)])
            <= _REMINDER_ROWS
        ):
            reminders = whole
        else:
            reminders = [spread(text, line(" ", when), width) for text, when in reminders]
        room = height - len(reminders)
        self.caption("Combat Track" if self.desk.on_track else "Turn")
        board = (
            timeline(fight, ghost, width, room)
            if self.desk.on_track
            else picks_board(
                fight, width, room, stacked=fits_stacked(fight, width, height - _REMINDER_ROWS)
            )
        )
        self._last = key, [*board, *reminders]
        return self._last[1]
