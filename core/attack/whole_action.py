"""The odds of all that is left of a Multiattack, made on one target."""

from collections import Counter
from typing import Any, NamedTuple

from core.attack.declaration import Declaration
from core.attack.plan import Odds, Plan
from core.attack.planner import game_options
from core.attack.resolution import resolution_of
from core.frozen import FrozenMap
from core.lines import Line, dim, line
from core.model.fight import Fight
from core.model.sheet import choices_in
from core.rules import multiattack
from core.rules.uses import why_not_ready


class WholeAction(NamedTuple):
    names: list[str]
    odds: Odds  # `hit` and `crit` are the chances of at least one

    def as_line(self, fight: Fight) -> Line:
        names = ", ".join(
            name if n == 1 else f"{name} ×{n}" for name, n in Counter(self.names).items()
        )
        return line(dim(f"Multiattack ({names}): "), resolution_of(fight).gain_text(self.odds))


def whole_action(fight: Fight, declared: Declaration, plan: Plan[Any]) -> WholeAction | None:
    """The rest are made as the target stands now. Armor wears between blows, so it has no odds."""
    attacker, target = fight.combatants[plan.attacker], fight.combatants[plan.strikes[0].target]
    if not plan.weapon or plan.strikes[1:] or declared.by or target.armor_now or not target.stamina:
        return None
    resolution = resolution_of(fight)
    names, each = [plan.name], [resolution.odds(fight, plan.strikes[0])]
    edges = {key: getattr(declared, key) for key in ("adv", "dis", "mod", "vs_mod")}
    lasting = {option.arg.key for option in game_options() if option.lasts}
    edges["options"] = FrozenMap(pair for pair in declared.options.items() if pair[0] in lasting)
    for slot in multiattack.left_after(fight, attacker, plan.weapon) or ():
        choices = choices_in(attacker.sheet_now, slot)
        ready = [
            one.name
            for one in choices
            if not (one.is_a_save or why_not_ready(fight, attacker, one))
        ]
        if ready:
            names.append(plan.name if plan.name in ready else ready[0])
            next_one = Declaration((target.id,), weapon=names[-1], **edges)
            each.append(
                resolution.odds(fight, resolution.plan(fight, attacker, next_one).strikes[0])
            )
    if len(each) < 2:
        return None
    # Nothing past what fells them needs telling apart, which keeps the sums short.
    needed, totals, no_hit, no_crit = target.stamina + target.temp, {0: 1.0}, 1.0, 1.0
    for odds in each:
        following: dict[int, float] = {}
        for so_far, chance in totals.items():
            for amount, its_chance in odds.outcomes:
                total = min(needed, so_far + amount)
                following[total] = following.get(total, 0) + chance * its_chance
        totals, no_hit, no_crit = following, no_hit * (1 - odds.hit), no_crit * (1 - odds.crit)
    mean = sum(odds.stress for odds in each)
    return WholeAction(names, Odds(1 - no_hit, 1 - no_crit, totals.get(needed, 0.0), mean))
