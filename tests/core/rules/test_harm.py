import pytest

from core.model.events import Cause
from core.words.contract import step_json
from tests.support.table import MAYA, THUGS, VEX, Table


@pytest.fixture
def table():
    return Table.of({**MAYA, "armor": {"physical": 5, "psychic": 2}, "drama": 1}, VEX, THUGS)


@pytest.mark.parametrize(
    ("words", "stamina", "physical", "psychic"),
    [
        ("8", 9, 2, 2),  # the game's own example
        ("5", 12, 5, 2),
        ("11", 6, 0, 2),
        ("3 psychic", 11, 5, 1),
        ("3 Fire", 9, 5, 2),
        ("4 crit", 8, 5, 2),
        ("99", 0, 0, 2),
        ("1d1 + 7", 9, 2, 2),
        ("1d4-9", 12, 5, 2),
    ],
)
def test_armor(table, words, stamina, physical, psychic):
    table.do(f"damage maya {words}")
    maya = table["Maya"]
    assert (maya["stamina"], maya["out"]) == (stamina, stamina == 0)
    assert maya["armor"] == {"physical": physical, "psychic": psychic}


def test_the_log_explains_every_number(table):
    explained = "8 physical − Armor 5 = 3 Stress. Armor 5 → 2, Stamina 12 → 9"
    assert table.do("damage maya 8") == f"Maya takes {explained}"


def test_a_slip_in_the_type_does_not_silently_pass_armor(table):
    assert "did you mean 'physical'" in table.refusal("damage maya 8 phsyical", forceable=True)
    assert "negative" in table.refusal("damage maya -3")


def test_group_damage_is_one_roll_one_step_and_each_ones_own_armor(table):
    table.do("set thug1 stamina=200 armor=1", "set thug2 stamina=200", "damage thug1,thug2 20d6")
    assert table["Thug 1"]["stamina"] == table["Thug 2"]["stamina"] + 1 < 200
    table.do("undo")
    assert table["Thug 1"]["stamina"] == table["Thug 2"]["stamina"] == 200


def test_immunity_stops_direct_damage_unless_it_is_the_vulnerability(table):
    table.do(
        "set vex immune=fire,sonic vulnerability=Sonic", "damage vex 9 fire", "damage vex 4 sonic"
    )
    assert table["Warlord Vex"]["stamina"] == 26


@pytest.mark.parametrize(("will", "stamina"), [(3, 6), (0, 1), (9, 12)])
def test_second_wind(table, will, stamina):
    assert "not Out" in table.refusal("second-wind maya", forceable=True)
    table.do(f"set maya will={will}", "damage maya 50", "second-wind maya")
    assert [table["Maya"][key] for key in ("stamina", "out", "drama")] == [stamina, False, 0]
    table.do("damage maya 50")
    assert "no Drama Point" in table.refusal("second-wind maya", forceable=True)
    table.do("second-wind maya force")
    assert table["Maya"]["drama"] == 0


def test_healing_wakes_from_zero_and_stops_at_full(table):
    table.do("damage thug1 40", "heal thug1 1")
    assert (table["Thug 1"]["stamina"], table["Thug 1"]["out"]) == (1, False)
    table.do("heal thug1 40")
    assert table["Thug 1"]["stamina"] == 4


def test_out_leaves_stamina_and_revive_lifts_zero_to_one(table):
    table.do("out thug1", "damage thug2 9", "dead thug3")
    assert [table[f"Thug {n}"]["stamina"] for n in (1, 2, 3)] == [4, 0, 4]
    table.do("revive thug*")
    assert [(table[f"Thug {n}"]["stamina"], table[f"Thug {n}"]["out"]) for n in (1, 2, 3)] == [
        (4, False),
        (1, False),
        (4, False),
    ]


def test_healing_does_not_raise_the_dead(table):
    table.do("damage thug1 9", "dead thug1", "heal thug1 2")
    assert table["Thug 1"]["out"]


def test_recover_returns_all_armor(table):
    table.do("damage maya 9", "damage maya 3 psychic", "recover all")
    assert table["Maya"]["armor"] == {"physical": 5, "psychic": 2}


def test_without_stamina_there_is_no_stress_and_the_gm_keeps_counters(table):
    table.do("add Ghost", "damage ghost 50", "count ghost Wounds 2", "count ghost wounds -1")
    assert [table["Ghost"][key] for key in ("stamina", "out", "counters")] == [
        None,
        False,
        {"Wounds": 1},
    ]


def test_drama_points_do_not_go_below_zero(table):
    table.do("drama maya 2", "drama maya -1")
    assert table["Maya"]["drama"] == 2
    table.refusal("drama maya -3", forceable=True)


def test_the_last_side_standing_is_announced_once(table):
    assert "Only heroes are left standing" in table.do("out villains")
    assert "standing" not in table.do("heal maya 1")


@pytest.mark.parametrize(("typed", "meant"), [("phys", "physical"), ("son", "sonic")])
def test_part_of_a_type_is_not_taken_for_a_new_one(table, typed, meant):
    table.do("set vex immune=sonic")
    assert f"did you mean '{meant}'" in table.refusal(f"damage vex 3 {typed}", forceable=True)


def test_each_of_several_weaknesses_counts(table):
    table.do('set vex immune=fire vulnerability="sonic, fire"', "damage vex 3 fire")
    assert table["Warlord Vex"]["stamina"] == 27


def causes(answer):
    return {event.kind: event.because for event in answer.events}


def test_each_change_carries_the_chain_of_its_causes():
    maya = {**MAYA, "powers": "Mend heal 3"}
    table = Table.of(maya, VEX, triggers=["vex at 25: use mend by=maya on=vex"], store="a.fight")
    answer = table.answer("damage vex 5")
    assert causes(answer)["harmed"] == ()
    assert causes(answer)["healed"] == (Cause("trigger"), Cause("power", "Mend", 1))
    assert table.journal.logged(1, 1)[0].events == answer.events


def test_a_fall_to_ongoing_damage_is_caused_by_the_condition(table):
    table.do("condition thug1 burning damage=9")
    assert causes(table.answer("wait"))["status"] == (Cause("condition", "burning", 3),)


def test_an_attack_is_credited_with_its_own_damage_wherever_that_is_in_the_log(table):
    table.do("trigger vex at 29: attack vex by=thug1 crit damage=7")
    events = table.answer("attack vex,thug2 by=maya crit damage=3").events
    attacks_first = sorted(events, key=lambda event: event.kind != "attacked")
    for log in (events, attacks_first):
        assert [attack["stress"] for attack in step_json(log)["attacks"]] == [3, 3]
    stored_without_causes = [event.but(because=()) for event in events]
    assert step_json(stored_without_causes) == step_json(events)
