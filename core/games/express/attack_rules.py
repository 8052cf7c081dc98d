"""What Superhero Express adds to every attack: Power Levels, and Overdrive as advice."""

from collections.abc import Iterator

from core.attack.attempt import AttackRules, Attempt, Spend
from core.attack.declaration import Declaration
from core.model.combatant import Combatant
from core.model.fight import Fight
from core.model.results import HarmRule

OVERDRIVE = "Overdrive"
POWER_GAP = 3
"""The difference in Power Level from which Scuffle suggests ruling the target invulnerable."""


class Express(AttackRules):
    def apply(self, attempt: Attempt) -> None:
        kind = attempt.weapon.type
        gap = attempt.target.sheet.power_against(kind) - attempt.attacker.sheet.power_against(kind)
        if gap >= POWER_GAP and not attempt.declared.contest:
            attempt.power_gap = gap

    def spends(self, fight: Fight, attacker: Combatant, declared: Declaration) -> Iterator[Spend]:
        if attacker.drama and "overdrive" not in declared.options:
            is_last = attacker.drama == 1  # and so is wanted for a Second Wind
            richer = declared.with_option("overdrive")
            yield Spend(OVERDRIVE, richer, "as a last resort" if is_last else "freely")

    def remedies(
        self, fight: Fight, attacker: Combatant, target: Combatant, rule: HarmRule
    ) -> Iterator[str]:
        if attacker.drama and rule.percent and not (rule.blocked or OVERDRIVE in rule.doublings):
            yield OVERDRIVE


ATTACK_RULES = Express()
