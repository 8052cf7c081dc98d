"""Commands that write in the log, read it, and move through it."""

from core.commands import amend_commands, kinds
from core.commands.registry import Arg, Command, Reply, flag, positional
from core.errors import Refusal, UnusableFile
from core.journal.store.history import History, LinePosition
from core.journal.store.journal import Journal
from core.journal.store.tables import Logged
from core.lines import Line, dim, line, plain
from core.model.events import Noted
from core.rules import acting
from core.text import counted, fold, quoted
from core.words.contract import Json, state_json
from core.words.log import log_lines
from core.words.sheets import fight_lines
from core.words.summary import summary_lines

RECENT_STEPS = 20
_NO_BRANCHES = "No line of play has been left behind"


def _undo(journal: Journal) -> Reply:
    if jump := journal.jump_to_undo:
        journal.undo_jump()
        return Reply([line(f"Undone: {jump.command}")])
    undone = journal.step(journal.place.cursor).logged
    journal.go_to(undone.number - 1)
    return Reply([line(f"Undone: {undone.command}")])


def _redo(journal: Journal) -> Reply:
    if jump := journal.jump_to_redo:
        journal.redo_jump()
        return Reply([line(f"Redone: {jump.command}")])
    redone = journal.step(journal.place.cursor + 1).logged
    journal.go_to(redone.number)
    return Reply([line(f"Redone: {redone.command}"), *log_lines(redone.events)])


def _go_to(journal: Journal, step: int) -> Reply:
    if step > journal.place.head:
        raise Refusal(f"the steps run from 0 to {journal.place.head}")
    command = journal.step(step).logged.command
    journal.go_to(step)
    return Reply([line(f"Now at step {step}: {command or 'the start'}")])


def own_step_line(own: Logged) -> Line:
    """With the start of its log, since two branches may differ in nothing but the dice."""
    told = log_lines(event for event in own.events if not isinstance(event, Noted))[:1]
    outcome = [dim(f" · {plain(spans).strip()}") for spans in told]
    return line(f"step {own.number}: {own.command}", *outcome)


def _branches(history: History) -> Reply:
    lines: list[Line] = []
    listed: list[Json] = []
    for branch in history.branch_outlines():
        number = branch.number
        try:
            steps = history.steps_off_the_line(branch.tip)
            own = history.step_with_id(branch.own).logged
        except UnusableFile:
            lines.append(line(f"Branch {number} has a damaged step"))
            listed.append({"number": number, "damaged": True})
            continue
        commands = [step.text.command for step in steps]
        shown = commands if len(commands) <= 3 else [commands[0], "…", commands[-1]]
        size = f"{counted(len(commands), 'step')} after step {branch.fork}"
        lines.append(line(f"Branch {number}, {size}: {' · '.join(shown)}"))
        lines.append(line("    Only here, ", own_step_line(own)))
        listed.append({"number": number, "after_step": branch.fork, "commands": commands})
    return Reply(lines or [line(_NO_BRANCHES)], {"branches": listed})


def _branch(journal: Journal, number: int) -> Reply:
    branches = journal.branch_outlines()
    if not branches:
        raise Refusal(_NO_BRANCHES.lower())
    if number > len(branches):
        raise Refusal(f"there is no branch {number}; the last is {len(branches)}")
    last, left = journal.step_with_id(branches[number - 1].tip), journal.position.tip
    journal.jump(f"branch {number}", LinePosition(last.id, last.id))
    told = f"Now at step {last.number}: {last.text.command}"
    for branch in journal.branch_outlines():
        if branch.tip == left:  # after an erasure, it may be only the start of another line
            told += f". The line you left is branch {branch.number}"
    return Reply([line(told)])


def step_lines(logged: Logged) -> list[Line]:
    heading = line(dim(f"{logged.number} "), logged.command or "the start")
    return [heading, *(line("    ", spans) for spans in log_lines(logged.events))]


def mentions(logged: Logged, text: str) -> bool:
    return any(fold(text) in fold(plain(spans)) for spans in step_lines(logged))


def _history(history: History, count: int = RECENT_STEPS) -> Reply:
    cursor, head = history.place.cursor, history.place.head
    steps = history.logged(max(0, cursor - count + 1), cursor)
    lines = [spans for logged in steps for spans in step_lines(logged)]
    if head > cursor:
        lines.append(line(f"{counted(head - cursor, 'step')} to redo"))
    return Reply(lines)


def _search(history: History, text: str) -> Reply:
    found = [logged for logged in history.backwards() if mentions(logged, text)]
    lines = [spans for logged in reversed(found) for spans in step_lines(logged)]
    return Reply(lines or [line(f"Nothing in the log matches {quoted(text)}")])


COMMANDS = (
    Command(
        "roll",
        "Roll dice. Words after them are a label.",
        acting.roll,
        (Arg("dice", "rest", kinds.DICE), flag("secret", "Keep it out of the players' log.")),
        "roll 5d10!kh3 + 2 morale",
    ),
    Command(
        "note",
        "Write in the log, for your eyes only.",
        acting.note,
        (Arg("text", "rest", kinds.text()),),
        "note Vex has seen Maya's face",
    ),
    Command(
        "undo",
        "Take back the last step, or the last amendment.",
        _undo,
        is_step=False,
        blocked=lambda history: None if history.can_undo else "there is nothing to undo",
    ),
    Command(
        "redo",
        "Bring back an undone step, with the same dice.",
        _redo,
        is_step=False,
        blocked=lambda history: None if history.can_redo else "there is nothing to redo",
    ),
    Command(
        "history",
        f"List the last {RECENT_STEPS} steps, or the last N, with their numbers.",
        _history,
        (positional("count", kinds.POSITIVE, optional=True),),
        "history 5",
        is_step=False,
    ),
    Command(
        "goto",
        "Undo or redo all the way to that step.",
        _go_to,
        (positional("step", kinds.number("STEP", least=0)),),
        "goto 0",
        is_step=False,
    ),
    *amend_commands.COMMANDS,
    Command(
        "branches",
        "List the lines of play that were left by going back and doing something else.",
        _branches,
        is_step=False,
    ),
    Command(
        "branch",
        "Return to the end of one of those lines. The present line becomes a branch.",
        _branch,
        (positional("number", kinds.POSITIVE),),
        is_step=False,
    ),
    Command(
        "search",
        "List the steps that mention something.",
        _search,
        (Arg("text", "rest", kinds.text()),),
        "search maya",
        is_step=False,
    ),
    Command(
        "show",
        "Describe the fight as it stands.",
        lambda history: Reply(fight_lines(history.fight), {"state": state_json(history.fight)}),
        is_step=False,
    ),
    Command(
        "summary",
        "Total what everyone has dealt, taken and spent in this encounter.",
        lambda history: Reply(summary_lines(history.this_encounter())),
        is_step=False,
    ),
)
