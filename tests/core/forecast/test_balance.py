"""`--vary` and `--target`."""

import json

import pytest

from core.errors import Refusal
from core.forecast import balance
from core.forecast.variations import command_for, read_variation, suggestions, variant
from tests.support.program import scuffle
from tests.support.table import MAYA, ROOK, THUGS, VEX, Table, write

BOSS = {**VEX, "stamina": 8, "might": 3}


def figures(path, *options):
    printed = scuffle("forecast", path, "--json", "--fights", 30, "--seed", 1, *options)
    assert printed.stderr == ""
    return json.loads(printed.stdout)


def test_a_variant_is_the_forecast_of_the_file_with_that_number_written_in():
    found = figures(write(MAYA, ROOK, THUGS, BOSS), "--vary", "thug.count=1..7/3", "--target", 0.5)
    chances = {one["value"]: one["wins"]["heroes"] for one in found["variants"]}
    assert list(chances) == [1, 4, 7] and chances[1] > chances[4] > chances[7]
    assert found["nearest"] == min(chances, key=lambda value: abs(chances[value] - 0.5))
    written = figures(write(MAYA, ROOK, {**THUGS, "count": 4}, BOSS))
    assert "variants" not in written and "nearest" not in written
    assert found["variants"][1]["out"] == written["out"]


def test_a_value_that_leaves_a_hero_out_from_the_start_says_so():
    path = write({**MAYA, "stress": 3}, ROOK, BOSS)
    printed = scuffle("forecast", path, "--vary", "maya.stamina=3..4", "--fights", 10).stdout
    three, four = printed.splitlines()[3:5]
    assert "Maya starts Out" in three and "starts Out" not in four


def test_the_chart_marks_the_present_value_and_says_when_the_target_is_out_of_reach():
    path = write(MAYA, ROOK, VEX)
    options = "--vary", "vex.stamina=30..90/60", "--target", "99%", "--fights", 20, "--seed", 1
    _, _, title, now, other, verdict, *rest = scuffle("forecast", path, *options).stdout.split("\n")
    assert len(rest) < 10 and "seed 1" in "".join(rest)
    assert title == "Warlord Vex: stamina · how often heroes win"
    assert now.startswith("  30 now") and "◂" in now and "◂" not in other
    assert verdict == "  Nearest to 99%: 30, but nothing in this range reaches it"


@pytest.mark.parametrize(
    ("text", "value"),
    [("thug.count", 0), ("thug.count", 5), ("ninja.count", 4), ("ninja.Stamina", 9),
     ("warlord vex.armor", 3), ("heroes.attack bonus", -2), ("ninja.arrives", 1)],
)  # fmt: skip
def test_taking_a_value_leaves_the_fight_that_was_played(text, value):
    table = Table.of(MAYA, ROOK, THUGS, VEX, {**THUGS, "name": "Ninja", "arrives": 3})
    before = table.fight
    variation = read_variation(f"{text}={value}..{value}", before)
    played = variant(variation, value, before, seed=1).fight
    table.do(command_for(variation, value, before))
    assert played == table.fight != before


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("thug", "is not WHO.FIELD=A..B"),
        ("thugs.count=2-8", "is not WHO.FIELD=A..B, as in thugs.count=2..8"),
        ("vex.health=20..60/5", "'health' is called stamina here; write vex.stamina=20..60/5"),
        ("vex.damage=1..3", "no number on a sheet is called 'damage'; try count, stamina"),
        ("thog.count=1..2", "no combatant matches 'thog'; did you mean 'Thug'"),
        ("thug.stamna=1..2", "did you mean 'stamina'"),
        ("thug.name=1..2", "not a number"),
        ("thug.shield=0..1", "not a number"),
        ("villains.count=1..2", "one kind"),
        ("thug.count=5..2", "lower number first"),
        ("thug.count=1..5/0", "step"),
        ("thug.stamina=1..9999", "the limit is 200 values"),
        ("thug.count=-1..2", "below 0"),
        ("thug.count=5000..5000", "Thug: count 5000: the limit is"),
        ("thug.stamina=0..2", "Thug: stamina 0: field 'stamina'"),
    ],
)
def test_a_range_that_cannot_be_played_is_refused_with_the_cause(text, why):
    fight = Table.of(MAYA, THUGS, VEX).fight
    with pytest.raises(Refusal, match=why):
        variation = read_variation(text, fight)
        variant(variation, variation.values[0], fight, seed=1)


def test_the_plural_of_a_names_last_word_stands_for_its_copies():
    fight = Table.of(MAYA, {**THUGS, "name": "Dock Thug"}, VEX).fight
    assert read_variation("thugs.count=1..2", fight) == read_variation("thug.count=1..2", fight)


@pytest.mark.parametrize("text", ["75", "-0.1", "nan", "most"])
def test_a_target_is_a_chance(text):
    assert balance.read_target("75%") == balance.read_target("0.75") == 0.75
    with pytest.raises(Refusal, match="a target is a chance"):
        balance.read_target(text)


def test_a_target_needs_something_to_vary():
    printed = scuffle("forecast", "pier", "--target", 0.5)
    assert printed.returncode == 2 and "--vary" in printed.stderr


def test_every_suggestion_holds_the_present_value_and_can_be_played():
    fight = Table.of(MAYA, THUGS, VEX).fight
    offered = list(suggestions(fight, fight.by_name()["Warlord Vex"]))
    assert offered[0].label.startswith("Warlord Vex") and offered[-1].label.startswith("Maya")
    for variation in offered:
        assert variation.now in variation.values
        assert variant(variation, variation.values[0], fight, seed=1).fight.combatants
