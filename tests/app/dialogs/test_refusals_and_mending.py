"""A refusal keeps what was typed and points at the word, on the screen or in a file."""

import codecs
from functools import partial
from pathlib import Path

import pytest

from app.dialogs.mending import MendingDialog
from app.drawing.colours import ALARM
from app.drawing.text_field import TextField
from app.opening import open_session
from app.tui import ScuffleApp
from core.errors import FileFault
from tests.support.screen import Gm, playing
from tests.support.table import MAYA, VEX, write

FAULTY = "combatants:  # Zoë’s\n- name: Vex\n  stamina: lots\n- {name: Zoë, side: heroes}\n"
MEND_IT = "\b\b\b\b30\r"


@pytest.fixture
def fight():
    return write(MAYA, VEX)


def marked(gm):
    spans = gm.app.screen.dialogs[-1].field.draw(76)
    return "".join(span.text for span in spans if span.tone == ALARM)


@pytest.mark.parametrize(
    ("text", "word", "instead", "mended"),
    [
        ("8 FIER half", "fier", "fire", "8 fire half"),
        ("fiery 8 fier", "fier", "fire", "fiery 8 fire"),
        ("fier 8 fiery", "fier", "fire", "fire 8 fiery"),
        ("total=15 mod=2 crit", "mod=2", "", "total=15 crit"),
        ("the  big 8", "the big", "", "8"),
        ("Bite+2 (x)", "+2", "+3", "Bite+3 (x)"),
    ],
)
def test_a_suggestion_replaces_only_the_whole_word(text, word, instead, mended):
    field = TextField(text)
    assert field.point_at(word)
    field.mend(instead)
    assert field.value == mended


@pytest.mark.parametrize(
    ("keys", "word", "command"),
    [
        (":damage mayya 3\r", "mayya", "damage Maya 3"),
        ("d8 fier\r", "fier", "damage Maya 8 fire"),
        ("e/resist\rfier\t\t\r", "fier", "set Maya resist=fire"),
        ("F\rVex at 20\t\tdamage maya 3 fier\t\r", "fier", "trigger Vex at 20: damage maya 3 fire"),
        ("Chexed: resist fier\r", "fier", 'define hexed does="resist fire"'),
        ("Tbell\r\t\tstart:mayya\r", "mayya", "remind bell when=start:Maya"),
        ("cdazzled until=end:mayya\r", "mayya", "condition Maya dazzled until=end:Maya"),
    ],
)
async def test_tab_takes_the_suggestion_and_goes_on(fight, keys, word, command):
    async with playing(fight) as gm:
        await gm.type(keys)
        assert marked(gm) == word and "tab enters" in gm.prose and not gm.commands
        await gm.type("\t")
        assert gm.commands == [command] and not gm.app.screen.dialogs


async def test_a_word_with_a_suggestion_can_be_forced_instead(fight):
    async with playing(fight) as gm:
        await gm.type("d8 fier\r")
        assert "tab enters 'fire' ! forces it" in gm.prose
        await gm.type("!")
        assert gm.commands == ["damage Maya 8 fier force"]


async def test_the_cursor_waits_at_the_word_so_that_it_can_be_typed_again(fight):
    async with playing(fight) as gm:
        await gm.type(":damage zzz 3\r")
        assert marked(gm) == "zzz" and "tab enters" not in gm.prose
        await gm.type("\b\b\bvex\r")
        assert gm.commands == ["damage vex 3"]


async def test_an_amendment_is_mended_where_it_was_typed(fight):
    async with playing(fight) as gm:
        await gm.type(":damage vex 3\r<e" + "\b" * 5 + "mayya 4\r")
        assert marked(gm) == "mayya"
        await gm.type("\t\r")
        assert (gm.table["Maya"]["stamina"], gm.table["Warlord Vex"]["stamina"]) == (8, 30)


async def test_what_can_be_forced_stays_as_typed_until_it_is(fight):
    async with playing(fight) as gm:
        await gm.type(":pick vex\r")
        assert ": pick vex" in gm.text and "! forces it" in gm.text
        await gm.type("!")
        assert gm.commands == ["pick vex force"] and not gm.app.screen.dialogs


async def test_a_refused_attack_keeps_its_roll(fight):
    async with playing(fight) as gm:
        await gm.type("\ra\r17\r")
        assert "[17_]" in gm.text and "! forces it" in gm.text
        await gm.type("!")
        assert gm.last_command == 'attack "Warlord Vex" roll=17 force'


@pytest.mark.parametrize(
    ("mark", "encoding", "end"),
    [
        (b"", "utf-8", "\n"),
        (codecs.BOM_UTF8, "utf-8", "\r\n"),
        (codecs.BOM_UTF16_LE, "utf-16-le", "\r\n"),
        (codecs.BOM_UTF16_BE, "utf-16-be", "\r"),
        (b"", "windows-1252", "\r\n"),
    ],
)
async def test_a_file_is_mended_in_place_and_no_other_byte_changes(mark, encoding, end):
    def data(text):
        return mark + text.replace("\n", end).encode(encoding)

    Path("mine.yaml").write_bytes(data(FAULTY))
    async with playing() as gm:
        await gm.type("\r")
        assert "Mend mine.yaml, line 3" in gm.text and "› 3   stamina: lots" in gm.text
        await gm.type(MEND_IT)
        assert gm.table["Vex"]["stamina"] == 30
    assert Path("mine.yaml").read_bytes() == data(FAULTY.replace("lots", "30"))


async def test_a_file_named_in_the_call_is_mended_one_fault_after_another():
    Path("mine.yaml").write_text(FAULTY + "- name: Imp\n  stamina: some\n", encoding="utf-8")
    app = ScuffleApp(partial(open_session, "mine.yaml"))
    async with app.run_test() as pilot:
        gm = Gm(app, pilot)
        await gm.type("")
        assert "line 3 (the first of 2 faults)" in gm.text
        await gm.type(MEND_IT)
        assert "line 6" in gm.text
        await gm.type(MEND_IT)
        assert gm.table["Imp"]["stamina"] == 30
        app.close_fight()


async def test_one_key_takes_a_files_suggestion_and_opens_it(fight):
    path = Path("next.yaml")
    path.write_text("combatants:\n- {name: Imp, resist: fier}  # fiery\n")
    fault = FileFault(path, 2, "no such type", "fier", "fire")
    async with playing(fight) as gm:
        gm.app.open(MendingDialog([fault], partial(gm.app.open_file, "next.yaml")))
        assert marked(gm) == "fier"
        await gm.type("\t")
        assert list(gm.table.fight.by_name()) == ["Imp"]
    assert path.read_text() == "combatants:\n- {name: Imp, resist: fire}  # fiery\n"


async def test_a_move_by_someone_grappled_can_be_forced(fight):
    async with playing(fight) as gm:
        await gm.type("cgrappled\r\r\rm")
        assert "cannot Move ! forces it" in gm.prose
        await gm.type("!")
        assert gm.last_command == "act move force"


async def test_escape_and_a_change_from_elsewhere_leave_the_file_alone():
    path = Path("mine.yaml")
    path.write_text(FAULTY, encoding="utf-8")
    async with playing() as gm:
        await gm.type("\r\b\b\x1b")
        assert path.read_text(encoding="utf-8") == FAULTY
        await gm.type("\r")
        path.write_text(FAULTY + "# later\n", encoding="utf-8")
        await gm.type(MEND_IT)
        assert "changed meanwhile" in gm.prose
        assert path.read_text(encoding="utf-8") == FAULTY + "# later\n"


@pytest.mark.parametrize("keys", [">next\r", ":next-encounter next\r"])
async def test_the_next_encounter_is_mended_and_then_begun(fight, keys):
    Path("next.yaml").write_text(FAULTY, encoding="utf-8")
    async with playing(fight) as gm:
        await gm.type(keys + MEND_IT)
        assert gm.table["Vex"]["stamina"] == 30 and not gm.app.screen.dialogs


async def test_a_roster_is_mended_and_then_added_from(fight, home):
    (home / "roster").mkdir(parents=True)
    (home / "roster" / "mine.yaml").write_text(FAULTY.replace("Vex", "Yeti"), encoding="utf-8")
    async with playing(fight) as gm:
        await gm.type("n↓\r" + MEND_IT + "yeti\r\r")
        assert gm.table["Yeti"]["stamina"] == 30


async def test_the_current_party_is_mended_and_then_offered(home):
    party = Path("party.yaml").resolve()
    party.write_text("combatants:\n- name: Ann\n  side: heroes\n  stamina: lots\n")
    home.mkdir(exist_ok=True)
    (home / "config.yaml").write_text(f"party: '{party}'\n")
    async with playing(write(VEX)) as gm:
        await gm.type(MEND_IT + "y")
        assert gm.table["Ann"]["stamina"] == 30
