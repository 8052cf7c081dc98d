import random
from contextlib import suppress

import pytest

from app.config import Settings
from app.key_names import key_called
from app.keymap import Keymap
from app.keys import GROUPS
from core.errors import Refusal
from core.files import disk
from core.frozen import FrozenMap

ANNOTATED = """\
# My laptop
totals: false  # Ann likes faces

keys:
  # left hand only
  Damage: x    # was d
  heal: 'y'
  quit: "Q"    # too easy to hit
# The projector washes out dark themes.
Theme: "nord"
"""


def settings_in(text, encoding="utf-8"):
    disk.config_file().parent.mkdir(exist_ok=True)
    disk.config_file().write_bytes(text.encode(encoding))
    return Settings.load()


def stored():
    return disk.config_file().read_text("utf-8")


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_a_change_touches_only_its_own_line(encoding, newline):
    settings = settings_in(ANNOTATED.replace("\n", newline), encoding)
    assert settings.change(theme="gruvbox") is None
    expected = ANNOTATED.replace('"nord"', "gruvbox").replace("\n", newline)
    assert disk.config_file().read_bytes() == expected.encode(encoding)


@pytest.mark.parametrize("keys", [{}, {"damage": "#"}, {"heal": "y", "note": "~", "mark": ""}])
@pytest.mark.parametrize(
    "text",
    [
        ANNOTATED,
        "keys: {damage: x}  # mine\n",
        "# one\n# two",
        "",
        "keys:  # none\n",
        "---\n# a\n",
        "{}",
    ],
)
def test_changed_keys_read_back_and_every_comment_stays_in_order(text, keys):
    def comments(text):
        return [row.partition("# ")[2] for row in text.splitlines() if "# " in row]

    assert settings_in(text).change(keys=FrozenMap(keys)) is None
    again = Settings.load()
    assert again.fault is None
    assert {name.lower(): key for name, key in again.config.keys.items()} == keys
    assert comments(stored()) == comments(text)


def test_an_edit_made_while_scuffle_runs_is_kept():
    settings = settings_in("theme: nord\n")
    settings_in("theme: gruvbox  # better\n")
    settings.change(totals=True)
    assert stored() == "theme: gruvbox  # better\ntotals: true\n"


@pytest.mark.parametrize("text", ["them: nord\n", "theme: nord\ntheme: gruvbox\n", "keys: [\n"])
def test_a_file_spoiled_while_scuffle_runs_is_named_and_left_alone(text):
    settings = settings_in("")
    settings_in(text)
    assert "config.yaml: line" in settings.change(totals=True)
    assert settings.config.totals and stored() == text


@pytest.mark.parametrize(
    ("written", "key"),
    [
        *[("B", "B"), ("Shift+B", "B"), ("F5", "f5"), ("Control + X", "ctrl+x"), (" ", "space")],
        *[("comma", ","), ("+", "+"), ("ctrl++", "ctrl+plus"), ("ctrl+.", "ctrl+full_stop")],
        *[("shift+ctrl+left", "ctrl+shift+left"), ("Return", "enter"), ("ctrl+i", "tab")],
        *[("é", "é"), ("shift+tab", "shift+tab"), ("ctrl+@", "ctrl+@")],
    ],
)
def test_a_key_is_understood_as_people_write_it(written, key):
    assert key_called(written) == key == key_called(key)


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"quit": "nosuchkey"}, "quit: no key is called 'nosuchkey'"),
        ({"quit": "left_shift"}, "no key is called 'left_shift'"),
        ({"quit": "crtl+x"}, "no key is called 'crtl+x'"),
        ({"quit": "ctrl+"}, "no key is called 'ctrl+'"),
        ({"quit": "backspce"}, "did you mean 'backspace'?"),
        ({"quit": "shift+1"}, "write the character that 'shift+1' types"),
        ({"qiut": "f5"}, "no job is called 'qiut'; did you mean 'quit'?"),
        ({"damage": "ctrl+c"}, "ctrl+c cannot be remapped"),
        ({"damage": "PgUp"}, "pageup cannot be remapped"),
        ({"damage": "d", "heal": "d"}, "heal: d is already given to damage"),
        ({"palette": ""}, "so it needs one"),
        ({"force": ""}, "so it needs one"),
        ({"theme": "."}, "give that another key first"),
        ({"theme": "!"}, "give that another key first"),
    ],
)
def test_a_change_that_cannot_work_is_named_and_changes_nothing(changes, fault):
    keymap = Keymap(GROUPS, changes)
    assert len(keymap.faults) == 1 and fault in keymap.faults[0]
    assert not keymap.changes()


def test_the_palettes_key_can_be_given_away_once_it_has_another():
    keymap = Keymap(GROUPS, {"theme": ".", "palette": "f9"})
    assert (keymap.faults, dict(keymap.changes())) == ([], {"theme": ".", "palette": "f9"})


@pytest.mark.parametrize("seed", range(20))
def test_no_run_of_remappings_strands_a_job_and_each_reads_back(seed):
    generator, keymap = random.Random(seed), Keymap(GROUPS, {})
    jobs = ["palette", "force", "theme", "remap", "damage", "heal"]
    for _ in range(30):
        with suppress(Refusal):
            keymap.assign(generator.choice(jobs), generator.choice([*".!dhq", "f9", ""]))
        assert keymap.key("palette") and keymap.key("force")
        again = Keymap(GROUPS, keymap.changes())
        assert (again.faults, again.changes()) == ([], keymap.changes())
