"""Random keys and sizes on every screen, over names that break careless programs."""

import os
import random

import pytest
from rich.cells import cell_len

from tests.support.screen import playing
from tests.support.table import write

NAMES = [
    "[/]",
    "[b]old[/",
    "\x1b[31mred\x07",
    "龍王ドラゴン",
    "👩‍🚀 Ace ❤️",
    "é́" * 3,
    "W" * 80,
    '"a", b=c*',
    "مقاتل",
    "$x {y}",
]
KEYS = int(os.environ.get("SCUFFLE_MONKEY_KEYS", "300"))
SEED = int(os.environ.get("SCUFFLE_MONKEY_SEED", "0"))
_ALPHABET = (
    "aaaddhcsfPqgtmizAKI!#owDMjjkk/xXn+evG-uUHLNR*TpS>EWO:.?ryblJV;0112345,= []龍é"
    + "\r" * 22
    + "\x1b" * 6
    + "\t↑↓←→\b⇞"
)
_SIZES = [(80, 24), (120, 40), (60, 18), (200, 60), (30, 8), (81, 25)]


def hostile(rules):
    cast = [
        {
            "name": name,
            "side": "heroes" if place % 2 else name,
            "stamina": 9,
            "armor": 2,
            "drama": 1,
        }
        | {
            "attacks": [{"name": name, "damage": "d6"}],
            "gear": [name],
            "conditions": [name],
            "notes": name,
        }
        for place, name in enumerate(NAMES)
    ]
    return write(
        *cast,
        rules=rules,
        name=NAMES[1],
        assets=NAMES[:3],
        conditions={name: {} for name in NAMES},
        reminders=[{"text": NAMES[0], "every": 1}],
    )


@pytest.mark.parametrize("rules", ["express", "hardships", "gods", None])
async def test_no_crash_and_no_broken_column(rules, home, monkeypatch):
    generator = random.Random(f"{rules}{SEED}")
    # It may press anything, but must not quit, open a port or start many processes.
    monkeypatch.setattr("app.dialogs.forecast.FIGHTS", 1)
    monkeypatch.setattr("app.tui.ScuffleApp.exit", lambda *_, **__: None)
    monkeypatch.setattr("app.players.sharing.Sharing._serve", lambda *_, **__: None)
    monkeypatch.setattr("ifaddr.get_adapters", list)
    monkeypatch.setattr("app.tui.ScuffleApp.open_url", lambda *_, **__: None)
    # A random path must stay inside this test's own folder.
    monkeypatch.setattr("core.files.disk.write_bytes", lambda *_, **__: None)
    path = hostile(rules or "gods")
    async with playing(path if rules else None) as gm:
        await gm.type("" if rules else "ng\r")
        for _ in range(KEYS // 10):
            if generator.random() < 0.15:
                await gm.pilot.resize_terminal(*generator.choice(_SIZES))
            if generator.random() < 0.15:
                await gm.paste("\n".join(generator.choices([*NAMES, "note\ta", "", "7"], k=3)))
            if generator.random() < 0.15:
                await gm.pilot.click(offset=tuple(map(generator.randrange, gm.app.size)))
            await gm.type("".join(generator.choices(_ALPHABET, k=10)))
            assert {cell_len(row) for row in gm.rows} == {gm.app.size.width}, gm.text
            assert not {"\x1b", "\x07"} & set(gm.text)
    reports = [report.read_text() for report in home.glob("reports/*")]
    assert not reports, reports[0]


async def test_bars_line_up_whatever_the_names():
    async with playing(hostile("express"), size=(120, 40)) as gm:
        columns = [cell_len(row[: row.index("▆")]) for row in gm.rows if "9/9" in row]
        assert len(columns) == len(NAMES) and len(set(columns)) == 1
        assert "[b]old[/" in gm.rows[0]
