"""Spells out rolls and blows, number by number."""

from collections.abc import Iterable
from itertools import groupby

from core.dice.rolling import Rolled, RolledDie
from core.lines import Line, Span, dim, joined, line, strong
from core.model.results import Blow, HarmRule, RollPlan, RollResult, Term
from core.text import listed, signed

_MOST_FACES = 60


def _die(die: RolledDie) -> str:
    faces = "!+".join(map(str, die.faces))
    return faces if die.kept else f"({faces} dropped)"


def rolled_text(rolled: Rolled) -> str:
    if not rolled.pools:
        return (
            rolled.formula
            if rolled.formula == str(rolled.total)
            else f"{rolled.formula} = {rolled.total}"
        )
    pools = (
        ", ".join(map(_die, pool[:_MOST_FACES])) + ", …" * (len(pool) > _MOST_FACES)
        for pool in rolled.pools
    )
    return f"{rolled.formula} {' '.join(f'[{pool}]' for pool in pools)} = {rolled.total}"


def term_text(term: Term) -> str:
    assert term.value is not None
    die = f"(d{term.sides})" if term.sides else ""
    return f"{signed(term.value)}{die} {term.source}".rstrip()


def edge_text(advantage: tuple[str, ...], disadvantage: tuple[str, ...]) -> str:
    if advantage and disadvantage:
        return f"{', '.join(advantage)} and {', '.join(disadvantage)} cancel"
    if advantage:
        return f"Advantage: {', '.join(advantage)}"
    return f"Disadvantage: {', '.join(disadvantage)}" if disadvantage else ""


def roll_line(roll: RollResult) -> Line:
    total = strong(str(roll.total))
    if roll.called:
        return line(total, dim(" (called)"))
    terms = " ".join(map(term_text, roll.terms))
    if not roll.faces:
        first, *more = roll.terms  # the first may say what the number is called
        sum_text = f"{first.value} {' '.join(map(term_text, more))} = " if more else ""
        return line(f"{first.source or 'Defense'} {sum_text}", total)
    notes = [f"{face} dropped" for face in roll.faces[1:]]
    notes += filter(None, [edge_text(roll.advantage, roll.disadvantage)])
    die = line(f"d20 {roll.faces[0]}", dim(f" ({'; '.join(notes)})" if notes else ""))
    return line(die, f" {terms}" if terms else "", " = ", total)


def terms_formula(terms: tuple[Term, ...]) -> str:
    """Such as `+ 4 + 2d4 + 2`. A die that was typed in stands as its face."""
    parts = []
    for (unrolled, sides, sign), run in groupby(
        terms, lambda t: (t.value is None, t.sides, t.sign)
    ):
        if unrolled:
            parts.append(f"{'+' if sign > 0 else '−'} {len(list(run))}d{sides}")
        else:
            parts += [f"{'−' if (t.value or 0) < 0 else '+'} {abs(t.value or 0)}" for t in run]
    return " ".join(parts)


def formula(plan: RollPlan) -> str:
    if plan.called is not None:
        return str(plan.called)
    if not plan.d20s:
        return str(sum(term.value or 0 for term in plan.terms))
    dice = ", ".join(str(face or "d20") for face in plan.d20s)
    if len(plan.d20s) > 1:
        dice = f"{'best' if plan.keeps_highest else 'worst'} of ({dice})"
    return f"{dice} {terms_formula(plan.terms)}".rstrip()


def table_edges(plans: tuple[RollPlan, RollPlan]) -> str:
    """What the table should apply to rolls that Scuffle does not make."""
    sides = []
    for roller, plan in zip(("attack", "defense"), plans, strict=True):
        parts = [edge_text(plan.advantage, plan.disadvantage)]
        for source, run in groupby(plan.terms, lambda term: term.source):
            parts.append(f"{terms_formula(tuple(run)).replace(' ', '')} {source}")
        if any(parts):
            sides.append(f"{roller} {', '.join(filter(None, parts))}")
    return "; ".join(sides)


def last_steps(rule: HarmRule) -> list[str]:
    halvings = [f"÷ 2 {reason}" for reason in rule.halvings]
    return [*halvings, "× 2 vulnerable"] if rule.vulnerable else halvings


def _arithmetic(blow: Blow) -> str:
    """From the dice to the damage that reaches the Armor."""
    rule, result = blow.rule, blow.result
    base = rolled_text(blow.rolled)
    if blow.extra:
        base += f" {' '.join(map(term_text, blow.extra))} = {result.base}"
    steps = [f"{base} {rule.type}"]
    factors = [f"× 2 {reason}" for reason in rule.doublings]
    if rule.doubled:
        factors.append("× 2 double")
    if result.crit and rule.crit_multiplier != 1:
        factors.append(f"× {rule.crit_multiplier} crit")
    if factors:
        steps.append(f"{' '.join(factors)} = {result.multiplied}")
    if rule.percent != 100:
        steps.append(f"× {rule.percent}% (Tier gap {rule.gap}) = {result.after_tier}")
    if (last := last_steps(rule)) and not rule.blocked:
        steps += [*last, f"= {result.damage}"]
    return " ".join(steps)


def blow_line(blow: Blow) -> Line:
    rule, result, text = blow.rule, blow.result, _arithmetic(blow)
    if rule.blocked:
        why = "immune" if rule.blocked == "immune" else "ruled invulnerable"
        return line(text, f", {why}: ", strong("no Stress"))
    if rule.stamina is None:
        return line(text, dim("; no Stamina to lower"))
    if not result.stress:
        stopped = f", stopped by Armor {rule.armor}" if result.damage else ""
        return line(text, stopped, ": ", strong("no Stress"))
    if not rule.armor:
        text += ":"
    elif result.crit:
        text += f", a crit passes Armor {rule.armor}:"
    else:
        text += f" − Armor {rule.armor} ="
    changes = []
    if rule.armor != result.armor_after:
        changes.append(f"Armor {rule.armor} → {result.armor_after}")
    if rule.temp:
        changes.append(f"temporary Stamina {rule.temp} → {rule.temp - blow.temp_lost}")
    if blow.temp_lost < result.stress:
        changes.append(f"Stamina {rule.stamina} → {rule.stamina - blow.stamina_lost}")
    return line(text, " ", Span(f"{result.stress} Stress", "bad"), ". ", ", ".join(changes))


def passed_armor_text(blow: Blow) -> str:
    """Why Armor that they do have was no help."""
    if not (blow.rule.other_armor and blow.result.stress) or blow.result.crit:
        return ""
    return f"Their {listed(blow.rule.other_armor)} Armor does not stop {blow.rule.type}"


def figures_line(figures: Iterable[tuple[str, str]]) -> Line:
    """Such as `Hit 62%  Crit 5%`."""
    return joined("  ", (line(f"{label} ", strong(figure)) for label, figure in figures))
