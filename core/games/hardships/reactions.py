"""Which Defensive Actions a target may take, and what each rolls."""

from collections.abc import Iterator

from core.attack.plan import Plan
from core.games.hardships.checks import pool_named
from core.games.hardships.strike import PoolStrike
from core.model.actions import (
    BLOCK,
    DODGE,
    FIRST_MELEE,
    OPPORTUNITY,
    TAKE_ATTACK,
    TrackAction,
    action_table,
)
from core.model.combatant import Combatant
from core.model.fight import Fight
from core.model.sheet import own_attacks
from core.model.usable import UNARMED, Attack
from core.text import fold
from core.turns.track import reaction_fault

_BLOCKS = ("block", "parry", "block/parry", FIRST_MELEE)


def pool_of(one: Combatant, weapon: Attack) -> str:
    """The attack's own, or else a pool of theirs that is named for it."""
    if weapon.pool:
        return weapon.pool
    brawling = ("brawl", "brawling") if weapon.name == UNARMED else ()
    return pool_named(one, weapon.name, *brawling, "ranged" if weapon.ranged else "melee", "attack")


def melee_weapon(one: Combatant) -> Attack:
    attacks = own_attacks(one.sheet_now)
    return next((attack for attack in attacks if not attack.ranged), attacks[-1])


def _ways(defender: Combatant, action: TrackAction, *, ranged: bool, thrown: bool) -> list[str]:
    """The pools that it could roll against this attack."""
    ways = list(action.rule.rolls or ())
    if ranged:
        ways = [way for way in ways if way not in _BLOCKS or defender.sheet.shield]
        ways = [way for way in ways if way in _BLOCKS or thrown]
        ways.sort(key=lambda way: way != "block" and way in _BLOCKS)
    return ways


def reaction_pool(
    defender: Combatant, action: TrackAction, asked: str, *, ranged: bool, thrown: bool
) -> tuple[str, bool]:
    """The pool, and whether it is a block. `asked` tells `block` from `parry`."""
    ways = _ways(defender, action, ranged=ranged, thrown=thrown) or list(action.rule.rolls or ())
    for way in sorted(ways, key=lambda way: fold(way) != fold(asked)):
        pool = (
            pool_of(defender, melee_weapon(defender))
            if way == FIRST_MELEE
            else pool_named(defender, way)
        )
        if pool:
            return pool, way in _BLOCKS
    return "", False


def why_no_reaction(
    defender: Combatant,
    action: TrackAction,
    against: TrackAction | None,
    *,
    ranged: bool,
    thrown: bool,
) -> str | None:
    if fault := reaction_fault(defender, action.name, ranged=ranged, thrown=thrown):
        return fault
    if not action.rule.rolls:
        return None
    if against and against.name == OPPORTUNITY:
        return "an Opportunity Attack faces Base Defense alone"
    if ranged and action.rule.strikes:
        return f"{action.name} cannot reach a ranged attacker"
    if ranged and not _ways(defender, action, ranged=ranged, thrown=thrown):
        return f"{action.name} needs a shield against a ranged attack"
    return None


def rolling_reactions(fight: Fight) -> list[TrackAction]:
    """Those that change an exchange, the usual ones first."""
    table = action_table(fight.setup.actions).values()
    rolling = [action for action in table if action.rule.rolls and action.name != TAKE_ATTACK]
    return sorted(rolling, key=lambda action: (action.name != BLOCK, action.name != DODGE))


def on_offer(fight: Fight, plan: Plan[PoolStrike]) -> Iterator[tuple[TrackAction, str | None]]:
    """Each with the reason why one of the targets may not take it. Off the track there are none."""
    targets = [fight.combatants[strike.target] for strike in plan.strikes]
    for action in rolling_reactions(fight) if plan.action else ():
        faults = (
            why_no_reaction(one, action, plan.action, ranged=plan.ranged, thrown=plan.thrown)
            for one in targets
        )
        yield action, next(filter(None, faults), None)
