"""A plain fight's first paint pays for nothing that it does not use."""

import subprocess
import sys

from tests.support.program import ROOT

SCRIPT = """
import sys
from app.opening import open_session
from app.tui import ScuffleApp

async def look(pilot):
    await pilot.pause()
    print(*sys.modules, file=sys.__stdout__)
    pilot.app.exit()

sys.modules["app.tui"]._FOR_THE_FIRST_KEY = ()
ScuffleApp(open_session("pier")).run(headless=True, auto_pilot=look)
"""
LATER = {
    "app.dialogs.attack",
    "app.dialogs.command_line",
    "app.dialogs.forecast",
    "app.players.server",
    "core.journal.amending.amendment",
    "core.games.hardships.exchange",
    "core.commands.attack_commands",
    "core.commands.catalog",
    "core.forecast.runner",
    "core.players.projection",
}


def test_the_first_paint_leaves_commands_pools_amending_and_sharing_for_later(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    run = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True, check=True)
    modules = set(run.stdout.split())
    assert "app.screens.fight" in modules and not modules & LATER
