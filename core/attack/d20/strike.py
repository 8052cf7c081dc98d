"""The plan of a d20's roll against one target."""

from typing import NamedTuple

from core.attack.plan import Infliction, Ruling
from core.dice.notation import Formula
from core.model.pools import PoolCheck
from core.model.results import HarmRule, Pierced, RollPlan, Term


class Check(NamedTuple):
    """What decides between a miss, a hit and a crit."""

    attack: RollPlan | None  # None when the GM decides
    defense: RollPlan | None  # None when there is nothing to beat
    margin: int = 0  # by which the attack must pass the defense
    crit_from: int = 20
    ruling: Ruling = ""

    def outcome(self, natural: int | None, lead: int | None) -> tuple[bool, bool]:
        """Hit and crit, from the kept d20 and the attack's total less the defense's."""
        if self.ruling:
            return self.ruling == "crit", self.ruling == "crit"
        crit = natural is not None and natural >= self.crit_from
        return crit or lead is None or lead >= self.margin, crit


class Damage(NamedTuple):
    base: Formula
    extra: tuple[Term, ...]
    rule: HarmRule
    more: tuple["Damage", ...] = ()  # the other types of a mixed blow


class D20Strike(NamedTuple):
    target: int
    check: Check
    damage: Damage | None  # None in a contest
    inflicts: Infliction | None
    # The rest only explains it.
    boosts: tuple[str, ...]
    decreases: tuple[str, ...]
    past_cap: tuple[str, ...]
    gap: int
    pierced_by: Pierced
    power_gap: int  # when it is wide enough to suggest invulnerability
    # What applies to the two rolls when the table makes them, with d20s or else with pools.
    for_the_table: tuple[RollPlan, RollPlan] | None = None
    in_pools: tuple[PoolCheck, PoolCheck] | None = None

    @property
    def only_inflicts(self) -> bool:
        damage = self.damage
        return bool(self.inflicts and damage and damage.base.root == 0 and not damage.extra)
