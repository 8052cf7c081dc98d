"""Heroes & Hardships' own dice and wounds."""

import random

import icepool
import pytest

from core.lines import plain
from tests.support.dice import loaded, with_dice
from tests.support.table import Table

LOCATION_LOS = {"head": 5, "torso": 0, "arm": -3, "leg": -3}
LOCATION_OF_FACE = dict(enumerate(["arm"] * 2 + ["torso"] * 5 + ["leg"] * 2 + ["head"], start=1))
TITHON = {
    "name": "Tithon",
    "side": "heroes",
    "wound_level": 15,
    "defense": 12,
    "armor": 2,
    "initiative": 30,
    "pools": {"dodge": "4k2", "resilience": "5k3", "falter": "4k3", "climb": "5k3", "lore": "3k3"},
    "attacks": [{"name": "Warhammer", "pool": "5k3", "damage": 5, "type": "bludgeoning"}],
}
BARE = {"name": "Wren", "side": "heroes", "wound_level": 15, "defense": 12, "initiative": 1}
ORC = {
    "name": "Orc",
    "wound_level": 11,
    "defense": 10,
    "initiative": 20,
    "attacks": ["Axe 4k3 5", "Bow 4k3 3 ranged", "Javelin 4k3 3 thrown"],
}


def pooled(*cast, **setup):
    return Table.of(*(cast or (TITHON, ORC, BARE)), rules="hardships", resolve="pool", **setup)


@pytest.fixture
def table():
    return pooled()


def plan(table, words):
    """The line of the odds that says what would be rolled against what."""
    return table.do(f"odds {words}").splitlines()[0]


def test_a_check_while_hurt(table):
    table.do("count tithon Injuries 1", "count tithon Wounds 1")
    assert with_dice(table, "skill tithon climb benefits=1 vs=20", [10, 6, 8, 7, 4, 3, 1, 4]) == (
        "Tithon, climb: 5k3 with 1 Benefit (GM) [10+6 8 7 | 4 3 1] − 1 Hardship (Wounds) [4] "
        "−3 Injuries = 24 vs 20: succeeds with 4 LoS"
    )


def test_untrained_tens_do_not_explode_even_with_a_benefit_but_a_hardship_does(table):
    assert with_dice(table, "skill tithon lore hardships=1", [10, 6, 2, 10, 3]).endswith("= 5")
    assert with_dice(table, "skill tithon lore benefits=1", [10, 6, 2, 1]).endswith("= 18")


@pytest.mark.parametrize(
    ("los", "location", "harm"),
    [(12, "torso", "injury"), (12, "head", "wound"), (8, "torso", "injury"), (8, "arm", "none"),
     (7, "torso", "injury"), (6, "torso", "none"), (15, "torso", "wound"), (30, "torso", "mortal")],
)  # fmt: skip
def test_thresholds(table, los, location, harm):
    result = table.attack(f"wren by=orc total={7 + los} location={location}")
    assert (result["los"], result["harm"]) == (los + LOCATION_LOS[location], harm)
    counters = table["Wren"]["counters"]
    assert counters == {"none": {}, "injury": {"Injuries": 1}}.get(harm, {"Wounds": 1})


def test_an_exchange_with_both_totals_called(table):
    log = table.do("attack tithon by=orc total=27 react=parry vs-total=14 location=torso falter=16")
    assert log.splitlines() == [
        "Tithon reacts: Block/Parry, 1 AP (0 → 1)",
        "Orc → Tithon, Axe: 27 (called) vs Block/Parry 14 (called). HIT",
        "  by 13 + 5 physical − armor 2, torso = 16 LoS: a Wound (15 LoS or more)",
        "Tithon: Wounds +1 (0 → 1)",
        "Tithon: Falter Roll 16 (called), needing 16: passes",
    ]
    assert table["Tithon"]["armor"] == {"physical": 2}
    assert "Stress" not in table.do("summary") + table.do("show")


def test_base_defense_is_a_floor_and_ties_are_a_house_rule(table):
    blow = "tithon by=orc total=12 react=dodge vs-total=3"
    assert (table.attack(blow)["defense"], table.attack(blow)["hit"]) == (12, True)
    table.do("encounter ties=defender")
    assert not table.attack(blow)["hit"]
    table.do("encounter defense_floor=no")
    assert table.attack(blow)["defense"] == 3


def test_the_location_die_and_the_range_dice(table):
    log = with_dice(table, "attack wren by=orc with=bow range=2 total=30", [10, 3, 8])
    assert "Base Defense 12 +10(d10) range +3(d10) range = 25" in log and "right leg −3" in log
    assert "vs Base Defense 12 + 1d10;" in plan(table, "wren by=orc with=bow")
    table.do("encounter location=digit")
    assert table.attack("wren by=orc total=20")["location"] == "head"


def test_a_roll_with_no_pool_asks_for_its_total(table):
    assert "give total=" in table.refusal("attack orc by=wren")
    assert "give vs-total=" in table.refusal("attack wren by=orc react=parry")
    assert "use total=" in table.refusal("attack orc roll=12")
    assert "resolve: pool" in Table.of(TITHON, ORC, rules="hardships", resolve="stack").refusal(
        "attack orc by=tithon benefits=1"
    )


def test_a_wound_past_the_threshold_calls_for_a_death_roll_and_gives_an_injury(table):
    table.do("count tithon Wounds 2")
    assert "needing 16: passes" in table.do("damage tithon 17 death=16 falter=15")
    assert table["Tithon"]["counters"] == {"Wounds": 3, "Injuries": 1}
    assert "5k3, 2 Hardships (Wounds), −3 Injuries vs" in plan(table, "orc")
    assert "By the rules, Tithon is dead" in table.do("damage tithon 17 death=15")
    assert (table["Tithon"]["out"], table["Tithon"]["dead"]) == (True, True)


def test_scuffles_death_roll_has_no_penalties_and_its_falter_roll_has(table):
    log = with_dice(table, "damage tithon 32", [9, 9, 9, 1, 1, 5, 5, 5, 1, 2])
    assert "Death Roll 5k3 [9 9 9 | 1 1] +15 Wound Level = 42, needing 31: passes" in log
    assert "− 1 Hardship (Wounds) [2] +15 Wound Level = 28, needing 30: FAILS" in log
    assert "faltering until AP 5" in log


def test_twice_the_mortality_threshold_kills_outright_and_out_at_needs_no_roll():
    table = pooled(TITHON, {**ORC, "out_at": 1})
    assert "Roll" not in table.do("damage tithon 62") + table.do("damage orc 11")
    assert table["Tithon"]["out"] and table["Orc"]["out"]


def test_a_roll_that_is_due_waits_through_a_save_until_it_is_made(table):
    assert "Falter Roll is due, and must reach 15" in table.do("damage wren 15")
    assert "Death Roll is due" in table.do("damage tithon 32 ask")
    table.do("save now.yaml")
    table = Table.open("now.yaml")
    assert "Falter Roll due (15+)" in table.do("show")
    assert "give total=" in table.refusal("falter-roll wren")
    table.do(
        "falter-roll wren total=14", "death-roll tithon total=40 ask", "falter-roll tithon waive"
    )
    assert table["Wren"]["conditions"] == ["faltering"] and "due" not in table.do("show")


def test_a_counterstrike_that_wins_hits_the_attacker(table):
    assert "4k3, 2 Hardships (Counterstrike), or" in plan(table, "orc react=counter")
    data = table.answer("attack orc total=10 react=counter vs-total=20 location=torso").data
    assert (data["attack"]["hit"], data["counterstrike"]["los"]) == (False, 13)
    assert (table["Tithon"]["counters"], table["Orc"]["ap"]) == ({"Injuries": 1}, 3)


def test_an_opportunity_attack_costs_its_ap_and_faces_base_defense(table):
    words = "tithon by=orc action=opportunity"
    assert "4k3, 1 Hardship (Opportunity Attack) vs" in plan(table, words)
    assert "Base Defense alone" in table.refusal(f"attack {words} react=dodge", forceable=True)
    table.do(f"attack {words} total=1")
    assert (table["Orc"]["ap"], table.state["active"]) == (3, "Tithon")


def test_an_ally_pays_to_take_the_attack(table):
    result = table.attack("wren by=orc taken-by=tithon total=20 location=torso")
    assert (result["target"], table["Tithon"]["ap"], table["Wren"]["counters"]) == ("Tithon", 2, {})


@pytest.mark.parametrize(
    ("weapon", "reaction", "shield", "allowed"),
    [("bow", "dodge", True, False), ("javelin", "dodge", False, True), ("bow", "block", False, False),
     ("bow", "block", True, True), ("bow", "counter", True, False), ("bow", "strafe", False, False),
     ("javelin", "strafe", False, True)],
)  # fmt: skip
def test_what_can_meet_a_ranged_attack(weapon, reaction, shield, allowed):
    table = pooled({**TITHON, "shield": shield}, ORC)
    assert table.session.run(f"attack tithon by=orc with={weapon} react={reaction}").ok == allowed


def test_what_each_reaction_rolls():
    table = pooled({**TITHON, "shield": True, "pools": {"block": "7k3", "dodge": "4k2"}}, ORC)
    blocked = plan(table, "tithon by=orc with=bow react=block")
    assert "vs Block/Parry 7k3, 1 Hardship (ranged), or" in blocked
    assert "vs Strafe 4k2, −3 Strafe, or" in plan(table, "tithon by=orc react=strafe")
    assert "vs Block/Parry 4k3, or" in plan(table, "orc react=parry")


def test_aim_fate_advantage_and_boosts_are_benefits_and_nothing_cancels(table):
    table.do("count tithon Fate 1", "act aim 2", "act 5", "act 5")
    faces = [9, 8, 7, 6, 5, 4, 3, 2, 2, 1, 4]
    log = with_dice(table, "attack orc fate=1 adv dis boost=ledge location=torso", faces)
    assert "[9 8 7 | 6 5 4 3 2 2 1] − 1 Hardship (GM's edge) [4] = 20" in log
    table.do("attack orc fate=1")
    assert (table["Tithon"]["counters"]["Fate"], table["Tithon"]["conditions"]) == (0, [])
    assert "has 0 Fate" in table.refusal("attack orc by=tithon fate=1", forceable=True)


def test_actions_change_the_roll_and_linger_until_the_next_turn(table):
    assert table.attack("orc action=charge total=10 location=torso")["los"] == 10
    assert table.attack("tithon total=1")["defense"] == 7
    assert "Dodge 4k2, 1 Hardship (charge), or" in plan(table, "tithon by=orc react=dodge")
    table.do("act 5", "act 5")
    assert table["Tithon"]["conditions"] == []
    assert "2 Hardships (Called Shot, the head)" in plan(table, "orc action=called location=head")


def test_an_encounter_can_change_what_an_action_does():
    actions = {"Lunge": {"modifier": 2}, "Crouch": {"ap": 1, "lingers": {"base_defense": 4}}}
    table = pooled(actions=actions)
    assert "5k3, +2 Lunge vs" in plan(table, "orc action=lunge")
    table.do("act crouch", "save again.yaml")
    assert Table.open("again.yaml").attack("tithon total=1")["defense"] == 16


def test_the_dice_cap_is_a_house_rule():
    table = pooled(house_rules={"dice_cap": True})
    log = with_dice(table, "attack orc benefits=4 location=torso", [6, 5, 4, 3, 2, 1])
    assert "[6 5 4 3 | 2 1] +3 past the cap = 21" in log


def test_someone_with_stamina_takes_the_los_as_stress():
    table = pooled(TITHON, {"name": "Golem", "stamina": 30, "armor": 2, "defense": 10})
    assert table.attack("golem by=tithon total=15 location=torso")["stress"] == 8
    assert (table["Golem"]["stamina"], table["Golem"]["armor"]) == (22, {"physical": 2})


def test_initiative_is_a_pool_rolled_once_for_a_group_less_injuries():
    table = pooled({**ORC, "count": 4, "initiative": "9k5"}, {**BARE, "initiative": None})
    assert len({one["initiative"] for one in table.state["combatants"][:4]}) == 1
    assert "Wren: Initiative 4k3" in table.do("history")
    assert "5k3-6" in table.do("count wren Injuries 2", "set wren initiative=5k3")
    table.do("initiative orc*=1d1000 each")
    assert len({one["initiative"] for one in table.state["combatants"][:4]}) == 4


def test_manual_gives_its_advice_in_benefits_and_never_in_d4s():
    table = Table.of({"name": "A", "initiative": 9}, {"name": "B", "ap": 9}, rules="hardships")
    table.do("act aim 2", "count all Wounds 1", "count a Injuries 2")
    advice = "attack 3 Benefits (Aim 2 AP, ledge), 1 Hardship (Wounds), −6 Injuries; defense 1 Hardship (Wounds)"
    assert advice in table.do("attack b boost=ledge")


def test_odds_say_what_each_thing_would_buy_and_refuse_a_huge_pool_at_once(table):
    told = table.do("count tithon Fate 1", "odds orc")
    assert all(
        f"with {what}" in told for what in ("1 AP more of Aim", "a Fate point", "Block/Parry, 1 AP")
    )
    assert "unavailable" in table.refusal("odds orc pool=900k400")
    assert table.attack("orc pool=900k400")["harm"] == "mortal"


def _icepool_roll(count, keep, benefits, hardships, penalty):
    exploding = icepool.d10.explode(depth=9)
    total = (exploding if count > keep else icepool.d10).highest(count + benefits, keep)
    return total - hardships @ exploding - penalty


@pytest.mark.parametrize("seed", range(12))
def test_the_odds_equal_icepools_on_random_plans(seed):
    pick = random.Random(seed).randint
    rolls = [(keep + pick(0, 3), keep, pick(0, 2), pick(0, 2)) for keep in (pick(2, 4), pick(1, 3))]
    (count, keep, benefits, hardships), (vs_count, vs_keep, vs_benefits, vs_hardships) = rolls
    level, base, armor, damage, injuries, dice = (
        pick(6, 16),
        pick(4, 14),
        pick(0, 6),
        pick(0, 7),
        pick(0, 2),
        pick(0, 2),
    )
    by_digit, ties, floor = pick(0, 1), pick(0, 1), pick(0, 1)
    table = pooled(
        {"name": "A", "initiative": 9, "counters": {"Injuries": injuries}, "attacks": f"Spear {count}k{keep} {damage} thrown"},
        {"name": "B", "initiative": 1, "wound_level": level, "defense": base, "armor": armor, "pools": {"dodge": f"{vs_count}k{vs_keep}"}},
        house_rules={"location": ["die", "digit"][by_digit], "ties": ["attacker", "defender"][ties], "defense_floor": floor == 1},
    )  # fmt: skip
    odds = table.odds(
        f"b react=dodge range={dice} benefits={benefits} hardships={hardships} "
        f"vs-benefits={vs_benefits} vs-hardships={vs_hardships}"
    )
    attack, dodge = _icepool_roll(*rolls[0], 3 * injuries), _icepool_roll(*rolls[1], 0)
    defense = icepool.highest(dodge, base + dice @ icepool.d10) if floor else dodge
    expected = dict.fromkeys(("hit", "injury", "wound"), 0.0)
    defenses = [(value, ways / defense.denominator()) for value, ways in defense.items()]
    for total, ways in attack.items():
        faces = [abs(total) % 10 or 10] if by_digit else range(1, 11)
        places = [LOCATION_LOS[LOCATION_OF_FACE[face]] for face in faces]
        for value, share in defenses:
            chance = share * (ways / attack.denominator())
            if total - value >= ties and chance > 1e-15:
                levels = [max(0, total - value + damage - armor) + place for place in places]
                expected["hit"] += chance
                expected["wound"] += chance * sum(los >= level for los in levels) / len(levels)
                expected["injury"] += (
                    chance * sum(level // 2 <= los < level for los in levels) / len(levels)
                )
    assert {key: odds[key] for key in expected} == pytest.approx(expected, abs=1e-8)


def test_the_chance_of_out_and_of_a_counterstrike_match_what_happens(table):
    table.do("count tithon Wounds 2", "set tithon pools=resilience:2k1")
    words = "tithon by=orc benefits=3 mod=8 react=counter"
    generator, outs, counters, tries = random.Random(1), 0, 0, 1500
    with loaded(lambda sides: generator.randint(1, sides)):
        for _ in range(tries):
            answer = table.session.preview(f"attack {words}")
            outs += any("Tithon is dead" in plain(line) for line in answer.lines)
            counters += "counterstrike" in answer.data
    odds = table.odds(words)
    assert (outs / tries, counters / tries) == pytest.approx(
        (odds["out"], odds["counter"]), abs=0.04
    )
    assert odds["out"] > 0.2


def test_ongoing_damage_is_a_hit_and_healing_takes_off_injuries():
    table = pooled({**TITHON, "powers": "Salve heal 2"}, ORC)
    table.do("condition tithon venom damage=7 for=15", "wait", "wait", "wait")
    assert table["Tithon"]["counters"] == {"Injuries": 3}
    table.do("use salve by=tithon")
    assert table["Tithon"]["counters"] == {"Injuries": 1}


def test_rest_clears_injuries_and_the_hardships_of_wounds_but_leaves_the_wounds(table):
    table.do("count tithon Injuries 2", "count tithon Wounds 1")
    assert "Hardship" in table.do("odds orc by=tithon")
    table.do("rest tithon", "rest tithon")
    assert table["Tithon"]["counters"] == {"Injuries": 0, "Wounds": 1, "Tended Wounds": 1}
    assert "Hardship" not in table.do("odds orc by=tithon")


def test_a_counterstrike_takes_its_own_damage(table):
    log = table.do(
        "attack wren by=orc react=counter total=10 vs-total=14 vs-damage=6 location=torso"
    )
    assert "by 4 + 6 physical" in log
    assert "hits back" in table.refusal("attack wren vs-damage=6")


def test_dice_typed_for_initiative_lose_three_for_each_injury(table):
    table.do("count wren Injuries 2", "initiative wren,orc=10d1 tithon=7")
    assert [table[name]["initiative"] for name in ("Wren", "Orc", "Tithon")] == [4, 10, 7]


def test_what_a_reaction_leaves_behind_meets_the_attack_that_it_answers():
    table = pooled(actions={"Shield Wall": {"ap": 4, "lingers": {"base_defense": 6}}})
    for _ in range(2):
        log = table.do('attack wren by=orc total=17 react="shield wall"')
        assert "= 18" in log and "MISS" in log


def test_a_slip_in_the_name_of_a_pool_is_refused(table):
    assert "did you mean 'dodge'" in table.refusal("add Ghoul wound_level=9 pools=doge:4k2")


def test_under_manual_an_attacks_damage_is_its_los():
    table = Table.of(TITHON, BARE, rules="hardships", resolve="manual")
    assert "give this hit's LoS" in table.refusal("attack wren", forceable=True)
    table.do("attack wren damage=12")
    assert table["Wren"]["counters"] == {"Injuries": 1}


def test_mixed_damage_is_one_hit(table):
    table.do("damage orc 6 fire + 6 slashing")
    assert table["Orc"]["counters"] == {"Wounds": 1}


@pytest.mark.parametrize("resolve", ["pool", "manual"])
@pytest.mark.parametrize("counter", ["Injuries", "Wounds"])
def test_nobody_has_fewer_than_no_injuries_or_wounds(counter, resolve):
    table = Table.of(BARE, ORC, rules="hardships", resolve=resolve)
    table.do(f"count wren {counter} 1")
    log = table.do(f"count wren {counter.lower()} -3")
    assert table["Wren"]["counters"][counter] == 0
    assert "(1 → 0)" in log


def test_a_total_that_no_range_die_can_reach_is_certain():
    archer = {"name": "Wren", "side": "heroes", "initiative": 9, "attacks": "Bow 5k3 4"}
    table = Table.of(archer, {"name": "Orc", "wound_level": 9, "initiative": 1}, rules="hardships")
    assert "Hit 100%" in table.do("odds orc total=30 range=1")
