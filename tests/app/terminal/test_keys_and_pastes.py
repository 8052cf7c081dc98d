"""Scuffle in a real pseudo-terminal, sent what other terminals send."""

from pathlib import Path

import pytest

from core.files import disk
from tests.support.table import MAYA, VEX, write
from tests.support.terminal import Terminal

SHIFT = "\x1b[57441;2u"


def started(**options):
    terminal = Terminal(write(MAYA, VEX), size=(100, 30), **options)
    terminal.wait_for("? help")
    return terminal


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


def test_kitty_is_asked_to_send_text_as_text():
    with started() as terminal:
        assert b"\x1b[>1u" in terminal.raw


def test_in_kitty_shift_does_not_clear_what_is_to_be_forced():
    with started() as terminal:
        terminal.send(":save fight.yaml\r")
        terminal.wait_for("already exists")
        before = Path("fight.yaml").read_text()
        terminal.send(f"{SHIFT}\x1b[49;2;33u\x1b[49;2:3u\x1b[57441;1:3uNdone\r")
        terminal.wait_for("Note: done")
    assert Path("fight.yaml").read_text() != before


def test_in_kitty_a_job_is_remapped_to_a_capital():
    with started() as terminal:
        terminal.send(f".remap\rdamage\r{SHIFT}\x1b[98;2;66u")
        terminal.wait_for("B is now")
        terminal.send(f"{SHIFT}\x1b[98;2u3\r")
        terminal.wait_for(" 9/12")
    assert "damage: B" in disk.config_file().read_text()


def test_in_kitty_a_long_entry_from_an_input_method_is_typed():
    phrase = "Смотритель маяка обернулся"
    with started() as terminal:
        terminal.send(f"N\x1b[0;;{':'.join(str(ord(letter)) for letter in phrase)}u\r")
        terminal.wait_for(f"Note: {phrase}")


@pytest.mark.parametrize(
    ("left", "right", "delete"),
    [("\x1bb", "\x1bf", "\x1b\x7f"), ("\x1b[1;3D", "\x1b[1;3C", "\x1b[127;3u")],
)
def test_option_keys_move_and_delete_by_word(left, right, delete):
    with started() as terminal:
        terminal.send(f"Nthe door shuts{delete}opens{left}{left}red {right}{right} slowly\r")
        terminal.wait_for("Note: the red door opens slowly")


def test_outside_a_text_field_escape_and_f_are_two_keys():
    with started() as terminal:
        terminal.send("?\x1bf")
        terminal.wait_for("Forecast from here")


def test_without_kittys_protocol_escape_undoes_nothing():
    with started(env={"TEXTUAL_DISABLE_KITTY_KEY": "1"}) as terminal:
        terminal.send("d3\rd9\x1bjd1\x1b[27uNdone\r")
        terminal.wait_for("Note: done")
        assert " 9/12" in terminal.text and "30/30" in terminal.text


def test_a_pasted_note_keeps_every_line_and_parts_its_words():
    with started() as terminal:
        terminal.send("N" + pasted("the door\topens\runder the\r\nquay") + "\r")
        terminal.wait_for("Note: the door opens")
        terminal.wait_until(lambda: "under the" in terminal.text and "quay" in terminal.text)


def test_pasted_commands_run_on_enter_until_one_is_refused():
    lines = "damage\tmaya 3\r\rdamage vex 4\rdamage nobody 1\rdamage maya 5\r"
    with started() as terminal:
        terminal.send(f":{pasted(lines)}\x1bNnothing yet\r")
        terminal.wait_for("Note: nothing yet")
        assert "12/12" in terminal.text
        terminal.send(f":{pasted(lines)}\r")
        terminal.wait_for("'nobody'")
        terminal.send("\x1bNdone\r")
        terminal.wait_for("Note: done")
        assert " 9/12" in terminal.text and "26/30" in terminal.text


def test_a_paste_outside_a_text_field_presses_no_keys():
    with started() as terminal:
        terminal.send("d3\r" + pasted("ud5\rq") + "Ndone\r")
        terminal.wait_for("Note: done")
        assert " 9/12" in terminal.text
