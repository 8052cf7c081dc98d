"""Throws the dice that a plan leaves to Scuffle, and deals the harm."""

from core.attack.d20.strike import D20Strike, Damage
from core.attack.d20.table_dice import DieKey, keyed
from core.attack.declaration import Declaration
from core.attack.plan import Plan
from core.attack.resolver import leave_marks
from core.dice.rolling import Rolled, roll
from core.model.combatant import Combatant
from core.model.events import who
from core.model.results import Blow, RollPlan, RollResult, Term
from core.play import Play
from core.rules import harm
from core.rules.harm import harm_model
from core.rules.uses import spend_use

_ONE_D20 = (None,)  # left to Scuffle


class Hand:
    """One roller's dice. Each is thrown once, however many targets it is read against."""

    def __init__(self, play: Play, roller: int, purpose: str, damage: str = "damage") -> None:
        """`purpose` and `damage` name its dice, for a step that is played again."""
        self._play, self._roller, self._purpose = play, roller, purpose
        self._damage_purpose = damage
        self._d20s: tuple[int, ...] = ()
        self._faces: dict[DieKey, int] = {}
        self._damage: dict[tuple[str, str], Rolled] = {}

    def _face(self, purpose: str, sides: int, typed: int | None) -> int:
        if typed is None:
            return self._play.dice_for(purpose, self._roller)(sides)
        self._play.throws.note_typed(purpose, self._roller, sides, typed)
        return typed

    def terms(self, planned: tuple[Term, ...]) -> tuple[Term, ...]:
        thrown = []
        for key, term in keyed(planned):
            if term.sides:
                if key not in self._faces:
                    typed = None if term.value is None else abs(term.value)
                    self._faces[key] = self._face(
                        f"{self._purpose}: {term.source}", term.sides, typed
                    )
                term = term._replace(value=term.sign * self._faces[key])
            thrown.append(term)
        return tuple(thrown)

    def _added(self, planned: tuple[Term, ...]) -> tuple[tuple[Term, ...], int]:
        """The terms with any dice among them thrown, and their sum."""
        total = 0
        for term in planned:
            if term.sides:
                thrown = self.terms(planned)
                return thrown, sum([term.value or 0 for term in thrown])
            total += term.value or 0
        return planned, total

    def check(self, planned: RollPlan | None) -> RollResult | None:
        if planned is None:
            return None
        typed, terms, advantage, disadvantage, called = planned
        if called is not None:
            return RollResult(called, called=True)
        if typed == _ONE_D20 and not self._d20s:
            self._d20s = (self._play.dice_for(self._purpose, self._roller)(20),)
        elif not self._d20s:
            faces = [self._face(self._purpose, 20, face) for face in typed]
            self._d20s = tuple(sorted(faces, reverse=planned.keeps_highest))
        d20s, (terms, total) = self._d20s, self._added(terms)
        kept = d20s[0] if d20s else 0
        return RollResult(kept + total, d20s, terms, False, advantage, disadvantage)

    def blow(self, planned: Damage, target: Combatant, *, crit: bool) -> Blow:
        base = planned.dice(crit=crit)
        rolled = self._damage.get((base.text, base.label))
        if rolled is None:
            dice = self._play.dice_for(self._damage_purpose, self._roller)
            rolled = self._damage[base.text, base.label] = roll(base, dice)
        extra, added = self._added(planned.extra) if planned.extra else ((), 0)
        # An earlier part of a mixed blow may have worn them down since it was planned.
        rule = harm.as_they_stand(planned.rule, target)
        return Blow(rolled, extra, rule, harm.work_out(rule, rolled.total + added, crit=crit))


def roll_strike(
    play: Play, plan: Plan[D20Strike], strike: D20Strike, declared: Declaration, hand: Hand
) -> None:
    check, attacker, target = strike.check, play[plan.attacker], play[strike.target]
    rolled = hand.check(check.attack)
    fails_by_itself = check.ruling == "hit"
    defense = None if fails_by_itself else Hand(play, target.id, "defense").check(check.defense)
    natural = rolled.faces[0] if rolled and rolled.faces else None
    lead = rolled.total - defense.total if rolled and defense else None
    hit, crit = check.outcome(natural, lead)
    spared_by = strike.spared_by if hit else None
    hit = hit and not spared_by
    play.log(
        strike.event(
            who=who(attacker),
            target=who(target),
            attack=plan.name,
            contest=declared.contest is not None,
            roll=rolled,
            defense=defense,
            hit=hit,
            crit=crit,
            ruled=bool(check.ruling or spared_by),
            crit_because=check.crit_because if (natural or 0) < check.crit_from else "",
            save=check.save,
            remark=strike.remark,
            past_cap=strike.past_cap,
            unspent=plan.unspent,
            gap=strike.gap,
            pierced_by=strike.pierced_by,
            power_gap=strike.power_gap,
        )
    )
    if spared_by:
        spend_use(play, target.id, spared_by)
    damage = strike.damage if hit else strike.on_a_miss
    if damage and not strike.only_inflicts:
        parts = (damage, *damage.more)
        model = harm_model(play.fight, target)
        if rolled or declared.damage or not model.needs_a_margin:
            # Each part is rolled only when the last has landed, since that may wear Armor down.
            blows = (hand.blow(part, play[target.id], crit=crit) for part in parts)
            model.take_blows(play, target.id, blows, attacker)
        elif not declared.counters:  # only the table knows by how much its roll won
            play.break_rule(
                f"{target.name} has a Wound Level: give this hit's LoS, as in damage=12"
            )
    if hit:
        leave_marks(play, attacker, strike, declared)
    if hit and strike.then and not play[target.id].dead:
        follower = Hand(play, attacker.id, "attack", damage="then")
        roll_strike(play, plan, strike.then, declared._replace(counters=()), follower)
