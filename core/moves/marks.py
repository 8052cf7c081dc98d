"""What the GM marks on a combatant: a stance, Drama Points and counters."""

from core import changes
from core.model.combatant import Combatant
from core.model.fields import bounded
from core.model.sheet import INJURY_COUNTERS, WOUNDS, Stance
from core.moves.availability import game_counts_wounds
from core.names import exactly
from core.play import Play
from core.text import fold
from core.turns.orders import order_of

DRAMA_POINTS = changes.DRAMA_POINTS


def take_stance(play: Play, who: tuple[int, ...], stance: Stance) -> None:
    order = order_of(play.fight)
    for one in who:
        late = play.fight.clock.begun and not order.is_acting(play.fight, play[one])
        changes.take_stance(play, one, stance, out_of_turn=late)


def add_drama(play: Play, who: tuple[int, ...], n: int) -> None:
    for one in map(play.__getitem__, who):
        if one.drama + n < 0:
            play.break_rule(f"{one.name} has {one.drama} Drama, not {-n}")
        changes.set_drama(play, one.id, bounded(max(0, one.drama + n)))


def _is_a_harm(play: Play, counter: str) -> bool:
    return game_counts_wounds(play.fight) and exactly(counter, INJURY_COUNTERS) is not None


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
