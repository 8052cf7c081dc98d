"""What a refused word may have been meant as. The parser offers the first guess that works."""

import re
from collections.abc import Iterator
from itertools import takewhile

from core.commands.kinds import known_conditions
from core.commands.registry import Command
from core.commands.words import as_word, in_quotes
from core.errors import Refusal
from core.free_text import DENIAL, DIGITS, SECRECY, SMALL_WORDS, StrayWords, is_about, plain_word
from core.model.checks import vocabulary_of
from core.model.fields import read_time
from core.model.fight import Fight
from core.model.games import from_every_game
from core.model.sides import BYSTANDERS, HEROES, usual_side
from core.names import candidates, exactly
from core.rules.acting import acting_now
from core.rules.naming import by_either_name
from core.text import fold, nearest
from core.turns.orders import order_of

_LONGEST_LINE = 400  # each guess reads the whole line again
# Words, and the options that they could stand for. Most commands have only one of each row.
_OPTIONS_FOR = {
    r"(\d+)": ("roll={0}", "total={0}", "amount={0}", "count={0}", "in={0}"),
    r"(?:for )?(\d+)": ("{0} AP", "{0} rounds"),
    r"([-+]\d+)": ("mod={0}",),
    r"nat(?:ural)? ?(\d+)": ("roll={0}",),
    r"(?:for )?(?:1|a) min(?:ute)?": ("10 rounds",),
    r"[x×*](\d+)": ("count={0}",),
    r"keep (?:the )?(h|l)(?:ighest|owest) ?(\d*)": ("k{0}{1}",),
    r"(in|every) (\d+) ap": ("{0}={1}",),
    r"later": ("arrives=later",),
    r"(advantage|disadvantage|adv|dis)": ("with {0}",),
    r"([a-z]+) (\d+) ([a-z]+) (\d+)": ("{0}={1} {2}={3}",),
    r"vs (\d+)": ("vs={0}", "vs-total={0}"),
    r"([a-z]+)(?::? |:|(?=[-+]))(\S+)": ("{0}={1}",),
    r"([-+]?\d\S*) (?:to )?([a-z]+)": ("{1}={0}",),
    r"([a-z]\w+)": ("on={0}",),
}

_EDGE_OF_A_TURN = r"(?:at|until|till) (?:(?:the )?(start|end) of )?(\S+?)s?( next)?( turn)?"
_VALUES_FOR = {
    r"(?:nat|dc)(\d+)": "{0}",
    r"(\D+\d+)-(\d+)": "{0}..{1}",
}
# Whole lines, as other trackers have them. A game adds its own in habits.py.
_LINES_FOR = {
    "next turn": ("end",),
    r"(?:hit )?(.+?) (?:takes |for |-)(\d.*)": ("damage {0} {1}",),
    r"((?:damage|heal) .+?) ([a-z]+) (\d\S*)": ("{0} {2} {1}",),
    r"(damage .+ \d\S* [a-z]+) (\d\S* [a-z]+)": ("{0} + {1}",),
    r"(death|falter)(?:[ -](?:save|roll))? (.+) (\d+)": ("{0}-roll {1} total={2}",),
    r"(.+) is ([a-z]+)": ("condition {0} {1}",),
    r"miss (.+)": ("attack {0} miss",),
    r"(\S+) \+(\d+)": ("heal {0} {1}",),
    r"grapple (.+)": ("contest {0} inflict=grappled",),
    r"hit (.+) (\d\S*)": ("damage {0} {1}",),
    r"(damage|heal) (\d\S*) (?:to )?(\D.*)": ("{0} {2} {1}",),
    r"(\S+?) ?(\d*) attacks (.+)": ("attack {2} turn={0}{1}", "attack {2} by={0}{1}"),
    r"(attack .+) (\d+) vs (\d+)": ("{0} roll={1} vs={2}", "{0} total={1} vs-total={2}"),
    r"(remind .+?) (?:at |on )?init(?:iative)? (\d+)": ("{0} slot={1}",),
    r"(remind .+?) (?:at|on) ([12]\d)": ("{0} slot={1}",),  # few fights reach such a round
    r"(attack .+) (\d+) to hit,? (\d+) (?:damage|dmg)": ("{0} total={1} damage={2}",),
    r"(condition (\S+) .+) (?:until|till) (?:the )?end of (?:its|their) next turn": (
        "{0} until=next:{1}",
    ),
    r"(.+[a-z]) (\d+),(\d+)(.*)": ("{0}{1}+{2}{3}",),
    r"(?:temp(?: hp)?|thp) (.+)": ("heal {0} temp",),
    r"(.*\w)[.!]+": ("{0}",),
    r"(.+)(?: goes|'s turn)": ("pick {0}",),
    r"(add \d+) more (.+)": ("{0} {1}",),
    r"(attack .+) (\d+) to hit": ("{0} total={1}",),
    r"remind (?:me )?in (\d+) (rounds?|ap) (.+)": ("remind {2} in={0} {1}",),
    r"remove (\S+) (\D+)": ("clear {0} {1}",),
    r"(?:use|cast) (.+?) on (.+)": ("use {0} on={1}",),
    r"(condition .+) until (?:they )?saves?": ("{0} save ends",),
    r"use (\S+) (\D\S*) (\d+)": ("use {0} on={1} amount={2}",),
}


def _timing_options(said: str, fight: Fight) -> list[str]:
    if found := re.fullmatch(r"(?:at |in |on )?(?:round |r)(\d{1,4})", said):
        time = read_time(f"round {found[1]}", vocabulary_of(fight.setup))
        return [f"at={time}", f"arrives={time}"]
    if found := re.fullmatch(r"(in |after |next |every |each )?(?:(\d{1,4}) |a )?rounds?", said):
        length = int(found[2] or 1) * order_of(fight).round_length(fight)
        return [f"every={length}" if found[1] in ("every ", "each ") else f"in={length}"]
    return []


def _turn_options(said: str, fight: Fight) -> list[str]:
    if not (found := re.fullmatch(_EDGE_OF_A_TURN, said)):
        return []
    if not (found[1] or found[4]):
        return []
    edge, name = found[1] or "start", found[2]
    if name in ("my", "your") and (actor := acting_now(fight)):
        name = as_word(actor.name)
    return [f"until={'next' if found[3] and edge == 'end' else edge}:{name}", f"when={edge}:{name}"]


def _value_options(said: str, command: Command, fight: Fight) -> Iterator[str]:
    """It may be a value whose option was left out, unless it is an option that lacks its value."""
    options = command.with_role("option")
    if any(one.name == said for one in options):
        return
    for arg in options:
        known = arg.kind.suggest(fight) if arg.kind and not arg.kind.names_combatants else ()
        if (found := exactly(said, known)) is not None:
            yield f"{arg.name}={as_word(said if fold(found) == said else found)}"


def _secrecy_options(typed: list[str]) -> list[str]:
    """For `gm only` or `from the players`, and for `secret` before a name."""
    others = [one for one in typed if not (is_about(f"{SECRECY}|show", one) or one in SMALL_WORDS)]
    if others and others != typed[1:]:
        return []
    return [" ".join([*others, option]) for option in ("secret", "hidden=yes")]


def _options(words: str, command: Command, fight: Fight) -> Iterator[str]:
    said = " ".join(DIGITS.get(word, word) for word in map(plain_word, words.split()))
    if any(is_about(SECRECY, word) for word in words.split()):
        yield from _secrecy_options(words.split())
    flag = nearest(said, [*(arg.name for arg in command.with_role("flag")), "force"], 0.8)
    is_denied = said.startswith(("non", "un")) or any(is_about(DENIAL, one) for one in said.split())
    if flag and not is_denied:
        yield flag
    if (side := usual_side(said)) in (HEROES, BYSTANDERS):
        yield f"side={side}"
    yield from _value_options(said, command, fight)
    yield from _timing_options(said, fight)
    yield from _turn_options(said, fight)
    for pattern, spellings in _OPTIONS_FOR.items():
        if match := re.fullmatch(pattern, said):
            yield from (option.format(*match.groups()) for option in spellings)


def _two_names(first: str, second: str, fight: Fight) -> Iterator[tuple[str, str]]:
    """Two on one side are likely a list. Otherwise, one of them likely acts on the other."""
    everyone, pair = by_either_name(fight), f"{first} {second}"
    firsts, seconds = (candidates(one, everyone) for one in (first, second.split()[0]))
    if not (firsts and seconds) or second[0].isdigit():
        return
    actor, sides = acting_now(fight), [everyone[names[0]].side for names in (firsts, seconds)]
    if sides[0] != sides[1]:
        side_up = actor.side if actor else order_of(fight).standing(fight).to_pick
        is_second_acting = side_up == sides[1]
        yield pair, f"{first} by={second}" if is_second_acting else f"{second} by={first}"
    yield pair, f"{first},{second}"


def other_lines(line: str, fight: Fight) -> Iterator[str]:
    """What all of a refused line may have been meant as."""
    if len(line) > _LONGEST_LINE:
        return
    for habits in (*from_every_game("habits"), _LINES_FOR):
        for pattern, lines in habits.items():
            if found := re.fullmatch(pattern, line):
                yield from (one.format(*found.groups()) for one in lines)
    first, _, rest = line.partition(" ")
    second, _, tail = rest.partition(" ")
    if first == "initiative" and "=" not in rest:
        yield re.sub(r" ?([0-9]*) ([0-9]+)\b", r"\1=\2", line)
    if actor := acting_now(fight):
        if exactly(first, (one.name for one in actor.sheet_now.usables)):
            if tail.isdigit():
                yield from (f"use {first} on={second} {one}={tail}" for one in ("amount", "roll"))
            yield f"use {first} on={rest}" if rest else f"use {first}"
        if first in ("stance", "move"):
            yield f"{first} {as_word(actor.name)} {rest}"
        if first == "attack" and tail and candidates(second, fight.by_name()) == [actor.name]:
            yield f"attack {tail}"
    conditions = known_conditions(fight)
    if exactly(second, conditions):
        yield f"condition {line}"
    if exactly(first, conditions):
        yield f"condition {second} {first} {tail}".strip()


def _regroupings(before: str, word: str, after: str, fight: Fight) -> Iterator[tuple[str, str]]:
    """The word with its neighbours, where quotes, a comma or an = were left out."""
    previous = before.split()[-1] if before.endswith(" ") else ""
    following = list(takewhile(lambda one: not re.search('[="]', one), after.split()[:2]))
    if "=" in previous or before.endswith("="):
        first = [previous.partition("=")[2]] if previous else []
        for size in range(len(following), -1, -1):
            value = " ".join([*first, word, *following[:size]])
            yield value, in_quotes(value)
    if following and not any(map(str.isdigit, word)):  # a number is never a word to spare
        joined = following[0] if before.endswith("=") else f"{word}={following[0]}"
        yield f"{word} {following[0]}", joined
        value = " ".join(following)
        yield f"{word} {value}", f"{word}={as_word(value)}"
    are_names = {previous, *word.split()[:1]}.isdisjoint(SMALL_WORDS)
    if previous and are_names and word[:2].isalnum() and not re.search('[="]', previous):
        yield from _two_names(previous, word, fight)
    if word in SMALL_WORDS and following:
        yield f"{word} {following[0]}", following[0]


def guesses(
    refusal: Refusal, command: Command, line: str, fight: Fight
) -> Iterator[tuple[str, str]]:
    """Each is a part of the line, and what could stand in its place."""
    for word, instead in _guesses(refusal, command, line, fight):
        # Whoever names the one who acts means their own turn, if that can be.
        if command.is_step and re.search("(?:^| )by=", instead):
            yield word, instead.replace("by=", "turn=")
        yield word, instead


def _guesses(
    refusal: Refusal, command: Command, line: str, fight: Fight
) -> Iterator[tuple[str, str]]:
    before, word, after = around(refusal.word, line)
    if not word or len(line) > _LONGEST_LINE:
        return
    if before.endswith("="):
        yield from _values(word)
    else:
        yield from ((word, option) for option in _options(word, command, fight))
    if isinstance(refusal, StrayWords) or command.with_role("rest"):
        return  # quotes would work, but would make mere text of what was meant to count
    if following := [one for one in after.split()[:1] if '"' not in one]:
        pair = f"{word} {following[0]}"
        yield from ((pair, option) for option in _options(pair, command, fight))
    yield from _regroupings(before, word, after, fight)
    yield from _values(word)


def _values(word: str) -> Iterator[tuple[str, str]]:
    for pattern, value in _VALUES_FOR.items():
        if found := re.fullmatch(pattern, word, re.IGNORECASE):
            yield word, value.format(*found.groups())


def around(word: str, line: str) -> tuple[str, str, str]:
    """The line, split at the last place where that stands as a whole word."""
    found = list(re.finditer(rf"(?!(?<=\w)\w){re.escape(word)}(?!(?<=\w)\w)", line))
    if not (word and found):
        return line, "", ""
    return line[: found[-1].start()], word, line[found[-1].end() :]
