"""What Fighting Gods adds to every attack: the Tier gap, and the ways past it."""

from collections.abc import Iterator

from core.attack.attempt import AttackRules, Attempt, Spend
from core.attack.declaration import Declaration
from core.attack.resolution import resolution_of
from core.games.gods.spends import INTEL_EXPLOIT, intel_holders, spend
from core.model.combatant import Combatant
from core.model.fight import Fight
from core.model.results import HarmRule, Term
from core.rules.places import assets_at_hand
from core.text import listed

_MOST_HOLDERS = 4


def _cross_the_gap(attempt: Attempt, *, exploits: bool) -> None:
    rules = attempt.fight.setup.house_rules
    gap = max(0, attempt.target.sheet.tier - attempt.attacker.sheet.tier)
    tiers = gap
    if attempt.vulnerable:
        tiers, attempt.pierced_by, attempt.crit_from = 0, "vulnerability", 19
    elif exploits:
        tiers, attempt.pierced_by = 0, "exploit"
    elif attempt.attacker.tag and gap:
        tiers, attempt.pierced_by = gap - 1, "asset"
    attempt.tier_gap, attempt.tiers_that_count = gap, tiers
    attempt.percent = rules.tier_damage[min(tiers, len(rules.tier_damage) - 1)]
    attempt.add_to_defense("Tiers", tiers * rules.defense_per_tier)
    if exploits:
        on_damage = rules.exploit_dice == "damage" and resolution_of(attempt.fight).uses_d20
        terms = attempt.damage_terms if on_damage else attempt.attack.terms
        terms += [Term("Exploit", None, 6)] * gap


class Gods(AttackRules):
    def apply(self, attempt: Attempt) -> None:
        spent = spend(attempt)
        if not attempt.declared.contest:
            _cross_the_gap(attempt, exploits=spent.exploits)

    def spends(self, fight: Fight, attacker: Combatant, declared: Declaration) -> Iterator[Spend]:
        target, options = fight.combatants[declared.targets[0]], declared.options
        if "exploit" not in options:
            for item in attacker.gear[:1]:
                yield Spend(f"Exploit ({item})", declared.with_option("exploit", item), "first")
            if attacker.intel_on(target):
                yield Spend(
                    "Exploit (Intel)", declared.with_option("exploit", INTEL_EXPLOIT), "first"
                )
        named = options.get("intel", ())
        can_exploit = target.sheet.tier > attacker.sheet.tier and not attacker.exploited_intel
        is_for_an_exploit = can_exploit and attacker.intel_on(target) == 1
        for holder in intel_holders(fight, attacker, target)[:_MOST_HOLDERS]:
            is_own = holder.id == attacker.id
            if holder.id not in named and not (is_own and "own_intel" in options):
                richer = declared.with_option("intel", (*named, holder.id))
                is_free = is_own and not is_for_an_exploit
                yield Spend(f"{holder.name}'s Intel", richer, "freely" if is_free else "never")
        if "prep" not in options:
            for item in attacker.gear[-1:]:
                yield Spend(
                    f"Prep ({item})", declared.with_option("prep", item), "unless outranked"
                )

    def remedies(
        self, fight: Fight, attacker: Combatant, target: Combatant, rule: HarmRule
    ) -> Iterator[str]:
        if target.sheet.vulnerability and (rule.gap or rule.blocked):
            yield f"the Vulnerability ({target.sheet.vulnerability})"
        if rule.gap and not rule.blocked:
            yield from (f"an Exploit ({item})" for item in attacker.gear[:1])
            if attacker.intel_on(target) and not attacker.exploited_intel:
                yield "an Exploit (Intel)"
            if (assets := assets_at_hand(fight, attacker)) and not attacker.tag:
                yield f"tagging {listed(assets, 'or', most=3)}"


ATTACK_RULES = Gods()
