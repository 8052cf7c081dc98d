"""Damaged steps, folders that go, and all that must be said on every page."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.screen import playing
from tests.support.table import MAYA, VEX, Table, write


@pytest.fixture
def damaged():
    table = Table.of(MAYA, VEX, store="old.fight")
    table.do("note the bell", "damage maya 1", *(f"note entry {n}" for n in range(3, 12)))
    table.session.close()
    with closing(sqlite3.connect("old.fight")) as file, file:
        file.execute("UPDATE steps SET events = replace(events, 'Maya', 'Mayb') WHERE number = 2")
    return "old.fight"


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("H" + "k" * 9, "damaged"),
        ("H" + "k" * 10, "1 note the bell"),
        ("H" + "k" * 10 + "\r", "damaged"),
        ("Lbell\r", "Found 'bell'; 1 damaged step could not be searched"),
        (":", "↑ leaves out step 2"),
        ("⇞⇞", "damaged"),
        ("S", "damaged"),
    ],
)
async def test_a_damaged_step_is_named_wherever_it_is_met(damaged, home, keys, said):
    async with playing(damaged) as gm:
        await gm.type(keys)
        assert said in gm.prose
    assert not list(home.glob("reports/*"))


async def test_the_start_screen_and_the_builder_outlive_the_working_folder(home):
    async with playing("pier") as gm:
        shutil.rmtree(Path.cwd())
        await gm.type("\r>")
        assert "lighthouse" in gm.text
        await gm.type("\x1bO")
        assert "the working folder has gone" in gm.text and "Fights in progress" in gm.text
        await gm.type("ne\rnAnn" + "\r" * 7 + "ps")
        assert "give the file's whole path" in gm.prose
    assert not list(home.glob("reports/*"))


@pytest.mark.parametrize(
    ("file", "keys"),
    [
        ("glass-tyrant", "pgnet\r"),
        ("pier", "d1\rH"),
        ("pier", "d1\r?"),
        (None, "ne\rnAnn" + "\r" * 7),
    ],
)
async def test_not_saved_is_on_every_page(file, keys, monkeypatch):
    def full(*_):
        raise sqlite3.OperationalError("disk is full")

    async with playing(file) as gm:
        await gm.type(keys[:3] if file is None else "")
        monkeypatch.setattr("core.journal.store.fight_file._write", full)
        await gm.type(keys[3:] if file is None else keys)
        assert "NOT SAVED: disk is full" in gm.rows[0]


async def test_news_of_the_file_is_told_with_the_step_and_stays_until_escape(monkeypatch):
    monkeypatch.setattr("app.tui._SECONDS_BETWEEN_CHECKS", 1000)
    async with playing("pier") as gm:
        gm.table.journal.notices.append("Another fight took the name; ours is now in b.fight")
        await gm.type("d1\rjjd1\r")
        assert "ours is now in b.fight" in gm.prose
        await gm.type("\x1b")
        assert "b.fight" not in gm.text


async def test_all_the_warnings_can_be_read_and_none_takes_a_key():
    async with playing(write(MAYA, VEX)) as gm:
        gm.app.desk.warn(f"odd{n} ly" for n in range(20))
        await gm.type("jk")
        assert "20 warnings" in gm.text and "; shows them all" in gm.text
        await gm.type("d1\r;")
        assert gm.last_command == "damage Maya 1"
        read = ""
        for _ in range(8):
            read += gm.prose
            await gm.type(" ")
        assert all(f"odd{n} ly" in read for n in range(20))


async def test_a_fault_in_drawing_is_shown_in_its_pane_and_play_goes_on(monkeypatch, home):
    async with playing("pier") as gm:
        monkeypatch.setattr("app.panes.turn.turn_notes", lambda fight: 1 / 0)
        await gm.type("d8\r")
        assert "ZeroDivisionError" in gm.prose and " 8/14" in gm.text
    assert list(home.glob("reports/*"))
