"""Every step of the fight, with what the fight looked like after it."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from textual.geometry import Region
from textual.widget import Widget

from app.desk import Desk
from app.dialogs.ask import TextPrompt
from app.dialogs.branches import Branches, branch_line
from app.drawing.layout import spread, wrap_all
from app.drawing.pane import Row, Rows, cut_columns
from app.flows.amending import step_jobs
from app.keys import HISTORY
from app.screens.desk_page import ListPage
from app.screens.page import Actions
from app.screens.work_area import WorkView
from core.commands.log_commands import mentions
from core.errors import Refusal, UnusableFile
from core.journal.amending.record import record_at
from core.journal.store.tables import Logged
from core.lines import Line, Part, Span, dim, line, lines_of, strong
from core.text import counted, quoted
from core.words.log import log_lines
from core.words.sheets import fight_lines

_KEYS = [
    ("history-go", "go to this step"),
    ("history-amend", "amend"),
    ("history-edit", "as text"),
    ("history-erase", "erase"),
    ("history-insert", "insert before"),
    ("history-branches", "branches"),
    ("down", "select"),
    ("history-search", "search"),
    ("history-older", "older match"),
    ("back", "back"),
    ("help", "help"),
]
_MOST_BRANCHES = 3  # that the work area lists for one step


def _branches_text(count: int) -> str:
    return "1 branch" if count == 1 else f"{count} branches"


class HistoryScreen(ListPage):
    page_name = HISTORY

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _KEYS)
        self._journal = desk.session.journal
        self.cursor.index = self._journal.place.cursor
        # The step last shown and the fight after it, from which the next one is worked out.
        self._last_shown = self.cursor.index, desk.fight
        self._query = ""
        self._branches = self._journal.branch_outlines()
        self._forks = Counter(outline.fork for outline in self._branches)

    def places(self, body: Region) -> dict[Widget, Region]:
        steps, detail = cut_columns(body, body.width * 2 // 5)
        return {self.list_pane: steps, self.work: detail}

    def heading(self) -> tuple[Part, str]:
        return strong("History"), "Nothing here is ever lost: a line that you leave is kept."

    def _logged(self, number: int) -> Logged | None:
        """None for a damaged step, which must not hide its neighbours."""
        try:
            return self._journal.logged(number, number)[0]
        except UnusableFile:
            return None

    def _step_row(self, number: int, width: int) -> Row:
        logged, now = self._logged(number), self._journal.place.cursor
        text, where = Span("damaged", "bad"), dim(" undone" if number > now else "")
        if logged:
            text = Span(logged.command or "the start", "dim" if number > now else "plain")
        if number == now:
            where = Span(" now", "accent")
        tags = line(self._marks(number) if logged else (), where)
        label = dim(f"{number:>{len(str(self._journal.place.head))}} ")
        return self.cursor.row(number, spread(line(label, text), tags, width - 2), lambda _: None)

    def _marks(self, number: int) -> Line:
        mark, branches = record_at(self._journal, number).mark, self._forks[number]
        return line(
            Span(f" {mark}", "warn") if mark else (),
            dim(f" +{_branches_text(branches)}") if branches else (),
        )

    def draw_list(self, width: int, height: int) -> Rows:
        shown = self.window("Steps", self._journal.place.head + 1, height)
        return [self._step_row(number, width) for number in shown]

    def draw_work(self, width: int, height: int) -> WorkView:
        number = self.cursor.index
        lines: list[Line] = []
        try:
            lines += [*log_lines(self._journal.logged(number, number)[0].events)[:height], ()]
            lines += self._branch_lines(number)
            self._last_shown = number, self._journal.fight_at(number, self._last_shown)
            lines += fight_lines(self._last_shown[1])[:height]
        except UnusableFile as fault:
            lines += lines_of(str(fault), "bad")
        return WorkView(f"After step {number}", wrap_all(lines, width)[:height])

    def _branch_lines(self, number: int) -> list[Line]:
        leaving = [outline for outline in self._branches if outline.fork == number]
        lines = [branch_line(self._journal, outline) for outline in leaving[-_MOST_BRANCHES:]]
        return [*lines, ()] if lines else []

    def move(self, rows: int) -> None:
        self.cursor.move(rows, self._journal.place.head + 1)

    def _ask_what_to_find(self) -> None:
        find = partial(self._find, newest=self._journal.place.head)
        self.open_dialog(TextPrompt("Search the log", find, hint="A name, a note, any words"))

    def _find(self, query: str, newest: int) -> None:
        self._query, damaged = query, 0
        said = Span(f"Nothing older matches {quoted(query)}", "warn")
        for number in range(newest, -1, -1):
            if not (logged := self._logged(number)):
                damaged += 1
            elif mentions(logged, query):
                self.cursor.index = number
                said = Span(f"Found {quoted(query)}", "good")
                break
        passed = f"; {counted(damaged, 'damaged step')} could not be searched" if damaged else ""
        self.desk.say(said.text + passed, said.tone)

    def _find_older(self) -> None:
        if self._query:
            self._find(self._query, self.cursor.index - 1)

    def _go(self) -> None:
        self.app.pop_screen()
        if self.cursor.index != self._journal.place.cursor:
            self.desk.issue(f"goto {self.cursor.index}")

    def _choose_branch(self) -> None:
        if not self._branches:
            raise Refusal("no line of play has been left behind")
        self.open_dialog(
            Branches(self._journal, self._branches, self.cursor.index, self._return_to_branch)
        )

    def _return_to_branch(self, number: int) -> None:
        self.app.pop_screen()
        self.desk.issue(f"branch {number}")

    def _for_selected(self, job: Callable[[int], object]) -> None:
        job(self.cursor.index)

    def actions(self) -> Actions:
        jobs = step_jobs(self.desk, done=self.app.pop_screen)
        return {
            **{job: partial(self._for_selected, run) for job, (_, run) in jobs.items()},
            "history-branches": self._choose_branch,
            "history-go": self._go,
            "history-search": self._ask_what_to_find,
            "history-older": self._find_older,
            "back": self.app.pop_screen,
            "quit": self.app.pop_screen,
        }


class SearchScreen(HistoryScreen):
    """The history, opened at its search."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._ask_what_to_find()
