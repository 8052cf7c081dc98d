"""A later step that breaks nothing but the turn order is kept."""

import pytest

from core.lines import plain
from tests.support.table import MAYA, ROOK, THUGS, Table

VEX = {"name": "Vex", "stamina": 22}


def commands(table):
    return [step.command for step in table.journal.logged(1, table.journal.place.cursor)]


def numbers(answer, key):
    return [step["step"] for step in answer.data[key]]


class TestWhereSidesPick:
    @pytest.fixture
    def table(self):
        table = Table.of(MAYA, ROOK, VEX, THUGS)
        table.do("pick maya", "damage thug1 1", "pick thug1", "attack maya miss")
        table.do("pick rook", "attack vex roll=19 vs=2 damage=5")
        return table

    @pytest.mark.parametrize("change", ["damage thug1 9", "condition thug1 stunned skip=yes"])
    def test_only_the_steps_of_whoever_cannot_act_are_dropped(self, table, change):
        answer = table.answer(f"amend 2 {change} force")
        assert (numbers(answer, "dropped"), numbers(answer, "forced")) == ([3, 4], [5])
        assert commands(table)[2:] == ["pick rook force", "attack vex roll=19 vs=2 damage=5"]
        assert table["Vex"]["stamina"] == 17

    def test_the_cause_comes_first_and_force_says_what_it_would_do(self, table):
        error = table.refusal("amend 2 damage thug1 9", forceable=True)
        assert error.startswith("Step 2: Thug 1 is now Out. So step 3 (pick thug1) could not")
        assert error.endswith("force would drop 2 steps and keep 1 step out of turn")
        told = "\n".join(map(plain, table.answer("amend 2 damage thug1 9 force").lines))
        assert told.index("is now Out") < told.index("is dropped") < told.index("is kept, forced")

    def test_a_kept_step_plays_again_unasked_and_sheds_a_force_that_it_no_longer_needs(self, table):
        table.do("amend 2 damage thug1 9 force", "insert 1 damage maya 1")
        assert commands(table)[3] == "pick rook force"
        assert "Step 4 is no longer forced" in table.do("insert 4 pick vex")
        assert commands(table)[4] == "pick rook"

    def test_its_force_overrules_nothing_else(self, table):
        table.do("amend 2 damage thug1 9 force")
        assert "step 3 (pick rook force) could not" in table.refusal("insert 1 damage rook 99")

    def test_a_squad_goes_on_without_the_one_who_was_picked(self):
        table = Table.of(MAYA, THUGS)
        table.do("squad thug*", "pick maya", "damage thug1 1", "end", "pick thug1")
        table.do(
            "attack maya miss", "act move", "attack maya roll=19 vs=2 damage=2", "attack maya miss"
        )
        assert numbers(table.answer("amend 3 damage thug1 9 force"), "dropped") == [5, 6]
        assert (table["Maya"]["stamina"], len(commands(table))) == (10, 7)


class TestOnTheTrack:
    @pytest.fixture
    def table(self):
        cast = [{**MAYA, "initiative": 20}, {**VEX, "initiative": 10}, {**ROOK, "initiative": 5}]
        table = Table.of(*cast, order="track")
        table.do("act 5", "react vex dodge", "condition rook prone turns=1")
        table.do("attack vex roll=19 vs=2 damage=5 ap=1", "act 2")
        return table

    def test_a_step_is_still_a_whole_turn_of_its_own_actor(self, table):
        rook = table["Rook"]
        assert "would be out of turn: it is Vex's turn, not Rook's" in table.refusal("erase 2")
        answer = table.answer("erase 2 force")
        assert (numbers(answer, "dropped"), numbers(answer, "forced")) == ([], [4])
        assert commands(table)[2].lower().endswith(" ap=1 turn=rook force")
        assert (table["Rook"], table["Vex"]["stamina"]) == (rook, 17)

    def test_what_cannot_be_done_out_of_turn_says_whose_turn_it_is(self, table):
        table.do("goto 3", "encounter assets=crane", "tag crane force")
        assert "could not be played: it is Vex's turn, not Rook's" in table.refusal("erase 2")

    def test_putting_the_order_right_puts_the_commands_right(self, table):
        old = commands(table), table.fight
        table.do("erase 2 force", "insert 2 react vex dodge")
        assert (commands(table), table.fight) == old

    def test_amending_a_kept_step_keeps_its_actor(self, table):
        table.do("erase 2 force", "amend 3 act 4")
        assert (table["Rook"]["ap"], table["Vex"]["ap"]) == (4, 2)

    def test_a_turn_cannot_be_taken_out_of_order_without_force(self, table):
        assert "not Maya's" in table.refusal("act 1 turn=maya", forceable=True)
        assert "not both" in table.refusal("attack vex by=rook turn=maya")
