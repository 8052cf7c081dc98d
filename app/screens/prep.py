"""Prep: the scenes that the heroes spend on Intel and gear before the first turn."""

from functools import partial

from textual.geometry import Region
from textual.widget import Widget

from app.desk import Desk
from app.drawing.layout import fit, fit_name
from app.drawing.pane import Row, Rows, cut_rows
from app.flows import prep
from app.keys import PREP
from app.panes.log import Log
from app.screens.desk_page import ListPage
from app.screens.page import Actions
from app.screens.work_area import WorkView
from core.commands.catalog import outlook
from core.errors import Refusal
from core.lines import DOT, Line, Part, Span, dim, joined, line, percent, strong
from core.model.combatant import Combatant
from core.rules.availability import prep_heroes, prep_targets, why_no_prep
from core.text import counted
from core.words.sheets import name_span

_KEYS = [
    ("prep-intel", "gather Intel"),
    ("prep-gear", "prepare gear"),
    ("prep-give", "give gear"),
    ("prep-target", "other target"),
    ("down", "next hero"),
    ("forecast", "forecast"),
    ("undo", "undo"),
    ("prep-done", "to the fight"),
    ("help", "help"),
]
_ROWS_A_HERO = 2


def holdings(hero: Combatant) -> Line:
    held = (
        *(Span(f"Intel on {name} ×{amount}", "good") for name, amount in hero.intel.items()),
        *(Span(item, "warn") for item in hero.gear),
        *(dim(f"“{fact.text}”") for fact in hero.facts),
    )
    return line("    ", joined(DOT, held) or dim("nothing yet"))


class PrepScreen(ListPage):
    page_name = PREP

    def __init__(self, desk: Desk) -> None:
        if reason := why_no_prep(desk.fight):
            raise Refusal(reason)
        super().__init__(desk, _KEYS)
        self._target_place = 0
        self._fight_log = Log(desk)

    @property
    def _heroes(self) -> list[Combatant]:
        if reason := why_no_prep(self.desk.fight):  # an undo can take them away
            raise Refusal(reason)
        return prep_heroes(self.desk.fight)

    @property
    def _hero(self) -> Combatant:
        self.move(0)
        return self._heroes[self.cursor.index]

    @property
    def _target(self) -> Combatant:
        targets = prep_targets(self.desk.fight)
        return targets[self._target_place % len(targets)]

    def places(self, body: Region) -> dict[Widget, Region]:
        wanted = _ROWS_A_HERO * len(prep_heroes(self.desk.fight)) + 2
        heroes, work = cut_rows(body, min(max(wanted, 6), body.height * 3 // 5))
        return {self.list_pane: heroes, self.work: work}

    def heading(self) -> tuple[Part, str]:
        if self.desk.fight.clock.begun:
            late = Span("The fight has begun, so prep must be forced.", "warn")
            return line(strong("Prep"), DOT, late), ""
        return strong("Prep"), "Each try for Intel and each item takes a scene."

    def draw_work(self, width: int, height: int) -> WorkView:
        return WorkView("Log", self._fight_log.draw(width, height), self._fight_log.footer)

    def draw_list(self, width: int, height: int) -> Rows:
        heroes, target = self._heroes, self._target
        needed = outlook("gather", self.desk.fight, heroes[0], target).needed
        self.list_pane.caption(f"Studying {target.name} · Tier {target.sheet.tier} · DC {needed}")
        rows: list[Line | Row] = []
        for index in self.cursor.window(len(heroes), max(1, height // _ROWS_A_HERO)):
            hero = heroes[index]
            coming = outlook("gather", self.desk.fight, hero, target)
            chance = f"{coming.dice} succeeds {percent(coming.chance)}"
            heading = line(
                fit_name(name_span(hero), 20),
                fit(f" {counted(hero.scenes, 'scene')} used", 18),
                dim(chance),
            )
            rows += [self.cursor.row(index, heading, lambda _: None), holdings(hero)]
        return rows

    def move(self, rows: int) -> None:
        self.cursor.move(rows, len(prep_heroes(self.desk.fight)))

    def wheel_at_rest(self, lines: int) -> None:
        self._fight_log.wheel(lines)

    def _turn_to(self, by: int) -> None:
        self._target_place += by

    def _gather_with(self, digit: str) -> None:
        prep.gather(self.desk, self._hero, self._target)
        self.dialogs[-1].take_key(digit)

    def actions(self) -> Actions:
        return {
            "prep-intel": lambda: prep.gather(self.desk, self._hero, self._target),
            "prep-gear": lambda: prep.prepare(self.desk, self._hero),
            "prep-give": lambda: prep.give(self.desk, self._hero),
            "prep-target": partial(self._turn_to, 1),
            **dict.fromkeys(("prep-done", "back", "quit"), self.app.pop_screen),
        }

    def spare_keys(self) -> Actions:
        return {
            **{digit: partial(self._gather_with, digit) for digit in "123456789"},
            "right": partial(self._turn_to, 1),
            "left": partial(self._turn_to, -1),
            self.scuffle.keymap.key("prep"): self.app.pop_screen,
        }
