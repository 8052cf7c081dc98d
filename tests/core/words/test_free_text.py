"""A word that means something to Scuffle never passes for part of a name, a label or a reminder."""

import random

import pytest

from core.commands.suggestions import around
from core.players.projection import project
from tests.support.table import MAYA, ROOK, THUGS, VEX, Table


@pytest.fixture
def table():
    table = Table.of(MAYA | {"powers": "Mend heal 1d6"}, ROOK, VEX, THUGS)
    table.do("damage rook 3", "pick maya")
    return table


@pytest.fixture
def pool_table():
    fighter = {"wound_level": 9, "defense": 15, "attacks": "Axe 5k3 4", "pools": "dodge 4k2"}
    return Table.of(
        {"name": "Maya", "side": "heroes", "ap": 0, **fighter},
        {"name": "Vex", "ap": 3, **fighter},
        rules="hardships",
    )


def with_suggestion(command, refusal):
    if refusal.instead is None:
        return None
    before, word, after = around(refusal.word, command)
    assert word, f"{command}: {refusal}"
    return before + refusal.instead + after


def mended(table, command):
    table.refusal(command)
    return with_suggestion(command, table.session.run(command).refusal)


@pytest.mark.parametrize(
    ("command", "log"),
    [
        ("add Life Force", "Life Force joins"),
        ("add giant rat count=3", "giant rat 3 joins"),
        ("add Hostage bystander=yes", "Hostage joins"),
        ("add Unit 7", "Unit 7 joins"),
        ('add "Secret Agent"', "Secret Agent joins"),
        ("condition vex on edge", "Vex: on edge"),
        ('condition vex "third turn"', "Vex: third turn"),
        ("condition vex dazed for a round", "dazed until round 2"),
        ("condition vex dazed two rounds", "dazed until round 3"),
        ("roll d20 stealth check", "Roll for stealth check: d20 "),
        ("roll d20 dex save", "Roll for dex save: d20 "),
        ('roll d20 "to gain advantage"', "Roll for to gain advantage: d20 "),
        ("roll d20 stealth with advantage", "Roll for stealth: 2d20kh "),
        ("roll d1 stealth secret +2", "Roll for stealth: d1+2 [1] = 3 (secret)"),
        ("remind the tide comes in at=3", "round 3: the tide comes in"),
        ("remind 2d6 fire damage in=2 rounds", "round 3: 2d6 fire damage"),
        ("attack vex advantage", "dropped; Advantage"),
        ("attack vex disadvantage", "dropped; Disadvantage"),
        ("damage thug* 2 + 1", "Thug 3"),
        ("damage vex 8 fire, half", "8 fire ÷ 2"),
        ("damage vex 8 half fire", "8 fire ÷ 2"),
        ('set vex armor="3 vs fire"', "fire:3"),
    ],
)
def test_plain_words_and_quoted_ones_are_played(table, command, log):
    assert log in table.do(command)


@pytest.mark.parametrize(
    ("command", "meant"),
    [
        ("roll d20 ambush hidden from players", "roll d20 ambush secret"),
        ("roll d20 secrt ambush", "roll d20 ambush secret"),
        ("roll d20 dm", "roll d20 secret"),
        ("condition vex cursed dont tell players", "condition vex cursed secret"),
        ("add Assassin hiden", "add Assassin hidden=yes"),
        ("add hidden ninja", "add ninja hidden=yes"),
        ("add Ogre round 3", "add Ogre arrives=3"),
        ("add Ogre later", "add Ogre arrives=later"),
        ("add Medic ally", "add Medic side=heroes"),
        ("add Wolf 12 hp", "add Wolf hp=12"),
        ("add Wolf might 3", "add Wolf might=3"),
        ("roll d20 advantge", "roll d20 with advantage"),
        ("condition vex hexed attack-2", "condition vex hexed attack=-2"),
        ("condition vex dazed till end of mayas turn", "condition vex dazed until=end:maya"),
        ("remind bomb in three", "remind bomb in=3"),
        ("remind bomb at end of vex turn", "remind bomb when=end:vex"),
        ('set vex attacks="Axe (d20+5)"', 'set vex attacks="Axe (+5)"'),
        ("set vex alias=Hooded Man", 'set vex alias="Hooded Man"'),
        ("attack vex 14", "attack vex roll=14"),
        ("attack vex 25", "attack vex total=25"),
        ("attack vex roll 14", "attack vex roll=14"),
        ("attack vex boost=flank, high ground", 'attack vex boost="flank, high ground"'),
        ("damage thug1 thug2 5", "damage thug1,thug2 5"),
        ("attack vex with advantage", "attack vex advantage"),
        ("remind bomb after two rounds", "remind bomb in=2"),
        ("copy thug1 x2", "copy thug1 count=2"),
    ],
)
def test_the_suggestion_is_the_option(table, command, meant):
    assert mended(table, command) == meant
    table.do(meant)


@pytest.mark.parametrize(
    ("start", "text"),
    [("add", "another thug"), ("roll d20", "plus five"), ("remind", "more rounds of drinks")],
)
def test_quotes_are_advised_but_never_one_key_away(table, start, text):
    assert "in quotes" in table.refusal(f"{start} {text}")
    assert table.session.run(f"{start} {text}").refusal.instead is None
    table.do(f'{start} "{text}"')


@pytest.mark.parametrize(
    ("command", "meant"),
    [
        ("attack vex 14", "attack vex total=14"),
        ("odds vex +2", "odds vex mod=+2"),
        ("skill maya dodge +2", "skill maya dodge mod=+2"),
        ("attack vex location=left arm", "attack vex location=arm"),
        ("remind bomb in 2 rounds", "remind bomb in=10"),
        ("add Ogre round 3", "add Ogre arrives=10"),
    ],
)
def test_the_suggestion_fits_the_game(pool_table, command, meant):
    assert mended(pool_table, command) == meant
    pool_table.do(meant)


@pytest.mark.parametrize(
    "command",
    [
        *("roll d20 to gain advantage", "roll 3d6 exploding", "roll 5k3 + 1 benefit", "roll 5 k 3"),
        *("roll 2d6 half", "roll 4d6 drop 1", "roll d20 mod=2", "roll d20 not secret"),
        *("condition vex dazed eot", "condition vex dazed till maya", "condition vex clear"),
        *("condition vex dazed not secret", "attack vex inflict=none", "set vex conditions=none"),
        *("condition vex cursed-secret", "condition vex slowed disadvantage", "roll d20 w/adv"),
        *("remind bomb when vex acts", "add goblin,orc", "add Ogre hp:30", "roll 2d20 higher"),
        *("remind bomb each turn", "add three goblins", "add goblin, orc", "damage vex 5 no crit"),
        *("count maya drama -1", "count maya stamina -1", "count maya wounds taken 1"),
        *("damage vex 8 fire half + 4 cold", 'set vex vulnerability="fire x2"'),
        *('set vex attacks="Bite +4 1d6 poison 3 rounds"', 'set vex attacks="Sword 5d10k3"'),
        "attack vex boost=flank+aim",
        'set vex attacks="Breath every round +4 2d6"',
    ],
)
def test_a_word_that_would_do_nothing_is_refused(table, command):
    table.refusal(command)


def test_a_word_for_an_amount_is_told_what_works(table):
    assert "set WHO stress=0" in table.refusal("heal rook full")
    table.do("set rook stress=0")
    assert table["Rook"]["stamina"] == 16


def test_a_denied_option_is_not_suggested(table):
    assert mended(table, "add Ogre not hidden") is None


def test_control_in_a_hidden_turn_is_kept_from_the_players():
    table = Table.of(MAYA, ROOK, THUGS, {"name": "Witch", "hidden": True}, first="villains")
    table.do("pick witch", "control maya witch for=2", "end", "pick rook")
    assert project(table.journal).figures[0].picked_by == "heroes"
    assert "controlled" not in project(table.journal).model_dump_json()
    table.do("reveal witch")
    assert project(table.journal).figures[0].picked_by == "villains"


def test_in_a_file_a_capital_shows_a_name():
    names = ["Secret Agent", "Seven Sisters", "Smith, John"]
    assert Table.of(*names).names == names


def test_an_attack_that_deals_a_d20_is_printed_so_that_it_reads_back(table):
    assert "Axe (deals d20+5)" in table.do('set vex attacks="Axe deals d20+5"')


STARTS = [
    *("roll d20", "roll 2d6 omen", "add Ogre", "condition vex dazed", "remind bomb", "copy vex"),
    *("attack vex", "odds vex", "damage vex 5", "heal maya 2", "count vex Doom 1", "use mend"),
    *("skill maya dodge", "set vex", "contest vex", "rename vex Bob", "hide vex", "control vex"),
]
SECRETIVE = ["secrt", "gm only", "hidden from players", "dont tell players", "hiden", "for the DM"]
SLOPPY = [
    *("14", "25", "+2", "x2", "2d6", "three", "3 rounds", "round 3", "later", "each round", "half"),
    *("ally", "maya", "vex", "head", "at 3", "vs 15", "stamina 6", "advantge", "not", "zebra"),
    *("attack-2", "until end of vex turn", "fier", "tmp", "mod=2", "boost=high ground", "by=mayya"),
]


@pytest.mark.parametrize("game", ["table", "pool_table"])
def test_every_suggestion_is_accepted(request, game):
    table = request.getfixturevalue(game)
    for start in STARTS:
        for words in [*SLOPPY, *SECRETIVE]:
            command = f"{start} {words}"
            is_sound = table.session.preview(start).ok
            refusal = table.session.preview(command).refusal if is_sound else None
            if refusal and (meant := with_suggestion(command, refusal)):
                assert table.session.preview(meant).ok, f"{command} -> {meant}"


@pytest.mark.parametrize("start", ["roll d20 omen", "add omen", "condition maya omen"])
def test_no_word_for_secrecy_reaches_the_players_even_by_a_suggestion(table, start):
    generator = random.Random(start)
    for secretive in SECRETIVE * 8:
        words = [secretive, generator.choice(["", *SLOPPY])]
        generator.shuffle(words)
        command = " ".join([start, *filter(None, words)])
        while command and (refusal := table.session.run(command).refusal):
            command = with_suggestion(command, refusal)
        assert "omen" not in project(table.journal).model_dump_json(), command


@pytest.mark.parametrize(
    "command",
    [
        *("roll d20 blind", "roll d20 whisper", "roll d20 behind screen", "roll d20 priv"),
        *("condition vex cursed shh", "add Assassin hiding", "add thugs x2", "add Dog arrives=+2"),
        *("remind bomb at=+2", "count maya fp -1", "count maya inj 1"),
        'set vex side="heroes (secretly villain)"',
    ],
)
def test_habits_from_other_tables_are_refused(command):
    assert Table.of(MAYA, THUGS, {"name": "Vex", "stamina": 9}).refusal(command)


def test_a_number_in_brackets_could_be_a_count():
    with pytest.raises(Exception, match="could be a count"):
        Table.of({"name": "Goon (3)", "stamina": 3})
