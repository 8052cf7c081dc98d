"""What the GM says about an attack or a contest before it is rolled."""

from typing import Any, NamedTuple

from core.dice.notation import Formula
from core.frozen import FrozenMap
from core.model.results import Faces
from core.model.usable import Attack
from core.rules.conditions import Duration
from core.turns.protocol import Cost


class Contest(NamedTuple):
    stat: str = "might"
    vs_stat: str | None = None


class Declaration(NamedTuple):
    targets: tuple[int, ...]
    by: int | None = None
    weapon: str | None = None
    contest: Contest | None = None
    # The table's dice.
    roll: Faces = ()
    vs: Faces = ()
    total: int | None = None
    vs_total: Faces = ()
    # Edges.
    mod: int = 0
    adv: bool = False
    dis: bool = False
    vs_mod: int = 0
    vs_adv: bool = False
    vs_dis: bool = False
    # The GM's word.
    ranged: bool = False
    damage: Formula | None = None
    miss: bool = False
    crit: bool = False
    counters: tuple[tuple[str, int], ...] = ()
    inflict: str | None = None  # in place of the attack's own
    duration: Duration = Duration()
    secret: bool = False
    # What is done before the roll.
    taken_by: int | None = None
    answer: tuple[int, ...] = ()  # those who take what is on offer
    # The track.
    cost: Cost = Cost()
    reaction: Cost = Cost()
    # The options that the games declare, by their keys. Only those that are given are here.
    options: FrozenMap[str, Any] = FrozenMap()

    def is_ranged(self, weapon: Attack) -> bool:
        is_from_afar = (weapon.ranged or weapon.is_a_save) and not self.contest
        return self.ranged or bool(self.options.get("range")) or is_from_afar

    def with_option(self, key: str, value: object = True) -> "Declaration":
        return self._replace(options=self.options.plus(key, value))
