"""The JSON that outside scripts rely on. Keys may be added here, never renamed."""

from collections.abc import Iterable, Iterator
from typing import Any

from core.model import events as e
from core.model.arrival_times import GONE
from core.model.combatant import Combatant
from core.model.fight import Fight
from core.turns.orders import order_of

Json = dict[str, Any]


def _combatant(one: Combatant) -> Json:
    return {
        "name": one.name,
        "side": one.side,
        "stamina": one.stamina,
        "max_stamina": one.sheet.stamina,
        "temp": one.temp,
        "armor": dict(one.armor_now),
        "out": one.out,
        "dead": one.dead,
        "ap": one.ap,
        "drama": one.drama,
        "stance": one.stance,
        "hidden": bool(one.hidden),
        "initiative": one.initiative,
        "counters": dict(one.counters),
        "conditions": [condition.name for condition in one.conditions],
        "intel": dict(one.intel),
        "gear": list(one.gear),
        "uses": one.uses(),
        "place": one.place,
        "bystander": one.sheet.bystander,
    }


def state_json(fight: Fight) -> Json:
    standing = order_of(fight).standing(fight)
    return {
        "round": standing.round,
        "to_pick": standing.to_pick,
        "active": None if standing.active is None else fight.combatants[standing.active].name,
        "order": [fight.combatants[one].name for one in standing.order],
        "combatants": [_combatant(one) for one in fight.combatants.values()],
        "finished": fight.clock.finished,
        "waiting": [one.name for one in fight.expected()],
        "left": {one.name: GONE[one.arrives or 0] for one in fight.gone()},
        "winner": fight.winner(),
    }


def _attack(event: e.Attacked) -> Json:
    attack = {
        "target": event.target.name,
        "total": event.roll.total if event.roll else None,
        "defense": event.defense.total if event.defense else None,
        "hit": event.hit,
        "crit": event.crit,
        "damage": 0,
        "stress": 0,
    }
    if event.was_with_pools():
        attack |= {"los": 0, "location": None, "harm": "none"}
    return attack


def _asked_for(events: Iterable[e.Event]) -> Iterator[e.Event]:
    """The events of the command itself, without those that triggers and powers added."""
    for event in events:
        if any(cause.kind in ("trigger", "answer") for cause in event.because):
            continue
        if isinstance(event, e.Triggered):
            return  # a log that was stored without causes has only the order to go by
        yield event


def _add_harm(attack: Json, event: e.GameHit | e.Harmed) -> None:
    if isinstance(event, e.GameHit):
        attack |= event.json_fields()
        return
    if attack.get("los") is None:
        attack["damage"] += event.blow.result.damage
    attack["stress"] += event.blow.result.stress


def step_json(events: Iterable[e.Event]) -> Json:
    """What a step adds to its answer."""
    added: Json = {}
    attacks: list[Json] = []
    # Harm belongs to the attack that has the same cause, attacker and target.
    by_cause: dict[tuple[tuple[e.Cause, ...], int, int], Json] = {}
    for event in _asked_for(events):
        if isinstance(event, e.DiceRolled):
            added["roll"] = {"total": event.rolled.total}
        elif isinstance(event, e.Attacked):
            attack = by_cause[event.because, event.who.id, event.target.id] = _attack(event)
            if event.counterstrike:
                added["counterstrike"] = attack
            else:
                attacks.append(attack)
                added["contest" if event.contest else "attack"] = attacks[0]
        elif isinstance(event, e.GameHit | e.Harmed):
            credited = event.by and by_cause.get((event.because, event.by.id, event.who.id))
            if credited and not event.cause:
                _add_harm(credited, event)
        elif isinstance(event, e.GameEvent):
            added |= event.json_fields()
    return {**added, "attacks": attacks} if len(attacks) > 1 else added
