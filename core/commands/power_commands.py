"""`use`: a power, or an attack, by its name."""

from collections.abc import Iterable
from typing import Any

from core.commands import kinds
from core.commands.attack_commands import ATTACK_OPTIONS, make_attack
from core.commands.registry import Command, Kind, option, positional
from core.commands.who import WHO
from core.dice.notation import Formula
from core.errors import Refusal
from core.model.fields import clean_name
from core.model.fight import Fight
from core.model.sheet import find_usable
from core.model.usable import Power
from core.play import Play
from core.rules import powers
from core.rules.acting import acting_now, actor_of
from core.text import listed
from core.turns.protocol import NO_COST


def _usables(fight: Fight) -> Iterable[str]:
    actor = acting_now(fight)
    return (usable.name for usable in (*actor.sheet.powers, *actor.sheet.attacks)) if actor else ()


def _use(
    play: Play, name: str, on: tuple[int, ...] = (), amount: Formula | None = None, **options: Any
) -> None:
    usable = find_usable(actor_of(play.fight, options.get("by")).sheet, name)
    if isinstance(usable, Power):
        _use_power(play, usable, on, amount, options)
        return
    if not on:
        raise Refusal(f"{usable.name} is an attack, so it needs a target: add on=WHO")
    if "weapon" in options or (amount and "damage" in options):
        raise Refusal("give the attack and its damage once each")
    if amount:
        options["damage"] = amount
    make_attack(play, {"targets": on, "weapon": usable.name, **options})


def _use_power(
    play: Play, power: Power, on: tuple[int, ...], amount: Formula | None, options: dict[str, Any]
) -> None:
    for_attacks = options.keys() - {"by", "cost", "ap", "secret"}
    if unused := dict.fromkeys(arg.name for arg in ATTACK_OPTIONS if arg.key in for_attacks):
        raise Refusal(f"{power.name} needs no roll, and does not take {listed(unused, 'or')}")
    cost = options.pop("cost", NO_COST)
    if "ap" in options:
        cost = cost._replace(ap=options.pop("ap"))
    powers.use_power(play, power, on, amount=amount, cost=cost, **options)


COMMANDS = (
    Command(
        "use",
        "Use a power, on its owner unless you say. With an attack's name, it is attack.",
        _use,
        (
            positional(
                "name", Kind("POWER", lambda word, _: clean_name(word.text), _usables), greedy=True
            ),
            option("on", WHO, "Whom it is used on."),
            option("amount", kinds.AMOUNT, "The table's own roll, in place of the power's dice."),
            *ATTACK_OPTIONS,
        ),
        "use mend on=rook amount=5",
    ),
)
