"""Changing the past by keys."""

import asyncio
import os
import random
import re

import pytest

from core.journal.amending.amendment import Amendment
from core.model.events import Attacked
from tests.support.random_play import PAIRS, play, table_for
from tests.support.screen import playing
from tests.support.table import MAYA, ROOK, THUGS, TRACK_EXAMPLE, write

VEX = {"name": "Vex", "stamina": 22, "armor": 3, "agility": 4}
ARMED = {**MAYA, "drama": 2, "attacks": [{"name": "Baton", "damage": 8}, "Whip (+0 4d6)"]}
THREE_TURNS = ("pick maya", "attack vex roll=12 vs=10", "pick vex", "attack rook", "pick rook")


def encounter(**setup):
    return write({**ARMED, "intel": {"Vex": 1}, "gear": "net"}, ROOK, VEX, THUGS, **setup)


def attack_in(gm, number):
    events = gm.table.journal.step(number).logged.events
    return next(event for event in events if isinstance(event, Attacked))


@pytest.mark.parametrize("finding", ["H↑↑↑", "<↑↑↑", "<2"])
@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_the_forgotten_two_takes_five_keys_once_the_step_is_found(finding, size):
    async with playing(encounter(), size) as gm:
        gm.table.do(*THREE_TURNS)
        later = gm.table.journal.logged(3, 5)
        await gm.type(finding)
        found_after = gm.keys_pressed
        await gm.type("a++\r")
        assert "Step 2 now hits" in gm.text and "Vex: Stamina 22 → 17, Armor 3 → 0" in gm.text
        assert gm.table["Vex"]["stamina"] == 22
        await gm.type("\r")
        assert gm.keys_pressed - found_after == 5  # the goal is 6
        assert (gm.app.page_name, gm.app.screen.dialogs) == ("fight", [])
        assert (gm.table["Vex"]["stamina"], gm.table.journal.logged(3, 5)) == (17, later)
        assert "Step 2 is amended" in gm.prose
        await gm.type("u")
        assert gm.table["Vex"]["stamina"] == 22


@pytest.mark.parametrize(
    ("setup", "command"),
    [
        ({}, "attack vex"),
        ({}, "attack vex roll=3 adv with=whip vs-mod=2 secret"),
        ({}, "attack vex overdrive roll=_,5 damage=9"),
        ({}, "attack vex total=17 vs-total=12"),
        ({}, "attack thug* vs=4,_,6 damage=2d4"),
        ({}, "attack maya by=vex total=9 vs-total=3"),
        ({}, "attack vex counters=Wounds:1,Marks:2"),
        ({}, "contest vex inflict=held for=2 stat=will"),
        ({"resolve": "stack"}, "attack vex boost=high-ground,aid:flat prep=net d4=2"),
        ({"resolve": "manual"}, "attack vex counters=Wounds:2 damage=4"),
        ({"resolve": "manual"}, "attack vex counters=Wounds:2,Marks:1,Injuries:1"),
        ({}, "contest vex inflict=held until=end:maya"),
        ({"resolve": "stack"}, "attack vex intel"),
        ({}, "damage thug* 2d4 fire half"),
        ({}, "heal maya 3 temp"),
        ({}, "roll 2d6 morale secret"),
        ({}, 'note a "quoted" word'),
        ({}, "damage vex,rook 3"),
        ({}, "count vex Marks 2"),
        ({}, "drama maya -1"),
        ({}, "use whip on=vex amount=5 roll=19"),
    ],
)
async def test_a_step_reopens_whole_so_that_confirming_it_untouched_changes_nothing(setup, command):
    async with playing(encounter(**setup)) as gm:
        gm.table.do("pick maya", command)
        step = gm.table.journal.step(2)
        await gm.type("<\r")
        assert "Amend step 2: Command" not in gm.text
        await gm.type("\r\r")
        assert "Nothing is different now" in gm.prose
        assert gm.table.journal.step(2) == step


@pytest.mark.parametrize(
    ("setup", "command"),
    [
        ({}, 'attack Vex damage="1d4 cold + 3 acid" counters=Marks:2 vs-mod=-1 adv'),
        ({}, 'attack Vex,"Thug 1" total=17 vs-total=_,12'),
        ({}, "attack Maya by=Vex ability=none total=9"),
        ({}, "contest Vex inflict=held until=end:Maya stat=will"),
        ({"resolve": "stack"}, 'attack Vex boost="aid:flat","Intel:die" intel=Maya'),
        ({"resolve": "stack"}, "attack Vex exploit"),
        ({"resolve": "stack"}, "attack Vex exploit=net intel"),
    ],
)
async def test_one_change_to_a_reopened_attack_keeps_all_its_other_options(setup, command):
    async with playing(encounter(**setup)) as gm:
        gm.table.do("pick maya", command)
        await gm.type("<as\r\r")
        assert sorted(gm.last_command.split()) == sorted([*command.split(), "secret"])


async def test_a_reopened_contest_shows_how_long_its_condition_lasts():
    async with playing(encounter()) as gm:
        gm.table.do("pick maya", "contest vex inflict=held until=end:maya")
        await gm.type("<a")
        assert "d until end of Maya's turn" in gm.prose


async def test_the_boxes_show_the_dice_as_they_fell_and_a_digit_replaces_one():
    async with playing(encounter()) as gm:
        gm.table.do("pick maya", "attack vex")
        was = attack_in(gm, 2)
        await gm.type("<a")
        assert f"Maya's d20 [{was.roll.faces[0]}_" in gm.text
        assert f"Vex's d20 [{was.defense.faces[0]}" in gm.text
        await gm.type("20\r\r")
        assert (attack_in(gm, 2).roll.faces, attack_in(gm, 2).defense) == ((20,), was.defense)


@pytest.mark.parametrize(("keys", "second"), [("", None), ("19", 19)])
async def test_a_spend_that_gives_advantage_keeps_the_d20_and_takes_a_second(keys, second):
    async with playing(encounter()) as gm:
        gm.table.do("pick maya", "attack vex roll=1")
        await gm.type(f"<ao{keys}\r\r")
        kept, other = attack_in(gm, 2).roll.faces
        assert (other, gm.table["Maya"]["drama"]) == (1, 1) and second in (None, kept)


async def test_the_target_and_the_weapon_can_be_changed():
    async with playing(encounter()) as gm:
        gm.table.do("pick maya", "attack vex vs=7")
        await gm.type("<awTthug2\r")
        assert "Maya → Thug 2" in gm.text and "Thug 2's d20 [7" in gm.text
        await gm.type("\r\r")
        now = attack_in(gm, 2)
        assert (now.target.name, now.attack, now.defense.faces) == ("Thug 2", "Whip", (7,))


@pytest.mark.parametrize("command", ["attack vex total=12", "attack maya by=vex total=12"])
async def test_the_plus_key_adds_to_a_called_total(command):
    async with playing(encounter()) as gm:
        gm.table.do("pick maya", command)
        await gm.type("<a++\r\r")
        assert attack_in(gm, 2).roll.total == 14


async def test_on_the_track_the_reaction_is_reopened_too():
    async with playing(write(*TRACK_EXAMPLE, order="track", resolve="opposed")) as gm:
        await gm.type("\x1b")
        gm.table.do("initiative tithon=9 goonther=5 orc=1", "attack orc react=dodge")
        assert gm.table["Orc"]["ap"]
        await gm.type("<a")
        assert "● reaction: " in gm.text
        await gm.type("r\r\r")
        assert attack_in(gm, 2) and "dodge" not in gm.last_command.lower()


async def test_escape_goes_back_to_the_dialog_as_it_was_left_and_then_changes_nothing():
    async with playing(encounter()) as gm:
        gm.table.do(*THREE_TURNS)
        place = gm.table.journal.place
        await gm.type("<2a++\r\x1b")
        assert "modifier +2" in gm.text
        await gm.type("\x1b")
        assert "Change a past step" in gm.text
        await gm.type("4a")
        assert "Amend step 4" in gm.text
        await gm.type("\x1b\x1b")
        assert (gm.table.journal.place, gm.app.screen.dialogs) == (place, [])


@pytest.mark.parametrize("keys", ["<2a", "<2i", "<2e"])
async def test_over_a_reopened_step_the_panes_show_the_fight_as_it_then_stood(keys):
    async with playing(encounter()) as gm:
        gm.table.do(*THREE_TURNS, "damage vex 15")
        await gm.type(keys)
        assert "before step 2" in gm.text and "22/22" in gm.text and "▶ Maya" in gm.text
        await gm.type("\x1b")
        assert "before step 2" not in gm.text and "10/22" in gm.text and "▶ Rook" in gm.text


async def test_the_panes_stay_in_the_past_under_a_list_that_the_reopened_step_opens():
    async with playing(encounter()) as gm:
        gm.table.do(*THREE_TURNS, "damage vex 15")
        await gm.type("<2aT")
        assert "instead" in gm.text and "before step 2" in gm.text and "22/22" in gm.text


async def test_erasing_names_what_it_would_drop_and_enter_alone_drops_nothing():
    async with playing(encounter()) as gm:
        gm.table.do(*THREE_TURNS)
        await gm.type("H↑↑-\r")
        assert "Step 4 (attack rook) cannot be played" in gm.prose
        assert gm.commands == list(THREE_TURNS)
        await gm.type("!")
        assert gm.commands == [*THREE_TURNS[:2], "pick rook force"]


async def test_inserting_completes_and_forces_as_the_fight_then_stood():
    async with playing(encounter()) as gm:
        gm.table.do(*THREE_TURNS, "remove thug*")
        await gm.type("<3iattack thu\t\r")
        assert "! force it" in gm.text
        await gm.type("!\r")
        assert gm.commands[2] == 'attack "Thug 1" force'


async def test_the_history_marks_an_amended_step_and_returns_to_a_branch():
    async with playing(encounter(), (120, 40)) as gm:
        gm.table.do(*THREE_TURNS, "amend 2 attack vex mod=2")
        await gm.type("H↑↑↑↑")
        steps = gm.pane("list")
        assert steps[1].endswith("+1 branch") and steps[2].endswith("amended")
        assert "Branch 1, step 2: attack vex roll=12 vs=10" in gm.text
        await gm.type("b\r")
        assert (gm.commands, gm.app.page_name) == (list(THREE_TURNS), "fight")


async def test_a_step_that_cannot_be_changed_says_why():
    async with playing(encounter()) as gm:
        await gm.type("<")
        assert "No step has been taken yet" in gm.text
        gm.table.do("note one", "undo")
        await gm.type("Ha")
        assert "Step 0 is the opening" in gm.text
        await gm.type("↓-")
        assert "Step 1 is undone" in gm.text


async def test_a_long_amendment_shows_progress_and_can_be_cancelled_or_waited_for(monkeypatch):
    advance, is_endless = Amendment.advance, True
    monkeypatch.setattr(Amendment, "advance", lambda self: is_endless or advance(self))
    async with playing(encounter()) as gm:
        gm.table.do("damage vex 9", "count maya Marks 1")
        place = gm.table.journal.place
        await gm.type("<1-\r")
        assert "% played again" in gm.text
        await gm.type("\x1b\x1b")
        assert (gm.table.journal.place, gm.app.screen.dialogs) == (place, [])
        await gm.type("<1-")
        is_endless = False
        while "% played again" in gm.text:
            await asyncio.sleep(0.01)
        await gm.type("\r")
        assert gm.table["Vex"]["stamina"] == 22


@pytest.mark.parametrize("pair", PAIRS, ids="-".join)
async def test_random_keys_in_reopened_steps_never_fault(pair, home):
    generator = random.Random(f"{pair}{os.environ.get('SCUFFLE_MONKEY_SEED', '')}")
    script = ["pick maya", "attack vex", "attack thug*,vex by=no adv force", "damage thug1 2d4"]
    script += ["contest maya by=vex total=9", "use mend by=maya", "add Imp", "attack imp by=maya"]
    script += ["condition vex held for=2", "attack maya turn=vex force"]
    table_for(pair)
    async with playing("fight.yaml", (100, 30)) as gm:
        play(gm.table, script)
        for _ in range(int(os.environ.get("SCUFFLE_MONKEY_KEYS", "600")) // 100):
            step = generator.randint(1, max(1, gm.table.journal.place.cursor))
            keys = generator.choices("++-oweiaAmctTrk:7,\t\t\b↓\r", k=generator.randint(0, 6))
            await gm.type(f"\x1b\x1b\x1b<{step}{generator.choice('aaaae-i')}")
            for key in (*keys, "\r", generator.choice("\r\r!")):
                if gm.app.screen.dialogs:
                    await gm.type(key)
    reports = [report.read_text() for report in home.glob("reports/*")]
    assert not reports, reports[0]


async def test_a_reopened_attack_shows_its_damage_as_it_fell_and_no_odds_of_harm():
    async with playing(encounter(), (120, 40)) as gm:
        gm.table.do("pick maya", "attack vex with=whip roll=19 vs=2")
        await gm.type("<2a")
        assert "Was: Maya → Vex" in gm.text and "and: 4d6" in gm.text
        assert "Hit 100%" in gm.text and not re.search(r"Out \d+%", gm.text)
        await gm.type("Tthug 1\r")
        assert "Amend step 2: Maya → Thug 1" in gm.text


async def test_a_reopened_exchange_shows_its_roll_and_no_odds():
    sheet = {"wound_level": 15, "defense": 10, "attacks": ["Axe 5k3 0"]}
    cast = [
        {**sheet, "name": "Odo", "side": "heroes", "initiative": 99},
        {**sheet, "name": "Orc", "initiative": 1},
    ]
    async with playing(write(*cast, rules="hardships", resolve="pool"), (80, 24)) as gm:
        gm.table.do("attack orc")
        await gm.type("<1a")
        assert "Was: Odo → Orc" in gm.text and "%" not in gm.text


async def test_secret_goes_only_when_it_is_taken_out_of_the_reopened_step():
    async with playing(encounter()) as gm:
        gm.table.do("roll d20 secret")
        await gm.type("<1e" + "\b" * len(" secret") + "\r")
        assert "Step 1 is no longer secret" in gm.text
        await gm.type("\r")
        assert gm.commands == ["roll d20"]
