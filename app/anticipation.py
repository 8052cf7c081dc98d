"""Where the GM will want the selection next."""

from core.model.combatant import Combatant
from core.model.fight import Fight
from core.turns.orders import order_of


def likely_target(fight: Fight, actor: Combatant, selected: Combatant | None) -> Combatant | None:
    last = fight.combatants.get(actor.last_target or 0)
    if last and not last.out:
        return last
    others = (one for one in fight.combatants.values() if one.id != actor.id)
    enemies = [one for one in others if one.can_act and one.side != actor.picking_side]
    if selected and any(one.id == selected.id for one in enemies):
        return selected
    return min(enemies, key=lambda one: bool(one.hidden), default=None)


def anticipate(fight: Fight, selected: Combatant | None) -> Combatant | None:
    order = order_of(fight)
    if (active := order.standing(fight).active) is not None:
        return likely_target(fight, fight.combatants[active], selected) or selected
    waiting = order.up_next(fight)
    if selected and any(one.id == selected.id for one in waiting):
        return selected
    return waiting[0] if waiting else selected
