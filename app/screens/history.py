"""Every step of the fight, with what the fight looked like after it."""

from textual.app import ComposeResult
from textual.containers import Horizontal

from app.desk import Desk
from app.dialogs.ask import Ask
from app.drawing.layout import spread, wrap_all
from app.drawing.listing import LETTER_MOVES, Cursor, more_text
from app.drawing.pane import Pane, Rows
from app.screens.page import DeskPage
from core.commands.log_commands import mentions
from core.text import quoted
from core.words.lines import Span, dim, line, strong
from core.words.log import log_lines
from core.words.sheets import fight_lines

_KEYS = [
    ("enter", "go to this step"),
    ("j k", "select"),
    ("/", "search"),
    ("n", "older match"),
    ("esc", "back"),
]


class HistoryScreen(DeskPage):
    def __init__(self, desk: Desk, *, searching: bool = False) -> None:
        super().__init__(desk)
        self._journal = desk.session.journal
        self._cursor = Cursor(self._journal.place.cursor)
        self._known = (self._cursor.index, desk.fight)
        self._searching = searching
        self._query = ""
        self._steps = Pane(self._draw_steps, id="steps", wheel=self._move)
        self._detail = Pane(self._draw_detail, id="detail")

    def compose(self) -> ComposeResult:
        note = dim("  Going back loses nothing until you do something new.")
        yield Pane(lambda *_: [line(strong("History"), note)], id="title")
        yield Horizontal(self._steps, self._detail, id="middle")
        yield Pane(lambda width, _: self.footer(_KEYS, width), id="footer")

    def on_mount(self) -> None:
        if self._searching:
            self.press("/")

    def _draw_steps(self, width: int, height: int) -> Rows:
        place = self._journal.place
        shown = self._cursor.window(place.head + 1, height)
        self._steps.caption("Steps", more_text(shown, place.head + 1))
        rows = []
        for number, command, _ in self._journal.logged(shown.start, shown.stop - 1):
            undone = number > place.cursor
            text = line(
                dim(f"{number} "), Span(command or "the start", "dim" if undone else "plain")
            )
            where = Span(" now", "accent") if number == place.cursor else dim(" undone" * undone)
            rows.append(
                self._cursor.row(number, spread(text, where, width - 2), lambda _: self.redraw())
            )
        return rows

    def _draw_detail(self, width: int, height: int) -> Rows:
        number = self._cursor.index
        self._known = number, self._journal.fight_at(number, self._known)
        self._detail.caption(f"After step {number}")
        told = log_lines(self._journal.logged(number, number)[0].events)
        return wrap_all([*told[:height], (), *fight_lines(self._known[1])[:height]], width)[:height]

    def _move(self, rows: int) -> None:
        self._cursor.move(rows, self._journal.place.head + 1)
        self.redraw()

    def _find(self, query: str, newest: int) -> None:
        self._query = query
        found = next(
            (step for step in self._journal.backwards(newest) if mentions(step, query)), None
        )
        if found:
            self._cursor.index = found.number
        self.desk.say(
            f"{'Found' if found else 'Nothing older matches'} {quoted(query)}",
            "good" if found else "warn",
        )

    def press(self, key: str) -> None:
        self.desk.notice = None
        if key in ("escape", "q", "enter"):
            self.app.pop_screen()
            if key == "enter" and self._cursor.index != self._journal.place.cursor:
                self.desk.issue(f"goto {self._cursor.index}")
            self.desk.changed()
        elif key == "/":
            newest = self._journal.place.head
            self.desk.open(
                Ask(
                    "Search the log",
                    lambda query: self._find(query, newest),
                    hint="A name, a note, any words",
                )
            )
        elif key == "n" and self._query:
            self._find(self._query, self._cursor.index - 1)
        else:
            self._move(LETTER_MOVES.get(key, 0))
