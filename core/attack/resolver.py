"""Carries out an attack or a contest: charges it, has it rolled, and applies what follows."""

from typing import Any

from core import changes
from core.attack.declaration import Declaration
from core.attack.plan import Infliction, Plan, Strike
from core.attack.resolution import resolution_of
from core.dice.rolling import Rolled
from core.errors import Refusal
from core.model.actions import STANDARD_ATTACK
from core.model.combatant import AIMING, Combatant
from core.model.events import Cause, ConditionResisted, who
from core.model.fight import Fight
from core.play import Play
from core.rules import acting, marks, multiattack, uses
from core.rules.acting import linger
from core.rules.conditions import apply_condition
from core.turns.orders import order_of
from core.turns.protocol import NO_COST, Cost


def begin(play: Play, declared: Declaration) -> Combatant:
    """Gives the attacker. The attack is planned after this, since their turn may only now start."""
    attacker = acting.begin_action(play, declared.by)
    # Even the target's reaction would give a hidden attacker away.
    play.secret = declared.secret or bool(attacker.hidden)
    return attacker


def carry_out(play: Play, declared: Declaration, plan: Plan[Any]) -> None:
    refuse_if_totals_are_missing(plan)
    attacker = play[plan.attacker]
    _pay(play, attacker, declared, plan)
    with play.caused_by(Cause("attack", plan.name, attacker.id)):
        before = play.fight
        resolution_of(play.fight).roll(play, declared, plan)
        if plan.weapon and plan.weapon.drain:
            _drain(play, before, plan, plan.weapon.drain)
    if plan.action and (declared.by is None or declared.cost != NO_COST):
        linger(play, attacker.id, plan.action)
    _finish(play, attacker, declared, plan)


def _drain(play: Play, before: Fight, plan: Plan[Any], share: str) -> None:
    """Temporary Stamina is not the target's own, and feeds nobody."""
    targets = {strike.target for strike in plan.strikes}
    lost = sum(play[one].stress - before.combatants[one].stress for one in targets)
    drained = lost // 2 if share == "half" else lost
    if drained > 0 and play[plan.attacker].stress:
        changes.heal(play, plan.attacker, Rolled(f"{share} of the {lost} drained", drained))


def refuse_if_totals_are_missing(plan: Plan[Any]) -> None:
    if plan.missing:
        raise Refusal("; ".join(why for _, why in plan.missing))


def _pay(play: Play, attacker: Combatant, declared: Declaration, plan: Plan[Any]) -> None:
    """The Action or the AP, one of the weapon's uses, and whatever was spent."""
    weapon = plan.weapon
    usual, in_turn = Cost(STANDARD_ATTACK, weapon.ap if weapon else None), declared.by is None
    left = multiattack.left_after(play.fight, attacker, weapon) if weapon and in_turn else None
    goes_on = left is not None and multiattack.is_under_way(play.fight, attacker)
    order_of(play.fight).charge(
        play, attacker.id, declared.cost, usual, in_turn=in_turn and not goes_on
    )
    if left is not None:
        multiattack.leave(play, attacker.id, left)
    if weapon and (weapon.is_limited or weapon.sustained or weapon.text):
        uses.spend_use(play, attacker.id, weapon)
    for rule in plan.lacking:
        play.break_rule(rule)
    for pay, arguments in plan.payments:
        pay(play, *arguments)


def react(play: Play, defender: int, declared: Declaration, plan: Plan[Any]) -> None:
    """The target's Defensive Action, if one was declared."""
    if plan.reaction:
        acting.step_forward(play, play[defender])
        order = order_of(play.fight)
        order.react(play, defender, declared.reaction, ranged=plan.ranged, thrown=plan.thrown)
        linger(play, defender, plan.reaction)


def leave_marks(play: Play, attacker: Combatant, strike: Strike, declared: Declaration) -> None:
    """The counters and the condition of a hit."""
    for counter, amount in declared.counters:
        marks.count(play, (strike.target,), counter, amount, by=attacker)
    inflict(play, attacker, strike.target, strike.inflicts, secret=declared.secret)


def inflict(
    play: Play, by: Combatant, target: int, inflicts: Infliction | None, *, secret: bool
) -> None:
    if inflicts and inflicts.lands:
        name, duration, ranged = inflicts.name, inflicts.duration, inflicts.ranged
        apply_condition(play, (target,), name, duration, by=by, secret=secret, ranged=ranged)
    elif inflicts:
        play.log(ConditionResisted(who=who(play[target]), name=inflicts.name))


def _finish(play: Play, attacker: Combatant, declared: Declaration, plan: Plan[Any]) -> None:
    target = plan.strikes[0].target if declared.taken_by is None else declared.targets[0]
    play.set_clock(last_target=target)
    if declared.contest:
        play.update(attacker.id, last_target=target)
    else:
        play.update(attacker.id, last_target=target, last_attack=plan.name, tag=None)
        if aiming := attacker.condition(AIMING):
            changes.end_condition(play, attacker.id, aiming, "used")
    play.secret = False
    play.announce("acted")
    if declared.by is None:
        acting.end_action(play, attacker.id)
