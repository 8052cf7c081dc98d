"""The forecast's dialogs, by keys."""

import pytest

from tests.support.screen import playing
from tests.support.table import write

HERO = {"name": "Hero", "side": "heroes", "stamina": 7, "attacks": ["Jab +99 9"]}
THUGS = {"name": "Thug", "count": 2, "squad": True, "stamina": 1, "attacks": ["Shiv +99 1"]}
# The hero fells one a round and the rest each take 1 Stamina, so four take 6 and five take 10.


@pytest.fixture(autouse=True)
def few_fights(monkeypatch):
    monkeypatch.setattr("app.dialogs.forecast.FIGHTS", 10)
    monkeypatch.setattr("app.dialogs.balance.FIGHTS", 10)


async def played(gm, keys):
    await gm.type(keys)
    await gm.app.workers.wait_for_complete()
    await gm.pilot.pause()


async def test_a_value_is_taken_from_the_chart_and_one_undo_takes_it_back():
    async with playing(write(HERO, THUGS)) as gm:
        await played(gm, "%\r")
        assert "Balance Thug: count" in gm.text and "Nearest to 75%: 1" in gm.text
        assert [row for row in gm.rows if " 4 " in row and "100%" in row]
        await played(gm, "←" * 10)
        assert "Nearest to 25%: 5" in gm.text
        await gm.type("k\r")
        assert gm.table.names == ["Hero", "Thug 1", "Thug 2", "Thug 3", "Thug 4"]
        assert "Thug: count is now 4" in gm.text
        await gm.type("u")
        assert len(gm.table.names) == 3


async def test_the_forecast_switches_tactics_and_hands_them_to_the_chart():
    async with playing(write(HERO, THUGS)) as gm:
        await played(gm, "f")
        assert "sharp tactics, seed" in gm.text
        await played(gm, "t")
        assert "loose tactics, seed" in gm.text
        await gm.type("bhero.stamna=1..3")
        assert "no number on a sheet" in gm.prose
        await played(gm, "\b" * 7 + "ina=0..3\r")
        assert "10 fights each, loose tactics" in gm.text and "Nearest to 75%: 2" in gm.text
        await played(gm, "+")
        assert [row for row in gm.rows if " 5 " in row and "100%" in row]
        await gm.type("\x1b")
        assert gm.table["Hero"]["stamina"] == 7


async def test_the_builder_balances_a_draft():
    async with playing() as gm:
        await gm.type("neDojo\r%")
        assert "nothing to balance" in gm.text
        gm.table.do("add Hero side=heroes stamina=9 might=3", "add Ogre stamina=14 might=3")
        await played(gm, "%ogresta\r")
        await gm.type("⇞\r")
        assert gm.table["Ogre"]["stamina"] == 6 and gm.table.fight.is_draft
