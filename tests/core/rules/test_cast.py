from pathlib import Path

import pytest

from tests.support.table import MAYA, ROOK, THUGS, VEX, Table, write


@pytest.fixture
def table():
    return Table.of({**MAYA, "armor": {"physical": 5, "psychic": 2}, "drama": 2}, VEX, THUGS)


def test_a_copy_is_fresh_and_no_number_is_used_twice(table):
    table.do(
        "damage thug* 2", "condition thug* prone", "set thug1 stamina=9", "remove thug3", "add thug"
    )
    assert table.names[-1] == "Thug 4"
    assert [table["Thug 4"][key] for key in ("stamina", "conditions")] == [4, []]
    table.do("remove thug*", "add thug2", "add THUG count=2")
    assert table.names[2:] == ["Thug 5", "Thug 6", "Thug 7"]
    assert table["Thug 7"]["stamina"] == 4


def test_a_lone_wolf_is_never_renamed(table):
    table.do("add Wolf stamina=7")
    assert table.names[-1] == "Wolf"
    table.do("add wolf", "copy wolf2 count=2")
    assert table.names[-4:] == ["Wolf", "Wolf 2", "Wolf 3", "Wolf 4"]
    assert table["Wolf 4"]["stamina"] == 7


def test_only_what_collides_in_a_file_is_numbered():
    table = Table.of({"name": "Rat", "count": 2}, "Rat 2", "Wolf", "wolf", "Agent 47")
    assert table.names == ["Rat 1", "Rat 3", "Rat 2", "Wolf", "wolf 2", "Agent 47"]


def test_a_number_given_by_renaming_is_not_given_again(table):
    table.do("rename thug1 Thug 9", "remove thug9", "add thug")
    assert table.names[-1] == "Thug 10"
    assert "already" in table.refusal("rename thug2 maya")


def test_setting_stamina_keeps_stress(table):
    table.do("damage vex 10", "set vex stamina=40")
    assert table["Warlord Vex"]["stamina"] == 30
    table.do("set vex stamina=4 force")
    assert table["Warlord Vex"]["out"]
    table.do("set vex stamina=30")
    assert (table["Warlord Vex"]["stamina"], table["Warlord Vex"]["out"]) == (20, False)


@pytest.mark.parametrize(
    ("words", "armor"),
    [
        ("armor=7", {"physical": 7, "psychic": 1}),
        ("Armour=fire:1", {"physical": 2, "psychic": 1, "fire": 1}),
        ('armor="{psychic: 4}"', {"psychic": 4}),
        ("armor=", {}),
        ("might=1", {"physical": 2, "psychic": 1}),
    ],
)
def test_setting_armor_sets_full_and_current(table, words, armor):
    table.do("damage maya 8", "damage maya 3 psychic", f"set maya {words}")
    assert table["Maya"]["armor"] == armor


def test_attacks_can_be_typed_in_short(table):
    table.do('set maya attacks="Flame Jet (+4 2d1+3 fire ranged), pistol"', "pick maya")
    assert "d20 19 +4 = 23" in (log := table.do("attack vex roll=19 vs=1")) and "= 5 fire" in log


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("set maya stamnia=3", "did you mean 'stamina'"),
        ("set maya stamina=lots", "whole number"),
        ("set maya", "FIELD=VALUE is missing"),
        ("set thug* name=Bob", "one combatant"),
        ("add thug count=996", "1,000 combatants"),
        (f"add {'x' * 81}", "80 characters"),
        ("encounter order=track", "fixed"),
    ],
)
def test_refusals(table, command, reason):
    assert reason in table.refusal(command)


def test_templates_come_from_includes_the_gms_roster_and_the_bundled_ones(table, home):
    table.do("damage vex 5", "roster vex")
    assert "already in the roster" in table.refusal("roster vex", forceable=True)
    write({"name": "Imp", "stamina": 2}, path=home / "roster" / "mine.yaml")
    write(ROOK, path="party.yaml")
    other = Table.of(MAYA, include="party.yaml")
    other.do("add warlord vex", "add imp count=2", "add dock bruiser", "add rook")
    stamina = {one["name"]: one["stamina"] for one in other.state["combatants"][2:]}
    assert stamina == {"Warlord Vex": 30, "Imp 1": 2, "Imp 2": 2, "Dock Bruiser": 6, "Rook 2": 16}


def test_a_broken_roster_is_named_rather_than_giving_a_blank_combatant(table, home):
    (home / "roster").mkdir(parents=True)
    (home / "roster" / "mine.yaml").write_text("combatants: [{name: Imp, stamnia: 2}]")
    assert "mine.yaml: line 1" in table.refusal("add imp", forceable=True)


@pytest.mark.parametrize(("option", "physical"), [("", 5), ("keep-armor", 2)])
def test_the_heroes_carry_on(table, option, physical):
    write({"name": "Ogre", "stamina": 9}, path="next.yaml", rules="hardships")
    table.do("damage maya 8", "drama maya -1", "count maya Wounds 1", "gear maya net")
    table.do("gather maya vex total=30", "condition maya prone", "pick maya")
    before = table.fight
    table.do(f"next-encounter next.yaml {option}")
    maya = table["Maya"]
    assert table.names == ["Maya", "Ogre"]
    assert [maya[key] for key in ("stamina", "drama", "counters", "gear", "conditions")] == [
        9,
        1,
        {"Wounds": 1},
        ["net"],
        [],
    ]
    assert (maya["intel"], maya["armor"]["physical"]) == ({"Warlord Vex": 1}, physical)
    assert len(table.state["order"]) == 2
    table.do("undo")
    assert table.fight == before


def test_a_party_listed_again_is_neither_doubled_nor_refilled():
    write({**MAYA, "gear": ["net"], "drama": 2}, path="party.yaml")
    write("Ogre", path="two.yaml", include="party.yaml")
    write({**MAYA, "gear": ["net", "rope"], "stamina": 20}, "Troll", path="three.yaml")
    table = Table.of(VEX | {"tier": 2}, include="party.yaml")
    table.do("damage maya 3", "set maya will=9", "attack vex by=maya exploit overdrive")
    table.do("next-encounter two.yaml")
    assert table.names == ["Maya", "Ogre"]
    assert [table["Maya"][key] for key in ("stamina", "gear", "drama")] == [9, [], 1]
    table.do("next-encounter three.yaml")
    assert [table["Maya"][key] for key in ("stamina", "gear")] == [17, ["rope"]]
    assert table.fight.by_name()["Maya"].sheet.will == 9


def test_a_faulty_next_encounter_changes_nothing(table):
    Path("bad.yaml").write_text("combatants: [{name: A, stamina: x}]")
    assert "line 1" in table.refusal("next-encounter bad.yaml")


def test_a_number_is_never_given_that_a_later_entry_holds():
    assert Table.of("Wolf", "Wolf", "Wolf 2").names == ["Wolf", "Wolf 3", "Wolf 2"]


def test_a_side_is_found_by_its_start_before_a_new_one_is_made(table):
    assert "controlled by villains" in table.do("control maya vil")


def test_the_next_encounter_is_found_beside_this_one_without_its_suffix():
    Path("night").mkdir()
    write("Ogre", path="night/cave.yaml")
    table = Table.open(write(MAYA, path="night/road.yaml"))
    table.do("next-encounter cave")
    assert table.names == ["Maya", "Ogre"]
