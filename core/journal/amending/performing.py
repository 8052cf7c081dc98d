"""Plays one command, in the same way for the first time as for any later one."""

from functools import lru_cache

from core.commands.parser import Call, run_call
from core.dice.rolling import Throws, dice_from
from core.effects.queue import new_play
from core.journal.store.coding import encode
from core.journal.store.tables import to_json
from core.model.events import Triggered
from core.model.fight import Fight
from core.model.triggers import Trigger
from core.play import News, Play
from core.turns.orders import conclude, turn_of

ENTRY = "entry"
"""The occasion of what a newcomer rolls, whatever brings them in."""
_ON_ENTRY = ("initiative", "stamina")


def perform(call: Call, fight: Fight, throws: Throws) -> Play:
    play = new_play(fight, throws.dice, force=call.force)
    play.throws = throws
    throws.occasion_of = _Occasions(play).of
    with turn_of(play, call.turn):
        run_call(play, call)
    conclude(play)
    return play


def in_the_turn_of(fight: Fight, actor: int) -> Fight:
    """The fight as a command with `turn=` finds it, for planning that command."""
    play = Play(fight, dice_from(""), force=True)
    with turn_of(play, actor):
        return play.fight


@lru_cache(maxsize=1)
def trigger_occasion(trigger: Trigger) -> str:
    """A trigger has no id, so it is known by its stored form, which no release changes."""
    return f"trigger {to_json(encode(trigger))}"


class _Occasions:
    """Tags each die with its cause, if that is a tick, a trigger or an entry."""

    def __init__(self, play: Play) -> None:
        self._play, self._before, self._script = play, play.fight, play.listener
        self._under_way: list[tuple[Play, News]] = []
        play.listener = self._listen

    def _listen(self, play: Play, news: News, whose_turn: int) -> None:
        assert self._script
        self._under_way.append((play, news))
        try:
            self._script(play, news, whose_turn)
        finally:
            self._under_way.pop()

    def of(self, purpose: str, roller: int) -> str:
        is_new = roller >= self._before.roll_call.next_id
        if is_new and purpose in _ON_ENTRY and self._play.fight.source is self._before.source:
            return ENTRY
        if not self._under_way:
            return ""
        play, news = self._under_way[-1]
        if news in ("round", "start", "end"):
            return f"round {play.fight.clock.round}"
        if news == "acted":
            return ""
        fired = [event.trigger for event in self._play.events if isinstance(event, Triggered)]
        return trigger_occasion(fired[-1]) if fired else ""
