"""Aliases, secret conditions, and what the GM writes on a hero."""

from pathlib import Path

import pytest

from core.players.projection import Projector, project
from core.players.wording import plain_view
from tests.support.table import MAYA, THUGS, VEX, Table

HOODED = {**VEX, "alias": "Hooded figure"}
WITCH = {"name": "Witch", "stamina": 9, "hidden": True, "powers": "Hex inflict curse"}
CURSE = {"curse": {"damage": 1, "armor": 2, "text": "She is turning into a toad"}}


def seen(table, name_kit=False):
    """All that they are sent."""
    return project(table.journal, name_kit=name_kit).model_dump_json()


def names(table):
    return [figure.name for figure in project(table.journal).figures]


def test_an_alias_is_the_only_name_until_it_is_unset():
    table = Table.of({**MAYA, "intel": {"Warlord Vex": 2}}, HOODED)
    table.do("pick maya", "attack vex crit", "condition maya dazed until=end:vex", "pick vex")
    table.do("export recap.md players")
    for text in (plain_view(project(table.journal)), Path("recap.md").read_text("utf-8")):
        assert "Vex" not in text and "critical hit on Hooded figure" in text
        assert "until Hooded figure's turn ends" in text
    table.do("set vex alias=")
    assert "Hooded" not in seen(table) and "Warlord Vex's turn" in seen(table)


def test_an_alias_outlasts_its_owner():
    table = Table.of(MAYA, HOODED)
    table.do("pick maya", "attack vex crit", "remove vex")
    assert "Vex" not in seen(table) and "Hooded figure leaves the fight" in seen(table)


def test_copies_keep_their_numbers_under_an_alias():
    table = Table.of(MAYA, {**THUGS, "alias": "Monk", "squad": True})
    table.do("remove thug2", "add thug count=2")
    assert names(table) == ["Maya", "Monk 1", "Monk 3", "Monk 4", "Monk 5"]
    table.do('set thug3 alias="Agent 47"')
    assert names(table)[2] == "Agent 47"
    assert "Monk ×2 appear" in seen(table) and "Thug" not in seen(table)


def test_no_two_share_a_name_whatever_their_aliases():
    shades = [{"name": name, "alias": "Shade"} for name in ("Ghoul", "Wight")]
    assert names(Table.of(*shades, "shade 2")) == ["Shade", "Shade 3", "shade 2"]


@pytest.mark.parametrize("order", ["picks", "track"])
def test_a_secret_condition_is_not_named_as_it_begins_works_or_ends(order):
    table = Table.of(MAYA, VEX, order=order, conditions={"curse": "skip, 1 damage, armor 2"})
    table.do("condition maya curse secret")
    assert "curse" not in seen(table, name_kit=True)
    assert "physical" not in seen(table)  # nor is its Armor shown
    table.do(*(["skip vex"] if order == "picks" else ["act 5"] * 3), "clear maya curse")
    assert "curse" not in seen(table, name_kit=True)
    assert "Maya takes 1 Stress" in seen(table) and "Maya loses a turn" in seen(table)


def test_a_hidden_sources_condition_is_secret_until_she_is_revealed():
    table = Table.of(MAYA, VEX, WITCH, conditions=CURSE)
    table.do("use hex on=maya by=witch", "skip maya", "skip vex", "skip witch")
    assert "curse" not in seen(table, name_kit=True) and "Maya takes 1 Stress" in seen(table)
    table.do("reveal witch")
    assert project(table.journal).figures[0].conditions == ("curse",)
    table.do("undo", "clear maya curse")
    assert "curse" not in seen(table, name_kit=True)


def test_shrugging_off_a_hidden_sources_condition_does_not_name_it():
    table = Table.of({**MAYA, "immune": ["poisoned"]}, {**WITCH, "powers": "Hex inflict poisoned"})
    table.do("use hex on=maya by=witch")
    assert "poisoned" not in seen(table)


def test_a_condition_that_was_seen_stays_when_its_source_hides():
    table = Table.of(MAYA, {**WITCH, "hidden": False}, conditions={"curse": "attack -1"})
    projector = Projector(lines=2)
    for command in ["use hex on=maya by=witch", "hide witch", *["skip maya", "skip witch"] * 9]:
        table.do(command)
        view = projector.view(table.journal)
    assert view.figures[0].conditions == ("curse",) and view == project(table.journal, lines=2)


def test_the_gms_text_and_counters_need_the_switch_that_names_gear():
    table = Table.of(MAYA, VEX, conditions=CURSE)
    table.do("condition maya curse", "count maya Doom 1", "drama maya 1")
    for words in ("toad", '["Doom",1]', "Maya: Doom 0 → 1"):
        assert words not in seen(table) and words in seen(table, name_kit=True)
    assert "1 damage a round" in seen(table) and "Drama Points 0 → 1" in seen(table)


def test_nobody_is_still_to_act_in_a_finished_fight():
    table = Table.of(MAYA, VEX, THUGS)
    table.do("pick maya", "finish")
    assert not any(one.turns_left or one.done for one in project(table.journal).figures)


def test_an_alias_holds_for_someone_who_came_and_went_during_a_hidden_turn():
    table = Table.of(MAYA, VEX, WITCH, conditions=CURSE)
    table.do("pick witch force", "add Spy alias=Monk", "remove spy", "end")
    assert "Spy" not in seen(table) and "Monk leaves the fight" in seen(table)


@pytest.mark.parametrize("order", ["picks", "track"])
def test_a_secret_stun_shows_nothing_until_it_costs_a_turn(order):
    table = Table.of({**MAYA, "initiative": 99}, VEX, order=order)
    before = seen(table)
    table.do("condition vex stunned secret")
    assert seen(table) == before


def test_a_condition_typed_in_a_hidden_turn_is_secret_until_she_is_revealed():
    table = Table.of(MAYA, VEX, WITCH, conditions=CURSE)
    table.do("pick witch force", "condition maya curse", "end")
    assert "curse" not in seen(table, name_kit=True)
    table.do("reveal witch")
    assert project(table.journal).figures[0].conditions == ("curse",)
