"""What has been typed into the attack dialog may have been meant another way.

Enter then asks, and a second Enter plays it as it stands.
"""

import re

from app.dialogs.attack_typing import Typing
from app.dialogs.attack_view import label_of
from core.dice.distribution import possible_totals
from core.model.actions import MOST_AP
from core.model.sheet import damage_of


def questions_about(typing: Typing, *, is_past: bool) -> list[str]:
    questions = [] if is_past else [_an_unlikely_target(typing), _a_heros_roll_to_come(typing)]
    questions += [
        _a_modifier_and_a_roll(typing),
        _a_natural_roll(typing),
        _versus(typing),
        _an_unlikely_total(typing),
        _a_die_for_a_total(typing),
        _a_sum_of_small_dice(typing),
        _a_second_d20(typing),
        _a_boost_after_a_total(typing),
    ]
    return [question for question in questions if question]


def _an_unlikely_target(typing: Typing) -> str | None:
    """The selection stays on an ally who has just been healed, and on a foe who has just died."""
    attacker, (target, *others) = typing.draft.attacker, typing.draft.targets
    if others or not (target.dead or target.side == attacker.picking_side):
        return None
    why = "dead" if target.dead else f"on {attacker.name}'s side"
    return f"{target.name} is {why}. T changes the target; Enter attacks them"


def _a_heros_roll_to_come(typing: Typing) -> str | None:
    """In a form, Enter goes on to the next field. Here it would roll for the next player."""
    draft = typing.draft
    theirs = [box for box in draft.boxes if box.hero and box.option in ("vs", "vs-total")]
    blank = [box for box in theirs if not draft.typed.get(box.id)]
    if not 0 < len(blank) < len(theirs):
        return None
    return f"Tab goes on to {label_of(blank[0])}; Enter rolls it for them"


def _a_modifier_and_a_roll(typing: Typing) -> str | None:
    found = re.search("([-+][0-9])([1-9][0-9]*)$", typing.keys)
    if not found or typing.has_a_number:
        return None
    modifier, roll = found.groups()
    return (
        f"for {modifier} and a roll of {roll}, put a space between them. "
        f"Enter plays a modifier of {found[0]}"
    )


def _a_natural_roll(typing: Typing) -> str | None:
    if typing.keys not in ("n20", "n1"):
        return None
    return f"{typing.keys} is the key n, and then a roll of {typing.keys[1:]}. Enter plays that"


def _versus(typing: Typing) -> str | None:
    if not re.search("[0-9] v [0-9]+$", typing.all_keys):
        return None
    return "here v is a key, and not versus. Press v to take it back; Enter plays it"


def _an_unlikely_total(typing: Typing) -> str | None:
    """A pool's total of 2 was likelier meant as AP or as Benefits, and one of 222 as 22."""
    for box in typing.draft.boxes:
        text = typing.draft.typed.get(box.id, "")
        is_a_total = box.option in ("total", "vs-total") and not typing.draft.bare.rolls_d20s
        if is_a_total and text.isdecimal() and not MOST_AP < int(text) < 100:
            return f"is that a total of {text}? Enter plays it"
    return None


def _a_die_for_a_total(typing: Typing) -> str | None:
    """Totals stay on from an earlier attack, and this player has called a bare die."""
    draft = typing.draft
    for box in (box for box in draft.boxes if box.option in ("total", "vs-total")):
        text = draft.typed.get(box.id, "")
        if text.isdecimal() and draft.bare.rolls_d20s and int(text) <= draft.bonus_in(box):
            return f"a total of {text} is less than they can roll. t types dice; Enter plays it"
    return None


def _a_sum_of_small_dice(typing: Typing) -> str | None:
    """Each digit is a face, but 11 and 12 are also what two d6 can add up to."""
    for box in typing.draft.boxes:
        digits = typing.draft.typed.get(box.id, "").replace(",", "")
        is_a_sum = digits in ("11", "12") and (box.faces, box.sides) == (2, 6)
        if is_a_sum and typing.keys.endswith(digits):
            return f"is {digits} their sum? Then type each face; Enter plays 1 and {digits[1]}"
    return None


def _a_second_d20(typing: Typing) -> str | None:
    """In `4 17`, the GM may have forgotten Advantage."""
    text, now = typing.draft.typed.get("damage", ""), typing.draft.bare
    is_after_a_space = typing.reached_by_space == "damage" and text.isdecimal()
    is_a_crit = typing.draft.typed.get("roll") == "20"
    if is_a_crit or not (is_after_a_space and now.rolls_d20s and now.plan.weapon):
        return None
    dice = damage_of(now.attacker.sheet_now, now.plan.weapon)
    totals = possible_totals(dice)
    if not (totals and max(totals) < int(text) <= 20):
        return None
    return (
        f"{text} is more than {dice} can give. Enter plays it as the damage; "
        "Advantage is a, before the dice"
    )


def _a_boost_after_a_total(typing: Typing) -> str | None:
    """Nothing is added to a called total, but in `15 i` the player may have spoken too soon."""
    then, now = typing.draft_at_the_roll, typing.draft
    if not then or (total := now.best.declared.total) is None or not now.bare.rolls_d20s:
        return None
    before, after = (one.bare.plan.strikes[0].check.attack for one in (then, now))
    if not (before and after) or before.terms == after.terms:
        return None
    return f"you chose more after the total: is that in the {total}? + adds to it; Enter plays it"
