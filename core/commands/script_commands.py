"""Commands for the encounter's script: arrivals and triggers."""

from pydantic import ValidationError

from core.commands import kinds
from core.commands.fields import inline_yaml
from core.commands.registry import Arg, Command, Kind, Reply, positional
from core.commands.trigger_checks import problems_in
from core.commands.who import WHO_OR_KIND
from core.commands.words import Word, unquoted
from core.errors import Refusal
from core.journal.store.history import History
from core.lines import dim, line
from core.model.events import Triggered
from core.model.faults import refusal_for
from core.model.fight import Fight
from core.model.printing import trigger_text
from core.model.triggers import Trigger, few_enough
from core.play import Play
from core.rules import arrivals
from core.turns.orders import order_of


def _read_trigger(word: Word, fight: Fight) -> Trigger:
    """In its short form, or as its fields in braces."""
    written = inline_yaml(word.text) if word.text.startswith("{") else word.text
    try:
        return Trigger.model_validate(written, context=kinds.words_for(word, fight))
    except ValidationError as invalid:
        raise refusal_for(invalid, Trigger) from None


def _read_numbered(word: Word, fight: Fight) -> tuple[int, Trigger]:
    number, _, rest = word.text.partition(" ")
    return kinds.POSITIVE.read(unquoted(number), fight), _read_trigger(
        unquoted(rest.strip()), fight
    )


def _set_trigger(play: Play, trigger: Trigger, place: int | None = None) -> None:
    held = play.fight.triggers
    place = len(held) if place is None else place
    triggers = few_enough((*held[:place], trigger, *held[place:]))
    play.fight = play.fight.but(triggers=triggers)
    for problem in problems_in(play.fight):
        if problem.trigger == place:
            raise problem.refusal
    play.log(Triggered(trigger=trigger, change="set", unit=order_of(play.fight).unit, secret=True))


def _drop_trigger(play: Play, number: int) -> None:
    triggers = list(play.fight.triggers)
    if number > len(triggers):
        raise Refusal(f"there is no trigger {number}; triggers lists them")
    dropped = triggers.pop(number - 1)
    play.fight = play.fight.but(triggers=tuple(triggers))
    play.log(
        Triggered(trigger=dropped, change="dropped", unit=order_of(play.fight).unit, secret=True)
    )


def _replace_trigger(play: Play, numbered: tuple[int, Trigger]) -> None:
    number, trigger = numbered
    _drop_trigger(play, number)
    _set_trigger(play, trigger, number - 1)


def _list_triggers(history: History) -> Reply:
    texts = [trigger_text(trigger) for trigger in history.fight.triggers]
    lines = [line(dim(f"{number} "), text) for number, text in enumerate(texts, 1)]
    return Reply(lines or [line("No trigger is waiting to fire")], {"triggers": texts})


COMMANDS = (
    Command(
        "arrive",
        "Bring in someone who is waiting, now. One name takes in all of its copies.",
        arrivals.arrive,
        (positional("who", WHO_OR_KIND, greedy=True),),
        "arrive ninja",
        sees_waiting=True,
    ),
    Command(
        "wait",
        "Let time pass until the next arrival, or else for a round. It stops at a timed trigger.",
        arrivals.wait,
    ),
    Command(
        "trigger",
        "Set something to happen by itself, once.",
        _set_trigger,
        (Arg("trigger", "rest", Kind("CAUSE: RESULT; ...", _read_trigger)),),
        "trigger vex at 10: say The mask cracks; set vex turns=3",
        not_in_triggers="a trigger that sets triggers could loop for ever",
    ),
    Command("triggers", "List the triggers that have yet to fire.", _list_triggers, is_step=False),
    Command(
        "retrigger",
        "Put another trigger in the place of the one of that number.",
        _replace_trigger,
        (Arg("numbered", "rest", Kind("N CAUSE: RESULT; ...", _read_numbered)),),
        not_in_triggers="a trigger that sets triggers could loop for ever",
    ),
    Command(
        "untrigger",
        "Drop the trigger of that number.",
        _drop_trigger,
        (positional("number", kinds.POSITIVE),),
        not_in_triggers="the numbers of triggers change as they fire",
    ),
)
