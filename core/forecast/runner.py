"""Plays many fights, on as many cores as there are, with one answer for one seed."""

import gc
import os
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from threading import Event
from typing import NamedTuple

from core.attack.resolution import no_dice
from core.dice.rolling import dice_from
from core.errors import Refusal
from core.forecast.assumptions import LOOSE, SHARP
from core.forecast.playout import Outcome, play_out
from core.forecast.tactics import Tactics
from core.forecast.tally import Tally
from core.forecast.workers import in_processes
from core.frozen import FrozenMap
from core.model.fight import Fight

MOST_FIGHTS = 1_000_000
_BATCH = 20  # fights between two reports of progress
_COMBATANTS_A_BATCH = 200  # so that a crowd's slow fights are reported sooner
_WORTH_A_PROCESS = 200  # fights

Batch = tuple[int, range]
"""The index of a starting state, and the numbers of the fights to play from it."""


class Variant(NamedTuple):
    """The fight with one of its numbers changed."""

    value: int
    fight: Fight


@dataclass
class Forecast:
    fight: Fight
    planned: int  # fights for each tally
    seed: int
    tallies: list[Tally]  # as the fight stands, then without prep if anyone has some
    tactics: str = SHARP
    variants: list[tuple[Variant, Tally]] = field(default_factory=list)

    @property
    def all_tallies(self) -> list[Tally]:
        return [*self.tallies, *(tally for _, tally in self.variants)]

    @property
    def progress(self) -> float:
        tallies = self.all_tallies
        return sum(tally.fights for tally in tallies) / (self.planned * len(tallies))


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Pauses garbage collection. Keep the block short, since the pause holds for every thread."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


class _Player:
    def __init__(self, starts: list[Fight], seed: int, tactics: str, roll_initiative: bool) -> None:
        self.starts, self.seed, self.roll_initiative = starts, seed, roll_initiative
        self.is_loose = tactics == LOOSE
        self.tactics = Tactics()

    def play(
        self, batch: Batch, check: Callable[[], None] | None = None
    ) -> tuple[int, list[Outcome]]:
        start, numbers = batch
        with _collector_paused():
            return start, [self._play_one(self.starts[start], number, check) for number in numbers]

    def _play_one(self, fight: Fight, number: int, check: Callable[[], None] | None) -> Outcome:
        # Each fight has dice of its own, so it does not matter which process plays it.
        dice = dice_from(f"{self.seed}:{number}")
        self.tactics.loose_dice = dice if self.is_loose else None
        self.tactics.limit_memory()
        return play_out(
            fight, dice, self.tactics, roll_initiative=self.roll_initiative, check=check
        )


class _Cancelled(Exception):
    pass


def _without_prep(fight: Fight) -> Fight:
    everyone = fight.with_waiting().combatants.values()
    return fight.with_cast(
        one.but(intel=FrozenMap(), gear=()) if one.is_hero else one for one in everyone
    )


def _unfinished(fight: Fight) -> Fight:
    return fight.but(clock=fight.clock.but(finished=False))


def _batches(starts: list[Fight], fights: int) -> Iterator[Batch]:
    """Every start in turn, in batches that begin small so that the first figures come soon."""
    crowd = max(len(start.combatants) + len(start.waiting) for start in starts)
    largest = max(1, min(_BATCH, _COMBATANTS_A_BATCH // max(1, crowd)))
    first = 0
    while first < fights:
        last = min(fights, first + min(largest, first + 1))
        for start in range(len(starts)):
            yield start, range(first, last)
        first = last


def run_forecast(
    fight: Fight,
    fights: int,
    seed: int,
    *,
    cores: int | None = None,
    roll_initiative: bool = False,
    may_fork: bool = False,
    cancelled: Event | None = None,
    tactics: str = SHARP,
    variants: Sequence[Variant] = (),
    only_variants: bool = False,
) -> Generator[Forecast, None, None]:
    """Yields the growing forecast after every few fights. Closing the generator cancels it.

    Another thread cancels it by setting `cancelled`: it then ends at once, even in mid-fight.
    Forking starts the workers sooner, but is safe only for a caller that has no threads.
    `roll_initiative` rolls Stamina dice anew for each fight as well.
    """
    if reason := no_dice(fight):
        raise Refusal(reason)
    if not 1 <= fights <= MOST_FIGHTS:
        raise Refusal(f"the limit for a forecast is from 1 to {MOST_FIGHTS:,} fights")
    fight = _unfinished(fight)
    starts = [] if only_variants else [fight]
    if starts and (unprepared := _without_prep(fight)) != fight:
        starts.append(unprepared)
    forecast = Forecast(fight, fights, seed, [Tally() for _ in starts], tactics)
    forecast.variants = [(variant, Tally()) for variant in variants]
    starts += [_unfinished(variant.fight) for variant in variants]
    cores = cores or max(1, min(os.cpu_count() or 1, fights * len(starts) // _WORTH_A_PROCESS))

    def check() -> None:
        if cancelled and cancelled.is_set():
            raise _Cancelled

    player, batches = _Player(starts, seed, tactics, roll_initiative), _batches(starts, fights)
    if cores == 1:
        results = (player.play(batch, check) for batch in batches)
    else:
        # A process that is not forked takes a second or so to start, which is too long to wait.
        here = partial(_Player(starts, seed, tactics, roll_initiative).play, check=check)
        meanwhile = None if may_fork else here
        results = in_processes(
            player.play, batches, cores, may_fork=may_fork, check=check, meanwhile=meanwhile
        )
    tallies = forecast.all_tallies
    with closing(results), suppress(_Cancelled):
        for start, outcomes in results:
            for outcome in outcomes:
                tallies[start].add(outcome)
            yield forecast
