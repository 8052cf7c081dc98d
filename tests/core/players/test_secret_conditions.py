"""What the GM means to be secret about a condition is, and no slip becomes a public word."""

import re
from pathlib import Path

import pytest

from core.errors import UnusableFile
from core.players.projection import project
from tests.support.table import MAYA, THUGS, VEX, Table

WITCH = {"name": "Witch", "stamina": 9, "might": 1, "powers": "Hex inflict poisoned"}
SECRETIVE = [
    *("secret curse", "doomed secert", "doomed gm only", "doomed (GM-only)"),
    *("hidden curse", "doomed hiden", "doomed private", "doomed for the DM"),
]


@pytest.fixture
def table():
    return Table.of(MAYA, VEX | {"alias": "Hooded figure"}, THUGS, WITCH)


def shown(table):
    return project(table.journal, lines=None, name_kit=True).model_dump_json()


def mended(table, command):
    table.refusal(command)
    refusal = table.session.run(command).refusal
    return None if refusal.instead is None else command.replace(refusal.word, refusal.instead)


@pytest.mark.parametrize("hidden", [False, True])
@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("attack maya roll=19 vs=2 inflict=cursed secret", "cursed"),
        ("contest maya roll=19 vs=2 inflict=charmed secret", "charmed"),
        ("use hex on=maya secret", "poisoned"),
    ],
)
def test_what_a_secret_action_inflicts_is_secret_for_good(command, name, hidden):
    table = Table.of(MAYA, WITCH | {"hidden": hidden}, first="villains")
    assert "(secret)" in table.do("pick witch", command)
    table.do("reveal witch", "wait force")
    assert table["Maya"]["conditions"] == [name]
    assert name not in shown(table)
    table.do(f"clear maya {name}")
    assert name not in shown(table)


def pool_table():
    fighter = {"wound_level": 6, "attacks": "Axe 5k3 4", "pools": {"falter": "3k2"}}
    return Table.of(
        {"name": "Orc", "ap": 0, **fighter},
        {"name": "Tithon", "side": "heroes", "ap": 3, **fighter},
        rules="hardships",
        actions={"Lunge": {"ap": 4, "lingers": "attack -1"}},
    )


def test_what_a_secret_exchange_leaves_on_either_of_them_is_secret():
    table = pool_table()
    table.do("attack tithon total=20 vs-total=19 action=lunge inflict=cursed secret")
    assert (table["Orc"]["conditions"], table["Tithon"]["conditions"]) == (["lunge"], ["cursed"])
    assert not any(figure.conditions for figure in project(table.journal).figures)


@pytest.mark.parametrize("name", [*SECRETIVE, "hidden", "dead", "out"])
def test_a_name_is_checked_whichever_way_it_comes_in(table, name):
    for command in (
        f'condition maya "{name}"',
        f'condition maya "{name}" define="attack -1"',
        f'define "{name}" attack=-1',
        f'set maya conditions="{name}"',
        f'add Lurker hp=4 conditions="{name}"',
        f'attack maya by=witch inflict="{name}"',
    ):
        table.refusal(command, forceable=True)
    for witch, setup in (
        ({"conditions": name}, {}),
        ({"conditions": name}, {"conditions": {name: "attack -1"}}),
        ({}, {"conditions": {name: "attack -1"}}),
        ({"powers": [{"name": "Hex", "inflict": name, "does": "attack -1"}]}, {}),
    ):
        with pytest.raises(UnusableFile, match=r"line \d+"):
            Table.of(MAYA, WITCH | witch, **setup)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("vex secret curse", "vex curse secret"),
        ("vex doomed secert", "vex doomed secret"),
        ("vex doomed gm only", "vex doomed secret"),
        ("thug1 thug2 stunned", "thug1,thug2 stunned"),
        ("thug1 thug 2 doomed", "thug1,thug 2 doomed"),
        ("maya vex doomed", "maya,vex doomed"),
    ],
)
def test_the_suggestion_is_what_was_meant(table, typed, meant):
    assert mended(table, f"condition {typed}") == f"condition {meant}"
    table.do(f"condition {meant}")


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("condition vex not stunned", "clear"),
        ("condition vex unstunned", "clear"),
        ("condition vex poison immune", "label"),
        ("condition vex blindsight", "label"),
        ("condition vex stunned twenty two rounds", "2 rounds"),
        ("condition vex secret", "condition WHO NAME secret"),
        ('set maya conditions="cursed gm only"', "'NAME secret'"),
        ('set maya conditions="poisoned 3"', "condition WHO poisoned 3 rounds"),
        ('attack maya by=vex inflict="poisoned 3"', "rounds=3"),
    ],
)
def test_nothing_is_suggested_that_would_lose_a_word_or_be_refused(table, command, advice):
    assert mended(table, command) is None
    assert advice in table.refusal(command)


def test_a_file_is_told_what_works():
    with pytest.raises(UnusableFile, match="condition WHO poisoned 3 rounds") as refused:
        Table.of(MAYA | {"conditions": "poisoned 3"})
    assert refused.value.faults[0].instead is None


def test_a_name_that_is_meant_can_be_had_and_is_saved(table):
    table.do("condition maya hag ridden", 'condition maya "witch mark"')
    table.do('condition maya "secret door" force', "set maya drama=1", "save saved.yaml")
    names = ["hag ridden", "witch mark", "secret door"]
    assert Table.open("saved.yaml")["Maya"]["conditions"] == names
    table.do('define "secret door" attack=-1 force', 'clear maya "secret door"')


@pytest.mark.parametrize("word", ["vex", "hooded", '"Warlord Vex"', "thug", "thug2"])
def test_control_by_a_combatant_is_by_their_side(table, word):
    table.do(f"control maya {word}")
    assert project(table.journal).figures[0].picked_by == "villains"
    assert table.fight.roll_call.sides == ("heroes", "villains")


def test_control_invents_no_side_unless_forced(table):
    assert "villains" in table.refusal("control maya vexx", forceable=True)
    table.do("set thug1 side=cult")
    assert "cult or villains" in table.refusal("control maya thug", forceable=False)
    table.do("control maya chaos force")
    assert project(table.journal).figures[0].picked_by == "chaos"


def test_a_hero_is_seen_to_falter_from_a_secret_attack_and_the_log_agrees():
    table = pool_table()
    table.do("count tithon Wounds 2")
    log = table.do(
        "attack tithon total=12 vs-total=8 damage=5 location=torso death=99 falter=1 secret"
    )
    (line,) = (line for line in log.splitlines() if "faltering" in line)
    assert "secret" not in line
    assert "faltering" in shown(table)


def test_a_list_of_conditions_can_hold_secret_ones_and_keeps_them_when_saved():
    table = Table.of(MAYA | {"conditions": "werewolf secret, prone"}, WITCH)
    table.do('add Lurker hp=4 conditions="poison secret"', "condition witch doomed secret")
    log = table.do('set maya conditions="werewolf, prone, cursed secret"')
    assert "werewolf secret, prone, cursed secret" in log
    table.do("set maya drama=1", "copy lurker", "save saved.yaml", "save fresh.yaml fresh")
    for one in (table, Table.open("saved.yaml"), Table.open("fresh.yaml")):
        assert one["Maya"]["conditions"] == ["werewolf", "prone", "cursed"]
        assert "prone" in shown(one)
        assert not re.search("werewolf|cursed|doomed|poison|secret", shown(one))
    assert "as_written" not in Path("saved.yaml").read_text()


@pytest.mark.parametrize("written", ["inflict cursed secret", "clear cursed secret"])
def test_secret_is_no_part_of_a_name_in_a_power(table, written):
    table.refusal(f'set witch powers="Hex {written}"')
