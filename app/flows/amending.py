"""Keys that change a past step."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from app.desk import Desk
from app.dialogs.amendment_preview import AmendmentPreview
from app.dialogs.command_line import CommandLine
from app.dialogs.past_desk import PastDesk
from app.dialogs.step_picker import StepJobs, StepPicker
from app.flows.past_steps import reopen
from core.commands.amend_commands import Change, check_step, why_no_past
from core.errors import Refusal

Done = Callable[[], object]


def step_jobs(desk: Desk, done: Done = lambda: None) -> StepJobs:
    return {
        "history-amend": ("amend", partial(_amend, desk, done)),
        "history-edit": ("as text", partial(_amend_as_text, desk, done)),
        "history-erase": ("erase", partial(_erase, desk, done)),
        "history-insert": ("insert before", partial(_insert, desk, done)),
    }


def pick_step(desk: Desk) -> None:
    if reason := why_no_past(desk.session.journal):
        raise Refusal(reason)
    picker: StepPicker = StepPicker(desk, step_jobs(desk, done=lambda: picker.back()))
    desk.open(picker)


def _erase(desk: Desk, done: Done, number: int) -> None:
    check_step(desk.session.journal, number)
    title = f"Erase step {number}: {desk.session.journal.step(number).text.command}"
    desk.open(AmendmentPreview(desk, title, Change("erase", number), done))


def _insert(desk: Desk, done: Done, number: int) -> None:
    check_step(desk.session.journal, number)
    past = PastDesk(desk, "insert", number, done)
    past.open(CommandLine(past))


def _amend_as_text(desk: Desk, done: Done, number: int) -> None:
    check_step(desk.session.journal, number)
    past = PastDesk(desk, "amend", number, done)
    past.open(CommandLine(past, past.step.command))


def _amend(desk: Desk, done: Done, number: int) -> None:
    """What has no dialog of its own that could hold all of it reopens on the command line."""
    check_step(desk.session.journal, number)
    past = PastDesk(desk, "amend", number, done)
    with suppress(Refusal):
        reopen(past)
    if not past.dialog:
        _amend_as_text(desk, done, number)
