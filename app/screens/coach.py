"""The coaching of the first fight, one line at a time.

It keeps no state. What to say follows from the log, so undo, a restart and a wrong key all leave
it right.
"""

from app.desk import Desk
from app.dialogs.amendment_preview import AmendmentPreview
from app.dialogs.attack import AttackDialog
from app.dialogs.chooser import Chooser
from app.dialogs.dialog import Dialog
from app.dialogs.step_picker import StepPicker
from core.journal.amending.record import record_at
from core.model.events import Attacked, ConditionBegan
from core.turns.orders import order_of

_BACK_OUT = "Press {back} to come back to the lesson."
_DONE = "That is all you need. Play on, or press {start} and then {start-new} to build your own."


def _an_attack(desk: Desk, dialog: Dialog | None) -> str:
    """Coaches whoever's turn it is through an attack."""
    active, side = desk.active, desk.standing.to_pick
    if dialog and dialog.refusal:
        return _BACK_OUT
    if isinstance(dialog, AttackDialog) and active and active.is_hero:
        return "Here are the odds. The player rolls a real d20: type 12, then {enter}."
    if isinstance(dialog, AttackDialog):
        return "Scuffle rolls for any box that you leave empty. Just press {enter}."
    if dialog:
        return _BACK_OUT
    if active and desk.chosen is not active and desk.chosen.side == active.side:
        return "Use ↑ and ↓ to select someone on the other side."
    if active:
        return "The one marked › is the target. Press {attack} to attack."
    if desk.chosen in order_of(desk.fight).up_next(desk.fight):
        return f"The {side} choose who acts. Press {{enter}} to pick the one marked ›."
    return f"Use ↑ and ↓ to select one of the {side} who has a turn to come."


def _a_condition(dialog: Dialog | None) -> str:
    if not dialog:
        return "A lantern falls on the one marked ›. Press {condition} for a condition."
    if not isinstance(dialog, Chooser):
        return _BACK_OUT
    if "how long" in dialog.title:
        return "Type 2 for two rounds, then {enter}. It will end by itself."
    return "Type burn to find burning, then {enter}." if "ondition" in dialog.title else _BACK_OUT


def _an_amendment(step: int, dialog: Dialog | None) -> str:
    if not dialog:
        return "“I said twenty, not twelve!” says the player. Press {amend} to mend the past."
    if isinstance(dialog, StepPicker):
        return f"Type {step} to choose that attack in the log, then {{enter}}."
    if isinstance(dialog, AttackDialog):
        return "This is the attack as it was. Type 20 in place of the old roll, then {enter}."
    if isinstance(dialog, AmendmentPreview):
        return "This is what changes. Every later roll is kept. Press {enter} to confirm."
    return _BACK_OUT


def note_if_played(desk: Desk) -> None:
    """Once the lesson is over, the start screen stops offering it."""
    settings = desk.app.settings
    if settings.config.first_fight and advice(desk, None) == _DONE:
        desk.warn(filter(None, [settings.change(first_fight=False)]))


def advice(desk: Desk, dialog: Dialog | None) -> str:
    """A job's id in braces stands for its key."""
    journal, active = desk.session.journal, desk.active
    steps = journal.logged(1, journal.place.cursor)
    has_amended = any(record_at(journal, step.number).mark for step in steps)
    if has_amended or desk.fight.is_decided() or not desk.selected:
        return _DONE
    if active and not order_of(desk.fight).has_action(desk.fight, active) and not dialog:
        return "The log explains every number. Press {end} to end the turn."
    events = [(step.number, event) for step in steps for event in step.events]
    attackers = [(number, event.who) for number, event in events if isinstance(event, Attacked)]
    heroes_steps = [number for number, who in attackers if who.hero]
    if not heroes_steps or all(who.hero for _, who in attackers):
        return _an_attack(desk, dialog)
    if not any(isinstance(event, ConditionBegan) for _, event in events):
        return _a_condition(dialog)
    return _an_amendment(heroes_steps[0], dialog)
