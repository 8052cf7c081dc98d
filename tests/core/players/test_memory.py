"""Only going back, or amending, takes back what the players have been shown."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.files.disk import examples
from core.model import events
from core.players.follower import Follower
from core.players.projection import Projector, project
from core.turns.picks import turns_left
from tests.support.random_amendments import amendments
from tests.support.random_play import commands, pairs, table_for
from tests.support.table import MAYA, ROOK, VEX, Table


@pytest.fixture
def lighthouse():
    return Table.open(examples()["lighthouse"])


def whole_view(table):
    return project(table.journal, lines=None)


def told(table):
    return [line.text for line in whole_view(table).log]


def figure(table, name):
    return next(one for one in whole_view(table).figures if one.name == name)


def test_hiding_someone_in_their_own_turn_leaves_what_they_did(lighthouse):
    lighthouse.do("pick kestrel", "pick lamplighter", "attack whisper roll=19 vs=1 damage=7")
    lighthouse.do("hide lamplighter")
    assert figure(lighthouse, "Whisper").numbers.stamina == 3
    assert told(lighthouse)[-2:] == ["Someone hits Whisper", "Whisper takes 7 Stress"]
    assert "Lamplighter" not in whole_view(lighthouse).model_dump_json()
    before = whole_view(lighthouse)
    lighthouse.do("act move", "damage anvil 9")
    assert whole_view(lighthouse) == before
    lighthouse.do("end")
    assert told(lighthouse)[-1] == "Anvil takes 4 Stress"


def test_a_round_that_seemed_to_end_stays_ended_when_a_lurker_steps_out(lighthouse):
    lighthouse.do("hide lamplighter until-acts", "condition anvil dazed for=1")
    lighthouse.do("pick kestrel", "pick thug1", "pick anvil", "skip whisper,cinder", "end")
    before = told(lighthouse)
    assert before[-2:] == ["Round 2", "Anvil: dazed ends"]
    for command in ("pick lamplighter", "attack anvil miss", "end"):
        lighthouse.do(command)
        assert whole_view(lighthouse).clock.startswith("Round 2")
        assert figure(lighthouse, "Anvil").conditions == ()
        assert not figure(lighthouse, "Kestrel").done
    assert told(lighthouse) == [
        *before,
        "The Lamplighter appears",
        "The Lamplighter misses Anvil",
    ]


def test_someone_revealed_with_a_turn_left_is_next_in_a_round_that_seemed_to_begin():
    table = Table.of(MAYA, {**VEX, "hidden": True})
    table.do("pick maya", "end", "reveal vex")
    assert (whole_view(table).clock[:7], whole_view(table).headline) == ("Round 2", "Villains pick")
    table.do("pick vex", "end")
    assert (whole_view(table).clock[:7], whole_view(table).headline) == ("Round 2", "Heroes pick")


def test_the_tracks_clock_does_not_go_back_for_a_lurker_but_does_for_a_correction():
    lurker = {**VEX, "hidden": "until-acts"}
    table = Table.of({**MAYA, "ap": 6}, {**ROOK, "ap": 7}, lurker, order="track")
    table.do("act 2")
    assert (whole_view(table).now, whole_view(table).headline) == (6, "Warlord Vex's turn")
    table.do("set maya ap=1")
    assert whole_view(table).now == 1


def test_dice_arrivals_and_triggers_wait_for_the_real_round_and_nothing_is_told_twice():
    cast = MAYA, ROOK, {**VEX, "hidden": "until-acts"}, {"name": "Ninja", "arrives": 2}
    table = Table.of(*cast, conditions=["stunned", "burning"], triggers=["at 2: drama maya 1"])
    table.do("condition maya burning for=5", "condition rook stunned turns=1", "pick maya", "end")
    early = ["Rook loses a turn (stunned)", "Rook: stunned ends", "Round 2"]
    assert told(table)[-3:] == early
    table.do("pick vex", "attack rook miss", "end")
    burnt = 12 - table["Maya"]["stamina"]
    assert told(table)[-8:] == [
        *early,
        "Warlord Vex appears",
        "Warlord Vex misses Rook",
        f"Maya takes {burnt} Stress (burning)",
        "Ninja appears",
        "Maya: Drama Points 0 → 1",
    ]


def test_undo_takes_back_all_of_it(lighthouse):
    projector, views = Projector(), []
    script = ["hide thug*", "skip heroes", "pick lamplighter", "end", "reveal thug*", "pick thug1"]
    for command in script:
        views.append(projector.view(lighthouse.journal))
        lighthouse.do(command)
    for view in reversed(views):
        lighthouse.do("undo")
        assert projector.view(lighthouse.journal) == view


def test_a_page_follows_amending_erasing_inserting_and_branches():
    table = Table.of(MAYA, VEX, store="a.fight")
    table.do("damage maya 1", "damage maya 2")
    follower = Follower(Path("a.fight"))
    for command, stress in [
        ("amend 1 damage maya 3", [3, 2]),
        ("insert 2 damage maya 4", [3, 4, 2]),
        ("undo", [3, 2]),
        ("redo", [3, 4, 2]),
        ("erase 1", [4, 2]),
        ("branch 1", [1, 2]),
    ]:
        table.do(command)
        assert follower.poll()
        lines = [line.text for line in follower.view.log[1:]]
        assert lines == [f"Maya takes {amount} Stress" for amount in stress]
        assert follower.view.figures[0].numbers.stamina == 12 - sum(stress)
    table.session.close()


_TAKES_BACK = ("undo", "redo", "next-encounter")
_AROUND_THE_HIDDEN = st.sampled_from(
    [
        *("hide vex", "hide vex until-acts", "hide thug1", "hide maya", "reveal all", "end"),
        *("attack maya crit damage=2 force", "act 2", "condition all dazed for=1"),
        *("condition maya stunned turns=1", "condition heroes shell armor=3 for=1"),
    ]
)
_TURNS = st.sampled_from(["those in view pass", "a hidden one is picked"])
_FORWARD = commands().filter(lambda line: not line.startswith(_TAKES_BACK))


def _scripts(others):
    """In rounds, since commands drawn one by one would seldom bring a round to its end."""
    rounds = st.lists(st.tuples(_AROUND_THE_HIDDEN, _TURNS, others), min_size=8, max_size=16)
    return rounds.map(lambda drawn: [line for lines in drawn for line in lines])


def _played(table, script):
    """Each command that the script stands for, with its answer."""
    for line in script:
        everyone = table.fight.combatants.values()
        lines = [line]
        if line == "those in view pass":
            lines = ["end"]
            for one in everyone:
                if not one.hidden:
                    lines += [f'skip "{one.name}"' for _ in range(turns_left(table.fight, one))]
        elif line == "a hidden one is picked":
            lines = [f'pick "{one.name}" force' for one in everyone if one.hidden][:1]
        for command in lines:
            yield command, table.session.run(command)


def _is_same_line(old, new):
    """But for the names of those who have been hidden or revealed since."""
    return old == new or (old.kind == new.kind and "Someone" in old.text + new.text)


def _without_entrances(view):
    return [line for line in view.log if not line.text.endswith((" appears", " appear"))]


def _only_hides_or_drops(event):
    harmless = ("hidden", "lurking", "revealed", "out", "dead")
    return isinstance(event, events.StatusChanged) and event.status in harmless


def _rounds(view):
    return [line.text for line in view.log if line.kind == "round"]


@settings(max_examples=settings().max_examples // 2)
@given(pairs, _scripts(_FORWARD))
def test_without_an_undo_or_an_amendment_nothing_shown_is_taken_back(pair, script):
    table, projector = table_for(pair), Projector(lines=None)
    before = projector.view(table.journal)
    unshown = []  # the real log, since the view last showed the present
    for command, answer in _played(table, script):
        unshown += answer.events
        after = projector.view(table.journal)

        old, new = _without_entrances(before), _without_entrances(after)
        assert len(new) >= len(old) and all(map(_is_same_line, old, new)), command
        assert len(set(_rounds(after))) == len(_rounds(after)), command

        causes = {type(event) for event in unshown if not _only_hides_or_drops(event)}
        if after.now is None:
            assert int(after.clock.split()[1]) >= int(before.clock.split()[1]), command
        elif events.Edited not in causes:
            assert after.now >= before.now, command

        was = {one.name: one for one in before.figures}
        for one in after.figures:
            if one.name not in was or causes & {events.Edited, events.StatusChanged}:
                continue
            if one.numbers and one.numbers.stamina and events.Healed not in causes:
                assert one.numbers.stamina <= was[one.name].numbers.stamina, command
            # Whoever comes into view brings to light the conditions that they inflicted.
            if events.ConditionBegan not in causes and all(
                new.name in was for new in after.figures
            ):
                assert set(one.conditions) <= set(was[one.name].conditions), command

        before, clock = after, table.fight.clock
        if not (clock.budgets and table.fight.combatants[clock.active].hidden):
            unshown = []


@settings(max_examples=settings().max_examples // 3)
@given(pairs, _scripts(commands() | amendments | st.just("undo")))
def test_a_page_opened_late_shows_the_same_as_one_open_all_along(pair, script):
    table, projector = table_for(pair), Projector(lines=3)
    for number, (command, _) in enumerate(_played(table, script)):
        view = projector.view(table.journal)
        if number % 6 == 0:
            assert view == project(table.journal, lines=3), command
