"""The files that commands write, and those that completion reads."""

import errno
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from core.errors import Refusal
from core.files import disk
from core.files.encounters import roster
from tests.support.mishaps import commands_in, swap_in
from tests.support.table import MAYA, VEX, Table


@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_overwriting_keeps_the_mode_and_writes_through_a_link(mode):
    Path("log.md").write_text("old")
    Path("log.md").chmod(mode)
    Path("link.md").symlink_to("log.md")
    Table.of(MAYA, VEX).do("note new", "export link.md force")
    assert Path("link.md").is_symlink() and "new" in Path("log.md").read_text()
    assert Path("log.md").stat().st_mode & 0o777 == mode


@pytest.mark.parametrize("name", ["newdir/", "newdir/.", "newdir/..", "~/"])
def test_a_folder_like_name_is_refused(name):
    with pytest.raises(Refusal, match="names a folder"):
        disk.output_path(name)


@pytest.mark.parametrize(
    "command", ["save loop", "export loop force", "save loop/x.yaml", "next-encounter loop"]
)
def test_a_loop_of_links_is_named(command):
    Path("loop").symlink_to("loop")
    assert "symbolic links" in Table.of(MAYA).refusal(command)


def test_a_pipe_is_never_replaced():
    os.mkfifo("pipe")
    assert "not an ordinary file" in Table.of(MAYA).refusal("save pipe force")


@pytest.mark.parametrize(
    "name", ["night: 2.yaml", "a?.md", "a|b/c.md", "NUL", "com1.yaml", "end.", "a /b", "dir\\"]
)
def test_names_that_windows_cannot_hold_are_refused_there_only(monkeypatch, name):
    monkeypatch.setattr(sys, "platform", "linux")
    assert disk.output_path(name) == Path(name)
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(Refusal, match=r"Windows|folder"):
        disk.output_path(name)


@pytest.mark.parametrize("name", [r"C:\games\a.yaml", r"\\nas\games\a.md", r"..\console.md"])
def test_ordinary_windows_names_pass(monkeypatch, name):
    monkeypatch.setattr(sys, "platform", "win32")
    assert disk.output_path(name) == Path(name)


def test_a_roster_file_is_read_once_however_many_there_are(monkeypatch):
    folder = roster.roster_folder()
    folder.mkdir(parents=True)
    for number in range(600):
        (folder / f"{number}.yaml").write_text(f"combatants: [Beast{number}x]")
    (folder / "broken.yaml").write_text("combatants: [")
    assert "beast599x" in roster.load_roster("gods").entries

    read, read_roster = [], roster.read_roster
    monkeypatch.setattr(
        roster, "read_roster", lambda path: read.append(path.name) or read_roster(path)
    )
    assert len(roster.load_roster("gods").faults) == 1 and read == []
    (folder / "broken.yaml").write_text("combatants: [Mended]")
    (folder / "599.yaml").unlink()
    entries = roster.load_roster("gods").entries
    assert "mended" in entries and "beast599x" not in entries and read == ["broken.yaml"]


def stored_by_a_round(size, *, squad):
    """The bytes in all the rows that its steps change."""
    names = [f"Aa{number}z" for number in range(size)]
    table = Table.of({"name": "Aa", "count": size}) if squad else Table.of(*names)
    if squad:
        table.do("pick aa1", *(f"skip aa{number + 1}" for number in range(size)))
    else:
        table.do(*(command for name in names for command in (f"pick {name}", "end")))
    assert table.fight.clock.round == 2
    steps = map(table.journal.step, range(1, table.journal.place.head + 1))
    return sum(len(str(step.before)) + len(str(step.after)) for step in steps)


@pytest.mark.parametrize("squad", [False, True])
def test_a_round_of_picks_stores_in_proportion_to_its_cast(squad):
    assert stored_by_a_round(120, squad=squad) < 4.4 * stored_by_a_round(30, squad=squad)


class Scanner:
    """Holds every file for so many seconds, in which Windows will not replace it."""

    def __init__(self, monkeypatch, seconds):
        self.seconds, self.waited = seconds, 0
        replace = os.replace

        def refuse_while_held(draft, path):
            if self.waited < self.seconds:
                raise PermissionError(13, "Access is denied")
            replace(draft, path)

        monkeypatch.setattr(Path, "replace", refuse_while_held)
        monkeypatch.setattr(disk.time, "sleep", self.wait)

    def wait(self, seconds):
        self.waited += seconds


def test_a_write_outwaits_a_virus_scanner(monkeypatch):
    Path("log.md").write_text("old")
    Scanner(monkeypatch, seconds=1.9)
    Table.of(MAYA).do("note new", "export log.md force")
    assert "new" in Path("log.md").read_text()


def test_a_file_that_stays_held_is_waited_for_once_and_not_at_every_step(monkeypatch):
    path = Path("a.fight")
    table = Table.of(MAYA, store=path)
    older = path.read_bytes()
    table.do("note first")
    swap_in(path, older)
    scanner = Scanner(monkeypatch, seconds=99)
    table.do(*["note waiting"] * 10)
    assert table.journal.save_fault == "access is denied" and 2 <= scanner.waited < 3

    scanner.seconds = 0
    table.journal.save()
    assert commands_in(path) == ["note first", *["note waiting"] * 10]
    assert not drafts()

    swap_in(path, older)
    scanner.seconds = scanner.waited + 1.9
    table.do("note last")
    assert table.journal.save_fault is None
    table.session.close()


@pytest.mark.parametrize("is_a_share", [False, True])
def test_on_macos_the_drive_is_told_to_empty_its_cache_if_it_can(monkeypatch, is_a_share):
    table, asked = Table.of(MAYA), []

    def control(handle, request):
        asked.append((request, os.fstat(handle).st_size))
        if is_a_share:
            raise OSError(errno.ENOTSUP, "Operation not supported")

    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(F_FULLFSYNC=51, fcntl=control))
    table.do("save copy.yaml")
    assert asked == [(51, Path("copy.yaml").stat().st_size)]


def drafts():
    return set(Path().glob(".scuffle-*.tmp"))


def paused_writer():
    """Another Scuffle, with its draft written, that goes on when it is sent a line."""
    code = (
        "import os, pathlib; from core.files import disk\n"
        "os.fsync = lambda _: input('paused\\n')\n"
        "disk.write_text(pathlib.Path('theirs.md'), 'theirs', overwrite=True)"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    writer = subprocess.Popen([sys.executable, "-c", code], **pipes)
    assert writer.stdout.readline() == b"paused\n"
    return writer


def test_the_next_write_clears_a_killed_writers_draft_and_spares_a_living_ones():
    with paused_writer() as living:
        in_use = drafts()
        with paused_writer() as killed:
            killed.kill()
        assert len(drafts()) == 2
        Table.of(MAYA).do("export log.md")
        assert drafts() == in_use
        living.communicate(b"\n")
    assert Path("theirs.md").read_text() == "theirs" and not drafts()


def test_a_draft_whose_writer_cannot_be_asked_after_is_cleared_once_it_is_old():
    old, new = Path(".scuffle-0a1b2c3d.tmp"), Path(".scuffle-0a1b2c3d-4999999-0a1b2c3d.tmp")
    not_ours = Path(".scuffle-notes.tmp")
    for path in (old, new, not_ours):
        path.write_text("half")
    for path in (old, not_ours):
        os.utime(path, (1, 1))
    Table.of(MAYA).do("export log.md")
    assert drafts() == {new, not_ours}


def test_a_file_that_appears_during_a_write_is_not_overwritten(monkeypatch):
    table = Table.of(MAYA)
    monkeypatch.setattr(os, "fsync", lambda _: Path("log.md").write_text("theirs"))
    assert "another file has taken its name" in table.refusal("export log.md")
    assert Path("log.md").read_text() == "theirs" and not drafts()
