"""The one place that decides what the players know."""

from collections.abc import Iterator
from itertools import chain, islice

from core.dice.rolling import dice_from
from core.frozen import FrozenMap
from core.model.combatant import Combatant
from core.model.events import Event, Opened
from core.model.fight import Fight
from core.model.sheet import INJURY_COUNTERS
from core.names import exactly
from core.play import Play
from core.players.sightings import sighting
from core.players.view import Band, Figure, HeroNumbers, PlayersView, band_of
from core.storage.history import History
from core.turns import picks
from core.turns.orders import order_of
from core.turns.protocol import Standing
from core.words.sheets import clock_text, turn_text

RECENT_LINES = 12


def project(history: History, lines: int | None = RECENT_LINES) -> PlayersView:
    fight, step = history.fight, history.place.cursor
    unseen = {one.id for one in fight.combatants.values() if one.hidden}
    unseen |= set(fight.roll_call.left_hidden)
    # A picked turn of someone hidden has not happened yet, as far as the players can tell.
    while step > 0 and fight.clock.budgets and fight.clock.active in unseen:
        fight, step = history.fight_at(step - 1, known=(step, fight)), step - 1
    as_if = Play(_without(fight, unseen), dice_from(""))
    if order_of(fight).standing(as_if.fight).active is None:
        # When only the hidden have turns left, a round that did not end would betray them.
        order_of(fight).settle(as_if)
    visible, standing = as_if.fight, order_of(fight).standing(as_if.fight)
    events = chain(reversed(as_if.events), _newest_first(history, step))
    seen = filter(None, (sighting(event, unseen) for event in events))
    places = {one: place for place, one in enumerate(standing.order)}
    cast = sorted(visible.combatants.values(), key=lambda one: places.get(one.id, len(places)))
    return PlayersView(
        title=visible.setup.name,
        clock=clock_text(visible),
        headline=_capitalised(turn_text(visible), standing),
        figures=tuple(_figure(visible, one, standing) for one in cast),
        log=tuple(islice(seen, lines))[::-1],
    )


def _capitalised(text: str, standing: Standing) -> str:
    """A name keeps its own spelling."""
    return text if standing.active is not None and text != "finished" else text.capitalize()


def _without(fight: Fight, unseen: set[int]) -> Fight:
    """The fight as it would be if the hidden were not in it."""
    seen = FrozenMap(
        (one.id, one) for one in fight.combatants.values() if not (one.hidden or one.id in unseen)
    )
    active = fight.clock.active if fight.clock.active in seen else None
    return fight.but(combatants=seen, clock=fight.clock.but(active=active, now=0))


def _band(one: Combatant) -> Band:
    if one.out:
        return "Out"
    if one.stamina is not None and one.sheet.stamina is not None:
        return band_of(one.stamina, one.sheet.stamina)
    injured = any(
        held > 0 and exactly(name, INJURY_COUNTERS) for name, held in one.counters.items()
    )
    return "hurt" if injured else "unhurt"


def _figure(fight: Fight, one: Combatant, standing: Standing) -> Figure:
    numbers = None
    if one.is_hero:
        numbers = HeroNumbers(
            stamina=one.stamina,
            max_stamina=one.sheet.stamina,
            armor=tuple(
                (kind, one.armor[kind], full) for kind, full in one.sheet.armor.items() if full
            ),
            drama=one.drama,
            stance=one.stance,
            counters=tuple(one.counters.items()),
        )
    acting = one.id == standing.active and not fight.clock.finished
    return Figure(
        name=one.name,
        side=one.side,
        band=_band(one),
        conditions=tuple(condition.name for condition in one.conditions),
        acting=acting,
        done=one.can_act and not acting and not picks.turns_left(fight, one),
        ap=one.ap if one.id in standing.order else None,
        numbers=numbers,
    )


def _newest_first(history: History, last: int) -> Iterator[Event]:
    """The log of the present encounter."""
    for logged in history.backwards(last):
        for event in reversed(logged.events):
            if isinstance(event, Opened):
                return
            yield event
