"""What all dialogs share: the page's work area to draw in, and Escape to back out.

A dialog is no widget. The work area is always there and draws whichever dialog is open, so
opening one mounts nothing and lays nothing out.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Protocol

from app.desk import Desk, as_sentence
from app.drawing.layout import cut_short, flow, key_hint, wrap_all
from app.drawing.pane import Rows
from app.drawing.text_field import TextField
from core.errors import Refusal
from core.lines import Line, Span, line, lines_of
from core.text import quoted

_Keys = dict[str, tuple[str, Callable[[], object]]]
"""By key: what it is called, and what it does."""
_MOST_REFUSAL_ROWS = 4


class DialogHost(Protocol):
    """What a dialog may ask of the page that shows it."""

    left_in_a_form: tuple[str, dict[tuple[str, str], str]]
    """Of the last that Escape closed: its title, and by each field's name and value, the typing."""

    def open_dialog(self, dialog: "Dialog") -> None: ...

    def close_dialog(self, dialog: "Dialog") -> None: ...

    def redraw(self) -> None: ...

    def in_background(self, work: Callable[[], object]) -> None:
        """Runs it on another thread."""

    def soon(self, action: Callable[[], object]) -> None:
        """Runs it on the screen's own thread. It may be called from any."""


class Dialog:
    """A subclass provides `draw` and `press`, and sets `field` if text is typed into it."""

    stage: DialogHost  # the page that shows it; set as it opens
    field: TextField | None = None
    about: tuple[int, ...] = ()  # the combatants whose rows must stay in view
    past: Desk | None = None  # the earlier moment that it amends, which the panes then show

    def __init__(self, title: str, keys: str = "") -> None:
        self.title = title
        self.keys = keys  # the hint on the frame's bottom edge
        self.on_cancel: Callable[[], object] = lambda: None
        self.is_open = True
        self._added_keys: _Keys = {}
        self.refusal: Refusal | None = None  # on show until the next key
        self._refusal_keys: _Keys = {}  # Tab for its suggestion, and the key that forces it
        self._stray_keys = ""  # the last few, if they meant nothing here
        self._asked: set[str] = set()

    @property
    def holds_typing(self) -> bool:
        """Whether the GM would lose something if a refusal closed it."""
        return self.field is not None

    def refuse(self, refusal: Refusal) -> None:
        """Shows the refusal, marks the faulty word, and puts any suggestion on Tab."""
        self.refusal, self._refusal_keys = refusal, {}
        if self.field and self.field.point_at(refusal.word) and refusal.instead is not None:
            label = f"deletes {quoted(refusal.word)}"
            if refusal.instead:
                label = f"enters {quoted(refusal.instead)}"
            self._refusal_keys["tab"] = label, partial(self._take_suggestion, refusal.instead)

    def ask_once(self, question: str) -> None:
        """Holds back an Enter. A later Enter that raises the same question is its answer."""
        if question not in self._asked:
            self._asked.add(question)
            raise Refusal(question)

    def offer_force(self, key: str, force: Callable[[], object]) -> None:
        self._refusal_keys[key] = "forces it", partial(self.close, force)

    def _take_suggestion(self, word: str) -> None:
        assert self.field
        self.field.mend(word)
        self.edited()
        self.press("enter")

    def _drop_refusal(self) -> None:
        self.refusal, self._refusal_keys = None, {}
        if self.field:
            self.field.faulty = range(0)

    def offer(self, key: str, label: str, run: Callable[[], object]) -> None:
        """Adds a key, which comes before the dialog's own and its field's."""
        self._added_keys[key] = label, run

    @property
    def footer(self) -> str:
        offered = (f"{key} {label}" for key, (label, _) in self._added_keys.items())
        hints = filter(None, (*offered, *self.keys.split(" · ")))
        return " · ".join(hint for hint in hints if hint.split()[0] not in self._refusal_keys)

    def draw(self, width: int, height: int) -> Rows:
        raise NotImplementedError

    def notes(self, width: int) -> list[Line]:
        """Help to show under the dialog. In a small window it goes in the page's footer."""
        return []

    def notes_or_refusal(self, width: int) -> list[Line]:
        """A refusal, with the keys that answer it, takes the place of the notes."""
        if not self.refusal:
            return self.notes(width)
        sentences = lines_of(as_sentence(str(self.refusal)), "bad")
        keys = (key_hint(key, label) for key, (label, _) in self._refusal_keys.items())
        reason = cut_short(wrap_all(sentences, width, 0), _MOST_REFUSAL_ROWS, width)
        return [*reason, *flow(keys, width)]

    def least_rows(self, width: int) -> int:
        """If the work area has fewer rows than this, the dialog is given the whole page."""
        return 0

    def press(self, key: str) -> bool:
        """Says whether the key meant something here. A printable key comes as its character."""
        return False

    def go_to_name(self, letters: str) -> bool:
        """Letters that are no keys may name a row. Says whether they did."""
        return False

    def opened(self) -> None:
        """Called when it opens."""

    def closed(self) -> None:
        """Called when it closes, or its page does."""

    def edited(self) -> None:
        """Called when the text of its field has changed."""

    def wheel(self, lines: int) -> None:
        """Called when the mouse wheel turns over it."""

    def back(self) -> None:
        self.close(self.on_cancel)

    def close(self, then: Callable[[], object]) -> None:
        if self.is_open:
            self.is_open = False
            self.stage.close_dialog(self)
            then()

    def reopen(self) -> None:
        if not self.is_open:
            self.is_open = True
            self.stage.open_dialog(self)

    def take_key(self, key: str) -> None:
        if answer := self._refusal_keys.get(key):
            self.refusal, self._refusal_keys = None, {}
            answer[1]()
            return
        self._drop_refusal()
        stray, self._stray_keys = self._stray_keys, ""
        if key == "escape":
            self.back()
        elif key == "enter" and stray and not self.go_to_name(stray):
            self.refuse(Refusal(f"{quoted(stray)} is not understood here, so nothing was chosen"))
        elif stray and len(key) == 1:  # it is more of the same word, and no choice
            self._hold(stray + key)
        elif key in self._added_keys:
            self._added_keys[key][1]()
        elif self.press(key):
            return
        elif self.field:
            before = self.field.value
            self.field.press(key)
            if self.field.value != before:
                self.edited()
        elif key == "backspace":
            self._hold(stray[:-1])
        else:
            self._hold(key if len(key) == 1 else stray)

    def _hold(self, stray: str) -> None:
        self._stray_keys = stray
        if stray and not self.go_to_name(stray):
            self.refuse(Refusal(f"{quoted(stray)} is not understood here; Backspace deletes it"))

    def paste(self, text: str) -> None:
        if not self.field:
            raise Refusal("there is no field here to paste into")
        self._drop_refusal()
        self.field.paste(text)
        self.edited()


def warning_lines(warnings: Iterable[str]) -> list[Line]:
    return [line(Span(f"⚠ {warning}", "warn")) for warning in warnings]
