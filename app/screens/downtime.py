"""Downtime: the party between fights."""

from functools import partial
from pathlib import Path

from textual.geometry import Region
from textual.widget import Widget

from app.desk import Desk
from app.dialogs.pager import Offers
from app.drawing.layout import (
    bar,
    cut_short,
    fit,
    fit_name,
    health_tone,
    padded,
    rule,
    width_of,
)
from app.drawing.pane import Row, Rows, cut_rows
from app.flows import downtime, party, prep, sheet_forms
from app.keys import DOWNTIME
from app.panes.log import Log
from app.panes.sheet import sheet_rows, sheet_title
from app.screens.desk_page import ListPage
from app.screens.page import Actions
from app.screens.prep import holdings
from app.screens.work_area import WorkView
from core.errors import Refusal
from core.files.party import saving
from core.files.party.saving import SaveOptions
from core.lines import DOT, Line, Part, Span, dim, joined, line, strong
from core.model.arrival_times import SUMMONED
from core.model.combatant import Combatant
from core.text import counted
from core.words.sheets import name_span

_KEYS = [
    ("downtime-rest", "rest"),
    ("downtime-drama", "Drama Points"),
    ("edit", "level up"),
    ("downtime-intel", "gather Intel"),
    ("downtime-gear", "gear"),
    ("downtime-give", "give"),
    ("downtime-new", "new hero"),
    ("undo", "undo"),
    ("downtime-write", "write to the file"),
    ("back", "done"),
    ("help", "more keys"),
]
_ROWS_A_HERO = 2
_LOG_ROWS = 3


class DowntimeScreen(ListPage):
    page_name = DOWNTIME

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _KEYS)
        desk.lists_waiting = True
        self._path = Path(desk.fight.source.path)
        self._fight_log = Log(desk, first=1)
        self._unwritten: tuple[object, bool] = (None, False)

    def on_mount(self) -> None:
        party.ask_about_unwritten(self.desk, self.scuffle.open_downtime, lambda: None)

    @property
    def _wishes(self) -> SaveOptions:
        """In downtime everyone on the list is in the party, and anyone removed has left it."""
        everyone = self.desk.cast.combatants.values()
        return SaveOptions(
            joining=[one.id for one in everyone if not one.is_hero], drop_absent=True
        )

    def _has_unwritten(self) -> bool:
        journal = self.desk.session.journal
        if self._unwritten[0] != journal.place:
            try:
                changed = saving.plan(journal, self._path, self._wishes).changes_anything
            except Refusal:
                changed = True
            self._unwritten = journal.place, changed
        return self._unwritten[1]

    def places(self, body: Region) -> dict[Widget, Region]:
        wanted = _ROWS_A_HERO * len(self.desk.cast.combatants) + 2
        heroes, work = cut_rows(body, min(max(wanted, 4), body.height * 3 // 5, body.height - 9))
        return {self.list_pane: heroes, self.work: work}

    def heading(self) -> tuple[Part, str]:
        return line(strong("Downtime"), DOT, strong(self.desk.fight.setup.name)), self._path.name

    def status(self, width: int) -> Line:
        if self.desk.session.journal.save_fault:
            return super().status(width)
        return line(Span("not written yet", "warn") if self._has_unwritten() else dim("written"))

    def _hero_rows(self, hero: Combatant, names: int) -> list[Line | Row]:
        here, full = hero is self.desk.selected, hero.sheet.stamina
        health: Line = ()
        if full:
            left = hero.stamina or 0
            health = line(bar(left, full, 10, health_tone(left, full)), fit(f" {left}/{full}", 8))
        numbers = (
            Span("DEAD" if hero.dead else "OUT", "bad") if hero.out else "",
            dim("only when summoned") if hero.arrives == SUMMONED else f"Drama {hero.drama}",
            *(f"{name} {number}" for name, number in hero.counters.items()),
            dim(counted(hero.scenes, "scene")),
        )
        spans = line(
            Span("› " if here else "  ", "key"),
            fit_name(name_span(hero), names),
            " ",
            health,
            joined(DOT, numbers),
        )
        return [Row(spans, here, lambda _: self.desk.select(hero)), holdings(hero)]

    def draw_list(self, width: int, height: int) -> Rows:
        everyone, selected = list(self.desk.cast.combatants.values()), self.desk.selected
        if not selected:
            key = Span(self.scuffle.keymap.cap("downtime-new"), "key")
            return [line(" Nobody yet. Press ", key, " to add the first hero.")]
        self.cursor.index = everyone.index(selected)
        shown = self.window("The party", len(everyone), max(1, height // _ROWS_A_HERO))
        names = min(24, max(width_of(hero.name) for hero in everyone) + 1)
        return [row for index in shown for row in self._hero_rows(everyone[index], names)]

    def draw_work(self, width: int, height: int) -> WorkView:
        """The selected one's sheet with their facts, over what has been done so far."""
        if not (hero := self.desk.selected):
            return WorkView("", [])
        sheet = sheet_rows(self.desk.fight, hero, width)
        room = max(1, min(max(len(sheet), height // 3), height - _LOG_ROWS - 1))
        more = f"{self.scuffle.keymap.cap('sheet')} more" if len(sheet) > room else ""
        log = self._fight_log.draw(width, max(1, height - room - 1))
        rows = [*padded(cut_short(sheet, room, width), room), rule(strong("Log"), width, more)]
        return WorkView(sheet_title(hero), [*rows, *log], self._fight_log.footer)

    def wheel_at_rest(self, lines: int) -> None:
        self._fight_log.wheel(lines)

    def _reopen(self) -> None:
        self.scuffle.open_downtime(self._path)

    def _reopen_if_file_changed(self) -> None:
        """The file may have had changes of its own, which were kept and belong on the screen."""
        if saving.file_has_news(self.desk.session.journal):
            self._reopen()

    def _discard(self, then: party.Then) -> None:
        self.scuffle.drop_draft()
        then()

    def _leave(self, then: party.Then) -> None:
        others: Offers = {
            "l": ("keep them for later", partial(self.scuffle.leave_fight, then)),
            "x": ("throw the changes away", partial(self._discard, then)),
        }
        party.offer_write_back(self.desk, self._wishes, then, others)

    def _previous_version(self) -> None:
        if self._has_unwritten():
            raise Refusal("write these changes to the file first, or undo them")
        party.offer_previous_version(self.desk, partial(self._discard, self._reopen))

    def actions(self) -> Actions:
        desk = self.desk
        return {
            "downtime-rest": partial(downtime.rest, desk, everyone=True),
            "downtime-rest-one": partial(downtime.rest, desk, everyone=False),
            "downtime-drama": partial(downtime.drama_for_all, desk),
            "downtime-intel": partial(downtime.study, desk),
            "downtime-gear": lambda: prep.prepare(desk, desk.chosen),
            "downtime-give": lambda: prep.give(desk, desk.chosen),
            "downtime-drop": partial(downtime.drop_gear, desk),
            "downtime-new": partial(sheet_forms.new_combatant, desk),
            "downtime-write": lambda: party.offer_write_back(
                desk, self._wishes, self._reopen_if_file_changed
            ),
            "downtime-previous": self._previous_version,
            "back": partial(self._leave, self.scuffle.show_start),
            "quit": partial(self._leave, self.scuffle.show_start),
        }

    def spare_keys(self) -> Actions:
        return {"enter": partial(sheet_forms.edit, self.desk)}
