"""Small things that the GM marks on a combatant, or in the log."""

from core.dice import rolling
from core.dice.notation import Formula
from core.model import events
from core.model.combatant import Combatant
from core.model.fields import bounded
from core.model.sheet import Stance
from core.moves.acting import acting_now
from core.names import exactly
from core.play import Play
from core.turns.orders import order_of

DRAMA_POINTS = "Drama Points"


def take_stance(play: Play, who: tuple[int, ...], stance: Stance) -> None:
    order = order_of(play.fight)
    for one in who:
        taker = play.update(one, stance=stance)
        late = play.fight.clock.begun and not order.is_acting(play.fight, taker)
        play.log(events.StanceTaken(who=events.who(taker), stance=stance, out_of_turn=late))


def add_drama(play: Play, who: tuple[int, ...], n: int) -> None:
    for one in map(play.__getitem__, who):
        if one.drama + n < 0:
            play.break_rule(f"{one.name} has {one.drama} Drama, not {-n}")
        after = bounded(max(0, one.drama + n))
        play.update(one.id, drama=after)
        play.log(
            events.Counted(who=events.who(one), counter=DRAMA_POINTS, before=one.drama, after=after)
        )


def count(
    play: Play, who: tuple[int, ...], counter: str, n: int, by: Combatant | None = None
) -> None:
    for one in map(play.__getitem__, who):
        name = exactly(counter, one.counters) or counter
        before = one.counters.get(name, 0)
        play.update(one.id, counters=one.counters.plus(name, bounded(before + n)))
        play.log(
            events.Counted(
                who=events.who(one),
                counter=name,
                before=before,
                after=before + n,
                by=events.who(by) if by else None,
            )
        )


def hide(play: Play, who: tuple[int, ...], until_acts: bool = False) -> None:
    for one in who:
        hidden = events.who(play.update(one, hidden="until-acts" if until_acts else True))
        play.log(events.StatusChanged(who=hidden, status="lurking" if until_acts else "hidden"))


def reveal(play: Play, who: tuple[int, ...]) -> None:
    for one in who:
        # Those in plain view are passed by, or their line would say that something was hidden.
        if play[one].hidden or len(who) == 1:
            seen = events.who(play.update(one, hidden=False))
            play.log(events.StatusChanged(who=seen, status="revealed"))


def note(play: Play, text: str) -> None:
    play.log(events.Noted(text=text, secret=True))


def roll(play: Play, dice: Formula, secret: bool = False) -> None:
    actor = acting_now(play.fight)
    # A roll out of nowhere would give away whoever is acting unseen.
    unseen_turn = actor is not None and bool(actor.hidden)
    play.log(events.DiceRolled(rolled=rolling.roll(dice, play.dice), secret=secret or unseen_turn))
