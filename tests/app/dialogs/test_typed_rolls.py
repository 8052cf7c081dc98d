"""A roll from the table lands where it was meant, and nothing is added to a called total."""

import pytest

from tests.support.screen import playing
from tests.support.table import MAYA, VEX, write

ANN = {"name": "Ann", "side": "heroes", "wound_level": 15, "initiative": 1, "attacks": "Axe 5k3 5"}
ORC = {"name": "Orc", "wound_level": 11, "initiative": 20, "attacks": "Axe 4k3 5"}


def on_the_track(resolve):
    cast = (ANN, ORC)
    if resolve != "pool":
        cast = ({**MAYA, "initiative": 1}, {**VEX, "initiative": 20})
    return write(*cast, order="track", resolve=resolve)


@pytest.mark.parametrize(
    ("keys", "totals"),
    [
        ("ap14\t31\r", "total=31 vs-total=14"),
        ("a14p\t31\r", "total=14 vs-total=31"),
        ("a14\t31p\r", "total=14 vs-total=31"),
        ("ap14 31 6\r", "total=31 damage=6 vs-total=14"),
    ],
)
async def test_tab_visits_both_totals_before_the_damage(keys, totals):
    async with playing(on_the_track("pool")) as gm:
        await gm.type(keys)
        assert gm.last_command == f"attack Ann react=Block/Parry {totals} ask"


async def test_a_switch_leaves_the_cursor_in_the_box_that_it_was_moved_to():
    async with playing(on_the_track("pool")) as gm:
        await gm.type("a\ts14\rno\r")
        assert gm.commands[0] == "attack Ann secret vs-total=14 ask"


async def test_tab_visits_both_d20s_before_the_damage():
    async with playing(on_the_track("opposed")) as gm:
        await gm.type("14\t19\t6\r")
        assert gm.last_command == "attack Maya damage=6 roll=19 vs=14"


async def test_on_the_track_a_number_is_a_roll_and_ap_take_two_keys():
    async with playing(on_the_track("pool")) as gm:
        await gm.type("23")
        assert "Orc's total [23_]" in gm.text and not gm.commands
        await gm.type("\x1b 2")
        assert gm.commands == ["act 2"]


@pytest.mark.parametrize(
    ("resolve", "keys"),
    [("manual", "23\r"), ("pool", "\r23\r"), ("pool", "r23\r"), ("pool", " \r")],
)
async def test_a_roll_with_no_place_to_go_costs_nobody_a_turn(resolve, keys):
    async with playing(on_the_track(resolve)) as gm:
        await gm.type(keys)
        assert not gm.commands


async def test_gathering_intel_asks_for_the_fact_after_the_roll():
    async with playing(write(MAYA, VEX, rules="gods")) as gm:
        await gm.type("pi20\rfears bells\r")
        assert gm.commands == ['gather Maya "Warlord Vex" roll=20 fact="fears bells"']


async def test_a_called_total_is_told_what_it_must_hold_and_nothing_is_added():
    async with playing(write(MAYA, VEX)) as gm:
        await gm.type("\rat++a15")
        assert "Nothing is added to 15" in gm.prose and "+ 2, Advantage" in gm.prose
        await gm.type("+\r")
        assert gm.last_command == 'attack "Warlord Vex" total=16'


async def test_a_boost_is_left_to_a_called_total_too():
    async with playing(write(MAYA, VEX, rules="gods")) as gm:
        await gm.type("\rath15")
        assert "Nothing is added to 15" in gm.prose and "1d4" in gm.prose
        await gm.type("\r")
        assert gm.last_command == 'attack "Warlord Vex" total=15'


async def test_a_called_pool_leaves_its_benefits_to_the_table():
    async with playing(on_the_track("pool")) as gm:
        await gm.type("ab+ 23")
        assert "Nothing is added to 23. It must be all of: 4k3" in gm.prose
        await gm.type("\r")
        assert gm.commands[0] == "attack Ann total=23 ask"


@pytest.mark.parametrize(
    ("resolve", "keys", "words"),
    [
        ("opposed", "+2", "mod=2"),
        ("opposed", "=2", "mod=2"),
        ("opposed", "-10", "mod=-10"),
        ("opposed", "+", "mod=1"),
        ("opposed", "14+2", "vs-mod=2 vs=14"),
        ("opposed", "++", "mod=2"),
        ("opposed", "←17+2", "mod=2 roll=17"),
        ("opposed", "←17+3\b2", "mod=2 roll=17"),
        ("opposed", "←17+3\b\b\b5", "roll=15"),
        ("opposed", "←+2 17", "mod=2 roll=17"),
        ("opposed", "←17+2 6", "mod=2 damage=6 roll=17"),
        ("opposed", "\t\t4+2", "damage=6"),
        ("opposed", "\t\t4+12-3", "damage=13"),
        ("opposed", "t14+2", "vs-total=16"),
        ("manual", "4+2", "damage=6"),
        ("pool", "2+5", "total=7 ask"),
        ("pool", "20\t14-3\rno", "total=20 vs-total=11 ask"),
    ],
)
async def test_digits_after_a_sign_are_its_amount(resolve, keys, words):
    async with playing(on_the_track(resolve)) as gm:
        await gm.type(f"a{keys}\r")
        assert set(gm.commands[0].split()[2:]) == set(words.split())


async def test_an_amount_with_nothing_to_add_to_holds_the_attack_until_it_is_deleted():
    async with playing(on_the_track("opposed")) as gm:
        await gm.type("a\t\t+2\r")
        assert not gm.commands and "+2 cannot be added" in gm.prose
        await gm.type("\b\b\r")
        assert gm.commands == ["attack Maya"]


async def test_an_amount_is_shown_while_it_is_typed():
    async with playing(on_the_track("opposed"), (80, 24)) as gm:
        await gm.type("a\t\t4+2")
        assert "damage [6_ ]" in gm.text and "+2_" in gm.text


async def test_a_forgotten_modifier_leaves_the_recorded_dice_alone():
    async with playing(write(MAYA, VEX)) as gm:
        gm.table.do("pick maya", "attack vex roll=8 vs=10")
        await gm.type("<2a+2")
        assert "d20 [8_ ]" in gm.text
        await gm.type("\r\r")
        assert gm.last_command == 'attack "Warlord Vex" mod=2 roll=8 vs=10'


@pytest.mark.parametrize("typed", ["2d6+3", "8 fire"])
async def test_a_letter_that_is_no_key_holds_the_attack_until_it_is_deleted(typed):
    async with playing(write(MAYA, VEX)) as gm:
        gm.table.do("pick maya")
        await gm.type(f"a\t\t{typed}\r")
        assert gm.last_command == "pick maya" and "Backspace deletes" in gm.prose
        await gm.type("\b\b\b\b\r")
        assert f"damage={typed[0]}" in gm.last_command


@pytest.mark.parametrize(
    ("resolve", "keys", "command"),
    [
        ("opposed", "a←15 + 2\r", "attack Maya mod=2 roll=15"),
        ("opposed", "a←15 - 2\r", "attack Maya mod=-2 roll=15"),
        ("opposed", "a\t\t5 + 4\r", "attack Maya damage=9"),
        ("pool", "20 + 3\r", "attack Ann total=23 ask"),
    ],
)
async def test_spaces_round_a_sign_change_nothing(resolve, keys, command):
    async with playing(on_the_track(resolve)) as gm:
        await gm.type(keys)
        assert gm.commands == [command]


@pytest.mark.parametrize(
    ("resolve", "keys"), [("pool", "22p14\r"), ("pool", "18b2\r"), ("opposed", "15+5=20\r")]
)
async def test_two_numbers_are_never_run_together(resolve, keys):
    async with playing(on_the_track(resolve)) as gm:
        await gm.type(keys)
        assert not gm.commands and "Backspace deletes it" in gm.prose


ARIA = {
    "name": "Aria",
    "side": "heroes",
    "hp": 9,
    "ac": 12,
    "initiative": 20,
    "attacks": "Axe +7 5",
}
DRAKE = {"name": "Drake", "hp": 90, "ac": 16, "initiative": 10}


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("dis 14", "dis roll=14"),
        ("crit", "crit"),
        ("17 crit", "crit roll=17"),
        ("miss", "miss"),
        ("a 14", "adv roll=14"),
        ("as14", "adv secret roll=14"),
    ],
)
async def test_an_option_may_be_typed_in_full(keys, words):
    async with playing(write(ARIA, DRAKE, rules="d20")) as gm:
        await gm.type(f"\x1ba{keys}\r")
        assert gm.commands == [f"attack Drake {words}"]
        assert not gm.app.settings.config.totals


@pytest.mark.parametrize(
    "keys", ["t nat 20", "hit", "cover 12", "fire 17", "sneak 17", "17 to hit", "15\t9 cold"]
)
async def test_no_other_word_is_played_as_keys(keys):
    async with playing(write(ARIA, DRAKE, rules="d20")) as gm:
        await gm.type(f"\x1ba{keys}\r")
        assert not gm.commands and "Backspace deletes" in gm.prose
        assert not any(gm.app.screen.dialogs[-1]._draft.values.get(key) for key in ("crit", "adv"))
        await gm.type("\x1b")
        assert not gm.app.settings.config.totals


@pytest.mark.parametrize("keys", ["nat 20", "nat20", "natural 20"])
async def test_a_natural_roll_is_the_dies_face(keys):
    async with playing(write(ARIA, DRAKE, rules="d20")) as gm:
        await gm.type(f"\x1ba{keys}\r")
        assert gm.commands == ["attack Drake roll=20"]


async def test_totals_are_remembered_once_an_attack_is_made_with_them():
    async with playing(write(ARIA, DRAKE, rules="d20")) as gm:
        await gm.type("\x1bat17 vs 16\r")
        assert not gm.commands
        await gm.type("\x1b")
        assert not gm.app.settings.config.totals
        await gm.type("at17\r")
        assert gm.app.settings.config.totals


@pytest.mark.parametrize(
    ("keys", "command"),
    [
        ("cprone\r1 min\r", "condition Aria prone rounds=10"),
        ("cprone\rsave ends\r", "condition Aria prone save=11"),
        ("cprone\rend of next turn\r", "condition Aria prone until=next:Aria"),
        ("dfire 8\r\t", "damage Aria 8 fire"),
        ("htemp 5\r\t", "heal Aria 5 temp"),
        ("cdead\r\r", None),
        ("cprone\r1\rcprone\r3\r", "condition Aria prone for=3"),
        ("cprone\r\rcprone\r\r", "clear Aria prone"),
        ("Talarm in 1d4 rounds\r\r", None),
        ("T2 guards\r3\r", 'remind "2 guards" in=3'),
        ("nthug x2 hidden\r" + "\r" * 8, None),
        ("a12+7\r", None),
        ("a+7 12\r", "attack Drake mod=7 roll=12"),
        ("c-prone\r\r", None),
        ("cprone\r3*\r", "condition Aria prone secret for=3"),
        ("#3 fate\r#-2 fate\r", "count Aria fate -2"),
        ("#2 injuries\r", "count Aria Injuries 2"),
        ("#2 injury\r", "count Aria injury 2"),
        ("#wounds=1\r", None),
        ("#spend fate\r", None),
        ("Tbomb in 3 rounds\r\r", "remind bomb in=3"),
        ("a4,17 adv\r", None),
        ("a4 17a\r", None),
        ("h65/70\r", None),
        ("d+5\r", None),
    ],
)
async def test_habits_in_the_other_boxes(keys, command):
    async with playing(write(ARIA, DRAKE, rules="d20")) as gm:
        await gm.type(f"\x1b{keys}")
        assert gm.commands[-1:] == ([command] if command else [])


async def test_a_count_in_a_new_combatants_name_is_a_count():
    async with playing(write(MAYA, VEX)) as gm:
        await gm.type("n\rRat x3" + "\r" * 7)
        assert gm.table.names[2:] == ["Rat 1", "Rat 2", "Rat 3"]


async def test_totals_may_follow_another_key():
    async with playing(write(ARIA, DRAKE, rules="d20")) as gm:
        await gm.type("\x1bast17\r")
        assert gm.commands == ["attack Drake secret total=17"]


async def test_only_what_a_save_can_end_offers_one():
    async with playing(write(MAYA, VEX)) as gm:
        gm.table.do("condition vex prone save=15")
        await gm.type("<1a\r")
        assert "save of 15" in gm.prose.partition("as it was")[0]
        await gm.type("\x1b\x1b\x1b\x1b.control\r\rsave")
        assert "how long" in gm.text and "No match" in gm.text


async def test_a_defenders_forgotten_modifier_is_theirs():
    async with playing(write(MAYA, VEX, first="villains")) as gm:
        gm.table.do("pick vex", "attack maya vs=12")
        await gm.type("<2a+2\r\r")
        assert "vs-mod=2" in gm.last_command and " mod=" not in gm.last_command


async def test_a_cost_of_two_digits_invents_no_action():
    async with playing(on_the_track("pool")) as gm:
        await gm.type("\raim 12\r")
        assert not gm.commands
        await gm.type("\x1b\ropen door 2 ap\r")
        assert gm.commands == ['act "open door" 2']


async def test_typing_a_reminder_drops_no_other():
    async with playing(write(MAYA, VEX, reminders=["The tide floods"])) as gm:
        await gm.type("Ttide\r\r")
        assert [one.text for one in gm.table.fight.reminders] == ["The tide floods", "tide"]


async def test_prep_reads_its_boxes_as_the_commands_do():
    async with playing(write(MAYA, VEX, rules="gods")) as gm:
        await gm.type("pgtrap x2\r")
        assert not gm.commands and "one item" in gm.prose
        await gm.type("\x1bi22\r\r")
        assert gm.commands == ['gather Maya "Warlord Vex" total=22']


async def test_a_suggestion_never_quotes_half_of_a_name():
    async with playing(write(MAYA, VEX, {"name": "Thug", "count": 2})) as gm:
        await gm.type("jd2 3\r")
        assert "did you mean" not in gm.prose


GOONS = {"name": "Goon", "count": 3, "stamina": 5, "squad": True, "attacks": "Bat +0 1"}


async def test_a_squad_keeps_the_target_that_the_gm_chose():
    rook = {"name": "Rook", "side": "heroes", "stamina": 16}
    async with playing(write(MAYA, rook, GOONS, first="villains")) as gm:
        gm.table.do("pick goon1", *["attack maya"] * 3, "end", "skip maya,rook")
        await gm.type("/goon 1\r\r/rook\r6\r2\r")
        assert gm.commands[-2:] == ["attack Rook vs=6", "attack Rook vs=2"]


async def test_space_from_habit_costs_the_rest_of_a_squad_nothing():
    async with playing(write(MAYA, GOONS, first="villains")) as gm:
        gm.table.do("pick goon1")
        await gm.type("6\r ")
        assert gm.last_command == "attack Maya vs=6" and "Goon 2 and Goon 3 have" in gm.prose
        await gm.type("!")
        assert gm.last_command == "end" and "Goon 2 and Goon 3 did not act" in gm.prose


async def test_a_number_is_the_attacks_roll_and_not_a_save_that_may_never_come():
    drake = DRAKE | {"initiative": 30, "attacks": "Claw +6 4 dc 13 str inflict prone"}
    async with playing(write(ARIA, drake, rules="d20")) as gm:
        await gm.type("\x1b2\r")
        assert gm.commands == ["attack Aria roll=2"]


@pytest.mark.parametrize(("resolve", "keys"), [("pool", "10,9,8\r"), ("opposed", "17,12\r")])
async def test_a_comma_never_carries_a_die_into_another_box(resolve, keys):
    async with playing(on_the_track(resolve)) as gm:
        await gm.type(keys)
        assert not gm.commands and "Tab goes" in gm.prose


async def test_a_defense_that_was_rolled_is_asked_for_its_reaction():
    async with playing(on_the_track("pool")) as gm:
        await gm.type("24\t20\r")
        assert not gm.commands and "Ann reacts" in gm.text
        await gm.type("dodge\r")
        assert gm.commands[0] == "attack Ann react=Dodge total=24 vs-total=20 ask"


async def test_a_boosts_die_goes_into_the_box_that_it_brings():
    async with playing(write(MAYA, VEX, rules="gods")) as gm:
        await gm.type("\r13 h3\r")
        assert "d4=3" in gm.last_command and "damage" not in gm.last_command


async def test_ctrl_u_clears_a_box():
    async with playing(write(ARIA, DRAKE, rules="d20")) as gm:
        await gm.type("\x1b27q")
        await gm.pilot.press("ctrl+u")
        await gm.type("13\r")
        assert gm.commands == ["attack Drake roll=13"]


async def test_a_falter_roll_may_be_typed_as_a_sum():
    async with playing(on_the_track("pool")) as gm:
        gm.table.do("damage ann 16 ask")
        await gm.type("y12-4+15\r")
        assert "total=23" in gm.last_command
