"""All that the forecast knows of dice pools, and of Injuries and Wounds."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from core.attacks.declaration import Declaration
from core.attacks.pool.odds import PoolOdds, check_chances, odds_of
from core.attacks.pool.planner import plan_exchange
from core.attacks.pool.reactions import pool_of, rolling_reactions
from core.forecast.estimates import AttackChoice, D20Estimate, Estimate, to_fell
from core.model.actions import STANDARD_ATTACK, find_action
from core.model.combatant import Combatant
from core.model.effects import Effects
from core.model.fight import Fight
from core.model.injuries import hurt_of
from core.model.pools import FATE, Levels, PoolCheck
from core.model.sheet import INJURIES, WOUNDS
from core.model.usable import Attack
from core.model.weapons import own_attacks
from core.moves import checks, wounds
from core.moves.harm import takes_wounds
from core.moves.reapplying import mean_of
from core.play import Play
from core.turns.protocol import Cost

if TYPE_CHECKING:
    from core.forecast.appraisal import Appraisal

_INJURIES_A_WOUND = 3
_A_HARDSHIP = 5.5 / 0.9  # the mean of an exploding d10
_USUAL_POOL = "4k3"  # for a Death or Falter Roll that the sheet has no pool for


# Weighing an attack.


class PoolEstimate(Estimate):
    def __init__(
        self, fight: Fight, actor: Combatant, weapon: Attack, declared: Declaration
    ) -> None:
        super().__init__(fight, actor, weapon, declared)
        self.plan = plan_exchange(fight, actor, self._as_weighed())
        self.spends, self.lacking = self.plan.spends, self.plan.lacking
        target = fight.combatants[declared.targets[0]]
        self._wound = _share_of_a_wound(target) if takes_wounds(fight, target) else None

    @cached_property
    def odds(self) -> PoolOdds:
        return PoolOdds(hit=0.0) if self.plan.missing else odds_of(self.fight, self.plan.strikes[0])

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

    def further_spends(self) -> Iterator[Declaration]:
        yield from super().further_spends()
        if self.actor.counter(FATE) > 0 and not self.declared.pool.fate:
            yield self.declared._replace(pool=self.declared.pool._replace(fate=1))

    def share(self, stamina: int) -> float:
        odds = self.odds
        if self._wound is None:
            return min(odds.hit, odds.stress / stamina)
        return odds.out + (odds.wound - odds.out + odds.injury / _INJURIES_A_WOUND) * self._wound

    @property
    def strength(self) -> float:
        return self.odds.stress if self._wound is None else self.share(1)

    @property
    def chance_to_inflict(self) -> float:
        return self.odds.inflict or 0.0

    @property
    def stress_on_hit(self) -> float:
        return self.odds.stress / self.odds.hit if self.odds.hit else 0.0


def kind_of_estimate(fight: Fight) -> type[Estimate]:
    return PoolEstimate if fight.setup.uses_pools else D20Estimate


def can_be_hurt(fight: Fight, one: Combatant) -> bool:
    return bool(one.sheet.stamina or (one.sheet.wound_level and fight.setup.uses_pools))


# Weighing Injuries and Wounds.


def _share_of_a_wound(target: Combatant) -> float:
    """Of one that leaves them standing: a part of those that it should take to fell them."""
    felling = target.sheet.out_at or target.sheet.wound_threshold + 1
    return 1 / max(2, felling - target.counter(WOUNDS))


def share_of_a_tick(fight: Fight, bearer: Combatant, effects: Effects) -> float | None:
    """What a round of a condition's harm takes from them. None if it comes as Stress."""
    if effects.injuries:
        return effects.injuries / _INJURIES_A_WOUND * _share_of_a_wound(bearer)
    if not (effects.damage and takes_wounds(fight, bearer)):
        return None
    harm = Levels.of(bearer.sheet.wound_level or 0).harm(round(mean_of(effects.damage)))
    return {"none": 0, "injury": 1 / _INJURIES_A_WOUND}.get(harm, 1) * _share_of_a_wound(bearer)


def share_of_healing(fight: Fight, target: Combatant, amount: float) -> float | None:
    """What it gives back in Injuries. None if it gives back Stamina."""
    if not takes_wounds(fight, target):
        return None
    return min(amount, target.counter(INJURIES)) * _share_of_a_wound(target) / _INJURIES_A_WOUND


def is_a_wound_from_falling(fight: Fight, one: Combatant) -> bool | None:
    """None for someone who takes Stress."""
    if not takes_wounds(fight, one):
        return None
    return wounds.is_past_threshold(one) or wounds.is_dropped_by_a_wound(one)


# Reacting.


def with_best_reaction(
    choice: AttackChoice, attacker: Combatant, aim: dict[int, Estimate], appraisal: "Appraisal"
) -> AttackChoice:
    """The reaction that spares most, if that is more than the same AP would take in attacks.

    `aim` has the attack as weighed against each target. The targets of an area all react alike.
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
    return choice._replace(declared=choice.declared._replace(reaction=Cost(best)))


def _gains_of_reacting(
    attacker: Combatant, target: Combatant, unmet: PoolEstimate, appraisal: "Appraisal"
) -> Iterator[tuple[str, float]]:
    attack_ap = find_action(appraisal.fight.setup.actions, STANDARD_ATTACK, None).ap
    stamina, worth_of_an_ap = to_fell(target), appraisal.threat(target) / attack_ap
    condition = -appraisal.of_inflicting(unmet.weapon, target)
    at_stake = unmet.share(stamina) + unmet.chance_to_inflict * condition
    for name, met in unmet.reactions.items():
        cost = met.plan.reaction.ap * worth_of_an_ap if met.plan.reaction else 0.0
        riposte = _riposte(target, attacker, appraisal) if met.plan.strikes[0].counter else 0.0
        if at_stake + riposte <= cost:
            continue  # it could not pay even if it never failed, which spares working it out
        left = met.share(stamina) + met.chance_to_inflict * condition
        yield name, at_stake - left + (met.odds.counter or 0.0) * riposte - cost


def _riposte(defender: Combatant, attacker: Combatant, appraisal: "Appraisal") -> float:
    """About the share that a Counterstrike takes when it wins: that of any hit of theirs."""
    melee = next((one for one in own_attacks(defender.sheet) if not one.ranged), None)
    if melee is None:
        return 0.0
    estimate = appraisal.matchup(defender, attacker).plain(melee)
    hit = estimate.odds.hit if isinstance(estimate, PoolEstimate) else 0.0
    return estimate.share(to_fell(attacker)) / hit if hit else 0.0


# What the table would see to.


@lru_cache(maxsize=256)
def _average(pool: str) -> float:
    return sum(total * chance for total, chance in check_chances(PoolCheck(pool)).items())


def _is_beaten(one: Combatant) -> bool:
    """Whether their penalties take all of an average roll of their best attack."""
    hurt = hurt_of(one)
    if not (one.can_act and (hurt.injuries or hurt.hardships)):
        return False
    attacks = [(pool_of(one, attack), attack.bonus or 0) for attack in own_attacks(one.sheet)]
    rolls = [_average(pool) + bonus for pool, bonus in attacks if pool]
    best = max(rolls, default=_average(_USUAL_POOL))
    return best + hurt.modifier - hurt.hardships * _A_HARDSHIP <= 0


def who_give_up(fight: Fight, among: tuple[int, ...]) -> tuple[int, ...]:
    """The rules put someone Out only on a failed Death Roll, and Injuries have no limit.

    Played to the letter, a fight would end with people who can hit nobody being beaten for many
    rounds.
    """
    if not fight.setup.uses_pools:
        return ()
    everyone = fight.combatants
    return tuple(one for one in among if one in everyone and _is_beaten(everyone[one]))


def who_owes_a_roll(fight: Fight) -> Combatant | None:
    if not fight.setup.uses_pools:
        return None
    return next((one for one in fight.combatants.values() if one.due), None)


def make_due_roll(play: Play, one: Combatant) -> None:
    """The rules leave it to the table when the sheet has no pool for it."""
    name = one.due[0].name
    check = wounds.survival_check(play.fight, one, name)
    rolled = checks.roll_check(play, one.id, name, check._replace(pool=check.pool or _USUAL_POOL))
    wounds.make_due_roll(play, one.id, name, total=rolled.total)


# What the report says.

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


def tactics_in_words(fight: Fight) -> tuple[str, ...]:
    """Empty, in a fight without pools."""
    return _TACTICS if fight.setup.uses_pools else ()


def harm_counters(fight: Fight) -> tuple[str, ...]:
    """Those whose final counts the report gives."""
    return (INJURIES, WOUNDS) if fight.setup.uses_pools else ()


def who_lacks_what(fight: Fight, fighters: list[Combatant]) -> dict[str, list[Combatant]]:
    unhurt = [one for one in fighters if not can_be_hurt(fight, one)]
    if not fight.setup.uses_pools:
        return {"No Stamina, so never attacked": unhurt}
    return {
        "No Wound Level, so never attacked": unhurt,
        "No attack with a pool, so never attacks": [
            one
            for one in fighters
            if not any(pool_of(one, attack) for attack in own_attacks(one.sheet))
        ],
        f"No pool for a Death or Falter Roll, so rolls {_USUAL_POOL}": [
            one for one in fighters if _lacks_a_survival_pool(fight, one)
        ],
    }


def _lacks_a_survival_pool(fight: Fight, one: Combatant) -> bool:
    if not takes_wounds(fight, one) or one.sheet.out_at == 1:
        return False
    return not all(wounds.survival_check(fight, one, roll).pool for roll in ("Death", "Falter"))
