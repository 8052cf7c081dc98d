"""The main screens, letter for letter.

After a change that is meant to show, rewrite the files in `snapshots/` and read their diff:

    SCUFFLE_REWRITE_SNAPSHOTS=1 pytest tests/app/screens/test_snapshots.py
"""

import os
from pathlib import Path

import pytest

from tests.support.screen import playing

FOLDER = Path(__file__).with_name("snapshots")
SMALL, LARGE = (80, 24), (120, 40)

# By name: the example that is opened, the keys that are typed, and the size of the window.
SCREENS = {
    "start": (None, "", SMALL),
    "fight-express": ("pier", "\ra15\r", SMALL),
    "fight-gods": ("glass-tyrant", "\ra15\r", SMALL),
    "fight-hardships": ("wolf-ford", "\x1b", SMALL),
    "fight-d20": ("weir-drake", "15\r22\r9\r\r\r15\r", SMALL),
    "attack": ("pier", "\ra15", SMALL),
    "pool-attack": ("wolf-ford", "\x1ba", SMALL),
    "damage": ("pier", "d8", SMALL),
    "form": ("pier", "e\t", SMALL),
    "list": ("pier", "c↓", SMALL),
    "refusal": ("pier", ":damage kestrl 3\r", SMALL),
    "history": ("pier", "\ra15\r H", SMALL),
    "menu": (None, "n", SMALL),
    "builder": (None, "neHeist\r", SMALL),
    "help": ("pier", "?", SMALL),
    "large-fight": ("lighthouse", "\ra15\r", LARGE),
    "large-attack": ("pier", "\ra15", LARGE),
}


@pytest.mark.parametrize("name", SCREENS)
async def test_the_screen_looks_as_it_did(name):
    example, keys, size = SCREENS[name]
    async with playing(example, size) as gm:
        await gm.type(keys)
        shown = "".join(f"{row.rstrip()}\n" for row in gm.rows)
    snapshot = FOLDER / f"{name}.txt"
    if os.environ.get("SCUFFLE_REWRITE_SNAPSHOTS"):
        snapshot.write_text(shown, encoding="utf-8")
    assert shown == snapshot.read_text(encoding="utf-8")
