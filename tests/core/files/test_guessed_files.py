"""Files as a GM would write them without the manual."""

from pathlib import Path

import pytest

from core.errors import UnusableFile
from tests.support.table import Table


def opened(text, name="fight.yaml"):
    Path(name).write_text(text, "utf-8")
    return Table.open(name)


def faults(text):
    with pytest.raises(UnusableFile) as refused:
        opened(text)
    return [line.removeprefix("fight.yaml: ") for line in str(refused.value).splitlines()]


def test_lists_by_side_are_read():
    table = opened(
        "game: Fighting Gods and Winning\n"
        "heroes:\n  - {name: Maya, hp: 12}\n  - Rook\n"
        "enemies:\n  - {name: Thug x2, hp: 4}\n  - {name: Wolf, team: beasts}\n"
    )
    assert {name: table[name]["side"] for name in table.names} == {
        "Maya": "heroes",
        "Rook": "heroes",
        "Thug 1": "villains",
        "Thug 2": "villains",
        "Wolf": "beasts",
    }


def test_every_fault_comes_at_once_on_its_own_line_with_the_right_field():
    found = faults(
        "players:\n"
        "  - name: Maya\n"
        "    type: pc\n"
        "    ac: 15\n"
        "monsters:\n"
        "  - name: Orc\n"
        "    dice: 5k3\n"
        "  - {name: Boss, stress: 3}\n"
        "  - {name: Imp, attacks: [{name: Claw, dice: 4k2}]}\n"
    )
    wanted = [
        ("line 3", "did you mean 'side'?"),
        ("line 4", "'rules: d20'"),
        ("line 7", "attacks: Sword 5k3 4"),
        ("line 8", "give 'stamina'"),
        ("line 9", "did you mean 'pool'?"),
    ]
    assert len(found) == len(wanted), found
    for fault, (line, advice) in zip(found, wanted, strict=True):
        assert fault.startswith(line) and advice in fault


def test_a_sound_place_is_no_fault_beside_another():
    (fault,) = faults("places: [roof]\nheroes:\n- {name: Ann, place: roof}\n- {name: Bo, hpp: 3}\n")
    assert "hpp" in fault


@pytest.mark.parametrize("path", [r"C:\Users\me\party.yaml", r"notes\team.yaml"])
def test_a_windows_path_in_double_quotes_is_told_to_take_single_ones(path):
    (fault,) = faults(f'party: "{path}"\ncombatants: [Orc]\n')
    assert "single quotes" in fault


def test_a_party_with_a_list_of_heroes_is_written_back_in_place():
    Path("party.yaml").write_text("heroes:\n  - {name: Maya, hp: 12}  # Sam\n")
    table = opened("party: party.yaml\nenemies: [Orc]\n")
    table.do("damage maya 5", "party save")
    assert Path("party.yaml").read_text() == "heroes:\n  - {name: Maya, hp: 12, stress: 5}  # Sam\n"


@pytest.mark.parametrize(
    ("written", "advice"),
    [
        ("parry: 5k3", "pools: {parry: 5k3}"),
        ("attacks: {sword: {damage: 4}}", "- name: sword"),
        ("dex: 14", "saves: {dex: 2}"),
    ],
)
def test_a_guessed_field_is_sent_to_the_right_one(written, advice):
    assert any(advice in fault for fault in faults(f"heroes:\n  - {{name: Ann, {written}}}\n"))


@pytest.mark.parametrize(
    "attack",
    [
        "Blade +6 1d8+3 slashing DC 13 Con or poisoned",
        "{name: Blade, bonus: 6, damage: 1d8+3, save: DC 13 Con, inflict: poisoned}",
    ],
)
def test_a_save_is_read_as_a_gm_words_it(attack):
    table = opened(f"system: dnd5e\nenemies:\n  - name: Boss\n    attacks:\n      - {attack}\n")
    (blade,) = table.fight.by_name()["Boss"].sheet.attacks
    assert (blade.dc, blade.save, blade.inflict) == (13, "con", "poisoned")
