"""How a forecast weighs pools, reactions, Injuries and Wounds."""

from collections.abc import Iterator
from functools import cached_property, lru_cache

from core.attack.attempt import Spend
from core.forecast.appraisal import Appraisal
from core.forecast.estimates import AttackChoice, Estimate, Judge, to_fell
from core.games.hardships import checks, wounds
from core.games.hardships.odds import PoolOdds, check_chances, odds_of
from core.games.hardships.pools import FATE, PoolCheck
from core.games.hardships.reactions import pool_of, rolling_reactions
from core.model.actions import STANDARD_ATTACK, find_action
from core.model.combatant import Combatant
from core.model.effects import Effects
from core.model.fight import Fight
from core.model.sheet import INJURIES, WOUNDS, own_attacks
from core.model.wounds import Levels, hurt_of
from core.play import Play
from core.rules.conditions import mean_of
from core.turns.protocol import Cost

_INJURIES_A_WOUND = 3
_A_HARDSHIP = 5.5 / 0.9  # the mean of an exploding d10
_USUAL_POOL = "4k3"  # for a Death or Falter Roll that the sheet has no pool for
_TACTICS = (
    "Everyone keeps their stance, and makes Standard Attacks.",
    "They use the attack and target that go furthest towards putting someone Out. "
    "A Wound counts for three Injuries.",
    "They spend a Fate point on an attack, or a Drama Point, Intel or gear, when it adds a tenth.",
    "On the track they Block, Parry, Dodge, Strafe or Counterstrike "
    "when that is worth more than its AP would be in attacks.",
    "Someone whose penalties take all of their average roll gives up, and counts as Out.",
    "Nobody moves, Aims, Charges, tends a Wound, or takes an attack for another. Range is Close.",
)


class PoolEstimate(Estimate):
    @cached_property
    def odds(self) -> PoolOdds:
        return PoolOdds(hit=0.0) if self.plan.missing else odds_of(self.fight, self.plan.strikes[0])

    @cached_property
    def _wound(self) -> float | None:
        target = self.fight.combatants[self.declared.targets[0]]
        return _share_of_a_wound(target) if target.sheet.wound_level else None

    @cached_property
    def reactions(self) -> dict[str, "PoolEstimate"]:
        """The same attack met by each reaction that the target has the means for."""
        found = {}
        for action in rolling_reactions(self.fight) if self.plan.action else ():
            declared = self.declared._replace(reaction=Cost(action.name))
            met = PoolEstimate(self.fight, self.actor, self.weapon, declared)
            if not (met.plan.lacking or met.plan.missing):
                found[action.name] = met
        return found

    def further_spends(self) -> Iterator[Spend]:
        yield from super().further_spends()
        if self.actor.counter(FATE) > 0 and "fate" not in self.declared.options:
            yield Spend(FATE, self.declared.with_option("fate", 1))

    def share(self, stamina: int) -> float:
        odds = self.odds
        if self._wound is None:
            return min(odds.hit, odds.stress / stamina)
        return odds.out + (odds.wound - odds.out + odds.injury / _INJURIES_A_WOUND) * self._wound

    @property
    def strength(self) -> float:
        return self.odds.stress if self._wound is None else self.share(1)


def _share_of_a_wound(target: Combatant) -> float:
    """Of one that leaves them standing: a part of those that it should take to fell them."""
    felling = target.sheet.out_at or target.sheet.wound_threshold + 1
    return 1 / max(2, felling - target.counter(WOUNDS))


def _gains_of_reacting(
    attacker: Combatant, target: Combatant, unmet: PoolEstimate, appraisal: Appraisal
) -> Iterator[tuple[str, float]]:
    attack_ap = find_action(appraisal.fight.setup.actions, STANDARD_ATTACK, None).ap
    stamina, worth_of_an_ap = to_fell(target), appraisal.threat(target) / attack_ap
    condition = -appraisal.of_inflicting(unmet.weapon, target)
    at_stake = unmet.share(stamina) + (unmet.odds.inflict or 0) * condition
    for name, met in unmet.reactions.items():
        cost = met.plan.reaction.ap * worth_of_an_ap if met.plan.reaction else 0.0
        riposte = _riposte(target, attacker, appraisal) if met.plan.strikes[0].counter else 0.0
        if at_stake + riposte <= cost:
            continue  # it could not pay even if it never failed, which spares working it out
        left = met.share(stamina) + (met.odds.inflict or 0) * condition
        yield name, at_stake - left + (met.odds.counter or 0.0) * riposte - cost


def _riposte(defender: Combatant, attacker: Combatant, appraisal: Appraisal) -> float:
    """About the share that a Counterstrike takes when it wins: that of any hit of theirs."""
    melee = next((one for one in own_attacks(defender.sheet_now) if not one.ranged), None)
    if melee is None:
        return 0.0
    estimate = appraisal.matchup(defender, attacker).plain(melee)
    hit = estimate.odds.hit
    return estimate.share(to_fell(attacker)) / hit if hit else 0.0


@lru_cache(maxsize=256)
def _average(pool: str) -> float:
    return sum(total * chance for total, chance in check_chances(PoolCheck(pool)).items())


def _is_beaten(one: Combatant) -> bool:
    """Whether their penalties take all of an average roll of their best attack."""
    hurt = hurt_of(one)
    if not (one.can_act and (hurt.injuries or hurt.hardships)):
        return False
    attacks = [(pool_of(one, attack), attack.bonus or 0) for attack in own_attacks(one.sheet_now)]
    rolls = [_average(pool) + bonus for pool, bonus in attacks if pool]
    best = max(rolls, default=_average(_USUAL_POOL))
    return best + hurt.modifier - hurt.hardships * _A_HARDSHIP <= 0


def _lacks_a_survival_pool(fight: Fight, one: Combatant) -> bool:
    if not one.sheet.wound_level or one.sheet.out_at == 1:
        return False
    return not all(wounds.survival_check(fight, one, roll).pool for roll in ("Death", "Falter"))


class PoolJudge(Judge):
    estimate = PoolEstimate
    tactics = _TACTICS
    counters = (INJURIES, WOUNDS)

    def can_be_hurt(self, one: Combatant) -> bool:
        return bool(one.sheet.stamina or one.sheet.wound_level)

    def is_desperate(self, one: Combatant) -> bool:
        if not one.sheet.wound_level:
            return super().is_desperate(one)
        return wounds.is_past_threshold(one) or wounds.is_dropped_by_a_wound(one)

    def share_of_a_tick(self, bearer: Combatant, effects: Effects) -> float | None:
        wound = _share_of_a_wound(bearer)
        if effects.injuries:
            return effects.injuries / _INJURIES_A_WOUND * wound
        if not (effects.damage and bearer.sheet.wound_level):
            return None
        harm = Levels.of(bearer.sheet.wound_level).harm(round(mean_of(effects.damage)))
        return {"none": 0, "injury": 1 / _INJURIES_A_WOUND}.get(harm, 1) * wound

    def share_of_healing(self, target: Combatant, amount: float) -> float | None:
        if not target.sheet.wound_level:
            return None
        return min(amount, target.counter(INJURIES)) * _share_of_a_wound(target) / _INJURIES_A_WOUND

    def with_best_reaction(
        self,
        choice: AttackChoice,
        attacker: Combatant,
        aim: dict[int, Estimate],
        appraisal: Appraisal,
    ) -> AttackChoice:
        """The reaction that spares most, if that is more than the same AP would take in attacks.

        The targets of an area all react alike.
        """
        gains: dict[str, list[float]] = {}
        for target_id, estimate in aim.items():
            target = appraisal.fight.combatants[target_id]
            if not (target.is_able and isinstance(estimate, PoolEstimate)):
                return choice
            for name, gain in _gains_of_reacting(attacker, target, estimate, appraisal):
                gains.setdefault(name, []).append(gain)
        for_all = {name: sum(each) for name, each in gains.items() if len(each) == len(aim)}
        best = max(for_all, key=for_all.__getitem__, default=None)
        if best is None or for_all[best] <= 0:
            return choice
        return choice._replace(declared=choice.declared._replace(reaction=Cost(best)), plan=None)

    def who_give_up(self, fight: Fight, among: tuple[int, ...]) -> tuple[int, ...]:
        """The rules put someone Out only on a failed Death Roll, and Injuries have no limit.

        Played to the letter, a fight would end with people who can hit nobody being beaten for many
        rounds.
        """
        everyone = fight.combatants
        return tuple(one for one in among if one in everyone and _is_beaten(everyone[one]))

    def make_a_due_roll(self, play: Play) -> bool:
        one = next((one for one in play.fight.combatants.values() if one.due), None)
        if one is None:
            return False
        name = one.due[0].name
        check = wounds.survival_check(play.fight, one, name)
        rolled = checks.roll_check(
            play, one.id, name, check._replace(pool=check.pool or _USUAL_POOL)
        )
        wounds.WOUNDS.make_due_roll(play, one.id, name, total=rolled.total)
        return True

    def who_lacks_what(self, fight: Fight, fighters: list[Combatant]) -> dict[str, list[Combatant]]:
        unhurt = [one for one in fighters if not self.can_be_hurt(one)]
        return {
            "No Wound Level, so never attacked": unhurt,
            "No attack with a pool, so never attacks": [
                one
                for one in fighters
                if not any(pool_of(one, attack) for attack in own_attacks(one.sheet_now))
            ],
            f"No pool for a Death or Falter Roll, so rolls {_USUAL_POOL}": [
                one for one in fighters if _lacks_a_survival_pool(fight, one)
            ],
        }


FORECAST = PoolJudge()
