"""What many fights add up to, in whatever order they are added, and what stands out in it."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from math import sqrt
from typing import NamedTuple

from core.forecast.playout import Outcome
from core.model.arrival_times import SUMMONED
from core.model.fight import Fight
from core.model.triggers import Trigger
from core.names import stem

_Z = 1.96  # standard deviations, for a 95% interval
_SURE = 3.5  # standard errors; the bar is high because many candidates are tried
_FEWEST_FIGHTS = 10  # on each side of a comparison
_MOST_TURNING_POINTS = 2


def _error_of_gap(chance: float, fights: int, others: int) -> float:
    """The standard error of the gap between two sets of fights that have the same true chance."""
    return sqrt(chance * (1 - chance) * (1 / fights + 1 / others))


class Result(NamedTuple):
    rounds: int
    winner: str | None


class Fall(NamedTuple):
    """Someone going Out, and how that fight then ended."""

    name: str
    round: int
    is_first: bool
    result: Result


@dataclass
class Tally:
    fights: int = 0
    wins: Counter[str | None] = field(default_factory=Counter)  # None counts the unfinished
    lengths: Counter[int] = field(default_factory=Counter)  # in rounds, of those that finished
    went_out: Counter[str] = field(default_factory=Counter)
    # By winner, and the trigger that they won by if there was one.
    endings: Counter[tuple[str, Trigger | None]] = field(default_factory=Counter)
    fired: Counter[Trigger] = field(default_factory=Counter)
    came: Counter[tuple[str, str]] = field(default_factory=Counter)  # by name and side
    used: Counter[tuple[str, str]] = field(default_factory=Counter)
    hurts: Counter[tuple[str, str]] = field(default_factory=Counter)
    results: Counter[Result] = field(default_factory=Counter)
    falls: Counter[Fall] = field(default_factory=Counter)

    def add(self, outcome: Outcome) -> None:
        winner = outcome.winner
        self.fights += 1
        self.wins[winner] += 1
        if winner:
            self.lengths[outcome.rounds] += 1
            self.endings[winner, outcome.won_by] += 1
        self.went_out.update(outcome.went_out.keys())
        self.fired.update(set(outcome.fired))
        self.came.update(outcome.latecomers.items())
        self.used.update(outcome.used)
        self.hurts.update(outcome.hurts)
        result = Result(outcome.rounds, winner)
        self.results[result] += 1
        for place, (name, when) in enumerate(outcome.went_out.items()):
            self.falls[Fall(name, when, place == 0, result)] += 1

    def chance(self, side: str | None) -> float:
        return self.wins[side] / self.fights

    def clearly_differs_from(self, other: "Tally", side: str) -> bool:
        """Whether that side's two chances differ, by a two-proportion z-test at 95%."""
        pooled = (self.wins[side] + other.wins[side]) / (self.fights + other.fights)
        error = _error_of_gap(pooled, self.fights, other.fights)
        return abs(self.chance(side) - other.chance(side)) > _Z * error

    def interval(self, count: int) -> tuple[float, float]:
        """The 95% Wilson score interval, which stays honest near 0 and 1."""
        z, n = _Z, self.fights
        centre = (count + z * z / 2) / (n + z * z)
        spread = z * sqrt(count * (n - count) / n + z * z / 4) / (n + z * z)
        return (centre - spread if count else 0.0), (centre + spread if count < n else 1.0)


class TurningPoint(NamedTuple):
    name: str
    by_round: int | None  # the round by which they are Out; None for being the first to go Out
    happens: float
    wins_if: float  # the players' chance
    wins_otherwise: float
    sureness: float  # in standard errors


def most_at_risk(fight: Fight, tally: Tally) -> str | None:
    """The hero who goes Out most often, of those who are not Out already."""
    everyone = fight.with_waiting().combatants.values()
    heroes = [
        one.name for one in everyone if one.is_hero and one.can_act and one.arrives != SUMMONED
    ]
    name = max(heroes, key=lambda name: tally.went_out[name], default=None)
    return name if name and tally.went_out[name] else None


def median_rounds(tally: Tally) -> int:
    lengths = sorted(tally.lengths.elements())
    return lengths[len(lengths) // 2] if lengths else 0


def _falls(tally: Tally) -> dict[tuple[str, int | None], Counter[str | None]]:
    """Who won, of the fights in which someone went Out first, or by some round.

    A fall is left out if the fight ended with it, or if it came in the second half of a usual
    fight. By then it is part of the result, and not a cause of it.
    """
    last = median_rounds(tally) // 2
    winners: dict[tuple[str, int | None], Counter[str | None]] = defaultdict(Counter)
    for fall, count in tally.falls.items():
        rounds, winner = fall.result
        if fall.is_first and fall.round < rounds:
            winners[fall.name, None][winner] += count
        for by_round in range(fall.round, min(last + 1, rounds)):
            winners[fall.name, by_round][winner] += count
    return winners


def _still_going(tally: Tally, after_round: int) -> Counter[str | None]:
    """The winners of the fights that lasted beyond that round."""
    winners: Counter[str | None] = Counter()
    for (rounds, winner), count in tally.results.items():
        if rounds > after_round:
            winners[winner] += count
    return winners


def turning_points(fight: Fight, tally: Tally) -> list[TurningPoint]:
    """The early falls that best tell the players' wins from their losses."""
    side, found = fight.players_side, []
    everyone = fight.with_waiting().combatants.values()
    friends = {one.name for one in everyone if one.side == side or one.sheet.bystander}
    going = {n: _still_going(tally, n) for n in range(median_rounds(tally) // 2 + 1)}
    for (name, by_round), with_it in _falls(tally).items():
        among = going[by_round or 0]
        fights, others = with_it.total(), among.total() - with_it.total()
        chance = among[side] / among.total()
        if min(fights, others) < _FEWEST_FIGHTS or chance in (0, 1):
            continue
        wins_if, otherwise = with_it[side] / fights, (among[side] - with_it[side]) / others
        error = _error_of_gap(chance, fights, others)
        # A hero's fall that goes with winning is a sign of something else, such as a boss's phase.
        gap = otherwise - wins_if if name in friends else wins_if - otherwise
        sureness = gap / error
        if sureness >= _SURE:
            happens = fights / tally.fights
            found.append(TurningPoint(name, by_round, happens, wins_if, otherwise, sureness))
    found.sort(key=lambda point: (-point.sureness, point.name, point.by_round or 0))
    one_of_each_kind: dict[str, TurningPoint] = {}
    for point in found:
        one_of_each_kind.setdefault(stem(point.name), point)
    return list(one_of_each_kind.values())[:_MOST_TURNING_POINTS]
