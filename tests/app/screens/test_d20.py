"""The d20 game by keyboard, with its counts of keys."""

import json
from pathlib import Path

from tests.support.bestiaries import STAT_BLOCK, as_5e_bits
from tests.support.screen import playing

INITIATIVES = "15\r22\r9\r12\r11\r"


async def test_one_form_takes_the_initiatives_and_one_key_passes_the_turn():
    async with playing("weir-drake") as gm:
        await gm.type(INITIATIVES)
        assert (len(gm.commands), gm.table.state["active"]) == (1, "Corvin")
        await gm.type(" ")
        assert gm.table.state["active"] == "Aldith"


async def test_a_fireball_on_five_foes_is_four_keys():
    async with playing("weir-drake") as gm:
        await gm.type(INITIATIVES)
        await gm.type("Xb1\r")
        assert all(gm.table[f"Skulker {number}"]["dead"] for number in range(1, 6))


async def test_the_attack_key_goes_through_a_multiattack():
    async with playing("weir-drake") as gm:
        await gm.type("15\r2\r9\r12\r25\r")
        await gm.type("a")
        assert "Multiattack (Bite, Claw)" in gm.prose
        await gm.type("\ra\r")
        assert "with=Claw" in gm.last_command


async def test_a_dying_heros_turn_asks_for_the_real_die():
    async with playing("weir-drake") as gm:
        await gm.type(f"{INITIATIVES}:damage aldith 44\r 20\r")
        assert gm.table["Aldith"]["stamina"] == 1


async def test_the_builder_takes_a_bestiary_and_a_pasted_stat_block():
    Path("bog.json").write_text(json.dumps([as_5e_bits("Old Wyrm"), as_5e_bits("Elder Wyrm")]))
    async with playing() as gm:
        await gm.type("ndBog\ribog\r\relder\r4\r")
        await gm.paste(STAT_BLOCK)
        await gm.type("\r")
        assert gm.table.names == [*(f"Elder Wyrm {n}" for n in range(1, 5)), "Fen Wyrm"]


async def test_a_dying_hero_is_still_named_as_next():
    async with playing("weir-drake") as gm:
        await gm.type(f"{INITIATIVES}:damage aldith 44\r")
        assert "next: Aldith" in gm.text
