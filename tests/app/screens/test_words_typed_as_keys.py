"""A whole word, typed where each letter is a key, is read as that word."""

import pytest
from textual import events

from tests.support.screen import playing
from tests.support.table import MAYA, ROOK, THUGS, VEX, write


def encounter():
    return write(MAYA, ROOK, VEX | {"hidden": True}, THUGS)


@pytest.mark.parametrize(
    ("keys", "played"),
    [
        ("end\r", ["end"]),
        ("jjEnd\r", ["end"]),
        ("next\r\t", ["end"]),
        ("damage vex 5\r", ["damage vex 5"]),
        ("heal rook 3 temp\r", ["heal rook 3 temp"]),
        ("attack thug1 roll=12\r", ["attack thug1 roll=12"]),
        ("out thug2\r", ["out thug2"]),
        ("end\rpick thug1\r", ["end", "pick thug1"]),
        ("d3\rundo\r", []),
        ("move \x1b", []),
        ("kill \x1b", []),
        ("ko\r\x1b", []),
    ],
)
async def test_a_command_without_its_colon_is_that_command(keys, played):
    async with playing(encounter()) as gm:
        await gm.type(f"\r/vex\r{keys}")
        assert gm.commands == ["pick Maya", *played]
        assert gm.app.page_name == "fight" and not gm.app.screen.dialogs
        assert not gm.app.settings.config.totals


async def test_the_letters_of_a_command_leave_the_selection_alone():
    async with playing(encounter()) as gm:
        await gm.type("\r/vex\rkill ")
        assert gm.selected == "Warlord Vex" and ": kill " in gm.text


@pytest.mark.parametrize(
    ("keys", "played"),
    [
        ("sdefensive\r", "stance Maya defensive"),
        ("sdef\r", "stance Maya defensive"),
        ("soffensive ", "stance Maya offensive"),
        ("lflee\r", 'leave "Thug 1" fled'),
        ("lrescue\r", 'leave "Thug 1" rescued'),
    ],
)
async def test_a_menus_choice_may_be_spelt_out(keys, played):
    async with playing(encounter()) as gm:
        await gm.type(f"\r/thug1\r{keys}")
        assert gm.commands == ["pick Maya", played] and not gm.app.screen.dialogs


@pytest.mark.parametrize(
    ("word", "played"),
    [
        ("dodge", ["act action", "condition Maya dodging until=start:Maya"]),
        ("dash", ["act action"]),
    ],
)
async def test_a_choice_that_starts_with_anothers_key_may_be_spelt_out(word, played):
    cast = [{"name": name, "hp": 9, "initiative": 20 - len(name)} for name in ("Maya", "Warlord")]
    async with playing(write(*cast, rules="d20")) as gm:
        await gm.type(f"\x1bA{word}\r")
        assert gm.commands == played and not gm.app.screen.dialogs


@pytest.mark.parametrize(
    ("keys", "name"),
    [("vex", "Warlord Vex"), ("thug 2", "Thug 2"), ("thug3", "Thug 3"), ("warlo", "Warlord Vex")],
)
async def test_a_name_without_its_slash_selects_them(keys, name):
    async with playing(encounter()) as gm:
        await gm.type(f"\r/vex\r{keys}\r")
        assert (gm.commands, gm.selected, gm.app.screen.dialogs) == (["pick Maya"], name, [])


async def test_a_slip_in_a_dialog_leaves_the_keys_before_it_alone():
    async with playing(encounter()) as gm:
        await gm.type("\r/thug1\rd1\ruad20")
        assert gm.commands == ["pick Maya"]


async def test_letters_with_a_pause_between_them_are_keys():
    async with playing(write(MAYA | {"name": "Mia"}, VEX)) as gm:
        await gm.type("\r")
        for second, letter in enumerate("mia"):
            key = events.Key(letter, letter)
            key.time = 5 * second
            gm.app.post_message(key)
        await gm.type("17\r")
        assert len(gm.commands) == 4 and gm.last_command.endswith("roll=17")


async def test_a_word_that_undoes_and_then_acts_loses_no_step():
    async with playing(write(MAYA | {"name": "Ulric"}, VEX)) as gm:
        await gm.type(":damage vex 5\rulric\r")
        assert gm.commands == ["damage vex 5"]


async def test_a_word_leaves_what_could_be_redone():
    async with playing(encounter()) as gm:
        await gm.type("\r:damage rook 3\rukill \x1bU")
        assert gm.commands == ["pick Maya", "damage rook 3"]


@pytest.mark.parametrize(
    ("name", "keys", "command"),
    [
        ("The Boss", "The bridge falls\r\r\r", "remind"),
        ("Kat", "jkat17\r", "attack"),
        ("Carmilla", "carme\r\r", "condition"),
    ],
)
async def test_keys_that_only_brush_a_name_stay_keys(name, keys, command):
    async with playing(write(MAYA, VEX | {"name": name}, conditions={"armed": {}})) as gm:
        await gm.type(f"\r{keys}")
        assert gm.last_command.startswith(command)


@pytest.mark.parametrize("name", ["Jo", "Ed", "Oz"])
async def test_a_name_of_two_letters_selects_them_too(name):
    async with playing(write(MAYA, ROOK | {"name": name}, VEX)) as gm:
        await gm.type(f"\r{name.lower()}\r")
        assert (gm.commands, gm.selected) == (["pick Maya"], name)


async def test_a_plus_on_a_hero_makes_no_copies_unasked():
    async with playing(encounter()) as gm:
        await gm.type("\r/rook\r+5\r")
        assert gm.commands == ["pick Maya"] and "What is the +5?" in gm.text


async def test_one_stray_key_reveals_nobody():
    async with playing(encounter()) as gm:
        await gm.type("/vex\rv")
        assert not gm.commands
        await gm.type("v")
        assert gm.commands == ['reveal "Warlord Vex"']


@pytest.mark.parametrize("keys", ["t18\r", "cpoi\rround 3\r"])
async def test_a_number_is_no_asset_and_a_round_no_length(keys):
    async with playing(encounter()) as gm:
        await gm.type(f"\r/thug1\r{keys}")
        assert gm.commands == ["pick Maya"]


async def test_keys_that_spell_nothing_stay_keys():
    async with playing(encounter()) as gm:
        await gm.type("\r/thug1\rsdeNed\r")
        assert gm.commands[1] == "stance Maya defensive" and gm.selected == "Ned"


@pytest.mark.parametrize(
    ("keys", "played"),
    [
        ("-8\r", []),
        ("-\r", ['remove "Thug 1"']),
        ("+2\r", []),
        ("+2\rh", ['heal "Thug 1" 2']),
        ("+2\r+", ['copy "Thug 1" count=2']),
        ("+\r", ['copy "Thug 1" count=1']),
    ],
)
async def test_a_signed_number_may_be_meant_for_their_health(keys, played):
    async with playing(encounter()) as gm:
        await gm.type(f"\r/thug1\rd3\r{keys}")
        assert gm.commands[2:] == played


@pytest.mark.parametrize(
    ("keys", "played"),
    [
        ("unconscious\r\r", 'condition "Warlord Vex" unconscious'),
        ("mend\rrook\r", "use Mend on=Rook"),
        ("overdrive 17\r", 'attack "Warlord Vex" overdrive roll=17'),
        ("mace 12\r", 'attack "Warlord Vex" with=Mace roll=12'),
        ("dmg 5\r\t", 'dmg "Warlord Vex" 5'),
    ],
)
async def test_any_word_of_the_fight_goes_to_the_dialog_that_knows_it(keys, played):
    maya = MAYA | {"powers": "Mend heal 2", "attacks": "Fist +1 1, Mace +2 3", "drama": 1}
    async with playing(write(maya, ROOK, VEX)) as gm:
        await gm.type(f"\r/vex\rd1\r{keys}")
        assert gm.commands == ["pick Maya", 'damage "Warlord Vex" 1', played]


def cast_whose_names_are_keys():
    foes = ({"name": name, "stamina": 9} for name in ("Ogre", "Ilsa", "Juno", "Kestrel", "Crone"))
    return write(MAYA, *foes, THUGS | {"name": "Kobold"}, THUGS | {"name": "Goon"})


@pytest.mark.parametrize("keys", ["ju", "juon", "og", "orge", "oger", "kobld 2", "isla", "ketsrel"])
async def test_a_short_or_mistyped_name_leaves_the_fight_as_it_was(keys):
    async with playing(cast_whose_names_are_keys()) as gm:
        await gm.type(f"\r:damage ogre 1\r{keys}\r")
        assert gm.commands == ["pick Maya", "damage ogre 1"]


async def test_a_number_after_a_refused_key_is_no_roll():
    async with playing(cast_whose_names_are_keys()) as gm:
        await gm.type("g3\r")
        assert (gm.commands, gm.selected) == ([], "Goon 3")


@pytest.mark.parametrize(
    ("keys", "last"), [("ma\r", "attack"), ("nogre\r\r", "add"), ("cprone\r\r", "condition")]
)
async def test_usual_keys_are_not_taken_for_a_name(keys, last):
    async with playing(cast_whose_names_are_keys()) as gm:
        await gm.type(f"\r{keys}")
        assert gm.last_command.startswith(last)


async def test_a_weapons_name_opens_the_attack_and_does_not_roll_it():
    async with playing(write(MAYA | {"attacks": "Fist +1 1, Mace +2 3"}, VEX)) as gm:
        await gm.type("\rmace\r12\r")
        assert gm.commands == ["pick Maya", 'attack "Warlord Vex" with=Mace roll=12']


@pytest.mark.parametrize(
    "word",
    [
        "up",
        "ok",
        "yes",
        "inj",
        "invis",
        "od",
        "jump",
        "mv",
        "od17",
        "but",
        "b1",
        "magic",
        "used",
        "punch",
        "o1",
    ],
)
async def test_a_word_that_scuffle_does_not_know_changes_nothing(word):
    async with playing(write(MAYA, ROOK, VEX)) as gm:
        await gm.type(f"\r:damage vex 1\r{word}\r")
        assert gm.commands == ["pick Maya", "damage vex 1"]
        assert f"nknown command '{word}'" in gm.text


async def test_keys_that_seldom_go_together_stay_keys_at_a_slower_pace():
    async with playing(write(MAYA, VEX)) as gm:
        await gm.type("/vex\r")
        for number, letter in enumerate("od"):
            key = events.Key(letter, letter)
            key.time = key.time + 0.6 * number
            gm.app.post_message(key)
        await gm.type("3\r")
        assert gm.commands == ['out "Warlord Vex"', 'damage "Warlord Vex" 3']


async def test_a_miss_is_recorded_by_its_name():
    async with playing(write(MAYA, VEX)) as gm:
        await gm.type("\rmiss\r\r")
        assert gm.commands == ["pick Maya", 'attack "Warlord Vex" miss']


@pytest.mark.parametrize("words", ["turn", "take 3", "temp 5"])
async def test_a_word_that_starts_with_t_is_asked_about_before_it_is_tagged(words):
    async with playing(write(MAYA, VEX, rules="gods")) as gm:
        await gm.type(f"\r{words}\r")
        assert gm.commands == ["pick Maya"] and "would be a new asset" in gm.prose
        await gm.type("\r")
        assert gm.last_command.startswith("tag")


async def test_an_options_name_is_taken_though_one_of_its_letters_is_not_allowed():
    async with playing(write(MAYA, VEX, rules="gods")) as gm:
        await gm.type("\ramiss\r")
        assert gm.last_command.endswith("miss")


async def test_a_total_may_follow_a_powers_name():
    async with playing(write(MAYA | {"powers": "Cure heal 1d8", "stress": 9}, VEX)) as gm:
        await gm.type("\rcure 7\r")
        assert gm.last_command == "use Cure on=Maya amount=7"


@pytest.mark.parametrize("keys", ["wait\r", "Z"])
async def test_time_passes_over_turns_only_when_the_gm_has_said_so_twice(keys):
    async with playing(write(MAYA, VEX)) as gm:
        await gm.type(f"\r{keys}")
        assert gm.commands == ["pick Maya"] and "give up" in gm.prose
        await gm.type(keys[-1])
        assert gm.last_command == "wait"


async def test_a_d20_and_its_bonus_is_not_dealt_as_damage():
    async with playing(write(MAYA, VEX)) as gm:
        await gm.type("/vex\rd20+3\r")
        assert gm.commands == []
        await gm.type("\t")
        assert gm.commands == ['damage "Warlord Vex" 23']


async def test_a_slip_in_a_dialog_does_not_take_back_the_move_before_it():
    async with playing(write(MAYA, VEX)) as gm:
        await gm.type("\rmcpronr\r")
        assert gm.last_command == "act move"


@pytest.mark.parametrize("keys", ["talon line\r12\r", "talon line 12\r", "atalon line\r12\r"])
async def test_a_weapons_name_may_have_two_words(keys):
    async with playing(write(MAYA | {"attacks": "Fist +1 1, Talon Line +2 3"}, VEX)) as gm:
        await gm.type(f"\r{keys}")
        assert gm.commands == ["pick Maya", 'attack "Warlord Vex" with="Talon Line" roll=12']
