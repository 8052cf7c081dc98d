import re

import pytest

from tests.support.screen import playing
from tests.support.table import TRACK_EXAMPLE, Table, write


@pytest.fixture
def table():
    table = Table.of(*TRACK_EXAMPLE, rules="hardships", actions={"Taunt": 2})
    table.do("initiative tithon=30 goonther=24 orc=13")
    return table


def positions(table):
    return [(name, table[name]["ap"]) for name in table.state["order"]]


def test_the_worked_example_passes_through_every_position(table):
    assert positions(table) == [("Tithon", 0), ("Goonther", 0), ("Orc", 0)]
    table.do("act interact")
    assert positions(table) == [("Goonther", 0), ("Orc", 0), ("Tithon", 2)]
    table.do("act run")
    assert positions(table) == [("Orc", 0), ("Tithon", 2), ("Goonther", 5)]
    table.do("act aim 1")
    assert positions(table) == [("Orc", 1), ("Tithon", 2), ("Goonther", 5)]
    table.do("attack tithon")
    assert positions(table) == [("Tithon", 2), ("Orc", 4), ("Goonther", 5)]
    table.do("react tithon block")
    assert positions(table) == [("Tithon", 3), ("Orc", 4), ("Goonther", 5)]
    assert (table.state["round"], table.state["to_pick"], table.state["active"]) == (
        None,
        None,
        "Tithon",
    )


@pytest.mark.parametrize(
    ("words", "ap"),
    [
        ("4", 4),
        ("taunt", 2),
        ("run 3", 3),
        ("run 1", 1),
        ("standard attack", 3),
        ("Juggle Geese 2", 2),
        ("move", 1),
    ],
)
def test_action_costs(table, words, ap):
    table.do(f"act {words}")
    assert table["Tithon"]["ap"] == ap


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("act 0", "1 to 5"),
        ("act run 6", "1 to 5"),
        ("act juggle", "with a cost"),
        ("act cast", "could be"),
        ("act dodge", "is a Defensive Action"),
        ("react orc run", "not a Defensive Action"),
        ("pick orc", "picks"),
        ("end", "picks"),
    ],
)
def test_refusals(table, command, reason):
    assert reason in table.refusal(command)


def test_an_encounter_changes_the_table_in_any_spelling():
    table = Table.of(*TRACK_EXAMPLE[:1], rules="hardships", actions={"standard-attack": 4})
    table.do("add Orc initiative=-1", "attack orc")
    assert table["Tithon"]["ap"] == 4


def test_ranged_attacks_can_only_be_blocked_and_only_with_a_shield(table):
    table.do("act 5", "act 5")
    assert "cannot be dodged" in table.refusal("attack tithon react=dodge", forceable=True)
    assert "needs a shield" in table.refusal("attack goonther react=parry", forceable=True)
    table.do("attack tithon react=block miss", "attack goonther with=unarmed react=dodge")
    assert [table[name]["ap"] for name in ("Tithon", "Goonther", "Orc")] == [6, 6, 6]


def test_an_attack_out_of_turn_is_free_unless_it_names_an_action(table):
    table.do("attack tithon by=orc")
    assert table["Orc"]["ap"] == 0
    table.do("attack tithon by=orc action=counterstrike")
    assert (table["Orc"]["ap"], table.state["active"]) == (3, "Tithon")


def test_ties_are_stable_under_edits_and_arrivals():
    table = Table.of(*({"name": name, "initiative": 10} for name in "CAB"), rules="hardships")
    table.do("set b might=3", "add Aaron initiative=10", "rename c Zed")
    assert table.state["order"] == ["Zed", "A", "B", "Aaron"]


def test_newcomers_and_the_revived_enter_at_now(table):
    table.do("out orc", "act 4", "act 5", "add Wolf", "revive orc", "add Scout ap=9")
    assert [table[name]["ap"] for name in ("Wolf", "Orc", "Scout")] == [4, 4, 9]


def test_the_out_and_objects_are_passed_over(table):
    table.do("add Cart object=yes", "out tithon")
    assert table.state["order"] == ["Goonther", "Orc"]
    assert "cannot react" in table.refusal("react tithon dodge", forceable=True)


def test_initiative_is_rolled_once_for_each_copy_from_the_sheet_or_the_house_rule():
    table = Table.of(
        {"name": "Rat", "count": 20, "initiative": "d6+100"},
        {"name": "Cat"},
        rules="hardships",
        house_rules={"initiative": "d4+50"},
    )
    rolls = [one["initiative"] for one in table.state["combatants"]]
    assert set(rolls[:20]) <= set(range(101, 107)) and len(set(rolls[:20])) > 1
    assert 51 <= rolls[20] <= 54
    table.do("act 1", "set all might=1")
    assert [one["initiative"] for one in table.state["combatants"]] == rolls


def test_a_round_begins_at_each_multiple_of_ap_per_round():
    troll = {"name": "Troll", "stamina": 50, "armor": 9, "regeneration": 1}
    table = Table.of(troll, rules="hardships", house_rules={"ap_per_round": 2})
    table.do("damage troll 18", "act 1")
    assert table["Troll"]["armor"] == {"physical": 0}
    table.do("act 5")
    assert table["Troll"]["armor"] == {"physical": 3}


def test_aiming_adds_up_and_ends_with_the_attack(table):
    table.do("out goonther", "act aim 2", "act 5", "act aim 1")
    assert "aiming (3 AP in)" in table.do("show")
    assert "aiming is used up" in table.do("attack orc")


@pytest.mark.parametrize("ap", range(1, 6))
async def test_the_preview_and_the_advance_agree(ap):
    cast = [{**one, "initiative": 30 - place} for place, one in enumerate(TRACK_EXAMPLE)]
    path = write(*cast, rules="hardships", actions={"Taunt": ap})
    async with playing(path, size=(120, 40)) as gm:
        await gm.type(":act 2\r:act 3\r:act 1\r")
        actor = gm.table.state["active"]
        await gm.type("\rtaunt")
        preview = " ".join(gm.pane("turn")).partition("→")[2]
        await gm.type("\r")
        foretold = re.findall("Tithon|Goonther|Orc", preview)
        assert foretold[-1] == actor
        assert gm.table.state["order"][: len(foretold)] == foretold
