"""Looking at an attack before it is made."""

from typing import Any

from core.attack.attempt import Spend
from core.attack.declaration import Declaration
from core.attack.plan import Plan
from core.attack.planner import attack_rules
from core.attack.resolution import resolution_of
from core.dice.rolling import dice_from
from core.model.combatant import Combatant
from core.model.fight import Fight
from core.moves.acting import actor_of
from core.play import Play
from core.turns.orders import order_of


def look_ahead(fight: Fight, declared: Declaration) -> Plan[Any]:
    """The plan that the attack would follow if it were made now."""
    play = Play(fight, dice_from(""))
    order_of(fight).catch_up(play)
    return resolution_of(fight).plan(play.fight, actor_of(play.fight, declared.by), declared)


def spends(fight: Fight, attacker: Combatant, declared: Declaration) -> list[Spend]:
    """Each further thing that any game lets them spend on the attack."""
    found = (one for rules in attack_rules() for one in rules.spends(fight, attacker, declared))
    return sorted(found, key=lambda one: one.when != "first")
