"""The only types that reach the players. What has no field here cannot leak.

Nothing here holds a combatant's id or a step's number: a gap in either would betray a secret.
"""

from typing import Literal

from core.frozen import Value

Band = Literal["unhurt", "hurt", "badly hurt", "Out"]
Role = Literal["fighter", "object", "bystander"]
SightingKind = Literal[
    "round", "turn", "hit", "crit", "miss", "harm", "heal", "power", "win", "other"
]
ShortNames = tuple[tuple[str, tuple[str, ...]], ...]
"""Names without their numbers, each with ever shorter forms that tell it from the others."""


def band_of(stamina: int, full: int) -> Band:
    if stamina <= 0:
        return "Out"
    return "unhurt" if stamina >= full else "hurt" if stamina * 2 > full else "badly hurt"


class Effect(Value):
    """A condition on a hero."""

    name: str
    does: str
    lasts: str


class Uses(Value):
    name: str  # "Power", until the GM has such things named
    left: int
    full: int
    back: str  # when it recharges


class Injuries(Value):
    injuries: int
    wounds: int
    threshold: int | None  # the Wounds that they can bear, if Scuffle deals them
    penalty: str
    due: tuple[str, ...]  # rolls that they have yet to make


class HeroNumbers(Value):
    stamina: int | None
    max_stamina: int | None
    temp: int
    injuries: Injuries | None
    armor: tuple[tuple[str, int, int], ...]  # type, now, full
    drama: int
    uses_drama: bool  # so that 0 is shown where it means something
    stance: str
    counters: tuple[tuple[str, int], ...]
    effects: tuple[Effect, ...]
    uses: tuple[Uses, ...]
    intel: tuple[tuple[str, int], ...]
    gear_count: int
    # These are empty until the GM has them named.
    gear: tuple[str, ...]
    powers: tuple[str, ...]  # those with no limit on their use
    facts: tuple[tuple[str, str], ...]  # about whom, and what


class Figure(Value):
    name: str
    side: str
    role: Role
    place: str | None
    seat: int  # their place in the order of entry
    squad: int | None  # the seat of its first member
    band: Band
    dead: bool
    conditions: tuple[str, ...]
    acting: bool
    done: bool  # has no turn left this round
    held: bool  # is losing turns to a condition
    turns_left: int  # under picks, not counting one that they are taking
    picked_by: str  # their own side, unless they are controlled
    ap: int | None
    numbers: HeroNumbers | None


class Sighting(Value):
    """One line of the players' log."""

    kind: SightingKind
    text: str
    follows: bool = False  # it came at the same moment as the line before


class PlayersView(Value):
    title: str
    clock: str
    headline: str
    up_next: str  # what follows the turn that is running
    result: str  # who has won, which is then the headline too
    now: int | None  # on the track
    order: tuple[str, ...]  # under Initiative, the names from the top of the round
    stamina_label: str
    next_side: str | None  # under picks
    sides: tuple[str, ...]  # the players' first
    figures: tuple[Figure, ...]  # on the track, in the order that they act
    short_names: ShortNames
    log: tuple[Sighting, ...]
