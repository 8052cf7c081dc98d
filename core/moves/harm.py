"""From an amount of damage to Stress."""

from functools import lru_cache

from core import changes
from core.dice.rolling import Rolled
from core.model.combatant import Combatant
from core.model.damage_types import covering
from core.model.fight import Fight
from core.model.results import Blow, HarmResult, HarmRule
from core.play import Play


def takes_wounds(fight: Fight, one: Combatant) -> bool:
    """Whether harm to them is Levels of Success against thresholds, and not Stress."""
    return bool(one.sheet.wound_level) and (fight.setup.uses_pools or not one.sheet.stamina)


def harm_rule(
    target: Combatant, damage_type: str, *, vulnerable: bool, invulnerable: bool = False
) -> HarmRule:
    """The target's own protection. An attack adds its multipliers and the Tier gap."""
    rule = as_they_stand(HarmRule(damage_type, 0, None), target)
    if vulnerable:
        return rule
    if covering(damage_type, target.immune):
        return rule._replace(blocked="immune")
    if invulnerable:
        return rule._replace(blocked="invulnerable")
    if covering(damage_type, target.resist):
        return rule._replace(halvings=("resistance",))
    return rule


def as_they_stand(rule: HarmRule, target: Combatant) -> HarmRule:
    """The rule with the target's Armor and Stamina as they are now."""
    return _against(rule, tuple(target.armor_now.items()), target.stamina, target.temp)


@lru_cache(maxsize=4096)
def _against(
    rule: HarmRule, armors: tuple[tuple[str, int], ...], stamina: int | None, temp: int
) -> HarmRule:
    armor = dict(armors)
    met = covering(rule.type, armor)
    return rule._replace(
        armor=armor[met] if met else 0,
        armor_type=met if met and met != rule.type else "",
        other_armor=() if met else tuple(kind for kind, left in armors if left),
        stamina=stamina,
        temp=temp,
    )


@lru_cache(maxsize=8192)
def work_out(rule: HarmRule, base: int, *, crit: bool) -> HarmResult:
    base = max(0, base)
    multiplied = base * rule.crit_multiplier if crit else base
    if rule.overdrive:
        multiplied *= 2
    if rule.doubled:
        multiplied *= 2
    after_tier = -(-multiplied * rule.percent // 100)  # rounded up
    damage = 0 if rule.blocked else after_tier // 2 ** len(rule.halvings)
    passing = damage if crit else max(0, damage - rule.armor)
    stress = 0 if rule.stamina is None else passing
    armor_after = rule.armor if crit else max(0, rule.armor - stress)
    return HarmResult(base, multiplied, after_tier, damage, stress, armor_after, crit)


inflict = changes.damage


def deal(
    play: Play,
    target_id: int,
    rolled: Rolled,
    kind: str,
    *,
    crit: bool = False,
    half: bool = False,
    double: bool = False,
) -> None:
    """Damage that no attack brought."""
    target = play[target_id]
    rule = harm_rule(target, kind, vulnerable=target.sheet.is_vulnerable_to(kind))
    rule = rule._replace(
        doubled=double, halvings=("half", *rule.halvings) if half else rule.halvings
    )
    inflict(play, target_id, Blow(rolled, (), rule, work_out(rule, rolled.total, crit=crit)))
