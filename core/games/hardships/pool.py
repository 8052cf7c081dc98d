"""The resolution that rolls pools of d10, and what each further choice would buy in it."""

from collections.abc import Iterator

from core.attack.declaration import Declaration
from core.attack.plan import Odds, Plan
from core.attack.resolution import Idle, Resolution, all_defenses_called, called, idle_beside_totals
from core.errors import Refusal
from core.games.hardships import checks, exchange, reactions, words
from core.games.hardships.checks import pool_named
from core.games.hardships.odds import odds_of
from core.games.hardships.planner import MOST_AIM, PoolPlanner, aim_of
from core.games.hardships.pools import FATE, USUAL_BASE_DEFENSE, pool_edges_text
from core.games.hardships.strike import PoolOptions, PoolStrike
from core.model.combatant import AIMING, Combatant, Condition
from core.model.fight import Fight
from core.model.sheet import Sheet
from core.model.usable import Attack
from core.rules.harm import takes_wounds
from core.text import signed
from core.turns.protocol import NO_COST, Cost

_Plan = Plan[PoolStrike]


class Pooled(Resolution[PoolStrike]):
    roll = staticmethod(exchange.roll_exchange)
    odds = staticmethod(odds_of)
    formula_line = staticmethod(words.formula_line)
    damage_line = staticmethod(words.damage_line)
    odds_line = staticmethod(words.odds_line)
    gain_text = staticmethod(words.gain_text)

    def plan(self, fight: Fight, attacker: Combatant, declared: Declaration) -> _Plan:
        return PoolPlanner(fight, attacker, declared).exchange()

    def idle_options(self, fight: Fight, declared: Declaration, plan: _Plan) -> Idle:
        attacker, contest = fight.combatants[plan.attacker], declared.contest
        reacts = "vs_pool" in declared.options or bool(plan.reaction and plan.reaction.rule.rolls)
        yield from idle_beside_totals(declared, defender_keeps_advantage=reacts)
        if all_defenses_called(declared) and not reacts:
            yield ("range",), called("vs-total")
        yield ("d4", "d6"), "it is for a d20, and this fight rolls pools"
        yield ("ability",), "this fight rolls pools, and vs-benefits= helps a reaction"
        yield ("vs-stat",), "this fight rolls pools, and react= or vs-pool= says what they roll"
        if contest and not pool_named(attacker, contest.stat):
            yield ("stat",), f"{attacker.name} has no pool of that name, and pool= gives the dice"
        struck = [] if contest else [fight.combatants[strike.target] for strike in plan.strikes]
        if plan.strikes[0].counter:
            struck.append(attacker)
        if not any(takes_wounds(fight, one) for one in struck):
            yield ("death", "falter"), "it is for a hit on someone with a Wound Level"
        if not any(one.sheet.wound_level or one.sheet.stamina for one in struck):
            yield ("location",), "it is for a hit on someone with a Wound Level or Stamina"

    def purchases(
        self, fight: Fight, declared: Declaration, plan: _Plan
    ) -> Iterator[tuple[str, Odds]]:
        attacker, options = fight.combatants[plan.attacker], PoolOptions.of(declared)
        target = fight.combatants[plan.strikes[0].target]
        if aimed := self._with_more_aim(fight, attacker, declared):
            yield "1 AP more of Aim", aimed
        offers = []
        if attacker.counter(FATE) > options.fate and declared.total is None:
            offers.append(("a Fate point", declared.with_option("fate", options.fate + 1)))
        if target.counter(FATE) > options.vs_fate and not declared.vs_total:
            richer = declared.with_option("vs_fate", options.vs_fate + 1)
            offers.append((f"{target.name}'s Fate point", richer))
        if declared.reaction == NO_COST:
            for action, why_not in reactions.on_offer(fight, plan):
                if not why_not:
                    reacting = declared._replace(reaction=Cost(action.name), vs_total=())
                    offers.append((f"{action.name}, {action.ap} AP", reacting))
        for label, richer in offers:
            if odds := self._odds_if(fight, attacker, richer):
                yield label, odds

    def hints(self, fight: Fight, declared: Declaration, plan: _Plan) -> Iterator[str]:
        attacker, can_aim = fight.combatants[plan.attacker], plan.action and declared.by is None
        if can_aim and (odds := self._with_more_aim(fight, attacker, declared)):
            yield f"1 AP of Aim first → {words.gain_text(odds, short=True)}"

    def _odds_if(self, fight: Fight, attacker: Combatant, declared: Declaration) -> Odds | None:
        """Against the first target, or None where there are none to give."""
        try:
            return odds_of(fight, self.plan(fight, attacker, declared).strikes[0])
        except Refusal:
            return None

    def _with_more_aim(self, fight: Fight, one: Combatant, declared: Declaration) -> Odds | None:
        if aim_of(one) >= MOST_AIM or declared.contest or declared.total is not None:
            return None
        others = (held for held in one.conditions if held.name != AIMING)
        aiming = one.but(conditions=(*others, Condition(name=AIMING, ap=aim_of(one) + 1)))
        return self._odds_if(fight, aiming, declared)

    def called_rolls(self, plan: _Plan, uncalled: _Plan) -> Iterator[tuple[int, str]]:
        """Only where the table had something to add to the pool."""
        told, rolled = plan.strikes[0], uncalled.strikes[0]
        pairs = ((told.attack, rolled.attack), (told.defense.reaction, rolled.defense.reaction))
        for total, check in pairs:
            if total and check and total.called is not None and pool_edges_text(check):
                yield total.called, checks.check_text(check)

    def attack_text(self, sheet: Sheet, attack: Attack, more: int) -> str:
        return f"{attack.pool}{signed(more)}" if attack.pool and more else attack.pool or ""

    def defense_text(self, sheet: Sheet, more: int) -> str:
        written = USUAL_BASE_DEFENSE if sheet.defense is None else sheet.defense
        return f"Base Defense {written + more}"


POOL = Pooled()
