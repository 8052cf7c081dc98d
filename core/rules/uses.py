"""Attacks and powers that run out, or must recharge."""

from core import changes
from core.model.arrival_times import LATER
from core.model.combatant import Combatant
from core.model.events import PowerUsed, who
from core.model.fight import Fight
from core.model.usable import Usable
from core.play import Play
from core.turns.orders import order_of


def why_not_ready(fight: Fight, user: Combatant, usable: Usable) -> str | None:
    if usable.recharge_on and usable.key in user.ready_at:
        return f"{user.name}'s {usable.name} is recharging, on a {usable.recharge_on} or more"
    if usable.key in user.ready_at:
        unit = order_of(fight).unit
        return f"{user.name}'s {usable.name} is recharging until {unit} {user.ready_at[usable.key]}"
    if user.uses_left(usable) == 0:
        return f"{user.name}'s {usable.name} is used up"
    if (left := user.uses_left(usable) or usable.spends) < usable.spends:
        return f"{user.name}'s {usable.name} is {usable.spends} uses, and they have {left}"
    return None


def let_go(play: Play, owner: int) -> None:
    """Ends all that they sustain."""
    for one in play.fight.afflicted_here_or_gone():
        for held in one.conditions:
            if held.sustained and held.by == owner:
                changes.end_condition(play, one.id, held, "unsustained")


def spend_use(play: Play, user: int, usable: Usable, targets: tuple[int, ...] = ()) -> None:
    if usable.sustained:
        let_go(play, user)
    one, order = play[user], order_of(play.fight)
    # Counting stops at the limit, so that a forced use is not owed if the limit is raised.
    if usable.uses and one.uses_left(usable) and (usable.uses > 1 or not usable.recharges):
        one = one.but(
            used=one.used.plus(
                usable.key, min(usable.uses, one.used.get(usable.key, 0) + usable.spends)
            )
        )
    ready = None
    if usable.recharge and (one.uses_left(usable) or usable.key in one.ready_at):
        now = order.time(play.before)
        ready = order.moment(now + usable.recharge * order.round_length(play.fight))
        one = one.but(ready_at=one.ready_at.plus(usable.key, ready.at))
    elif usable.recharge_on and one.uses_left(usable):
        one = one.but(ready_at=one.ready_at.plus(usable.key, LATER))
    play.put(one)
    play.log(
        PowerUsed(
            who=who(one),
            power=usable.name,
            targets=tuple(who(play[target]) for target in targets),
            left=one.uses_left(usable) if usable.key in one.used else None,
            ready=ready,
            text=usable.text,
            answering=getattr(usable, "when", None) or "",
            said=getattr(usable, "say", ""),
        )
    )


def sustained_by(fight: Fight, one: Combatant) -> str:
    """The name of the power that they are keeping up, or nothing."""
    held = (held for bearer in fight.afflicted_here_or_gone() for held in bearer.conditions)
    return next((each.sustained for each in held if each.sustained and each.by == one.id), "")
