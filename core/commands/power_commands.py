"""`use`: a power, or an attack, by its name."""

from collections.abc import Iterable
from typing import Any

from core.attack.declaration import Declaration
from core.commands import kinds
from core.commands.attack_commands import ATTACK_OPTIONS, attack_with, make_attack
from core.commands.registry import Command, Kind, option, positional
from core.commands.who import TARGETS
from core.commands.words import as_word
from core.dice.notation import Formula
from core.errors import Refusal
from core.model.combatant import Combatant
from core.model.fields import clean_name
from core.model.fight import Fight
from core.model.sheet import find_usable
from core.model.usable import Power
from core.play import Play
from core.powers import using
from core.rules.acting import acting_now, actor_of
from core.text import fold, listed
from core.turns.protocol import NO_COST


def _usables(fight: Fight) -> Iterable[str]:
    actor = acting_now(fight)
    return (
        (usable.name for usable in (*actor.sheet_now.powers, *actor.sheet_now.attacks))
        if actor
        else ()
    )


def user_of(fight: Fight, name: str, by: int | None) -> Combatant:
    """An offer is its owner's, whoever's turn it is."""
    owners = {offer.owner for offer in fight.clock.offers if fold(offer.power) == fold(name)}
    return actor_of(fight, owners.pop() if by is None and len(owners) == 1 else by)


def _use(
    play: Play, name: str, on: tuple[int, ...] = (), amount: Formula | None = None, **options: Any
) -> None:
    user = user_of(play.fight, name, options.get("by"))
    usable = find_usable(user.sheet_now, name)
    if isinstance(usable, Power):
        _use_power(play, user, usable, on, amount, options)
        return
    if not on:
        raise Refusal(f"{usable.name} is an attack, so it needs a target: add on=WHO")
    if "weapon" in options or (amount and "damage" in options):
        raise Refusal("give the attack and its damage once each")
    if amount:
        options["damage"] = amount
    make_attack(play, {"targets": on, "weapon": usable.name, **options})


def _use_power(
    play: Play,
    user: Combatant,
    power: Power,
    on: tuple[int, ...],
    amount: Formula | None,
    options: dict[str, Any],
) -> None:
    """The options of an attack are for the one that the power makes, if it makes one."""
    by, secret = options.pop("by", None), options.pop("secret", False)
    cost = NO_COST
    if not power.when:
        cost = options.pop("cost", NO_COST)
        cost = cost._replace(ap=options.pop("ap", cost.ap))
    unused = dict.fromkeys(arg.name for arg in ATTACK_OPTIONS if arg.key in options)
    if unused and not power.strike:
        raise Refusal(f"{power.name} needs no roll, and does not take {listed(unused, 'or')}")

    def strike(play: Play, plain: Declaration) -> None:
        aim = {"targets": plain.targets, "by": plain.by, "weapon": plain.weapon, "secret": secret}
        attack_with(play, {**aim, **options})

    use = using.Use(amount, secret, strike)
    if power.guard:
        guarded = f"taken-by={as_word(user.name)}"
        raise Refusal(f"{power.name} comes before the roll: give the attack {guarded}")
    if power.when:
        using.take_offer(play, user, power, on, use)
    else:
        using.use_power(play, power, on, by=by, cost=cost, use=use)


COMMANDS = (
    Command(
        "use",
        "Use a power, or take its offer. With an attack's name, it is attack.",
        _use,
        (
            positional(
                "name", Kind("POWER", lambda word, _: clean_name(word.text), _usables), greedy=True
            ),
            option("on", TARGETS, "Whom it is used on."),
            option(
                "amount", kinds.TABLE_ROLL, "The table's own roll, in place of the power's dice."
            ),
            *ATTACK_OPTIONS,
        ),
        "use mend on=rook amount=5",
    ),
)
