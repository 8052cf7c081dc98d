"""One way to make an attack, planned by the real planner and weighed by its odds.

An attack is weighed by its *share*: the part of what keeps the target standing that it can be
expected to take. So 1 is a sure knockout.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from core.attacks import advice
from core.attacks.declaration import Declaration
from core.attacks.odds import Odds, odds_of
from core.attacks.plan import Plan, Spends
from core.attacks.planner import plan_attack
from core.model.combatant import Combatant
from core.model.fight import Fight
from core.model.usable import Attack
from core.moves.conditions import Duration


class AttackChoice(NamedTuple):
    weapon: Attack
    declared: Declaration
    plan: Plan | None = None  # if it is known already


def to_fell(one: Combatant) -> int:
    return (one.stamina or 1) + one.temp


class Estimate(ABC):
    spends: Spends
    lacking: tuple[str, ...]  # the rules that it would break

    def __init__(
        self, fight: Fight, actor: Combatant, weapon: Attack, declared: Declaration
    ) -> None:
        self.fight, self.actor, self.weapon, self.declared = fight, actor, weapon, declared

    def _as_weighed(self) -> Declaration:
        """How long a condition lasts changes no odds, and may hang on someone who is not here."""
        if self.weapon.inflict:
            return self.declared._replace(duration=Duration(turns=1))
        return self.declared

    def declaring(self, declared: Declaration) -> "Estimate":
        """The same attack with other options."""
        return type(self)(self.fight, self.actor, self.weapon, declared)

    def further_spends(self) -> Iterator[Declaration]:
        """The same, with each further thing that the attacker has of their own to spend."""
        for _, richer in advice.further_spends(self.fight, self.actor, self.declared):
            if set(richer.intel) <= {self.actor.id}:
                yield richer

    def aimed(self, actor: int, targets: tuple[int, ...]) -> AttackChoice:
        return AttackChoice(self.weapon, self.declared._replace(targets=targets))

    @abstractmethod
    def share(self, stamina: int) -> float: ...

    @property
    @abstractmethod
    def strength(self) -> float:
        """For comparing it with another estimate, whatever Stamina the target has left."""

    @property
    @abstractmethod
    def chance_to_inflict(self) -> float: ...

    @property
    @abstractmethod
    def stress_on_hit(self) -> float: ...


class D20Estimate(Estimate):
    def __init__(
        self, fight: Fight, actor: Combatant, weapon: Attack, declared: Declaration
    ) -> None:
        super().__init__(fight, actor, weapon, declared)
        self.plan = plan_attack(fight, actor, self._as_weighed())
        self.spends, self.lacking = self.plan.spends, self.plan.lacking
        self._aimed: dict[tuple[int, int], AttackChoice] = {}  # by attacker and target

    @cached_property
    def odds(self) -> Odds:
        return odds_of(self.plan.strikes[0])

    def aimed(self, actor: int, targets: tuple[int, ...]) -> AttackChoice:
        """Planning takes as long as all the rest of a turn, so a plan that holds is used again."""
        if len(targets) > 1 or self.weapon.inflict:
            return super().aimed(actor, targets)
        key = actor, targets[0]
        if key not in self._aimed:
            strike = self.plan.strikes[0]._replace(target=targets[0])
            plan = self.plan._replace(attacker=actor, strikes=(strike,))
            declared = self.declared._replace(targets=targets)
            self._aimed[key] = AttackChoice(self.weapon, declared, plan)
        return self._aimed[key]

    def share(self, stamina: int) -> float:
        outcomes = self.odds.outcomes
        return sum([min(stress, stamina) * chance for stress, chance in outcomes]) / stamina

    @property
    def strength(self) -> float:
        return self.odds.stress

    @property
    def chance_to_inflict(self) -> float:
        return self.odds.inflict or 0.0

    @property
    def stress_on_hit(self) -> float:
        return self.odds.stress_on_hit
