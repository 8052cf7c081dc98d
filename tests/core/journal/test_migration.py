"""A fight of format 1, and the -wal that release 1.0.0 could leave beside it."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from core.files import disk
from core.journal.store import fight_list
from core.journal.store.coding import decode
from core.journal.store.fight_file import FightFile, sidecar
from core.journal.store.journal import Journal
from core.model.fight import Clock
from core.players.follower import Follower
from core.session import Session
from tests.support import mishaps
from tests.support.mishaps import RELEASED, commands_in, folder_contents, released_note
from tests.support.table import Table

PATH = Path("test.fight")
RECORDED = [RELEASED, *sorted(RELEASED.with_name("release-1.0.0").glob("*.fight"))]


def format_of(path):
    with closing(FightFile(path)) as file:
        return file.format


def every_state(journal, last):
    return [journal.fight_at(number) for number in range(last + 1)]


@pytest.mark.parametrize("released", RECORDED, ids=lambda path: path.stem)
def test_the_first_change_migrates_and_every_state_is_as_it_was_stored(released):
    shutil.copyfile(released, PATH)
    place = mishaps.play(PATH).place
    assert PATH.read_bytes() == released.read_bytes()
    with closing(sqlite3.connect(f"{released.as_uri()}?immutable=1", uri=True)) as db:
        query = "SELECT json_extract(after, '$.clock') FROM steps WHERE number > 0 ORDER BY number"
        clocks = [clock for (clock,) in db.execute(query)]

    mishaps.play(PATH, "goto 0")
    journal = mishaps.play(PATH)
    assert (format_of(PATH), journal.place.revision) == (3, place.revision + 1)
    states = every_state(journal, place.head)
    assert [state.clock for state in states[1:]] == [
        decode(Clock, json.loads(one)) for one in clocks
    ]
    assert every_state(mishaps.play(PATH, f"goto {place.head}"), place.head) == states
    assert [journal.step(n).replay for n in range(place.head + 1)] == [None] * (place.head + 1)


@pytest.mark.parametrize("log", [(), released_note(27, "late")], ids=["alone", "with a log"])
def test_listing_and_watching_change_nothing_and_leave_nothing(home, log):
    home.mkdir()
    mishaps.released_fight_with_log(home / PATH, *log)
    before = folder_contents(home)
    (card,) = fight_list.list_fights().cards
    follower = Follower(home / PATH)
    follower.poll()
    assert (card.place.cursor, follower.view.title) == (27 if log else 26, "Every field")
    assert folder_contents(home) == before


def test_a_follower_goes_on_across_the_migration():
    follower = Follower(shutil.copyfile(RELEASED, PATH))
    mishaps.play(PATH, "damage maya 7")
    assert follower.poll() and "Maya takes" in follower.view.log[-1].text


@pytest.mark.parametrize("failing", ["move_into_place", "sync_folder"])
def test_a_migration_that_is_cut_short_leaves_a_whole_fight(monkeypatch, failing):
    def killed(*_, **__):
        raise KeyboardInterrupt

    mishaps.released_fight_with_log(PATH, *released_note(27, "late"))
    log = sidecar(PATH, "wal").read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(disk, failing, killed)
        patch.setattr("core.journal.store.saver.FightLock.claim", lambda _: True)
        with pytest.raises(KeyboardInterrupt):
            Journal.resume(PATH)
    sidecar(PATH, "wal").write_bytes(log)  # as if the kill had come just before its removal
    mishaps.play(PATH)
    assert commands_in(PATH)[-1] == "note late"


def test_the_released_copy_put_back_after_the_migration_is_known_for_an_older_copy():
    with closing(Session(Journal.resume(shutil.copyfile(RELEASED, PATH)))) as session:
        Table(session).do("note one")
        shutil.copyfile(RELEASED, PATH)
        Table(session).do("note two")
    assert commands_in(PATH)[-2:] == ["note one", "note two"]


@pytest.mark.parametrize("number", [27, 29], ids=["in place of undone steps", "at the end"])
def test_steps_that_a_crash_left_in_the_log_are_folded_in(number):
    mishaps.released_fight_with_log(PATH, *released_note(number, "late"))
    mishaps.play(PATH)
    assert commands_in(PATH)[-1] == "note late"
    assert not sidecar(PATH, "wal").exists() and not sidecar(PATH, "shm").exists()


def played_on_by_the_release(*statements):
    mishaps.released_fight_with_log(Path("away.fight"), *statements)
    with closing(sqlite3.connect("away.fight")) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return Path("away.fight").read_bytes()


@pytest.mark.parametrize("by", ["the release", "this version"])
def test_a_stale_log_does_not_roll_back_a_copy_that_was_played_elsewhere(by):
    here = released_note(29, "here")
    newer = played_on_by_the_release(*here, *released_note(30, "away"))
    if by == "this version":
        newer = mishaps.played_elsewhere(played_on_by_the_release(*here), "note away")
    mishaps.released_fight_with_log(PATH, *here)
    mishaps.overwrite(PATH, newer)
    mishaps.play(PATH)
    assert commands_in(PATH)[-2:] == ["note here", "note away"]


def test_a_log_and_a_copy_that_each_hold_other_steps_are_both_kept():
    mishaps.released_fight_with_log(PATH, *released_note(29, "here"))
    mishaps.overwrite(PATH, played_on_by_the_release(*released_note(29, "away", revision_by=2)))
    (notice,) = mishaps.play(PATH).notices
    assert "test-kept-1.fight" in notice
    assert commands_in(PATH)[-1] == "note away"
    assert commands_in(Path("test-kept-1.fight"))[-1] == "note here"


def test_a_log_that_fits_nothing_is_set_aside_rather_than_deleted():
    mishaps.released_fight_with_log(PATH, *released_note(29, "here"))
    log = sidecar(PATH, "wal").read_bytes()
    mishaps.overwrite(PATH, mishaps.played_elsewhere(RELEASED.read_bytes(), "note away"))
    (notice,) = mishaps.play(PATH).notices
    assert commands_in(PATH)[-1] == "note away"
    assert Path(notice.split()[-1]).read_bytes() == log


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE steps SET events = CAST(x'5bff5d' AS TEXT) WHERE number = 3",
        'UPDATE steps SET events = \'[{"kind":"nonesuch"}]\' WHERE number = 3',
        "UPDATE steps SET before = '{' WHERE number = 3",
        "DELETE FROM steps WHERE number = 3",
    ],
)
def test_a_damaged_released_step_stops_neither_the_migration_nor_play(damage):
    PATH.write_bytes(played_on_by_the_release(damage))
    mishaps.play(PATH, "note on")
    with closing(Session(Journal.resume(PATH))) as session:
        table = Table(session)
        assert "step 3 is damaged" in table.refusal("goto 0")
        table.do("goto 4", "history 1")
