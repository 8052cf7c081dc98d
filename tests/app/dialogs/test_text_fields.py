"""Text fields, pastes, and what is said of the words before Enter."""

import pytest
from textual import events

from app.drawing.text_field import TextField
from core.errors import Refusal
from core.lines import plain
from tests.support.screen import playing
from tests.support.table import MAYA, THUGS, VEX, write


@pytest.fixture
def fight():
    return write({**MAYA, "armor": 5}, {**VEX, "immune": "cold"}, THUGS)


@pytest.mark.parametrize(
    ("keys", "value"),
    [
        ("left left X", "one two thrXee"),
        ("home delete end backspace", "ne two thre"),
        ("ctrl+w ctrl+w", "one "),
        ("ctrl+left ctrl+left ctrl+k", "one "),
        ("home ctrl+right ctrl+u", "two three"),
        ("home backspace end delete right space", "one two three "),
    ],
)
def test_a_field_is_edited_by_letter_and_by_word(keys, value):
    field = TextField("one two three")
    assert all(map(field.press, keys.split()))
    assert field.value == value


def test_a_long_text_scrolls_to_keep_the_cursor_in_view():
    field = TextField("龍" * 30 + "end")
    assert plain(field.draw(12)).strip().endswith("龍end")
    field.press("home")
    assert plain(field.draw(12)).startswith("龍龍")


def test_a_paste_past_the_limit_is_refused_whole():
    field = TextField("kept")
    with pytest.raises(Refusal, match="10,000"):
        field.paste("x" * 10_000)
    assert field.value == "kept"


async def test_a_note_keeps_every_line_of_a_paste_and_tabs_part_words(fight):
    async with playing(fight) as gm:
        await gm.type("N")
        await gm.paste("the\tbell\n\ntolls twice\n")
        await gm.type("\r")
        assert gm.commands == ["note the bell / tolls twice"]


async def test_pasted_commands_wait_for_enter_and_stop_at_a_refusal(fight):
    async with playing(fight) as gm:
        await gm.type(":")
        await gm.paste("damage\tmaya\t8\n# a remark\n\npick vex\nnote never\n")
        assert "5 lines" in gm.text and not gm.commands
        await gm.type("\r")
        assert gm.commands == ["damage maya 8"]
        assert ": pick vex⏎note never" in gm.prose
        await gm.type("!")
        assert gm.commands[1:] == ["pick vex force", "note never"]


async def test_pasted_commands_all_run(fight):
    async with playing(fight) as gm:
        await gm.type(":")
        await gm.paste("note a\nnote b")
        await gm.type("\r")
        assert gm.commands == ["note a", "note b"] and "Ran 2 commands" in gm.text


async def test_pasted_lines_are_the_items_of_a_list_in_a_form(fight):
    async with playing(fight) as gm:
        await gm.type("e/attacks\r")
        await gm.paste("knife\nrifle")
        await gm.type("\r")
        assert gm.last_command == 'set Maya attacks="knife, rifle"'


@pytest.mark.parametrize(
    ("keys", "said"),
    [("", "no field here"), ("d", "8 3"), ("c", "8 3"), ("\ra", "one number"), ("s", "no field")],
)
async def test_no_paste_is_dropped_in_silence(fight, keys, said):
    async with playing(fight) as gm:
        await gm.type(keys)
        await gm.paste("8\n3")
        assert said in gm.prose


async def test_the_damage_box_says_how_it_reads_the_words_but_foretells_no_dice(fight):
    async with playing(fight) as gm:
        await gm.type("jd9 cold + 3 acid half")
        assert "Read as 9 cold + 3 acid, halved" in gm.prose and "30 → 29" in gm.prose
        await gm.type("\x1bd2d6 fire")
        assert "Read as 2d6 fire" in gm.prose and "30 →" not in gm.prose


async def test_temporary_stamina_is_on_the_row(fight):
    async with playing(fight) as gm:
        await gm.type("h6 temp")
        assert "Read as 6 temporary Stamina" in gm.prose
        await gm.type("\r")
        assert "12/12+6" in gm.pane("combatants")[0]


async def test_a_form_jumps_to_a_field_by_name(fight):
    async with playing(fight) as gm:
        await gm.type("e")
        assert "Resist" in gm.text and "Shield" not in gm.text
        await gm.type("/shi")
        assert "› Shield" in gm.text
        await gm.type("\ryes/nosuch\x1b")
        assert not gm.app.screen.dialogs and not gm.commands  # a / after text is only text
        await gm.type("e\x1be/nosuch\r")
        assert "No field is called 'nosuch'" in gm.text
        await gm.type("\x1b/power level\r2\t/notes\r//x\r")
        assert gm.last_command == "set Maya power_level=2 notes=/x"


async def test_an_object_under_fighting_gods_takes_a_few_keys():
    async with playing("glass-tyrant") as gm:
        await gm.type("nBell\r/ob\ry\r")
        assert gm.last_command == "add Bell side=villains object=y"


async def test_a_fault_in_a_form_goes_to_its_field(fight):
    async with playing(fight) as gm:
        await gm.type("e/tier\rhigh\t/name\r\r")
        assert "› Tier" in gm.text and "expected a whole number" in gm.prose


async def test_keys_typed_ahead_reach_each_page_in_turn(fight):
    async with playing(fight) as gm:
        await gm.type("Nfirst\rNsecond\rHk\rNthird\r")
        assert gm.commands == ["note first", "note third"]


async def test_keys_that_follow_the_one_that_quits_do_nothing(fight):
    async with playing(fight) as gm:
        journal = gm.table.journal
        gm.app.post_message(events.Key("ctrl+q", None))
        await gm.type("d8\r")
        assert journal.place.head == 0


@pytest.mark.parametrize(("x", "label"), [(40, "Side"), (41, "Abilities")])
async def test_a_click_in_a_form_goes_to_the_column_under_it(fight, x, label):
    async with playing(fight) as gm:
        await gm.type("e")
        await gm.pilot.click("#work", offset=(x, 2))
        assert f"› {label}" in gm.text
