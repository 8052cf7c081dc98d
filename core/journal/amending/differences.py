"""What an amendment makes different, in a few lines."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from core.journal.amending.identities import Identities, Person, everyone
from core.journal.amending.old_line import OldStep
from core.journal.amending.replaying import Attempt
from core.lines import Line, Span, joined, line
from core.model import events as e
from core.model.arrival_times import GONE
from core.model.combatant import Combatant
from core.model.damage_types import PHYSICAL
from core.model.fight import Fight
from core.model.printing import field_text, trigger_text
from core.model.results import RollResult
from core.text import counted, listed, one_line, quoted
from core.words.contract import Json, state_json
from core.words.script_log import moment_text
from core.words.sheets import clock_text, turn_text

_LABELS = {
    "stamina": "Stamina",
    "temp": "temporary Stamina",
    "armor": "Armor",
    "ap": "AP",
    "drama": "Drama Points",
    "initiative": "Initiative",
    "intel": "Intel on",
    "counters": "",
    "uses": "uses of",
    "out": "Out",
}
_ON_THE_SHEET = ("name", "side", "max_stamina", "bystander")


def _verdict(event: e.Attacked) -> str:
    if event.contest:
        return "wins" if event.hit else "loses"
    if event.save:
        return "meets a failed save" if event.hit else "meets a successful save"
    if event.crit:
        return "crits"
    return "hits" if event.hit else "misses"


def _attacks(events: Iterable[e.Event]) -> list[e.Attacked]:
    return [event for event in events if isinstance(event, e.Attacked) and not event.counterstrike]


def _two_d20_rolls(events: Sequence[e.Event]) -> list[tuple[str, RollResult]]:
    """The rolls of two d20s, each with the name of the option that gives its faces."""
    attacks = _attacks(events)
    rolls = [("roll", one.roll) for one in attacks] + [("vs", one.defense) for one in attacks]
    return [
        (option, roll)
        for option, roll in rolls
        if roll and bool(roll.advantage) != bool(roll.disadvantage)
    ]


def _read_as_the_kept_die(events: Sequence[e.Event]) -> set[str]:
    """The options whose one face stood for the kept one of two d20s."""
    return {option for option, roll in _two_d20_rolls(events) if len(roll.faces) == 1}


def owed_a_second_die(old: Sequence[e.Event], new: Sequence[e.Event]) -> set[str]:
    return _read_as_the_kept_die(new) - _read_as_the_kept_die(old)


def in_step(step: OldStep, attempt: Attempt, identities: Identities) -> list[Line]:
    """Names the outcomes that differ, such as a hit. Changed numbers are left to `in_state`."""
    heading, events = f"Step {step.number}", attempt.play.events
    told = [f"{heading} now {news}" for news in _verdicts(step.events, events, identities)]
    told += [f"{heading} now {news}" for news in _totals(step.events, events)]
    told += [f"{heading}: {news}" for news in _already_out(step, attempt, identities)]
    told += [f"{heading}: {news}" for news in _in_a_games_rules(step.events, events, identities)]
    told += [f"{heading}: {news}" for news in _falls(step.events, events, identities)]
    were, are = _fired(step.events), _fired(events)
    told += [f"{heading} now fires the trigger {text}" for text in _more_in(are, were)]
    told += [f"{heading} no longer fires the trigger {text}" for text in _more_in(were, are)]
    if attempt.left_out:
        told.append(f"{heading} goes on without {listed(one.name for one in attempt.left_out)}")
    had_two = {option for option, _ in _two_d20_rolls(step.events)}
    told += [
        f"{heading} now has two d20s, and its {option}= stands as the kept one"
        for option in sorted(_read_as_the_kept_die(events) - had_two)
    ]
    forced = {event.rule for event in step.events if isinstance(event, e.Forced)}
    told += [
        f"{heading} is now forced: {event.rule}"
        for event in events
        if isinstance(event, e.Forced) and event.rule not in forced
        if not attempt.is_forced_for_the_order  # those are named with the impossible steps
    ]
    if forced and not attempt.broken_rules:
        told.append(f"{heading} is no longer forced")
    return [line(text) for text in told]


def _verdicts(
    old: Sequence[e.Event], new: Sequence[e.Event], identities: Identities
) -> Iterator[str]:
    # A hit and the save that follows it have one target.
    were = {(identities.of_old(one.target.id), _verdict(one)) for one in _attacks(old)}
    attacks, by_verdict = _attacks(new), dict[str, list[str]]()
    for attack in attacks:
        if (identities.of_new(attack.target.id), _verdict(attack)) not in were:
            by_verdict.setdefault(_verdict(attack), []).append(attack.target.name)
    targets = {target for target, _ in were}
    same_target = len(attacks) == 1 and targets == {identities.of_new(attacks[0].target.id)}
    for verdict, names in by_verdict.items():
        against = ""
        if attacks[0].contest:
            against = "against "
        elif verdict.endswith("save"):
            against = "from "
        yield verdict if same_target else f"{verdict} {against}{listed(names)}"


def _totals(old: Sequence[e.Event], new: Sequence[e.Event]) -> Iterator[str]:
    were, are = ([one for one in log if isinstance(one, e.DiceRolled)] for log in (old, new))
    if len(were) == len(are) == 1 and were[0].rolled.total != are[0].rolled.total:
        yield f"rolls {are[0].rolled.total}, not {were[0].rolled.total}"


def _fired(events: Iterable[e.Event]) -> list[str]:
    triggered = (event for event in events if isinstance(event, e.Triggered))
    return [quoted(trigger_text(one.trigger), 60) for one in triggered if one.change == "fired"]


def _are(names: list[str], what: str) -> Iterator[str]:
    if names:
        yield f"{listed(names)} {'is' if len(names) == 1 else 'are'} {what}"


def _already_out(step: OldStep, attempt: Attempt, identities: Identities) -> Iterator[str]:
    struck = [event.target.id for event in _attacks(attempt.play.events)]
    struck += [
        event.who.id for event in attempt.play.events if isinstance(event, e.Harmed | e.GameHit)
    ]
    cast = attempt.before.combatants
    down = [cast[one] for one in dict.fromkeys(struck) if one in cast and cast[one].out]
    if down:
        then = step.fight_before.combatants.values()
        standing = {identities.of_old(one.id) for one in then if not one.out}
        names = [one.name for one in down if identities.of_new(one.id) in standing]
        yield from _are(names, "already Out")


def _in_a_games_rules(
    old: Sequence[e.Event], new: Sequence[e.Event], identities: Identities
) -> Iterator[str]:
    def counterstrikers(events: Sequence[e.Event]) -> list[str]:
        return [one.who.name for one in events if isinstance(one, e.Attacked) and one.counterstrike]

    were, are = counterstrikers(old), counterstrikers(new)
    if bool(were) != bool(are):
        yield f"{listed(are)} now strikes back" if are else f"{listed(were)} no longer strikes back"
    outcomes = {
        (identities.of_old(one.who.id), one.outcome())
        for one in old
        if isinstance(one, e.GameEvent)
    }
    for event in (one for one in new if isinstance(one, e.GameEvent)):
        outcome = event.outcome()
        if outcome and (identities.of_new(event.who.id), outcome) not in outcomes:
            yield f"{event.who.name} now {outcome}"


def _falls(old: Sequence[e.Event], new: Sequence[e.Event], identities: Identities) -> Iterator[str]:
    def fallen(events: Sequence[e.Event]) -> list[e.Who]:
        changes = (event for event in events if isinstance(event, e.StatusChanged))
        return [event.who for event in changes if event.status == "out"]

    before = {identities.of_old(one.id) for one in fallen(old)}
    names = [one.name for one in fallen(new) if identities.of_new(one.id) not in before]
    yield from _are(names, "now Out")


def in_state(old: Fight, new: Fight, identities: Identities) -> list[Line]:
    """Compares the JSON of `show` and the sheets, so that no field is overlooked."""
    were = {identities.of_old(one.id): one for one in everyone(old).values()}
    are = {identities.of_new(one.id): one for one in everyone(new).values()}
    shown_before, shown_now = _shown(old), _shown(new)
    lines = []
    for person, one in are.items():
        if was := were.get(person):
            changes = [
                *_presence(was, one),
                *_changes(shown_before.get(was.id, {}), shown_now.get(one.id, {})),
                *_lengths(was, one),
                *_rolls_due(was, one),
                *_turns_taken(old, was, new, one),
                *_fields(was.sheet, one.sheet),
            ]
            if changes:
                name = Span(was.name, "hero" if one.is_hero else "foe")
                lines.append(new.setup.terms.in_line(line(name, ": ", joined(", ", changes))))
    lines += map(line, _are(_only_in(are, were), "now in the fight"))
    lines += map(line, _are(_only_in(were, are), "not in the fight"))
    return [*lines, *map(line, _in_the_encounter(old, new))]


def _only_in(these: dict[Person, Combatant], those: dict[Person, Combatant]) -> list[str]:
    return [one.name for person, one in these.items() if person not in those]


def _shown(fight: Fight) -> dict[int, Json]:
    return dict(zip(fight.combatants, state_json(fight)["combatants"], strict=True))


def _arrow(label: str, was: object, now: object) -> str:
    was, now = ("none" if value in (None, "") else value for value in (was, now))
    return f"{label} {was} → {now}".strip()


def _presence(was: Combatant, one: Combatant) -> Iterator[str]:
    left, has_left = GONE.get(was.arrives or 0), GONE.get(one.arrives or 0)
    if left != has_left:
        yield f"now {has_left}" if has_left else f"no longer {left}"
    elif (was.arrives is None) != (one.arrives is None):
        yield "has not yet arrived" if was.arrives is None else "has now arrived"


def _changes(before: Json, after: Json) -> Iterator[str]:
    for key, now in after.items() if before else ():
        was, label = before[key], _LABELS.get(key, key.replace("_", " "))
        if was == now or key in _ON_THE_SHEET:
            continue
        if isinstance(was, bool):
            yield f"now {label}" if now else f"no longer {label}"
        elif isinstance(now, dict):
            yield from _counts(label, was, now)
        elif isinstance(now, list):
            gained, lost = ("now", "no longer") if key == "conditions" else ("has", "is without")
            yield from (f"{gained} {item}" for item in _more_in(now, was))
            yield from (f"{lost} {item}" for item in _more_in(was, now))
        else:
            yield _arrow(label, was, now)


def _more_in(these: list[Any], those: list[Any]) -> list[Any]:
    return [item for item in dict.fromkeys(these) if these.count(item) > those.count(item)]


def _counts(label: str, were: dict[str, int], are: dict[str, int]) -> Iterator[str]:
    for name in were | are:
        if were.get(name, 0) != are.get(name, 0):
            which = label if name == PHYSICAL else f"{label} {name}"
            yield _arrow(which, were.get(name, 0), are.get(name, 0))


def _lengths(was: Combatant, one: Combatant) -> Iterator[str]:
    for condition in one.conditions:
        held = was.condition(condition.name)
        if held and condition.turns and held.turns != condition.turns:
            yield f"{condition.name} now has {counted(condition.turns, 'turn')} left"
        elif held and held.ends != condition.ends:
            if condition.ends is None:
                yield f"{condition.name} now has no end"
            elif condition.ends.kind in ("round", "ap"):
                yield f"{condition.name} now lasts until {moment_text(condition.ends, '')}"


def _turns_taken(old: Fight, was: Combatant, new: Fight, one: Combatant) -> Iterator[str]:
    before, now = old.clock.turns_taken.get(was.id, 0), new.clock.turns_taken.get(one.id, 0)
    if before != now and old.clock.round == new.clock.round:
        yield _arrow("turns taken this round", before, now)


def _rolls_due(was: Combatant, one: Combatant) -> Iterator[str]:
    were, are = [roll.name for roll in was.due], [roll.name for roll in one.due]
    yield from (f"a {name} Roll is now due" for name in _more_in(are, were))
    yield from (f"a {name} Roll is no longer due" for name in _more_in(were, are))
    if were == are and was.due != one.due:
        yield "the roll that is due has another number to reach"


def _fields(was: Any, now: Any) -> Iterator[str]:
    """The fields that differ between two sheets, or between two setups."""
    if was == now:
        return
    for field, value in now:
        if (before := getattr(was, field)) != value:
            if field == "house_rules":
                yield from _fields(before, value)
            else:
                label = "full Stamina" if field == "stamina" else field.replace("_", " ")
                texts = (one_line(field_text(field, one)) for one in (before, value))
                yield _arrow(label, *texts)


def _in_the_encounter(old: Fight, new: Fight) -> Iterator[str]:
    if old.source.path != new.source.path:
        yield _arrow("The encounter:", old.setup.name, new.setup.name)
    elif changes := list(_fields(old.setup, new.setup)):
        yield f"The encounter: {', '.join(changes)}"
    for text in (clock_text, turn_text):
        if text(old) != text(new):
            yield f"Now: {text(new)} (was {text(old)})"
    if old.winner() != new.winner():
        yield _arrow("Winner:", old.winner(), new.winner())
    waiting = [[trigger_text(trigger) for trigger in fight.triggers] for fight in (old, new)]
    yield from (f"Trigger now waiting: {quoted(text, 60)}" for text in _more_in(*reversed(waiting)))
    yield from (f"Trigger no longer waiting: {quoted(text, 60)}" for text in _more_in(*waiting))
    reminders = [[reminder.text for reminder in fight.reminders] for fight in (old, new)]
    yield from (f"Reminder now set: {one_line(text)}" for text in _more_in(*reversed(reminders)))
    yield from (f"Reminder no longer set: {one_line(text)}" for text in _more_in(*reminders))
