"""A default is not played where a name, a title or a note plainly says otherwise."""

from pathlib import Path

import pytest

from core.errors import UnusableFile
from tests.support.table import MAYA, VEX, Table

NOTES = """\
## Yard

| Monster | HP |
|---|---|
| Guard | 11 |

## {title}

| Monster | HP | {heading} |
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
    with pytest.raises(UnusableFile, match="give Longsword its damage"):
        Table.of(zoe("Longsword +4") | {"ac": 12}, rules="d20")


@pytest.mark.parametrize("title", ["Reinforcements (round 3)", "Wave 2", "Hidden in the loft"])
def test_a_title_that_holds_a_table_back_is_not_passed_over(title):
    with pytest.raises(UnusableFile, match="title"):
        Table.of(MAYA, include=notes(title))


def test_such_a_table_is_read_by_itself_or_with_the_column_that_settles_it():
    assert "Mastiff" in Table.of(MAYA, include=notes("Wave 2") + "#Wave 2").names
    table = Table.of(MAYA, include=notes("Wave 2", "Arrives", "round 3"))
    assert table.state["waiting"] == ["Mastiff"]


def test_a_note_that_says_only_hidden_hides():
    assert Table.of(MAYA, include=notes(cell="hidden"))["Mastiff"]["hidden"]


def test_hiding_is_no_label_for_the_players_to_read():
    with pytest.raises(UnusableFile, match="hide"):
        Table.of(MAYA, VEX | {"conditions": "hiding"})


def test_a_slip_for_friendly_is_no_third_side():
    with pytest.raises(UnusableFile, match="friendly"):
        Table.of(MAYA, VEX | {"side": "frendly"})


def test_sound_is_sonic():
    table = Table.of(MAYA, VEX | {"immune": "sound"})
    table.do("damage vex 8 sonic")
    assert table["Warlord Vex"]["stamina"] == 30
