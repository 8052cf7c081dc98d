"""Keys that arrive as `ESC [ code ; modifiers ; text` and a final letter.

Kitty's protocol sends keys in this form, and other terminals their arrows and function keys:
https://sw.kovidgoyal.net/kitty/keyboard-protocol/
"""

import re
import unicodedata

from textual._keyboard_protocol import FUNCTIONAL_KEYS
from textual.events import Key

from app.key_names import SAME_KEYS, name_of

_KEY_CODE = re.compile(
    r"\x1b\[(?P<code>\d{0,7})(?::(?P<shifted>\d{0,7})(?::\d*)?)?"
    r"(?:;(?P<modifiers>\d{0,3})(?::(?P<event>\d?))?(?:;(?P<text>\d{0,7}(?::\d{1,7})*))?)?"
    r"(?P<final>[u~A-FHPQS])",
    re.ASCII,
)
_MODIFIER_BITS = ("shift", "alt", "ctrl", "super", "hyper", "meta", "caps_lock")
_RELEASE = "3"
_NOT_TEXT = ("Cc", "Cs", "Co")  # controls, surrogates, and the private range that numbers keys
# The lock keys, then the media and modifier keys: pressed for the system, or on the way to another.
_IGNORED = (*range(57358, 57361), *range(57428, 57455))
_KEYPAD = {
    **{digit: digit for digit in "0123456789"},
    "decimal": ".",
    "divide": "/",
    "multiply": "*",
    "subtract": "-",
    "add": "+",
    "equal": "=",
    "separator": ",",
}


def keys_in(sequence: str) -> list[Key] | None:
    """None if the sequence is not of this form. One sequence can type a whole phrase."""
    if not (parts := _KEY_CODE.fullmatch(sequence)):
        return None
    code, final = parts["code"] or "1", parts["final"]
    name = FUNCTIONAL_KEYS.get(code + final, "")
    if parts["event"] == _RELEASE or int(code) in _IGNORED:
        return []
    bits = max(0, int(parts["modifiers"] or 1) - 1)
    held = {modifier for place, modifier in enumerate(_MODIFIER_BITS) if bits & (1 << place)}
    # Option and AltGr help to type text. Ctrl or Command alone makes a shortcut.
    is_shortcut = held & {"ctrl", "super"} and "alt" not in held
    if (text := _text(parts["text"])) and not is_shortcut:
        return [_typed(character) for character in text]
    if name and name not in _KEYPAD:
        return [_named(name, held)]
    if final == "u" and (character := _KEYPAD.get(name) or _text(code)):
        return [_character_key(character, _text(parts["shifted"]), held)]
    return []


def _text(code_points: str | None) -> str:
    numbers = (int(number) for number in (code_points or "").split(":") if number)
    characters = (chr(number) for number in numbers if number <= 0x10FFFF)
    return "".join(one for one in characters if unicodedata.category(one) not in _NOT_TEXT)


def _character_key(character: str, shifted: str, held: set[str]) -> Key:
    """For a terminal that has not said what text the key types."""
    if held <= {"shift", "caps_lock"}:
        if "shift" in held and shifted:
            return _typed(shifted)
        if held and character.islower() and len(character.upper()) == 1:
            return _typed(character.upper())
        if "shift" not in held or character == " ":
            return _typed(character)
    return _named(name_of(character), held)


def _typed(character: str) -> Key:
    return Key(name_of(character), character)


def _named(key: str, held: set[str]) -> Key:
    name = "+".join([*sorted(held - {"caps_lock"}), key])
    return Key(SAME_KEYS.get(name, name), None)


# Option or Ctrl with an arrow or Backspace, which in a text field moves or deletes by word.


# The keys on which a text field moves or deletes by word.
_LEFT, _RIGHT, _DELETE = "ctrl+left", "ctrl+right", "ctrl+w"
_BY_NAME = {
    "alt+left": _LEFT,
    "alt+b": _LEFT,
    "alt+right": _RIGHT,
    "alt+f": _RIGHT,
    "super+left": _LEFT,
    "super+right": _RIGHT,  # how iTerm2 reports Option as Meta
    "alt+backspace": _DELETE,
    "ctrl+backspace": _DELETE,
}
AFTER_ESCAPE = {
    "b": _LEFT,
    "f": _RIGHT,
    "\x7f": _DELETE,
    "\x08": _DELETE,
    "\x1b[D": _LEFT,
    "\x1b[C": _RIGHT,
}
"""What a Mac's terminal sends after an Escape, in the same write, for an Option key."""


class OptionKey(Key):
    """Bytes that mean an Option key, and equally Escape with a key close behind it."""

    def __init__(self, key: str, otherwise: list[Key]) -> None:
        super().__init__(key, None)
        self.otherwise = otherwise


def meant_by(event: Key, *, in_text_field: bool) -> list[Key]:
    """Ask only once all earlier keys have had their effect, since they may open a text field."""
    if isinstance(event, OptionKey):
        return [Key(event.key, None)] if in_text_field else event.otherwise
    if in_text_field and event.key in _BY_NAME:
        return [Key(_BY_NAME[event.key], None)]
    return [event]
