"""Auras, forms, summonses, drain, saves, and uses that come back."""

from pathlib import Path

import pytest

from core.model.printing import effects_text, field_text
from tests.support.dice import loaded, with_dice
from tests.support.table import Table, write

MERCY = {"name": "Mercy", "side": "heroes", "stamina": 20, "attacks": "Blade +0 5"}
ROOK = {"name": "Rook", "side": "heroes", "stamina": 20}
VEX = {"name": "Vex", "stamina": 30, "attacks": "Axe +0 4"}
SHADE = {"name": "Shade", "side": "heroes", "stamina": 3, "arrives": "summoned"}
WOLF = {"wolf": {"might": 3, "agility": 2, "attacks": "Bite +6 7"}}


def table_with(*powers, **setup):
    return Table.of({**MERCY, "powers": list(powers)}, ROOK, VEX, SHADE, **setup)


@pytest.mark.parametrize("ending", ["out mercy", "remove mercy", "set mercy side=villains"])
def test_an_aura_holds_for_others_while_its_owner_is_up(ending):
    table = table_with("Bastion aura allies inflict shielded")
    assert [one["conditions"] for one in table.state["combatants"]] == [[], ["shielded"], []]
    assert table.do("add Ann side=heroes").count("Bastion reaches Ann") == 1
    assert table.do(ending).count("no longer reaches Rook and Ann") == 1
    assert table["Rook"]["conditions"] == []


def test_an_auras_armor_stays_worn_and_a_condition_of_its_name_outlasts_it():
    table = table_with("Bastion aura allies inflict shielded")
    table.do("damage rook 5", "set rook might=1", "save s.yaml")
    assert table["Rook"]["armor"] == Table.open("s.yaml")["Rook"]["armor"] == {"physical": 1}
    assert "Bastion" in table.refusal("clear rook shielded")
    table.do("condition rook shielded 1 round", "out mercy")
    assert table["Rook"]["conditions"] == ["shielded"]


def test_a_form_changes_the_stats_and_attacks_that_rolls_read():
    table = table_with("Wolf Form self inflict wolf", conditions=WOLF)
    table.do("use wolf form by=mercy")
    assert table.attack("vex by=mercy roll=10 vs=1")["total"] == 16
    assert table.attack("mercy by=vex roll=1 vs=10")["defense"] == 12
    assert table.answer("contest vex by=mercy roll=10 vs=1").data["contest"]["total"] == 13
    table.do("clear mercy wolf")
    assert table.attack("vex by=mercy roll=10 vs=1")["total"] == 10


def test_a_condition_gives_armor_by_type_and_powers():
    thorns = {"name": "Thorns", "when": "is hit", "damage": 2, "target": "attacker"}
    table = table_with(conditions={"briars": {"armor": {"psychic": 3}, "powers": [thorns]}})
    table.do("condition rook briars", "damage rook 4 psychic", "attack rook by=vex crit")
    assert (table["Rook"]["armor"], table["Vex"]["stamina"]) == ({"psychic": 2}, 28)


@pytest.mark.parametrize(
    "ending", ["out mercy", "condition mercy stunned", "use hex by=mercy on=vex", "remove mercy"]
)
def test_what_is_sustained_ends(ending):
    table = table_with("Call summon 2 Shade sustained", "Hex inflict prone sustained")
    table.do("use call by=mercy")
    assert table.names[-2:] == ["Shade 1", "Shade 2"] and table.state["waiting"] == []
    table.do(ending)
    assert not any("Shade" in name for name in table.names)


@pytest.mark.parametrize("order", ["picks", "track"])
def test_a_duration_sends_a_summons_away(order):
    table = table_with("Call summon Shade for 2 rounds", order=order)
    table.do("use call by=mercy", "wait")
    assert "Shade 1" in table.names
    table.do("wait")
    assert "Shade 1" not in table.names


def test_a_summons_may_come_from_a_roster_and_is_on_its_owners_side():
    table = table_with("Call summon Fen Poacher")
    table.do("use call by=mercy")
    assert table["Fen Poacher"]["side"] == "heroes"


def test_the_party_remembers_uses_until_a_rest_and_never_gains_a_summons():
    mercy = {**MERCY, "powers": ["Call summon Shade once per rest", "Mend heal 1 once"]}
    write(mercy, SHADE, path="party.yaml")
    table = Table.of(VEX, party="party.yaml")
    table.do("use call by=mercy", "use mend by=mercy", "party save")
    assert "Shade 1" not in Path("party.yaml").read_text()
    table.do("next-encounter fight.yaml")
    for next_time in (table, Table.open("fight.yaml")):
        assert next_time.names == ["Mercy", "Vex"]
        assert next_time["Mercy"]["uses"] == {"Call": 0, "Mend": 1}
        next_time.do("rest mercy", "use call by=mercy")
        assert next_time.names[-1] == "Shade 1"


@pytest.mark.parametrize(("share", "stamina"), [("half", 11), ("all", 13)])
def test_drain_heals_by_the_stamina_that_was_lost(share, stamina):
    vampire = {**MERCY, "stress": 10, "attacks": f"Siphon +0 9 drain {share}"}
    table = Table.of(vampire, {**VEX, "stamina": 3, "temp": 2})
    table.do("attack vex by=mercy crit")
    assert table["Mercy"]["stamina"] == stamina


@pytest.mark.parametrize("words", ["save ends", "save=11"])
def test_a_save_is_rolled_as_each_of_their_turns_ends(words):
    table = table_with()
    table.do(f"condition mercy prone {words}", "pick mercy")
    assert "prone ends" not in with_dice(table, "end", [10])
    assert "prone ends" in with_dice(table, "end", [11])


@pytest.mark.parametrize("order", ["picks", "track"])
def test_a_stun_that_a_save_ends_does_not_stop_the_fight(order):
    table = Table.of({**MERCY, "attacks": "Daze +0 0 inflict stunned save ends"}, VEX, order=order)
    table.do("attack vex by=mercy crit")
    with loaded(lambda sides: sides):
        table.do("out mercy")
    assert table["Vex"]["conditions"] == []


def test_recharge_on_a_die_is_rolled_as_each_of_their_turns_starts():
    table = Table.of({**MERCY, "attacks": "Breath +0 3 recharge 5-6"}, VEX)
    table.do("attack vex by=mercy")
    assert "recharging" in table.refusal("attack vex by=mercy")
    assert "ready again" not in with_dice(table, "pick mercy", [4])
    assert "ready again" in with_dice(table, "pick mercy", [5])


@pytest.mark.parametrize(
    ("trigger", "order"),
    [
        ({"at": 2, "every": 2, "do": ["damage vex 1"]}, "picks"),
        ("round 2 every 2 rounds: damage vex 1", "track"),
    ],
)
def test_a_trigger_repeats(trigger, order):
    table, seen = table_with(triggers=[trigger], order=order), []
    for _ in range(5):
        table.do("wait")
        seen.append(table["Vex"]["stamina"])
    assert seen == [29, 29, 28, 28, 27]


@pytest.mark.parametrize(
    "power",
    [
        "Thorns when hit 2 damage to attacker",
        "Burn when damaged 1d4 fire damage to attacker asks",
        "Interpose guards allies once per round",
        "Riposte when missed strike Blade to attacker recharge 1",
        'Gasp when goes out damage 1d6 to enemies say "He falls" automatic',
        "Bastion aura allies inflict shielded",
        "Call summon 2 Shade sustained for 3 rounds",
        "Web inflict prone save 13 recharge 5-6",
    ],
)
def test_a_short_form_is_written_so_that_it_reads_back(power):
    powers = table_with(power).fight.by_name()["Mercy"].sheet.powers
    text = field_text("powers", powers)
    assert not text.startswith("[")
    assert table_with(text).fight.by_name()["Mercy"].sheet.powers == powers


def test_a_form_is_defined_in_its_short_form():
    table = table_with(conditions={"wolf": {**WOLF["wolf"], "armor": {"cold": 2}, "save": 12}})
    wolf = table.fight.setup.conditions["wolf"]
    table.do(f'define dog does="{effects_text(wolf)}"')
    assert table.fight.setup.conditions["dog"] == wolf


def test_a_strike_in_a_form_is_made_with_the_forms_attack():
    riposte = "Riposte when missed strike blade to attacker automatic"
    table = table_with(riposte, conditions=WOLF)
    assert "Mercy → Vex, Bite" in table.do("condition mercy wolf", "attack mercy by=vex miss")


def test_going_out_is_answered_once_for_each_fall_and_names_whom_it_harms():
    table = table_with("Gasp when goes out 2 damage to enemies")
    assert "Vex takes" in table.do("out mercy")
    table.do("dead mercy", "out mercy")
    assert table["Vex"]["stamina"] == 28


def test_a_shield_that_the_odds_count_is_not_said_to_be_left_out():
    table = table_with("Shield when attacked inflict force field 1 turn self 2 uses")
    assert "Not counted" in table.do("odds mercy by=vex")
    assert "Not counted" not in table.do("odds mercy by=vex answer=mercy")


def test_a_drain_needs_stamina_to_heal():
    assert "stamina" in table_with().refusal('add Tick attacks="Bite +1 2 drain all"')


@pytest.mark.parametrize("ending", [["out mercy", "revive mercy"], ["use call by=mercy"]])
def test_what_is_sustained_ends_on_someone_who_has_left_too(ending):
    table = table_with("Call summon 2 Shade sustained", "Hex inflict prone sustained")
    table.do("use hex by=mercy on=vex", "leave vex", *ending, "return vex")
    assert table["Vex"]["conditions"] == []
