"""What the GM marks on a combatant: a stance, Drama Points and counters."""

from core import changes
from core.model.combatant import Combatant
from core.model.fields import Stance, bounded
from core.model.sheet import INJURIES, INJURY_COUNTERS, WOUNDS
from core.names import exactly
from core.play import Play
from core.text import fold
from core.turns.orders import order_of


def take_stance(play: Play, who: tuple[int, ...], stance: Stance) -> None:
    order = order_of(play.fight)
    for one in who:
        late = play.fight.clock.begun and not order.is_acting(play.fight, play[one])
        changes.take_stance(play, one, stance, out_of_turn=late)


def _is_a_harm(play: Play, counter: str) -> bool:
    return play.fight.setup.counts_wounds and exactly(counter, INJURY_COUNTERS) is not None


def count(
    play: Play,
    who: tuple[int, ...],
    counter: str,
    n: int,
    by: Combatant | None = None,
    cause: str = "",
) -> None:
    for one in map(play.__getitem__, who):
        name = exactly(counter, one.counters) or counter
        before = one.counters.get(name, 0)
        total = bounded(before + n)
        if total < min(0, before) and _is_a_harm(play, name):
            # Below 0, the next one that they took would count for nothing.
            total = 0
        changes.set_counter(play, one.id, name, total, by, cause)
        out_at, is_wound = one.sheet.out_at, n > 0 and fold(name) == fold(WOUNDS)
        if is_wound and out_at and total >= out_at and not one.out:
            play.update(one.id, due=())
            changes.go_out(play, one.id)


def mend_injuries(play: Play, one: int, amount: int, by: Combatant | None) -> None:
    """What healing does for someone who takes Injuries: one Injury for each point."""
    if (mended := min(amount, play[one].counter(INJURIES))) > 0:
        count(play, (one,), INJURIES, -mended, by)
