"""Cuts a terminal's input into whole keys, pastes and reports, in place of Textual's parser.

Textual's takes Escape and a key close behind it for one Alt key, and types out any sequence that
it does not know, where a final `u` would undo a step. This one leaves it only what it reads well.
"""

import os
import re
import shlex
import sys
from collections import deque
from collections.abc import Iterator, Sequence
from importlib import import_module
from time import monotonic

from textual import constants
from textual._xterm_parser import XTermParser
from textual.events import Key, Paste
from textual.message import Message

from app.terminal.key_codes import AFTER_ESCAPE, OptionKey, keys_in

_ESCAPE = "\x1b"
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_SEQUENCE = re.compile(
    r"""\x1b(?:
        \[\[[A-E]               # a function key of the Linux console
      | \[\d+\$                 # a shifted key of rxvt
      | \[M[ -\xff]{3}          # the oldest kind of mouse report
      | \[[0-?]*[ -/]*[@-~]     # any other control sequence
      | O[A-DFHMP-Sa-dj-y]      # an arrow, function or keypad key
    )""",
    re.VERBOSE,
)
_UNFINISHED = re.compile(r"\x1b(?:O|\[[0-?]*[ -/]*)?")
_MALFORMED_KEY = re.compile(r"\x1b\[[\d:;]*[u~A-FHP-S]")  # Textual would crash on it
_COULD_BE_TYPED = (_ESCAPE, "\x1b[", "\x1bO")
_LONGEST_FOR_TEXTUAL = 32  # it types out a longer sequence
_FOCUS_REPORT = "\x1b[I"
_MOST_KEYS_A_SECOND = 20
_MOST_KEYS_AT_ONCE = 3
_SECONDS_TO_LAUNCH = 5.0
_SECONDS_TO_END_A_PASTE = 0.05


def _pasted(text: str) -> Paste:
    # Most terminals paste a line break as a carriage return.
    return Paste(re.sub("\r\n?", "\n", text.replace("\0", "")))


class TerminalParser:
    """Textual's drivers call `feed` with each read, and `tick` about ten times a second."""

    def __init__(self, debug: bool = False) -> None:
        self._textual = XTermParser(debug)
        self._unread = ""
        self._fed_at = 0.0

    def feed(self, data: str) -> Iterator[Message]:
        if self._unread == _ESCAPE and not data.startswith(("[", "O")):
            yield from self._as_typed()  # an Option key would have come in one piece
        self._unread += data
        self._fed_at = monotonic()
        while self._unread and (messages := self._read_one()) is not None:
            yield from messages

    def tick(self) -> Iterator[Message]:
        if self._unread in _COULD_BE_TYPED and monotonic() - self._fed_at >= constants.ESCAPE_DELAY:
            yield from self._as_typed()

    def _as_typed(self) -> list[Key]:
        return [key for character in self._take(len(self._unread)) for key in self._keys(character)]

    def _take(self, length: int) -> str:
        taken, self._unread = self._unread[:length], self._unread[length:]
        return taken

    def _read_one(self) -> Sequence[Message] | None:
        """None when the rest of it has yet to arrive."""
        unread = self._unread
        if not unread.startswith(_ESCAPE):
            return self._keys(self._take(1))
        if unread.startswith(_PASTE_START):
            return self._paste()
        if sequence := _SEQUENCE.match(unread):
            return self._sequence(self._take(sequence.end()))
        if _UNFINISHED.fullmatch(unread):
            return None
        escape = self._keys(self._take(1))
        for ending, word_key in AFTER_ESCAPE.items():
            if self._unread.startswith(ending):
                return [OptionKey(word_key, escape + self._keys(self._take(len(ending))))]
        return escape

    def _paste(self) -> list[Paste] | None:
        if (end := self._unread.find(_PASTE_END)) < 0:
            return None
        return [_pasted(self._take(end + len(_PASTE_END))[len(_PASTE_START) : end])]

    def _keys(self, key: str) -> list[Key]:
        if key == _ESCAPE:
            return [Key("escape", key)]
        return [message for message in self._textual.feed(key) if isinstance(message, Key)]

    def _sequence(self, sequence: str) -> Sequence[Message]:
        if (keys := keys_in(sequence)) is not None:
            return keys
        if len(sequence) > _LONGEST_FOR_TEXTUAL or _MALFORMED_KEY.fullmatch(sequence):
            return []
        messages = list(self._textual.feed(sequence))
        if not messages:
            # Textual may be waiting for more. Another sequence makes it give this one up.
            list(self._textual.feed(_FOCUS_REPORT))
        return messages


class WindowsParser(TerminalParser):
    """Windows 10's console does not mark a paste: it presses all of its keys at once.

    A thread reads each typed key as it comes, however busy the screen is. So a read that holds
    more text than anyone could have typed since the last one is the start of a paste.
    """

    def __init__(self, debug: bool = False) -> None:
        super().__init__(debug)
        self._pasting: list[str] = []
        # The driver ticks between reads, so whatever a read holds came after the last tick but one.
        self._ticks = deque([monotonic() - _SECONDS_TO_LAUNCH] * 2, maxlen=2)

    def feed(self, data: str) -> Iterator[Message]:
        yield from self._finished_paste()
        # A null is the console's word for Shift and its kin.
        messages = list(super().feed(data.replace("\0", "")))
        keys = [one for one in messages if isinstance(one, Key)]
        text = "".join(key.character or "" for key in keys)
        if self._pasting or self._is_too_fast_for_typing(text):
            self._pasting.append(text)
            messages = [one for one in messages if not isinstance(one, Key)]
        yield from messages

    def tick(self) -> Iterator[Message]:
        self._ticks.append(monotonic())
        yield from self._finished_paste()
        yield from super().tick()

    def _is_too_fast_for_typing(self, text: str) -> bool:
        if _ESCAPE in text or len(set(text)) == 1:  # the second is a key that is held down
            return False
        seconds = monotonic() - self._ticks[0]
        return len(text) > max(_MOST_KEYS_AT_ONCE, seconds * _MOST_KEYS_A_SECOND)

    def _finished_paste(self) -> list[Paste]:
        """A long paste takes several reads, so it ends only when they stop."""
        if not self._pasting or monotonic() - self._fed_at < _SECONDS_TO_END_A_PASTE:
            return []
        text, self._pasting = "".join(self._pasting), []
        return [_pasted(text)]


def install() -> None:
    """Textual's drivers have no hook for this, which is why pyproject.toml pins its version."""
    on_windows = sys.platform == "win32"
    driver = "win32" if on_windows else "linux_driver"
    names = vars(import_module(f"textual.drivers.{driver}"))
    names["XTermParser"] = WindowsParser if on_windows else TerminalParser
    # Of kitty's protocol, ask only for an unmistakable Escape, so that text still comes as text.
    # A terminal that reports every key, and not what it types, would turn `!` into Shift+1.
    names["KITTY_REPORT_ALL_KEYS"] = names["KITTY_REPORT_ASSOCIATED_TEXT"] = 0


# A file that is dropped on a terminal arrives as a paste of its path, quoted for a shell.


_LONGEST_PATH = 4096


def without_quoting(pasted: str) -> str:
    """The plain path, if the paste is the quoted path of a file. Any other text stays as it is."""
    if len(pasted) > _LONGEST_PATH or _is_a_file(pasted):
        return pasted
    if sys.platform == "win32":
        words = [pasted.strip().strip('"')]
    else:
        try:
            words = shlex.split(pasted)
        except ValueError:  # a quote is never closed
            return pasted
    return words[0] if len(words) == 1 and _is_a_file(words[0]) else pasted


def _is_a_file(text: str) -> bool:
    return os.path.isabs(text) and os.path.isfile(text)  # noqa: PTH113, PTH117 (Path raises on a long name)
