"""The stack: a d20 with its Boosts and Decreases, against a fixed Defense."""

from core.attack.attempt import Attempt, EdgeRules
from core.attack.d20.strike import D20Strike
from core.attack.declaration import Declaration
from core.attack.plan import Plan
from core.attack.resolution import Idle
from core.games.express.opposed import Opposed, defense_bonuses
from core.model.fight import Fight
from core.model.results import RollPlan, Term
from core.model.sheet import Sheet

BASE_DEFENSE = 10


def _defense_terms(
    sheet: Sheet, damage_type: str, abilities: tuple[str, ...] | None = None
) -> list[Term]:
    """A sheet from Superhero Express has no Defense written, and gets one from its bonuses."""
    if sheet.defense is not None or sheet.ac:
        return [Term("", sheet.ac or sheet.defense)]
    bonuses = defense_bonuses(sheet, damage_type, abilities)
    return [Term("", BASE_DEFENSE), *(term for term in bonuses if term.value)]


class Stacked(Opposed):
    """The game has no rule for a contest, so that stays an opposed roll."""

    defender_rolls = False
    has_advantage = False
    edge_rules = EdgeRules(advantage_is_a_boost=True)
    crit_multiplier = 2

    def defense(self, attempt: Attempt) -> RollPlan:
        if attempt.declared.contest:
            return super().defense(attempt)
        abilities = attempt.declared.options.get("ability")
        terms = _defense_terms(attempt.target.sheet_now, attempt.weapon.type, abilities)
        return RollPlan(terms=(*terms, *attempt.defense.terms))

    def margin(self, attempt: Attempt) -> int:
        return super().margin(attempt) if attempt.declared.contest else 0

    def defense_figure(self, sheet: Sheet, damage_type: str, more: int) -> str:
        return str(more + sum(term.value or 0 for term in _defense_terms(sheet, damage_type)))

    def idle_options(self, fight: Fight, declared: Declaration, plan: Plan[D20Strike]) -> Idle:
        yield from super().idle_options(fight, declared, plan)
        targets = (fight.combatants[strike.target] for strike in plan.strikes)
        if not declared.contest and all(one.sheet.defense for one in targets):
            yield ("ability",), "a written Defense is the whole of it, unless vs-mod= changes it"


STACK = Stacked()
