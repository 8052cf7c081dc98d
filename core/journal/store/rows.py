"""A fight as rows of JSON, so that a step need store only those that it changed."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any

from core.frozen import FrozenMap, Value
from core.journal.store.coding import decode, encode
from core.model.combatant import Combatant
from core.model.events import Event
from core.model.fight import Clock, Fight, Reminder, RollCall, SourceFile, Template
from core.model.games import GAMES
from core.model.lineup import Combatants
from core.model.setup import Setup
from core.model.triggers import Trigger
from core.state import State

Rows = dict[str, Any]
"""Row name to its JSON value, or to None where there is no such row."""

# The fields of a fight that take one row each, with their types.
_PARTS: dict[str, Any] = {
    "setup": Setup,
    "source": SourceFile,
    "roll_call": RollCall,
    "reminders": tuple[Reminder, ...],
    "triggers": tuple[Trigger, ...],
}
_CLOCK_ROWS = ("clock", "turns_taken", "budgets")


def spread_clock(clock: dict[str, Any]) -> Rows:
    """Gives each combatant's turns and budget a row, or a round's size would be quadratic."""
    rest = dict(clock)
    rows = {f"turns_taken:{one}": turns for one, turns in rest.pop("turns_taken", {}).items()}
    # A squad acts from the front, so counting from the back leaves the others' rows as they are.
    for place, budget in enumerate(reversed(rest.pop("budgets", []))):
        rows[f"budgets:{place}"] = budget
    return rows | {"clock": rest}


def _gathered_clock(rows: Rows) -> Clock:
    clock = dict(rows["clock"])
    if turns_taken := _entries(rows, "turns_taken:"):
        clock["turns_taken"] = turns_taken
    if budgets := _entries(rows, "budgets:"):
        clock["budgets"] = list(reversed(budgets.values()))
    return decode(Clock, clock)


def _entries(rows: Rows, prefix: str) -> dict[int, Any]:
    found = {
        int(name.removeprefix(prefix)): row
        for name, row in rows.items()
        if name.startswith(prefix) and row is not None
    }
    return dict(sorted(found.items()))


def differences(old: Rows, new: Rows) -> Rows:
    return {name: new.get(name) for name in old | new if old.get(name) != new.get(name)}


def changed_rows(old: Fight | None, new: Fight) -> Rows:
    """The rows that turn `old` into `new`. An untouched part is the same object in both."""
    rows = {
        part: encode(getattr(new, part))
        for part in _PARTS
        if old is None or getattr(old, part) is not getattr(new, part)
    }
    rows |= differences(_clock_rows(old), _clock_rows(new))
    for prefix, field in (("combatant", "combatants"), ("waiting", "waiting"), ("kind", "kinds")):
        was: Mapping[object, Value | State] = getattr(old, field, {})
        now: Mapping[object, Value | State] = getattr(new, field)
        if was is not now:
            touched = [key for key in {**was, **now} if was.get(key) is not now.get(key)]
            rows |= {f"{prefix}:{key}": encode(now.get(key)) for key in touched}
    return rows


def _clock_rows(fight: Fight | None) -> Rows:
    return spread_clock(encode(fight.clock)) if fight else {}


def apply_rows(fight: Fight | None, rows: Rows) -> Fight:
    parts: dict[str, Any] = dict(vars(fight)) if fight else {}
    cast = {
        "combatant": dict(fight.combatants if fight else {}),
        "waiting": dict(fight.waiting if fight else {}),
    }
    kinds = dict(fight.kinds if fight else {})
    clock = _clock_rows(fight)
    for name, row in rows.items():
        prefix, _, key = name.partition(":")
        if prefix in cast:
            cast[prefix].pop(int(key), None)
            cast[prefix] |= {int(key): decode(Combatant, row)} if row else {}
        elif prefix == "kind":
            kinds.pop(key, None)
            kinds |= {key: decode(Template, row)} if row else {}
        elif prefix in _CLOCK_ROWS:
            clock[name] = row
        else:
            parts[name] = decode(_PARTS[name], row)
    if "clock" in clock:
        parts["clock"] = _gathered_clock(clock)
    if missing := {"setup", "source", "roll_call", "clock"} - parts.keys():
        raise ValueError(f"it has no {min(missing)}")
    parts |= {
        "combatants": Combatants(sorted(cast["combatant"].items())),
        "waiting": FrozenMap(sorted(cast["waiting"].items())),
        "kinds": FrozenMap(kinds),
    }
    return Fight(**parts).with_rivals_marked()


def dump_events(events: Iterable[Event]) -> list[Any]:
    return [{"kind": event.kind, **encode(event)} for event in events]


def _by_kind(classes: Iterable[type[Event]]) -> dict[object, type[Event]]:
    return {event.__dataclass_fields__["kind"].default: event for event in classes}


_SHARED_EVENTS = _by_kind(Event.__subclasses__())


def _descendants(event: type[Event]) -> Iterator[type[Event]]:
    """A class comes after its parent, and so replaces it in `_by_kind` if they share a kind."""
    for child in event.__subclasses__():
        yield child
        yield from _descendants(child)


@cache
def _events_of_games() -> dict[object, type[Event]]:
    """Found as subclasses, since an event left off a list could be stored but not read back."""
    for game in GAMES.values():
        if game.has("events"):
            game.load("events")
    return _by_kind(_descendants(Event))


def _class_of(stored: dict[str, Any]) -> type[Event]:
    """A game may have a kind of its own, or add fields to a kind that all share."""
    shared = _SHARED_EVENTS.get(stored["kind"])
    if shared and stored.keys() <= shared.__dataclass_fields__.keys():
        return shared
    return _events_of_games()[stored["kind"]]


def load_events(dumped: list[Any]) -> tuple[Event, ...]:
    return tuple(decode(_class_of(event), event) for event in dumped)
