"""Keeping combatants from the players' view."""

from core import changes
from core.model import events
from core.moves import naming
from core.play import Play


def hide(play: Play, who: tuple[int, ...], until_acts: bool = False) -> None:
    for one in who:
        changes.hide(play, one, until_acts=until_acts)


def reveal(play: Play, who: tuple[int, ...]) -> None:
    hidden = [one for one in who if play[one].hidden]
    for one in hidden:
        play.update(one, hidden=False)
    naming.come_into_view(play, hidden)
    # Those in plain view get no public line, which would say that something was hidden.
    for one in hidden if len(who) > 1 else who:
        seen = events.who(play[one])
        play.log(events.StatusChanged(who=seen, status="revealed", secret=one not in hidden))
