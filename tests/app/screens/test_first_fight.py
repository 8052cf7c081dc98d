"""What a newcomer meets: the coached fight, help, and forms."""

import random
import re

import pytest

from app.config import Settings
from core.model.games import GAMES
from tests.support.screen import playing
from tests.support.table import MAYA, VEX, Table, write

KEYS = {"enter": "\r", "space": " ", "esc": "\x1b"}


def coaching(gm):
    return gm.rows[gm.app.screen.query_one("#coach").region.y].strip()


async def obey(gm):
    """Does only what the coach says, until the lesson is over."""
    for _ in range(40):
        said = coaching(gm)
        assert not said.endswith("…")
        if said.startswith("That is all"):
            return
        if typed := re.search(r"[Tt]ype (\w+)", said):
            await gm.type(f"{typed[1]}\r")
        else:
            key = re.search(r"[Pp]ress (\S+?)\.?(?: |$)|(↓)", said)
            await gm.type(KEYS.get(key[1], key[1] or key[2]))
    pytest.fail(f"stuck at: {said}")


@pytest.mark.parametrize("seed", range(3))
async def test_the_coach_alone_leads_through_the_lesson_and_is_then_no_longer_offered(seed):
    async with playing(seed=seed) as gm:
        assert "New to Scuffle?" in gm.text
        await gm.type("\r")
        await obey(gm)
        assert gm.keys_pressed <= 26
        assert "attack Brute roll=20" in gm.commands and gm.table["Brute"]["stamina"] == 13
        assert gm.table["Rook"]["conditions"] == ["burning"]
        await gm.type("O-")
        assert "New to Scuffle?" not in gm.text
    assert not Settings.load().config.first_fight


@pytest.mark.parametrize("seed", range(6))
async def test_the_coach_leads_on_after_any_wrong_keys(seed):
    async with playing("first-fight", seed=seed) as gm:
        await gm.type("".join(random.Random(seed).choices("\r\r aajkdcum5\x1b", k=12)) + "\x1b\x1b")
        await obey(gm)
        assert not Settings.load().config.first_fight


async def test_it_can_be_dismissed():
    async with playing() as gm:
        await gm.type("-")
    async with playing() as gm:
        assert "New to Scuffle?" not in gm.text and "first-fight" in gm.text


@pytest.mark.parametrize("example", ["pier", "wolf-ford", "glass-tyrant", "weir-drake"])
async def test_help_gives_the_turn_then_the_keys_then_the_symbols_of_that_game(example):
    async with playing(example, (100, 150)) as gm:
        await gm.type("\x1b?")
        game = gm.table.fight.setup.game
        lines = ["".join(span.text for span in spans) for spans in gm.app.screen.dialogs[0].lines]
        assert lines[0] == f"How to take a turn in {game.title}"
        assert lines.index("The turn") < lines.index("Symbols")
        assert any(text.endswith("Second Wind") for text in lines) == (game is GAMES["express"])
        await gm.type("\x1b=")
        explained = [spans[0].text for spans in gm.app.screen.dialogs[0].lines]
        assert set(game.help.terms) < set(explained)


async def test_another_games_option_is_out_of_sight_and_one_key_away():
    async with playing("pier", (80, 60)) as gm:
        await gm.type("\ra")
        assert "Boost" not in gm.text
        await gm.type("?")
        assert "Overdrive: Spend a Drama Point" in gm.prose and "b Boosts" in gm.prose
        await gm.type("\x1bb\r")
        assert "b Boosts" in gm.text and "high ground" in gm.text


async def test_a_new_encounter_of_eight_needs_only_enter_between_its_values():
    heroes = [("Ann", 14), ("Bo", 16), ("Cy", 12)]
    async with playing() as gm:
        await gm.type("neHeist\r")
        for name, stamina in heroes:
            await gm.type(f"n{name}\r\r\r{stamina}\r\r2\rBolt +4 5\r")
        await gm.type("nBoss\rv\r\r30\r3\r2\rBlade +5 4 inflict poisoned for 3 rounds\r")
        await gm.type("nGoblin\r\r4\r4\r\r\rknife\rp\r")
        assert len(gm.table.names) == 8 and gm.table["Goblin 4"]["stamina"] == 4
        assert gm.table.state["round"] == 1 and gm.keys_pressed <= 165


async def test_escape_keeps_what_was_typed_in_a_form_and_a_second_drops_it():
    async with playing(write(MAYA, VEX)) as gm:
        await gm.type("e/sta\r77\x1be")
        assert "77" in gm.text and not gm.commands
        await gm.type("\x1be")
        assert "77" not in gm.text


async def test_escape_at_a_message_stays_in_the_builder():
    async with playing() as gm:
        await gm.type("ne\rp")
        assert "Add a combatant first" in gm.text
        await gm.type("\x1b")
        assert "Add a combatant first" not in gm.text and "Nobody yet" in gm.text


async def test_the_builder_shows_the_dice_of_an_initiative_that_is_yet_to_be_rolled():
    async with playing() as gm:
        await gm.type("nh\rnOrc" + "\r" * 9)
        assert "Initiative 4k3" in gm.text


@pytest.mark.parametrize(("answer", "verdict"), [("y", "MISS"), ("n", "HIT")])
async def test_under_manual_a_block_asks_whether_it_held(answer, verdict):
    async with playing("toll-bridge") as gm:
        await gm.type("\x1bar\r")
        assert "Block/Parry hold?" in gm.text and not gm.commands
        await gm.type(answer)
        assert f"Cleaver: {verdict}" in gm.text


async def test_three_boosts_leave_the_odds_of_an_exploit_and_a_vulnerability():
    async with playing("glass-tyrant", (120, 40)) as gm:
        await gm.type("\rahbteam\rbcre\r")
        assert "Boosts 3/3" in gm.text
        assert re.search("Exploit: Intel +→ Hit", gm.text)
        assert re.search("Vulnerability: sonic +→ Hit", gm.text)


async def test_a_bosss_row_gives_his_next_phase():
    async with playing("zero-hour", (120, 30)) as gm:
        assert any("Doctor Null" in row and "⚑22 The mask" in row for row in gm.rows)


async def test_the_footer_offers_no_reaction_to_one_who_is_faltering():
    async with playing("wolf-ford", (120, 30)) as gm:
        await gm.type("\x1b")
        assert "reacts" in gm.rows[-2]
        await gm.type(":condition ysolde,gorran,odo,raider* stunned\r")
        assert "reacts" not in gm.rows[-2]


def test_the_log_says_why_an_ability_did_not_count():
    table = Table.of({**MAYA, "abilities": "Acrobatics 2"}, {**VEX, "attacks": "Flame +3 4 fire"})
    assert "Acrobatics is for physical damage, not fire" in table.do("attack maya by=vex")


def test_aim_is_no_boost_under_the_pool():
    table = Table.of({"name": "Orc", "attacks": "Axe 4k3 4"}, MAYA, rules="hardships")
    assert "Boost" not in table.do("act aim")


async def test_a_condition_is_found_by_what_it_does():
    async with playing("pier") as gm:
        await gm.type("cfire")
        assert "burning" in gm.text
