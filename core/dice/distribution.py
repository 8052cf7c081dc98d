"""Exact distributions of dice, as whole-number weights."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import lru_cache
from math import comb
from operator import add, floordiv, mul

from core.dice.notation import Node, Pool, Product, Quotient, Sum, parse_dice
from core.errors import Refusal

Weights = Mapping[int, int]
"""Each outcome, with the number of ways in which it comes up."""

EXPLOSION_RARITY = 1_000_000_000
"""A die is followed until a further explosion is rarer than one in this many."""
WORK_LIMIT = 300_000
"""The most pairs of outcomes combined for one formula: enough for 140d6."""
_SHORT_BITS = 1000
"""Weights up to this long are multiplied in about the time of one combination."""


def combine(left: Weights, right: Weights, operation: Callable[[int, int], int] = add) -> Weights:
    result: dict[int, int] = defaultdict(int)
    for first, first_ways in left.items():
        for second, second_ways in right.items():
            result[operation(first, second)] += first_ways * second_ways
    return dict(result)


def explosion_depth(sides: int) -> int:
    depth = 1
    while sides ** (depth + 1) < EXPLOSION_RARITY:
        depth += 1
    return depth


@lru_cache(maxsize=256)
def _weigh(node: Node) -> Weights | None:
    """None for a formula that is too large, so that this answer is cached too."""
    try:
        return _Weigher().weigh(node)
    except OverflowError:
        return None


def distribution(node: Node) -> Weights:
    if (weights := _weigh(node)) is None:
        raise Refusal(
            f"odds are unavailable: these dice pass the limit of {WORK_LIMIT:,} "
            "combinations (about 140d6); the attack can still be rolled"
        )
    return weights


def _bits(weights: Weights) -> int:
    return max(weights.values()).bit_length()


def _effort(left_bits: int, right_bits: int) -> int:
    """What one multiplication counts for. A large pool's weights run to thousands of digits."""
    return 1 + left_bits * right_bits // _SHORT_BITS**2


class _Weigher:
    def __init__(self) -> None:
        self.work = 0

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > WORK_LIMIT:
            raise OverflowError

    def join(self, left: Weights, right: Weights, operation: Callable[[int, int], int]) -> Weights:
        self.spend(len(left) * len(right) * _effort(_bits(left), _bits(right)))
        return combine(left, right, operation)

    def weigh(self, node: Node) -> Weights:
        result: Weights = {0: 1}
        match node:
            case int():
                result = {node: 1}
            case Pool() if node.keep < node.count:
                result = self.kept(node)
            case Pool():
                die = self.die(node)
                for _ in range(node.count):
                    result = self.join(result, die, add)
            case Sum():
                for sign, term in node.terms:
                    weights = {sign * value: ways for value, ways in self.weigh(term).items()}
                    result = self.join(result, weights, add)
            case Product():
                result = {1: 1}
                for factor in node.factors:
                    result = self.join(result, self.weigh(factor), mul)
            case Quotient():
                result = self.join(self.weigh(node.dividend), self.weigh(node.divisor), floordiv)
        return result

    def die(self, pool: Pool) -> Weights:
        sides = pool.sides
        depth = explosion_depth(sides) if pool.explodes else 0
        self.spend(sides * (depth + 1))
        weights = {
            explosions * sides + face: sides ** (depth - explosions)
            for explosions in range(depth + 1)
            for face in range(1, sides)
        }
        return {**weights, (depth + 1) * sides: 1}

    def kept(self, pool: Pool) -> Weights:
        """Deals out the faces from best to worst, until enough dice are kept."""
        die = self.die(pool)
        worse = sum(die.values())
        longest = pool.count * worse.bit_length()
        # Every face after the first meets every number of dice dealt so far, and raises a weight
        # to a power for each number that may show it. That is known now, so it is paid for now.
        places = pool.skip + pool.keep
        powers = places + 1 + (len(die) - 1) * places * (places + 3) // 2
        self.spend(powers * (_effort(longest // 2, longest // 2) - 1))
        result: dict[int, int] = defaultdict(int)
        partial: dict[int, Weights] = {0: {0: 1}}  # by dice dealt so far, the weights of their sum
        for face in sorted(die, reverse=pool.keep_highest):
            worse -= die[face]
            following: dict[int, dict[int, int]] = defaultdict(lambda: defaultdict(int))
            for dealt, sums in partial.items():
                left, wanted = pool.count - dealt, pool.skip + pool.keep - dealt
                skipped = max(0, pool.skip - dealt)
                # Large pools make for long integers, so their steps count for more.
                self.spend((len(sums) * (wanted + 1)) * (1 + pool.count // 50))
                ways_to_finish = (die[face] + worse) ** left
                for showing in range(wanted):
                    ways = comb(left, showing) * die[face] ** showing
                    ways_to_finish -= ways * worse ** (left - showing)
                    gained = max(0, showing - skipped) * face
                    for total, weight in sums.items():
                        following[dealt + showing][total + gained] += weight * ways
                for total, weight in sums.items():
                    result[total + (wanted - skipped) * face] += weight * ways_to_finish
            partial = dict(following)
        return dict(result)


def possible_totals(dice: str) -> range | None:
    """From the least to the most. None if they explode, or are too many to work out."""
    weights = None if "!" in dice or "k" in dice else _weigh(parse_dice(dice).root)
    return range(min(weights), max(weights) + 1) if weights else None
