"""The turn orders by name, and what every step owes to whichever one is in use."""

from collections.abc import Iterator
from contextlib import contextmanager

from core.model.events import Decided
from core.model.fight import Fight
from core.play import Play
from core.turns import timers
from core.turns.initiative import Initiative
from core.turns.picks import Picks
from core.turns.protocol import TurnOrder
from core.turns.track import Track

ORDERS: dict[str, TurnOrder] = {order.name: order for order in (Picks(), Track(), Initiative())}


def order_of(fight: Fight) -> TurnOrder:
    return ORDERS[fight.setup.order_name]


def _log_decision(play: Play) -> None:
    fight, before = play.fight, play.before
    if fight.clock.winner != before.clock.winner:
        play.log(Decided(side=fight.clock.winner, by_trigger=True))
    elif fight.has_the_lineup_of(before):
        return
    elif fight.is_decided() and not fight.clock.winner and len(before.sides_standing()) > 1:
        play.log(Decided(side=fight.winner()))


def conclude(play: Play) -> Fight:
    """Finishes a step, and gives the fight that results."""
    play.is_unsettled = True
    while play.is_unsettled:
        play.announce("change")
        play.is_unsettled = False
        play.fight = play.fight.with_rivals_marked()
        order_of(play.fight).settle(play)
    if play.offers or play.fight.clock.offers:
        play.set_clock(offers=tuple(dict.fromkeys(play.offers)))
    _log_decision(play)
    play.set_clock(steps=play.fight.clock.steps + 1)
    return play.fight


# Taking a whole turn while the order gives it to someone else.


@contextmanager
def turn_of(play: Play, actor: int | None) -> Iterator[None]:
    """What is done in here is done in that one's turn. With None, the order decides."""
    order = order_of(play.fight)
    if actor is None or actor == order.active(play.fight):
        yield
    elif isinstance(order, Picks):
        order.pick(play, actor)
        yield
    else:
        order.catch_up(play)
        first = order.active(play.fight)
        if first != actor:
            whose = "nobody's" if first is None else f"{play[first].name}'s"
            play.break_order(f"it is {whose} turn, not {play[actor].name}'s")
            if actor not in play.fight.clock.started:
                timers.turn_edge(play, "start", actor)
            play.set_clock(cutting_in=actor)
        yield
        play.set_clock(cutting_in=None)
