"""What a combatant's row says beyond its columns. A new tag is a function and a line of TAGS."""

import textwrap
from collections.abc import Callable, Iterator

from app.panes.script import next_phase, triggers_on
from core.commands.trigger_checks import watched_by
from core.lines import Span, dim
from core.model.combatant import Combatant
from core.model.fight import Fight
from core.model.sheet import INJURY_COUNTERS
from core.names import exactly
from core.text import counted
from core.words.effects import result_text
from core.words.sheets import time_left

Tags = Iterator[Span]
HIDDEN, HIDDEN_IN_SHORT = Span("hidden", "accent"), Span("HID", "accent")
_STANCES = {"offensive": "OFF", "defensive": "DEF"}
_MOST_DIAMONDS = 3
_MOST_PIPS = 5
_GIST_CELLS = 18


def _wounds(fight: Fight, one: Combatant, roomy: bool) -> Tags:
    if one.counters and not fight.setup.counts_wounds:  # where it does, they have a column
        for name in reversed(INJURY_COUNTERS):
            if (key := exactly(name, one.counters)) and one.counters[key]:
                yield Span(f"{key} {one.counters[key]}", "bad")


def _due(fight: Fight, one: Combatant, roomy: bool) -> Tags:
    if one.out and not one.dead and fight.setup.resolution.health:  # how their death saves stand
        yield from (Span(f"{name} {n}", "bad") for name, n in sorted(one.counters.items()) if n)
    for due in () if one.out else one.due:
        yield Span(f"{due.name} Roll due" if roomy else f"{due.name}?", "bad")


def _bearing(fight: Fight, one: Combatant, roomy: bool) -> Tags:
    if one.hidden:
        yield HIDDEN if roomy else HIDDEN_IN_SHORT
    if one.stance in _STANCES:
        yield Span(_STANCES[one.stance])


def _conditions(fight: Fight, one: Combatant, roomy: bool) -> Tags:
    for condition in (held for held in one.conditions if not held.aura or held.effects.skip):
        text = condition.name
        if ends := condition.ends:
            left = time_left(fight, ends)
            text += "◷" if ends.is_of_a_turn else f" {left.split()[0]}"
        if condition.turns:
            text += f" {counted(condition.turns, 'turn')}" if roomy else f" {condition.turns}t"
        if condition.ap:
            text += f" +{condition.ap}"
        yield Span(f"⊘{text}" if condition.effects.skip else text, "warn")


def _phase(fight: Fight, one: Combatant, roomy: bool) -> Tags:
    if one.out or not (phase := next_phase(fight, one)):
        return
    at = f"{phase.wounds}✚" if phase.wounds else phase.threshold(one.sheet.stamina)
    if roomy:
        gist = textwrap.shorten(result_text(phase), _GIST_CELLS, placeholder="…")
        yield Span(f"⚑{at} {gist}", "accent")
    else:
        yield Span(f"⚑{at}", "accent")


def _uses(fight: Fight, one: Combatant, roomy: bool) -> Tags:
    for usable in {usable.key: usable for usable in one.sheet_now.usables}.values():
        if (left := one.uses_left(usable)) is None or one.out:
            continue
        initials = "".join(word[0] for word in usable.key.split()[:2])
        name, full = f"{usable.key} " if roomy else initials, usable.uses or 1
        if usable.key in one.ready_at:
            when = f"{usable.recharge_on}+" if usable.recharge_on else one.ready_at[usable.key]
            yield dim(f"{name}↻{when}")
        elif full <= _MOST_PIPS:
            yield Span(name + "●" * left + "○" * (full - left), "good" if left else "dim")
        else:
            yield Span(f"{name}{left}/{full}", "good" if left else "dim")


def _auras(fight: Fight, one: Combatant, roomy: bool) -> Tags:
    """A whole side has them, so they give way to what tells one row from another."""
    for held in one.conditions:
        if held.aura and not held.effects.skip:
            yield Span(held.name, "warn")


def _role(fight: Fight, one: Combatant, roomy: bool) -> Tags:
    if one.sheet.object:
        yield dim("object")
    elif one.sheet.bystander:
        yield dim("bystander")


def _objective(fight: Fight, one: Combatant, roomy: bool) -> Tags:
    for trigger in triggers_on(fight, one):
        if roomy and trigger.out and trigger.win and not one.out:
            out = "all Out" if len(watched_by(fight, trigger)) > 1 else "Out"
            yield dim(f"⚑ {out}: {trigger.win} win")


def _counters(fight: Fight, one: Combatant, roomy: bool) -> Tags:
    for name, number in () if one.out and fight.setup.resolution.health else one.counters.items():
        if number and not (number > 0 and exactly(name, INJURY_COUNTERS)):
            yield Span(f"{name} {number}")


def _resources(fight: Fight, one: Combatant, roomy: bool) -> Tags:
    if one.tag:
        yield Span("tagged", "good")
    if one.sheet.tier != 1:
        yield Span(f"T{one.sheet.tier}")
    if one.drama:
        yield Span("◆" * one.drama if one.drama <= _MOST_DIAMONDS else f"◆{one.drama}", "accent")
    if one.intel:
        yield dim(f"{'Intel ' if roomy else 'I'}{sum(one.intel.values())}")
    if one.gear:
        yield dim(f"{'gear ' if roomy else 'G'}{len(one.gear)}")


TAGS: tuple[Callable[[Fight, Combatant, bool], Tags], ...] = (
    _wounds,
    _due,
    _bearing,
    _conditions,
    _phase,
    _counters,
    _resources,
    _uses,
    _auras,
    _role,
    _objective,
)
"""The most pressing first, since a full row loses the last."""


def row_tags(fight: Fight, one: Combatant, roomy: bool) -> tuple[Span, ...]:
    return tuple([tag for source in TAGS for tag in source(fight, one, roomy)])
