"""What stays in view, and where."""

import random

import pytest
from rich.cells import cell_len

from app.drawing.layout import wrap
from core.lines import Span, plain
from tests.support.screen import playing
from tests.support.table import MAYA, ROOK, THUGS, VEX, write

SIZES = [(80, 24), (90, 40), (120, 40)]


def places(gm):
    return {pane.id: pane.region for pane in gm.app.screen.children}


def names(gm):
    return [row[3:].strip().split("  ")[0].split(" ▆")[0] for row in gm.pane("combatants") if row]


@pytest.mark.parametrize("size", SIZES)
async def test_no_dialog_of_play_moves_a_pane_or_hides_the_fight(size):
    async with playing("lighthouse", size=size) as gm:
        await gm.type("\r")
        before = places(gm), gm.pane("turn"), gm.pane("combatants")
        for key in "agtsdhVc#DM/n+evNRT>EW:.A":
            await gm.type(key)
            assert gm.app.screen.dialogs, key
            assert (places(gm), gm.pane("turn"), gm.pane("combatants")) == before, key
            assert size == (80, 24) or "Kestrel's turn" in gm.text
            await gm.type("\x1b")


async def test_a_long_text_takes_the_whole_of_a_small_window_only():
    for size, covers in (((80, 24), True), ((120, 40), False)):
        async with playing("pier", size=size) as gm:
            await gm.type("?")
            assert ("Combatants ·" not in gm.text) == covers
            await gm.type("\x1b")
            assert "Combatants ·" in gm.text


async def test_the_attacker_stays_in_view_however_far_the_target():
    crowd = [{"name": f"Imp {letter}", "stamina": 4} for letter in "ABCDEFGHIJKLMNOPQRST"]
    async with playing(write(MAYA, *crowd)) as gm:
        await gm.type("\r/imp t\ra")
        rows = gm.pane("combatants")
        assert "▶ Maya" in rows[0] and "12/12" in rows[0] and "›  Imp T" in rows[-1]


async def test_every_spend_is_in_view_in_a_small_window():
    async with playing("glass-tyrant") as gm:
        await gm.type("\ra")
        for text in ("Hit 50%", "e ○ Exploit", "E ○", "i ○ Intel", "p ○ Prep", "v ○ Vuln", "m ○"):
            assert text in gm.prose


async def test_a_squad_folds_so_that_lighthouse_fits_and_can_be_opened():
    async with playing("lighthouse") as gm:
        assert names(gm)[-1].startswith("Thug ×6") and "more" not in gm.text
        await gm.type(":damage thug2 3\r:out thug3\r:condition thug4,thug5 dazed\r")
        assert "▇ ▃ ✕ ▇ ▇ ▇" in gm.text and "5 up dazed ×2" in gm.prose
        await gm.type("/thug1\rj")
        assert gm.selected == "Thug 2" and " 2/5" in gm.pane("combatants")[6]
        await gm.type("→")
        assert "Thug ×6" not in "".join(gm.pane("combatants")) and "Thug 3" in names(gm)
        await gm.type("]")
        assert gm.selected == "Kestrel"


async def test_with_room_nothing_folds_until_asked():
    async with playing("lighthouse", size=(120, 40)) as gm:
        assert len(names(gm)) == 11
        await gm.type("k←")
        assert names(gm)[5:] == ["Thug ×6", "Thug 6"]


@pytest.mark.parametrize("size", SIZES)
async def test_play_does_not_move_the_columns(size):
    def columns(gm):
        rows = gm.pane("combatants")
        return {(cell_len(row[: row.index("▆")]), row.index("/")) for row in rows if "▆" in row}

    async with playing(write({**MAYA, "armor": 5}, VEX), size=size) as gm:
        before = columns(gm)
        await gm.type(':set maya conditions="stunned, on edge, prone, blinded, afraid"\rd8\r')
        assert columns(gm) == before and len(before) == 1


async def test_what_matters_most_is_cut_last():
    hero = {**MAYA, "armor": {"physical": 5, "fire": 2}, "conditions": ["soaking", "spotted"]}
    counted = {**VEX, "counters": {"Fate": 3, "Grudges held": 2, "Wounds": 1}}
    async with playing(write(hero, counted)) as gm:
        maya, vex = gm.pane("combatants")[:2]
        assert "▰5/5 soaking spotted" in maya and "fire" not in maya
        assert "Wounds 1" in vex and "Grudges" not in vex


async def test_injuries_and_wounds_are_pips_with_their_penalty():
    async with playing("toll-bridge", size=(120, 40)) as gm:
        await gm.type("\x1b:count wren Injuries 2\r:count wren Wounds 1\r")
        assert "Wren ✚●● −6 1 Hardship" in gm.prose


async def test_the_whole_toll_bridge_and_its_reminder_fit_a_small_window():
    async with playing("toll-bridge") as gm:
        await gm.type("\x1b")
        assert len([row for row in gm.pane("turn") if "●" in row]) == 6 and "(15 AP)" in gm.text


async def test_the_log_numbers_its_steps_as_the_history_does():
    async with playing("pier") as gm:
        await gm.type("Na\rNb\r")
        assert "1 Note: a 2 Note: b" in gm.prose


async def test_a_window_that_is_too_small_says_so_and_still_plays():
    async with playing("pier", size=(79, 24)) as gm:
        assert "Window too small" in gm.rows[0] and "79×24" in gm.rows[0]
        await gm.type("d8\r")
        assert " 8/14" in gm.text
        await gm.pilot.resize_terminal(80, 24)
        await gm.type("")
        assert "too small" not in gm.text


async def test_skipping_takes_the_marked_and_a_squad_counts_only_the_rest():
    async with playing(write(MAYA, ROOK, {**THUGS, "count": 5, "squad": True})) as gm:
        await gm.type("/thug1\rxxK")
        assert gm.last_command == 'skip "Thug 1","Thug 2"'
        assert "Thug ×3" in "".join(gm.pane("turn"))


async def test_five_hundred_copies_take_one_blow():
    horde = {"name": "Skeleton of the Deep Barrow", "count": 500, "stamina": 5}
    async with playing(write(MAYA, horde)) as gm:
        await gm.type("jXd2\r")
        assert [one.stamina for one in gm.table.fight.combatants.values()] == [12, *[3] * 500]


async def test_the_start_screen_has_one_row_for_a_file_and_its_fight():
    write(MAYA, VEX, path="cave.yaml", name="The cave")
    for file in ("cave.yaml", "pier"):
        async with playing(file) as gm:
            await gm.type("d8\r")
    async with playing() as gm:
        assert gm.text.count("cave.yaml") == 1 and "Kestrel 8/14" in gm.prose
        assert "2 The cave round 1 today" in gm.prose
        await gm.type("2")
        assert gm.table["Maya"]["stamina"] == 4
        await gm.type("Oja")
        assert gm.table.journal.place.head == 0


@pytest.mark.parametrize("seed", range(3))
def test_wrapping_loses_no_letter_or_tone_and_overflows_no_line(seed):
    def letters(spans):
        return [(letter, tone) for text, tone in spans for letter in text if letter != " "]

    generator = random.Random(seed)
    words = ["  ", "a ", "Stress ", "龍王ドラゴン", "W" * 40, "é\u0301 ", "→ "]
    for _ in range(200):
        spans = tuple(
            Span(generator.choice(words), generator.choice(["plain", "bad"])) for _ in range(15)
        )
        width = generator.randint(12, 50)
        lines = wrap(spans, width)
        assert letters(sum(lines, ())) == letters(spans)
        assert max(cell_len(plain(spans)) for spans in lines) <= width
