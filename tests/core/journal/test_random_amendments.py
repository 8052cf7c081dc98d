"""Random fights of every pair, amended at random."""

import re
from collections import defaultdict, namedtuple
from unittest.mock import patch

import pytest
from hypothesis import assume, given, reject, settings
from hypothesis import strategies as st

from core.dice.rolling import Throws
from core.journal.amending.record import Record
from core.journal.store.rows import apply_rows
from core.model.events import Noted
from core.rules.acting import acting_now
from tests.support.random_play import PAIRS, commands, play, scripts, table_for

FACES = ("roll=", "vs=", "d4=", "d6=")
every_pair = pytest.mark.parametrize("pair", PAIRS, ids="-".join)
quickly = settings(max_examples=settings().max_examples // len(PAIRS))
Line = namedtuple("Line", "steps fights head")


def steps_of(table):
    return [table.journal.step(number) for number in range(1, table.journal.place.cursor + 1)]


def dice_of(step):
    return Record.of(step).dice


def unmarked(step):
    marks = ("this step was amended", "this step was inserted")
    events = step.logged.events
    return [one for one in events if not (isinstance(one, Noted) and one.text.startswith(marks))]


def all_of(table):
    steps = steps_of(table)
    fights = [table.fight]
    for step in reversed(steps):
        fights.insert(0, apply_rows(fights[0], step.before))
    return Line(steps, fights, table.journal.place.head)


def played_with_dice(table, step):
    """As an ordinary command, whose dice fall as the step's did."""
    left = list(dice_of(step))

    def throw(throws, wanted):
        kept = dice_of(step)[len(throws.thrown)]
        assert kept[:3] == wanted[:3]
        return kept

    with patch.object(Throws, "_throw", throw):
        table.do(step.logged.command)
    assert list(dice_of(table.journal.step(table.journal.place.cursor))) == left


def faces_by_purpose(step):
    faces = defaultdict(list)
    for throw in dice_of(step):
        if not throw.occasion:
            faces[throw[:3]].append(throw.face)
    return faces


def without_faces(command):
    return [word for word in command.split() if not word.startswith(FACES)]


def without_turn(words):
    return re.sub(r' turn=("[^"]*"|\S+)', "", " ".join(words))


def cast_of(fight):
    return [
        (one.id, one.name, one.side, one.arrives)
        for one in fight.with_waiting().combatants.values()
    ]


def amend_at_random(table, data):
    """Gives the verb, the step's number and the answer, after a few tries at one that is taken."""
    for _ in range(10):
        verb = data.draw(st.sampled_from(["amend", "erase", "insert"]))
        number = data.draw(st.integers(1, table.journal.place.cursor))
        command = data.draw(commands()).removesuffix(" force") if verb != "erase" else ""
        before = table.fight, table.journal.place
        answer = table.session.run(f"{verb} {number} {command} force")
        if answer.ok:
            return verb, number, answer
        assert "fault of its own" not in answer.error
        assert (table.fight, table.journal.place) == before
    return reject()


def check_against_a_fresh_start(table, pair):
    afresh, steps = table_for(pair), steps_of(table)
    for step in steps:
        played_with_dice(afresh, step)
    assert afresh.fight == table.fight
    assert list(map(unmarked, steps_of(afresh))) == list(map(unmarked, steps))
    assert afresh.do("summary") == table.do("summary")


def check_later_steps(old, new, verb, number, answer):
    """They keep their commands, actors and dice, or else the answer names them."""
    dropped = {step["step"] for step in answer.data["dropped"]}
    later = range(number if verb == "insert" else number + 1, len(old.steps) + 1)
    survivors = [old.steps[one - 1] for one in later if one not in dropped]
    assert new.steps[: number - 1] == old.steps[: number - 1]
    played_again = new.steps[number - 1 :] if verb == "erase" else new.steps[number:]
    for was, now in zip(survivors, played_again, strict=True):
        was_before, now_before = (
            old.fights[was.logged.number - 1],
            new.fights[now.logged.number - 1],
        )
        if cast_of(was_before) != cast_of(now_before) or "trigger " in was.logged.command:
            continue  # names, ids or triggers' numbers may have shifted, which has tests of its own
        commands = [without_faces(step.logged.command) for step in (was, now)]
        if now.replay.get("out_of_order") and not was.replay.get("out_of_order"):
            assert was.logged.number in {step["step"] for step in answer.data["forced"]}
        if was.replay.get("out_of_order") or now.replay.get("out_of_order"):
            commands = [[word for word in words if word != "force"] for words in commands]
        assert without_turn(commands[0]) == without_turn(commands[1])
        if actor := was.replay.get("actor"):
            assert now.replay["actor"] == actor
            assert "turn=" in now.logged.command or acting_now(now_before).id == actor
        for purpose, faces in faces_by_purpose(now).items():
            kept = faces_by_purpose(was)[purpose]
            assert faces[: len(kept)] == kept[: len(faces)]


@every_pair
@quickly
@given(scripts, st.data())
def test_an_amended_fight_is_as_if_played_that_way_and_one_undo_restores_all(pair, script, data):
    table = play(table_for(pair), script)
    lines = [all_of(table)]
    for _ in range(2):  # what has been amended must be fit to amend again
        assume(table.journal.place.cursor)
        amendment = amend_at_random(table, data)
        lines.append(all_of(table))
        check_against_a_fresh_start(table, pair)
        check_later_steps(*lines[-2:], *amendment)
    for command, line in (("undo", 1), ("undo", 0), ("redo", 1), ("redo", 2)):
        table.do(command)
        assert all_of(table) == lines[line]


@every_pair
@quickly
@given(scripts, st.data())
def test_amending_a_step_to_itself_changes_nothing(pair, script, data):
    table = play(table_for(pair), script)
    assume(table.journal.place.cursor)
    line = all_of(table)
    step = data.draw(st.sampled_from(line.steps)).logged
    assert table.answer(f"amend {step.number} {step.command}").data["differences"] == []
    assert all_of(table) == line
    # That needed no replaying, but these two play the whole fight again.
    assume(table.session.run("insert 1 note nothing").ok)
    assert table.answer("erase 1").data == {"differences": [], "dropped": [], "forced": []}
    again = all_of(table)
    assert again.fights == line.fights
    for was, now in zip(line.steps, again.steps, strict=True):
        assert (now.logged, now.replay) == (was.logged, was.replay)
