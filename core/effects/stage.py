"""Starts a step in which ticks, arrivals and triggers happen as they come due.

Every step of a real fight, and of a forecast, starts here.
"""

from core.commands.trigger_checks import check_triggers
from core.dice.rolling import Dice
from core.effects.ticks import tick
from core.effects.triggers import fire_those_due
from core.model.encounter import Encounter
from core.model.fight import Fight
from core.play import News, Play
from core.rules.arrivals import admit_those_due
from core.rules.opening import open_fight
from core.turns.orders import order_of
from core.turns.timers import release_grips


def _run_what_is_due(play: Play, news: News) -> None:
    if news == "round":
        tick(play)
        return
    if play.fight.waiting or play.fight.triggers or play.fight.clock.wins:
        admit_those_due(play)
        fire_those_due(play)
    if play.fight.combatants.lineup.afflicted:
        release_grips(play)


def new_play(fight: Fight, dice: Dice, *, force: bool = False) -> Play:
    play = Play(fight, dice, force=force)
    play.listener = _run_what_is_due
    return play


def opening_play(encounter: Encounter, dice: Dice) -> Play:
    """The first step of a fight, with whatever its script does at once."""
    play = open_fight(encounter, dice)
    check_triggers(play, encounter)
    opened = play.fight
    # A trigger that was already waiting in a saved fight has had its chance to fire.
    play.listener, play.before = (
        _run_what_is_due,
        opened if encounter.state else opened.but(triggers=()),
    )
    play.announce("change")
    if play.fight is not opened:
        order_of(play.fight).settle(play)
    return play
