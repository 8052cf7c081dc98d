"""Commands that change the past. They say what is wanted, and `core.journal.amending` does it."""

from dataclasses import replace
from typing import Literal, NamedTuple

from core.commands import kinds
from core.commands.parser import FORCE, Call
from core.commands.registry import Arg, Command, Kind, flag, positional
from core.commands.words import Word, unquoted
from core.errors import Refusal
from core.journal.store.history import History
from core.model.fight import Fight

Verb = Literal["amend", "erase", "insert"]
_STEP = kinds.number("STEP", least=0)
PUBLIC = flag("public", "At the end: the step was not secret after all.")


class Change(NamedTuple):
    verb: Verb
    step: int
    command: str = ""  # it can be read only in the fight as it then stood
    # Its last words, as typed. They are the amendment's own, unless the command is a note or such.
    public: str = ""
    force: str = ""

    @classmethod
    def of(cls, verb: Verb, step: int, typed: str) -> "Change":
        typed, force = _last_word_if(FORCE, typed.strip())
        command, public = _last_word_if(PUBLIC.name, typed)
        return cls(verb, step, command, public, force)

    @property
    def whole_command(self) -> str:
        return " ".join(filter(None, (self.command, self.public, self.force)))

    @property
    def line(self) -> str:
        return f"{self.verb} {self.step} {self.whole_command}".strip()


def _last_word_if(word: str, text: str) -> tuple[str, str]:
    start, _, last = text.rpartition(" ")
    return (start.rstrip(), last) if start and last.lower() == word else (text, "")


def change_in(call: Call) -> Change | None:
    """None if the call is no amendment."""
    change = call.arguments.get("change")
    if not isinstance(change, Change):
        return None
    return change._replace(force=FORCE) if call.force else change


def _step_and_command(verb: Verb) -> Arg:
    def read(word: Word, fight: Fight) -> Change:
        number, _, line = word.text.partition(" ")
        step = _STEP.read(unquoted(number), fight)
        if not line.strip():
            raise Refusal("COMMAND is missing.", code="usage", hint=f" Usage: {verb} STEP COMMAND")
        return Change.of(verb, step, line)

    return Arg("change", "rest", Kind("STEP COMMAND", read))


def check_step(history: History, step: int) -> None:
    cursor, head = history.place.cursor, history.place.head
    if step == 0:
        raise Refusal("step 0 is the opening of the fight; the first that can be changed is 1")
    if cursor < step <= head:
        raise Refusal(f"step {step} is undone; redo it first")
    if step > cursor:
        raise Refusal(f"there is no step {step}; the last is {cursor}")


def check_change(history: History, change: Change) -> None:
    if change.verb == "insert" and change.step == history.place.cursor + 1 > history.place.head:
        raise Refusal(f"step {change.step - 1} is the last; to add one after it, just type it")
    check_step(history, change.step)


def why_no_past(history: History) -> str | None:
    return None if history.place.cursor else "no step has been taken yet"


def _command(verb: Verb, summary: str, arg: Arg, example: str, *endings: Arg) -> Command:
    return Command(
        verb,
        summary,
        check_change,
        (arg,),
        example,
        is_step=False,
        blocked=why_no_past,
        endings=endings,
    )


_ERASED = replace(_STEP, read=lambda word, fight: Change("erase", _STEP.read(word, fight)))

COMMANDS = (
    _command(
        "amend",
        "That step was really this command. Later steps are played again, with the same dice.",
        _step_and_command("amend"),
        "amend 1 attack vex by=maya mod=2",
        PUBLIC,
    ),
    _command("erase", "That step never happened.", positional("change", _ERASED), "erase 1"),
    _command(
        "insert",
        "This command happened just before that step.",
        _step_and_command("insert"),
        "insert 1 stance maya offensive",
    ),
)
