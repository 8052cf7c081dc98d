"""The attack dialog, for every resolution, and for a past step as for a new one."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from app.desk import Desk
from app.dialogs.attack_draft import Draft
from app.dialogs.attack_lists import ListKey
from app.dialogs.attack_view import AttackView, label_of
from app.dialogs.dialog import Dialog
from app.dialogs.menu import Item, Menu
from app.dialogs.pager import Pager
from app.dialogs.targets import MOST_DIGITS, pasted_number
from app.drawing.layout import attack_title
from app.drawing.pane import Rows
from core.attack.resolution import resolution_of
from core.commands.options import Box, Switch, Values
from core.errors import Refusal
from core.lines import Line
from core.text import quoted

_ARROWS = {"right": 1, "down": 1, "left": -1, "up": -1}
_BOX_KEYS = {"tab": 1, "space": 1, ",": 1, "shift+tab": -1, **_ARROWS}
_SIGNS = {"+": "+", "=": "+", "-": "-"}
_DICE = re.compile("d[0-9]")
_EDITING_KEYS = (*"0123456789", "backspace")


def _letter(key: str) -> str:
    """Nothing for a key with a name, such as enter."""
    return key if len(key) == 1 else ""


class AttackDialog(Dialog):
    holds_typing = True

    def __init__(
        self, desk: Desk, draft: Draft, view: AttackView, then: Callable[[str], object]
    ) -> None:
        """`then` takes the finished command."""
        rolls = resolution_of(desk.fight).rolls
        verb = "previews" if view.is_past else "rolls" if rolls else "applies"
        super().__init__("", f"enter {verb} · tab next box · ? explains · esc")
        self._desk, self._view, self._then = desk, view, then
        self._box = self._first_box = self._pairing = ""
        self._amount = ""  # a sign and its digits, while they are being typed
        self._letters = ""  # pressed in a row as keys, though they may yet prove to be a word
        self._before_letters = draft
        self._stray = ""  # typing that is no key, which holds the attack until it is understood
        self._why_held = ""  # if there is more to say of it than that
        self._box_before_space = ""  # if the last key was a space that left that box
        self._number_is_over = False  # an option's key has been pressed since its last digit
        self._has_just_arrived = False  # in the cursor's box
        self._before_amount, self._called_totals_at_first = draft, draft.totals
        self._drawn: tuple[object, Rows] = (None, [])
        self._take(draft)
        self.on_cancel = partial(desk.show_ghost, None)

    def _take(self, draft: Draft) -> None:
        """Goes on with that draft, unless the rules refuse it."""
        boxes, targets = draft.boxes, draft.bare.targets
        if self._box:
            self._go_back_to_a_new_box(draft)
        self._draft = draft
        # An amendment puts its own words in front of the title, and those must stay.
        pairing = attack_title(draft.attacker.name, [one.name for one in targets])
        self.title, self._pairing = self.title.removesuffix(self._pairing) + pairing, pairing
        self.about = tuple(one.id for one in (draft.attacker, *targets))
        # Players roll their own dice, so until something is typed, digits go to a hero's box.
        first = next((box.id for box in boxes if box.hero), boxes[0].id if boxes else "")
        follows = first != self._first_box and not any(draft.typed.get(box.id) for box in boxes)
        if follows or self._box not in [box.id for box in boxes]:
            self._box = self._first_box = first

    def _go_back_to_a_new_box(self, draft: Draft) -> None:
        """In `13 h3`, the cursor has gone on to the damage before `h` brings the box for its d4."""
        known, here = {box.id for box in self._draft.boxes}, self._cursor_box
        if here and self._has_a_number and not draft.text_in(here):
            new = (box.id for box in draft.boxes if box.id not in known and box.rank < here.rank)
            self._box = next(new, self._box)

    def _try(self, draft: Draft) -> None:
        try:
            self._take(draft)
        except Refusal as refusal:
            self.refuse(refusal)
        self.opened()

    def _change(self, changes: Values) -> None:
        self._try(self._draft.but(changes))

    def opened(self) -> None:
        self._desk.show_ghost(self._view.ghost(self._draft))

    def draw(self, width: int, height: int) -> Rows:
        state = (self._draft, self._box, width, height)
        if self._drawn[0] != state:
            rows = self._view.lay_out(self._draft, self._box, width, height, self._click)
            self._drawn = state, rows
        return self._drawn[1]

    def notes(self, width: int) -> list[Line]:
        return self._view.notes(self._draft, width)

    @property
    def footer(self) -> str:
        return f"adding {self._amount}_ · space ends it" if self._amount else super().footer

    @property
    def _cursor_box(self) -> Box | None:
        return next((box for box in self._draft.boxes if box.id == self._box), None)

    @property
    def _has_a_number(self) -> bool:
        return any(self._draft.typed.values())

    def closed(self) -> None:
        settings = self._desk.app.settings
        if self._draft.totals != self._called_totals_at_first:
            self._desk.warn(filter(None, [settings.change(totals=self._draft.totals)]))

    def _click(self, key: str) -> None:
        self.press(key)
        self._letters = ""  # clicks spell no word

    def press(self, key: str) -> bool:
        box_before_space, self._box_before_space = self._box_before_space, ""
        if key == "ctrl+u":
            self._stray = self._why_held = self._letters = self._amount = ""
            self._number_is_over = False
            self._draft = self._draft.with_text(self._box, "")
            return True
        if self._is_a_word(key):
            self._stray, self._letters = self._letters, ""
            self._try(self._before_letters)
        elif not _letter(key).isalpha():
            self._letters = ""
        if self._stray and not self._ends_in_an_option(key):
            typed = " " if key == "space" else _letter(key)
            self._set_stray(self._stray[:-1] if key == "backspace" else self._stray + typed)
            return True
        if self._amount and self._amount_takes(key):
            return True
        draft = self._draft
        if key == "enter":
            self._roll()
        elif key == "?":
            self.stage.open_dialog(Pager("This attack", self._view.help_lines(draft), hang=5))
        elif (key.isdecimal() and self._number_is_over) or (key == "=" and self._has_a_number):
            self._set_stray(key)
        elif key.isdecimal() and box_before_space == self._box and self._has_an_unasked_die():
            self._hold(key, "this roll has two d20s: a comma gives the second, and Tab goes on")
        elif key in (*_EDITING_KEYS, *_BOX_KEYS):
            self._number_is_over = False
            self._type(key)
        elif key in _SIGNS and self._cursor_box:
            self._box = box_before_space or self._box  # as in `5 + 4`
            self._has_just_arrived = False
            self._before_amount = draft
            self._set_amount(_SIGNS[key])
        else:
            self._press_a_letter(key)
        return True

    def _has_an_unasked_die(self) -> bool:
        """A condition has given Advantage, so in `18 9` the GM may well mean 9 for the next box."""
        box = self._cursor_box
        edges = ("adv", "dis") if self._box == "roll" else ("vs_adv", "vs_dis")
        has_two = box is not None and box.roller is not None and box.faces > 1
        return has_two and not any(map(self._draft.values.get, edges))

    def _is_a_word(self, key: str) -> bool:
        """Whether this key shows that the letters before it were no keys, as in `nat 20`."""
        letters = self._letters
        if not letters:
            return False
        if key == "t":  # or `nat` and `hit` would change how every later roll is typed
            return len(letters) > 1
        if _letter(key).isalpha():
            return self._action_of(key) is None
        if key == "space" and len(set(letters)) > 1:
            return True
        return len(letters) > 2 and self._option_called(letters) is not None

    def _action_of(self, key: str) -> Callable[[], None] | None:
        for switch in self._draft.switches:
            if switch.key == key:
                return partial(self._flip, switch)
        for list_key in self._view.list_keys(self._draft):
            if list_key.key == key:
                return partial(self._open_list, list_key, self._change)
        return None

    def _option_called(self, word: str) -> Values | None:
        try:
            return self._draft.read(word) if word.isalpha() else None
        except Refusal:
            return None

    def _ends_in_an_option(self, key: str) -> bool:
        """Takes a whole word such as `crit`, once the key after it shows that it is complete."""
        is_complete = key in ("space", "enter", "tab") or key.isdecimal()
        if not (is_complete and (option := self._option_called(self._stray))):
            return False
        self._check_the_dice_stay_put(option, self._stray)
        self._take(self._draft.but(option))
        self._set_stray("")
        self.opened()
        return True

    def _check_the_dice_stay_put(self, changes: Values, typed: str) -> None:
        """In `4 17 adv`, the 17 has gone to another box, but may be the second of two dice.

        And a guard would take away the box that a die is in.
        """
        draft = self._draft
        filled = {box.id: box for box in draft.boxes if draft.typed.get(box.id)}
        after = {box.id: box for box in draft.but(changes).boxes} if filled else {}
        for box in filled.values():
            is_dropped = box.roller and box.id not in after
            grows = box.sides == 20 and after.get(box.id, box).faces > box.faces
            if is_dropped or (grows and len(filled) > 1):
                self._letters = ""
                self._hold(typed, f"{quoted(typed)} goes before the dice")

    def _press_a_letter(self, key: str) -> None:
        draft, box = self._draft, self._cursor_box
        self._number_is_over = (
            box is not None and box.id in draft.typed and bool(draft.text_in(box))
        )
        if not self._letters:
            self._before_letters = draft
        if key == "t" and draft.bare.rolls_d20s:
            self._letters += key
            self._try(replace(draft, totals=not draft.totals))
        elif action := self._action_of(key):
            self._letters += _letter(key)
            action()
        else:
            self._set_stray(_letter(key))

    def _set_stray(self, text: str) -> None:
        """If the letter were passed over, `2d6` would be played as 26, and `22p14` as 2214."""
        self._stray = text
        if not text:
            self._why_held = ""
        elif self._why_held:
            raise Refusal(f"{self._why_held}; Backspace deletes {quoted(text)}")
        elif self._option_called(text):
            raise Refusal(f"Space takes {quoted(text)} as an option; Backspace deletes it")
        else:
            dice = ", since a box takes a number and rolls nothing" if _DICE.match(text) else ""
            raise Refusal(f"{quoted(text)} is not understood here{dice}; Backspace deletes it")

    def _hold(self, text: str, why: str) -> None:
        self._why_held = why
        self._set_stray(text)

    def _amount_takes(self, key: str) -> bool:
        """Digits straight after a sign are its amount. Any other key ends it."""
        if key == "backspace":
            self._set_amount(self._amount[:-1])
        elif key in _EDITING_KEYS:
            self._set_amount((self._amount + key)[: 1 + MOST_DIGITS])
        elif key == "space" and self._has_a_number and not self._amount[1:]:
            pass  # as in `15 + 2`
        else:
            amount = self._amount
            try:
                self._set_amount(amount)
            except Refusal as refusal:  # or the next number would become more of its digits
                self._hold(amount + " " * (key in _BOX_KEYS), refusal.reason)
            finally:
                self._amount = ""
            return False
        return True

    def _set_amount(self, amount: str) -> None:
        """A sign with no digits is worth 1."""
        self._amount, self._draft = amount, self._before_amount
        if amount and (box := self._cursor_box):
            by = int(amount if amount[1:] else f"{amount}1")
            is_a_heros = box.roller and box.roller.is_hero
            as_a_total = "press t and type their total" if is_a_heros else "add it to the die"
            if amount[1:] and self._draft.repeats_their_bonus(by, box):
                more = "type it before the die" if box.id == "roll" else as_a_total
                advice = f"for that much more, {more}"
                raise Refusal(f"their own {amount} is added already; {advice}")
            if not (draft := self._draft.with_added(by, box)):
                place = label_of(box) if box.sides else "an empty box"
                advice = f"; {as_a_total}" if box.roller else ""
                raise Refusal(f"{amount} cannot be added to {place}{advice}")
            self._take(draft)

    def _flip(self, switch: Switch) -> None:
        if switch.unavailable and not switch.on:
            raise Refusal(f"not allowed: {switch.unavailable}")
        self._check_the_dice_stay_put(switch.changes, switch.key)
        self._change(switch.changes)

    def _open_list(self, list_key: ListKey, then: Callable[[Values], None]) -> None:
        chooser = list_key.make(then)
        chooser.about, chooser.on_cancel = self.about, self.opened
        self._letters = ""
        self.stage.open_dialog(chooser)

    def paste(self, text: str) -> None:
        for digit in pasted_number(text):
            self.press(digit)

    def _type(self, key: str) -> None:
        draft, box = self._draft, self._cursor_box
        if not box:
            return
        text = draft.text_in(box) if key in _BOX_KEYS else draft.text_to_edit(box)
        if key.isdecimal() and self._has_just_arrived and not (text.endswith(",") or box.prefix):
            text = ""  # as in any form, typing replaces what the box held
        self._has_just_arrived = False
        has_room = text.count(",") + 1 < box.faces
        if key in (",", "space") and (not text or text.endswith(",")):
            return
        if key in (",", "space") and has_room:
            text += ","
            self._box_before_space = self._box if key == "space" else ""
        elif key == ",":
            has = "holds no more dice" if box.sides else "takes a total, so add the dice with +"
            self._hold(key, f"this box {has}, and Tab goes to the next")
        elif key in _BOX_KEYS:
            self._box_before_space = self._box if key == "space" else ""
            self._move_on(key)
            return
        elif key == "backspace":
            text = text[:-1].removesuffix("-")
        elif len(text.rpartition(",")[2]) < MOST_DIGITS:
            # Each face of a small die is one digit, so no commas need be typed.
            if box.sides < 10 and text[-1:].isdigit() and has_room:
                text += ","
            text += key
        self._draft = draft.with_text(box.id, text)

    def _move_on(self, key: str) -> None:
        """Arrows go as the boxes stand. Other keys go on from the first through all the rolls.

        So a second roll never lands in the damage, whoever's was typed first.
        """
        boxes = self._draft.boxes
        if key not in _ARROWS:
            boxes = sorted(boxes, key=lambda box: (box.id != self._first_box, not box.hero))
        ids = [box.id for box in boxes]
        if key == "space" and self._box == ids[-1]:  # one number too many has nowhere to go
            self._number_is_over = True
        else:
            self._box = ids[(ids.index(self._box) + _BOX_KEYS[key]) % len(ids)]
            self._has_just_arrived = True

    def _check_nothing_is_half_typed(self) -> None:
        """A sum in the first of two places would have the second rolled on top of it."""
        draft = self._draft
        for box in draft.boxes:
            text = draft.typed.get(box.id, "").strip(",")
            if text and box.sides and not box.roller and text.count(",") + 1 < box.faces:
                self._box = box.id
                raise Refusal(f"type the face of each of the {box.faces} dice, and not their sum")
            if (
                box.unit
                and not text
                and any(draft.typed.get(one.id) for one in draft.boxes if one.unit)
            ):
                self._box = box.id
                raise Refusal(f"type the {box.label} too, since it is taken differently")

    def _could_be_a_heros(self) -> tuple[Box, Box] | None:
        """In `22 d`, the foe's box took the number before the hero had anything to roll."""
        draft = self._draft
        filled = [box for box in draft.boxes if draft.typed.get(box.id)]
        heros = next((box for box in draft.boxes if box.hero), None)
        if heros and heros.id != self._first_box and len(filled) == 1:
            is_first = filled[0].id == self._first_box and filled[0].roller and not filled[0].hero
            return (filled[0], heros) if is_first else None
        return None

    def _ask_whose(self, foes: Box, heros: Box) -> None:
        number = self._draft.typed[foes.id]

        def give_to(box: Box) -> None:
            self._draft = self._draft.with_text(foes.id, "").with_text(box.id, number)
            self._box, self._first_box = box.id, heros.id
            self._roll()

        items = [
            Item(key, label_of(box), partial(give_to, box))
            for key, box in (("a", heros), ("b", foes))
        ]
        self.stage.open_dialog(Menu(f"Whose is the {number}?", items))

    def _roll(self) -> None:
        self._check_nothing_is_half_typed()
        if boxes := self._could_be_a_heros():
            self._ask_whose(*boxes)
            return
        try:
            plan = self._draft.filled.plan
        except Refusal:
            return  # already on show, and what was typed can be mended
        if plan.missing:
            self._ask_for_total(*plan.missing[0])
        asks = {box.asks for box in self._draft.boxes if self._draft.typed.get(box.id)}
        lists = (one for one in self._view.list_keys(self._draft) if one.key in asks)
        if not self._view.is_past and (question := next(lists, None)):
            self._open_list(question, self._finish)
        elif self._needs_a_verdict():
            self._ask_for_verdict()
        else:
            self._finish({})

    def _finish(self, changes: Values) -> None:
        self.close(partial(self._then, self._draft.but(changes).line()))

    def _needs_a_verdict(self) -> bool:
        """Where the table rolls, a reaction may have worked, unless harm or a ruling is given."""
        now = self._draft.filled
        is_settled = self._has_a_number or now.values.get("miss") or now.values.get("crit")
        is_open = now.plan.reaction and not now.resolution.is_rolled(now.plan.strikes[0])
        return bool(is_open and not (is_settled or self._view.is_past))

    def _ask_for_verdict(self) -> None:
        now = self._draft.filled
        assert now.plan.reaction
        items = [
            Item("y", "Yes", partial(self._finish, {"miss": True}), "the attack misses"),
            Item("n", "No", partial(self._finish, {}), "the attack hits"),
        ]
        title = f"Did {now.targets[0].name}'s {now.plan.reaction.name} hold?"
        self.stage.open_dialog(Menu(title, items))

    def _ask_for_total(self, roller: int, why: str) -> None:
        """Someone with no dice on their sheet has to call their total."""
        for box in self._draft.boxes:
            if box.roller and box.roller.id == roller:
                self._box = box.id
                raise Refusal(f"type {label_of(box)}")
        raise Refusal(why)
