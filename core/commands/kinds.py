"""Arguments that are numbers, dice, words and times."""

import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from core.attacks.resolutions import resolution_of
from core.commands.registry import Kind
from core.commands.who import NAME
from core.commands.words import Word
from core.dice.notation import Formula, parse_dice
from core.errors import Refusal
from core.model.actions import action_table
from core.model.combatant import Moment
from core.model.fields import clean_name, side_name, whole_number
from core.model.fight import Fight
from core.model.sheet import HEROES, INJURY_COUNTERS, PHYSICAL, PSYCHIC, RULE_CONDITIONS, VILLAINS
from core.names import candidates, find
from core.text import fold, one_line, quoted
from core.turns.picks import BUDGET_ITEMS
from core.turns.protocol import Cost

Suggest = Callable[[Fight], Iterable[str]]
COMMON_CONDITIONS = ("stunned", "grappled", "prone", "blinded", "burning")
_TRAILING_COST = re.compile(r"(?:^| )([-+]?[0-9]+)$")


def number(label: str = "N", least: int | None = None) -> Kind:
    def read(word: Word, fight: Fight) -> int:
        value = whole_number(word.text)
        if least is not None and value < least:
            raise Refusal(f"expected {least} or more, not {value}")
        return value

    return Kind(label, read)


def name(label: str, suggest: Suggest = lambda fight: ()) -> Kind:
    """Any name at all; the suggestions are only that."""
    return Kind(label, lambda word, fight: clean_name(word.text), suggest)


def choice(label: str, choices: tuple[str, ...]) -> Kind:
    return Kind(
        label, lambda word, fight: find(word.text, label.lower(), choices), lambda _: choices
    )


def text(label: str = "TEXT", suggest: Suggest = lambda fight: ()) -> Kind:
    def read(word: Word, fight: Fight) -> str:
        if not (words := one_line(word.text)):
            raise Refusal(f"{label} cannot be blank")
        return words

    return Kind(label, read, suggest)


def read_amount(word: Word, fight: Fight) -> Formula:
    formula = parse_dice(word.text)
    if isinstance(formula.root, int) and formula.root < 0:
        raise Refusal(f"an amount cannot be negative, as {formula.text} is")
    return formula


def _cost(word: Word, fight: Fight) -> Cost:
    if match := _TRAILING_COST.search(word.bare):
        return Cost(one_line(word.text[: match.start()]) or None, whole_number(match[1]))
    return Cost(clean_name(word.text))


def _moment(word: Word, fight: Fight) -> Moment:
    edge, anchor = word.partition(":") or (word, None)
    if anchor is None or fold(edge.text) not in ("start", "end"):
        raise Refusal(f"expected start:NAME or end:NAME, not {quoted(word.text)}")
    return Moment(
        kind="start" if fold(edge.text) == "start" else "end", at=NAME.read(anchor, fight)
    )


def _side(word: Word, fight: Fight) -> str:
    known = candidates(side_name(word.text), fight.roll_call.sides)
    return known[0] if len(known) == 1 else side_name(word.text)


def _path(word: Word, fight: Fight) -> Path:
    if not word.text.strip():
        raise Refusal("name a file")
    return Path(os.path.expanduser(word.text))  # noqa: PTH111 (Path.expanduser raises on ~nobody)


def _unique(names: Iterable[str]) -> list[str]:
    return list({fold(name): name for name in names}.values())


def known_conditions(fight: Fight) -> list[str]:
    held = (held.name for one in fight.combatants.values() for held in one.conditions)
    boosts_matter = resolution_of(fight).offers_prep
    usual = (
        (RULE_CONDITIONS, COMMON_CONDITIONS)
        if boosts_matter
        else (COMMON_CONDITIONS, RULE_CONDITIONS)
    )
    return _unique([*held, *usual[0], *usual[1]])


def known_counters(fight: Fight) -> list[str]:
    return _unique(
        [*INJURY_COUNTERS, *(name for one in fight.combatants.values() for name in one.counters)]
    )


def known_damage_types(fight: Fight) -> list[str]:
    types = [PHYSICAL, PSYCHIC]
    for sheet in (one.sheet for one in fight.combatants.values()):
        types += [*sheet.armor, *sheet.immune, *(attack.type for attack in sheet.attacks)]
    return _unique(types)


def known_gear(fight: Fight) -> list[str]:
    return _unique(item for one in fight.combatants.values() for item in one.gear)


def known_actions(fight: Fight, *, reaction: bool = False) -> Iterable[str]:
    if fight.setup.order_name == "picks":
        return () if reaction else BUDGET_ITEMS
    table = action_table(fight.setup.actions)
    return (name for name, action in table.items() if action.reaction in (reaction, None))


def known_reactions(fight: Fight) -> Iterable[str]:
    return known_actions(fight, reaction=True)


N = number()
POSITIVE = number(least=1)
AMOUNT = Kind("AMOUNT", read_amount)
DICE = Kind("DICE", lambda word, fight: parse_dice(word.text))
ACTION = Kind("ACTION [AP]", _cost, known_actions)
REACTION = Kind("ACTION [AP]", _cost, known_reactions)
MOMENT = Kind(
    "start|end:NAME",
    _moment,
    lambda fight: (f"{edge}:{name}" for edge in ("start", "end") for name in fight.by_name()),
)
SIDE = Kind(
    "SIDE",
    _side,
    lambda fight: _unique((*fight.roll_call.sides, HEROES, VILLAINS)),
)
PATH = Kind("PATH", _path)
ITEM = name("ITEM", known_gear)
