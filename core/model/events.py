"""The log, as data. Fight files store these, so fields may be added but never renamed."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from core.dice.rolling import Rolled
from core.lines import Line
from core.model.combatant import Combatant, Moment, Resave
from core.model.effects import Effects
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
class Event(State):
    kind: str
    secret: bool = False
    # From the first cause to the nearest. It is empty for what the GM's command did by itself,
    # for the passing of time, and in logs from before causes were kept.
    because: tuple[Cause, ...] = ()
    terms: str = ""  # the resolution in whose words it is told, if that has its own for Stamina

    def involved(self) -> Iterator[Who]:
        return (value for value in self.__dict__.values() if isinstance(value, Who))


@state
class Opened(Event):
    kind: str = "opened"
    name: str
    game: str
    notes: str = ""
    carried: tuple[str, ...] = ()
    resumed: bool = False


@state
class RoundBegan(Event):
    kind: str = "round"
    round: int


@state
class TurnChanged(Event):
    kind: str = "turn"
    who: Who
    change: Literal["began", "continued", "ended", "skipped", "lost", "delayed"]
    squad: int = 1
    idle: tuple[str, ...] = ()  # those of the squad who had not acted when its turn ended
    cause: str = ""  # the condition that a turn is lost to
    ap: int = 0  # where that leaves them on the track


@state
class Acted(Event):
    kind: str = "acted"
    who: Who
    action: str
    cost: int = 0  # AP, on the track
    ap: int = 0
    reaction: bool = False


@state
class InitiativeSet(Event):
    kind: str = "initiative"
    who: Who
    rolled: Rolled


@state
class InitiativeSwapped(Event):
    kind: str = "swapped"
    who: Who
    other: Who


@state
class Attacked(Event):
    kind: str = "attacked"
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
    counterstrike: bool = False
    remark: str = ""
    crit_because: str = ""  # if not for its die
    save: str = ""  # the ability, if the target rolled against a DC. A hit is then their failure.

    def was_with_pools(self) -> bool:
        return False

    def pool_rolls(self) -> Line:
        """The rolls up to the verdict, if it was."""
        return ()

    def pool_edges(self) -> str:
        """What applies to pools that the table rolls."""
        return ""


@state
class Slain(Event):
    kind: str = "slain"
    who: Who
    outright: bool = False
    why: str = ""


@state
class Harmed(Event):
    kind: str = "harmed"
    who: Who
    by: Who | None = None
    blow: Blow
    full: int | None = None
    cause: str = ""  # the condition, of ongoing damage


@state
class Healed(Event):
    kind: str = "healed"
    who: Who
    rolled: Rolled
    before: int
    after: int
    temporary: bool = False
    by: Who | None = None
    cause: str = ""  # the condition, of ongoing healing


@state
class StaminaRolled(Event):
    kind: str = "stamina"
    who: Who
    rolled: Rolled


@state
class ArmorReturned(Event):
    kind: str = "armor"
    who: Who
    changes: tuple[tuple[str, int, int], ...]  # type, before, after
    regenerated: bool = False


@state
class StatusChanged(Event):
    kind: str = "status"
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
class Moved(Event):
    kind: str = "moved"
    who: Who
    place: str


@state
class StanceTaken(Event):
    kind: str = "stance"
    who: Who
    stance: str
    out_of_turn: bool = False


@state
class Spent(Event):
    kind: str = "spent"
    who: Who
    resource: Literal["drama", "intel", "gear"]
    purpose: str
    item: str = ""
    target: Who | None = None
    left: int = 0


@state
class Counted(Event):
    kind: str = "counted"
    who: Who
    counter: str
    before: int
    after: int
    by: Who | None = None
    cause: str = ""  # the condition, of a tick


Longer = Literal["", "extended", "held"]
"""Why a condition outlasts the length given: it would have done nothing, or they had it."""


@state
class ConditionBegan(Event):
    kind: str = "condition"
    who: Who
    name: str
    side: str | None = None
    ends: Moment | None = None
    anchor: str = ""  # the name of the one whose turn it hangs on
    by: Who | None = None
    turns: int = 0
    does: Effects | None = None
    resave: Resave | None = None
    ends_with_this_turn: bool = False
    longer: Longer = ""


@state
class ConditionEnded(Event):
    kind: str = "condition-ended"
    who: Who
    name: str
    why: Ending
    armor_lost: int = 0


@state
class ConditionResisted(Event):
    kind: str = "condition-resisted"
    who: Who
    name: str


@state
class Defined(Event):
    kind: str = "defined"
    name: str
    does: Effects


@state
class PowerUsed(Event):
    """Also of an attack that has limited uses, or words of its own."""

    kind: str = "power"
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
class AuraChanged(Event):
    kind: str = "aura"
    who: Who | None = None  # None once its owner has left
    power: str  # or the place
    is_a_place: bool = False
    name: str  # of its condition
    targets: tuple[Who, ...]
    reaches: bool  # or else it has let go of them


@state
class LuckRolled(Event):
    """A bare die, to end a condition or to recharge a power."""

    kind: str = "luck"
    who: Who
    purpose: str
    sides: int
    face: int
    needed: int


@state
class Recharged(Event):
    kind: str = "recharged"
    who: Who
    power: str


@state
class Expected(Event):
    kind: str = "expected"
    who: Who
    at: Moment


@state
class Waited(Event):
    kind: str = "waited"
    until: Moment


@state
class Triggered(Event):
    kind: str = "trigger"
    trigger: Trigger
    change: Literal["set", "fired", "dropped"] = "fired"
    too_late: bool = False  # the blow that passed its threshold also dropped them
    unit: str = "round"


@state
class TriggerFailed(Event):
    kind: str = "trigger-failed"
    command: str
    reason: str


@state
class Edited(Event):
    kind: str = "edited"
    who: Who | None = None  # None for the encounter itself
    changes: tuple[tuple[str, str, str], ...]  # field, before, after


@state
class DiceRolled(Event):
    kind: str = "rolled"
    rolled: Rolled


@state
class Noted(Event):
    kind: str = "noted"
    text: str


@state
class Reminded(Event):
    kind: str = "reminder"
    text: str
    change: Literal["set", "due", "dropped"]
    due: Moment | None = None
    anchor: str = ""
    every: int = 0
    slot: int | None = None


@state
class Forced(Event):
    kind: str = "forced"
    rule: str


@state
class Decided(Event):
    kind: str = "decided"
    side: str | None = None
    by_trigger: bool = False


@state
class Finished(Event):
    kind: str = "finished"


# A game keeps the events that only its rules bring about, in its own events.py.


@state
class GameEvent(Event):
    """It says itself how it is told."""

    who: Who

    def lines(self) -> list[Line]:
        """For the GM's log."""
        raise NotImplementedError

    def for_players(self) -> str:
        """What the players are told, which is nothing unless it says so."""
        return ""

    def json_fields(self) -> dict[str, object]:
        """What it adds to the JSON of its step."""
        return {}

    def outcome(self) -> str:
        """What an amendment names if it has changed, as in "finds no Intel"."""
        return ""


@state
class GameHit(GameEvent):
    """A hit that is not measured in Stress. Its `json_fields` go into its attack's JSON."""

    by: Who | None = None
    cause: str = ""  # the condition, of ongoing damage

    def goes_on_counters(self) -> bool:
        """Whether counters take its harm. If not, Stress follows."""
        raise NotImplementedError

    def does_harm(self) -> bool:
        raise NotImplementedError
