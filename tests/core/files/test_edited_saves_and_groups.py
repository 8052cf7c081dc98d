"""Saves that were edited or carried into, and commands on groups."""

import subprocess
from pathlib import Path

import pytest

from core.commands.who import naming
from core.files import disk
from core.files.encounters.reader import read_encounter
from core.files.encounters.roster import load_roster
from tests.support.program import SCUFFLE, scuffle
from tests.support.table import MAYA, ROOK, THUGS, VEX, Table, write


def edited(path, old, new):
    Path(path).write_text(Path(path).read_text("utf-8").replace(old, new), "utf-8")
    return Table.open(path)


def test_a_track_save_changed_to_picks_starts_its_order_anew():
    table = Table.of(MAYA, VEX, rules="hardships")
    table.do("act 3", "condition vex held for=7", "save saved.yaml")
    table = edited("saved.yaml", "rules: hardships", "rules: express")
    assert "starts anew" in read_encounter(Path("saved.yaml")).warnings[-1]
    assert table.state["active"] is None and "held (2 rounds)" in table.do("show")
    table.do("pick maya", "attack vex")
    assert "no second Action" in table.refusal("attack vex")


def test_a_picks_save_changed_to_the_track_rolls_initiative():
    table = Table.of(MAYA, VEX)
    table.do("pick maya", "condition vex held for=2", "save saved.yaml")
    table = edited("saved.yaml", "rules: express", "rules: hardships")
    assert all(one["initiative"] for one in table.state["combatants"])
    assert "held (10 AP)" in table.do("show")


def test_the_next_file_may_list_more_copies_of_a_hero():
    guards = {"name": "Guard", "side": "heroes", "stamina": 5}
    table = Table.of({**guards, "count": 2}, VEX)
    table.do("damage guard1 2", f"next-encounter {write({**guards, 'count': 5}, path='next.yaml')}")
    assert table.names == [f"Guard {n}" for n in range(1, 6)]
    assert [one["stamina"] for one in table.state["combatants"]] == [3, 5, 5, 5, 5]


def test_the_next_file_may_be_one_saved_before_anyone_acted():
    planned = Table.of(THUGS, VEX)
    planned.do("out thug1", "condition thug2 held until=end:vex", "remind bell in=2", "save b.yaml")
    table = Table.of(MAYA, ROOK)
    table.do("next-encounter b.yaml")
    shown = table.do("show")
    assert table["Thug 1"]["out"] and "until Warlord Vex's turn ends" in shown and "bell" in shown


def test_renewing_the_controlled_condition_keeps_the_control():
    table = Table.of(MAYA, VEX)
    table.do("control vex heroes", "condition vex controlled for=2 force")
    assert "controlled (by heroes, 2 rounds)" in table.do("show")


def test_skip_takes_a_group_and_spends_one_pick():
    table = Table.of(MAYA, ROOK, THUGS, VEX)
    table.do("pick maya", "end", "out thug3")
    assert table.do("skip thug*").count("is skipped") == 2
    assert table.state["to_pick"] == "heroes"


def test_roster_takes_a_group():
    table = Table.of(MAYA, ROOK, THUGS)
    table.do("roster maya")
    assert "Maya is already" in table.do("roster all")
    assert {"maya", "rook"} <= load_roster("express").entries.keys()
    assert len(list((disk.data_folder() / "roster").iterdir())) == 3


def test_hundreds_of_copies_have_a_short_name():
    table = Table.of(MAYA, {**THUGS, "name": "Clockwork Soldier Of The Realm", "count": 500})
    chosen = [one for one in table.fight.combatants.values() if one.id != 8]
    who = naming(chosen, table.fight)
    assert who == 'Maya,"Clockwork Soldier Of The Realm 1..6+8..500"'
    table.do(f"damage {who} 1")
    assert [one.id for one in table.fight.combatants.values() if not one.stress] == [8]


def test_changing_full_stamina_logs_what_is_left():
    table = Table.of(MAYA)
    assert "Stamina left 8 → 2" in table.do("damage maya 4", "set maya stamina=6")


def test_the_summary_counts_no_damage_past_0():
    table = Table.of(MAYA, THUGS)
    summary = table.do("pick maya", "attack thug1 crit damage=30", "summary")
    assert "Maya: dealt 4 Stress" in summary and "took 4" in summary


def test_the_version_is_printed():
    assert scuffle("--version").stdout.startswith("scuffle 1.")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize(
    ("call", "cause"),
    [("run pier <&-", "standard input is closed"), ("check pier >/dev/full", "no space left")],
)
def test_broken_streams_give_a_message_and_no_traceback(call, cause):
    done = subprocess.run(
        ["sh", "-c", f'"$@" {call}', "-", *SCUFFLE], capture_output=True, text=True
    )
    assert done.returncode and cause in done.stderr and "Traceback" not in done.stderr
