"""Commands about the fight as a whole: its log, its history and its files."""

from pathlib import Path

from core import limits
from core.commands import kinds
from core.commands.registry import Arg, Command, Kind, Reply, flag, positional
from core.commands.words import Word
from core.errors import Refusal
from core.model.encounter import Encounter
from core.model.fight import Fight
from core.moves import acting, carrying, marks
from core.moves.snapshot import snapshot
from core.players.projection import project
from core.players.wording import players_markdown
from core.storage import files
from core.storage.encounter_reader import read_encounter
from core.storage.encounter_writer import as_planned, encounter_text
from core.storage.fight_file import Logged, is_fight_file
from core.storage.history import History
from core.storage.journal import Journal
from core.storage.yaml_reader import YamlFault, read_yaml
from core.text import counted, fold, quoted
from core.words.contract import state_json
from core.words.lines import Line, dim, line, plain
from core.words.log import log_lines
from core.words.markdown import gm_markdown
from core.words.sheets import fight_lines
from core.words.summary import summary_lines

RECENT_STEPS = 20


def _undo(journal: Journal) -> Reply:
    undone = journal.step(journal.place.cursor).logged
    journal.go_to(undone.number - 1)
    return Reply([line(f"Undone: {undone.command}")])


def _redo(journal: Journal) -> Reply:
    redone = journal.step(journal.place.cursor + 1).logged
    journal.go_to(redone.number)
    return Reply([line(f"Redone: {redone.command}"), *log_lines(redone.events)])


def _go_to(journal: Journal, step: int) -> Reply:
    if step > journal.place.head:
        raise Refusal(f"the steps run from 0 to {journal.place.head}")
    command = journal.step(step).logged.command
    journal.go_to(step)
    return Reply([line(f"Now at step {step}: {command or 'the start'}")])


def step_lines(logged: Logged) -> list[Line]:
    heading = line(dim(f"{logged.number} "), logged.command or "the start")
    return [heading, *(line("    ", spans) for spans in log_lines(logged.events))]


def mentions(logged: Logged, text: str) -> bool:
    return any(fold(text) in fold(plain(spans)) for spans in step_lines(logged))


def _history(history: History, count: int = RECENT_STEPS) -> Reply:
    cursor, head = history.place.cursor, history.place.head
    steps = history.logged(max(0, cursor - count + 1), cursor)
    lines = [spans for logged in steps for spans in step_lines(logged)]
    return Reply(lines + [line(f"{counted(head - cursor, 'step')} to redo")] * (head > cursor))


def _search(history: History, text: str) -> Reply:
    found = [logged for logged in history.backwards() if mentions(logged, text)]
    lines = [spans for logged in reversed(found) for spans in step_lines(logged)]
    return Reply(lines or [line(f"Nothing in the log matches {quoted(text)}")])


def _write(path: Path, text: str, *, force: bool) -> None:
    if is_fight_file(path):
        raise Refusal(f"{quoted(path.name)} names a fight file; use a name in .yaml or .md")
    files.write_text(path, text, overwrite=force)


def _save(history: History, path: Path, force: bool, fresh: bool = False) -> Reply:
    text = encounter_text((as_planned if fresh else snapshot)(history.fight))
    try:
        if len(data := text.encode()) > limits.FILE_BYTES:
            raise YamlFault(0, "the limit for a file is 2 MB")
        read_yaml(data)
    except YamlFault as fault:
        raise Refusal(f"not saved, as the file could not be opened again: {fault}") from None
    _write(path, text, force=force)
    return Reply([line(f"Saved to {path}")])


def _export(history: History, path: Path, force: bool, players: bool = False) -> Reply:
    if players:
        text = players_markdown(project(history, lines=None))
    else:
        steps = history.logged(0, history.place.cursor)
        text = gm_markdown(event for logged in steps for event in logged.events)
    _write(path, text, force=force)
    return Reply([line(f"Exported to {path}")])


def _encounter(word: Word, fight: Fight) -> Encounter:
    beside = Path(fight.source.path) if fight.source.path else None
    path = files.locate(word.text, beside)
    if path.exists() and not path.is_file():
        raise Refusal(f"{quoted(word.text)} is not a file")
    return read_encounter(path)


def encounter_names(fight: Fight) -> list[str]:
    folders = [Path.cwd(), *[Path(fight.source.path).parent] * bool(fight.source.path)]
    bundled = files.examples()
    nearby = (path for folder in folders for path in files.yaml_files(folder))
    return list(dict.fromkeys([*(p.name for p in nearby if p not in bundled.values()), *bundled]))


_PATH = positional("path", kinds.PATH, greedy=True)

COMMANDS = (
    Command(
        "roll",
        "Roll dice. Words after them are a label.",
        marks.roll,
        (Arg("dice", "rest", kinds.DICE), flag("secret", "Keep it out of the players' log.")),
        "roll 5d10!kh3 + 2 morale",
    ),
    Command(
        "note",
        "Write in the log, for your eyes only.",
        marks.note,
        (Arg("text", "rest", kinds.text()),),
        "note Vex has seen Maya's face",
    ),
    Command(
        "undo",
        "Take back the last step.",
        _undo,
        is_step=False,
        blocked=lambda history: None if history.place.cursor else "there is nothing to undo",
    ),
    Command(
        "redo",
        "Bring back an undone step, with the same dice.",
        _redo,
        is_step=False,
        blocked=lambda h: None if h.place.cursor < h.place.head else "there is nothing to redo",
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
    Command(
        "save",
        "Write an encounter file that resumes exactly here.",
        _save,
        (_PATH, flag("fresh", "Leave out the turn order, so that it starts from the top.")),
        "save pier-night-2.yaml",
        is_step=False,
        takes_force=True,
    ),
    Command(
        "export",
        "Write the log and the summary as Markdown.",
        _export,
        (_PATH, flag("players", "Only what the players have seen.")),
        "export recap.md players",
        is_step=False,
        takes_force=True,
    ),
    Command(
        "next-encounter",
        "Carry the heroes on, with their Stress, Drama Points, counters, Intel and gear.",
        carrying.next_encounter,
        (
            positional("file", Kind("FILE", _encounter, encounter_names), greedy=True),
            flag("keep-armor", "Armor stays as worn as it is."),
        ),
        "next-encounter lighthouse",
    ),
    Command("finish", "End the fight, so that its encounter file starts afresh.", acting.finish),
)
