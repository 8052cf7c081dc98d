"""The banners that announce a step's triggers and arrivals."""

from collections.abc import Sequence

from core.model.events import Event, Triggered, TriggerFailed
from core.model.fight import Fight
from core.text import listed
from core.words.effects import cause_text
from core.words.lines import Line, Span, dim, line
from core.words.log import standing_text
from core.words.script_log import banner_text
from core.words.waiting import group_name, waiting_members


def fired_lines(events: Sequence[Event], before: Fight, after: Fight) -> list[Line]:
    """Each trigger that fired, with what it did and what it could not."""
    lines = []
    skipped = {event.command for event in events if isinstance(event, TriggerFailed)}
    for event in events:
        if isinstance(event, TriggerFailed):
            lines.append(line(Span(f"Skipped {event.command}: {event.reason}", "bad")))
        elif isinstance(event, Triggered) and event.change == "fired":
            trigger = event.trigger
            cause = f" {cause_text(trigger, event.unit)}" if trigger.say else ""
            lines.append(line(Span(f" ⚑ {banner_text(event)} ", "banner"), dim(cause)))
            if done := [command for command in trigger.do if command not in skipped]:
                lines.append(line(dim(f"Done: {'; '.join(done)}")))
    if lines and after.clock.winner != before.clock.winner:
        lines.append(line(Span(standing_text(after.clock.winner, by_trigger=True), "strong")))
    return lines


def arrival_text(before: Fight, after: Fight) -> str:
    """Empty if nobody has come in from waiting."""
    if not before.waiting or before.waiting is after.waiting:
        return ""
    present = after.by_name()
    groups = ([one for one in group if one.name in present] for group in waiting_members(before))
    names = [group_name(group) for group in groups if group]
    return f"Now in the fight: {listed(names)}" if names else ""
