"""Using a power: an Action that needs no roll to work."""

from collections.abc import Iterable

from core import changes
from core.dice.notation import Formula, parse_dice
from core.dice.rolling import Rolled, Throw, roll
from core.errors import Refusal
from core.model.actions import POWER_AP, USE_POWER
from core.model.combatant import Combatant
from core.model.events import Cause
from core.model.usable import ALL, Power
from core.model.wounds import takes_injuries
from core.names import exactly
from core.play import Play
from core.rules import acting, conditions, health, marks, uses
from core.rules.targeting import is_wasted
from core.text import listed
from core.turns.orders import order_of
from core.turns.protocol import NO_COST, Cost


def called_amount(power: Power) -> str | None:
    """The field that the table's own roll stands in for: the first with dice, or else the first."""
    amounts = power.amounts()
    with_dice = (field for field, text in amounts.items() if parse_dice(text).dice)
    return next(with_dice, next(iter(amounts), None))


def _amounts(power: Power, called: Formula | None) -> dict[str, Formula]:
    amounts = {field: parse_dice(text) for field, text in power.amounts().items()}
    if called is None:
        return amounts
    if not (field := called_amount(power)):
        raise Refusal(f"{power.name} has no amount for amount= to stand in for")
    return {**amounts, field: called}


def total_thrown(power: Power, user: int, thrown: Iterable[Throw]) -> int | None:
    """What a past use's dice make of its called amount, if they are all that it needs."""
    if not (field := called_amount(power)):
        return None
    left = [throw for throw in thrown if (throw.purpose, throw.roller) == (field, user)]

    def face(sides: int) -> int:
        for throw in left:
            if throw.sides == sides:
                left.remove(throw)
                return throw.face
        raise LookupError(sides)

    formula = parse_dice(power.amounts()[field])
    try:
        return roll(formula, face).total if formula.dice else None
    except LookupError:
        return None


def _charge(play: Play, user: Combatant, power: Power, cost: Cost, *, in_turn: bool) -> None:
    order = order_of(play.fight)
    usual = Cost(USE_POWER, power.ap or POWER_AP)
    order.charge(play, user.id, cost, usual, in_turn=in_turn and not power.free)


def use_power(
    play: Play,
    power: Power,
    targets: tuple[int, ...] = (),
    *,
    by: int | None = None,
    amount: Formula | None = None,
    cost: Cost = NO_COST,
    secret: bool = False,
) -> None:
    """With no targets, it is used on its owner."""
    user = acting.begin_action(play, by)
    if power.area and not targets and power.target != "self":
        play.break_rule(f"{power.name} is an area power: say whom it reaches, as in on={user.side}")
    targets = targets or (user.id,)
    if power.target == "self" and targets != (user.id,):
        play.break_rule(f"{power.name} is only for {user.name}: leave out on=")
    if all(is_wasted(user, power, play[one]) for one in targets):
        names = listed(play[one].name for one in targets)
        play.warnings.append(f"{power.name} does nothing for {names}, and is spent all the same")
    if reason := uses.why_not_ready(play.fight, user, power):
        play.break_rule(reason)
    play.secret = secret or bool(user.hidden)
    _charge(play, user, power, cost, in_turn=by is None)
    uses.spend_use(play, user.id, power, targets)
    rolled = {
        field: roll(formula, play.dice_for(field, user.id))
        for field, formula in _amounts(power, amount).items()
    }
    with play.caused_by(Cause("power", power.name, user.id)):
        for target in targets:
            _affect(play, user, target, power, rolled, secret=secret)
    play.secret = False
    if by is None and (cost != NO_COST or not power.free):
        acting.end_action(play, user.id)


def _affect(
    play: Play,
    user: Combatant,
    target: int,
    power: Power,
    rolled: dict[str, Rolled],
    *,
    secret: bool,
) -> None:
    for held in play[target].conditions:
        if ALL in power.clear or exactly(held.name, power.clear):
            changes.end_condition(play, target, held, "cleared")
    if "heal" in rolled and takes_injuries(play.fight.setup, play[target]):
        marks.mend_injuries(play, target, rolled["heal"].total, user)
    elif "heal" in rolled:
        changes.heal(play, target, rolled["heal"], by=user)
    if "temp" in rolled and play[target].sheet.stamina:
        changes.give_temp(play, target, rolled["temp"], by=user)
    if power.recover:
        health.give_armor(play, (target,), rolled.get("recover"))
    if power.inflict:
        duration = conditions.written_duration(play.fight, power, user, play[target])
        conditions.apply_condition(play, (target,), power.inflict, duration, by=user, secret=secret)
