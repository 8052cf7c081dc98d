"""Files that a release wrote. They are never regenerated: every later version must open them."""

import shutil
from pathlib import Path

import pytest

from core.journal.store.journal import Journal
from core.session import Session
from tests.support.program import ROOT
from tests.support.table import Table

FIXTURES = ROOT / "tests" / "fixtures"
AT_STEP_26 = """\
Every field · Round 2 · 0:06 · Maya's turn
Maya (heroes): Stamina 11/12, Armor 5/5 physical, 2/2 psychic, Drama 2, Defensive stance, \
held (1 round), Wounds 2, Intel Vex ×2
Thug 1 (villains): Stamina 4/4
Thug 2 (villains): Stamina 4/4
Vex (villains): Stamina 9/30, Armor 1/3 physical
Door (villains): Stamina 5/5
Wolf (villains): Stamina 3/3, gear net
Reminder: The tide (in 2 rounds, repeats)
Reminder: lair (as Vex's turn ends, repeats)"""


@pytest.fixture
def stored():
    table = Table(
        Session(Journal.resume(Path(shutil.copy(FIXTURES / "fight-format-1.fight", "."))))
    )
    yield table
    table.session.close()


def same_fight(one, other):
    return one.fight.but(source=other.fight.source) == other.fight


def test_the_fight_file_opens_with_its_log_undo_and_redo(stored):
    assert stored.do("show") == AT_STEP_26
    log = stored.do("history 99")
    assert "Fact: hates bells" in log and "Maya burns out sonic trap for an Exploit" in log
    stored.do("redo", "redo")
    assert stored.state["finished"]
    stored.do("goto 0", "pick maya", "attack vex")


def test_the_encounter_file_opens_as_the_fight_began(stored):
    stored.do("goto 0")
    assert same_fight(Table.open(FIXTURES / "encounter-format-1.yaml"), stored)


def test_the_saved_file_resumes_where_the_fight_stood(stored):
    assert same_fight(Table.open(FIXTURES / "saved-format-1.yaml"), stored)
