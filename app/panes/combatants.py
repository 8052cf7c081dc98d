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
_ROOMY = 70  # cells
_CURSOR = 3


class _Widths(NamedTuple):
    name: int
    bar: int
    numbers: int
    armor: int
    whole: int


def _stamina_text(one: Combatant) -> str:
    return "" if one.stamina is None else f"{one.stamina}/{one.sheet.stamina}"


def _armor(one: Combatant, roomy: bool) -> list[Line]:
    gauges = []
    for kind, full in one.sheet.armor.items():
        now = one.armor[kind]
        if not full:
            continue
        if kind != PHYSICAL:
            gauge = line(dim("ψ" if kind == PSYCHIC else f"{kind[:4]}:"))
        elif roomy:
            gauge = line(bar(now, full, min(full, _MOST_PIPS), "plain", "▰▱"), " ")
        else:
            gauge = line("▰" if now else dim("▱"))
        gauges.append(line(gauge, dim(f"{now}/{full}")))
    return gauges


def _tags(fight: Fight, one: Combatant, roomy: bool) -> list[Line]:
    """What a row says beyond its bars, the most pressing first."""
    tags: list[Part] = [
        Span(("hidden" if roomy else "HID") * bool(one.hidden), "accent"),
        _STANCE_TAGS.get(one.stance, ""),
    ]
    for condition in one.conditions:
        left = ""
        if ends := condition.ends:
            left = "◷" if hangs_on_a_turn(ends) else f" {time_left(fight, ends).split()[0]}"
        tags.append(Span(condition.name + left + f" +{condition.ap}" * bool(condition.ap), "warn"))
    tags += [f"{name} {number}" for name, number in one.counters.items() if number]
    tags += [
        Span("tagged" * bool(one.tag), "good"),
        f"T{one.sheet.tier}" * (one.sheet.tier != 1),
        Span("◆" * one.drama if one.drama < 4 else f"◆{one.drama}", "accent"),
        dim(f"{'Intel ' if roomy else 'I'}{sum(one.intel.values())}" * bool(one.intel)),
        dim(f"{'gear ' if roomy else 'G'}{len(one.gear)}" * bool(one.gear)),
        dim("object" * one.sheet.object),
    ]
    return list(filter(None, map(line, tags)))


def _fitted(tags: list[Line], width: int) -> Line:
    """Whole tags only, with a count of those that the sheet must show instead."""
    if width_of(joined(" ", tags)) <= width:
        return joined(" ", tags)
    fitting = (
        n
        for n in range(min(len(tags), width), 1, -1)
        if width_of(joined(" ", tags[:n])) <= width - 3
    )
    count = next(fitting, 1)
    shown, rest = joined(" ", tags[:count]), len(tags) - count
    return line(
        fit(shown, min(width_of(shown), width - 3 * bool(rest))), dim(f" +{rest}" * bool(rest))
    )


class _Cells:
    """What one combatant's row holds, before it is fitted to the others."""

    def __init__(self, fight: Fight, one: Combatant, roomy: bool) -> None:
        self.one, self.roomy = one, roomy
        gauges = _armor(one, roomy)
        # A narrow row has a column for one type of Armor; any others wait behind the tags.
        in_column = 2 if roomy else 1
        self.armor = joined(" ", gauges[:in_column])
        self.tags = _tags(fight, one, roomy) + gauges[in_column:]
        texts = (one.name, _stamina_text(one), self.armor, joined(" ", self.tags))
        self.needs = [width_of(text) for text in texts]
        self._row: tuple[_Widths | None, Line] = None, ()

    def row(self, widths: _Widths) -> Line:
        if self._row[0] != widths:
            gap = "  " if self.roomy else " "
            name = fit_name(name_span(self.one), widths.name)
            armor = line(self.armor, " " * (widths.armor - width_of(self.armor)))
            start = line(joined(gap, (name, _health(self.one, widths), armor)), gap)
            room = widths.whole - _CURSOR - width_of(start)
            self._row = widths, line(start, _fitted(self.tags, room))
        return self._row[1]


def _widths(shown: list[_Cells], width: int) -> _Widths:
    """The bars, and then the names, give up a little room when the tags need it."""
    roomy = width >= _ROOMY
    name, numbers, armor, tags = map(max, zip(*(cells.needs for cells in shown), strict=True))
    name, armor = min(name, 24 if roomy else width // 3), min(armor, 16 if roomy else 5)
    numbers = max(numbers, len("DEAD")) if numbers else 0
    cells = 0 if not numbers else 14 if roomy else 8
    short = _CURSOR + name + cells + numbers + armor + (7 if roomy else 4) + tags - width
    from_bar = max(0, min(short, cells // 2 - 1))
    from_name = max(0, min(short - from_bar, name - 12))
    return _Widths(name - from_name, cells - from_bar, numbers, armor, width)


def _health(one: Combatant, widths: _Widths) -> Line:
    fallen = Span("DEAD" if one.dead else "OUT", "bad")
    if one.stamina is None or not one.sheet.stamina:
        gap = widths.bar + widths.numbers + 1 if widths.bar else 0
        return fit(fallen if one.out else "", max(gap, len(fallen.text) * one.out))
    tone = "dim" if one.out else health_tone(one.stamina, one.sheet.stamina)
    numbers = fallen if one.out else Span(_stamina_text(one))
    padding = " " * (widths.numbers + 1 - len(numbers.text))
    return line(bar(one.stamina, one.sheet.stamina, widths.bar, tone), padding, numbers)


def _legend(shown: list[Combatant]) -> str:
    keys = {
        "Stamina": any(one.sheet.stamina for one in shown),
        "▰ Armor": any(one.sheet.armor for one in shown),
        "◆ Drama": any(one.drama for one in shown),
    }
    return "  ".join(name for name, used in keys.items() if used)


class CombatantsPane(Pane):
    def __init__(self, desk: Desk) -> None:
        super().__init__(id="combatants")
        self.desk = desk
        self._top = 0
        self._cells: dict[int, _Cells] = {}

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
        legend = f"{len(desk.marked)} marked" if desk.marked else _legend(shown)
        self.caption(
            " · ".join(filter(None, ("Combatants", legend))), more_text(window, len(everyone))
        )
        roomy, active = width >= _ROOMY, order_of(fight).standing(fight).active
        cells = [self._cells_of(one, roomy) for one in shown]
        widths = _widths(cells, width)
        rows = []
        for held in cells:
            one = held.one
            marker = "✱" if one.id in desk.marked else "▶" if one.id == active else " "
            cursor = Span(("›" if one is selected else " ") + marker + " ", "key")
            rows.append(
                Row((cursor, *held.row(widths)), one is selected, partial(self._clicked, one.id))
            )
        return rows

    def _cells_of(self, one: Combatant, roomy: bool) -> _Cells:
        """Kept for as long as the combatant is the very same value, and no timer is running."""
        kept = self._cells.get(one.id)
        if not kept or kept.one is not one or kept.roomy != roomy or one.conditions:
            kept = self._cells[one.id] = _Cells(self.desk.fight, one, roomy)
        return kept

    def _clicked(self, combatant_id: int, event: events.Click) -> None:
        self.desk.select(self.desk.fight.combatants.get(combatant_id))
        if event.button == 3 or event.ctrl:
            self.desk.marked ^= {combatant_id}
        self.desk.changed()

    def wheel(self, lines: int) -> None:
        self.desk.move(lines)
        self.desk.changed()
