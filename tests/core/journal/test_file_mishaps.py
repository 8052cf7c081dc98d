"""Whatever is done to the files, every step is in a file that opens, and no other is harmed."""

import os
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from app.opening import open_session
from core.errors import UnusableFile
from core.journal.store import fight_file, fight_list
from core.journal.store.fight_file import FightFile, sidecar, sqlite_uri
from core.journal.store.journal import Journal
from core.players.follower import Follower
from core.players.projection import project
from core.session import Session
from tests.support import mishaps
from tests.support.mishaps import RELEASED, commands_in, folder_contents, overwrite, swap_in
from tests.support.table import MAYA, VEX, Table

PATH = Path("games/test.fight")
KEPT = Path("games/test-kept-1.fight")
LOCK = Path("games/test.fight.lock")
SO_FAR = ["damage maya 1", "damage maya 2"]
either_way = pytest.mark.parametrize("put", [swap_in, overwrite])


@pytest.fixture
def table():
    table = Table.of(MAYA, VEX, store=PATH)
    table.do(SO_FAR[0])
    table.older = PATH.read_bytes()
    table.do(SO_FAR[1])
    yield table
    table.session.close()


@pytest.fixture(params=["a step", "a second at rest", "closing"])
def go_on(request, table):
    """Each way in which Scuffle comes to notice. Gives the steps that must then be on disk."""

    def go_on():
        steps = SO_FAR
        if request.param == "a step":
            table.do("note after")
            steps = [*SO_FAR, "note after"]
        elif request.param == "a second at rest":
            table.journal.save()
        else:
            table.session.close()
        assert table.journal.save_fault is None
        return steps

    return go_on


def told(table):
    return " ".join(table.journal.notices)


@pytest.mark.parametrize(
    "remove",
    [PATH.unlink, lambda: shutil.rmtree("games"), lambda: Path("games").rename("moved")],
    ids=["file", "folder", "folder moved"],
)
def test_a_fight_that_has_gone_is_written_again_whole(table, go_on, remove):
    PATH.chmod(0o600)
    table.journal.save()
    remove()
    assert go_on() == commands_in(PATH)
    assert "test.fight had gone" in told(table)
    assert PATH.stat().st_mode & 0o777 == 0o600


@either_way
def test_an_identical_copy_is_played_on_without_a_word(table, go_on, put):
    put(PATH, PATH.read_bytes())
    assert (go_on(), told(table)) == (commands_in(PATH), "")


def test_a_file_that_is_only_touched_is_not_rewritten_for_a_sync_tool_to_touch_again(table):
    os.utime(PATH, (1, 1))
    table.journal.save()
    assert PATH.stat().st_mtime == 1


def test_tending_an_untouched_fight_opens_no_database(table, monkeypatch):
    monkeypatch.delattr(sqlite3, "connect")
    table.journal.save()
    assert table.journal.save_fault is None


@either_way
def test_an_older_copy_is_brought_up_to_date(table, go_on, put):
    put(PATH, table.older)
    assert go_on() == commands_in(PATH)
    assert "An older copy had replaced test.fight" in told(table)


def test_an_older_copy_is_noticed_on_a_disk_whose_clock_is_coarse(table):
    before = PATH.stat()
    overwrite(PATH, table.older)
    os.utime(PATH, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert PATH.stat().st_size == before.st_size
    table.journal.save()
    assert commands_in(PATH) == SO_FAR


def twin(table):
    """Another fight from the same encounter, with the same first step."""
    other = Table.open("fight.yaml", store="twin.fight")
    other.do(SO_FAR[0])
    other.session.close()
    return Path("twin.fight").read_bytes()


INTRUDERS = {
    "newer": (lambda _: mishaps.played_elsewhere(PATH.read_bytes(), "note x"), "played on"),
    "undone": (lambda _: mishaps.played_elsewhere(PATH.read_bytes(), "undo"), "played on"),
    "diverged": (lambda table: mishaps.played_elsewhere(table.older, "note x"), "played on"),
    "twin": (twin, "another fight"),
    "released": (lambda _: RELEASED.read_bytes(), "another fight"),
    "document": (lambda _: b"Dear diary" * 99, "another file"),
    "half": (lambda _: PATH.read_bytes()[:9000], "damaged"),
    "empty": (lambda _: b"", "damaged"),
}


@either_way
@pytest.mark.parametrize("intruder", INTRUDERS)
def test_whatever_else_takes_the_path_is_kept_and_ours_moves_aside(table, go_on, put, intruder):
    make, why = INTRUDERS[intruder]
    theirs = make(table)
    put(PATH, theirs)
    assert go_on() == commands_in(KEPT)
    assert PATH.read_bytes() == theirs
    assert table.journal.path == KEPT.resolve()
    assert KEPT.name in told(table) and why in told(table)


def test_moving_aside_takes_the_lock_along_and_never_another_kept_file(table):
    KEPT.write_text("taken")
    swap_in(PATH, RELEASED.read_bytes())
    table.journal.save()
    assert (table.journal.path.name, KEPT.read_text()) == ("test-kept-2.fight", "taken")
    with pytest.raises(UnusableFile, match="another Scuffle"):
        Journal.resume(table.journal.path)
    mishaps.play(PATH, "note theirs")


def test_a_fight_moved_away_and_linked_back_is_played_where_it_went(table, go_on):
    PATH.rename("moved.fight")
    PATH.symlink_to(Path("moved.fight").resolve())
    assert go_on() == commands_in(Path("moved.fight"))
    assert PATH.is_symlink()


@pytest.mark.parametrize("moment", ["before", "after"])
def test_a_swap_in_the_middle_of_a_write_loses_neither_fight(table, monkeypatch, moment):
    write = fight_file._write

    def interrupted(*arguments):
        if moment == "before":
            swap_in(PATH, RELEASED.read_bytes())
        write(*arguments)
        if moment == "after":
            swap_in(PATH, RELEASED.read_bytes())

    monkeypatch.setattr(fight_file, "_write", interrupted)
    table.do("note last")
    assert commands_in(KEPT) == [*SO_FAR, "note last"]
    assert PATH.read_bytes() == RELEASED.read_bytes()


def test_a_file_deleted_just_before_a_write_is_not_taken_for_a_read_only_one(table, monkeypatch):
    def deleting(path, _):
        monkeypatch.setattr(os, "access", access)
        PATH.unlink()
        return False

    access = os.access
    monkeypatch.setattr(os, "access", deleting)
    table.do("note last")
    assert (table.journal.save_fault, commands_in(PATH)) == (None, [*SO_FAR, "note last"])


def test_a_deleted_lock_is_taken_again(table):
    LOCK.unlink()
    table.journal.save()
    with pytest.raises(UnusableFile, match="another Scuffle"):
        Journal.resume(PATH)


@pytest.mark.parametrize("first_to_play", [0, 1])
def test_two_scuffles_on_one_fight_never_mix_their_steps(table, first_to_play):
    LOCK.unlink()
    with closing(Session(Journal.resume(PATH))) as second:
        tables = [table, Table(second)]
        for one in (first_to_play, 1 - first_to_play) * 2:
            tables[one].do(f"damage vex {one + 1}")
        for one, played in enumerate(tables):
            assert commands_in(played.journal.path) == SO_FAR + [f"damage vex {one + 1}"] * 2
        assert tables[first_to_play].journal.path == PATH.resolve()
        assert KEPT.name in told(tables[1 - first_to_play])


@pytest.mark.parametrize("locked", [PATH, PATH.parent])
def test_read_only_is_not_saved_until_it_can_be_written(table, monkeypatch, locked):
    before = PATH.read_bytes()
    with monkeypatch.context() as patch:  # permissions do not bind a test that runs as root
        patch.setattr(os, "access", lambda path, _: path != locked.resolve())
        table.journal.save()
        assert "read-only" in table.journal.save_fault
        table.do("note waiting")
        assert "read-only" in table.journal.save_fault and PATH.read_bytes() == before
    table.journal.save()
    assert (table.journal.save_fault, commands_in(PATH)) == (None, [*SO_FAR, "note waiting"])


def test_closing_unsaved_leaves_the_whole_fight_in_the_data_folder(table):
    shutil.rmtree("games")
    Path("games").write_text("a file where the folder was")
    table.do("note last")
    assert table.journal.save_fault
    table.session.close()
    assert commands_in(fight_list.list_fights().cards[0].path) == [*SO_FAR, "note last"]
    assert str(fight_list.list_fights().cards[0].path) in told(table)


def test_a_reader_that_will_not_let_go_delays_saving_and_no_more(table):
    with closing(FightFile(PATH)):
        table.do("note waiting")
        assert "locked" in table.journal.save_fault
    table.journal.save()
    assert (table.journal.save_fault, commands_in(PATH)) == (None, [*SO_FAR, "note waiting"])


def test_windows_refusing_to_replace_an_open_file_is_not_saved_until_it_relents(table, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Access is denied")

    swap_in(PATH, table.older)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", refuse)
        patch.setattr(time, "sleep", lambda _: None)
        table.do("note waiting")
        assert table.journal.save_fault == "access is denied"
    table.journal.save()
    assert commands_in(PATH) == [*SO_FAR, "note waiting"]
    assert set(folder_contents(PATH.parent)) == {PATH, LOCK}


@pytest.mark.skipif(not Path("/proc/self/fd").exists(), reason="needs Linux's list of open files")
def test_neither_gm_nor_follower_holds_the_file_open_which_on_windows_would_pin_it(table):
    follower = Follower(PATH)
    table.do("damage maya 1")
    assert follower.poll()
    held = {handle.resolve() for handle in Path("/proc/self/fd").iterdir()}
    assert LOCK.resolve() in held and PATH.resolve() not in held


def test_a_disk_without_links_still_takes_a_fight(table, monkeypatch):
    def refuse(*_):
        raise PermissionError(1, "Operation not permitted")

    monkeypatch.setattr(Path, "hardlink_to", refuse)
    PATH.unlink()
    table.journal.save()
    assert commands_in(PATH) == SO_FAR


def test_a_share_is_named_in_a_way_that_sqlite_accepts(table):
    share = PureWindowsPath(r"\\nas\games\a #1?.fight")
    assert sqlite_uri(share, "mode=ro") == "file:////nas/games/a%20%231%3F.fight?mode=ro"
    assert sqlite_uri(PureWindowsPath(r"C:\a.fight"), "x") == "file:///C:/a.fight?x"
    # Two leading slashes are the nearest thing to a share that every system has.
    uri = sqlite_uri(PurePosixPath(f"/{PATH.resolve()}"), "mode=ro")
    with closing(sqlite3.connect(uri, uri=True)) as db:
        assert db.execute("SELECT cursor FROM place").fetchone() == (2,)


def test_every_write_is_flushed_to_the_drive_and_needs_no_shared_memory(table, monkeypatch):
    settings, write = [], fight_file._write

    def spy(file, *rest):
        names = ("fullfsync", "synchronous", "journal_mode")
        settings.extend(file.value(f"PRAGMA {name}") for name in names)
        write(file, *rest)

    monkeypatch.setattr(fight_file, "_write", spy)
    table.do("note x")
    assert settings == [1, 2, "delete"]
    assert set(folder_contents(PATH.parent)) == {PATH, LOCK}


def test_a_kill_between_any_two_pages_of_a_write_leaves_the_step_whole_or_undone(table):
    before, journal = PATH.read_bytes(), mishaps.rollback_journal_for(PATH)
    table.do("damage vex 4")
    table.session.close()
    after = PATH.read_bytes()
    pages = [slice(at, at + 4096) for at in range(0, len(after), 4096)]
    changed = [page for page in pages if before[page] != after[page]]
    outcomes = set()
    for written in range(2 ** len(changed)):  # after a power cut, any of them may have landed
        torn = bytearray(before)
        for bit, page in enumerate(changed):
            if written >> bit & 1:
                torn[page] = after[page]
        overwrite(PATH, torn)
        sidecar(PATH, "journal").write_bytes(journal)
        fight = mishaps.play(PATH).fight
        outcomes.add((len(commands_in(PATH)), fight.by_name()["Warlord Vex"].stamina))
    assert outcomes == {(2, 30), (3, 26)}


def test_the_journal_of_a_crash_does_not_roll_back_a_copy_played_elsewhere(table):
    table.session.close()
    sidecar(PATH, "journal").write_bytes(mishaps.rollback_journal_for(PATH))
    swap_in(PATH, mishaps.played_elsewhere(PATH.read_bytes(), "damage maya 4"))
    before = folder_contents()
    assert Follower(PATH).view.figures[0].numbers.stamina == 5
    assert folder_contents() == before
    assert mishaps.play(PATH).notices == []
    assert commands_in(PATH) == [*SO_FAR, "damage maya 4"]
    assert not sidecar(PATH, "journal").exists()


@pytest.mark.parametrize("kind", ["wal", "shm", "journal"])
def test_a_stray_file_that_arrives_during_play_does_no_harm(table, go_on, kind):
    sidecar(PATH, kind).write_bytes(b"left by another laptop" * 400)
    assert go_on() == commands_in(PATH)


def test_a_link_that_loops_and_a_folder_are_refused_as_fight_files():
    Path("loop.fight").symlink_to("loop.fight")
    with pytest.raises(UnusableFile, match="leads to no file"):
        open_session("loop.fight")
    with pytest.raises(UnusableFile, match="names a folder"):
        open_session("pier", "newdir/")
    with closing(open_session("pier", "loop.fight").session) as session:
        assert "symbolic links" in session.journal.save_fault


def damage(text, into):
    content = PATH.read_bytes()
    assert content.count(text) == 1
    overwrite(PATH, content.replace(text, into))


@pytest.mark.parametrize("into", [b"damage maya 7", b"damage maya \xff"])
def test_a_damaged_step_is_refused_by_all_that_meets_it_and_play_goes_on(table, into):
    table.session.close()
    damage(b"damage maya 1", into)
    table.session = Session(Journal.resume(PATH))
    follower = Follower(PATH)
    table.do("undo")
    for command in ("history", "search maya", "undo", "goto 0", "export log.md", "summary"):
        assert "step 1 is damaged" in table.refusal(command)
    table.do("damage maya 5", "history 1")
    assert follower.poll() and follower.view.log[-1].text == "Maya takes 5 Stress"
    table.session.close()
    assert mishaps.play(PATH).fight.by_name()["Maya"].stamina == 6


def test_damage_to_an_open_fight_is_mended_from_memory(table):
    damage(b"damage maya 1", b"damage maya 7")
    os.utime(PATH, (1, 1))
    table.journal.save()
    assert commands_in(PATH) == SO_FAR


def test_a_changed_digit_in_the_present_is_never_shown_as_true(table):
    table.session.close()
    with closing(sqlite3.connect(PATH)) as db, db:
        db.execute("UPDATE state SET value = replace(value, '\"stress\":3', '\"stress\":8')")
    with pytest.raises(UnusableFile, match="damaged"):
        Journal.resume(PATH)


@pytest.mark.parametrize("seed", range(4))
def test_a_follower_stays_with_the_gm_through_every_mishap(table, seed):
    gremlin = mishaps.Gremlin(PATH.parent.resolve(), seed)
    follower = Follower(PATH, name_kit=lambda: True)
    for _ in range(25):
        shown = follower.view
        gremlin.strike(table.journal.path)
        follower.poll()
        assert follower.view == shown
        table.do("count maya Steps 1")
        before = folder_contents()
        assert follower.poll() and follower.view == project(table.journal, name_kit=True)
        assert folder_contents() == before


def test_a_follower_takes_up_a_new_fight_that_is_played_in_place_of_the_old(table):
    follower = Follower(PATH)
    table.session.close()
    PATH.unlink()
    table.session = Table.of(MAYA, store=PATH, name="Second night").session
    assert not follower.poll()
    table.do("damage maya 1")
    assert follower.poll() and follower.view.title == "Second night"
