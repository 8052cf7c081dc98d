"""The one place that decides what the players know."""

from collections import deque
from collections.abc import Iterator, Mapping
from itertools import islice

from core.errors import UnusableFile
from core.journal.store.history import History
from core.journal.store.tables import JournalPosition, Unreadable
from core.model.events import Event, Opened, RoundBegan
from core.model.fight import Fight, side_of
from core.names import stem
from core.players.figures import figures_of
from core.players.memory import Memory, remember, unseen_in, with_only_known
from core.players.short_names import short_names
from core.players.sightings import sightings, win_text
from core.players.view import PlayersView, Sighting
from core.rules.availability import next_in_initiative
from core.turns import picks, track
from core.turns.orders import order_of
from core.words.sheets import clock_text, turn_text

RECENT_LINES = 12
_UNDOS_KEPT = 30
_LEAST_LOOK_BACK = 40
_MOST_LOOK_BACK = 400
"""Steps that are read, beyond those of the recent lines, to find what was shown early."""


def project(
    history: History, lines: int | None = RECENT_LINES, *, name_kit: bool = False
) -> PlayersView:
    """With `name_kit`, the heroes' powers, gear and facts are named."""
    return Projector(lines).view(history, name_kit=name_kit)


class Projector:
    """Gives the same views as `project`, without reading the past again after a step or an undo."""

    def __init__(self, lines: int | None = RECENT_LINES) -> None:
        self._lines = lines
        self._place: JournalPosition | None = None
        self._memories: deque[Memory] = deque(maxlen=_UNDOS_KEPT)  # the last is the present's

    def view(self, history: History, *, name_kit: bool = False) -> PlayersView:
        if history.place != self._place:
            # A live view goes on past a damaged step. An export of the whole log is refused.
            self._catch_up(history if self._lines is None else history.skipping_damage())
            self._place = history.place
        return self.last_view(name_kit=name_kit)

    def last_view(self, *, name_kit: bool) -> PlayersView:
        """The view of the fight as it was last read. Its journal may have been closed since."""
        return _view(self._memories[-1], self._lines, name_kit)

    def _catch_up(self, history: History) -> None:
        was, place = self._place, history.place
        # Whatever changes the steps before the cursor takes more than one revision.
        if was and (place.identity, place.revision) == (was.identity, was.revision + 1):
            if place.cursor == was.cursor + 1:
                events = next(history.backwards()).events
                self._memories.append(remember(self._memories[-1], history.fight, events))
                return
            if place.cursor == was.cursor - 1 and len(self._memories) > 1:
                self._memories.pop()
                return
        memory = None
        for fight, events in reversed(list(_steps_that_matter(history, self._lines))):
            memory = remember(memory, fight, events)
        assert memory
        self._memories = deque([memory], maxlen=_UNDOS_KEPT)


def _steps_that_matter(
    history: History, lines: int | None
) -> Iterator[tuple[Fight, tuple[Event, ...]]]:
    """The steps of the recent lines, and earlier ones back to a round's start. Newest first."""
    fight, found, beyond = history.fight, 0, 0
    on_track = fight.setup.order_name == "track"
    for logged in history.backwards():
        yield fight, logged.events
        if logged.number == 0 or any(isinstance(event, Opened) for event in logged.events):
            return
        # Twice the lines, since some may be withheld until a hidden turn ends.
        if lines is None or found < 2 * lines:
            found += len(sightings(logged.events, (), {}))
        else:
            beyond += 1
            began = any(isinstance(event, RoundBegan) for event in logged.events)
            is_enough = began or (on_track and beyond >= _LEAST_LOOK_BACK)
            if beyond >= _MOST_LOOK_BACK or (is_enough and not _has_a_hidden_source(fight)):
                return
        try:
            fight = history.fight_at(logged.number - 1, known=(logged.number, fight))
        except Unreadable:
            raise
        except UnusableFile:
            if lines is None:
                raise
            return  # a damaged step costs the live view only its older lines


def _has_a_hidden_source(fight: Fight) -> bool:
    """Whether a condition comes from someone hidden. Only its start tells if the players know."""
    unseen = unseen_in(fight)
    return any(held.by in unseen for one in fight.combatants.afflicted() for held in one.conditions)


def _view(memory: Memory, lines: int | None, name_kit: bool) -> PlayersView:
    fight = with_only_known(memory.known, _under_aliases(memory.shown, memory.aliases))
    on_track = fight.setup.order_name == "track"
    heroes_first = sorted(
        fight.combatants.values(), key=lambda one: not one.is_hero or one.sheet.bystander
    )
    result = _result(fight)
    is_picking = not (order_of(fight).starts_turns or fight.clock.finished or result)
    return PlayersView(
        title=fight.setup.name,
        clock=f"Now: AP {memory.now}" if on_track else clock_text(fight),
        headline=result or _headline(fight),
        up_next="" if result else _up_next(fight),
        result=result,
        now=memory.now if on_track else None,
        order=_order(fight),
        stamina_label=fight.setup.terms("Stamina"),
        next_side=picks.side_to_pick(fight) if is_picking else None,
        sides=tuple(dict.fromkeys(side_of(fight, one) for one in heroes_first)),
        figures=figures_of(fight, memory.now, name_kit=name_kit),
        short_names=short_names(tuple(sorted({stem(name) for name in fight.by_name()}))),
        log=tuple(islice(_newest_first(memory, name_kit), lines))[::-1],
    )


def _order(fight: Fight) -> tuple[str, ...]:
    standing = order_of(fight).standing(fight)
    everyone = (fight.combatants[one] for one in standing.order if standing.round)
    return tuple(one.name for one in everyone if not one.dead)


def _under_aliases(fight: Fight, aliases: Mapping[int, str]) -> Fight:
    combatants = fight.combatants
    for key in aliases.keys() & combatants.keys():
        one = combatants[key]
        combatants = combatants.plus(key, one.but(sheet=one.sheet.but(name=aliases[key])))
    return fight.but(combatants=combatants)


def _newest_first(memory: Memory, name_kit: bool) -> Iterator[Sighting]:
    told = memory.told
    while told:
        lines = sightings(told.events, memory.unseen, memory.aliases, name_kit=name_kit)
        yield from reversed(lines)
        told = told.earlier


def _headline(fight: Fight) -> str:
    text = turn_text(fight)
    # A name keeps its own spelling.
    return text if text.endswith("'s turn") else text.capitalize()


def _result(fight: Fight) -> str:
    """Who has won. Being the last side standing counts only once the GM has finished the fight.

    Until then, saying so or not would tell whether anyone is hidden or still to come.
    """
    if fight.clock.winner:
        return win_text(fight.clock.winner)
    standing = fight.sides_standing()
    has_losers = any(one.out and one.side not in standing for one in fight.combatants.values())
    if fight.clock.finished and has_losers and len(standing) == 1:
        return win_text(standing.pop())
    return ""


def _up_next(fight: Fight) -> str:
    if fight.clock.finished:
        return ""
    if fight.setup.order_name == "track":
        following = [one for one in track.in_order(fight)[1:] if one.is_able]
        return f"Next: {following[0].name}" if following else ""
    if fight.clock.active is None:
        return ""
    if order_of(fight).starts_turns:
        return f"Next: {one.name}" if (one := next_in_initiative(fight)) else ""
    for budget in fight.clock.budgets:
        mate = fight.combatants[budget.id]
        if mate.id != fight.clock.active and mate.is_able and not budget.action:
            return f"Next: {mate.name}"
    return f"Next: {picks.side_to_pick(fight) or f'round {fight.clock.round + 1}'}"
