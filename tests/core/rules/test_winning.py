"""Countdowns, wins that lapse, and removals, at the table and in the forecast."""

import pytest

from tests.support.program import answers, scuffle
from tests.support.table import Table, write

MAYA = {"name": "Maya", "side": "heroes", "stamina": 99, "attacks": "Fist +30 9"}
BOSS = {"name": "Boss", "stamina": 5, "will": 9}
THUG = {"name": "Thug", "stamina": 99}
ENGINE = {"name": "Engine", "stamina": 999, "object": True}
RIDERS = {"name": "Rider", "count": 3, "stamina": 3, "bystander": True}
COUNTDOWN = "at 3: win villains"


def forecast(path):
    (report,) = answers(scuffle("forecast", path, "--json", "--fights", 5, "--seed", 1))
    return report


@pytest.mark.parametrize(
    ("foes", "triggers", "winner"),
    [
        ([BOSS], [COUNTDOWN], "heroes"),
        ([BOSS, ENGINE], [COUNTDOWN, "Engine out: win heroes"], "villains"),
        ([ENGINE], [COUNTDOWN], "villains"),
    ],
)
def test_a_countdown_stops_with_its_side_unless_a_goal_is_unmet(foes, triggers, winner):
    path = write(MAYA, *foes, triggers=triggers)
    table = Table.open(path)
    if BOSS in foes:
        table.do("out boss")
    assert table.state["winner"] == ("heroes" if winner == "heroes" else None)
    table.do(*["wait"] * 4)
    assert table.state["winner"] == winner
    assert forecast(path)["wins"][winner] == 1


@pytest.mark.parametrize("cause", ["Boss out", "Boss at 0"])
def test_a_win_lapses_with_its_cause_and_can_be_won_again(cause):
    triggers = [f"{cause}: drama maya 1; win heroes"]
    table = Table.of(MAYA, {**BOSS, "drama": 1}, THUG, triggers=triggers)
    table.do("damage boss 9")
    assert "The win has lapsed" in table.do("second-wind boss")
    assert table.state["winner"] is None
    table.do("damage boss 9")
    assert (table.state["winner"], table["Maya"]["drama"]) == ("heroes", 1)


def test_a_win_lapses_in_a_saved_fight_and_the_next_one_stands():
    table = Table.of(MAYA, BOSS, THUG, triggers=["Boss out: win heroes", COUNTDOWN])
    table.do("out boss", "wait", "wait", "save saved.yaml")
    table = Table.open("saved.yaml")
    assert table.state["winner"] == "heroes"
    table.do("revive boss")
    assert table.state["winner"] == "villains"


def test_a_win_outlasts_a_removal_and_its_own_commands():
    table = Table.of(MAYA, BOSS, THUG, triggers=["Boss out: revive boss; win heroes"])
    table.do("out boss", "wait", "remove boss")
    assert table.state["winner"] == "heroes"


def test_the_forecast_takes_the_second_wind_that_undoes_a_win():
    path = write(MAYA, {**BOSS, "drama": 1}, THUG, triggers=["Boss out: win heroes"])
    assert list(forecast(path)["rounds"]) == ["2"]


def test_a_removal_fires_no_trigger_but_the_next_fall_does():
    table = Table.of(MAYA, BOSS, RIDERS, triggers=["Rider out: win villains"])
    table.do("out rider1", "out rider2", "remove rider3", "wait", "save saved.yaml")
    assert table.state["winner"] is None
    table = Table.open("saved.yaml")
    assert table.state["winner"] is None
    table.do("revive rider2", "out rider2")
    assert table.state["winner"] == "villains"


def test_a_copy_who_is_given_a_name_is_still_one_of_the_group():
    hero = {"name": "Maya", "side": "heroes"}
    table = Table.of(hero, {"name": "Guard", "count": 2}, triggers=["Guard out: win heroes"])
    table.do("rename guard1 Sal", "out guard2")
    assert not table.fight.clock.winner
    table.do("out sal")
    assert table.fight.clock.winner == "heroes"


def test_whom_a_trigger_watches_does_not_depend_on_an_earlier_fight():
    hero, win = {"name": "Maya", "side": "heroes"}, ["Sentry out: win heroes"]
    stranger = Table.of(hero, {"name": "Sal"}, {"name": "Sentry 2"}, triggers=win)
    stranger.do("out sentry2")
    renamed = Table.of(hero, {"name": "Sentry", "count": 2}, triggers=win)
    renamed.do("rename sentry1 Sal", "out sentry2")
    assert (stranger.fight.clock.winner, renamed.fight.clock.winner) == ("heroes", None)
