"""Splits a command into words, remembering which characters were in quotes."""

import re
from itertools import pairwise
from typing import NamedTuple

from core.errors import Refusal

_QUOTED = "\0"
# Inside quotes, two quotes stand for one.
_PIECE = re.compile(r'"((?:[^"]|"")*)("?)|[^"\s]+|\s+')
_NEEDS_NO_QUOTES = re.compile(r"[\w'./+!~-]+")


class Word(NamedTuple):
    text: str
    bare: str  # the text with its quoted characters masked, so that they split nothing
    start: int = 0  # in the line
    as_written: bool = False  # the GM has forced it, so what looks like a slip is meant

    @property
    def is_plain(self) -> bool:
        """Whether it has no quotes, and is no NAME=VALUE."""
        return self.bare == self.text and "=" not in self.bare

    @property
    def is_quoted(self) -> bool:
        return not self.bare.strip(_QUOTED)

    def partition(self, separator: str) -> tuple["Word", "Word"] | None:
        at = self.bare.find(separator)
        return None if at < 0 else (self.cut(0, at), self.cut(at + 1, None))

    def cut(self, start: int, end: int | None) -> "Word":
        return Word(self.text[start:end], self.bare[start:end], self.start, self.as_written)

    def split(self) -> list["Word"]:
        """At each comma that is not in quotes."""
        edges = [-1, *(at for at, letter in enumerate(self.bare) if letter == ","), len(self.bare)]
        return [self.cut(start + 1, end) for start, end in pairwise(edges)]


def unquoted(text: str) -> Word:
    return Word(text, text)


def join(words: list[Word]) -> Word:
    text, bare = (" ".join(parts) for parts in list(zip(*words, strict=True))[:2])
    return Word(text, bare, words[0].start)


def split_words(line: str, *, unfinished: bool = False) -> list[Word]:
    """With `unfinished`, a quote may be left open, as it is while the GM types."""
    words: list[Word] = []
    in_word = False
    for piece in _PIECE.finditer(line):
        if piece[0].isspace():
            in_word = False
            continue
        text = bare = piece[0]
        if piece[1] is not None:
            if not (piece[2] or unfinished):
                raise Refusal("a double quote is never closed")
            text = piece[1].replace('""', '"')
            bare = _QUOTED * len(text)
        so_far = words.pop() if in_word else Word("", "", piece.start())
        words.append(Word(so_far.text + text, so_far.bare + bare, so_far.start))
        in_word = True
    return words


def as_word(text: str) -> str:
    """The text as one word of a command, whatever it holds."""
    if _NEEDS_NO_QUOTES.fullmatch(text) and text.lower() not in ("force", "crit", "secret"):
        return text
    return in_quotes(text)


def in_quotes(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
