"""A command that scripts rely on is asked about on screen, if a GM may mean something else."""

import pytest

from tests.support.screen import playing
from tests.support.table import MAYA, VEX, write

HURT_VEX = VEX | {"stress": 4, "resist": "fire"}


@pytest.mark.parametrize(
    ("command", "question"),
    [
        ("attack vex by=maya", "costs no Action"),
        ("set vex stamina=28", "leave 24"),
        ("set vex resist=cold", "drop fire"),
        ("wait", "give up"),
        ("add backup", "someone new"),
    ],
)
async def test_it_is_played_at_the_second_enter(command, question):
    async with playing(write(MAYA, HURT_VEX)) as gm:
        await gm.type(f"\r:{command}\r")
        assert gm.commands == ["pick Maya"] and question in gm.prose
        await gm.type("\r")
        assert gm.last_command == command


@pytest.mark.parametrize(
    "command",
    [
        "attack maya by=vex",
        "set vex stamina=40",
        "set vex stamina=-2",
        "set vex stamina=28 stress=0",
        "set maya stamina=10",
        "set vex resist=fire,cold",
        "set vex resist=",
        "wait force",
        "add maya",
        "add Imp stamina=3",
    ],
)
async def test_one_with_a_single_reading_is_played_at_once(command):
    async with playing(write(MAYA, HURT_VEX)) as gm:
        await gm.type(f"\r:{command}\r")
        assert gm.last_command == command
