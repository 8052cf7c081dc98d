"""The forecast's use of powers, conditions and the script."""

import json
from collections import Counter

import pytest

from core.forecast.estimates import AttackChoice
from core.forecast.playout import Outcome
from core.forecast.report import forecast_json, forecast_lines
from core.forecast.runner import run_forecast
from core.forecast.tactics import PowerChoice, Tactics
from core.forecast.tally import Tally, turning_points
from core.lines import plain
from tests.support.program import scuffle
from tests.support.table import Table, write

HERO = {"name": "Hero", "side": "heroes", "stamina": 20, "attacks": ["Jab +2 2"]}
FRIEND = {"name": "Friend", "side": "heroes", "stamina": 12, "might": 2}
BOSS = {"name": "Boss", "stamina": 40, "attacks": ["Maul +8 8"]}
PEST = {"name": "Pest", "stamina": 30, "attacks": ["Nip +0 1"]}
SURE = {**HERO, "attacks": ["Jab +99 5"]}
ORDERS = pytest.mark.parametrize("order", ["picks", "track"])


def choice(table):
    """What Hero would do, and to whom."""
    fight = table.fight
    chosen = Tactics().choose(fight, fight.by_name()["Hero"])
    if isinstance(chosen, PowerChoice):
        name, targets = chosen.power.name, chosen.targets
    else:
        assert isinstance(chosen, AttackChoice)
        name, targets = chosen.weapon.name, chosen.declared.targets
    return name, *(fight.combatants[one].name for one in targets)


def forecast(table, fights=10, **options):
    *_, last = run_forecast(table.fight, fights, 1, cores=1, **options)
    return last


def figures(table, fights=10, **options):
    return forecast_json(forecast(table, fights, **options))


def uses(table):
    return {used["name"]: used["mean"] for used in figures(table)["uses"]}


def test_it_heals_the_hurt_and_the_fallen_but_not_the_scratched_or_the_dead():
    table = Table.of({**HERO, "powers": "Mend heal 6 3 uses"}, FRIEND, BOSS)
    table.do("damage friend 1")
    assert choice(table) == ("Jab", "Boss")
    table.do("damage friend 8")
    assert choice(table) == ("Mend", "Friend")
    table.do("damage friend 8", "damage hero 15")
    assert choice(table) == ("Mend", "Friend")
    table.do("dead friend")
    assert choice(table) == ("Mend", "Hero")


def test_it_stuns_the_dangerous_and_not_twice():
    stunner = {**HERO, "attacks": ["Jab +2 2", "Daze +5 0 inflict stunned 1 turn"]}
    table = Table.of(stunner, FRIEND, PEST, BOSS)
    assert choice(table) == ("Daze", "Boss")
    table.do("condition boss stunned")
    assert choice(table)[1] == "Pest"
    immune = Table.of(stunner, FRIEND, PEST, {**BOSS, "immune": "stunned"})
    assert choice(immune)[1] == "Pest"


def test_it_wards_whoever_is_in_most_danger_and_curses_an_enemy():
    table = Table.of({**HERO, "powers": "Ward inflict force field for 2"}, FRIEND, BOSS)
    assert choice(table) == ("Ward", "Friend")
    table = Table.of({**HERO, "powers": "Hex inflict blinded for 2"}, FRIEND, PEST, BOSS)
    assert choice(table) == ("Hex", "Boss")


def test_it_cures_what_harms_and_leaves_what_helps():
    table = Table.of({**HERO, "powers": "Purge clear all"}, FRIEND, BOSS)
    table.do("define poisoned", "define hasted", "condition friend hasted")
    assert choice(table) == ("Jab", "Boss")
    table.do("condition hero poisoned")
    assert choice(table) == ("Purge", "Hero")


def test_an_ultimate_waits_for_the_boss_unless_its_owner_is_about_to_fall():
    hero = {**HERO, "attacks": ["Jab +2 2", "Nova +9 20 once"]}
    table = Table.of(hero, {"name": "Thug", "stamina": 4}, {**BOSS, "arrives": 3})
    assert choice(table) == ("Jab", "Thug")
    table.do("damage hero 15")
    assert choice(table) == ("Nova", "Thug")
    assert choice(Table.of(hero, BOSS)) == ("Nova", "Boss")


@pytest.mark.parametrize(("area", "reach"), [("area", 3), ("4 targets", 4)])
def test_an_area_hits_as_many_enemies_as_it_reaches_and_no_bystander(area, reach):
    hero = {**HERO, "attacks": ["Jab +2 2", f"Blast +2 2 {area}"]}
    hostage = {"name": "Hostage", "stamina": 1, "bystander": True}
    name, *targets = choice(Table.of(hero, hostage, {**PEST, "count": 6}))
    assert (name, targets) == ("Blast", [f"Pest {n + 1}" for n in range(reach)])


@ORDERS
def test_uses_are_counted_and_a_free_power_leaves_the_action(order):
    hero = {
        **HERO,
        "attacks": ["Jab +99 1", "Nova +99 10 2 uses"],
        "powers": "Brace temp 5 free once",
    }
    table = Table.of(hero, {**PEST, "stamina": 25}, order=order)
    assert uses(table) == {"Nova": 2, "Brace": 1}


def test_a_power_that_recharges_is_used_again_when_it_is_ready():
    hero = {**HERO, "attacks": ["Jab +0 0", "Nova +99 10 recharge 3"]}
    found = figures(Table.of(hero, {"name": "Post", "stamina": 30}))
    assert (found["wins"]["heroes"], found["rounds"]) == (1, {"7": 1})


@ORDERS
def test_poison_finishes_a_fight_that_nobody_else_can(order):
    table = Table.of({**HERO, "attacks": []}, {"name": "Post", "stamina": 6}, order=order)
    table.do("condition post poisoned damage=2")
    assert figures(table)["wins"]["heroes"] == 1


@ORDERS
def test_a_fight_in_which_nobody_can_act_ends(order):
    table = Table.of(HERO, BOSS, order=order, conditions="stunned")
    table.do("condition all stunned")
    assert figures(table, fights=1)["unfinished"] == 1
    table.do("trigger at 9: win villains")
    assert figures(table, fights=1)["wins"]["villains"] == 1


@ORDERS
def test_latecomers_arrive_fight_and_are_reported_by_name(order):
    ninjas = {"name": "Ninja", "count": 2, "stamina": 5, "arrives": 6}
    table = Table.of(
        SURE, {"name": "Post", "stamina": 5}, ninjas, order=order,
        triggers=["Post out: add Imp stamina=1"],
    )  # fmt: skip
    found = figures(table)
    assert found["arrived"] == {"Ninja 1": 1, "Ninja 2": 1, "Imp": 1}
    assert found["out"] == {"Hero": 0, "Post": 1, "Ninja 1": 1, "Ninja 2": 1, "Imp": 1}
    assert found["triggers"] == [{"cause": "Post Out", "fired": 1}]


def test_it_goes_for_the_objective_and_says_how_it_won():
    engine = {"name": "Engine", "stamina": 10, "object": True}
    crate = {"name": "Crate", "stamina": 1, "object": True}
    triggers = ["Engine out: win heroes", "at 4: win villains"]
    result = forecast(Table.of(SURE, crate, engine, PEST, triggers=triggers))
    assert forecast_json(result)["endings"] == [{"side": "heroes", "by": "Engine Out", "share": 1}]
    assert "100% heroes · Engine Out" in "\n".join(map(plain, forecast_lines(result)))
    late = figures(Table.of(SURE, {**engine, "stamina": 100}, PEST, triggers=triggers))
    assert late["endings"] == [{"side": "villains", "by": "round 4", "share": 1}]


def test_it_spares_bystanders_and_anyone_who_must_be_taken_alive():
    hostage = {"name": "Hostage", "side": "civilians", "stamina": 1, "bystander": True}
    found = figures(Table.of(SURE, hostage, PEST, triggers=["Hostage out: win villains"]))
    assert (found["out"]["Hostage"], found["wins"]) == (0, {"heroes": 1, "villains": 0})
    witness = {"name": "Witness", "stamina": 1}
    table = Table.of(SURE, witness, PEST, triggers=["Witness out: win villains"])
    assert choice(table) == ("Jab", "Pest")


def test_it_states_only_the_tactics_that_bear_on_the_fight():
    hero = {**HERO, "powers": ["Mend heal 2", 'Blink "Is elsewhere"']}
    said = " ".join(figures(Table.of(hero, BOSS))["tactics"])
    assert "They heal" in said and "for want of numbers: Blink" in said and "stun" not in said


@pytest.mark.parametrize(
    ("stamina", "lengths"),
    [({"stamina": "1d3*5"}, ["1", "2", "3"]), ({"stamina": 10, "stamina_dice": "1d3*5"}, ["2"])],
)
def test_stamina_dice_are_rolled_anew_for_each_fight_from_a_file(stamina, lengths):
    path = write(SURE, {"name": "Post", **stamina})
    printed = scuffle("forecast", path, "--json", "--fights", 40, "--seed", 1)
    assert list(json.loads(printed.stdout)["rounds"]) == lengths


def test_loose_tactics_spread_the_blows():
    cast = ({**FRIEND, "count": 4, "stamina": 6, "might": 3}, {**BOSS, "stamina": 20})
    sharp = figures(Table.of(*cast), 60)
    loose = figures(Table.of(*cast), 60, tactics="loose")
    risks = [[found["out"][f"Friend {n}"] for n in (1, 4)] for found in (sharp, loose)]
    assert risks[0][0] - risks[0][1] > 0.4 and abs(risks[1][0] - risks[1][1]) < 0.25
    assert sharp["most_at_risk"] == "Friend 1"


def test_it_names_the_fall_that_decides_the_fight():
    ace = {**FRIEND, "name": "Ace", "stamina": 4, "attacks": ["Lance +99 10"]}
    wall = {**FRIEND, "name": "Wall", "stamina": 30, "might": 0}
    found = figures(Table.of(ace, wall, {**BOSS, "attacks": ["Maul -6 8"]}), 150)
    point = found["decided_by"][0]
    assert point["name"] == "Ace" and point["wins_if"] < 0.3 < 0.5 < point["wins_otherwise"]


def test_a_hero_whose_fall_goes_with_winning_is_not_said_to_decide_it():
    fight = Table.of(HERO, BOSS).fight

    def named(fallen):
        tally = Tally()
        for winner, went_out in [("heroes", {fallen: 1}), ("villains", {})] * 20:
            tally.add(Outcome(winner, 4, went_out, None, (), {}, Counter(), {}))
        return [point.name for point in turning_points(fight, tally)]

    assert (named("Boss"), named("Hero")) == (["Boss"], [])


def test_a_shield_comes_before_the_roll_and_what_fires_by_itself_is_listed():
    powers = [
        "Shield when attacked inflict wall 1 turn self 99 uses",
        "Thorns when hit 1 damage to attacker",
    ]
    hero = {**HERO, "stamina": 1, "powers": powers}
    table = Table.of(
        hero, {**BOSS, "stamina": 9}, first="villains", conditions={"wall": {"armor": 99}}
    )
    result = forecast(table)
    assert forecast_json(result)["wins"]["heroes"] > 0.5  # only a crit gets through
    assert "Thorns" in "".join(map(plain, forecast_lines(result)))


@ORDERS
def test_they_move_to_reach_a_target_and_the_forecast_says_so(order):
    cast = {**SURE, "place": "street"}, {**PEST, "place": "roof", "attacks": "Dart +0 0 ranged"}
    result = forecast(Table.of(*cast, order=order, places="street, roof"))
    assert forecast_json(result)["wins"]["heroes"] == 1
    assert "move only to reach" in "".join(map(plain, forecast_lines(result)))


def test_an_area_attack_falls_on_one_place():
    hero = {**HERO, "place": "street", "attacks": "Gust +2 2 ranged area"}
    pests = {**PEST, "count": 2, "place": "roof"}, {**PEST, "name": "Rat", "place": "street"}
    assert choice(Table.of(hero, *pests, places="street, roof")) == ("Gust", "Pest 1", "Pest 2")
