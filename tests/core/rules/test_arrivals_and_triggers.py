"""Arrivals, triggers, bystanders and winning."""

from pathlib import Path

import pytest

from core.errors import UnusableFile
from tests.support.program import scuffle
from tests.support.random_play import PAIRS
from tests.support.table import MAYA, VEX, Table, write

NINJAS = {"name": "Ninja", "count": 2, "stamina": 3, "arrives": 3}
HOSTAGES = {"name": "Hostage", "count": 2, "side": "civilians", "stamina": 2, "bystander": True}


def test_reinforcements_wait_and_then_enter_as_newcomers():
    table = Table.of(MAYA, NINJAS, VEX)
    assert (table.names, table.state["waiting"]) == (
        ["Maya", "Warlord Vex"],
        ["Ninja 1", "Ninja 2"],
    )
    assert "not in the fight yet" in table.refusal("damage ninja1 1")
    table.do("add ninja", "out vex,ninja1", "skip maya")
    assert table.state["winner"] is None
    assert "Ninja 2 joins the fight" in table.do("skip maya")
    assert (table.names[-3:], table.state["round"]) == (["Ninja 1", "Ninja 2", "Ninja 3"], 3)
    table.do("undo")
    assert table.state["waiting"] == ["Ninja 2", "Ninja 3"]


def test_on_the_track_they_arrive_when_it_reaches_their_ap():
    table = Table.of({**MAYA, "initiative": 99}, NINJAS, order="track")
    table.do("act 2")
    assert table.state["waiting"]
    table.do("act 2")
    assert (table["Ninja 1"]["ap"], table.state["waiting"]) == (4, [])


@pytest.mark.parametrize("order", ["picks", "track"])
def test_with_nobody_left_time_passes_until_they_come(order):
    table = Table.of(MAYA, NINJAS, order=order)
    table.do("act 1" if order == "track" else "skip maya", "out maya")
    assert table.state["waiting"] == []


def test_those_who_wait_can_be_edited_brought_in_and_sent_back():
    table = Table.of(MAYA, NINJAS, VEX)
    table.do("set ninja* stamina=9", "copy ninja1", "remove ninja2", "set vex arrives=2")
    assert table.state["waiting"] == ["Ninja 1", "Warlord Vex", "Ninja 3"]
    table.do("save plan.yaml fresh", "arrive ninja")
    assert [one["stamina"] for one in table.state["combatants"]] == [12, 9, 9]
    assert Table.open("plan.yaml").state["waiting"] == ["Ninja 1", "Warlord Vex", "Ninja 3"]


@pytest.mark.parametrize("pair", PAIRS, ids="+".join)
def test_a_phase_fires_once_within_the_step_that_caused_it(pair):
    phase = {
        "who": "Warlord Vex",
        "stamina": 20,
        "say": "It cracks",
        "do": ["heal vex 5", "drama maya 1"],
    }
    table = Table.of(MAYA, VEX, triggers=[phase], order=pair[0], resolve=pair[1])
    start = table.fight
    assert "⚑ It cracks" in table.do("damage vex 10")
    table.do("damage vex 10")
    assert (table["Warlord Vex"]["stamina"], table["Maya"]["drama"]) == (15, 1)
    table.do("undo", "undo")
    assert table.fight == start


def test_one_trigger_brings_on_another_and_knows_a_boss_by_his_old_name():
    triggers = [
        "vex at 10: out vex",
        "vex at 20: rename vex Ascendant; damage vex 10",
        "vex out: win heroes",
    ]
    table = Table.of(MAYA, VEX, {"name": "Thug"}, triggers=triggers)
    assert "The fight is won by heroes" in table.do("damage vex 10")
    assert (table["Ascendant"]["out"], table.state["winner"]) == (True, "heroes")


def test_a_countdown_sets_the_first_winner_and_play_goes_on():
    table = Table.of(MAYA, VEX, triggers=["at 2: win villains", "vex out: win heroes"])
    table.do("wait", "pick maya", "damage vex 99")
    assert table.state["winner"] == "villains"


def test_a_trigger_at_the_start_fires_as_the_fight_opens():
    table = Table.of(MAYA, VEX, triggers=["at 1: say Go; condition heroes afraid"])
    assert table["Maya"]["conditions"] == ["afraid"] and "⚑ Go" in table.do("history")


def test_a_refused_command_is_reported_and_skipped():
    table = Table.of(MAYA, VEX, triggers=["at 2: revive vex; drama maya 1"])
    assert "Skipped revive vex: Warlord Vex: not Out" in table.do("wait")
    assert table["Maya"]["drama"] == 1


def test_out_waits_for_all_of_them_and_wounds_count():
    table = Table.of(
        MAYA, VEX, NINJAS, triggers=["ninja out: say Done", "maya at 2 wounds: out maya"]
    )
    assert "Done" not in table.do("arrive ninja1", "out ninja1")
    assert "Done" in table.do("arrive ninja2", "out ninja2")
    table.do("count maya Wounds 2")
    assert table["Maya"]["out"]


def test_an_attacks_answer_is_its_own_and_not_a_triggers():
    table = Table.of(MAYA, VEX, triggers=["vex at 29: attack maya by=vex crit"])
    answer = table.answer("attack vex by=maya crit")
    assert answer.data == {
        "attack": {**answer.data["attack"], "target": "Warlord Vex", "stress": 2},
        "offers": [],
    }


def test_bystanders_take_no_turns_defend_themselves_and_count_for_no_side():
    table = Table.of(MAYA, HOSTAGES)
    assert table.state["winner"] is None and "bystander" in table.refusal("pick hostage1")
    table.do("add Vex stamina=1")
    assert table.attack("hostage1 by=vex")["defense"] is not None
    table.do("out vex")
    assert table.state["winner"] == "heroes"


def test_triggers_can_be_set_listed_and_dropped_in_the_fight():
    table = Table.of(MAYA, VEX)
    table.do("trigger round 2: say Sirens; win heroes", "trigger vex is out: drama heroes 1")
    assert "no combatant matches 'zed'" in table.refusal("trigger at 3: out zed")
    assert table.do("untrigger 1", "triggers") == "1 vex out: drama heroes 1"


HEAD = "combatants:\n  - {name: Maya, side: heroes, stamina: 5}\n  - name: Vex\n"


@pytest.mark.parametrize(
    ("lines", "fault"),
    [
        ("    powers: Hex inflict stuned", "line 4: field 'inflict': no condition is called 'stuned'; did you mean 'stunned'"),
        ("    powers: Mend heal 4 zebra", "line 4: field 'powers': 'zebra' is not understood"),
        ("    powers: {name: A, for: 2}", "line 4: field 'powers': 'for', 'rounds', 'turns' and"),
        ("    powers: Bite\n    attacks: Bite 3", "two of them are named 'Bite'"),
        ("conditions:\n  hexed: {damge: 2}", "line 5: unknown field 'damge'; did you mean 'damage'"),
        ("conditions:\n  hexed: {attack: lots}", "line 5: condition 'hexed', field 'attack'"),
        ("triggers:\n  - {out: Vax, say: x}", "line 5: field 'out': no combatant matches 'Vax'"),
        ("triggers:\n  - {who: Vex, stamina: 3, say: x}", "line 5: field 'stamina': Vex has no Stamina"),
        ("triggers:\n  - {at: 2, win: heros}", "line 5: field 'win': nobody's side is 'heros'"),
        ("triggers:\n  - {at: 2, out: Vex, say: x}", "line 5: field 'triggers': a trigger has one cause"),
        ("triggers:\n  - {at: 2}", "needs a result"),
        ("triggers:\n  - at: 2\n    do:\n      - out vex\n      - heal zed 1", "line 8: 'heal zed 1': no combatant"),
        ("triggers:\n  - at 2: set vex stamina=lots", "line 5: 'set vex stamina=lots': field 'stamina'"),
        ("triggers:\n  - at 2: initiative vex=3", "for the track turn order"),
        ("triggers:\n  - {at: 2, do: 'trigger at 3: out vex'}", "could loop for ever"),
        *((f"triggers:\n  - at 1: {command}", "is not allowed here") for command in ("save x.yaml", "export x.md", "roster vex", "next-encounter pier", "undo", "goto 0")),
        ("triggers:\n" + "  - at 2: say x\n" * 201, "the limit is 200 triggers"),
        ("triggers:\n  - at 2: " + "out vex; " * 51, "the limit is 50 commands"),
        ("triggers:\n" + ("  - at 2: " + "note a; " * 50 + "\n") * 21, "the limit is 1,000 commands"),
    ],
    ids=lambda text: text[:40],
)  # fmt: skip
def test_a_bad_definition_is_a_fault_with_its_line(lines, fault):
    Path("bad.yaml").write_text(f"{HEAD}{lines}\n")
    with pytest.raises(UnusableFile) as raised:
        Table.open("bad.yaml")
    assert fault in str(raised.value) and str(raised.value).startswith("bad.yaml: line ")
    assert sorted(path.name for path in Path().iterdir()) == ["bad.yaml"]


def test_check_reports_a_triggers_fault_and_lists_those_who_wait():
    write(MAYA, NINJAS, triggers=["at 2: out zed"], path="bad.yaml")
    checked = scuffle("check", "bad.yaml", write(MAYA, NINJAS))
    assert checked.returncode == 2 and "bad.yaml: line 2" in checked.stderr
    assert "Ninja 2" in checked.stdout


def test_a_save_opens_though_a_trigger_names_someone_who_has_left():
    table = Table.of(MAYA, VEX, triggers=["vex out: win heroes"])
    table.do("remove vex", "save now.yaml")
    assert Table.open("now.yaml").state == table.state
    assert "could not work" in table.refusal("save plan.yaml fresh")


def test_the_next_encounters_triggers_may_name_the_heroes_who_come():
    write(VEX, triggers=["at 1: drama maya 2"], path="next.yaml")
    table = Table.of(MAYA, triggers=["at 9: say Old"])
    table.do("next-encounter next.yaml")
    assert (table["Maya"]["drama"], table.fight.triggers) == (2, ())
