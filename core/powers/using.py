"""Using a power, whether as an Action or in answer to something, and what it then does."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from core import changes
from core.attack import resolver
from core.attack.declaration import Declaration
from core.attack.plan import Plan
from core.attack.resolution import resolution_of
from core.dice.notation import Formula, parse_dice
from core.dice.rolling import Dice, Rolled, Throw, dice_from, roll
from core.errors import Refusal, UnusableFile
from core.journal.store.files_read import roster_for
from core.model.actions import POWER_AP, TAKE_ATTACK, USE_POWER
from core.model.arrival_times import SUMMONED
from core.model.combatant import SUMMONS, Combatant
from core.model.damage_types import STRESS, typed_parts
from core.model.effects import Effects
from core.model.encounter import Encounter
from core.model.events import Cause
from core.model.fight import Fight, Offer
from core.model.sheet import Entry, find_attack
from core.model.usable import Power
from core.model.wounds import takes_injuries
from core.play import Play
from core.powers import answers
from core.powers.upkeep import keep_up
from core.rules import acting, cast, conditions, harm, health, marks, naming, places, uses
from core.rules.targeting import is_wasted
from core.text import fold, listed, quoted
from core.turns.orders import order_of
from core.turns.protocol import NO_COST, Cost


def called_amount(power: Power) -> str | None:
    """The field that the table's own roll stands in for: the first with dice, or else the first."""
    amounts = power.amounts()
    with_dice = (field for field, text in amounts.items() if parse_dice(text).dice)
    return next(with_dice, next(iter(amounts), None))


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


class Use(NamedTuple):
    """What the GM adds to one use of a power."""

    amount: Formula | None = None  # the table's own roll
    secret: bool = False
    strike: Callable[[Play, Declaration], None] | None = None  # makes its attack, with options


AS_WRITTEN = Use()


def use_power(
    play: Play,
    power: Power,
    targets: tuple[int, ...] = (),
    *,
    by: int | None = None,
    cost: Cost = NO_COST,
    use: Use = AS_WRITTEN,
) -> None:
    """With no targets, it is for those whom its sheet names, or else for its owner."""
    user = acting.begin_action(play, by)
    if power.aura:
        raise Refusal(f"{power.name} is an aura, which holds by itself while {user.name} is up")
    if not (targets or power.target) and (power.damage or power.strike):
        raise Refusal(f"say whom {power.name} is used on, with on=")
    if power.area and not (targets or power.target):
        play.break_rule(f"{power.name} is an area power: say whom it reaches, as in on={user.side}")
    targets = targets or answers.targets_of(play.fight, user, power)
    if power.target == "self" and targets != (user.id,):
        play.break_rule(f"{power.name} is only for {user.name}: leave out on=")
    if all(is_wasted(user, power, play[one]) for one in targets):
        names = listed(play[one].name for one in targets) or "anyone"
        play.warnings.append(f"{power.name} does nothing for {names}, and is spent all the same")
    if reason := uses.why_not_ready(play.fight, user, power):
        play.break_rule(reason)
    play.secret = use.secret or bool(user.hidden)
    usual, in_turn = Cost(USE_POWER, power.ap or POWER_AP), by is None and not power.free
    order_of(play.fight).charge(play, user.id, cost, usual, in_turn=in_turn)
    uses.spend_use(play, user.id, power, targets)
    with play.caused_by(Cause("power", power.name, user.id)):
        _take_effect(play, user, power, targets, use)
    play.secret = False
    play.announce("acted")
    if by is None and (cost != NO_COST or not power.free):
        acting.end_action(play, user.id)


def answer(play: Play, power: Power, offer: Offer, use: Use = AS_WRITTEN) -> None:
    """It takes no Action. What answers a secret is secret too."""
    if power.strike and play[offer.owner].hidden == "until-acts":
        naming.reveal(play, (offer.owner,))
    owner, order, outer = play[offer.owner], order_of(play.fight), play.secret
    play.secret = offer.secret or use.secret or bool(owner.hidden)
    targets = tuple(one for one in offer.targets if one in play.fight.combatants)
    if power.ap and order.unit == "AP":
        order.react(play, owner.id, Cost(USE_POWER, power.ap))
    uses.spend_use(play, owner.id, power, targets)
    _take_effect(play, owner, power, targets, use)
    play.secret = outer


def take_offer(play: Play, owner: Combatant, power: Power, on: tuple[int, ...], use: Use) -> None:
    """The other offers still stand."""
    standing = play.fight.clock.offers
    mine = [one for one in standing if (one.owner, one.power) == (owner.id, power.name)]
    offer = next((one for one in mine if on in ((), one.targets)), None)
    if offer is None:
        if not (on or power.target in (None, "self", "allies", "enemies")):
            raise Refusal(
                f"{owner.name}'s {power.name} is not on offer; say whom it is for with on="
            )
        play.break_rule(f"{owner.name}'s {power.name} is not on offer: it answers '{power.when}'")
        targets = on or answers.targets_of(play.fight, owner, power)
        offer = Offer(owner=owner.id, power=power.name, targets=targets)
    if not answers.can_answer(play.fight, owner, power):
        reason = uses.why_not_ready(play.fight, owner, power)
        play.break_rule(reason or f"{owner.name} is {owner.why_unable} and cannot answer")
    play.offers += [one for one in standing if one != offer]
    acting.step_forward(play, owner)
    _answer_for_the_gm(play, power, offer, use)


def _answer_for_the_gm(play: Play, power: Power, offer: Offer, use: Use) -> None:
    """The earlier links of its chain belong to another step, and only keep it from looping."""
    outer = play.because
    earlier = (one._replace(kind="power") for one in offer.chain if one.kind in ("power", "answer"))
    play.because = (*outer, *earlier, Cause("power", power.name, offer.owner))
    answer(play, power, offer, use)
    play.because = outer


# What a power does.


def _take_effect(
    play: Play, user: Combatant, power: Power, targets: tuple[int, ...], use: Use
) -> None:
    """Its dice are rolled once for all of its targets."""
    amounts = {field: parse_dice(text) for field, text in power.amounts().items()}
    if use.amount:
        if not (field := called_amount(power)):
            raise Refusal(f"{power.name} has no amount for amount= to stand in for")
        amounts[field] = use.amount

    def dice(field: str) -> Dice:
        return play.dice_for(f"{power.name}: {field}" if power.when else field, user.id)

    damage = typed_parts(amounts.pop("damage"), power.type or STRESS) if power.damage else []
    parts = [(roll(part, dice("damage")), kind) for part, kind in damage]
    rolled = {field: roll(formula, dice(field)) for field, formula in amounts.items()}
    for target in targets:
        if parts:
            model = harm.harm_model(play.fight, play[target])
            model.take_damage(play, target, parts, harm.Dealt(user))
        _affect(play, user, target, power, rolled, secret=use.secret)
    if power.summon:
        _summon(play, user, power, power.summon)
    if power.strike and targets:
        _strike(play, user, power.strike, targets, use)


def _affect(
    play: Play,
    user: Combatant,
    target: int,
    power: Power,
    rolled: dict[str, Rolled],
    *,
    secret: bool,
) -> None:
    conditions.clear_among(play, target, power.clear)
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


def summonable(fight: Fight, name: str) -> Entry | None:
    for one in fight.waiting.values():
        if one.arrives == SUMMONED and fold(one.name) == fold(name):
            return cast.fresh_copy(fight, one)
    return roster_for(name, fight.setup.rules).entries.get(fold(name))


def _no_such_summons(power: Power) -> str:
    problem = f"{power.name} summons {quoted(power.summon or '')}, and there is nobody of that name"
    return f"{problem}; list them with 'arrives: summoned', or put them in a roster"


def check_summonses(fight: Fight, encounter: Encounter) -> None:
    owners: list[Entry | Effects] = [*encounter.entries, *fight.setup.conditions.values()]
    for power in (power for owner in owners for power in owner.powers):
        if power.summon and not (encounter.state or summonable(fight, power.summon)):
            raise UnusableFile(f"{encounter.source.path}: {_no_such_summons(power)}")


def _summon(play: Play, user: Combatant, power: Power, name: str) -> None:
    if not (entry := summonable(play.fight, name)):
        raise Refusal(_no_such_summons(power))
    entry = entry.but(side=user.picking_side, count=power.count, arrives=None, place=user.place)
    secret, play.secret = play.secret, False  # they are seen, whoever called them
    for one in cast.enter(play, [entry], order_of(play.fight).entry_ap(play.fight)):
        cast.announce_joining(play, one)
        duration = conditions.written_duration(play.fight, power, user, play[one])
        cast.bind(play, one, conditions.timed(play, one, SUMMONS, duration).but(by=user.id))
    play.secret = secret


def _strike(play: Play, user: Combatant, name: str, targets: tuple[int, ...], use: Use) -> None:
    weapon, secret = answers.weapon_for(user, name), play.secret
    for aimed_at in [targets] if weapon.area else [(one,) for one in targets]:
        declared = Declaration(aimed_at, by=user.id, weapon=weapon.name, secret=use.secret)
        (use.strike or attack)(play, declared)
        play.secret = secret


# Attacks, with the powers that come before their roll.


def _step_in_unaided(play: Play, declared: Declaration, taker: int) -> None:
    """For someone with no guard. It is the track's Take Attack, and elsewhere the GM's word."""
    target, order = play[declared.targets[0]], order_of(play.fight)
    if taker == target.id or play[taker].side != target.side:
        play.break_rule(f"{TAKE_ATTACK} is for an ally beside {target.name}")
    acting.step_forward(play, play[taker])
    guards = [power for power in play[taker].sheet_now.powers if power.guard]
    if order.unit == "AP":
        order.react(play, taker, Cost(TAKE_ATTACK))
    elif play[taker].why_unable:
        play.break_rule(f"{play[taker].name} is {play[taker].why_unable} and cannot step in")
    elif guards and (reason := uses.why_not_ready(play.fight, play[taker], guards[0])):
        play.break_rule(reason)


def _meet_the_attack(play: Play, declared: Declaration) -> Declaration:
    """A guard steps in, and those named in `answer` use their powers. Gives who is now attacked."""
    fight, taker = play.fight, declared.taken_by
    if declared.targets[1:] and (taker is not None or declared.answer):
        raise Refusal("taken-by= and answer= need a single target")
    if declared.targets[1:] or not (fight.combatants.lineup.watched or taker or declared.answer):
        return declared
    attacker = acting.actor_of(fight, declared.by).id
    offered = (
        [] if declared.contest else answers.before_the_roll(fight, attacker, declared.targets[0])
    )
    guards = [pair for pair in offered if pair[0].guard]
    taken = [
        pair for pair in guards if pair[1].owner == taker or (taker is None and not pair[0].asks)
    ][:1]
    if taken:
        declared = declared._replace(taken_by=taken[0][1].owner)
    elif taker is not None:
        _step_in_unaided(play, declared, taker)
    for one in declared.answer:
        theirs = [pair for pair in offered if pair[1].owner == one and not pair[0].guard]
        if not theirs:
            raise Refusal(f"{play[one].name} has nothing to answer this attack with")
        taken.append(theirs[0])
    for power, offer in taken:
        acting.step_forward(play, play[offer.owner])
        play.answered_early += (Cause("answer", power.name, offer.owner),)
        _answer_for_the_gm(play, power, offer.but(secret=play.secret), AS_WRITTEN)
    return declared


def is_melee(attacker: Combatant, declared: Declaration) -> bool:
    """A contest of Will or of wits needs no touch."""
    if declared.contest:
        return declared.contest.stat in ("might", "agility")
    return not declared.is_ranged(find_attack(attacker.sheet_now, declared.weapon))


def _get_ready(play: Play, attacker: int, declared: Declaration) -> Declaration:
    """All that comes before the plan, for the odds as for the roll."""
    if play.fight.setup.places and is_melee(play[attacker], declared):
        targets = [play[one] for one in declared.targets]
        places.close_in(play, play[attacker], targets, in_turn=declared.by is None)
        keep_up(play)
    return _meet_the_attack(play, declared)


def attack(
    play: Play, declared: Declaration, check: Callable[[Plan[Any]], None] | None = None
) -> None:
    """For an attacker who has begun their action. `check` may refuse the plan."""
    attacker = acting.actor_of(play.fight, declared.by).id
    declared = _get_ready(play, attacker, declared)
    plan = resolution_of(play.fight).plan(play.fight, play[attacker], declared)
    if check:
        check(plan)
    resolver.carry_out(play, declared, plan)


def look_ahead(fight: Fight, declared: Declaration) -> Plan[Any]:
    """The plan that the attack would follow if it were made now."""
    play = Play(fight, dice_from(""), force=True)
    order_of(fight).catch_up(play)
    attacker = acting.actor_of(play.fight, declared.by).id
    declared = _get_ready(play, attacker, declared)
    return resolution_of(fight).plan(play.fight, play[attacker], declared)
