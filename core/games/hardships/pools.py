"""Pools of d10 and the hits that they land: what is rolled, how it came out, and how to tell it."""

from typing import Literal, NamedTuple

from core.attack.roll_text import rolled_text, term_text
from core.dice.notation import Pool
from core.dice.rolling import Rolled, RolledDie
from core.lines import Line, dim, line, strong
from core.model.fields import dice_and_bonus
from core.model.results import Term
from core.text import counted, signed

FATE = "Fate"
USUAL_BASE_DEFENSE = 10

Location = Literal["head", "torso", "arm", "leg"]
LOCATION_LOS: dict[Location, int] = {"head": 5, "torso": 0, "arm": -3, "leg": -3}
_BY_FACE: dict[int, Location] = {1: "arm", 2: "arm", 8: "leg", 9: "leg", 10: "head"}
_SIDES = {1: "left ", 2: "right ", 8: "right ", 9: "left "}
Sources = tuple[tuple[str, int], ...]
"""Where Benefits or Hardships come from, with how many each gives."""


def location_of(face: int) -> Location:
    return _BY_FACE.get(face, "torso")


def how_many(sources: Sources) -> int:
    return sum(number for _, number in sources)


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


# In words.


def _sources_text(sources: Sources, noun: str) -> str:
    """Such as '3 Benefits (Aim 2 AP, Fate)'."""
    names = ", ".join(name for name, _ in sources)
    return f"{counted(how_many(sources), noun)} ({names})" if sources else ""


def pool_edges_text(check: PoolCheck) -> str:
    """All that changes a pool, for a roll that the table makes."""
    parts = [_sources_text(check.benefits, "Benefit"), _sources_text(check.hardships, "Hardship")]
    parts += [
        term_text(term) if term.value is not None else f"+d{term.sides} {term.source}"
        for term in check.terms
    ]
    return ", ".join(filter(None, parts))


def _pool_faces(dice: tuple[RolledDie, ...]) -> str:
    def face(die: RolledDie) -> str:
        return "+".join(map(str, die.faces))

    best_first = sorted(dice, key=lambda die: (not die.kept, -sum(die.faces)))[:40]
    kept = " ".join(face(die) for die in best_first if die.kept)
    dropped = " ".join(face(die) for die in best_first if not die.kept)
    return f"[{kept} | {dropped}]" if dropped else f"[{kept}]"


def pool_line(result: PoolResult) -> Line:
    total, check = strong(str(result.total)), result.check
    if check.called is not None:
        return line(total, dim(" (called)"))
    parts = [check.pool]
    if check.benefits:
        parts.append(f"with {_sources_text(check.benefits, 'Benefit')}")
    parts.append(_pool_faces(result.dice))
    if check.hardships:
        parts.append(
            f"− {_sources_text(check.hardships, 'Hardship')} {_pool_faces(result.hardship_dice)}"
        )
    return line(" ".join([*parts, *map(term_text, result.terms)]), " = ", total)


def _base_text(base: tuple[Term, ...]) -> str:
    text = " ".join([f"Base Defense {base[0].value}", *map(term_text, base[1:])])
    return f"{text} = {sum(term.value or 0 for term in base)}" if base[1:] else text


def exchange_line(exchange: Exchange, defense: int) -> Line:
    """Both rolls, up to the verdict."""
    if exchange.attack is None:
        return ()
    against = line(_base_text(exchange.base))
    if exchange.reacted:
        reaction = line(
            f"{exchange.reaction} " if exchange.reaction else "", pool_line(exchange.reacted)
        )
        against = (
            reaction
            if exchange.reacted.total == defense
            else line(against, dim(", better than "), reaction)
        )
    return line(pool_line(exchange.attack), " vs ", against, ". ")


def table_advice(rolls: tuple[PoolCheck, PoolCheck]) -> str:
    sides = zip(("attack", "defense"), map(pool_edges_text, rolls), strict=True)
    return "; ".join(f"{roller} {edges}" for roller, edges in sides if edges)


def hit_text(hit: Hit) -> str:
    """The sum that gives its Levels of Success."""
    rule = hit.rule
    text = f"{rolled_text(hit.damage)} {rule.type}"
    scales = [
        *(f"× 2 {why}" for why in rule.doublings),
        *(f"÷ 2 {why}" for why in rule.weapon_halvings),
    ]
    text = " ".join([text, *scales])
    if hit.margin is not None:
        text = f"by {hit.margin} + {text}"
    if rule.percent != 100:
        text += f", × {rule.percent}% Tier gap"
    text += "".join(f", ÷ 2 {why}" for why in rule.halvings)
    if rule.armor:
        text += f" − armor {rule.armor}"
    text += f", {_SIDES.get(hit.location_face, '')}{hit.location}"
    if LOCATION_LOS[hit.location]:
        text += f" {signed(LOCATION_LOS[hit.location])}"
    if hit.location_face:
        text += f" (d10 {hit.location_face})"
    return text
