"""A file that is dropped on a terminal comes as a paste of its path, quoted for a shell."""

import re
import shlex
from pathlib import Path
from types import SimpleNamespace

import pytest

from app.terminal import parser
from tests.support.screen import playing
from tests.support.table import MAYA, write


def as_terminal_app(path):
    return re.sub(r"([^\w/.-])", r"\\\1", path) + " "


def as_gnome_terminal(path):
    return shlex.quote(path) + " "


def table_called(name):
    Path(name).write_text("Name,HP\nOgre,30\n")
    return str(Path(name).resolve())


@pytest.mark.parametrize("quoted", [as_terminal_app, as_gnome_terminal, str])
@pytest.mark.parametrize("name", ["foes (1).csv", "Zoë's [old] & Bo's $5.csv", "a\\b.csv"])
def test_each_terminals_quoting_is_taken_off(name, quoted):
    path = table_called(name)
    assert parser.without_quoting(quoted(path)) == path


def test_on_windows_a_backslash_is_part_of_the_path(monkeypatch):
    monkeypatch.setattr(parser, "sys", SimpleNamespace(platform="win32"))
    path = table_called(r"games\foes (1).csv")
    assert parser.without_quoting(f'"{path}"') == path


@pytest.mark.parametrize("text", ['"Run!"', "'.'", "Bo's", r"/no\ such.csv ", "/ or /", "", "/\0"])
def test_any_other_paste_is_left_as_it_is(text):
    assert parser.without_quoting(text) == text


async def test_a_file_can_be_dropped_on_the_command_line():
    async with playing(write(MAYA)) as gm:
        await gm.type(":import ")
        await gm.paste(as_terminal_app(table_called("foes (1).csv")))
        await gm.type("\r")
        assert gm.table.names == ["Maya", "Ogre"]


async def test_a_file_can_be_dropped_on_the_builder():
    async with playing() as gm:
        gm.app.build_encounter("express", "Night")
        await gm.pilot.pause()
        await gm.paste(as_terminal_app(table_called("foes (1).csv")))
        await gm.type("\r")
        assert gm.table.names == ["Ogre"]
