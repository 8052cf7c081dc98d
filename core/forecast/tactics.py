"""How everyone fights in a forecast. Simple on purpose, and stated in its output."""

from collections.abc import Hashable
from typing import NamedTuple

from core.attacks.advice import purchases
from core.attacks.declaration import Declaration
from core.attacks.odds import Odds, odds_of
from core.attacks.plan import Plan
from core.attacks.planner import plan_attack, tier_gap
from core.model.combatant import Combatant
from core.model.fight import Fight
from core.model.weapons import own_attacks

STATED = (
    "Everyone keeps their stance and takes the first turn that they can.",
    "They use the attack and target that take the largest share of someone's remaining Stamina.",
    "They spend Exploits, their own Intel, gear and Drama Points when that adds a tenth or more.",
    "They keep a last Drama Point for Second Wind, unless nothing else can hurt, and take it.",
    "They tag a listed asset when one tagged attack beats two plain ones.",
    "Nobody moves, heals, reacts, grapples or finds a Vulnerability by guile.",
)
_WORTHWHILE = 1.1


class Option(NamedTuple):
    declared: Declaration
    plan: Plan
    odds: Odds


class Tactics:
    """Remembers its plans, by all that goes into one and can change during a forecast."""

    def __init__(self) -> None:
        self._ladders: dict[Hashable, list[list[Option]]] = {}
        self._best: dict[Hashable, tuple[float, Option | None]] = {}

    def choose(self, fight: Fight, actor: Combatant) -> Option | str | None:
        """An attack, an asset to tag, or None when nothing could hurt anyone."""
        enemies = [
            one
            for one in fight.combatants.values()
            if one.can_act and one.sheet.side != actor.sheet.side and one.sheet.stamina
        ]
        share, option = self._best_attack(fight, actor, enemies)
        if fight.setup.assets and not actor.tag and any(tier_gap(actor, one) for one in enemies):
            asset = fight.setup.assets[0]
            if self._best_attack(fight, actor.but(tag=asset), enemies)[0] > 2 * share:
                return asset
        return option

    def _best_attack(
        self, fight: Fight, actor: Combatant, enemies: list[Combatant]
    ) -> tuple[float, Option | None]:
        outranked = any(tier_gap(actor, one) for one in enemies) if actor.gear else False
        means = (
            *(actor.id, actor.conditions, actor.tag, min(actor.drama, 2), outranked),
            *(actor.gear, tuple(actor.intel.items()), actor.exploited_intel),
        )
        best: tuple[float, Option | None] = 0.0, None
        for target in enemies:
            matchup = (
                means,
                target.id,
                target.conditions,
                *target.armor.values(),
                *target.studied_by,
            )
            if (found := self._best.get((matchup, target.stress))) is None:
                if matchup not in self._ladders:
                    self._ladders[matchup] = _ladders(fight, actor, target, outranked)
                found = _pick(self._ladders[matchup], target.stamina or 1)
                self._best[matchup, target.stress] = found
            if found[0] > best[0]:
                best = found
        return best


def _pick(ladders: list[list[Option]], stamina: int) -> tuple[float, Option | None]:
    best: tuple[float, Option | None] = 0.0, None
    for ladder in ladders:
        chosen: tuple[float, Option | None] = 0.0, None
        for option in ladder:
            outcomes = option.odds.outcomes
            share = sum(min(stress, stamina) * chance for stress, chance in outcomes) / stamina
            if share > 0 and share >= chosen[0] * _WORTHWHILE:
                chosen = share, option
        if chosen[0] > best[0]:
            best = chosen
    return best


def _ladders(
    fight: Fight, actor: Combatant, target: Combatant, outranked: bool
) -> list[list[Option]]:
    """For each attack: the plain version, then the same with one more thing spent at each rung."""
    ladders = []
    for attack in own_attacks(actor.sheet):
        declared = Declaration((target.id,), weapon=attack.name)
        plan = plan_attack(fight, actor, declared)
        ladder = [Option(declared, plan, odds_of(plan.strikes[0]))]
        while rung := _next_rung(fight, actor, target, ladder[-1], outranked):
            ladder.append(rung)
        ladders.append(ladder)
    return ladders


def _next_rung(
    fight: Fight, actor: Combatant, target: Combatant, below: Option, outranked: bool
) -> Option | None:
    for _, declared, plan in purchases(fight, actor, below.declared):
        spends = plan.spends
        exploit_to_come = tier_gap(actor, target) and not (
            actor.exploited_intel or spends.exploit_intel
        )
        if (
            spends.intel not in ((), (actor.id,))
            or (spends.intel and exploit_to_come and actor.intel_on(target) == 1)
            or (spends.prep and outranked)
            or (
                spends.overdrive > below.declared.overdrive
                and actor.drama == 1
                and below.odds.stress
            )
        ):
            continue
        odds = odds_of(plan.strikes[0])
        if odds.stress > 0 and odds.stress >= below.odds.stress * _WORTHWHILE:
            return Option(declared, plan, odds)
    return None
