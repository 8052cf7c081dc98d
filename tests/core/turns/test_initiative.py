"""Rounds in the order of Initiative."""

import pytest

from tests.support.table import Table

CAST = [
    {"name": "Goblin", "count": 2, "hp": 7, "initiative": 12},
    {"name": "Aria", "side": "heroes", "hp": 18, "initiative": 15},
    {"name": "Bran", "side": "heroes", "hp": 12, "initiative": 5},
]
LAIR = [{"text": "The roof drips", "slot": 20, "every": 1}]


@pytest.fixture
def table():
    return Table.of(*CAST, rules="d20")


def turns(table, count):
    taken = []
    for _ in range(count):
        taken.append(table.state["active"])
        table.do("end")
    return taken


def test_the_first_turn_is_running_and_end_passes_it(table):
    assert table.state["order"] == ["Aria", "Goblin 1", "Goblin 2", "Bran"]
    assert turns(table, 5) == ["Aria", "Goblin 1", "Goblin 2", "Bran", "Aria"]
    assert table.state["round"] == 2


def test_a_tie_goes_to_the_bonus_then_to_heroes_and_can_be_swapped():
    quick, slow = {"initiative": "d20+3"}, {"initiative": "d20"}
    cast = [{"name": "Orc", **slow}, {"name": "Aria", "side": "heroes", **slow}]
    table = Table.of(*cast, {"name": "Imp", **quick}, rules="d20")
    table.do("initiative all=10")
    assert table.state["order"] == ["Imp", "Aria", "Orc"]
    table.do("swap imp orc")
    assert turns(table, 3) == ["Orc", "Aria", "Imp"]


def test_copies_share_one_roll(table):
    log = table.do("add Wolf count=4 hp=5 initiative=d20+2")
    assert len({table[f"Wolf {number}"]["initiative"] for number in range(1, 5)}) == 1
    assert "d20+2" in log


def test_a_newcomer_takes_a_slot_and_disturbs_no_turn(table):
    table.do("end", "add Hawk hp=3 initiative=19", "add Toad hp=3 initiative=8")
    assert turns(table, 5) == ["Goblin 1", "Goblin 2", "Toad", "Bran", "Hawk"]


def test_whoever_delays_keeps_the_new_slot(table):
    table.do("delay", "end", "end", "pick aria")
    assert turns(table, 5) == ["Aria", "Bran", "Goblin 1", "Goblin 2", "Aria"]


def test_a_pick_out_of_order_needs_force(table):
    assert "has not delayed" in table.refusal("pick bran", forceable=True)


def test_the_dead_and_the_stunned_are_passed(table):
    table.do("damage goblin1 7", "condition goblin2 stunned turns=1")
    assert turns(table, 4) == ["Aria", "Bran", "Aria", "Goblin 2"]


@pytest.mark.parametrize(("rolled", "told"), [(22, 1), (16, 0)])
def test_a_lair_has_its_slot_once_a_round_whatever_is_typed_at_the_start(rolled, told):
    table = Table.of(*CAST, rules="d20", reminders=LAIR)
    assert table.do(f"initiative aria={rolled}").count("drips") == 1 - told
    assert table.do("end").count("drips") == told
    assert sum(table.do("end").count("drips") for _ in range(4)) == 1


def test_a_saved_fight_resumes_in_mid_round(table):
    table.do("delay", "attack aria miss", "save saved.yaml")
    again = Table.open("saved.yaml")
    assert again.state == table.state
    again.do("pick aria")
    assert again.state["active"] == "Aria"


def test_erasing_a_kill_gives_the_foe_its_turn_back(table):
    table.do("damage goblin1 7", "end", "attack aria roll=2", "erase 1 force")
    assert table["Goblin 1"]["stamina"] == 7
    assert table.state["round"] == 1
