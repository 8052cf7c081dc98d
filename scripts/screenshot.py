"""Plays a little of a bundled example, and saves the screen: python -m scripts.screenshot"""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from app.opening import open_session
from app.tui import ScuffleApp

PICTURE = Path(__file__).parents[1] / "docs" / "pictures" / "screenshot.svg"
_PLAYED = (
    *("pick kestrel", "attack thug1 roll=16 vs=7", "pick brine", "attack anvil roll=14 vs=6"),
    *("pick anvil", "stance anvil offensive", "attack brine roll=15,4 vs=9", "pick thug2"),
    *("attack whisper roll=17 vs=8", "condition brine grappled for=2", "pick whisper"),
)


async def _picture() -> str:
    opened = open_session("pier", seed=1)
    for command in _PLAYED:
        if error := opened.session.run(command).error:
            raise SystemExit(f"{command}: {error}")
    app = ScuffleApp(opened)
    async with app.run_test(size=(120, 34)) as pilot:
        await pilot.press("slash", *"brine", "enter", "a")
        await app.keys_handled()
        await pilot.pause()
        picture = app.export_screenshot(title="scuffle pier", simplify=True)
    app.close_fight()
    # Without its web fonts the picture loads nothing from elsewhere.
    return re.sub(r"@font-face \{.*?\}", "", picture, flags=re.DOTALL)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SCUFFLE_HOME"] = folder
        PICTURE.write_text(asyncio.run(_picture()), "utf-8")
