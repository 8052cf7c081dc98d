"""The options that bring the table's own rolls into a command, and keeping them with a step."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Any

from core.commands.parser import Call
from core.dice.notation import Formula

ROLLS = (
    ("roll", "total"),
    ("vs", "vs-total"),
    ("d4",),
    ("d6",),
    ("amount",),
    ("death",),
    ("falter",),
)
"""Each roll, with the options that can give it."""
FACES = ("roll", "vs", "d4", "d6")
"""Options whose faces are also among a step's dice, and so are kept if the option is dropped."""
_FOR_EACH_TARGET = ("vs", "vs-total")

Rolls = dict[str, Any]
"""An option's name, to its value as the parser gives it."""


def _key(name: str) -> str:
    return name.replace("-", "_")


def rolls_in(call: Call) -> Rolls:
    args = call.command.args_by_key
    given = (name for options in ROLLS for name in options if _key(name) in call.arguments)
    rolls = {
        name: call.arguments[_key(name)] for name in given if args[_key(name)].role == "option"
    }
    return {name: value for name, value in rolls.items() if _is_a_roll(name, value)}


def _is_a_roll(name: str, value: object) -> bool:
    if isinstance(value, Formula):
        return not value.dice
    return name != "vs" or isinstance(value, tuple)  # a lone number there is a difficulty


def targets_of(call: Call) -> tuple[int, ...]:
    targets: tuple[int, ...] = call.arguments.get("targets") or call.arguments.get("on") or ()
    return targets


def with_rolls(call: Call, rolls: Rolls) -> Call:
    """The call with those options set. A value of None takes its option out."""
    arguments = call.arguments | {_key(name): value for name, value in rolls.items()}
    return call._replace(
        arguments={key: value for key, value in arguments.items() if value is not None}
    )


def for_other_targets(rolls: Rolls, were: list[int], are: list[int]) -> Rolls:
    """Each defender keeps their own roll, and one who is no longer attacked passes theirs on."""
    fitted = dict(rolls)
    for name in rolls.keys() & _FOR_EACH_TARGET:
        values = rolls[name]
        if were == are or len(were) == len(are) == 1:
            continue
        if len(values) == 1:
            values *= len(were)
        if len(values) != len(were) or not are:
            fitted[name] = None
            continue
        own = dict(zip(were, values, strict=True))
        passed_on = iter([value for one, value in own.items() if one not in are])
        values = tuple(own[one] if one in own else next(passed_on, None) for one in are)
        fitted[name] = values if any(value is not None for value in values) else None
    return fitted


def carried_over(old: Call, new: Call) -> Rolls:
    """The old command's rolls, less those that the new one cannot take or gives anew."""
    if old.command is not new.command and not (targets_of(old) and targets_of(new)):
        return {}
    rolls, offered = rolls_in(old), {arg.name: arg.key for arg in new.command.with_role("option")}
    if "reaction" in old.arguments and "reaction" not in new.arguments:
        rolls.pop("vs-total", None)  # it was the total of that reaction
    carried: Rolls = {}
    for options in ROLLS:
        if not any(offered.get(name) in new.arguments for name in options):
            carried |= {name: rolls[name] for name in options if name in rolls and name in offered}
    return carried


def fewer_and_fewer(options: Iterable[str]) -> Iterator[Rolls]:
    """Every way to take some of those options out, beginning with none."""
    names = list(options)
    for size in range(len(names) + 1):
        for chosen in combinations(names, size):
            yield dict.fromkeys(chosen)
