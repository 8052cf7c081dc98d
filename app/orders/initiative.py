"""The keys and the Turn pane of a fight in the order of Initiative."""

from functools import partial

from app.desk import Desk, Ghost
from app.dialogs.chooser import Choice, Chooser
from app.dialogs.menu import Item, Menu
from app.drawing.layout import fit_name, short_name
from app.flows import attacks, powers
from app.flows.asking import issuing, refusing
from app.keymap import KeyAction
from app.orders import picks, track
from app.orders.kit import OrderKit, Steps
from app.orders.picks_board import heading
from app.panes.turn import Board
from core.commands.words import as_word
from core.errors import Refusal
from core.lines import Line, Span, dim, line
from core.model.combatant import Combatant
from core.model.fight import Fight
from core.model.usable import Attack, Power
from core.names import stem
from core.rules.availability import next_in_initiative
from core.rules.targeting import is_opponent
from core.rules.uses import why_not_ready
from core.turns import initiative
from core.words.sheets import name_span, usable_summary

_HEADING_ROWS = 2


def _slots(fight: Fight) -> list[list[Combatant]]:
    """Copies who share a slot share a line. The dead have none."""
    slots: list[list[Combatant]] = []
    for one in (one for one in initiative.in_order(fight) if not one.dead):
        last = slots[-1][0] if slots else None
        is_a_copy = last and (stem(last.name), last.initiative) == (stem(one.name), one.initiative)
        if is_a_copy and not one.is_hero:
            slots[-1].append(one)
        else:
            slots.append([one])
    return slots


def _slot_line(fight: Fight, slot: list[Combatant], width: int) -> Line:
    clock, first = fight.clock, slot[0]
    to_come = [one for one in slot if one.is_able and one.id not in clock.turns_taken]
    mark, note = Span("○", "good") if to_come else dim("✓"), ""
    if any(one.id == clock.active for one in slot):
        mark = Span("▶", "accent")
    elif any(one.id in clock.delaying for one in slot):
        mark, note = Span("…", "warn"), " delays"
    elif not any(one.is_able for one in slot):
        mark = dim("✕" if first.out else "⊘")
    name = name_span(first)._replace(
        text=f"{stem(first.name)} ×{len(slot)}" if slot[1:] else first.name
    )
    if slot[1:] and 0 < len(to_come) < len(slot):
        note = f" {len(to_come)} to go"
    start = line(mark, dim(f"{first.initiative or 0:3} "))
    return line(start, fit_name(name, width - 5 - len(note)), dim(note))


def _draw(fight: Fight, ghost: Ghost | None, width: int, height: int) -> list[Line]:
    """Where not all fit, it starts from whoever is acting, and goes on into the next round."""
    slots, room = _slots(fight), max(1, height - _HEADING_ROWS)
    if len(slots) > room:
        acting = (
            at for at, slot in enumerate(slots) if fight.clock.active in [one.id for one in slot]
        )
        start = next(acting, 0)
        slots = [*slots[start:], *slots[:start]][:room]
    return [*heading(fight, width), *(_slot_line(fight, slot, width) for slot in slots)]


def _footer(fight: Fight) -> str:
    following = next_in_initiative(fight)
    return f"next: {short_name(following.name)}" if following else ""


def _end(desk: Desk) -> None:
    from app.flows.rolls import due_roll

    if desk.issue("end").ok and desk.active and desk.active.due:
        desk.select(desk.active)
        due_roll(desk)


def _enter(desk: Desk) -> None:
    if desk.chosen.id in desk.fight.clock.delaying:
        desk.issue(f"pick {as_word(desk.chosen.name)}")
    else:
        key = desk.app.keymap.cap
        desk.say(f"{desk.actor.name}'s turn: {key('attack')} attacks, {key('end')} ends it")


def _other_action(desk: Desk) -> None:
    def dodge() -> None:
        name = as_word(desk.actor.name)
        if desk.issue("act action").ok:
            desk.issue(f"condition {name} dodging until=start:{name}")

    items = [
        Item("a", "Dash, Help, Hide or Ready", partial(desk.issue, "act action"), "or any other"),
        Item("g", "Grapple or shove", partial(attacks.contest, desk), "a contest"),
        Item("d", "Delay", partial(desk.issue, "delay"), "enter on them takes a new slot"),
    ]
    if "dodging" in desk.fight.setup.stock:
        items.insert(1, Item("o", "Dodge", dodge, "until their next turn"))
    desk.open(Menu(f"{desk.actor.name}'s Action", items))


def _swap(desk: Desk) -> None:
    pair = desk.targets if len(desk.marked) == 2 else [desk.actor, desk.chosen]
    desk.issue_for_targets(f"swap {as_word(pair[0].name)} {as_word(pair[1].name)}")


def _legendary(fight: Fight) -> list[tuple[Combatant, Attack | Power]]:
    """What could be done now, outside its owner's turn."""
    watched = (fight.combatants[one] for one in fight.combatants.lineup.watched)
    return [
        (one, usable)
        for one in watched
        if one.is_able and one.id != fight.clock.active
        for usable in one.sheet_now.usables
        if usable.is_legendary and not why_not_ready(fight, one, usable)
    ]


def _out_of_turn(desk: Desk) -> None:
    fight, active = desk.fight, desk.actor

    def attack(user: Combatant, weapon: str | None) -> None:
        foes = [one for one in fight.combatants.values() if is_opponent(user, one) and not one.out]
        marked = [one for one in desk.targets if desk.marked and one is not user]
        if not (targets := marked or ([active] if active in foes else foes[:1])):
            raise Refusal(f"there is nobody for {user.name} to attack")
        attacks.open_attack(desk, "attack", user, targets, by=user.id, weapon=weapon)

    choices = [
        Choice(
            f"{one.name}: {usable.name}",
            partial(attack, one, usable.name)
            if isinstance(usable, Attack)
            else partial(powers.aim_power, desk, one, usable, in_turn=False),
            usable_summary(fight, one, usable).removeprefix(usable.name).strip(", "),
        )
        for one, usable in _legendary(fight)
    ]
    foes = [one for one in fight.combatants.values() if one.is_able and is_opponent(active, one)]
    foes.sort(key=lambda one: (one is not desk.selected, not active.is_with(one)))
    choices += [
        Choice(one.name, partial(attack, one, None), f"an opportunity attack on {active.name}")
        for one in foes
    ]
    desk.open(Chooser("Out of turn", choices))


def _turn_steps(desk: Desk, active: Combatant, attack: Steps) -> Steps:
    if active.due:
        return [
            ("due-roll", desk.fight.setup.terms(f"{active.due[0].name} Roll").lower()),
            ("end", "end turn"),
        ]
    steps = picks.turn_steps(desk, active, attack)
    if ready := _legendary(desk.fight):
        one, usable = ready[0]
        steps.insert(1, ("react", f"{short_name(one.name)} legendary ×{one.uses_left(usable)}"))
    if desk.selected and desk.selected.id in desk.fight.clock.delaying:
        steps.insert(0, ("enter", f"{short_name(desk.selected.name)} goes now"))
    return steps


KIT = OrderKit(
    board=Board("Initiative", _draw, lambda fight: _HEADING_ROWS + len(_slots(fight)), _footer),
    how_to_play=(
        "Turns go in the order of Initiative. Press {initiative} to type the players' rolls.",
        "Select a target with ↑↓, and press {attack} to attack, or {powers} for a spell or power.",
        "Press {end} to pass the turn.",
    ),
    jobs=(
        KeyAction("delay", "", "Delay this turn", issuing("delay"), ("initiative",)),
        KeyAction(
            "swap",
            "",
            "Swap slots: the two marked, or the selected and the acting one",
            _swap,
            ("initiative",),
        ),
    ),
    enter=_enter,
    end=_end,
    turn_steps=_turn_steps,
    instead={
        "action": _other_action,
        "react": _out_of_turn,
        "squad": refusing("copies share a slot already"),
    },
    on_opening=track.ask_for_initiatives,
)
