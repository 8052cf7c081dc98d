"""What holds after any commands at all, under every pair of turn order and resolution."""

import tempfile
from pathlib import Path

from hypothesis import given

from core.files.encounters.reader import read_party
from core.journal.store.journal import Journal
from core.model.lineup import Combatants
from tests.support.random_play import pairs, play, scripts, table_for
from tests.support.table import Table


@given(pairs, scripts)
def test_refusals_change_nothing_and_numbers_stay_in_range(pair, script):
    table = table_for(pair)
    for command in script:
        before = table.fight, table.journal.place
        if not (answer := table.session.run(command)).ok:
            assert answer.refusal, answer.error  # anything else is a fault of Scuffle's own
            assert (table.fight, table.journal.place) == before
        for one in table.fight.combatants.values():
            assert one.stamina is None or 0 <= one.stamina <= one.sheet.stamina
            assert one.out or one.stamina != 0
            assert one.armor.keys() == one.sheet.armor.keys()
            assert all(0 <= one.armor[kind] <= full for kind, full in one.sheet.armor.items())
            assert one.drama >= 0 and all(held > 0 for held in one.intel.values())
        everyone = table.fight.combatants
        for kept, rebuilt in zip(everyone.lineup, Combatants(everyone).lineup, strict=True):
            assert list(kept.items()) == list(rebuilt.items())
        assert len(set(table.names)) == len(table.fight.combatants)
        assert table.do("show")


@given(pairs, scripts)
def test_reopening_gives_the_present_and_undoing_everything_gives_the_start(pair, script):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "test.fight"
        table = table_for(pair, store=path)
        start, present = table.fight, play(table, script).fight
        log, steps = table.do("history 99"), table.journal.place.cursor
        table.session.close()

        table.session.journal = Journal.resume(path)
        assert (table.fight, table.do("history 99")) == (present, log)
        for _ in range(steps):
            table.do("undo")
        assert table.fight == start
        for _ in range(steps):
            table.do("redo")
        assert table.fight == present
        table.session.close()


@given(pairs, scripts)
def test_save_then_open_gives_the_same_state(pair, script):
    table = play(table_for(pair), script)
    table.do("save saved.yaml force")
    reopened = Table.open("saved.yaml", seed=99)
    assert reopened.fight.but(source=table.fight.source) == table.fight
    assert reopened.state == table.state


@given(pairs, scripts)
def test_a_party_can_be_written_at_any_point_and_then_opens(pair, script):
    Path("party.yaml").unlink(missing_ok=True)
    table = table_for(pair)
    table.do("set wisp side=heroes", "party save party.yaml")
    play(table, [*script[::2], "party save force", *script[1::2], "party changes"])
    play(table, ["party save force", "rest", "party save force", "party restore"])
    assert read_party(Path("party.yaml")).heroes


@given(pairs, scripts)
def test_no_condition_leaves_anything_behind(pair, script):
    table = play(table_for(pair), script)
    table.do("add Witness stamina=9 armor=1")
    before = table.fight.by_name()["Witness"], table["Witness"]
    table.do(
        "condition witness shell armor=4 immune=fire attack=2 defense=boost", "damage witness 5"
    )
    table.do("damage witness 3 fire", "clear witness shell")
    assert (table.fight.by_name()["Witness"], table["Witness"]) == before
