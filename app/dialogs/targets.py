"""Choosing whom a power or an attack is for, with a box for the table's own roll."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Literal

from app.dialogs.chooser import Choice, Chooser
from app.dialogs.dialog import Dialog, warning_lines
from app.drawing.layout import bar, cut_short, fit, fit_name, health_tone, width_of, wrap_all
from app.drawing.listing import LETTER_MOVES, ListCursor, more_text
from app.drawing.pane import Row, Rows
from core.errors import Refusal
from core.lines import DOT, Line, Span, dim, joined, line
from core.model.combatant import Combatant
from core.names import candidates, split_number
from core.text import listed, quoted
from core.words.sheets import armor_text, name_span

MOST_DIGITS = 4
_MOST_NAME_CELLS = 22
_BAR_CELLS = 8
_NUMBER_CELLS = 8
_MOST_HEADING_ROWS = 2


def pasted_number(text: str) -> str:
    if not (text.strip().isdecimal() and len(text.strip()) <= MOST_DIGITS):
        raise Refusal(f"a box takes one number, not {quoted(text)}")
    return str(int(text))


def target_chooser(
    everyone: Iterable[Combatant],
    targets: list[Combatant],
    aim_at: Callable[[list[Combatant]], object],
) -> Chooser:
    """For changing the targets: one instead, one more, or one fewer."""

    def choice(label: str, chosen: list[Combatant], detail: str) -> Choice:
        return Choice(label, partial(aim_at, chosen), detail)

    others = [one for one in everyone if one not in targets]
    choices = [choice(one.name, [one], "instead") for one in others]
    choices += [choice(f"and {one.name}", [*targets, one], "as well") for one in others]
    if len(targets) > 1:
        choices += [choice(one.name, [one], "alone") for one in targets]
        choices += [
            choice(f"not {one.name}", [kept for kept in targets if kept is not one], "spared")
            for one in targets
        ]
    return Chooser("Target", choices)


def _health(one: Combatant) -> Line:
    full = one.sheet.stamina
    if one.out:
        return line(Span("DEAD" if one.dead else "OUT", "bad"))
    if one.stamina is None or not full:
        return ()
    gauge = bar(one.stamina, full, _BAR_CELLS, health_tone(one.stamina, full))
    return line(gauge, f" {one.stamina}/{full}")


def _details(one: Combatant) -> Line:
    armor = armor_text(one)
    parts = [Span(held.name, "warn") for held in one.conditions]
    if one.sheet.bystander:
        parts.insert(0, Span("bystander", "accent"))
    if one.hidden:
        parts.append(Span("hidden", "accent"))
    return joined(DOT, [*parts, dim(f"Armor {armor}" if armor else "")])


class TargetsDialog(Dialog):
    holds_typing = True

    def __init__(
        self,
        title: str,
        everyone: Sequence[Combatant],
        chosen: Sequence[Combatant],
        then: Callable[[list[Combatant], str], object],
        *,
        several: bool,
        heading: Line = (),
        box: str = "",
        kept: str = "",
        check: Callable[[list[Combatant], str], Sequence[str]] = lambda targets, amount: (),
        questions: Callable[[list[Combatant], str], Iterable[str]] = lambda targets, amount: (),
    ) -> None:
        """`then`, `check` and `questions` take the targets, and what is in the box.

        `check` gives warnings, or raises a Refusal that keeps the dialog open. Each question holds
        back one Enter. `kept` is a past step's total, which stands while the box is blank.
        """
        super().__init__(title)
        self._marked = {one.id for one in chosen}
        self._everyone = sorted(everyone, key=lambda one: one.id not in self._marked)
        self._then, self._check = then, check
        self._several, self._heading, self._box = several, heading, box
        self._kept, self._questions = kept, questions
        self._cursor = ListCursor()
        self._amount = self._name = ""
        self._typing: Literal["amount", "name", ""] = ""  # what the last key was added to
        self._notes: list[Line] = []
        self._accepts = False
        self._review()

    @property
    def _targets(self) -> list[Combatant]:
        if self._several:
            return [one for one in self._everyone if one.id in self._marked]
        return [self._everyone[self._cursor.index]]

    def _review(self) -> None:
        self.about = tuple(one.id for one in self._targets)
        try:
            if self._name and not self._called(self._name):
                raise Refusal(f"nobody here is called {quoted(self._name)}; Backspace deletes it")
            if not self._targets:
                raise Refusal("Space marks at least one")
            self._notes = warning_lines(self._check(self._targets, self._amount.strip()))
            self._accepts = True
        except Refusal as refusal:
            self._notes, self._accepts = [line(Span(refusal.reason, "bad"))], False

    def _row(self, index: int, names: int) -> Row:
        one, mark = self._everyone[index], Span("")
        if self._several:
            mark = Span("● ", "good") if one.id in self._marked else dim("○ ")
        health = fit(_health(one), _BAR_CELLS + _NUMBER_CELLS + 1)
        spans = line(mark, fit_name(name_span(one), names), " ", health, _details(one))
        return self._cursor.row(index, spans, self._clicked)

    def _box_line(self) -> Line:
        typed = Span(f"[{((self._amount or self._kept) + '_').ljust(3)}]", "banner")
        if not self._kept:
            hint = "blank: Scuffle rolls"
        elif self._amount:
            hint = f"it was {self._kept}"
        else:
            hint = "as it was; a digit replaces it"
        return line(Span(self._box, "key"), " ", typed, dim(f"  {hint}"))

    def draw(self, width: int, height: int) -> Rows:
        head = cut_short(wrap_all([self._heading], width), _MOST_HEADING_ROWS, width)
        head = [spans for spans in head if spans]
        if self._box:
            head.append(self._box_line())
        window = self._cursor.window(len(self._everyone), max(1, height - len(head)))
        names = min(_MOST_NAME_CELLS, max(width_of(one.name) for one in self._everyone))
        keys = "↑↓ or a name · enter · esc"
        if self._several:
            keys = f"space marks · {keys}"
        self.keys = f"{more_text(window, len(self._everyone))}  {keys}".strip()
        return [*head, *(self._row(index, names) for index in window)]

    def notes(self, width: int) -> list[Line]:
        names = listed((one.name for one in self._targets), most=6)
        lines = [line(dim("On "), names), *self._notes] if names else self._notes
        return wrap_all(lines, width)

    def _clicked(self, _click: object) -> None:
        self.press("space" if self._several else "enter")

    def wheel(self, lines: int) -> None:
        self._cursor.move(lines, len(self._everyone))
        self._review()

    def _called(self, typed: str) -> list[int]:
        """The places of those whom a command would find by that much of their name."""
        names = [one.name for one in self._everyone]
        return [names.index(name) for name in candidates(typed, names)]

    def _type_a_name(self, key: str) -> None:
        """The same initial again goes on to the next who has it."""
        name = self._name + key if self._typing == "name" else key
        if name == key * 2 and not self._called(name):
            name = key
        self._name, self._typing = name, "name"
        found = self._called(name)
        if found and not (name[1:] and self._cursor.index in found):
            self._cursor.index = next((at for at in found if at > self._cursor.index), found[0])

    def _is_for_the_amount(self, key: str) -> bool:
        """Digits after the name of a copy are its number, as in `imp2`, but not in `maud12`."""
        if not self._box:
            return False
        if self._typing == "name":
            _, copy_number = split_number(self._everyone[self._cursor.index].name)
            return key.isdecimal() and not (copy_number or self._called(self._name + key))
        return not key.isalpha() or (key == "d" and self._typing == "amount")

    def _type(self, key: str) -> None:
        if key.isalpha() and self._typing == "amount" and self._amount.endswith("d"):
            self._amount = self._amount[:-1]  # it was no die, but the start of a name
            self._type_a_name("d")
        if self._is_for_the_amount(key):
            self._amount, self._typing = self._amount + key, "amount"
        elif key in LETTER_MOVES and self._typing != "name" and not self._called(key):
            self.wheel(LETTER_MOVES[key])
        else:
            self._type_a_name(key)

    def _backspace(self) -> None:
        if self._name and (self._typing == "name" or not self._called(self._name)):
            self._name = self._name[:-1]
            self._typing = "name" if self._name else ""
        else:
            self._amount = self._amount[:-1]

    def paste(self, text: str) -> None:
        if not self._box:
            raise Refusal(f"there is no place here for {quoted(text)}")
        self._amount = pasted_number(text)
        self._review()

    def press(self, key: str) -> bool:
        is_named = bool(self._name and self._called(self._name))
        if key == "enter" and is_named and self._everyone[self._cursor.index] not in self._targets:
            key = "space"  # a name adds them, and the GM sees the whole list before it is played
        if key == "enter":
            if self._accepts:
                for question in self._questions(self._targets, self._amount.strip()):
                    self.ask_once(question)
                self.close(partial(self._then, self._targets, self._amount.strip()))
            return True
        if key == "backspace":
            self._backspace()
        elif len(key) == 1:
            self._type(key)
        elif key == "space":
            if self._typing == "amount":  # or `5 6` would be 56
                self._amount += " "
            if self._several:
                self._marked ^= {self._everyone[self._cursor.index].id}
                self._name = "" if is_named else self._name
            if self._several or self._typing == "amount" or self._name[-1:].isdigit():
                self._typing = ""  # or else the name may go on, as in `imp 2`
        else:
            self._name = self._typing = ""
            self._cursor.move(LETTER_MOVES.get(key, 0), len(self._everyone))
        self._review()
        return True
