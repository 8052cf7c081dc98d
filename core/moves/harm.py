"""From an amount of damage to Stress."""

from core.dice.notation import Formula
from core.dice.rolling import roll
from core.model.combatant import Combatant
from core.model.events import Harmed, StatusChanged, who
from core.model.results import Blow, HarmResult, HarmRule
from core.model.sheet import PHYSICAL
from core.play import Play


def harm_rule(
    target: Combatant, damage_type: str, *, vulnerable: bool, invulnerable: bool = False
) -> HarmRule:
    """The target's own protection. An attack adds its multipliers and the Tier gap."""
    rule = HarmRule(damage_type, target.armor.get(damage_type, 0), target.stamina)
    if vulnerable:
        return rule
    if damage_type in target.sheet.immune:
        return rule._replace(blocked="immune")
    return rule._replace(blocked="invulnerable") if invulnerable else rule


def work_out(rule: HarmRule, base: int, *, crit: bool) -> HarmResult:
    base = max(0, base)
    multiplied = base * (2 if rule.overdrive else 1) * (rule.crit_multiplier if crit else 1)
    after_tier = -(-multiplied * rule.percent // 100)  # rounded up
    damage = 0 if rule.blocked else after_tier
    passing = damage if crit else max(0, damage - rule.armor)
    stress = 0 if rule.stamina is None else passing
    armor_after = rule.armor if crit else max(0, rule.armor - stress)
    return HarmResult(base, multiplied, after_tier, damage, stress, armor_after, crit)


def inflict(play: Play, target_id: int, blow: Blow, by: Combatant | None = None) -> None:
    target, result = play[target_id], blow.result
    if play.logged:
        play.log(
            Harmed(
                who=who(target), by=who(by) if by else None, blow=blow, full=target.sheet.stamina
            )
        )
    if not result.stress or target.stamina is None:
        return
    armor = target.armor
    if result.armor_after != blow.rule.armor:
        armor = armor.plus(blow.rule.type, result.armor_after)
    falls = result.stress >= target.stamina and not target.out
    stress = target.stress + min(result.stress, target.stamina)
    play.update(target_id, stress=stress, armor=armor, out=target.out or falls)
    if falls:
        play.log(StatusChanged(who=who(target), status="out"))


def damage(
    play: Play, who: tuple[int, ...], amount: Formula, type: str = PHYSICAL, crit: bool = False
) -> None:
    rolled = roll(amount, play.dice)
    for target_id in who:
        target = play[target_id]
        rule = harm_rule(target, type, vulnerable=target.sheet.is_vulnerable_to(type))
        inflict(play, target_id, Blow(rolled, (), rule, work_out(rule, rolled.total, crit=crit)))
