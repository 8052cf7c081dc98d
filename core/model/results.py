"""How a roll and a blow came out, with every number that went into them."""

from typing import Literal, NamedTuple

from core.dice.rolling import Rolled

Faces = tuple[int | None, ...]
"""Real dice from the table. None leaves that die to Scuffle."""
Pierced = Literal["", "vulnerability", "exploit", "asset"]
"""What got past a Tier defense."""


class Term(NamedTuple):
    """One addition to a roll: a die if it has sides, else a flat number."""

    source: str
    value: int | None  # signed; None for a die that is yet to be rolled
    sides: int = 0
    sign: int = 1


class RollPlan(NamedTuple):
    d20s: Faces = ()  # none for a fixed number, two with Advantage or Disadvantage
    terms: tuple[Term, ...] = ()
    advantage: tuple[str, ...] = ()
    disadvantage: tuple[str, ...] = ()
    called: int | None = None

    @property
    def keeps_highest(self) -> bool:
        return bool(self.advantage)


class RollResult(NamedTuple):
    total: int
    faces: tuple[int, ...] = ()  # of the d20, the kept one first
    terms: tuple[Term, ...] = ()
    called: bool = False
    advantage: tuple[str, ...] = ()  # the sources of each
    disadvantage: tuple[str, ...] = ()


class HarmRule(NamedTuple):
    """All that stands between an amount of damage and a target's Stamina."""

    type: str
    armor: int
    stamina: int | None
    doublings: tuple[str, ...] = ()  # the reason for each
    crit_multiplier: int = 1
    gap: int = 0  # the Tiers of defense that count
    percent: int = 100
    blocked: Literal["", "immune", "invulnerable"] = ""
    temp: int = 0
    doubled: bool = False
    halvings: tuple[str, ...] = ()  # the reason for each
    armor_type: str = ""  # of the Armor that it meets, if that is not its own type
    other_armor: tuple[str, ...] = ()  # the types that they have, when none meets this one
    vulnerable: bool = False  # doubles what the halvings leave

    @property
    def to_fell(self) -> int | None:
        return None if self.stamina is None else self.stamina + self.temp


class HarmResult(NamedTuple):
    base: int
    multiplied: int
    after_tier: int
    damage: int  # what reaches the Armor
    stress: int
    armor_after: int
    crit: bool


class Blow(NamedTuple):
    rolled: Rolled
    extra: tuple[Term, ...]  # Exploit dice that join the damage
    rule: HarmRule
    result: HarmResult

    @property
    def temp_lost(self) -> int:
        return min(self.result.stress, self.rule.temp)

    @property
    def stamina_lost(self) -> int:
        return min(self.result.stress - self.temp_lost, self.rule.stamina or 0)
