"""The Combat Track's actions: what each costs, and what it does to a pool."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from core.errors import Refusal
from core.model.effects import Effects
from core.model.fields import (
    COMMA_LIST,
    Count,
    Keyword,
    Number,
    Positive,
    Written,
    clean_name,
    one_of,
)
from core.model.games import GAMES
from core.model.vocabulary import Vocabulary
from core.names import candidates, exactly, find

STANDARD_ATTACK = "Standard Attack"
USE_POWER = "Cast Spell or Activate Power"
POWER_AP = 3
USUAL_AP = 3
INTERACT = "Interact"
AIM = "Aim"
BLOCK = "Block/Parry"
DODGE = "Dodge"
MOST_AP = 5
OPPORTUNITY = "Opportunity Attack"
TAKE_ATTACK = "Take Attack"
CALLED_SHOT = "Called Shot"
FIRST_MELEE = "melee"
"""Among the pools that a reaction rolls, this stands for that of their first melee attack."""


class ActionRule(Written):
    """What is left unset stays as the table has it."""

    ap: Annotated[Positive, Field(le=MOST_AP)] | None = Field(default=None, description="Its cost.")
    benefits: Count | None = Field(default=None, description="To its own roll.")
    hardships: Count | None = Field(default=None, description="To its own roll.")
    modifier: Number | None = Field(default=None, description="Added to its own roll.")
    damage: (
        Annotated[Literal["double", "half", "full"], one_of("double", "half", "full")] | None
    ) = Field(default=None, description="The weapon's: double, half or full.")
    rolls: Annotated[tuple[Keyword, ...], COMMA_LIST] | None = Field(
        default=None, description="As a reaction: the first of these pools that they have."
    )
    strikes: bool | None = Field(
        default=None, description="As a reaction: a win hits the attacker."
    )
    lingers: Effects | None = Field(default=None, description="Until their next turn starts.")
    next: Effects | None = Field(default=None, description="Through their next turn.")

    @classmethod
    def expand(cls, value: Any, words: Vocabulary) -> Any:
        return value if isinstance(value, dict | ActionRule) else {"ap": value}

    @property
    def changes_an_attack(self) -> bool:
        return bool(self.benefits or self.hardships or self.modifier or self.damage)

    def over(self, other: "ActionRule") -> "ActionRule":
        return other.but(**{field: value for field, value in self if value is not None})


NO_RULE = ActionRule.model_construct()


class TrackAction(NamedTuple):
    name: str
    ap: int
    usual_range: str = ""
    reaction: bool | None = None  # None for an encounter's own action, which serves as either
    published: bool = False  # whether the game's own text gives this cost
    rule: ActionRule = NO_RULE  # what it does under the pool
    also_called: tuple[str, ...] = ()
    clears: str = ""  # a condition of whoever takes it
    attacks: bool = True  # whether an attack can be made with it


Changes = Mapping[str, int | ActionRule]
"""An encounter's own: a cost, or more."""


def _from_a_game(
    name: str,
    ap: int,
    usual_range: str = "",
    reaction: bool = False,
    published: bool = False,
    also_called: Sequence[str] = (),
    clears: str = "",
    attacks: bool = True,
    **does: Any,
) -> TrackAction:
    for field in does.keys() & {"lingers", "next"}:
        does[field] = Effects.model_construct(**does[field])
    if "rolls" in does:
        does["rolls"] = tuple(does["rolls"])
    rule = ActionRule.model_construct(**does)
    others = tuple(also_called)
    return TrackAction(name, ap, usual_range, reaction, published, rule, others, clears, attacks)


@cache
def _standard_table() -> tuple[TrackAction, ...]:
    rows = (row for game in GAMES.values() for row in game.actions.items())
    return tuple(_from_a_game(name, **fields) for name, fields in rows)


def action_table(changes: Changes) -> dict[str, TrackAction]:
    return _changed_table(tuple(changes.items())).copy()


@lru_cache(maxsize=16)
def _changed_table(changes: tuple[tuple[str, int | ActionRule], ...]) -> dict[str, TrackAction]:
    table = {action.name: action for action in _standard_table()}
    for written, change in changes:
        name = exactly(written, table) or written
        action = table.get(name, TrackAction(name, USUAL_AP))
        if isinstance(change, int):
            table[name] = action._replace(ap=change)
        else:
            table[name] = action._replace(ap=change.ap or action.ap, rule=change.over(action.rule))
    return table


def usual_name(typed: str, actions: Iterable[TrackAction]) -> str:
    """The name of the action that is also called that, or else what was typed."""
    return next((one.name for one in actions if exactly(typed, one.also_called)), typed)


def find_action(
    changes: Changes, query: str | None, ap: int | None, *, reaction: bool = False
) -> TrackAction:
    """The action at the cost that it will be charged. With a cost, any name will do."""
    if ap is not None and not 1 <= ap <= MOST_AP:
        raise Refusal(f"an action costs 1 to {MOST_AP} AP, not {ap}")
    if query is None:
        if ap is None:
            raise Refusal(f"name an action, or a cost from 1 to {MOST_AP} AP")
        return TrackAction("", ap)
    table = action_table(changes)
    if not exactly(query, table):
        query = usual_name(query, table.values())
    if query not in table:
        fitting = [name for name, action in table.items() if action.reaction in (reaction, None)]
        if not candidates(query, table) and ap is not None:
            return TrackAction(clean_name(query), ap)
        try:
            query = find(query, "action", fitting, table)
        except Refusal as unknown:
            hint = "" if candidates(query, table) else " (with a cost in AP, any name will do)"
            raise Refusal(f"{unknown}{hint}") from None
    return table[query] if ap is None else table[query]._replace(ap=ap)
