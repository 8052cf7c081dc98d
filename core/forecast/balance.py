"""The players' chance across the values of one number, and which is nearest to a target."""

from collections.abc import Sequence
from typing import NamedTuple

from core.errors import Refusal
from core.forecast.report import bar
from core.forecast.runner import Forecast
from core.forecast.tally import Tally, median_rounds, most_at_risk
from core.lines import Line, Span, dim, line, percent, strong
from core.model.fight import Fight
from core.text import counted, quoted


class Point(NamedTuple):
    value: int
    fights: int = 0
    chance: float = 0.0
    low: float = 0.0
    high: float = 1.0
    rounds: int = 0  # the median
    at_risk: str = ""


def read_target(text: str) -> float:
    try:
        chance = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        chance = -1
    if not 0 <= chance <= 1:
        raise Refusal(f"a target is a chance, such as 0.75 or 75%, and not {quoted(text)}")
    return chance


def _risk(unvaried: Fight, fight: Fight, tally: Tally) -> str:
    were_out = {one.name for one in unvaried.combatants.values() if one.out}
    for one in fight.combatants.values():
        if one.is_hero and one.out and one.name not in were_out:
            return f"{one.name} starts Out"
    name = most_at_risk(fight, tally)
    return f"{name} Out {percent(tally.went_out[name] / tally.fights)}" if name else ""


def points(forecast: Forecast) -> list[Point]:
    found, side = [], forecast.fight.players_side
    for (value, fight), tally in forecast.variants:
        if not tally.fights:
            found.append(Point(value))
            continue
        at_risk = _risk(forecast.fight, fight, tally)
        low, high = tally.interval(tally.wins[side])
        rounds = median_rounds(tally)
        found.append(Point(value, tally.fights, tally.chance(side), low, high, rounds, at_risk))
    return found


def nearest(among: Sequence[Point], target: float) -> Point | None:
    """The point whose chance is nearest to the target. The lowest value wins a tie."""
    played = [point for point in among if point.fights]
    return min(played, key=lambda point: round(abs(point.chance - target), 9), default=None)


def _is_out_of_reach(among: Sequence[Point], target: float) -> bool:
    """Whether every value is surely on one side of the target."""
    return all(one.low > target for one in among) or all(one.high < target for one in among)


def point_line(point: Point, digits: int, *, is_now: bool, is_nearest: bool) -> Line:
    value = line(strong(f"{point.value:>{digits}}"), dim(" now " if is_now else "     "))
    if not point.fights:
        return line(value, bar(0, "dim"))
    margin = max(point.high - point.chance, point.chance - point.low)
    notes = [counted(point.rounds, "round") if point.rounds else "", point.at_risk]
    return line(
        value,
        bar(point.chance, "good" if is_nearest else "hero"),
        strong(f" {percent(point.chance):>4}"),
        dim(f" ±{margin * 100:<2.0f}"),
        Span(" ◂ ", "good") if is_nearest else "   ",
        dim(" · ".join(filter(None, notes))),
    )


def verdict(among: Sequence[Point], target: float) -> Line:
    best = nearest(among, target)
    if best is None:
        return ()
    found = line(f"Nearest to {percent(target)}: ", strong(str(best.value)))
    if _is_out_of_reach(among, target):
        return line(found, Span(", but nothing in this range reaches it", "warn"))
    return found


def chart_lines(
    forecast: Forecast, label: str, now: int | None, target: float | None
) -> list[Line]:
    among = points(forecast)
    best = None if target is None else nearest(among, target)
    digits = max(len(str(point.value)) for point in among)
    lines = [line(strong(label), dim(f" · how often {forecast.fight.players_side} win"))]
    for point in among:
        row = point_line(point, digits, is_now=point.value == now, is_nearest=point is best)
        lines.append(line("  ", row))
    if target is not None:
        lines.append(line("  ", verdict(among, target)))
    return lines
