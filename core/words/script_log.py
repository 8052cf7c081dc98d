"""The log's lines for powers, definitions, arrivals and triggers."""

from core.lines import Line, Span, dim, line, strong
from core.model import events as e
from core.model.arrival_times import LATER
from core.model.combatant import Combatant, Moment
from core.model.fight import Fight
from core.model.printing import trigger_text
from core.names import stem
from core.text import listed
from core.words.effects import cause_text, effects_summary

ScriptEvent = (
    e.PowerUsed
    | e.Recharged
    | e.Defined
    | e.ConditionResisted
    | e.Expected
    | e.Waited
    | e.Triggered
    | e.TriggerFailed
)


def name_of(one: e.Who) -> Span:
    return Span(one.name, "hero" if one.hero else "foe")


def moment_text(moment: Moment, anchor: str = "") -> str:
    match moment.kind:
        case "round":
            return f"round {moment.at}"
        case "ap":
            return f"AP {moment.at}"
        case edge:
            return f"the {edge} of {anchor}'s turn"


def _power(event: e.PowerUsed) -> list[Line]:
    others = [target.name for target in event.targets]
    on = f" on {listed(others)}" if others and others != [event.who.name] else ""
    notes = [] if event.left is None else [f"{event.left} left"]
    if event.ready:
        notes.append(f"ready again at {moment_text(event.ready)}")
    noted = dim(f" ({', '.join(notes)})") if notes else ""
    used = line(name_of(event.who), " uses ", strong(event.power), on, noted)
    return [used, *(line("  ", dim(text)) for text in event.text.splitlines())]


def banner_text(event: e.Triggered) -> str:
    """What a trigger says as it fires."""
    trigger = event.trigger
    said = " ".join(trigger.say.splitlines()) or cause_text(trigger, event.unit)
    return f"Too late, {trigger.who} has already fallen: {said}" if event.too_late else said


def _triggered(event: e.Triggered) -> Line:
    if event.change != "fired":
        return line(f"Trigger {event.change}: {trigger_text(event.trigger)}")
    cause = f" ({cause_text(event.trigger, event.unit)})" if event.trigger.say else ""
    return line(Span(f"⚑ {banner_text(event)}", "accent"), dim(cause))


def script_lines(event: ScriptEvent) -> list[Line]:
    match event:
        case e.PowerUsed():
            return _power(event)
        case e.Recharged():
            return [line(name_of(event.who), "'s ", strong(event.power), " is ready again")]
        case e.Defined():
            does = effects_summary(event.does) or "only a label"
            return [line("In this encounter, ", Span(event.name, "warn"), f" means: {does}")]
        case e.ConditionResisted():
            return [line("  ", name_of(event.who), f" is not {event.name}: it cannot touch them")]
        case e.Expected() if event.at.at == LATER:
            return [line(name_of(event.who), " waits to be called in")]
        case e.Expected():
            return [line(name_of(event.who), f" waits until {moment_text(event.at)}")]
        case e.Waited():
            return [line(f"Time passes, until {moment_text(event.until)}")]
        case e.Triggered():
            return [_triggered(event)]
        case e.TriggerFailed():
            return [line("  ", Span(f"Skipped {event.command}", "warn"), f": {event.reason}")]


# Those who have yet to arrive, in the groups in which they will.


def waiting_members(fight: Fight) -> list[list[Combatant]]:
    """Copies who are due at the same time go together. The soonest come first."""
    groups: dict[tuple[int, str], list[Combatant]] = {}
    for one in fight.waiting.values():
        groups.setdefault((one.arrives or 0, stem(one.name)), []).append(one)
    return sorted(groups.values(), key=lambda members: members[0].arrives or 0)


def group_name(members: list[Combatant]) -> str:
    """Such as 'Ninja ×4'."""
    first = members[0].name
    return f"{stem(first)} ×{len(members)}" if len(members) > 1 else first
