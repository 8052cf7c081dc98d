"""One fight, played to its end through the real rules."""

from typing import NamedTuple

from core.attacks.declaration import Declaration
from core.attacks.resolver import attack
from core.dice.rolling import Dice
from core.forecast.tactics import Tactics
from core.model.fight import Fight
from core.moves import cast, health, prep
from core.play import Play
from core.turns.orders import conclude, order_of

MOST_ROUNDS = 100


class Outcome(NamedTuple):
    winner: str | None
    rounds: int
    went_out: frozenset[int]


def play_out(fight: Fight, dice: Dice, tactics: Tactics, *, roll_initiative: bool) -> Outcome:
    order, first_round = order_of(fight), fight.clock.round
    if roll_initiative:
        play = Play(fight, dice)
        for one in fight.combatants:
            cast.roll_initiative(play, one)
        fight = play.fight
    went_out: set[int] = set()
    stuck: set[int] = set()  # those who could do nothing, since anyone last could
    last_round = first_round
    while True:
        play = Play(fight, dice)
        fallen = [one for one in fight.combatants.values() if one.out]
        went_out.update(one.id for one in fallen)
        if rising := [one for one in fallen if one.drama and not (one.dead or one.sheet.object)]:
            health.second_wind(play, rising[0].id)
        elif len(standing := fight.sides_standing()) <= 1:
            return Outcome(
                min(standing, default=None), last_round - first_round + 1, frozenset(went_out)
            )
        elif fight.clock.round - first_round >= MOST_ROUNDS or (
            stuck and all(one.id in stuck for one in fight.combatants.values() if one.can_act)
        ):
            return Outcome(None, last_round - first_round + 1, frozenset(went_out))
        elif (active := order.standing(fight).active) is None:
            order.take_turn(play, order.up_next(fight)[0].id)
        elif not order.has_action(fight, play[active]):
            order.give_up_turn(play)
        elif (choice := tactics.choose(fight, play[active])) is None:
            stuck.add(active)
            order.give_up_turn(play)
        else:
            stuck.clear()
            last_round = fight.clock.round
            if isinstance(choice, Declaration):
                attack(play, choice)
            else:
                prep.tag(play, choice)
        fight = conclude(play)
