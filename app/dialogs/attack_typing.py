"""Reads the keys of the attack dialog into a draft. What has two readings holds the attack."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from app.dialogs.attack_draft import Draft
from app.dialogs.attack_view import label_of
from app.dialogs.targets import MOST_DIGITS
from core.commands.options import Box, Switch, Values
from core.dice.notation import parse_dice
from core.errors import Refusal
from core.model.damage_types import USUAL_TYPES
from core.text import quoted, words_of

Action = Callable[[], None]
_ARROWS = {"right": 1, "down": 1, "left": -1, "up": -1}
_BOX_KEYS = {"tab": 1, "space": 1, ",": 1, "shift+tab": -1, **_ARROWS}
_SIGNS = {"+": "+", "=": "+", "-": "-"}
_NO_DICE = "that is not understood here: roll the dice, and type what they show"
_EDITING_KEYS = (*"0123456789", "backspace")


def _letter(key: str) -> str:
    """Nothing for a key with a name, such as enter."""
    return key if len(key) == 1 else ""


class Typing:
    def __init__(self, draft: Draft, list_on: Callable[[str], Action | None]) -> None:
        """`list_on` gives what opens the list that is on a key, if one is."""
        self.draft = self._before_letters = self._before_amount = draft
        self._list_on = list_on
        self.box = self.first_box = ""  # the ids of the cursor's, and of the one where it started
        self.amount = ""  # a sign and its digits, while they are being typed
        self._letters = ""  # pressed in a row as keys, though they may yet prove to be a word
        self._stray = ""  # typing that is no key, which holds the attack until it is understood
        self._why_held = ""  # if there is more to say of it than that
        self._box_before_space = ""  # if the last key was a space that left that box
        self._number_is_over = False  # an option's key has been pressed since its last digit
        self._has_just_arrived = False  # in the cursor's box
        self.reached_by_space = ""  # the box that the last move led to, if that was a space
        self.draft_at_the_roll: Draft | None = None  # as it was when that box was last typed in
        self.all_keys = ""  # since the dialog opened, with a space for each key that has a name
        self.take(draft)

    def take(self, draft: Draft) -> None:
        """Goes on with that draft, unless the rules refuse it."""
        boxes = draft.boxes
        if self.box:
            self._go_back_to_a_new_box(draft)
        self.draft = draft
        # Players roll their own dice, so until something is typed, digits go to a hero's box.
        first = next((box.id for box in boxes if box.hero), boxes[0].id if boxes else "")
        follows = first != self.first_box and not any(draft.typed.get(box.id) for box in boxes)
        if follows or self.box not in [box.id for box in boxes]:
            self.box = self.first_box = first

    def _go_back_to_a_new_box(self, draft: Draft) -> None:
        """In `13 h3`, the cursor has gone on to the damage before `h` brings the box for its d4."""
        known, here = {box.id for box in self.draft.boxes}, self._cursor_box
        if here and self.has_a_number and not draft.text_in(here):
            new = (box.id for box in draft.boxes if box.id not in known and box.rank < here.rank)
            self.box = next(new, self.box)

    @property
    def _cursor_box(self) -> Box | None:
        return next((box for box in self.draft.boxes if box.id == self.box), None)

    @property
    def keys(self) -> str:
        """What has been typed since the last Space, Tab or the like."""
        return self.all_keys.rpartition(" ")[2]

    @property
    def has_a_number(self) -> bool:
        return any(self.draft.typed.values())

    def press(self, key: str) -> bool:
        """False for Enter and `?`, once nothing holds them."""
        if key != "enter":
            self.all_keys += _letter(key) or " "
        box_before_space, self._box_before_space = self._box_before_space, ""
        if key == "ctrl+u":
            self._stray = self._why_held = self._letters = self.amount = ""
            self._number_is_over = False
            self.draft = self.draft.with_text(self.box, "")
            return True
        if self._is_a_word(key):
            self._stray, self._letters, self._why_held = self._letters, "", ""
            self.take(self._before_letters)
        elif not _letter(key).isalpha():
            self._letters = ""
        if key == "enter" and " " in self._stray and self._option_called(self._stray):
            key = "space"  # it ends a name, and the GM has not yet seen the odds
        if self._stray and not self._ends_in_an_option(key):
            typed = " " if key == "space" else _letter(key)
            self._set_stray(self._stray[:-1] if key == "backspace" else self._stray + typed)
            return True
        if self.amount and self._amount_takes(key):
            return True
        if key in ("enter", "?"):
            return False
        if (key.isdecimal() and self._number_is_over) or (key == "=" and self.has_a_number):
            self._set_stray(key)
        elif key.isdecimal() and box_before_space == self.box and self._has_an_unasked_die():
            self._hold(key, "this roll has two d20s: a comma gives the second, and Tab goes on")
        elif (key.isdecimal() or key in ("i", "w")) and self._has_counted():
            self._hold(key, "this box counts a few of them, and Tab goes to the next")
        elif key in (*_EDITING_KEYS, *_BOX_KEYS):
            self._number_is_over = False
            self._type(key)
        elif key in _SIGNS and self._cursor_box:
            self.box = box_before_space or self.box  # as in `5 + 4`
            self._has_just_arrived = False
            self._before_amount = self.draft
            self._set_amount(_SIGNS[key])
        else:
            self._press_a_letter(key)
        return True

    def end_the_word(self) -> str:
        """After a click, or a key that opens a list. Gives the letters so far."""
        letters, self._letters = self._letters, ""
        return letters

    def _has_counted(self) -> bool:
        """In the box for Injuries, `27` is a roll from habit, and `1w` is a Wound."""
        box = self._cursor_box
        has_a_count = box is not None and box.prefix and self.draft.typed.get(box.id)
        return bool(has_a_count) and not self._has_just_arrived

    def _has_an_unasked_die(self) -> bool:
        """A condition has given Advantage, so in `18 9` the GM may well mean 9 for the next box."""
        box = self._cursor_box
        edges = ("adv", "dis") if self.box == "roll" else ("vs_adv", "vs_dis")
        has_two = box is not None and box.roller is not None and box.faces > 1
        return has_two and not any(map(self.draft.values.get, edges))

    def _is_a_word(self, key: str) -> bool:
        """Whether this key shows that the letters before it were no keys, as in `nat 20`."""
        letters = self._letters
        if not letters:
            return False
        if key == "t":  # or `nat` and `hit` would change how every later roll is typed
            return len(letters) > 1
        if _letter(key).isalpha():
            return self._action_of(key) is None or self.starts_a_known_word(letters + key)
        if key == "space" and len(set(letters)) > 1:
            return True
        return len(letters) > 2 and self._option_called(letters) is not None

    def starts_a_known_word(self, letters: str) -> bool:
        """Every letter of `sonic` is a key, but nobody would press just those in that order."""
        shown = (word for switch in self.draft.switches for word in words_of(switch.label))
        options = (one.arg.name for one in self.draft.options)
        known = (*shown, *options, *self.draft.choices_by_name, *USUAL_TYPES, "melee")
        return len(letters) > 2 and any(word.startswith(letters.lower()) for word in known)

    def take_as_a_word(self, letters: str) -> None:
        """They were played as keys, up to one that opened a list."""
        self.take(self._before_letters)
        self._set_stray(letters)

    def _switches_called(self, word: str) -> list[Switch]:
        own = (one for one in self.draft.switches if one.on is False and not one.unavailable)
        is_a_word = word.isalpha() and len(word) > 2
        return [one for one in own if is_a_word and word.lower() in words_of(one.label)]

    def _action_of(self, key: str) -> Action | None:
        for switch in self.draft.switches:
            if switch.key == key:
                return partial(self._flip, switch)
        return self._list_on(key)

    def _option_called(self, word: str) -> Values | None:
        for switch in self._switches_called(word):
            if "reaction" in switch.changes:
                return switch.changes
        choice = self.draft.choices_by_name.get(word.lower())
        if choice or word.isalpha():
            with suppress(Refusal):
                return self.draft.read(choice or word)
        shown = self._switches_called(word.partition(" ")[0])
        return next((one.changes for one in shown if one.label.lower() == word.lower()), None)

    def _repeats_the_type(self, word: str) -> bool:
        """As in `11 slashing`, for a weapon that deals nothing else."""
        if word not in USUAL_TYPES or not self.draft.typed.get("damage"):
            return False
        weapon = self.draft.weapon
        return word == weapon.type and not parse_dice(weapon.damage or "0").parts

    def _ends_in_an_option(self, key: str) -> bool:
        """Takes a whole word such as `crit`, once the key after it shows that it is complete."""
        is_complete = key in ("space", "enter", "tab") or key.isdecimal()
        takes_a_face = self._cursor_box is not None and self._cursor_box.sides == 20
        is_natural = takes_a_face and self._stray in ("nat", "natural")
        if is_complete and (is_natural or self._repeats_the_type(self._stray)):
            self._set_stray("")
            return True
        if not (is_complete and (option := self._option_called(self._stray))):
            return False
        self._check_the_dice_stay_put(option, self._stray)
        self.take(self.draft.but(option))
        self._set_stray("")
        return True

    def _check_the_dice_stay_put(self, changes: Values, typed: str) -> None:
        """In `4 17 adv`, the 17 has gone to another box, but may be the second of two dice.

        And a guard would take away the box that a die is in.
        """
        draft = self.draft
        filled = {box.id: box for box in draft.boxes if draft.typed.get(box.id)}
        after = {box.id: box for box in draft.but(changes).boxes} if filled else {}
        for box in filled.values():
            is_dropped = box.roller and box.id not in after
            grows = box.sides == 20 and after.get(box.id, box).faces > box.faces
            if is_dropped or (grows and len(filled) > 1):
                self._letters = ""
                self._hold(typed, f"{quoted(typed)} goes before the dice")

    def _press_a_letter(self, key: str) -> None:
        draft, box = self.draft, self._cursor_box
        self._number_is_over = (
            box is not None and box.id in draft.typed and bool(draft.text_in(box))
        )
        if not self._letters:
            self._before_letters = draft
        if key == "t" and draft.bare.rolls_d20s:
            self._letters += key
            self.take(replace(draft, totals=not draft.totals))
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
        elif text.startswith("nat") and self.draft.totals:
            advice = "type their total, and then c for a natural 20"
            raise Refusal(f"{advice}; Backspace deletes {quoted(text)}")
        elif text in USUAL_TYPES and self.draft.typed.get("damage"):
            if self._repeats_the_type(text):
                return
            advice = "leave another type's amount out of this box, and deal it afterwards with d"
            raise Refusal(f"{advice}; Backspace deletes {quoted(text)}")
        else:
            called = self._switches_called(text.partition(" ")[0])
            keys = "".join(f"; {one.key} is {one.label}" for one in called)
            raise Refusal(f"{quoted(text)} is not understood here{keys}; Backspace deletes it")

    def _hold(self, text: str, why: str) -> None:
        self._why_held = why
        self._set_stray(text)

    def _amount_takes(self, key: str) -> bool:
        """Digits straight after a sign are its amount. Any other key ends it."""
        if key == "backspace":
            self._set_amount(self.amount[:-1])
        elif key in _EDITING_KEYS:
            self._set_amount((self.amount + key)[: 1 + MOST_DIGITS])
        elif key == "space" and self.has_a_number and not self.amount[1:]:
            pass  # as in `15 + 2`
        elif key == "d" and not self._action_of(key):
            dice = self.amount + key
            self._set_amount("")
            self._hold(dice, _NO_DICE)
        else:
            amount = self.amount
            try:
                self._set_amount(amount)
            except Refusal as refusal:  # or the next number would become more of its digits
                self._hold(amount + (" " if key in _BOX_KEYS else _letter(key)), refusal.reason)
            finally:
                self.amount = ""
            return False
        return True

    def _set_amount(self, amount: str) -> None:
        """A sign with no digits is worth 1."""
        self.amount, self.draft = amount, self._before_amount
        if amount and (box := self._cursor_box):
            by = int(amount if amount[1:] else f"{amount}1")
            is_a_heros = box.roller and box.roller.is_hero
            as_a_total = "press t and type their total" if is_a_heros else "type the sum as the die"
            if amount[1:] and self.draft.repeats_their_bonus(by, box):
                more = "type it before the die" if box.id == "roll" else as_a_total
                advice = f"for that much more, {more}"
                raise Refusal(f"their own {amount} is added already; {advice}")
            if not (draft := self.draft.with_added(by, box)):
                place = label_of(box) if box.sides else "an empty box"
                advice = f"; {as_a_total}" if box.roller else ""
                raise Refusal(f"{amount} cannot be added to {place}{advice}")
            self.take(draft)
            self.draft_at_the_roll = None

    def _flip(self, switch: Switch) -> None:
        if switch.unavailable and not switch.on:
            self._hold(switch.key, f"not allowed: {switch.unavailable}")
        self._check_the_dice_stay_put(switch.changes, switch.key)
        self.take(self.draft.but(switch.changes))

    def _type(self, key: str) -> None:
        draft, box = self.draft, self._cursor_box
        if not box:
            return
        text = draft.text_in(box) if key in _BOX_KEYS else draft.text_to_edit(box)
        if key.isdecimal() and self._has_just_arrived and not text.endswith(","):
            text = ""  # as in any form, typing replaces what the box held
        self._has_just_arrived = False
        has_room = text.count(",") + 1 < box.faces
        if key in (",", "space") and (not text or text.endswith(",")):
            return
        if key in (",", "space") and has_room:
            text += ","
            self._box_before_space = self.box if key == "space" else ""
        elif key == ",":
            has = "holds no more dice" if box.sides else "takes a total, so add the dice with +"
            if box.roller and draft.bare.rolls_d20s and not box.sides:
                has = "takes their total, from the die that counts"
            self._hold(key, f"this box {has}, and Tab goes to the next")
        elif key in _BOX_KEYS:
            self._box_before_space = self.box if key == "space" else ""
            self._move_on(key)
            self.reached_by_space = self.box if key == "space" else ""
            return
        elif key == "backspace":
            text = text[:-1].removesuffix("-")
        elif len(text.rpartition(",")[2]) < MOST_DIGITS:
            # Each face of a small die is one digit, so no commas need be typed.
            if box.sides < 10 and text[-1:].isdigit() and has_room:
                text += ","
            text += key
        self.draft = draft.with_text(box.id, text)
        if box.id == "roll":
            self.draft_at_the_roll = self.draft

    def _move_on(self, key: str) -> None:
        """Arrows go as the boxes stand. Other keys go on from the first through all the rolls.

        So a second roll never lands in the damage, whoever's was typed first.
        """
        boxes = self.draft.boxes
        if key not in _ARROWS:
            boxes = sorted(boxes, key=lambda box: (box.id != self.first_box, not box.hero))
        ids = [box.id for box in boxes]
        comes_round = key in ("space", "tab") and self.box == ids[-1]
        self.box = ids[(ids.index(self.box) + _BOX_KEYS[key]) % len(ids)]
        self._has_just_arrived = True
        # One number too many must not take the place of the first.
        self._number_is_over = comes_round and bool(self.draft.typed.get(self.box))

    def check_nothing_is_half_typed(self) -> None:
        """A sum in the first of two places would have the second rolled on top of it."""
        draft = self.draft
        for box in draft.boxes:
            text = draft.typed.get(box.id, "").strip(",")
            if text and box.sides and not box.roller and text.count(",") + 1 < box.faces:
                self.box = box.id
                raise Refusal(f"type the face of each of the {box.faces} dice, and not their sum")
            if (
                box.damage_type
                and not text
                and any(draft.typed.get(one.id) for one in draft.boxes if one.damage_type)
            ):
                self.box = box.id
                raise Refusal(f"type the {box.label} too, since it is taken differently")

    def could_be_a_heros(self) -> tuple[Box, Box] | None:
        """In `22 d`, the foe's box took the number before the hero had anything to roll."""
        draft = self.draft
        filled = [box for box in draft.boxes if draft.typed.get(box.id)]
        heros = next((box for box in draft.boxes if box.hero), None)
        if heros and heros.id != self.first_box and len(filled) == 1:
            is_first = filled[0].id == self.first_box and filled[0].roller and not filled[0].hero
            return (filled[0], heros) if is_first else None
        return None

    def move_the_number(self, old: Box, new: Box) -> None:
        number = self.draft.typed[old.id]
        self.draft = self.draft.with_text(old.id, "").with_text(new.id, number)
        self.box = new.id
