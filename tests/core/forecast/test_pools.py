"""The forecast of fights under the pool."""

import pytest

from core.files import disk
from core.forecast.report import forecast_json, forecast_lines
from core.forecast.runner import run_forecast
from core.forecast.tactics import Tactics
from core.lines import plain
from tests.support.table import Table

HERO = {
    "name": "Hero", "side": "heroes", "wound_level": 14, "defense": 12, "initiative": 99,
    "attacks": "Sword 5k3 5", "pools": {"resilience": "5k3", "falter": "4k3"},
}  # fmt: skip
ORC = {"name": "Orc", "wound_level": 11, "defense": 10, "out_at": 1, "attacks": "Axe 4k3 4"}


def table_of(*cast, **setup):
    return Table.of(*cast, rules="hardships", resolve="pool", **setup)


def forecast(table, fights):
    *_, last = run_forecast(table.fight, fights, 1, cores=1)
    return last


def choice(table):
    return Tactics().choose(table.fight, table.fight.by_name()["Hero"])


@pytest.mark.parametrize("order", ["picks", "track"])
def test_a_first_blow_fells_as_often_as_the_odds_say(order):
    ends = "at 2: win villains" if order == "picks" else "at 1: win villains"
    table = table_of(HERO, {**ORC, "attacks": []}, order=order, triggers=[ends])
    (tally,) = forecast(table, 400).tallies
    low, high = tally.interval(tally.went_out["Orc"])
    assert low < table.odds("orc by=hero")["out"] < high


@pytest.mark.parametrize(
    ("orc", "sword", "reaction"),
    [
        ({"attacks": "Axe 1k1 0", "pools": {"dodge": "8k4"}}, "Sword 5k3 5", "Dodge"),
        ({"attacks": "Axe 1k1 0", "pools": {"parry": "8k4"}}, "Sword 5k3 5", "Block/Parry"),
        ({"attacks": "Axe 10k8 9"}, "Sword 5k3 5", "Counterstrike"),
        ({"attacks": "Axe 1k1 0", "pools": {"dodge": "8k4"}}, "Bow 5k3 5 ranged", None),
        ({"attacks": "Axe 5k3 5", "armor": 60}, "Sword 5k3 5", None),
    ],
)
def test_a_target_takes_the_reaction_that_pays_if_there_is_one(orc, sword, reaction):
    table = table_of({**HERO, "attacks": sword}, {**ORC, **orc})
    assert choice(table).declared.reaction.action == reaction


def test_someone_who_is_losing_their_turns_does_not_react():
    table = table_of(HERO, {**ORC, "attacks": [], "pools": {"dodge": "8k4"}}, conditions="stunned")
    table.do("condition orc stunned")
    assert choice(table).declared.reaction.action is None


def test_fate_is_spent_where_it_helps():
    lucky = {**HERO, "counters": {"Fate": 1}}
    assert choice(table_of(lucky, {**ORC, "defense": 20})).declared.options == {"fate": 1}
    assert choice(table_of(lucky, {**ORC, "defense": 0, "wound_level": 2})).declared.options == {}


def test_it_speaks_of_injuries_and_wounds_and_never_of_stamina():
    result = forecast(Table.open(disk.examples()["wolf-ford"]), 2)
    text, figures = "\n".join(map(plain, forecast_lines(result))), forecast_json(result)
    assert "Injuries, " in text and "Stamina" not in text and "Stress" not in text
    assert figures["wounds"]["Raider 1"] <= figures["out"]["Raider 1"]
    assert figures["wounds"]["Gorran"] > 0


def test_it_says_what_the_sheets_lack_and_makes_the_rolls_that_are_left_to_the_table():
    bare = {"name": "Hero", "side": "heroes", "wound_level": 14, "defense": 5}
    figures = forecast_json(forecast(table_of(bare, {**ORC, "attacks": "Axe 6k3 9"}), 10))
    assert figures["wins"]["villains"] == 1 and figures["wounds"]["Hero"] >= 1
    assert figures["caveats"] == [
        "No attack with a pool, so never attacks: Hero.",
        "No pool for a Death or Falter Roll, so rolls 4k3: Hero.",
    ]


def test_someone_who_can_no_longer_hit_gives_up_instead_of_being_beaten_for_ever():
    unkillable = {**HERO, "attacks": "Twig 2k2 0", "pools": {"resilience": "10k10+99"}}
    orc = {**ORC, "attacks": "Axe 5k3 4", "defense": 99}
    figures = forecast_json(forecast(table_of(unkillable, orc), 5))
    assert figures["out"]["Hero"] == 1 and figures["injuries"]["Hero"] <= 4


def test_a_healer_mends_injuries_when_that_beats_attacking():
    table = table_of({**HERO, "powers": "Mend heal 2 once"}, {**ORC, "defense": 35})
    assert choice(table).weapon.name == "Sword"
    table.do("count hero Injuries 2")
    assert choice(table).power.name == "Mend"
