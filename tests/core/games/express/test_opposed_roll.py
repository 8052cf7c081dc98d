import pytest

from tests.support.table import MAYA, THUGS, VEX, Table

ATTACKS = [
    {"name": "Grapnel", "bonus": 4, "damage": 3},
    {"name": "Mind Spike", "damage": 5, "type": "psychic"},
]
ABILITIES = ["Roll (1)", "Acrobatics (2)", "Iron Mind (3 psychic)"]


def make(**setup):
    maya = {**MAYA, "attacks": ATTACKS, "attack_bonus": 1, "drama": 1, "might": 6}
    table = Table.of(maya, {**VEX, "abilities": ABILITIES}, THUGS, **setup)
    table.do("pick maya")
    return table


@pytest.fixture
def table():
    return make()


@pytest.mark.parametrize(
    ("words", "total", "defense", "damage"),
    [
        ("roll=12 vs=10", 16, 16, 3),  # Agility and the best Ability; the attacker wins the tie
        ("roll=11 vs=10", 15, 16, 0),
        ("roll=14 vs=10 with=mind", 15, 14, 5),  # Will, and attack_bonus
        ("roll=11 vs=10 ability=none", 15, 14, 3),
        ("roll=11 vs=10 ability=roll,iron", 15, 18, 0),
        ("roll=19 vs=1 with=unarmed", 20, 7, 6),
        ("roll=19 vs=1 with=knife", 20, 7, 2),  # a weapon replaces Might even when lower
        ('roll=19 vs=1 with="machine gun"', 20, 7, 5),
        ("roll=1 vs=1 mod=3 vs-mod=-1", 8, 6, 3),  # a natural 1 is only a number
        ("roll=19 vs=20 mod=3", 26, 26, 3),  # and so is a defender's 20
        ("total=17 vs-total=12 damage=9", 17, 12, 9),
        ("roll=3,15 vs=9 adv", 19, 15, 3),
        ("roll=3,15 vs=9,2 dis vs-dis", 7, 8, 0),
        ("roll=3 vs=9,2 adv vs-adv", 7, 15, 0),  # one face is the kept die
        ("roll=3,15 vs=9 overdrive", 19, 15, 6),
        ("roll=19 vs=1 miss", 23, 7, 0),
        ("roll=19 vs=1 invulnerable", 23, 7, 0),
        ("roll=10 vs=9 boost=cover-fire d4=3", 17, 15, 3),
    ],
)
def test_the_roll(table, words, total, defense, damage):
    result = table.attack(f"vex {words}")
    assert (result["total"], result["defense"], result["damage"]) == (total, defense, damage)


def test_ties_can_go_to_the_defender():
    assert not make(house_rules={"ties": "defender"}).attack("vex roll=12 vs=10")["hit"]


def test_a_natural_twenty_always_hits_and_passes_armor_without_wearing_it(table):
    table.do("set vex armor=9")
    result = table.attack("vex roll=20 vs-total=99")
    assert (result["hit"], result["crit"], result["stress"]) == (True, True, 3)
    assert table["Warlord Vex"]["armor"] == {"physical": 9}


def test_a_dropped_twenty_is_no_crit(table):
    assert not table.attack("vex roll=20,5 dis")["crit"]


@pytest.mark.parametrize(
    ("mine", "theirs", "words", "total", "defense"),
    [
        ("offensive", "offensive", "roll=5,15 vs=5,15", 19, 11),
        ("defensive", "defensive", "roll=5,15 vs=5,15", 9, 21),
        ("offensive", "balanced", "roll=5,15 vs=5 adv overdrive", 19, 11),
    ],
)
def test_stances(table, mine, theirs, words, total, defense):
    table.do(f"stance maya {mine}", f"stance vex {theirs}")
    result = table.attack(f"vex {words}")
    assert (result["total"], result["defense"]) == (total, defense)


def test_advantage_and_disadvantage_cancel_however_many_there_are(table):
    table.do("stance maya offensive")
    assert "only 1 d20" in table.refusal("attack vex overdrive dis roll=5,15")


def test_a_change_of_stance_out_of_turn_is_noted(table):
    assert "out of turn" not in table.do("stance maya off")
    assert "out of turn" in table.do("stance vex def")


def test_overdrive_is_spent_on_a_miss_and_needs_a_point(table):
    table.attack("vex overdrive miss")
    assert table["Maya"]["drama"] == 0
    assert "no Drama Point" in table.refusal("attack vex by=maya overdrive", forceable=True)


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("roll=21", "no face 21"),
        ("roll=0", "no face 0"),
        ("roll=3,4", "only 1 d20"),
        ("d4=2", "no d4"),
        ("d6=2", "no d6"),
        ("boost=a d4=5", "no face 5"),
        ("boost=a total=9 d4=2", "no d4"),
        ("roll=3 total=9", "not both"),
        ("roll=3 roll=4", "twice"),
        ("miss crit", "both"),
        ("with=laser", "no attack or weapon"),
        ("ability=flight", "no Ability"),
        ("vulnerability", "no Vulnerability"),
        ("overdirve", "did you mean 'overdrive'"),
        ("rol=3", "did you mean 'roll'"),
    ],
)
def test_a_refused_attack_spends_nothing(table, words, reason):
    assert reason in table.refusal(f"attack vex {words}", forceable=False)


@pytest.mark.parametrize("helpless", ["out vex", "set vex object=yes"])
def test_the_helpless_are_always_hit(table, helpless):
    table.do(helpless)
    result = table.attack("vex roll=1")
    assert (result["hit"], result["crit"], result["defense"]) == (True, False, None)
    assert "no d20" in table.refusal("attack vex by=maya vs=3")


@pytest.mark.parametrize(
    ("level", "suggested"), [("3", True), ("2", False), ("psychic:5", False), ("physical:4", True)]
)
def test_power_level_only_suggests_invulnerability(table, level, suggested):
    table.do(f"set vex power_level={level}")
    assert ("rule them invulnerable" in table.do("attack vex roll=19 vs=1")) == suggested
    assert table["Warlord Vex"]["stamina"] == 27


def test_stress_is_reported_whole_beyond_the_stamina_left(table):
    assert table.attack("thug1 crit damage=10")["stress"] == 10


def test_an_area_attack_is_one_roll_and_one_overdrive_against_each_defense(table):
    data = table.answer("attack thug* overdrive roll=10 vs=5,19,_ damage=1").data
    assert [(one["total"], one["damage"]) for one in data["attacks"][:2]] == [(14, 2), (14, 0)]
    assert data["attack"] == data["attacks"][0]
    assert table["Maya"]["drama"] == 0


def test_an_area_attack_shares_the_dice_that_scuffle_rolls_and_spares_the_attacker(table):
    attacks = table.answer("attack all boost=a,b damage=10d6 crit").data["attacks"]
    assert len(attacks) == 4
    assert len({(one["total"], one["damage"]) for one in attacks}) == 1


def test_a_contest_does_no_damage_and_leaves_its_condition_only_on_a_win(table):
    table.do("contest vex roll=11 vs=10 inflict=grappled")
    assert table["Warlord Vex"]["conditions"] == []
    table.do("contest vex by=maya stat=will roll=8 vs=10 inflict=stunned for=1")
    assert (table["Warlord Vex"]["conditions"], table["Warlord Vex"]["stamina"]) == (
        ["stunned"],
        30,
    )


def test_the_log_shows_every_die(table):
    table.do("stance vex offensive")
    log = table.do("attack vex roll=11 vs=13,6")
    assert "d20 11 +4 = 15 vs d20 6 (13 dropped; Disadvantage: Offensive target)" in log
    assert "+4 Agility +2 Acrobatics = 12. HIT" in log
