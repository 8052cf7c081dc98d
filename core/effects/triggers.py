"""Fires the triggers whose cause has come about."""

from contextlib import suppress
from functools import partial

from core import limits
from core.commands.parser import parse_in, run_call
from core.commands.printer import respelled
from core.commands.trigger_checks import group_named, watched_by, with_all_who_may_come
from core.commands.who import naming
from core.effects.rule import Rule, try_within
from core.errors import Refusal
from core.model.arrival_times import GONE
from core.model.combatant import Combatant
from core.model.events import Cause, Triggered
from core.model.fight import Fight
from core.model.sheet import WOUNDS
from core.model.triggers import Trigger
from core.play import Play
from core.turns.orders import order_of


def _is_met(trigger: Trigger, watched: list[Combatant]) -> bool:
    if trigger.leaving:
        return bool(watched) and all(
            GONE.get(one.arrives or 0) == trigger.leaving for one in watched
        )
    if trigger.out:
        return bool(watched) and all(one.out for one in watched)
    present = [one for one in watched if one.arrives is None]
    if trigger.wounds is not None:
        return any(one.counter(WOUNDS) >= trigger.wounds for one in present)
    return any(_has_crossed(one, trigger) for one in present)


def _as_they_were(play: Play, watched: list[Combatant]) -> list[Combatant]:
    """Those of them who were here before this step."""
    were = play.before.with_waiting().combatants
    return [were[one.id] for one in watched if one.id in were]


def _is_due(play: Play, trigger: Trigger) -> bool:
    fight = play.fight
    if trigger.at is not None:
        if trigger.at > order_of(fight).reached(fight):
            return False
        # A countdown stops with its side.
        return not trigger.win or fight.winning_side(trigger) in fight.sides_standing()
    watched = watched_by(fight, trigger)
    if not _is_met(trigger, watched):
        return False
    is_for_all = trigger.out or trigger.leaving
    if is_for_all and trigger in play.before.triggers and not play.before.is_draft:
        # It takes a fall or a flight. Removing the last one who was still there is neither.
        return sum(_is_met(trigger, [one]) for one in _as_they_were(play, watched)) < len(watched)
    return True


def _has_lapsed(play: Play, win: Trigger) -> bool:
    """Whether this step has undone its cause, as a Second Wind does."""
    if win.at is not None or play.fight.clock.finished:
        return False
    watched = watched_by(play.fight, win)
    were = _as_they_were(play, watched)
    return _is_met(win, were) and not _is_met(win, [play[one.id] for one in were])


def lapse_wins(play: Play) -> None:
    """Each can be won again, but its commands have been run once and for all."""
    fight = play.fight
    if not fight.is_draft and (
        lapsed := [win for win in fight.clock.wins if _has_lapsed(play, win)]
    ):
        wins = tuple(win for win in fight.clock.wins if win not in lapsed)
        play.fight = fight.but(triggers=(*fight.triggers, *(win.but(do=()) for win in lapsed)))
        play.set_clock(wins=wins, winner=fight.winning_side(wins[0]) if wins else None)


def _has_crossed(one: Combatant, trigger: Trigger) -> bool:
    return one.stamina is not None and one.stamina <= trigger.threshold(one.sheet.stamina)


def _came_too_late(fight: Fight, trigger: Trigger) -> bool:
    """Whether it is a phase of someone who fell straight past it, and is still down."""
    if not trigger.stamina or trigger.win:
        return False
    crossed = [one for one in watched_by(fight, trigger) if _has_crossed(one, trigger)]
    return bool(crossed) and all(one.out for one in crossed)


def _run(play: Play, line: str) -> None:
    play.commands_fired += 1
    if play.commands_fired > limits.COMMANDS_A_STEP:
        raise Refusal(
            f"the limit is {limits.COMMANDS_A_STEP:,} commands fired by one step; "
            "drop a trigger with untrigger"
        )

    def run(inner: Play) -> None:
        call = parse_in(line, inner.fight, was_checked=True)
        inner.force = call.force
        run_call(inner, call)

    try_within(play, line, run)


def _fire(trigger: Trigger, play: Play) -> None:
    fight = play.fight
    place = fight.triggers.index(trigger)
    again = []
    if trigger.every and trigger.at is not None:
        again = [trigger.but(at=trigger.at + trigger.every)]
    play.fight = fight.but(triggers=(*fight.triggers[:place], *again, *fight.triggers[place + 1 :]))
    play.log(Triggered(trigger=trigger, unit=order_of(fight).unit, secret=True))
    entry = len(play.events) - 1
    for line in trigger.do:
        _run(play, line)
    if _came_too_late(play.fight, trigger):
        play.events[entry] = play.events[entry].but(too_late=True)
    clock = play.fight.clock
    if trigger.win and not clock.winner:
        play.set_clock(winner=fight.winning_side(trigger), wins=(trigger,))
    elif trigger.win and clock.wins:
        play.set_clock(wins=(*clock.wins, trigger))


def next_due(play: Play) -> Rule | None:
    """The first in the order written."""
    if play.fight.is_draft:
        return None
    due = next((one for one in play.fight.triggers if _is_due(play, one)), None)
    return Rule(Cause("trigger"), partial(_fire, due)) if due else None


def follow_the_names(play: Play, before: Fight) -> None:
    """Two copies have traded names, and each trigger keeps to those whom it meant."""
    was, now = (with_all_who_may_come(one).with_waiting() for one in (before, play.fight))

    def followed(trigger: Trigger) -> Trigger:
        with suppress(Refusal):
            meant = group_named(was, trigger.subject)
            if meant != group_named(now, trigger.subject):
                trigger = trigger.watching(naming((now.combatants[one] for one in meant), now))
        return trigger.but(do=tuple(respelled(line, was, now) for line in trigger.do))

    play.fight = play.fight.but(triggers=tuple(map(followed, play.fight.triggers)))
