import pytest

from tests.support.table import MAYA, ROOK, THUGS, VEX, Table


@pytest.fixture
def table():
    return Table.of(MAYA, ROOK, {**VEX, "turns": 2}, THUGS, {"name": "Door", "object": True})


def turn(table, *names):
    for name in names:
        table.do(f"pick {name}", "end")
    return table.state["round"], table.state["to_pick"]


def test_sides_alternate_and_leftovers_act_in_a_row(table):
    assert turn(table, "maya") == (1, "villains")
    assert turn(table, "vex") == (1, "heroes")
    assert turn(table, "rook", "vex", "thug1", "thug2") == (1, "villains")
    assert "Round 2 · 0:06" in table.do("pick thug3", "end")
    assert table.state["to_pick"] == "heroes"


def test_first_names_the_side_that_opens_every_round():
    table = Table.of(MAYA, VEX, first="villains")
    assert turn(table, "vex", "maya") == (2, "villains")


def test_without_heroes_the_first_side_listed_opens_and_three_sides_rotate():
    table = Table.of(
        *({"name": name, "side": side} for name, side in zip("ABCD", "xyzx", strict=True))
    )
    assert [table.state["to_pick"], *(turn(table, name)[1] for name in "ABC")] == [
        "x",
        "y",
        "z",
        "x",
    ]


def test_pick_ends_the_running_turn_and_may_begin_the_next_round():
    table = Table.of(MAYA, VEX)
    table.do("pick maya", "pick vex", "pick maya")
    assert (table.state["round"], table.state["active"], table.state["to_pick"]) == (
        2,
        "Maya",
        None,
    )


@pytest.mark.parametrize(
    ("setup", "command", "reason"),
    [
        ("note -", "pick vex", "for heroes to pick"),
        ("pick maya", "pick rook", "for villains to pick"),
        ("skip maya", "pick maya", "no turn left"),
        ("out maya", "pick maya", "is Out"),
        ("skip maya", "pick door", "objects never act"),
        ("finish", "pick maya", "finished"),
    ],
)
def test_a_pick_out_of_order_needs_force(table, setup, command, reason):
    table.do(setup)
    assert reason in table.refusal(command, forceable=True)
    assert "Forced by the GM" in table.do(f"{command} force")


@pytest.mark.parametrize(
    ("allowed", "refused"),
    [
        (["act action", "act move", "act interact"], "act interact"),
        (["act move", "act move"], "attack vex"),
        (["act move", "act move"], "act move"),
        (["attack vex", "act move"], "act move"),
        (["attack vex"], "contest vex"),
        (["contest vex"], "tag crane"),
        (["tag crane"], "act action"),
        (["act aim"], "act move"),
        (["act move"], "act aim"),
    ],
)
def test_the_budget(table, allowed, refused):
    table.do("pick maya", *allowed)
    table.refusal(refused, forceable=True)


def test_an_attack_out_of_turn_costs_no_action(table):
    assert "no turn is running" in table.refusal("attack vex")
    table.do("pick maya", "attack maya by=vex", "attack vex")
    assert table.state["active"] == "Maya"


@pytest.mark.parametrize(
    "command", ["act 3", "react vex dodge", "initiative maya=3", "attack vex react=dodge"]
)
def test_the_tracks_commands_are_refused_even_by_force(table, command):
    table.do("pick maya")
    assert "track" in table.refusal(f"{command} force", forceable=False).lower()


def test_going_out_does_not_end_a_turn_but_removal_does(table):
    table.do("pick maya", "damage maya 99")
    assert table.state["active"] == "Maya"
    table.do("remove maya")
    assert (table.state["active"], table.state["to_pick"], table.state["round"]) == (
        None,
        "villains",
        1,
    )


def test_removing_someone_else_never_moves_the_turn(table):
    table.do("pick maya", "pick thug2", "remove thug1,maya")
    assert table.state["active"] == "Thug 2"
    assert "no turn left" in table.refusal("pick thug2")


def test_a_newcomer_and_the_revived_are_ready_this_round():
    table = Table.of(MAYA, ROOK, VEX)
    table.do("out rook", "pick maya", "pick vex", "add Wolf", "revive rook")
    assert turn(table, "rook", "wolf") == (2, "heroes")


def test_no_round_begins_while_nobody_can_act(table):
    table.do("out all", "note still", "note here")
    assert (table.state["round"], table.state["to_pick"]) == (1, None)


def test_mind_control_changes_only_who_picks():
    table = Table.of(MAYA, ROOK, VEX)
    table.do("control rook villains for=1")
    assert turn(table, "maya", "rook", "vex") == (2, "heroes")
    assert (table["Rook"]["side"], table["Rook"]["conditions"]) == ("heroes", [])


def test_a_squad_takes_one_pick_and_each_member_has_an_action(table):
    table.do("squad thug1", "out thug2", "pick maya", "pick thug1", "attack maya")
    assert table.state["active"] == "Thug 3"
    table.do("attack rook")
    assert "no second Action" in table.refusal("attack rook")
    table.do("end")
    assert turn(table, "rook", "vex", "vex") == (2, "heroes")


def test_removing_a_squads_member_passes_its_turn_on(table):
    table.do("squad thug*", "pick maya", "pick thug1", "remove thug1")
    assert table.state["active"] == "Thug 2"


def test_regeneration_returns_armor_as_a_round_begins():
    table = Table.of(MAYA, {**VEX, "armor": {"physical": 5, "fire": 2}, "regeneration": 3})
    table.do("damage vex 10", "damage vex 3 fire")
    turn(table, "maya", "vex")
    assert table["Warlord Vex"]["armor"] == {"physical": 3, "fire": 2}


def test_an_object_does_not_attack_unless_forced(table):
    assert "an object" in table.refusal("attack maya by=door", forceable=True)
