"""A d20 against Armor Class, or the target's saving throw against a DC."""

import re
from collections.abc import Iterator

from core.attack.attempt import Attempt, EdgeRules
from core.attack.d20 import wording
from core.attack.d20.strike import Check, D20Strike, Damage
from core.attack.declaration import Declaration
from core.attack.edges import Edges
from core.attack.plan import Odds, Plan, Ruling
from core.attack.planner import Planner
from core.attack.resolution import ATTACK_ROLL, Idle
from core.attack.roll_text import figures_line, formula
from core.dice.notation import Formula, parse_dice
from core.errors import Refusal
from core.games.d20 import conditions
from core.games.d20.hit_points import HIT_POINTS
from core.games.express.opposed import Opposed
from core.lines import Line, Span, line, percent, strong
from core.model.damage_types import PHYSICAL, typed_parts
from core.model.fight import Fight
from core.model.results import RollPlan, Term
from core.model.sheet import Sheet
from core.model.usable import Attack

_UNARMORED = 10
_DICE = re.compile(r"([0-9]*)(d[0-9%]+)([!kdhl0-9]*)")


def _armor_class(sheet: Sheet) -> int:
    return sheet.ac or sheet.defense or _UNARMORED + sheet.agility


def _with_twice_the_dice(amount: Formula) -> Formula:
    def twice(dice: re.Match[str]) -> str:
        return f"({dice[0]}+{dice[0]})" if dice[3] else f"{2 * int(dice[1] or 1)}{dice[2]}"

    doubled = parse_dice(_DICE.sub(twice, amount.text))
    return Formula(doubled.text, doubled.root, amount.label, doubled.dice)


def _damage(attempt: Attempt, parts: list[tuple[Formula, str]], *halvings: str) -> list[Damage]:
    options = {"magical": attempt.weapon.magical or attempt.declared.options.get("magical")}
    found = []
    for amount, kind in parts:
        rule = HIT_POINTS.rule_for(attempt.target, kind, options)
        rule = rule._replace(
            blocked=rule.blocked or ("invulnerable" if attempt.invulnerable else ""),
            halvings=(*halvings, *rule.halvings),
            vulnerable=rule.vulnerable or "vulnerability" in attempt.declared.options,
            doublings=tuple(attempt.doublings),
            gap=attempt.tiers_that_count,
            percent=attempt.percent,
        )
        found.append(Damage(amount, (), rule, on_a_crit=_with_twice_the_dice(amount)))
    return found


def _blow(parts: list[Damage]) -> Damage:
    return parts[0]._replace(more=tuple(parts[1:]))


def _as_a_save(
    strike: D20Strike, attempt: Attempt, parts: list[tuple[Formula, str]], ruling: Ruling
) -> D20Strike:
    """The DC stands where the attack's roll would, so a hit is their failure."""
    weapon, declared, edges = attempt.weapon, attempt.declared, Edges.none()
    if declared.vs_adv:
        edges.add("their edge", "advantage")
    if declared.vs_dis:
        edges.add("their lapse", "disadvantage")
    if weapon.is_a_save:  # after a hit, it has been added to their AC
        edges.add("GM", declared.vs_mod)
    if weapon.save == "dex":
        edges.add("cover", declared.options.get("cover", 0))
    throw = conditions.saving_throw(attempt.fight, attempt.target, str(weapon.save), edges)
    ruling = ruling or ("hit" if throw.fails_because else "")
    dc = RollPlan(terms=(Term("DC", weapon.dc),))
    check = Check(dc, throw.roll, margin=1, ruling=ruling, save=str(weapon.save))
    spare = (
        conditions.legendary_resistance(attempt.target) if "resisted" in declared.options else None
    )
    return strike._replace(
        check=check,
        spared_by=spare,
        damage=_blow(_damage(attempt, parts)),
        on_a_miss=_blow(_damage(attempt, parts, "save")) if weapon.half else None,
    )


class AgainstArmorClass(Opposed):
    """A contest, such as a grapple, stays an opposed roll. A tie there changes nothing."""

    defender_rolls = False
    stacks_boosts = False
    edge_rules = EdgeRules(a_boost_is_advantage=True)

    def defense(self, attempt: Attempt) -> RollPlan:
        if attempt.declared.contest:
            return super().defense(attempt)
        cover = Term("cover", attempt.declared.options.get("cover", 0))
        terms = (Term("AC", _armor_class(attempt.target.sheet_now)), cover, *attempt.defense.terms)
        return RollPlan(terms=tuple(term for term in terms if term.value))

    def margin(self, attempt: Attempt) -> int:
        return 1 if attempt.declared.contest else 0

    def damage(self, attempt: Attempt) -> list[Damage]:
        return _damage(attempt, attempt.parts)

    def strike(self, planner: Planner, attempt: Attempt) -> D20Strike:
        if attempt.declared.contest:
            return super().strike(planner, attempt)
        weapon, is_melee = attempt.weapon, not planner.ranged
        conditions.add_edges(attempt, is_melee=is_melee)
        strike = super().strike(planner, attempt)
        if strike.pierced_by == "vulnerability" and not strike.gap:  # here it only doubles
            strike = strike._replace(pierced_by="")
        if weapon.is_a_save:
            if planner.ruling == "crit":
                raise Refusal("a saving throw has no crit; leave it out", word="crit", instead="")
            return _as_a_save(strike, attempt, attempt.parts, planner.ruling)
        check = strike.check._replace(
            defense=self.defense(attempt),  # even the fallen and objects have an AC
            crit_from=20,
            misses_on=1,
            crit_because=conditions.why_any_hit_crits(attempt, is_melee=is_melee),
        )
        if not weapon.dc:
            return strike._replace(check=check)
        parts = typed_parts(parse_dice(weapon.then or "0"), PHYSICAL)
        then = _as_a_save(strike, attempt, parts, "")
        return strike._replace(check=check, inflicts=None, then=then)

    def idle_options(self, fight: Fight, declared: Declaration, plan: Plan[D20Strike]) -> Idle:
        # Being ranged always matters here, against someone who is prone.
        yield from (
            idle for idle in super().idle_options(fight, declared, plan) if "ranged" not in idle[0]
        )
        if save := plan.strikes[0].check.save:
            yield (ATTACK_ROLL, "total"), "only the target rolls, with vs=, vs-adv and vs-mod="
            if save != "dex":
                yield ("cover",), "it helps AC and Dex saves"
        elif not (declared.contest or plan.strikes[0].then):
            yield ("vs-total",), "an AC is not rolled; vs-mod= changes it"

    # Its words.

    def formula_line(self, plan: Plan[D20Strike], strike: D20Strike) -> Line:
        check = strike.check
        if not (check.attack and check.defense and plan.weapon):
            return wording.formula_line(plan, strike)
        if check.save:
            roll = "cannot succeed" if check.ruling == "hit" else formula(check.defense)
            return line(
                f"{check.save.title()} save, {roll} vs ", strong(f"DC {formula(check.attack)}")
            )
        crits = Span(f"  any hit crits: {check.crit_because}" * bool(check.crit_because), "warn")
        return line(strong(formula(check.attack)), f" vs AC {formula(check.defense)}", crits)

    def damage_line(self, strike: D20Strike) -> Line:
        harm = line(wording.damage_line(strike), ", half on a save" * bool(strike.on_a_miss))
        if not ((then := strike.then) and then.check.attack):
            return harm
        save = f"; then DC {formula(then.check.attack)} {then.check.save.title()}"
        return line(harm, save, () if then.only_inflicts else line(" or ", self.damage_line(then)))

    def odds_line(self, fight: Fight, strike: D20Strike, odds: Odds) -> Line:
        if not strike.damage:
            return wording.odds_line(fight, strike, odds)
        figures = {"Fails" if strike.check.save else "Hit": percent(odds.hit)}
        if inflicts := (strike.then or strike).inflicts:
            figures[inflicts.name] = percent(odds.inflict or 0)
        if odds.stress and not strike.check.save:
            figures["Crit"] = percent(odds.crit)
        if odds.stress:
            figures |= {"Out": percent(odds.out), "average damage": f"{odds.stress:.1f}"}
        return figures_line(figures.items())

    def gain_text(self, odds: Odds, *, short: bool = False) -> str:
        return wording.gain_text(odds, short=short).replace("Stress", "damage")

    def obstacle(self, fight: Fight, plan: Plan[D20Strike], strike: D20Strike) -> str | None:
        parts = (strike.damage, *strike.damage.more) if strike.damage else ()
        if parts and all(part.rule.blocked for part in parts) and not strike.only_inflicts:
            return f"Cannot hurt {fight.combatants[strike.target].name}: {parts[0].rule.blocked}."
        return None

    def hints(self, fight: Fight, declared: Declaration, plan: Plan[D20Strike]) -> Iterator[str]:
        if plan.weapon and plan.weapon.text:
            yield " ".join(plan.weapon.text.splitlines())

    def attack_text(self, sheet: Sheet, attack: Attack, more: int) -> str:
        if attack.is_a_save:
            return f"DC {attack.dc} {str(attack.save).title()}"
        return super().attack_text(sheet, attack, more)

    def defense_text(self, sheet: Sheet, more: int) -> str:
        return f"AC {_armor_class(sheet) + more}"


D20 = AgainstArmorClass()
