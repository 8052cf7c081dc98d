"""Words that are typed where each letter is a key.

A GM who forgets the colon types `end`, and one who reads a menu aloud types `flee` for `f`. Each
letter acts at once, as it must. But once Space or Enter shows that they spell such a word, all
that they did is taken back, and the word is played.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import cast

from textual.app import App

from app.dialogs.menu import Menu
from app.screens.fight import FightScreen
from app.screens.page import Page
from core.journal.store.tables import JournalPosition

_SHORTEST_WORD = 3


@dataclass
class _Word:
    """The letters since a moment when the fight screen had no dialog, and the way back to it."""

    page: FightScreen
    letters: str = ""
    choices: tuple[str, ...] = ()  # if its first letter chose from a menu, the words for that
    way_back: list[str] = field(default_factory=list)  # commands, the last one first

    def __post_init__(self) -> None:
        self._selected, self._marked = self.page.desk.in_mind, set(self.page.desk.marked)

    def add(self, key: str, before: JournalPosition) -> None:
        """That key has just been pressed. `before` is where the history stood until then."""
        desk = self.page.desk
        now = desk.session.journal.place
        self.letters += key.lower()
        if key == desk.app.keymap.key("undo") and now != before:
            self.way_back.append("redo")
        else:
            self.way_back += ["undo"] * (now.cursor - before.cursor)

    def is_complete(self) -> bool:
        is_long = len(self.letters) >= _SHORTEST_WORD
        if self.choices:
            is_begun = is_long and any(word.startswith(self.letters) for word in self.choices)
            return is_begun or self.letters in self.choices
        if not is_long:
            return False
        from core.commands.catalog import is_a_command

        return is_a_command(self.letters)

    def take_back(self, app: App[int]) -> None:
        page, desk = self.page, self.page.desk
        while app.screen is not page:
            app.pop_screen()
        for dialog in reversed(page.dialogs):
            dialog.close(lambda: None)
        for command in reversed(self.way_back):
            desk.issue(command)
        desk.select(self._selected)
        desk.marked, desk.notice, desk.ghost = self._marked, None, None
        page.redraw()


class Spelling:
    def __init__(self, app: App[int]) -> None:
        self._app = app
        self._words: list[_Word] = []  # each that the letters so far might be, the longest first

    def _page_at_rest(self) -> FightScreen | None:
        page = self._app.screen
        return page if isinstance(page, FightScreen) and not page.dialogs else None

    def take(self, key: str, press: Callable[[], None]) -> None:
        """`press` does what the key would do by itself."""
        # A letter may have left the fight altogether.
        words = [word for word in self._words if word.page in self._app.screen_stack]
        self._words = []
        if len(key) == 1 and key.isalpha():
            self._take_a_letter(key, press, words)
        elif key in ("space", "enter") and (word := next(filter(_Word.is_complete, words), None)):
            word.page.safely(lambda: self._play(word, key))
        else:
            press()

    def _take_a_letter(self, key: str, press: Callable[[], None], words: list[_Word]) -> None:
        dialogs = cast(Page, self._app.screen).dialogs
        choices = dialogs[-1].words_on(key) if dialogs and isinstance(dialogs[-1], Menu) else ()
        if page := self._page_at_rest():
            words.append(_Word(page))
        places = [word.page.desk.session.journal.place for word in words]
        press()
        for word, before in zip(words, places, strict=True):
            word.add(key, before)
        if choices and (page := self._page_at_rest()):
            words.append(_Word(page, key, choices))
        self._words = words

    def _play(self, word: _Word, ending: str) -> None:
        from app.dialogs.command_line import CommandLine

        word.take_back(self._app)
        if word.choices:  # its first letter has made the choice
            return
        line = CommandLine(word.page.desk, word.letters)
        word.page.open_dialog(line)
        word.page.safely(lambda: line.take_key(ending))
