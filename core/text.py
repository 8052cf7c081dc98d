"""Users' text: making it safe to show, and comparing it the way people do."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

# Terminal controls, the overrides that reverse a line, and code points that are not text.
_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
_ACCENTS = re.compile("[\u0300-\u036f\ufe00-\ufe0f]")
# Letters whose accent Unicode does not separate from them.
_STROKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


class Quoted(str):
    """Text that was written in quotes, and so is meant whole."""

    __slots__ = ()


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text)


def one_line(text: str) -> str:
    """Printable, single-spaced text in one Unicode form."""
    spaced = printable(" ".join(text.split()))
    return unicodedata.normalize("NFC", " ".join(spaced.split()))


def paragraphs(text: str) -> str:
    return "\n".join(one_line(line) for line in text.splitlines()).strip()


@lru_cache(maxsize=8192)
def words_of(text: str) -> tuple[str, ...]:
    """The words of a name, without case, accents or punctuation."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold().translate(_STROKED)
    kept = (
        letter if unicodedata.category(letter)[0] in "LNM" else " "
        for letter in plain
        if letter not in "'’"
    )
    return tuple("".join(kept).split())


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """What is left of a name to compare. A name with no letters or digits is its own key."""
    return "".join(words_of(text)) or "".join(text.split())


def quoted(text: str, longest: int = 40) -> str:
    """Users' text, fit to stand in a message."""
    text = one_line(text[: longest * 4])
    return f"'{text}'" if len(text) <= longest else f"'{text[:longest]}…'"


def listed(items: Iterable[str], joiner: str = "and", most: int = 12) -> str:
    names = list(items)
    if len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1} more"]
    return f"{', '.join(names[:-1])} {joiner} {names[-1]}" if len(names) > 1 else "".join(names)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def nearest(wrong: str, known: Iterable[str], likeness: float = 0.7) -> str | None:
    by_key, key = {fold(name): name for name in known}, fold(wrong[:100])
    for found in get_close_matches(key, by_key, cutoff=likeness):
        # `stun` has all its letters in `shotgun`, but so short a word is no slip for it.
        if len(found) - len(key) < 3 or key in found or key[:2] == found[:2]:
            return by_key[found]
    return None


def did_you_mean(wrong: str, known: Iterable[str], likeness: float = 0.7) -> str:
    """A clause that offers the nearest known word, or nothing."""
    meant = nearest(wrong, known, likeness)
    return f"; did you mean '{meant}'?" if meant else ""
