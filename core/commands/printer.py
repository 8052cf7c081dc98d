"""From a call back to a line, in the GM's own words wherever those are still true."""

from collections.abc import Callable, Mapping
from itertools import groupby
from typing import Any, NamedTuple

from core.attack.edges import INTEL, Source
from core.commands.kinds import MOMENT
from core.commands.parser import FORCE, TURN, TURN_OPTION, Call, named, parse, parse_in, tidy
from core.commands.registry import Arg
from core.commands.who import naming
from core.commands.words import Word, as_word, in_quotes, join, split_words
from core.dice.notation import Formula
from core.errors import Refusal
from core.journal.store.files_read import FilesRead, recording_files_read
from core.journal.store.history import History
from core.model.combatant import Moment
from core.model.fight import Fight
from core.model.printing import trigger_text
from core.model.triggers import Trigger
from core.text import fold
from core.turns.protocol import Cost

SCUFFLES_DIE = "_"
Ids = tuple[int, ...]
Words = dict[str, list[str]]
"""What was typed for each argument, by its key and in the order of the line."""


class Parsed(NamedTuple):
    line: str
    call: Call
    words: Words
    files: FilesRead  # what its arguments were read from, as with `next-encounter`


def parse_keeping_words(line: str, history: History, files: Mapping[str, Any] = {}) -> Parsed:
    """The disk is asked only for what is not among those files."""
    with recording_files_read(files) as read:
        call = parse(line, history)
    return Parsed(line, call, _words_of(call, line), read)


def _words_of(call: Call, line: str) -> Words:
    found: dict[tuple[int, str], str] = {}  # by place after the command's name, and key
    for arg, word, value in call.tried:
        if arg.role == "option":
            found[word.start, arg.key] = f"{arg.name}={_as_typed(word)}"
        elif arg.role == "pairs" or value == call.arguments[arg.key]:
            found[word.start, arg.key] = _as_typed(word)
    rest = "".join(tidy(line).split(maxsplit=1)[1:])
    # From the end, since an earlier flag may be part of a name, as in Little Miss.
    for word in reversed(split_words(rest, unfinished=True)):
        flag, pair = named(call.command, "flag", word), word.partition("=")
        if flag and flag.key in call.arguments and all(key != flag.key for _, key in found):
            found[word.start, flag.key] = word.text
        elif pair and call.turn is not None and fold(pair[0].text) == TURN:
            found[word.start, TURN] = _as_typed(word)
    words: Words = {}
    for (_, key), typed in sorted(found.items(), key=lambda item: item[0][0]):
        words.setdefault(key, []).append(typed)
    return words


def _as_typed(word: Word) -> str:
    """With its quotes back in."""
    letters = zip(word.text, word.bare, strict=True)
    runs = []
    for is_bare, run in groupby(letters, key=lambda pair: pair[0] == pair[1]):
        text = "".join(letter for letter, _ in run)
        runs.append(text if is_bare else in_quotes(text))
    return "".join(runs)


def _values(call: Call) -> dict[str, Any]:
    return call.arguments if call.turn is None else {**call.arguments, TURN: call.turn}


def _arg(call: Call, key: str) -> Arg:
    return TURN_OPTION if key == TURN else call.command.args_by_key[key]


def _holds_ids(arg: Arg, value: object) -> bool:
    if arg.kind is None or isinstance(value, str):  # `gather` can name someone who is not here
        return False
    return arg.kind.names_combatants or arg.kind is MOMENT or arg.key == "rolls"


def with_other_ids(call: Call, other: Callable[[Ids], Ids]) -> Call:
    """The same call, with each combatant or group that it names put through `other`."""

    def changed(value: Any) -> Any:
        match value:
            case int():
                return other((value,))[0]
            case Moment():
                return value.but(at=changed(value.at))
            case list():  # of `initiative`
                return [(other(who), roll) for who, roll in value]
        return other(value)

    arguments = {
        key: changed(value) if _holds_ids(_arg(call, key), value) else value
        for key, value in call.arguments.items()
    }
    return call._replace(arguments=arguments, turn=call.turn and changed(call.turn))


def printed(call: Call, source: Parsed, fight: Fight) -> Parsed:
    """The line that gives this call in this fight. The call was made by changing `source`."""
    if call.command.sees_waiting:
        fight = fight.with_waiting()
    were, are = _values(source.call), _values(call)
    words: Words = {}
    for key in [key for key in {**source.words, **are} if key in are]:
        arg, value, typed = _arg(call, key), are[key], source.words.get(key, [])
        if _holds_ids(arg, value):
            is_true = _still_names(arg, typed, value, fight)
        else:
            is_true = key in were and were[key] == value
        words[key] = typed if is_true else _spelled(arg, value, fight)
    if words == source.words and call.force == source.call.force:
        return source._replace(call=call)
    line = [call.command.name, *(word for typed in words.values() for word in typed)]
    if call.force:
        line.append(FORCE)
    return Parsed(" ".join(line), call, words, source.files)


def respelled(line: str, before: Fight, after: Fight) -> str:
    """A trigger's command, for the same combatants under the names that they have now."""
    try:
        call = parse_in(line, before, was_checked=True)
    except Refusal:  # it names someone who has left, or a place that is empty
        return line
    return printed(call, Parsed(line, call, _words_of(call, line), {}), after).line


def line_for(call: Call, fight: Fight) -> str:
    """For a call that nobody typed, such as a dialog's. Its options keep their order."""
    keys = dict.fromkeys(
        [*(arg.key for arg in call.command.with_role("positional")), *_values(call)]
    )
    words = [word for key in keys for word in _spelled(_arg(call, key), _values(call)[key], fight)]
    return " ".join([call.command.name, *words, *([FORCE] if call.force else [])])


def flags_last(arguments: dict[str, Any]) -> dict[str, Any]:
    """The parser gives the flags first, but people write them at the end."""
    return dict(sorted(arguments.items(), key=lambda item: item[1] is True))


def _still_names(arg: Arg, typed: list[str], value: object, fight: Fight) -> bool:
    """A name may have passed to someone else, and a group may have grown."""
    assert arg.kind
    words = [join(split_words(one))._replace(as_written=True) for one in typed]
    if arg.role == "option":
        words = [word.cut(word.bare.index("=") + 1, None) for word in words]
    try:
        read = [arg.kind.read(word, fight) for word in words]
    except Refusal:
        return False
    return read == (value if arg.role == "pairs" else [value])


def _spelled(arg: Arg, value: Any, fight: Fight) -> list[str]:
    """Only what an amendment or a dialog can change is ever spelled."""

    def names(*ids: int) -> str:
        return naming((fight.combatants[one] for one in ids), fight)

    match value:
        case True | "":  # a bare `exploit` is a flag whose value is blank
            return [arg.name]
        case list():
            return [f"{names(*who)}={value_text(roll)}" for who, roll in value]
        case Moment():
            text = f"{value.kind}:{names(value.at)}"
        case (int() as number, Trigger() as trigger):
            text = f"{number} {trigger_text(trigger)}"
        case _ if _holds_ids(arg, value):
            text = names(value) if isinstance(value, int) else names(*value)
        case _:
            text = value_text(value)
    return [f"{arg.name}={text}" if arg.role == "option" else text]


def value_text(value: Any) -> str:
    """A value that names nobody, as it stands after the `=`."""
    match value:
        case None:
            return SCUFFLES_DIE
        case Source(name, flat=True):
            return as_word(f"{name}:flat")
        case Source(name):  # Intel is flat unless it is said to be a die
            return as_word(f"{name}:die" if fold(name) == fold(INTEL) else name)
        case Cost(action, ap):
            return as_word(action or str(ap))
        case Formula():
            parts = (f"{part.text} {part.label}".strip() for part in value.parts or (value,))
            return as_word(" + ".join(parts))
        case (str(counter), int(number)):
            return f"{as_word(counter)}:{number}"
        case tuple():
            return ",".join(value_text(item) for item in value) or "none"
        case _:
            return as_word(str(value))
