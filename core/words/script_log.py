"""The log's lines for powers, definitions, arrivals and triggers."""

from core.lines import Line, Span, dim, line, strong
from core.model import events as e
from core.model.arrival_times import LATER, SUMMONED
from core.model.combatant import Combatant, Moment
from core.model.fight import Fight
from core.model.printing import trigger_text
from core.names import stem
from core.text import listed
from core.words.effects import cause_text, effects_summary, when_text


def name_of(one: e.Who) -> Span:
    return Span(one.name, "hero" if one.hero else "foe")


def moment_text(moment: Moment, anchor: str = "") -> str:
    match moment.kind:
        case "round":
            return f"round {moment.at}"
        case "ap":
            return f"AP {moment.at}"
        case "next":
            return f"the end of {anchor}'s next turn"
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
    if event.answering:
        power = line(name_of(event.who), "'s ", strong(event.power), on)
        used = line(Span("↳ ", "accent"), power, dim(f", {when_text(event.answering)}"), noted)
    said = (line(Span(f"⚑ {text}", "accent")) for text in event.said.splitlines())
    return [used, *said, *(line("  ", dim(text)) for text in event.text.splitlines())]


def _aura(event: e.AuraChanged) -> Line:
    owner = line(name_of(event.who), "'s ") if event.who else ()
    reach = "reaches" if event.reaches else "no longer reaches"
    targets = listed((one.name for one in event.targets), most=6)
    if event.is_a_place:
        are = "are" if event.targets[1:] else "is"
        if event.reaches:
            return line(f"At {event.power}, {targets} {are} ", Span(event.name, "warn"))
        return line(f"{targets} {are} no longer ", Span(event.name, "warn"))
    return line(owner, strong(event.power), f" {reach} {targets} ", dim(f"({event.name})"))


def _luck(event: e.LuckRolled) -> Line:
    verdict = Span("yes", "good") if event.face >= event.needed else strong("no")
    rolled = f" rolls to {event.purpose}: d{event.sides} {event.face}, needing {event.needed}: "
    return line(name_of(event.who), rolled, verdict)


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


def script_lines(event: e.Event) -> list[Line]:
    """For every event that `log.py` does not word itself."""
    match event:
        case e.PowerUsed():
            return _power(event)
        case e.AuraChanged():
            return [_aura(event)]
        case e.LuckRolled():
            return [_luck(event)]
        case e.Recharged():
            return [line(name_of(event.who), "'s ", strong(event.power), " is ready again")]
        case e.Defined():
            does = effects_summary(event.does) or "only a label"
            return [line("In this encounter, ", Span(event.name, "warn"), f" means: {does}")]
        case e.ConditionResisted():
            return [line("  ", name_of(event.who), f" is not {event.name}: it cannot touch them")]
        case e.Expected() if event.at.at == SUMMONED:
            return [line(name_of(event.who), " can be summoned")]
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
    raise AssertionError(f"the log has no words for {event!r}")


# Combatants who have yet to arrive, in groups.


def waiting_members(fight: Fight) -> list[list[Combatant]]:
    """Copies who are due at the same time go together. The soonest come first."""
    groups: dict[tuple[int, str], list[Combatant]] = {}
    for one in fight.expected():
        groups.setdefault((one.arrives or 0, stem(one.name)), []).append(one)
    return sorted(groups.values(), key=lambda members: members[0].arrives or 0)


def group_name(members: list[Combatant]) -> str:
    """Such as 'Ninja ×4'."""
    first = members[0].name
    return f"{stem(first)} ×{len(members)}" if len(members) > 1 else first
