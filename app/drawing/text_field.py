"""One line of text that is being typed.

It is a value that a dialog draws. Textual's Input would have to be moved into place for each
dialog, which takes a layout and can make that key more than twice as slow.
"""

import re

from app.drawing.colours import ALARM, CURSOR, FIELD, PLACEHOLDER
from app.drawing.layout import fit, width_of
from core import limits
from core.errors import Refusal
from core.lines import Line, Span, line
from core.text import printable

KEEP_LINES = "\n"
_WORD_BEHIND = re.compile(r"(\w+|[^\w\s]+)?")  # for text that is read backwards
_WORD_AHEAD = re.compile(r"(\w+|[^\w\s]+)?\s*")  # up to the start of the next

# By key: where the cursor goes, and whether the text that it passes is deleted. The other keys
# that work by word arrive as these; see app/terminal/key_codes.py.
_EDITS = {
    "left": ("left", False),
    "shift+left": ("left", False),
    "right": ("right", False),
    "shift+right": ("right", False),
    "ctrl+left": ("word left", False),
    "ctrl+right": ("word right", False),
    "home": ("start", False),
    "ctrl+a": ("start", False),
    "end": ("end", False),
    "ctrl+e": ("end", False),
    "backspace": ("left", True),
    "shift+backspace": ("left", True),
    "delete": ("right", True),
    "ctrl+d": ("right", True),
    "ctrl+w": ("word left", True),
    "ctrl+delete": ("word right", True),
    "alt+delete": ("word right", True),
    "alt+d": ("word right", True),
    "ctrl+u": ("start", True),
    "super+backspace": ("start", True),
    "ctrl+k": ("end", True),
}


def legible(text: str) -> str:
    """With a sign in place of each character that a terminal must not be sent."""
    if text.isprintable():
        return text
    signs = {"\n": "⏎", "\t": "→"}
    return "".join(signs.get(letter) or printable(letter) or "�" for letter in text)


class TextField:
    def __init__(self, value: str = "", placeholder: str = "", joiner: str = " ") -> None:
        """`joiner` goes between the lines of a paste."""
        self.placeholder = placeholder
        self.joiner = joiner
        self.replace_all(value)

    def replace_all(self, value: str, *, selected: bool = False) -> None:
        """Selected text is replaced by whatever is typed next."""
        self.value = value
        self.cursor = len(value)
        self.selected = selected and bool(value)
        self.faulty = range(0)  # the letters of a word that was refused
        self._first_shown = 0

    def point_at(self, word: str) -> bool:
        """Marks that word of the first line, and puts the cursor after it. Says if it is there."""
        places = places_of(word, self.value.partition("\n")[0])
        if places:
            # Of two that are alike, the later is the likelier to be one too many.
            self.faulty, self.cursor, self.selected = places[-1], places[-1].stop, False
        return bool(places)

    def mend(self, word: str) -> None:
        """Puts that in place of the marked word. A word that is deleted takes a space with it."""
        before, after = self.value[: self.faulty.start], self.value[self.faulty.stop :]
        if not word and before.strip() and before.endswith(" "):
            before = before[:-1]
        elif not word:
            after = after.removeprefix(" ")
        self.replace_all(before + word + after)

    @property
    def is_fresh(self) -> bool:
        """Whether the next letter would be the first of the text."""
        return self.selected or not self.value

    def _insert(self, text: str) -> None:
        before, after = self.value[: self.cursor], self.value[self.cursor :]
        if self.selected:
            before, after = "", ""
        most = limits.FILE_BYTES if self.joiner == KEEP_LINES else limits.COMMAND_LENGTH
        if len(before) + len(text) + len(after) > most:
            raise Refusal(f"that is too much text: the limit here is {most:,} characters")
        self.value, self.cursor, self.selected = before + text + after, len(before + text), False

    def paste(self, text: str) -> None:
        lines = [printable(one.replace("\t", " ")) for one in text.rstrip("\r\n").splitlines()]
        if self.joiner != KEEP_LINES and len(lines) > 1:
            lines = [one.strip() for one in lines if one.strip()]
        self._insert(self.joiner.join(lines))

    def _position(self, name: str) -> int:
        at = self.cursor
        behind = _WORD_BEHIND.match(self.value[:at].rstrip()[::-1])
        ahead = _WORD_AHEAD.match(self.value, at)
        assert behind and ahead  # both match the empty text
        places = {
            "left": max(0, at - 1),
            "right": min(len(self.value), at + 1),
            "word left": len(self.value[:at].rstrip()) - len(behind[1] or ""),
            "word right": ahead.end(),
            "start": 0,
            "end": len(self.value),
        }
        return places[name]

    def press(self, key: str) -> bool:
        """Says whether it is a key of the field's. A printable key comes as its character."""
        if key == "space" or len(key) == 1:
            self._insert(" " if key == "space" else printable(key))
            return True
        if key not in _EDITS:
            return False
        name, deletes = _EDITS[key]
        place = self._position(name)
        if deletes and self.selected:
            self.replace_all("")
        elif deletes:
            start, end = sorted((place, self.cursor))
            self.value, self.cursor = self.value[:start] + self.value[end:], start
        else:
            self.cursor = 0 if self.selected and name == "left" else place
        self.selected = False
        return True

    def draw(self, width: int) -> Line:
        if not self.value:
            under, rest = self.placeholder[:1] or " ", self.placeholder[1:]
            return line(Span(under, CURSOR), _filled(Span(rest, PLACEHOLDER), width - 1))
        text = legible(self.value)
        if self.selected:
            return _filled(Span(text[: width + 1], "banner"), width)
        # Scrolls no further than it takes to keep the cursor in view.
        first = max(min(self._first_shown, self.cursor), self.cursor - width)
        if width_of(text[: width + 1]) < width:
            first = 0
        while first < self.cursor and width_of(text[first : self.cursor]) > width - 2:
            first += 1
        self._first_shown = first
        marked = max(first, self.faulty.start) if self.faulty else self.cursor
        spans = line(
            Span(text[first:marked], FIELD),
            Span(text[marked : self.cursor], ALARM),
            Span(text[self.cursor : self.cursor + 1] or " ", CURSOR),
            Span(text[self.cursor + 1 : self.cursor + width], FIELD),
        )
        return _filled(spans, width)


def places_of(word: str, text: str) -> list[range]:
    """Wherever it stands as a whole word, in any case."""
    if not word.strip():
        return []
    letters = r"\s+".join(map(re.escape, word.split()))
    # Neither end may lie between two letters.
    found = re.finditer(rf"(?!(?<=\w)\w){letters}(?!(?<=\w)\w)", text, re.IGNORECASE)
    return [range(*match.span()) for match in found]


def _filled(text: Span | Line, width: int) -> Line:
    spare = width - width_of(text)
    return line(text, Span(" " * spare, FIELD)) if spare >= 0 else fit(text, max(0, width))
