"""An encounter's script as lines: who is waiting, what is set to happen, and what has fired."""

from collections.abc import Iterable

from app.panes.keeping import ForLastFight
from core.commands.trigger_checks import watched_by
from core.lines import Line, Span, dim, joined, line
from core.model.combatant import Combatant
from core.model.fight import Fight
from core.model.triggers import Trigger
from core.text import one_line
from core.turns.orders import order_of
from core.words.effects import cause_text, effects_summary, place_summary
from core.words.sheets import reminder_text


def _by_watched(fight: Fight) -> dict[int, list[Trigger]]:
    watching: dict[int, list[Trigger]] = {}
    for trigger in fight.triggers:
        if trigger.at is None:
            for one in watched_by(fight, trigger):
                watching.setdefault(one.id, []).append(trigger)
    return watching


_watching = ForLastFight(_by_watched)


def triggers_on(fight: Fight, one: Combatant) -> list[Trigger]:
    return _watching(fight).get(one.id, []) if fight.triggers else []


def next_phase(fight: Fight, one: Combatant) -> Trigger | None:
    """The threshold that harm to them will cross first."""
    full = one.sheet.stamina
    phases = [trigger for trigger in triggers_on(fight, one) if trigger.who]
    return min(phases, key=lambda phase: (phase.wounds or 0, -phase.threshold(full)), default=None)


def cause_span(fight: Fight, trigger: Trigger) -> Span:
    return Span(f"⚑ {cause_text(trigger, order_of(fight).unit)}", "accent")


def results_line(trigger: Trigger) -> Line:
    won = Span(f"{trigger.win} win", "strong") if trigger.win else ""
    return joined(dim("; "), (one_line(trigger.say), won, *map(dim, trigger.do)))


def trigger_lines(fight: Fight, triggers: Iterable[Trigger]) -> list[Line]:
    return [line(cause_span(fight, one), ": ", results_line(one)) for one in triggers]


def script_lines(fight: Fight) -> list[Line]:
    """All that an encounter holds besides its combatants. A plain one has none."""
    lines = [
        joined(": ", (Span(f"@{name}", "accent"), place_summary(fight, name)))
        for name in fight.setup.places
    ]
    lines += trigger_lines(fight, fight.triggers)
    lines += [line(Span("◷ ", "warn"), reminder_text(fight, one)) for one in fight.reminders]
    return lines + [
        line(Span(name, "warn"), f": {effects_summary(effects) or 'only a label'}")
        for name, effects in fight.setup.conditions.items()
    ]
