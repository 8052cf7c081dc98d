"""One way to make an attack, planned by the real planner and weighed by its odds.

An attack is weighed by its *share*: the part of what keeps the target standing that it can be
expected to take. So 1 is a sure knockout.
"""

from collections.abc import Iterator
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from core.attack import resolution
from core.attack.attempt import Spend
from core.attack.declaration import Declaration
from core.attack.plan import Odds, Plan
from core.attack.resolution import resolution_of
from core.model.combatant import Combatant
from core.model.effects import Effects
from core.model.fight import Fight
from core.model.games import HARM_MODELS
from core.model.usable import Attack
from core.play import Play
from core.rules.conditions import Duration

if TYPE_CHECKING:
    from core.forecast.appraisal import Appraisal

_DESPERATE = 1 / 3  # of their Stamina


class AttackChoice(NamedTuple):
    weapon: Attack
    declared: Declaration
    plan: Plan[Any] | None = None  # if it is known already


def to_fell(one: Combatant) -> int:
    return (one.stamina or 1) + one.temp


class Estimate:
    def __init__(
        self, fight: Fight, actor: Combatant, weapon: Attack, declared: Declaration
    ) -> None:
        self.fight, self.actor, self.weapon, self.declared = fight, actor, weapon, declared
        # How long a condition lasts changes no odds, and may hang on someone who is not here.
        weighed = declared._replace(duration=Duration(turns=1)) if weapon.inflict else declared
        self.plan = resolution_of(fight).plan(fight, actor, weighed)
        self._aimed: dict[tuple[int, int], AttackChoice] = {}  # by attacker and target

    @cached_property
    def odds(self) -> Odds:
        return resolution_of(self.fight).odds(self.fight, self.plan.strikes[0])

    def declaring(self, declared: Declaration) -> "Estimate":
        """The same attack with other options."""
        return type(self)(self.fight, self.actor, self.weapon, declared)

    def further_spends(self) -> Iterator[Spend]:
        yield from resolution.spends(self.fight, self.actor, self.declared)

    def aimed(self, actor: int, targets: tuple[int, ...]) -> AttackChoice:
        """Planning takes as long as all the rest of a turn, so a plan that holds is used again."""
        if len(targets) > 1 or self.weapon.inflict or self.plan.payments:
            return AttackChoice(self.weapon, self.declared._replace(targets=targets))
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
        """A measure for comparing estimates that ignores how much Stamina the target has left."""
        return self.odds.stress


Aim = dict[int, Estimate]
"""The targets of an attack, each with the attack as it was weighed against them."""


class Judge:
    """How a forecast judges harm to Stamina. A game with another model of harm has its own."""

    estimate = Estimate
    tactics: tuple[str, ...] = ()  # in words, in place of the usual ones
    counters: tuple[str, ...] = ()  # whose final counts the report gives

    def can_be_hurt(self, one: Combatant) -> bool:
        return bool(one.sheet.stamina)

    def is_desperate(self, one: Combatant) -> bool:
        return to_fell(one) <= _DESPERATE * (one.sheet.stamina or 0)

    def share_of_a_tick(self, bearer: Combatant, effects: Effects) -> float | None:
        """The share that a round of a condition's harm takes, or None if that harm is Stress."""
        return None

    def share_of_healing(self, target: Combatant, amount: float) -> float | None:
        """The share that healing gives back, or None if it simply restores Stamina."""
        return None

    def with_best_reaction(
        self, choice: AttackChoice, attacker: Combatant, aim: Aim, appraisal: "Appraisal"
    ) -> AttackChoice:
        return choice

    def who_give_up(self, fight: Fight, among: tuple[int, ...]) -> tuple[int, ...]:
        return ()

    def make_a_due_roll(self, play: Play) -> bool:
        """Makes one roll that the rules leave to the table, and says whether any was due."""
        return False

    def who_lacks_what(self, fight: Fight, fighters: list[Combatant]) -> dict[str, list[Combatant]]:
        unhurt = [one for one in fighters if not self.can_be_hurt(one)]
        return {"No Stamina, so never attacked": unhurt}


@cache
def _judge_of(harm: str) -> Judge:
    judge: Judge = HARM_MODELS[harm].code("forecast") if harm else Judge()
    return judge


def judge(fight: Fight) -> Judge:
    return _judge_of(fight.setup.resolution.harm)
