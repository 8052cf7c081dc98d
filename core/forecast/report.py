"""A forecast as text and as JSON."""

from collections import Counter
from typing import NamedTuple

from core.forecast.assumptions import caveats, tactics_in_words
from core.forecast.estimates import judge
from core.forecast.playout import MOST_ROUNDS
from core.forecast.runner import Forecast
from core.forecast.tally import Tally, TurningPoint, most_at_risk, turning_points
from core.lines import Line, Span, Tone, dim, line, percent, strong
from core.model.fight import Fight
from core.model.triggers import Trigger
from core.text import counted, words_of
from core.turns.orders import order_of
from core.words.contract import Json
from core.words.effects import cause_text, result_text

_BAR = 20
_MOST_BUCKETS = 8
_LAST_STANDING = "the last side standing"


class _Fighter(NamedTuple):
    name: str
    side: str
    is_late: bool


def _fighters(fight: Fight, tally: Tally) -> list[_Fighter]:
    """The fighters who are present, then those who are waiting, then any whom a trigger added."""
    everyone = fight.here_or_expected()
    known = {
        one.name: _Fighter(one.name, one.side, one.arrives is not None)
        for one in everyone
        if not one.sheet.object
    }
    for name, side in sorted(tally.came, key=lambda came: (len(came[0]), words_of(came[0]), came)):
        known.setdefault(name, _Fighter(name, side, True))
    return list(known.values())


def _arrivals(tally: Tally) -> Counter[str]:
    by_name: Counter[str] = Counter()
    for (name, _), count in tally.came.items():
        by_name[name] += count
    return by_name


def _sides(fight: Fight, tally: Tally) -> list[str]:
    everyone = fight.here_or_expected()
    sides = [one.side for one in everyone if not (one.sheet.object or one.sheet.bystander)]
    return list(dict.fromkeys((*sides, *sorted(filter(None, tally.wins)))))


def _cause(fight: Fight, trigger: Trigger | None) -> str:
    return cause_text(trigger, order_of(fight).unit) if trigger else _LAST_STANDING


def _endings(fight: Fight, tally: Tally) -> list[tuple[str, str, float]]:
    """Each ending's winner, cause and share of all fights. The most usual comes first."""
    counts: Counter[tuple[str, str]] = Counter()
    for (side, trigger), count in tally.endings.items():
        counts[side, _cause(fight, trigger)] += count
    ranked = sorted(counts, key=lambda ending: (-counts[ending], ending))
    return [(side, how, counts[side, how] / tally.fights) for side, how in ranked]


def _uses(tally: Tally) -> list[tuple[str, str, float]]:
    return [(*used, count / tally.fights) for used, count in sorted(tally.used.items())]


def _point_json(point: TurningPoint) -> Json:
    return {
        "name": point.name,
        "out_by_round": point.by_round,
        "happens": point.happens,
        "wins_if": point.wins_if,
        "wins_otherwise": point.wins_otherwise,
    }


def _tally_json(fight: Fight, tally: Tally) -> Json:
    sides, fighters, arrivals = _sides(fight, tally), _fighters(fight, tally), _arrivals(tally)
    figures = {
        "fights": tally.fights,
        "wins": {side: tally.chance(side) for side in sides},
        "unfinished": tally.chance(None),
        "intervals": {side: tally.interval(tally.wins[side]) for side in sides},
        "rounds": {str(n): count / tally.fights for n, count in sorted(tally.lengths.items())},
        "out": {one.name: tally.went_out[one.name] / tally.fights for one in fighters},
        "arrived": {one.name: arrivals[one.name] / tally.fights for one in fighters if one.is_late},
        "endings": [
            {"side": side, "by": how, "share": share} for side, how, share in _endings(fight, tally)
        ],
        "triggers": [
            {"cause": _cause(fight, trigger), "fired": tally.fired[trigger] / tally.fights}
            for trigger in fight.triggers
        ],
        "uses": [{"by": user, "name": name, "mean": mean} for user, name, mean in _uses(tally)],
        "most_at_risk": most_at_risk(fight, tally),
        "decided_by": [_point_json(point) for point in turning_points(fight, tally)],
    }
    for counter in judge(fight).counters:
        means = {one.name: tally.hurts[one.name, counter] / tally.fights for one in fighters}
        figures[counter.lower()] = means
    return figures


def forecast_json(forecast: Forecast) -> Json:
    main, *bare = (_tally_json(forecast.fight, tally) for tally in forecast.tallies)
    figures = {
        **main,
        "without_prep": next(iter(bare), None),
        "seed": forecast.seed,
        "tactics": tactics_in_words(forecast.fight, forecast.tactics),
        "caveats": caveats(forecast.fight),
    }
    if forecast.variants:
        figures["variants"] = [
            {"value": variant.value, **_tally_json(variant.fight, tally)}
            for variant, tally in forecast.variants
        ]
    return figures


def bar(share: float, tone: Tone, width: int = _BAR) -> Line:
    filled = round(share * width)
    return line(Span("▆" * filled, tone), dim("▁" * (width - filled)))


def _row(share: float, tone: Tone, label: str, note: str = "") -> Line:
    return line("  ", bar(share, tone), f" {percent(share):>4} ", label, dim(note))


def _tone(fight: Fight, side: str | None) -> Tone:
    if side is None:
        return "warn"
    return "hero" if side == fight.players_side else "foe"


def _wins(fight: Fight, tally: Tally) -> list[Line]:
    sides: list[str | None] = list(_sides(fight, tally))
    if tally.wins[None]:
        sides.append(None)
    lines = []
    for side in sides:
        share, (low, high) = tally.chance(side), tally.interval(tally.wins[side])
        figure, interval = strong(f" {percent(share):>4} "), dim(f" ({low:.1%} to {high:.1%})")
        label = side or "unfinished"
        lines.append(line("  ", bar(share, _tone(fight, side)), figure, label, interval))
    return lines


def _worth_of_prep(side: str, prepared: Tally, bare: Tally) -> str:
    gain = round(100 * (prepared.chance(side) - bare.chance(side)))
    if not gain or not prepared.clearly_differs_from(bare, side):
        return "no clear difference"
    return f"their Intel and gear are worth {gain:+} {'point' if abs(gain) == 1 else 'points'}"


def who_wins(forecast: Forecast) -> list[Line]:
    fight, (main, *others) = forecast.fight, forecast.tallies
    fights = counted(main.fights, "fight")
    played = dim(f" · {fights}, {forecast.tactics} tactics, seed {forecast.seed}, 95% intervals")
    lines = [line(strong("Who wins"), played), *_wins(fight, main)]
    for bare in (tally for tally in others if tally.fights):
        worth = dim(f" · {_worth_of_prep(fight.players_side, main, bare)}")
        lines += [line(strong("Without the heroes' prep"), worth), *_wins(fight, bare)]
    lines += [line(Span(f"  ⚠ {caveat}", "warn")) for caveat in caveats(fight)]
    if main.wins[None]:
        why = f"  Unfinished: nobody could hurt anyone, or {MOST_ROUNDS} rounds went by."
        lines.append(line(dim(why)))
    return lines


def _point_line(fight: Fight, point: TurningPoint) -> Line:
    event = "goes Out first"
    if point.by_round:  # which counts from the round that the forecast starts in
        event = f"is Out by round {fight.clock.round + point.by_round - 1}"
    return line(
        f"  If {point.name} {event}",
        dim(f" ({percent(point.happens)} of fights)"),
        f", {fight.players_side} win ",
        strong(percent(point.wins_if)),
        f"; if not, {percent(point.wins_otherwise)}.",
    )


def _what_decides(fight: Fight, tally: Tally) -> list[Line]:
    lines = [_point_line(fight, point) for point in turning_points(fight, tally)]
    if name := most_at_risk(fight, tally):
        share = percent(tally.went_out[name] / tally.fights)
        lines.append(line("  Most at risk: ", Span(name, "hero"), f", Out in {share} of fights."))
    return [line(strong("What decides it")), *lines] if lines else []


def _how_it_ends(fight: Fight, tally: Tally) -> list[Line]:
    if not any(trigger for _, trigger in tally.endings):
        return []
    rows = [
        _row(share, _tone(fight, side), side, f" · {how}")
        for side, how, share in _endings(fight, tally)
    ]
    return [line(strong("How it is won")), *rows]


def _how_long(fight: Fight, tally: Tally) -> list[Line]:
    if not tally.lengths:
        return []
    order = order_of(fight)
    unit = f" · a round is {order.round_length(fight)} AP" if order.unit == "AP" else ""
    shortest = min(tally.lengths)
    width = (max(tally.lengths) - shortest) // _MOST_BUCKETS + 1
    buckets: Counter[int] = Counter()
    for rounds, count in tally.lengths.items():
        buckets[(rounds - shortest) // width] += count
    lines = [line(strong("How long it takes"), dim(unit))]
    for bucket in range(max(buckets) + 1):
        first = shortest + bucket * width
        label = counted(first, "round") if width == 1 else f"{first}–{first + width - 1} rounds"
        height = bar(buckets[bucket] / max(buckets.values()), "accent")
        lines.append(line("  ", height, f" {percent(buckets[bucket] / tally.fights):>4} ", label))
    return lines


def _who_goes_out(fight: Fight, tally: Tally) -> list[Line]:
    counters, arrivals = judge(fight).counters, _arrivals(tally)
    when = " · at any point, and how hurt they end up" if counters else " · at any point"
    lines = [line(strong("Who goes Out"), dim(when))]
    for name, side, is_late in _fighters(fight, tally):
        note = f" · arrives in {percent(arrivals[name] / tally.fights)}" if is_late else ""
        if counters:
            means = (f"{tally.hurts[name, one] / tally.fights:.1f} {one}" for one in counters)
            note = f" · {', '.join(means)}{note}"
        lines.append(_row(tally.went_out[name] / tally.fights, _tone(fight, side), name, note))
    return lines


def _what_fires(fight: Fight, tally: Tally) -> list[Line]:
    rows = []
    for one in fight.triggers:
        if not one.win:
            share = tally.fired[one] / tally.fights
            rows.append(_row(share, "accent", _cause(fight, one), f" · {result_text(one)}"))
    return [line(strong("Which triggers fire")), *rows] if rows else []


def _what_is_used(fight: Fight, tally: Tally) -> list[Line]:
    rows = [line(f"  {mean:4.1f} {name}", dim(f" · {user}")) for user, name, mean in _uses(tally)]
    return [line(strong("What they use"), dim(" · times a fight")), *rows] if rows else []


def _tactics(forecast: Forecast) -> list[Line]:
    rules = (line(dim(f"  {rule}")) for rule in tactics_in_words(forecast.fight, forecast.tactics))
    return [line(strong("Tactics")), *rules]


_SECTIONS = (_what_decides, _how_it_ends, _how_long, _who_goes_out, _what_fires, _what_is_used)


def forecast_lines(forecast: Forecast) -> list[Line]:
    main = forecast.tallies[0]
    if not main.fights:
        return []
    lines = who_wins(forecast)
    for section in _SECTIONS:
        if more := section(forecast.fight, main):
            lines += [(), *more]
    return [*lines, (), *_tactics(forecast)]
