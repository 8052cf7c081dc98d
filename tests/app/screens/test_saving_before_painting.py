"""The screen draws while the disk flushes, but shows nothing that the file does not hold."""

import sqlite3
from contextlib import closing

import pytest

from core.journal.store import fight_file
from tests.support.mishaps import commands_in
from tests.support.screen import playing

DAMAGE = "damage Kestrel 8"


def at_each_paint(gm, monkeypatch, look):
    seen = []
    monkeypatch.setattr(gm.app, "post_display_hook", lambda: seen.append(look()))
    return seen


async def test_a_step_and_its_undoing_are_in_the_file_when_they_are_first_painted(monkeypatch):
    async with playing("pier") as gm:
        await gm.type("d8")
        monkeypatch.delattr(fight_file, "bring_up_to_date")  # the way that does not overlap
        seen = at_each_paint(gm, monkeypatch, lambda: commands_in(gm.table.journal.path))
        await gm.type("\r")
        assert seen[0] == [DAMAGE]
        seen.clear()
        await gm.type("u")
        assert seen[0] == []


async def test_a_flush_that_fails_says_so_in_the_paint_that_shows_the_step(monkeypatch):
    async with playing("pier") as gm:
        await gm.type("d8")
        path = gm.table.journal.path
        seen = at_each_paint(gm, monkeypatch, lambda: gm.text)
        with closing(sqlite3.connect(path)) as reader:
            reader.executescript("BEGIN; SELECT * FROM place")
            await gm.type("\r")
        assert "NOT SAVED" in seen[0] and " 8/14" in seen[0]
        gm.app._tend_file()
        assert commands_in(path) == [DAMAGE]


@pytest.mark.parametrize("moment", ["before", "after"])
async def test_a_file_deleted_around_a_flush_is_written_again_before_the_paint(monkeypatch, moment):
    async with playing("pier") as gm:
        await gm.type("d8")
        path, commit = gm.table.journal.path, fight_file.Flush._commit

        def deleting(flush):
            if moment == "before":
                path.unlink()
            commit(flush)
            path.unlink(missing_ok=True)

        monkeypatch.setattr(fight_file.Flush, "_commit", deleting)
        seen = at_each_paint(gm, monkeypatch, lambda: (commands_in(path), gm.prose))
        await gm.type("\r")
        assert seen[0][0] == [DAMAGE] and "written again" in seen[0][1]
