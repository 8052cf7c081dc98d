from collections import Counter
from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.lines import plain
from tests.support.dice import loaded
from tests.support.table import Table


def duel(resolve, damage, target, **house_rules):
    hero = {"name": "Hero", "side": "heroes", "drama": 1, "gear": ["net"], "intel": {"Foe": 1}}
    hero["attacks"] = [{"name": "Blow", "bonus": 3, "damage": damage}]
    foe = {"name": "Foe", "agility": 2, "vulnerability": "bells", **target}
    table = Table.of(hero, foe, resolve=resolve, house_rules=house_rules)
    table.do("pick hero")
    return table


def through_the_resolver(table, words):
    """Rolls the real attack once for every way that its dice can fall."""
    totals, pending = Counter(), [()]
    while pending:
        script, thrown, chance = pending.pop(), [], [Fraction(1)]

        def dice(sides, script=script, thrown=thrown, chance=chance):
            if len(thrown) >= len(script):
                pending.extend((*thrown, face) for face in range(2, sides + 1))
            thrown.append(script[len(thrown)] if len(thrown) < len(script) else 1)
            chance[0] /= sides
            return thrown[-1]

        with loaded(dice):
            answer = table.session.preview(f"attack {words}")
        result = answer.data["attack"]
        result["out"] = any("OUT" in plain(line) for line in answer.lines)
        totals.update({key: chance[0] * result[key] for key in ("hit", "crit", "out", "stress")})
    return totals


targets = st.fixed_dictionaries(
    {"stamina": st.integers(1, 12), "armor": st.integers(0, 5), "tier": st.integers(1, 2)}
)
ROLLS = {
    "stack": [
        "",
        "adv",
        "roll=12 dis boost=a",
        "overdrive",
        "exploit",
        "total=12",
        "boost=a,b d4=_,2",
    ],
    "opposed": [
        "",
        "roll=9,_ adv vs=7",
        "roll=13 vs-adv",
        "vs-total=14 exploit",
        "roll=12 overdrive",
        "vs=9 dis",
    ],
}


@settings(max_examples=settings().max_examples // 2)
@given(
    st.sampled_from([(resolve, words) for resolve in ROLLS for words in ROLLS[resolve]]),
    st.sampled_from(["", "vulnerability", "intel", "crit", "miss", "invulnerable", "mod=-4"]),
    st.sampled_from(["6", "d3*3-4"]),
    targets,
    st.sampled_from([{}, {"ties": "defender", "defense_per_tier": 3}, {"exploit_dice": "damage"}]),
)
def test_odds_equal_a_full_enumeration_through_the_resolver(roll, option, damage, target, rules):
    table = duel(roll[0], damage, target, **rules)
    words = f"foe {roll[1]} {option}"
    odds = table.odds(words)
    for key, exact in through_the_resolver(table, words).items():
        assert odds[key] == pytest.approx(float(exact), abs=1e-12)


@given(
    st.integers(0, 3),
    st.integers(0, 3),
    st.integers(0, 3),
    st.integers(1, 4),
    targets,
    st.booleans(),
)
def test_heavy_plans_equal_icepool(boosts, decreases, gap, dice, target, advantage):
    table = duel("opposed", f"{dice}d6", {**target, "tier": 1 + gap})
    words = ["foe exploit", "adv vs-adv" * advantage]
    words += [f"boost=b{n}" for n in range(boosts)] + [f"decrease=c{n}" for n in range(decreases)]
    d20 = icepool.d20.highest(2) if advantage else icepool.d20
    lead = 3 + boosts @ icepool.d4 - decreases @ icepool.d4 + gap @ icepool.d6 - d20 - 2
    outcome = icepool.map(lambda face, rest: 2 if face == 20 else int(face + rest >= 0), d20, lead)
    stress = icepool.map(
        lambda how, harm: (0, max(0, harm - target["armor"]), harm)[how], outcome, dice @ icepool.d6
    )
    expected = (
        (outcome > 0).mean(),
        (outcome == 2).mean(),
        (stress >= target["stamina"]).mean(),
        stress.mean(),
    )
    odds = table.odds(" ".join(words))
    assert [odds[key] for key in ("hit", "crit", "out", "stress")] == pytest.approx(
        [*map(float, expected)]
    )


def test_odds_change_nothing_and_ignore_the_budget():
    table = duel("opposed", "1d6!", {"stamina": 50})
    table.do("act action")
    before = table.fight, table.journal.place
    assert table.odds("foe crit")["stress"] == pytest.approx(4.2, abs=1e-6)
    assert (table.fight, table.journal.place) == before


def test_an_attack_too_large_for_odds_can_still_be_rolled():
    table = duel("stack", "1000d6", {"stamina": 5})
    assert "odds are unavailable" in table.refusal("odds foe")
    assert table.attack("foe crit")["damage"] >= 2000
