import json
from pathlib import Path

import jsonschema
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from core.errors import UnusableFile
from core.files import disk
from core.files.encounters.reader import read_encounter
from core.files.encounters.schema import encounter_schema
from core.model.encounter import EncounterFile
from core.model.sheet import Entry
from tests.support.program import ROOT
from tests.support.table import MAYA, THUGS, VEX, Table, write

CLEAN = """\
name: Pier
rules: gods
house_rules: {exploit_dice: damage}
combatants:
  - name: Zoë
    side: heroes
    stamina: 12
    attack_bonus: 3
    stance: offensive
    armor: {physical: 5}
    immune: [fire, cold]
    attacks: [pistol]
    conditions: [afraid]
    shield: true
"""


def read(content, name="file.yaml"):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_encounter(Path(name))


def faults(content):
    with pytest.raises(UnusableFile) as raised:
        read(content)
    return str(raised.value)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("attack_bonus: 3", "Attack Bonus: +3"),
        ("attack_bonus: 3", "ATTACK-BONUS: 3.0"),
        ("stamina: 12", 'stamina: "12"'),
        ("armor: {physical: 5}", "Armour: 5"),
        ("armor: {physical: 5}", "armor: {Physical: 5, psychic: }"),
        ("side: heroes", "side: Heroes  "),
        ("rules: gods", "Rules: GODS"),
        ("house_rules: {exploit_dice: damage}", "House Rules: {Exploit Dice: Damage}"),
        ("stance: offensive", "stance: Offensive"),
        ("attacks: [pistol]", "attacks: Pistol"),
        ("attacks: [pistol]", "attacks: {name: pistol}"),
        ("immune: [fire, cold]", "immune: Fire, cold"),
        ("conditions: [afraid]", "conditions: Afraid"),
        ("shield: true", "shield: Yes\n    will:\n    defense: ~\n    gear:"),
        ("Zoë", "Zoe\u0308"),
        ("name: Pier", "\ufeff---\nname: Pier # a comment"),
        ("\n", "\r\n"),
        (" ", "\xa0"),
        ("    stamina: 12\n", "    <<: {stamina: 12, side: other}\n"),
    ],
)
def test_a_file_as_people_type_it_reads_as_the_clean_one(clean, typed):
    assert clean in CLEAN
    assert read(CLEAN.replace(clean, typed)) == read(CLEAN)


def test_notepads_unicode_reads_as_the_clean_one():
    assert read(CLEAN.encode("utf-16")) == read(CLEAN)


@pytest.mark.parametrize(
    "name", ["No", "007", "[/]", "null", "1e3", "Ærøskøbing", "ドラゴン", "مقاتل"]
)
def test_names_stay_as_written_and_survive_a_save(name):
    read(f"combatants:\n  - name: {name}\n")
    table = Table.open("file.yaml")
    table.do("save again.yaml")
    assert table.names == Table.open("again.yaml").names == [name]


def test_every_fault_is_given_at_once_with_its_place():
    text = CLEAN.replace("stamina", "stamnia").replace("pistol", "pistl").replace("gods", "goods")
    assert faults(text + "  - {side: heroes, tier: high}\n").splitlines() == [
        "file.yaml: line 2: field 'rules': expected express, hardships, gods or d20, not 'goods'; did you mean 'gods'?",
        "file.yaml: line 7: unknown field 'stamnia'; did you mean 'stamina'?",
        "file.yaml: line 12: field 'attacks': 'pistl' is not on the weapon chart; did you mean 'pistol'?",
        "file.yaml: line 15: field 'name' is missing; add 'name: ...'",
        "file.yaml: line 15: field 'tier': expected a whole number, not 'high'",
    ]


BOMB = "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]\n" for n in range(1, 10)
)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN + "    Stamina: 3\n", "line 15: duplicate key 'Stamina', also on line 7"),
        (CLEAN + "    armour: 3\n", "line 15: duplicate key 'armour'"),
        (CLEAN.replace("    stamina", "\tstamina"), "line 7: a tab is used for indentation"),
        (b"\x89PNG\r\n\x1a\n\0\0", "line 1: this is not text"),
        (CLEAN.replace("12", "0"), "line 7: field 'stamina': must be 1 or more"),
        (CLEAN.replace("12", "1.5"), "line 7: field 'stamina': expected a whole number"),
        (CLEAN.replace("5}", "-1}"), "line 10: field 'armor': must be 0 or more"),
        (
            CLEAN.replace("[pistol]", "[{name: A, damage: 2x6}]"),
            "line 12: field 'damage': cannot read",
        ),
        (CLEAN.replace("[pistol]", "[pistol"), "starts on line 12"),
        (CLEAN + "first: heros\n", "line 15: field 'first': nobody's side is 'heros'"),
        (CLEAN + "actions: {Nap: 6}\n", "line 15: field 'actions': must be 5 or less"),
        (CLEAN + "include: party.yaml\n", "line 15: include 'party.yaml' is missing"),
        (CLEAN + "include: file.yaml\n", "line 15: circular include"),
        (CLEAN + "format: 3\nnew_thing: 1\n", "line 15: format 3 is from a newer Scuffle"),
        (CLEAN + "state: {clock: 3}\n", "line 15: field 'state'"),
        ("combatants: [{name: A, notes: big, mean}]", "unknown field 'mean'"),
        ("combatants: [{name: A, stamina:5}]", "needs a space after its colon"),
        ("combatants:\n  - name: Thug #1\n", "line 2: ' #' starts a comment"),
        (f"```yaml\n{CLEAN}```\n", "line 1: a Markdown code fence"),
        (
            CLEAN.replace("physical", "physcial"),
            "line 10: field 'armor': 'physcial' is no damage type",
        ),
        ("", "the file is empty"),
        ("- Maya", "not an encounter"),
        ("name: x", "'combatants' is missing"),
        ("combatants: &a [*a]", "refers to nothing complete"),
        ("#" * (2 * 1024 * 1024 + 1), "2 MB"),
        ("combatants: [{name: A, count: 1001}]", "1,000 combatants"),
        ("combatants: " + "[" * 50_000, "20 deep"),
        (BOMB, "200,000 values"),
        (f"combatants: [{'x' * 81}]", "80 characters"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_fault_names_its_cause_and_place(content, message):
    assert message in faults(content)


def test_includes_come_first_once_each_and_are_relative_to_their_file():
    Path("parts").mkdir()
    write("Maya", path="parts/party.yaml")
    write("Ally", path="parts/allies.yaml", include="party.yaml")
    assert Table.of("Vex", include=["parts/allies.yaml", "parts/party.yaml"]).names == [
        "Maya",
        "Ally",
        "Vex",
    ]


def test_includes_stop_at_twenty_deep():
    for depth in range(22):
        write(
            f"N{depth}",
            path=f"{depth}.yaml",
            **({"include": f"{depth + 1}.yaml"} if depth < 21 else {}),
        )
    assert len(read_encounter(Path("1.yaml")).entries) == 21
    assert "20 deep" in faults("include: 1.yaml")


def test_a_saved_file_can_be_edited_by_hand():
    table = Table.of({**MAYA, "armor": 5}, VEX, THUGS)
    table.do(
        "damage maya 8",
        "condition maya dazed until=end:vex",
        "pick maya",
        "pick vex",
        "save saved.yaml",
    )
    saved = yaml.safe_load(Path("saved.yaml").read_text())
    saved["combatants"][0]["stamina"] = 20
    saved["combatants"][1] = {"name": "Wolf", "side": "beasts"}
    Path("saved.yaml").write_text(yaml.safe_dump(saved))
    edited = Table.open("saved.yaml")
    assert [edited["Maya"][key] for key in ("stamina", "armor", "conditions")] == [
        17,
        {"physical": 2},
        [],
    ]
    assert (edited.state["active"], edited.state["to_pick"]) == (None, "beasts")


def test_a_fresh_save_is_short():
    table = Table.of({"name": "Maya", "side": "heroes", "armor": 5}, THUGS, name="Pier")
    table.do("save plan.yaml fresh")
    assert Path("plan.yaml").read_text() == (
        "format: 2\nname: Pier\nrules: express\ncombatants:\n"
        "  - {name: Maya, side: heroes, armor: 5}\n"
        "  - name: Thug\n    count: 3\n    stamina: 4\n    attacks: [knife]\n"
    )


@pytest.mark.parametrize(
    "path",
    [*disk.examples().values(), *sorted((ROOT / "core" / "games").glob("*/roster*.yaml"))],
    ids=lambda path: path.stem,
)
def test_bundled_files_pass_the_reader_and_the_schema(path):
    assert read_encounter(path).entries
    validator = jsonschema.Draft202012Validator(encounter_schema())
    validator.validate(yaml.safe_load(path.read_text("utf-8")))


def test_the_schema_catches_a_misspelt_field():
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"combatants": [{"name": "A", "stamnia": 3}]}, encounter_schema())


_KEYS = st.sampled_from([*EncounterFile.model_fields, *Entry.model_fields, "damage", "clock", ""])
_JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.text(max_size=6)
    | st.sampled_from(["2d6", "A (1)", "yes"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_KEYS, inner, max_size=3),
    max_leaves=6,
)


@given(
    st.binary(max_size=40)
    | st.text("-:[]{}&*!|>'\"#\n\t ?<a1", max_size=30)
    | st.builds(
        lambda top, one: json.dumps({"combatants": [{"name": "A", **one}], **top}),
        st.dictionaries(_KEYS, _JUNK, max_size=1),
        st.dictionaries(_KEYS, _JUNK, max_size=2),
    )
)
def test_any_file_opens_or_is_refused_with_a_line(content):
    try:
        read(content)
    except UnusableFile as fault:
        assert all(line.startswith("file.yaml: line ") for line in str(fault).splitlines())
    else:
        assert Table.open("file.yaml").do("show")


def test_a_long_run_of_spaces_after_a_name_key_is_only_spaces():
    assert read(f"combatants:\n  - name:{' ' * 1_000_000}Maya\n").entries[0].name == "Maya"
