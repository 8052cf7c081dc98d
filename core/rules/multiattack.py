"""Several attacks that make one Action. Each is aimed and rolled by itself."""

from core.model.combatant import Combatant
from core.model.fields import ANY_ATTACK
from core.model.fight import Fight
from core.model.sheet import choices_in
from core.model.usable import Attack
from core.play import Play
from core.rules.uses import why_not_ready
from core.turns.picks import budget_of


def is_under_way(fight: Fight, one: Combatant) -> bool:
    budget = budget_of(fight, one.id)
    return bool(budget and budget.attacks)


def slots_open(fight: Fight, one: Combatant) -> tuple[str, ...]:
    """What they can still make of their Multiattack in this turn."""
    if not (one.sheet.multiattack and (budget := budget_of(fight, one.id))):
        return ()
    return budget.attacks if budget.action else one.sheet.routine


def next_part(fight: Fight, one: Combatant) -> str | None:
    """The first that is ready. Where there is a choice, it is the one that they last made."""
    for slot in slots_open(fight, one):
        choices = choices_in(one.sheet_now, slot)
        for attack in sorted(choices, key=lambda attack: attack.name != one.last_attack):
            if not (attack.is_a_save or why_not_ready(fight, one, attack)):
                return attack.name
    return None


def left_after(fight: Fight, one: Combatant, weapon: Attack) -> tuple[str, ...] | None:
    """None if that attack is no part of it."""
    if not (slots := list(slots_open(fight, one))):
        return None
    choices = {slot: [each.name for each in choices_in(one.sheet_now, slot)] for slot in slots}
    if ANY_ATTACK in choices and not (weapon.is_a_save or weapon.is_legendary):
        choices[ANY_ATTACK].append(weapon.name)  # such as a weapon from the chart
    if not (fitting := [slot for slot in slots if weapon.name in choices[slot]]):
        return None
    slots.remove(min(fitting, key=lambda slot: len(choices[slot])))  # to leave the most choice
    return tuple(slots)


def leave(play: Play, attacker: int, slots: tuple[str, ...]) -> None:
    budgets = play.fight.clock.budgets
    play.set_clock(
        budgets=tuple(one.but(attacks=slots) if one.id == attacker else one for one in budgets)
    )
