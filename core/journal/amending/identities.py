"""Matches each combatant in the old line of play with the same one in the new line.

Ids and numbered names are given out in order of entry, so one newcomer more or less shifts them
all. Heroes also take new ids in each encounter, as do those who arrive. So a person is known
here by the first id that they had in the old line. One who is only in the new has a negative id.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from core.journal.amending.old_line import OldStep
from core.model.combatant import Combatant
from core.model.events import Event, Opened, Triggered
from core.model.fight import Fight
from core.play import Play
from core.rules.naming import kind_key

Person = int


def everyone(fight: Fight) -> dict[int, Combatant]:
    return fight.with_waiting().combatants


def _opens_an_encounter(events: Iterable[Event]) -> bool:
    return any(isinstance(event, Opened) for event in events)


def _fires_a_trigger(events: Iterable[Event]) -> bool:
    return any(isinstance(event, Triggered) and event.change == "fired" for event in events)


class Newcomer(NamedTuple):
    id: int
    kind: str
    was: int | None  # the id that they had before this step


def _newcomers(before: Fight, after: Fight, events: Iterable[Event]) -> list[Newcomer]:
    was, now = everyone(before), everyone(after)
    gone = {one.name: one for one in was.values() if one.id not in now}
    if _opens_an_encounter(events):
        gone = {name: one for name, one in gone.items() if one.is_hero}
    come = [one for one in now.values() if one.id not in was]
    earlier = {one.id: gone.pop(one.name).id for one in come if one.name in gone}
    # Someone who arrives may trade numbers with a copy who is still waiting.
    for one in (one for one in come if one.id not in earlier):
        copies = (name for name in gone if kind_key(name) == kind_key(one.name))
        if (name := next(copies, None)) and gone[name].arrives is not None:
            earlier[one.id] = gone.pop(name).id
    return [Newcomer(one.id, kind_key(one.name), earlier.get(one.id)) for one in come]


class Identities:
    def __init__(self, start: Fight) -> None:
        self._of_old: dict[int, Person] = {}
        self._of_new: dict[int, Person] = {}
        self._latest_id: dict[Person, int] = {}  # in the new line
        self._first_unshared = start.roll_call.next_id
        self._entered: dict[int, list[Newcomer]] = {}  # in the old line, by step
        self._sent_by_triggers: list[Newcomer] = []

    def read_ahead(self, step: OldStep) -> None:
        """To be called for every old step, in order, before any is played again."""
        if not step.changes_the_cast:
            return
        self._entered[step.number] = _newcomers(step.fight_before, step.fight_after, step.events)
        for one in self._entered[step.number]:
            if one.was is not None:
                self._of_old[one.id] = self.of_old(one.was)
            elif _fires_a_trigger(step.events):
                self._sent_by_triggers.append(one)

    def of_old(self, old_id: int) -> Person:
        return self._of_old.get(old_id, old_id)

    def of_new(self, new_id: int) -> Person:
        if new_id < self._first_unshared:
            return new_id
        return self._of_new.get(new_id, -new_id)

    def new_id(self, person: Person) -> int | None:
        """The person's latest id in the new line, or None if they have never been in it."""
        if person < 0:
            return self._latest_id.get(person, -person)
        return self._latest_id.get(person, person if person < self._first_unshared else None)

    def counterpart(self, old_id: int, fight: Fight) -> Combatant | None:
        """The same person in a fight of the new line."""
        new_id = self.new_id(self.of_old(old_id)) or 0
        return fight.combatants.get(new_id) or fight.waiting.get(new_id)

    def recognise(
        self, before: Fight, play: Play, step: OldStep | None, *, amended: bool
    ) -> dict[int, Person]:
        """Finds the person behind each newcomer of a new step. `step` is the old one."""
        if play.fight.roll_call.next_id == before.roll_call.next_id:
            return {}
        newcomers = _newcomers(before, play.fight, play.events)
        found = {one.id: self.of_new(one.was) for one in newcomers if one.was is not None}
        expected = self._entered.get(step.number, []) if step else []

        def pair(candidates: list[Newcomer], key: Callable[[Newcomer], object]) -> None:
            """Matches the unmatched newcomers with candidates of the same key, in order."""
            present = {self.of_new(one) for one in everyone(play.fight)} | set(found.values())
            free: dict[object, list[Person]] = {}
            for one in reversed(candidates):
                if self.of_old(one.id) not in present:
                    free.setdefault(key(one), []).append(self.of_old(one.id))
            for one in newcomers:
                if one.id not in found and free.get(key(one)):
                    found[one.id] = free[key(one)].pop()

        if _opens_an_encounter(play.events):
            # The file may bring in afresh a hero whom only the other line carries over.
            persons = {self.of_old(one.id) for one in expected}
            carried, found = found, {one: who for one, who in found.items() if who in persons}
            pair(expected, lambda one: one.kind)
            return carried | found
        pair(expected, lambda one: one.kind)
        if _fires_a_trigger(play.events):
            unseen = [one for one in self._sent_by_triggers if self.new_id(one.id) is None]
            pair(unseen, lambda one: one.kind)
        elif amended and step and not step.opens_an_encounter:
            # The amendment may have corrected the newcomer's name.
            pair([one for one in expected if one.was is None], lambda one: None)
        return found

    def register(self, newcomers: dict[int, Person]) -> None:
        self._of_new |= newcomers
        self._latest_id |= {person: new_id for new_id, person in newcomers.items()}

    def ids_agree(self, fight: Fight) -> bool:
        """Whether each id in that fight stands for the same person in both lines."""
        return all(self.of_old(one) == self.of_new(one) for one in everyone(fight))
