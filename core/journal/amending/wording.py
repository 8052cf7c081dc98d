"""What the GM, or a script, is told of an amendment."""

from core.errors import Refusal
from core.journal.amending.amendment import Amendment, UpsetStep
from core.lines import Line, Span, dim, line, plain, strong
from core.text import counted, quoted
from core.words.contract import Json
from core.words.log import log_lines

_MOST_NAMED = 5
_MOST_CAUSES = 4
_MOST_STEPS_TOLD = 12
_DONE = {"amend": "amended", "erase": "erased", "insert": "inserted"}
_NOTHING = "Nothing is different now"
_ONLY_LOG = "Only the log is different now"


def _named(step: UpsetStep) -> str:
    return f"{step.step} ({quoted(step.command, 60)[1:-1]})"


def _few(steps: list[UpsetStep], what: str) -> list[str]:
    told = [f"step {_named(step)} {what}: {step.reason}" for step in steps[:_MOST_NAMED]]
    if more := steps[_MOST_NAMED:]:
        told.append(f"the same goes for {counted(len(more), 'more step')}")
    return told


def what_force_does(amendment: Amendment) -> str:
    deeds = []
    if amendment.impossible:
        deeds.append(f"drop {counted(len(amendment.impossible), 'step')}")
    if amendment.drops_an_encounter:
        deeds[0] += ", and with that a whole later encounter"
    if amendment.out_of_order:
        deeds.append(f"keep {counted(len(amendment.out_of_order), 'step')} out of turn")
    if amendment.outdated:
        deeds.append(f"play {counted(len(amendment.outdated), 'step')} by today's rules")
    return " and ".join(deeds)


def refusal_for(amendment: Amendment) -> Refusal:
    causes = [plain(spans) for spans in amendment.causes[:_MOST_CAUSES]]
    reasons = _few(amendment.impossible, "could not be played")
    reasons += _few(amendment.out_of_order, "would be out of turn")
    reasons += _few(amendment.outdated, "would change by itself")
    reason = "; ".join(reasons)
    if causes:
        reason = f"{'. '.join(causes)}. So {reason}"
    return Refusal(reason, forceable=True, hint=f"; force would {what_force_does(amendment)}")


def done(amendment: Amendment) -> str:
    return f"Step {amendment.change.step} is {_DONE[amendment.change.verb]}"


def _warnings(steps: list[UpsetStep], what: str) -> list[Line]:
    return [line(Span(f"Step {_named(step)} {what}: ", "warn"), step.reason) for step in steps]


def difference_lines(amendment: Amendment, dropped: str = "is dropped") -> list[Line]:
    """Causes come before the steps that they upset, and those before all that follows."""
    told, more = amendment.in_steps[:_MOST_STEPS_TOLD], len(amendment.in_steps) - _MOST_STEPS_TOLD
    if more > 0:
        told.append(line(dim(f"…and {counted(more, 'more change')} on the way")))
    causes = amendment.causes[:_MOST_CAUSES]
    upset = _warnings(amendment.impossible, dropped)
    if amendment.drops_an_encounter:
        upset.append(line(Span("A whole later encounter goes with that", "warn")))
    upset += _warnings(amendment.out_of_order, "is kept, forced")
    upset += _warnings(amendment.outdated, "is played by today's rules")
    rest = [spans for spans in (*told, *amendment.in_the_end) if spans not in causes]
    return [*causes, *upset, *rest] or [line(_NOTHING if amendment.changes_nothing else _ONLY_LOG)]


def all_lines(amendment: Amendment) -> list[Line]:
    own_log = (line("    ", spans) for spans in log_lines(amendment.events))
    heading = line(strong(done(amendment)), f": {amendment.line}" if amendment.line else "")
    return [heading, *own_log, *difference_lines(amendment)]


def as_json(amendment: Amendment) -> Json:
    return {
        "differences": [plain(spans) for spans in (*amendment.in_steps, *amendment.in_the_end)],
        "dropped": [step._asdict() for step in amendment.impossible],
        "forced": [step._asdict() for step in (*amendment.out_of_order, *amendment.outdated)],
    }
