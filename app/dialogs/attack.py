"""The attack dialog, for every resolution, and for a past step as for a new one."""

from collections.abc import Callable
from functools import partial

from app.desk import Desk
from app.dialogs.attack_draft import Draft
from app.dialogs.attack_lists import ListKey, area_dialog
from app.dialogs.attack_questions import questions_about
from app.dialogs.attack_typing import Action, Typing
from app.dialogs.attack_view import AttackView, label_of
from app.dialogs.chooser import Chooser
from app.dialogs.dialog import Dialog
from app.dialogs.menu import Item, Menu
from app.dialogs.pager import Pager
from app.dialogs.targets import pasted_number
from app.drawing.layout import attack_title
from app.drawing.pane import Rows
from core.attack.resolution import resolution_of
from core.commands.options import Box, Values
from core.errors import Refusal
from core.lines import Line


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
        self._typing = Typing(draft, self._list_on)
        self._called_totals_at_first = draft.totals
        self._pairing = ""
        self._drawn: tuple[object, Rows] = (None, [])
        self._name_the_pairing()
        self.on_cancel = partial(desk.show_ghost, None)

    @property
    def _draft(self) -> Draft:
        return self._typing.draft

    def _name_the_pairing(self) -> None:
        attacker, targets = self._draft.attacker, self._draft.bare.targets
        # An amendment puts its own words in front of the title, and those must stay.
        pairing = attack_title(attacker.name, [one.name for one in targets])
        self.title, self._pairing = self.title.removesuffix(self._pairing) + pairing, pairing
        self.about = tuple(one.id for one in (attacker, *targets))

    def opened(self) -> None:
        self._desk.show_ghost(self._view.ghost(self._draft))

    def draw(self, width: int, height: int) -> Rows:
        state = (self._draft, self._typing.box, width, height)
        if self._drawn[0] != state:
            rows = self._view.lay_out(self._draft, self._typing.box, width, height, self._click)
            self._drawn = state, rows
        return self._drawn[1]

    def notes(self, width: int) -> list[Line]:
        return self._view.notes(self._draft, width)

    @property
    def footer(self) -> str:
        return (
            f"adding {self._typing.amount}_ · space ends it"
            if self._typing.amount
            else super().footer
        )

    def _show_the_draft(self) -> None:
        self._name_the_pairing()
        self.opened()

    def press(self, key: str) -> bool:
        values = self._draft.values
        try:
            is_taken = self._typing.press(key)
        finally:  # a key that is refused may still have taken back the letters before it
            if self._draft.values is not values:
                self._show_the_draft()
        if key == "enter" and not is_taken:
            self._roll()
        elif not is_taken:
            self.stage.open_dialog(Pager("This attack", self._view.help_lines(self._draft), hang=5))
        return True

    def _click(self, key: str) -> None:
        self.press(key)
        self._typing.end_the_word()

    def paste(self, text: str) -> None:
        for digit in pasted_number(text):
            self.press(digit)

    def _list_on(self, key: str) -> Action | None:
        lists = (one for one in self._view.list_keys(self._draft) if one.key == key)
        return next((partial(self._open_list, one, self._change) for one in lists), None)

    def _open_list(self, list_key: ListKey, then: Callable[[Values], None]) -> None:
        chooser = list_key.make(then)
        chooser.about, chooser.on_cancel = self.about, self.opened
        letters = self._typing.end_the_word()
        if letters and isinstance(chooser, Chooser):
            chooser.on_edit = partial(self._leave_for_a_word, chooser, letters)
        self.stage.open_dialog(chooser)

    def _leave_for_a_word(self, chooser: Chooser, letters: str) -> None:
        """In `exploit`, the x has opened a list."""
        word = letters + chooser.field.value
        if self._typing.starts_a_known_word(word):
            take = partial(self._typing.take_as_a_word, word)
            chooser.close(partial(self._back_from_a_list, take))

    def _change(self, changes: Values) -> None:
        self._back_from_a_list(partial(self._typing.take, self._draft.but(changes)))

    def _back_from_a_list(self, action: Action) -> None:
        """A refusal belongs in this dialog, and not in the list that has closed."""
        try:
            action()
        except Refusal as refusal:
            self.refuse(refusal)
        self._show_the_draft()

    # Enter, and what must be asked before the attack is made.

    def _roll(self) -> None:
        self._typing.check_nothing_is_half_typed()
        for question in questions_about(self._typing, is_past=self._view.is_past):
            self.ask_once(question)
        if boxes := self._typing.could_be_a_heros():
            self._ask_whose(*boxes)
        elif self._draft.area_is_suggested:
            self.stage.open_dialog(area_dialog(self._draft, self._roll_on))
        else:
            self._roll_as_typed()

    def _roll_on(self, targets: Values) -> None:
        self._change(targets)
        self._roll_as_typed()

    def _ask_whose(self, foes_box: Box, heros_box: Box) -> None:
        def give_to(box: Box) -> None:
            self._typing.move_the_number(foes_box, box)
            self._roll_as_typed()

        items = [
            Item(key, label_of(box), partial(give_to, box))
            for key, box in (("a", heros_box), ("b", foes_box))
        ]
        self.stage.open_dialog(Menu(f"Whose is the {self._draft.typed[foes_box.id]}?", items))

    def _roll_as_typed(self) -> None:
        try:
            plan = self._draft.filled.plan
        except Refusal:
            return  # already on show, and what was typed can be mended
        if plan.missing:
            self._ask_for_total(*plan.missing[0])
        asks = {box.asks for box in self._draft.boxes if self._draft.typed.get(box.id)}
        lists = (one for one in self._view.list_keys(self._draft) if one.key in asks)
        if question := next(lists, None):
            self._open_list(question, self._finish)
        elif self._needs_a_verdict():
            self._ask_for_verdict()
        else:
            self._finish({})

    def _finish(self, changes: Values) -> None:
        draft = self._draft.but(changes) if changes else self._draft  # which has its boxes already
        self.close(partial(self._then, draft.line()))
        # A refusal has opened the dialog again, and the attack may yet be given up.
        if not self.is_open and draft.totals != self._called_totals_at_first:
            self._desk.warn(filter(None, [self._desk.app.settings.change(totals=draft.totals)]))

    def _needs_a_verdict(self) -> bool:
        """Where the table rolls, a reaction may have worked, unless harm or a ruling is given."""
        now = self._draft.filled
        is_settled = self._typing.has_a_number or now.values.get("miss") or now.values.get("crit")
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
                self._typing.box = box.id
                raise Refusal(f"type {label_of(box)}")
        raise Refusal(why)
