"""The Turn pane when sides pick: whose turn, what is left of it, and who is still ready."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import zip_longest

from app.desk import Ghost
from app.drawing.layout import fit, fit_name, short_name, width_of
from app.panes.turn import Board
from core.lines import Line, Span, dim, joined, line, strong
from core.model.combatant import Combatant
from core.model.fight import Budget, Fight
from core.model.lineup import Lineup
from core.names import stem
from core.text import fold
from core.turns import picks
from core.words.sheets import name_span

Pick = list[Combatant]
"""What one line stands for: one by themselves, a squad, or copies where space is short."""
Sides = list[tuple[str, list[Combatant]]]
_HEADING_ROWS = 2
_WIDE_ROOM = 34  # cells, inside the pane in a wide window
_MOST_TO_STACK = 60  # combatants
_ROOM_FOR_A_COUNT = 4  # rows; a side with fewer has its count of the rest in its heading


def _budget(budget: Budget, width: int) -> Line:
    parts = (("Action", budget.action), ("Move", budget.moves), ("Interact", budget.interaction))
    return joined(
        "  " if width > 30 else " ",
        (dim(f"✓ {name}") if used else line(Span("○", "good"), f" {name}") for name, used in parts),
    )


def heading(fight: Fight, width: int) -> list[Line]:
    clock = fight.clock
    if clock.finished:
        return [line(strong("Finished")), ()]
    if clock.active is None and fight.is_decided():
        return [line(strong("Decided")), ()]
    if clock.active is None:
        side = picks.side_to_pick(fight)
        return [line(Span(f" {side} pick " if side else " nobody can act ", "banner")), ()]
    place = [budget.id for budget in clock.budgets].index(clock.active) + 1
    squad = f"{place}/{len(clock.budgets)} " if len(clock.budgets) > 1 else ""
    name = fit_name(Span(fight.combatants[clock.active].name, "banner"), width - 3 - len(squad))
    banner = tuple(Span(text, "banner") for text, _ in line(" ▶ ", name, squad))
    return [banner, _budget(clock.budgets[place - 1], width)]


def _pick_of(one: Combatant) -> object:
    return fold(one.sheet.squad) if one.sheet.squad else one.id


def _kind_of(one: Combatant) -> object:
    """As `_pick_of`, but copies go together."""
    return _pick_of(one) if one.sheet.squad else (one.side, stem(one.sheet.name))


def _grouped(members: Iterable[Combatant], key: Callable[[Combatant], object]) -> list[Pick]:
    by_key: dict[object, Pick] = {}
    for one in members:
        by_key.setdefault(key(one), []).append(one)
    return list(by_key.values())


def _folded(fight: Fight, members: list[Combatant]) -> list[Pick]:
    """Copies share a line, but for the one who is acting."""
    active = fight.clock.active
    return _grouped(members, lambda one: _pick_of(one) if one.id == active else _kind_of(one))


def _are_copies(pick: Pick) -> bool:
    return len(pick) > 1 and not pick[0].sheet.squad


def _copies_line(fight: Fight, copies: Pick, width: int) -> Line:
    """Unlike a squad they are picked one by one, so each one's turn counts."""
    turns = [picks.turns_left(fight, one) for one in copies]
    ready = [one for one, left in zip(copies, turns, strict=True) if left]
    if len(ready) == 1:
        return _pick_line(fight, ready, width)
    name = stem(copies[0].name)
    if ready:
        return _marked(name_span(ready[0])._replace(text=name), False, sum(turns), width)
    return _marked(dim(f"{name} ×{len(copies)}"), False, 0, width)


def _turns_left(fight: Fight, pick: Pick) -> int:
    return max([picks.turns_left(fight, one) for one in pick])


def _pick_line(fight: Fight, pick: Pick, width: int) -> Line:
    if _are_copies(pick):
        return _copies_line(fight, pick, width)
    left = _turns_left(fight, pick)
    acting = any(one.id == fight.clock.active for one in pick)
    name = name_span(pick[0]) if left or acting else dim(pick[0].name)
    is_held = not acting and all(one.held_by for one in pick)
    if len(pick) > 1:
        # A squad counts only those who are taking its turn or will, and so not the skipped.
        in_turn = {budget.id for budget in fight.clock.budgets}
        going = [one for one in pick if one.id in in_turn or picks.turns_left(fight, one)]
        name = name._replace(text=f"{pick[0].sheet.squad} ×{len(going or pick)}")
    if is_held:
        return line(Span("⊘ ", "warn"), fit_name(name, width - 3))
    return _marked(name, acting, left, width)


@lru_cache(maxsize=512)
def _marked(name: Span, acting: bool, turns_left: int, width: int) -> Line:
    waiting = Span("○" * turns_left if turns_left < 3 else f"{turns_left}○", "good")
    marks = line(Span("▶" if acting else "", "key"), waiting) or line(dim("✓"))
    return line(marks, " ", fit_name(name, width - 2 - width_of(marks)))


def _still_to_come(fight: Fight, everyone: list[Pick]) -> list[Pick]:
    """Whoever is acting first, and copies last, so that a crowd does not hide its leader."""
    active = fight.clock.active
    acting = next((pick for pick in everyone for one in pick if one.id == active), None)
    coming = (p for p in everyone if _turns_left(fight, p) or p[0].held_by or p is acting)
    return sorted(coming, key=lambda pick: (pick is not acting, _are_copies(pick)))


def _column(fight: Fight, side: str, members: list[Combatant], width: int, rows: int) -> list[Line]:
    """A heading and a line for each pick. To fit, copies fold, and then those who are done go."""
    heading, last = line(dim(side)), list[Line]()
    shown = _grouped(members, _pick_of)
    if len(shown) >= rows:
        shown = _folded(fight, members)
    if len(shown) >= rows:
        shown = _still_to_come(fight, shown)
    if len(shown) >= rows:
        kept = rows - 2 if rows >= _ROOM_FOR_A_COUNT else rows - 1
        rest = sum(
            sum(bool(picks.turns_left(fight, one)) for one in pick) if _are_copies(pick) else 1
            for pick in shown[kept:]
        )
        shown = shown[:kept]
        if rows >= _ROOM_FOR_A_COUNT:
            last = [line(dim(f"+{rest} more"))]
        else:
            count = f" +{rest}"
            heading = line(dim(short_name(side, width - 1 - len(count)) + count))
    elif members and not shown:
        last = [line(dim("✓ all"))]
    heading = fit(heading, min(width_of(heading), width - 1))
    return [heading, *(_pick_line(fight, pick, width) for pick in shown), *last][:rows]


def _shares(fight: Fight, sides: Sides, rows: int) -> list[int]:
    """Rows go round the sides: first for their folded lines, and then to unfold them."""
    if len(sides) == 1:
        return [max(1, rows)]
    shares = [1] * len(sides)
    folded = [1 + len(_folded(fight, members)) for _, members in sides]
    while sum(shares) < rows and shares != folded:
        short = (place for place, share in enumerate(shares) if share < folded[place])
        shares[min(short, key=shares.__getitem__)] += 1
    for place, (_, members) in enumerate(sides):
        unfolded = 1 + len(_grouped(members, _pick_of))
        if sum(shares) - shares[place] + unfolded <= rows:
            shares[place] = unfolded
    return shares


def _stack(fight: Fight, sides: Sides, width: int, rows: int) -> list[Line]:
    lines = []
    for (side, members), share in zip(sides, _shares(fight, sides, rows), strict=True):
        lines += _column(fight, side, members, width, share)
    return lines


def _in_two(fight: Fight, sides: Sides) -> tuple[Sides, Sides]:
    """Each further side goes under the shorter column. The fallen count, so that it stays there."""
    left, right = sides[:1], sides[1:2]
    if sides[2:]:
        kinds = Counter(side for side, _ in {(o.side, _kind_of(o)) for o in _fighters(fight)})
        for further in sides[2:]:
            shorter = min(right, left, key=lambda column: sum(1 + kinds[s] for s, _ in column))
            shorter.append(further)
    return left, right


def _fighters(fight: Fight) -> Iterator[Combatant]:
    """Those who take turns, or did before they fell."""
    everyone = fight.combatants.values()
    return (one for one in everyone if not (one.sheet.object or one.sheet.bystander))


def _side_count(fight: Fight) -> int:
    return len(fight.roll_call.sides) - len(fight.roll_call.onlookers)


def _sides(fight: Fight) -> dict[str, list[Combatant]]:
    sides: dict[str, list[Combatant]] = {side: [] for side in fight.roll_call.sides}
    for one in fight.combatants.values():
        if one.can_act or one.id == fight.clock.active:
            sides[one.picking_side].append(one)
    # A fallen side keeps its column, so that the others stay where the eye knows to find them.
    in_play = {one.side for one in _fighters(fight)}
    return {side: members for side, members in sides.items() if members or side in in_play}


def _stacked_rows(fight: Fight, key: Callable[[Combatant], object] = _pick_of) -> int:
    """The fallen count too, so that the board keeps its shape as the fight goes on."""
    return _HEADING_ROWS + len(set(map(key, _fighters(fight)))) + _side_count(fight)


def _would_cut_names(fight: Fight, width: int) -> bool:
    return any(width_of(one.name) > width // 2 - 3 for one in _fighters(fight))


def _rows_wanted(fight: Fight) -> int:
    if _side_count(fight) != 2 or _would_cut_names(fight, _WIDE_ROOM):
        return _stacked_rows(fight)
    each = Counter(side for side, _ in {(one.side, _pick_of(one)) for one in _fighters(fight)})
    return _HEADING_ROWS + 1 + max(each.values(), default=0)


def _who_is_ready(fight: Fight, width: int, height: int) -> list[Line]:
    sides, rows = list(_sides(fight).items()), height - _HEADING_ROWS
    is_crowd = len(fight.combatants) > _MOST_TO_STACK
    if not is_crowd and _would_cut_names(fight, width):
        # Two sides rather face each other unfolded; more cannot.
        key = _kind_of if len(sides) > 2 else _pick_of
        if _stacked_rows(fight, key) <= height:
            return _stack(fight, sides, width, rows)
    lines: list[Line] = [()] if height > 12 else []
    rows -= len(lines)
    left_width = width * 5 // 11  # the second side's names tend to be the longer ones
    left, right = _in_two(fight, sides)
    first = _stack(fight, left, left_width, rows)
    second = _stack(fight, right, width - left_width + 1, rows)
    pairs = zip_longest(first, second, fillvalue=())
    return lines + [(*fit(one, left_width), *other) for one, other in pairs]


class _Drawing:
    """Most steps, such as an attack, leave the same people ready, and in a crowd that is slow."""

    def __init__(self) -> None:
        self._kept: tuple[Lineup | None, object, list[Line]] = None, None, []

    def __call__(self, fight: Fight, ghost: Ghost | None, width: int, height: int) -> list[Line]:
        clock, lineup = fight.clock, fight.combatants.lineup
        in_turn = [budget.id for budget in clock.budgets]
        key = clock.active, in_turn, clock.turns_taken, fight.roll_call, width, height
        if self._kept[0] is not lineup or self._kept[1] != key:
            self._kept = lineup, key, _who_is_ready(fight, width, height)
        return heading(fight, width) + self._kept[2]


def _footer(fight: Fight) -> str:
    if fight.clock.active is None:
        return ""
    side = picks.side_to_pick(fight)
    return f"next: {side} pick" if side else "next: a new round"


BOARD = Board(
    title="Turn · ○ still to act", draw=_Drawing(), rows_wanted=_rows_wanted, footer=_footer
)
