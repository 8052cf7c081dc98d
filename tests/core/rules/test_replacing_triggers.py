"""Replacing a trigger, and defining a condition in the step that puts it on."""

import pytest

from tests.support.table import MAYA, VEX, Table


@pytest.fixture
def table():
    return Table.of(MAYA, VEX, triggers=["vex at 20: say Ouch", "at 5: say Sirens"])


def triggers(table):
    return table.do("triggers").splitlines()


def test_a_replaced_trigger_keeps_its_place(table):
    table.do("retrigger 1 {at: 9, say: Late}")
    assert triggers(table) == ["1 at 9: say Late", "2 at 5: say Sirens"]


@pytest.mark.parametrize(
    ("command", "problem"),
    [
        ("retrigger 3 at 2: say Hi", "there is no trigger 3"),
        ("retrigger 1", "a colon goes between"),
        ("retrigger 1 imp out: say Hi", "imp"),
        ("retrigger 1 {at: 2, sya: Hi}", "sya"),
        ("retrigger 1 at 2: retrigger 1 at 3: say Hi", "could loop"),
        ("condition vex hexed define=stock", "name a stock one"),
        ('condition vex hexed define="atack -2"', "is not understood"),
        ("define hexed does=skip damage=2", "not both"),
    ],
)
def test_what_is_refused_changes_nothing(table, command, problem):
    assert problem in table.refusal(command)


def test_an_amendment_replaces_the_same_trigger_under_its_new_number(table):
    table.do("damage vex 1", "retrigger 2 at 6: say Bells", "amend 1 damage vex 12")
    assert triggers(table) == ["1 at 6: say Bells"]


def test_a_condition_is_defined_and_put_on_in_one_step(table):
    before = table.fight
    table.do('condition vex hexed define="2 damage, skip" for=2', "wait")
    assert (
        table["Warlord Vex"]["stamina"] == 28 and not table.fight.by_name()["Warlord Vex"].is_able
    )
    table.do("undo", "undo")
    assert table.fight == before
