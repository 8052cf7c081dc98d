"""What the players have been shown, carried from each step to the next.

They see the fight as if the hidden were not in it, and that can run ahead of the truth: a round
seems to end when only the hidden have turns left. What was shown must then stand, even if one of
the hidden steps out, so it is remembered here until the fight catches up.
"""

from collections.abc import Container, Iterable, Mapping
from typing import NamedTuple

from core.dice.rolling import dice_from
from core.frozen import FrozenMap
from core.model import events as e
from core.model.combatant import Combatant, Condition, Moment
from core.model.fight import Budget, Fight
from core.play import Play
from core.players.sightings import was_public
from core.turns import picks
from core.turns.orders import order_of
from core.turns.timers import regenerate

_NO_DICE = dice_from("")


Known = frozenset[tuple[int, str]]
"""The conditions that the players know of, each as its bearer's id and its name."""


def _known_in(fight: Fight, unseen: Container[int], already: Known = frozenset()) -> Known:
    return frozenset(
        (one.id, held.name)
        for one in fight.combatants.afflicted()
        for held in one.conditions
        if not held.secret and (held.by not in unseen or (one.id, held.name) in already)
    )


def with_only_known(known: Known, fight: Fight) -> Fight:
    """The fight without unknown conditions, so that they change neither a card nor the order."""
    combatants = fight.combatants
    for one in fight.combatants.afflicted():
        kept = tuple(held for held in one.conditions if (one.id, held.name) in known)
        if kept != one.conditions:
            combatants = combatants.plus(one.id, one.but(conditions=kept))
    return fight.but(combatants=combatants)


def _without_the_unknown(events: Iterable[e.Event], known: Known) -> tuple[list[e.Event], Known]:
    """The events with no unknown condition named, and the conditions known after them."""
    told = []
    for event in events:
        match event:
            case e.ConditionBegan() if not (event.secret or (event.by and event.by.hidden)):
                known |= {(event.who.id, event.name)}
            case e.ConditionEnded():
                if (event.who.id, event.name) not in known:
                    event = event.but(secret=True)
                known -= {(event.who.id, event.name)}
            case e.TurnChanged() if event.cause and (event.who.id, event.cause) not in known:
                event = event.but(cause="")
            case e.Harmed() | e.Healed() | e.GameHit() if event.cause:
                if (event.who.id, event.cause) not in known:
                    event = event.but(cause="", secret=True)
        told.append(event)
    return told, known


class LogChain(NamedTuple):
    """The public log as a chain, so that a step adds to it without copying it."""

    events: tuple[e.Event, ...]
    earlier: "LogChain | None"


class ConditionKey(NamedTuple):
    """A condition on someone, known by what does not change as it wears off."""

    bearer: int
    name: str
    ends: Moment | None


def _key(one: Combatant, condition: Condition) -> ConditionKey:
    return ConditionKey(one.id, condition.name, condition.ends)


class Ahead(NamedTuple):
    """What the players were told before it really happened."""

    round: int = 0
    ended: frozenset[ConditionKey] = frozenset()
    lost_turns: frozenset[int] = frozenset()  # the ids of those who lost one


class Memory(NamedTuple):
    fight: Fight  # the real one, as it was when the view last moved
    shown: Fight  # the same as the players know it
    unseen: frozenset[int] = frozenset()  # whose names must not be shown just now
    aliases: Mapping[int, str] = FrozenMap()  # by id
    known: Known = frozenset()
    ahead: Ahead = Ahead()
    now: int = 0  # the furthest that the track has been seen to get
    told: LogChain | None = None
    withheld: tuple[e.Event, ...] = ()  # the events of a hidden turn that is still running


def remember(memory: Memory | None, fight: Fight, events: Iterable[e.Event]) -> Memory:
    """Takes in one step: the fight that it left, and its log."""
    news: list[e.Event] = []
    for event in events:
        if isinstance(event, e.Opened):
            memory, news = None, []
        else:
            news.append(event)
    unseen = unseen_in(fight)
    memory = memory or Memory(fight, fight, known=_known_in(fight, unseen))
    aliases = _with_aliases(memory.aliases, fight)
    stands_still = _is_hidden_turn(fight)
    if stands_still:
        # The view stands still. Even so, whoever is hidden meanwhile must leave it at once.
        memory = memory._replace(withheld=(*memory.withheld, *news))
        unseen |= unseen_in(memory.fight)
        fight, news = memory.fight, []
    else:
        news, known = _without_the_unknown([*memory.withheld, *news], memory.known)
        memory = memory._replace(withheld=(), known=_known_in(fight, unseen, known))

    visible = _without_the_hidden(fight, unseen, memory.shown.clock.active)
    if not stands_still:
        news = _with_squad_turns(memory, fight, visible, news)
    ahead, news = _caught_up(memory.ahead, visible, news)
    news = [event for event in news if was_public(event)]
    shown = _run_ahead(visible, ahead)
    if _is_waiting_on_the_hidden(shown):
        ahead, early_news = _settled(shown, ahead)
        news += _without_the_unknown(early_news, memory.known)[0]
        shown = _run_ahead(visible, ahead)

    now = order_of(shown).standing(shown).now or 0
    if not any(map(_moves_someone_on_the_track, news)):
        now = max(now, memory.now)
    told = LogChain(tuple(news), memory.told) if news else memory.told
    return Memory(fight, shown, unseen, aliases, memory.known, ahead, now, told, memory.withheld)


def unseen_in(fight: Fight) -> frozenset[int]:
    hidden = [one.id for one in fight.with_waiting().combatants.values() if one.hidden]
    return frozenset((*hidden, *fight.roll_call.left_hidden))


def _with_aliases(earlier: Mapping[int, str], fight: Fight) -> dict[int, str]:
    """Someone who has left keeps their alias, since the log still speaks of them."""
    gone = {key: name for key, name in earlier.items() if key not in fight.combatants}
    return gone | {one.id: one.sheet.alias for one in fight.combatants.values() if one.sheet.alias}


def _is_hidden_turn(fight: Fight) -> bool:
    clock = fight.clock
    if clock.finished or not clock.budgets or clock.active is None:
        return False
    # Once a squad's turn is under way in plain view, a pause would betray its hidden member.
    begun = [clock.budgets[0].id, *(budget.id for budget in clock.budgets if budget.action)]
    return all(fight.combatants[one].hidden for one in (clock.active, *begun))


def _with_squad_turns(
    memory: Memory, fight: Fight, visible: Fight, news: list[e.Event]
) -> list[e.Event]:
    """While a squad's hidden member acts, the next member's turn is told early, and only once."""
    was, seems = memory.shown.clock.active, visible.clock.active
    if was is not None and was != memory.fight.clock.active:
        news = [event for event in news if not _hands_over_to(event, was)]
    if seems is not None and seems not in (was, fight.clock.active):
        return [*news, e.TurnChanged(who=e.who(visible.combatants[seems]), change="continued")]
    return news


def _hands_over_to(event: e.Event, member: int) -> bool:
    is_handover = isinstance(event, e.TurnChanged) and event.change == "continued"
    return is_handover and any(one.id == member for one in event.involved())


def _is_waiting_on_the_hidden(shown: Fight) -> bool:
    """Whether only the hidden may be holding up play. Never, if nobody in view is able to act."""
    if shown.clock.active is not None:
        return False
    head = order_of(shown).standing(shown).active
    candidates = shown.combatants.values() if head is None else [shown.combatants[head]]
    return any(one.is_able for one in candidates)


def _moves_someone_on_the_track(event: e.Event) -> bool:
    """The GM is putting the track right, and that may set its clock back."""
    return isinstance(event, e.Edited) and any(field == "ap" for field, _, _ in event.changes)


def _without_the_hidden(fight: Fight, unseen: frozenset[int], last_acting: int | None) -> Fight:
    """The fight as it would be with nobody hidden in it, and nothing planned."""
    seen: FrozenMap[int, Combatant] = fight.combatants
    if unseen:
        seen = FrozenMap((key, one) for key, one in seen.items() if key not in unseen)
    clock = fight.clock
    budgets = tuple(budget for budget in clock.budgets if budget.id in seen)
    active = clock.active
    if active not in seen:
        # A squad's turn goes on without a member who has slipped away.
        waiting = [one.id for one in budgets if not one.action and seen[one.id].is_able]
        waiting += [one.id for one in budgets if one.id == last_acting]
        active = next(iter(waiting), None)
        if active is None:
            budgets = ()
    clock = clock.but(active=active, budgets=budgets, now=0)
    fight = fight.but(combatants=seen, clock=clock, reminders=(), waiting=FrozenMap(), triggers=())
    if active is None and order_of(fight).has_slots:
        # Between turns there is no pause, so one would show that somebody is hidden.
        for one in order_of(fight).up_next(fight)[:1]:
            taken = clock.turns_taken.plus(one.id, 1)
            clock = clock.but(active=one.id, budgets=(Budget(id=one.id),), turns_taken=taken)
    return fight.but(clock=clock)


def _caught_up(ahead: Ahead, visible: Fight, news: list[e.Event]) -> tuple[Ahead, list[e.Event]]:
    """Leaves out of the news what the players were told early, and forgets it."""
    ended, lost_turns, fresh = set(ahead.ended), ahead.lost_turns, []
    for event in news:
        match event:
            case e.RoundBegan() if event.round <= ahead.round:
                lost_turns = frozenset()
                continue
            case e.TurnChanged(change="lost") if event.who.id in lost_turns:
                continue
            case e.ConditionBegan() | e.ConditionEnded():
                same = {
                    one for one in ended if (one.bearer, one.name) == (event.who.id, event.name)
                }
                ended -= same
                if same and isinstance(event, e.ConditionEnded):
                    continue
        fresh.append(event)
    # A condition can also be edited away, which the log does not call an end.
    for held in list(ended):
        bearer = visible.combatants.get(held.bearer)
        if bearer and held not in (_key(bearer, condition) for condition in bearer.conditions):
            ended.remove(held)
    return Ahead(ahead.round, frozenset(ended), lost_turns), fresh


def _settled(shown: Fight, ahead: Ahead) -> tuple[Ahead, list[e.Event]]:
    """Lets time pass as it would without the hidden, since a wait would betray them.

    Only what is certain is told early: the round, lost turns and the ends of conditions. This Play
    has no listener, so it rolls no ongoing damage, admits nobody and fires no trigger.
    """
    play = Play(shown, _NO_DICE)
    order_of(shown).settle(play)
    ended, lost_turns, news = set(ahead.ended), set(ahead.lost_turns), list[e.Event]()
    for event in play.events:
        match event:
            case e.TurnChanged(change="lost"):
                lost_turns.add(event.who.id)
            case e.ConditionEnded():
                bearer = shown.combatants[event.who.id]
                ended |= {_key(bearer, one) for one in bearer.conditions if one.name == event.name}
            case e.RoundBegan():
                pass
            case _:
                continue
        news.append(event)
    if play.fight.clock.round > shown.clock.round:
        ahead = ahead._replace(round=play.fight.clock.round)
    return Ahead(ahead.round, frozenset(ended), frozenset(lost_turns)), news


def _run_ahead(visible: Fight, ahead: Ahead) -> Fight:
    """The visible fight, with what has been told early laid over it."""
    rounds = ahead.round - visible.clock.round
    if rounds <= 0 and not ahead.ended:
        return visible
    play = Play(visible, _NO_DICE)
    for bearer in {held.bearer for held in ahead.ended} & visible.combatants.keys():
        one = play[bearer]
        kept = tuple(held for held in one.conditions if _key(one, held) not in ahead.ended)
        play.update(bearer, conditions=kept)
    if rounds > 0:
        regenerate(play, rounds)
        play.set_clock(round=ahead.round, turns_taken=FrozenMap(), last_side=None)
        # Someone who has stepped out with a turn left goes before anyone of the new round.
        if late_side := picks.side_to_pick(visible):
            play.fight = play.fight.but(setup=visible.setup.but(first=late_side))
    return play.fight
