"""The lists of conditions and of how long they last, for `c` and for a contest alike."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from app.dialogs.chooser import Choice, Chooser
from core.commands.kinds import read_dc
from core.commands.printer import value_text
from core.commands.words import as_word
from core.errors import Refusal
from core.model.combatant import EDGES_OF_A_TURN, Combatant, Moment, Resave
from core.model.effects import USUAL_SAVE
from core.model.fight import Fight
from core.names import starts_a_word
from core.rules.acting import acting_now
from core.rules.conditions import Duration
from core.rules.targeting import effects_of
from core.text import counted
from core.turns.orders import order_of
from core.turns.picks import SECONDS_A_ROUND
from core.words.effects import effects_summary, resave_text
from core.words.script_log import moment_text
from core.words.sheets import time_left

_LENGTH = re.compile(r"(?i)([0-9]{1,6}) ?([a-z]*)")
_OF_THEIRS = "their own, lost ones included"

Lasting = Callable[[str, str], object]
"""Takes an option and its value, such as `for` and `3`. Both are empty for until cleared."""


def moment_word(moment: str) -> str:
    """For `start:Warlord Vex`. Only the name is quoted, since quotes would hide the colon."""
    edge, colon, name = moment.partition(":")
    return (
        f"{edge.strip()}:{as_word(name.strip())}"
        if colon and edge.strip().isalpha()
        else as_word(moment)
    )


def meaning(fight: Fight, name: str) -> str:
    effects = effects_of(fight, name)
    return effects_summary(effects, fight.setup.resolution.words) or "only a label"


def length_text(fight: Fight, length: int) -> str:
    """Such as '2 rounds' or '2 AP'."""
    order = order_of(fight)
    return time_left(fight, order.moment(order.time(fight) + length))


def time_units(fight: Fight) -> str:
    return length_text(fight, 2).removeprefix("2 ")


def duration_text(fight: Fight, duration: Duration) -> str:
    if until := duration.until:
        return f"until {moment_text(until, fight.anchor_name(until)).removeprefix('the ')}"
    if duration.length:
        return length_text(fight, duration.length)
    if duration.turns:
        return counted(duration.turns, "turn")
    if duration.rounds:
        return counted(duration.rounds, "round")
    if isinstance(duration.save, Resave):
        return resave_text(duration.save)
    return f"until a save of {duration.save}" if duration.save else "until cleared"


def _as_an_option(fight: Fight, duration: Duration) -> tuple[str, str]:
    if until := duration.until:
        return "until", f"{until.kind}:{fight.anchor_name(until)}"
    numbers = (duration.length, duration.turns, duration.rounds, duration.save)
    given = zip(("for", "turns", "rounds", "save"), numbers, strict=True)
    return next(((option, value_text(number)) for option, number in given if number), ("", ""))


def _changed_by(was: Duration, typed: str) -> Duration | None:
    """`+2` is two more of whatever it was timed in."""
    for unit in ("length", "turns", "rounds"):
        if (number := getattr(was, unit)) and re.fullmatch("[-+][0-9]{1,6}", typed):
            changed = number + int(typed)
            return was._replace(**{unit: changed}) if changed > 0 else None
    return None


def _other_words_for(moment: Moment, bearer: Combatant, actor: Combatant | None) -> str:
    """As in `the end of her next turn`."""
    is_the_actors = actor is not None and moment.at == actor.id
    words = "" if is_the_actors and moment.kind == "end" else "next"
    if moment.at == bearer.id:
        return f"{words} its her his their"
    return f"{words} your" if is_the_actors else words


def _has_every_word(choice: Choice, also_called: dict[str, str], typed: str) -> bool:
    words = f"{choice.label} {choice.detail} {also_called.get(choice.label, '')}"
    return all(starts_a_word(word, words) for word in typed.split())


def duration_chooser(
    fight: Fight,
    title: str,
    bearer: Combatant,
    then: Lasting,
    *,
    loses_turns: bool = False,
    may_save: bool = True,
    was: Duration | None = None,
    clear: Callable[[], object] | None = None,
) -> Chooser:
    """`was` is a past step's, and `clear` is for one that they have. Either comes first."""

    def choice_of(duration: Duration, detail: str = "") -> Choice:
        run = partial(then, *_as_an_option(fight, duration))
        return Choice(duration_text(fight, duration), run, detail)

    def lasting(length: int) -> Choice:
        return choice_of(Duration(length))

    def turns(number: int) -> Choice:
        return choice_of(Duration(turns=number), _OF_THEIRS)

    actor = acting_now(fight)
    likeliest_first = (actor, bearer, *fight.combatants.values())
    moments = [
        Moment(kind=edge, at=one.id)
        for one in {one.id: one for one in likeliest_first if one}.values()
        for edge in EDGES_OF_A_TURN.values()
        if edge != "next" or one is actor  # for anyone else, it is the same as end
    ]
    edges = [choice_of(Duration(until=moment)) for moment in moments]
    also_called = {
        edge.label: _other_words_for(moment, bearer, actor)
        for edge, moment in zip(edges, moments, strict=True)
    }
    usual = (1, 2, 3) if order_of(fight).round_length(fight) == 1 else (1, 3, 5)
    choices = [choice_of(Duration()), *map(lasting, usual), *edges]
    # What costs turns is nearly always timed in them.
    place = 1 if loses_turns else len(choices) - len(edges[5:])
    choices[place:place] = [turns(1), turns(2)]
    if may_save:
        choices.append(choice_of(Duration(save=USUAL_SAVE), "save ends"))
    if clear:
        choices.insert(0, Choice("clear it", clear))
    if was is not None:
        first = choice_of(was, "as it was")
        choices = [first, *(one for one in choices if one.label != first.label)]

    takes_a_dc = may_save and fight.setup.has_saving_throws

    def matching(typed: str) -> list[Choice]:
        if typed.startswith(("+", "-")):
            return [choice_of(changed)] if was and (changed := _changed_by(was, typed)) else []
        if takes_a_dc:
            with suppress(Refusal):
                return [choice_of(Duration(save=read_dc(typed)))]
        if not (found := _LENGTH.fullmatch(typed)):
            if re.search(r"(?i)\b(round|ap) ?[0-9]", typed):  # a time, and not a length
                return []
            named = [one for one in choices if _has_every_word(one, also_called, typed)]
            # With no word on whose next turn it is, the bearer's is the likeliest.
            # It lasts through that turn, unless the GM has asked for its start.
            if "next" in typed:
                named.sort(key=lambda one: (bearer.name not in one.label, "start" in one.label))
            return named
        number, unit = int(found[1]), found[2].lower()
        if number == 0:
            return []
        both = {time_units(fight).lower(): lasting(number), "turns": turns(number)}
        if (length := order_of(fight).round_length(fight)) > 1:
            both["rounds"] = lasting(number * length)._replace(detail=counted(number, "round"))
        if unit and order_of(fight).unit == "round":
            both["minutes"] = choice_of(Duration(rounds=number * 60 // SECONDS_A_ROUND))
        return [choice for name, choice in both.items() if name.startswith(unit)]

    rounds = "3r for three rounds, " if order_of(fight).round_length(fight) > 1 else ""
    dc = "13 wis for a save, " if takes_a_dc else ""
    prompt = f"a number of {time_units(fight)}, {rounds}2t for two turns, {dc}or a name"
    return Chooser(title, matching, prompt=prompt)
