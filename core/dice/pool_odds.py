"""The chances of d10 pools, worked out without listing their rolls.

They are kept as floats, and what is rarer than one in ten million million is left off each end.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from math import comb
from operator import add, mul
from typing import NamedTuple

from core.dice.distribution import Weights
from core.errors import Refusal

NEGLIGIBLE = 1e-13
MOST_KEPT = 10
MOST_ROLLED = 30
MOST_HARDSHIPS = 12
_LONGEST_CHAIN = 14  # explosions of one die


class Chances(NamedTuple):
    """The chance of each whole number from `lowest` up."""

    lowest: int
    each: tuple[float, ...]

    def items(self) -> Iterator[tuple[int, float]]:
        return zip(range(self.lowest, self.lowest + len(self.each)), self.each, strict=True)

    def shifted(self, by: int) -> "Chances":
        return Chances(self.lowest + by, self.each)

    def negated(self) -> "Chances":
        return Chances(1 - self.lowest - len(self.each), self.each[::-1])

    def below(self, number: int) -> float:
        return sum(self.each[: max(0, number - self.lowest)])


def certain(number: int) -> Chances:
    return Chances(number, (1.0,))


def from_weights(weights: Weights) -> Chances:
    total, numbers = sum(weights.values()), range(min(weights), max(weights) + 1)
    return Chances(numbers.start, tuple(weights.get(number, 0) / total for number in numbers))


def _add_into(sums: list[float], start: int, chances: tuple[float, ...], weight: float) -> None:
    end = start + len(chances)
    sums += [0.0] * (end - len(sums))
    sums[start:end] = map(add, sums[start:end], [chance * weight for chance in chances])


def _trimmed(lowest: int, each: list[float]) -> Chances:
    kept = [place for place, chance in enumerate(each) if chance > NEGLIGIBLE] or [0]
    return Chances(lowest + kept[0], tuple(each[kept[0] : kept[-1] + 1]))


def plus(first: Chances, second: Chances) -> Chances:
    if len(second.each) == 1 and second.each[0] == 1:
        return first.shifted(second.lowest)
    return _sum_from_zero(first.each, second.each).shifted(first.lowest + second.lowest)


@lru_cache(maxsize=1024)  # an Injury only shifts a roll, so the same two shapes come up again
def _sum_from_zero(upwards: tuple[float, ...], second: tuple[float, ...]) -> Chances:
    """Each sum pairs the first, read upwards, with the second, read downwards."""
    downwards = second[::-1]
    sums = [sum(map(mul, upwards, downwards[skip:])) for skip in reversed(range(len(downwards)))]
    sums += [sum(map(mul, upwards[skip:], downwards)) for skip in range(1, len(upwards))]
    return _trimmed(0, sums)


def higher(first: Chances, second: Chances) -> Chances:
    lowest = max(first.lowest, second.lowest)
    top = max(one.lowest + len(one.each) for one in (first, second))

    def at_most(one: Chances) -> list[float]:
        running = list(accumulate(one.each))
        return [
            running[min(number - one.lowest, len(running) - 1)] for number in range(lowest, top)
        ]

    both = [a * b for a, b in zip(at_most(first), at_most(second), strict=True)]
    return Chances(lowest, tuple(b - a for a, b in zip([0.0, *both], both, strict=False)))


def plus_exploding_d10(chances: Chances) -> Chances:
    """A 10 is a tenth as likely as any face, and then the die starts over, 10 higher."""
    running = list(accumulate([0.0] * 9 + [*chances.each] + [0.0] * (10 * _LONGEST_CHAIN)))
    sums = [(high - low) / 10 for low, high in zip(running, running[9:], strict=False)]
    for place in range(10, len(sums)):
        sums[place] += sums[place - 10] / 10
    return _trimmed(chances.lowest + 1, sums)


def _binomial(dice: int, showing: int, sides: int) -> float:
    return float(comb(dice, showing) * (sides - 1) ** (dice - showing) / sides**dice)


@lru_cache(maxsize=8192)
def _highest(sides: int, count: int, keep: int) -> tuple[float, ...]:
    """The sum of the best of some plain dice, from `keep` up. The top face is dealt first."""
    if sides == 1 or not keep:
        return (1.0,)
    sums: list[float] = []
    rest = 1.0
    for tops in range(keep):
        chance = _binomial(count, tops, sides)
        rest -= chance
        _add_into(sums, tops * (sides - 1), _highest(sides - 1, count - tops, keep - tops), chance)
    _add_into(sums, keep * (sides - 1), (1.0,), rest)
    return tuple(sums)


def _exploding_pool(count: int, keep: int) -> Chances:
    """While more dice show 10 than are kept, the kept ones are all tens and only those roll on.

    Once few enough do, each is kept whatever it comes to, and the best of the others fill up.
    """
    by_tens: list[list[float]] = [[] for _ in range(keep + 1)]  # the sum before those roll on
    rolling, so_far = {count: 1.0}, 0
    while rolling:
        following: dict[int, float] = {}
        for dice, weight in rolling.items():
            for tens in range(dice + 1):
                chance = weight * _binomial(dice, tens, 10)
                if chance < NEGLIGIBLE:
                    continue
                if tens > keep:
                    following[tens] = following.get(tens, 0.0) + chance
                else:
                    others = _highest(9, dice - tens, keep - tens)
                    _add_into(by_tens[tens], so_far + 10 * tens + keep - tens, others, chance)
        rolling, so_far = following, so_far + 10 * keep
    # Each pass adds one exploding die to all the cases that still need one.
    result = _trimmed(0, by_tens[keep] or [0.0])
    for sums in reversed(by_tens[:keep]):
        rolled_on = plus_exploding_d10(result)
        _add_into(sums, rolled_on.lowest, rolled_on.each, 1.0)
        result = _trimmed(0, sums)
    return result


@lru_cache(maxsize=1024)
def pool_chances(count: int, keep: int, *, explodes: bool, hardships: int = 0) -> Chances:
    if keep > MOST_KEPT or count > MOST_ROLLED or hardships > MOST_HARDSHIPS:
        raise Refusal(
            f"odds are unavailable past {MOST_ROLLED} dice rolled, {MOST_KEPT} kept or "
            f"{MOST_HARDSHIPS} Hardships; the attack can still be rolled"
        )
    if hardships:
        fewer = pool_chances(count, keep, explodes=explodes, hardships=hardships - 1)
        return plus_exploding_d10(fewer.negated()).negated()
    return _exploding_pool(count, keep) if explodes else Chances(keep, _highest(10, count, keep))
