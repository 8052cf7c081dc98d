"""Healing, getting back up, and the GM's word on who is down."""

from collections.abc import Callable

from core import changes
from core.dice.notation import Formula
from core.dice.rolling import Rolled, roll
from core.errors import Refusal
from core.frozen import FrozenMap
from core.model import events
from core.model.combatant import Combatant
from core.model.sheet import INJURIES, WOUNDS
from core.model.wounds import TENDED
from core.play import Play
from core.rules import marks
from core.rules.harm import stamina_model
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
    if not stamina_model(play.fight).heals_the_dead:
        ids = tuple(one.id for one in with_stamina)
        with_stamina = those_who(play, ids, lambda one: not one.dead, "dead; use revive")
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


# Rest, between one fight and the next.


def rest(play: Play, who: tuple[int, ...], amount: Formula | None = None) -> None:
    """That much Stamina or all of it, and all else that comes back by itself. Wounds do not."""
    living = those_who(play, who, lambda one: not one.dead, "dead; revive comes first")
    if amount:
        those_who(play, who, lambda one: one.sheet.stamina, "no Stamina, so give no amount")
    rolled = roll(amount, play.dice_for("amount")) if amount else None
    logged = len(play.events)
    for one in living:
        _recover(play, one.id, rolled)
    if len(play.events) == logged:
        names = listed(one.name for one in living)
        play.log(events.Noted(text=f"A rest, with nothing to recover, for {names}", secret=True))


def _recover(play: Play, one_id: int, rolled: Rolled | None) -> None:
    for condition in play[one_id].conditions:
        if not condition.aura:
            changes.end_condition(play, one_id, condition, "cleared")
    one = play[one_id]
    if one.sheet.stamina and one.stress:
        missing = one.sheet.stamina - (one.stamina or 0)
        changes.heal(play, one_id, rolled or Rolled(str(missing), missing))
    if one.temp:
        ended = ("temporary Stamina", str(one.temp), "")
        play.log(events.Edited(who=events.who(play.update(one_id, temp=0)), changes=(ended,)))
    changes.return_armor(play, one_id)
    for name in dict.fromkeys((*one.used, *one.ready_at)):
        changes.recharge(play, one_id, name)
    # Faltering would be over by now, but a Death Roll is still to be made.
    due = tuple(roll for roll in play[one_id].due if roll.name != "Falter")
    play.update(one_id, used=FrozenMap(), due=due)
    if (injuries := one.counter(INJURIES)) > 0:
        marks.count(play, (one_id,), INJURIES, -injuries)
    # The Wounds stay, but under the pool they no longer give Hardships.
    untended = one.counter(WOUNDS) - one.counter(TENDED)
    if play.fight.setup.resolution.harm and untended > 0:
        marks.count(play, (one_id,), TENDED, untended)
    one = play[one_id]
    is_too_wounded = one.sheet.out_at is not None and one.counter(WOUNDS) >= one.sheet.out_at
    if one.out and one.stamina != 0 and not is_too_wounded:
        revive(play, (one_id,))
