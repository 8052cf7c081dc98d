"""Powers, conditions, harm and steps with `turn=`, reopened in their own dialogs."""

import pytest

from core.model.events import Healed
from tests.support.screen import playing
from tests.support.table import MAYA, ROOK, THUGS, write

POWERS = ["Mend heal 2d6+2 3 uses", "Hex inflict stunned for 2 rounds area"]
HEALER = {**MAYA, "powers": POWERS}
HURT = ("damage rook 1 crit", "damage vex 20", "pick maya")
VEX = {"name": "Vex", "stamina": 22}


def encounter():
    return write(HEALER, ROOK, VEX, THUGS)


def pool_encounter():
    sheet = {"wound_level": 15, "defense": 10, "attacks": ["Axe 5k3 0"]}
    cast = [
        {**sheet, "name": "Odo", "side": "heroes", "initiative": 99},
        {**sheet, "name": "Orc", "initiative": 1},
    ]
    return write(*cast, rules="hardships", resolve="pool")


def healing_in(gm, number):
    events = gm.table.journal.step(number).logged.events
    return next(event for event in events if isinstance(event, Healed))


@pytest.mark.parametrize(
    ("command", "title", "enters"),
    [
        ("use mend", "Maya uses Mend", 2),
        ("use mend on=vex amount=1d4 + 1 secret", "Maya uses Mend", 2),
        ("use hex on=thug2,vex by=maya", "Maya uses Hex", 2),
        ("condition vex held", "Condition on Vex", 3),
        ("condition vex,rook held until=end:maya", "Condition on Vex and Rook", 3),
        ("condition vex stunned define=stock turns=4", "Condition on Vex", 3),
        ("condition vex on edge damage=1d4 + 1 rounds=7", "Condition on Vex", 3),
        ('condition vex hexed define="1d4 damage" for=2', "hexed: 1d4 damage", 3),
        ("attack maya turn=vex", "in Vex's turn: Vex → Maya", 2),
        ("attack maya turn=rook roll=3 force", "in Rook's turn: Rook → Maya", 2),
    ],
)
async def test_a_step_left_alone_in_its_dialog_stays_as_it_was(command, title, enters):
    async with playing(encounter()) as gm:
        gm.table.do("pick maya", command)
        step = gm.table.journal.step(2)
        await gm.type("<a")
        assert title in gm.text
        await gm.type("\r" * enters)
        assert "Nothing is different now" in gm.prose
        assert (gm.table.journal.step(2), gm.app.screen.dialogs) == (step, [])


async def test_a_power_shows_its_roll_and_takes_it_to_another_target():
    async with playing(encounter()) as gm:
        gm.table.do(*HURT, "use mend on=rook secret")
        rolled = healing_in(gm, 4).rolled
        await gm.type("<a")
        assert f"Total of 2d6+2 [{rolled.total}_" in gm.text
        await gm.type("v\r\r")
        assert gm.last_command == "use Mend on=Vex secret"
        assert gm.table["Vex"]["stamina"] == 2 + rolled.total


async def test_a_digit_replaces_a_powers_total():
    async with playing(encounter()) as gm:
        gm.table.do(*HURT, "use mend on=vex amount=12")
        await gm.type("<a7\r\r")
        assert gm.table["Vex"]["stamina"] == 9


async def test_another_power_keeps_the_target_and_not_the_total():
    async with playing(encounter()) as gm:
        gm.table.do(*HURT, "use mend on=rook amount=12")
        await gm.type("<av\t\r\r\r")
        assert gm.last_command == "use Hex on=Vex"


@pytest.mark.parametrize(
    ("keys", "command"),
    [
        ("\trook\r\r\r", "condition Rook held damage=2 for=2"),
        ("\tand rook\r\r3\r", "condition Vex,Rook held damage=2 for=3"),
        ("dizzy\r\r", "condition Vex dizzy for=2"),
        ("\trook\r\r\r\x1b\x1b\r1t\r", "condition Rook held damage=2 turns=1"),
    ],
)
async def test_a_condition_keeps_whatever_is_not_changed(keys, command):
    async with playing(encounter()) as gm:
        gm.table.do("condition vex held for=2 damage=2")
        await gm.type(f"<a{keys}\r")
        assert gm.commands == [command]


async def test_the_dice_of_an_invented_condition_are_in_its_field():
    async with playing(encounter()) as gm:
        gm.table.do('condition vex hexed define="damage 1d4" for=2')
        await gm.type("<a\b6\r\r\r")
        assert gm.commands == ['condition Vex hexed define="damage 1d6" for=2']


async def test_damage_goes_to_another_target_with_its_dice():
    async with playing(encounter()) as gm:
        gm.table.do("damage thug1 1d4 fire")
        taken = gm.table.fight.by_name()["Thug 1"].stress
        await gm.type("<a")
        assert "tab target" in gm.text and "Was:" in gm.text
        await gm.type("\tvex\r\r\r")
        assert gm.commands == ["damage Vex 1d4 fire"]
        assert gm.table["Vex"]["stamina"] == 22 - taken


async def test_what_was_typed_outlasts_a_change_of_target():
    async with playing(encounter()) as gm:
        gm.table.do(*HURT, "heal rook 1")
        await gm.type("<a5\t\x1b\tvex\r\r\r")
        assert gm.last_command == "heal Vex 5"


@pytest.mark.parametrize("ending", ["", " ask"])
async def test_a_hit_on_wounds_keeps_its_way_with_due_rolls(ending):
    async with playing(pool_encounter()) as gm:
        gm.table.do(f"damage orc 5{ending}")
        await gm.type("<a6\todo\r\r\r")
        assert (gm.commands, gm.app.screen.dialogs) == ([f"damage Odo 6{ending}"], [])


async def test_an_attack_keeps_its_turn_through_the_dialog_and_as_text():
    async with playing(encounter()) as gm:
        gm.table.do("pick maya", "attack maya turn=vex roll=9 vs=10")
        await gm.type("<a++\r\r")
        assert {"turn=Vex", "vs-mod=2"} <= set(gm.last_command.split())
        await gm.type("<a:")
        assert "Command" in gm.text and "turn=Vex" in gm.text


async def test_an_exchange_out_of_order_keeps_its_turn_and_its_force():
    async with playing(pool_encounter()) as gm:
        gm.table.do("attack odo turn=orc total=5 force")
        await gm.type("<a")
        assert "in Orc's turn: Orc → Odo" in gm.text
        await gm.type("+\r\r")
        assert gm.commands == ["attack Odo total=6 turn=Orc force"]


async def test_an_area_attack_has_one_list_of_targets():
    async with playing(write({**MAYA, "attacks": "Blast +0 4 area"}, VEX, THUGS)) as gm:
        gm.table.do("pick maya", "attack vex,thug1")
        await gm.type("<aTnot vex\r\r\r")
        assert (gm.last_command, gm.app.screen.dialogs) == ('attack "Thug 1"', [])


async def test_a_wasted_power_is_warned_of_once():
    async with playing(encounter()) as gm:
        gm.table.do("pick maya", "use mend on=vex")
        await gm.type("<a")
        assert gm.prose.count("nothing for Vex") == 1


async def test_how_a_step_came_out_is_not_said_twice():
    async with playing(encounter()) as gm:
        gm.table.do("damage vex 8")
        await gm.type("<a")
        assert "Was:" not in gm.text
        await gm.type("9")
        assert "Was: Vex takes 8" in gm.text
