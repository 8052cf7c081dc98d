"""A whole word, typed where each letter is a key, is read as that word."""

import pytest

from tests.support.screen import playing
from tests.support.table import MAYA, ROOK, THUGS, VEX, write


def encounter():
    return write(MAYA, ROOK, VEX | {"hidden": True}, THUGS)


@pytest.mark.parametrize(
    ("keys", "played"),
    [
        ("end\r", ["end"]),
        ("jjEnd\r", ["end"]),
        ("next\r\t", ["end"]),
        ("damage vex 5\r", ["damage vex 5"]),
        ("heal rook 3 temp\r", ["heal rook 3 temp"]),
        ("attack thug1 roll=12\r", ["attack thug1 roll=12"]),
        ("out thug2\r", ["out thug2"]),
        ("end\rpick thug1\r", ["end", "pick thug1"]),
        ("d3\rundo\r", []),
        ("move \x1b", []),
        ("kill \x1b", []),
    ],
)
async def test_a_command_without_its_colon_is_that_command(keys, played):
    async with playing(encounter()) as gm:
        await gm.type(f"\r/vex\r{keys}")
        assert gm.commands == ["pick Maya", *played]
        assert gm.app.page_name == "fight" and not gm.app.screen.dialogs
        assert not gm.app.settings.config.totals


async def test_the_letters_of_a_command_leave_the_selection_alone():
    async with playing(encounter()) as gm:
        await gm.type("\r/vex\rkill ")
        assert gm.selected == "Warlord Vex" and ": kill " in gm.text


@pytest.mark.parametrize(
    ("keys", "played"),
    [
        ("sdefensive\r", "stance Maya defensive"),
        ("sdef\r", "stance Maya defensive"),
        ("soffensive ", "stance Maya offensive"),
        ("lflee\r", 'leave "Thug 1" fled'),
        ("lrescue\r", 'leave "Thug 1" rescued'),
    ],
)
async def test_a_menus_choice_may_be_spelt_out(keys, played):
    async with playing(encounter()) as gm:
        await gm.type(f"\r/thug1\r{keys}")
        assert gm.commands == ["pick Maya", played] and not gm.app.screen.dialogs


async def test_keys_that_spell_nothing_stay_keys():
    async with playing(encounter()) as gm:
        await gm.type("\r/thug1\rsdeNed\r")
        assert gm.commands[1] == "stance Maya defensive" and gm.selected == "Ned"


@pytest.mark.parametrize(
    ("keys", "played"),
    [
        ("-8\r", []),
        ("-\r", ['remove "Thug 1"']),
        ("+2\r", []),
        ("+2\rh", ['heal "Thug 1" 2']),
        ("+2\r+", ['copy "Thug 1" count=2']),
        ("+\r", ['copy "Thug 1" count=1']),
    ],
)
async def test_a_signed_number_may_be_meant_for_their_health(keys, played):
    async with playing(encounter()) as gm:
        await gm.type(f"\r/thug1\rd3\r{keys}")
        assert gm.commands[2:] == played
