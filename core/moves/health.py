"""Healing, getting back up, and the GM's word on who is down."""

from collections.abc import Callable

from core import changes
from core.dice.notation import Formula
from core.dice.rolling import Rolled, roll
from core.errors import Refusal
from core.model import events
from core.model.combatant import Combatant
from core.play import Play
from core.text import listed


def those_who(
    play: Play, ids: tuple[int, ...], fits: Callable[[Combatant], object], otherwise: str
) -> list[Combatant]:
    """The part of a group that a command can affect. Refuses when that is nobody."""
    if fitting := [play[one] for one in ids if fits(play[one])]:
        return fitting
    raise Refusal(f"{listed(play[one].name for one in ids)}: {otherwise}")


def heal(play: Play, who: tuple[int, ...], amount: Formula, temp: bool = False) -> None:
    with_stamina = those_who(
        play, who, lambda one: one.sheet.stamina, "no Stamina to heal; use count or revive"
    )
    rolled = roll(amount, play.dice_for("amount"))
    for one in with_stamina:
        if temp:
            changes.give_temp(play, one.id, rolled)
        else:
            changes.heal(play, one.id, rolled)


def give_armor(play: Play, who: tuple[int, ...], rolled: Rolled | None) -> None:
    """That much of each type, or all of it."""
    if rolled and rolled.pools:
        play.log(events.DiceRolled(rolled=rolled._replace(label="Armor"), secret=True))
    for one in who:
        if not changes.return_armor(play, one, max(0, rolled.total) if rolled else None):
            play.log(events.ArmorReturned(who=events.who(play[one]), changes=()))


def recover(play: Play, who: tuple[int, ...], amount: Formula | None = None) -> None:
    give_armor(play, who, roll(amount, play.dice_for("amount")) if amount else None)


def knock_out(play: Play, who: tuple[int, ...]) -> None:
    for one in who:
        changes.go_out(play, one)


def mark_dead(play: Play, who: tuple[int, ...]) -> None:
    for one in who:
        changes.die(play, one)


def revive(play: Play, who: tuple[int, ...]) -> None:
    for one in those_who(play, who, lambda one: one.out, "not Out"):
        changes.get_up(play, one.id, one.stamina or 0)
