"""Whom a trigger watches, and whether it could ever work."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from core import limits
from core.commands.parser import Call, parse_in
from core.commands.who import group_or_kind
from core.commands.words import split_words, unquoted
from core.dice.rolling import dice_from
from core.errors import FileFault, Refusal, UnusableFile, misspelt
from core.model.arrival_times import SUMMONED
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.fight import Fight
from core.model.sheet import Entry, find_usable
from core.model.sides import HEROES, side_among
from core.model.triggers import Trigger
from core.names import exactly, stem
from core.play import Play
from core.rules import arrivals, cast
from core.text import listed, nearest, printable, quoted

_NAMING_COMMANDS = ("add", "copy", "rename", "set")


class Problem(NamedTuple):
    trigger: int
    command: int | None  # which of its commands, if it is one of them
    refusal: Refusal  # whose field is the part of the trigger: `when`, `do` or `win`

    @property
    def text(self) -> str:
        return self.refusal.reason


def group_named(fight: Fight, text: str) -> tuple[int, ...]:
    word = (
        split_words(text, unfinished=True)[0] if text.startswith('"') and "," not in text else None
    )
    return group_or_kind(word or unquoted(text.replace('"', "")), fight)


_WHAT_GROUPS_GO_BY = attrgetter(
    "id", "sheet.name", "sheet.side", "sheet.bystander", "place", "former_names"
)
_Cast = tuple[tuple[object, ...], ...]
_watched: dict[tuple[str, _Cast], tuple[int, ...]] = {}


class _LastCast:
    """Every trigger asks in turn, of the very same combatants."""

    known: tuple[object, object, _Cast] = (None, None, ())


def _cast_of(fight: Fight) -> _Cast:
    present, waiting, known = _LastCast.known
    if present is not fight.combatants or waiting is not fight.waiting:
        known = tuple(
            map(_WHAT_GROUPS_GO_BY, (*fight.combatants.values(), *fight.waiting.values()))
        )
        _LastCast.known = fight.combatants, fight.waiting, known
    return known


def _renamed_copies(fight: Fight, subject: str) -> Iterator[int]:
    """Guard 1 is still one of the guards, once the GM has given him a name."""
    for one in fight.with_waiting().combatants.values():
        if exactly(subject, (stem(name) for name in one.former_names if name != stem(name))):
            yield one.id


def watched_by(fight: Fight, trigger: Trigger) -> list[Combatant]:
    """Looked up afresh as the cast changes, so that `out: ninja*` counts later ninjas too."""
    key = (trigger.subject, _cast_of(fight))
    watched = _watched.get(key)
    if watched is None:
        if len(_watched) > 4 * limits.TRIGGERS:
            _watched.clear()
        # The sheet of a summons never comes itself, so there is no waiting for it.
        everyone = (
            one for one in fight.with_waiting().combatants.values() if one.arrives != SUMMONED
        )
        try:
            watched = group_named(fight.with_cast(everyone).with_waiting(), key[0])
        except Refusal:
            watched = ()  # they have left, or are yet to be added
        watched = _watched[key] = tuple(dict.fromkeys((*watched, *_renamed_copies(fight, key[0]))))
    return [fight.combatants.get(one) or fight.waiting[one] for one in watched]


def _rehearse(fight: Fight, line: str) -> Fight:
    """Tries a command on a copy. Only what would be wrong at any time is refused."""
    call = parse_in(line, fight)
    play = Play(fight, dice_from(""), force=call.force)
    try:
        call.command.run(play, **call.arguments)
    except Refusal as refusal:
        if refusal.code in ("bad-field", "usage"):
            raise
        return fight
    return play.fight if call.command.name in _NAMING_COMMANDS else fight


def _all_arrived(fight: Fight) -> Fight:
    play = Play(fight, dice_from(""))
    for waiter in fight.waiting:
        arrivals.admit(play, waiter)
    return play.fight


def _with_no_place_empty(fight: Fight) -> Fight:
    """Someone may be there by the time that a trigger fires."""
    play, side = Play(fight, dice_from("")), (*fight.roll_call.sides, HEROES)[0]
    held = {one.place for one in fight.combatants.values()}
    for place in (place for place in fight.setup.places if place not in held):
        with suppress(Refusal):  # the fight may be full
            cast.enter(play, [Entry(name="(someone)", side=side, place=place)], ap=0)
    return play.fight


def _staged(fight: Fight) -> tuple[Fight, set[tuple[int, int]]]:
    """With every change to the cast made. The set has each such trigger and command that worked."""
    worked = set()
    for index, trigger in enumerate(fight.triggers):
        for place, line in enumerate(trigger.do):
            if line.lower().startswith(_NAMING_COMMANDS):
                with suppress(Refusal):
                    fight = _rehearse(fight, line)
                    worked.add((index, place))
    return fight, worked


def with_all_who_may_come(fight: Fight) -> Fight:
    """With everyone whom a trigger would add or rename."""
    return _staged(fight)[0]


def _check_the_winner(fight: Fight, trigger: Trigger) -> None:
    sides = (*fight.roll_call.sides, HEROES)
    if trigger.win and side_among(sides, trigger.win) not in sides:
        problem = f"field 'win': nobody's side is {quoted(trigger.win)}"
        choices = f"; the sides are {listed(fight.roll_call.sides)}"
        raise misspelt(problem, trigger.win, nearest(trigger.win, sides), choices)


def _check_the_cause(fight: Fight, trigger: Trigger) -> None:
    if trigger.at is not None:
        return
    try:
        watched = group_named(fight, trigger.subject)
    except Refusal as refusal:
        raise refusal.reworded(f"field '{'who' if trigger.who else 'out'}': {refusal}") from None
    if trigger.stamina is None:
        return
    sheets = [fight.combatants[one].sheet for one in watched]
    if not any(sheet.stamina for sheet in sheets):
        raise Refusal(f"field 'stamina': {trigger.who} has no Stamina, so this could never fire")
    for sheet in sheets:
        if sheet.stamina and trigger.threshold(sheet.stamina) >= sheet.stamina:
            raise Refusal(
                f"field 'stamina': {sheet.name} has only {sheet.stamina} Stamina, so this fires "
                "before they are hurt; give a lower number, or half",
                word=str(trigger.stamina),
                instead="half",
            )


def _check_the_kit(call: Call, arrived: Fight, staged: Fight) -> None:
    """Refuses a power or an attack that its user has neither now nor by another trigger."""
    user, name = call.arguments.get("by"), call.arguments.get("weapon")
    if call.command.name == "use":
        name = call.arguments["name"]
    if user is None or name is None:
        return
    with suppress(Refusal, KeyError):
        find_usable(arrived.combatants[user].sheet, name)
        return
    find_usable(staged.combatants[user].sheet, name)


def _check_the_arrival(call: Call, fight: Fight, staged: Fight) -> None:
    if call.command.name != "arrive":
        return
    named = [staged.with_waiting().combatants[one] for one in call.arguments["who"]]
    # Those who were waiting took new ids when they were staged.
    if all(one.id in fight.combatants and one.arrives is None for one in named):
        names = listed(one.name for one in named)
        raise Refusal(
            f"{names}: in the fight already; 'arrives: later' holds someone back for this"
        )


def problems_in(fight: Fight) -> Iterator[Problem]:
    if not fight.triggers:
        return
    arrived = _all_arrived(fight)
    staged, worked = _staged(_with_no_place_empty(arrived))
    at_once: Counter[object] = Counter()
    for index, trigger in enumerate(fight.triggers):
        for part, check in (("win", _check_the_winner), ("when", _check_the_cause)):
            try:
                check(staged, trigger)
            except Refusal as refusal:
                yield Problem(index, None, refusal.reworded(refusal.reason, field=part))
        cause = trigger.at, trigger.subject, trigger.stamina, trigger.wounds, trigger.leaving
        at_once[cause] += len(trigger.do)
        if at_once[cause] > limits.COMMANDS_A_STEP:
            too_many = f"the limit is {limits.COMMANDS_A_STEP:,} commands in a step"
            yield Problem(index, None, Refusal(too_many, code="bad-field", field="do"))
            return
        for place, line in enumerate(trigger.do):
            if (index, place) in worked:  # a second try would meet its own change
                continue
            try:
                _rehearse(staged, line)
                call = parse_in(line, staged)
                _check_the_kit(call, arrived, staged)
                _check_the_arrival(call, fight, staged)
            except Refusal as refusal:
                text = f"{quoted(line, 60)}: {refusal.reason}"
                yield Problem(index, place, refusal.reworded(text, field="do"))


def faults_once_saved(fight: Fight) -> Iterator[Problem]:
    """Those that a new encounter's file would have. It keeps no former names."""
    if fight.is_draft:
        everyone = fight.with_waiting().combatants.values()
        fight = fight.with_cast(one.but(former_names=()) for one in everyone)
    return problems_in(fight)


def check_triggers(play: Play, encounter: Encounter) -> None:
    """For a fight that has just been made from the encounter, before any trigger has fired."""
    messages, faults = [], []
    for problem in problems_in(play.fight):
        place = f"trigger {problem.trigger + 1}"
        if encounter.trigger_places:
            places = encounter.trigger_places[problem.trigger]
            place = places[0 if problem.command is None else problem.command + 1]
        if encounter.state:  # whoever a trigger names may have left since, and it must still open
            play.warnings.append(printable(f"{place}: warning: {problem.text}"))
            continue
        messages.append(printable(f"{place}: {problem.text}"))
        path, _, line = place.rpartition(": line ")
        if path:
            faults.append(
                FileFault(
                    Path(path),
                    int(line),
                    problem.text,
                    problem.refusal.word,
                    problem.refusal.instead,
                )
            )
    if messages:
        raise UnusableFile("\n".join(messages), tuple(faults))
