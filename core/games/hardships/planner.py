"""Plans an exchange of pools: the attack, the reaction, and what a hit would do."""

from core.attack.attempt import Attempt, EdgeRules
from core.attack.declaration import Declaration
from core.attack.edges import Edges
from core.attack.plan import Plan
from core.attack.planner import Planner, apply_rules
from core.dice.notation import Formula, Node, Pool, Sum
from core.errors import Refusal
from core.games.hardships import reactions
from core.games.hardships.checks import check_for, given, pool_named, with_edges
from core.games.hardships.pools import FATE, USUAL_BASE_DEFENSE, PoolCheck, Sources
from core.games.hardships.strike import Blade, Defense, PoolOptions, PoolStrike
from core.games.hardships.wounds import hit_rule
from core.model.actions import CALLED_SHOT, TrackAction
from core.model.combatant import AIMING, Combatant
from core.model.fight import Fight
from core.model.results import Term
from core.play import Play
from core.rules import marks
from core.rules.acting import having_taken

MOST_AIM = 5
# Every Advantage or Boost is one Benefit. Aim is counted by its AP instead.
WITHOUT_A_REACTION = EdgeRules(has_flat_boosts=False, aim_is_a_boost=False)
WITH_A_REACTION = WITHOUT_A_REACTION._replace(
    defender_keeps=("advantage", "disadvantage", "boost", "decrease")
)


def aim_of(attacker: Combatant) -> int:
    aiming = attacker.condition(AIMING)
    return min(MOST_AIM, aiming.ap or 1) if aiming else 0


def _benefits_and_hardships(edges: Edges) -> tuple[Sources, Sources]:
    def sources(advantage: list[str], boosts: tuple[str, ...]) -> Sources:
        # Advantage does not stack, so all of its sources together are one.
        together = [" and ".join(advantage)] if advantage else []
        return tuple((name, 1) for name in (*together, *boosts))

    return (
        sources(edges.advantage, edges.boosts.names()),
        sources(edges.disadvantage, edges.decreases.names()),
    )


def attack_check(attempt: Attempt, pool: str = "") -> PoolCheck:
    benefits, hardships = _benefits_and_hardships(attempt.attack)
    aim = 0 if attempt.declared.contest else aim_of(attempt.attacker)
    benefits = given((f"Aim {aim} AP", aim)) + benefits
    terms = tuple(attempt.attack.terms)
    return check_for(attempt.fight, attempt.attacker, pool, benefits, hardships, terms)


def reaction_check(attempt: Attempt, pool: str = "") -> PoolCheck:
    benefits, hardships = _benefits_and_hardships(attempt.defense)
    for held in attempt.target.conditions:
        benefits += given((held.name, held.effects.reactions or 0))
        hardships += given((held.name, -(held.effects.reactions or 0)))
    terms = tuple(attempt.defense.terms)
    return check_for(attempt.fight, attempt.target, pool, benefits, hardships, terms)


def _with_action(check: PoolCheck, action: TrackAction | None) -> PoolCheck:
    """With what the action itself does to its roll."""
    if not action:
        return check
    name, rule = action.name, action.rule
    check = with_edges(check, [(name, rule.benefits or 0)], [(name, rule.hardships or 0)])
    return (
        check._replace(terms=(*check.terms, Term(name, rule.modifier))) if rule.modifier else check
    )


def _damage(attempt: Attempt) -> Formula:
    """A pool's damage is one formula, so whatever is added to it joins that."""
    base, text = attempt.damage, attempt.damage.text
    added: list[tuple[int, Node]] = []
    for term in attempt.damage_terms:
        text += f"+d{term.sides}" if term.value is None else f"{term.value:+}"
        added.append((1, Pool(1, term.sides, 1) if term.value is None else term.value))
    return Formula(text, Sum(((1, base.root), *added)), base.label, base.dice) if added else base


def spend_fate(play: Play, spender: int, points: int) -> None:
    if held := min(points, max(0, play[spender].counter(FATE))):
        marks.count(play, (spender,), FATE, -held)


class PoolPlanner(Planner):
    def __init__(self, fight: Fight, attacker: Combatant, declared: Declaration) -> None:
        self.options = PoolOptions.of(declared)
        super().__init__(fight, attacker, declared)
        self.reacts = bool(self.options.vs_pool or (self.reaction and self.reaction.rule.rolls))
        self.is_called_shot = self.action is not None and self.action.name == CALLED_SHOT
        self.missing: list[tuple[int, str]] = []

    def exchange(self) -> Plan[PoolStrike]:
        self._refuse_what_does_not_fit()
        attempts = [self._attempt(target) for target in self.targets]
        strikes = [self._strike(place, attempt) for place, attempt in enumerate(attempts)]
        plan = self.plan(attempts, strikes)._replace(missing=tuple(dict.fromkeys(self.missing)))
        contest = self.declared.contest
        if contest and not pool_named(self.attacker, contest.stat):
            return plan._replace(name="Pool")
        return plan

    def _refuse_what_does_not_fit(self) -> None:
        declared, options = self.declared, self.options
        for name, instead in (("roll", "total"), ("vs", "vs-total")):
            if getattr(declared, name):
                problem = f"{name}= is for a d20, and this fight rolls pools"
                raise Refusal(f"{problem}; for what the table rolled, use {instead}=")
        if len(declared.vs_total) not in (0, 1, len(declared.targets)):
            raise Refusal("vs-total= takes one number for all the targets, or one for each")
        if self.is_called_shot and not options.location:
            problem = f"a {CALLED_SHOT} needs its location="
            raise Refusal(problem, code="bad-field", field="location")
        if (options.vs_benefits or options.vs_hardships or options.vs_fate) and not self.reacts:
            problem = "the target rolls nothing for Benefits or Hardships to change"
            raise Refusal(f"{problem}: add react=")
        if options.vs_damage and not (self.reaction and self.reaction.rule.strikes):
            raise Refusal("vs-damage= is for a reaction that hits back: add react=counterstrike")

    def _attempt(self, target: Combatant) -> Attempt:
        if self.reaction:  # what it leaves behind already meets the attack that it answers
            target = having_taken(target, self.reaction)
        attempt = self.attempt(target, WITH_A_REACTION if self.reacts else WITHOUT_A_REACTION)
        # A mixed blow is a single hit, of its first type.
        attempt.vulnerable = target.sheet.is_vulnerable_to(self.weapon.type)
        apply_rules(attempt)
        for spender, points in ((self.attacker, self.options.fate), (target, self.options.vs_fate)):
            if points > (held := spender.counter(FATE)):
                attempt.lacking.append(f"{spender.name} has {held} Fate, not {points}")
        if self.options.fate:
            attempt.pay(spend_fate, self.attacker.id, self.options.fate)
        return attempt

    def _strike(self, place: int, attempt: Attempt) -> PoolStrike:
        target = attempt.target
        blade = None if self.declared.contest else self._blade(attempt)
        strikes_back = self.reaction is not None and self.reaction.rule.strikes
        return PoolStrike(
            target.id,
            self._attack(attempt),
            self._defense(place, attempt),
            blade,
            0 if self.fight.setup.house_rules.ties == "attacker" else 1,
            self.ruling,
            self._counterstrike(target) if strikes_back else None,
            self.infliction(target, [blade.rule] if blade else []),
        )

    def _attack(self, attempt: Attempt) -> PoolCheck:
        attacker, contest, options = self.attacker, self.declared.contest, self.options
        weapon = reactions.melee_weapon(attacker) if contest else self.weapon
        pool = options.pool or (pool_named(attacker, contest.stat) if contest else "")
        if self.weapon.bonus:
            attempt.attack.terms.insert(0, Term("", self.weapon.bonus))
        check = attack_check(attempt, pool or reactions.pool_of(attacker, weapon))
        at_the_head = self.is_called_shot and options.location == "head"
        check = with_edges(
            _with_action(check, self.action),
            [(FATE, options.fate), ("GM", options.benefits)],
            [("the head", int(at_the_head)), ("GM", options.hardships)],
        )._replace(called=self.declared.total)
        if not (check.can_roll or self.ruling):
            why = f"{attacker.name}'s {weapon.name} has no pool, so give total="
            self.missing.append((attacker.id, why))
        return check

    def _defense(self, place: int, attempt: Attempt) -> Defense:
        target, totals = attempt.target, self.declared.vs_total
        called = totals[place % len(totals)] if totals else None
        written = USUAL_BASE_DEFENSE if target.sheet.defense is None else target.sheet.defense
        held = (Term(one.name, one.effects.base_defense) for one in target.conditions)
        base = [Term("Base Defense", written), *(one for one in held if one.value)]
        base += attempt.defense.terms
        # With no reaction, a called total is the ranged target number, range dice and all.
        if self.ranged and (self.reacts or called is None):
            dice = 1 if self.options.range is None else self.options.range
            base += [Term("range", None, 10)] * dice
        check = None if called is None else PoolCheck(called=called)
        if self.reacts:
            check = self._reaction(attempt)._replace(called=called)
            if not (check.can_roll or self.ruling):
                what = self.reaction.name if self.reaction else "that"
                why = f"{target.name} has no pool for {what}, so give vs-total="
                self.missing.append((target.id, why))
        floor = self.fight.setup.house_rules.defense_floor
        return Defense(tuple(base), check, floor, helpless=not target.defends)

    def _reaction(self, attempt: Attempt) -> PoolCheck:
        target, options, pool, blocks = attempt.target, self.options, "", False
        if self.reaction:
            how = {"ranged": self.ranged, "thrown": self.weapon.thrown}
            asked = self.declared.reaction.action or ""
            pool, blocks = reactions.reaction_pool(target, self.reaction, asked, **how)
            if fault := reactions.why_no_reaction(target, self.reaction, self.action, **how):
                attempt.lacking.append(fault)
        return with_edges(
            _with_action(reaction_check(attempt, options.vs_pool or pool), self.reaction),
            [(FATE, options.vs_fate), ("GM", options.vs_benefits)],
            [("ranged", int(blocks and self.ranged)), ("GM", options.vs_hardships)],
        )

    def _blade(self, attempt: Attempt) -> Blade:
        name, scale = (self.action.name, self.action.rule.damage) if self.action else ("", None)
        if scale == "double":
            attempt.doublings.insert(0, name)
        blade = _blade_of(attempt)
        rule = blade.rule._replace(
            armor=0 if self.declared.crit else blade.rule.armor,
            weapon_halvings=(name,) if scale == "half" else (),
        )
        return blade._replace(rule=rule, location=self.options.location)

    def _counterstrike(self, striker: Combatant) -> Blade:
        """It is a plain blow of their first melee weapon, which spends nothing."""
        weapon = reactions.melee_weapon(striker)
        back = Declaration((self.attacker.id,), weapon=weapon.name, damage=self.options.vs_damage)
        planner = Planner(self.fight, striker.but(tag=None), back)
        blade = _blade_of(apply_rules(planner.attempt(self.attacker, WITHOUT_A_REACTION)))
        if not weapon.is_limited:
            blade = blade._replace(inflicts=planner.infliction(self.attacker, [blade.rule]))
        # A location that the GM names is for whichever blow lands, unless the attack aimed there.
        return blade._replace(location=None if self.is_called_shot else self.options.location)


def _blade_of(attempt: Attempt) -> Blade:
    rule = hit_rule(
        attempt.target,
        attempt.weapon.type,
        vulnerable=attempt.vulnerable,
        invulnerable=attempt.invulnerable,
    )
    rule = rule._replace(doublings=tuple(attempt.doublings), percent=attempt.percent)
    return Blade(attempt.weapon.name, _damage(attempt), rule)
