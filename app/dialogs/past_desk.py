"""A desk at which the fight stands as it did before some step.

Any dialog can be opened on it. What the dialog issues is not run, but proposed as an amendment.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from app.desk import Desk
from app.dialogs.amendment_preview import AmendmentPreview
from app.dialogs.dialog import Dialog
from app.dialogs.targets import target_chooser
from app.host import DialogLike
from core.commands.amend_commands import PUBLIC, Change, Verb
from core.commands.parser import parse
from core.errors import Refusal
from core.journal.amending.old_line import OldStep
from core.journal.amending.performing import in_the_turn_of
from core.model.combatant import Combatant
from core.session import Answer

Q = TypeVar("Q", bound=DialogLike)


class PastDesk(Desk):
    def __init__(self, present: Desk, verb: Verb, step: int, done: Callable[[], object]) -> None:
        """`done` is called as an amendment is confirmed."""
        history = present.session.journal
        self.step = OldStep(history, step, history.fight_at)
        super().__init__(present.app, present.session.showing(self.step.fight_before))
        self._present, self._verb, self._done = present, verb, done
        self._title = f"Insert before step {step}" if verb == "insert" else f"Amend step {step}"
        self.when, self.folds = f"before step {step}", present.folds
        self.typed = list(present.typed)
        self.dialog: Dialog | None = None  # the one in which the step is being edited
        self.aimed_at: tuple[int, ...] = ()
        self.shows_secret = True  # its dialog does, so that the GM can take it out

    @property
    def targets(self) -> list[Combatant]:
        """Unlike marks, these keep the step's own order, and outlast a preview."""
        return [self.fight.combatants[one] for one in self.aimed_at]

    def enter_turn(self, actor: int) -> None:
        """For a step with `turn=`, so that its dialog sees that combatant as the one who acts."""
        name = self.fight.combatants[actor].name
        self.session = self.session.showing(in_the_turn_of(self.fight, actor))
        self._title += f", in {name}'s turn"

    def offer_targets(self, dialog: Dialog, reopen: Callable[[], object]) -> None:
        """For a dialog in which letters are text. `reopen` makes it anew, for the new targets."""
        targets = self.targets

        def aim_at(targets: list[Combatant]) -> None:
            self.aimed_at = tuple(one.id for one in targets)
            dialog.close(reopen)

        def choose() -> None:
            # The slip is most often between two of one side.
            side = targets[0].side
            everyone = sorted(self.fight.combatants.values(), key=lambda one: one.side != side)
            dialog.stage.open_dialog(target_chooser(everyone, targets, aim_at))

        dialog.offer("tab", "target", choose)

    def typed_but_for(self, *keys: str) -> list[str]:
        """The step's words as the GM typed them, less those of the arguments with these keys."""
        words = self.step.parsed.words
        return [word for key in words if key not in keys for word in words[key]]

    def check_holds(self, command: str) -> None:
        """A dialog that is left alone must give back the step as it is."""
        if parse(command, self.session.journal)[:3] != self.step.parsed.call[:3]:
            raise Refusal("the dialog cannot hold all of this command")

    def adopt(self, dialog: Q) -> Q:
        assert isinstance(dialog, Dialog)
        dialog.title = f"{self._title}: {dialog.title}"
        self.dialog, dialog.past = dialog, self
        return dialog

    def open(self, dialog: DialogLike) -> None:
        super().open(self.adopt(dialog))

    def issue(self, command: str) -> Answer:
        change = Change.of(self._verb, self.step.number, command)
        if self._verb == "amend" and self._takes_secret_out(command):
            change = change._replace(public=PUBLIC.name)
        title = f"{self._title}: what changes"
        preview = AmendmentPreview(self._present, title, change, self._done)
        if self.dialog:
            preview.on_cancel = self.dialog.reopen
        self.app.open(preview)
        return Answer()

    def _takes_secret_out(self, command: str) -> bool:
        """The GM had the old command before them, so a `secret` that is gone was taken out."""
        with suppress(Refusal):  # the preview will say what is wrong
            if self.shows_secret and "secret" in self.step.parsed.call.arguments:
                new = parse(command, self.session.journal)
                return "secret" in new.command.args_by_key and "secret" not in new.arguments
        return False
