"""What helps and hinders a roll: Advantage, Boosts, their opposites, and plain numbers."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from core.model.combatant import Combatant
from core.model.effects import BUILT_IN, STANCE_EFFECTS, Edge
from core.model.results import Term
from core.text import fold

CAP = 3
FLAT = 2
INTEL = "Intel"  # the one source that is flat unless it is said to be a die
_MEAN_OF_A_D4 = 2.5
_PLACE = {name: place for place, name in enumerate(BUILT_IN)}
_SAME_SOURCE = {
    "flanking": "highground",
    "storm": "darkness",
    "aiming": "aim",
    "afraid": "fear",
    "suppressed": "suppression",
    "suppressionfire": "suppression",
    "dampened": "dampeners",
    "powerdampeners": "dampeners",
}


class Source(NamedTuple):
    """The cause of a Boost or a Decrease, which is worth a d4 or else a flat 2."""

    name: str
    flat: bool = False

    @property
    def key(self) -> str:
        return _SAME_SOURCE.get(fold(self.name), fold(self.name))


class Stack:
    """A roll's Boosts, or its Decreases. Each source counts once, and the best three count."""

    def __init__(self, sign: int, *, has_flats: bool) -> None:
        self._sign, self._has_flats = sign, has_flats
        self.offered: list[Source] = []
        self.not_bought: list[str] = []  # spends that would have added nothing

    def _distinct(self, sources: Iterable[Source]) -> list[Source]:
        by_key: dict[str, Source] = {}
        for source in sources:
            by_key.setdefault(source.key, source if self._has_flats else Source(source.name))
        return list(by_key.values())

    def _best(self, sources: Iterable[Source]) -> list[Source]:
        """In the order offered, which also settles who is left out among equals."""
        distinct = self._distinct(sources)
        best = sorted(distinct, key=lambda source: source.flat)[:CAP]
        return [source for source in distinct if source in best]

    def worth_with(self, more: Iterable[Source]) -> float:
        """What it would add on average, if those were offered too."""
        counted = self._best([*self.offered, *more])
        return sum(FLAT if source.flat else _MEAN_OF_A_D4 for source in counted)

    def names(self) -> tuple[str, ...]:
        return tuple(source.name for source in self._best(self.offered))

    def past_cap(self) -> list[str]:
        counted = self.names()
        left_out = [one.name for one in self._distinct(self.offered) if one.name not in counted]
        return left_out + self.not_bought

    def terms(self) -> tuple[Term, ...]:
        return tuple(
            Term(name, self._sign * FLAT) if flat else Term(name, None, 4, self._sign)
            for name, flat in self._best(self.offered)
        )


@dataclass
class Edges:
    """All that bears on one side's roll, each with its source."""

    boosts: Stack
    decreases: Stack
    advantage: list[str] = field(default_factory=list)
    disadvantage: list[str] = field(default_factory=list)
    terms: list[Term] = field(default_factory=list)

    @classmethod
    def none(cls, *, has_flats: bool = True) -> "Edges":
        return cls(Stack(1, has_flats=has_flats), Stack(-1, has_flats=has_flats))

    def add(self, source: str, edge: Edge) -> None:
        match edge:
            case "advantage":
                self.advantage.append(source)
            case "disadvantage":
                self.disadvantage.append(source)
            case "boost":
                self.boosts.offered.append(Source(source))
            case "decrease":
                self.decreases.offered.append(Source(source))
            case int() if edge:
                self.terms.append(Term(source, edge))


def held_edges(one: Combatant, roll: str) -> list[tuple[str, Edge]]:
    """What their stance and their conditions do to their `attack` or their `defense`."""
    conditions = sorted(one.conditions, key=lambda held: _PLACE.get(held.name, len(_PLACE)))
    sources = [(one.stance.title(), STANCE_EFFECTS[one.stance])]
    sources += [(held.name, held.effects) for held in conditions]
    return [(name, edge) for name, effects in sources if (edge := getattr(effects, roll))]
