"""Textual's own Windows input thread, reading from a stand-in for the console."""

import ctypes
import sys
from importlib.util import find_spec, module_from_spec
from threading import Event
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest
from textual import events

from app.terminal import parser
from tests.support.screen import playing
from tests.support.table import MAYA, VEX, write

TABLE = "Name\tHP\rdruid\t8\rZoë\t15\r"
IDLE = [None] * 3
MOUSE_MOVE, FOCUS = "\x1b[<35;3;4M", "\x1b[I"


@pytest.fixture
def console(monkeypatch):
    """Plays a script, and gives the messages that the app would get.

    Text is put in the console's buffer at once. None is a wait in which nothing comes, and a number
    is the seconds that pass before the next text is read.
    """
    spec = find_spec("textual.drivers.win32")
    win32 = module_from_spec(spec)
    script, heard, done, clock = [], [], Event(), SimpleNamespace(now=0.0)

    def wait(handles, milliseconds):
        while script and isinstance(script[0], float):
            clock.now += script.pop(0)
        if not script:
            done.set()
        elif script[0] is None:
            script.pop(0)
            clock.now += milliseconds / 1000
        else:
            return handles[0]
        return None

    def read(_, records, most, count):
        text = script.pop(0)
        if text[most:]:
            script.insert(0, text[most:])
        for record, character in zip(records._obj, text, strict=False):
            record.EventType = record.Event.KeyEvent.bKeyDown = 1
            record.Event.KeyEvent.uChar.UnicodeChar = character
        count._obj.value = len(text[:most])

    def play(*steps):
        script.extend([*steps, *IDLE])
        with monkeypatch.context() as windows:
            windows.setitem(sys.modules, "msvcrt", MagicMock())
            windows.setitem(sys.modules, spec.name, win32)
            windows.setattr(ctypes, "WinDLL", MagicMock(), raising=False)
            spec.loader.exec_module(win32)
            win32.KERNEL32.ReadConsoleInputW, win32.wait_for_handles = read, wait
            windows.setattr(parser, "sys", SimpleNamespace(platform="win32"))
            windows.setattr(parser, "monotonic", lambda: clock.now)
            parser.install()
            win32.EventMonitor(None, MagicMock(), done, heard.append).run()
        return [one for one in heard if isinstance(one, events.Key | events.Paste)]

    return play


def named(messages):
    return [
        f"paste {one.text}" if isinstance(one, events.Paste) else one.character or one.key
        for one in messages
    ]


def test_keys_are_read_as_in_other_terminals(console):
    heard = console(*IDLE, "d9\x1bj", "\0!", "\x1b[27", "u\x1b")
    assert named(heard) == ["d", "9", "\x1b", "j", "!", "escape", "\x1b"]


async def test_a_table_that_is_pasted_as_keystrokes_runs_nothing(console):
    heard = console(*IDLE, "Nd8\rd8\r" + TABLE)
    async with playing(write(MAYA, VEX)) as gm:
        for message in heard:
            gm.app.post_message(message)
        await gm.type("")
        assert gm.commands == [] and "paste" in gm.text


@pytest.mark.parametrize(
    "text",
    [TABLE, "Orc\t9\r", (TABLE * 99)[: 2 * 1024] + "u\r", r'"C:\My games\foes (1).csv"'],
    ids=["a table", "one short row", "the last read is short", "a dropped file"],
)
@pytest.mark.parametrize("report", ["", MOUSE_MOVE, FOCUS])
def test_it_is_one_paste_and_the_keys_around_it_stay_keys(console, text, report):
    heard = console(*IDLE, ":", 0.09, report + text, 0.09, "\r")
    assert named(heard) == [":", "paste " + text.replace("\r", "\n"), "\r"]


def test_a_paste_that_the_terminal_marks_is_not_wrapped_again(console):
    heard = console(*IDLE, f"\x1b[200~{TABLE * 99}\x1b[201~", "\r")
    assert named(heard) == ["paste " + TABLE.replace("\r", "\n") * 99, "\r"]


@pytest.mark.parametrize(
    "script",
    [
        [*IDLE, *(step for key in "d8\ra17\r " * 9 for step in (0.02, key))],
        [*IDLE, 0.01, "d8\r", 0.09, "a1", 0.03, "7\r "],
        [*IDLE, "\0N", "\0\0\0\0\0\0O\0K"],
        [*IDLE, "d", 1.0, "8\ra17\r jjd3\r"],
        ["\rd8\ra17\r jjd3\r"],
        [*IDLE, "jjjjjjjjj"],
    ],
    ids=["fast", "rolled together", "Shift", "a stalled laptop", "during the launch", "held down"],
)
def test_a_typists_keys_are_never_taken_for_a_paste(console, script):
    typed = "".join(step for step in script if isinstance(step, str)).replace("\0", "")
    assert named(console(*script)) == list(typed)
