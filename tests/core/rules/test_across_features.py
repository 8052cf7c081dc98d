"""Features that a campaign uses together."""

import pytest

from core.model.sheet import WOUNDS
from tests.support.table import Table, write

RUE = {"name": "Rue", "side": "heroes", "stamina": 14}
VEX = {"name": "Vex", "stamina": 30}
THUGS = {"name": "Thug", "count": 2, "stamina": 3, "squad": True}


def with_party(*heroes, **setup):
    write(*heroes, path="party.yaml", **{key: setup[key] for key in setup.keys() & {"rules"}})
    return Table.of(VEX, party="party.yaml", **setup)


def test_a_death_roll_that_is_due_is_still_due_next_week():
    table = with_party({"name": "Wren", "wound_level": 10}, rules="hardships", resolve="pool")
    table.do("damage wren 25 location=torso ask")
    assert "Death Roll" in table.do("party save")
    table = Table.open("fight.yaml")
    assert table.fight.by_name()["Wren"].counter(WOUNDS) == 1
    assert "needing 26" in table.do("death-roll wren total=30")
    table.do("party save")
    assert "no Death Roll" in Table.open("fight.yaml").refusal("death-roll wren total=30")


def test_a_stun_costs_a_squad_member_who_has_yet_to_act_only_this_turn():
    table = Table.of(RUE, THUGS, first="villains")
    table.do("pick thug1", "condition thug2 stunned 1 turn", "end")
    assert table["Thug 2"]["conditions"] == []


def test_the_next_turn_of_a_squad_member_who_has_yet_to_act_is_this_one():
    table = Table.of(RUE, THUGS, first="villains")
    table.do("pick thug1", "condition thug* inspired until=next:thug2", "end")
    assert table["Thug 1"]["conditions"] == []


def test_a_reminder_may_wait_for_the_end_of_a_next_turn():
    table = Table.of(RUE, VEX)
    assert "Reminder:" not in table.do("pick rue", "remind boo when=next:rue", "end")
    assert "Reminder: boo" in table.do("pick vex", "end", "pick rue", "end")


def test_exhaustion_rises_with_each_use_and_kills_at_six():
    table = Table.of(RUE, VEX, rules="d20")
    table.do("condition rue exhaustion", "condition rue exhaustion", "count vex Exhaustion 6")
    assert table["Rue"]["counters"] == {"Exhaustion": 2}
    assert table.fight.by_name()["Vex"].dead


def test_a_forms_uses_do_not_come_back_without_a_rest():
    table = with_party(RUE, conditions={"wolf": "attacks [Bite +6 5 once per rest]"})
    table.do("pick rue", "condition rue wolf", "attack vex", "clear rue wolf", "set rue will=1")
    table.do("party save", "next-encounter fight.yaml")
    for later in (table, Table.open("fight.yaml")):
        later.do("pick rue", "condition rue wolf")
        assert later.fight.by_name()["Rue"].uses() == {"Bite": 0}


def test_a_copy_of_a_summons_never_joins_the_party():
    shade = {"name": "Shade", "side": "heroes", "stamina": 3, "arrives": "summoned"}
    table = with_party(RUE | {"powers": "Call summon Shade"}, shade)
    table.do("pick rue", "use call", "copy shade1", "add shade")
    assert "up to date" in table.do("party save")
    table.do("add shade side=villains")
    assert not table.fight.by_name()["Shade 4"].summoned


def test_a_hero_who_changed_sides_comes_back_as_she_was():
    table = with_party(RUE, RUE | {"name": "Wick"})
    table.do("damage rue 4", "set rue side=villains", "next-encounter fight.yaml")
    assert (table["Rue"]["side"], table["Rue"]["stamina"]) == ("heroes", 10)


def test_a_hero_who_fled_rests_with_the_others():
    table = with_party(RUE, RUE | {"name": "Wick"})
    table.do("damage heroes 4", "leave rue", "rest heroes", "return rue")
    assert table["Rue"]["stamina"] == 14


def test_a_trigger_on_a_summons_does_not_wait_for_its_sheet():
    imp = {"name": "Imp", "stamina": 2, "arrives": "summoned"}
    vex = VEX | {"powers": "Call summon 2 Imp"}
    table = Table.of(RUE, vex, imp, triggers=["Imp out: win heroes"])
    table.do("use call by=vex", "out imp*")
    assert table.fight.winner() == "heroes"


def test_a_counterstrike_inflicts_what_its_weapon_does():
    sheet = {"wound_level": 30, "defense": 10}
    wren = {"name": "Wren", "side": "heroes", "initiative": 20, "attacks": "Knife 4k3 2", **sheet}
    snake = {"name": "Snake", "initiative": 5, "attacks": "Fang 4k3 4 inflict prone", **sheet}
    table = Table.of(wren, snake, rules="hardships")
    table.do("attack snake total=10 react=counterstrike vs-total=30")
    assert table["Wren"]["conditions"] == ["prone"]


def test_a_squad_member_who_is_controlled_before_acting_is_the_other_sides_to_pick():
    table = Table.of(RUE, THUGS)
    table.do("pick rue", "pick thug1", "control thug2 heroes turns=1", "end", "pick thug2")
    assert (table.state["round"], table["Thug 2"]["conditions"]) == (1, ["controlled"])


def test_clearing_exhaustion_and_resting_each_take_a_level_off():
    table = Table.of(RUE, VEX, rules="d20")
    table.do("count rue Exhaustion 2", "clear rue exhaustion")
    assert (table["Rue"]["counters"], table["Rue"]["conditions"]) == (
        {"Exhaustion": 1},
        ["exhaustion"],
    )
    table.do("rest rue")
    assert (table["Rue"]["counters"], table["Rue"]["conditions"]) == ({"Exhaustion": 0}, [])


def test_a_new_spell_ends_the_one_that_they_were_concentrating_on():
    rue = RUE | {"powers": "Hex inflict blinded concentration"}
    table = Table.of(rue, VEX, rules="d20")
    table.do("condition rue concentrating", "use hex by=rue on=vex")
    assert (table["Rue"]["conditions"], table["Vex"]["conditions"]) == ([], ["blinded"])
    table.do("condition rue concentrating")
    assert (table["Rue"]["conditions"], table["Vex"]["conditions"]) == (["concentrating"], [])


def test_to_strike_in_answer_is_to_act():
    powers = "Spite when ally is hit strike knife to attacker"
    table = Table.of(RUE, VEX, {"name": "Spy", "hidden": "until-acts", "powers": powers})
    table.do("pick rue", "attack vex roll=19 vs=1")
    assert not table.fight.by_name()["Spy"].hidden


def test_an_aura_goes_by_whom_they_now_fight_for():
    table = Table.of(
        RUE | {"powers": "Ward aura allies inflict shielded"}, RUE | {"name": "Bo"}, VEX
    )
    table.do("control bo villains")
    assert table["Bo"]["conditions"] == ["controlled"]


def test_a_plain_attack_goes_on_with_the_multiattack():
    drake = VEX | {"attacks": "Bite +7 4, Claw +7 3", "multiattack": "Bite, Claw", "initiative": 30}
    table = Table.of(RUE, drake, rules="d20")
    assert "Claw" in table.do("attack rue", "attack rue")


def test_a_choice_in_a_multiattack_may_be_of_attacks_with_or_in_their_names():
    attacks = [{"name": name, "bonus": 5} for name in ("Bite (Bat or Wolf Form)", "Fist")]
    vampire = VEX | {"attacks": attacks, "multiattack": ["Fist or Bite (Bat or Wolf Form)", "Fist"]}
    table = Table.of(RUE, vampire | {"initiative": 30}, rules="d20")
    table.do("attack rue with=bite", "attack rue with=fist")


@pytest.mark.parametrize(("written", "typed"), [(12, 25), (22, 12), (22, 21), (12, 11)])
def test_surprise_costs_round_1_whatever_initiative_is_typed(written, typed):
    rue = RUE | {"initiative": written, "conditions": "surprised"}
    table = Table.of(rue, VEX | {"initiative": 15}, rules="d20")
    table.do(f"initiative rue={typed}")
    turns = []
    for _ in range(3):
        turns.append((table.state["round"], table.state["active"]))
        table.do("end")
    assert sorted(turns) == [(1, "Vex"), (2, "Rue"), (2, "Vex")]


def test_exhaustion_from_an_earlier_fight_can_be_rested_off():
    table = with_party(RUE | {"counters": {"Exhaustion": 2}}, rules="d20")
    table.do("rest rue", "next-encounter fight.yaml", "clear rue exhaustion")
    assert table["Rue"]["counters"] == {"Exhaustion": 0}


def test_exhaustion_runs_from_0_to_6_and_the_revived_have_5():
    table = Table.of(RUE, VEX, rules="d20")
    table.do("count rue Exhaustion 9", "count vex Exhaustion 1", "count vex Exhaustion -4")
    assert [table[name]["counters"]["Exhaustion"] for name in ("Rue", "Vex")] == [6, 0]
    table.do("revive rue")
    assert (table["Rue"]["out"], table["Rue"]["counters"]) == (False, {"Exhaustion": 5})


def test_a_copy_of_a_summons_leaves_with_the_others():
    wolf = {"name": "Wolf", "side": "heroes", "stamina": 3, "arrives": "summoned"}
    table = Table.of(RUE | {"powers": "Call summon Wolf sustained"}, wolf, VEX)
    table.do("use call by=rue", "copy wolf1", "out rue")
    assert table.names == ["Rue", "Vex"]


def test_every_second_round_starts_with_round_2_on_the_track_too():
    table = Table.of(RUE, VEX, order="track", triggers=["every 2 rounds: say Boom"])
    assert [(one.at, one.every) for one in table.fight.triggers] == [(5, 10)]
