"""One step, while it is being played."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from typing import Literal

from core.dice.rolling import NOBODY, Dice, Throws
from core.errors import Refusal
from core.model.combatant import Combatant
from core.model.events import Cause, Event, Forced
from core.model.fight import Fight, Offer
from core.model.lineup import Lineup
from core.state import copied

News = Literal["round", "start", "end", "acted", "change"]
"""A round has begun; a turn has started or ended; an attack or a power has had its effects; or
time has moved on, or anything else may have changed."""


class _Unrecorded(Throws):
    """For a step that nobody will play again."""

    def dice_for(self, purpose: str, roller: int) -> Dice:
        return self.dice


class Play:
    """Collects the changes and log entries of one command.

    The fight that it started from is never touched, so a refusal at any point changes nothing.
    """

    def __init__(self, fight: Fight, dice: Dice, *, force: bool = False) -> None:
        self.before = fight
        self.fight = fight
        self.dice = dice
        self.force = force
        self.throws: Throws = _Unrecorded(dice)  # a step that is kept puts a recorder here
        self.secret = False
        self.because: tuple[Cause, ...] = ()  # the causes of whatever is logged next
        self.time_moved = False
        self.acting: int | None = None  # whose action is under way
        self.events: list[Event] = []
        self.warnings: list[str] = []  # only of what changes no number, no turn and no secret
        self.out_of_order: list[str] = []  # of the rules that were forced, those of the turn order
        self.listener: Callable[[Play, News, int], None] | None = None  # the queue of effects
        self.after_a_trade: Callable[[Play, Fight], None] | None = None  # of two copies' names
        self.caught_up: Fight | None = None  # the last state with no timers pending
        self.is_within = False  # it is a trigger's command or a power's answer, within a step
        self.commands_fired = self.answers_fired = 0
        self.answered = 0  # how many of the events have had their chance of an answer
        self.fallen: set[int] | None = None  # who was Out after the last of those
        self.answered_early: tuple[Cause, ...] = ()  # the powers that did so before a roll
        self.offers: list[Offer] = []  # that stand after this step
        self.kept_up: Lineup | None = None  # the last for which auras were seen to
        self.is_unsettled = False  # the edge of a turn has changed something

    def __getitem__(self, combatant_id: int) -> Combatant:
        """The combatant as they are now, whether present or waiting."""
        return self.fight.combatants.get(combatant_id) or self.fight.waiting[combatant_id]

    def announce(self, news: News, whose_turn: int = NOBODY) -> None:
        """Lets ticks, arrivals and triggers run, so anything may have changed when it returns."""
        if self.listener:
            self.listener(self, news, whose_turn)

    def within(self) -> "Play":
        """A step within this one, which shares its dice and can be dropped by itself."""
        inner = copy(self)
        inner.before, inner.events, inner.is_within = self.fight, [], True
        inner.secret, inner.time_moved, inner.acting = False, False, None
        return inner

    def dice_for(self, purpose: str, roller: int = NOBODY) -> Dice:
        """All rolls go through here, so that a step played again can keep each die."""
        return self.throws.dice_for(purpose, roller)

    def put(self, one: Combatant) -> Combatant:
        """This logs nothing. A change that the log tells of belongs in `core.changes`."""
        fight = self.fight
        if one.arrives is None:
            self.fight = copied(fight, {"combatants": fight.combatants.plus(one.id, one)})
        else:
            self.fight = copied(fight, {"waiting": fight.waiting.plus(one.id, one)})
        return one

    def update(self, combatant_id: int, **changes: object) -> Combatant:
        return self.put(copied(self[combatant_id], changes))

    def set_clock(self, **changes: object) -> None:
        fight = self.fight
        self.fight = copied(fight, {"clock": copied(fight.clock, changes)})

    @contextmanager
    def caused_by(self, cause: Cause) -> Iterator[None]:
        """Every event in here has that as its nearest cause."""
        outer = self.because
        self.because = (*outer, cause)
        yield
        self.because = outer

    def log(self, event: Event) -> None:
        if self.secret or self.because:
            event = event.but(secret=event.secret or self.secret, because=self.because)
        self.events.append(event)

    def break_rule(self, rule: str, *, word: str = "", instead: str | None = None) -> None:
        """Refuses the command, unless the GM has forced it."""
        if not self.force:
            raise Refusal(rule, forceable=True, word=word, instead=instead)
        if (forced := Forced(rule=rule)) not in self.events:
            self.events.append(forced)

    def overrule(self, refusal: Refusal) -> None:
        """The same, for the refusal of a word. A trigger's words were checked when it was set."""
        if self.is_within and not self.force:
            return
        if not self.force:
            refusal.forceable = True
            raise refusal
        self.break_rule(refusal.reason)

    def break_order(self, rule: str) -> None:
        """The same, for a rule that only says who goes when."""
        self.break_rule(rule)
        self.out_of_order.append(rule)
