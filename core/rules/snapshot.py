"""A fight as entries plus a `state` block, and back.

The entries stay editable by hand, so `restore` takes them as the truth where the two disagree.
"""

from collections.abc import Callable, Iterable, Iterator
from difflib import SequenceMatcher
from math import ceil

from core.frozen import FrozenMap
from core.model.combatant import Combatant, Moment
from core.model.encounter import Encounter, SavedCombatant, SavedState
from core.model.fight import Clock, Fight, Reminder, Template
from core.model.setup import Setup
from core.model.sheet import Entry
from core.play import Play
from core.rules import cast, naming
from core.text import fold
from core.turns import timers
from core.turns.orders import order_of

_COPIED = tuple(
    set(SavedCombatant.model_fields) - {"armor", "conditions", "initiative", "out", "side"}
)


def _fixed_initiative(one: Combatant) -> int | None:
    written = one.sheet.initiative or ""
    return int(written) if written.removeprefix("-").isdigit() else None


def _saved(one: Combatant, setup: Setup) -> SavedCombatant:
    # What a condition does is worked out again on opening, from the file's definitions. It is
    # kept only if that would change it, as it would a label from before stock names acted.
    undefined = (
        held.but(does=None if held.defined_by(setup) == held else held.effects)
        for held in one.conditions
    )
    return SavedCombatant.model_construct(
        **{field: getattr(one, field) for field in _COPIED},
        armor=FrozenMap(pair for pair in one.armor.items() if pair not in one.sheet.armor.items()),
        conditions=tuple(
            held for held in undefined if cast.conditions_named([held.name], ()) != (held,)
        ),
        initiative=None if one.initiative == _fixed_initiative(one) else one.initiative,
        out=one.out and one.stamina != 0,
        side=one.side,
    )


def snapshot(fight: Fight) -> Encounter:
    fight = fight.with_waiting()
    entries = tuple(one.as_entry() for one in fight.combatants.values())
    implied: dict[str, Template] = {}
    for entry in sorted(entries, key=naming.is_unseen):  # as they are named on opening
        naming.record(implied, entry, entry.name)
    state = SavedState.model_construct(
        clock=fight.clock,
        roll_call=fight.roll_call,
        reminders=fight.reminders,
        combatants=FrozenMap(
            (one.name, _saved(one, fight.setup)) for one in fight.combatants.values()
        ),
        kinds=FrozenMap(
            (key, kind) for key, kind in fight.kinds.items() if implied.get(key) != kind
        ),
    )
    return Encounter.model_construct(
        setup=fight.setup, entries=entries, triggers=fight.triggers, state=state
    )


def renamed_by_hand(state: SavedState, entries: Iterable[Entry]) -> Iterator[tuple[str, str]]:
    """Each saved name that has gone from the list, with the new one that stands in its place."""
    old = [name for name, _ in sorted(state.combatants.items(), key=lambda pair: pair[1].id)]
    sides = {entry.name: entry.side for entry in entries}
    names = list(sides)
    were, are = set(map(fold, old)), set(map(fold, names))
    matcher = SequenceMatcher(None, list(map(fold, old)), list(map(fold, names)), autojunk=False)
    for change, old_from, old_to, new_from, new_to in matcher.get_opcodes():
        if change == "replace":
            gone = [name for name in old[old_from:old_to] if fold(name) not in are]
            come = [name for name in names[new_from:new_to] if fold(name) not in were]
            for was, now in zip(gone, come, strict=False):
                if state.combatants[was].side in (None, sides[now]):
                    yield was, now


def _restored(fight: Fight, one: Combatant, saved: SavedCombatant) -> Combatant:
    conditions = cast.conditions_named(one.as_entry().conditions, saved.conditions)
    return one.but(
        **{field: getattr(saved, field) for field in _COPIED},
        armor=FrozenMap(
            (kind, min(full, saved.armor.get(kind, full))) for kind, full in one.armor.items()
        ),
        conditions=tuple(
            held if held.does else held.defined_by(fight.setup) for held in conditions
        ),
        initiative=_fixed_initiative(one) if saved.initiative is None else saved.initiative,
        out=one.out or saved.out or saved.dead,
    )


def _with_moments(state: SavedState, change: Callable[[Moment], Moment]) -> SavedState:
    def changed(one: SavedCombatant) -> SavedCombatant:
        held = (held.but(ends=change(held.ends)) if held.ends else held for held in one.conditions)
        return one.but(conditions=tuple(held))

    return state.but(
        reminders=tuple(reminder.but(due=change(reminder.due)) for reminder in state.reminders),
        combatants=FrozenMap((name, changed(one)) for name, one in state.combatants.items()),
    )


def _for_this_order(fight: Fight, state: SavedState) -> SavedState:
    """If the file's turn order was changed by hand, it starts anew, with the time left kept."""
    if state.order() in (None, fight.setup.order_name):
        return state
    clock, order = state.clock, order_of(fight)
    ap_per_round = fight.setup.house_rules.ap_per_round

    def converted(moment: Moment) -> Moment:
        if moment.is_of_a_turn or (moment.kind == "round" and order.unit == "round"):
            return moment
        if moment.kind == "ap":
            return order.moment(clock.round + ceil((moment.at - clock.now) / ap_per_round))
        return order.moment(order.time(fight) + (moment.at - clock.round) * ap_per_round)

    def repeating(reminder: Reminder) -> Reminder:
        if reminder.due.kind == "ap":
            return reminder.but(every=ceil(reminder.every / ap_per_round))
        if reminder.due.kind == "round":
            return reminder.but(every=reminder.every * order.round_length(fight), slot=None)
        return reminder

    anew = Clock(steps=clock.steps, begun=clock.begun, finished=clock.finished, winner=clock.winner)
    anew = anew.but(wins=clock.wins)
    if order.unit == "round":
        anew = anew.but(round=clock.round)
    recharged = ((name, one.but(ready_at=FrozenMap())) for name, one in state.combatants.items())
    state = state.but(
        reminders=tuple(map(repeating, state.reminders)), combatants=FrozenMap(recharged)
    )
    return _with_moments(state, converted).but(clock=anew)


def lay_over_arrivals(play: Play, state: SavedState, arrivals: list[int]) -> None:
    """For a file saved before anyone acted, whose combatants have entered under new ids."""
    state = _for_this_order(play.fight, state)
    by_name = {fold(name): one.id for name, one in play.fight.with_waiting().by_name().items()}
    ids = {saved.id: by_name.get(fold(name), 0) for name, saved in state.combatants.items()}

    def renumbered(moment: Moment) -> Moment:
        return moment.but(at=ids.get(moment.at, 0)) if moment.is_of_a_turn else moment

    state = _with_moments(state, renumbered)
    for saved in state.combatants.values():
        if (one := ids[saved.id]) in arrivals:
            play.put(
                _restored(
                    play.fight,
                    play[one],
                    saved.but(id=one, studied_by=FrozenMap(), last_target=None),
                )
            )
    play.fight = play.fight.but(reminders=state.reminders)
    timers.anchors_left(play, lambda anchor: anchor not in play.fight.combatants)


def restore(play: Play, state: SavedState) -> None:
    """Lays the saved state over a fight that holds only the entries."""
    state = _for_this_order(play.fight, state)
    fight = play.fight.with_waiting()
    saved = {fold(name): extra for name, extra in state.combatants.items()}
    next_id = max([state.roll_call.next_id, *(extra.id + 1 for extra in saved.values())])
    present: dict[int, Combatant] = {}
    newcomers = []
    for one in fight.combatants.values():
        extra = saved.get(fold(one.name))
        if extra is None or extra.id in present:
            extra = SavedCombatant(id=next_id)
            one = one if one.arrives else one.but(ap=one.ap or state.clock.now)
            newcomers.append(next_id)
            next_id += 1
        present[extra.id] = _restored(fight, one, extra)

    kinds = {**fight.kinds, **state.kinds}
    for one in present.values():
        naming.record(kinds, one.as_entry(), one.name)
    clock = state.clock
    fight = fight.with_cast(present.values())
    budgets = tuple(budget for budget in clock.budgets if budget.id in fight.combatants)
    if clock.active not in fight.combatants:
        clock = clock.but(active=budgets[0].id if budgets else None)
    play.fight = fight.but(
        clock=clock.but(budgets=budgets),
        roll_call=state.roll_call.but(next_id=next_id),
        reminders=state.reminders,
        kinds=FrozenMap(kinds),
    )
    for one in present.values():
        cast.meet_side(play, one.side, onlooker=one.sheet.bystander)
        cast.meet_side(play, one.picking_side, onlooker=one.sheet.bystander)
    play.fight = play.fight.with_rivals_marked()
    for one in fight.combatants.values():
        if one.id in newcomers or (one.initiative is None and one.can_act):
            cast.roll_initiative(play, one.id)
    timers.anchors_left(play, lambda anchor: anchor not in fight.combatants)
    play.before = play.fight
    order_of(play.fight).settle(play)
