"""The table rolls and gives the verdict. Scuffle only says what applies to the two rolls."""

from functools import partial

from core.attack.attempt import Attempt
from core.attack.d20.resolution import d20_roll
from core.attack.d20.strike import D20Strike
from core.attack.declaration import Declaration
from core.attack.plan import Plan
from core.attack.planner import Planner, apply_rules
from core.attack.resolution import Idle
from core.attack.roll_text import table_edges
from core.games.express.opposed import Opposed
from core.games.hardships.events import AttackedWithPools
from core.games.hardships.planner import WITH_A_REACTION, attack_check, reaction_check
from core.games.hardships.pools import table_advice
from core.model.events import Attacked
from core.model.fight import Fight
from core.model.sheet import Sheet
from core.model.usable import Attack


class Manual(Opposed):
    rolls = False
    defender_rolls = False
    has_advantage = False

    def strike(self, planner: Planner, attempt: Attempt) -> D20Strike:
        strike, declared = super().strike(planner, attempt), attempt.declared
        dice_given = declared.roll or declared.vs or declared.vs_total or declared.total is not None
        if declared.contest and dice_given:
            return strike
        strike = strike._replace(check=strike.check._replace(attack=None, defense=None))
        if attempt.fight.setup.rules != "hardships":
            rolls = d20_roll(attempt.attack), d20_roll(attempt.defense)
            return strike._replace(
                advice=table_edges(rolls), event=partial(Attacked, for_the_table=rolls)
            )
        in_pools = apply_rules(planner.attempt(attempt.target, WITH_A_REACTION))
        checks = attack_check(in_pools), reaction_check(in_pools)
        return strike._replace(
            advice=table_advice(checks), event=partial(AttackedWithPools, in_pools=checks)
        )

    def idle_options(self, fight: Fight, declared: Declaration, plan: Plan[D20Strike]) -> Idle:
        yield from super().idle_options(fight, declared, plan)
        if not plan.strikes[0].check.attack:
            yield ("ability", "vs-stat"), "under manual the table does the rolling"

    def attack_text(self, sheet: Sheet, attack: Attack, more: int) -> str:
        return ""

    def defense_text(self, sheet: Sheet, more: int) -> str:
        return ""


MANUAL = Manual()
