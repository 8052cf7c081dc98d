"""The names of keys, as a GM writes them and as a screen receives them."""

import unicodedata
from string import punctuation

from textual.keys import KEY_NAME_REPLACEMENTS, key_to_character

from core.errors import Refusal
from core.text import did_you_mean, quoted

_MODIFIERS = ("alt", "ctrl", "hyper", "meta", "shift", "super")
_NAMED = (
    *("enter", "tab", "space", "backspace", "escape", "insert", "delete", "home", "end"),
    *("pageup", "pagedown", "left", "right", "up", "down", "menu", "pause", "print_screen"),
    *(f"f{number}" for number in range(1, 36)),
)
_SPELLINGS = {
    "control": "ctrl",
    "option": "alt",
    "cmd": "super",
    "return": "enter",
    "esc": "escape",
    "del": "delete",
    "ins": "insert",
    "pgup": "pageup",
    "pgdn": "pagedown",
}
SAME_KEYS = {
    "ctrl+h": "backspace",
    "ctrl+i": "tab",
    "ctrl+m": "enter",
    "ctrl+left_square_bracket": "escape",
    "ctrl+space": "ctrl+@",
    "ctrl+at": "ctrl+@",
    "shift+backspace": "backspace",
    "shift+enter": "enter",
    "shift+escape": "escape",
    "shift+space": "space",
}
"""Most terminals send the same bytes for both of a pair, so they are one key in all terminals."""


def name_of(character: str) -> str:
    """Textual's name for the key that types a printable character, such as `slash` for `/`."""
    if character.isalnum():
        return character
    name = unicodedata.name(character, character).lower().replace("-", "_").replace(" ", "_")
    return KEY_NAME_REPLACEMENTS.get(name, name)


_PUNCTUATION = {name_of(mark): mark for mark in punctuation}


def key_called(written: str) -> str:
    """The key as a screen receives it: `Shift+B` is `B`, and `Control+X` is `ctrl+x`."""
    if written == " ":
        return "space"
    if len(written) == 1 and written.isprintable():
        return written
    words = [word.strip() for word in written.lower().split("+")]
    if written.endswith("++"):
        words[-2:] = ["+"]
    *held, key = (_SPELLINGS.get(word, word) for word in words)
    character = key if len(key) == 1 else _PUNCTUATION.get(key) or key_to_character(key)
    if key in _NAMED:
        character = None
    elif not (character and character.isprintable()):
        raise _no_such_key(written)
    if not set(held) <= set(_MODIFIERS):
        raise _no_such_key(written)
    if character and not held:
        return character
    if character and held == ["shift"]:
        if character.upper() == character:  # it depends on the keyboard's layout
            raise Refusal(f"write the character that {quoted(written)} types")
        return character.upper()
    name = "+".join([*sorted(set(held)), name_of(character) if character else key])
    return SAME_KEYS.get(name, name)


def _no_such_key(written: str) -> Refusal:
    hint = did_you_mean(written, _NAMED) or "; write a character, or a name such as f5 or ctrl+x"
    return Refusal(f"no key is called {quoted(written)}{hint}")
