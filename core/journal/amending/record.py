"""What is kept beside a step's results, so that it can be played again."""

import dataclasses
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from core.attack.edges import Source
from core.commands.parser import Call
from core.commands.printer import Parsed
from core.commands.turn_commands import nobody_acts
from core.dice.notation import Formula, Pool, Product, Quotient, Sum
from core.dice.rolling import Throw
from core.frozen import Value
from core.journal.store.coding import decode, encode
from core.journal.store.history import History
from core.journal.store.tables import Step
from core.model.combatant import Moment, Resave
from core.model.fight import Fight
from core.model.triggers import Trigger
from core.play import Play
from core.rules.acting import acting_now
from core.rules.editing import Merge
from core.state import State
from core.turns.orders import order_of
from core.turns.picks import end_turn
from core.turns.protocol import Cost

Mark = Literal["", "amended", "inserted"]

RULES = 2
"""The revision of the rules. Raise it whenever a command can come out differently than before."""

# What an argument can hold besides numbers, text and tuples. The names are in fight files.
_TYPES: dict[str, type] = {
    "list": list,
    "map": dict,
    "merge": Merge,
    "formula": Formula,
    "dice": Pool,
    "sum": Sum,
    "product": Product,
    "quotient": Quotient,
    "cost": Cost,
    "source": Source,
    "moment": Moment,
    "resave": Resave,
    "trigger": Trigger,
}
_TYPE_NAMES = {made: name for name, made in _TYPES.items()}


class Record(NamedTuple):
    call: Any = None  # as `_stored_call` gives it
    actor: int | None = None  # who did it, where the command left that to the turn order
    dice: tuple[Throw, ...] = ()
    read: Mapping[str, Any] = {}
    # Dice that an amendment left unused. A later amendment may need them again.
    spare: tuple[Throw, ...] = ()
    mark: Mark = ""
    out_of_order: bool = False  # its `force` is for the turn order alone
    rules: int = 0  # the revision that played it, where that was recorded

    @property
    def all_dice(self) -> tuple[Throw, ...]:
        return self.dice + self.spare

    def as_json(self) -> dict[str, Any]:
        """An occasion can be long, so each is written once and its dice give its index."""
        occasions = dict.fromkeys(throw.occasion for throw in self.all_dice if throw.occasion)
        indexes = {occasion: index for index, occasion in enumerate(occasions)}
        stored = self._asdict() | {"occasions": list(occasions)}
        for field, dice in (("dice", self.dice), ("spare", self.spare)):
            stored[field] = [(*one[:-1], indexes.get(one.occasion, "")) for one in dice]
        return {field: value for field, value in stored.items() if value}

    @classmethod
    def of(cls, step: Step) -> "Record":
        """The record is empty for a step of release 1.0.0."""
        with step.decoding():
            stored = dict(step.replay or {})
            occasions = dict(enumerate(stored.pop("occasions", ())))
            for field in ("dice", "spare"):
                stored[field] = tuple(
                    Throw._make((*start, occasions.get(last, last)))
                    for *start, last in stored.get(field, ())
                )
            return cls(**stored)


def record_at(history: History, number: int) -> Record:
    return Record.of(history.step(number))


def new_record(parsed: Parsed, before: Fight, play: Play, read: Mapping[str, Any]) -> Record:
    return Record(
        call=_stored_call(parsed),
        actor=implied_actor(parsed.call, before),
        dice=tuple(play.throws.thrown),
        read={**parsed.files, **read},
        rules=RULES,
    )


def _stored_call(parsed: Parsed) -> Any:
    """None if an argument is a whole file, since `read` already has a copy of that."""
    if parsed.files:
        return None
    call = parsed.call
    arguments = {key: _stored(value) for key, value in call.arguments.items()}
    stored = {"command": call.command.name, "arguments": arguments, "words": parsed.words}
    extras = {"force": call.force, "overruled": call.overruled, "turn": call.turn}
    return stored | {key: value for key, value in extras.items() if value}


def loaded_call(line: str, stored: Any) -> Parsed:
    from core.commands.catalog import COMMANDS

    call = Call(
        COMMANDS[stored["command"]],
        {key: _loaded(value) for key, value in stored["arguments"].items()},
        stored.get("force", False),
        overruled=tuple(stored.get("overruled", ())),
        turn=stored.get("turn"),
    )
    return Parsed(line, call, stored["words"], {})


def _stored(value: Any) -> Any:
    if value is None or isinstance(value, int | str):
        return value
    if type(value) is tuple:
        return [_stored(item) for item in value]
    name = _TYPE_NAMES[type(value)]
    if isinstance(value, Value | State):
        return {name: encode(value)}
    if isinstance(value, dict):
        value = value.items()
    elif dataclasses.is_dataclass(value):
        value = [getattr(value, field.name) for field in dataclasses.fields(value)]
    return {name: _stored(tuple(value))}


def _loaded(stored: Any) -> Any:
    if isinstance(stored, list):
        return tuple(map(_loaded, stored))
    if not isinstance(stored, dict):
        return stored
    ((name, content),) = stored.items()
    made = _TYPES[name]
    if issubclass(made, Value | State):
        return decode(made, content)
    items = _loaded(content)
    return made(items) if issubclass(made, list | dict) else made(*items)


def implied_actor(call: Call, fight: Fight) -> int | None:
    """Whoever's turn it is, if the command is something that they do."""
    if call.turn is not None:
        return call.turn
    command = call.command
    if any(arg.name == "by" for arg in command.args):
        is_theirs = "by" not in call.arguments
    else:
        # Where turns start by themselves, `end` needs an actor or it could end someone else's turn.
        is_anyones = command.run is end_turn and not order_of(fight).starts_turns
        is_theirs = command.blocked is nobody_acts and not is_anyones
    actor = acting_now(fight) if is_theirs else None
    return actor.id if actor else None
