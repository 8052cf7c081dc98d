"""The Turn pane on the Combat Track: a timeline that scrolls with now."""

from app.desk import Ghost
from app.drawing.layout import fit, fit_name, width_of, wrap
from core.model.combatant import Combatant
from core.model.fight import Fight
from core.text import listed
from core.turns import track
from core.words.lines import Line, Span, dim, line, strong
from core.words.sheets import name_span

_COLUMNS = 6  # now, and as far as the dearest action reaches


def ghost_line(fight: Fight, actor: Combatant, ghost: Ghost) -> Line:
    ahead = [one.name for one in track.acting_before(fight, actor, ghost.ap)]
    then = f"{actor.name} goes again at once"
    if ahead:
        then = f"{listed(ahead, most=3)} act{'s' * (len(ahead) == 1)}, then {actor.name} again"
    return line(strong(f"{ghost.action}, {ghost.ap} AP"), f" → {actor.ap + ghost.ap}: ", then)


def _lane(one: Combatant, now: int, step: int, reach: int) -> Line:
    place = one.ap - now
    if place >= _COLUMNS:
        return line(dim(f"→{one.ap}".rjust(step * _COLUMNS)))
    marker = Span("●", "hero" if one.is_hero else "foe")
    trail = Span(f"{'─' * (reach * step - 1)}◌", "accent") if reach else dim(str(one.ap))
    if not reach and step * (place + 1) + len(trail.text) > step * _COLUMNS:
        return line(" " * (step * _COLUMNS - len(trail.text) - 1), trail, marker)
    return fit(line(dim("·".rjust(step) * place), " " * (step - 1), marker, trail), step * _COLUMNS)


def timeline(fight: Fight, ghost: Ghost | None, width: int, height: int) -> list[Line]:
    order, now = track.in_order(fight), track.now(fight)
    if not order or fight.clock.finished:
        return [line(strong("Finished" if fight.clock.finished else "Nobody can act"))]
    head = order[0]
    footer = list(wrap(ghost_line(fight, head, ghost), width, 0)) if ghost else []
    banner = line(" ▶ ", fit_name(Span(head.name), width - 3))
    room = max(1, height - 2 - len(footer))
    shown = order if len(order) <= room else order[: max(1, room - 1)]

    longest = max(width_of(one.name) for one in shown)
    step = max(2, min(4, (width - 4 - min(longest, 16)) // _COLUMNS))
    names = max(4, width - 4 - step * _COLUMNS)
    # Where the numbers would run together, every other one is left out.
    crowded = len(str(now + _COLUMNS - 1)) >= step
    scale = "".join(str(now + n).rjust(step) for n in range(_COLUMNS))
    if crowded:
        scale = "".join(str(now + n).rjust(2 * step) for n in range(0, _COLUMNS, 2)) + " " * step
    heading = ("AP" + scale).rjust(names + step * _COLUMNS)
    lines = [tuple(Span(text, "banner") for text, _ in banner), line(dim(f"{heading} Ini"))]
    for one in shown:
        lane = _lane(one, now, step, ghost.ap if ghost and one is head else 0)
        lines.append(line(fit_name(name_span(one), names), lane, dim(f"{one.initiative or 0:>4}")))
    lines += [line(dim(f"+{len(order) - len(shown)} more"))] * (len(shown) < len(order))
    return [*lines, *[()] * (height - len(lines) - len(footer)), *footer]
