"""No key that the GM types in a hurry is dropped, or runs as something else."""

import pytest
from textual import events

from tests.support.screen import playing
from tests.support.table import MAYA, ROOK, THUGS, VEX, write

MAUD = {"name": "Maud", "side": "heroes", "hp": 40, "ac": 12, "initiative": 20, "stress": 1}
MAUD |= {"powers": "Mend heal 2d8+4", "attacks": "Brand +5 1d8 slashing + 2d6 fire"}
ALDITH = {"name": "Aldith", "side": "heroes", "hp": 40, "ac": 12, "initiative": 5, "stress": 30}
IMPS = {"name": "Imp", "count": 2, "hp": 30, "ac": 10, "initiative": 1}
ANN = {"name": "Ann", "side": "heroes", "wound_level": 15, "initiative": 1, "pools": "dodge 4k2"}
ORC = {"name": "Orc", "wound_level": 11, "initiative": 20, "attacks": "Axe 4k3 5"}


def d20_fight(maud=None, **imps):
    return write(MAUD | (maud or {}), ALDITH, IMPS | imps, rules="d20")


@pytest.mark.parametrize("keys", ["17-2\r", "17+2\r", "ao\r"])
async def test_an_attack_without_its_pick_runs_no_other_key(keys):
    async with playing(write(MAYA, ROOK, VEX)) as gm:
        await gm.type(f"/vex\r{keys}")
        assert not gm.commands and "Who attacks Warlord Vex?" in gm.text


@pytest.mark.parametrize("keys", ["arook\r17\r", "17\rrook\r\r"])
async def test_an_attack_without_its_pick_asks_for_it(keys):
    async with playing(write(MAYA, ROOK, THUGS, VEX)) as gm:
        await gm.type(f"/vex\r{keys}")
        assert gm.commands == ["pick Rook", 'attack "Warlord Vex" roll=17']


async def test_a_roll_that_is_refused_takes_the_rest_of_its_keys_with_it():
    async with playing(write(MAYA, VEX, resolve="manual")) as gm:
        await gm.type("\r17+2\r")
        assert gm.commands == ["pick Maya"]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("5+6+4", "on=Aldith amount=5+6+4"),
        ("2d8", "on=Aldith amount=2d8"),
        ("maud", "on=Maud"),
        ("maud12", "on=Maud amount=12"),
        ("12maud", "on=Maud amount=12"),
        ("imp2", 'on="Imp 2"'),
        ("imp2 7", 'on="Imp 2" amount=7'),
        ("imp 2", 'on="Imp 2"'),
        ("maud 12", "on=Maud amount=12"),
        ("5 6", None),
        ("5,6", None),
        ("imp12", None),
        ("mab", None),
    ],
)
async def test_a_powers_dialog_reads_every_key(keys, words):
    async with playing(d20_fight()) as gm:
        await gm.type(f"\x1bb1{keys}\r")
        assert gm.commands == ([f"use Mend {words}"] if words else [])


@pytest.mark.parametrize("keys", ["17", "17 ", "17\b"])
async def test_a_menu_takes_no_enter_that_ends_something_else(keys):
    async with playing(write(MAYA, VEX)) as gm:
        await gm.type(f"\rA{keys}\r")
        assert gm.commands == ["pick Maya"]


async def test_a_numbered_list_takes_no_enter_that_ends_something_else():
    async with playing(
        d20_fight({"powers": [{"name": "Rage", "temp": 3, "target": "self"}]})
    ) as gm:
        await gm.type("\x1bb72\r")
        assert not gm.commands and "is not understood" in gm.prose


async def test_small_dice_are_typed_all_or_not_at_all():
    async with playing(write(MAYA | {"gear": "net"}, VEX | {"tier": 3}, rules="gods")) as gm:
        await gm.type("\rae7\t3\r")
        assert gm.commands == ["pick Maya"] and "each of the 2 dice" in gm.prose
        await gm.type("4\r")
        assert "d6=3,4" in gm.last_command


async def test_each_type_of_damage_has_a_box_where_that_matters():
    async with playing(d20_fight(immune="fire")) as gm:
        assert "slashing" in gm.table.refusal("attack imp1 roll=15 damage=15", forceable=True)
        await gm.type("\x1b15\t7\r")
        assert not gm.commands and "fire" in gm.prose
        await gm.type("8\r")
        assert gm.table["Imp 1"]["stamina"] == 23


async def test_one_total_serves_where_the_types_make_no_difference():
    async with playing(d20_fight()) as gm:
        await gm.type("\x1b15\t15\r")
        assert gm.table["Imp 1"]["stamina"] == 15


async def test_a_second_attack_does_not_go_into_a_corpse():
    async with playing(d20_fight({"multiattack": 2}, hp=5)) as gm:
        await gm.type("\x1b/imp 1\r15\t9\r14\r")
        assert gm.last_command.startswith('attack "Imp 2"')


async def test_striking_through_a_vulnerability_doubles_in_the_d20_game():
    async with playing(d20_fight({"attacks": "Axe +5 8"}, vulnerability="silver")) as gm:
        await gm.type("\x1bav17\r")
        assert gm.table["Imp 1"]["stamina"] == 14


async def test_a_roll_on_the_prep_page_gathers_intel():
    async with playing(write(MAYA, VEX, rules="gods")) as gm:
        await gm.type("p15\r\r")
        assert gm.commands == ['gather Maya "Warlord Vex" roll=15']


@pytest.mark.parametrize(("answer", "word"), [("a", "vs-total=22"), ("b", " total=22")])
async def test_a_number_before_a_heros_reaction_could_be_anyones(answer, word):
    async with playing(write(ANN, ORC, rules="hardships")) as gm:
        await gm.type("\x1b22d\r")
        assert not gm.commands and "Whose is the 22?" in gm.text
        await gm.type(answer)
        assert word in gm.commands[0]


async def test_a_guard_does_not_drop_the_die_that_was_typed():
    rook = ROOK | {"powers": "Cover guards allies"}
    async with playing(write(MAYA, rook, VEX, first="villains")) as gm:
        gm.table.do("pick vex")
        await gm.type("/maya\r14G")
        assert "goes before the dice" in gm.prose
        await gm.type("\r")
        assert gm.commands == ["pick vex"]


@pytest.mark.parametrize(
    ("keys", "might", "armor"),
    [("/mig\r+1", 8, 4), ('/mig\r"-1"', -1, 4), ("/armor\r+1", 8, 5)],
)
async def test_a_sign_in_a_form_means_what_it_does_in_a_command(keys, might, armor):
    async with playing(write(VEX | {"armor": 4}, MAYA)) as gm:
        await gm.type(f"/vex\re{keys}\r")
        sheet = gm.table.fight.by_name()["Warlord Vex"].sheet
        assert (sheet.might, sheet.armor["physical"]) == (might, armor)


async def test_a_roll_that_was_left_due_does_not_come_back_to_take_other_keys():
    async with playing(write(ANN, ORC, rules="hardships")) as gm:
        gm.table.do("damage ann 16 ask")
        await gm.type("\x1b/ann\rd2\r")
        assert gm.last_command.startswith("damage Ann 2") and not gm.app.screen.dialogs
        await gm.type("yx")
        assert "total=" not in gm.prose
        gm.table.do("rest ann")
        assert not gm.table.fight.by_name()["Ann"].due


@pytest.mark.parametrize("keys", ["3+5 9\r", "3+5\t9\r", "12+5\r24\r"])
async def test_a_modifier_that_is_refused_takes_no_more_digits(keys):
    async with playing(d20_fight()) as gm:
        await gm.type(f"\x1b{keys}")
        assert not gm.commands and "added already" in gm.prose


async def test_a_defenders_own_bonus_is_not_added_twice():
    async with playing(write(MAYA, VEX, first="villains")) as gm:
        await gm.type("/vex\r\r14+3\r")
        assert len(gm.commands) == 1 and "added already" in gm.prose


@pytest.mark.parametrize(
    ("keys", "words"),
    [("18 9\r", None), ("18,9\r", "roll=18,9"), ("18\t9\r", "damage=9 roll=18")],
)
async def test_a_space_is_no_second_die_where_the_gm_gave_no_advantage(keys, words):
    async with playing(d20_fight(conditions="prone")) as gm:
        await gm.type(f"\x1b{keys}")
        assert gm.commands == ([f'attack "Imp 1" {words}'] if words else [])


async def test_a_second_total_at_range_is_asked_about_too():
    async with playing(write(ANN, ORC | {"attacks": "Bow 4k3 5"}, rules="hardships")) as gm:
        await gm.type("\x1b24 9\r")
        assert not gm.commands and "Ann reacts" in gm.text


@pytest.mark.parametrize(
    ("keys", "total"), [("9 3 4\r", None), ("9\t\t12\r", None), ("9\t←12\r", "total=12")]
)
async def test_a_number_is_never_added_to_the_end_of_an_earlier_one(keys, total):
    async with playing(write(MAYA, VEX, rules="gods")) as gm:
        await gm.type(f"\rat{keys}")
        assert gm.commands[1:] == ([f'attack "Warlord Vex" {total}'] if total else [])


async def test_one_defenders_forgotten_modifier_never_goes_to_the_attacker():
    async with playing(write(MAYA, ROOK, VEX, first="villains")) as gm:
        gm.table.do("pick vex", "attack maya,rook roll=12 vs=15,8")
        await gm.type("<2a+2\r\r")
        assert "mod=" not in gm.last_command and "press t" in gm.prose


async def test_a_called_total_that_may_be_a_crit_says_so():
    async with playing(write(MAYA, VEX)) as gm:
        await gm.type("\rat20")
        assert "c if the die was a crit" in gm.prose
        await gm.type("\b\b19")
        assert "c if the die was a crit" not in gm.prose


async def test_what_a_place_does_is_never_part_of_its_name():
    async with playing(write(MAYA, VEX)) as gm:
        await gm.type("@Pier\rrigged to blow\r")
        assert not gm.commands


async def test_a_newcomer_is_no_bystander_unasked():
    async with playing(write(MAYA, VEX, {"name": "Clerk", "side": "civilians"})) as gm:
        await gm.type("nSniper" + "\r" * 9)
        assert gm.table["Sniper"]["side"] == "villains"


async def test_a_roll_typed_into_a_form_renames_nobody():
    async with playing(write(MAYA, VEX)) as gm:
        await gm.type("e17\r")
        assert not gm.commands


async def test_a_d_after_an_amount_may_start_a_name():
    async with playing(d20_fight(name="Drake")) as gm:
        await gm.type("\x1bb112drake\r")
        assert gm.commands == ['use Mend on="Drake 1" amount=12']


async def test_a_faulty_roll_before_the_attackers_name_is_mended_in_the_attack():
    async with playing(write(MAYA, ROOK, VEX)) as gm:
        await gm.type("/vex\r17 9 3 4 rook\r")
        assert [one.title for one in gm.app.screen.dialogs] == ["Rook → Warlord Vex"]


async def test_one_total_serves_where_both_types_are_taken_alike():
    async with playing(d20_fight(resist="fire, slashing")) as gm:
        assert gm.table.attack("imp1 roll=15 damage=10")["stress"] == 5


@pytest.mark.parametrize(
    ("keys", "advice"),
    [
        ("15 sonic", "v is Vulnerability: sonic"),
        ("high 12", "h is high ground"),
        ("15 melee", "not understood"),
        ("15 mine", "e is Exploit: tuning mine"),
        ("16 exp\r", "not understood"),
        ("boost", "not understood"),
        ("9+1d4", "Backspace deletes '+1d4'"),
    ],
)
async def test_a_word_that_the_dialog_knows_is_no_row_of_keys(keys, advice):
    maya = MAYA | {"gear": "tuning mine", "intel": {"Warlord Vex": 1}}
    async with playing(write(maya, VEX | {"vulnerability": "sonic"}, rules="gods")) as gm:
        await gm.type(f"\ra{keys}\r")
        assert gm.commands == ["pick Maya"] and advice in gm.prose
        await gm.pilot.press("ctrl+u")
        await gm.type("\r")
        assert gm.last_command.removesuffix(f" roll={keys[:2]}") == 'attack "Warlord Vex"'


async def test_an_options_name_may_pass_through_a_key_that_opens_a_list():
    async with playing(write(MAYA | {"gear": "net"}, VEX | {"tier": 3}, rules="gods")) as gm:
        await gm.type("\r8 exploit\r")
        assert gm.last_command == 'attack "Warlord Vex" exploit roll=8'


@pytest.mark.parametrize(("word", "reaction"), [("parry", "Block/Parry"), ("strafe", "Strafe")])
async def test_a_reaction_may_be_typed_by_its_name(word, reaction):
    ann = ANN | {"pools": "dodge 4k2, parry 4k2"}
    async with playing(write(ann, ORC, rules="hardships")) as gm:
        await gm.type(f"\x1ba{word} 19\r")
        assert gm.commands[0] == f"attack Ann react={reaction} vs-total=19 ask"


async def test_a_second_d20_after_a_space_is_not_taken_for_damage_that_it_cannot_be():
    async with playing(d20_fight({"attacks": "Axe +5 1d6+4"})) as gm:
        await gm.type("\x1b4 17\r")
        assert not gm.commands and "1d6+4" in gm.prose
        await gm.type("\r")
        assert "damage=17" in gm.last_command


async def test_a_total_that_a_powers_dice_cannot_give_is_asked_about():
    async with playing(d20_fight()) as gm:
        await gm.type("\x1bb128\r")
        assert not gm.commands and "6 to 20" in gm.prose
        await gm.type("\r")
        assert gm.last_command.endswith("amount=28")


async def test_a_list_finds_a_copy_as_a_command_does():
    async with playing(d20_fight(name="Goblin")) as gm:
        await gm.type("\x1b/gob2\rd3\r")
        assert gm.commands == ['damage "Goblin 2" 3']
        await gm.type("/aldith\rh3 2\r")
        assert "did you mean" not in gm.prose


async def test_the_first_number_of_a_heros_spell_is_its_damage():
    async with playing(d20_fight({"attacks": "Zap 8d6 fire dc 13 dex half"})) as gm:
        await gm.type("\x1b18\r")
        assert gm.commands == ['attack "Imp 1" damage=18']


async def test_a_spell_that_does_no_damage_has_no_box_for_any():
    async with playing(d20_fight({"attacks": "Hold dc 13 wis inflict paralyzed"})) as gm:
        await gm.type("\x1ba\t12\r")
        assert gm.commands == ['attack "Imp 1" vs=12']


async def test_a_reminder_keeps_its_place_in_the_initiative():
    async with playing(d20_fight()) as gm:
        await gm.type("\x1bTgas at initiative 10\r\r")
        assert gm.commands == ["remind gas slot=10"]


async def test_what_an_escape_left_in_a_form_is_shown_before_it_is_saved():
    async with playing(write(MAYA, VEX)) as gm:
        await gm.type("Fnvex out\t\tadd thug\x1bFnround 3\tSirens\r")
        assert not gm.commands and "› Do" in gm.text


@pytest.mark.parametrize(
    ("words", "until"),
    [
        ("end of next turn", "end:Aldith"),
        ("end of her next turn", "end:Aldith"),
        ("end of your next turn", "next:Maud"),
    ],
)
async def test_a_next_turn_is_the_bearers_unless_it_is_said_otherwise(words, until):
    async with playing(d20_fight()) as gm:
        await gm.type(f"\x1b/ald\rcprone\r{words}\r")
        assert gm.commands == [f"condition Aldith prone until={until}"]


@pytest.mark.parametrize("keys", ["c*blee\r3\r", "cblee*\r3\r", "cblee\r3*\r"])
async def test_a_star_makes_a_condition_secret_wherever_it_is_typed(keys):
    async with playing(write(MAYA, VEX)) as gm:
        await gm.type(keys)
        assert gm.commands == ["condition Maya bleeding secret for=3"]


@pytest.mark.parametrize("keys", ["a27\r", "a1w\r"])
async def test_a_roll_or_a_wound_is_not_taken_for_injuries(keys):
    cast = ({"name": "Ann", "side": "heroes", "initiative": 9}, {"name": "Orc", "initiative": 1})
    async with playing(write(*cast, rules="hardships")) as gm:
        await gm.type(f"\x1b{keys}")
        assert not gm.commands and "Backspace" in gm.prose


@pytest.mark.parametrize(
    ("step", "keys", "amended"),
    [
        ("use mend on=aldith amount=7", "+2\r", "use Mend on=Aldith amount=7+2"),
        ("heal aldith 5", "+3\r", "heal Aldith 5+3"),
        ("condition imp1 prone for=3", "\r+2\r", 'condition "Imp 1" prone for=5'),
        ("condition imp1 prone turns=3", "\r-1\r", 'condition "Imp 1" prone turns=2'),
        (
            'attack imp1 total=15 damage="5 slashing + 9 fire"',
            "\t\t+2\r",
            'attack "Imp 1" total=15 damage="5 slashing + 11 fire"',
        ),
    ],
)
async def test_in_a_past_step_a_sign_changes_the_number_that_it_had(step, keys, amended):
    async with playing(d20_fight(resist="fire")) as gm:
        await gm.type("\x1b")
        gm.table.do(step)
        await gm.type(f"<\r{keys}\r")
        assert gm.last_command == amended


async def test_a_secret_condition_stays_secret_when_it_is_typed_anew():
    async with playing(write(MAYA, VEX)) as gm:
        gm.table.do("condition maya prone 2 rounds secret")
        await gm.type("<\rprone 4 rounds\r\r")
        assert "prone (4 rounds, secret)" in gm.table.do("show")


async def test_a_defense_that_is_added_to_a_past_attack_is_asked_for_its_reaction():
    async with playing(write(ANN, ORC, rules="hardships")) as gm:
        gm.table.do("attack ann total=12")
        await gm.type("\x1b<\r\t27\r")
        assert "Ann reacts" in gm.text


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("gob2", 'on="Goblin 2"'),
        ("g2", 'on="Goblin 2"'),
        ("g2 7", 'on="Goblin 2" amount=7'),
        ("7gob2", 'on="Goblin 2" amount=7'),
        ("gob7", None),
    ],
)
async def test_digits_after_a_copys_name_are_its_number_and_no_amount(keys, words):
    async with playing(d20_fight(name="Goblin")) as gm:
        await gm.type(f"\x1bb1{keys}\r")
        assert gm.commands == ([f"use Mend {words}"] if words else [])


@pytest.mark.parametrize(
    ("keys", "played"),
    [
        (" 17\r", []),
        (" 17\r\r", ["attack Ann total=17 ask"]),
        (" 117\r", ["act 1", "attack Orc total=17 ask"]),
        (" 1a7\r", ["act 1", "attack Orc total=7 ask"]),
        (" 1\ra17\r", ["act 1", "attack Orc total=17 ask"]),
    ],
)
async def test_ap_take_one_digit_and_two_are_a_roll(keys, played):
    async with playing(write(ANN, ORC, rules="hardships")) as gm:
        await gm.type(f"\x1b{keys}")
        assert gm.commands == played


async def test_fate_is_spent_by_its_name():
    async with playing(write(ANN, ORC | {"counters": "Fate 2"}, rules="hardships")) as gm:
        await gm.type("\x1b21 fate\r")
        assert "fate=1" in gm.last_command


async def test_a_past_reaction_that_is_turned_off_takes_its_total_with_it():
    async with playing(write(ANN, ORC, rules="hardships")) as gm:
        gm.table.do("attack ann total=22 react=dodge vs-total=27")
        await gm.type("\x1b<\rd\r\r")
        assert gm.commands == ["attack Ann total=22"]


@pytest.mark.parametrize(("keys", "asked"), [("a+214", "+214"), ("a-25", "-25"), ("an20", "n20")])
async def test_keys_and_a_number_that_have_another_reading_are_asked_about(keys, asked):
    async with playing(write(MAYA, VEX)) as gm:
        await gm.type(f"\r{keys}\r")
        assert gm.commands == ["pick Maya"] and asked in gm.prose
        await gm.type("\r")
        assert gm.commands[1].startswith("attack")


async def test_a_digit_after_a_benefit_may_be_how_many():
    async with playing(write(ANN, ORC, rules="hardships")) as gm:
        await gm.type("\x1bab2\r")
        assert not gm.commands and "a total of 2" in gm.prose


@pytest.mark.parametrize(
    ("keys", "command"),
    [
        ("#injuries 2\rh+1\r", "count Ann Injuries -1"),
        ("R+5\r", "roll d20+5"),
        ("#wounds 1\r<\r2\r\r", "count Ann Wounds 2"),
    ],
)
async def test_a_number_goes_with_what_is_on_show(keys, command):
    async with playing(write(ANN, ORC, rules="hardships")) as gm:
        await gm.type(f"\x1b/ann\r{keys}")
        assert gm.last_command == command


@pytest.mark.parametrize(("typed", "amount"), [("12", "12 fire"), ("12 cold", "12 cold")])
async def test_a_past_damage_keeps_its_type_under_a_new_number(typed, amount):
    async with playing(write(MAYA, VEX)) as gm:
        await gm.type(f"d3 fire\r<\r{typed}\r\r")
        assert gm.last_command == f"damage Maya {amount}"


async def test_a_stray_word_that_ends_in_a_key_for_moving_chooses_nothing():
    async with playing(write(MAYA, ROOK, VEX)) as gm:
        await gm.type("v/rook\r")
        assert not gm.commands


async def test_a_roll_that_comes_after_a_pause_is_not_asked_about():
    async with playing(write(ANN, ORC, rules="hardships")) as gm:
        await gm.type("\x1b 1")
        key = events.Key("7", "7")
        key.time += 5
        gm.app.post_message(key)
        await gm.type("\r")
        assert gm.last_command == "attack Orc total=7 ask"


@pytest.mark.parametrize("keys", ["run\r", "2\r", "222\r", "stand\r", "miss\r"])
async def test_a_word_or_a_total_that_means_something_else_plays_nothing(keys):
    async with playing(write(ANN, ORC, rules="hardships")) as gm:
        await gm.type(f"\x1b/ann\r{keys}")
        assert not gm.commands


async def test_an_option_that_is_not_allowed_holds_the_attack():
    async with playing(write(MAYA, VEX)) as gm:
        await gm.type("\rao15\r")
        assert gm.commands == ["pick Maya"] and "no Drama Point" in gm.prose
        await gm.type("\b\b\b15\r")
        assert gm.last_command == 'attack "Warlord Vex" roll=15'


async def test_a_condition_for_their_next_turn_lasts_through_it():
    async with playing(write(MAYA, VEX)) as gm:
        await gm.type("\r/vex\rcblind\rnext turn\r")
        assert 'until=end:"Warlord Vex"' in gm.last_command


async def test_a_past_reactions_total_needs_no_pool_and_no_forcing():
    async with playing(write(ANN | {"pools": ""}, ORC, rules="hardships")) as gm:
        gm.table.do("attack ann total=18 react=dodge vs-total=22")
        await gm.type("\x1b<\r")
        assert "Amend step 1" in gm.text and "forcing" not in gm.text


async def test_an_attack_that_is_refused_does_not_switch_to_totals():
    async with playing(write(MAYA, VEX)) as gm:
        await gm.type("\r15\rat18\r\x1b")
        assert len(gm.commands) == 2 and not gm.app.settings.config.totals


async def test_no_rounds_is_not_for_ever():
    async with playing(write(MAYA, VEX)) as gm:
        await gm.type("cstun\r0\r")
        assert not gm.commands


async def test_a_forms_field_is_found_by_the_word_that_a_file_has_for_it():
    async with playing(write(MAYA, VEX)) as gm:
        await gm.type("e/hp\r15\r")
        assert gm.table["Maya"]["max_stamina"] == 15


async def test_a_boost_after_a_called_total_is_asked_about():
    maya = MAYA | {"intel": {"Warlord Vex": 2}}
    async with playing(write(maya, VEX, rules="gods")) as gm:
        await gm.type("\rat15i\r")
        assert gm.commands == ["pick Maya"] and "is that in the 15" in gm.prose
        await gm.type("+2\r")
        assert gm.last_command == 'attack "Warlord Vex" intel total=17'


async def test_a_damage_type_is_not_taken_for_the_vulnerability():
    async with playing(d20_fight(vulnerability="thunder")) as gm:
        await gm.type("/imp1\ra20 4+7 thunder")
        assert "another type" in gm.prose and "v is" not in gm.prose


@pytest.mark.parametrize(
    ("cast", "rules", "keys", "option"),
    [
        ((ANN | {"attacks": "Axe 4k3 5"}, ORC), "hardships", "acharge 25\r", "action=Charge"),
        ((MAYA, VEX), "express", "\rarifle 15\r", "with=rifle"),
    ],
)
async def test_the_name_of_an_action_or_a_weapon_chooses_it(cast, rules, keys, option):
    async with playing(write(*cast, rules=rules)) as gm:
        await gm.type(f"\x1b{keys}")
        assert option.lower() in gm.last_command.lower()


async def test_an_injury_can_be_typed_as_a_hit():
    async with playing(write(ANN, ORC, rules="hardships")) as gm:
        await gm.type("\x1b/orc\rd1 injury\r")
        assert gm.table["Orc"]["counters"] == {"Injuries": 1}


async def test_nobody_is_healed_of_what_they_do_not_have():
    async with playing(write(ANN, ORC, rules="hardships")) as gm:
        await gm.type("\x1b/orc\rh1\r")
        assert not gm.commands and "have none" in gm.text


async def test_a_steps_warning_goes_with_the_next_step():
    async with playing(d20_fight()) as gm:
        await gm.type(":use mend on=imp1\r")
        assert "does nothing" in gm.prose
        await gm.type(" ")
        assert "does nothing" not in gm.prose


async def test_an_attack_on_their_own_side_is_asked_about():
    async with playing(write(MAYA, ROOK, VEX)) as gm:
        await gm.type("\r/rook\rh6\ra15\r")
        assert gm.last_command == "heal Rook 6" and "Enter attacks" in gm.prose
        await gm.type("\r")
        assert gm.last_command == "attack Rook roll=15"


@pytest.mark.parametrize("keys", ["ald\r", "aldi\r"])
async def test_three_letters_of_a_name_select_them(keys):
    async with playing(d20_fight()) as gm:
        await gm.type(keys)
        assert not gm.commands and gm.selected == "Aldith"


@pytest.mark.parametrize("keys", ["nat20\r", "nat 20\r"])
async def test_a_natural_roll_starts_an_attack(keys):
    async with playing(d20_fight()) as gm:
        await gm.type(f"/imp1\r{keys}")
        assert gm.commands == ['attack "Imp 1" roll=20']


async def test_who_attacks_is_found_as_in_any_other_list():
    async with playing(write(MAYA, THUGS, VEX, first="villains")) as gm:
        await gm.type("/maya\rath2\r")
        assert gm.commands == ['pick "Thug 2"']


async def test_to_stand_is_no_standard_attack_in_the_list_of_actions():
    async with playing(write(ANN, ORC, rules="hardships")) as gm:
        await gm.type("\x1bAstand\r")
        assert "Change Posture" in gm.last_command


@pytest.mark.parametrize(("answer", "who"), [("\r", "Ann"), (">", "Orc")])
async def test_a_condition_after_the_track_has_moved_on_asks_whom_it_is_for(answer, who):
    async with playing(write(ANN, ORC, rules="hardships")) as gm:
        await gm.type(f"\x1ba9\rc{answer}prone\r\r")
        assert gm.last_command == f"condition {who} prone"


async def test_enter_after_a_suggestion_that_has_run_starts_no_turn():
    async with playing(write(MAYA, VEX)) as gm:
        await gm.type(":damage vex 8 fier\r\t\r")
        assert gm.commands == ["damage vex 8 fire"]
        await gm.type("\r")
        assert gm.last_command == "pick Maya"


async def test_the_power_on_their_row_is_the_first_in_the_list():
    attacks = ["Claw +6 4 dc 13 str inflict prone", "Spray 4d6 fire dc 13 dex area recharge 5-6"]
    async with playing(d20_fight({"attacks": attacks, "powers": ""})) as gm:
        await gm.type("b")
        assert gm.text.rindex("Spray") < gm.text.rindex("Claw")


async def test_the_damage_box_says_that_it_passes_a_tier_gap():
    async with playing(write(MAYA, VEX | {"tier": 3}, rules="gods")) as gm:
        await gm.type("\rd")
        assert "no Tier gap" in gm.prose


@pytest.mark.parametrize(("answer", "who"), [("\r", "Maud"), (">", '"Imp 1"')])
async def test_a_skip_during_a_turn_asks_whose(answer, who):
    async with playing(d20_fight()) as gm:
        await gm.type(f"/imp1\rK{answer}")
        assert gm.commands == [f"skip {who}"]


async def test_undo_gives_back_the_marks_that_its_step_used():
    async with playing(d20_fight()) as gm:
        await gm.type("/imp1\rXd5\rud3\r")
        assert gm.commands == ['damage "Imp 1","Imp 2" 3']


@pytest.mark.parametrize(("keys", "command"), [("a22\r", "attack Ann"), ("p", "act Charge 5")])
async def test_a_charge_from_the_list_of_actions_asks_whether_it_attacks(keys, command):
    async with playing(write(ANN, ORC, rules="hardships")) as gm:
        await gm.type(f"\x1b\rcharge\r{keys}")
        assert gm.commands[0].startswith(command) and "Charge" in gm.commands[0]


async def test_a_command_that_names_nobody_is_offered_for_the_selected_one():
    async with playing(d20_fight()) as gm:
        await gm.type("/imp2\r:damage 8\r\t")
        assert gm.commands == ['damage "Imp 2" 8']


async def test_a_hidden_foe_is_not_suggested_as_a_target():
    async with playing(d20_fight()) as gm:
        await gm.type("/imp1\r5\r:hide imp1\r   ")
        await gm.type(" ")
        assert gm.table.state["active"] == "Maud" and gm.selected == "Imp 2"


async def test_extra_damage_and_a_die_for_the_roll_have_keys():
    async with playing(d20_fight()) as gm:
        await gm.type("/imp1\raS2d6 radiant\rB15\r")
        assert 'extra="2d6 radiant"' in gm.last_command and "mod-die=+1d4" in gm.last_command


async def test_a_jump_finds_the_living_first_and_a_corpse_is_asked_about():
    async with playing(d20_fight()) as gm:
        await gm.type(":dead imp1\r/imp\r")
        assert gm.selected == "Imp 2"
        await gm.type("/imp1\r15\r")
        assert gm.commands == ["dead imp1"] and "Imp 1 is dead" in gm.prose


async def test_one_heros_save_without_the_others_is_asked_about():
    breath = "Breath 4d6 fire dc 13 dex half area"
    async with playing(d20_fight(initiative=30, attacks=breath)) as gm:
        await gm.type("/maud\rxxa15\r")
        assert not gm.commands and "Aldith's" in gm.prose


async def test_advantage_after_a_called_total_is_not_asked_about():
    async with playing(write(MAYA | {"drama": 1}, VEX)) as gm:
        await gm.type("\rat15o\r")
        assert "overdrive" in gm.last_command


async def test_a_hit_of_one_is_offered_as_an_injury():
    async with playing(write(ANN, ORC, rules="hardships")) as gm:
        await gm.type("\x1b/orc\rd1\r\t")
        assert gm.table["Orc"]["counters"] == {"Injuries": 1}


async def test_one_question_about_an_attack_does_not_hide_another():
    async with playing(write(MAYA, ROOK, VEX)) as gm:
        await gm.type("\r/rook\ra+214\r\r")
        assert gm.commands == ["pick Maya"] and "modifier of +214" in gm.prose


async def test_a_mistyped_name_is_not_offered_as_part_of_a_label():
    async with playing(d20_fight()) as gm:
        await gm.type(":condition zq hexed\r\t")
        assert not gm.commands


async def test_a_power_is_chosen_by_its_name():
    attacks = ["Fireball 8d6 fire dc 15 dex half once", "Hold dc 15 wis inflict paralyzed once"]
    async with playing(d20_fight({"attacks": attacks})) as gm:
        await gm.type("/imp1\rbfire\r28\r")
        assert "damage=28" in gm.last_command and "Hold" not in gm.last_command


async def test_two_dice_are_not_to_be_added_into_a_total():
    async with playing(d20_fight()) as gm:
        await gm.type("/imp1\rat18,")
        assert "the die that counts" in gm.prose


@pytest.mark.parametrize(("answer", "who"), [("\r", "Maya"), (">", '"Warlord Vex"')])
async def test_healing_a_heros_suggested_target_asks_whom_it_is_for(answer, who):
    async with playing(write(MAYA, VEX)) as gm:
        await gm.type(f"\rh{answer}4\r")
        assert gm.last_command == f"heal {who} 4"


async def test_a_refused_name_takes_the_cursor_though_it_was_typed_before_the_form():
    async with playing(d20_fight()) as gm:
        await gm.type("nGhoul hidden\r\r")
        assert "› Name" in gm.text


async def test_a_roll_that_is_undone_and_typed_again_is_for_the_same_target():
    orcs = {"name": "Orc", "count": 2, "wound_level": 5, "out_at": 1, "initiative": 1, "ap": 9}
    hero = {"name": "Pike", "side": "heroes", "attacks": "Axe 5k3 30", "initiative": 9}
    async with playing(write(hero, orcs, rules="hardships")) as gm:
        await gm.type("\x1b/orc 1\r47\r")
        assert gm.selected != "Orc 1"
        await gm.type("u")
        assert gm.selected == "Orc 1"


async def test_a_name_takes_the_place_of_the_marks_that_undo_gave_back():
    async with playing(write(MAYA, VEX, THUGS)) as gm:
        await gm.type("/thug 1\rXd2\ru/vex\rd2\r")
        assert gm.commands == ['damage "Warlord Vex" 2']


async def test_a_healing_for_marked_foes_is_asked_about():
    async with playing(write(MAYA | {"powers": "Cure heal 2 area"}, THUGS)) as gm:
        await gm.type("\r/thug 1\rXb1\r")
        assert gm.commands == ["pick Maya"] and "Cure would help Thug 1" in gm.text
        await gm.type("\r")
        assert gm.last_command.startswith("use Cure")


async def test_a_wound_is_typed_as_an_injury_is():
    async with playing(write(ANN, ORC, rules="hardships")) as gm:
        await gm.type("\x1b/ann\rd1 wound\r")
        assert gm.app.desk.fight.by_name()["Ann"].counter("Wounds") == 1


@pytest.mark.parametrize("typed", ["11", "12"])
async def test_two_faces_that_could_be_their_sum_are_asked_about(typed):
    async with playing(write(MAYA | {"gear": "net"}, VEX | {"tier": 3}, rules="gods")) as gm:
        await gm.type(f"\rae7 {typed}\r")
        assert gm.commands == ["pick Maya"] and f"{typed} their sum" in gm.prose


@pytest.mark.parametrize(("keys", "played"), [("m3", "act move 3"), ("z2", "act aim 2")])
async def test_a_number_straight_after_a_move_on_the_track_may_be_its_ap(keys, played):
    async with playing(write(ANN, ORC, rules="hardships")) as gm:
        await gm.type(f"\x1b{keys}\r")
        assert gm.commands == []
        await gm.type("\t")
        assert gm.commands == [played]


async def test_a_defenders_unlikely_total_is_asked_about():
    async with playing(write(ANN, ORC, rules="hardships")) as gm:
        await gm.type("\x1bad2\r")
        assert not gm.commands and "a total of 2" in gm.prose


async def test_a_crits_damage_is_not_asked_about():
    hero = MAUD | {"attacks": "Dirk +5 1d6+4"}
    async with playing(write(hero, IMPS, rules="d20")) as gm:
        await gm.type("\x1b20 15\r")
        assert gm.commands == ['attack "Imp 1" damage=15 roll=20']


async def test_a_name_and_enter_adds_one_to_an_area():
    fireball = {"attacks": "Fireball 8d6 fire dc 15 dex half area"}
    async with playing(d20_fight(fireball)) as gm:
        await gm.type("/imp1\rbfire\r28\rald\r")
        assert not gm.commands and "On Imp 1, Imp 2 and Aldith" in gm.prose
        await gm.type("\r\r")
        assert "Aldith" in gm.last_command


async def test_a_length_that_runs_into_a_slip_makes_no_label():
    async with playing(write(MAYA, VEX)) as gm:
        await gm.type("\rcpoisn\r3\r\r")
        assert gm.commands == ["pick Maya"]


async def test_a_weapons_own_type_may_follow_its_damage():
    async with playing(d20_fight({"attacks": "Sword +5 1d8+4 slashing"})) as gm:
        await gm.type("/imp1\r19 11 slashing\r")
        assert "damage=11 roll=19" in gm.last_command


@pytest.mark.parametrize(("word", "played"), [("run", "act Run"), ("dodge", "Dodge")])
async def test_the_name_of_an_action_on_the_track_is_that_action(word, played):
    async with playing(write(ANN, ORC, rules="hardships")) as gm:
        await gm.type(f"{word}\r\r")
        assert played in gm.last_command and len(gm.commands) == 1


async def test_charge_is_no_condition_called_harge():
    async with playing(write(ANN, ORC, rules="hardships")) as gm:
        await gm.type("charge\r\r")
        assert "Attack with it" in gm.text


async def test_a_total_that_the_die_cannot_make_is_asked_about():
    async with playing(d20_fight({"attacks": "Sword +7 5"})) as gm:
        await gm.type("/imp1\rat6\r")
        assert not gm.commands and "less than" in gm.prose
        await gm.type("\r")
        assert "total=6" in gm.last_command


async def test_a_boost_is_chosen_by_its_name_of_two_words():
    async with playing(write(MAYA, VEX, rules="gods")) as gm:
        await gm.type("\rahigh ground 15\r")
        assert "high" in gm.last_command and "roll=15" in gm.last_command


async def test_the_first_word_of_a_special_attack_chooses_it():
    attacks = ["Bite +5 3", "Scalding Spray +5 8 fire recharge 5-6"]
    async with playing(d20_fight({"attacks": attacks})) as gm:
        await gm.type("/imp1\rscalding\r15\r")
        assert "Scalding Spray" in gm.last_command


async def test_v_between_two_dice_may_be_versus():
    async with playing(write(MAYA, VEX | {"vulnerability": "fire"})) as gm:
        await gm.type("\r17 v 4\r")
        assert gm.commands == ["pick Maya"] and "versus" in gm.prose


async def test_numbers_are_no_asset():
    async with playing(write(MAYA, VEX, rules="gods")) as gm:
        await gm.type("\rt21 7\r")
        assert gm.commands == ["pick Maya"]
