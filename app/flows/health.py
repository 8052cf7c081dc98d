"""Keys that harm, heal and mark the selected or marked combatants."""

import re
from functools import partial

from app.desk import Desk
from app.dialogs.chooser import Choice, Chooser, narrowed
from app.dialogs.menu import Item, Menu
from app.flows.asking import ask_for, target_names
from core.commands.kinds import known_conditions, known_counters
from core.commands.who import naming
from core.commands.words import as_word
from core.model.sheet import STANCES
from core.moves.acting import acting_now
from core.text import counted
from core.turns.orders import order_of

_STANCE_EFFECTS = ("no effect", "better attacks, worse Defense", "better Defense, worse attacks")
_PLAIN_AMOUNT = re.compile(r"[0-9]+( [^-+*]*)?")
_WITH_NUMBER = re.compile(r"(.*?) ?([-+]?[0-9]+|-)?")


def _has_no_dice(text: str) -> bool:
    return bool(_PLAIN_AMOUNT.fullmatch(text))


def _keeps_counters(desk: Desk) -> bool:
    """Whether harm to the targets is counted in Injuries and Wounds, for want of Stamina."""
    return not any(one.sheet.stamina for one in desk.targets) and (
        "counters" in desk.fight.setup.game.fields or any(one.counters for one in desk.targets)
    )


def damage(desk: Desk) -> None:
    if _keeps_counters(desk):
        counters(desk)
        return
    hint = "A number or dice, then a type or crit if need be: 8, 2d6 fire, 5 psychic crit"
    command = f"damage {desk.who} "
    ask_for(desk, f"Damage {target_names(desk)}", command.__add__, hint, foretell=_has_no_dice)


def heal(desk: Desk) -> None:
    if _keeps_counters(desk):
        counters(desk, by=-1)
        return
    command = f"heal {desk.who} "
    ask_for(
        desk,
        f"Heal {target_names(desk)}",
        command.__add__,
        "A number or dice: 8, 2d4+1",
        foretell=_has_no_dice,
    )


def counters(desk: Desk, by: int = 1) -> None:
    def choices(typed: str) -> list[Choice]:
        match = _WITH_NUMBER.fullmatch(typed)
        name, number = match.groups() if match else (typed, None)
        amount = (
            by
            if number is None
            else -1
            if number == "-"
            else int(number[:12]) * (by if number.isdigit() else 1)
        )

        def choice(counter: str) -> Choice:
            command = f"count {desk.who} {as_word(counter)} {amount}"
            return Choice(counter, partial(desk.issue_for_targets, command), f"{amount:+}")

        return narrowed([*map(choice, known_counters(desk.fight))], name) or [choice(name)]

    desk.open(
        Chooser(
            f"Counters of {target_names(desk)}",
            choices,
            prompt="any counter, and a number: wounds 2",
        )
    )


def drama(desk: Desk) -> None:
    command = f"drama {desk.who} "
    hint = "How many to add; a negative number spends them"
    ask_for(
        desk,
        f"Drama Points for {target_names(desk)}",
        command.__add__,
        hint,
        blank="1",
        foretell=bool,
    )


def out_or_back(desk: Desk) -> None:
    desk.issue_for_targets(
        f"{'revive' if all(one.out for one in desk.targets) else 'out'} {desk.who}"
    )


def stance(desk: Desk) -> None:
    """A stance is taken on one's own turn, when the selection is on the target."""
    active = acting_now(desk.fight)
    takers = desk.targets if desk.marked or not active else [active]
    who = naming(takers)
    items = [
        Item(name[0], name.title(), partial(desk.issue_for_targets, f"stance {who} {name}"), effect)
        for name, effect in zip(STANCES, _STANCE_EFFECTS, strict=True)
    ]
    if takers != desk.targets:
        items += [
            Item(
                name[0].upper(),
                f"{desk.chosen.name}: {name}",
                partial(desk.issue, f"stance {desk.who} {name}"),
                "out of turn",
            )
            for name in STANCES
        ]
    title = f"Stance of {takers[0].name if len(takers) == 1 else target_names(desk)}"
    desk.open(Menu(title, items, start=STANCES.index(takers[0].stance)))


def durations(desk: Desk, title: str, command: str) -> None:
    order, fight = order_of(desk.fight), desk.fight

    def choice(label: str, option: str) -> Choice:
        return Choice(label, partial(desk.issue_for_targets, f"{command} {option}".strip()))

    def lasting(length: str) -> Choice | None:
        if not (length.isdecimal() and len(length) < 7):
            return None
        return choice(
            f"{length} AP" if desk.on_track else counted(int(length), "round"), f"for={length}"
        )

    active = acting_now(fight)
    anchors = {one.id: one for one in (active, desk.targets[0], *fight.combatants.values()) if one}
    choices = [
        choice("until cleared", ""),
        *filter(None, map(lasting, "123" if not desk.on_track else "135")),
    ]
    choices += [
        choice(f"until {edge} of {one.name}'s turn", f"until={edge}:{as_word(one.name)}")
        for one in anchors.values()
        for edge in ("start", "end")
    ]

    def matching(typed: str) -> list[Choice]:
        return [exact] if (exact := lasting(typed)) else narrowed(choices, typed)

    desk.open(
        Chooser(
            title,
            matching,
            prompt=f"a number of {order.unit}{'s' * (not desk.on_track)}, or a name",
        )
    )


def condition(desk: Desk) -> None:
    def choice(name: str) -> Choice:
        words = f"{desk.who} {as_word(name)}"
        if all(one.condition(name) for one in desk.targets):
            return Choice(
                name, partial(desk.issue_for_targets, f"clear {words}"), "on; enter clears it"
            )
        return Choice(name, partial(durations, desk, f"{name}: how long?", f"condition {words}"))

    held = (held.name for one in desk.targets for held in one.conditions)
    names = dict.fromkeys([*held, *known_conditions(desk.fight)])
    desk.open(
        Chooser(f"Condition on {target_names(desk)}", [*map(choice, names)], choice, "any name")
    )


def control(desk: Desk) -> None:
    one = desk.chosen

    def choice(side: str) -> Choice:
        command = f"control {as_word(one.name)} {as_word(side)}"
        if side == one.side:
            return Choice(side, partial(desk.issue, command), "their own side: releases them")
        return Choice(side, partial(durations, desk, "Controlled: how long?", command))

    sides = (side for side in desk.fight.roll_call.sides if side != one.picking_side)
    desk.open(Chooser(f"Which side picks {one.name}?", [*map(choice, sides)], choice, "any side"))
