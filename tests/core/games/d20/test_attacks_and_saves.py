"""A d20 against AC, saving throws, and what happens at 0 hit points."""

import icepool
import pytest

from core.players.projection import project
from core.players.wording import plain_view
from tests.support.dice import loaded
from tests.support.table import Table

ARIA = {"name": "Aria", "side": "heroes", "hp": 18, "ac": 16, "initiative": 20, "saves": {"dex": 5}}
ARIA["attacks"] = [
    "Rapier +5 1d8+3 piercing",
    "Bow +5 1d6+3 piercing ranged",
    "Blast 3d6 fire dc 13 dex half area",
    "Bind dc 13 wis inflict paralyzed until save sustained",
    "Sting +5 1d4 piercing dc 11 con then 2d4 poison half",
]
BRAN = {"name": "Bran", "side": "heroes", "hp": 12, "ac": 10, "initiative": 5}
DRAKE = {"name": "Drake", "hp": 30, "ac": 15, "initiative": 10, "saves": {"dex": 2, "con": 1}}
DRAKE |= {"resist": "cold", "vulnerability": "thunder", "multiattack": ["Bite", "Claw", "Claw"]}
DRAKE["attacks"] = [
    "Bite +7 1d10+4 piercing + 1d6 fire",
    "Claw +7 1d6+4 slashing",
    "Tail +7 4 bludgeoning 3 uses per round shares Legendary",
    "Wings 2 bludgeoning dc 13 dex 3 uses per round shares Legendary spends 2",
]
d20, d = icepool.d20, icepool.d


@pytest.fixture
def table():
    return Table.of(ARIA, BRAN, DRAKE, rules="d20")


def harm(die, bonus, ac, dice, flat=0, follows=0):
    """The rule, written again for icepool."""

    def on(face):
        if face == 20:
            return dice + dice + flat + follows
        return dice + flat + follows if face > 1 and face + bonus >= ac else 0

    return die.map(on)


def saved(bonus, dc, dice):
    return d20.map(lambda face: dice // 2 if face + bonus >= dc else dice)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("", harm(d20, 5, 15, d(8), 3)),
        ("adv", harm(d20.highest(2), 5, 15, d(8), 3)),
        ("dis", harm(d20.lowest(2), 5, 15, d(8), 3)),
        ("adv dis", harm(d20, 5, 15, d(8), 3)),
        ("cover=5", harm(d20, 5, 20, d(8), 3)),
        ("mod=30", harm(d20, 35, 15, d(8), 3)),
        ("mod=-30", harm(d20, -25, 15, d(8), 3)),
        ("with=blast", saved(2, 13, 3 @ d(6))),
        ("with=blast cover=2", saved(4, 13, 3 @ d(6))),
        ("with=sting", harm(d20, 5, 15, d(4), follows=saved(1, 11, 2 @ d(4)))),
    ],
)
def test_the_odds_are_icepools(table, words, expected):
    table.do("damage drake 21")
    odds = table.odds(f"drake {words}")
    assert odds["stress"] == pytest.approx(float(expected.mean()))
    assert odds["out"] == pytest.approx(float(expected.probability(">=", 9)))


def test_the_odds_of_a_whole_multiattack_are_icepools(table):
    table.do("end")
    claw = harm(d20, 7, 16, d(6), 4)
    expected = harm(d20, 7, 16, d(10) + d(6), 4) + claw + claw
    whole = table.answer("odds aria").data["multiattack"]
    assert whole["attacks"] == ["Bite", "Claw", "Claw"]
    assert whole["stress"] == pytest.approx(float(expected.mean()))
    assert whole["out"] == pytest.approx(float(expected.probability(">=", 18)))


@pytest.mark.parametrize(
    ("words", "hit"),
    [("roll=10", True), ("roll=9", False), ("roll=1 mod=30", False), ("roll=20 mod=-30", True)],
)
def test_it_meets_the_ac_but_for_a_1_or_a_20(table, words, hit):
    assert table.attack(f"drake {words}")["hit"] is hit


def test_a_crit_doubles_the_dice_and_not_the_modifier(table):
    with loaded(lambda sides: 4):
        assert table.attack("drake roll=20")["stress"] == 4 + 4 + 3


@pytest.mark.parametrize(("typed", "left"), [("7 cold", 27), ("7 thunder", 16), ("7 fire", 23)])
def test_resistance_halves_and_vulnerability_doubles(table, typed, left):
    table.do(f"damage drake {typed}")
    assert table["Drake"]["stamina"] == left


def test_only_a_magical_weapon_passes_what_stops_the_others(table):
    table.do("set drake nonmagical=resist", "damage drake 8 slashing")
    table.do("damage drake 8 slashing magical", "damage drake 2 fire")
    assert table["Drake"]["stamina"] == 30 - 4 - 8 - 2


def test_one_roll_of_damage_serves_every_save(table):
    table.do("attack drake,bran with=blast vs=11,12 damage=9")
    assert (table["Drake"]["stamina"], table["Bran"]["stamina"]) == (26, 3)


def test_a_hit_on_a_save_means_that_they_failed(table):
    assert table.attack("drake with=blast vs=10")["hit"] is True


def test_a_multiattack_is_one_action_of_its_own_attacks(table):
    table.do("end", "attack aria with=claw miss", "attack bran with=bite miss")
    assert "Claw left" in table.refusal("attack aria with=bite", forceable=True)
    table.do("attack aria with=claw miss")
    table.refusal("attack aria with=claw", forceable=True)


def test_legendary_actions_share_their_uses_and_come_back_each_round(table):
    table.do("attack aria by=drake with=wings", "attack aria by=drake with=tail miss")
    assert "used up" in table.refusal("attack aria by=drake with=tail")
    table.do("end", "end", "end", "attack aria by=drake with=tail")


def test_a_save_is_repeated_as_their_turns_end(table):
    table.do("attack drake with=bind vs=2")
    with loaded(lambda sides: 12):
        assert "saves to end paralyzed" in table.do("end")
    assert (table["Drake"]["conditions"], table.state["active"]) == (["paralyzed"], "Bran")
    with loaded(lambda sides: 13):
        table.do("end", "end")
    assert table["Drake"]["conditions"] == []


@pytest.mark.parametrize(("face", "kept"), [(10, ["paralyzed"]), (9, [])])
def test_damage_calls_for_a_save_to_sustain_a_power(table, face, kept):
    table.do("attack drake with=bind vs=2")
    with loaded(lambda sides: face):
        table.do("damage aria 4")
    assert table["Drake"]["conditions"] == kept


@pytest.mark.parametrize(
    ("command", "weapon", "hit", "crit"),
    [
        ("condition drake prone", "rapier", 1 - 0.45**2, 1 - 0.95**2),
        ("condition drake prone", "bow", 0.55**2, 0.05**2),
        ("condition drake paralyzed", "rapier", 1 - 0.45**2, 1 - 0.45**2),
        ("condition drake paralyzed", "blast", 1, 0),
        ("condition drake restrained", "blast", 0.75, 0),
        ("condition drake invisible", "rapier", 0.55**2, 0.05**2),
        ("condition aria poisoned", "rapier", 0.55**2, 0.05**2),
        ("count aria Exhaustion 3", "rapier", 0.55**2, 0.05**2),
    ],
)
def test_conditions_change_the_roll(table, command, weapon, hit, crit):
    table.do(command)
    odds = table.odds(f"drake with={weapon}")
    assert (odds["hit"], odds["crit"]) == pytest.approx((hit, crit))


def test_at_0_a_foe_is_dead_and_a_hero_is_dying(table):
    assert "OUT" not in table.do("damage drake 30")
    table.do("damage bran 23")
    assert (table["Drake"]["dead"], table["Bran"]["dead"]) == (True, False)
    assert table["Bran"]["conditions"] == ["unconscious"]


def test_massive_damage_kills(table):
    table.do("damage bran 24")
    assert table["Bran"]["dead"]


@pytest.mark.parametrize(
    ("faces", "dead", "stamina", "stable"),
    [
        ([10, 9, 10, 19], False, 0, True),
        ([9, 1], True, 0, False),
        ([9, 9, 20], False, 1, False),
    ],
)
def test_death_saves(table, faces, dead, stamina, stable):
    table.do("damage bran 12")
    for face in faces:
        table.do("end", "end", f"death-roll bran total={face}")
        if table.state["active"] == "Bran":
            table.do("end")
    bran = table["Bran"]
    assert (bran["dead"], bran["stamina"], "stable" in bran["conditions"]) == (
        dead,
        stamina,
        stable,
    )


def test_a_hit_on_the_dying_is_two_failures_and_healing_wipes_them(table):
    table.do("damage bran 12", "end", "attack bran with=claw roll=15,15 damage=1")
    assert table["Bran"]["counters"] == {"Failures": 2}
    table.do("heal bran 3")
    assert (table["Bran"]["counters"], table["Bran"]["conditions"]) == ({}, ["prone"])


def test_the_log_has_the_games_words_and_leaves_the_gms_alone(table):
    table.do('rename drake "Stress Eater"')
    log = table.do("damage stress 3")
    assert "Stress Eater" in log and "Hit points 30 → 27" in log and "Stamina" not in log


def test_an_amendment_keeps_the_saves_that_were_rolled(table):
    first = table.do("attack drake with=blast")
    table.do("end", "insert 1 note hello")
    assert first in "\n".join([table.do("undo"), table.do("undo", "undo", "redo")])


def test_a_power_answers_a_hit(table):
    table.do('set drake powers="Barbs when hit 2 damage to attacker"', "attack drake roll=15")
    assert table["Aria"]["stamina"] == 16


def test_a_tick_of_two_types_is_one_failure(table):
    table.do('define seared damage="1 fire + 1 acid"', "damage bran 12", "condition bran seared")
    table.do("end", "end", "death-roll bran total=15", "end")
    assert table["Bran"]["counters"] == {"Successes": 1, "Failures": 1}


def test_cover_counts_in_all_of_a_multiattack(table):
    table.do("end")
    covered, harder = (table.answer(f"odds aria {one}=5") for one in ("cover", "vs-mod"))
    assert covered.data["multiattack"] == harder.data["multiattack"]


def test_a_sign_adds_to_an_ac(table):
    table.do("set drake ac=+2")
    assert table.odds("drake")["hit"] == pytest.approx(0.45)


def test_whoever_is_healed_from_0_is_still_prone(table):
    table.do("damage bran 12", "heal bran 5")
    assert table["Bran"]["conditions"] == ["prone"]


def test_the_dead_regain_nothing(table):
    table.do("damage bran 24")
    assert "dead" in table.refusal("heal bran 4")


def test_a_bare_amount_is_no_nonmagical_weapon(table):
    table.do("set drake nonmagical=immune", "damage drake 11")
    assert table["Drake"]["stamina"] == 19


def test_a_crit_is_not_rolled_with_too_few_dice(table):
    assert "twice" in table.refusal("damage drake 2d6 crit")


def test_an_attack_needs_a_bonus_or_a_dc(table):
    assert "powers" in table.refusal('set aria attacks="Magic Missile 3d4+3 force"')


def test_a_legendary_action_is_for_the_turns_of_others(table):
    table.do("end")
    table.refusal("attack aria with=tail", forceable=True)


@pytest.mark.parametrize(("face", "left"), [(2, 2), (19, 3)])
def test_legendary_resistance_is_spent_only_on_a_failure(table, face, left):
    table.do('set drake powers="Legendary Resistance 3 uses per rest free"')
    assert table.attack(f"drake with=bind vs={face} resisted")["hit"] is False
    assert table["Drake"]["uses"]["Legendary Resistance"] == left


def test_a_saving_throw_by_itself(table):
    assert "d20 10 +5 Dex = 15 vs DC 15, and succeeds" in table.do(
        "saving-throw aria dex 15 roll=10"
    )
    assert "'saving-throw aria dex 15'" in table.refusal("save aria dex 15")


def test_the_condition_concentrating_calls_for_the_save_too(table):
    table.do("condition aria concentrating")
    with loaded(lambda sides: 9):
        table.do("damage aria 4")
    assert table["Aria"]["conditions"] == []


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("add Ogre hp=9 armor=15", "'ac'"),
        ('set drake attacks="Breath 2d6 fire dc 13 dex recharge 5"', "5-6"),
        ('set drake resist="nonmagical weapons"', "nonmagical: resist"),
        ("condition aria exhaustion 2", "counters=Exhaustion:2"),
        ("condition drake invis", "invisible"),
        ("condition drake conc", "concentrating"),
        ("condition bran stabilized", "stable"),
    ],
)
def test_a_habit_of_the_table_is_not_played_as_something_else(table, command, advice):
    assert advice in table.refusal(command)


def test_a_dc_needs_no_space(table):
    table.do('set drake attacks="Breath 4 fire DC13 dex"', "attack bran by=drake with=breath vs=12")
    assert table["Bran"]["stamina"] == 8


def test_death_saves_can_be_counted_by_hand(table):
    table.do("damage bran,aria 18", "count bran failures 2", "death-roll bran total=5")
    assert table["Bran"]["dead"]
    table.do("count aria Successes 3")
    assert "stable" in str(table["Aria"]["conditions"])


def test_the_players_can_follow_death_saves(table):
    table.do("count bran Doom 1", "damage bran 12", "death-roll bran total=8")
    seen = plain_view(project(table.journal))
    assert "Bran fails a save against death (8)" in seen
    assert "Failures 1" in seen and "Doom" not in seen


def test_both_sheets_say_who_keeps_a_spell_up(table):
    table.do("attack drake with=bind vs=1")
    shown = table.do("show")
    assert "sustained by Aria" in shown and "sustaining Bind" in shown


def test_an_amended_save_is_told_as_a_save(table):
    table.do("attack drake with=blast vs=1 damage=8")
    assert "a successful save" in table.do("amend 1 attack drake with=blast vs=20 damage=8")


def test_only_here_could_a_negative_initiative_be_a_bonus(table):
    assert "d20-2" in table.refusal("add Zombie hp=22 initiative=-2")
    table.do("initiative drake=-1")
    assert table["Drake"]["initiative"] == -1


def test_a_rest_wipes_the_death_saves(table):
    table.do("damage bran 12", "death-roll bran total=5", "rest bran")
    assert table["Bran"]["counters"] == {}


def test_a_stable_hero_stays_so_until_hurt_again(table):
    table.do("damage bran 12", "condition bran stable", "next-encounter fight.yaml")
    assert "stable" in table["Bran"]["conditions"]
    table.do("damage bran 1")
    assert table["Bran"]["counters"] == {"Failures": 1}
    table.do("condition bran stable", "clear bran stable")
    assert "stable" not in table["Bran"]["conditions"]


@pytest.mark.parametrize("save", ["save=13:dex", "save=dex:13", 'save="DC 13 dexterity"'])
def test_a_condition_can_be_given_a_save_against_a_dc(table, save):
    assert "until a DC 13 Dex save" in table.do(f"condition drake frightened {save}")
    log = table.do("end", "end")
    assert "saves to end frightened" in log and "+2 Dex" in log and "vs DC 13" in log


def test_a_game_without_saving_throws_refuses_a_dc():
    table = Table.of({"name": "Vex", "stamina": 9})
    assert "save=13" in table.refusal("condition vex stunned save=13:dex")


def test_the_defenders_edges_count_once_where_a_save_follows_a_hit(table):
    log = table.do("attack drake with=sting roll=19 vs=5,6 vs-adv vs-mod=3")
    attack, save = (line for line in log.splitlines() if "→ Drake" in line)
    assert "+3 GM" in attack and "dvantage" not in attack
    assert "+3 GM" not in save and "Advantage" in save


def test_an_amendment_does_not_call_an_old_hit_new_because_a_save_follows_it(table):
    table.do("attack drake with=sting roll=18 vs=19")
    assert "now hits" not in table.do("amend 1 attack drake with=sting roll=17 vs=19")


def test_a_blessings_die_counts_in_all_of_a_multiattack(table):
    table.do("end")
    odds = table.answer("odds aria mod-die=1d4").data
    each = [table.odds(f"aria with={name} mod-die=1d4") for name in odds["multiattack"]["attacks"]]
    assert odds["multiattack"]["stress"] == pytest.approx(sum(one["stress"] for one in each))
