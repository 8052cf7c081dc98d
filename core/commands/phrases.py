"""Which of a command's words belong together, and which have strayed."""

import re
from collections.abc import Callable, Collection
from itertools import pairwise

from core.commands.registry import Kind
from core.commands.words import Word, join
from core.errors import Refusal
from core.free_text import DIGITS, StrayWords, TextSlot
from core.model.damage_types import USUAL_TYPES
from core.model.effects import USUAL_SAVE
from core.model.fields import key_of
from core.model.fight import Fight
from core.names import exactly
from core.text import fold, quoted, words_of
from core.turns.orders import order_of

_TYPES = set(USUAL_TYPES) - {"force", "magic", "magical"}  # which are options too
_OPERATORS = tuple("+-−–*/×(")
_GOES_ON = re.compile(r"(?i)[-+−–*/×](?:$|[0-9(]|d[0-9%])|\)|(?:k[hl]?|d[hl])[0-9]+$")
_ENDS_IN_A_NUMBER = re.compile(r"(?i)(?:^|=)[-+−–*/×(). 0-9dkhl%!]*[0-9%][-+−–*/×() !khld]*$")
_EARLIER_PARTS = re.compile(r".+ [a-z]+ \+")  # of mixed damage
_LENGTH = re.compile(
    rf"(?:for[ =]|(?P<option>in|every)=)?(?P<number>[0-9]{{1,9}}|a|{'|'.join(DIGITS)})"
    r"(?: (?P<unit>round|rn?d|turn|ap)s?|(?<=[0-9])(?P<letter>[rt]|ap))"
)
_ANY_TEXT = TextSlot("the text", (), "give an option its =, or put the text in quotes")


def _carries_on(value: Word, word: str, *, takes_types: bool) -> bool:
    if "=" in word:
        return False
    if word == "+" and value.bare.rpartition(" ")[2] in _TYPES:
        return True
    last_part = _EARLIER_PARTS.sub("0 +", value.bare)
    if not _ENDS_IN_A_NUMBER.match(last_part):
        return False
    is_its_type = takes_types and word in _TYPES
    return is_its_type or last_part.endswith(_OPERATORS) or bool(_GOES_ON.match(word))


def _joined_where(words: list[Word], go_together: Callable[[Word, Word], bool]) -> list[Word]:
    joined: list[Word] = []
    for word in words:
        if joined and go_together(joined[-1], word):
            joined[-1] = join([joined[-1], word])
        else:
            joined.append(word)
    return joined


def with_dice_joined(words: list[Word], kind_of: Callable[[Word], Kind | None]) -> list[Word]:
    """`damage=2d6 + 3 fire` as one word."""

    def are_one_value(before: Word, word: Word) -> bool:
        pair = before.partition("=")
        if not (pair and (kind := kind_of(pair[0])) and kind.takes_dice):
            return False
        is_damage = kind.takes_types or fold(pair[0].text) == "damage"  # which is a field too
        return _carries_on(pair[1], word.bare, takes_types=is_damage)

    return _joined_where(words, are_one_value)


def with_signs_joined(words: list[Word]) -> list[Word]:
    """`- 1` as one word. By itself the sign would pass for punctuation in the name before it."""

    def are_one_number(before: Word, word: Word) -> bool:
        return bool(re.fullmatch("[-−–—]+", before.bare)) and word.bare[:1].isdigit()

    return _joined_where(words, are_one_number)


def _length_as_option(said: str, fight: Fight) -> str | None:
    if said.lower().strip("()") == "save ends":
        return f"save={USUAL_SAVE}"
    if not (found := _LENGTH.fullmatch(said.lower())):
        return None
    number = 1 if found["number"] == "a" else int(DIGITS.get(found["number"], found["number"]))
    unit, option = (found["unit"] or found["letter"])[0], found["option"]
    if unit == "a":
        return f"{option or 'for'}={number}" if fight.setup.order_name == "track" else None
    if unit == "t":
        return None if option else f"turns={number}"
    if option:
        return f"{option}={number * order_of(fight).round_length(fight)}"
    return f"rounds={number}"


def with_lengths_as_options(
    words: list[Word], options: Collection[str], fight: Fight
) -> list[Word]:
    """`for 3 rounds` as `rounds=3`, and likewise turns, AP, `3r` and `in=2 rounds`."""
    result, at = words[:1], 1
    while at < len(words):
        word, size = words[at], 1
        for end in range(at + 1, min(at + 3, len(words)) + 1):
            option = _length_as_option(join(words[at:end]).bare, fight)
            if option and option.partition("=")[0] in options:
                word, size = Word(option, option, word.start), end - at
        result.append(word)
        at += size
    return result


def is_part_of_a_name(words: list[Word], at: int, fight: Fight) -> bool:
    """Whether that flag is really a word of someone's name, as in `attack Little Miss`."""

    def spaced(*parts: Word) -> str:
        return f" {' '.join(words_of(' '.join(part.text for part in parts)))} "

    word = words[at]
    # Its neighbours may be lists of names, of which only the nearest one counts.
    before = words[at - 1].split()[-1] if at else None
    after = words[at + 1].split()[0] if words[at + 1 :] else None
    for name in fight.by_name():
        whole = f" {' '.join(words_of(name))} "
        if after and words_of(after.text) and whole.startswith(spaced(word, after)):
            return True
        if not (before and before.is_plain and words_of(before.text)):
            continue
        if (place := whole.find(spaced(before, word))) < 0:
            continue
        start = whole[:place] + spaced(before)
        if other := exactly(start, fight.by_name()) or exactly(before.text, fight.by_name()):
            typed = f"{before.text} {word.text}"
            raise Refusal(
                f"{quoted(word.text)} could be part of the name {name}, or an option for {other}; "
                f'put the name in quotes, as in "{name}"',
                word=typed,
                instead=f'"{typed}"',
            )
        return True
    return False


def check_is_unbroken(taken: list[Word], line: list[Word], *, is_amount: bool) -> None:
    """An option in the middle of a text or an amount could be meant for only part of it."""
    place = {word: at for at, word in enumerate(line)}
    for before, word in pairwise(taken):
        if not (between := line[place[before] + 1 : place[word]]):
            continue
        if is_amount and not re.search("[0-9]", join(taken[taken.index(word) :]).text):
            continue  # in `8 half fire`, there is only one number for it to be about
        raise Refusal(
            f"{quoted(word.text)} could go with {quoted(between[-1].text)} or with "
            f"{quoted(before.text)}; an option goes last and is for the whole command, "
            "and a value with spaces needs quotes",
            word=word.text,
        )


def check_holds_no_option(taken: list[Word], options: Collection[str]) -> None:
    """In `add Wolf might 3`, the = was left out."""
    keys = set(map(key_of, options))
    for at, (word, value) in enumerate(pairwise(taken[1:]), 1):
        is_a_value = re.match(r"(?i)[-+]?d?[0-9]|(start|end):", value.bare)
        if word.is_plain and key_of(word.text) in keys and is_a_value:
            raise StrayWords(join(taken).text, len(join(taken[:at]).text) + 1, _ANY_TEXT)
