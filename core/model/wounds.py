"""Heroes & Hardships' Injuries and Wounds, which are counters, and what they cost on a roll."""

from typing import Literal, NamedTuple

from core.dice.notation import Formula, parse_dice
from core.model.combatant import Combatant, DueRoll
from core.model.effects import Effects
from core.model.setup import Setup
from core.model.sheet import INJURIES, WOUNDS

TENDED = "Tended Wounds"
"""The counter for Wounds that are still there, but no longer give a Hardship."""
INJURY_PENALTY = -3
Harm = Literal["none", "injury", "wound", "mortal"]


class Levels(NamedTuple):
    """The Levels of Success at which a hit starts to matter."""

    injury: int
    wound: int
    mortal: int

    @classmethod
    def of(cls, wound_level: int) -> "Levels":
        return cls(max(1, wound_level // 2), wound_level, 2 * wound_level)

    def harm(self, los: int) -> Harm:
        if los >= self.wound:
            return "mortal" if los >= self.mortal else "wound"
        return "injury" if los >= self.injury else "none"

    def kills(self, los: int) -> bool:
        return los >= 2 * self.mortal


def takes_injuries(setup: Setup, one: Combatant) -> bool:
    """Whether ticks and healing change their Injuries, and not their Stamina."""
    return not one.sheet.stamina or bool(one.sheet.wound_level and setup.resolution.harm)


def as_felt_by(setup: Setup, bearer: Combatant, effects: Effects) -> Effects:
    """A tick is Injuries for some and damage for others, and never both."""
    if not effects.injuries:
        return effects
    if takes_injuries(setup, bearer):
        return effects.but(damage=None)
    return effects.but(injuries=None)


def less_injuries(formula: Formula, one: Combatant) -> Formula:
    """For an Initiative roll under the pool. A plain number is a total, with that already in."""
    injuries = one.counter(INJURIES)
    if formula.dice and injuries > 0:
        return parse_dice(f"{formula.text}{INJURY_PENALTY * injuries} [with Injuries]")
    return formula


class Hurt(NamedTuple):
    injuries: int
    wounds: int
    hardships: int  # one for each Wound up to the threshold, unless it has been tended

    @property
    def modifier(self) -> int:
        return INJURY_PENALTY * self.injuries


def hurt_of(one: Combatant) -> Hurt:
    injuries, wounds, tended = (max(0, one.counter(name)) for name in (INJURIES, WOUNDS, TENDED))
    return Hurt(injuries, wounds, max(0, min(wounds, one.sheet.wound_threshold) - tended))


def needed_for(setup: Setup, due: DueRoll) -> int:
    """The least total that passes."""
    rules = setup.house_rules
    if due.name == "Falter":
        return rules.falter_target or due.los
    return due.los + 1 if rules.death_roll == "exceed" else due.los
