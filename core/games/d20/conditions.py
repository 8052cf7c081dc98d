"""What the conditions do to attacks and saving throws, beyond what their fields say."""

from typing import NamedTuple

from core.attack.attempt import Attempt
from core.attack.d20.resolution import d20_roll
from core.attack.edges import Edges
from core.model.combatant import Combatant
from core.model.fight import Fight
from core.model.results import RollPlan, Term
from core.model.usable import Power
from core.text import fold

EXHAUSTION = "Exhaustion"
_WEARY = 3  # levels of it
_HELPLESS = ("paralyzed", "unconscious", "asleep")
_RIGID = (*_HELPLESS, "petrified", "stunned")
_STATS = {"str": "might", "dex": "agility", "wis": "will", "int": "intellect"}


def held_among(fight: Fight, one: Combatant, *names: str) -> str:
    """The first of them that they have, unless the encounter has given it another meaning."""
    for name in names if one.conditions else ():
        if one.condition(name) and fight.setup.definition(name) == fight.setup.stock[name]:
            return name
    return ""


def add_edges(attempt: Attempt, *, is_melee: bool) -> None:
    fight, attacker, target = attempt.fight, attempt.attacker, attempt.target
    if held_among(fight, target, "prone", "unconscious", "asleep"):  # the unconscious have fallen
        attempt.add_to_attack("prone target", "advantage" if is_melee else "disadvantage")
    if attacker.counter(EXHAUSTION) >= _WEARY:
        attempt.add_to_attack("exhaustion", "disadvantage")
    if attempt.weapon.is_legendary and fight.clock.active == attacker.id:
        attempt.lacking.append(f"{attempt.weapon.name} is for the turns of others")
    if (charm := attacker.condition("charmed")) and charm.by == target.id:
        attempt.lacking.append(f"{attacker.name} is charmed by {target.name}")


def why_any_hit_crits(attempt: Attempt, *, is_melee: bool) -> str:
    return held_among(attempt.fight, attempt.target, *_HELPLESS) if is_melee else ""


def legendary_resistance(one: Combatant) -> Power | None:
    """If they have any left."""
    powers = (power for power in one.sheet.powers if fold(power.name) == "legendaryresistance")
    return next((power for power in powers if one.uses_left(power)), None)


class SavingThrow(NamedTuple):
    roll: RollPlan
    fails_because: str  # the condition, if it cannot succeed


def saving_throw(
    fight: Fight, one: Combatant, ability: str, edges: Edges | None = None
) -> SavingThrow:
    """`edges` are what the GM adds."""
    sheet, edges = one.sheet_now, edges or Edges.none()
    usual = getattr(sheet, _STATS[ability]) if ability in _STATS else 0
    if one.counter(EXHAUSTION) >= _WEARY:
        edges.add("exhaustion", "disadvantage")
    if ability == "dex" and held_among(fight, one, "restrained"):
        edges.add("restrained", "disadvantage")
    if ability == "dex" and (quick := held_among(fight, one, "dodging", "hasted")) and one.is_able:
        edges.add(quick, "advantage")
    roll = d20_roll(edges, Term(ability.title(), sheet.saves.get(ability, usual)))
    if ability not in ("str", "dex"):
        return SavingThrow(roll, "")
    return SavingThrow(roll, "an object" if sheet.object else held_among(fight, one, *_RIGID))
