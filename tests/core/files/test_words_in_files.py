"""Every word in an encounter file is understood, or is refused by name."""

import json
import random
import re
from pathlib import Path

import jsonschema
import pytest
import yaml

from core.errors import UnusableFile
from core.files import disk
from core.files.encounters.reader import read_encounter
from core.files.encounters.schema import encounter_schema
from core.players.projection import project
from tests.support.program import ROOT, scuffle
from tests.support.table import MAYA, VEX, Table


def read(text):
    Path("file.yaml").write_text(text, "utf-8")
    return read_encounter(Path("file.yaml"))


def with_field(field):
    return f"combatants:\n  - name: Warlord Vex\n  - name: Newt\n    stamina: 5\n    {field}\n"


HATCHET = {"name": "Hatchet", "bonus": 5, "damage": "1d6+1", "type": "slashing"}


@pytest.mark.parametrize(
    ("typed", "attacks"),
    [
        ("Hatchet +5 to hit, 1d6 + 1 slashing damage", [HATCHET]),
        ("[Hatchet +5 to hit, 1d6 + 1 slashing damage]", [HATCHET]),
        ("Hatchet (+5, 1d6 +1, cutting)", [HATCHET]),
        ("Hatchet 1d6+1 slashing, +5 to hit", [HATCHET]),
        ("Hatchet 1d6+1 slashing +5 to hit", [HATCHET]),
        ("Hatchet 1d6+1 slashing to hit +5", [HATCHET]),
        ("Hatchet + 5 1d6+1, slashing", [HATCHET]),
        ("{name: Hatchet, bonus: 5, damage: 1d6 + 1 slashing}", [HATCHET]),
        ("Hatchet +5 (1d6+1 slashing)", [HATCHET]),
        ("Hatchet +5 to hit (1d6+1 slashing)", [HATCHET]),
        ("Hatchet (+5) 1d6+1 slashing", [HATCHET]),
        ("Hatchet+5 1d6+1 slashing", [HATCHET]),
        ("Hatchet +5 4 (1d6 + 1) slashing", [HATCHET]),
        ("Hatchet deals 1d6+1 slashing, +5 to hit", [HATCHET]),
        ("Hatchet +5 to hit, deals 1d6 slashing, plus 1", [HATCHET]),
        ("Axe +1 (+5 3)", [{"name": "Axe +1", "bonus": 5, "damage": "3"}]),
        (
            "|\n      Hatchet +5 1d6+1 slashing\n      Bite 2",
            [HATCHET, {"name": "Bite", "damage": "2"}],
        ),
        ("Javelin ranged", [{"name": "Javelin", "ranged": True}]),
        ("Javelin, ranged", [{"name": "Javelin", "ranged": True}]),
        (
            "Hand Axe 3 thrown",
            [{"name": "Hand Axe", "damage": "3", "ranged": True, "thrown": True}],
        ),
        ("Stare (mental)", [{"name": "Stare", "type": "psychic"}]),
        (
            "Ray 4 light, Bite 2",
            [{"name": "Ray", "damage": "4", "type": "light"}, {"name": "Bite", "damage": "2"}],
        ),
        (
            "Bite +1, 12 Gauge +3 4",
            [{"name": "Bite", "bonus": 1}, {"name": "12 Gauge", "bonus": 3, "damage": "4"}],
        ),
        (
            "Brand 1d8 slashing + 2 fire",
            [{"name": "Brand", "damage": "1d8 [slashing] + 2 [fire]", "type": "slashing"}],
        ),
    ],
)
def test_an_attack_as_people_write_it(typed, attacks):
    encounter = read(with_field(f"attacks: {typed}"))
    found = encounter.entries[1].attacks
    assert [attack.model_dump(exclude_defaults=True) for attack in found] == attacks
    assert encounter.warnings == ()
    Table.open("file.yaml").do("save again.yaml")
    assert read_encounter(Path("again.yaml")).entries[1].attacks == found


@pytest.mark.parametrize("typed", ["cold and Fire damage", "cold/fire", "[cold damage, fire]"])
def test_a_list_of_types_as_people_write_it(typed):
    assert read(with_field(f"immune: {typed}")).entries[1].immune == ("cold", "fire")


@pytest.mark.parametrize(
    ("field", "named"),
    [
        ("attacks: Slam +4 6 twice daily", "'twice daily'"),
        ("attacks: Slam +4 6 (twice daily)", "'twice daily'"),
        ("attacks: Slam +4 6 - each turn", "'- each turn'"),
        ("attacks: Sword +7/+2 1d8+3", "+7/+2"),
        ("attacks: Sword +3 (1d8+2/19-20)", "/19-20"),
        ("attacks: Breath 3d6 fire (recharge 2-4)", "'recharge 2-4'"),
        ("attacks: Claws +4 1d6 (x2)", "'x2'"),
        ("attacks: Bow +4 1d8, crit 19", "19"),
        ("attacks: Spit +2 2-8 acid", "range"),
        ("attacks: {name: Bite +4, damage: 2}", "'bonus'"),
        ("attacks: Slam +4 6 gravity", "'gravity'"),
        ("attacks: Sword +1 +5 1d8", "bonus a second time"),
        ("attacks: {name: Ray, damage: 2d6 fire 1d4}", "'1d4'"),
        ("attacks: {name: Ray, damage: 4 fire, type: cold}", "'fire'"),
        ("attacks: {name: Ray, type: peircing}", "'piercing'"),
        ("armor: {mental: 1, psychic: 2}", "one type"),
        ("resist: colld", "'cold'"),
        ("defense: 17", "'defense'"),
        ("initiative: +4", "d20+4"),
        ("initiative: d20 quick", "'quick'"),
        ("side: heros", "'heroes'"),
        ("intel: {Warlord Vax: 1}", "'Warlord Vex'"),
        ("regeneration: 2", "Armor that returns"),
        ("gear: key #2", "key #2"),
        ("notes: waits in room #3", "room #3"),
    ],
)
def test_a_field_with_no_one_reading_is_refused_with_its_line(field, named):
    with pytest.raises(UnusableFile, match=rf"^file.yaml: line 5: .*{re.escape(named)}"):
        read(with_field(field))


@pytest.mark.parametrize(
    "field",
    [
        "attacks: Slam +4 6 gravity\n    immune: gravity",
        "attacks: {name: Slam, type: gravity}",
        "intel: {vex: 1, The Emperor: 2}",
        "might: 3 #strong",
        "gear: net # from the harbour",
        "notes: |\n      name: Thug #1\n      room #3",
    ],
)
def test_what_is_meant_gets_no_warning(field):
    assert read(with_field(field)).warnings == ()


@pytest.mark.parametrize(
    ("entry", "named"),
    [
        ("Newt, 6, 12, 1", "part of the name"),
        ("Newt 12 hp", "'12 hp'"),
        ("3 Newts", "count"),
        ("Thug #1", "#1"),
        ("name: O'Brien #2", "#2"),
        ("name: Thug #A", "#A"),
        ("name: Thug # 2", "# 2"),
    ],
)
def test_a_name_that_may_hold_more_is_refused(entry, named):
    with pytest.raises(UnusableFile, match=f"^file.yaml: line 3: .*{named}"):
        read(f"combatants:\n  - Yeti\n  - {entry}\n")


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("creatures: [Newt]", "did you mean 'combatants'"),
        (with_field("health: 3"), "did you mean 'stamina'"),
        (with_field("AC: 13"), "Armor Class is for"),
        (with_field("size: large"), "none of these games has that"),
        (with_field("damage: 3"), "belongs to an attack"),
        ("combatants:\n  - 4: Newt\n", "count: 4"),
        ("combatants:\n  - {name: Thug #1, stamina: 3}\n", "line 2: ' #' starts a comment"),
    ],
)
def test_another_trackers_field_gets_the_one_that_was_meant(text, advice):
    with pytest.raises(UnusableFile, match=advice):
        read(text)


def test_notes_that_look_like_yaml_read_back_after_a_save():
    table = Table.of({**MAYA, "notes": "Roll call\nname: Thug #1\n- a #2"}, notes="name: Thug #1")
    table.do("save again.yaml")
    again = read_encounter(Path("again.yaml"))
    assert (again.entries[0].notes, again.warnings) == ("Roll call\nname: Thug #1\n- a #2", ())


@pytest.mark.parametrize("seed", range(3))
def test_an_extra_word_in_an_entry_is_part_of_a_name_or_is_named(seed):
    generator = random.Random(seed)
    fields = ["stamina: 5", "stamina: 2d6 + 1", "armor: 2", "initiative: d20 + 2", "immune: fire"]
    fields += ["attacks: Slam +4 2d6 fire ranged", "abilities: Agile 2", "stance: offensive"]
    fields += ["attacks: {name: Ray, damage: 2d6 + 1 }", "resist: cold, acid", "hidden: yes"]
    for field in fields:
        for word in ("zebra", "twice", "x2", "d8"):
            words = field.split(" ")
            words.insert(generator.randint(1, len(words) - field.endswith("}")), word)
            try:
                encounter = read(f"order: track\ncombatants:\n  - name: A\n    {' '.join(words)}")
                (entry,) = encounter.entries
                names = [*entry.armor, *(one.name for one in (*entry.attacks, *entry.abilities))]
                said = " ".join(names)
            except UnusableFile as fault:
                said = str(fault)
            assert word in said or "indentation" in said or "a second time" in said, " ".join(words)


@pytest.mark.parametrize("side", ["players", "Party", "PCs"])
def test_the_players_side_may_have_another_name(side):
    table = Table.of(VEX, {**MAYA, "side": side})
    assert (table["Maya"]["side"], table.state["to_pick"]) == (side.lower(), side.lower())
    assert [bool(one.numbers) for one in project(table.journal).figures] == [False, True]
    table.do("drama heroes 1", "next-encounter pier")
    assert (table["Maya"]["drama"], table["Maya"]["side"]) == (1, table["Kestrel"]["side"])


@pytest.mark.parametrize(
    "path",
    [*disk.examples().values(), *sorted((ROOT / "core" / "games").glob("*/roster*.yaml"))],
    ids=lambda p: p.stem,
)
def test_the_bundled_files_give_no_warning(path):
    assert read_encounter(path).warnings == ()


def test_check_and_run_print_warnings_and_only_strict_fails():
    read(with_field("initiative: 17"))
    lenient, strict = scuffle("check", "file.yaml"), scuffle("check", "--strict", "file.yaml")
    played = scuffle("run", "file.yaml", "--json", stdin="damage newt 1\n")
    assert [one.returncode for one in (lenient, strict, played)] == [0, 2, 0]
    assert all("file.yaml: line 5: warning" in one.stderr for one in (lenient, strict, played))


@pytest.mark.parametrize(
    ("field", "allowed"),
    [
        *(("tier: 100", False), ("armor: -1", False), ("turns: 21", False), ("stamina: 0", False)),
        *(("armour: {fire: -1}", False), ("Stance: bold", False), ("tier: 99", True)),
        *(("armour: 2", True), ("Attack Bonus: '+3'", True), ("stance: Offensive", True)),
        *(
            ("stamina: 2d6", True),
            ("will:", True),
            ("hidden: Until Acts", True),
            ("squad: yes", True),
        ),
    ],
)
def test_the_schema_agrees_with_the_reader(field, allowed):
    text = f"Rules: Gods\nCombatants:\n  - Name: 007\n    {field}\n"
    schema = json.loads(json.dumps(encounter_schema()))
    assert jsonschema.Draft202012Validator(schema).is_valid(yaml.safe_load(text)) == allowed
    try:
        assert bool(read(text)) == allowed
    except UnusableFile:
        assert not allowed
