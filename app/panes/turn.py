"""The Turn pane: the board of whichever turn order is in use, and notes of what is to come."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from app.desk import Desk, Ghost
from app.drawing.layout import flow, padded, spread, width_of, wrap
from app.drawing.pane import Pane, Rows
from core.lines import Line, Part, Span, dim, line
from core.model.arrival_times import arrival_text
from core.model.fight import Fight
from core.text import one_line
from core.turns.orders import order_of
from core.words.effects import result_text
from core.words.script_log import group_name, waiting_members
from core.words.sheets import name_span, time_left


class TurnNote(NamedTuple):
    text: Span
    when: str  # never cut
    due: int = 0  # the round or the AP; the soonest are shown first
    ends_the_fight: bool = False


def _reminders(fight: Fight) -> Iterable[TurnNote]:
    for reminder in fight.reminders:
        yield TurnNote(
            Span(f"◷ {one_line(reminder.text)}", "warn"),
            f"({time_left(fight, reminder.due)})"
            if reminder.slot is None
            else f"round {reminder.due.at} at {reminder.slot}",
            0 if reminder.due.is_of_a_turn else reminder.due.at,
        )


def _note_at(fight: Fight, text: Span, time: int) -> TurnNote:
    return TurnNote(text, arrival_text(time, order_of(fight).unit), time)


def _arrivals(fight: Fight) -> Iterable[TurnNote]:
    for members in waiting_members(fight):
        name = Span(f"+ {group_name(members)}", name_span(members[0]).tone)
        yield _note_at(fight, name, members[0].arrives or 0)


def _countdowns(fight: Fight) -> Iterable[TurnNote]:
    for trigger in fight.triggers:
        if trigger.at is not None:
            text = Span(f"⚑ {result_text(trigger)}", "bad" if trigger.win else "accent")
            yield _note_at(fight, text, trigger.at)._replace(ends_the_fight=bool(trigger.win))


SOURCES: tuple[Callable[[Fight], Iterable[TurnNote]], ...] = (_reminders, _arrivals, _countdowns)


def turn_notes(fight: Fight) -> list[TurnNote]:
    """The soonest first, behind the deadline, which a full pane must not hide."""
    notes = sorted((note for source in SOURCES for note in source(fight)), key=lambda one: one.due)
    deadline = next((note for note in notes if note.ends_the_fight), None)
    return sorted(notes, key=lambda note: note is not deadline)


_LEAST_BOARD_ROWS = 7
_USUAL_NOTE_ROWS = 2
_MOST_NOTE_ROWS = 4
_AMPLE_ROWS = 10


class Board(NamedTuple):
    title: str
    draw: Callable[[Fight, Ghost | None, int, int], list[Line]]  # for a width and a height
    rows_wanted: Callable[[Fight], int]
    footer: Callable[[Fight], str] | None = None  # for the foot of the frame
    narrow: int = 28  # cells, in a narrow window
    wide: int = 38


def _wrapped(note: TurnNote, width: int) -> list[Line]:
    """Breaks its text, but never the time that follows it."""
    *rows, last = wrap(line(note.text), width)
    return [*rows, *flow([last, line(dim(f" {note.when}"))], width, gap="")]


def _note_lines(notes: list[TurnNote], width: int, room: int) -> list[Line]:
    whole = [row for note in notes[: room + 1] for row in _wrapped(note, width)]
    if len(whole) <= room:
        return whole
    lines = []
    for place, note in enumerate(notes[:room], 1):
        more = f" +{len(notes) - room}" if place == room < len(notes) else ""
        lines.append(spread(note.text, dim(f" {note.when}{more}"), width))
    return lines


def _framed(notes: list[TurnNote], width: int) -> Line:
    """The first of them, for an edge of the frame."""
    more = f" +{len(notes) - 1}" if len(notes) > 1 else ""
    text, when = notes[0].text, dim(f" {notes[0].when}{more}")
    return spread(text, when, min(width, width_of(text) + width_of(when)))


class TurnPane(Pane):
    def __init__(self, desk: Desk, board_of: Callable[[Fight], Board]) -> None:
        super().__init__(id="turn", framed=True)
        self.desk = desk
        self._board_of = board_of
        self._last: tuple[Fight | None, object, Rows] = (None, None, [])

    def rows_wanted(self) -> int:
        fight = self.desk.fight
        count = len(turn_notes(fight))
        notes = max(_USUAL_NOTE_ROWS, min(count, _MOST_NOTE_ROWS)) if count else 0
        return self._board_of(fight).rows_wanted(fight) + notes

    def draw(self, width: int, height: int) -> Rows:
        fight, ghost = self.desk.fight, self.desk.ghost
        # Moving the selection changes nothing here, and a large board is slow to lay out.
        if self._last[0] is fight and self._last[1] == (ghost, width, height):
            return self._last[2]
        board, notes = self._board_of(fight), turn_notes(fight)
        lines: list[Line] = []
        footer: Part = board.footer(fight) if board.footer else ""
        title: Part = board.title
        # With no row to spare, the notes go on the frame.
        is_low = bool(notes) and height < _AMPLE_ROWS
        if is_low and not board.footer and board.rows_wanted(fight) > height:
            (footer,) = _note_lines(notes, width - 4, 1)
        elif is_low and board.footer and board.rows_wanted(fight) >= height:
            if footer or len(notes) == 1:
                title = _framed(notes, width - 4)
            else:
                title, footer = _framed(notes[:1], width - 4), _framed(notes[1:], width - 4)
        elif notes:
            least = max(1, min(_USUAL_NOTE_ROWS, height - _LEAST_BOARD_ROWS))
            lines = _note_lines(notes, width, max(least, height - board.rows_wanted(fight)))
        room = height - len(lines)
        self.caption(title, footer)
        rows = [*padded(board.draw(fight, ghost, width, room), room), *lines]
        self._last = fight, (ghost, width, height), rows
        return rows
