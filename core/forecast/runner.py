"""Plays many fights, on as many cores as there are, with one answer for one seed."""

import multiprocessing
import os
import signal
import sys
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from math import sqrt
from typing import NamedTuple

from core.attacks.resolutions import no_dice
from core.dice.rolling import dice_from
from core.errors import Refusal
from core.forecast.playout import Outcome, play_out
from core.forecast.tactics import Tactics
from core.frozen import FrozenMap
from core.model.fight import Fight

MOST_FIGHTS = 1_000_000
_BATCH = 20
_WORTH_A_PROCESS = 200  # fights


@dataclass
class Tally:
    fights: int = 0
    wins: Counter[str | None] = field(default_factory=Counter)  # None counts the unfinished
    lengths: Counter[int] = field(default_factory=Counter)  # in rounds, of those that finished
    went_out: Counter[int] = field(default_factory=Counter)

    def add(self, outcome: Outcome) -> None:
        self.fights += 1
        self.wins[outcome.winner] += 1
        self.went_out.update(outcome.went_out)
        if outcome.winner:
            self.lengths[outcome.rounds] += 1

    def interval(self, count: int) -> tuple[float, float]:
        """The 95% Wilson score interval, which stays honest near 0 and 1."""
        z, n = 1.96, self.fights
        centre = (count + z * z / 2) / (n + z * z)
        spread = z * sqrt(count * (n - count) / n + z * z / 4) / (n + z * z)
        return (centre - spread if count else 0.0), (centre + spread if count < n else 1.0)


@dataclass
class Forecast:
    fight: Fight
    planned: int  # fights for each tally
    seed: int
    tallies: list[Tally]  # as the fight stands, then without prep if anyone has some

    @property
    def progress(self) -> float:
        return sum(tally.fights for tally in self.tallies) / (self.planned * len(self.tallies))


class _Job(NamedTuple):
    starts: tuple[Fight, ...]
    seed: int
    roll_initiative: bool


class _Player:
    def __init__(self, job: _Job) -> None:
        self.job = job
        self.tactics = Tactics()

    def play(self, batch: tuple[int, range]) -> tuple[int, list[Outcome]]:
        # Each fight has dice of its own, so it does not matter which process plays it.
        (variant, numbers), (starts, seed, reroll) = batch, self.job
        return variant, [
            play_out(
                starts[variant], dice_from(f"{seed}:{n}"), self.tactics, roll_initiative=reroll
            )
            for n in numbers
        ]


_worker: list[_Player] = []


def _start_worker(job: _Job) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides when to stop
    _worker.append(_Player(job))


def _play_in_worker(batch: tuple[int, range]) -> tuple[int, list[Outcome]]:
    return _worker[0].play(batch)


@contextmanager
def _results(
    job: _Job, batches: list[tuple[int, range]], cores: int, may_fork: bool
) -> Iterator[Iterator[tuple[int, list[Outcome]]]]:
    if cores == 1:
        yield map(_Player(job).play, batches)
        return
    method = "fork" if may_fork and sys.platform == "linux" else "spawn"
    with multiprocessing.get_context(method).Pool(cores, _start_worker, (job,)) as pool:
        yield pool.imap_unordered(_play_in_worker, batches)


def without_prep(fight: Fight) -> Fight:
    bare = {
        one.id: one.but(intel=FrozenMap(), gear=()) if one.is_hero else one
        for one in fight.combatants.values()
    }
    return fight.but(combatants=FrozenMap(bare))


def run_forecast(
    fight: Fight,
    fights: int,
    seed: int,
    *,
    cores: int | None = None,
    roll_initiative: bool = False,
    may_fork: bool = False,
) -> Generator[Forecast, None, None]:
    """Yields the growing forecast after every few fights. Closing the generator cancels it.

    Forking starts the workers sooner, but is safe only for a caller that has no threads.
    """
    if reason := no_dice(fight):
        raise Refusal(reason)
    if not 1 <= fights <= MOST_FIGHTS:
        raise Refusal(f"the limit for a forecast is from 1 to {MOST_FIGHTS:,} fights")
    fight = fight.but(clock=fight.clock.but(finished=False))
    starts = (fight,) if without_prep(fight) == fight else (fight, without_prep(fight))
    forecast = Forecast(fight, fights, seed, [Tally() for _ in starts])
    batches = [
        (variant, range(first, min(first + _BATCH, fights)))
        for first in range(0, fights, _BATCH)
        for variant in range(len(starts))
    ]
    cores = cores or max(1, min(os.cpu_count() or 1, fights * len(starts) // _WORTH_A_PROCESS))
    with _results(_Job(starts, seed, roll_initiative), batches, cores, may_fork) as results:
        for variant, outcomes in results:
            for outcome in outcomes:
                forecast.tallies[variant].add(outcome)
            yield forecast
