"""Heroes & Hardships' dice and wounds, as values: what is rolled, and how it came out."""

from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator

from core.dice.notation import Pool, Sum, parse_dice
from core.dice.rolling import Rolled, RolledDie
from core.errors import Refusal
from core.frozen import Value
from core.model.fields import Count, DiceText
from core.model.results import Term
from core.text import quoted

FATE = "Fate"
TENDED = "Tended Wounds"
"""The counter for Wounds that are still there, but no longer give a Hardship."""
INJURY_PENALTY = -3
USUAL_BASE_DEFENSE = 10

Location = Literal["head", "torso", "arm", "leg"]
LOCATION_LOS: dict[Location, int] = {"head": 5, "torso": 0, "arm": -3, "leg": -3}
_BY_FACE: dict[int, Location] = {1: "arm", 2: "arm", 8: "leg", 9: "leg", 10: "head"}
Harm = Literal["none", "injury", "wound", "mortal"]
Sources = tuple[tuple[str, int], ...]
"""Where Benefits or Hardships come from, with how many each gives."""


def location_of(face: int) -> Location:
    return _BY_FACE.get(face, "torso")


def how_many(sources: Sources) -> int:
    return sum(number for _, number in sources)


def dice_and_bonus(text: str) -> tuple[Pool, int]:
    """`5k3+2` as its dice and its number."""
    formula = parse_dice(text)
    terms = formula.root.terms if isinstance(formula.root, Sum) else ((1, formula.root),)
    (sign, dice), *rest = terms
    numbers = [way * term for way, term in rest if isinstance(term, int)]
    if isinstance(dice, Pool) and sign == 1 and len(numbers) == len(rest) and not formula.label:
        is_plain = dice.sides == 10 and dice.keep_highest and not dice.skip
        if is_plain:
            return dice, sum(numbers)
    raise Refusal(f"expected a pool such as 5k3 (five d10, keep three), not {quoted(text)}")


def _a_pool(text: str) -> str:
    dice_and_bonus(text)
    return text


PoolText = Annotated[DiceText, AfterValidator(_a_pool)]


class PoolCheck(NamedTuple):
    """A check before it is rolled. With neither a pool nor a called total, it cannot be."""

    pool: str = ""
    benefits: Sources = ()
    hardships: Sources = ()
    terms: tuple[Term, ...] = ()
    called: int | None = None
    capped: bool = False  # by the house rule dice_cap

    @property
    def can_roll(self) -> bool:
        return bool(self.pool) or self.called is not None

    def dice(self) -> tuple[Pool, tuple[Term, ...]]:
        """All that is rolled and added, Hardships aside. Only a trained pool's tens explode."""
        written, bonus = dice_and_bonus(self.pool)
        count, keep = written.count + how_many(self.benefits), written.keep
        terms = (Term("", bonus), *self.terms) if bonus else self.terms
        if self.capped and (beyond := count - 2 * keep) > 0:
            count, keep = 2 * keep, min(2 * keep, keep + beyond // 2)
            if beyond % 2:
                terms += (Term("past the cap", 3),)
        return Pool(count, 10, keep, explodes=written.explodes), terms


class PoolResult(NamedTuple):
    total: int
    check: PoolCheck
    dice: tuple[RolledDie, ...] = ()
    hardship_dice: tuple[RolledDie, ...] = ()
    terms: tuple[Term, ...] = ()


class Exchange(NamedTuple):
    """Both sides of an attack, as they came out."""

    attack: PoolResult | None
    base: tuple[Term, ...] = ()  # Base Defense, what changes it, and the range dice
    reaction: str = ""
    reacted: PoolResult | None = None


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


class HitRule(NamedTuple):
    """All that stands between a hit and its final Levels of Success."""

    type: str
    armor: int
    doublings: tuple[str, ...] = ()  # of the weapon's damage, with the reason for each
    weapon_halvings: tuple[str, ...] = ()
    percent: int = 100  # of the whole, that passes the Tier gap
    halvings: tuple[str, ...] = ()  # of the whole
    blocked: str = ""

    def weapon(self, damage: int) -> int:
        return (max(0, damage) << len(self.doublings)) >> len(self.weapon_halvings)

    def before_armor(self, margin: int, damage: int) -> int:
        if self.blocked:
            return 0
        passing = -(-(margin + self.weapon(damage)) * self.percent // 100)  # rounded up
        return passing >> len(self.halvings)

    def final(self, margin: int, damage: int, location: Location) -> int:
        if self.blocked or not self.percent:
            return 0
        after_armor = max(0, self.before_armor(margin, damage) - self.armor)
        return max(0, after_armor + LOCATION_LOS[location])


class Hit(NamedTuple):
    margin: int | None  # None where there was no roll to win
    damage: Rolled
    rule: HitRule
    location: Location
    location_face: int = 0  # 0 if the GM named it

    @property
    def los(self) -> int:
        return self.rule.final(self.margin or 0, self.damage.total, self.location)


class DueRoll(Value):
    """A Death or Falter Roll that has yet to be made."""

    name: Literal["Death", "Falter"]
    los: Count  # of the Wound that calls for it

    def __str__(self) -> str:
        return f"a {self.name} Roll"
