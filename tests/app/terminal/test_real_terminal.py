import os
import re
import shutil
import signal
from pathlib import Path

from core.journal.store.fight_list import list_fights
from tests.support.program import SCUFFLE, scuffle
from tests.support.table import MAYA, VEX, write
from tests.support.terminal import Terminal


def started(*arguments, **options):
    terminal = Terminal(*arguments, **options)
    terminal.wait_for("? help")
    return terminal


def test_keys_in_one_write_all_arrive_and_survive_kill_9():
    write({**MAYA, "armor": 5}, VEX)
    with started("fight.yaml") as terminal:
        terminal.send("d8\r\ra20\r d1\rd2\ru")
        terminal.wait_for("Undone")
        assert " 9/12" in terminal.text and "27/30" in terminal.text
    with Terminal("fight.yaml") as terminal:
        terminal.wait_for("Resumed at step 5")
        assert " 9/12" in terminal.text and "27/30" in terminal.text
        terminal.send("U")
        terminal.wait_for("25/30")
        terminal.send("uuuuuu")
        terminal.wait_for("12/12")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0


def test_a_key_hard_on_the_heels_of_escape_is_not_lost():
    with started(write(MAYA, VEX)) as terminal:
        terminal.send("d9\x1bjd3\rkd5\x1b\r:\x1bNdone\r")
        terminal.wait_for("Note: done")
        assert all(text in terminal.text for text in ("27/30", "12/12", "▶ Maya"))


def test_a_closed_terminal_leaves_one_whole_file():
    with started("pier") as terminal:
        terminal.send("d8\r")
        terminal.wait_for(" 8/14")
        terminal.hang_up()
        terminal.process.wait(timeout=60)
    shutil.copy(list_fights().cards[0].path, "copy.fight")
    assert "8/14" in scuffle("run", "copy.fight", stdin="show").stdout


def test_a_second_scuffle_is_sent_to_watch_which_follows_the_first():
    with started("pier") as first:
        with Terminal("pier", size=(500, 24)) as second:
            assert second.wait_for_exit() == 2
            second.wait_for("scuffle watch")
        first.send("\r")
        first.wait_for("Kestrel's turn")
        with Terminal("watch") as players:
            players.wait_for("Kestrel's turn")
            assert "28" not in players.text
            first.send("u>light\r")
            players.wait_for("The Lamplighter")


def test_without_colour_everything_is_still_marked():
    with started("pier", env={"NO_COLOR": "1"}) as terminal:
        terminal.send("\rjd9\r")
        terminal.wait_for("OUT")
        assert "▶ Kestrel" in terminal.text and re.search("› +Thug 1", terminal.text)
        inks = {cell.fg for row in terminal.screen.buffer.values() for cell in row.values()}
        assert all(ink[:2] == ink[2:4] == ink[4:] for ink in inks - {"default"})


def test_the_forecast_starts_its_processes_from_a_real_terminal():
    with started(write({**MAYA, "might": 99}, VEX)) as terminal:
        terminal.send("f")
        terminal.wait_for("1,000 fights")
        terminal.send("\x1bW\r")
        terminal.wait_until(Path("fight-2.yaml").exists)


def test_a_suspended_scuffle_carries_on_with_the_keys_typed_meanwhile():
    with started("pier") as terminal:
        terminal.process.send_signal(signal.SIGSTOP)
        terminal.send("d8\r")
        terminal.process.send_signal(signal.SIGCONT)
        terminal.wait_for(" 8/14")
        assert "· saved" in terminal.text


def test_a_read_only_folder_is_said_at_once_and_saving_catches_up(home):
    # Root ignores permissions unless it gives up that right.
    program = [*["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0), *SCUFFLE]
    scuffle("run", "pier", "--fight", home / "a.fight", stdin="damage kestrel 3")
    home.chmod(0o555)
    with Terminal(home / "a.fight", program=program) as terminal:
        terminal.wait_for("NOT SAVED")
        terminal.send("ud8\r")
        terminal.wait_for(" 8/14")
        home.chmod(0o755)
        terminal.wait_for("· saved")
    assert "8/14" in scuffle("run", home / "a.fight", stdin="show").stdout


def test_quitting_says_that_the_fight_is_saved_and_how_to_go_on():
    with started("pier") as terminal:
        terminal.send("d8\rq")
        terminal.wait_for("is saved. Start Scuffle again")
