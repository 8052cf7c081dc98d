"""Those who are waiting to come into the fight."""

from core import limits
from core.errors import Refusal
from core.model import events
from core.model.fight import Fight
from core.play import Play
from core.rules import acting, cast, naming
from core.text import listed
from core.turns import timers
from core.turns.orders import order_of
from core.turns.timers import next_arrival


def admit(play: Play, waiter: int) -> None:
    """They enter as any newcomer does, and so take the next id."""
    fight, one = play.fight, play.fight.waiting[waiter]
    new_id, ap = fight.roll_call.next_id, order_of(fight).entry_ap(fight)
    play.fight = fight.but(
        waiting=fight.waiting.minus(waiter), roll_call=fight.roll_call.but(next_id=new_id + 1)
    )
    play.put(one.but(id=new_id, arrives=None, ap=max(one.ap, ap)))
    naming.come_into_view(play, [new_id])
    cast.announce_joining(play, new_id)


def admit_those_due(play: Play) -> None:
    if not play.fight.waiting or play.fight.is_draft:
        return
    now = order_of(play.fight).reached(play.fight)
    for one in play.fight.waiting.values():
        if (one.arrives or 0) <= now:
            admit(play, one.id)


def arrive(play: Play, who: tuple[int, ...]) -> None:
    waiting = [one.id for one in play.fight.expected() if one.id in who]
    waiting.sort(key=who.index)
    if not waiting:
        why = (
            "already in the fight"
            if who[0] in play.fight.combatants
            else "comes only as a copy; use add"
        )
        raise Refusal(f"{listed(play[one].name for one in who)}: {why}")
    for one in waiting:
        admit(play, one)


def hold_back(play: Play, one: int, until: int | None) -> None:
    """Changes when they arrive. That may take them out of the fight, or bring them in now."""
    order = order_of(play.fight)
    if until is None or until <= order.time(play.fight):
        if one in play.fight.waiting:
            admit(play, one)
        return
    if one in play.fight.combatants:
        order.leave(play, one)
        timers.anchors_left(play, lambda anchor: anchor == one)
    was_seen = play[one].was_seen or not naming.is_unseen(play[one])
    held = play[one].but(arrives=until, initiative=None, was_seen=was_seen)
    play.fight = play.fight.with_cast({**play.fight.with_waiting().combatants, one: held}.values())
    cast.announce_joining(play, one)


def _end_of_a_wait(fight: Fight) -> int:
    order = order_of(fight)
    now, length = order.time(fight), order.round_length(fight)
    arrival = next_arrival(fight)
    until = now + length if arrival is None or arrival <= now else arrival
    for trigger in fight.triggers:
        if trigger.at is not None and trigger.at > now:
            # A long wait stops a round short of a deadline, so that it cannot lose the fight.
            is_far_deadline = trigger.win and trigger.at > now + length
            until = min(until, trigger.at - length if is_far_deadline else trigger.at)
    return min(until, now + limits.ROUNDS_A_STEP * length)


def wait(play: Play) -> None:
    """Lets time pass until the next arrival, or else for a round. No timed trigger is passed."""
    acting.check_not_finished(play)
    order, until = order_of(play.fight), _end_of_a_wait(play.fight)
    play.set_clock(begun=True)
    play.log(events.Waited(until=order.moment(until)))
    order.pass_time(play, until)
