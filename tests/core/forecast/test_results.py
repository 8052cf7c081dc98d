from collections import Counter
from functools import cache

import pytest

from core.errors import Refusal
from core.files import disk
from core.forecast import playout
from core.forecast.report import forecast_json, forecast_lines, who_wins
from core.forecast.runner import run_forecast
from core.forecast.tactics import Tactics
from core.lines import plain
from tests.support.table import MAYA, VEX, Table


def result(table, fights=60, seed=1, cores=1):
    *_, last = run_forecast(table.fight, fights, seed, cores=cores)
    return last


def duelist(name, side, stamina, bonus):
    return {
        "name": name,
        "side": side,
        "stamina": stamina,
        "defense": 12,
        "might": 2,
        "attack_bonus": bonus,
    }


@pytest.mark.parametrize("order", ["picks", "track"])
def test_a_duel_matches_its_exact_solution(order):
    hero = {0: 9 / 20, 2: 10 / 20, 4: 1 / 20}  # +2 against 12; a crit doubles
    foe = {0: 7 / 20, 2: 12 / 20, 4: 1 / 20}

    @cache
    def hero_wins(mine, theirs):
        total = 0.0
        for dealt, chance in hero.items():
            if dealt >= theirs:
                total += chance
                continue
            for taken, their_chance in foe.items():
                if (dealt or taken) and taken < mine:
                    total += chance * their_chance * hero_wins(mine - taken, theirs - dealt)
        return total / (1 - hero[0] * foe[0])

    cast = (
        {**duelist("Hero", "heroes", 6, 2), "initiative": 2},
        {**duelist("Foe", "villains", 5, 4), "initiative": 1},
    )
    figures = forecast_json(result(Table.of(*cast, order=order, resolve="stack"), fights=2000))
    low, high = figures["intervals"]["heroes"]
    assert low < hero_wins(6, 5) < high and high - low < 0.05
    assert figures["out"]["Foe"] == figures["wins"]["heroes"]
    assert sum(figures["rounds"].values()) == pytest.approx(1)


def test_one_seed_gives_one_answer_on_any_number_of_cores():
    table = Table.open(disk.examples()["night-train"])
    assert forecast_json(result(table, cores=1)) == forecast_json(result(table, cores=3))
    assert forecast_json(result(table, seed=2))["out"] != forecast_json(result(table))["out"]


@pytest.mark.parametrize("example", ["glass-tyrant", "night-train", "lighthouse", "zero-hour"])
def test_remembered_plans_change_no_outcome(example, monkeypatch):
    table = Table.open(disk.examples()[example])
    table.do("condition heroes afraid for=2", "condition villains suppressed for=1")
    choose, conclude = Tactics.choose, playout.conclude

    def after_every_turn():
        fights = []

        def recorded(play):
            fights.append(conclude(play))
            return fights[-1]

        monkeypatch.setattr(playout, "conclude", recorded)
        result(table, fights=3)
        return fights

    remembered = after_every_turn()
    monkeypatch.setattr(Tactics, "choose", lambda _, fight, actor: choose(Tactics(), fight, actor))
    afresh = after_every_turn()
    assert len(remembered) == len(afresh) > 8
    assert all(one == other for one, other in zip(remembered, afresh, strict=True))


def test_homework_is_worth_something():
    forecast = result(Table.open(disk.examples()["glass-tyrant"]))
    figures = forecast_json(forecast)
    assert figures["wins"]["heroes"] > figures["without_prep"]["wins"]["heroes"] + 0.3
    text = "\n".join(map(plain, forecast_lines(forecast)))
    assert "Without the heroes' prep" in text and "Tactics" in text
    assert "their Intel and gear are worth +" in text


@pytest.mark.parametrize(
    ("with_prep", "said"),
    [(14, "no clear difference"), (26, "no clear difference"), (35, "are worth +25 points")],
)
def test_a_difference_that_chance_could_make_is_not_called_the_worth_of_prep(with_prep, said):
    forecast = result(Table.open(disk.examples()["glass-tyrant"]), fights=1)
    for tally, wins in zip(forecast.tallies, (with_prep, 20), strict=True):
        tally.fights, tally.wins = 60, Counter(heroes=wins, villains=60 - wins)
    assert said in "\n".join(map(plain, who_wins(forecast)))


def test_it_starts_from_the_present_and_takes_second_wind():
    table = Table.of({**MAYA, "might": 50, "drama": 1, "attack_bonus": 99}, VEX)
    table.do("pick maya", "damage maya 50")
    figures = forecast_json(result(table))
    assert (figures["wins"]["heroes"], figures["rounds"]) == (1, {"1": 1})


@pytest.mark.parametrize("obstacle", [{"immune": "physical"}, {"stamina": 100_000}])
def test_a_fight_that_nobody_can_win_is_unfinished(obstacle):
    figures = forecast_json(result(Table.of({**MAYA, **obstacle}, {**VEX, **obstacle}), fights=3))
    assert (figures["wins"], figures["unfinished"]) == ({"heroes": 0, "villains": 0}, 1)


def test_an_asset_makes_an_immune_tier_beatable():
    table = Table.of({**MAYA, "might": 200}, {**VEX, "tier": 4, "might": 0}, assets="crane")
    assert forecast_json(result(table))["wins"]["heroes"] == 1


def test_manual_has_no_dice_to_play_out():
    with pytest.raises(Refusal, match=r"no dice to play out.*resolve: opposed"):
        result(Table.of(MAYA, VEX, rules="hardships"))
