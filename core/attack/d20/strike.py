"""The plan of a d20's roll against one target."""

from collections.abc import Callable
from typing import NamedTuple

from core.attack.plan import Infliction, Ruling
from core.dice.notation import Formula
from core.model.events import Attacked
from core.model.results import HarmRule, Pierced, RollPlan, Term
from core.model.usable import Power


class Check(NamedTuple):
    """What decides between a miss, a hit and a crit."""

    attack: RollPlan | None  # None when the GM decides
    defense: RollPlan | None  # None when there is nothing to beat
    margin: int = 0  # by which the attack must pass the defense
    crit_from: int = 20
    ruling: Ruling = ""
    misses_on: int = 0  # a natural roll of that or less
    crit_because: str = ""  # why any hit is a crit
    save: str = ""  # the ability, where the attack is a DC and the defense is a saving throw

    def outcome(self, natural: int | None, lead: int | None) -> tuple[bool, bool]:
        """Hit and crit, from the kept d20 and the attack's total less the defense's."""
        if self.ruling:
            return self.ruling != "miss", self.ruling == "crit"
        if natural is not None and natural <= self.misses_on:
            return False, False
        crit = natural is not None and natural >= self.crit_from
        hit = crit or lead is None or lead >= self.margin
        return hit, crit or (hit and bool(self.crit_because))


class Damage(NamedTuple):
    base: Formula
    extra: tuple[Term, ...]
    rule: HarmRule
    more: tuple["Damage", ...] = ()  # the other types of a mixed blow
    on_a_crit: Formula | None = None  # in place of `base`

    def dice(self, *, crit: bool) -> Formula:
        return (self.on_a_crit if crit else None) or self.base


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
    remark: str = ""  # on what might have been expected to count, and does not
    spared_by: Power | None = None  # of the target, who spends a use of it if they are hit
    on_a_miss: Damage | None = None
    then: "D20Strike | None" = None  # what follows a hit, such as a save against its poison
    advice: str = ""  # what applies to the two rolls, when the table makes them
    event: Callable[..., Attacked] = Attacked  # makes its entry in the log

    @property
    def only_inflicts(self) -> bool:
        damage = self.damage
        return bool(
            (self.inflicts or self.check.save)
            and damage
            and damage.base.root == 0
            and not damage.extra
        )
