"""Every word that the GM types in a command is understood, or is refused by name."""

import random

import pytest

from core.commands.catalog import COMMANDS
from core.commands.who import naming
from core.lines import plain
from tests.support.table import MAYA, THUGS, VEX, Table

WREN = {"name": "Wren", "side": "heroes", "stamina": 40, "armor": 5, "will": 4, "agility": 1}
YETI = {"name": "Yeti", "stamina": 40, "immune": "cold", "resist": "fire", "might": 6}


@pytest.fixture
def table():
    return Table.of(WREN, YETI)


def lost(table, name):
    return table[name]["max_stamina"] - table[name]["stamina"]


@pytest.mark.parametrize(
    ("name", "amount", "stress"),
    [
        ("Yeti", "9 cold + 3 acid", 3),
        ("Yeti", "9 cold+3 acid", 3),
        ("Yeti", "9 cold, 3 acid", 3),
        ("Yeti", "9 Cold damage and 3 points of acid", 3),
        ("Yeti", "9 cold + 3", 0),
        ("Yeti", "9 cold damage", 0),
        ("Yeti", "9 [cold]", 0),
        ("Yeti", "9 (cold)", 0),
        ("Yeti", "9 x2", 18),
        ("Yeti", "4 cold + 5 damage", 5),
        ("Wren", "8 force damage", 8),
        ("Yeti", "9 half", 4),
        ("Yeti", "9 half damage", 4),
        ("Yeti", "9 acid halved", 4),
        ("Yeti", "9/2", 4),
        ("Yeti", "9 double", 18),
        ("Yeti", "9 fire", 4),
        ("Yeti", "9 fire half", 2),
        ("Wren", "8 piercing", 3),
        ("Wren", "8 blunt dmg", 3),
        ("Wren", "8 damage", 3),
        ("Wren", "13 half", 1),
        ("Wren", "4 physical + 4 physical", 3),
        ("Wren", "8 physical + 2 fire", 5),
        ("Wren", "8 slashing crit", 8),
    ],
)
def test_an_amount_as_people_say_it(table, name, amount, stress):
    assert table.answer(f"damage {name} {amount}").warnings == ()
    assert lost(table, name) == stress


def test_a_kind_of_physical_meets_its_own_protection_before_the_physical_one():
    table = Table.of({**WREN, "armor": {"physical": 5, "piercing": 1}, "resist": "physical"}, YETI)
    table.do("damage wren 8 piercing", "damage wren 16 slashing")
    assert (lost(table, "Wren"), table["Wren"]["armor"]) == (6, {"physical": 2, "piercing": 0})


def test_a_protection_against_all_meets_every_type(table):
    table.do("set wren armor=all:2", "set yeti immune=all", "damage wren,yeti 5 fire")
    assert (lost(table, "Wren"), lost(table, "Yeti")) == (3, 0)


def test_the_log_explains_halving_and_armor_that_was_no_help(table):
    assert "9 fire ÷ 2 half ÷ 2 resistance = 2" in table.do("damage yeti 9 fire half")
    assert "Their physical Armor does not stop fire" in table.do("damage wren 3 fire")
    assert "does not stop" not in table.do("damage wren 3 fire crit")


def test_a_preview_says_how_it_read_the_amount(table):
    preview = table.session.preview("damage yeti 2d6 cold damage + 3 mental half")
    assert preview.reading == ("2d6 cold + 3 psychic, halved",)


def test_temporary_stamina_takes_stress_first_never_adds_up_and_ends_with_the_encounter(table):
    table.do("damage wren 3 fire", "heal wren 6 temp", "heal wren 4 temp")
    assert (table["Wren"]["temp"], lost(table, "Wren")) == (6, 3)
    assert "temporary Stamina 6 → 0, Stamina 37 → 35" in table.do("damage wren 8 fire")
    table.do("heal wren 5 temp", "save here.yaml", "next-encounter pier")
    assert (Table.open("here.yaml")["Wren"]["temp"], table["Wren"]["temp"]) == (5, 0)


def test_the_odds_count_temporary_stamina_resistance_and_mixed_blows(table):
    table.do("pick wren", "set yeti stamina=6")
    assert table.odds("yeti crit damage=6")["out"] == 1
    table.do("heal yeti 1 temp")
    assert table.odds("yeti crit damage=6")["out"] == 0
    assert table.odds('yeti crit damage="9 fire + 5 cold + 1d2 acid"')["stress"] == 5.5


def test_two_parts_that_meet_one_armor_wear_it_in_turn(table):
    table.do("pick yeti force")
    blow = 'wren total=50 vs-total=1 damage="8 slashing + 4 piercing"'
    assert table.odds(blow)["stress"] == table.attack(blow)["stress"] == 5


def test_a_mental_attack_meets_will_and_psychic_armor():
    stare = {"name": "Stare", "damage": 5, "type": "mental"}
    table = Table.of({**WREN, "armor": {"psychic": 2}}, {**YETI, "attacks": [stare]})
    result = table.attack("wren by=yeti roll=15 vs=2")
    assert (result["defense"], result["stress"]) == (6, 3)


def test_stamina_dice_are_rolled_for_each_copy():
    table = Table.of({"name": "Newt", "count": 5, "stamina": "3d100 + 1"})
    table.do("copy newt1", "add newt", "add Imp stamina=1d2 + 900")
    *newts, imp = (one["max_stamina"] for one in table.state["combatants"])
    assert len(set(newts)) == 7 and imp in (901, 902)
    table.do("save now.yaml", "save plan.yaml fresh", "set newt1 stamina=2", "copy newt1")
    assert [one["stamina"] for one in Table.open("now.yaml", seed=5).state["combatants"]][
        :7
    ] == newts
    assert Table.open("plan.yaml", seed=5)["Newt 1"]["stamina"] != newts[0]
    assert table["Newt 8"]["stamina"] == 2


def test_recover_takes_an_amount_and_a_numbered_name_stays_a_name():
    table = Table.of(WREN, {**THUGS, "stamina": 20, "armor": 4})
    table.do("damage all 12", "recover wren 2", "recover thug 2", "recover thug* 1")
    assert [one["armor"]["physical"] for one in table.state["combatants"]] == [2, 1, 4, 1]


@pytest.mark.parametrize(
    "command", ["attack yeti crit damage=2 + 3 * 2", "attack yeti damage=2+ 6 crit"]
)
def test_dice_in_an_option_may_have_spaces(table, command):
    table.do("pick wren", command)
    assert lost(table, "Yeti") == 8


def test_initiative_takes_spaces_too():
    table = Table.of(WREN, YETI, order="track")
    table.do("initiative wren=1d1 + 20 yeti=3")
    assert (table["Wren"]["initiative"], table["Yeti"]["initiative"]) == (21, 3)


@pytest.mark.parametrize(
    ("typed", "log"),
    [
        ('d1 "find the secret door"', "Roll for find the secret door: d1 [1] = 1"),
        ("d1 secret", "Roll: d1 [1] = 1 (secret)"),
        ("secret d1 spot", "Roll for spot: d1 [1] = 1 (secret)"),
        ("d1 [secret door] secret", "Roll for secret door: d1 [1] = 1 (secret)"),
        ("d1 fire + 2 cold", "Roll for fire, cold: d1+2 [1] = 3"),
    ],
)
def test_a_roll_keeps_its_whole_label(table, typed, log):
    assert table.do(f"roll {typed}") == log


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("damage yeti 9 cold blast", "cold blast"),
        ("damage wren 9 banana", "'banana'"),
        ("damage yeti 9 colt", "'colt'"),
        ("damage wren 9 peircing", "did you mean 'piercing'"),
        ("damage yeti 9 cold 3 acid", "cold 3 acid"),
        ("damage yeti 2-8", "range"),
        ("damage yeti 1d8/1d10", "choice"),
        ("set yeti stamina=12/20", "'12/20'"),
        ("set yeti immune=frie", "'fire'"),
        ("condition yeti prone, stunned", "one at a time"),
        ("heal wren 4 quickly", "'quickly'"),
        ("condition wren supressed", "'suppressed'"),
        ("count wren Wonds 1", "'Wounds'"),
        ("control wren vilains", "'villains'"),
        ("remind the tide at 3", "at="),
        ("add Wolf notes=big bad", "'bad'"),
        ("add Wolf stamina 6", "stamina="),
        ("add Wolf defense=15", "'defense'"),
        ("add Y'eti", "cannot tell"),
        ("set wren initiative=+4", "d20+4"),
        ('set wren attacks="Slam +4 6 twice daily"', "'twice daily'"),
    ],
)
def test_a_word_that_is_not_understood_is_refused_by_name(table, command, named):
    assert named in table.refusal(command)


def test_a_name_typed_more_simply_still_makes_a_copy():
    table = Table.of({"name": "Zoë O’Brien"})
    table.do("add zoe obrien", "add Zoë O'Brien", "add zoe-obrien")
    assert table.names[-1] == "Zoë O’Brien 4"


def test_a_name_that_runs_on_into_a_flag_needs_quotes():
    table = Table.of(WREN, {**YETI, "name": "Little"}, {**YETI, "name": "Little Miss"})
    assert "quotes" in table.refusal("attack little miss by=wren")
    little = naming([table.fight.by_name()["Little"]], table.fight)
    assert table.attack(f"{little} miss by=wren")["target"] == "Little"
    assert not table.attack('"Little Miss" miss by=wren')["hit"]


FLAGS = sorted(
    {"force", *(arg.name for command in COMMANDS.values() for arg in command.with_role("flag"))}
)
NAMING = [
    *("attack {} by=maya roll=19 vs=2", "odds {} by=maya", "contest {} by=maya", "damage {} 3"),
    *("heal {} 3", "hide {}", "out {}", "copy {}", "recover {}", "drama {} 1", "skip {}"),
    *("attack thug1,{} by=maya", "attack {},thug1 by=maya", "set {} might=1", "gather maya {}"),
]


@pytest.mark.parametrize("flag", FLAGS)
def test_a_name_may_end_in_or_hold_any_flag(flag):
    for name in (
        f"Little {flag.title()}",
        f"The Big {flag.title()} Machine",
        f"{flag.title()} Jones",
    ):
        bare, in_quotes = (Table.of(MAYA, THUGS, {**VEX, "name": name}) for _ in range(2))
        for command in NAMING:
            assert bare.answer(command.format(name)) == in_quotes.answer(
                command.format(f'"{name}"')
            )
            for table in (bare, in_quotes):
                table.session.run("undo")  # refused after odds, which makes no step


VALID = [
    *("attack vex roll=12", "odds vex", "contest vex inflict=held", "damage vex 5", "end"),
    *("damage vex 2d6 fire", "heal maya 2", "recover vex", "recover vex 2", "out thug1"),
    *("count vex Wounds 1", "drama maya 1", "stance maya offensive", "act move", "skip thug1"),
    *("condition vex held for=2", "control vex heroes", "remind tide in=2", "roll 2d6+1", "show"),
    *("add Wolf stamina=4", "copy thug1", "set vex might=3", "rename thug1 Sal", "remove thug1"),
    *("hide vex", "note hello", "tag crane", "history 2", "squad thug*", "encounter ties=defender"),
    'set vex attacks="Slam +4 6 fire"',
    'set vex abilities="Agile 2"',
    'attack vex damage="4 fire"',
    *("condition vex poisoned 2 rounds", "add Wolf x2", "rest maya 2"),
    *("define held armor=2", "trigger at 3: say Go", "reveal vex", "wait"),
]
EXTRA = ["zebra", "quickly", "twice", "plus", "Über", "x2y", "7th", "d8"]
TEXT_TAKERS = (
    "recover",
    "count",
    "condition",
    "remind",
    "roll",
    "add",
    "rename",
    "note",
    "tag",
    "define",
    "trigger",
    "gear",
)


@pytest.mark.parametrize("seed", range(4))
def test_a_stray_word_is_refused_or_ends_up_in_a_name_or_a_text(seed):
    generator = random.Random(seed)
    table = Table.of(MAYA, THUGS, VEX)
    table.do("pick maya")
    for command in VALID:
        for word in generator.sample(EXTRA, 3):
            words = command.split(" ")
            words.insert(generator.randint(1, len(words)), word)
            if table.journal.place.cursor > 1:
                table.do("undo")
            answer = table.session.run(" ".join(words))
            said = answer.error or ""
            # A name, a note or a label may be any words, and an amount any dice.
            # The log then shows them.
            if answer.ok and (
                words[0] in TEXT_TAKERS or "attacks=" in command or "abil" in command
            ):
                said += " ".join(map(plain, answer.lines))
            assert word.lower() in said.lower(), f"{' '.join(words)}: {said}"
