"""Commands for stances, conditions and reminders."""

import re
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from core import limits
from core.commands import kinds
from core.commands.fields import assignments
from core.commands.registry import Command, Kind, flag, option, positional
from core.commands.who import NAME, WHO
from core.commands.words import Word
from core.errors import Refusal
from core.free_text import NUMBER, TIME, TextSlot
from core.model.combatant import Condition, Resave
from core.model.condition_names import condition_named, new_condition
from core.model.effects import Effects, definition_of, read_save
from core.model.faults import refusal_for
from core.model.fields import ABILITY_NAMES, STANCES
from core.model.fight import Fight
from core.model.sides import usual_side
from core.model.vocabulary import Vocabulary
from core.names import candidates, exactly
from core.play import Play
from core.rules import conditions, definitions, marks
from core.rules.conditions import Duration
from core.rules.editing import Assignments, read_or_overrule
from core.rules.naming import by_either_name, gives_someone_away
from core.text import Quoted, did_you_mean, fold, listed, quoted

DURATION = (
    option("for", kinds.POSITIVE, "How long: rounds, or AP on the track.", "length"),
    option("rounds", kinds.POSITIVE, "Or for that many rounds, under any turn order."),
    option("turns", kinds.POSITIVE, "Or for that many of their own turns, lost ones included."),
    option("until", kinds.MOMENT, "Until that edge of their turn, or their next turn's end."),
)


def _save(word: Word, fight: Fight) -> int | Resave:
    if ABILITY_NAMES.keys().isdisjoint(re.findall("[a-z]+", word.text.lower())):
        return read_save(word.text)
    save = kinds.read_dc(word.text)
    if not fight.setup.has_saving_throws:
        raise Refusal(f"this game has no saving throws; save={save.dc} is a bare d20")
    return save


SAVE = option(
    "save",
    Kind("N[:ABILITY]", _save),
    "A d20 of that or more ends it, as each of their turns ends; with an ability, a saving throw "
    "against that DC. save ends is 11.",
)
_DEFINITION = Kind("TEXT", lambda word, fight: word.text, lambda fight: ("stock",))
_REMINDER = TextSlot(
    "the reminder's text",
    (TIME, NUMBER),
    "time it with in=, at=, every= or when=end:NAME, or put the text in quotes",
)
DEFINE = option(
    "define",
    _DEFINITION,
    "Defines the condition too, in its short form; or stock, to put that back.",
)


def _check_it_names_nobody(word: Word, fight: Fight) -> None:
    """`condition thug1 thug2 stunned` is for both of them."""
    if word.as_written or exactly(word.text, kinds.known_conditions(fight)):
        return
    names = by_either_name(fight)
    called = {*names, *(part for name in names for part in name.split() if part.istitle())}
    parts = word.bare.split()
    for size in range(min(len(parts) - 1, limits.NAME_LENGTH), 0, -1):
        if exactly(start := " ".join(parts[:size]), called):
            raise Refusal(
                f"{quoted(start)} could be a combatant; put commas between several, "
                "or quotes around the condition's name",
                word=start,
            )


def _name_to_define(word: Word, fight: Fight) -> str:
    return new_condition(word.text, kinds.words_for(word, fight))


def _new_name(word: Word, fight: Fight) -> str:
    _check_it_names_nobody(word, fight)
    return _name_to_define(word, fight)


def _name(word: Word, fight: Fight) -> str:
    _check_it_names_nobody(word, fight)
    name = Quoted(word.text) if word.is_quoted else word.text
    return condition_named(name, kinds.words_for(word, fight), "command")


def _reminder(word: Word, fight: Fight) -> str:
    kinds.free_text(word, _REMINDER)
    return str(kinds.text().read(word, fight))


def _side(word: Word, fight: Fight) -> str:
    """A combatant stands for their side. The players read a side's name, so none is made up."""
    everyone = by_either_name(fight.with_waiting())
    known = dict.fromkeys([*fight.roll_call.sides, *(one.side for one in everyone.values())])
    is_usual = usual_side(word.text) is not None
    found = [] if is_usual else candidates(word.text, [*known, *everyone])
    sides = sorted({name if name in known else everyone[name].side for name in found})
    if sides[1:]:
        raise Refusal(f"{quoted(word.text)} could be {listed(sides, 'or')}", word=word.text)
    if sides:
        return sides[0]
    side: str = kinds.SIDE.read(word, fight)
    if not (side in known or is_usual or word.as_written):
        problem = f"{quoted(word.text)} would be a new side; choose {listed(known, 'or')}"
        raise Refusal(problem, word=word.text)
    return side


_NAME = replace(kinds.CONDITION, label="NAME", read=_name)
# With a definition beside it, a name is new on purpose.
_CONDITION = replace(
    positional("name", _NAME, greedy=True),
    given=("define", replace(kinds.name("NAME"), read=_new_name)),
)
_HELD = positional("name", kinds.name("NAME", kinds.known_conditions), greedy=True)


def _effects(play: Play, given: Assignments | str) -> Effects:
    """From fields, or from the short form."""
    written = given if isinstance(given, str) else dict(given)

    def read(words: Vocabulary) -> Effects:
        try:
            return Effects.model_validate(written, context=words)
        except ValidationError as invalid:
            raise refusal_for(invalid, Effects) from None

    return read_or_overrule(play, read)


def _stock(play: Play, name: str) -> Effects:
    if (effects := definition_of(name, play.fight.setup.stock)) is None:
        stock = play.fight.setup.stock
        hint = did_you_mean(name, stock) or f"; those are {listed(stock, most=20)}"
        raise Refusal(f"say what {quoted(name)} does, as in damage=2, or name a stock one{hint}")
    return effects


def define_as(play: Play, name: str, does: str) -> None:
    """`does` is the short form, or the word `stock`."""
    definitions.define(
        play, name, _stock(play, name) if fold(does) == "stock" else _effects(play, does)
    )


def _condition(
    play: Play,
    who: tuple[int, ...],
    name: str,
    assignments: Assignments = (),
    define: str | None = None,
    secret: bool = False,
    **duration: Any,
) -> None:
    if define is not None:
        define_as(play, name, define)
    own = _effects(play, assignments) if assignments else None
    if Condition(name=name).defined_by(play.fight.setup).does is None:
        secret = secret or gives_someone_away(name, play.fight)
    conditions.apply_condition(play, who, name, Duration(**duration), own=own, secret=secret)


def _define(play: Play, name: str, assignments: Assignments = (), does: str | None = None) -> None:
    if does is None:
        definitions.define(
            play, name, _effects(play, assignments) if assignments else _stock(play, name)
        )
    elif assignments:
        raise Refusal("give does= or the fields, not both")
    else:
        define_as(play, name, does)


def _control(play: Play, name: int, side: str, **duration: Any) -> None:
    conditions.control(play, name, side, Duration(**duration))


COMMANDS = (
    Command(
        "stance",
        "Take the balanced, offensive or defensive stance.",
        marks.take_stance,
        (
            positional("who", WHO, greedy=True),
            positional("stance", kinds.choice("STANCE", STANCES)),
        ),
        "stance maya offensive",
    ),
    Command(
        "condition",
        "Put on a condition of any name. Fields say what it does this once.",
        _condition,
        (
            positional("who", WHO),
            _CONDITION,
            *DURATION,
            SAVE,
            DEFINE,
            flag("secret", "Keep it from the players."),
            assignments(Effects, optional=True),
        ),
        "condition vex suppressed until=start:maya",
    ),
    Command(
        "define",
        "Say what a condition does in this encounter. Bare, it takes the stock definition.",
        _define,
        (
            positional("name", replace(_NAME, read=_name_to_define), greedy=True),
            option("does", _DEFINITION, "All of it in its short form, in quotes."),
            assignments(Effects, optional=True),
        ),
        "define poisoned damage=1d4 attack=-1",
    ),
    Command(
        "clear",
        "Take a condition off. `clear vex all` takes them all.",
        conditions.clear,
        (positional("who", WHO), _HELD),
    ),
    Command(
        "control",
        "Mind control: another side picks them. Their own side releases them.",
        _control,
        (
            positional("name", NAME, greedy=True),
            positional("side", replace(kinds.SIDE, read=_side)),
            *DURATION,
        ),
        "control rook villains for=2",
    ),
    Command(
        "remind",
        "Put a reminder in the turn order. With no time, it is due a round from now.",
        conditions.remind,
        (
            positional("text", Kind("TEXT", _reminder, free_text=True), greedy=True),
            option("at", Kind("N", kinds.read_moment), "The round, or the AP on the track."),
            option("in", kinds.POSITIVE, "That many rounds or AP from now.", "after"),
            option("when", kinds.MOMENT, "At that edge of someone's turn."),
            option("every", kinds.POSITIVE, "Repeat that often; with when=, every=1."),
            option("slot", kinds.N, "Initiative: its place in the round, as a lair has 20."),
        ),
        "remind the tide comes in at=3",
    ),
    Command(
        "forget",
        "Drop a reminder.",
        conditions.forget,
        (
            positional(
                "text",
                kinds.text(suggest=lambda fight: (item.text for item in fight.reminders)),
                greedy=True,
            ),
        ),
    ),
)
