"""Rolls a formula and keeps every face."""

from collections.abc import Callable
from functools import lru_cache
from math import prod
from random import Random
from typing import NamedTuple

from core.dice.notation import Formula, Node, Pool, Product, Quotient, Sum

Dice = Callable[[int], int]
"""Gives the face of one die with that many sides."""


def dice_from(seed: str | None) -> Dice:
    # Of Random's methods only this one keeps its sequence from one Python to the next.
    fraction = Random(seed).random
    return lambda sides: int(fraction() * sides) + 1


class RolledDie(NamedTuple):
    faces: tuple[int, ...]  # more than one when it exploded
    kept: bool


class Rolled(NamedTuple):
    formula: str
    total: int
    pools: tuple[tuple[RolledDie, ...], ...] = ()
    label: str = ""


def roll(formula: Formula, dice: Dice) -> Rolled:
    if isinstance(formula.root, int):
        return Rolled(formula.text, formula.root, (), formula.label)
    pools: list[tuple[RolledDie, ...]] = []
    total = _evaluate(formula.root, dice, pools)
    return Rolled(formula.text, total, tuple(pools), formula.label)


def _evaluate(node: Node, dice: Dice, pools: list[tuple[RolledDie, ...]]) -> int:
    match node:
        case Pool():
            pools.append(_roll_pool(node, dice))
            return sum([sum(faces) for faces, kept in pools[-1] if kept])
        case int():
            return node
        case Sum():
            return sum(sign * _evaluate(term, dice, pools) for sign, term in node.terms)
        case Product():
            return prod(_evaluate(factor, dice, pools) for factor in node.factors)
        case Quotient():
            return _evaluate(node.dividend, dice, pools) // _evaluate(node.divisor, dice, pools)


@lru_cache(maxsize=256)
def _plain_die(face: int) -> RolledDie:
    return RolledDie((face,), True)


def _roll_pool(pool: Pool, dice: Dice) -> tuple[RolledDie, ...]:
    if pool.keep == pool.count and not pool.explodes:
        return tuple([_plain_die(dice(pool.sides)) for _ in range(pool.count)])
    chains = []
    for _ in range(pool.count):
        faces = [dice(pool.sides)]
        while pool.explodes and faces[-1] == pool.sides:
            faces.append(dice(pool.sides))
        chains.append(tuple(faces))
    if pool.keep == pool.count:
        return tuple([RolledDie(faces, True) for faces in chains])
    ranked = sorted(range(pool.count), key=lambda i: sum(chains[i]), reverse=pool.keep_highest)
    kept = set(ranked[pool.skip : pool.skip + pool.keep])
    return tuple(RolledDie(faces, index in kept) for index, faces in enumerate(chains))


# The dice of one step, each under who threw it and why.


NOBODY = 0


class Throw(NamedTuple):
    purpose: str
    roller: int  # a combatant's id
    sides: int
    face: int
    typed: bool = False  # a real die from the table
    # For a die that no command asked for, such as a tick's: what brought it about. An amendment
    # may move that to another step, and the die must go with it.
    occasion: str = ""


class Throws:
    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.thrown: list[Throw] = []
        self.occasion_of: Callable[[str, int], str] = lambda purpose, roller: ""

    def dice_for(self, purpose: str, roller: int) -> Dice:
        def throw(sides: int) -> int:
            wanted = Throw(purpose, roller, sides, 0, occasion=self.occasion_of(purpose, roller))
            self.thrown.append(self._throw(wanted))
            return self.thrown[-1].face

        return throw

    def _throw(self, wanted: Throw) -> Throw:
        return wanted._replace(face=self.dice(wanted.sides))

    def note_typed(self, purpose: str, roller: int, sides: int, face: int) -> None:
        occasion = self.occasion_of(purpose, roller)
        self.thrown.append(Throw(purpose, roller, sides, face, typed=True, occasion=occasion))
