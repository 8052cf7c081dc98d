"""Turns a declaration into a plan: the part that is the same under every resolution."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, Protocol

from core.attack.attempt import AttackRules, Attempt, EdgeRules, parts_of
from core.attack.declaration import Declaration
from core.attack.plan import Infliction, Plan, Ruling, S
from core.errors import Refusal
from core.model.actions import STANDARD_ATTACK, find_action
from core.model.combatant import Combatant
from core.model.effects import BUILT_IN
from core.model.fight import Fight
from core.model.games import from_every_game
from core.model.sheet import find_attack
from core.names import exactly
from core.rules import multiattack
from core.rules.conditions import Duration, shrugs_off, written_duration
from core.rules.uses import why_not_ready
from core.turns.orders import order_of
from core.turns.protocol import NO_COST


class Protection(Protocol):
    """As much of a game's rule of harm as says whether anything gets through."""

    @property
    def blocked(self) -> str: ...

    @property
    def percent(self) -> int: ...


def attack_rules() -> tuple[AttackRules, ...]:
    return from_every_game("attack_rules")


@cache
def game_options() -> tuple[Any, ...]:
    return tuple(option for table in from_every_game("options") for option in table)


@cache
def _option_rules() -> dict[str, Callable[[Attempt, Any], object]]:
    return {option.arg.key: option.rule for option in game_options() if option.rule}


def apply_rules(attempt: Attempt) -> Attempt:
    """The rule of each option that is given, and then what each game does to every attack."""
    if given := attempt.declared.options:
        for key, rule in _option_rules().items():
            if key in given:
                rule(attempt, given[key])
    for rules in attack_rules():
        rules.apply(attempt)
    return attempt


class Planner:
    """A resolution asks for an attempt against each target, and hands back its strikes."""

    def __init__(self, fight: Fight, attacker: Combatant, declared: Declaration) -> None:
        if declared.miss and declared.crit:
            raise Refusal("an attack cannot be both a miss and a crit")
        if declared.taken_by is not None:
            declared = declared._replace(targets=(declared.taken_by,))
        if len(declared.targets) > 1:  # an area attack spares the one who makes it
            others = tuple(target for target in declared.targets if target != attacker.id)
            declared = declared._replace(targets=others)
        self.fight, self.attacker, self.declared = fight, attacker, declared
        self.targets = [fight.combatants[target] for target in declared.targets]
        weapon = declared.weapon
        if weapon is None and declared.by is None and multiattack.is_under_way(fight, attacker):
            weapon = multiattack.next_part(fight, attacker)
        self.weapon = find_attack(attacker.sheet_now, weapon)
        if declared.damage and declared.damage.label:
            self.weapon = self.weapon.but(type=parts_of(declared.damage, self.weapon)[0][1])
        self.ranged = declared.is_ranged(self.weapon)
        self.ruling: Ruling = "miss" if declared.miss else "crit" if declared.crit else ""
        self.action = self.reaction = None
        if order_of(fight).unit == "AP":
            name, ap = declared.cost
            if not (name or declared.contest) and ap is None:
                ap = self.weapon.ap
            self.action = find_action(fight.setup.actions, name or STANDARD_ATTACK, ap)
            if declared.reaction != NO_COST:
                self.reaction = find_action(fight.setup.actions, *declared.reaction, reaction=True)

    def attempt(self, target: Combatant, edge_rules: EdgeRules) -> Attempt:
        return Attempt(self.fight, self.attacker, target, self.weapon, self.declared, edge_rules)

    def infliction(self, target: Combatant, harm_rules: Sequence[Protection]) -> Infliction | None:
        name, duration = self.declared.inflict, self.declared.duration
        if name is None and not self.declared.contest:
            name = self.weapon.inflict
            if duration == Duration():
                duration = written_duration(self.fight, self.weapon, self.attacker, target)
            elif self.weapon.sustained:
                duration = duration._replace(sustained=self.weapon.name)
        if not name:
            if duration != Duration():
                raise Refusal("for=, turns= and until= say how long the inflict= condition lasts")
            return None
        # A Tier gap that lets nothing through stops a condition too, but for the games' own
        # Decreases: suppression is how the weak help against the strong.
        crosses_tiers = exactly(name, BUILT_IN) is not None
        reaches = [not rule.blocked and (rule.percent or crosses_tiers) for rule in harm_rules]
        lands = (any(reaches) or not harm_rules) and not shrugs_off(target, name)
        return Infliction(name, duration, lands, self.ranged)

    def plan(self, attempts: Sequence[Attempt], strikes: Iterable[S]) -> Plan[S]:
        """A spend is paid once, if it counts against any of the targets."""
        attacker, contest, strikes = self.attacker, self.declared.contest, tuple(strikes)
        lacking = [rule for attempt in attempts for rule in attempt.lacking]
        if self.targets[0].id == attacker.id:
            lacking.insert(0, f"{attacker.name} would be attacking themselves")
        if not contest and (reason := why_not_ready(self.fight, attacker, self.weapon)):
            lacking.append(reason)
        if self.action and not (self.action.attacks or contest):
            lacking.append(f"{self.action.name} is no attack; take it by itself, with act")
        unspent = min([attempt.unspent for attempt in attempts], key=len)
        return Plan(
            attacker.id,
            contest.stat.title() if contest else self.weapon.name,
            None if contest else self.weapon,
            self.ranged,
            strikes,
            self.action,
            self.reaction,
            tuple(dict.fromkeys(one for attempt in attempts for one in attempt.payments)),
            tuple(unspent),
            tuple(dict.fromkeys(lacking)),
        )
