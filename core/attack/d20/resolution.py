"""A resolution that rolls a d20. A game has only to say what the roll must beat."""

from abc import abstractmethod
from collections.abc import Iterator
from contextlib import suppress

from core.attack import resolution, resolver
from core.attack.attempt import Attempt, EdgeRules
from core.attack.d20 import wording
from core.attack.d20.odds import odds_of
from core.attack.d20.rolling import Hand, roll_strike
from core.attack.d20.strike import Check, D20Strike, Damage
from core.attack.d20.table_dice import with_table_dice
from core.attack.declaration import Declaration
from core.attack.edges import Edges
from core.attack.plan import Odds, Plan
from core.attack.planner import Planner, apply_rules
from core.attack.resolution import DEFENSE_ROLL, Idle, Resolution, idle_beside_totals
from core.attack.roll_text import edge_text, formula
from core.errors import Refusal
from core.lines import Line
from core.model.combatant import Combatant
from core.model.fight import Fight
from core.model.results import RollPlan, Term
from core.model.sheet import Sheet, bonus_of
from core.model.usable import Attack
from core.play import Play
from core.rules.harm import harm_rule, types_that_differ
from core.text import signed


def d20_roll(edges: Edges, *bonuses: Term) -> RollPlan:
    """Two dice for Advantage or Disadvantage, and one where they cancel."""
    better, worse = tuple(edges.advantage), tuple(edges.disadvantage)
    terms = (*bonuses, *edges.boosts.terms(), *edges.decreases.terms(), *edges.terms)
    dice = (None, None) if bool(better) != bool(worse) else (None,)
    return RollPlan(dice, tuple(term for term in terms if term.value != 0), better, worse)


def _check_a_total_has_its_types(attempt: Attempt) -> None:
    given, target = attempt.declared.damage, attempt.target
    is_bare = given and not (given.label or given.parts)
    if is_bare and (types := types_that_differ(attempt.weapon, [target])):
        example = " + ".join(f"N {kind}" for kind in types)
        attempt.lacking.append(
            f'{target.name} takes each type differently: write damage="{example}"'
        )


class D20Resolution(Resolution[D20Strike]):
    uses_d20 = True
    edge_rules: EdgeRules
    crit_multiplier = 1

    @abstractmethod
    def defense(self, attempt: Attempt) -> RollPlan:
        """What the attack must beat: a roll, or a plan with no d20 for a fixed number."""

    def margin(self, attempt: Attempt) -> int:
        """By how much the attack must pass the defense."""
        return 0

    def plan(self, fight: Fight, attacker: Combatant, declared: Declaration) -> Plan[D20Strike]:
        planner = Planner(fight, attacker, declared)
        attempts = [apply_rules(planner.attempt(one, self.edge_rules)) for one in planner.targets]
        strikes = [self.strike(planner, attempt) for attempt in attempts]
        return planner.plan(attempts, with_table_dice(strikes, declared))

    def strike(self, planner: Planner, attempt: Attempt) -> D20Strike:
        sheet, target, edges = attempt.attacker.sheet_now, attempt.target, attempt.attack
        if contest := attempt.declared.contest:
            bonus, parts = Term(contest.stat.title(), getattr(sheet, contest.stat)), []
        else:
            bonus, parts = Term("", bonus_of(sheet, attempt.weapon)), self.damage(attempt)
            _check_a_total_has_its_types(attempt)
        defense = self.defense(attempt)
        check = Check(
            d20_roll(edges, bonus),
            defense if target.defends else None,
            self.margin(attempt),
            attempt.crit_from,
            planner.ruling,
        )
        extra = tuple(attempt.damage_terms)
        return D20Strike(
            target.id,
            check,
            parts[0]._replace(extra=extra, more=tuple(parts[1:])) if parts else None,
            planner.infliction(target, [part.rule for part in parts]),
            edges.boosts.names(),
            edges.decreases.names(),
            (*edges.boosts.past_cap(), *edges.decreases.past_cap()),
            attempt.tier_gap,
            attempt.pierced_by,
            0 if attempt.vulnerable or (parts and parts[0].rule.blocked) else attempt.power_gap,
        )

    def damage(self, attempt: Attempt) -> list[Damage]:
        """One for each type of damage in the blow."""
        multiplier = attempt.fight.setup.house_rules.crit_multiplier or self.crit_multiplier
        parts = []
        for amount, kind in attempt.parts:
            rule = harm_rule(
                attempt.target,
                kind,
                vulnerable=attempt.vulnerable,
                invulnerable=attempt.invulnerable,
            )
            rule = rule._replace(
                doublings=tuple(attempt.doublings),
                crit_multiplier=multiplier,
                gap=attempt.tiers_that_count,
                percent=attempt.percent,
            )
            parts.append(Damage(amount, (), rule))
        return parts

    def roll(self, play: Play, declared: Declaration, plan: Plan[D20Strike]) -> None:
        hand = Hand(play, plan.attacker, "attack")
        for strike in plan.strikes:
            resolver.react(play, strike.target, declared, plan)
            roll_strike(play, plan, strike, declared, hand)

    def odds(self, fight: Fight, strike: D20Strike) -> Odds:
        return odds_of(strike)

    def idle_options(self, fight: Fight, declared: Declaration, plan: Plan[D20Strike]) -> Idle:
        keeps = "advantage" in self.edge_rules.defender_keeps
        yield from idle_beside_totals(declared, defender_keeps_advantage=keeps)
        if plan.strikes[0].check.attack and not any(one.check.defense for one in plan.strikes):
            edges = ("vs-adv", "vs-dis") if keeps else ()
            yield ("vs-total", DEFENSE_ROLL, *edges), "an object or an Out target is always hit"
        if not (plan.action or fight.setup.places):
            yield ("ranged",), "it only limits a reaction, and those belong to the Combat Track"

    def purchases(
        self, fight: Fight, declared: Declaration, plan: Plan[D20Strike]
    ) -> Iterator[tuple[str, Odds]]:
        attacker = fight.combatants[plan.attacker]
        for spend in resolution.spends(fight, attacker, declared):
            with suppress(Refusal):
                richer = self.plan(fight, attacker, spend.declared)
                if not (richer.lacking or richer.unspent):
                    yield spend.label, self.odds(fight, richer.strikes[0])

    def formula_line(self, plan: Plan[D20Strike], strike: D20Strike) -> Line:
        return wording.formula_line(plan, strike)

    def damage_line(self, strike: D20Strike) -> Line:
        return wording.damage_line(strike)

    def detail_lines(self, strike: D20Strike) -> list[Line]:
        return wording.edge_lines(strike)

    def odds_line(self, fight: Fight, strike: D20Strike, odds: Odds) -> Line:
        return wording.odds_line(fight, strike, odds)

    def gain_text(self, odds: Odds, *, short: bool = False) -> str:
        return wording.gain_text(odds, short=short)

    def obstacle(self, fight: Fight, plan: Plan[D20Strike], strike: D20Strike) -> str | None:
        return wording.obstacle(fight, plan, strike)

    def is_rolled(self, strike: D20Strike) -> bool:
        return strike.check.attack is not None

    def hints(self, fight: Fight, declared: Declaration, plan: Plan[D20Strike]) -> Iterator[str]:
        if gap := plan.strikes[0].power_gap:
            yield f"Power Level {gap} above: n rules them invulnerable"

    def called_rolls(
        self, plan: Plan[D20Strike], uncalled: Plan[D20Strike]
    ) -> Iterator[tuple[int, str]]:
        called, rolled = plan.strikes[0].check, uncalled.strikes[0].check
        for total, roll in ((called.attack, rolled.attack), (called.defense, rolled.defense)):
            if total and roll and total.called is not None:
                parts = (formula(roll), edge_text(roll.advantage, roll.disadvantage))
                text = ", ".join(filter(None, parts))
                face = total.called - sum(term.value or 0 for term in roll.terms)
                if roll is rolled.attack and face >= called.crit_from and not called.ruling:
                    text += "; c if the die was a crit"
                yield total.called, text

    def attack_text(self, sheet: Sheet, attack: Attack, more: int) -> str:
        return signed(bonus_of(sheet, attack) + more)
