"""The exact chances of a d20's strike."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import product

from core.attack.d20.strike import Check, D20Strike, Damage
from core.attack.plan import Odds
from core.dice.distribution import WORK_LIMIT, Weights, combine, distribution
from core.dice.notation import Node, Pool, Sum
from core.errors import Refusal
from core.frozen import FrozenMap
from core.model.results import Faces, RollPlan, Term
from core.rules.harm import work_out


def odds_of(strike: D20Strike) -> Odds:
    odds = _odds(strike.check, strike.damage)
    if strike.inflicts:
        return replace(odds, inflict=odds.hit if strike.inflicts.lands else 0.0)
    return odds


def _unrolled(terms: tuple[Term, ...]) -> tuple[tuple[int, Node], ...]:
    pools = Counter((term.sign, term.sides) for term in terms if term.value is None)
    return tuple((way, Pool(count, sides, count)) for (way, sides), count in sorted(pools.items()))


def _fixed(terms: tuple[Term, ...]) -> int:
    return sum(term.value or 0 for term in terms)


@lru_cache(maxsize=256)
def _kept_d20(d20s: Faces, highest: bool) -> Weights:
    if not d20s:
        return {0: 1}
    throws = product(*([face] if face else range(1, 21) for face in d20s))
    return Counter(map(max if highest else min, throws))


def _leads(attack: RollPlan, defense: RollPlan) -> Weights:
    """The attack's total less the defense's, leaving out the attacker's d20."""
    shift = (attack.called or 0) + _fixed(attack.terms)
    shift -= (defense.called or 0) + _fixed(defense.terms)
    resisting = _kept_d20(defense.d20s, defense.keeps_highest)
    extras = distribution(Sum(_unrolled(attack.terms)))
    return combine(extras, {shift - face: ways for face, ways in resisting.items()})


@lru_cache(maxsize=4096)
def _chances(check: Check) -> tuple[Fraction, Fraction]:
    """Of a plain hit, and of a crit."""
    attack = check.attack or RollPlan()
    naturals = _kept_d20(attack.d20s, attack.keeps_highest)
    leads = _leads(attack, check.defense) if check.defense else {0: 1}
    ways: Counter[tuple[bool, bool]] = Counter()
    for natural, natural_ways in naturals.items():
        for lead, lead_ways in leads.items():
            outcome = check.outcome(natural or None, natural + lead if check.defense else None)
            ways[outcome] += natural_ways * lead_ways
    return Fraction(ways[True, False], ways.total()), Fraction(ways[True, True], ways.total())


def _bases(part: Damage) -> Weights:
    rolled = distribution(Sum(((1, part.base.root), *_unrolled(part.extra))))
    return {base + _fixed(part.extra): ways for base, ways in rolled.items()}


def stress_on_a_hit(damage: Damage, *, crit: bool) -> Weights:
    """Two parts of a mixed blow may meet one Armor, so what is left of each is followed too."""
    parts = (damage, *damage.more)
    met = [part.rule.armor_type or part.rule.type for part in parts]
    armors = FrozenMap(zip(met, (part.rule.armor for part in parts), strict=True))
    so_far = Counter({(0, armors): 1})
    for index, part in enumerate(parts):
        bases, kind = _bases(part), met[index]
        if len(so_far) * len(bases) > WORK_LIMIT:
            raise Refusal("odds are unavailable for so many dice; the attack can still be rolled")
        met_again = kind in met[index + 1 :]
        following: Counter[tuple[int, FrozenMap[str, int]]] = Counter()
        for (stress, left), ways in so_far.items():
            rule = part.rule._replace(armor=left[kind])
            for base, base_ways in bases.items():
                result = work_out(rule, base, crit=crit)
                after = left.plus(kind, result.armor_after) if met_again else left
                following[stress + result.stress, after] += ways * base_ways
        so_far = following
    weights: Counter[int] = Counter()
    for (stress, _), ways in so_far.items():
        weights[stress] += ways
    return weights


@lru_cache(maxsize=16384)
def _odds(check: Check, damage: Damage | None) -> Odds:
    plain, crit = _chances(check)
    if damage is None:
        return Odds(float(plain + crit), float(crit), outcomes=((0, 1.0),))
    on_hit, on_crit = stress_on_a_hit(damage, crit=False), stress_on_a_hit(damage, crit=True)
    scale = plain.denominator * crit.denominator
    total = sum(on_hit.values()) * scale
    stress = Counter({0: int((1 - plain - crit) * total)})
    for weights, chance in ((on_hit, int(plain * scale)), (on_crit, int(crit * scale))):
        for amount, ways in weights.items():
            stress[amount] += chance * ways
    stamina = damage.rule.to_fell
    felling = sum(
        ways for amount, ways in stress.items() if stamina is not None and amount >= stamina
    )
    return Odds(
        float(plain + crit),
        float(crit),
        felling / total,
        sum(amount * ways for amount, ways in stress.items()) / total,
        outcomes=tuple((amount, ways / total) for amount, ways in sorted(stress.items()) if ways),
    )
