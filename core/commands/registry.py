"""How a command is declared. Parsing, completion, help and the manual all read this."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from core.commands.words import Word
from core.errors import Refusal
from core.journal.store.history import History
from core.journal.store.journal import Journal
from core.lines import Line
from core.model.fight import Fight
from core.turns.orders import order_of
from core.words.contract import Json


class Reply(NamedTuple):
    """What a command that is not a step has to say."""

    lines: list[Line]
    data: Json | None = None


class Outlook(NamedTuple):
    """What a command is about to roll, for a screen to show beforehand."""

    dice: str
    needed: int = 0
    chance: float = 0.0
    can_roll: bool = True  # or else the table must call a total


@dataclass(frozen=True)
class Kind:
    """A type of argument."""

    label: str
    read: Callable[[Word, Fight], Any]
    suggest: Callable[[Fight], Iterable[str]] = lambda fight: ()
    takes_list: bool = False
    names_combatants: bool = False
    takes_dice: bool = False  # so that `damage=2d6 + 3` needs no quotes
    takes_types: bool = False  # nor does `damage=2d6 fire`
    free_text: bool = False  # any words will do, so a stray one would not be refused


@dataclass(frozen=True)
class Arg:
    """`pairs` takes every NAME=VALUE that is no option; `rest` takes the line as it was typed."""

    name: str
    role: Literal["positional", "option", "flag", "pairs", "rest"]
    kind: Kind | None = None
    help: str = ""
    optional: bool = False
    greedy: bool = False  # takes the spare words, so that a name needs no quotes
    may_repeat_a_name: bool = False  # so the name before it may end sooner than it seems to
    parameter: str = ""  # of the function that runs the command, if not the name
    value: Any = True  # of a flag
    also: tuple[str, ...] = ()  # other words for it
    given: tuple[str, Kind] | None = None  # with that option, it is of this kind instead

    @property
    def key(self) -> str:
        return self.parameter or self.name.replace("-", "_")

    @property
    def spelling(self) -> str:
        if self.kind is None:
            return self.name
        if self.role == "option":
            return f"{self.name}={self.kind.label}"
        return self.kind.label


def positional(name: str, kind: Kind, *, optional: bool = False, greedy: bool = False) -> Arg:
    return Arg(name, "positional", kind, optional=optional, greedy=greedy)


def option(name: str, kind: Kind, help: str, parameter: str = "") -> Arg:
    return Arg(name, "option", kind, help, optional=True, parameter=parameter)


def flag(
    name: str, help: str, parameter: str = "", value: Any = True, also: tuple[str, ...] = ()
) -> Arg:
    return Arg(name, "flag", None, help, optional=True, parameter=parameter, value=value, also=also)


@dataclass(frozen=True)
class Command:
    """A step's function takes a Play; any other takes the Journal and gives a Reply."""

    name: str
    summary: str
    run: Callable[..., Reply | None]
    args: tuple[Arg, ...] = ()
    example: str = ""
    is_step: bool = True
    orders: tuple[str, ...] = ()  # the turn orders that have this command, if not all do
    blocked: Callable[[History], str | None] = field(default=lambda history: None)
    # A reason outside the fight to refuse a step unless it is forced. No replay asks again.
    objection: Callable[[Journal], Refusal | None] = field(default=lambda journal: None)
    takes_force: bool = False  # as an argument, for a command that is no step
    reading: Callable[..., str] | None = None  # says how its arguments were understood
    outlook: Callable[..., Outlook] | None = None
    sees_waiting: bool = False  # it can name those who have not arrived
    not_in_triggers: str = ""  # why not, for a step
    endings: tuple[Arg, ...] = ()  # flags that stay in its `rest`, for whatever reads that

    @cached_property
    def args_by_key(self) -> dict[str, Arg]:
        return {arg.key: arg for arg in self.args}

    def with_role(self, *roles: str) -> list[Arg]:
        return [arg for arg in self.args if arg.role in roles]

    @property
    def usage(self) -> str:
        named = self.with_role("option", "flag")
        shown = [arg for arg in self.args if len(named) <= 4 or arg not in named]
        parts = (f"[{arg.spelling}]" if arg.optional else arg.spelling for arg in shown)
        return " ".join([self.name, *parts, *["[options]"] * (len(named) > 4)])

    def is_for(self, order: str) -> bool:
        return not self.orders or order in self.orders

    def wrong_order(self, fight: Fight) -> str | None:
        order = order_of(fight)
        if self.is_for(order.name):
            return None
        problem = f"{self.name} is for the {self.orders[0]} turn order"
        return f"{problem}, and this fight uses {order.name}, where {order.how_turns_go}"

    def unavailable(self, history: History) -> str | None:
        """Why it cannot be used just now, whatever its arguments."""
        return self.wrong_order(history.fight) or self.blocked(history)
