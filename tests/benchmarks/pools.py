"""The odds of an exchange of pools."""

import icepool

from core.commands.attack_commands import declare
from core.commands.parser import parse
from core.dice.pool_odds import _highest, _sum_from_zero, pool_chances
from core.games.hardships import odds
from core.powers.using import look_ahead
from tests.benchmarks.measuring import spread, timed
from tests.support.table import Table

_EXCHANGE = "foe hardships=2 react=parry"


def _icepools_chance_to_hit():
    exploding = icepool.d10.explode(depth=9)
    attack = exploding.highest(10, 5) - 2 @ exploding
    return float((attack >= exploding.highest(8, 4)).probability(True))


def pool_odds():
    """10k5 with two Hardships against a parry of 8k4, as typed. Goal: 20 ms uncached."""
    hero = {"name": "Hero", "side": "heroes", "initiative": 9, "attacks": "Sword 10k5 5"}
    foe = {"name": "Foe", "initiative": 1, "wound_level": 14, "attacks": "Axe 8k4 5"}
    house_rules = {"ties": "attacker", "defense_floor": False}
    table = Table.of(hero, foe, rules="hardships", resolve="pool", house_rules=house_rules)
    assert abs(table.odds(_EXCHANGE)["hit"] - _icepools_chance_to_hit()) < 1e-8

    def one_plan():
        declared = declare(parse(f"attack {_EXCHANGE}", table.journal).arguments)
        return odds.odds_of(table.fight, look_ahead(table.fight, declared).strikes[0])

    def uncached(work):
        times = []
        for _ in range(50):
            for cached in (pool_chances, _highest, _sum_from_zero):
                cached.cache_clear()
            odds._levels_of_success.cache_clear()
            times.append(timed(work))
        return spread(times)

    def icepool_uncached():
        icepool.evaluator.sum_evaluator._cache.clear()
        return timed(_icepools_chance_to_hit)

    yield f"Scuffle, hit, Injury and Wound {uncached(one_plan)}"
    yield f"Scuffle, also pricing an AP of Aim {uncached(lambda: table.odds(_EXCHANGE))}"
    yield f"icepool, the hit alone {spread([icepool_uncached() for _ in range(5)])}"
