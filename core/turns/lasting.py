"""Conditions that the turn orders themselves begin and end."""

from core import changes
from core.model.combatant import AIMING, Condition, Moment
from core.play import Play


def hangs_on_a_turn(moment: Moment) -> bool:
    return moment.kind in ("start", "end")


def begin_aiming(play: Play, aimer: int, ap: int = 0) -> None:
    held = play[aimer].condition(AIMING)
    changes.begin_condition(play, aimer, Condition(name=AIMING, ap=ap + (held.ap if held else 0)))


def release_grips(play: Play) -> None:
    """Of those who have gone Out, or left."""
    everyone = play.fight.combatants
    for one in everyone.afflicted():
        for held in one.conditions:
            holder = everyone.get(held.by or 0)
            if held.grip and (holder is None or holder.out):
                changes.end_condition(play, one.id, held, "let-go")
