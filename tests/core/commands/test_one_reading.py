"""Input with one reading is played. Any other is refused, with a spelling that works."""

import re
from pathlib import Path

import pytest

from core.errors import UnusableFile
from core.files.encounters.reader import read_encounter
from core.players.projection import project
from tests.support.table import Table, write

MAYA = {"name": "Maya", "side": "heroes", "stamina": 20}
VEX = {"name": "Vex", "stamina": 30, "armor": 5}
TITHON = {"name": "Tithon", "side": "heroes", "wound_level": 11, "attacks": "Hammer 5k3 4"}


@pytest.fixture
def table():
    return Table.of(MAYA, VEX, {"name": "Doctor Null", "stamina": 9, "might": 2})


def opened(text, path="fight.yaml"):
    Path(path).write_text(text, "utf-8")
    return Table.open(path)


def seen(table):
    return [figure.name for figure in project(table.journal).figures]


@pytest.mark.parametrize(
    ("command", "word", "mended"),
    [
        ("damage vex 8 fier", "fier", "damage vex 8 fire"),
        ("damage vex 5 sword", "sword", "damage vex 5 "),
        ("damage vex 5 secret", "secret", "damage vex 5 "),
        ("damage vex 2-12", "2-12", "damage vex 2d6"),
        ("damage vex 3-8", "3-8", "damage vex 1d6+2"),
        ("damage vex 1d8/1d10", "1d8/1d10", "damage vex 1d8"),
        ("attack vex by=maya 17", "17", "attack vex by=maya roll=17"),
        ("attack vex by=maya +2", "+2", "attack vex by=maya mod=+2"),
        ("damage vex 6 plus 2 fire", "6 plus", "damage vex 6 physical plus 2 fire"),
        ('set vex attacks="Axe d20+5"', "d20+5", 'set vex attacks="Axe +5"'),
        ("remind lava every round", "every round", "remind lava every=1"),
        ("remind bomb 3 rounds", "3 rounds", "remind bomb in=3"),
        ("remind bomb r3", "r3", "remind bomb at=3"),
        ("roll d20 secert", "secert", "roll d20 secret"),
        ("roll d20 gm only", "gm only", "roll d20 secret"),
        ("rename vex to Bob", "to Bob", "rename vex Bob"),
        ("hide vex forse", "forse", "hide vex force"),
        ("add Bandit x4 count=2", "count=2", "add Bandit x4 "),
        ("heal maya 6 tmp", "tmp", "heal maya 6 temp"),
        ("attack maya by=doctornul1", "doctornul1", 'attack maya by="Doctor Null"'),
        ('define hexed does="atack -2"', "atack", 'define hexed does="attack -2"'),
        ("trigger vexx at 20: say Go", "vexx", "trigger Vex at 20: say Go"),
        ("set vex resist=fier", "fier", "set vex resist=fire"),
        ("set vex initiative=+4", "+4", "set vex initiative=d20+4"),
        ("set doctor might=+3", "+3", "set doctor might=5"),
        ("set vex stamna=3", "stamna", "set vex stamina=3"),
        ('set vex attacks="Bite +5 2 stun"', "stun", 'set vex attacks="Bite +5 2 inflict stunned"'),
        ("condition vex poisoned 3", "3", "condition vex poisoned 3 rounds"),
        ("set vex stamina-=5", "stamina-=5", "set vex stamina=-5"),
        ("attack vex by=maya mod-=2", "mod-=2", "attack vex by=maya mod=-2"),
        ("remind bomb at round 3", "at round 3", "remind bomb at=3"),
        ("remind bomb in 3 rounds", "in 3 rounds", "remind bomb in=3"),
        ("roll 2d20 keep highest", "keep highest", "roll 2d20 kh"),
        ("set vex armor=leather:2", "leather", "set vex armor=physical:2"),
        (
            "trigger at 2: say Boom and win villains",
            "and win villains",
            "trigger at 2: say Boom ; win villains",
        ),
        ("condition vex stuned", "stuned", "condition vex stunned"),
        ("condition vex burned", "burned", "condition vex burning"),
        ("count maya Wonds 1", "Wonds", "count maya Wounds 1"),
        ("control maya vilains", "vilains", "control maya villains"),
        ("rename doctor Null Ascendant", "doctor Null", 'rename "doctor Null" Ascendant'),
        ("add 3 thugs", "3 thugs", "add thug x3"),
        ("add Wolf stamina 6", "stamina 6", "add Wolf stamina=6"),
        ("add Wolf notes=big bad", "big bad", 'add Wolf notes="big bad"'),
        ("remind the tide at 3", "at 3", "remind the tide at=3"),
        ("trigger ap 3: say Go", "ap 3", "trigger round 3: say Go"),
        ("damge vex 3", "damge", "damage vex 3"),
        ("damage vex 6 + 9 cold", "6 +", "damage vex 6 physical + 9 cold"),
        ("damage vex 1d8+4 + 2d8 fire", "1d8+4 +", "damage vex 1d8+4 physical + 2d8 fire"),
        ("condition vex pois", "pois", "condition vex poisoned"),
        ("condition vex on fire", "on fire", "condition vex burning"),
        ("add thug 2", "thug 2", "add thug x2"),
    ],
)
def test_a_refusal_names_the_word_and_its_suggestion_works(table, command, word, mended):
    assert word in table.refusal(command)
    refusal = table.session.run(command).refusal
    assert (refusal.word, command.replace(word, refusal.instead)) == (word, mended)
    assert table.answer(mended).warnings == ()


@pytest.mark.parametrize(
    "command",
    [
        *("heal maya 4 quickly", "heal vex 3 armor", "recover vex 2 stamina", "heal vex 1 wound"),
        *("damage vex 8 no armor", "damage vex 8 fire - 2 cold"),
        *("set vex gear=+rope", "set vex hp=15", "set vex alias=none", "roll 2d6 advantage"),
        *("attack vex by=maya boost=-2", "attack vex by=maya decrease=no"),
        *("add Wolf hp 11 ac 13", "condition vex blessed 1 hour", "count maya intel 1"),
        *("damage all,-maya 5", "damage all,!maya 5", "add vexs", "add 2 Wolves"),
        *('set vex resist="all except fire"', 'set vex resist="nonmagical weapons"'),
        *('set vex attacks="2 Claws +4 3"', 'set vex attacks="Axe 5k3 + 4"'),
    ],
)
def test_no_suggestion_is_made_that_would_fail_or_lose_a_word(table, command):
    table.refusal(command)
    assert table.session.run(command).refusal.instead is None


@pytest.mark.parametrize(
    ("rest", "meant"), [("5", "amount=5"), ("vex", "on=vex"), ("on vex", "on=vex")]
)
def test_what_follows_a_powers_name_is_offered_its_option(table, rest, meant):
    table.do('set maya powers="Mend heal 1d6"', "pick maya")
    refusal = table.session.run(f"use mend {rest}").refusal
    assert (refusal.word, refusal.instead) == (rest, meant)
    table.do(f"use mend {meant}")


@pytest.mark.parametrize(
    ("amount", "left"), [("1d1 + 4 fire", 25), ("6+9 cold", 15), ("6 + 9 slashing", 20)]
)
def test_one_amount_has_one_type(table, amount, left):
    table.do(f"damage vex {amount}")
    assert table["Vex"]["stamina"] == left


@pytest.fixture
def heist():
    return opened(
        "rules: gods\nassets: crane, water tower\nplaces: [street, bank vault]\ncombatants:\n"
        "  - name: Maya\n    side: heroes\n    gear: net, flare\n    counters: {Charges: 2}\n"
        "  - {name: Thugs, count: 2, stamina: 6, defense: 10}\n"
    )


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("place vault inflict=burning", "bank vault"),
        ("add thug x2", "Thugs"),
        ("add thugs 2", "thugs x2"),
        ("gear maya flashbang x2", "one item"),
        ("gear maya rope, lamp", "one item"),
        ("condition maya knocked down", "prone"),
        ("count maya Charges 0", "-2"),
        ("attack thugs1 by=maya boost=exploit", "exploit"),
        ("attack thugs1 by=maya boost=net", "prep="),
        ("condition maya defensive", "stance"),
        ("condition thugs1 fled", "leave"),
        ("damage thugs1 4 ignore armor", "stress"),
    ],
)
def test_a_near_miss_makes_nothing_new(heist, command, advice):
    assert advice in heist.refusal(command)


def test_a_misspelt_asset_is_no_new_one(heist):
    heist.do("pick maya")
    assert "crane" in heist.refusal("tag crnae")


def test_an_action_is_not_named_after_someone_else():
    table = Table.of(TITHON, {"name": "Wren", "ap": 30}, rules="hardships")
    assert "Wren" in table.refusal("act wren move 2")
    table.do("act help wren 2")


def test_a_weakness_to_sonic_attacks_is_one_to_sonic_damage():
    table = Table.of(MAYA, {**VEX, "resist": "sonic", "vulnerability": "sonic attacks"})
    table.do("damage vex 8 sonic")
    assert table["Vex"]["stamina"] == 22


def test_commas_part_gear_and_assets(heist):
    assert heist["Maya"]["gear"] == ["net", "flare"]
    assert heist.fight.setup.assets == ("crane", "water tower")


def test_a_boost_is_known_by_the_start_of_its_name(heist):
    short, whole = (
        heist.do(f"odds thugs1 by=maya {sources}")
        for sources in ("boost=flank,high decrease=dark,storm", "boost=flanking decrease=darkness")
    )
    assert short == whole


def test_a_mapping_needs_no_space_after_its_colons():
    table = opened("combatants:\n  - {name: Vex, stamina: 9, armor: {psychic:2, fire:1}}")
    table.do("damage vex 3 psychic", "set vex armor={cold:4}", "damage vex 5 cold")
    assert table["Vex"]["stamina"] == 7


def test_other_ways_to_write_a_roll_or_a_count_are_played(table):
    assert "2d20kl" in table.do("roll d20 disadv")
    assert "(secret)" in table.do("roll d20 private")
    table.do("add goblin*3")
    assert table.names[-1] == "goblin 3"


def test_a_fresh_copy_is_in_view_if_others_of_its_kind_are():
    table = Table.of(MAYA, {"name": "Thug", "count": 2}, {"name": "Thug", "hidden": True})
    table.do("add thug")
    assert seen(table) == ["Maya", "Thug 1", "Thug 2", "Thug 3"]


@pytest.mark.parametrize(
    "attack",
    [
        *("Bite +2 1 + poison", "Bite +5 2 stun", "Bite +2 4 drain", "Bite +2 2-12"),
        *("Bite +2 1d8/1d10", "Breath 3d6 fire recharge 2-4", "Bow +4 1d8, crit 19"),
        "Dagger +5 1d6 poison, 2 poison damage per round for 3 rounds",
    ],
)
def test_an_attack_with_no_one_reading_is_refused(table, attack):
    table.refusal(f'set vex attacks="{attack}"')
    with pytest.raises(UnusableFile, match=r"fight\.yaml: line \d+"):
        Table.of({**VEX, "attacks": attack})


@pytest.mark.parametrize(
    ("command", "stamina", "armor"),
    [
        ("damage vex 8 force", 22, 5),
        ("damage vex 8 fire force", 22, 5),
        ("damage vex 8 fier force", 22, 5),
        ("damage vex 4 stress", 26, 5),
        ("damage vex 10 — 2", 27, 2),
        ("set vex stamina=+5", 35, 5),
        ("set vex stamina=-5", 25, 5),
        ("set vex max_hp=12", 12, 5),
        ("set vex armor=+2", 30, 7),
    ],
)
def test_a_number_is_the_one_that_was_meant(table, command, stamina, armor):
    assert table.answer(command).warnings == ()
    assert (table["Vex"]["stamina"], table["Vex"]["armor"]) == (stamina, {"physical": armor})


def test_a_force_that_overrules_nothing_is_a_word(table):
    table.do("add Life Force", "gear maya brute force", "condition vex stunned force")
    table.do("pick maya", "gear maya flash bomb force", "insert 1 note hello")
    assert (table.names[-1], table["Maya"]["gear"]) == ("Life Force", ["brute force", "flash bomb"])
    assert table["Vex"]["conditions"] == ["stunned"]


def test_a_damage_type_is_usual_or_is_added_by_the_encounter():
    crush = {**MAYA, "attacks": "Crush +3 4 gravity"}
    Table.of(crush, VEX, damage_types="gravity").do("damage vex 1 gravity")
    Table.of(crush, {**VEX, "resist": "gravity"}).do("damage vex 1 gravity")
    Table.of(MAYA, {**VEX, "resist": "fier"}, damage_types="fier")
    with pytest.raises(UnusableFile, match="did you mean 'fire'"):
        Table.of(MAYA, {**VEX, "resist": "fier"})
    table = Table.of(MAYA, {**VEX, "immune": "cold acid"})
    table.do("damage vex 9 cold + 9 acid")
    assert table["Vex"]["stamina"] == 30


def test_dashes_are_signs_and_advantage_is_played(table):
    assert table.answer("roll 10 — 2").data["roll"]["total"] == 8
    table.do('set vex attacks="Bite —1 3"')
    assert table.attack("maya by=vex roll=10 vs=1")["total"] == 9
    for words, keep in (("advantage", max), ("with disadvantage", min)):
        log = table.do(f"roll d20+5 {words}")
        faces = map(int, re.findall(r"[0-9]+", re.search(r"\[.*\]", log)[0]))
        assert log.endswith(f"= {keep(faces) + 5}") and "2d20" in log


@pytest.mark.parametrize("order", ["picks", "track"])
@pytest.mark.parametrize("length", ["3 rounds", "for 3 rounds", "for=3 rounds"])
def test_a_length_after_a_condition_is_played(order, length):
    table = Table.of(MAYA, VEX, order=order)
    table.do(f"condition vex poisoned {length}", *["wait"] * 5)
    assert (table["Vex"]["stamina"], table["Vex"]["conditions"]) == (24, [])


def test_a_stock_name_acts_everywhere_unless_the_encounter_says_otherwise():
    table = Table.of({**MAYA, "conditions": "poisoned"}, VEX)
    table.do("attack vex by=maya crit inflict=stunned", "wait")
    assert table["Maya"]["stamina"] == 18 and "stunned" in table.refusal("attack maya by=vex")
    table = Table.of(MAYA, VEX, conditions={"stunned": {}})
    table.do("condition vex stunned", "attack maya by=vex")


def test_a_count_in_a_name_is_a_count_unless_it_is_quoted():
    table = opened('combatants: [Bandit x2, "3 Amigos", {name: 2x Rat, stamina: 1}]')
    assert table.names == ["Bandit 1", "Bandit 2", "3 Amigos", "Rat 1", "Rat 2"]
    table.do("add Wolf x2", 'add "47 Ronin"', "save now.yaml", "save plan.yaml fresh")
    assert table.names[-3:] == ["Wolf 1", "Wolf 2", "47 Ronin"]
    assert Table.open("now.yaml").names == Table.open("plan.yaml").names == table.names
    with pytest.raises(UnusableFile, match="thug x3"):
        opened("combatants: [{name: 3 thugs, stamina: 4}]")


def test_on_the_track_a_round_is_a_round():
    late = {"name": "Wolf", "arrives": "round 3"}
    table = Table.of(MAYA, VEX, late, order="track", triggers=["round 3: win villains"])
    table.do("wait")
    assert (table.state["waiting"], table.state["winner"]) == (["Wolf"], None)
    table.do("wait")
    assert (table["Wolf"]["ap"], table.state["winner"]) == (10, "villains")
    assert "3 rounds, or 3 AP" in table.refusal('set vex attacks="Fangs 3 inflict poisoned for 3"')
    table.do('set vex attacks="Fangs 3 inflict poisoned for 3 AP"')


def test_a_spelling_with_one_reading_is_read():
    table = opened(
        "rules: Heroes & Hardships\ncombatants: [{name: Orc, hp: 3, team: a, pools: dodge 4k2}]"
    )
    table.do('set orc pools="parry 5k3"')
    assert table.fight.by_name()["Orc"].sheet.pools == {"dodge": "4k2", "parry": "5k3"}
    assert (table["Orc"]["stamina"], table["Orc"]["side"]) == (3, "a")
    assert opened("rules: superhero express\ncombatants: [Orc]").fight.setup.rules == "express"


def test_pools_on_the_sheets_are_rolled():
    assert Table.of(TITHON, VEX, rules="hardships").attack("vex by=tithon")["total"] is not None
    assert Table.of(MAYA, VEX, rules="hardships").attack("vex by=maya")["total"] is None
    table = Table.of(TITHON, VEX, rules="hardships", resolve="manual")
    table.do("save plan.yaml fresh")
    assert Table.open("plan.yaml").attack("vex by=tithon")["total"] is None


def test_an_encounter_takes_the_game_of_its_party_and_all_of_its_heroes():
    write(TITHON, {"name": "Goonther"}, path="party.yaml", rules="hardships")
    table = Table.of(VEX, party="party.yaml")
    assert (table.fight.setup.title, table.fight.setup.resolve) == ("Heroes & Hardships", "pool")
    assert table["Goonther"]["side"] == "heroes"


@pytest.mark.parametrize(
    ("fields", "game", "advice"),
    [
        ({"defense": 15}, "express", "rules: gods"),
        ({"wound_level": 9}, "gods", "rules: hardships"),
        ({"attacks": "Axe 5k3 4"}, "express", "rules: hardships"),
        ({"turns": 2}, "hardships", "order: picks"),
    ],
)
def test_a_field_of_another_game_is_refused(fields, game, advice):
    with pytest.raises(UnusableFile, match=advice):
        Table.of(MAYA, VEX | fields, rules=game)


def test_what_was_forced_can_be_saved_but_a_slip_typed_into_a_save_is_refused(table):
    table.do("save clean.yaml", "set vex defense=15 resist=fier force", "save forced.yaml")
    assert Table.open("forced.yaml").fight.by_name()["Vex"].sheet.resist == ("fier",)
    text = Path("clean.yaml").read_text().replace("armor: 5", "resist: fier")
    with pytest.raises(UnusableFile, match="did you mean 'fire'"):
        opened(text)


def test_many_words_for_a_side_make_one_side():
    sides = {"Boss": "enemies", "Rook": "players", "Wren": "heroes.", "Kid": "civilians"}
    table = Table.of(
        *({"name": name, "side": side} for name, side in sides.items()),
        *(MAYA, VEX),
        triggers=["Maya out: win foes"],
    )
    table.do("add Wolf side=monsters", "add Dog side=allies", "damage enemies 9")
    assert [one["side"] for one in table.state["combatants"]] == [
        *("villains", "heroes", "heroes", "civilians", "heroes", "villains", "villains", "heroes")
    ]
    assert (table["Kid"]["bystander"], table["Vex"]["stamina"]) == (True, 26)
    table.do("out maya")
    assert table.state["winner"] == "villains"


def test_a_newcomer_joins_the_side_as_this_fight_spells_it():
    table = Table.of({**MAYA, "side": "party"}, {**VEX, "side": "enemies"}, first="villains")
    table.do("add Wolf", "add Dog side=heroes")
    assert (table["Wolf"]["side"], table["Dog"]["side"]) == ("enemies", "party")
    assert table.state["to_pick"] == "enemies"


def test_an_included_boss_brings_the_triggers_that_name_him():
    triggers = ["Vex at 20: condition vex enraged", "at 2: win villains"]
    write(VEX, path="boss.yaml", triggers=triggers, conditions={"enraged": "armor 4"})
    table = Table.of(MAYA, include="boss.yaml")
    table.do("damage vex 10 stress", "wait")
    assert (table["Vex"]["armor"], table.state["winner"]) == ({"physical": 9}, None)


def test_a_name_changed_by_hand_in_a_save_is_refused_until_its_state_follows(table):
    table.do("condition vex poisoned for=1", "damage vex 8", "save saved.yaml")
    text = Path("saved.yaml").read_text()
    with pytest.raises(UnusableFile) as refused:
        opened(text.replace("name: Vex", "name: Vexxa"))
    (fault,) = refused.value.faults
    lines = Path("fight.yaml").read_text().splitlines()
    lines[fault.line - 1] = lines[fault.line - 1].replace(fault.word, fault.instead)
    assert opened("\n".join(lines))["Vexxa"]["armor"] == {"physical": 2}


def test_a_guest_who_never_came_stays_behind():
    table = Table.of(MAYA, VEX, {"name": "Cavalry", "side": "heroes", "arrives": "later"})
    table.do("next-encounter pier")
    assert "Maya" in table.names and "Cavalry" not in [*table.names, *table.state["waiting"]]


def test_hidden_is_no_label(table):
    assert "hide" in table.refusal("condition vex hidden")
    with pytest.raises(UnusableFile, match="hidden: true"):
        Table.of(MAYA, {**VEX, "conditions": ["hidden"]})


def test_the_numbers_that_players_see_have_no_gap():
    table = Table.of(MAYA, "Thug", {"name": "Thug", "hidden": True}, "Thug")
    assert seen(table) == ["Maya", "Thug", "Thug 2"]
    table.do("add thug")
    assert seen(table) == ["Maya", "Thug", "Thug 2", "Thug 3"]
    assert [table[name]["hidden"] for name in ("Thug 3", "Thug 4")] == [False, True]
    table.do("add thug hidden=yes stamina=7", "reveal thug5")
    assert (seen(table)[-1], table["Thug 4"]["stamina"]) == ("Thug 4", 7)
    table.do("hide thug2", "add thug")  # they have seen this one, so he keeps his number
    assert (table["Thug 2"]["hidden"], seen(table)[-1]) == (True, "Thug 5")


def test_a_trigger_keeps_to_the_one_who_waits_when_a_newcomer_takes_their_name():
    dragon = {"name": "Dragon", "stamina": 9, "arrives": "later"}
    table = Table.of(
        MAYA, VEX, dragon, triggers=["Vex out: arrive dragon", "Dragon out: win heroes"]
    )
    table.do("add dragon")
    assert (seen(table)[-1], table.state["waiting"]) == ("Dragon", ["Dragon 2"])
    table.do("out dragon", "out vex")
    assert (table.state["winner"], table["Dragon 2"]["out"]) == (None, False)


def test_a_triggers_roll_is_the_gms():
    table = Table.of(MAYA, VEX, triggers=["at 2: roll 1d6 cave-in"])
    assert "cave-in" in table.do("wait")
    assert "cave-in" not in repr(project(table.journal))


def test_the_gm_may_type_an_alias():
    table = Table.of(
        MAYA, VEX | {"alias": "Hooded figure"}, {"name": "Cultist", "count": 2, "alias": "Monk"}
    )
    table.do("damage hooded figure 4 stress", "out monk2")
    assert (table["Vex"]["stamina"], table["Cultist 2"]["out"]) == (26, True)


def test_a_file_stops_at_200_faults():
    Path("keys.yaml").write_text("combatants: [A]\n" + "".join(f"key{n}: 1\n" for n in range(900)))
    with pytest.raises(UnusableFile) as refused:
        read_encounter(Path("keys.yaml"))
    assert len(str(refused.value).splitlines()) == 201


@pytest.mark.parametrize("command", ["add Orc hp=5 stamina=9", "condition vex held heal=1 heal=9"])
def test_a_field_given_twice_is_refused(table, command):
    assert "given twice" in table.refusal(command)


def test_typed_intel_is_about_the_one_whose_name_it_is_part_of(table):
    table.do("set maya intel=null:2")
    assert table["Maya"]["intel"] == {"Doctor Null": 2}


def test_a_secret_condition_that_is_put_on_again_stays_secret(table):
    table.do("condition maya lycanthropy secret for=5", "condition maya lycanthropy for=9")
    assert "lycanthropy" not in repr(project(table.journal))


def test_a_trigger_in_an_old_save_fires_with_the_words_that_it_had():
    table = Table.of(MAYA, VEX, triggers=["at 2: damage vex 2 fire"])
    table.do("save saved.yaml")
    text = Path("saved.yaml").read_text().replace("format: 2", "format: 1")
    table = opened(text.replace("2 fire", "2 debris"))
    table.do("wait")
    assert table["Vex"]["stamina"] == 28


@pytest.mark.parametrize(
    "command",
    [
        *("condition vex poisoned con save", "condition vex frightened -2 attack"),
        *("condition vex hexed 1d4 damage", "add assassin hidden", "add spy (hidden)"),
        *("attack vex by=maya damage=+2", "set doctor might-=1"),
    ],
)
def test_words_that_would_do_nothing_or_the_wrong_thing_are_refused(table, command):
    table.refusal(command)


def test_any_word_for_secret_keeps_it_from_the_players(table):
    table.do(
        "condition maya charmed hidden", "condition maya cursed secretly", "roll d20 luck hidden"
    )
    assert table["Maya"]["conditions"] == ["charmed", "cursed"]
    assert not re.search("charmed|cursed|luck", repr(project(table.journal)))


@pytest.mark.parametrize(
    ("immune", "name"), [("poison", "poisoned"), ("poisoned",) * 2, ("stun", "stunned")]
)
def test_immunity_stops_a_stock_condition(immune, name):
    table = Table.of(MAYA, VEX | {"immune": immune})
    table.do(f"condition vex {name} 3r", "wait", "attack maya by=vex")
    assert table["Vex"]["stamina"] == 30


def test_one_injury_is_the_counter_and_a_type_may_follow_damage(table):
    table.do("count maya injury 1", "attack vex by=maya total=30 vs=1 damage=4 fire")
    assert (table["Maya"]["counters"], table["Vex"]["stamina"]) == ({"Injuries": 1}, 26)


def test_what_was_forced_can_be_kept_in_a_roster_or_a_plan_and_the_party_names_it():
    write(MAYA, path="party.yaml")
    table = Table.of(VEX, party="party.yaml")
    table.do("set all resist=fier force", "roster vex", "save plan.yaml fresh")
    assert "as_written" in Path("plan.yaml").read_text() and Table.open("plan.yaml").names
    assert "'fier' is no damage type" in table.refusal("party save")
    other = Table.of(MAYA)
    other.do("add vex")
    assert other.fight.by_name()["Vex"].sheet.resist == ("fier",)
