"""Prep: the scenes that the heroes spend on Intel and gear before the first turn."""

from functools import partial

from textual.app import ComposeResult

from app.desk import Desk
from app.dialogs.chooser import Choice, Chooser
from app.dialogs.form import Field, Form, Values
from app.drawing.layout import fit, fit_name
from app.drawing.listing import LETTER_MOVES, Cursor
from app.drawing.pane import Pane, Row, Rows
from app.flows import table
from app.flows.asking import ask_for, checked
from app.panes.log import LogPane
from app.screens.page import DeskPage
from core.commands.words import as_word
from core.errors import Refusal
from core.model.combatant import Combatant
from core.moves.prep import intel_chance, intel_difficulty
from core.text import counted
from core.words.lines import Line, Span, dim, joined, line, percent, strong
from core.words.sheets import DOT, name_span

_KEYS = [
    *(("i", "gather Intel"), ("g", "prepare gear"), ("v", "give gear"), ("t", "other target")),
    *(("j k", "hero"), ("f", "forecast"), ("u", "undo"), ("enter", "to the fight")),
]
_ROWS_A_HERO = 2


class PrepScreen(DeskPage):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._cursor = Cursor()
        self._target_place = 0
        self._heroes_pane = Pane(self._draw_heroes, id="heroes")
        if not (self._heroes and self._targets):
            raise Refusal("prep needs a hero, and someone on another side to study")

    @property
    def _heroes(self) -> list[Combatant]:
        return [
            one
            for one in self.desk.fight.combatants.values()
            if one.is_hero and not one.sheet.object
        ]

    @property
    def _targets(self) -> list[Combatant]:
        others = (one for one in self.desk.fight.combatants.values() if not one.is_hero)
        return sorted(others, key=lambda one: (one.sheet.object, -one.sheet.tier))

    @property
    def _target(self) -> Combatant:
        return self._targets[self._target_place % len(self._targets)]

    def compose(self) -> ComposeResult:
        yield Pane(self._draw_title, id="title")
        yield self._heroes_pane
        yield LogPane(self.desk)
        yield Pane(lambda width, _: self.footer(_KEYS, width), id="footer")

    def _draw_title(self, width: int, height: int) -> Rows:
        late = Span("  The fight has begun, so prep must be forced.", "warn")
        note = (
            late
            if self.desk.fight.clock.begun
            else dim("  Each try for Intel and each item takes a scene.")
        )
        return [line(strong("Prep"), note)]

    def _draw_heroes(self, width: int, height: int) -> Rows:
        heroes = self._heroes
        if not (heroes and self._targets):
            return []
        target = self._target
        self._heroes_pane.caption(
            f"Studying {target.name} · Tier {target.sheet.tier} · DC {intel_difficulty(target)}"
        )
        rows: list[Line | Row] = []
        for index in self._cursor.window(len(heroes), max(1, height // _ROWS_A_HERO)):
            hero = heroes[index]
            chance = f"d20{hero.sheet.intellect:+} succeeds {percent(intel_chance(hero, target))}"
            heading = line(
                fit_name(name_span(hero), 20),
                fit(f" {counted(hero.scenes, 'scene')} used", 18),
                dim(chance),
            )
            held = (
                *(
                    Span(f"Intel on {name} ×{amount}", "good")
                    for name, amount in hero.intel.items()
                ),
                *(Span(item, "warn") for item in hero.gear),
                *(dim(f"“{fact.text}”") for fact in hero.facts),
            )
            rows.append(self._cursor.row(index, heading, lambda _: self.redraw()))
            rows.append(line("    ", joined(DOT, held) or dim("nothing yet")))
        return rows

    def _gather(self, hero: Combatant) -> None:
        start = f"gather {as_word(hero.name)} {as_word(self._target.name)}"
        fields = [
            Field(
                "roll",
                "Their d20",
                "",
                "The face that they rolled. Blank, Scuffle rolls.",
                "rolled for you",
            ),
            Field("total", "Or their total", "", "Nothing is added to a called total."),
            Field(
                "fact", "Fact", "", "What they learn if it succeeds: a weakness, a habit, a place."
            ),
        ]

        def command(values: Values) -> str:
            return " ".join(
                [
                    start,
                    *(
                        f"{key}={as_word(text.strip())}"
                        for key, text in values.items()
                        if text.strip()
                    ),
                ]
            )

        self.desk.open(
            Form(
                f"{hero.name} studies {self._target.name}",
                fields,
                lambda values: self.desk.issue(command(values)),
                lambda values: checked(self.desk, command(values)),
                start=self.scuffle.settings.config.totals,
            )
        )

    def _give(self, hero: Combatant) -> None:
        gifts = [
            Choice(
                f"{item} to {other.name}",
                partial(
                    self.desk.issue,
                    f"give {as_word(hero.name)} {as_word(item)} {as_word(other.name)}",
                ),
            )
            for item in dict.fromkeys(hero.gear)
            for other in self._heroes
            if other.id != hero.id
        ]
        if not gifts:
            raise Refusal(f"{hero.name} has no gear to give, or nobody to give it to")
        self.desk.open(Chooser(f"{hero.name} gives", gifts))

    def press(self, key: str) -> None:
        desk = self.desk
        if key == "!":
            table.force(desk)
            return
        desk.notice = None
        if key in ("enter", "escape", "q", "p") or not (self._heroes and self._targets):
            self.app.pop_screen()
            desk.changed()
            return
        self._cursor.move(LETTER_MOVES.get(key, 0), len(self._heroes))
        hero = self._heroes[self._cursor.index]
        if key == "i":
            self._gather(hero)
        elif key == "g":
            start = f"gear {as_word(hero.name)} "
            hint = "A trap, a serum, a sigil: one Exploit or one Boost, and then it burns out"
            ask_for(desk, f"{hero.name} prepares", lambda item: start + as_word(item), hint)
        elif key == "v":
            self._give(hero)
        elif key in ("t", "right", "left"):
            self._target_place += -1 if key == "left" else 1
        elif key in ("u", "U", "f"):
            self.scuffle.keymap.jobs[{"u": "undo", "U": "redo", "f": "forecast"}[key]].run(desk)
