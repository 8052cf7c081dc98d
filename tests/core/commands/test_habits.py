"""What a GM types from habit is played as it was meant, or is refused with the way to say it."""

from pathlib import Path

import pytest

from core.commands.words import in_quotes
from core.errors import UnusableFile
from core.model.printing import field_text
from core.model.sheet import choices_in
from core.players.projection import project
from tests.support.table import Table, write

ARIA = {
    "name": "Aria",
    "side": "heroes",
    "hp": 20,
    "ac": 15,
    "initiative": "d1+30",
    "saves": "dex 5",
}
BORIN = {**ARIA, "name": "Borin", "initiative": "d1+20", "attacks": "Axe +5 1d1+6"}
OGRE = {"name": "Ogre", "hp": 59, "ac": 11, "initiative": "d1+10"}
GOBLINS = {"name": "Goblin", "count": 4, "hp": 7, "ac": 15, "initiative": "d1"}
MAYA = {"name": "Maya", "side": "heroes", "stamina": 20, "gear": "net", "powers": "Mend heal 2"}
VEX = {"name": "Vex", "stamina": 30, "armor": 5, "tier": 2, "might": 6}
ORC = {"name": "Orc", "count": 2, "wound_level": 9, "pools": "dodge 4k2", "attacks": "Axe 4k3 4"}


def table_for(game):
    cast = {"d20": (ARIA, BORIN, OGRE, GOBLINS), "hardships": (ORC,)}.get(game, (MAYA, VEX))
    table = Table.of(*cast, rules=game)
    if game in ("express", "gods"):
        table.do("pick maya")
    return table


@pytest.mark.parametrize(
    ("game", "command", "mended"),
    [
        ("d20", "attack ogre by aria", "attack ogre turn=aria"),
        ("d20", "attack ogre 14 +2", "attack ogre roll=14 mod=+2"),
        ("d20", "damage ogre 6 nonmagical", "damage ogre 6 "),
        ("d20", "add imp x3 hp 7 ac 15", "add imp x3 hp=7 ac=15"),
        ("gods", "attack vex 16 high ground", "attack vex roll=16 boost=high-ground"),
        ("hardships", "attack orc2 24 head", "attack orc2 total=24 location=head"),
        ("d20", "add 2 more goblins", "add goblin x2"),
        ("d20", "attack ogre 17 to hit", "attack ogre total=17"),
        ("d20", "damage ogre 5 fire!", "damage ogre 5 fire"),
        ("d20", "remind me in 2 rounds it falls", "remind it falls in=2 rounds"),
        ("d20", "damage goblin 1,3 2", "damage goblin1+3 2"),
        ("d20", "goblin 3 attacks aria", "attack aria by=goblin3"),
        ("d20", "attack aria by goblin 3", 'attack aria by="goblin 3"'),
        ("express", "attack vex with machine gun", 'attack vex with="machine gun"'),
        ("gods", "attack vex cover", "attack vex decrease=cover"),
        ("hardships", "damage orc1 1 injury", "count orc1 injury 1"),
        (
            "d20",
            "condition ogre stunned until borin's next turn",
            "condition ogre stunned until=start:borin",
        ),
        ("hardships", "attack orc2 damage=2 wounds", "attack orc2 counters=wounds:2"),
        ("hardships", "set orc1 fate=1", "set orc1 counters=fate:1"),
        ("hardships", "remind horn in 10 ap", "remind horn in=10"),
        ("d20", "condition ogre cursed dont show", "condition ogre cursed secret"),
        ("d20", "initiative goblins 12", "initiative goblins=12"),
        ("d20", "rename goblin1 as Sal", "rename goblin1 Sal"),
        ("d20", "condition ogre poisn", "condition ogre poisoned"),
        ("d20", "condition ogre frigten", "condition ogre frightened"),
        ("gods", "attack vex boost=high ground", 'attack vex boost="high ground"'),
        ("d20", "init aria 14, borin 19", "init aria=14, borin=19"),
        ("d20", "saving-throw aria wis dc 12", "saving-throw aria wis 12"),
        ("d20", "damage ogre 12 magic slashing", "damage ogre 12 slashing magical"),
        ("d20", "cond ogre frightened dc 13 wis", "cond ogre frightened save=13:wis"),
        ("d20", "saving-throw aria con dc 13 total=12", "saving-throw aria con 13 total=12"),
        ("d20", "add Spirit side=borin", "add Spirit side=heroes"),
        ("d20", "add Hostage x2", "add Hostage x2 side=bystanders"),
        ("express", "mend maya 5", "use mend on=maya amount=5"),
        ("d20", "attack ogre damage=+2d6 roll=15", "attack ogre extra=2d6 roll=15"),
        ("d20", "attack ogre mod=1d4 roll=15", "attack ogre mod-die=1d4 roll=15"),
        ("d20", "attack goblins", "attack goblin*"),
        ("d20", "kill goblin 2", "dead goblin 2"),
        ("d20", "next", "end"),
        ("d20", "next turn", "end"),
        ("d20", "/r 1d20+5", "roll 1d20+5"),
        ("d20", "gmroll d20", "roll secret d20"),
        ("d20", "roll d20+5 whisper", "roll d20+5 secret"),
        ("d20", "condition borin cursed quietly", "condition borin cursed secret"),
        ("d20", "attack borin ogre", "attack ogre by=borin"),
        ("d20", "attack aria ogre", "attack ogre"),
        ("d20", "aria attacks ogre", "attack ogre turn=aria"),
        ("d20", "ogre takes 8 fire", "damage ogre 8 fire"),
        ("d20", "ogre -8", "damage ogre 8"),
        ("d20", "hit ogre for 12", "damage ogre 12"),
        ("d20", "damage 5 goblin 2", "damage goblin 2 5"),
        ("d20", "ogre prone", "condition ogre prone"),
        ("d20", "prone ogre", "condition ogre prone"),
        ("d20", "thp aria 5", "heal aria 5 temp"),
        ("d20", "condition ogre poisend", "condition ogre poisoned"),
        ("d20", "remind lair action init 20", "remind lair action slot=20"),
        ("d20", "initiative aria 17 borin 12", "initiative aria=17 borin=12"),
        ("express", "attack vex 17 vs 9", "attack vex roll=17 vs=9"),
        ("express", "use mend maya 2", "use mend on=maya amount=2"),
        ("express", "set vex might=-2", "set vex might=4"),
        ("express", "condition vex poi 3 rounds", "condition vex poisoned 3 rounds"),
        ("d20", "attack goblin1 ogre", "attack goblin1,ogre"),
        ("d20", "attack ogre nat 20", "attack ogre roll=20"),
        ("d20", "attack ogre roll=nat20", "attack ogre roll=20"),
        ("d20", "remind lair action at 20", "remind lair action slot=20"),
        ("d20", "attack ogre damage=8 + 4 fire", 'attack ogre damage="8 physical + 4 fire"'),
        ("express", "condition vex grabbed", "condition vex grappled"),
        (
            "express",
            "trigger vex at half: say he flees, leave vex",
            "trigger vex at half: say he flees; leave vex",
        ),
        ("d20", "remind the tide at 3", "remind the tide at=3"),
        ("express", "remind the tide at 12", "remind the tide at=12"),
        ("d20", "attack goblin 2 18", "attack goblin 2 roll=18"),
        ("d20", "initiative goblin 2 14", "initiative goblin2=14"),
        ("d20", "attack ogre 17 to hit 9 damage", "attack ogre total=17 damage=9"),
        (
            "d20",
            "condition ogre dazed until end of its next turn",
            "condition ogre dazed until=next:ogre",
        ),
        ("d20", "damage 12 ogre", "damage ogre 12"),
        ("d20", "damage goblin1-3 8", "damage goblin1..3 8"),
        ("d20", "condition ogre stunned 1 min", "condition ogre stunned 10 rounds"),
        ("d20", "condition ogre feared", "condition ogre frightened"),
        (
            "d20",
            "condition ogre stunned until end of my next turn",
            "condition ogre stunned until=next:Aria",
        ),
        ("d20", "save borin dex 15", "saving-throw borin dex 15"),
        ("d20", "saving-throw borin dex dc15", "saving-throw borin dex 15"),
        ("express", "stance defensive", "stance Maya defensive"),
        ("express", "use mend on maya amount=1", "use mend on=maya amount=1"),
        ("d20", "condition ogre prone until save", "condition ogre prone save ends"),
        ("d20", "damage ogre 8 slashing 3 fire", "damage ogre 8 slashing + 3 fire"),
        ("express", "grapple vex", "contest vex inflict=grappled"),
        (
            "hardships",
            "attack orc2 by=orc1 total=27 dodge 14",
            "attack orc2 by=orc1 total=27 react=dodge vs-total=14",
        ),
        ("hardships", "condition orc1 stunned 3", "condition orc1 stunned 3 AP"),
        ("d20", "hit ogre 8", "damage ogre 8"),
        ("d20", "damage ogre 8 slashing magic", "damage ogre 8 slashing magical"),
        ("d20", "condition ogre poisoned con save dc 12", "condition ogre poisoned save=12:con"),
        ("d20", "condition ogre poisoned dc 12 con", "condition ogre poisoned save=12:con"),
        ("hardships", "skill orc1 5k3 vs 18", "skill orc1 5k3 vs=18"),
        ("d20", "attack ogre club", "attack ogre with=club"),
        ("gods", "attack vex high ground", "attack vex boost=high-ground"),
        ("express", "mend maya", "use mend on=maya"),
    ],
)
def test_the_suggestion_is_what_was_meant(game, command, mended):
    table = table_for(game)
    table.refusal(command)
    refusal = table.session.run(command).refusal
    before, _, after = command.rpartition(refusal.word)
    assert f"{before}{refusal.instead}{after}" == mended
    table.do(mended)


@pytest.mark.parametrize(
    ("game", "command", "advice"),
    [
        ("d20", "condition borin -prone", "clear"),
        ("d20", 'set ogre attacks="Claw +4 1d6+2 slashing x2"', "multiattack"),
        ("d20", "condition borin resist slashing", "resist=slashing"),
        ("d20", "condition borin weak to fire", "vulnerability"),
        ("d20", "condition borin fire resistance", "resist=slashing"),
        ("d20", "add Van object hp=20", "part of the name"),
        ("hardships", "damage orc1 1 wound", "count WHO Wounds"),
        ("d20", "damage ogre 5, goblin1 3", "ogre 5"),
        ("d20", "damage ogre - 8", "negative"),
        ("d20", "heal goblin 2 – 3", "negative"),
        ("d20", 'set ogre saves="dex - 1"', "a minus sign, or only a dash"),
        ("d20", 'set ogre attacks="Punch - 6 damage"', "a minus sign, or only a dash"),
        ("d20", "set ogre alias=none", "leave it blank"),
        ("express", "use mend amount=+2", "leave out the sign"),
        ("hardships", "act charge orc 1", "takes no target"),
        ("hardships", "act taunt orc 2", "takes no target"),
        ("hardships", "react orc1 dodge orc 2", "takes no target"),
        ("d20", "export players recap.md", "put it in quotes"),
        ("d20", "export recap.md player", "put it in quotes"),
        ("express", "save maya dex", "put it in quotes"),
        ("express", 'define regen does="2 hp per round"', "heal 2"),
        ("express", 'set maya powers="Mend daily heal 5"', "'daily'"),
        ("express", 'set maya powers="Rally at half heal 5"', "'at half'"),
        ("express", 'set maya attacks="Blade ignores armor +5 3"', "'ignores armor'"),
        ("express", "condition vex reinforcement", "arrives"),
        ("express", "condition vex ally", "side"),
        ("express", "roll d20 just me", "secret"),
        ("d20", "save dex", "saving-throw"),
        ("d20", 'set ogre attacks="Punch - 1d6"', "-1d6 or 1d6"),
        ("d20", "heal ogre 1/2", "give the amount"),
        ("d20", "add Sniper invisible", "'invisible' would only be part of the name"),
        ("d20", "add Guard (asleep) hp=9", "'(asleep)' would only be part of the name"),
        ("d20", "condition borin standing", "clear"),
        ("d20", "saving-throw borin dex +3", "sign"),
        ("d20", "attack ogre roll=+5", "sign"),
        ("d20", "attack ogre roll=14+2", "the total, 16"),
        ("d20", "attack ogre roll=15 no crit", "unexpected 'no'"),
        ("d20", "damage ogre 5 no crit", "no damage type"),
        ("gods", "attack vex roll=12 no exploit", "unexpected 'no'"),
        ("d20", "save borin", "saving-throw"),
        ("d20", "damage ogre 28 fire save for half", "half"),
        ("d20", "damage ogre 28 fire saved", "half"),
        ("d20", "add goblin 5", "goblin x1"),
        ("d20", "ogre flails about", "command comes first"),
        ("d20", "count aria deathsave 1", "death-roll"),
        ("d20", "set aria saves=dex:+2", "dex:7"),
        ("d20", 'set ogre saves="dex 14"', "+2"),
        ("d20", 'define guarded does="AC 15"', "+15"),
        ("express", "heal vex 3 armor", "recover"),
        ("d20", "damage ogre 10 nonlethal", "nonlethal"),
        ("express", "damage vex 5 true", "stress passes Armor"),
        ("hardships", "count orc1 hardship 1", "hardships="),
        ("hardships", "rest orc1 1", "no Stamina"),
        ("hardships", "count orc1 injuries healed 1", "negative"),
        ("d20", "condition ogre cursed 1m", "part of the condition's name"),
        ("d20", "add Goblin sneaking hp=7", "part of the name"),
        ("gods", "tag crane vex", "combatant"),
        ("gods", "tag vex", "combatant"),
        ("gods", 'set vex weakness="holy water"', "quotes"),
        ("hardships", "attack orc2 fate", "fate=N"),
        ("d20", "condition ogre exhaustion 2", "counters=Exhaustion:2"),
        ("d20", "roll 8d6 half", "(2d6)/2"),
        ("express", "damage vex 3 armor", "stress passes Armor"),
        ("express", "remind vex flees on mayas turn", "when="),
        ("express", "place alley dark", "decrease="),
        ("gods", "tag crane for vex", "combatant"),
        ("express", "add new thug", "part of the name"),
        ("express", "add thug again", "part of the name"),
        ("express", "move maya to the roof", "with: place roof"),
        ("hardships", "initiative orc1=+3", "4k3+3"),
        ("gods", "tag vex crane", "combatant"),
        ("gods", "attack vex boost=flat", "cover:flat"),
        ("gods", "gear maya smoke bomb x2", "one item"),
        ("hardships", "condition orc1 wounded", "count WHO Wounds"),
        ("hardships", "condition orc1 injured", "count WHO Injuries"),
        ("hardships", "heal orc1 1 injury", "count WHO Injuries"),
    ],
)
def test_nothing_is_suggested_that_would_play_something_else(game, command, advice):
    table = table_for(game)
    assert advice in table.refusal(command)
    assert table.session.run(command).refusal.instead is None


@pytest.mark.parametrize("name", ["unconscious", "paralyzed", "asleep", "incapacitated"])
@pytest.mark.parametrize("game", ["express", "d20"])
def test_whoever_plainly_cannot_act_loses_their_turns(game, name):
    table = table_for(game)
    victim = table.names[1]
    table.do(f"condition {victim} {name}")
    assert not table.fight.by_name()[victim].is_able


def test_the_end_of_her_next_turn_is_not_the_end_of_this_one():
    table = table_for("d20")
    assert "Aria's next turn" in table.do("condition ogre dazed until=next:aria")
    table.do("condition borin dazed until=next:borin", "end", "end")
    assert (table["Ogre"]["conditions"], table["Borin"]["conditions"]) == (["dazed"], [])
    table.do(*["end"] * 5)
    assert (table.state["active"], table["Ogre"]["conditions"]) == ("Aria", ["dazed"])
    table.do("end")
    assert table["Ogre"]["conditions"] == []


def test_haste_and_shield_are_the_d20_games_own():
    table = table_for("d20")
    plain = table.odds("ogre by=borin")["hit"], table.odds("borin by=ogre")["hit"]
    table.do("condition borin haste")
    hasted = table.odds("ogre by=borin")["hit"], table.odds("borin by=ogre")["hit"]
    assert hasted == pytest.approx((plain[0], plain[1] - 0.1))
    table.do("condition aria shield", "damage aria 3")
    assert (table["Aria"]["stamina"], table.odds("aria by=ogre")["hit"]) == (17, 0.05)


def test_the_surprised_lose_their_first_turn_and_no_other():
    table = Table.of(ARIA, OGRE | {"conditions": "surprised"}, rules="d20")
    table.do("end")
    assert (table.state["round"], table.state["active"]) == (2, "Aria")
    table.do("end")
    assert table.state["active"] == "Ogre"


def test_a_roll_that_names_someone_hidden_is_secret():
    table = Table.of(MAYA, VEX, {"name": "Masked Assassin", "hidden": True})
    table.do("roll d20+4 assassin stealth", "roll d20 vex stealth")
    seen = repr(project(table.journal))
    assert "vex stealth" in seen and "assassin" not in seen


def test_a_slip_for_one_word_of_an_asset_is_no_new_asset():
    table = Table.of(MAYA, VEX, rules="gods", assets="cargo crane")
    table.do("pick maya")
    assert "cargo crane" in table.refusal("tag crnae")


def test_short_names_and_other_words_for_options_are_played():
    table = table_for("d20")
    table.do("attack gob2 roll=19 dmg=3", "condition ogre prone")
    assert table["Goblin 2"]["stamina"] == 4
    assert "clear ogre prone" in table.refusal("remove ogre prone")


@pytest.mark.parametrize(
    ("text", "does"),
    [
        ("attackers have disadvantage", {"defense": "advantage"}),
        ("attacks against have advantage", {"defense": "disadvantage"}),
        ("-2 atk, -2 def", {"attack": -2, "defense": -2}),
        ("skip turn, armor 3", {"skip": True}),
        ("resist cold, fire, deals +2", {"resist": ("cold", "fire"), "deals": 2}),
    ],
)
def test_a_condition_is_read_as_it_was_meant(text, does):
    effects = Table.of(MAYA, conditions={"odd": text}).fight.setup.conditions["odd"]
    assert {field: getattr(effects, field) for field in does} == does


def test_a_table_may_name_players_and_give_immunities_twice():
    text = (
        "Name,Player,HP,Damage Immunities,Condition Immunities\nAria,Sam,9,,\nGolem,,9,fire,stunned"
    )
    table = table_with(text, "d20")
    assert (table["Aria"]["side"], table["Golem"]["side"]) == ("heroes", "villains")
    assert table.fight.by_name()["Golem"].immune == ("fire", "stunned")


def test_pools_need_no_commas_and_one_save_leaves_the_others():
    pools = sheet_of("hardships", pools="Dodge 4k2 Parry 5k3+1 / block 3k2").pools
    assert pools == {"dodge": "4k2", "parry": "5k3+1", "block": "3k2"}
    table = table_for("d20")
    table.do("set aria saves=con:3")
    assert table.fight.by_name()["Aria"].sheet.saves == {"dex": 5, "con": 3}


@pytest.mark.parametrize("armor", ["4 (fire)", "4 fire", "1 physical, 4 fire", "4 vs fire"])
def test_armor_may_give_its_number_first(armor):
    assert sheet_of("express", armor=armor).armor["fire"] == 4


def test_a_power_that_is_called_healing_heals():
    powers = sheet_of("d20", powers="Healing Word 1d4+3 bonus action, Potion of Healing 2d4").powers
    assert [(power.heal, power.free) for power in powers] == [("1d4+3", True), ("2d4", False)]


def test_a_small_initiative_is_a_total_beside_other_totals_or_rolls():
    for other in (12, "d20+3"):
        table = Table.of(ARIA | {"initiative": other}, OGRE | {"initiative": 2}, rules="d20")
        assert table.fight.by_name()["Ogre"].initiative == 2


@pytest.mark.parametrize(
    "command",
    [
        *("tag the crane", "tag steam pipe", "condition vex on the ropes", "save vex"),
        *("condition vex marked by maya", "roll d20 move silently", "add Disguised Agent"),
        "trigger vex out: say Drop your weapons and leave this place!",
        "trigger vex out: say They scatter, hide in the reeds",
        *("count vex gadget uses 2", 'set maya intel="MK-2 Sentinel:2"'),
    ],
)
def test_ordinary_words_are_not_taken_for_slips(command):
    table = Table.of(MAYA, VEX, "The Hammer", "Steam Golem", rules="gods")
    table.do("pick maya", command)


def test_gear_that_looks_counted_is_written_whole():
    write(MAYA, path="party.yaml", rules="gods")
    table = Table.of(VEX, party="party.yaml")
    table.do('gear maya "2 flares"', 'gear maya "rope x2"', "party save", "save plan.yaml fresh")
    assert "as_written" not in Path("plan.yaml").read_text()
    for file in ("fight.yaml", "plan.yaml"):
        assert Table.open(file)["Maya"]["gear"] == ["net", "2 flares", "rope x2"]


@pytest.mark.parametrize(
    ("field", "written"),
    [
        ("powers", [{"name": "Mend", "heal": 2}, {"name": "Concentration"}]),
        ("attacks", [{"name": "Axe", "pool": "4k3+4"}]),
        ("attacks", [{"name": "Axe", "damage": "5d10"}]),
        ("attacks", [{"name": "Axe", "bonus": 1, "damage": 4, "text": "30/120 ft"}]),
    ],
)
def test_a_form_reads_back_what_it_shows(field, written):
    table = Table.of({"name": "Foe", field: written}, rules="hardships")
    before = getattr(table.fight.by_name()["Foe"].sheet, field)
    table.do(f"set foe {field}={in_quotes(field_text(field, before))}")
    assert getattr(table.fight.by_name()["Foe"].sheet, field) == before


def test_a_weakness_may_give_its_type_in_brackets():
    assert sheet_of("gods", vulnerability="loud noises (sonic)").is_vulnerable_to("sonic")
    table = table_for("gods")
    table.do('set vex vulnerability="fire (when wet)" force')
    assert not table.fight.by_name()["Vex"].sheet.is_vulnerable_to("fire")
    assert sheet_of("hardships", vulnerability="head").vulnerability == "head"


def test_signed_saves_need_no_commas():
    assert sheet_of("d20", saves="dex +5 con +3 wis -1").saves == {"dex": 5, "con": 3, "wis": -1}


def test_a_lair_acts_in_every_round():
    table = Table.of(ARIA, OGRE, rules="d20", reminders=[{"text": "Lair", "slot": 20}])
    assert sum("Lair" in table.do("end") for _ in range(6)) == 3


def test_what_resists_every_weapon_resists_one_that_gives_no_type():
    table = Table.of(BORIN, OGRE | {"resist": "bludgeoning, piercing, slashing"}, rules="d20")
    table.do("attack ogre roll=15")
    assert table["Ogre"]["stamina"] == 56


def sheet_of(game, **fields):
    return Table.of({"name": "Foe", **fields}, rules=game).fight.by_name()["Foe"].sheet


@pytest.mark.parametrize(
    ("game", "attacks", "meant"),
    [
        ("hardships", "Sword 5k3 5, AP 2", {"damage": "5", "ap": 2}),
        ("express", "Blast +4 6, cooldown 2", {"damage": "6", "recharge": 2}),
        ("express", "Pistol +3 3, ammo 6", {"damage": "3", "uses": 6}),
        ("express", "Grenade +3 6 fire all enemies", {"type": "fire", "area": True}),
        ("d20", "Shortbow +4 range 80/320 1d6+2 piercing", {"ranged": True, "damage": "1d6+2"}),
        ("d20", "Pike +4 reach 10 ft 1d10 piercing", {"ranged": False, "text": "reach 10 ft"}),
        ("d20", "Fireball 8d6 fire DC 15 dex save for half", {"dc": 15, "half": True}),
        ("d20", "Hold DC 13 wis or paralyzed save ends", {"until": "save"}),
        ("d20", "Claw +4 2d4 DC 10 con or paralyzed 1 min", {"rounds": 10}),
        ("d20", "Fist +5 1d6 inflict stunned until end of its next turn", {"until": "next:target"}),
        ("gods", "Sniper Rifle +6 8", {"ranged": True}),
        ("d20", "Hand Xbow +6 1d6 piercing", {"ranged": True}),
        ("hardships", "Throwing Knife 4k2 2", {"ranged": True, "thrown": True}),
        ("hardships", "Dagger 4k2 2 AP 2", {"damage": "2", "ap": 2}),
        ("express", "Demolition charges 6", {"name": "Demolition charges", "damage": "6"}),
        ("express", "Blast +5 8 dmg energy at will", {"type": "energy", "uses": None}),
        ("gods", "Rifle Butt +6 2", {"ranged": False}),
        ("hardships", "Longbow 5k3 5", {"ranged": True}),
        ("express", "Grenade +2 8 aoe", {"area": True}),
        ("d20", "Breath 8d6 fire dc 15 dex half 30 ft cone", {"area": True, "text": "30 ft cone"}),
        ("d20", "Dagger +4 1d4+2 piercing 20/60 melee", {"damage": "1d4+2", "ranged": False}),
        ("d20", "Bite +5 1d8 piercing, DC 11 Con or 2d8 poison", {"then": "2d8 [poison]"}),
        ("d20", "Roar DC 16 Wis frightened 1 min save ends", {"rounds": 10, "until": "save"}),
        ("d20", [{"Scimitar": "+4 to hit, 1d6+2 slashing"}], {"name": "Scimitar", "bonus": 4}),
        (
            "d20",
            "Rend. Melee Attack Roll: +7, reach 10 ft. Hit: 13 (2d8 + 4) Slashing damage.",
            {"bonus": 7, "damage": "2d8+4", "type": "slashing"},
        ),
        ("d20", "+1 Longsword +6 1d8+4 slashing", {"magical": True, "bonus": 6}),
        ("d20", "Fire Axe +5 1d8 physical", {"type": "physical"}),
        ("d20", "Fire Bolt +5 2d10 fire", {"ranged": True}),
        ("d20", "Shock Blast +5 1d8 lightning melee", {"ranged": False}),
    ],
)
def test_an_attack_is_read_as_it_was_meant(game, attacks, meant):
    (attack,) = sheet_of(game, attacks=attacks).attacks
    assert {field: getattr(attack, field) for field in meant} == meant


@pytest.mark.parametrize(
    ("game", "fields", "advice"),
    [
        ("hardships", {"attacks": "Sword 5k3 4 AP 2"}, "damage"),
        ("hardships", {"attacks": "Axe 4k3+4"}, "4k3 4"),
        ("hardships", {"armor": {"head": 1, "torso": 3}}, "physical"),
        ("express", {"attacks": "Claw +4 3, poison 2"}, "poison"),
        ("express", {"attacks": "Claws +4 3 armor piercing"}, "stress passes Armor"),
        ("express", {"attacks": "Punch 5 dmg +3"}, "bonus first"),
        ("express", {"powers": "Drain Life 4 damage heal 4"}, "drain"),
        ("express", {"powers": "Fear Aura enemies inflict afraid"}, "enemies"),
        ("d20", {"resist": "B/P/S"}, "bludgeoning"),
        ("d20", {"resist": "BPS"}, "physical"),
        ("d20", {"immune": "psn"}, "poison"),
        ("d20", {"resist": "necro"}, "necrotic"),
        ("gods", {"defense": "+3"}, "13"),
        ("gods", {"vulnerability": "none"}, "leave it out"),
        ("gods", {"side": "enemey"}, "enemy"),
        ("gods", {"name": "Goblin 1-3"}, "Goblin x3"),
        ("hardships", {"attacks": "Axe 5d10"}, "5k3"),
        ("hardships", {"attacks": "Bow 4k2 3 range 2"}, "range="),
        ("d20", {"counters": {"legendary resistances": 3}}, "3/day"),
        ("d20", {"attacks": "Claws x2 +5 2d4"}, "multiattack"),
        ("d20", {"attacks": "Fire Bolt +5 2d10"}, "2d10 fire"),
        ("d20", {"attacks": "Dagger +4 1d4 S"}, "'slashing'"),
        ("d20", {"attacks": "Bite +4 3, Claw +4 2", "multiattack": "Bite or Claw x2"}, "Claw x2"),
        ("d20", {"init": 2}, r"d20\+2"),
        ("d20", {"saves": "Str 16"}, r"\+3"),
        ("express", {"armor": "3 kevlar"}, "write a name and its value"),
        ("hardships", {"attacks": "Sword 5k3/4"}, "5k3"),
        ("hardships", {"pools": "Res 5k3"}, "resilience"),
        ("d20", {"attacks": "Rock +9 4d10+6 bludgeoning 60/240 ft"}, "ranged or melee"),
        ("express", {"attacks": "Psychic Scream +4 6"}, "6 psychic"),
        ("express", {"attacks": "Sniper Rifle +6"}, r"\+6 4"),
        ("gods", {"gear": "3 torches"}, "torches x3"),
        ("express", {"attacks": "Mind Blast +5 4"}, "4 psychic"),
        ("express", {"abilities": "Mind Shield 2"}, "2 psychic"),
        ("d20", {"attacks": "Eldritch Blast +5 1d10"}, "1d10 force"),
        ("d20", {"name": "Mimic (disguised as chest)", "hp": 9}, "alias"),
        ("d20", {"attacks": "Spear 1d6+2 +4"}, "bonus first"),
        ("d20", {"powers": "Potion 7 hp"}, "heal 7"),
        ("d20", {"powers": "Lay on Hands 25"}, "heal 25"),
        ("d20", {"attacks": "Scimitar 1d20+4 1d6+2"}, r"'\+4'"),
        ("express", {"attacks": "Gun +3 4 AP"}, "Combat Track"),
        ("express", {"armor": "kevlar 3"}, "physical"),
        ("express", {"actions": 2}, "turns"),
        ("d20", {"armor": 15}, "'ac' in its place"),
        ("express", {"powers": "Regenerate heal 3 per round"}, "when round starts"),
        ("d20", {"attacks": "Sting +5 1d4 piercing + 3d6 poison DC 11 con"}, "then"),
        ("d20", {"attacks": "Tail +5 1d8 recharge 4"}, "4-6"),
        ("d20", {"attacks": "Web +5 ranged restrained"}, "inflict restrained"),
        ("d20", {"regeneration": 10}, "when turn starts heal 10"),
        ("d20", {"hp": "12/30"}, "'stress: 18'"),
    ],
)
def test_a_field_with_another_reading_is_refused(game, fields, advice):
    with pytest.raises(UnusableFile, match=advice):
        sheet_of(game, **fields)


def test_a_stat_blocks_remarks_may_follow_its_numbers():
    sheet = sheet_of("d20", hp="22 (4d8+4)", ac="15 (leather, shield)", saves="con +14")
    assert (sheet.stamina, sheet.ac, sheet.saves) == (22, 15, {"con": 14})
    assert "4d8+4" in sheet.notes and "leather, shield" in sheet.notes


def test_gear_may_be_counted():
    table = Table.of(MAYA | {"gear": "flash bomb x2, net (2 uses), rope"}, rules="gods")
    assert table["Maya"]["gear"] == ["flash bomb", "flash bomb", "net", "net", "rope"]
    assert Table.of(MAYA | {"gear": "seven league boots"})["Maya"]["gear"] == ["seven league boots"]


@pytest.mark.parametrize("claw", ["Claw", "Claws"])
@pytest.mark.parametrize("routine", ["Bite, 2 Claws", "Bite, Claws x2", "a bite and two claws"])
def test_a_multiattack_may_count_its_attacks(routine, claw):
    sheet = sheet_of("d20", attacks=f"Bite +4 3, {claw} +4 2", multiattack=routine)
    assert [choices_in(sheet, slot)[0].name for slot in sheet.routine] == ["Bite", claw, claw]


def test_a_multiattack_leaves_names_whole():
    names = ("Tooth and Nail", "Cast a Net")
    attacks = [{"name": name, "bonus": 4} for name in names]
    assert sheet_of("d20", attacks=attacks, multiattack=", ".join(names)).routine == names


@pytest.mark.parametrize("side", ["boss", "minions", "evil", "baddies"])
def test_the_villains_by_another_name_are_no_third_side(side):
    table = Table.of(MAYA | {"side": "good"}, VEX, {"name": "Imp", "side": side})
    assert len(table.fight.roll_call.sides) == 2 and table["Maya"]["side"] == "heroes"


def table_with(text, game):
    Path("foes.csv").write_text(text)
    return Table.of(rules=game, include="foes.csv")


def test_a_tables_short_headings_are_played():
    table = table_with("Name,HP,Dex Save,Vuln,Speed\nOgre,59,+5,fire,40", "d20")
    table.do("damage ogre 10 fire")
    assert (table["Ogre"]["stamina"], table.fight.by_name()["Ogre"].sheet.saves) == (39, {"dex": 5})


@pytest.mark.parametrize(
    "text",
    [
        "Name,Wave\nOrc,2",
        "Name,Skill\nOrc,4k3",
        "Name,Bane\nOrc,fire",
        "Name,Weapon,AP\nOrc,club,2",
    ],
)
def test_a_column_that_looks_playable_is_no_mere_note(text):
    with pytest.raises(UnusableFile, match="call "):
        table_with(text, "hardships")


def test_a_small_word_is_not_taken_for_the_start_of_a_name():
    table = Table.of({**MAYA, "name": "Tom"}, VEX)
    table.refusal("heal vex to 12")
    assert table.session.run("heal vex to 12").refusal.instead is None


@pytest.mark.parametrize(
    ("protection", "amount", "stress"),
    [
        ({"immune": "cold"}, "6 ice", 0),
        ({"immune": "frost"}, "6 cold", 0),
        ({"resist": "lightning"}, "6 electric", 3),
        ({"armor": {"shock": 2}}, "6 lightning", 4),
        ({"armor": {"cold": 1, "ice": 2}}, "6 ice", 4),
        ({"immune": "cold"}, "6 shock", 6),
    ],
)
def test_a_protection_meets_its_type_under_another_name(protection, amount, stress):
    table = Table.of(MAYA, {"name": "Volt", "stamina": 30, **protection})
    table.do(f"damage volt {amount}")
    assert table["Volt"]["stamina"] == 30 - stress


def test_a_bad_guy_is_one_of_the_villains():
    table = table_with("Name,HP,Side\nMaya,12,PC\nBoss,20,bad guy\nThug,4,enemy", "express")
    assert table["Boss"]["side"] == table["Thug"]["side"]


def test_damage_of_two_types_needs_no_quotes():
    attack = table_for("d20").attack("ogre total=21 damage=7 slashing + 3 necrotic")
    assert attack["stress"] == 10


def test_initiatives_may_have_commas_between_them():
    table = table_for("d20")
    table.do("initiative aria=15, borin=22, ogre=9")
    assert [table[name]["initiative"] for name in ("Aria", "Borin", "Ogre")] == [15, 22, 9]


def test_the_end_of_a_squads_turn_names_those_who_did_not_act():
    table = Table.of(MAYA, {"name": "Goon", "count": 3, "squad": True}, first="villains")
    assert "Goon 2 and Goon 3 did not act" in table.do("pick goon1", "attack maya", "end")


def test_show_lists_intel_and_gear():
    table = Table.of(MAYA | {"intel": {"Vex": 2}}, VEX, rules="gods")
    assert "Intel Vex ×2, gear net" in table.do("show")


def test_gear_may_be_given_to_someone():
    assert "Maya gives net to Vex" in table_for("gods").do("give maya net to vex")


def test_a_number_is_no_part_of_an_armors_type():
    assert "no damage type" in table_for("express").refusal('set vex armor="plate +1 3"')


def test_a_condition_that_is_made_to_last_longer_says_so():
    table = table_for("express")
    assert "made longer" in table.do("condition vex poisoned turns=1")
    assert "made longer" not in table.do("condition vex burning rounds=5")
    assert "made longer" not in table.do("condition vex burning until=end:maya")


def test_an_edit_is_told_in_the_games_words():
    assert "tamina" not in table_for("d20").do("set ogre stamina=90")


def test_the_gm_sees_that_a_hidden_foes_condition_is_secret():
    table = Table.of(MAYA, VEX | {"hidden": True, "attacks": "Dart +0 1 inflict prone"})
    table.do("attack maya by=vex crit")
    assert "prone (secret)" in table.do("show")


def test_a_bystander_who_is_given_a_side_fights_for_it():
    table = Table.of(MAYA, VEX, {"name": "Clerk", "side": "civilians"})
    table.do("set clerk side=villains")
    assert not table["Clerk"]["bystander"]


def test_a_trigger_may_name_a_place_where_nobody_is_yet():
    table = Table.of(MAYA, VEX, places=["tracks", "platform"], triggers=["at 2: damage tracks 3"])
    table.do("move maya tracks", "skip maya", "skip vex")
    assert table["Maya"]["stamina"] == 17


@pytest.mark.parametrize(
    ("words", "field", "value"),
    [('armor="3 psychic"', "armor", {"physical": 5, "psychic": 3}), ("hidden=y", "hidden", True)],
)
def test_a_field_is_read_in_a_command_as_in_a_file(words, field, value):
    table = table_for("express")
    table.do(f"set vex {words}")
    assert table["Vex"][field] == value


@pytest.mark.parametrize("cause", ["all goblins down", "all of the goblins are out"])
def test_a_trigger_may_say_all(cause):
    table = table_for("d20")
    table.do(f"trigger {cause}: win heroes", "out goblin*")
    assert table.state["winner"] == "heroes"


@pytest.mark.parametrize("key", ["adventurers", "characters"])
def test_other_words_for_the_heroes_make_no_villains(key):
    Path("fight.yaml").write_text(f"{key}: [Aria]\nmonsters: [Invisible Stalker]")
    assert Table.open("fight.yaml")["Aria"]["side"] == "heroes"


def test_a_fault_of_a_whole_entry_is_told_once():
    with pytest.raises(UnusableFile) as refused:
        Table.of({"name": "Guard asleep", "stamina": 3})
    assert len(refused.value.faults) == 1


@pytest.mark.parametrize("minus", ["-", "- ", "– "])
def test_a_minus_sign_counts_with_a_space_after_it(minus):
    table = table_for("hardships")
    table.do("count orc 2 Fate 3", f"count orc 2 fate {minus}1")
    table.do("drama orc 2 3", f"drama orc 2 {minus}1")
    assert (table["Orc 2"]["counters"]["Fate"], table["Orc 2"]["drama"]) == (2, 2)


@pytest.mark.parametrize("heading", ["Appears as", "Disguised as", "Reinforcement"])
def test_a_column_about_secrets_or_turns_is_no_note(heading):
    with pytest.raises(UnusableFile, match=r"call it (Alias|Arrives)"):
        table_with(f"Name,HP,{heading}\nMonk,9,Abbot", "d20")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"hp": "12 (max 20)"}, "12 (max 20)"),
        ({"hp": "7 (x4)"}, "7 (x4)"),
        ({"powers": "Mend heal 5 3 uses", "used": "Mnd 1"}, "did you mean 'Mend'"),
        ({"name": "Maya hp 20", "side": "heroes"}, "part of the name"),
    ],
)
def test_no_number_on_a_sheet_is_passed_over(fields, cause):
    with pytest.raises(UnusableFile) as refused:
        Table.of({"name": "Maya"} | fields)
    assert cause in str(refused.value)


@pytest.mark.parametrize("heading", ["GM only", "Alive", "Surprised"])
def test_an_unknown_column_of_ticks_is_no_note(heading):
    with pytest.raises(UnusableFile, match="may change the fight"):
        table_with(f"Name,HP,{heading}\nOgre,59,yes", "d20")


def test_a_bare_every_after_a_round_is_refused_on_the_track():
    assert "every 2 rounds" in table_for("hardships").refusal("trigger round 2 every 2: say hi")


def test_reveal_does_not_pass_for_taking_off_an_alias():
    assert "alias=" in Table.of(MAYA, VEX | {"alias": "Monk"}).refusal("reveal vex")


def test_an_option_without_its_sign_names_no_party_file():
    assert "without=aria" in table_for("d20").refusal("party save without aria")


def test_input_that_only_resembles_a_slip_is_played():
    cast = [{"name": "Tom and Jerry", "side": "heroes"}, {"name": "Ogre", "hp": "22 ( 4D8+4 )"}]
    cast += [{"name": "Rat", "hp": "4 (1 HD)", "alias": "Mouse"}]
    table = Table.of(*cast, conditions={"bleeding": "2 hp damage"})
    table.do("reveal all", "export session 3.markdown")
    assert [one["stamina"] for one in table.state["combatants"]] == [None, 22, 4]


@pytest.mark.parametrize("saves", ["dex 14", {"dex": "14"}])
def test_a_score_is_no_bonus_to_a_save_however_it_is_written(saves):
    with pytest.raises(UnusableFile, match="needs its sign"):
        Table.of(ARIA | {"saves": saves}, rules="d20")


def test_a_large_bonus_to_a_save_is_written_with_its_sign():
    table = Table.of(ARIA | {"saves": {"dex": "+14"}}, OGRE, rules="d20")
    table.do("save kept.yaml")
    assert "dex:+14" in Path("kept.yaml").read_text()


@pytest.mark.parametrize("field", ["turns", "tier"])
def test_a_plus_sign_in_a_file_could_mean_one_more(field):
    with pytest.raises(UnusableFile, match="that many more"):
        Table.of(MAYA, VEX | {field: "+1"})


def test_a_condition_from_a_hidden_ones_turn_says_that_it_is_secret():
    table = Table.of(MAYA, VEX | {"hidden": True}, first="villains")
    table.do("pick vex")
    assert "(secret)" in table.do("condition maya prone")


def test_a_save_in_place_of_an_attack_does_not_take_the_weapons_damage():
    table = table_for("d20")
    assert "damage=0" in table.refusal("attack ogre by=borin dc=10:con inflict=paralyzed")
    table.do("attack ogre by=borin dc=30:con inflict=paralyzed damage=0")
    assert table["Ogre"]["stamina"] == 59


def test_a_small_initiative_in_a_party_is_no_total():
    write(ARIA, BORIN | {"initiative": 0}, rules="d20", path="party.yaml")
    with pytest.raises(UnusableFile, match=r"d20\+0"):
        Table.of(OGRE, party="party.yaml")


def test_an_end_that_comes_with_this_very_turn_says_so():
    answer = table_for("d20").do("condition ogre frightened until=end:aria")
    assert "until the end of Aria's present turn" in answer


def test_a_bare_number_is_offered_as_a_die_and_as_a_total():
    assert "'roll=18' or 'total=18'" in table_for("d20").refusal("attack ogre 18")


def test_a_scrap_of_a_word_is_not_offered_as_another_target():
    table = Table.of(MAYA, VEX, {"name": "Whisper", "stamina": 9})
    table.do("pick maya")
    assert "vex,w" not in table.refusal("attack vex w/ advantage")


@pytest.mark.parametrize(
    ("short", "whole"),
    [
        ("dmg ogre 12", "damage ogre 12"),
        ("atk ogre", "attack ogre"),
        ("cond ogre prone 2 rds", "condition ogre prone 2 rounds"),
        ("init borin=17", "initiative borin=17"),
    ],
)
def test_an_abbreviation_with_one_meaning_is_played(short, whole):
    assert table_for("d20").do(short) == table_for("d20").do(whole)


def test_a_dodge_lasts_until_their_next_turn_starts():
    table = Table.of(ARIA, OGRE, rules="d20")
    table.do("condition aria dodging", "end")
    assert table["Aria"]["conditions"]
    table.do("end")
    assert not table["Aria"]["conditions"]


def test_hit_points_are_set_as_a_stat_block_gives_them():
    table = table_for("d20")
    table.do('set ogre stamina="68 (8d10+24)"')
    assert table["Ogre"]["max_stamina"] == 68


@pytest.mark.parametrize(
    ("game", "short", "whole"),
    [
        (
            "express",
            'set maya powers="Mend heal 2 1/round"',
            'set maya powers="Mend heal 2 once per round"',
        ),
        (
            "express",
            'set maya powers="Mend heal 2 2/fight"',
            'set maya powers="Mend heal 2 2 uses"',
        ),
        ("hardships", "act stand", "act change posture"),
        ("hardships", "act get up", "act change posture"),
        ("hardships", "condition orc1 stunned 3ap", "condition orc1 stunned 3 AP"),
        ("d20", "damage goblins 3", "damage goblin* 3"),
        ("d20", "damage ogre 5fire", "damage ogre 5 fire"),
        ("d20", "attack ogre cover=half", "attack ogre cover=2"),
    ],
)
def test_a_books_own_spelling_is_played(game, short, whole):
    assert table_for(game).do(short) == table_for(game).do(whole)


def test_a_much_longer_word_is_no_slip():
    assert "shotgun" not in table_for("express").refusal('set maya attacks="Blade +4 3, stun"')


def test_a_newcomers_ap_counts_from_now_and_never_turns_the_clock_back():
    table = table_for("hardships")
    table.do("act 5", "act 5", "add raider ap=+3")
    assert table["raider"]["ap"] == 8
    assert "ap=+3" in table.refusal("add scout ap=3", forceable=True)


def test_a_length_that_is_outlasted_says_so():
    table = table_for("d20")
    assert "force replaces" in table.do("condition aria shielded", "condition aria shielded 1r")
    assert "force" not in table.do("condition ogre prone 1r", "condition ogre prone 2r")


def test_a_squad_is_picked_by_the_name_that_its_members_share():
    table = Table.of(MAYA, VEX | {"name": "Goon", "count": 3, "squad": True}, first="villains")
    assert "with 2 more of the squad" in table.do("pick goons")
    apart = Table.of(MAYA, VEX | {"name": "Goon", "count": 3}, first="villains")
    assert "Goon 1" in apart.refusal("pick goon")


def test_a_player_can_call_the_total_of_a_save():
    table = table_for("d20")
    assert "19 (called) vs DC 15, and succeeds" in table.do("saving-throw aria dex 15 total=19")
    assert "total=" in table.refusal("saving-throw aria dex 15 total=19 adv")


def test_plain_damage_is_the_same_beside_another_type():
    table = Table.of(ARIA, OGRE | {"nonmagical": "resist"}, rules="d20")
    table.do("damage ogre 8 physical + 9 radiant")
    assert table["Ogre"]["stamina"] == 59 - 17


def test_advice_on_an_amount_is_not_given_for_what_is_none():
    refusal = table_for("d20").refusal('set aria powers="Missile 3x 1d4+1 force"')
    assert "damage 3x" not in refusal


def test_a_condition_that_does_nothing_says_so():
    table = table_for("gods")
    assert table.do("condition maya blessed") == "Maya: blessed (only a label)"
    assert "label" not in table.do("condition vex suppressed")


def test_words_that_only_look_like_a_side_or_a_protection_are_taken():
    cast = [MAYA | {"name": "Police Chief"}, VEX | {"name": "Rogue Robot"}]
    cast += [{"name": "Drone", "side": "robot", "conditions": ["Immune Response"]}]
    table = Table.of(*cast)
    table.do("add Officer side=police", "condition drone bind", "condition drone harmed")
    table.do("condition drone Resisting Arrest", "condition drone charm")
    assert len(table["Drone"]["conditions"]) == 5


def test_an_armor_class_is_set_as_a_stat_block_gives_it():
    assert "11 → 15" in table_for("d20").do('set ogre ac="15 (natural armor)"')


@pytest.mark.parametrize(
    ("words", "taken"),
    [
        ("damage=5 magical", 10),
        ('damage="5 physical + 4 radiant"', 14),
        ('damage=5 extra="4 radiant"', 14),
        ("damage=5 extra=1d1", 12),
        ("extra=2d1 crit", 2 * (2 + 2 + 4)),
    ],
)
def test_a_weapon_keeps_its_type_whatever_is_added(words, taken):
    aria = ARIA | {"attacks": "Mace +5 1d1+2 bludgeoning"}
    table = Table.of(aria, OGRE | {"vulnerability": "bludgeoning"}, rules="d20")
    table.do(f"attack ogre roll=15 {words}")
    assert table["Ogre"]["stamina"] == 59 - taken


@pytest.mark.parametrize(("die", "chance", "total"), [("1d4", 0.625, 13), ("-d4", 0.375, 7)])
def test_a_die_is_added_to_an_attack_or_taken_from_it(die, chance, total):
    table = table_for("d20")
    assert table.odds(f"ogre mod-die={die}")["hit"] == pytest.approx(chance)
    assert table.attack(f"ogre mod-die={die} roll=10 d4=3")["total"] == total


@pytest.mark.parametrize(
    "cell",
    [
        "bludgeoning; piercing; slashing from nonmagical attacks",
        "bludgeoning piercing and slashing from nonmagical attacks",
    ],
)
def test_a_cell_keeps_its_nonmagical_however_it_is_punctuated(cell):
    table = table_with(f"Name,HP,AC,Resist\nWight,45,14,{cell}", "d20")
    table.do("damage wight 6 slashing magical", "damage wight 6 slashing")
    assert table["Wight"]["stamina"] == 45 - 6 - 3


def test_a_cell_with_another_nonmagical_protection_is_refused():
    with pytest.raises(UnusableFile, match="nonmagical"):
        table_with("Name,HP,AC,Resist\nWight,45,14,slashing from nonmagical attacks", "d20")


def test_whoever_stands_up_is_no_longer_prone():
    table = table_for("hardships")
    table.do("initiative orc1=20 orc2=1", "condition orc1 prone", "act stand")
    assert not table["Orc 1"]["conditions"]


def test_a_heros_small_initiative_is_no_total_beside_anothers_dice():
    with pytest.raises(UnusableFile, match=r"d20\+0"):
        Table.of(ARIA, BORIN | {"initiative": 0}, OGRE, rules="d20")


@pytest.mark.parametrize("written", ["ac", "defense"])
@pytest.mark.parametrize("typed", ["ac=+2", "defense=+2", "ac=13", "defense=13"])
def test_armor_class_is_one_number_under_either_name(written, typed):
    table = Table.of(ARIA, {"name": "Ogre", "hp": 59, written: 11}, rules="d20")
    assert "11 → 13" in table.do(f"set ogre {typed}")
    assert "vs AC 13" in table.do("attack ogre")


def test_a_sign_needs_a_number_to_add_to():
    assert "whole number" in table_for("gods").refusal("set vex defense=+2")


def test_an_npc_could_be_a_bystander():
    assert "bystanders" in table_for("express").refusal("add Clerk side=npc")


def test_a_plural_is_no_target_of_an_attack_by_way_of_use():
    assert "goblin*" in table_for("d20").refusal("use axe by=borin on=goblins")


@pytest.mark.parametrize("extra", ["7 radiant", "+7"])
def test_extra_damage_is_typed_as_people_say_it(extra):
    table = table_for("d20")
    table.do(f"attack ogre by=borin roll=15 extra={extra}")
    assert table["Ogre"]["stamina"] == 59 - 14


def test_two_armor_classes_at_once_are_refused():
    assert "one number" in table_for("d20").refusal("set ogre ac=15 defense=12")


FROSTS = ({"name": "Dr Frost", "stamina": 20}, {"name": "Frost Bot", "stamina": 12})


@pytest.mark.parametrize("arrives", [{}, {"arrives": 3}])
@pytest.mark.parametrize("command", ["set frost armor=2", "remove frost", "rename frost Iceman"])
def test_a_word_of_two_names_is_neither_of_them(command, arrives):
    table = Table.of(MAYA, FROSTS[0], FROSTS[1] | arrives)
    assert "Dr Frost or Frost Bot" in table.refusal(command)


def test_a_trigger_keeps_the_one_whom_it_named_when_a_namesake_joins():
    table = Table.of(MAYA, FROSTS[1], triggers=[{"out": "Maya", "do": ["damage frost 5"]}])
    table.do("add Dr Frost stamina=20", "out maya")
    assert (table["Frost Bot"]["stamina"], table["Dr Frost"]["stamina"]) == (7, 20)


@pytest.mark.parametrize("item", ["-net", "remove net", "used net", "lost net", "drop net"])
def test_losing_gear_makes_no_new_item(item):
    assert "set" in Table.of(MAYA, VEX, rules="gods").refusal(f"gear maya {item}")


def test_heat_meets_a_protection_from_fire():
    table = Table.of(MAYA, {"name": "Helios", "stamina": 30, "immune": "fire"})
    table.do("damage helios 10 heat")
    assert table["Helios"]["stamina"] == 30


def test_no_drama_is_not_added_to_some():
    assert "-2 takes" in Table.of(MAYA | {"drama": 2}, VEX).refusal("drama maya 0")


@pytest.mark.parametrize("action", ["aim", "reload", "move"])
def test_an_attack_is_not_paid_for_with_an_action_that_makes_none(action):
    table = Table.of(ORC, rules="hardships")
    target = next(name for name in table.names if name != table.state["active"])
    assert "is no attack" in table.refusal(f"attack {target} action={action}", forceable=True)
    assert "action=" not in table.refusal(f"attack {target} {action}")


@pytest.mark.parametrize("command", ["end", "pass", "next"])
def test_the_track_says_how_its_turns_end(command):
    table = table_for("hardships")
    assert "act" in table.refusal(command).split()
    assert table.session.run(command).refusal.instead is None


@pytest.mark.parametrize("cost", ["3 ap", "3AP"])
def test_a_cost_may_name_its_unit(cost):
    assert "Move, 3 AP" in table_for("hardships").do(f"act move {cost}")


def test_a_number_names_no_holder_of_intel():
    heroes = {"name": "Hero", "side": "heroes", "count": 2, "stamina": 9, "intel": {"Vex": 1}}
    table = Table.of(heroes, VEX, rules="gods")
    assert "is a number" in table.refusal("attack vex turn=hero2 intel=1")


def test_an_ap_from_now_is_refused_for_someone_who_comes_later():
    assert "arrives" in table_for("hardships").refusal("add Raider ap=+3 arrives=later")


def test_a_death_save_is_sent_to_its_command():
    assert "death-roll" in table_for("d20").refusal("death-save aria 14")


def test_a_suggestion_is_mended_in_its_turn():
    caster = ARIA | {"attacks": "Fireball 8d6 fire dc 14 dex area"}
    table = Table.of(caster, GOBLINS, rules="d20")
    assert "on=goblin* amount=28" in table.refusal("use fireball goblins 28")


@pytest.mark.parametrize("player", ["Game Master", "GM (Sam)", "dungeon master", "Monster", "none"])
def test_the_gm_is_no_player(player):
    assert table_with(f"Name,Player,HP\nOgre,{player},9", "d20")["Ogre"]["side"] == "villains"


def test_none_in_a_cell_is_a_blank():
    imp = table_with("Name,HP,Resist,Weakness\nImp,9,None,none", "d20").fight.by_name()["Imp"]
    assert (imp.resist, imp.sheet.weaknesses()) == ((), ())


def test_none_is_no_damage_type():
    with pytest.raises(UnusableFile, match="leave it out"):
        sheet_of("express", stamina=9, resist="none")


def test_an_aside_in_a_foes_name_is_kept_from_the_players():
    with pytest.raises(UnusableFile, match="actually a werewolf"):
        table_with("Name,HP\nInnkeeper (actually a werewolf),9", "d20")
    assert "looks like" in table_for("d20").refusal("add Mimic (looks like a chest)")
    assert table_with("Name,HP\nVampire (bat form),9", "d20").names == ["Vampire (bat form)"]


def test_a_label_that_names_someone_hidden_is_secret():
    table = Table.of(MAYA, VEX, {"name": "Burning Hag", "stamina": 9, "hidden": True})
    table.do("condition maya hexed by hag", "condition maya burning", "condition maya hated by vex")
    seen = repr(project(table.journal))
    assert "hag" not in seen.lower()
    assert "burning" in seen
    assert "hated by vex" in seen


@pytest.mark.parametrize("boost", ["weakness", "vuln", "mayas-intel", "the-exploit"])
def test_an_option_under_another_name_is_no_boost(boost):
    table = Table.of(MAYA | {"intel": {"Vex": 1}}, VEX, rules="gods")
    assert "an option of its own" in table.refusal(f"attack vex turn=maya boost={boost}")


def test_all_of_someones_conditions_are_cleared_at_once():
    table = Table.of(MAYA, VEX | {"conditions": ["prone", "allured", "burning"]})
    table.do("clear vex all")
    assert table.fight.by_name()["Vex"].conditions == ()


def test_a_lairs_count_is_not_taken_for_a_round():
    table = table_for("d20")
    assert "slot=20" in table.refusal("remind lair action at=20", forceable=True)
    assert "round 11" in table.do("remind haste wears off at=11")


def test_a_number_is_not_made_into_an_asset():
    assert table_for("gods").session.run("tag 1").refusal.instead is None


@pytest.mark.parametrize("command", ["attack +2", "damage 2 d6", "saving-throw +2 dex 15"])
def test_a_number_is_nobodys_name(command):
    assert "is a number" in table_for("d20").refusal(command)


def test_a_number_in_a_list_is_another_copy_of_the_same_kind():
    table = Table.of(ARIA, GOBLINS, OGRE | {"count": 3}, rules="d20")
    table.do("damage ogre1,3,goblin2,4 1")
    hurt = [one.name for one in table.fight.combatants.values() if one.stress]
    assert hurt == ["Goblin 2", "Goblin 4", "Ogre 1", "Ogre 3"]


def test_a_count_in_brackets_is_no_part_of_an_items_name():
    assert Table.of(MAYA | {"gear": ["EMP (2)"]}, rules="gods")["Maya"]["gear"] == ["EMP", "EMP"]


def test_a_boost_under_another_spelling_is_no_second_source():
    table = table_for("gods")
    assert "high ground" in table.refusal("attack vex boost=higher-ground", forceable=True)
    assert table.odds("vex boost=high-ground,flanked") == table.odds(
        "vex boost=high-ground,flanking"
    )


@pytest.mark.parametrize(
    ("words", "meant"), [("14", "vs-total=14"), ("2 hardships", "vs-hardships=2")]
)
def test_a_number_after_a_reaction_is_offered_to_the_defender(words, meant):
    table = table_for("hardships")
    target = next(name for name in table.names if name != table.state["active"])
    assert meant in table.refusal(f'attack "{target}" react=dodge {words}')


def test_a_suggested_length_names_its_unit():
    assert "'2 AP' or '2 rounds'" in table_for("hardships").refusal("condition orc1 stunned for 2")


def test_whole_words_are_taken_for_short_ones():
    table = table_for("d20")
    assert "Wis" in table.do("saving-throw aria wisdom 13")
    table.do("damage everyone 1")
    assert all(one.stress for one in table.fight.combatants.values())


def test_a_plural_where_one_is_wanted_lists_the_copies():
    assert "could be Goblin 1" in table_for("d20").refusal("pick goblins")


def test_a_suggestion_that_drops_a_word_shows_the_whole_line():
    assert "did you mean 'attack vex'" in table_for("express").refusal("attack maya vex")


@pytest.mark.parametrize("status", ["hiding", "reserve", "killed"])
def test_a_status_that_is_not_understood_is_no_label(status):
    with pytest.raises(UnusableFile, match="Conditions"):
        table_with(f"Name,HP,Status\nOrc,9,{status}", "d20")
    table = table_with("Name,HP,Status,Conditions\nOrc,9,Frightened,marked", "d20")
    assert len(table.fight.by_name()["Orc"].conditions) == 2


def test_a_sign_does_not_replace_a_weakness():
    assert "whole list" in table_for("gods").refusal("set vex vulnerability=+sonic")


def test_a_blank_side_under_a_hero_may_be_a_ditto():
    with pytest.raises(UnusableFile, match=r"row 3.*row above"):
        table_with("Name,Side,HP\nBran,Party,9\nIso,,9\nOrc,Enemy,9\nOgre,,9", "d20")
    assert table_with("Name,Side,HP\nBran,Party,9\nOrc,,9", "d20")["Orc"]["side"] == "villains"


def test_a_count_in_words_is_no_part_of_a_name():
    with pytest.raises(UnusableFile, match="could be a count"):
        table_with("Name,HP\nTwo wolves,9", "d20")
    assert table_with("Name,HP\nSeven Veils,9", "d20").names == ["Seven Veils"]


def test_revealed_is_no_condition():
    assert "is reveal" in table_for("d20").refusal("condition ogre revealed")


def test_of_two_names_the_attacker_is_on_the_side_that_is_acting():
    table = Table.of(MAYA, VEX | {"count": 2})
    table.do("pick maya", "end", "pick vex1")
    assert "maya turn=vex2" in table.refusal("attack maya vex2")


def test_a_number_after_a_range_is_one_more_copy():
    table = table_for("d20")
    table.do("damage goblin1..2,4 1")
    assert [table[f"Goblin {n}"]["stamina"] for n in (1, 2, 3, 4)] == [6, 6, 7, 6]


@pytest.mark.parametrize(
    "command",
    [
        "attack vex decrease=out-of-range",
        "attack vex decrease=far",
        "attack vex decrease=weakness",
        "set maya alias=-Ghost-",
    ],
)
def test_a_word_that_only_resembles_a_known_one_is_played(command):
    assert table_for("gods").session.run(command).error is None


def test_an_item_may_end_in_a_word_for_losing_it():
    table = Table.of(MAYA, VEX, rules="gods")
    table.do("gear maya eye drops")
    assert table["Maya"]["gear"] == ["net", "eye drops"]


def test_a_player_settles_a_blank_side():
    text = "Name,Side,Player,HP\nBran,Party,Al,9\nBo,,Jo,9\nOrc,Enemy,,9"
    assert table_with(text, "d20")["Bo"]["side"] == "heroes"


def hurt_by(command, *names, **setup):
    table = Table.of(ARIA, *({"name": name, "hp": 9} for name in names), rules="d20", **setup)
    table.do(command)
    return [one.name for one in table.fight.combatants.values() if one.stress]


def test_a_plural_is_not_the_start_of_another_name():
    assert hurt_by("damage goblins 2", "Goblin x2", "Goblin Shaman") == ["Goblin 1", "Goblin 2"]
    triggers = ["Goblins out: damage aria 1"]
    assert hurt_by("out shaman", "Goblin x2", "Goblin Shaman", triggers=triggers) == []


def test_a_plural_may_be_of_a_names_last_word():
    assert hurt_by("damage wolves 2", "Dire Wolf x2", "Lich") == ["Dire Wolf 1", "Dire Wolf 2"]


@pytest.mark.parametrize(("name", "plural"), [("Minion", "minions"), ("Henchman", "henchmen")])
def test_the_minions_are_not_their_master(name, plural):
    assert hurt_by(f"damage {plural} 2", f"{name} x2", "Lich") == [f"{name} 1", f"{name} 2"]


@pytest.mark.parametrize("word", ["minions", "boss", "enemy", "player"])
def test_a_word_for_some_of_a_side_is_not_all_of_it(word):
    assert "no combatant matches" in table_for("d20").refusal(f"damage {word} 2")


def test_damage_taken_may_be_abbreviated():
    assert table_with("Name,HP,Dmg Taken\nGuard,11,4", "d20")["Guard"]["stamina"] == 7


def test_a_name_is_not_taken_for_a_mistyped_command():
    table = Table.of(MAYA | {"name": "Brann"}, VEX)
    assert "branch" not in table.refusal("brann hp 12")
    assert "heal brann 7" in table.refusal("brann +7")


@pytest.mark.parametrize(
    "cell",
    ["Fists +5 x2", "Rifle +5 ranged", "Sword +4 or Bow +3", "2 Claws +5", "Scimitar x2 +5"],
)
def test_a_number_is_not_lost_in_the_name_of_a_tables_attack(cell):
    with pytest.raises(UnusableFile, match="names one attack"):
        table_with(f"Name,Stamina,Attack,Damage\nBrute,8,{cell},3", "express")


def test_a_weapons_own_plus_does_not_replace_the_bonus_to_hit():
    heading = "Name,HP,Attack,To Hit,Damage\nKnight,52,"
    with pytest.raises(UnusableFile, match="two bonuses"):
        table_with(f"{heading}Longsword +1,+6,1d8+4", "d20")
    for cells in ("M16,+6", "Longsword +6,6"):
        knight = table_with(f"{heading}{cells},1d8+4", "d20").fight.by_name()["Knight"]
        assert knight.sheet.attacks[0].bonus in (6, None)
        assert knight.sheet.attack_bonus == 6


def test_a_new_stamina_does_not_put_someone_out():
    table = Table.of(MAYA, VEX | {"stress": 12})
    assert "damage and heal" in table.refusal("set vex stamina=10", forceable=True)
    table.do("set vex stamina=13")


def test_a_command_may_be_two_words():
    table = Table.of(MAYA | {"drama": 1, "will": 2}, VEX)
    table.do("pick maya", "end turn", "damage maya 20", "second wind maya")
    assert (table.state["active"], table["Maya"]["stamina"]) == (None, 4)


@pytest.mark.parametrize(("share", "bonus"), [("1/2", "2"), ("3/4", "5")])
def test_cover_may_be_a_fraction(share, bonus):
    table = table_for("d20")
    assert table.odds(f"ogre cover={share}") == table.odds(f"ogre cover={bonus}")


def test_a_number_is_no_name_for_a_file_where_there_are_saving_throws():
    assert "saving-throw" in table_for("d20").refusal("save 14")


@pytest.mark.parametrize(
    ("name", "side"), [("Volt (PC)", "heroes"), ("Kid (hostage)", "bystanders")]
)
def test_a_side_in_brackets_is_no_part_of_a_name(name, side):
    with pytest.raises(UnusableFile, match=f"side: {side}"):
        Table.of({"name": name, "stamina": 9})
    assert Table.of({"name": name, "stamina": 9, "side": side}).names == [name]


def test_intel_on_the_start_of_a_name_is_not_about_someone_absent():
    table = Table.of(MAYA, VEX | {"name": "Leviathan"}, rules="gods")
    assert "Leviathan" in table.refusal("set maya intel=levi:1", forceable=True)


def test_the_summary_counts_wounds_however_they_were_spelt():
    table = table_for("hardships")
    assert "took 1 Wound" in table.do("count orc1 wounds 1", "summary")


def test_a_small_number_after_a_reaction_is_offered_as_its_ap():
    table = table_for("hardships")
    target = next(name for name in table.names if name != table.state["active"])
    assert "react-ap=2" in table.refusal(f'attack "{target}" react=dodge 2')


def test_a_party_may_mark_its_heroes_in_their_names():
    Path("party.yaml").write_text("combatants: [{name: Aria (PC), stamina: 9}]")
    assert Table.of(VEX, party="party.yaml")["Aria (PC)"]["side"] == "heroes"


@pytest.mark.parametrize(
    ("word", "one", "other"),
    [
        ("skeletons", "Skeleton Archer", "Giant Skeleton"),
        ("men", "Mentor", "Old Man"),
        ("guards", "Guard", "Guardsman"),
    ],
)
def test_a_plural_that_fits_two_kinds_is_refused(word, one, other):
    table = Table.of(MAYA, {"name": one, "count": 2, "stamina": 5}, {"name": other, "stamina": 5})
    assert "could be" in table.refusal(f"damage {word} 1")


def test_a_side_that_is_written_outranks_a_hint_in_the_name():
    clone = {"name": "Clone (Hero)", "side": "villains", "stamina": 5}
    assert Table.of(MAYA, clone)["Clone (Hero)"]["side"] == "villains"


def test_an_action_that_makes_no_attack_makes_none_at_any_price():
    table = table_for("hardships")
    target = next(name for name in table.names if name != table.state["active"])
    assert "is no attack" in table.refusal(f'attack "{target}" action=aim ap=2')


def test_a_magic_weapon_keeps_its_name_beside_a_bonus_to_hit():
    table = table_with("Name,HP,Attack,To Hit,Damage\nKnight,52,+1 Longsword,+6,1d8+4", "d20")
    sheet = table.fight.by_name()["Knight"].sheet
    assert (sheet.attacks[0].name, sheet.attack_bonus) == ("+1 Longsword", 6)


def test_a_name_may_start_with_a_word_that_means_something_else():
    table = Table.of(MAYA, VEX, {"name": "One armed boss", "stamina": 5}, rules="gods")
    table.do("gear maya Lost Idol")
    assert "Lost Idol" in table["Maya"]["gear"] and "One armed boss" in table.names


def test_aimed_is_the_boost_for_aim():
    table = Table.of(MAYA, VEX, rules="gods")
    assert table.odds("vex by=maya boost=aimed,aim") == table.odds("vex by=maya boost=aim")


def test_an_action_is_not_named_after_its_target():
    table = Table.of(ORC, {"name": "Gorran", "wound_level": 9}, rules="hardships")
    assert "takes no target" in table.refusal("act attack gorran 3")


@pytest.mark.parametrize("name", ["the tyrant", "the glass tyrant", "The Glass Tyrant"])
def test_the_before_a_name_is_part_of_it(name):
    table = Table.of(MAYA, {"name": "The Glass Tyrant", "stamina": 30})
    table.do(f"damage {name} 2", "heal the maya 1")
    assert table["The Glass Tyrant"]["stamina"] == 28
