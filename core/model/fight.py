"""The whole state of a fight, as one immutable value."""

from collections.abc import Iterable
from typing import Any, Self

from core.frozen import FrozenMap
from core.model.arrival_times import GONE, LATER
from core.model.combatant import Combatant, Moment
from core.model.events import Cause
from core.model.fields import Count, Name, Positive, Prose, Side
from core.model.lineup import Combatants
from core.model.party import PartyLink
from core.model.setup import Setup
from core.model.sheet import Entry, Sheet
from core.model.sides import BYSTANDERS, PLAYERS_SIDES, VILLAINS, players_side, side_among
from core.model.triggers import Trigger
from core.state import State, copied, state
from core.text import fold

_PLAYERS_SIDES = frozenset(PLAYERS_SIDES)


@state
class Budget(State):
    """What someone has used of the turn that is running, where there are rounds."""

    id: int
    action: bool = False
    moves: Count = 0
    interaction: bool = False
    attacks: tuple[str, ...] = ()  # that are left of a Multiattack


@state
class Offer(State):
    """A power that could answer what has just happened, and waits for the GM."""

    owner: int
    power: Name
    targets: tuple[int, ...]
    chain: tuple[Cause, ...] = ()  # of the event that it answers
    secret: bool = False


@state
class Clock(State):
    steps: Count = 0
    begun: bool = False
    finished: bool = False
    winner: Side | None = None  # by a trigger
    wins: tuple[Trigger, ...] = ()  # that have fired and not lapsed; the first names the winner
    round: Positive = 1
    active: int | None = None
    last_target: int | None = None
    tagged: FrozenMap[Name, Count] = FrozenMap()  # how often, of each asset that has a limit
    offers: tuple[Offer, ...] = ()
    # Picks.
    budgets: tuple[Budget, ...] = ()  # one for each member of the squad that was picked
    turns_taken: FrozenMap[int, Count] = FrozenMap()
    last_side: Side | None = None
    # Initiative.
    count: int | None = None  # the Initiative of the slot that this round has reached
    placed: tuple[tuple[int, int], ...] = ()  # ids and Initiatives, once the GM has moved anyone
    delaying: tuple[int, ...] = ()
    # Track.
    now: Count = 0
    started: tuple[int, ...] = ()  # turns that have begun and await their action
    recent_actions: tuple[Name, ...] = ()
    cutting_in: int | None = None  # who takes a turn out of order; only ever set within a step

    @property
    def is_a_squads_turn(self) -> bool:
        return len(self.budgets) > 1


@state
class Reminder(State):
    text: Prose
    due: Moment
    every: Count = 0  # rounds or AP between repeats; on someone's turn, above 0 means each one
    slot: int | None = None  # the Initiative at which it comes in its round, losing ties


@state
class Template(State):
    """What is needed to add one more of a name that is or was in the fight."""

    template: Entry
    highest: Count


@state
class RollCall(State):
    """The next id, the known sides, and the hidden combatants who left."""

    next_id: Positive = 1
    sides: tuple[Side, ...] = ()  # in the order in which they first appeared
    onlookers: tuple[Side, ...] = ()  # those of them that have only ever had bystanders
    left_hidden: tuple[int, ...] = ()


@state
class SourceFile(State):
    """The encounter file that a fight came from."""

    path: str = ""
    digest: str = ""
    party: PartyLink | None = None


@state
class Fight(State):
    setup: Setup
    source: SourceFile
    clock: Clock
    roll_call: RollCall
    reminders: tuple[Reminder, ...] = ()
    combatants: Combatants = Combatants()  # in order of id, which is order of entry
    kinds: FrozenMap[str, Template] = FrozenMap()  # by folded name, without its number
    waiting: FrozenMap[int, Combatant] = FrozenMap()  # each takes a new id on arriving
    triggers: tuple[Trigger, ...] = ()  # that have yet to fire

    def but(self, **changes: Any) -> Self:
        if "combatants" in changes and not isinstance(changes["combatants"], Combatants):
            changes["combatants"] = Combatants(changes["combatants"])
        return copied(self, changes)

    @property
    def is_draft(self) -> bool:
        """An encounter that is still being built. Nothing happens in it by itself."""
        return not (self.source.path or self.clock.begun)

    def with_waiting(self) -> "Fight":
        """As if everyone had arrived, for whatever edits or lists them all."""
        if not self.waiting:
            return self
        everyone = FrozenMap(sorted({**self.combatants, **self.waiting}.items()))
        return self.but(combatants=everyone, waiting=FrozenMap())

    def expected(self) -> list[Combatant]:
        """Those who are waiting to come, without those who have left or can be summoned."""
        return [one for one in self.waiting.values() if (one.arrives or 0) <= LATER]

    def here_or_expected(self) -> list[Combatant]:
        return [*self.combatants.values(), *self.expected()]

    def gone(self) -> list[Combatant]:
        return [one for one in self.waiting.values() if one.arrives in GONE]

    def afflicted_here_or_gone(self) -> list[Combatant]:
        return [*self.combatants.afflicted(), *(one for one in self.gone() if one.conditions)]

    def with_cast(self, everyone: Iterable[Combatant]) -> "Fight":
        """With just these combatants, each present or waiting as their `arrives` says."""
        cast = sorted(everyone, key=lambda one: one.id)
        return self.but(
            combatants=FrozenMap((one.id, one) for one in cast if one.arrives is None),
            waiting=FrozenMap((one.id, one) for one in cast if one.arrives is not None),
        )

    @property
    def players_side(self) -> str:
        return players_side(self.roll_call.sides)

    def with_rivals_marked(self) -> "Fight":
        """Of two sides such as heroes and party, only the first is the players'."""
        if len(_PLAYERS_SIDES.intersection(self.roll_call.sides)) < 2:
            return self
        combatants = self.combatants
        for one in self.combatants.values():
            rival = one.side in PLAYERS_SIDES and one.side != self.players_side
            if rival != one.rival:
                combatants = combatants.plus(one.id, one.but(rival=rival))
        return self.but(combatants=combatants)

    def sides_standing(self) -> set[str]:
        """A side with someone on the way has not lost, nor one whose countdown still runs."""
        sides = set(self.combatants.lineup.acting.values())
        for waiter in self.waiting.values():
            if waiter.can_act and self._is_on_the_way(waiter):
                sides.add(waiter.side)
        for trigger in self.triggers:
            if trigger.at is None or trigger.win in sides:
                continue
            if (side := self.winning_side(trigger)) and self._counts_down_alone(side):
                sides.add(side)
        return sides

    def has_the_lineup_of(self, earlier: "Fight") -> bool:
        """A quick way to tell that nobody has fallen, risen or come, and no trigger has fired."""
        return (
            self.combatants.lineup is earlier.combatants.lineup
            and self.waiting is earlier.waiting
            and self.triggers is earlier.triggers
        )

    def winning_side(self, trigger: Trigger) -> str | None:
        return trigger.win and side_among(self.roll_call.sides, trigger.win)

    def _counts_down_alone(self, side: str) -> bool:
        """Whether its countdown goes on with nobody left to fight for it."""
        for trigger in self.triggers:
            if trigger.at is None and trigger.win and self.winning_side(trigger) != side:
                return True  # another side has yet to meet a goal of its own
        # A bomb has no fighters to lose, and ticks until it is wrecked.
        members = [one for one in self.combatants.values() if one.side == side]
        has_fighters = any(not (one.sheet.object or one.sheet.bystander) for one in members)
        return not has_fighters and any(not one.out for one in members)

    def _is_on_the_way(self, waiter: Combatant) -> bool:
        """Someone who arrives `later` may never be called, unless a timed trigger calls anyone."""
        if waiter.arrives != LATER:
            return (waiter.arrives or 0) < LATER
        return any(one.at is not None and "arrive" in _commands_of(one) for one in self.triggers)

    def is_decided(self) -> bool:
        """Whether a trigger says so, or there were sides to fight and at most one is left."""
        if self.clock.winner:
            return True
        fighting = len(self.roll_call.sides) - len(self.roll_call.onlookers)
        return fighting > 1 and len(self.sides_standing()) <= 1

    def winner(self) -> str | None:
        if self.clock.winner or not self.is_decided():
            return self.clock.winner
        return min(self.sides_standing(), default=None)

    def anchor_name(self, moment: Moment | None) -> str:
        """The name of the one on whose turn the moment hangs, if it hangs on one."""
        if moment and moment.is_of_a_turn:
            return self.combatants[moment.at].name
        return ""

    def by_name(self) -> dict[str, Combatant]:
        return {one.name: one for one in self.combatants.values()}


def _commands_of(trigger: Trigger) -> list[str]:
    """The name of each command that it runs, read as the parser reads it."""
    return [fold(word) for line in trigger.do for word in line.split()[:1]]


# Bystanders count for no side, whichever one their sheet has.


_ALWAYS_FIGHT = (VILLAINS, *PLAYERS_SIDES)


def written_side(sheet: Sheet) -> str:
    """As `side_of`, for a sheet that is in no fight."""
    return BYSTANDERS if sheet.bystander and sheet.side in _ALWAYS_FIGHT else sheet.side


def side_of(fight: Fight, one: Combatant) -> str:
    """The side to show, and to find them by. A bystander keeps only one where nobody fights."""
    if one.sheet.bystander and one.side not in fight.roll_call.onlookers:
        return BYSTANDERS
    return written_side(one.sheet)
