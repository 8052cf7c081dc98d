import pytest

from tests.support.table import MAYA, ROOK, THUGS, VEX, Table

GRAPNEL = [{"name": "Grapnel", "bonus": 4, "damage": 9}, "Siren (+0 9 sonic)"]


def make(tier=3, started=True, **setup):
    maya = {
        **MAYA,
        "attacks": GRAPNEL,
        "intel": {"vex": 2},
        "gear": ["sonic trap"],
        "drama": 1,
        "intellect": 4,
    }
    rook = {**ROOK, "intel": {"Warlord Vex": 1}}
    vex = {**VEX, "tier": tier, "defense": 16, "vulnerability": "sonic", "stamina": 99}
    table = Table.of(maya, rook, vex, THUGS, rules="gods", **setup)
    if started:
        table.do("pick maya")
    return table


@pytest.fixture
def table():
    return make()


def test_maya_against_vex_rolls_d20_mod_2d4_and_2(table):
    table.do("condition vex suppressed")
    assert "d20 + 4 + 2d4 + 2 vs 16" in table.do("odds vex boost=high-ground intel")
    assert table.attack("vex boost=high-ground intel roll=10 d4=3,2")["total"] == 21
    assert table["Maya"]["intel"] == {"Warlord Vex": 1}


def test_an_exploit_against_tier_four_adds_3d6_and_deals_whole_damage():
    table = make(tier=4)
    assert "d20 + 4 + 3d6" in table.do("odds vex exploit")
    result = table.attack("vex exploit roll=2 d6=5,2,3")
    assert (result["total"], result["damage"], table["Maya"]["gear"]) == (16, 9, [])


@pytest.mark.parametrize(("roll", "intel"), [(11, 2), (12, 3)])
def test_gather_intel_on_tier_three_is_dc_16(roll, intel):
    table = make(started=False)
    log = table.do(f'gather maya vex roll={roll} fact="hates bells"')
    assert "vs DC 16" in log and "(scene 1)" in log
    assert ("hates bells" in log, table["Maya"]["intel"]) == (intel == 3, {"Warlord Vex": intel})


def test_a_fourth_boost_adds_nothing_and_spends_nothing(table):
    log = table.do("attack vex boost=a,b,c d4=1,2,3 intel prep=sonic roll=10")
    assert "= 20 vs" in log and "Not spent: sonic trap and Intel" in log
    assert (table["Maya"]["intel"], table["Maya"]["gear"]) == ({"Warlord Vex": 2}, ["sonic trap"])


@pytest.mark.parametrize(
    ("words", "formula", "intel"),
    [
        ("boost=a:flat,b,c,d", "3d4", (2, 1)),
        ("boost=a:flat,b:flat,c:flat intel", "2 + 2 + 2", (2, 1)),
        ("boost=a,b intel", "2d4 + 2", (1, 1)),
        ("boost=a,b intel=maya,rook", "3d4", (1, 0)),  # for Team Synergy's die
        ("boost=a,b intel=maya,rook prep=sonic", "3d4", (2, 1)),
    ],
)
def test_the_best_three_boosts_count_and_only_they_are_paid_for(table, words, formula, intel):
    assert f"d20 + 4 + {formula} vs" in table.do(f"odds vex {words}")
    table.do(f"attack vex {words}")
    assert tuple(sum(table[name]["intel"].values()) for name in ("Maya", "Rook")) == intel


def test_an_exploit_is_not_spent_on_an_equal():
    table = make(tier=1)
    assert "Not spent: the Exploit" in table.do("attack vex exploit")
    assert table["Maya"]["gear"] == ["sonic trap"]


@pytest.mark.parametrize(("name", "lands"), [("suppressed", True), ("stunned", False)])
def test_covering_fire_suppresses_across_any_gap(name, lands):
    table = make(tier=4)
    assert (table.odds(f"vex inflict={name}")["inflict"] > 0) == lands
    table.do(f"attack vex inflict={name} roll=19")
    assert table["Warlord Vex"]["conditions"] == [name] * lands


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("attack maya by=maya", "attacking themselves"),
        ("contest maya by=maya", "attacking themselves"),
        ("gather maya maya", "on themselves"),
        ("gather rook vex", "Rook is Out"),
        ("gear rook net", "Rook is Out"),
        ("gather maya Warlord Vex tier=1", "tier=3"),
        ("gather maya Warlrod Vex tier=3", "Warlord Vex"),
    ],
)
def test_what_is_unlikely_to_be_meant_needs_force(line, reason):
    table = make(started=False)
    table.do("out rook")
    assert reason in table.refusal(line, forceable=True)
    table.do(f"{line} force")


def test_overdrive_past_the_cap_is_still_spent_for_its_damage():
    table = make(tier=1)
    result = table.attack("vex boost=a,b,c d4=1,2,3 overdrive roll=10")
    assert (result["total"], result["damage"], table["Maya"]["drama"]) == (20, 18, 0)


@pytest.mark.parametrize(
    ("setup", "words", "formula"),
    [
        ("", "boost=high-ground,flanking,HighGround", "d20 + 4 + 1d4 vs"),
        ("", "decrease=darkness,storm:flat", "d20 + 4 − 1d4 vs"),
        ("", "boost=a,b,c,d decrease=e,f,g,h", "d20 + 4 + 3d4 − 3d4 vs"),
        ("condition maya aiming", "boost=aim:flat", "d20 + 4 + 2 vs"),
        ("condition maya afraid", "decrease=fear", "d20 + 4 − 1d4 vs"),
        ("set maya conditions=Suppressed,afraid,dampened", "", "d20 + 4 − 3d4 vs"),
        ("stance all offensive", "adv", "d20 + 4 + 3d4 vs"),
        ("stance all defensive", "dis overdrive", "d20 + 4 + 1d4 − 3d4 vs"),
        ("", "boost=a,b,c exploit=intel", "d20 + 4 + 3d4 + 2d6 vs"),
        ("set vex defense=", "", "vs 14"),
        ("", "vs-mod=2", "vs 18"),
    ],
)
def test_the_stack(table, setup, words, formula):
    table.do(setup or "note -")
    assert formula in table.do(f"odds vex {words}")


def test_sources_count_in_the_ruled_order(table):
    table.do("stance maya offensive", "condition vex suppressed")
    log = table.do("odds vex intel prep=sonic overdrive boost=ledge")
    assert (
        "Boosts 3/3: ledge, Offensive, suppressed · past the cap: Overdrive, Prep and Intel" in log
    )


def test_faces_go_to_boosts_and_then_decreases_and_meeting_defense_hits(table):
    result = table.attack("vex decrease=fog boost=a,b roll=6 d4=4,3,1")
    assert (result["total"], result["hit"]) == (16, True)
    assert "no d20" in table.refusal("attack vex by=maya vs=3")


@pytest.mark.parametrize(
    ("tier", "words", "damage"),
    [
        (1, "roll=19", 9),
        (2, "roll=19", 5),
        (3, "roll=19", 3),
        (4, "roll=19", 0),
        (9, "roll=20", 0),
        (3, "roll=20", 5),
        (2, "roll=20 overdrive", 18),
        (4, "roll=18 vulnerability", 9),
        (4, "roll=19 vulnerability", 18),
        (4, "roll=19 with=siren", 18),
    ],
)
def test_tier_defense(tier, words, damage):
    assert make(tier).attack(f"vex {words}")["damage"] == damage


def test_a_vulnerability_passes_every_immunity_and_an_exploit_only_the_tiers(table):
    table.do("set vex immune=physical")
    assert table.attack("vex exploit roll=18")["damage"] == 0
    assert table.attack("vex by=maya vulnerability invulnerable roll=18")["damage"] == 9


def test_a_tag_narrows_the_gap_for_one_attack_hit_or_miss_and_does_not_stack(table):
    table.do("tag crane", "tag bell force")
    assert table.attack("vex by=maya roll=19")["damage"] == 5
    table.do("tag crane force", "attack vex by=maya miss")
    assert table.attack("vex by=maya roll=19")["damage"] == 3


def test_house_rules():
    rules = {
        "tier_damage": [100, 90],
        "defense_per_tier": 2,
        "exploit_dice": "damage",
        "crit_multiplier": 3,
    }
    table = make(house_rules=rules)
    plain = table.attack("vex roll=20")
    assert (plain["defense"], plain["damage"]) == (20, 25)
    exploited = table.attack("vex by=maya exploit roll=12 d6=1,2")
    assert (exploited["total"], exploited["defense"], exploited["damage"]) == (16, 16, 12)


def test_a_bare_exploit_takes_gear_and_then_intel_once_a_fight(table):
    table.do("attack vex exploit", "attack vex by=maya exploit")
    assert (table["Maya"]["gear"], table["Maya"]["intel"]) == ([], {"Warlord Vex": 1})
    assert "one Exploit" in table.refusal("attack vex by=maya exploit", forceable=True)
    table.do("attack vex by=maya intel")
    assert table["Maya"]["intel"] == {}
    assert "no Intel" in table.refusal("attack vex by=maya intel", forceable=True)


def test_one_intel_or_one_item_cannot_be_spent_twice(table):
    assert "the +2 or the Exploit" in table.refusal("attack vex by=rook intel exploit=intel")
    assert "not both" in table.refusal("attack vex prep=sonic exploit=sonic")


def test_team_synergy(table):
    assert "Synergy" not in table.do("odds vex intel intel=maya")
    assert "Intel, Rook's Intel, Team Synergy" in table.do("odds vex intel=maya,rook")
    table.do("attack vex by=rook intel")
    assert "Synergy" not in table.do("odds vex")
    assert "Team Synergy" in table.do("odds vex exploit=intel")


@pytest.mark.parametrize("option", ["intel", "exploit", "vulnerability"])
def test_equalizers_need_a_single_target(table, option):
    assert "single target" in table.refusal(f"attack villains {option}")


def test_prep_comes_before_the_first_pick_and_gear_can_be_given_later(table):
    assert "before the first" in table.refusal("gear rook net", forceable=True)
    assert "before the first" in table.refusal("gather rook vex", forceable=True)
    table.do("give maya sonic trap rook")
    assert (table["Maya"]["gear"], table["Rook"]["gear"]) == ([], ["sonic trap"])


def test_intel_follows_a_renamed_target(table):
    table.do("rename vex The Usurper", "attack usurper intel")
    assert table["Maya"]["intel"] == {"The Usurper": 1}


def test_the_odds_say_why_a_target_cannot_be_hurt_and_what_would_help():
    log = make(tier=4, assets=["crane"]).do("odds vex")
    assert "Cannot hurt Warlord Vex: Tier gap 3 lets no damage through" in log
    assert (
        "the Vulnerability (sonic), an Exploit (sonic trap), an Exploit (Intel) and tagging crane"
        in log
    )
    assert "with Exploit (sonic trap): Hit 93%" in log
