"""An exchange as data: every die, Benefit and Hardship, decided before anything is rolled."""

from typing import NamedTuple

from core.attack.declaration import Declaration
from core.attack.plan import Infliction, Ruling
from core.dice.notation import Formula
from core.games.hardships.pools import HitRule, Location, PoolCheck
from core.model.results import Term


class PoolOptions(NamedTuple):
    """The values of this game's attack options."""

    benefits: int = 0
    hardships: int = 0
    vs_benefits: int = 0
    vs_hardships: int = 0
    fate: int = 0
    vs_fate: int = 0
    pool: str = ""
    vs_pool: str = ""
    vs_damage: Formula | None = None  # of a reaction that strikes back
    range: int | None = None  # dice
    location: Location | None = None
    death: int | None = None
    falter: int | None = None
    ask: bool = False

    @classmethod
    def of(cls, declared: Declaration) -> "PoolOptions":
        return cls(**{key: value for key, value in declared.options.items() if key in cls._fields})


class Defense(NamedTuple):
    base: tuple[Term, ...]  # Base Defense, what changes it, and the range dice
    reaction: PoolCheck | None = None
    floor: bool = True  # whether the base still counts under a poor reaction
    helpless: bool = False  # an object, or Out: always hit


class Blade(NamedTuple):
    """What a hit will do."""

    name: str
    damage: Formula
    rule: HitRule
    location: Location | None = None  # None leaves it to the dice
    inflicts: Infliction | None = None  # for a Counterstrike, which has no strike of its own


class PoolStrike(NamedTuple):
    """The plan against one target."""

    target: int
    attack: PoolCheck
    defense: Defense
    blade: Blade | None  # None in a contest
    margin: int = 0  # by which the attack must pass the defense
    ruling: Ruling = ""
    counter: Blade | None = None  # what the target's reaction does if it wins
    inflicts: Infliction | None = None
