"""Finding something by as much of its name as the GM cares to type."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

from core.errors import Refusal, misspelt
from core.free_text import (
    ARITHMETIC,
    DENIAL,
    DIGITS,
    NUMBER,
    SECRECY,
    SEVERAL,
    SHEET,
    SIDE,
    STATE,
    TIME,
    TextSlot,
    check_text,
)
from core.limits import NAME_LENGTH
from core.text import fold, listed, nearest, quoted, words_of

_NUMBERED = re.compile(r"(.*\S) ([1-9][0-9]{0,5})")
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man"))
_TIMES = re.compile(
    r"(?i)([0-9]+) ?[x×] (.+)|(.+?)(?: \(?[x×] ?|×| ?\* ?)([0-9]+)\)?|(.+) ([0-9]+)[x×]"
)
_DISGUISE = "disguised|actually|really|looks|posing|pretending"
NEW_NAME = TextSlot(
    "the name",
    (
        *(
            SECRECY,
            "hiding|concealed|stealthed",
            SEVERAL,
            "new|extra|again|object",
        ),
        *(TIME, NUMBER, SIDE, ARITHMETIC, SHEET, DENIAL),
    ),
    "write a count as in Wolf x2, and the rest in fields such as stamina, side, hidden, alias "
    "and arrives; or put the name in quotes",
)
_AFTER_A_NAME = TextSlot(
    "the name",
    (STATE, "sneaking|lurking|ambush"),
    "give it in the field conditions or hidden, or put the name in quotes",
    allows_capitals=True,
)


def split_count(text: str) -> tuple[str, str | None]:
    if found := _TIMES.fullmatch(text):
        return found[2] or found[3] or found[5], found[1] or found[4] or found[6]
    return text, None


def name_and_count(text: str, *, is_bare: bool) -> tuple[str, str | None]:
    """`Bandit x4` is four bandits. `is_bare` says that no fields were given with the name."""
    name, count = split_count(text[: 2 * NAME_LENGTH].strip())
    first, _, rest = name.partition(" ")
    is_plural = rest.islower() and re.search("([^su]s|men)$", rest)
    in_digits = f"{DIGITS.get(first.lower(), first)} {rest}" if is_plural else name
    if not count and (found := re.fullmatch(r"([0-9]{1,3}) (\D.*)", in_digits)):
        problem = f"{quoted(name)} could be a count, or a name that needs quotes"
        is_regular = not found[2].endswith(("ves", "ies", "men"))
        meant = f"{found[2].removesuffix('s')} x{found[1]}" if is_regular else None
        raise misspelt(problem, name, meant, "; write a count as in Wolf x2")
    if not count and (found := re.fullmatch(r"(.+) (?:\(|1[-–])([0-9]{1,3})\)?", name)):
        problem = f"{quoted(name)} could be a count, or a name that needs quotes"
        raise misspelt(problem, name, f"{found[1]} x{found[2]}")
    topics = (*(NEW_NAME.topics if is_bare else (SECRECY,)), _DISGUISE)
    check_name(name, NEW_NAME._replace(topics=topics, allows_capitals=True))
    # A condition follows the name, as in `Guard asleep`. In `invisible stalker` it is part of it.
    if " " in name:
        check_text(name, _AFTER_A_NAME, start=name.rindex(" "))
    return name, count


def check_name(name: str, place: TextSlot) -> None:
    """A name may be any one word, such as Hostage, and may end in a copy's number."""
    if re.search("[ ,]", stem(name)):
        check_text(name, place, end=len(stem(name)))


def exactly(query: str, names: Iterable[str]) -> str | None:
    key = fold(query)
    return next((name for name in names if fold(name) == key), None)


def starts_a_word(query: str, name: str) -> bool:
    key, words = fold(query), words_of(name)
    return key in fold(name) and any(
        "".join(words[start:]).startswith(key) for start in range(len(words))
    )


def plural_of(query: str, names: Collection[str]) -> list[str]:
    """Whom `guards` could mean: each Guard, or else each Palace Guard; and any Guardsman."""
    key = fold(query)
    singulars = [key.removesuffix(end) + one for end, one in _PLURALS if key.endswith(end)]
    if not singulars:
        return []
    found = [name for name in names if fold(stem(name)) in singulars]
    found = found or [name for name in names if set(words_of(name)).intersection(singulars)]
    if not found:
        return []
    started = [name for name in names if any(word.startswith(key) for word in words_of(name))]
    return list(dict.fromkeys([*found, *started]))


def candidates(query: str, *groups: Collection[str]) -> list[str]:
    """The best matches: exact, else by a plural, else by the start of the name or of a word.

    An earlier group wins among partial matches, never over an exact one.
    """
    key = fold(query)
    for names in groups:
        if (name := exactly(query, names)) is not None:
            return [name]
    for names in groups if key else ():
        # Spaces do not count, so `goblins` would otherwise be the start of Goblin Shaman.
        found = plural_of(query, names) or [name for name in names if fold(name).startswith(key)]
        if found := found or [name for name in names if starts_a_word(query, name)]:
            return found
    if short := re.fullmatch(r"(\D+)([0-9]+)", key):  # as in `gob2`
        copies = (name for names in groups for name in names if name.endswith(f" {short[2]}"))
        return [name for name in copies if starts_a_word(short[1], name)]
    return []


def with_as_many_words(query: str, names: Iterable[str]) -> list[str]:
    """To suggest a shorter name would lose a word, as Ogre would of `ogre 5`."""
    return [name for name in names if len(words_of(name)) >= len(query.split())]


def could_be(query: str, names: Iterable[str]) -> Refusal:
    return Refusal(f"{quoted(query)} could be {listed(names, 'or')}", word=query)


def find(query: str, what: str, *groups: Collection[str]) -> str:
    found = candidates(query, *groups)
    if len(found) == 1:
        return found[0]
    if found:
        raise could_be(query, found)
    known = list(dict.fromkeys(name for names in groups for name in names))
    choices = f"; choose {listed(known, 'or')}" if 0 < len(known) <= 12 else ""
    meant = nearest(query, with_as_many_words(query, known))
    raise misspelt(f"no {what} matches {quoted(query)}", query, meant, choices)


def split_number(name: str) -> tuple[str, int | None]:
    """'Thug 3' as ('Thug', 3)."""
    match = _NUMBERED.fullmatch(name)
    return (match[1], int(match[2])) if match else (name, None)


@lru_cache(maxsize=2048)
def stem(name: str) -> str:
    return split_number(name)[0]


def numbered(name: str, number: int) -> str:
    suffix = f" {number}"
    return name[: NAME_LENGTH - len(suffix)].rstrip() + suffix


def slip_for(word: str, known: Iterable[str]) -> str | None:
    """The known name that this new one is a slip of the fingers away from."""
    by_key, key = {fold(name): name for name in known}, fold(word)
    if key in by_key or key.removeprefix("un") in by_key:
        return None
    swapped = (by_key[one] for one in by_key if one[:1] == key[:1] and sorted(one) == sorted(key))
    meant = next(swapped, None) or nearest(word, by_key.values(), likeness=0.82)
    meant = meant or nearest(word, (by_key[one] for one in by_key if one[:4] == key[:4]), 0.78)
    # Team 1 and Team 2, or Side A and Side B, are meant to differ.
    *first, last = words_of(word) or ("",)
    if meant and first and (len(last) == 1 or last.isdigit()) and first == [*words_of(meant)[:-1]]:
        return None
    return meant
