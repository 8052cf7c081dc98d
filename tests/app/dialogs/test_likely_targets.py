"""Whom a power or an area is first offered to."""

import re

import pytest

from tests.support.screen import playing
from tests.support.table import MAYA, ROOK, THUGS, VEX, Table, write

MERCY = {"name": "Mercy", "side": "heroes", "stamina": 10}
SPECIALS = {
    "Mend": {"powers": "Mend heal 1d6"},
    "Bless": {"powers": "Bless heal 2 area"},
    "Purge": {"powers": "Purge clear poisoned"},
    "Patch": {"powers": "Patch recover 3"},
    "Brace": {"powers": "Brace temp 5"},
    "Ward": {"powers": "Ward inflict force field for 1"},
    "Curse": {"powers": "Curse inflict blinded for 1"},
    "Blink": {"powers": "Blink 2 uses"},
    "Nova": {"attacks": "Nova +5 8 area"},
    "Sweep": {"attacks": "Sweep +5 2 2 targets"},
}
HOSTAGE = {"name": "Hostage", "stamina": 3, "stress": 2, "bystander": True}
SPY = {"name": "Spy", "stamina": 3, "hidden": True}


@pytest.mark.parametrize(
    ("usable", "commands", "in_mind", "expected"),
    [
        ("Mend", ["damage maya 2", "damage rook 12"], "Warlord Vex", ["Rook"]),
        ("Mend", ["damage rook 12"], "Maya", ["Maya"]),
        ("Mend", ["damage maya 2", "dead rook"], None, ["Maya"]),
        ("Mend", [], "Hostage", ["Hostage"]),
        ("Bless", ["damage maya 2", "damage rook 12"], None, ["Rook", "Maya"]),
        ("Purge", ["condition rook poisoned", "condition maya prone"], None, ["Rook"]),
        ("Patch", ["damage rook 5"], None, ["Rook"]),
        ("Brace", ["damage maya 9"], "Warlord Vex", ["Mercy"]),
        ("Ward", ["damage maya 9"], "Warlord Vex", ["Maya"]),
        ("Ward", ["damage maya,rook 9", 'condition maya "force field"'], None, ["Rook"]),
        ("Curse", [], "Maya", ["Warlord Vex"]),
        ("Curse", ["condition vex blinded"], "Maya", ["Thug 1"]),
        ("Blink", [], "Warlord Vex", ["Mercy"]),
        ("Nova", [], "Thug 2", ["Thug 2", "Thug 1", "Thug 3"]),
        ("Nova", ["out thug*"], "Warlord Vex", ["Warlord Vex"]),
        ("Sweep", ["out thug1"], "Warlord Vex", ["Warlord Vex", "Thug 2"]),
    ],
)
async def test_the_likely_targets(usable, commands, in_mind, expected):
    mercy = {**MERCY, **SPECIALS[usable]}
    async with playing(write(mercy, MAYA, {**ROOK, "armor": 2}, HOSTAGE, SPY, VEX, THUGS)) as gm:
        await gm.type("".join(f":{command}\r" for command in [*commands, "pick mercy"]))
        await gm.type(f"/{in_mind}\r" if in_mind else "")
        await gm.type("b1\r\r" if usable in ("Nova", "Sweep") else "b1\r")
        targets = ",".join(f'"{name}"' if " " in name else name for name in expected)
        assert re.search(f"(on=|attack ){targets}( |$)", gm.last_command)


@pytest.mark.parametrize("fields", [{"name": "Harden", "target": "self"}, {"name": "Stone Form"}])
async def test_a_power_for_its_owner_opens_on_them(fields):
    maya = {**MAYA, "powers": [{**fields, "inflict": "shielded"}]}
    async with playing(write(maya, {**ROOK, "stress": 5}, VEX)) as gm:
        await gm.type("\r/rook\rb1\r")
        assert (gm.table["Maya"]["conditions"], gm.table["Rook"]["conditions"]) == (
            ["shielded"],
            [],
        )


def test_a_power_needs_force_to_go_where_it_is_not_for():
    harden = {"name": "Harden", "target": "self", "inflict": "shielded"}
    rally = {"name": "Rally", "area": True, "inflict": "inspired"}
    table = Table.of({**MAYA, "powers": [harden, rally]}, ROOK, VEX)
    assert "only for Maya" in table.refusal("use harden by=maya on=rook", forceable=True)
    assert "on=heroes" in table.refusal("use rally by=maya", forceable=True)
