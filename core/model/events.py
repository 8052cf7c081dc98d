"""The log, as data. Fight files store these, so fields may be added but never renamed."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from core.dice.rolling import Rolled
from core.model.combatant import Combatant, Moment, Resave
from core.model.effects import Effects
from core.model.pools import Exchange, Harm, Hit, Levels, PoolCheck, PoolResult
from core.model.results import Blow, Pierced, RollPlan, RollResult
from core.model.triggers import Trigger
from core.state import State, state


class Who(NamedTuple):
    """A combatant as they were known at the time."""

    id: int
    name: str
    hero: bool
    hidden: bool


def who(one: Combatant) -> Who:
    """Every event has one or two, so this goes round the slow constructor of a named tuple."""
    unseen = bool(one.hidden) or one.arrives is not None
    return tuple.__new__(Who, (one.id, one.sheet.name, one.is_hero, unseen))


class Cause(NamedTuple):
    """One link in the chain that led to an event."""

    kind: Literal["attack", "power", "answer", "condition", "trigger"]  # an answer fired by itself
    name: str = ""
    by: int | None = None  # whose attack or power it is, or who bears the condition


Ending = Literal["cleared", "expired", "used", "anchor-left", "let-go", "saved", "unsustained"]
"""Why a condition ended."""


@state
class _Event(State):
    secret: bool = False
    # From the first cause to the nearest. It is empty for what the GM's command did by itself,
    # for the passing of time, and in logs from before causes were kept.
    because: tuple[Cause, ...] = ()
    terms: str = ""  # the resolution in whose words it is told, if that has its own for Stamina

    def involved(self) -> Iterator[Who]:
        return (value for value in self.__dict__.values() if isinstance(value, Who))


@state
class Opened(_Event):
    kind: Literal["opened"] = "opened"
    name: str
    game: str
    notes: str = ""
    carried: tuple[str, ...] = ()
    resumed: bool = False


@state
class RoundBegan(_Event):
    kind: Literal["round"] = "round"
    round: int


@state
class TurnChanged(_Event):
    kind: Literal["turn"] = "turn"
    who: Who
    change: Literal["began", "continued", "ended", "skipped", "lost", "delayed"]
    squad: int = 1
    cause: str = ""  # the condition that a turn is lost to
    ap: int = 0  # where that leaves them on the track


@state
class Acted(_Event):
    kind: Literal["acted"] = "acted"
    who: Who
    action: str
    cost: int = 0  # AP, on the track
    ap: int = 0
    reaction: bool = False


@state
class InitiativeSet(_Event):
    kind: Literal["initiative"] = "initiative"
    who: Who
    rolled: Rolled


@state
class InitiativeSwapped(_Event):
    kind: Literal["swapped"] = "swapped"
    who: Who
    other: Who


@state
class SaveRolled(_Event):
    """A saving throw that is no part of an attack."""

    kind: Literal["save"] = "save"
    who: Who
    purpose: str
    roll: RollResult | None  # None for one that fails by itself
    needed: int


@state
class Attacked(_Event):
    kind: Literal["attacked"] = "attacked"
    who: Who
    target: Who
    attack: str
    contest: bool = False
    roll: RollResult | None = None
    defense: RollResult | None = None
    hit: bool
    crit: bool = False
    ruled: bool = False  # by the GM, whatever the dice said
    for_the_table: tuple[RollPlan, RollPlan] | None = None  # edges on rolls that Scuffle leaves
    past_cap: tuple[str, ...] = ()
    unspent: tuple[str, ...] = ()
    gap: int = 0
    pierced_by: Pierced = ""
    power_gap: int = 0
    exchange: Exchange | None = None  # the dice behind `roll` and `defense`, under the pool
    counterstrike: bool = False
    remark: str = ""
    crit_because: str = ""  # if not for its die
    save: str = ""  # the ability, if the target rolled against a DC. A hit is then their failure.
    in_pools: tuple[PoolCheck, PoolCheck] | None = None  # for_the_table, in a game of d10s


@state
class Struck(_Event):
    kind: Literal["struck"] = "struck"
    who: Who
    by: Who | None = None
    hit: Hit
    levels: Levels | None = None  # None for someone who takes it as Stress
    harm: Harm = "none"
    cause: str = ""  # the condition, of ongoing damage


@state
class SurvivalRolled(_Event):
    kind: Literal["survival"] = "survival"
    who: Who
    roll: Literal["Death", "Falter"]
    needed: int
    result: PoolResult | None = None  # None while it is only due


@state
class Slain(_Event):
    kind: Literal["slain"] = "slain"
    who: Who
    outright: bool = False
    why: str = ""


@state
class SkillRolled(_Event):
    kind: Literal["skill"] = "skill"
    who: Who
    skill: str
    result: PoolResult
    against: int | None = None


@state
class Harmed(_Event):
    kind: Literal["harmed"] = "harmed"
    who: Who
    by: Who | None = None
    blow: Blow
    full: int | None = None
    cause: str = ""  # the condition, of ongoing damage


@state
class Healed(_Event):
    kind: Literal["healed"] = "healed"
    who: Who
    rolled: Rolled
    before: int
    after: int
    temporary: bool = False
    by: Who | None = None
    cause: str = ""  # the condition, of ongoing healing


@state
class StaminaRolled(_Event):
    kind: Literal["stamina"] = "stamina"
    who: Who
    rolled: Rolled


@state
class ArmorReturned(_Event):
    kind: Literal["armor"] = "armor"
    who: Who
    changes: tuple[tuple[str, int, int], ...]  # type, before, after
    regenerated: bool = False


@state
class StatusChanged(_Event):
    kind: Literal["status"] = "status"
    who: Who
    status: Literal[
        "out",
        "dead",
        "awake",
        "second-wind",
        "hidden",
        "lurking",
        "revealed",
        "joined",
        "left",
        "fled",
        "rescued",
        "returned",
    ]
    stamina: int | None = None


@state
class Moved(_Event):
    kind: Literal["moved"] = "moved"
    who: Who
    place: str


@state
class StanceTaken(_Event):
    kind: Literal["stance"] = "stance"
    who: Who
    stance: str
    out_of_turn: bool = False


@state
class Spent(_Event):
    kind: Literal["spent"] = "spent"
    who: Who
    resource: Literal["drama", "intel", "gear"]
    purpose: str
    item: str = ""
    target: Who | None = None
    left: int = 0


@state
class Counted(_Event):
    kind: Literal["counted"] = "counted"
    who: Who
    counter: str
    before: int
    after: int
    by: Who | None = None
    cause: str = ""  # the condition, of a tick


@state
class ConditionBegan(_Event):
    kind: Literal["condition"] = "condition"
    who: Who
    name: str
    side: str | None = None
    ends: Moment | None = None
    anchor: str = ""  # the name of the one whose turn it hangs on
    by: Who | None = None
    turns: int = 0
    does: Effects | None = None
    resave: Resave | None = None


@state
class ConditionEnded(_Event):
    kind: Literal["condition-ended"] = "condition-ended"
    who: Who
    name: str
    why: Ending
    armor_lost: int = 0


@state
class ConditionResisted(_Event):
    kind: Literal["condition-resisted"] = "condition-resisted"
    who: Who
    name: str


@state
class Defined(_Event):
    kind: Literal["defined"] = "defined"
    name: str
    does: Effects


@state
class PowerUsed(_Event):
    """Also of an attack that has limited uses, or words of its own."""

    kind: Literal["power"] = "power"
    who: Who
    power: str
    targets: tuple[Who, ...] = ()  # none for an attack, whose own entries follow
    left: int | None = None
    ready: Moment | None = None
    text: str = ""
    answering: str = ""  # the event, for a power that has a `when`
    said: str = ""  # its banner

    def involved(self) -> Iterator[Who]:
        return iter((self.who, *self.targets))


@state
class AuraChanged(_Event):
    kind: Literal["aura"] = "aura"
    who: Who | None = None  # None once its owner has left
    power: str  # or the place
    is_a_place: bool = False
    name: str  # of its condition
    targets: tuple[Who, ...]
    reaches: bool  # or else it has let go of them


@state
class LuckRolled(_Event):
    """A bare die, to end a condition or to recharge a power."""

    kind: Literal["luck"] = "luck"
    who: Who
    purpose: str
    sides: int
    face: int
    needed: int


@state
class Recharged(_Event):
    kind: Literal["recharged"] = "recharged"
    who: Who
    power: str


@state
class Expected(_Event):
    kind: Literal["expected"] = "expected"
    who: Who
    at: Moment


@state
class Waited(_Event):
    kind: Literal["waited"] = "waited"
    until: Moment


@state
class Triggered(_Event):
    kind: Literal["trigger"] = "trigger"
    trigger: Trigger
    change: Literal["set", "fired", "dropped"] = "fired"
    too_late: bool = False  # the blow that passed its threshold also dropped them
    unit: str = "round"


@state
class TriggerFailed(_Event):
    kind: Literal["trigger-failed"] = "trigger-failed"
    command: str
    reason: str


@state
class Tagged(_Event):
    kind: Literal["tagged"] = "tagged"
    who: Who
    asset: str


@state
class Gathered(_Event):
    kind: Literal["gathered"] = "gathered"
    who: Who
    target: Who
    roll: RollResult
    difficulty: int
    success: bool
    fact: str = ""
    scenes: int


@state
class GearGained(_Event):
    kind: Literal["gear"] = "gear"
    who: Who
    item: str
    giver: Who | None = None
    scenes: int = 0


@state
class Edited(_Event):
    kind: Literal["edited"] = "edited"
    who: Who | None = None  # None for the encounter itself
    changes: tuple[tuple[str, str, str], ...]  # field, before, after


@state
class DiceRolled(_Event):
    kind: Literal["rolled"] = "rolled"
    rolled: Rolled


@state
class Noted(_Event):
    kind: Literal["noted"] = "noted"
    text: str


@state
class Reminded(_Event):
    kind: Literal["reminder"] = "reminder"
    text: str
    change: Literal["set", "due", "dropped"]
    due: Moment | None = None
    anchor: str = ""
    every: int = 0
    slot: int | None = None


@state
class Forced(_Event):
    kind: Literal["forced"] = "forced"
    rule: str


@state
class Decided(_Event):
    kind: Literal["decided"] = "decided"
    side: str | None = None
    by_trigger: bool = False


@state
class Finished(_Event):
    kind: Literal["finished"] = "finished"


Event = (
    Opened
    | RoundBegan
    | TurnChanged
    | Acted
    | InitiativeSet
    | InitiativeSwapped
    | SaveRolled
    | Attacked
    | Struck
    | SurvivalRolled
    | Slain
    | SkillRolled
    | Harmed
    | Healed
    | StaminaRolled
    | ArmorReturned
    | StatusChanged
    | Moved
    | StanceTaken
    | Spent
    | Counted
    | ConditionBegan
    | ConditionEnded
    | ConditionResisted
    | Defined
    | PowerUsed
    | AuraChanged
    | LuckRolled
    | Recharged
    | Expected
    | Waited
    | Triggered
    | TriggerFailed
    | Tagged
    | Gathered
    | GearGained
    | Edited
    | DiceRolled
    | Noted
    | Reminded
    | Forced
    | Decided
    | Finished
)
