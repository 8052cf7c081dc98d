"""Option or Ctrl with an arrow or Backspace, which in a text field moves or deletes by word."""

from textual.events import Key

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
