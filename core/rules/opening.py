"""From an encounter to the fight that it starts."""

from collections.abc import Callable

from core.dice.rolling import Dice
from core.model.encounter import Encounter, PlannedReminder
from core.model.events import Opened
from core.model.fight import Clock, Fight, Reminder, RollCall
from core.play import Play
from core.rules import cast, naming
from core.rules.snapshot import restore
from core.turns.orders import order_of


def empty_fight(encounter: Encounter) -> Fight:
    return Fight(
        setup=encounter.setup,
        source=encounter.source,
        clock=Clock(),
        roll_call=RollCall(),
        triggers=encounter.triggers,
    )


def opened(encounter: Encounter, carried: tuple[str, ...] = ()) -> Opened:
    setup, resumed = encounter.setup, encounter.state is not None and not carried
    return Opened(
        name=setup.name, game=setup.title, notes=setup.notes, carried=carried, resumed=resumed
    )


def open_fight(
    encounter: Encounter, dice: Dice, after_a_trade: Callable[[Play, Fight], None] | None = None
) -> Play:
    """The first step of a fight."""
    play = Play(empty_fight(encounter), dice)
    play.after_a_trade = after_a_trade
    play.log(opened(encounter))
    play.warnings += encounter.warnings
    if encounter.state:  # its sides stay as they were, even two that are now one
        play.fight = play.fight.but(roll_call=RollCall().but(sides=encounter.state.roll_call.sides))
    arrivals = cast.enter(play, list(encounter.entries), ap=0)
    recall_pasts(play, encounter, arrivals)
    if encounter.state:
        restore(play, encounter.state)
        plan_reminders(play, encounter.reminders)
    else:
        start(play, encounter)
    return play


def recall_pasts(play: Play, encounter: Encounter, arrivals: list[int]) -> None:
    """`arrivals` are the ids that the encounter's entries have just been given."""
    places = (place for place, entry in enumerate(encounter.entries) for _ in range(entry.count))
    for one, place in zip(arrivals, places, strict=True):
        if past := encounter.pasts.get(place):
            out = play[one].out or past.out or past.dead
            play.update(one, **dict(past.but(out=out)))


def start(play: Play, encounter: Encounter) -> None:
    """Sets a fight going, once everyone is in it."""
    cast.settle_the_resolution(play)
    for one in play.fight.combatants.values():
        if one.intel:
            play.update(one.id, intel=naming.intel_in_full(play.fight, one.intel))
    everyone = play.fight.combatants.values()
    cast.roll_initiatives(play, [one.id for one in everyone if one.initiative is None])
    plan_reminders(play, encounter.reminders)
    order_of(play.fight).open(play)


def plan_reminders(play: Play, planned: tuple[PlannedReminder, ...]) -> None:
    fight, order = play.fight, order_of(play.fight)
    reminders = list(fight.reminders)
    for item in planned:
        first = order.time(fight) + (item.every or order.round_length(fight))
        if item.slot is not None and item.at is None:  # it comes in every round, from this one
            first, item = order.time(fight), item.but(every=item.every or 1)
        due = order.moment(first if item.at is None else item.at)
        slot = item.slot if order.has_slots else None
        reminders.append(Reminder(text=item.text, due=due, every=item.every or 0, slot=slot))
    play.fight = fight.but(reminders=tuple(reminders))
