"""Random keys over powers, arrivals and triggers, with names that break careless programs."""

import random

import pytest
from rich.cells import cell_len

from tests.app.screens.test_random_keys import KEYS, NAMES, SEED
from tests.support.screen import playing
from tests.support.table import write

_WORDS = [*"bbbbBBFFCcZagTwdjkxXe-nosu12345 ", *"\r" * 12, *"\x1b" * 3, "\t", "↓", "\b"]
_WORDS += ["at 2", "heroes out", '"']


def scripted(order):
    cast = [
        {
            "name": name,
            "side": "heroes" if place % 2 else "villains",
            "stamina": 9,
            "arrives": 3 if place > 6 else None,
            "bystander": place == 4,
            "attacks": [{"name": name, "damage": 3, "area": True, "inflict": NAMES[0], "turns": 1}],
            "powers": [
                {"name": NAMES[place - 1], "heal": "d6", "uses": 2, "area": place > 3},
                {"name": NAMES[place - 2], "inflict": NAMES[7], "for": 1, "recharge": 1},
            ],
        }
        for place, name in enumerate(NAMES)
    ]
    return write(
        *cast,
        order=order,
        conditions={NAMES[0]: {"skip": True, "text": NAMES[2]}, NAMES[7]: {"armor": 30}},
        triggers=[
            {"at": 2, "say": NAMES[7], "do": ["revive heroes", "damage all 1"]},
            {"who": "villains", "stamina": 8, "say": NAMES[6] + NAMES[3]},
            {"out": "villains", "win": "heroes"},
        ],
    )


@pytest.mark.parametrize("order", ["picks", "track"])
async def test_no_crash_and_no_broken_column(order, home):
    generator = random.Random(f"{order}{SEED}")
    async with playing(scripted(order)) as gm:
        for _ in range(KEYS // 10):
            if generator.random() < 0.1:
                await gm.pilot.resize_terminal(*generator.choice([(80, 24), (120, 40), (30, 8)]))
            await gm.type("".join(generator.choices(_WORDS, k=10)))
            assert {cell_len(row) for row in gm.rows} == {gm.app.size.width}, gm.text
            assert not {"\x1b", "\x07"} & set(gm.text)
    reports = [report.read_text() for report in home.glob("reports/*")]
    assert not reports, reports[0]
