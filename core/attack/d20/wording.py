"""A d20's strike and its odds, in words."""

from core.attack.d20.odds import stress_on_a_hit
from core.attack.d20.strike import D20Strike, Damage
from core.attack.edges import CAP
from core.attack.plan import Odds, Plan
from core.attack.planner import attack_rules
from core.attack.roll_text import (
    edge_text,
    figures_line,
    formula,
    last_steps,
    terms_formula,
)
from core.dice.distribution import distribution
from core.lines import DOT, Line, Span, dim, joined, line, percent, strong
from core.model.fight import Fight
from core.rules.harm import work_out
from core.text import listed


def formula_line(plan: Plan[D20Strike], strike: D20Strike) -> Line:
    check = strike.check
    if not check.attack:
        return line(strike.advice)
    against = f" vs {formula(check.defense)}" if check.defense else ", undefended"
    crit = dim(f"  crit on {check.crit_from}–20" if check.crit_from < 20 else "")
    return line(strong(formula(check.attack)), against, crit)


def edge_lines(strike: D20Strike) -> list[Line]:
    rolls = (strike.check.attack, strike.check.defense)
    edges = [edge_text(roll.advantage, roll.disadvantage) for roll in rolls if roll]
    for title, names in (("Boosts", strike.boosts), ("Decreases", strike.decreases)):
        edges.append(f"{title} {len(names)}/{CAP}: {', '.join(names)}" * bool(names))
    capped = Span(f"past the cap: {listed(strike.past_cap)}" * bool(strike.past_cap), "warn")
    return list(filter(None, [joined(DOT, [*edges, capped, dim(strike.remark)])]))


def _part_line(damage: Damage) -> Line:
    rule = damage.rule
    steps = [f"{damage.base.text} {terms_formula(damage.extra)}".rstrip() + f" {rule.type}"]
    steps += [f"× 2 {reason}" for reason in rule.doublings]
    if rule.percent != 100:
        steps.append(f"× {rule.percent}% (Tier gap {rule.gap})")
    steps += last_steps(rule)
    if rule.armor:
        steps.append(f"− Armor {rule.armor}")
    if rule.blocked:
        steps.append(f"({rule.blocked})")
    return joined(" ", steps)


def damage_line(strike: D20Strike) -> Line:
    if not (damage := strike.damage):
        return ()
    if strike.only_inflicts:
        return line("no damage")
    return joined(", and ", map(_part_line, (damage, *damage.more)))


def odds_line(fight: Fight, strike: D20Strike, odds: Odds) -> Line:
    if not strike.damage:
        return line("Wins ", strong(percent(odds.hit)))
    figures = {"Hit": percent(odds.hit)}
    if strike.inflicts:
        figures[strike.inflicts.name] = percent(odds.inflict or 0)
    if odds.stress or not strike.inflicts:
        figures |= {"Crit": percent(odds.crit), "Out": percent(odds.out)}
        figures["average Stress"] = f"{odds.stress:.1f}"
    return figures_line(figures.items())


def gain_text(odds: Odds, *, short: bool = False) -> str:
    if short:
        return f"{percent(odds.hit)}, {odds.stress:.1f}"
    out = f", Out {percent(odds.out)}" if odds.out else ""
    return f"Hit {percent(odds.hit)}, {odds.stress:.1f} Stress{out}"


def obstacle(fight: Fight, plan: Plan[D20Strike], strike: D20Strike) -> str | None:
    if not (damage := strike.damage) or damage.rule.stamina is None:
        return None
    rule = damage.rule
    attacker, target = fight.combatants[plan.attacker], fight.combatants[strike.target]
    best = max(distribution(damage.base.root)) + sum(t.value or t.sides for t in damage.extra)
    result = work_out(rule, best, crit=False)
    if result.stress or (damage.more and any(stress_on_a_hit(damage, crit=False))):
        return None
    tiers = f"Tier gap {rule.gap}"
    is_shrugged_off = strike.inflicts is not None and not strike.inflicts.lands
    if rule.blocked:
        why = f"immune to {rule.type}" if rule.blocked == "immune" else "ruled invulnerable"
    elif not result.base and not (is_shrugged_off and not rule.percent):
        return None if strike.inflicts else f"{plan.name} does no damage."
    elif not result.after_tier:
        why = f"{tiers} lets {'nothing' if is_shrugged_off else 'no damage'} through"
    else:
        cut = f"{tiers} leaves " if rule.gap else ""
        cut = cut or ("resistance leaves " if rule.halvings else "")
        why = f"{cut}{'at most ' if damage.base.dice else ''}{result.damage} damage, "
        why += f"stopped by Armor {rule.armor}"
    helps = [one for game in attack_rules() for one in game.remedies(fight, attacker, target, rule)]
    at_hand = f" What would help: {listed(helps)}." if helps else ""
    verdict = "Only a crit hurts" if work_out(rule, best, crit=True).stress else "Cannot hurt"
    return f"{verdict} {target.name}: {why}.{at_hand}"
