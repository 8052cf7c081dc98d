"""Gives a step that is played again the dice that it threw before."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from core.dice.rolling import Dice, Throw, Throws
from core.journal.amending.identities import Person


class DieKey(NamedTuple):
    """What a die is known by from one playing of a step to the next."""

    occasion: str
    purpose: str
    roller: Person
    sides: int


KeptDice = dict[DieKey, list[Throw]]
"""Dice in the order in which they were thrown. Their rollers are persons rather than ids."""
FreshDice = Callable[[DieKey], Dice]


def key_of(throw: Throw) -> DieKey:
    return DieKey(throw.occasion, throw.purpose, throw.roller, throw.sides)


def by_key(throws: Iterable[Throw]) -> KeptDice:
    kept: KeptDice = {}
    for throw in throws:
        kept.setdefault(key_of(throw), []).append(throw)
    return kept


class KeptThrows(Throws):
    """The dice for one attempt at a step. It leaves the kept dice whole, for the next attempt."""

    def __init__(
        self,
        own: KeptDice,
        by_occasion: KeptDice,
        person: Callable[[int], Person],
        fresh: FreshDice,
    ) -> None:
        """`own` has this step's dice. A die in `by_occasion` goes to whichever step needs it."""
        super().__init__(lambda sides: fresh(DieKey("", "", 0, sides))(sides))
        self._own, self._by_occasion, self._person = own, by_occasion, person
        self._fresh = fresh
        self._fresh_dice: dict[DieKey, Dice] = {}  # for dice that the old step never threw
        self._taken = Counter[DieKey]()
        self.misplaced: set[int] = set()  # the sides of typed dice that now go to another roll

    def _take(self, wanted: Throw) -> tuple[DieKey, Throw | None]:
        key = DieKey(wanted.occasion, wanted.purpose, self._person(wanted.roller), wanted.sides)
        kept = (self._by_occasion if wanted.occasion else self._own).get(key, [])
        place = self._taken[key]
        self._taken[key] += 1
        return key, kept[place] if place < len(kept) else None

    def _throw(self, wanted: Throw) -> Throw:
        key, kept = self._take(wanted)
        if kept:
            return wanted._replace(face=kept.face, typed=kept.typed)
        if key not in self._fresh_dice:
            self._fresh_dice[key] = self._fresh(key)
        return wanted._replace(face=self._fresh_dice[key](wanted.sides))

    def note_typed(self, purpose: str, roller: int, sides: int, face: int) -> None:
        super().note_typed(purpose, roller, sides, face)
        _, replaced = self._take(self.thrown[-1])
        if self.thrown[-1].occasion:
            return  # the face is written in a trigger, so nobody rolled it at the table
        if replaced is None or replaced.face != face:
            self.misplaced.add(sides)

    def unused(self) -> Iterator[Throw]:
        for key, throws in self._own.items():
            yield from throws[self._taken[key] :]

    def use_up_occasions(self) -> None:
        """Once the attempt is kept, no later step may take the dice that it took."""
        for key, count in self._taken.items():
            if key in self._by_occasion:
                del self._by_occasion[key][:count]

    def handed_over(self) -> KeptDice:
        """The step's dice, after each new roller has taken over those of one who was replaced."""
        own = dict(self._own)
        for key in self._fresh_dice:
            unused = (other for other in own if other not in self._taken)
            alike = (other for other in unused if other._replace(roller=key.roller) == key)
            if key not in own and (orphan := next(alike, None)):
                own[key] = [throw._replace(roller=key.roller) for throw in own.pop(orphan)]
        return own
