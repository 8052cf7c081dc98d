"""What a refused word may have been meant as. The parser offers the first guess that works."""

import re
from collections.abc import Iterator
from itertools import takewhile

from core.commands.registry import Command
from core.commands.words import in_quotes
from core.errors import Refusal
from core.free_text import DIGITS, SECRECY, SHEET, SMALL_WORDS, StrayWords, is_about, plain_word
from core.model.checks import vocabulary_of
from core.model.fields import read_time
from core.model.fight import Fight
from core.model.sides import usual_side
from core.text import nearest
from core.turns.orders import order_of

_LONGEST_LINE = 400  # each guess reads the whole line again
# Words, and the options that they could stand for. Most commands have only one of each row.
_OPTIONS_FOR = {
    r"(\d+)": ("roll={0}", "total={0}", "amount={0}", "count={0}", "in={0}", "{0} rounds"),
    r"([-+]\d+)": ("mod={0}",),
    r"[x×*](\d+)": ("count={0}",),
    r"keep (?:the )?(h|l)(?:ighest|owest) ?(\d*)": ("k{0}{1}",),
    r"later": ("arrives=later",),
    r"(advantage|disadvantage|adv|dis)": ("with {0}",),
    r"(?:at|until|till) (?:the )?(start|end) of (\S+?)s?(?: next)?(?: turn)?": (
        "until={0}:{1}",
        "when={0}:{1}",
    ),
    r"([a-z]+)(?::? |:|(?=[-+]))(\S+)": ("{0}={1}",),
    r"([-+]?\d\S*) (?:to )?([a-z]+)": ("{1}={0}",),
    r"([a-z]\w+)": ("on={0}", "location={0}", "stat={0}"),
}


def _timing_options(said: str, fight: Fight) -> list[str]:
    if found := re.fullmatch(r"(?:at |in |on )?(?:round |r)(\d{1,4})", said):
        time = read_time(f"round {found[1]}", vocabulary_of(fight.setup))
        return [f"at={time}", f"arrives={time}"]
    if found := re.fullmatch(r"(in |after |next |every |each )?(?:(\d{1,4}) |a )?rounds?", said):
        length = int(found[2] or 1) * order_of(fight).round_length(fight)
        return [f"every={length}" if found[1] in ("every ", "each ") else f"in={length}"]
    return []


def _secrecy_options(typed: list[str]) -> list[str]:
    """For `gm only` or `from the players`, and for `secret` before a name."""
    others = [one for one in typed if not (is_about(SECRECY, one) or one in SMALL_WORDS)]
    if others and others != typed[1:]:
        return []
    return [" ".join([*others, option]) for option in ("secret", "hidden=yes")]


def _options(words: str, command: Command, fight: Fight) -> Iterator[str]:
    said = " ".join(DIGITS.get(word, word) for word in map(plain_word, words.split()))
    if any(is_about(SECRECY, word) for word in words.split()):
        yield from _secrecy_options(words.split())
    if flag := nearest(said, [*(arg.name for arg in command.with_role("flag")), "force"], 0.8):
        yield flag
    if side := usual_side(said):
        yield f"side={side}"
    yield from _timing_options(said, fight)
    for pattern, options in _OPTIONS_FOR.items():
        if found := re.fullmatch(pattern, said):
            yield from (option.format(*found.groups()) for option in options)


def _regroupings(before: str, word: str, after: str) -> Iterator[tuple[str, str]]:
    """The word with its neighbours, where quotes, a comma or an = were left out."""
    previous = before.split()[-1] if before.endswith(" ") else ""
    following = list(takewhile(lambda one: not re.search('[="]', one), after.split()[:2]))
    if "=" in previous or before.endswith("="):
        first = [previous.partition("=")[2]] if previous else []
        for size in range(len(following), -1, -1):
            value = " ".join([*first, word, *following[:size]])
            yield value, in_quotes(value)
    if following:
        joined = following[0] if before.endswith("=") else f"{word}={following[0]}"
        yield f"{word} {following[0]}", joined
    if previous and "=" not in previous and word not in SMALL_WORDS:
        yield f"{previous} {word}", f"{previous},{word}"
    if word in SMALL_WORDS and following:
        yield f"{word} {following[0]}", following[0]


def guesses(
    refusal: Refusal, command: Command, line: str, fight: Fight
) -> Iterator[tuple[str, str]]:
    """Each is a part of the line, and what could stand in its place."""
    before, word, after = around(refusal.word, line)
    if not word or len(line) > _LONGEST_LINE:
        return
    if not before.endswith("="):
        yield from ((word, option) for option in _options(word, command, fight))
    if isinstance(refusal, StrayWords):
        # Tab must not tell a secret, nor make mere text of a number that was meant to count.
        if not any(is_about(rf"{SECRECY}|blind|{SHEET}|\d+", one) for one in word.split()):
            yield refusal.text, in_quotes(refusal.text)
    elif not command.with_role("rest"):
        yield from _regroupings(before, word, after)


def around(word: str, line: str) -> tuple[str, str, str]:
    """The line, split at the last place where that stands as a whole word."""
    found = list(re.finditer(rf"(?!(?<=\w)\w){re.escape(word)}(?!(?<=\w)\w)", line))
    if not (word and found):
        return line, "", ""
    return line[: found[-1].start()], word, line[found[-1].end() :]
