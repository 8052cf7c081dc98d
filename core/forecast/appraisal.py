"""What healing, Armor, conditions and objectives are worth, in the shares that weigh attacks.

A condition is weighed by putting it on a copy of its bearer, and asking the real planner how their
attacks and those of their enemies change. So any new effect is weighed with no change here.
"""

from functools import lru_cache
from math import ceil

from core.commands.trigger_checks import watched_by
from core.dice.notation import parse_dice
from core.forecast.estimates import judge, to_fell
from core.forecast.matchups import Matchup, Matchups
from core.frozen import FrozenMap
from core.model.combatant import Combatant, Condition
from core.model.damage_types import typed_parts
from core.model.fight import Fight
from core.model.setup import Setup
from core.model.triggers import Trigger
from core.model.usable import ALL, Power, Usable
from core.model.wounds import as_felt_by
from core.names import exactly
from core.rules import harm
from core.rules.conditions import mean_of, shrugs_off
from core.rules.harm import UNTYPED
from core.turns.orders import order_of

HORIZON = 3
"""The most rounds for which any effect is counted, however long it lasts."""


@lru_cache(maxsize=256)
def _defined(name: str, setup: Setup) -> Condition:
    return Condition(name=name).defined_by(setup)


class Appraisal:
    """Weighs effects in one state of a fight, for whoever they affect. So harm is negative."""

    def __init__(self, fight: Fight, matchups: Matchups) -> None:
        self.fight, self._matchups, self._order = fight, matchups, order_of(fight)
        self._foes: dict[str, list[Combatant]] = {}

    def matchup(self, attacker: Combatant, target: Combatant) -> Matchup:
        """The matchup in the rounds to come, when any asset that is tagged now will be gone."""
        attacker = attacker.but(tag=None) if attacker.tag else attacker
        return self._matchups.without_spends(self.fight, attacker, target)

    def _turns(self, one: Combatant) -> int:
        """Turns in a round, counting each attack of a Multiattack as a turn."""
        turns = one.sheet.turns if "turns" in self._order.fields else 1
        return turns * (len(one.sheet.routine) or 1)

    def _foes_of(self, side: str) -> list[Combatant]:
        """That side's enemies, with just one of any who are alike."""
        if side not in self._foes:
            attackers, targets = self._matchups.plain_attackers, self._matchups.targets
            foes = {}
            for one in self.fight.combatants.values():
                if one.can_act and one.sheet.side != side:
                    likeness = attackers.of(one), targets.of(one)
                    foes[likeness, self._turns(one), one.is_able, to_fell(one)] = one
            self._foes[side] = list(foes.values())
        return self._foes[side]

    def _a_round_of(self, attacker: Combatant, target: Combatant) -> float:
        if not (attacker.is_able and judge(self.fight).can_be_hurt(target)):
            return 0.0
        return self._turns(attacker) * self.matchup(attacker, target).threat(to_fell(target))

    def threat(self, one: Combatant) -> float:
        """The largest share that the combatant can take from an enemy in a round."""
        return max([self._a_round_of(one, foe) for foe in self._foes_of(one.side)], default=0.0)

    def _danger(self, one: Combatant) -> float:
        """The share that the combatant's worst enemy can take from them in a round."""
        shares = [self._a_round_of(foe, one) for foe in self._foes_of(one.side)]
        return min(1.0, max(shares, default=0.0))

    def _of_change(self, one: Combatant, changed: Combatant) -> float:
        """What it is worth, for each round, to become `changed`."""
        attackers, targets = self._matchups.plain_attackers, self._matchups.targets
        worth = 0.0
        if attackers.of(one) != attackers.of(changed) or one.is_able != changed.is_able:
            worth += self.threat(changed) - self.threat(one)
        if targets.of(one) != targets.of(changed):
            worth += self._danger(one) - self._danger(changed)
        return worth

    def _of_condition(self, free: Combatant, condition: Condition, rounds: float) -> float:
        bearer = free.but(conditions=(*free.conditions, condition))
        effects = as_felt_by(self.fight.setup, free, condition.effects)
        worth = self._of_change(free, bearer) * rounds
        if (wounding := judge(self.fight).share_of_a_tick(free, effects)) is not None:
            worth -= min(1.0, wounding * rounds)
        elif effects.damage and free.stamina:
            worth -= min(1.0, _tick(free, condition) * rounds / to_fell(free))
        if effects.heal and free.stamina:
            worth += _of_gain(free, min(free.stress, mean_of(effects.heal) * rounds))
        return worth

    def _rounds(self, length: int) -> int:
        return max(1, min(HORIZON, ceil(length / self._order.round_length(self.fight))))

    def of_inflicting(self, usable: Usable, target: Combatant) -> float:
        """A condition is worth nothing on someone who has it already."""
        name = usable.inflict
        if not name or target.out or target.condition(name) or shrugs_off(target, name):
            return 0.0
        rounds: float
        if usable.length:
            rounds = self._rounds(usable.length)
        elif usable.rounds:
            rounds = min(HORIZON, usable.rounds)
        elif usable.turns:
            rounds = min(HORIZON, usable.turns / self._turns(target))
        else:
            rounds = HORIZON if not usable.until else 2 if usable.until == "save" else 1
        return self._of_condition(target, _defined(name, self.fight.setup), rounds)

    def _of_clearing(self, one: Combatant, held: Condition) -> float:
        if held.turns:
            rounds = min(HORIZON, held.turns)
        elif held.ends and held.ends.is_of_a_turn:
            rounds = 1
        elif held.ends:
            rounds = self._rounds(held.ends.at - self._order.time(self.fight))
        else:
            rounds = HORIZON
        free = one.but(conditions=tuple(other for other in one.conditions if other is not held))
        return -self._of_condition(free, held, rounds)

    def _of_mending_armor(self, one: Combatant, amount: str) -> float:
        if one.armor == one.sheet.armor:
            return 0.0
        mended = one.sheet.armor
        if amount != ALL:
            back = round(mean_of(amount))
            mended = FrozenMap((kind, min(mended[kind], one.armor[kind] + back)) for kind in mended)
        return self._of_change(one, one.but(armor=mended)) * HORIZON

    def _of_healing(self, one: Combatant, amount: float) -> float:
        if (mending := judge(self.fight).share_of_healing(one, amount)) is not None:
            return mending
        # Healing waits until none of it would be wasted, or until half of the Stamina is gone.
        if one.stamina and one.stress >= min(amount, one.stamina):
            return _of_gain(one, min(amount, one.stress))
        return 0.0

    def of_power(self, power: Power, target: Combatant) -> float:
        if target.out:
            wakes = power.heal and target.stamina == 0 and not target.dead
            return 1.0 if wakes else 0.0
        worth = self.of_inflicting(power, target)
        if power.damage and target.stamina:
            worth -= min(1.0, mean_of(power.damage) / to_fell(target))
        for held in target.conditions:
            if ALL in power.clear or exactly(held.name, power.clear):
                worth += self._of_clearing(target, held)
        if power.recover:
            worth += self._of_mending_armor(target, power.recover)
        if power.heal:
            worth += self._of_healing(target, mean_of(power.heal))
        if power.temp and target.stamina:
            worth += _of_gain(target, max(0, mean_of(power.temp) - target.temp))
        return worth


def _of_gain(one: Combatant, stamina: float) -> float:
    """The share that an enemy would need, to take that Stamina away again."""
    return stamina / (to_fell(one) + stamina)


def _tick(bearer: Combatant, condition: Condition) -> int:
    """The Stress that the condition's damage gives in an average round."""
    effects, stress = condition.effects, 0
    for part, kind in typed_parts(parse_dice(effects.damage or "0"), effects.type or UNTYPED):
        rule = harm.harm_rule(bearer, kind, vulnerable=bearer.sheet.is_vulnerable_to(kind))
        stress += harm.work_out(rule, round(mean_of(part.text)), crit=False).stress
    return stress


def objectives(fight: Fight, side: str) -> dict[int, float]:
    """For each combatant whom a trigger names, how many knockouts their fall is worth to that side.

    A win by a trigger is worth a knockout of every enemy who is left. The worth is negative for
    someone whose fall would make that side lose.
    """
    worth: dict[int, float] = {}
    everyone = fight.here_or_expected()
    sides: list[str | None] = [one.sheet.side for one in everyone if one.can_act]
    for trigger in (one for one in fight.triggers if not one.leaving):
        if not trigger.win or trigger.at is not None:
            continue
        winner = fight.winning_side(trigger)
        losers = max(1, len(sides) - sides.count(winner))
        standing = [one for one in watched_by(fight, trigger) if not one.out]
        for one in standing:
            prize = losers / len(standing) if trigger.out else losers * _nearness(one, trigger)
            if winner == side:
                worth[one.id] = max(prize, worth.get(one.id, 0))
            elif len(standing) == 1 or not trigger.out:
                worth.setdefault(one.id, -prize)
    return worth


def _nearness(one: Combatant, trigger: Trigger) -> float:
    """A threshold makes each point of Stress count for more than it does towards a knockout."""
    if trigger.stamina is None or not one.stamina:
        return 1
    return one.stamina / max(1, one.stamina - trigger.threshold(one.sheet.stamina))
