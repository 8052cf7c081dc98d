"""Places, and leaving the scene."""

from pathlib import Path

import pytest

from core.errors import UnusableFile
from core.players.projection import project
from core.players.wording import details
from tests.support.table import Table, write

PLACES = {
    "street": None,
    "roof": {"boost": "high ground"},
    "vault": {"decrease": "darkness", "assets": ["blast door (1 use)"]},
    "blaze": {"inflict": "burning"},
}
MAYA = {"name": "Maya", "side": "heroes", "stamina": 30, "place": "street"}
MAYA |= {"attacks": ["Fist +0 2", "Dart +0 2 ranged", "Gust +0 2 ranged area"]}
VEX = {"name": "Vex", "stamina": 30, "place": "vault", "attacks": "Axe +0 4"}
THUG = {"name": "Thug", "count": 2, "stamina": 9, "place": "street"}
RIDER = {"name": "Rider", "count": 2, "stamina": 3, "bystander": True, "place": "street"}


def scene(*more, rules="gods", **setup):
    return Table.of(MAYA, VEX, THUG, RIDER, *more, rules=rules, places=PLACES, **setup)


def test_a_move_costs_whoever_is_acting_and_nobody_else():
    table = scene()
    assert table.do("pick maya", "move maya roof") == "Maya goes to roof"
    table.do("move thug* vault", "move maya blaze")
    assert [table[name]["place"] for name in ("Maya", "Thug 2")] == ["blaze", "vault"]
    table.refusal("move maya street", forceable=True)


def test_on_the_track_a_move_is_the_action_for_moving_and_melee_does_not_close_in():
    table = Table.of({**MAYA, "ap": 0}, {**VEX, "ap": 20}, order="track", places=PLACES)
    assert "vault" in table.refusal("attack vex with=fist", forceable=True)
    table.do("move maya vault")
    assert table["Maya"]["ap"] > 0
    table.do("attack vex with=fist")


def test_a_melee_attack_closes_in_while_there_is_a_move_left():
    table = scene()
    table.do("pick maya", "attack vex with=fist")
    assert table["Maya"]["place"] == "vault"
    table.do("undo", "move maya roof")
    assert "no Move left" in table.refusal("attack vex with=fist", forceable=True)
    table.do("attack vex with=dart")
    assert table["Maya"]["place"] == "roof"


def test_a_place_gives_its_boost_outwards_and_its_decrease_inwards():
    table, plain = scene(), Table.of(*({**one, "place": None} for one in (MAYA, VEX)), rules="gods")
    for one in (table, plain):
        one.do("pick maya")

    def hit(where, options=""):
        return where.odds(f"vex with=dart {options}")["hit"]

    assert hit(table) == hit(plain, "decrease=x") < hit(plain)
    table.do("set maya place=roof", "move vex street")
    assert hit(table) == hit(plain, "boost=x") > hit(plain)
    assert hit(table, 'boost="high ground"') == hit(table)
    table.do("move vex roof")
    assert hit(table) == hit(plain)


def test_a_places_condition_holds_while_they_are_there():
    table = scene()
    assert "At blaze, Vex is burning" in table.do("move vex blaze")
    assert table["Vex"]["conditions"] == ["burning"]
    table.do("place blaze inflict=prone")
    assert table["Vex"]["conditions"] == ["prone"]
    table.do("move vex street")
    assert table["Vex"]["conditions"] == []


def test_an_asset_is_for_those_who_are_there_and_runs_out():
    table = scene()
    assert "not at street" in table.do("pick maya") + table.refusal("tag blast door")
    table.do("move maya vault", "tag blast door", "pick vex", "save s.yaml")
    assert "used up" in Table.open("s.yaml").refusal("tag blast door", forceable=True)


def test_a_place_is_everyone_there_and_an_aura_stays_within_one():
    table = scene(
        {"name": "Hex", "stamina": 5, "place": "street", "powers": "Pall aura all inflict prone"}
    )
    table.do("damage street 1")
    assert [one["stamina"] for one in table.state["combatants"]] == [29, 30, 8, 8, 2, 2, 4]
    assert (table["Maya"]["conditions"], table["Vex"]["conditions"]) == (["prone"], [])


@pytest.mark.parametrize("command", ["move vex rof", "set vex place=rof", "add Imp place=rof"])
def test_an_unknown_place_is_refused_with_the_nearest(command):
    assert "roof" in scene().refusal(command)


def test_a_file_with_an_unknown_place_is_refused_with_the_nearest():
    with pytest.raises(UnusableFile, match="did you mean 'roof'"):
        scene({"name": "Imp", "place": "rof"})


def test_those_who_leave_are_not_out_and_come_back_as_they_were():
    table = scene()
    table.do("damage vex 3", "condition vex prone")
    vex = table["Vex"]
    table.do("leave vex", "leave rider1", "leave rider2 fled", "save s.yaml")
    left = {"Vex": "fled", "Rider 1": "rescued", "Rider 2": "fled"}
    table = Table.open("s.yaml")
    assert table.state["left"] == left and not {*left} & {*table.names, *table.state["waiting"]}
    assert "return" in table.refusal("damage vex 1")
    table.do("return vex")
    assert table["Vex"] == vex


def test_a_trigger_lets_nobody_flee_who_is_out():
    table = scene(triggers=["at 2: leave thug*"])
    table.do("out vex", "out thug1", "out rider1", "leave rider1", "pick maya", "pick thug2", "end")
    assert table.state["left"] == {"Rider 1": "rescued", "Thug 2": "fled"}


def test_nobody_shares_a_name_with_a_place_unless_forced_and_a_save_then_opens():
    table = scene()
    assert "also a place" in table.refusal("add Roof", forceable=True)
    assert "names combatants" in table.refusal("place vex")
    table.do("add Roof force", "save s.yaml")
    assert "Roof" in Table.open("s.yaml").names


def test_coming_back_gives_nobody_a_second_turn():
    table = scene()
    table.do("pick maya", "pick vex", "leave vex", "return vex")
    table.refusal("pick vex", forceable=True)


def test_a_side_that_has_all_left_or_fallen_has_lost():
    table = scene()
    table.do("out thug*", "leave vex")
    assert table.state["winner"] == "heroes"
    assert "Got away: Vex" in table.do("summary")


def test_a_trigger_waits_until_all_of_them_are_rescued():
    table = scene(triggers=[{"rescued": "Rider", "win": "heroes"}])
    table.do("leave rider1")
    assert table.state["winner"] is None
    table.do("leave rider2")
    assert table.state["winner"] == "heroes"
    assert "Rescued: Rider 1 and Rider 2" in table.do("summary")


def test_heroes_who_fled_come_along_and_a_foe_who_fled_keeps_his_stress():
    write({**VEX, "place": None}, path="next.yaml", rules="gods")
    table = scene()
    table.do("damage vex 7", "leave vex", "leave maya", "next-encounter next.yaml")
    assert (table["Vex"]["stamina"], table["Maya"]["place"]) == (23, None)


def test_a_tables_column_makes_its_places():
    Path("foes.csv").write_text("Name,HP,Place\nImp,3,Cellar\nOrc,5,ROOF\n")
    assert Table.open("foes.csv")["Imp"]["place"] == "Cellar"
    table = scene()
    table.do("import foes.csv")
    assert [table[name]["place"] for name in ("Imp", "Orc")] == ["Cellar", "roof"]
    Path("slip.csv").write_text("Name,HP,Place\nRat,3,Celar\n")
    assert "Cellar" in table.refusal("import slip.csv")


def test_an_amendment_tells_who_is_now_elsewhere_or_gone():
    table = scene()
    table.do("move vex roof", "leave thug1", "note later")
    assert "place roof → blaze" in table.do("amend 1 move vex blaze")
    told = table.do("amend 2 leave thug2")
    assert "no longer fled" in told and "now fled" in told


@pytest.mark.parametrize(
    "typed", ["place roof burning", "place maya roof", "place rof", "add Orc at the roof"]
)
def test_no_stray_word_makes_a_place_or_a_name(typed):
    assert "roof" in scene().refusal(typed)


def test_a_place_can_be_removed():
    table = scene()
    table.do("move vex to the blaze", "place blaze remove")
    assert (table["Vex"]["place"], table["Vex"]["conditions"]) == (None, [])


def test_a_side_flees_without_its_fallen_and_the_held_need_force():
    table = scene()
    table.do("out thug1", "condition maya grappled", "leave villains")
    assert list(table.state["left"]) == ["Vex", "Thug 2"]
    table.refusal("leave maya", forceable=True)


def test_the_players_see_who_is_where_and_nothing_of_a_hidden_occupant():
    plain, lair = scene(), scene({"name": "Imp", "stamina": 5, "hidden": True, "place": "street"})
    for command in ("damage street 1", "move street blaze", "leave blaze"):
        views = [project(table.journal) for table in (plain, lair) if table.answer(command)]
        assert views[0] == views[1]
    assert "at vault" in details(views[0].figures[0])
