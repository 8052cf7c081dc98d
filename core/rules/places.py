"""Going from place to place, and out of the scene."""

from collections.abc import Iterable
from typing import Literal

from core import changes
from core.errors import Refusal
from core.model.arrival_times import GONE
from core.model.combatant import Combatant
from core.model.events import Edited
from core.model.fight import Fight
from core.model.places import LimitedAsset, Place, asset_name
from core.play import Play
from core.rules import acting
from core.text import listed
from core.turns import picks, timers
from core.turns.orders import order_of
from core.turns.protocol import Cost

_MOVE = Cost("move")


def move(play: Play, who: tuple[int, ...], place: str) -> None:
    """It costs the Move of whoever is acting, and anyone else nothing."""
    order = order_of(play.fight)
    if not (going := [one for one in who if play[one].place != place]):
        raise Refusal(f"{listed(play[one].name for one in who)}: already at {place}")
    paying = [one for one in going if order.is_acting(play.fight, play[one])]
    if paying:
        acting.begin_action(play)
    for one in paying:
        order.act(play, one, _MOVE)
    changes.move(play, going, place)
    if paying:
        acting.end_action(play, paying[0])


def way_to(attacker: Combatant, targets: Iterable[Combatant]) -> str | None:
    """Where a melee attack on them would take the attacker, if anywhere."""
    places = [one.place for one in targets if one.id != attacker.id]
    if attacker.place is None or None in places or attacker.place in places:
        return None
    return next(iter(places), None)


def close_in(play: Play, attacker: Combatant, targets: list[Combatant], *, in_turn: bool) -> None:
    """For a melee attack, which can only be made where its targets are."""
    if place := way_to(attacker, targets):
        budget = picks.budget_of(play.fight, attacker.id) if in_turn else None
        if budget and not budget.moves:
            order_of(play.fight).act(play, attacker.id, _MOVE)
        else:
            why = "has no Move left" if budget else "must move there first"
            play.break_rule(f"{targets[0].name} is at {place}, and {attacker.name} {why}")
        changes.move(play, [attacker.id], place)
    if far := [one for one in targets if not play[attacker.id].is_with(one)]:
        play.break_rule(f"a melee attack reaches one place, and {far[0].name} is at {far[0].place}")


def set_place(play: Play, name: str, place: Place, told: tuple[tuple[str, str, str], ...]) -> None:
    setup = play.fight.setup
    play.fight = play.fight.but(setup=setup.but(places=setup.places.plus(name, place)))
    play.kept_up = None  # what it inflicts may have changed
    play.log(Edited(changes=told))


def remove_place(play: Play, name: str) -> None:
    """Those who were there have no place."""
    setup = play.fight.setup
    play.fight = play.fight.but(setup=setup.but(places=setup.places.minus(name)))
    for one in play.fight.with_waiting().combatants.values():
        if one.place == name:
            play.update(one.id, place=None)
    play.log(Edited(changes=(("place", name, ""),)))


def leave(play: Play, who: tuple[int, ...], how: Literal["fled", "rescued"] | None = None) -> None:
    order, taken = order_of(play.fight), play.fight.clock.turns_taken
    ways = {one: how or ("rescued" if play[one].sheet.bystander else "fled") for one in who}
    # The fallen are carried off only at the GM's word, and not with a side that runs away.
    if play.is_within or (who[1:] and not how):
        who = tuple(one for one in who if ways[one] == "rescued" or not play[one].out)
    if not who:
        raise Refusal("those who are Out do not flee")
    for one in who:
        if ways[one] == "fled" and not play[one].out and (reason := play[one].why_no_move):
            play.break_rule(reason)
        order.leave(play, one)
        changes.leave_the_scene(play, one, ways[one])
    play.set_clock(turns_taken=taken)  # so that coming back gives nobody a second turn
    timers.anchors_left(play, set(who).__contains__)


def come_back(play: Play, who: tuple[int, ...]) -> None:
    if not (gone := [one for one in who if play[one].arrives in GONE]):
        raise Refusal(f"{listed(play[one].name for one in who)}: has not left")
    ap = order_of(play.fight).entry_ap(play.fight)
    for one in gone:
        changes.come_back(play, one, ap)


def assets_of(fight: Fight, place: str | None) -> dict[str, int | None]:
    """The encounter's and that place's, each with the uses that it has left, if it has a limit."""
    found: dict[str, int | None] = {}
    for where in dict.fromkeys((None, place)):
        for asset in fight.setup.places[where].assets if where else fight.setup.assets:
            found[asset_name(asset)] = None
            if isinstance(asset, LimitedAsset):
                found[asset.name] = max(0, asset.uses - fight.clock.tagged.get(asset.name, 0))
    return found


def assets_at_hand(fight: Fight, one: Combatant) -> list[str]:
    """Someone who has no place can reach those of every place."""
    places = [one.place] if one.place else [None, *fight.setup.places]
    assets = (pair for place in places for pair in assets_of(fight, place).items())
    return list(dict.fromkeys(name for name, left in assets if left != 0))
