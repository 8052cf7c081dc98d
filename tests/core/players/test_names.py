"""A name that the players have seen stays, and the GM may type it wherever a name goes."""

from pathlib import Path

import pytest

from core.commands.who import TARGETS
from core.commands.words import unquoted
from core.errors import Refusal
from core.players.projection import project
from tests.support.table import MAYA, THUGS, Table

ASSASSINS = {"name": "Assassin", "count": 3, "alias": "Monk", "stamina": 9}


def names(table):
    return [figure.name for figure in project(table.journal).figures][1:]


def monks(*numbers):
    return [f"Monk {number}" for number in numbers]


def test_adding_by_an_alias_makes_more_of_that_kind_with_the_next_numbers():
    table = Table.of(MAYA, ASSASSINS)
    table.do("remove monk3", "add Monk count=2")
    assert names(table) == monks(1, 2, 4, 5)
    assert table["Assassin 5"]["stamina"] == 9


def test_real_and_false_monks_share_one_run_of_numbers():
    table = Table.of(MAYA, ASSASSINS, {"name": "Monk", "count": 2})
    table.do("add assassin", "add monk")
    assert names(table) == monks(3, 4, 5, 1, 2, 6, 7)
    assert table.names[-2:] == ["Assassin 4", "Monk 7"]


def test_the_hidden_take_their_numbers_as_they_come_into_view():
    spies = [{"name": name, "alias": "Monk", "hidden": True} for name in ("Spy", "Thief")]
    table = Table.of(MAYA, *spies, ASSASSINS)
    table.do("add assassin")
    assert names(table) == monks(1, 2, 3, 4)
    table.do("hide monk2", "reveal thief", "reveal spy", "reveal monk2")
    assert names(table) == monks(6, 5, 1, 2, 3, 4)
    assert "seen as Monk 6" in table.do("show")


def test_the_name_that_players_see_never_means_someone_else():
    monk = {"name": "Monk", "hidden": True, "stamina": 9}
    spy = {"name": "Spy", "alias": "Monk", "stamina": 9}
    table = Table.of(MAYA, monk, spy, triggers=["Monk out: win heroes"])
    table.do("out monk")
    assert names(table) == ["Monk"] and table["Spy"]["out"] and not table.state["winner"]
    table.do("reveal monk2", "out monk2")
    assert names(table) == ["Monk 2", "Monk"] and table.state["winner"] == "heroes"


def test_a_saved_fight_keeps_the_players_names():
    table = Table.of(MAYA, {"name": "Spy", "alias": "Monk", "hidden": True}, ASSASSINS)
    table.do("pick maya", "reveal spy", "hide monk1", "remove monk2", "save kept.yaml")
    table = Table.open(Path("kept.yaml"))
    assert "could be Spy or Assassin" in table.refusal("add monk")
    table.do("reveal monk1", "add assassin")
    assert names(table) == monks(4, 1, 3, 5)


@pytest.mark.parametrize(("who", "hurt"), [("monk*", 3), ("monk1..2", 2), ("monk1,assassin1", 1)])
def test_an_alias_works_in_every_form_of_who(who, hurt):
    table = Table.of(MAYA, ASSASSINS)
    table.do(f"damage {who} 1")
    assert [table[name]["stamina"] for name in table.names[1:]] == [8] * hurt + [9] * (3 - hurt)


def test_the_start_of_one_name_and_of_anothers_alias_has_two_readings():
    table = Table.of(MAYA, "Monster", {"name": "Spy", "alias": "Monk"})
    assert "could be Monster or Monk" in table.refusal("out mon")


@pytest.mark.parametrize(
    ("others", "word", "instead"),
    [
        ([], "thugs", "thug*"),
        (["Thug Boss"], "thugs", '"Thug 1","Thug 2","Thug 3"'),
        ([ASSASSINS], "monks", "monk*"),
        ([], "thugg", None),
        ([], "thgu2", "Thug 2"),
    ],
)
def test_a_suggestion_never_picks_one_of_several(others, word, instead):
    table = Table.of(MAYA, THUGS, *others)
    with pytest.raises(Refusal) as refused:
        TARGETS.read(unquoted(word), table.fight)
    assert refused.value.instead == instead


def test_an_alias_that_is_set_takes_the_next_number_and_keeps_it():
    table = Table.of(MAYA, THUGS, "Spy")
    table.do("set thug2,thug3 alias=Monk", "set spy alias=Monk", "set thug* alias=Monk")
    assert names(table) == monks(4, 1, 2, 3)
    assert "already a combatant named Monk 2" in table.refusal('rename maya "Monk 2"')


def test_a_lone_alias_can_be_dropped_taken_up_again_and_added_by():
    table = Table.of(MAYA, {"name": "Vex", "alias": "Hooded figure"})
    table.do("set vex alias=", 'set vex alias="Hooded figure"', 'add "Hooded figure"')
    assert names(table) == ["Hooded figure", "Hooded figure 2"] and "Vex 2" in table.names


def test_a_squad_is_formed_by_the_name_of_a_kind():
    table = Table.of(MAYA, ASSASSINS)
    table.do("squad monk")
    assert {figure.squad for figure in project(table.journal).figures} == {None, 1}


@pytest.mark.parametrize(
    ("unseen", "command"),
    [({"arrives": 5}, "arrive thug4"), ({"hidden": True}, "set thug4 hidden=no")],
)
def test_however_a_copy_comes_into_view_it_leaves_no_gap(unseen, command):
    thug = {"name": "Thug", "stamina": 5, "count": 2}
    table = Table.of(MAYA, thug, thug | unseen)
    table.do(command, "damage thug3 1")
    seen = table.session.fight.by_name()["Thug 3"]
    assert (seen.hidden, seen.stamina) == (False, 4)


@pytest.mark.parametrize(
    ("trigger", "staminas"),
    [
        ("at 2: damage thug4 1", [5, 5, 4, 5]),
        ("at 2: damage thug1..3 1", [4, 4, 5, 4]),
        ("at 2: add Ogre stamina=9; damage ogre,thug4 1", [5, 5, 4, 5]),
        ("at 2: damage thug* 1", [4, 4, 4, 4]),
        ("at 2: damage thug1,thug3 1; note Thug 3 falls", [4, 5, 5, 4]),
        ("thug4 at 4: damage thug4 2", [5, 5, 2, 5]),
    ],
)
def test_a_trigger_keeps_to_the_same_copies_when_they_trade_names(trigger, staminas):
    thug = {"name": "Thug", "stamina": 5, "count": 2}
    table = Table.of(MAYA, thug, thug | {"hidden": True}, triggers=[trigger])
    table.do("reveal thug4")
    if "at 4" in trigger:
        log = table.do("damage thug3 1")
    else:
        everyone = ("maya", "thug1", "thug2", "thug3", "thug4")
        log = "".join(table.do(f"pick {name} force", "end") for name in everyone)
    assert [table[f"Thug {number}"]["stamina"] for number in (1, 2, 3, 4)] == staminas
    assert '"' not in log.partition("Note:")[2].partition("\n")[0]
