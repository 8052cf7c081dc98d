"""The one kind of thing that happens by itself: a tick, a power's answer, or a trigger."""

from collections.abc import Callable
from typing import NamedTuple

from core.errors import Refusal
from core.model.events import Cause, TriggerFailed
from core.play import Play
from core.turns.orders import order_of


class Rule(NamedTuple):
    cause: Cause  # what it is, and whose
    do: Callable[[Play], object]
    chain: tuple[Cause, ...] = ()  # what led to it


def try_within(play: Play, what: str, do: Callable[[Play], object]) -> None:
    """If the rules refuse it, that takes back only this, and not the GM's whole step."""
    inner = play.within()
    try:
        do(inner)
    except Refusal as refusal:
        play.log(TriggerFailed(command=what, reason=refusal.reason, secret=True))
        return
    order_of(inner.fight).after_edits(inner)
    play.fight = inner.fight
    play.events += inner.events
    play.time_moved |= inner.time_moved
