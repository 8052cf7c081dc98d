"""The attack options of the d20 game."""

import re
from collections.abc import Iterator
from dataclasses import replace

from core.attack.attempt import Attempt
from core.attack.resolution import ATTACK_ROLL
from core.commands import kinds
from core.commands.options import Item, Menu, Option, Situation, Switch, Values, cycle, toggle
from core.commands.registry import Kind, flag, option
from core.commands.words import Word, unquoted
from core.dice.notation import Formula, parse_dice
from core.errors import Refusal
from core.games.d20.conditions import legendary_resistance
from core.model.damage_types import typed_parts
from core.model.fight import Fight
from core.model.results import Term
from core.text import fold, quoted

_OURS = "d20"
_COVER = {"half": 2, "threequarters": 5, "most": 5, "1/2": 2, "3/4": 5}


def _dc_in(text: str) -> str:
    save = kinds.read_dc(text)
    return f"{save.dc}:{save.ability}"


def _read_dc(word: Word, fight: Fight) -> str:
    return _dc_in(word.text)


def _read_cover(word: Word, fight: Fight) -> int:
    return (
        _COVER.get(word.text)
        or _COVER.get(fold(word.text))
        or int(kinds.POSITIVE.read(word, fight))
    )


def _call_for_a_save(attempt: Attempt, given: str) -> None:
    dc, ability = given.split(":")
    if not (attempt.weapon.is_a_save or attempt.declared.damage):
        attempt.lacking.append(
            f"the save would decide the damage of {attempt.weapon.name}, with no roll to hit: "
            "give its own damage, or damage=0 for none"
        )
    attempt.weapon = attempt.weapon.but(dc=int(dc), save=ability, bonus=None, then=None)


def _halve(attempt: Attempt, _given: bool) -> None:
    if not (attempt.weapon.is_a_save or attempt.weapon.then):
        raise Refusal("half is for the damage of a save: give dc=, as in dc=15:dex")
    attempt.weapon = attempt.weapon.but(half=True)


def _may_resist(now: Situation) -> bool:
    first = now.plan.strikes[0]
    return bool((first.then or first).check.save) and any(map(legendary_resistance, now.targets))


def _check_resistance(attempt: Attempt, _given: bool) -> None:
    targets = (attempt.fight.combatants[one] for one in attempt.declared.targets)
    if not (attempt.weapon.dc and any(map(legendary_resistance, targets))):
        raise Refusal("no target has a Legendary Resistance left, or a save to use it on")


def _save_menu(now: Situation) -> Iterator[Menu]:
    def item(text: str) -> Item:
        try:
            return Item(_dc_in(text))
        except Refusal as refusal:
            return Item(text, unavailable=str(refusal))

    if not now.declared.contest:
        label, prompt = "a save instead", "a DC and an ability, such as 15 dex"
        yield Menu("D", label, "Their save", tuple, lambda dc: {"dc": dc}, item, prompt, "rulings")


def _save_switches(now: Situation) -> Iterator[Switch]:
    first = now.plan.strikes[0]
    if (first.then or first).check.save:
        yield toggle(now, "A", "their Advantage", "vs_adv")
        yield toggle(now, "Z", "their Disadvantage", "vs_dis")
    if "dc" in now.declared.options:
        yield toggle(now, "h", "half on a save", "half")


def _read_extra(word: Word, fight: Fight) -> Formula:
    return kinds.read_damage(word.cut(1, None) if word.text.startswith("+") else word, fight)


def _add_damage(attempt: Attempt, extra: Formula) -> None:
    """Amounts of one type are joined, so that a resistance rounds only once."""
    by_type = {kind: amount for amount, kind in attempt.parts}
    for amount, kind in typed_parts(extra, attempt.parts[0][1]):
        if own := by_type.get(kind):
            amount = parse_dice(f"{own.text}+{amount.text} [{kind}]")
        by_type[kind] = amount
    attempt.parts = [(amount, kind) for kind, amount in by_type.items()]


def _extra_damage_menu(now: Situation) -> Iterator[Menu]:
    def choose(text: str) -> Values:
        return {"extra": None if text == "none" else _read_extra(unquoted(text), now.fight)}

    prompt, none = "a number or dice, and any type: 2d6 · 7 radiant", Item("none")
    yield Menu("S", "extra damage", "Extra damage", lambda: [none], choose, Item, prompt)


def _read_die(word: Word, fight: Fight) -> str:
    if not (found := re.fullmatch(r"(?i)([-+]?)1?d(4|6|8|10|12)", word.text)):
        raise Refusal(f"expected one die, such as 1d4 or -1d4, not {quoted(word.text)}")
    return f"{found[1] or '+'}1d{found[2]}"


def _add_die(attempt: Attempt, die: str) -> None:
    sign, sides = map(int, die.split("d"))
    attempt.attack.terms.append(Term("GM", None, sides, sign))


def _die_switch(now: Situation) -> Iterator[Switch]:
    choices = {die: die for die in ("+1d4", "-1d4")}
    yield cycle("B", "d4", "mod_die", now.values.get("mod_die"), choices)


def _cover_switch(now: Situation) -> Iterator[Switch]:
    bonus = now.values.get("cover")
    yield cycle("C", "cover", "cover", bonus and f"+{bonus}", {"+2": 2, "+5": 5})


OPTIONS = (
    Option(
        option(
            "dc",
            Kind("N:ABILITY", _read_dc),
            "The target saves, and no attack is rolled. Give damage= too.",
        ),
        rule=_call_for_a_save,
        in_contests=False,
        only_under=_OURS,
        menus=_save_menu,
        switches=_save_switches,
    ),
    Option(
        flag("half", "A successful save still takes half."),
        rule=_halve,
        in_contests=False,
        only_under=_OURS,
    ),
    Option(
        flag("resisted", "If their save fails, they spend a Legendary Resistance to make it."),
        rule=_check_resistance,
        in_contests=False,
        only_under=_OURS,
        key="L",
        label="Legendary Resistance, if it fails",
        place="reactions",
        offered=_may_resist,
    ),
    Option(
        option(
            "cover", Kind("N", _read_cover), "Added to AC and to Dex saves: 2 for half, 5 for most."
        ),
        in_contests=False,
        only_under=_OURS,
        lasts=True,
        switches=_cover_switch,
    ),
    Option(
        option(
            "extra",
            replace(kinds.DAMAGE, read=_read_extra),
            "More damage, such as a smite's. A crit doubles its dice.",
        ),
        rule=_add_damage,
        in_contests=False,
        only_under=_OURS,
        menus=_extra_damage_menu,
    ),
    Option(
        option("mod-die", Kind("DIE", _read_die), "Added to the attack roll: 1d4, or -1d4."),
        rule=_add_die,
        changes=ATTACK_ROLL,
        lasts=True,
        only_under=_OURS,
        offered=lambda now: not now.plan.strikes[0].check.save,
        switches=_die_switch,
    ),
    Option(
        flag("magical", "It passes what stops nonmagical weapons."),
        in_contests=False,
        in_damage=True,
        lasts=True,
        only_under=_OURS,
        key="M",
        label="magical",
        offered=lambda now: any(one.sheet.nonmagical for one in now.targets),
    ),
)
