"""The Turn pane on the Combat Track: a timeline that scrolls with now."""

from functools import lru_cache

from app.desk import Ghost
from app.dialogs.track_actions import ghost_line
from app.drawing.layout import fit, fit_name, padded, width_of, wrap
from app.panes.turn import Board
from core.lines import Line, Span, dim, line, strong
from core.model.combatant import Combatant
from core.model.fight import Fight
from core.turns import track
from core.words.sheets import name_span

_COLUMNS = 6  # now, and as far as the dearest action reaches
_ROOM_FOR_BOTH = 10  # rows, for some lanes and the ghost's line


@lru_cache(maxsize=256)
def _lane(ap: int, is_hero: bool, now: int, step: int, reach: int) -> Line:
    """`step` is the cells for one AP, and `reach` is the cost of the action being considered."""
    place, length = ap - now, step * _COLUMNS
    if place >= _COLUMNS:
        return line(dim(f"→{ap}".rjust(length)))
    marker = Span("●", "hero" if is_hero else "foe")
    trail = Span(f"{'─' * (reach * step - 1)}◌", "accent") if reach else dim(str(ap))
    if not reach and step * (place + 1) + len(trail.text) > length:
        return line(" " * (length - len(trail.text) - 1), trail, marker)
    return fit(line(dim("·".rjust(step) * place), " " * (step - 1), marker, trail), length)


def _scale(now: int, step: int) -> str:
    # Where the numbers would run together, every other one is left out.
    if len(str(now + _COLUMNS - 1)) >= step:
        return "".join(str(now + n).rjust(2 * step) for n in range(0, _COLUMNS, 2)) + " " * step
    return "".join(str(now + n).rjust(step) for n in range(_COLUMNS))


def _name(one: Combatant, width: int) -> Line:
    if one.is_able:
        return fit_name(name_span(one), width)
    return line(Span("⊘", "warn"), fit_name(dim(one.name), width - 1))


def _draw(fight: Fight, ghost: Ghost | None, width: int, height: int) -> list[Line]:
    order = track.in_order(fight)
    if not order or fight.clock.finished:
        return [line(strong("Finished" if fight.clock.finished else "Nobody can act"))]
    head, now = order[0], order[0].ap
    footer = list(wrap(ghost_line(fight, head, ghost), width, 0)) if ghost else []
    if len(order) + 2 + len(footer) > height and height < _ROOM_FOR_BOTH:
        footer = []  # the lanes show the same, and matter more
    banner = line(" ▶ ", fit_name(Span(head.name), width - 3))
    if not head.is_able:
        banner = fit(" nobody can act", width)
    room = max(1, height - 2 - len(footer))
    shown = order if len(order) <= room else order[: max(1, room - 1)]

    # Measured on everyone, so that the columns stay put as the track turns.
    longest = max([width_of(one.sheet.name) for one in order])
    step = max(2, min(4, (width - 4 - min(longest, 16)) // _COLUMNS))
    names = max(4, width - 4 - step * _COLUMNS)
    heading = f"AP{_scale(now, step)}".rjust(names + step * _COLUMNS)
    lines = [tuple(Span(text, "banner") for text, _ in banner), line(dim(f"{heading} Ini"))]
    for one in shown:
        lane = _lane(one.ap, one.is_hero, now, step, ghost.ap if ghost and one is head else 0)
        lines.append((*_name(one, names), *lane, dim(f"{one.initiative or 0:>4}")))
    if len(shown) < len(order):
        lines.append(line(dim(f"+{len(order) - len(shown)} more")))
    return [*padded(lines, height - len(footer)), *footer]


BOARD = Board(
    title="Combat Track",
    draw=_draw,
    rows_wanted=lambda fight: len(fight.combatants) + 4,
    narrow=31,
    wide=46,
)
