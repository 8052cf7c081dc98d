"""Words that are typed where each letter is a key.

A GM forgets the colon and types `end`, forgets the slash and types `vex`, or types all of `flee`
in a menu. Each letter acts at once, as it must. But when the next key shows that the letters were
a word, all that they did is taken back, and the word is played.
"""

from collections.abc import Callable, Mapping
from functools import partial

from textual.app import App

from app.desk import Desk
from app.dialogs.menu import Menu
from app.flows import selecting
from app.screens.fight import FightScreen
from core.journal.store.tables import JournalPosition
from core.text import quoted, words_of

_ENDS_OF_A_WORD = ("space", "enter", *"0123456789")
_SHORTEST_WORD = 3  # fewer letters are likelier to be keys
_LONGEST_PAUSE = 2.0  # seconds, within a word

Action = Callable[[], object]
Reading = Callable[[str, str], Action | None]
"""Takes the letters and the key that has ended them. If they are a word, gives what it does."""


class _Letters:
    """Those typed since one moment on the fight screen, and the way back to that moment."""

    def __init__(self, page: FightScreen, read: Reading, text: str = "") -> None:
        self.page, self.read, self.text = page, read, text
        self.way_back: list[str] = []  # an undo or a redo for each thing that they have done
        self._selected, self._marked = page.desk.in_mind, set(page.desk.marked)

    def add(self, key: str, before: JournalPosition) -> None:
        """That key has just been pressed. `before` is where the history stood until then."""
        desk = self.page.desk
        now = desk.session.journal.place
        self.text += key.lower()
        if key == desk.app.keymap.key("undo") and now != before:
            self.way_back.append("redo")
        else:
            self.way_back += ["undo"] * (now.cursor - before.cursor)

    def take_back(self) -> None:
        page, desk = self.page, self.page.desk
        while page.app.screen is not page:
            page.app.pop_screen()
        for dialog in reversed(page.dialogs):
            dialog.close(lambda: None)
        for command in reversed(self.way_back):
            desk.issue(command)
        desk.select(self._selected)
        desk.marked, desk.notice, desk.ghost = self._marked, None, None
        if self.way_back:
            desk.say(f"Read {quoted(self.text)} as a word, and took back what its letters did")


def _as_a_command_or_a_name(page: FightScreen, text: str, ending: str) -> Action | None:
    if len(text) < _SHORTEST_WORD:
        return None
    from app.dialogs.command_line import CommandLine
    from core.commands.catalog import is_a_command

    def type_it_in(open_it: Action) -> None:
        open_it()
        page.dialogs[-1].paste(text)
        page.safely(partial(page.dialogs[-1].take_key, ending))

    if is_a_command(text) and not ending.isdecimal():
        return partial(type_it_in, lambda: page.open_dialog(CommandLine(page.desk)))
    if _is_a_name(text, page.desk):
        return partial(type_it_in, partial(selecting.jump, page.desk))
    return None


def _is_a_name(text: str, desk: Desk) -> bool:
    """A whole word of one, or more of its start than keys would spell by chance."""
    words = (word for one in desk.fight.combatants.values() for word in words_of(one.name))
    return any(word.startswith(text) if text[_SHORTEST_WORD:] else word == text for word in words)


def _as_a_choice(choices: Mapping[str, Action], text: str, ending: str) -> Action | None:
    if ending.isdecimal():
        return None
    for word, choose in choices.items():
        if word == text or (len(text) >= _SHORTEST_WORD and word.startswith(text)):
            return choose
    return None


class Spelling:
    def __init__(self, app: App[int]) -> None:
        self._app = app
        self._runs: list[_Letters] = []  # a word could start at any of these, the earliest first
        self._last_time = 0.0

    def take(self, key: str, time: float, press: Callable[[], None]) -> None:
        """`press` does what the key would do by itself."""
        if time - self._last_time > _LONGEST_PAUSE:
            self._runs = []
        self._last_time = time
        # A letter may have left the fight altogether.
        runs = [run for run in self._runs if run.page in self._app.screen_stack]
        self._runs = []
        if len(key) == 1 and key.isalpha():
            self._take_a_letter(key, press, runs)
        elif not (key in _ENDS_OF_A_WORD and self._end_a_word(key, runs)):
            press()

    def _take_a_letter(self, key: str, press: Callable[[], None], runs: list[_Letters]) -> None:
        page, chosen = self._app.screen, {}
        if isinstance(page, FightScreen) and not page.dialogs:
            runs.append(_Letters(page, partial(_as_a_command_or_a_name, page)))
        elif isinstance(page, FightScreen) and isinstance(menu := page.dialogs[-1], Menu):
            words = menu.words_that_start_with(key)
            # What this key chooses stays as it is. Another choice takes its place.
            chosen = {word: lambda: None for word, item in words.items() if item.key == key}
            others = {word: item.run for word, item in words.items() if item.key != key}
            if page.dialogs == [menu]:
                runs.append(_Letters(page, partial(_as_a_choice, others)))
        places = [run.page.desk.session.journal.place for run in runs]
        press()
        for run, before in zip(runs, places, strict=True):
            run.add(key, before)
        if chosen and isinstance(page, FightScreen) and not page.dialogs:
            runs.append(_Letters(page, partial(_as_a_choice, chosen), key))
        self._runs = runs

    def _end_a_word(self, ending: str, runs: list[_Letters]) -> bool:
        """Says whether the letters before that key were a word."""
        for run in runs:
            if play := run.read(run.text, ending):
                run.page.safely(run.take_back)
                run.page.safely(play)
                return True
        return False
