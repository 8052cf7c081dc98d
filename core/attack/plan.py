"""An attack as data: every die, modifier and spend, decided before anything is rolled."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Generic, Literal, NamedTuple, Protocol, TypeVar

from core.model.actions import TrackAction
from core.model.usable import Attack
from core.rules.conditions import Duration

Ruling = Literal["", "miss", "hit", "crit"]


class Payment(NamedTuple):
    pay: Callable[..., object]  # takes the Play, and then the arguments
    arguments: tuple[object, ...]


class Infliction(NamedTuple):
    name: str
    duration: Duration
    lands: bool  # on a hit; not on someone who is immune
    ranged: bool = False


class Strike(Protocol):
    """The plan against one target. Each kind of resolution adds its own dice."""

    @property
    def target(self) -> int: ...

    @property
    def inflicts(self) -> Infliction | None: ...


S = TypeVar("S", bound=Strike)


class Plan(NamedTuple, Generic[S]):
    attacker: int
    name: str
    weapon: Attack | None  # None in a contest
    ranged: bool
    strikes: tuple[S, ...]
    action: TrackAction | None  # None off the track
    reaction: TrackAction | None
    payments: tuple[Payment, ...]
    unspent: tuple[str, ...]  # declared, but adding nothing
    lacking: tuple[str, ...]  # rules that stand in the way, which the GM may force
    missing: tuple[tuple[int, str], ...] = ()  # who must call their total, and why

    @property
    def thrown(self) -> bool:
        return self.weapon is not None and self.weapon.thrown


@dataclass(frozen=True)
class Odds:
    """The exact chances of one strike."""

    hit: float  # crits included
    crit: float = 0.0
    out: float = 0.0
    stress: float = 0.0  # the mean, misses included
    inflict: float | None = None  # None for an attack that leaves no condition
    outcomes: tuple[tuple[int, float], ...] = ()  # each amount of Stress, with its chance

    @property
    def stress_on_hit(self) -> float:
        return self.stress / self.hit if self.hit else 0.0

    def figures(self) -> dict[str, float]:
        """For the JSON."""
        return {key: value or 0.0 for key, value in asdict(self).items() if key != "outcomes"}
