"""What the players' view says of turns, sides and health."""

import pytest

from core.files.disk import examples
from core.players.projection import project
from core.players.wording import plain_view
from tests.support.table import MAYA, ROOK, TRACK_EXAMPLE, VEX, Table

MERCY = {
    **MAYA,
    "attacks": [{"name": "Nova", "damage": 8, "recharge": 2}],
    "powers": [{"name": "Mend", "heal": 3, "uses": 3}, {"name": "Ward", "inflict": "force field"}],
}


@pytest.fixture
def lighthouse():
    return Table.open(examples()["lighthouse"])


def view(table, **options):
    return project(table.journal, **options)


def figure(table, name, **options):
    return next(one for one in view(table, **options).figures if one.name == name)


def told(table, **options):
    return [line.text for line in view(table, **options).log]


def line_of(table, name, **options):
    lines = plain_view(view(table, **options)).splitlines()
    return next(line for line in lines if line[2:].startswith(f"{name} ("))


def test_it_says_which_side_picks_next(lighthouse):
    assert (view(lighthouse).headline, view(lighthouse).up_next) == ("Heroes pick", "")
    lighthouse.do("pick kestrel")
    assert "Kestrel's turn\nNext: villains\n" in plain_view(view(lighthouse))
    lighthouse.do("skip thug*", "skip lamplighter")
    assert view(lighthouse).up_next == "Next: heroes"
    lighthouse.do("skip anvil,whisper,cinder")
    assert view(lighthouse).up_next == "Next: round 2"
    lighthouse.do("finish")
    assert (view(lighthouse).up_next, view(lighthouse).next_side) == ("", None)


def test_the_next_side_is_never_one_that_only_the_hidden_could_pick_for():
    table = Table.of(MAYA, ROOK, {"name": "Sniper", "side": "spies", "hidden": True})
    table.do("pick maya")
    assert (view(table).up_next, view(table).sides) == ("Next: heroes", ("heroes",))


def test_on_the_track_it_says_who_is_next():
    table = Table.of(*TRACK_EXAMPLE, rules="hardships")
    table.do("initiative tithon=3 goonther=2 orc=1")
    assert view(table).up_next == "Next: Goonther"


def test_a_squad_is_ticked_off_one_by_one(lighthouse):
    def marks():
        return "".join(line_of(lighthouse, f"Thug {number}")[0] for number in range(1, 7))

    lighthouse.do("pick kestrel", "pick thug1")
    assert marks() == "▶○○○○○"
    lighthouse.do("attack anvil miss", "out thug5", "skip thug3")
    assert marks() == "✓▶✓○ ○"
    lighthouse.do("end")
    assert marks() == "✓✓✓✓ ✓"


def test_a_squad_is_known_by_its_members_and_not_by_the_gms_name_for_it():
    table = Table.of(MAYA, {"name": "Guard", "count": 2, "squad": "traitors"}, VEX)
    assert [one.squad for one in view(table).figures] == [None, 1, 1, None]
    assert "traitors" not in view(table).model_dump_json()
    table.do("hide guard1")
    assert [one.squad for one in view(table).figures] == [None, None, None]


def test_a_second_turn_is_shown():
    table = Table.of(MAYA, ROOK, {**VEX, "turns": 2})
    assert line_of(table, "Warlord Vex") == "○ Warlord Vex (villains): unhurt, 2 turns"
    table.do("pick maya", "pick vex")
    assert line_of(table, "Warlord Vex") == "▶ Warlord Vex (villains): unhurt, 1 more turn"
    table.do("pick rook")
    assert line_of(table, "Warlord Vex") == "○ Warlord Vex (villains): unhurt"


def test_a_resource_that_has_run_out_is_still_shown():
    table = Table.of({**MAYA, "drama": 1, "armor": 1}, VEX)
    table.do("drama maya -1", "damage maya 3", "heal maya 4 temp")
    assert line_of(table, "Maya") == "○ Maya (heroes): 10/12 +4, Armor 0/1 physical, Drama 0"


def test_a_hardships_hero_has_injuries_and_wounds_and_no_drama():
    table = Table.of(*TRACK_EXAMPLE, rules="hardships")
    table.do("count tithon,orc Injuries 2", "count tithon Wounds 1")
    assert line_of(table, "Tithon").endswith("Injuries 2, Wounds 1, rolls at −6 and 1 Hardship")
    assert line_of(table, "Orc").endswith("hurt, AP 0")


def test_the_dead_are_not_merely_out():
    table = Table.of(MAYA, ROOK, VEX)
    table.do("dead maya,vex", "out rook")
    assert "12/12 dead" in line_of(table, "Maya") and "16/16 Out" in line_of(table, "Rook")
    assert line_of(table, "Warlord Vex").endswith(": dead")


def test_an_object_does_not_look_like_someone_yet_to_act():
    table = Table.of(MAYA, {"name": "Door", "object": True, "stamina": 5})
    assert line_of(table, "Door") == "  Door (villains): unhurt, object"


def test_someone_controlled_says_who_picks_them():
    table = Table.of(MAYA, VEX)
    table.do("control vex heroes")
    assert "picked by heroes" in line_of(table, "Warlord Vex")


def test_a_villains_healing_is_told_without_its_amount():
    table = Table.of(MAYA, VEX)
    table.do("damage vex 20", "heal vex 7", "heal vex 9 temp")
    assert told(table) == ["Round 1", "Warlord Vex is badly hurt", "Warlord Vex heals"]


def test_revealing_someone_in_plain_view_tells_nothing():
    table = Table.of(MAYA, VEX)
    table.do("reveal vex", "reveal all")
    assert told(table) == ["Round 1"]


@pytest.mark.parametrize("side", ["players", "party"])
def test_the_players_side_comes_first_whatever_it_is_called(side):
    table = Table.of(VEX, {**MAYA, "side": side})
    assert view(table).sides == (side, "villains")
    assert "12/12" in line_of(table, "Maya")


def test_a_heros_condition_says_how_long_it_has_left_but_never_names_the_hidden():
    table = Table.of(MAYA, VEX, {"name": "Sniper", "hidden": True})
    table.do("condition maya,vex slowed for=2", "condition maya dazed until=end:vex")
    table.do("condition maya marked until=start:sniper")
    lasts = [effect.lasts for effect in figure(table, "Maya").numbers.effects]
    assert lasts == ["2 rounds", "until Warlord Vex's turn ends", ""]
    assert line_of(table, "Warlord Vex").endswith("unhurt, slowed")


def test_gear_and_facts_are_named_only_by_the_switch():
    table = Table.of({**MAYA, "gear": ["sonic trap", "net"]}, VEX, rules="gods")
    table.do('gather maya vex total=30 fact="fears bells"', "pick maya")
    table.do("attack vex prep=net miss")
    plain, named = (plain_view(view(table, name_kit=on)) for on in (False, True))
    assert "Intel 1 on Warlord Vex, gear: 1" in plain
    for name in ("sonic trap", "spends net", "fears bells"):
        assert name in named and name not in view(table).model_dump_json()


def test_intel_and_facts_on_the_hidden_and_the_absent_are_not_shown():
    table = Table.of({**MAYA, "intel": {"Doctor Null": 1}}, VEX, rules="gods")
    table.do("gather maya vex total=30 fact=bells", "hide vex")
    numbers = figure(table, "Maya", name_kit=True).numbers
    assert (numbers.intel, numbers.facts) == ((), ())


def test_the_lines_of_one_step_are_marked_as_belonging_together():
    table = Table.of(MAYA, VEX)
    table.do("pick maya", "attack vex crit damage=20", "damage maya 1")
    assert [(line.kind, line.follows) for line in view(table).log[2:]] == [
        ("crit", False),
        ("harm", True),
        ("harm", False),
    ]


def test_a_heros_uses_are_counted_but_named_only_by_the_switch():
    table = Table.of(MERCY, ROOK, VEX)
    table.do("damage rook 5", "pick maya", "use mend on=rook", "attack vex by=maya with=nova miss")
    assert "Power 1 0/1 (back in 2 rounds), Power 2 2/3" in line_of(table, "Maya")
    assert told(table)[-3:-1] == ["Maya uses a power on Rook", "Rook recovers 3 Stamina"]
    table.do("wait", "wait")
    assert "Maya: a power is ready again" in told(table)
    named = plain_view(view(table, name_kit=True))
    for fact in ("Nova 1/1", "Mend 2/3", "Powers: Ward", "Maya uses Mend on Rook"):
        assert fact in named
    for name in ("Nova", "Mend", "Ward"):
        assert name not in view(table).model_dump_json()


def test_a_villains_powers_and_their_numbers_are_never_named():
    power = {"name": "Dark Pact", "heal": 7, "uses": 77, "inflict": "shell", "turns": 55}
    table = Table.of(MAYA, {**VEX, "powers": [power]}, conditions={"shell": "armor 66"})
    table.do("damage vex 20", 'use "dark pact" by=vex')
    assert told(table)[-3:] == [
        "Warlord Vex uses a power",
        "Warlord Vex heals",
        "Warlord Vex: shell",
    ]
    for secret in ("Pact", "76", "77", "66", "55"):
        assert secret not in view(table, name_kit=True).model_dump_json()


def test_a_heros_conditions_say_what_they_do_and_their_armor_counts():
    table = Table.of(MAYA, VEX, conditions=["poisoned", "force field"])
    table.do("condition maya poisoned for=3", 'condition maya "force field" turns=2', "wait")
    assert "Armor 4/4 physical" in line_of(table, "Maya")
    assert "poisoned (2 poison damage a round; 2 rounds), force field (+4 Armor; " in line_of(
        table, "Maya"
    )
    assert told(table)[-1] == "Maya takes 2 Stress (poisoned)"


def test_someone_who_is_losing_turns_is_neither_done_nor_still_to_act():
    table = Table.of(MAYA, VEX, conditions=["stunned"])
    table.do("condition vex stunned turns=1", "pick maya")
    assert line_of(table, "Warlord Vex") == "  Warlord Vex (villains): unhurt, cannot act, stunned"
    table.do("end")
    assert "Warlord Vex loses a turn (stunned)" in told(table)


def test_a_bystander_is_marked_as_one():
    table = Table.of(MAYA, {"name": "Clerk", "side": "town", "bystander": True})
    assert line_of(table, "Clerk") == "  Clerk (town): unhurt, bystander"


def test_a_win_by_a_trigger_is_told_at_once_but_never_what_the_trigger_says():
    table = Table.of(MAYA, VEX, triggers=[{"at": 2, "say": "It fires", "win": "villains"}])
    table.do("wait")
    assert view(table).result == told(table)[-1] == "Villains win"
    assert "fires" not in view(table).model_dump_json()


def test_the_last_side_standing_wins_only_when_the_gm_finishes_the_fight():
    table = Table.of(MAYA, VEX)
    table.do("out vex")
    assert "win" not in plain_view(view(table))
    table.do("finish")
    assert view(table).result == "Heroes win"


def pool_table():
    sheet = {"wound_level": 10, "defense": 10, "attacks": "Axe 4k3 4"}
    cast = {"name": "Wren", "side": "heroes", "stamina": 44, **sheet}, {"name": "Orc", **sheet}
    return Table.of(*cast, rules="hardships", resolve="pool")


def test_under_the_pool_a_hero_has_injuries_wounds_and_rolls_to_make_but_no_stress():
    table = pool_table()
    table.do("attack wren by=orc total=17 location=torso")
    assert told(table) == [
        "Orc hits Wren",
        "Wren takes a Wound to the torso",
        "Wren must reach 11 on a Falter Roll",
    ]
    assert "badly hurt, AP 0, Falter Roll due (needs 11), Injuries 0, Wounds 1/2" in line_of(
        table, "Wren"
    )
    table.do("falter-roll wren total=12", "damage wren 1", "skill wren 4k2 vs=987")
    assert told(table)[-3:-1] == ["Wren passes a Falter Roll (12)", "Wren is not harmed"]
    assert told(table)[-1].startswith("Wren rolls ")
    for absent in ("Stress", "44", "987", " due"):
        assert absent not in plain_view(view(table))


def test_under_the_pool_a_foes_wounds_cannot_be_counted():
    table = pool_table()
    table.do("damage orc 5")
    assert figure(table, "Orc").band == "hurt"
    table.do("damage orc 11", "falter-roll orc total=50")
    before = view(table)
    assert (told(table), figure(table, "Orc").band) == (
        ["Orc is injured", "Orc is wounded"],
        "badly hurt",
    )
    table.do("damage orc 5", "damage orc 11", "falter-roll orc total=50", "skill orc 4k2")
    assert view(table) == before
    table.do("count orc Injuries -1")
    assert told(table)[-1] == "Orc heals"
