"""The exact chances of a d20's strike."""

from collections import Counter, defaultdict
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


def _as_it_ends(strike: D20Strike) -> Check:
    return strike.check._replace(ruling="miss") if strike.spared_by else strike.check


def odds_of(strike: D20Strike) -> Odds:
    then = strike.then
    odds = _odds(
        _as_it_ends(strike),
        strike.damage,
        strike.on_a_miss,
        then and _stress(_as_it_ends(then), then.damage, then.on_a_miss, None),
    )
    if strike.inflicts:
        return replace(odds, inflict=odds.hit if strike.inflicts.lands else 0.0)
    if then and then.inflicts:
        return replace(odds, inflict=odds.hit * (odds_of(then).inflict or 0))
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


def _bases(part: Damage, *, crit: bool) -> Weights:
    rolled = distribution(Sum(((1, part.dice(crit=crit).root), *_unrolled(part.extra))))
    return {base + _fixed(part.extra): ways for base, ways in rolled.items()}


def stress_on_a_hit(damage: Damage, *, crit: bool) -> Weights:
    """Two parts of a mixed blow may meet one Armor, so what is left of each is followed too."""
    parts = (damage, *damage.more)
    met = [part.rule.armor_type or part.rule.type for part in parts]
    armors = FrozenMap(zip(met, (part.rule.armor for part in parts), strict=True))
    so_far = Counter({(0, armors): 1})
    for index, part in enumerate(parts):
        bases, kind = _bases(part, crit=crit), met[index]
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


_Chances = tuple[tuple[int, Fraction], ...]
"""Each amount of Stress, with its chance."""


@lru_cache(maxsize=4096)
def _stress(
    check: Check, damage: Damage | None, on_a_miss: Damage | None, then: _Chances | None
) -> _Chances:
    plain, crit = _chances(check)
    ways_it_goes = (
        (1 - plain - crit, on_a_miss, False, None),
        (plain, damage, False, then),
        (crit, damage, True, then),
    )
    stress: defaultdict[int, Fraction] = defaultdict(Fraction)
    for chance, dealt, is_a_crit, more in ways_it_goes:
        weights = stress_on_a_hit(dealt, crit=is_a_crit) if dealt and chance else {0: 1}
        total = sum(weights.values())
        for added, added_chance in more or ((0, 1),):
            share = chance * added_chance / total
            for amount, ways in weights.items():
                stress[amount + added] += share * ways
    return tuple(pair for pair in sorted(stress.items()) if pair[1])


@lru_cache(maxsize=16384)
def _odds(
    check: Check, damage: Damage | None, on_a_miss: Damage | None, then: _Chances | None
) -> Odds:
    plain, crit = _chances(check)
    stress = _stress(check, damage, on_a_miss, then)
    stamina = damage.rule.to_fell if damage else None
    return Odds(
        float(plain + crit),
        float(crit),
        float(
            sum(chance for amount, chance in stress if stamina is not None and amount >= stamina)
        ),
        float(sum(amount * chance for amount, chance in stress)),
        outcomes=tuple((amount, float(chance)) for amount, chance in stress),
    )
