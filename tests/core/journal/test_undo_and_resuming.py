import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from app.opening import open_session
from core.errors import UnusableFile
from core.journal.store import fight_list
from core.journal.store.journal import Journal
from core.session import Session
from tests.support.table import MAYA, VEX, Table, write

PATH = Path("test.fight")


@pytest.fixture
def table():
    table = Table.of(MAYA, VEX, store=PATH)
    yield table
    table.session.close()


def reopen(table, path=PATH):
    table.session.close()
    table.session = Session(Journal.resume(path), seed=1)
    return table


def test_undo_and_redo_survive_a_restart(table):
    table.do("damage maya 1", "damage maya 2", "damage maya 4", "undo")
    assert reopen(table)["Maya"]["stamina"] == 9
    table.do("redo")
    assert table["Maya"]["stamina"] == 5
    table.do("undo", "undo", "note new")
    assert "nothing to redo" in reopen(table).refusal("redo")


def test_a_seeded_fight_repeats_itself_but_a_resumed_one_does_not(table):
    first = table.do("roll 20d20")
    assert first == Table.of(MAYA, VEX).do("roll 20d20")
    assert reopen(table).do("roll 20d20") != first
    table.do("save saved.yaml")
    assert Table.open("saved.yaml").do("roll 20d20") != first


def test_a_copy_of_the_file_alone_is_whole_once_idle(table):
    table.do("damage maya 3")
    table.journal.save()
    shutil.copy(PATH, "copy.fight")
    assert reopen(table, Path("copy.fight"))["Maya"]["stamina"] == 9


def test_a_second_scuffle_is_refused_and_pointed_to_watch(table):
    Path("link.fight").symlink_to(PATH)
    for path in (PATH, Path("link.fight")):
        with pytest.raises(UnusableFile, match="scuffle watch"):
            Journal.resume(path)


def test_play_goes_on_through_a_full_disk_and_saving_catches_up(table, monkeypatch):
    table.do("damage maya 1", "damage maya 1")

    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr("core.journal.store.fight_file._write", full)
        table.do("damage maya 2", "undo", "undo", "damage maya 5", "note unsaved")
        assert table.journal.save_fault == "database or disk is full"
        log = table.do("history")
    table.journal.save()
    assert table.journal.save_fault is None
    assert (reopen(table)["Maya"]["stamina"], table.do("history")) == (6, log)


def test_a_fight_that_could_not_be_created_is_written_once_it_can_be():
    Path("blocked").write_text("a file where the folder should be")
    table = Table.of(MAYA, VEX, store="blocked/test.fight")
    table.do("damage maya 2", "damage maya 3", "undo")
    assert table.journal.save_fault
    Path("blocked").unlink()
    table.journal.save()
    reopen(table, Path("blocked/test.fight")).do("redo")
    assert table["Maya"]["stamina"] == 7
    table.session.close()


def run_sql(statement):
    with closing(sqlite3.connect(PATH)) as db, db:
        db.execute(statement)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda: PATH.write_bytes(b"not a database" * 100), "damaged"),
        (lambda: PATH.write_bytes(PATH.read_bytes()[:6000]), "damaged"),
        (lambda: PATH.write_bytes(b""), "damaged"),
        (lambda: run_sql("UPDATE state SET value = '{' WHERE name = 'clock'"), "damaged"),
        (lambda: run_sql("DELETE FROM state WHERE name = 'clock'"), "damaged"),
        (lambda: run_sql("DELETE FROM steps"), "damaged"),
        (lambda: run_sql("PRAGMA user_version = 4"), "newer Scuffle"),
    ],
)
def test_an_unusable_fight_file_is_named_and_left_untouched(table, spoil, message):
    table.session.close()
    spoil()
    before = {path: path.read_bytes() for path in Path().iterdir()}
    with pytest.raises(UnusableFile, match=f"test.fight: .*{message}"):
        Journal.resume(PATH)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def visit(*commands, **options):
    opened = open_session("fight.yaml", **options)
    table = Table(opened.session)
    table.do("show", *commands)
    table.session.close()
    return opened.resumed, table["Maya"]["stamina"]


def test_an_encounter_resumes_until_finished_and_a_new_fight_destroys_none():
    write(MAYA, VEX)
    assert visit("damage maya 3") == (False, 9)
    assert visit() == (True, 9)
    assert visit("damage maya 1", new=True) == (False, 11)
    assert visit("finish") == (True, 11)
    assert visit() == (False, 12)
    assert len(fight_list.list_fights().cards) == 3


def test_the_same_call_resumes_after_moving_on_to_the_next_encounter():
    write(MAYA, VEX)
    write("Ogre", path="next.yaml")
    visit("damage maya 3", "next-encounter next.yaml")
    assert visit() == (True, 9)


def test_a_file_that_an_earlier_release_read_more_literally_has_not_changed():
    archer = {"name": "Ann", "side": "heroes", "attacks": ["Longbow +3 4"]}
    table = Table.of(archer, VEX, as_written=True)
    write(archer, VEX)
    assert fight_list.changed_source(table.journal) is None


def test_a_change_to_the_encounter_or_its_includes_is_noticed_but_a_comment_is_not():
    write(MAYA, path="party.yaml")
    table = Table.of(VEX, include="party.yaml")
    Path("fight.yaml").write_text(Path("fight.yaml").read_text() + "# a thought\n")
    assert fight_list.changed_source(table.journal) is None
    write({**MAYA, "will": 9}, path="party.yaml")
    digest = fight_list.changed_source(table.journal)
    assert digest
    table.journal.accept_changed_source(digest)
    assert fight_list.changed_source(table.journal) is None
