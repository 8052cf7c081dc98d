"""A default is not played where a name, a title or a note plainly says otherwise."""

from pathlib import Path

import pytest

from core.errors import UnusableFile
from tests.support.program import scuffle
from tests.support.table import MAYA, VEX, Table, write

NOTES = """\
## Yard

| Monster | HP |
|---|---|
| Guard | 11 |

## {title}

| Name | HP | {heading} |
|---|---|---|
| Mastiff | 5 | {cell} |
"""


def zoe(attack):
    return {"name": "Zoe", "side": "heroes", "stamina": 15, "attacks": [attack]}


def notes(title="Kennel", heading="Notes", cell="barks"):
    Path("notes.md").write_text(NOTES.format(title=title, heading=heading, cell=cell))
    return "notes.md"


@pytest.mark.parametrize(
    ("attack", "sheet"),
    [
        ("Sonic Scream +4 8", {"vulnerability": "sonic"}),
        ("Fire Blast +4 8", {"immune": "fire"}),
        ("Fireball +3 8", {"immune": "fire"}),
        ("Flamethrower +3 8", {"immune": "fire"}),
        ("Ice Blast +4 1d6", {"armor": {"cold": 3}}),
        ({"name": "Acid Spit", "damage": 4}, {"resist": "acid"}),
    ],
)
def test_an_attack_named_for_a_type_that_matters_to_someone_must_give_its_type(attack, sheet):
    with pytest.raises(UnusableFile, match="would deal physical damage"):
        Table.of(zoe(attack), VEX | sheet, rules="gods")


def test_an_attack_named_for_a_type_that_matters_to_nobody_is_physical():
    table = Table.of(zoe("Fire Blast +4 8"), VEX | {"immune": "cold"})
    assert "8 physical" in table.do("attack vex by=zoe roll=15 vs=2")


def test_a_type_that_overrules_the_name_is_kept_in_a_written_file():
    table = Table.of(zoe("Fire Axe +4 8 physical"), VEX | {"immune": "fire"})
    table.do("save again.yaml fresh")
    assert "8 physical" in Table.open("again.yaml").do("attack vex by=zoe roll=15 vs=2")
    assert "as_written" not in Path("again.yaml").read_text()


def test_an_attack_that_is_given_twice_is_not_one_of_double_damage():
    with pytest.raises(UnusableFile, match="multiattack"):
        Table.of(zoe("Jab +4 3 x2"), VEX)


def test_a_d20_weapon_gives_its_damage():
    with pytest.raises(UnusableFile, match="unless it gives its damage"):
        Table.of(zoe("Longsword +4") | {"ac": 12}, rules="d20")


@pytest.mark.parametrize("title", ["Reinforcements (round 3)", "Wave 2", "Hidden in the loft"])
def test_a_title_that_holds_a_table_back_is_not_passed_over(title):
    with pytest.raises(UnusableFile, match="title"):
        Table.of(MAYA, include=notes(title))


def test_such_a_table_is_read_by_itself_or_with_the_column_that_settles_it():
    assert "Mastiff" in Table.of(MAYA, include=notes("Wave 2") + "#Wave 2").names
    table = Table.of(MAYA, include=notes("Wave 2", "Arrives", "round 3"))
    assert table.state["waiting"] == ["Mastiff"]


@pytest.mark.parametrize("cell", ["hidden", "HIDDEN behind the door", "arrives round 3"])
def test_a_note_does_not_stand_in_for_a_column(cell):
    with pytest.raises(UnusableFile, match="in a column"):
        Table.of(MAYA, include=notes(cell=cell))
    assert "Mastiff" in Table.of(MAYA, include=notes(heading="Note: GM", cell=cell)).names


def test_hiding_is_no_label_for_the_players_to_read():
    with pytest.raises(UnusableFile, match="hide"):
        Table.of(MAYA, VEX | {"conditions": "hiding"})


@pytest.mark.parametrize(("side", "meant"), [("frendly", "friendly"), ("civ", "civilians")])
def test_a_slip_is_no_third_side(side, meant):
    with pytest.raises(UnusableFile, match=meant):
        Table.of(MAYA, VEX | {"side": side})


def test_a_remark_does_not_switch_a_vulnerability_off():
    titan = VEX | {"tier": 3, "vulnerability": "sonic (bells)"}
    with pytest.raises(UnusableFile, match="write sonic for all such damage"):
        Table.of(zoe("Horn +5 8 sonic"), titan, rules="gods")


def test_ap_after_a_condition_may_be_its_length_or_the_cost():
    with pytest.raises(UnusableFile, match="for 5 AP"):
        Table.of(zoe("Mace 5k3 4 inflict bleeding 5 AP"), rules="hardships")
    table = Table.of(zoe("Mace 5k3 4 inflict bleeding costs 5 AP"), rules="hardships")
    assert table.fight.by_name()["Zoe"].sheet.attacks[0].ap == 5


@pytest.mark.parametrize("name", ["Twin Pistols", "Thrown Knife"])
def test_what_is_plainly_ranged_is_ranged(name):
    table = Table.of(zoe(f"{name} 4k3 3"), rules="hardships")
    assert table.fight.by_name()["Zoe"].sheet.attacks[0].ranged


def test_a_remark_on_an_amount_does_not_halve_it_again():
    assert "half" in Table.of(MAYA, VEX).refusal("damage vex 14 (halved)")


def test_sound_is_sonic():
    table = Table.of(MAYA, VEX | {"immune": "sound"})
    table.do("damage vex 8 sonic")
    assert table["Warlord Vex"]["stamina"] == 30


@pytest.mark.parametrize(
    "title", ["The party", "Our heroes", "Player characters", "Party (level 3)"]
)
def test_a_title_for_the_heroes_gives_heroes(title):
    table = Table.of(VEX, include=notes(title))
    assert (table["Mastiff"]["side"], table["Guard"]["side"]) == ("heroes", "villains")


def test_a_title_that_only_mentions_a_side_settles_nothing():
    with pytest.raises(UnusableFile, match="add a column Side"):
        Table.of(VEX, include=notes("Allies at the gate"))


def test_a_count_before_gear_is_that_many():
    table = Table.of(MAYA | {"gear": "EMP, 3x flashbang"}, VEX, rules="gods")
    assert table["Maya"]["gear"] == ["EMP", *["flashbang"] * 3]


def test_a_magic_sword_is_magical():
    table = Table.of(zoe("Magic Sword +7 5 slashing"), VEX | {"nonmagical": "immune"}, rules="d20")
    assert table.attack("vex by=zoe total=30")["stress"] == 5


def test_a_reminder_at_20_may_be_a_place_in_the_order():
    with pytest.raises(UnusableFile, match="slot: 20"):
        Table.of(VEX, rules="d20", reminders=[{"text": "Lair", "at": 20}])
    table = Table.of(VEX, rules="d20", reminders=[{"text": "Dawn", "at": "round 20"}])
    table.do("save again.yaml fresh")
    assert Table.open("again.yaml").fight.reminders[0].due.at == 20


def test_a_partys_attack_is_checked_against_its_foes():
    write(zoe("Fire Blast +4 8"), path="party.yaml")
    with pytest.raises(UnusableFile, match=r"party\.yaml: line \d+: .*physical damage"):
        Table.of(VEX | {"immune": "fire"}, party="party.yaml")


def test_an_import_does_not_settle_an_attacks_type():
    Path("foes.csv").write_text("Name,HP,Attack,Damage\nMage,9,Fire Bolt,1d10\n")
    assert "physical" not in scuffle("import", "foes.csv").stdout


@pytest.mark.parametrize("title", ["Party: The masked ball", "Party (rival adventurers)"])
def test_a_title_with_more_to_it_makes_no_heroes(title):
    with pytest.raises(UnusableFile, match="add a column Side"):
        Table.of(VEX, include=notes(title))


def test_ordinary_words_that_look_like_more_are_left_alone():
    foe = VEX | {"immune": "fire", "side": "unfriendly"}
    table = Table.of(zoe("Heater Shield +4 3"), foe, include=notes(cell="Hidden dagger in boot"))
    table.do("remind the train is 50m away", "add Ambush Drake stamina=3")
    assert "Ambush Drake" in table.names and not table["Mastiff"]["hidden"]


def test_a_repeat_may_be_in_ap_after_a_round():
    reminder = {"text": "Roof", "at": "round 2", "every": "3 AP"}
    table = Table.of(MAYA, rules="hardships", reminders=[reminder])
    table.do("act Attack Stance 1")
    assert table.fight.reminders[0].every == 3
