"""A combatant as they stand in a fight."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from core.frozen import FrozenMap, Value
from core.model.condition_names import SECRET
from core.model.damage_types import Armor
from core.model.effects import BUILT_IN, NO_EFFECTS, Effects
from core.model.fields import Count, Name, Number, Prose, Side, Stance
from core.model.setup import Setup
from core.model.sheet import Entry, Hiding, Sheet, sheet_fields
from core.model.sides import PLAYERS_SIDES
from core.model.usable import Usable
from core.names import exactly, stem
from core.state import State, state
from core.text import fold

AIMING = "aiming"
CONTROLLED = "controlled"
SUMMONS = "summoned"
GRAPPLED = "grappled"
TurnEdge = Literal["start", "end", "next"]  # `next` becomes `end` as that turn starts
EDGES_OF_A_TURN: dict[str, TurnEdge] = {"start": "start", "end": "end", "next": "next"}


@state
class Moment(State):
    """A point in the turn order: a round, a place on the track, or an edge of someone's turn."""

    kind: Literal["round", "ap", TurnEdge]
    at: int  # the round, the AP, or the id of the one whose turn it is

    @property
    def is_of_a_turn(self) -> bool:
        return self.kind not in ("round", "ap")

    def edge_text(self, name: str) -> str:
        return f"{name}'s next turn ends" if self.kind == "next" else f"{name}'s turn {self.kind}s"


class Resave(NamedTuple):
    """A saving throw that ends a condition, made as each of its bearer's turns ends."""

    ability: str
    dc: int


@state
class Condition(State):
    """One that has both `ends` and `turns` lasts until both are over."""

    name: Name
    ends: Moment | None = None
    ap: Count = 0  # put into aiming
    side: Side | None = None  # that picks them while they are controlled
    turns: Count = 0  # of the bearer's that it has left, if it is timed by those
    in_own_turn: bool = False  # it was put on in the bearer's running turn, which does not count
    by: int | None = None  # who inflicted it
    grip: bool = False  # it is a hold of theirs, and ends when they fall or leave
    own: Effects | None = None  # the overrides that were given for this one use
    does: Effects | None = None  # the definition, with this use's overrides
    worn: Armor = FrozenMap()  # of the Armor that it gives
    sustained: str = ""  # the power of theirs that keeps it up
    aura: str = ""  # the aura of theirs that holds it
    resave: Resave | None = None
    secret: bool = False  # from the players

    @property
    def effects(self) -> Effects:
        return self.does or BUILT_IN.get(self.name, NO_EFFECTS)

    @property
    def armor_left(self) -> dict[str, int]:
        given = (self.effects.armor or {}).items()
        return {kind: left for kind, full in given if (left := full - self.worn.get(kind, 0)) > 0}

    def defined_by(self, setup: Setup) -> "Condition":
        """With what it does brought up to date."""
        does = None
        for effects in filter(None, (setup.definition(self.name), self.own)):
            does = effects.over(does or BUILT_IN.get(self.name, NO_EFFECTS))
        if does and self.own and self.own.damage:  # it replaces the definition's Injuries too
            does = does.but(injuries=self.own.injuries)
        return self if does == self.does else self.but(does=does)


class Fact(Value):
    about: Name
    text: Prose


class DueRoll(Value):
    """A Death or Falter Roll that has yet to be made."""

    name: Literal["Death", "Falter"]
    los: Count  # of the Wound that calls for it

    def __str__(self) -> str:
        return f"a {self.name} Roll"


@state
class Combatant(State):
    id: int
    sheet: Sheet
    stress: Count = 0
    temp: Count = 0
    armor: Armor = FrozenMap()
    out: bool = False
    dead: bool = False
    drama: Count = 0
    stance: Stance = "balanced"
    conditions: tuple[Condition, ...] = ()
    counters: FrozenMap[Name, Number] = FrozenMap()
    place: Name | None = None
    hidden: Hiding = False
    was_seen: bool = False  # before they were hidden, so the players know their number
    initiative: int | None = None
    ap: Count = 0
    # By name, because Intel outlasts a fight and may be about someone who is not in this one.
    intel: FrozenMap[Name, Count] = FrozenMap()
    facts: tuple[Fact, ...] = ()
    gear: tuple[Name, ...] = ()
    scenes: Count = 0
    tag: Name | None = None
    exploited_intel: bool = False
    studied_by: FrozenMap[int, Side] = FrozenMap()  # who has spent Intel on this one
    last_attack: Name | None = None
    last_target: int | None = None
    last_reaction: Name | None = None
    rival: bool = False  # their side has a players' name, but the players are on another
    arrives: Count | None = None  # for as long as they are waiting
    used: FrozenMap[Name, Count] = FrozenMap()  # of each attack or power that has a limit
    ready_at: FrozenMap[Name, Count] = FrozenMap()  # the round or AP, of each that is recharging
    due: tuple[DueRoll, ...] = ()
    summoned: bool = False  # they stay only while they have that condition
    former_names: tuple[Name, ...] = ()  # that a trigger may still know them by

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def side(self) -> str:
        return self.sheet.side

    @property
    def is_hero(self) -> bool:
        return self.sheet.side in PLAYERS_SIDES and not self.rival

    @property
    def picking_side(self) -> str:
        for condition in self.conditions:
            if condition.side:
                return condition.side
        return self.sheet.side

    @property
    def stamina(self) -> int | None:
        full = self.sheet.stamina
        if full is None:
            return None
        return full - self.stress if full > self.stress else 0

    @property
    def can_act(self) -> bool:
        """Whether they take turns at all. They may still be losing them: see `is_able`."""
        sheet = self.sheet
        return not (self.out or sheet.object or sheet.bystander)

    @property
    def held_by(self) -> Condition | None:
        """The condition that is costing them their turns."""
        for condition in self.conditions:
            if condition.does and condition.does.skip:
                return condition
        return None

    @property
    def why_no_move(self) -> str | None:
        for condition in self.conditions:
            if condition.effects.move is False:
                return f"{self.name} is {condition.name}, and cannot Move"
        return None

    @property
    def is_able(self) -> bool:
        return self.can_act and not (self.conditions and self.held_by)

    @property
    def defends(self) -> bool:
        return not (self.out or self.sheet.object)

    @property
    def why_unable(self) -> str | None:
        """What they are, if it keeps them from acting: 'Out', 'a bystander', 'stunned'."""
        if self.out:
            return "Out"
        if self.sheet.object or self.sheet.bystander:
            return "an object" if self.sheet.object else "a bystander"
        return self.held_by.name if self.held_by else None

    @property
    def armor_now(self) -> Mapping[str, int]:
        """Their own, and what conditions add."""
        armor = self.armor
        for held in self.conditions:
            for kind, left in held.armor_left.items():
                armor = armor.plus(kind, armor.get(kind, 0) + left)
        return armor

    @property
    def full_armor(self) -> Mapping[str, int]:
        armor = self.sheet.armor
        for held in self.conditions:
            for kind, left in held.armor_left.items():
                armor = armor.plus(kind, armor.get(kind, 0) + left + held.worn.get(kind, 0))
        return armor

    @property
    def sheet_now(self) -> Sheet:
        """With what their conditions change: the sheet that a roll reads."""
        sheet = self.sheet
        for held in self.conditions:
            if (does := held.does) and does.reshapes:
                sheet = sheet.but(
                    might=sheet.might + (does.might or 0),
                    agility=sheet.agility + (does.agility or 0),
                    will=sheet.will + (does.will or 0),
                    attacks=does.attacks or sheet.attacks,
                    powers=(*sheet.powers, *does.powers),
                )
        return sheet

    def every_usable(self, setup: Setup) -> list[Usable]:
        """With those of any form that they might take, or might have left."""
        forms = (*setup.conditions.values(), *(held.effects for held in self.conditions))
        return [
            *self.sheet.usables,
            *(one for form in forms for one in (*form.attacks, *form.powers)),
        ]

    def used_until_a_rest(self, setup: Setup) -> FrozenMap[str, int]:
        lasting = (usable.key for usable in self.every_usable(setup) if usable.per == "rest")
        return FrozenMap((name, self.used[name]) for name in lasting if self.used.get(name))

    @property
    def immune(self) -> tuple[str, ...]:
        return sum((held.effects.immune for held in self.conditions), self.sheet.immune)

    @property
    def resist(self) -> tuple[str, ...]:
        return sum((held.effects.resist for held in self.conditions), self.sheet.resist)

    def is_with(self, other: "Combatant") -> bool:
        """Someone who has no place is within everyone's reach."""
        return self.place == other.place or self.place is None or other.place is None

    def uses_left(self, usable: Usable) -> int | None:
        """None where there is no limit. A single use that recharges comes back for ever."""
        if usable.recharges and (usable.uses or 1) == 1:
            return 0 if usable.key in self.ready_at else 1
        return None if usable.uses is None else max(0, usable.uses - self.used.get(usable.key, 0))

    def uses(self) -> dict[str, int]:
        left = {usable.name: self.uses_left(usable) for usable in self.sheet_now.usables}
        return {name: number for name, number in left.items() if number is not None}

    def defined_by(self, setup: Setup) -> "Combatant":
        conditions = tuple(held.defined_by(setup) for held in self.conditions)
        return self.but(conditions=conditions, place=exactly(self.place or "", setup.places))

    def condition(self, name: str) -> Condition | None:
        for condition in self.conditions:
            if fold(condition.name) == fold(name):
                return condition
        return None

    def with_condition(self, changed: Condition) -> "Combatant":
        """With that in place of their condition of the same name."""
        conditions = (changed if held.name == changed.name else held for held in self.conditions)
        return self.but(conditions=tuple(conditions))

    def counter(self, name: str) -> int:
        return self.counters[held] if (held := exactly(name, self.counters)) else 0

    def intel_key(self, target: "Combatant") -> str | None:
        """Where Intel on the target is held: under their name, or that of their kind."""
        return exactly(target.name, self.intel) or exactly(stem(target.name), self.intel)

    def intel_on(self, target: "Combatant") -> int:
        key = self.intel_key(target)
        return self.intel[key] if key else 0

    def as_entry(self) -> Entry:
        """As much of the combatant as an encounter file's fields can say."""
        return Entry.model_construct(
            **sheet_fields(self.sheet),
            **{field: getattr(self, field) for field in STARTING_FIELDS},
            conditions=tuple(
                held.name + SECRET * held.secret for held in self.conditions if not held.aura
            ),
            ap=self.ap or None,
        )


STARTING_FIELDS = (
    "stress",
    "temp",
    "drama",
    "stance",
    "place",
    "hidden",
    "counters",
    "intel",
    "gear",
    "arrives",
)
"""The running values that an entry gives under the same name."""


def absentee(name: str, tier: int) -> Combatant:
    """Someone to study who is in another encounter. No real combatant has the id 0."""
    return Combatant(id=0, sheet=Sheet.model_construct(name=name, tier=tier))
