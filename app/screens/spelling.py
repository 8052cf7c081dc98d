"""Words that are typed where each letter is a key.

A GM forgets the colon and types `end`, forgets the slash and types `vex`, or types all of `flee`
in a menu. Each letter acts at once, as it must. But when the next key shows that the letters were
a word, all that they did is taken back. The word is then played, or refused if nothing knows it.
"""

from collections.abc import Callable, Mapping
from functools import partial

from textual.app import App

from app.dialogs.ask import TextPrompt
from app.dialogs.chooser import Chooser
from app.dialogs.menu import Menu
from app.flows import attacks
from app.screens.fight import FightScreen
from core.free_text import SMALL_WORDS
from core.model.actions import action_table
from core.names import slip_for, split_number
from core.text import fold, quoted, words_of
from core.turns.orders import order_of

_LONGEST_PAUSE = 2.0  # seconds, between two keys of one word or number
_TYPING_PACE = 0.3  # seconds, within which a GM has not looked at what the last key did
_ENDS_OF_A_WORD = ("space", "enter", *"0123456789")
_LIKELIER_KEYS = (*SMALL_WORDS, "and", "go", "gr")
_IDLE_WORDS = ("ok", "okay")
# Less of a word than this is likelier to be keys too.
_SHORTEST_START = 3
_DRASTIC_JOBS = ("out", "hide", "undo")
# The jobs that a GM may call for straight after a key that has changed the fight.
_AFTER_ANY_KEY = ("down", "up", "mark", "undo")
_JOBS_OF_A_TURN = (
    *("attack", "powers", "move", "interact", "aim", "contest", "tag", "stance"),
    *("damage", "heal", "condition"),
)

Action = Callable[[], object]
Reading = Callable[["_Letters", str], Action | None]
"""Takes the letters and the key that has ended them. If they are a word, gives what it does."""


class _Letters:
    """Those typed since one moment on the fight screen, with how things stood at that moment."""

    def __init__(self, page: FightScreen, read: Reading, text: str = "") -> None:
        self.page, self.read, self.text = page, read, text
        self.fight = page.desk.fight
        self.came_quickly = True  # each within the pace of typing
        self.has_an_odd_pair = False  # of letters that a GM would not press as keys
        self._bookmark = page.desk.session.journal.bookmark()
        self._selected, self._marked = page.desk.in_mind, set(page.desk.marked)
        self._banners = list(page.desk.banners)

    def has_half_worked(self) -> bool:
        """In `magic`, the m has moved someone, and the attack dialog has refused the rest."""
        page = self.page
        if not page.dialogs or isinstance(page.dialogs[-1], Chooser | TextPrompt):
            return False  # where words are typed, a refusal shows only a slip in that word
        is_a_word = self.came_quickly and len(self.text) > _SHORTEST_START
        return is_a_word and bool(page.dialogs[-1].refusal) and page.desk.fight is not self.fight

    def replace_with(self, play: Action) -> None:
        self.page.safely(self._take_back)
        self.page.safely(play)

    def _take_back(self) -> None:
        page, desk = self.page, self.page.desk
        while page.app.screen is not page:
            page.app.pop_screen()
        for dialog in reversed(page.dialogs):
            dialog.close(lambda: None)
        desk.notice = desk.ghost = None
        if desk.session.journal.bookmark() != self._bookmark:
            desk.session.journal.return_to(self._bookmark)
            whole, parts = ("roll", "digits") if self.text.isdecimal() else ("word", "letters")
            desk.say(f"Read {quoted(self.text)} as a {whole}, and took back what its {parts} did")
        desk.select(self._selected)
        desk.marked, desk.banners = self._marked, self._banners

    def type_into(self, job: str, ending: str) -> None:
        """As if that job's key had come before them."""
        page = self.page
        page.run_job(page.scuffle.keymap.jobs[job])
        for key in (*self.text, ending):
            if page.dialogs:
                page.safely(partial(page.dialogs[-1].take_key, key))


def _can_follow(last: _Letters, key: str) -> bool:
    """Whether a GM might press that key straight after the single letter in `last`."""
    desk = last.page.desk
    if key == last.text or not (key.islower() or key.isdecimal()):
        return True
    if desk.notice and desk.notice.tone == "bad":  # it was meant for a dialog that did not open
        return False
    if last.page.app.screen is not last.page:  # the p of `punch` has opened the page for prep
        return key != desk.app.keymap.key("undo")
    first, second = (desk.app.keymap.job_for(one) for one in (last.text, key))
    if desk.fight is last.fight or not first:
        return True
    if first.id in ("out", "hide"):
        return second is not None and second.id in _AFTER_ANY_KEY
    if key.isdecimal():  # a roll, unless it could be the AP of the first
        return first.id not in ("move", "aim") or order_of(desk.fight).unit != "AP"
    return second is None or second.id in (*_AFTER_ANY_KEY, *_JOBS_OF_A_TURN)


def _starts_the_name(text: str, ending: str, name: str) -> bool:
    """In `thug2` the digit belongs to the name, and in `kat17` it is a roll."""
    if ending.isdecimal() and split_number(name)[1] is None:
        return False
    return any(word.startswith(text) for word in words_of(name))


def _is_a_name(letters: _Letters, ending: str) -> bool:
    """The less likely the letters are as keys, the less of a name they need to be."""
    text, desk, names = letters.text, letters.page.desk, letters.fight.by_name()
    words = [word for name in names for word in words_of(name) if word[0] == text[0]]
    if not any(_starts_the_name(text, ending, name) for name in names):
        # `cprone` is a key and a word, and no slip for Crone, so shorter names do not count.
        meant = slip_for(text, (word for word in words if len(word) >= len(text)))
        return len(text) >= _SHORTEST_START and meant is not None
    if len(text) == 1:  # as in `g3`
        return ending.isdecimal() and letters.has_an_odd_pair
    is_drastic = any(desk.app.keymap.key(job) in list(text) for job in _DRASTIC_JOBS)
    return len(text) >= _SHORTEST_START or text in words or is_drastic


def _job_that_knows(letters: _Letters, ending: str) -> str | None:
    """The job whose key was forgotten, if the letters are a word that its dialog would take."""
    text, fight = letters.text, letters.fight
    if len(text) == 1:
        return "jump" if _is_a_name(letters, ending) else None
    from core.commands.attack_options import OF_AN_ATTACK
    from core.commands.catalog import is_a_command
    from core.commands.kinds import known_conditions

    if is_a_command(text) and not ending.isdecimal():
        return "command"
    if _is_a_name(letters, ending):
        return "jump"
    if len(text) < _SHORTEST_START:
        return None
    sheets = [one.sheet_now for one in fight.combatants.values()]
    names = {
        "powers": [
            *(power.name for sheet in sheets for power in sheet.powers),
            # The attack dialog would want all of such a name.
            *(
                one.name
                for sheet in sheets
                for one in sheet.attacks
                if one.is_limited and " " in one.name
            ),
        ],
        "condition": known_conditions(fight),
        "attack": [
            *(attack.name for sheet in sheets for attack in sheet.attacks),
            *(option.arg.name for option in OF_AN_ATTACK if option.arg.role == "flag"),
        ],
    }
    if order_of(fight).unit == "AP":
        actions = action_table(fight.setup.actions).values()
        names["react"] = [one.name for one in actions if one.reaction]
        names["enter"] = [one.name for one in actions]
    for job in names:
        if any(words_of(name)[:1] == (text,) for name in names[job]):
            return job
    return None


def _as_a_word_of_the_fight(letters: _Letters, ending: str) -> Action | None:
    text, page = letters.text, letters.page
    if text in ("nat", "natural") and ending != "enter":
        return partial(attacks.attack, page.desk, text + ending.replace("space", " "))
    if text in _LIKELIER_KEYS or not (job := _job_that_knows(letters, ending)):
        return None
    if job in ("attack", "react", "enter") and ending == "enter":
        ending = "space"  # the GM has not yet seen the odds, or who would pay
    powers = (power for one in letters.fight.combatants.values() for power in one.sheet_now.powers)
    if (job, ending) == ("powers", "space") and any(fold(one.name) == text for one in powers):
        ending = "enter"  # the name is whole, and a target or a total follows
    return partial(letters.type_into, job, ending)


def _as_a_choice(choices: Mapping[str, Action], letters: _Letters, ending: str) -> Action | None:
    text = letters.text
    if ending.isdecimal():
        return None
    for word, choose in choices.items():
        if word == text or (len(text) >= _SHORTEST_START and word.startswith(text)):
            return choose
    return None


def _word_among(runs: list[_Letters], ending: str) -> tuple[_Letters, Action] | None:
    for run in runs:
        if play := run.read(run, ending):
            return run, play
    for run in runs:
        # The command line refuses a word that nothing knows, and keeps it for mending.
        if run.has_an_odd_pair or run.text in _IDLE_WORDS:
            return run, partial(run.type_into, "command", ending)
    return None


class Spelling:
    def __init__(self, app: App[int]) -> None:
        self._app = app
        self._runs: list[_Letters] = []  # a word could start at any of these, the earliest first
        self._last_key, self._last_time = "", 0.0
        self._is_in_a_dialog = False  # as the last key came
        self._after_space: _Letters | None = None  # the digits since Space asked for AP

    def take(self, key: str, time: float, press: Callable[[], None]) -> None:
        """`press` does what the key would do by itself."""
        if time - self._last_time > _LONGEST_PAUSE:
            self._runs, self._last_key, self._after_space = [], "", None
        elif time - self._last_time > _TYPING_PACE:
            for run in self._runs:
                run.came_quickly = False
        self._last_time = time
        if isinstance(page := self._app.screen, FightScreen):
            key_before, self._last_key = self._last_key, key
            was_in_a_dialog, self._is_in_a_dialog = self._is_in_a_dialog, bool(page.dialogs)
            if (key_before, key) == ("tab", "enter") and was_in_a_dialog and not page.dialogs:
                return  # Tab has taken a suggestion and run it, and this Enter was meant for that
            if self._ends_a_number_of_ap(page, key):
                return
        else:
            self._last_key = ""
        # A letter may have left the fight altogether.
        runs = [run for run in self._runs if run.page in self._app.screen_stack]
        self._runs = []
        follows_a_key = runs and len(runs[-1].text) == len(key) == 1 and not runs[-1].page.dialogs
        if follows_a_key and not _can_follow(runs[-1], key):
            for run in runs:
                run.has_an_odd_pair |= run.came_quickly
        if len(key) == 1 and key.isalpha():
            self._take_a_letter(key, press, runs)
            return
        if key in _ENDS_OF_A_WORD and (word := _word_among(runs, key)):
            run, play = word
            run.replace_with(play)
            return
        press()
        for run in runs if key == "enter" else ():
            if run.has_half_worked():
                run.replace_with(partial(run.type_into, "command", key))
                return

    def _ends_a_number_of_ap(self, page: FightScreen, key: str) -> bool:
        """AP are one digit, which acts at once. An Enter after it is habit, and two are a roll."""
        digits, self._after_space = self._after_space, None
        if key == "space" and not page.dialogs and order_of(page.desk.fight).unit == "AP":
            self._after_space = _Letters(page, _as_a_word_of_the_fight)
        elif digits and key.isdecimal():
            digits.text += key
            self._after_space = digits
        elif digits and key == "enter" and len(digits.text) in (1, 2):
            if len(digits.text) == 2:
                digits.replace_with(partial(attacks.attack, page.desk, digits.text))
            return True
        return False

    def _take_a_letter(self, key: str, press: Callable[[], None], runs: list[_Letters]) -> None:
        page = self._app.screen
        own_words: list[str] = []  # for the choice that this key makes in a menu
        if isinstance(page, FightScreen) and not page.dialogs:
            runs.append(_Letters(page, _as_a_word_of_the_fight))
        elif isinstance(page, FightScreen) and isinstance(menu := page.dialogs[-1], Menu):
            words = menu.words_that_start_with(key)
            own_words = [word for word, item in words.items() if item.key == key]
            # In `dodge`, the d may choose Delay. That is then taken back, and Dodge is chosen.
            others = {word: item.run for word, item in words.items() if item.key != key}
            if page.dialogs == [menu]:
                runs.append(_Letters(page, partial(_as_a_choice, others)))
        press()
        for run in runs:
            run.text += key.lower()
        if own_words and isinstance(page, FightScreen) and not page.dialogs:
            # In `flee`, the f has made the right choice, so only what follows it is taken back.
            do_no_more = dict.fromkeys(own_words, lambda: None)
            runs.append(_Letters(page, partial(_as_a_choice, do_no_more), key))
        self._runs = runs
