"""The exact chances of an exchange."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache

from core.attack.plan import Odds
from core.dice.distribution import distribution
from core.dice.notation import Pool, Sum
from core.dice.pool_odds import Chances, certain, from_weights, higher, plus, pool_chances
from core.errors import Refusal
from core.games.hardships import wounds
from core.games.hardships.pools import Location, PoolCheck, how_many, location_of
from core.games.hardships.strike import Blade, Defense, PoolStrike
from core.model.combatant import DueRoll
from core.model.fight import Fight
from core.model.results import Term
from core.model.wounds import Levels, needed_for
from core.rules.harm import takes_wounds

_LOCATIONS = Counter(map(location_of, range(1, 11)))
_MOST_DAMAGES = 60
_MOST_EXTRA_DICE = 12


@dataclass(frozen=True)
class PoolOdds(Odds):
    """`out` counts the Death Roll if Scuffle would make it, and a crit is only the GM's ruling."""

    injury: float = 0.0
    wound: float = 0.0  # mortal ones included
    mortal: float = 0.0
    counter: float | None = None  # that the reaction hits the attacker


def _terms(terms: tuple[Term, ...]) -> Chances:
    fixed = sum(term.value or 0 for term in terms)
    dice = tuple((1, Pool(1, term.sides, 1)) for term in terms if term.value is None)
    if len(dice) > _MOST_EXTRA_DICE:
        raise Refusal("odds are unavailable for so many dice; the attack can still be rolled")
    return from_weights(distribution(Sum(dice))).shifted(fixed) if dice else certain(fixed)


def check_chances(check: PoolCheck) -> Chances:
    if check.called is not None:
        return certain(check.called)
    if not check.pool:
        raise Refusal("there are no odds without a pool or a total")
    pool, terms = check.dice()
    hardships = how_many(check.hardships)
    rolled = pool_chances(pool.count, pool.keep, explodes=pool.explodes, hardships=hardships)
    return plus(rolled, _terms(terms)) if terms else rolled


def _defense_chances(defense: Defense) -> Chances:
    base = _terms(defense.base)
    if not defense.reaction:
        return base
    reaction = check_chances(defense.reaction)
    return higher(base, reaction) if defense.floor else reaction


def _by_location(
    attack: Chances, blade: Blade, by_digit: bool
) -> list[tuple[Chances, dict[Location, float]]]:
    """Parts of the attack's chances, each with where its hits land."""
    if blade.location:
        return [(attack, {blade.location: 1.0})]
    if not by_digit:
        return [(attack, {place: faces / 10 for place, faces in _LOCATIONS.items()})]
    parts: list[tuple[Chances, dict[Location, float]]] = []
    for place in _LOCATIONS:
        each = (
            chance if location_of(abs(total) % 10 or 10) == place else 0.0
            for total, chance in attack.items()
        )
        parts.append((Chances(attack.lowest, tuple(each)), {place: 1.0}))
    return parts


@lru_cache(maxsize=4096)
def _levels_of_success(strike: PoolStrike, by_digit: bool) -> tuple[float, dict[int, float]]:
    """The chance of a hit, and of each final LoS."""
    if strike.ruling == "miss":
        return 0.0, {}
    attack = against = certain(0)
    if not strike.ruling or strike.attack.called is not None:
        attack, against = check_chances(strike.attack), _defense_chances(strike.defense).negated()
    else:
        by_digit = False  # there is no total to take a digit from
    always = bool(strike.ruling) or strike.defense.helpless
    if not (blade := strike.blade):
        return 1.0 if always else 1 - plus(attack, against).below(strike.margin), {}
    damages = distribution(blade.damage.root)
    if len(damages) > _MOST_DAMAGES:
        raise Refusal("odds are unavailable for so much damage; the attack can still be rolled")
    hit, ways = 0.0, sum(damages.values())
    levels: dict[int, float] = {}
    for part, places in _by_location(attack, blade, by_digit):
        for lead, chance in plus(part, against).items():
            if not (always or lead >= strike.margin):
                continue
            hit += chance
            for damage, damage_ways in damages.items():
                for place, share in places.items():
                    los = blade.rule.final(max(0, lead), damage, place)
                    levels[los] = levels.get(los, 0.0) + chance * share * damage_ways / ways
    return min(1.0, hit), levels


def _counter_chance(strike: PoolStrike) -> float | None:
    if not (strike.counter and strike.defense.reaction) or strike.ruling:
        return None
    lead = plus(check_chances(strike.attack), check_chances(strike.defense.reaction).negated())
    return lead.below(strike.margin)


def odds_of(fight: Fight, strike: PoolStrike) -> PoolOdds:
    target = fight.combatants[strike.target]
    # Who is hit, and what it inflicts, change none of the chances, so like strikes share them.
    alike = strike._replace(target=0, counter=None, inflicts=None)
    hit, by_los = _levels_of_success(alike, fight.setup.house_rules.location == "digit")
    odds = PoolOdds(hit, counter=_counter_chance(strike), crit=float(strike.ruling == "crit"))
    if strike.inflicts:
        odds = replace(odds, inflict=hit if strike.inflicts.lands else 0.0)
    if not takes_wounds(fight, target):
        if target.stamina is None:
            return odds
        felling = sum(
            chance for los, chance in by_los.items() if los >= target.stamina + target.temp
        )
        return replace(
            odds, out=felling, stress=sum(los * chance for los, chance in by_los.items())
        )
    levels = Levels.of(target.sheet.wound_level or 0)
    harms = dict.fromkeys(("none", "injury", "wound", "mortal"), 0.0)
    for los, chance in by_los.items():
        harms[levels.harm(los)] += chance
    return replace(
        odds,
        injury=harms["injury"],
        wound=harms["wound"] + harms["mortal"],
        mortal=harms["mortal"],
        out=_chance_of_out(fight, strike.target, levels, by_los),
    )


def _chance_of_out(fight: Fight, target_id: int, levels: Levels, by_los: dict[int, float]) -> float:
    target = fight.combatants[target_id]
    wounding = {los: chance for los, chance in by_los.items() if los >= levels.wound}
    if wounds.is_dropped_by_a_wound(target):
        return sum(wounding.values())
    check = wounds.survival_check(fight, target, "Death")
    death_roll = check_chances(check) if check.pool else None
    rolls_from = levels.wound if wounds.is_past_threshold(target) else levels.mortal
    above_los = needed_for(fight.setup, DueRoll(name="Death", los=0))
    out = 0.0
    for los, chance in wounding.items():
        if levels.kills(los):
            out += chance
        elif death_roll and los >= rolls_from:
            out += chance * death_roll.below(los + above_los)
    return out
