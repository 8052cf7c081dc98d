"""One attacker against one target, while every game's rules have their say.

A rule changes the `Attempt`, and rolls nothing. The fight's resolution then turns the attempt
into dice, so a rule that is written once works under every resolution, and in the odds.
"""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from core.attack.declaration import Declaration
from core.attack.edges import Edges, held_edges
from core.attack.plan import Payment
from core.dice.notation import Formula, parse_dice
from core.model.combatant import AIMING, Combatant
from core.model.damage_types import KINDS_OF_PHYSICAL, PHYSICAL, typed_parts
from core.model.effects import Edge
from core.model.fight import Fight
from core.model.results import HarmRule, Pierced, Term
from core.model.sheet import damage_of
from core.model.usable import Attack

_OPPOSITE: dict[Edge, Edge] = {
    "advantage": "disadvantage",
    "disadvantage": "advantage",
    "boost": "decrease",
    "decrease": "boost",
}
_AS_A_BOOST: dict[Edge, Edge] = {"advantage": "boost", "disadvantage": "decrease"}
_AS_ADVANTAGE = {boost: advantage for advantage, boost in _AS_A_BOOST.items()}


class EdgeRules(NamedTuple):
    """How a resolution counts edges."""

    # Any other edge of the defender's works the opposite way on the attack.
    defender_keeps: tuple[Edge, ...] = ()
    advantage_is_a_boost: bool = False
    a_boost_is_advantage: bool = False
    has_flat_boosts: bool = True
    aim_is_a_boost: bool = True


def parts_of(damage: Formula, weapon: Attack) -> list[tuple[Formula, str]]:
    """An amount for each type. A sword's physical damage is still slashing."""
    own = weapon.type if weapon.type in KINDS_OF_PHYSICAL else PHYSICAL
    parts = typed_parts(damage, weapon.type)
    return [(amount, own if kind == PHYSICAL else kind) for amount, kind in parts]


class Attempt:
    def __init__(
        self,
        fight: Fight,
        attacker: Combatant,
        target: Combatant,
        weapon: Attack,
        declared: Declaration,
        edge_rules: EdgeRules,
    ) -> None:
        self.fight, self.attacker, self.target = fight, attacker, target
        self.weapon, self.declared, self.edge_rules = weapon, declared, edge_rules

        # The rolls. Change them with `add_to_attack` and `add_to_defense`.
        self.attack, self.defense = self._no_edges(), self._no_edges()
        self.crit_from = 20  # on a d20

        # The harm of a hit.
        self.damage = declared.damage or parse_dice(damage_of(attacker.sheet_now, weapon))
        self.parts = parts_of(self.damage, weapon)
        self.damage_terms: list[Term] = []  # added before any doubling
        self.doublings: list[str] = []  # the reason for each
        self.percent = 100  # of the damage, that gets through
        self.vulnerable = any(target.sheet.is_vulnerable_to(kind) for _, kind in self.parts)
        self.invulnerable = False

        # The cost. Add to it with `pay`.
        self.payments: list[Payment] = []
        self.unspent: list[str] = []  # what was declared, but would add nothing
        self.lacking: list[str] = []  # why it is refused, unless the GM forces it

        # What Tiers and Power Levels have done to it.
        self.tier_gap = self.tiers_that_count = self.power_gap = 0
        self.pierced_by: Pierced = ""

        self._add_usual_edges()
        if self.damage.root != 0:  # an attack that does no damage still does none
            dealing = (held for held in attacker.conditions if held.effects.deals)
            self.damage_terms += [Term(held.name, held.effects.deals) for held in dealing]

    def add_to_attack(self, source: str, edge: Edge) -> None:
        """`edge` is a number, or one of "advantage", "disadvantage", "boost" and "decrease"."""
        if self.edge_rules.advantage_is_a_boost:
            edge = _AS_A_BOOST.get(edge, edge)
        elif self.edge_rules.a_boost_is_advantage:
            edge = _AS_ADVANTAGE.get(edge, edge)
        self.attack.add(source, edge)

    def add_to_defense(self, source: str, edge: Edge) -> None:
        if isinstance(edge, int) or edge in self.edge_rules.defender_keeps:
            self.defense.add(source, edge)
        else:
            self.add_to_attack(source, _OPPOSITE[edge])

    def pay(self, pay: Callable[..., object], *arguments: object) -> None:
        """If the attack is made, `pay(play, *arguments)` runs first.

        Equal payments count as one, so that an area attack pays once for all its targets.
        """
        self.payments.append(Payment(pay, arguments))

    def _no_edges(self) -> Edges:
        return Edges.none(has_flats=self.edge_rules.has_flat_boosts)

    def _add_usual_edges(self) -> None:
        """The GM's, then stances and conditions. The order says who is left out past the cap."""
        declared = self.declared
        mine, theirs = held_edges(self.attacker, "attack"), held_edges(self.target, "defense")
        if declared.contest or not self.edge_rules.aim_is_a_boost:
            mine = [(source, edge) for source, edge in mine if source != AIMING]
        if declared.adv:
            self.add_to_attack("GM's edge", "advantage")
        if declared.dis:
            self.add_to_attack("GM's edge", "disadvantage")
        # Against an attack with a DC, the defender's Advantage goes on their save instead.
        is_for_a_save = bool(self.weapon.dc) and not declared.contest
        if declared.vs_adv and not is_for_a_save:
            self.add_to_defense("target's edge", "advantage")
        if declared.vs_dis and not is_for_a_save:
            self.add_to_defense("target's lapse", "disadvantage")
        self.add_to_defense("GM", declared.vs_mod)
        for source, edge in mine:
            self.add_to_attack(source, edge)
        for source, edge in theirs:
            self.add_to_defense(f"{source} target" if edge in _AS_A_BOOST else source, edge)
        self.add_to_attack("GM", declared.mod)
        if self.fight.setup.places and not declared.contest:
            self._add_edges_of_places()

    def _add_edges_of_places(self) -> None:
        places, here, there = self.fight.setup.places, self.attacker.place, self.target.place
        is_from_afar = self.declared.is_ranged(self.weapon) and not self.attacker.is_with(
            self.target
        )
        if here and is_from_afar and (boost := places[here].boost):
            self.add_to_attack(boost, "boost")
        if there and (decrease := places[there].decrease):
            self.add_to_attack(decrease, "decrease")


class Spend(NamedTuple):
    """Something more that could be spent on an attack."""

    label: str
    declared: Declaration  # with it
    # When a forecast spends it, if it helps. Otherwise it is kept for later.
    when: Literal["first", "freely", "unless outranked", "as a last resort", "never"] = "freely"


class AttackRules:
    """What one game adds to every attack, besides the rules of its options."""

    def apply(self, attempt: Attempt) -> None:
        """It runs after every option's own rule."""

    def spends(self, fight: Fight, attacker: Combatant, declared: Declaration) -> Iterable[Spend]:
        """Each further thing that they might spend, for `odds` to price and a forecast to try."""
        return ()

    def remedies(
        self, fight: Fight, attacker: Combatant, target: Combatant, rule: HarmRule
    ) -> Iterable[str]:
        """What is at hand that might hurt a target whom this attack cannot."""
        return ()
