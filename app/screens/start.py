"""The start screen: fights in progress, encounter files here, and the bundled examples."""

from collections.abc import Iterable
from contextlib import closing
from functools import partial
from itertools import groupby, zip_longest
from pathlib import Path

from textual.geometry import Region
from textual.widget import Widget

from app.config import Settings
from app.dialogs.ask import TextPrompt
from app.dialogs.chooser import Choice, Chooser
from app.dialogs.dialog import Dialog
from app.dialogs.menu import Item, Menu
from app.dialogs.pager import Pager
from app.drawing.layout import fit, scrolled, width_of
from app.drawing.listing import ListCursor, more_text
from app.drawing.pane import Pane, Row, Rows, cut_rows
from app.flows import share
from app.flows.guide import key_lines
from app.flows.party import finish
from app.keys import START
from app.opening import open_session
from app.panes.bars import job_hints
from app.panes.sheet import by_phrase
from app.screens.openings import (
    FIRST_FIGHT,
    IN_PROGRESS,
    NEW_ENCOUNTER,
    StartEntry,
    describe,
    find_openings,
    is_party,
    parties_here,
)
from app.screens.page import Actions, Page
from app.screens.work_area import WorkView
from core.errors import Refusal
from core.files.disk import existing, real_path
from core.files.party.saving import party_path
from core.lines import Line, Part, Span, dim, joined, line, strong
from core.model.fields import clean_name
from core.model.games import GAMES, RESOLUTIONS
from core.text import one_line

_DIGITS = "123456789"


class StartScreen(Page):
    page_name = START

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._cursor = ListCursor()
        self._top = 0
        self._settings = settings
        self._openings = find_openings(settings.config)
        self._described: dict[StartEntry, list[Line]] = {}
        self._list = Pane(self._draw_list, id="list", wheel=self.move, framed=True, margin=1)

    @property
    def _opening(self) -> StartEntry:
        self.move(0)
        return self._openings[self._cursor.index]

    def _numbered(self) -> dict[str, StartEntry]:
        in_progress = (one for one in self._openings if one.section == IN_PROGRESS)
        return dict(zip(_DIGITS, in_progress, strict=False))

    def panes(self) -> Iterable[Pane]:
        return [self._list]

    def places(self, body: Region) -> dict[Widget, Region]:
        sections = {opening.section for opening in self._openings}
        wanted = len(self._openings) + 2 * len(sections) + 1  # with headings, gaps and the frame
        listed, work = cut_rows(body, min(wanted, body.height - max(6, body.height // 4)))
        return {self._list: listed, self.work: work}

    def heading(self) -> tuple[Part, str]:
        return strong("Scuffle"), "a combat tracker for the game master"

    def status(self, width: int) -> Line:
        return line(self.scuffle.sharing.status_with_no_fight_open())

    def _draw_list(self, width: int, height: int) -> Rows:
        labels = min(max(width_of(opening.label) for opening in self._openings) + 2, width // 2)
        digits = {opening: digit for digit, opening in self._numbered().items()}
        rows: list[Line | Row] = []
        here = 0
        for section, group in groupby(enumerate(self._openings), lambda pair: pair[1].section):
            if rows:
                rows.append(())
            rows.append(line(Span(section, "accent")))
            members = list(group)
            columns = zip_longest(*(opening.details for _, opening in members), fillvalue="")
            widths = [max(map(width_of, column)) for column in columns]
            for index, opening in members:
                if index == self._cursor.index:
                    here = len(rows)
                spans = line(
                    Span(f"{digits.get(opening, ' ')} ", "key"),
                    fit(opening.label, labels - 2),
                    "  ",
                    joined("  ", map(fit, map(dim, opening.details), widths)),
                )
                rows.append(self._cursor.row(index, spans, lambda _: self._open(self._opening)))
        self._top = scrolled(self._top, here, len(rows), height)
        shown = range(self._top, min(len(rows), self._top + height))
        self._list.caption("", more_text(shown, len(rows)))
        return rows[shown.start : shown.stop]

    def draw_at_rest(self, width: int, height: int) -> WorkView:
        opening = self._opening
        if opening not in self._described:
            self._described[opening] = describe(opening)
        title = "Who is in it" if opening.encounter or opening.party else ""
        rows = [row for spans in self._described[opening] for row in by_phrase(spans, width)]
        return WorkView("Where it stands" if opening.fight else title, rows)

    def draw_keys(self, width: int) -> Rows:
        opening = self._opening
        steps = [("start-open", "resume" if opening.unfinished else "open"), ("down", "select")]
        if opening.party:
            steps[0] = ("start-open", "downtime")
        if opening is FIRST_FIGHT:
            steps.append(("start-finish", "do not offer it again"))
        elif opening.encounter:
            steps.append(("start-afresh", "start it afresh"))
        if opening.unfinished:
            steps.append(("start-finish", "mark it finished"))
        always = [
            ("start-new", "new encounter"),
            ("start-party", "the party"),
            ("help", "help"),
            ("quit", "quit"),
        ]
        if self.scuffle.sharing.address:
            always.append(("unshare", "stop sharing"))
        return [joined("  ", job_hints(self.scuffle.keymap, row)) for row in (steps, always)]

    def close_dialog(self, dialog: Dialog) -> None:
        self._described.clear()  # it may have mended a file
        super().close_dialog(dialog)

    def move(self, rows: int) -> None:
        self._cursor.move(rows, len(self._openings))

    def _open(self, opening: StartEntry) -> None:
        if opening.party:
            self.scuffle.open_downtime(opening.party)
        elif not opening.fight and opening.encounter and is_party(opening.encounter):
            self._party_or_fight(opening.encounter)
        elif opening.path:
            self.scuffle.open_file(str(opening.path))
        elif opening is NEW_ENCOUNTER:
            self._new()

    def _party_or_fight(self, path: Path) -> None:
        as_party = partial(self.scuffle.open_downtime, path)
        items = [
            Item("f", "Open it as a fight", partial(self.scuffle.open_file, str(path))),
            Item("p", "Make it the current party", as_party, "and open its downtime"),
        ]
        self.open_dialog(Menu(f"{one_line(path.name)} lists only heroes", items))

    def _choose_party(self) -> None:
        def choice(name: str, detail: str = "") -> Choice:
            label = one_line(Path(name).name if detail else name)
            return Choice(label, lambda: self.scuffle.open_downtime(existing(name)), detail)

        current = self._settings.config.party
        others = (path for path in parties_here() if real_path(path) != current)
        choices = [choice(current, "the current party: its downtime")] if current else []
        choices += [choice(str(path), "make it the current party") for path in others]
        choices.append(
            Choice("New party", partial(self._new, party=True), "make it in the builder")
        )
        if current:
            choices.append(
                Choice("No party", partial(self._change, party=""), "its file stays as it is")
            )
        self.open_dialog(Chooser("The party", choices, choice, "a few letters, or a file's path"))

    def _change(self, **settings: object) -> None:
        fault = self._settings.change(**settings)
        self._openings = find_openings(self._settings.config)
        if fault:
            raise Refusal(fault)

    def _afresh(self) -> None:
        if self._opening.encounter:
            self.scuffle.open_file(str(self._opening.encounter), new=True)

    def _finish(self) -> None:
        if self._opening is FIRST_FIGHT:
            self._change(first_fight=False)
        elif self._opening.unfinished:
            with closing(open_session(str(self._opening.fight)).session) as session:
                has_party = party_path(session.journal) and not session.fight.is_draft
                is_finished = not has_party and session.run("finish").ok
            if not is_finished:  # the heroes are first offered back to their file
                finish(self.scuffle.open_file(str(self._opening.fight)))
            else:
                self._openings = find_openings(self._settings.config)

    def _name_it(self, party: bool, game: str, resolve: str | None = None) -> None:
        def preview(name: str) -> list[Line]:
            clean_name(name)
            return []

        title, blank, build = "Name the encounter", "New encounter", self.scuffle.build_encounter
        if party:
            title, blank, build = "Name the party", "Party", self.scuffle.build_party
        named = partial(build, game, resolve=resolve)
        self.open_dialog(TextPrompt(title, named, blank=blank, preview=preview))

    def _new(self, *, party: bool = False) -> None:
        items, variants = [], []
        for game in GAMES.values():
            choose = partial(self._name_it, party, game.name)
            rolled = game.resolve_with_pools or None
            items.append(Item(game.name[0], game.title, partial(choose, rolled), game.summary))
            if rolled:
                title, summary = f"{game.title}, {game.resolve}", RESOLUTIONS[game.resolve].summary
                variants.append(Item(game.resolve[0], title, choose, summary))
        current = self._settings.current_party()
        usual = list(GAMES).index(current.setup.rules) if current else 0
        self.open_dialog(Menu("Which game?", [*items, *variants], start=usual))

    def actions(self) -> Actions:
        return {
            "start-open": lambda: self._open(self._opening),
            "start-afresh": self._afresh,
            "start-finish": self._finish,
            "start-new": self._new,
            "start-party": self._choose_party,
            "unshare": partial(share.end, self.scuffle.sharing),
            "help": lambda: self.open_dialog(Pager("Help", key_lines(self.scuffle, None))),
            "quit": self.scuffle.exit,
        }

    def spare_keys(self) -> Actions:
        return {digit: partial(self._open, one) for digit, one in self._numbered().items()}
