"""Armor that comes back."""

from core import changes
from core.play import Play


def regenerate(play: Play, rounds: int) -> None:
    for one in map(play.__getitem__, play.fight.combatants.lineup.regenerating):
        if not one.dead:
            changes.return_armor(play, one.id, one.sheet.regeneration * rounds, regenerated=True)
