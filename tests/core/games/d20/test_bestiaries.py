"""One monster of our own, in every shape that a bestiary has."""

import json
from pathlib import Path

import pytest
import yaml

from tests.support.bestiaries import ACTIONS, SHAPES, STAT_BLOCK, as_5e_bits
from tests.support.program import scuffle
from tests.support.table import Table

ARIA = {"name": "Aria", "side": "heroes", "hp": 90, "ac": 10, "initiative": 30}


def written(value, name="bestiary.json"):
    Path(name).write_text(value if isinstance(value, str) else json.dumps(value), "utf-8")
    return name


def imported(*arguments, **more):
    result = scuffle("import", *arguments, **more)
    assert result.returncode == 0, result.stderr
    Path("foes.yaml").write_text(result.stdout, "utf-8")
    return list(Table.open("foes.yaml").fight.combatants.values())


@pytest.mark.parametrize("shape", [*SHAPES, "a stat block"])
@pytest.mark.parametrize("as_a_list", [True, False])
def test_every_shape_gives_the_same_sheet(shape, as_a_list):
    if shape in SHAPES:
        monster = SHAPES[shape]("Fen Wyrm")
        (one,) = imported(written([monster] if as_a_list else monster))
    else:
        (one,) = imported("-", stdin=STAT_BLOCK.replace("\n", "\r\n" if as_a_list else "\n"))
    sheet = one.sheet
    assert (sheet.name, sheet.stamina, sheet.ac, sheet.initiative) == ("Fen Wyrm", 60, 15, "d20+2")
    assert dict(sheet.saves) == {"str": 3, "dex": 2, "con": 5, "int": -2}
    assert (sheet.resist, sheet.nonmagical, sheet.immune) == (
        ("cold",),
        "resist",
        ("poison", "poisoned"),
    )
    assert sheet.multiattack == ("Bite", "Claw", "Claw")
    bite, claw, spit, lash = sheet.attacks
    assert (bite.bonus, bite.dc, bite.save, bite.half) == (6, 13, "con", True)
    assert (claw.damage, claw.type, claw.text) == ("1d6+3", "slashing", "")
    assert (spit.name, spit.recharge_on, spit.damage, spit.area) == ("Bog Spit", 5, "4d6", True)
    assert (lash.bonus, lash.uses, lash.per, lash.spends) == (6, 3, "round", 2)
    assert [(power.name, power.text) for power in sheet.powers] == [("Sink", ACTIONS["Sink"])]
    assert "It breathes mud." in sheet.notes


def test_what_is_only_shown_is_counted():
    summary = scuffle("import", written(as_5e_bits("Fen Wyrm"))).stderr
    assert "Of 6 actions, 5 are played in full, 0 with more in their text, and 1" in summary


def test_one_monster_by_name_and_through_include():
    written([as_5e_bits("Fen Wyrm"), as_5e_bits("Old Wyrm")])
    assert [one.name for one in imported("bestiary.json#old wyrm")] == ["Old Wyrm"]
    table = Table.of(ARIA, rules="d20", include="bestiary.json#Fen Wyrm")
    assert sorted(table.names) == ["Aria", "Fen Wyrm"]


def test_the_roster_keeps_them_for_d20_fights_alone():
    assert scuffle("import", written([as_5e_bits("Fen Wyrm")]), "--roster").returncode == 0
    Path("bestiary.json").unlink()
    table = Table.of(ARIA, rules="d20")
    table.do("add fen wyrm count=2")
    assert table["Fen Wyrm 2"]["stamina"] == 60
    other = Table.of({"name": "Maya"})
    other.do("add Fen Wyrm")
    assert other["Fen Wyrm"]["stamina"] is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps([as_5e_bits("Fen Wyrm")] * 2)[:-40], "cut short"),
        (json.dumps([as_5e_bits("Fen Wyrm"), {"title": "a spell"}]), "monster 2: this is no"),
        (json.dumps({**as_5e_bits("Fen Wyrm"), "hit_points": "lots"}), "Fen Wyrm"),
        (json.dumps({**as_5e_bits("Fen Wyrm"), "actions": 7}), "monster 1"),
        ("[]", "no monster"),
        ("[" * 100_000, "nested too deeply"),
        ("[" + " " * 21_000_000, "20 MB"),
    ],
    ids=lambda value: value[:12],
)
def test_other_json_is_refused_by_name_and_adds_nothing(text, cause, home):
    result = scuffle("import", written(text), "--roster")
    assert result.returncode and not result.stdout
    assert "bestiary.json" in result.stderr and cause in result.stderr
    assert not list(home.rglob("*.json"))


def test_an_encounter_written_as_json_still_opens():
    file = written({"rules": "d20", "combatants": [ARIA]}, "fight.json")
    assert Table.open(file).names == ["Aria"]


def test_a_pasted_sentence_is_one_attack():
    table = Table.of(ARIA, {"name": "Wyrm", "attacks": f"Claw. {ACTIONS['Claw']}"}, rules="d20")
    (claw,) = table.fight.by_name()["Wyrm"].sheet.attacks
    assert (claw.name, claw.bonus, claw.damage) == ("Claw", 6, "1d6+3")


def test_dice_in_an_attacks_text_stay_as_they_are():
    table = Table.of({"name": "Orc", "attacks": 'Axe +4 3 "or 9 (2d6 + 2) when angry"'})
    assert table.fight.by_name()["Orc"].sheet.attacks[0].text == "or 9 (2d6 + 2) when angry"


def test_the_output_names_the_game():
    printed = scuffle("import", written(as_5e_bits("Fen Wyrm"))).stdout
    assert yaml.safe_load(printed)["rules"] == "d20"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Hit Points 60", "Hit Points:60"),
        ("Armor Class 15", "Armor Class\n15"),
        ("poison damage on", "poi-\nson damage on"),
        ("Speed 30 ft., swim 40 ft.\n", ""),
    ],
)
def test_a_stat_block_as_it_is_really_copied(old, new):
    (clean,), (copied,) = (
        imported("-", stdin=t) for t in (STAT_BLOCK, STAT_BLOCK.replace(old, new))
    )
    assert copied.sheet.but(notes="") == clean.sheet.but(notes="")


def test_the_later_layout_is_refused_by_name():
    result = scuffle("import", "-", stdin="Imp\nSmall Fiend\nAC 14\nHP 45 (7d8 + 14)\n")
    assert "2024" in result.stderr and not result.stdout


def test_a_resistance_that_depends_on_a_spell_is_only_a_note():
    resists = ["bludgeoning, piercing, and slashing from nonmagical attacks (from a ward)"]
    (one,) = imported(written({**as_5e_bits("Fen Wyrm"), "damage_resistances": resists}))
    assert one.sheet.nonmagical is None and "from a ward" in one.sheet.notes
