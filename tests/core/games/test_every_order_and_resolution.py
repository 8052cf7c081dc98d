"""One contract, run over all eight pairs of turn order and resolution."""

import pytest

from tests.support.random_play import PAIRS
from tests.support.table import MAYA, VEX, Table


@pytest.fixture(params=PAIRS, ids="+".join)
def table(request):
    order, resolve = request.param
    maya = {**MAYA, "might": 8, "drama": 1, "initiative": 20, "gear": ["net"]}
    table = Table.of(maya, {**VEX, "armor": 5, "initiative": 10}, order=order, resolve=resolve)
    table.hit = {"manual": "vex", "pool": "vex total=10 location=torso"}.get(
        resolve, "vex total=50"
    )
    table.pooled = resolve == "pool"
    if table.pooled:
        table.do("set maya pools=attack:5k3")
    table.do("pick maya" if order == "picks" else "note -")
    return table


def test_armor_five_hit_for_eight(table):
    assert table.attack(table.hit)["stress"] == 3
    left = {"physical": 5 if table.pooled else 2}  # a pool's armor soaks, and is not worn
    assert (table["Warlord Vex"]["stamina"], table["Warlord Vex"]["armor"]) == (27, left)


def test_an_attack_costs_its_turn_even_on_a_miss(table):
    assert table.attack("vex miss")["damage"] == 0
    assert table.state["active"] != "Maya" or table.refusal("attack vex", forceable=True)


def test_overdrive_doubles_and_tiers_halve(table):
    table.do("set vex tier=2")
    assert table.attack(f"{table.hit} overdrive damage=7")["damage"] == 7
    assert table["Maya"]["drama"] == 0


def test_an_exploit_sets_tiers_aside(table):
    table.do("set vex tier=4")
    assert table.attack(f"{table.hit} exploit")["damage"] == 8


def test_a_crit_passes_armor(table):
    multiplier = 2 if table.fight.setup.resolve_name == "stack" else 1
    assert (
        table.attack("vex crit location=torso" if table.pooled else "vex crit")["stress"]
        == 8 * multiplier
    )
    assert table["Warlord Vex"]["armor"] == {"physical": 5}


def test_stances_and_boosts_reach_the_roll_or_the_table(table):
    table.do("stance maya offensive")
    log = table.do("attack vex boost=ledge")
    assert "Offensive" in log and "ledge" in log


def test_numbers_exist_only_where_scuffle_rolls(table):
    manual = table.fight.setup.resolve_name == "manual"
    if manual:
        assert "resolve: opposed" in table.refusal("odds vex")
        assert "the table does the rolling" in table.refusal("attack vex roll=3")
    result = table.attack("vex")
    assert (result["total"] is None, result["defense"] is None) == (manual, manual)


def test_a_contest_with_real_dice(table):
    dice = "total=15 vs-total=3" if table.pooled else "roll=15 vs=3"
    table.do(f"contest vex {dice} inflict=held")
    assert table["Warlord Vex"]["conditions"] == ["held"]


def test_undo_and_redo_bring_back_the_same_dice(table):
    before, log = table.fight, table.do("attack vex damage=10d6 overdrive")
    after = table.fight
    table.do("undo")
    assert table.fight == before
    assert log in table.do("redo") and table.fight == after
