"""What it costs to change the past, and to keep every line of play."""

import shutil
import time
from contextlib import closing
from pathlib import Path

from core.commands.amend_commands import change_in
from core.commands.parser import parse
from core.journal.store.journal import Journal
from core.session import Session
from tests.benchmarks.measuring import against, encounter, launch, long_fight, spread, timed
from tests.support.table import Table


def _copy_of(combatants, steps, name):
    path = Path(shutil.copy(long_fight(combatants, steps), name))
    return Table(Session(Journal.resume(path), seed=1))


def _changing(table, back, damage):
    """An amendment to the attack that many steps back, whose harm lasts through every later one."""
    steps = table.journal.backwards(table.journal.place.cursor - back)
    number, command, _ = next(step for step in steps if step.command.startswith("attack"))
    return f"amend {number} attack {command.split()[1]} mod=30 damage={damage}"


def amending():
    """From the command to its answer, the commit included. Goal: 100 ms for 100 steps back."""
    for combatants in (8, 20, 200):
        table = _copy_of(combatants, 300, f"amended-{combatants}.fight")
        with closing(table.session):
            commands = [_changing(table, 100, damage) for damage in range(20, 50)]
            times = [timed(lambda c=command, t=table: t.answer(c)) for command in commands]
            undoing = [timed(lambda t=table: t.answer("undo")) for _ in commands]
        yield f"100 steps back, {combatants:3} combatants: {spread(times)}; undo {spread(undoing)}"


def amending_far_back():
    """An amendment at the start of 10,000 steps. The screen takes keys between its pieces."""
    table = _copy_of(20, 10_000, "far-back.fight")
    with closing(table.session):
        command = _changing(table, 9_995, 20)
        amendment = table.session.amendment(change_in(parse(command, table.journal)))
        pieces, has_more = [], True
        while has_more:
            start = time.perf_counter()
            has_more = amendment.advance()
            pieces.append(time.perf_counter() - start)
        yield f"played again in {sum(pieces):.1f} s; the longest piece {max(pieces) * 1000:.0f} ms"
        yield f"committed in {timed(lambda: table.answer(command)):.1f} s"


def branches():
    """Opening 10,000 steps with 550 branches, against a new fight. Goal: 1.5x."""
    table = _copy_of(20, 10_000, "branched.fight")
    with closing(table.session):
        for branch in range(500):
            table.do("undo", f"note {branch}")
        for amendment in range(50):
            table.do(_changing(table, 100, 20 + amendment))
        count = len(table.journal.branch_outlines())
    new, branched = [], []
    for _ in range(9):
        for times, arguments in ((new, (encounter(20), "--new")), (branched, ("branched.fight",))):
            terminal, seconds = launch(*arguments)
            with terminal:
                times.append(seconds)
    yield f"a new fight {spread(new)}"
    yield f"{count} branches {against(branched, new)}"
