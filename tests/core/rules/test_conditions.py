"""How long a condition lasts, what it does meanwhile, and what ends it."""

import pytest

from tests.support.table import Table

MAYA = {"name": "Maya", "side": "heroes", "stamina": 20, "initiative": 9}
ROOK = {"name": "Rook", "side": "heroes", "stamina": 20, "initiative": 1}
VEX = {"name": "Vex", "stamina": 60, "armor": 5, "initiative": 5}
ORC = {"name": "Orc", "wound_level": 11, "defense": 10, "initiative": 5}
ORDERS = pytest.mark.parametrize("order", ["picks", "track"])


def stress_after_waiting(table):
    table.do(*["wait"] * 7)
    assert table["Vex"]["conditions"] == []
    return 60 - table["Vex"]["stamina"]


@ORDERS
@pytest.mark.parametrize(
    ("first", "second", "stress"),
    [
        ("damage=6 rounds=5", "damage=2 rounds=1", 30),
        ("damage=2 rounds=5", "damage=6 rounds=1", 30),
        ("damage=6 rounds=1", "rounds=5", 30),
        ("rounds=5", "damage=1 turns=1", 10),
        ("rounds=5", "until=start:maya", 10),
        ("damage=6 rounds=5", "damage=2 rounds=1 force", 2),
    ],
)
def test_the_stronger_effect_and_the_later_end_stand(order, first, second, stress):
    table = Table.of(MAYA, VEX, order=order)
    table.do(f"condition vex poisoned {first}", f"condition vex poisoned {second}")
    assert stress_after_waiting(table) == stress


def test_a_forced_attack_does_not_weaken_what_it_inflicts_again():
    table = Table.of(MAYA, VEX)
    table.do("condition vex poisoned damage=6 rounds=5", "pick maya", "act action")
    table.do("attack vex damage=0 crit inflict=poisoned rounds=1 force")
    assert stress_after_waiting(table) == 30


@ORDERS
@pytest.mark.parametrize("length", ["turns=1", "for=1", "until=end:vex", "until=start:rook"])
def test_a_tick_happens_at_least_once(order, length):
    table = Table.of(MAYA, ROOK, VEX, order=order)
    table.do(f"condition vex poisoned {length}")
    assert stress_after_waiting(table) == 2


@pytest.mark.parametrize("length", ["rounds=1", "until=start:maya"])
def test_a_stun_on_someone_who_has_acted_costs_their_next_turn(length):
    table = Table.of(MAYA, ROOK, VEX)
    table.do("pick maya", "pick vex", "end", f"condition vex stunned {length}")
    table.do("pick rook", "pick maya", "pick rook")
    assert "Vex is stunned and loses a turn" in table.do("end")
    assert (table.state["round"], table["Vex"]["conditions"]) == (3, [])


def test_a_stun_on_someone_far_down_the_track_costs_a_turn():
    table = Table.of(MAYA, {**VEX, "ap": 5}, order="track")
    table.do("condition vex stunned for=2", "act 5", "act 1")
    assert (table["Vex"]["ap"], table["Vex"]["conditions"]) == (8, [])


@pytest.mark.parametrize(("picked", "kept"), [(["maya"], []), (["maya", "vex"], ["blinded"])])
def test_what_would_end_with_the_rounds_last_turn_lasts_through_the_next(picked, kept):
    table = Table.of(MAYA, VEX)
    table.do(*(f"pick {name}" for name in picked), "condition maya blinded rounds=1", "wait")
    assert table["Maya"]["conditions"] == kept
    table.do("wait")
    assert table["Maya"]["conditions"] == []


@pytest.mark.parametrize("names", [("harm damage", "mend heal"), ("mend heal", "harm damage")])
def test_all_damage_comes_before_all_healing(names):
    table = Table.of(MAYA, VEX)
    table.do(*(f"condition maya {name}=3" for name in names), "wait")
    assert table["Maya"]["stamina"] == 20


@pytest.mark.parametrize("resolve", ["pool", "manual"])
@pytest.mark.parametrize("orc", [ORC, {"name": "Orc"}])
def test_stock_ticks_are_injuries_for_those_with_no_stamina(resolve, orc):
    table = Table.of(MAYA, orc, rules="hardships", resolve=resolve)
    log = table.do("condition all poisoned rounds=3")
    assert "(2 poison damage a round)" in log and "(1 Injury a round)" in log
    table.do(*["wait"] * 4)
    assert (table["Orc"]["counters"], table["Maya"]["stamina"]) == ({"Injuries": 3}, 14)
    table.do("condition orc regenerating", "wait")
    assert table["Orc"]["counters"] == {"Injuries": 1}


def test_a_tick_with_its_own_damage_is_a_hit_and_one_that_could_never_harm_is_refused():
    table = Table.of(MAYA, {**ORC, "immune": "fire"}, rules="hardships", resolve="pool")
    assert "injuries=1" in table.refusal("condition orc poisoned damage=4", forceable=True)
    table.do("condition orc poisoned damage=11", "condition orc burning", "wait")
    assert table["Orc"]["counters"] == {"Wounds": 1}


@pytest.mark.parametrize(
    ("order", "move"), [("picks", "act move"), ("track", "act move"), ("track", "act run")]
)
def test_the_grappled_cannot_move_unless_forced(order, move):
    table = Table.of(MAYA, VEX, order=order)
    assert "Cannot Move" in table.do("condition maya grappled")
    if order == "picks":
        table.do("pick maya")
    assert "Maya is grappled, and cannot Move" in table.refusal(move, forceable=True)
    table.do(f"{move} force")


@pytest.mark.parametrize("end", ["out vex", "damage vex 99", "remove vex"])
def test_a_hold_ends_with_its_holder_and_a_net_does_not(end):
    net = {"name": "Net", "damage": 0, "ranged": True, "inflict": "grappled"}
    table = Table.of(MAYA, ROOK, {**VEX, "attacks": [net]})
    table.do("contest maya by=vex crit inflict=grappled", "attack rook by=vex crit", end)
    assert (table["Maya"]["conditions"], table["Rook"]["conditions"]) == ([], ["grappled"])


def test_rest_ends_temporary_stamina():
    table = Table.of(MAYA, VEX)
    table.do("heal maya 5 temp", "rest maya")
    assert table["Maya"]["temp"] == 0


def test_whoever_is_dead_by_the_book_stays_dead_until_revived():
    table = Table.of(MAYA, {**ORC, "side": "heroes"}, VEX, rules="hardships", resolve="pool")
    table.do("damage orc 60", "rest heroes")
    assert (table["Orc"]["out"], table["Orc"]["dead"]) == (True, True)
    table.do("revive orc")
    assert (table["Orc"]["out"], table["Orc"]["dead"]) == (False, False)


def test_the_dead_do_not_recharge():
    breath = {"name": "Breath", "damage": 1, "recharge": 1}
    table = Table.of(MAYA, {**VEX, "attacks": [breath]})
    table.do("attack maya by=vex", "dead vex")
    assert "ready again" not in table.do("wait")
    assert table["Vex"]["uses"] == {"Breath": 0}


def test_the_gm_sees_what_is_secret_and_under_what_name():
    table = Table.of(MAYA, {**VEX, "alias": "Hooded figure"})
    assert (
        table.do("condition maya lycanthropy secret") == "Maya: lycanthropy (only a label) (secret)"
    )
    shown = table.do("show")
    assert "lycanthropy (secret)" in shown and "seen as Hooded figure" in shown
