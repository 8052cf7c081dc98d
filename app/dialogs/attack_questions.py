"""What has been typed into the attack dialog may have been meant another way.

Enter then asks, and a second Enter plays it as it stands.
"""

import re

from app.dialogs.attack_typing import Typing
from core.dice.distribution import possible_totals
from core.model.sheet import damage_of


def other_reading(typing: Typing, key_before: str) -> str | None:
    """`key_before` is the one before the digit that opened the dialog, if a digit did."""
    return (
        _the_end_of_a_roll(typing, key_before)
        or _a_modifier_and_a_roll(typing)
        or _a_key_and_its_number(typing)
        or _a_second_d20(typing)
    )


def _the_end_of_a_roll(typing: Typing, before: str) -> str | None:
    """On the track, Space and `17` spend 1 AP and leave a roll of 7."""
    digit = typing.draft.typed.get(typing.first_box, "")
    if not (before.isdecimal() and len(digit) == 1):
        return None
    box = next(box for box in typing.draft.boxes if box.id == typing.first_box)
    if box.sides and int(before + digit) > box.sides:
        return None
    return (
        f"was that a roll of {before}{digit}? Then press Escape, and undo the {before}. "
        f"Enter plays {digit}"
    )


def _a_modifier_and_a_roll(typing: Typing) -> str | None:
    found = re.search("([-+][0-9])([1-9][0-9]*)$", typing.keys)
    if not found or typing.has_a_number:
        return None
    modifier, roll = found.groups()
    return (
        f"for {modifier} and a roll of {roll}, put a space between them. "
        f"Enter plays a modifier of {found[0]}"
    )


def _a_key_and_its_number(typing: Typing) -> str | None:
    """`n20` may be a natural 20, and `b2` two Benefits, though each letter is a key."""
    found = re.fullmatch("(n)(20|1)|([bxBX])([2-9])", typing.keys)
    if not found:
        return None
    key, number = filter(None, found.groups())
    return f"{found[0]} is the key {key}, and then a roll of {number}. Enter plays that"


def _a_second_d20(typing: Typing) -> str | None:
    """In `4 17`, the GM may have forgotten Advantage."""
    text, now = typing.draft.typed.get("damage", ""), typing.draft.bare
    is_after_a_space = typing.reached_by_space == "damage" and text.isdecimal()
    if not (is_after_a_space and now.rolls_d20s and now.plan.weapon):
        return None
    dice = damage_of(now.attacker.sheet_now, now.plan.weapon)
    totals = possible_totals(dice)
    if not (totals and max(totals) < int(text) <= 20):
        return None
    return (
        f"{text} is more than {dice} can give. Enter plays it as the damage; "
        "Advantage is a, before the dice"
    )
