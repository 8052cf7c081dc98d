"""A combatant and a fight, described for the GM."""

from collections.abc import Iterator

from core.attack.edges import held_edges
from core.attack.resolution import resolution_of
from core.dice.notation import parse_dice
from core.lines import DOT, Line, Part, Span, dim, joined, line, strong
from core.model.arrival_times import GONE, arrival_text
from core.model.combatant import Combatant, Condition, Moment
from core.model.damage_types import PHYSICAL, amount_text
from core.model.effects import STOCK
from core.model.fight import Fight, Reminder, side_of, written_side
from core.model.printing import field_label, field_text
from core.model.sheet import STATS, Entry, damage_of, own_attacks
from core.model.sides import PLAYERS_SIDES
from core.model.usable import Attack, Power, Usable
from core.model.wounds import Levels, hurt_of, needed_for
from core.rules.harm import takes_wounds
from core.rules.seating import is_about_the_party
from core.rules.uses import sustained_by
from core.text import counted, fold, listed, signed
from core.turns.orders import order_of
from core.words.effects import (
    cause_text,
    effects_summary,
    held_summary,
    power_parts,
    resave_text,
    result_text,
    usage_parts,
    uses_text,
    who_left,
)
from core.words.log import elapsed, standing_text
from core.words.script_log import group_name, waiting_members


def name_span(one: Combatant) -> Span:
    return Span(one.name, "dim" if one.out else "hero" if one.is_hero else "foe")


def time_left(fight: Fight, moment: Moment) -> str:
    if moment.is_of_a_turn:
        return moment.edge_text(fight.anchor_name(moment))
    left = max(0, moment.at - order_of(fight).time(fight))
    return counted(left, "round") if moment.kind == "round" else f"{left} AP"


def _condition_text(fight: Fight, condition: Condition) -> str:
    keeper = fight.combatants.get(condition.by or 0)
    details = [
        f"by {condition.side}" if condition.side else "",
        condition.aura if fold(condition.aura) != fold(condition.name) else "an aura",
        f"sustained by {keeper.name}" if condition.sustained and keeper else "",
        resave_text(condition.resave),
        f"{condition.ap} AP in" * bool(condition.ap),
    ]
    if condition.turns:
        details.append(counted(condition.turns, "turn"))
    if condition.ends:
        details.append("until " * condition.ends.is_of_a_turn + time_left(fight, condition.ends))
    if condition.secret or (keeper and keeper.hidden):
        details.append("secret")
    return (
        f"{condition.name} ({', '.join(filter(None, details))})" if any(details) else condition.name
    )


def reminder_text(fight: Fight, reminder: Reminder) -> str:
    when = ("as " if reminder.due.is_of_a_turn else "in ") + time_left(fight, reminder.due)
    if reminder.slot is not None:
        when = f"round {reminder.due.at}, at {reminder.slot}"
    return f"{' '.join(reminder.text.splitlines())} ({when}{', repeats' * bool(reminder.every)})"


def _numbers_on(one: Combatant, roll: str) -> int:
    """The total that conditions add to that roll. Each condition's line gives its share."""
    return sum(edge for _, edge in held_edges(one, roll) if isinstance(edge, int))


def _defense(fight: Fight, one: Combatant) -> str:
    more, resolution = _numbers_on(one, "defense"), resolution_of(fight)
    if not resolution.uses_d20:
        more += sum(held.effects.base_defense or 0 for held in one.conditions)
    return resolution.defense_text(one.sheet_now, more)


def attack_summary(fight: Fight, one: Combatant, attack: Attack) -> str:
    sheet, more = one.sheet_now, _numbers_on(one, "attack")
    resolution, damage = resolution_of(fight), damage_of(sheet, attack)
    parts = [f"{attack.name} {resolution.attack_text(sheet, attack, more)}".strip()]
    if damage != "0" or (resolution.rolls and not (attack.inflict or attack.dc)):
        parts.append(amount_text(parse_dice(damage), attack.type))
    if attack.dc and not attack.is_a_save:
        then = f" against {amount_text(parse_dice(attack.then), PHYSICAL)}" if attack.then else ""
        parts.append(f"then DC {attack.dc} {str(attack.save).title()}{then}")
    if attack.half:
        parts.append("half on a save")
    if attack.ranged:
        parts.append("thrown" if attack.thrown else "ranged")
    return ", ".join(parts + usage_parts(attack, order_of(fight).unit))


def usable_summary(fight: Fight, one: Combatant, usable: Usable) -> str:
    """An attack or a power in one phrase, with its remaining uses."""
    unit = order_of(fight).unit
    text = usable.name
    if isinstance(usable, Attack):
        text = attack_summary(fight, one, usable)
    elif isinstance(usable, Power):
        text = ", ".join([usable.name, *power_parts(usable, unit)])
    return f"{text} ({left})" if (left := uses_text(one, usable, unit)) else text


def _condition_lines(fight: Fight, one: Combatant) -> list[Line]:
    """What each condition does and how long it has left. Mere labels are left out."""
    return [
        line(Span(_condition_text(fight, held), "warn"), f": {does}")
        for held in one.conditions
        if (does := held_summary(fight, held, one))
    ]


def _label_lines(one: Combatant) -> list[Line]:
    """In a fight from release 1.1.0 or before, a stock name could be a label."""
    return [
        line(dim(f"{held.name} is only a label; putting it on again makes it act"))
        for held in one.conditions
        if held.does is None and held.name.lower() in STOCK
    ]


def _coming_lines(fight: Fight) -> list[Line]:
    unit = order_of(fight).unit
    lines = [
        line(f"Waiting for {arrival_text(members[0].arrives, unit)}: {group_name(members)}")
        for members in waiting_members(fight)
    ]
    lines += [
        line(f"Trigger, {cause_text(one, unit)}: {result_text(one)}") for one in fight.triggers
    ]
    if fight.clock.winner:
        lines.append(line(standing_text(fight.clock.winner, by_trigger=True)))
    return lines


def _labelled(label: str, value: object) -> Line:
    return line(dim(f"{label} "), str(value)) if value else ()


def armor_text(one: Combatant) -> str:
    return ", ".join(
        f"{one.armor_now[kind]}/{full} {kind}" for kind, full in one.full_armor.items() if full
    )


def _status_parts(fight: Fight, one: Combatant, *, labels_only: bool = False) -> Iterator[Part]:
    """With `labels_only`, the conditions that do something are left to `_condition_lines`."""
    if one.out:
        yield Span("DEAD" if one.dead else "OUT", "bad")
    if one.hidden:
        yield Span("hidden" if one.hidden is True else "hidden until they act", "accent")
    if one.place:
        yield Span(f"at {one.place}", "accent")
    if one.sheet.alias:
        yield Span(f"seen as {one.sheet.alias}", "accent")
    if one.temp:
        yield Span(fight.setup.terms(f"{one.temp} temporary Stamina"), "good")
    if one.stance != "balanced":
        yield f"{one.stance.title()} stance"
    if one.arrives is not None:
        yield Span(f"waiting for {arrival_text(one.arrives, order_of(fight).unit)}", "accent")
    for held in one.conditions:
        if not (labels_only and effects_summary(held.effects)):
            yield Span(_condition_text(fight, held), "warn")
    if power := sustained_by(fight, one):
        yield Span(f"sustaining {power}", "accent")
    yield from (f"{name} {number}" for name, number in one.counters.items())
    if fight.setup.counts_wounds:
        yield Span(_wounds_text(one), "warn")
    for due in one.due:
        yield Span(f"{due.name} Roll due ({needed_for(fight.setup, due)}+)", "bad")
    yield _labelled("tagged", one.tag)


def _initiative_text(fight: Fight, one: Combatant) -> str:
    """Between fights it shows the dice, since the next fight will roll them anew."""
    if (fight.is_draft or is_about_the_party(fight)) and (
        dice := order_of(fight).initiative_roll(fight, one)
    ):
        return dice.text
    return "" if one.initiative is None else str(one.initiative)


def _prep(one: Combatant) -> tuple[Part, ...]:
    return (
        _labelled("Intel", ", ".join(f"{name} ×{held}" for name, held in one.intel.items())),
        dim("Intel Exploit used" * one.exploited_intel),
        _labelled("gear", ", ".join(one.gear)),
    )


def sheet_lines(fight: Fight, one: Combatant) -> list[Line]:
    """What matters most comes first, since a small screen shows only the top."""
    sheet, has_initiative = one.sheet_now, "initiative" in order_of(fight).fields
    uses_tiers = any(other.sheet.tier != 1 for other in fight.combatants.values())
    protection: tuple[Part, ...] = (
        "object" if sheet.object else "bystander" if sheet.bystander else "",
        f"Tier {sheet.tier}" * uses_tiers,
        _defense(fight, one),
        _thresholds_text(one) if takes_wounds(fight, one) else "",
        _labelled("weak to", sheet.vulnerability),
        _labelled("immune to", listed(sheet.immune)),
        _labelled("resists", listed(sheet.resist)),
        _labelled("nonmagical weapons:", sheet.nonmagical),
        "shield" * sheet.shield,
        _labelled("Initiative", _initiative_text(fight, one)) if has_initiative else "",
        _labelled("Multiattack", field_text("multiattack", sheet.multiattack)),
        *(
            usable_summary(fight, one, usable)
            for usable in (*(sheet.attacks or own_attacks(sheet)), *sheet.powers)
            if not (sheet.object or sheet.bystander)
        ),
    )
    numbers: tuple[Part, ...] = (
        _labelled(
            "saves", " ".join(f"{one.title()} {signed(n)}" for one, n in sheet.saves.items())
        ),
        *(_labelled(name, pool) for name, pool in sheet.pools.items()),
        *(_labelled(fight.setup.terms(stat.title()), getattr(sheet, stat)) for stat in STATS),
        _labelled("Drama", one.drama),
        _labelled("Armor", armor_text(one)),
        _labelled("Regeneration", sheet.regeneration),
        _labelled("Power Level", field_text("power_level", sheet.power_level)),
        _labelled("Abilities", field_text("abilities", sheet.abilities)),
        f"{sheet.turns} turns a round" * (sheet.turns > 1 and not has_initiative),
        _labelled("squad", sheet.squad),
    )
    lines = [
        joined(DOT, _status_parts(fight, one, labels_only=True)),
        *_condition_lines(fight, one),
    ]
    lines += [joined(DOT, protection), joined(DOT, _prep(one))]
    lines += _label_lines(one)
    lines += [line(dim(note)) for note in sheet.notes.splitlines()]
    lines += [line(dim(f"On {fact.about}: "), fact.text) for fact in one.facts]
    return list(filter(None, [*lines, joined(DOT, numbers)]))


def entry_details(entry: Entry) -> str:
    """Every field that is not at its default, as `set` would take it."""
    written = entry.model_dump(exclude_defaults=True, exclude={"name", "side"})
    texts = ((field, field_text(field, getattr(entry, field))) for field in written)
    return "; ".join(
        f"{field_label(field, entry)} {' '.join(text.splitlines())}" for field, text in texts
    )


def entry_line(entry: Entry) -> Line:
    details = entry_details(entry)
    name = Span(entry.name, "hero" if entry.side in PLAYERS_SIDES else "foe")
    return line(name, dim(f" ({written_side(entry)})"), f": {details}" * bool(details))


def clock_text(fight: Fight) -> str:
    standing = order_of(fight).standing(fight)
    if standing.round is None:
        return f"Now: AP {standing.now}"
    return f"Round {standing.round} · {elapsed(standing.round)}"


def turn_text(fight: Fight) -> str:
    standing = order_of(fight).standing(fight)
    if fight.clock.finished:
        return "finished"
    if standing.active is not None:
        return f"{fight.combatants[standing.active].name}'s turn"
    return f"{standing.to_pick} pick" if standing.to_pick else "nobody can act"


def fight_lines(fight: Fight) -> list[Line]:
    """The whole fight in plain sentences, for `show`."""
    order = order_of(fight)
    standing = order.standing(fight)
    lines = [joined(DOT, (strong(fight.setup.name), clock_text(fight), turn_text(fight)))]
    for one in fight.combatants.values():
        parts = (
            fight.setup.terms(f"Stamina {one.stamina}/{one.sheet.stamina}")
            * (one.stamina is not None),
            _labelled("Armor", armor_text(one)),
            f"AP {one.ap}" * (one.id in standing.order and standing.now is not None),
            f"Initiative {one.initiative}" * (one.id in standing.order),
            _labelled("Drama", one.drama),
            *_status_parts(fight, one),
            *_prep(one),
            *(f"{name} ×{left}" for name, left in one.uses().items()),
        )
        details = joined(", ", parts)
        lines.append(
            line(name_span(one), dim(f" ({side_of(fight, one)})"), ": " * bool(details), details)
        )
    if standing.order and standing.round:
        lines.append(
            line("Order: ", ", ".join(fight.combatants[one].name for one in standing.order))
        )
    if standing.active is None and (waiting := order.up_next(fight)):
        lines.append(line(f"Ready: {listed(one.name for one in waiting)}"))
    lines += _coming_lines(fight)
    lines += map(line, who_left((one.name, GONE[one.arrives or 0]) for one in fight.gone()))
    return lines + [line(f"Reminder: {reminder_text(fight, item)}") for item in fight.reminders]


def _wounds_text(one: Combatant) -> str:
    """What their Injuries and Wounds take off every check."""
    hurt = hurt_of(one)
    parts = [signed(hurt.modifier)] if hurt.modifier else []
    if hurt.hardships:
        parts.append(counted(hurt.hardships, "Hardship"))
    return f"{' and '.join(parts)} on checks" if parts else ""


def _thresholds_text(one: Combatant) -> str:
    levels = Levels.of(one.sheet.wound_level or 0)
    limit = f"Wound Threshold {one.sheet.wound_threshold}"
    if one.sheet.out_at:
        limit = f"Out at {counted(one.sheet.out_at, 'Wound')}"
    return f"Injury {levels.injury}, Wound {levels.wound}, mortal {levels.mortal} LoS; {limit}"
