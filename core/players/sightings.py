"""Which log entries the players see, and how much of each. Anything not listed is withheld."""

from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import groupby

from core.attack.roll_text import rolled_text
from core.changes import DRAMA_POINTS
from core.model import events as e
from core.model.games import terms_of
from core.model.sheet import INJURIES, INJURY_COUNTERS, WOUNDS
from core.names import exactly, stem
from core.players.view import Sighting, SightingKind, band_of
from core.text import listed

_STATUS: dict[str, tuple[SightingKind, str]] = {
    "out": ("harm", "is Out"),
    "dead": ("harm", "is dead"),
    "awake": ("heal", "is back up"),
    "second-wind": ("heal", "is back up"),
    "joined": ("other", "appears"),
    "revealed": ("other", "appears"),
    "fled": ("other", "flees"),
    "rescued": ("heal", "is rescued"),
    "returned": ("other", "returns"),
    "left": ("other", "leaves the fight"),
}
_FIRST = {INJURIES: "is injured", WOUNDS: "is wounded"}
_SOMEONE = "Someone"


def was_public(event: e.Event) -> bool:
    """Whether the players saw it. An event records who was hidden at the time."""
    if isinstance(event, e.Harmed | e.Healed | e.GameHit) and event.cause:
        # A condition is seen to do its work, whoever put it there.
        return not (event.secret or event.who.hidden)
    if _hurts_a_hero_in_view(event):
        return True  # their card shows it anyway, and these lines name no attacker
    return not (event.secret or any(one.hidden for one in event.involved()))


def _hurts_a_hero_in_view(event: e.Event) -> bool:
    match event:
        case e.Harmed():
            hurts = event.blow.result.stress > 0
        case e.GameHit():
            hurts = event.does_harm()
        case e.StatusChanged():
            hurts = event.status in ("out", "dead")
        case _:
            return False
    return hurts and event.who.hero and not event.who.hidden


def win_text(side: str) -> str:
    return f"{side.capitalize()} win"


def sightings(
    events: Sequence[e.Event],
    unseen: Container[int],
    aliases: Mapping[int, str],
    *,
    name_kit: bool = False,
) -> list[Sighting]:
    """The lines of one step. Anyone in `unseen` has been hidden since, and loses their name."""
    struck = {
        event.who.id
        for event in events
        if isinstance(event, e.GameHit) and event.goes_on_counters()
    }
    told = []
    for event in events:
        if not was_public(event) or _joins_unseen(event, unseen):
            continue
        event = _renamed(event, unseen, aliases)
        kind, text = _kind_and_text(event, name_kit, struck)
        if text:
            told.append((event, Sighting(kind=kind, text=text)))
    lines = _arrivals_together(told)
    return [line.but(follows=True) if place else line for place, line in enumerate(lines)]


def _arrivals_together(told: list[tuple[e.Event, Sighting]]) -> Iterator[Sighting]:
    for are_arrivals, group in groupby(told, key=lambda pair: _is_arrival(pair[0])):
        run = list(group)
        if not are_arrivals or len(run) == 1:
            yield from (line for _, line in run)
            continue
        copies: dict[str, list[str]] = {}
        for one in (one for event, _ in run for one in event.involved()):
            copies.setdefault(stem(one.name), []).append(one.name)
        kinds = [f"{kind} ×{len(own)}" if own[1:] else own[0] for kind, own in copies.items()]
        yield Sighting(kind="other", text=f"{listed(kinds, most=4)} appear")


def _is_arrival(event: e.Event) -> bool:
    return isinstance(event, e.StatusChanged) and event.status in ("joined", "revealed")


def _joins_unseen(event: e.Event, unseen: Container[int]) -> bool:
    """Adding someone and then hiding them must leave no trace."""
    return (
        isinstance(event, e.StatusChanged) and event.status == "joined" and event.who.id in unseen
    )


def _renamed(event: e.Event, unseen: Container[int], aliases: Mapping[int, str]) -> e.Event:
    def masked(one: e.Who) -> e.Who:
        return one._replace(name=_SOMEONE if one.id in unseen else aliases.get(one.id, one.name))

    if not any(one.id in unseen or one.id in aliases for one in event.involved()):
        return event
    if isinstance(event, e.PowerUsed):
        event = event.but(targets=tuple(map(masked, event.targets)))
    return event.but(
        **{field: masked(one) for field, one in vars(event).items() if isinstance(one, e.Who)}
    )


def _kind_and_text(
    event: e.Event, name_kit: bool, struck: Container[int]
) -> tuple[SightingKind, str]:
    match event:
        case e.RoundBegan():
            return "round", f"Round {event.round}"
        case e.TurnChanged(change="began" | "continued"):
            return "turn", f"{event.who.name}'s turn"
        case e.TurnChanged(change="lost"):
            return "other", f"{event.who.name} loses a turn{_cause(event.cause)}"
        case e.PowerUsed():
            return "power" if event.targets else "other", _power(event, name_kit)
        case e.Decided(by_trigger=True) if event.side:
            return "win", win_text(event.side)
        case e.Attacked(hit=True):
            return "crit" if event.crit else "hit", _attack(event)
        case e.Attacked():
            return "miss", _attack(event)
        case e.Harmed():
            return "harm", _harm(event)
        case e.GameHit():
            return "harm" if event.does_harm() else "other", event.for_players()
        case e.Counted():
            return _counted(event, was_struck=event.who.id in struck, name_kit=name_kit)
        case e.GameEvent():
            return "other", event.for_players()
        case e.Healed():
            return "heal", _healing(event)
        case e.StatusChanged() if event.status in _STATUS:
            kind, words = _STATUS[event.status]
            return kind, f"{event.who.name} {words}"
    return "other", _other(event, name_kit)


def _term(event: e.Event, text: str) -> str:
    return terms_of(event.terms)(text) if event.terms else text


def _cause(condition: str) -> str:
    return f" ({condition})" if condition else ""


def _power(event: e.PowerUsed, name_kit: bool) -> str:
    is_named = name_kit and event.who.hero
    if not (event.targets or is_named):
        return ""  # it is an attack, which has lines of its own
    text = f"{event.who.name} uses {event.power if is_named else 'a power'}"
    if all(target.id == event.who.id for target in event.targets):
        return text
    return f"{text} on {listed((target.name for target in event.targets), most=4)}"


def _attack(event: e.Attacked) -> str:
    if event.save:
        verb = "fails a save" if event.hit else "saves"
        return f"{event.target.name} {verb} against {event.who.name}"
    total = f" ({event.roll.total})" if event.roll and event.who.hero else ""
    if event.contest:
        verb = "wins a contest with" if event.hit else "loses a contest with"
    else:
        verb = "lands a critical hit on" if event.crit else "hits" if event.hit else "misses"
    if event.counterstrike:
        verb = f"counterstrikes and {verb}"
    return f"{event.who.name} {verb} {event.target.name}{total}"


def _harm(event: e.Harmed) -> str:
    before, stress = event.blow.rule.stamina, event.blow.result.stress
    if before is None or event.full is None:
        return ""
    if event.who.hero:
        unit = _term(event, " Stress")
        return f"{event.who.name} takes {stress or 'no'}{unit}{_cause(event.cause)}"
    band = band_of(before - event.blow.stamina_lost, event.full)
    return "" if band in ("Out", band_of(before, event.full)) else f"{event.who.name} is {band}"


def _healing(event: e.Healed) -> str:
    name = event.who.name
    if not event.who.hero:
        return f"{name} heals" if event.after > event.before and not event.temporary else ""
    if event.temporary:
        return f"{name} has {event.after}{_term(event, ' temporary Stamina')}"
    unit = _term(event, " Stamina")
    return f"{name} recovers {event.after - event.before}{unit}{_cause(event.cause)}"


def _other(event: e.Event, name_kit: bool) -> str:
    match event:
        case e.Acted() if event.cost and event.action:
            return f"{event.who.name}: {event.action}, {event.cost} AP"
        case e.Acted() if event.cost:
            return f"{event.who.name} {'reacts' if event.reaction else 'acts'} for {event.cost} AP"
        case e.ConditionBegan():
            return f"{event.who.name}: {event.name}"
        case e.ConditionEnded():
            return f"{event.who.name}: {event.name} ends"
        case e.ConditionResisted():
            return f"{event.who.name} shrugs off {event.name}"
        case e.Recharged() if event.who.hero:
            return f"{event.who.name}: {event.power if name_kit else 'a power'} is ready again"
        case e.StanceTaken() if event.who.hero:
            return f"{event.who.name} takes the {event.stance.title()} stance"
        case e.Spent() if event.who.hero:
            resource = {"drama": "a Drama Point", "intel": "Intel", "gear": "gear"}[event.resource]
            if name_kit and event.resource == "gear":
                resource = event.item
            return f"{event.who.name} spends {resource}: {event.purpose}"
        case e.TurnChanged(change="delayed"):
            return f"{event.who.name} delays"
        case e.Moved():
            return f"{event.who.name} goes to {event.place}"
        case e.DiceRolled():
            label = f" for {event.rolled.label}" if event.rolled.label else ""
            return f"Roll{label}: {rolled_text(event.rolled)}"
        case e.Finished():
            return "The fight is over"
    return ""


def _counted(event: e.Counted, *, was_struck: bool, name_kit: bool) -> tuple[SightingKind, str]:
    """Of anyone but a hero, only the first Injury and the first Wound that a hit gives are told."""
    name, counter = event.who.name, exactly(event.counter, INJURY_COUNTERS)
    kind: SightingKind = "other"
    if counter:
        kind = "harm" if event.after > event.before else "heal"
    if event.after == event.before:
        return kind, ""
    if event.who.hero and was_struck and kind == "harm":
        return kind, ""  # the hit's own line has said so
    if event.who.hero and (name_kit or counter or event.counter == DRAMA_POINTS):
        return kind, f"{name}: {event.counter} {event.before} → {event.after}"
    if counter and was_struck and event.before <= 0 < event.after:
        return kind, f"{name} {_FIRST[counter]}"
    return kind, f"{name} heals" if counter and event.after < event.before else ""
