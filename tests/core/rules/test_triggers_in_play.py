"""Conditions, waits and triggers do what their words lead a GM to expect."""

import pytest

from core.errors import UnusableFile
from core.files.encounters.reader import read_encounter
from core.players.projection import project
from tests.support.program import ROOT, scuffle
from tests.support.table import MAYA, ROOK, Table, write

QUEEN = {"name": "Queen", "stamina": 40}
DRONES = {"name": "Drone", "count": 2, "stamina": 3, "arrives": "later"}
KIDS = {"name": "Kid", "count": 2, "stamina": 3, "bystander": True}
ORDERS = ["picks", "track"]


def warnings(table, command):
    return "\n".join(table.answer(command).warnings)


def checked(*combatants, **setup):
    result = scuffle("check", write(*combatants, **setup))
    assert result.returncode == 0, result.stderr
    return result.stderr


@pytest.mark.parametrize("line", ["condition queen shielded", "set queen conditions=shielded"])
def test_a_trigger_takes_the_stock_definition(line):
    table = Table.of(MAYA, QUEEN, triggers=[f"Queen at 30: {line}"])
    table.do("damage queen 10")
    assert table["Queen"]["armor"] == {"physical": 3}


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("how", ["attack queen crit by=maya", "condition queen poisoned rounds=3"])
def test_three_rounds_tick_three_times_under_either_order(order, how):
    adder = {**MAYA, "attacks": "Fangs +5 0 inflict poisoned for 3 rounds"}
    table = Table.of(adder, QUEEN, order=order)
    assert not warnings(table, how)
    table.do(*["wait"] * 5)
    assert (table["Queen"]["stamina"], table["Queen"]["conditions"]) == (34, [])


@pytest.mark.parametrize("side", [{}, {"side": "heroes"}, {"side": "villains"}])
def test_bystanders_are_in_no_fighting_side(side):
    table = Table.of(MAYA, QUEEN, KIDS | side, triggers=["villains out: say Done"])
    table.do("damage villains 1", "damage heroes 1")
    assert table["Kid 1"]["stamina"] == 3
    table.do("damage bystanders 1")
    assert (table["Kid 2"]["stamina"], table["Queen"]["stamina"]) == (2, 39)
    assert "Kid 1 (bystanders)" in table.do("show")
    view = project(table.journal)
    assert (view.figures[-1].side, view.sides) == (
        "bystanders",
        ("heroes", "villains", "bystanders"),
    )
    assert "Done" in table.do("out queen")


def test_a_side_of_bystanders_alone_keeps_its_name():
    table = Table.of(MAYA, QUEEN, KIDS | {"side": "civilians"})
    table.do("damage civilians 1")
    assert "Kid 1 (civilians): Stamina 2/3" in table.do("show")


@pytest.mark.parametrize("order", ORDERS)
def test_those_who_arrive_later_wait_to_be_called(order):
    table = Table.of(MAYA, QUEEN, DRONES, order=order, triggers=["Queen at half: arrive drones"])
    table.do("wait", "damage queen 19", "save saved.yaml")
    assert table.fight.clock.round == 2
    table = Table.open("saved.yaml")
    assert "Waiting for later: Drone ×2" in table.do("show")
    assert "Drone 2 joins" in table.do("damage queen 1")


def test_someone_whom_nothing_will_call_does_not_keep_the_fight_open():
    table = Table.of(MAYA, QUEEN, DRONES)
    table.do("out queen")
    assert table.state["winner"] == "heroes"
    table.do("trigger at 4: arrive drones")
    assert table.state["winner"] is None


@pytest.mark.parametrize(("order", "stops"), [("picks", [4, 19, 20]), ("track", [4, 15, 20])])
def test_a_wait_stops_at_a_timed_trigger_and_short_of_a_deadline(order, stops):
    triggers = ["at 4: say Tick", "at 20: villains win"]
    table = Table.of(MAYA, QUEEN, DRONES | {"arrives": 99}, order=order, triggers=triggers)
    for stop in stops:
        assert table.state["winner"] is None
        assert f" {stop}\n" in table.do("wait") + "\n"
    assert table.state["winner"] == "villains"


@pytest.mark.parametrize("resolve", ["opposed", "stack"])
@pytest.mark.parametrize(("deals", "same"), [(2, "1d6+2"), (-2, "1d6-2")])
def test_a_condition_changes_the_damage_dealt_and_the_odds(resolve, deals, same):
    table = Table.of({**MAYA, "attacks": "Axe +3 1d6"}, QUEEN, resolve=resolve)
    expected = table.odds(f"queen by=maya damage={same}")
    table.do(f"condition maya raging deals={deals}")
    assert table.odds("queen by=maya") == expected
    assert " raging = " in table.do("attack queen by=maya roll=19 vs-mod=-30 damage=5")
    assert table["Queen"]["stamina"] == 35 - deals


@pytest.mark.parametrize("damage", [0, 2])
@pytest.mark.parametrize(("tier", "lands"), [(3, True), (5, False)])
def test_a_tier_gap_that_stops_all_damage_stops_the_condition(damage, tier, lands):
    darts = {**MAYA, "attacks": f"Dart +5 {damage} inflict poisoned for 3"}
    table = Table.of(darts, QUEEN | {"tier": tier}, rules="gods")
    assert bool(table.odds("queen by=maya")["inflict"]) == lands
    assert ("Cannot hurt" in table.do("odds queen by=maya")) != lands
    table.do("attack queen by=maya crit")
    assert bool(table["Queen"]["conditions"]) == lands


@pytest.mark.parametrize(("turns", "in_round", "left"), [(1, 1, 2), (3, 2, 3), (4, 2, 2)])
def test_a_stun_costs_a_boss_as_many_turns_as_it_says(turns, in_round, left):
    table = Table.of(MAYA, QUEEN | {"turns": 3})
    log = table.do(f"condition queen stunned turns={turns} define=stock")
    while table["Queen"]["conditions"]:
        log += table.do("skip maya")
    assert log.count("loses a turn") == turns
    table.do("skip maya force")
    for _ in range(left):
        assert table.state["round"] == in_round
        table.do("skip queen")
    assert table.state["round"] == in_round + 1


@pytest.mark.parametrize(("order", "waits"), [("picks", 4), ("track", 2)])
def test_turns_that_are_waited_away_count(order, waits):
    table = Table.of(MAYA, QUEEN, order=order)
    table.do("condition queen keen turns=4", *["wait"] * (waits - 1))
    assert table["Queen"]["conditions"] == ["keen"]
    assert "keen ends" in table.do("wait")


@pytest.mark.parametrize("line", ["use nope by=queen", "attack maya with=nope by=queen"])
def test_a_trigger_that_names_no_power_of_theirs_is_a_fault(line):
    with pytest.raises(UnusableFile, match=r"fight\.yaml: line \d+.*matches 'nope'"):
        Table.of(MAYA, QUEEN, triggers=[f"at 3: {line}"])
    Table.of(MAYA, QUEEN, triggers=['at 2: set queen attacks="Nope +1 1"', f"at 3: {line}"])


def test_check_refuses_an_idle_arrival_and_a_phase_at_full_stamina():
    triggers = ["at 3: arrive queen", "Queen at 50: say Rage", "at 4: arrive drones"]
    with pytest.raises(UnusableFile) as refused:
        Table.of(MAYA, QUEEN, DRONES, triggers=triggers)
    arrival, phase = str(refused.value).splitlines()
    assert "Queen: in the fight already" in arrival
    assert "Queen has only 40 Stamina" in phase


def test_a_phase_that_is_fallen_past_says_so_unless_it_brings_them_back():
    table = Table.of(MAYA, QUEEN, triggers=["Queen at 20: say Rage"])
    assert "Too late, Queen has already fallen: Rage" in table.do("damage queen 40")
    table = Table.of(MAYA, QUEEN, triggers=["Queen at 20: say Rage; heal queen 10"])
    assert "⚑ Rage" in table.do("damage queen 40")


def test_a_wasted_power_is_doubted():
    powers = ["Mend heal 3 2 uses", "Rally inflict inspired 1 turn area"]
    table = Table.of(MAYA | {"powers": powers}, ROOK, QUEEN)
    assert "Mend does nothing for Rook" in warnings(table, "use mend on=rook by=maya")
    table.do("damage rook 1")
    assert not warnings(table, "use mend on=rook by=maya")
    assert not warnings(table, "use rally on=maya by=maya")


@pytest.mark.parametrize("roster", ["express", "gods"])
def test_what_the_bundled_rosters_inflict_is_timed_for_either_order(roster):
    entries = read_encounter(ROOT / "core" / "games" / roster / "roster.yaml").entries
    inflicting = [usable for entry in entries for usable in entry.usables if usable.inflict]
    assert inflicting and not any(usable.length for usable in inflicting)


def test_run_tells_of_a_trigger_that_fires_as_the_fight_opens():
    result = scuffle("run", write(MAYA, QUEEN, triggers=["at 1: say Go"]))
    assert (result.stdout, result.stderr) == ("", "As the fight opens: ⚑ Go (round 1)\n")


def test_under_the_pool_damage_dealt_and_the_tier_gap_count_too():
    axe = {"name": "Axe", "pool": "4k3", "damage": 4, "inflict": "prone", "turns": 1}
    orc = {"name": "Orc", "wound_level": 11, "defense": 10}
    table = Table.of(MAYA | {"attacks": [axe]}, orc, rules="hardships", resolve="pool")
    expected = table.odds("orc by=maya damage=7")
    assert expected != table.odds("orc by=maya")
    table.do("condition maya raging deals=3")
    assert table.odds("orc by=maya") == expected
    assert "4+3 = 7" in table.do("attack orc by=maya total=11 location=torso")
    table.do("set orc tier=5")
    assert table.odds("orc by=maya")["inflict"] == 0


def test_a_trigger_is_not_checked_against_what_it_would_itself_have_done():
    boss = {"name": "Boss", "stamina": 30}
    table = Table.of(MAYA, boss, triggers=["Boss at half: set boss might=+2"])
    assert "might 0 → 2" in table.do("damage boss 15")


@pytest.mark.parametrize(("stamina", "harmless"), [(30, 15), (31, 15)])
def test_below_half_is_not_at_half(stamina, harmless):
    boss = {"name": "Boss", "stamina": stamina}
    table = Table.of(MAYA, boss, triggers=["Boss below half: say Run"])
    table.do(f"damage boss {harmless}", "save again.yaml")
    assert "Boss below half" in table.do("triggers")
    assert "Run" in Table.open("again.yaml").do("damage boss 1")


def test_a_reminder_repeats_in_rounds_on_the_track():
    reminder = {"text": "Tide", "at": "round 2", "every": "2 rounds"}
    table = Table.of(MAYA, rules="hardships", reminders=[reminder])
    assert table.fight.reminders[0].every == 10
