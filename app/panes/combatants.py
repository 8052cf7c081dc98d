"""The list of combatants, with their bars."""

from functools import partial
from typing import NamedTuple

from textual import events

from app.desk import Desk
from app.drawing.layout import bar, fit, fit_name, health_tone, scrolled, width_of
from app.drawing.listing import more_text
from app.drawing.pane import Pane, Row, Rows
from core.model.combatant import Combatant
from core.model.fight import Fight
from core.model.sheet import PHYSICAL, PSYCHIC
from core.turns.orders import order_of
from core.turns.timers import hangs_on_a_turn
from core.words.lines import Line, Part, Span, dim, joined, line
from core.words.sheets import name_span, time_left

_STANCE_TAGS = {"offensive": "OFF", "defensive": "DEF"}
_MOST_PIPS = 5


class _Widths(NamedTuple):
    name: int
    bar: int
    numbers: int
    armor: int
    pips: bool


def _stamina_text(one: Combatant) -> str:
    return "" if one.stamina is None else f"{one.stamina}/{one.sheet.stamina}"


def _armor(one: Combatant, pips: bool) -> Line:
    parts: list[Part] = []
    for kind, full in one.sheet.armor.items():
        if full:
            now = one.armor[kind]
            mark = "" if kind == PHYSICAL else "ψ" if kind == PSYCHIC else f"{kind[:4]} "
            gauge = bar(now, full, min(full, _MOST_PIPS) if pips else 1, "plain", "▰▱")
            gauge = gauge if pips else line(Span("▰") if now else dim("▱"))
            parts.append(
                line(
                    dim(mark),
                    gauge if not mark else "",
                    dim(f"{' ' * (pips and not mark)}{now}/{full}"),
                )
            )
    return joined(" ", parts)


def _tags(fight: Fight, one: Combatant, roomy: bool) -> Line:
    tags: list[Part] = [Span("hidden" * bool(one.hidden), "accent")]
    for condition in one.conditions:
        left = ""
        if ends := condition.ends:
            left = "◷" if hangs_on_a_turn(ends) else f" {time_left(fight, ends).split()[0]}"
        tags.append(Span(condition.name + left + f" +{condition.ap}" * bool(condition.ap), "warn"))
    tags += [f"{name} {number}" for name, number in one.counters.items() if number]
    tags += [
        _STANCE_TAGS.get(one.stance, ""),
        Span("tagged" * bool(one.tag), "good"),
        f"T{one.sheet.tier}" * (one.sheet.tier != 1),
        Span("◆" * one.drama if one.drama < 4 else f"◆{one.drama}", "accent"),
        dim(f"{'Intel ' if roomy else 'I'}{sum(one.intel.values())}" * bool(one.intel)),
        dim(f"{'gear ' if roomy else 'G'}{len(one.gear)}" * bool(one.gear)),
        dim("object" * one.sheet.object),
        dim(f"AP {one.ap}" * (fight.setup.order_name == "track" and one.can_act)),
    ]
    return joined("  " if roomy else " ", tags)


def _widths(shown: list[Combatant], everyone: list[Combatant], width: int) -> _Widths:
    roomy = width >= 70
    name = min(max(width_of(one.name) for one in everyone), 24 if roomy else width // 3 - 2)
    numbers = max(len(_stamina_text(one)) for one in shown)
    armor = min(max(width_of(_armor(one, roomy)) for one in shown), 16 if roomy else 5)
    cells = 0 if not numbers else 14 if roomy else 7 if width >= 46 else 5
    return _Widths(name, cells, max(numbers, 4 if numbers else 0), armor, roomy)


def _health(one: Combatant, widths: _Widths) -> Line:
    fallen = Span("DEAD" if one.dead else "OUT", "bad")
    if one.stamina is None or not one.sheet.stamina:
        gap = widths.bar + widths.numbers + 1 if widths.bar else 0
        return fit(fallen if one.out else "", max(gap, len(fallen.text) * one.out))
    tone = "dim" if one.out else health_tone(one.stamina, one.sheet.stamina)
    numbers = fallen if one.out else Span(_stamina_text(one))
    padding = " " * (widths.numbers + 1 - len(numbers.text))
    return line(bar(one.stamina, one.sheet.stamina, widths.bar, tone), padding, numbers)


class CombatantsPane(Pane):
    def __init__(self, desk: Desk) -> None:
        super().__init__(id="combatants")
        self.desk = desk
        self._top = 0

    def draw(self, width: int, height: int) -> Rows:
        desk, fight = self.desk, self.desk.fight
        if not (selected := desk.selected):
            self.caption("Combatants")
            return [
                line(dim(f"Nobody is here yet. Press {desk.app.keymap.key('add')} to add someone."))
            ]
        everyone = list(fight.combatants.values())
        self._top = scrolled(
            self._top, list(fight.combatants).index(selected.id), len(everyone), height
        )
        window = range(self._top, min(len(everyone), self._top + height))
        shown = everyone[window.start : window.stop]
        if not shown:
            return []
        marked = f" · {len(desk.marked)} marked" * bool(desk.marked)
        self.caption(f"Combatants{marked}", more_text(window, len(everyone)))
        widths, active = (
            _widths(shown, everyone if len(everyone) < 50 else shown, width),
            order_of(fight).standing(fight).active,
        )
        rows = []
        for one in shown:
            marker = "✱" if one.id in desk.marked else "▶" if one.id == active else " "
            armor, tags = _armor(one, widths.pips), _tags(fight, one, widths.pips)
            cells = (
                fit_name(name_span(one), widths.name),
                _health(one, widths),
                line(armor, " " * (widths.armor - width_of(armor))),
                tags,
            )
            cursor = Span(("›" if one is selected else " ") + marker + " ", "key")
            spans = line(cursor, joined("  " if widths.pips else " ", cells))
            rows.append(Row(spans, one is selected, partial(self._clicked, one.id)))
        return rows

    def _clicked(self, combatant_id: int, event: events.Click) -> None:
        self.desk.select(self.desk.fight.combatants.get(combatant_id))
        if event.button == 3 or event.ctrl:
            self.desk.marked ^= {combatant_id}
        self.desk.changed()

    def wheel(self, lines: int) -> None:
        self.desk.move(lines)
        self.desk.changed()
