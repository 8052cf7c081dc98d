"""What could come next in a half-typed command."""

from collections.abc import Iterable
from typing import NamedTuple

from core.commands.catalog import COMMANDS
from core.commands.parser import SHORT_FOR, TURN, TURN_OPTION, is_done_in_a_turn, keywords_of, named
from core.commands.registry import Command, Kind
from core.commands.words import Word, as_word, split_words
from core.journal.store.history import History
from core.names import exactly, starts_a_word
from core.text import fold


class Completion(NamedTuple):
    label: str
    line: str  # the whole line, once this is taken


def command_in(line: str) -> Command | None:
    name = line.strip().partition(" ")[0]
    return COMMANDS.get(SHORT_FOR.get(fold(name)) or exactly(name, COMMANDS) or "")


def _matching(typed: str, offered: Iterable[str]) -> list[str]:
    names = list(dict.fromkeys(offered))
    leading = [name for name in names if fold(name).startswith(fold(typed))]
    return leading + [name for name in names if name not in leading and starts_a_word(typed, name)]


def _spelled(suggestion: str) -> str:
    return f"{as_word(suggestion[:-1])}=" if suggestion.endswith("=") else as_word(suggestion)


def completions(line: str, history: History) -> list[Completion]:
    words = split_words(line, unfinished=True)
    in_quotes = line.count('"') % 2 == 1
    if not words or (line[-1].isspace() and not in_quotes):
        words.append(Word("", "", len(line)))
    *earlier, current = words
    head = line[: current.start]
    if not earlier:
        usable = (name for name, command in COMMANDS.items() if not command.unavailable(history))
        return [Completion(name, f"{head}{name} ") for name in _matching(current.text, usable)]
    command = command_in(line)
    if command and command.name in ("amend", "insert") and earlier[1:]:
        return _in_an_amendment(command, line, earlier[2:], current, history)
    if not command or command.with_role("rest"):
        return []

    keywords: list[str]
    if pair := current.partition("="):
        option = named(command, "option", pair[0])
        if fold(pair[0].text) == TURN and is_done_in_a_turn(command):
            option = TURN_OPTION
        kinds = [option.kind] if option and option.kind else []
        head, current, keywords = f"{head}{pair[0].text}=", pair[1], []
    else:
        kinds, keywords = _expected(command, earlier[1:])
    if any(kind.takes_list for kind in kinds) and "," in current.bare:
        *done, current = current.split()
        head, keywords = head + "".join(f"{as_word(item.text)}," for item in done), []
    offered = [name for kind in kinds for name in kind.suggest(history.fight)]
    return [
        Completion(name, head + _spelled(name) + ("" if name.endswith("=") else " "))
        for name in _matching(current.text, [*offered, *keywords])
    ]


def _in_an_amendment(
    command: Command, line: str, given: list[Word], current: Word, history: History
) -> list[Completion]:
    """`given` are the words after the step's number. Names are those of now, which it accepts."""
    head = line[: current.start]
    if not given:
        steps = (one for one in COMMANDS.values() if one.is_step)
        names = (one.name for one in steps if not one.wrong_order(history.fight))
        return [Completion(name, f"{head}{name} ") for name in _matching(current.text, names)]
    inner, start = command_in(given[0].text), given[0].start
    if not (inner and inner.is_step):
        return []
    offers = [
        Completion(offer.label, line[:start] + offer.line)
        for offer in completions(line[start:], history)
    ]
    # `public` means something only at the end of a command that could be secret.
    if given[1:] and "=" not in current.bare and any(arg.name == "secret" for arg in inner.args):
        endings = _matching(current.text, (arg.name for arg in command.endings))
        offers += [Completion(name, f"{head}{name} ") for name in endings]
    return offers


def _expected(command: Command, given: list[Word]) -> tuple[list[Kind], list[str]]:
    """The kinds of value, and the keywords, that may follow the words already given."""
    slots = command.with_role("positional")
    filled = sum("=" not in word.bare and not named(command, "flag", word) for word in given)
    if filled < len(slots):
        slot = slots[filled]
        # An amount is typed, not completed; only the type that follows it is suggested.
        return [slot.kind] if slot.kind and slot.name != "amount" else [], []
    trailing = [*command.with_role("pairs"), *(slot for slot in slots if slot.name == "amount")]
    keywords = [arg.name + "=" * (arg.role == "option") for arg in keywords_of(command)]
    return [arg.kind for arg in trailing if arg.kind], keywords
