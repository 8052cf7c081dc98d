"""What comes due as time passes: conditions end, reminders fire, powers recharge."""

from collections.abc import Callable
from typing import Literal

from core import changes, limits
from core.model.arrival_times import LATER
from core.model.combatant import AIMING, Combatant, Condition, Moment
from core.model.events import Ending, Reminded
from core.model.fight import Fight, Reminder
from core.play import Play


def has_timers(fight: Fight) -> bool:
    """Whether there is anything that could come due. In a plain fight there is not."""
    lineup = fight.combatants.lineup
    timed = lineup.afflicted or lineup.recharging or lineup.watched
    return bool(timed or fight.reminders or fight.waiting)


def _shorten(play: Play, bearer: int, condition: Condition) -> None:
    """The log does not tell of a duration that is running down."""
    play.put(play[bearer].with_condition(condition))


def _expire_conditions(play: Play, is_due: Callable[[Moment], bool], why: Ending) -> None:
    for one in (*play.fight.combatants.afflicted(), *play.fight.waiting.values()):
        for condition in one.conditions:
            if not (condition.ends and is_due(condition.ends)):
                continue
            if condition.turns:
                _shorten(play, one.id, condition.but(ends=None))
            else:
                changes.end_condition(play, one.id, condition, why)


def _fire_reminders(
    play: Play, is_due: Callable[[Reminder], bool], time: int = 0, repeat: bool = True
) -> None:
    if not play.fight.reminders:
        return
    kept = []
    for reminder in play.fight.reminders:
        due = reminder.due
        if not is_due(reminder):
            kept.append(reminder)
            continue
        count = play.fight.clock.count
        if reminder.slot is None or count is None or reminder.slot <= count:  # or it has been told
            play.log(Reminded(text=reminder.text, change="due"))
        if reminder.every and repeat:
            if not due.is_of_a_turn:
                repeats = (time - due.at) // reminder.every + 1
                due = due.but(at=due.at + repeats * reminder.every)
            kept.append(reminder.but(due=due))
    play.fight = play.fight.but(reminders=tuple(kept))


def _recharge(play: Play, time: int) -> None:
    for one in map(play.__getitem__, play.fight.combatants.lineup.recharging):
        for name, ready in one.ready_at.items():
            if ready <= time and not one.dead:
                changes.recharge(play, one.id, name)


def end_conditions_due(play: Play, time: int) -> None:
    _expire_conditions(
        play, lambda moment: not moment.is_of_a_turn and moment.at <= time, "expired"
    )


def time_reaches(play: Play, time: int) -> None:
    if not has_timers(play.fight):
        return
    end_conditions_due(play, time)
    _fire_reminders(
        play,
        lambda one: one.slot is None and not one.due.is_of_a_turn and one.due.at <= time,
        time,
    )
    _recharge(play, time)


def slots_pass(play: Play, above: int | None) -> None:
    """This round's reminders that have a slot above that Initiative, or else all that have one."""
    now = play.fight.clock.round

    def is_due(one: Reminder) -> bool:
        return one.slot is not None and one.due.at <= now and (above is None or one.slot > above)

    if play.fight.clock.begun:
        _fire_reminders(play, is_due, now)
    elif not play.fight.is_draft:
        # They are told but kept, since Initiatives that are typed now start the round over.
        for one in filter(is_due, play.fight.reminders):
            play.log(Reminded(text=one.text, change="due"))


def count_turn(play: Play, bearer: int) -> None:
    """One of their turns has gone by, for the conditions that last a number of them."""
    for condition in play[bearer].conditions:
        if condition.in_own_turn:
            _shorten(play, bearer, condition.but(in_own_turn=False))
        elif condition.turns == 1 and not condition.ends:
            changes.end_condition(play, bearer, condition, "expired")
        elif condition.turns:
            _shorten(play, bearer, condition.but(turns=condition.turns - 1))


def count_idle_turns(play: Play) -> None:
    """For those who take no turns, each round counts as one."""
    for one in play.fight.combatants.afflicted():
        if not one.can_act:
            count_turn(play, one.id)


def turn_edge(play: Play, edge: Literal["start", "end"], actor: int) -> None:
    if not has_timers(play.fight):
        return

    def is_due(moment: Moment) -> bool:
        return moment.kind == edge and moment.at == actor

    _expire_conditions(play, is_due, "expired")
    _fire_reminders(play, lambda one: is_due(one.due))
    if edge == "end":
        count_turn(play, actor)
    else:
        _next_turn_has_come(play, actor)
    play.announce(edge, actor)


def _next_turn_has_come(play: Play, actor: int) -> None:
    awaited, end = Moment(kind="next", at=actor), Moment(kind="end", at=actor)
    for one in play.fight.afflicted_here_or_gone():
        for held in one.conditions:
            if held.ends == awaited:
                _shorten(play, one.id, held.but(ends=end))
    if any(one.due == awaited for one in play.fight.reminders):
        reminders = (
            one.but(due=end) if one.due == awaited else one for one in play.fight.reminders
        )
        play.fight = play.fight.but(reminders=tuple(reminders))


def passed_over(play: Play, absent: set[int]) -> None:
    """The turns of those who cannot act go by, and end what hung on them."""

    def is_passed(moment: Moment) -> bool:
        return moment.is_of_a_turn and moment.at in absent

    if absent:
        _expire_conditions(play, is_passed, "expired")
        # One that repeats goes with their turns, and so waits until they take another.
        _fire_reminders(play, lambda one: is_passed(one.due) and not one.every)


def anchors_left(play: Play, gone: Callable[[int], bool]) -> None:
    def is_orphaned(moment: Moment) -> bool:
        return moment.is_of_a_turn and gone(moment.at)

    _expire_conditions(play, is_orphaned, "anchor-left")
    _fire_reminders(play, lambda one: is_orphaned(one.due), repeat=False)


# Whether it is worth letting time pass while nobody can act.


def _ends_soon(condition: Condition, horizon: int) -> bool:
    ends = condition.ends
    if condition.turns > limits.ROUNDS_A_STEP:
        return False
    if ends is None:
        return bool(condition.turns or condition.effects.save or condition.resave)
    return ends.is_of_a_turn or ends.at <= horizon


def holds(one: Combatant) -> list[Condition]:
    return [condition for condition in one.conditions if condition.effects.skip]


def someone_will_act(fight: Fight, now: int, round_length: int) -> bool:
    """Now, or once a condition has worn off or they have arrived."""
    if fight.combatants.lineup.able:
        return True
    present = [one for one in fight.combatants.values() if one.can_act]
    if fight.is_draft:
        return False
    horizon = now + limits.ROUNDS_A_STEP * round_length
    if any(all(_ends_soon(held, horizon) for held in holds(one)) for one in present):
        return True
    return fight.clock.begun and any(
        one.can_act and (one.arrives or 0) <= horizon for one in fight.waiting.values()
    )


def next_arrival(fight: Fight) -> int | None:
    """Of those who come by themselves."""
    times = (one.arrives or 0 for one in fight.waiting.values() if (one.arrives or 0) < LATER)
    return min(times, default=None)


# Conditions that the turn orders themselves begin and end.


def begin_aiming(play: Play, aimer: int, ap: int = 0) -> None:
    held = play[aimer].condition(AIMING)
    changes.begin_condition(play, aimer, Condition(name=AIMING, ap=ap + (held.ap if held else 0)))


# Armor that comes back.


def regenerate(play: Play, rounds: int) -> None:
    for one in map(play.__getitem__, play.fight.combatants.lineup.regenerating):
        if not one.dead:
            changes.return_armor(play, one.id, one.sheet.regeneration * rounds, regenerated=True)
