"""Going back never erases."""

import random
from contextlib import closing
from pathlib import Path

import pytest

from core.dice.rolling import dice_from
from core.journal.store.journal import Journal
from core.play import Play
from core.players.follower import Follower
from core.players.projection import project
from core.session import Session
from tests.support.mishaps import overwrite
from tests.support.table import MAYA, VEX, Table

PATH = Path("test.fight")


@pytest.fixture
def table():
    table = Table.of(MAYA, VEX, store=PATH)
    yield table
    table.session.close()


def reopen(table):
    table.session.close()
    table.session = Session(Journal.resume(PATH), seed=1)


def branches(table):
    return table.answer("branches").data["branches"]


def test_a_line_that_is_left_can_be_listed_and_returned_to_with_its_dice(table):
    table.do("damage maya 1", "damage maya 1d6", "roll 20d20")
    fight, log = table.fight, table.do("history")
    table.do("goto 1")
    assert branches(table) == [] and "no line of play" in table.refusal("branch 1")
    table.do("damage vex 5")
    reopen(table)
    assert table.do("branches").startswith(
        "Branch 1, 2 steps after step 1: damage maya 1d6 · roll 20d20\n"
    )
    assert "there is no branch 2" in table.refusal("branch 2")
    assert table.do("branch 1") == "Now at step 3: roll 20d20. The line you left is branch 1"
    reopen(table)
    assert (table.fight, table.do("history")) == (fight, log)
    assert branches(table) == [{"number": 1, "after_step": 1, "commands": ["damage vex 5"]}]


def test_one_undo_takes_back_a_return_and_one_redo_makes_it_again(table):
    table.do("damage maya 1", "damage maya 2", "goto 0", "damage vex 1", "damage vex 2", "undo")
    left = table.fight, table.do("history")
    table.do("branch 1")
    reopen(table)
    assert table.do("undo") == "Undone: branch 1"
    assert (table.fight, table.do("history")) == left
    assert table.do("redo") == "Redone: branch 1" and table["Maya"]["stamina"] == 9


def test_branches_that_begin_and_end_alike_are_told_apart(table):
    table.do("damage maya 1", "damage vex 1", "damage vex 2", "note a", "note b")
    table.do("amend 3 damage vex 3", "amend 1 damage maya 2")
    first, second = table.do("branches").splitlines()[1::2]
    assert "step 3: damage vex 2" in first and "step 3: damage vex 3" in second


@pytest.mark.parametrize("seed", range(3))
def test_every_line_of_a_random_tree_stays_as_it_was_played(table, seed):
    generator, follower, states = random.Random(seed), Follower(PATH), {}
    for _ in range(60):
        choice, left = generator.random(), branches(table)
        if choice < 0.2:
            table.do(f"goto {generator.randint(0, table.journal.place.head)}")
        elif choice < 0.4 and left:
            table.do(f"branch {generator.randint(1, len(left))}")
        elif choice < 0.5:
            reopen(table)
        else:
            table.do(f"count {generator.choice(['maya', 'vex'])} Marks {len(states) + 1}")
        assert states.setdefault(table.do("history 99"), table.fight) == table.fight
        follower.poll()
        assert follower.view == project(table.journal)
    assert len(branches(table)) > 1


def test_a_damaged_branch_is_refused_and_the_others_are_not(table):
    table.do("damage maya 1", "undo", "damage maya 2", "undo", "damage maya 3")
    table.session.close()
    overwrite(PATH, PATH.read_bytes().replace(b"damage maya 1", b"damage maya 7"))
    reopen(table)
    assert branches(table)[0] == {"number": 1, "damaged": True}
    assert "is damaged" in table.refusal("branch 1")
    table.do("branch 2")
    assert table["Maya"]["stamina"] == 10


def test_a_step_keeps_its_record_of_how_to_play_it_again(table):
    table.journal.record("note x", Play(table.fight, dice_from("")), replay={"dice": [3]})
    table.session.close()
    with closing(Journal.resume(PATH)) as journal:
        assert [journal.step(number).replay for number in (0, 1)] == [None, {"dice": [3]}]
