"""Where the GM will want the selection next."""

from core.model.combatant import Combatant
from core.model.fight import Fight
from core.turns.orders import order_of


def likely_target(fight: Fight, actor: Combatant, selected: Combatant | None) -> Combatant | None:
    last = fight.combatants.get(actor.last_target or 0)
    if last and not (last.out or last.sheet.bystander):
        return last
    side = actor.picking_side

    def is_enemy(one: Combatant) -> bool:
        return one.id != actor.id and one.can_act and one.side != side

    if selected and is_enemy(selected):
        return selected
    enemies = filter(is_enemy, fight.combatants.values())
    return min(enemies, key=lambda one: bool(one.hidden), default=None)


def anticipate(
    fight: Fight, active: Combatant | None, selected: Combatant | None
) -> Combatant | None:
    """The likely target of whoever is acting, or else whoever could act next."""
    if active:
        if target := likely_target(fight, active, selected):
            return target
        # With no enemy in sight, a bystander must not be left in the line of fire.
        return active if selected and selected.sheet.bystander else selected
    waiting = order_of(fight).up_next(fight)
    if selected and any(one.id == selected.id for one in waiting):
        return selected
    return waiting[0] if waiting and waiting[0].is_able else selected
