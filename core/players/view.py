"""The only types that reach the players. What has no field here cannot leak."""

from typing import Literal

from core.frozen import Value

Band = Literal["unhurt", "hurt", "badly hurt", "Out"]


def band_of(stamina: int, full: int) -> Band:
    if stamina <= 0:
        return "Out"
    return "unhurt" if stamina >= full else "hurt" if stamina * 2 > full else "badly hurt"


class HeroNumbers(Value):
    stamina: int | None
    max_stamina: int | None
    armor: tuple[tuple[str, int, int], ...]  # type, now, full
    drama: int
    stance: str
    counters: tuple[tuple[str, int], ...]


class Figure(Value):
    name: str
    side: str
    band: Band
    conditions: tuple[str, ...]
    acting: bool
    done: bool  # has no turn left this round
    ap: int | None
    numbers: HeroNumbers | None


class Sighting(Value):
    """One line of the players' log."""

    kind: Literal["round", "turn", "hit", "harm", "other"]
    text: str


class PlayersView(Value):
    title: str
    clock: str
    headline: str
    figures: tuple[Figure, ...]  # on the track, in the order that they act
    log: tuple[Sighting, ...]
