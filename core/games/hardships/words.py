"""An exchange that is yet to be rolled, and its odds, in words."""

from collections.abc import Iterator

from core.attack.plan import Odds, Plan
from core.attack.roll_text import figures_line, terms_formula
from core.games.hardships.checks import check_text
from core.games.hardships.odds import PoolOdds
from core.games.hardships.strike import Defense, PoolStrike
from core.lines import Line, joined, line, percent, strong
from core.model.fight import Fight
from core.rules.harm import takes_wounds


def _defense_text(defense: Defense, reaction: str) -> str:
    base = f"Base Defense {terms_formula(defense.base).removeprefix('+ ')}"
    if not defense.reaction:
        return base
    rolled = f"{reaction} {check_text(defense.reaction)}".strip()
    return f"{rolled}, or {base}" if defense.floor else rolled


def formula_line(plan: Plan[PoolStrike], strike: PoolStrike) -> Line:
    defense = _defense_text(strike.defense, plan.reaction.name if plan.reaction else "")
    return line(strong(check_text(strike.attack)), f" vs {defense}")


def damage_line(strike: PoolStrike) -> Line:
    if not (blade := strike.blade):
        return ()
    rule = blade.rule
    steps = [f"{blade.damage.text} {rule.type}", *(f"× 2 {why}" for why in rule.doublings)]
    steps += [f"÷ 2 {why}" for why in (*rule.weapon_halvings, *rule.halvings)]
    if rule.percent != 100:
        steps.append(f"× {rule.percent}%")
    if rule.armor:
        steps.append(f"− armor {rule.armor}")
    if rule.blocked:
        steps.append(f"({rule.blocked})")
    return joined(" ", steps)


def _figures(fight: Fight, strike: PoolStrike, odds: PoolOdds) -> Iterator[tuple[str, str]]:
    target = fight.combatants[strike.target]
    yield "Hit" if strike.blade else "Wins", percent(odds.hit)
    if strike.inflicts and strike.blade:
        yield strike.inflicts.name, percent(odds.inflict or 0)
    if strike.blade and takes_wounds(fight, target):
        yield "Injury", percent(odds.injury)
        yield "Wound", percent(odds.wound)
    elif strike.blade and target.stamina is not None:
        yield "average Stress", f"{odds.stress:.1f}"
    if odds.out >= 0.005:
        yield "Out", percent(odds.out)
    if odds.counter is not None:
        yield "struck back", percent(odds.counter)


def odds_line(fight: Fight, strike: PoolStrike, odds: Odds) -> Line:
    assert isinstance(odds, PoolOdds)
    figures = _figures(fight, strike, odds)
    return figures_line(figures)


def gain_text(odds: Odds, *, short: bool = False) -> str:
    assert isinstance(odds, PoolOdds)
    if short:
        return f"{percent(odds.hit)}/{percent(odds.wound)}" if odds.wound else percent(odds.hit)
    text = f"Hit {percent(odds.hit)}"
    if odds.wound:
        text += f", Wound {percent(odds.wound)}"
    if odds.counter is not None:
        text += f", struck back {percent(odds.counter)}"
    return text
