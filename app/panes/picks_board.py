"""The Turn pane when sides pick: whose turn, what is left of it, and who is still ready."""

from itertools import chain, islice, zip_longest

from app.drawing.layout import fit, fit_name, width_of
from core.model.combatant import Combatant
from core.model.fight import Budget, Fight
from core.text import fold
from core.turns import picks
from core.words.lines import Line, Span, dim, joined, line, strong
from core.words.sheets import name_span


def _budget(budget: Budget, width: int) -> Line:
    parts = (
        ("Action", budget.action),
        ("Move", budget.moves),
        ("Interact" if width > 30 else "Int", budget.interaction),
    )
    return joined(
        "  ",
        (dim(f"✓ {name}") if used else line(Span("○", "good"), f" {name}") for name, used in parts),
    )


def _heading(fight: Fight, width: int) -> list[Line]:
    clock, side = fight.clock, picks.side_to_pick(fight)
    if clock.finished:
        return [line(strong("Finished")), ()]
    if clock.active is None:
        return [line(Span(f" {side} pick " if side else " nobody can act ", "banner")), ()]
    place = [budget.id for budget in clock.budgets].index(clock.active) + 1
    squad = f"{place}/{len(clock.budgets)} " * (len(clock.budgets) > 1)
    name = fit_name(Span(fight.combatants[clock.active].name, "banner"), width - 3 - len(squad))
    banner = tuple(Span(text, "banner") for text, _ in line(" ▶ ", name, squad))
    return [banner, line(" ", _budget(clock.budgets[place - 1], width))]


def _pick_of(one: Combatant) -> object:
    return fold(one.sheet.squad) if one.sheet.squad else one.id


def _column(fight: Fight, members: list[Combatant], width: int, most: int) -> list[Line]:
    """One line for each pick: a squad is one. When space is short, those who are done go."""
    groups: dict[object, list[Combatant]] = {}
    for one in members:
        groups.setdefault(_pick_of(one), []).append(one)

    def left_for(group: list[Combatant]) -> int:
        return max(picks.turns_left(fight, one) for one in group)

    shown = list(groups.values())
    if len(shown) > most:
        active = fight.combatants.get(fight.clock.active or 0)
        actors = groups.get(active and _pick_of(active), [])
        ready = (group for group in groups.values() if group is not actors and left_for(group))
        shown = list(islice(chain(filter(None, [actors]), ready), max(0, most - 1)))
    lines = []
    for group in shown:
        left = left_for(group)
        acting = any(one.id == fight.clock.active for one in group)
        waiting = Span("○" * left if left < 3 else f"{left}○", "good")
        marks = line(Span("▶" * acting, "key"), waiting) or line(dim("✓"))
        name = name_span(group[0]) if left or acting else dim(group[0].name)
        if len(group) > 1:
            name = name._replace(text=f"{group[0].sheet.squad} ×{len(group)}")
        lines.append(line(marks, " ", fit_name(name, width - 2 - width_of(marks))))
    return lines + [line(dim(f"+{len(groups) - len(shown)} more"))] * (len(shown) < len(groups))


def _sides(
    fight: Fight, sides: list[tuple[str, list[Combatant]]], width: int, height: int, stacked: bool
) -> list[Line]:
    def column(side: str, members: list[Combatant], size: int, most: int) -> list[Line]:
        return [line(dim(side)), *_column(fight, members, size, max(1, most))]

    if stacked:
        return [spans for side in sides for spans in column(*side, width, height)]
    most = (height - (height > 12)) // max(1, (len(sides) + 1) // 2) - 1
    left_width = width * 5 // 11  # the second side's names tend to be the longer ones
    lines: list[Line] = [()] * (height > 12)
    for left, right in zip_longest(sides[::2], sides[1::2]):
        second = column(right[0], right[1], width - left_width + 1, most) if right else []
        pairs = zip_longest(column(left[0], left[1], left_width, most), second, fillvalue=())
        lines += [line(fit(first, left_width), other) for first, other in pairs]
    return lines


def fits_stacked(fight: Fight, width: int, height: int) -> bool:
    """Whether one side above the other would spare names from being cut, and still fit.

    The fallen count too, so that the board keeps its shape as the fight goes on.
    """
    fighters = [one for one in fight.combatants.values() if not one.sheet.object]
    rows = len(set(map(_pick_of, fighters))) + len(fight.roll_call.sides)
    return rows <= height - 3 and any(width_of(one.name) > width // 2 - 3 for one in fighters)


def picks_board(fight: Fight, width: int, height: int, *, stacked: bool) -> list[Line]:
    sides: dict[str, list[Combatant]] = {side: [] for side in fight.roll_call.sides}
    for one in fight.combatants.values():
        if one.can_act or one.id == fight.clock.active:
            sides[one.picking_side].append(one)
    # A fallen side keeps its column, so that the others stay where the eye knows to find them.
    in_play = {one.side for one in fight.combatants.values() if not one.sheet.object}
    present = [(side, members) for side, members in sides.items() if members or side in in_play]
    following = picks.side_to_pick(fight)
    footer = []
    if fight.clock.active is not None:
        footer = [line(dim("next: "), f"{following} pick" if following else "a new round")]
    lines = [*_heading(fight, width), *_sides(fight, present, width, height - 3, stacked)]
    room = max(0, height - len(footer))
    return [*lines[:room], *[()] * (room - len(lines)), *footer]
