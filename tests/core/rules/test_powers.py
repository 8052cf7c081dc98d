"""Powers, and conditions that act."""

from pathlib import Path

import pytest
import yaml

from core.commands.words import as_word
from tests.support.random_play import PAIRS
from tests.support.table import Table, write

MERCY = {
    "name": "Mercy",
    "side": "heroes",
    "stamina": 20,
    "armor": 3,
    "initiative": 30,
    "attacks": ["Stun Ray +4 0 inflict stunned 1 turn", "Nova +5 8 area once 5 AP"],
    "powers": [
        "Mend heal 1d6+2 3 uses",
        "Ward inflict force field for 1 round",
        "Brace temp 4 free recharge 2",
        "Patch recover 2 clear poisoned 2 AP",
    ],
}
ANVIL = {"name": "Anvil", "side": "heroes", "stamina": 20, "initiative": 20}
OGRE = {"name": "Ogre", "stamina": 40, "might": 6, "initiative": 10}


@pytest.fixture
def table():
    return Table.of(MERCY, ANVIL, OGRE)


@pytest.fixture
def track():
    return Table.of(MERCY, ANVIL, OGRE, order="track")


def saved(table, field):
    """As a saved file gives it for the first combatant."""
    table.do("save saved.yaml force")
    return yaml.safe_load(Path("saved.yaml").read_text("utf-8"))["combatants"][0][field]


@pytest.mark.parametrize(
    ("field", "typed", "fields"),
    [
        ("powers", "Mend heal 1d6+2 3 uses", {"name": "Mend", "heal": "1d6+2", "uses": 3}),
        ("powers", "Mend, heal 1d6 + 2, 3 uses", {"name": "Mend", "heal": "1d6+2", "uses": 3}),
        ("powers", "Mass Heal heals 4 area once", {"name": "Mass Heal", "heal": 4, "uses": 1, "area": True}),
        ("powers", "Heal 2d4", {"name": "Heal", "heal": "2d4"}),
        ("powers", "Blink", {"name": "Blink"}),
        ("powers", "Ward inflict force field for 1", {"name": "Ward", "inflict": "force field", "for": 1}),
        ("powers", "Purge clear prone and held free", {"name": "Purge", "clear": ["prone", "held"], "free": True}),
        ("powers", 'Fix recover all "Sparks fly"', {"name": "Fix", "recover": "all", "text": "Sparks fly"}),
        ("attacks", "Nova +5 8 area once", {"name": "Nova", "bonus": 5, "damage": 8, "area": True, "uses": 1}),
        ("attacks", "Dart 2, poisoned for 3, 2 uses", {"name": "Dart", "damage": 2, "inflict": "poisoned", "for": 3, "uses": 2}),
        ("attacks", "Net inflict grappled until end:target", {"name": "Net", "inflict": "grappled", "until": "end:target"}),
        ("attacks", "Breath 3d6 fire 4 targets recharge 2", {"name": "Breath", "damage": "3d6", "type": "fire", "area": 4, "recharge": 2}),
    ],
)  # fmt: skip
def test_one_line_says_it_all_and_reads_back(field, typed, fields):
    table = Table.of("A")
    printed = table.do(f"set a {field}={as_word(typed)}").partition(" → ")[2]
    assert saved(table, field) == [fields]
    assert saved(Table.of({"name": "A", field: printed}), field) == [fields]


@pytest.mark.parametrize("pair", PAIRS, ids="+".join)
def test_a_power_heals_spends_the_turn_and_a_use_and_is_credited(pair):
    table = Table.of(MERCY, ANVIL, OGRE, order=pair[0], resolve=pair[1])
    table.do("damage anvil 9", "pick mercy" if pair[0] == "picks" else "note -")
    assert "Mercy uses Mend on Anvil (2 left)" in table.do("use mend on=anvil amount=5")
    assert (table["Anvil"]["stamina"], table["Mercy"]["uses"]["Mend"]) == (16, 2)
    assert table["Mercy"]["ap"] == 3 or table.refusal("use ward", forceable=True)
    assert "Mend ×1 (healed 5)" in table.do("summary")


def test_what_is_used_up_is_refused_can_be_forced_and_returns_with_the_next_encounter(table):
    table.do("pick mercy", "use nova on=ogre,anvil miss")
    assert "used up" in table.refusal("attack ogre with=nova by=mercy", forceable=True)
    table.do("attack ogre with=nova by=mercy force")
    assert table["Mercy"]["uses"] == {"Nova": 0, "Mend": 3, "Brace": 1}
    table.do("define force field armor=7", "next-encounter pier", "use ward by=mercy")
    assert (table["Mercy"]["uses"]["Nova"], table["Mercy"]["armor"]) == (1, {"physical": 10})


def test_a_free_power_takes_no_action_and_recharges(table):
    table.do("pick mercy", "use brace", "attack ogre")
    assert "until round 3" in table.refusal("use brace", forceable=True)
    assert (table["Mercy"]["temp"], table["Mercy"]["uses"]["Brace"]) == (4, 0)
    table.do("wait")
    assert "Brace is ready again" in table.do("wait")


def test_on_the_track_each_costs_its_own_ap(track):
    track.do("use brace", "use patch", "act 5", "act 5", "attack ogre with=nova")
    assert track["Mercy"]["ap"] == 7


def test_a_power_clears_and_gives_armor_back(table):
    table.do("damage mercy 6", "condition mercy poisoned", "condition mercy held")
    table.do("use patch by=mercy")
    assert (table["Mercy"]["armor"], table["Mercy"]["conditions"]) == ({"physical": 2}, ["held"])
    assert "does not take roll" in table.refusal("use mend by=mercy roll=3")


def test_an_attack_inflicts_through_armor_but_not_through_immunity(table):
    table.do("pick mercy", "set ogre armor=50")
    odds = table.odds("ogre")
    assert odds["inflict"] == odds["hit"] > 0 == table.odds("ogre invulnerable")["inflict"]
    assert "is not stunned" in table.do("attack ogre crit invulnerable", "history 1")
    table.do("attack ogre by=mercy damage=3 total=30 vs=1")
    assert table["Ogre"]["conditions"] == ["stunned"]


@pytest.mark.parametrize(("order", "length"), [("picks", 3), ("track", 15)])
def test_poison_for_three_rounds_ticks_three_times_past_armor(order, length):
    table = Table.of(MERCY, OGRE, order=order)
    table.do("define poisoned", f"condition mercy poisoned for={length}", *["wait"] * 5)
    assert (table["Mercy"]["stamina"], table["Mercy"]["conditions"]) == (14, [])


def test_a_long_jump_on_the_track_ticks_only_while_the_condition_lasts():
    table = Table.of(MERCY, {**OGRE, "ap": 40}, order="track")
    table.do("condition ogre bleeding damage=1 for=12", "out mercy")
    assert table["Ogre"]["stamina"] == 38


def test_typed_ongoing_damage_meets_armor_and_healing_ticks_too(table):
    table.do("condition mercy,ogre cut damage=4 type=slashing", "wait")
    assert (table["Mercy"]["stamina"], table["Ogre"]["stamina"]) == (19, 36)
    table.do("clear ogre cut", "define regenerating", "condition ogre regenerating", "wait")
    assert table["Ogre"]["stamina"] == 38


def test_the_stunned_are_not_ready_and_lose_their_turns_as_the_round_ends(table):
    table.do("pick mercy", "attack ogre crit", "end")
    assert table.state["to_pick"] == "heroes"
    assert "Ogre is stunned" in table.refusal("pick ogre", forceable=True)
    assert "Ogre is stunned and loses a turn" in table.do("pick anvil", "end")
    assert (table.state["round"], table["Ogre"]["conditions"]) == (2, [])


def test_on_the_track_a_lost_turn_is_three_ap_or_the_conditions_end(track):
    track.do("attack ogre crit", "condition anvil stunned for=2")
    assert [track[name]["ap"] for name in ("Mercy", "Anvil", "Ogre")] == [3, 2, 3]
    assert track.state["active"] == "Anvil" and not track["Ogre"]["conditions"]
    track.do("condition mercy stunned")
    assert "Mercy is stunned and cannot react" in track.refusal("react mercy dodge")


@pytest.mark.parametrize("order", ["picks", "track"])
def test_when_nobody_can_act_time_passes_only_if_that_will_help(order):
    table = Table.of(MERCY, OGRE, order=order)
    table.do("condition all stunned")
    assert "nobody can act" in table.refusal("act move") and "nobody can act" in table.do("show")
    table.do("condition ogre stunned turns=3 force")
    assert table.fight.by_name()["Ogre"].is_able


def test_turns_do_not_count_the_one_that_is_running(table):
    table.do("pick mercy", "condition mercy keen turns=1", "end")
    assert "keen (1 turn)" in table.do("show")
    table.do("wait", "pick mercy")
    assert table["Mercy"]["conditions"] == ["keen"]
    assert "keen ends" in table.do("end")


def test_a_force_field_is_worn_first_does_not_add_up_and_leaves_nothing(table):
    table.do("use ward by=mercy", "use ward by=mercy", "damage mercy 9")
    assert (table["Mercy"]["armor"], table["Mercy"]["stamina"]) == ({"physical": 5}, 18)
    assert "2 Armor goes with it" in table.do("wait")
    assert table["Mercy"]["armor"] == {"physical": 3}


@pytest.mark.parametrize("resolve", ["opposed", "stack"])
@pytest.mark.parametrize(
    ("condition", "same_as"),
    [
        ("mercy c attack=2", "mod=2"),
        ("mercy c attack=advantage", "adv"),
        ("mercy c attack=decrease", "decrease=x"),
        ("ogre c defense=-2", "vs-mod=-2"),
        ("ogre c defense=disadvantage", "vs-dis"),
        ("ogre c defense=boost", "decrease=x"),
    ],
)
def test_a_modifier_is_the_same_as_saying_it(resolve, condition, same_as):
    table = Table.of(MERCY, OGRE, resolve=resolve)
    expected, plain = (table.odds(f"ogre by=mercy damage=5 {words}") for words in (same_as, ""))
    table.do(f"condition {condition}")
    assert table.odds("ogre by=mercy damage=5") == expected != plain


def test_numbers_from_different_conditions_add_up_and_are_named(table):
    table.do("condition mercy keen attack=2", "condition mercy lucky attack=1")
    assert "+4 +2 keen +1 lucky = 17" in table.do("attack ogre by=mercy roll=10")


def test_a_new_definition_reaches_those_who_have_it_and_their_own_fields_stay(table):
    table.do(
        "condition mercy,ogre hex",
        "condition anvil hex damage=5",
        "define hex damage=1 resist=fire",
    )
    table.do("wait", "damage anvil 4 fire")
    assert [one["stamina"] for one in table.state["combatants"]] == [19, 13, 39]


def test_a_definition_travels_with_a_roster_and_an_include():
    witch = {"name": "Witch", "powers": "Hex inflict hexed"}
    Table.of(witch, conditions={"hexed": "3 damage"}).do("roster witch")
    write(witch, conditions={"hexed": "2 damage"}, path="coven.yaml")
    added, included = Table.of(ANVIL), Table.of(ANVIL, include="coven.yaml")
    added.do("add witch")
    for table in (added, included):
        table.do("use hex by=witch on=anvil", "wait")
    assert (added["Anvil"]["stamina"], included["Anvil"]["stamina"]) == (17, 18)
