"""Whole evenings, by keys alone."""

from itertools import cycle
from pathlib import Path

import pytest

from core.files import disk
from tests.support.screen import playing
from tests.support.table import MAYA, THUGS, VEX, write

SIZES = [(80, 24), (120, 40)]


async def test_build_an_encounter_from_nothing_and_play_a_round():
    async with playing() as gm:
        await gm.type("neHeist\rn")
        assert "Power level" in gm.text and "Tier" not in gm.text and "Shield" not in gm.text
        await gm.type("Maya\t\t\t12\t5\t\tpistol\r")
        await gm.type("nGoon\tv\t2\tlots\r")
        assert "expected a whole number" in gm.text
        await gm.type("\b\b\b\b3\r\r\r\rp\r")
        assert (
            Path("heist.yaml")
            .read_text()
            .endswith(
                "  - name: Maya\n    side: heroes\n    stamina: 12\n    armor: 5\n"
                "    attacks: [pistol]\n"
                "  - {name: Goon, count: 2, stamina: 3}\n"
            )
        )
        await gm.type("\ra20\r \ra\r ")
        assert (gm.table["Goon 1"]["out"], gm.table.state["round"]) == (True, 2)
        await gm.type("O")
        assert gm.text.count("Heist") == 1 and "heist.yaml" in gm.text


async def test_reinforcements_an_area_hit_a_removal_and_undoing_it_all():
    async with playing(write(MAYA, VEX, THUGS)) as gm:
        start = gm.table.fight
        await gm.type("k")
        before = gm.keys_pressed
        await gm.type("+4\r")
        assert gm.keys_pressed - before <= 4 and gm.table.names[-4:] == [
            f"Thug {n}" for n in (4, 5, 6, 7)
        ]
        await gm.type("\x1b/maya\r\r/thug4\rxxxa20\r")
        assert [gm.table[f"Thug {n}"]["stamina"] for n in (3, 4, 5, 6, 7)] == [4, 2, 2, 2, 4]
        await gm.type(" /thug5\r\r/thug5\r-\r")
        assert "Thug 5" not in gm.table.names and gm.table.state["active"] is None
        await gm.type("u" * gm.table.journal.place.cursor)
        assert gm.table.fight == start


async def test_finish_one_fight_and_carry_the_party_into_the_next():
    write({"name": "Ogre", "stamina": 9}, path="cave.yaml", name="The cave")
    async with playing(write({**MAYA, "armor": 5}, VEX)) as gm:
        await gm.type("d8\rjd30\r")
        assert "Only heroes are left standing" in gm.text
        assert "heroes pick" not in gm.text
        await gm.type("S")
        assert "Warlord Vex 0 30" in gm.prose
        await gm.type("e\rSfSncave\r\r")
        assert "The cave" in gm.rows[0] and gm.table.names == ["Maya", "Ogre"]
        assert (gm.table["Maya"]["stamina"], gm.table["Maya"]["armor"]) == (9, {"physical": 5})
        assert "| Warlord Vex | 0 | 30 |" in Path("fight.md").read_text("utf-8")


async def test_a_round_of_four_heroes_a_boss_and_six_thugs_with_real_dice():
    """All eleven rolls are typed, in two digits each, and the thugs spread over the heroes."""
    async with playing("lighthouse") as gm:
        kestrel, boss, anvil = "\ra15\r ", "\ra12\r ", "\ra15\r "
        thugs = "\ra19\ra19\rja19\rja19\ra19\rja19\r "
        whisper, cinder = "\ra14\r ", "\rja11\r "
        await gm.type(kestrel + boss + anvil + "j" + thugs + whisper + cinder)
        attacks = [
            step
            for step in gm.table.journal.logged(1, gm.table.journal.place.cursor)
            if step.command.startswith("attack")
        ]
        assert len(attacks) == 11 and all(
            "roll=" in step.command or "vs=" in step.command for step in attacks
        )
        assert (gm.table.state["round"], gm.keys_pressed) == (2, 61)


@pytest.mark.parametrize(("example", "size"), list(zip(disk.examples(), cycle(SIZES))))
async def test_every_example_plays_to_its_end(example, size, home):
    async with playing(example, size=size) as gm:
        on_track = gm.table.fight.setup.order_name == "track"
        await gm.type("\r" * 5 * on_track)
        while gm.keys_pressed < 2000 and not gm.table.fight.is_decided():
            if gm.app.screen.dialogs:  # a Death or Falter Roll is due
                await gm.type("\r")
            elif example == "toll-bridge":  # the GM says who falls
                target = gm.selected
                await gm.type(f"a\t1\r/{target}\ro")
            elif gm.table.state["active"] is None:
                await gm.type("\r")
            else:
                await gm.type("a")
                spends = "e" * (" e Exploit" in gm.prose) + "o" * (" o Overdrive" in gm.prose)
                await gm.type(f"{spends}\r" + " " * (not on_track))
        assert ("is won by" if gm.table.fight.clock.winner else "left standing") in gm.text
        await gm.type("Sf")
        assert gm.table.state["finished"] and not list(home.glob("reports/*"))


async def test_a_draft_keeps_its_side_and_reopens_in_the_builder():
    async with playing() as gm:
        await gm.type("ne\rnAnn\t\t\t9\t\t\tSword +5 2d6\rnBo" + "\r" * 7 + "\x1b")
        assert "draft" in gm.text
        await gm.type("\r")
        assert (
            "Bo (heroes)" in gm.text and "Sword (+5 2d6)" in gm.text and "save and play" in gm.text
        )


async def test_a_fight_can_be_marked_finished_from_the_start_screen():
    async with playing("pier", (80, 40)) as gm:
        await gm.type("\rO")
        assert "Fights in progress" in gm.text and "round 1" in gm.text
        await gm.type("-")
        assert "Fights in progress" not in gm.text and "Finished" in gm.text
