"""What a way of resolving attacks must do. Each game's folder holds its own."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, Generic

from core.attack.attempt import Spend
from core.attack.declaration import Declaration
from core.attack.plan import Odds, Plan, S
from core.attack.planner import attack_rules
from core.lines import Line
from core.model.combatant import Combatant
from core.model.fight import Fight
from core.model.games import GAMES, RESOLUTIONS
from core.model.sheet import Sheet
from core.model.usable import Attack
from core.play import Play

# An option says which roll it changes, so that it is refused where that roll is not made.
ATTACK_ROLL = "the attack roll"
DEFENSE_ROLL = "the defense roll"
Idle = Iterator[tuple[tuple[str, ...], str]]
"""Options, by name or by the roll that they change, with the reason why they would do nothing."""


class Resolution(ABC, Generic[S]):
    rolls = True  # Scuffle has dice to roll, and so odds to give
    uses_d20 = False
    defender_rolls = False  # in every attack
    stacks_boosts = True  # so that the attack dialog offers them
    has_advantage = False  # as a thing of its own, and not as a kind of Boost or Benefit

    @abstractmethod
    def plan(self, fight: Fight, attacker: Combatant, declared: Declaration) -> Plan[S]: ...

    @abstractmethod
    def roll(self, play: Play, declared: Declaration, plan: Plan[S]) -> None:
        """The reactions, the dice and the harm. The attack has been paid for."""

    @abstractmethod
    def odds(self, fight: Fight, strike: S) -> Odds: ...

    @abstractmethod
    def idle_options(self, fight: Fight, declared: Declaration, plan: Plan[S]) -> Idle: ...

    @abstractmethod
    def purchases(
        self, fight: Fight, declared: Declaration, plan: Plan[S]
    ) -> Iterable[tuple[str, Odds]]:
        """Each further thing that could be spent, with the odds that it would give."""

    # Its words.

    @abstractmethod
    def formula_line(self, plan: Plan[S], strike: S) -> Line:
        """What is rolled, and against what."""

    @abstractmethod
    def damage_line(self, strike: S) -> Line: ...

    @abstractmethod
    def odds_line(self, fight: Fight, strike: S, odds: Odds) -> Line: ...

    @abstractmethod
    def gain_text(self, odds: Odds, *, short: bool = False) -> str:
        """The few figures by which one choice is compared with another."""

    @abstractmethod
    def called_rolls(self, plan: Plan[S], uncalled: Plan[S]) -> Iterable[tuple[int, str]]:
        """Each total that the table has called, with the roll that it stands for."""

    @abstractmethod
    def attack_text(self, sheet: Sheet, attack: Attack, more: int) -> str:
        """For a sheet: what that attack rolls, with that much more from their conditions."""

    @abstractmethod
    def defense_text(self, sheet: Sheet, more: int) -> str: ...

    def is_rolled(self, strike: S) -> bool:
        return True

    def detail_lines(self, strike: S) -> list[Line]:
        """What belongs between the formula and the odds."""
        return []

    def obstacle(self, fight: Fight, plan: Plan[S], strike: S) -> str | None:
        """Why an ordinary hit would do nothing, and what would help."""
        return None

    def hints(self, fight: Fight, declared: Declaration, plan: Plan[S]) -> Iterable[str]:
        """Advice for the attack dialog, to stand beside what can be spent."""
        return ()


def idle_beside_totals(declared: Declaration, *, defender_keeps_advantage: bool) -> Idle:
    """Nothing is added to a total that the table has called."""
    edges = ("vs-adv", "vs-dis")
    on_attack, on_defense = ((), edges) if defender_keeps_advantage else (edges, ())
    if declared.total is not None:
        yield (ATTACK_ROLL, *on_attack), called("total")
    if all_defenses_called(declared):
        yield (DEFENSE_ROLL, *on_defense), called("vs-total")


def all_defenses_called(declared: Declaration) -> bool:
    return bool(declared.vs_total) and None not in declared.vs_total


def called(option: str) -> str:
    return f"{option}= is a called total, which must already include it"


@cache
def _resolution(name: str) -> Resolution[Any]:
    resolution: Resolution[Any] = GAMES[RESOLUTIONS[name].game].code(name)
    return resolution


def resolution_of(fight: Fight) -> Resolution[Any]:
    return _resolution(fight.setup.resolve_name)


def no_dice(fight: Fight) -> str | None:
    """Why there is nothing to calculate or play out, if that is so."""
    if resolution_of(fight).rolls:
        return None
    return (
        "under manual resolution there are no dice to play out; to choose a resolution, put "
        "'resolve: pool', 'resolve: opposed' or 'resolve: stack' in the file, or use "
        "'encounter resolve=pool'"
    )


# Looking at an attack before it is made.


def spends(fight: Fight, attacker: Combatant, declared: Declaration) -> list[Spend]:
    """Each further thing that any game lets them spend on the attack."""
    found = (one for rules in attack_rules() for one in rules.spends(fight, attacker, declared))
    return sorted(found, key=lambda one: one.when != "first")
