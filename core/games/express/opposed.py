"""The opposed roll: the attacker's d20 against the defender's."""

from core.attack.attempt import Attempt, EdgeRules
from core.attack.d20.resolution import D20Resolution, d20_roll
from core.attack.d20.strike import D20Strike
from core.attack.planner import Planner
from core.model.damage_types import ANY_TYPE, PHYSICAL, PSYCHIC, covering
from core.model.results import RollPlan, Term
from core.model.sheet import Sheet
from core.names import candidates
from core.text import listed, signed


def _abilities(sheet: Sheet, damage_type: str, named: tuple[str, ...] | None) -> list[Term]:
    """Those that the GM names, or else the best one that fits the damage."""
    if named is None:
        fitting = [
            one
            for one in sheet.abilities
            if one.against == ANY_TYPE or covering(damage_type, [one.against])
        ]
        chosen = [max(fitting, key=lambda one: one.ranks)] if fitting else []
    else:
        names = [one.name for one in sheet.abilities]
        found = {name for query in named for name in candidates(query, names)}
        chosen = [one for one in sheet.abilities if one.name in found]
    return [Term(one.name, one.ranks) for one in chosen]


def defense_bonuses(
    sheet: Sheet, damage_type: str, named: tuple[str, ...] | None = None
) -> list[Term]:
    stat = Term("Will", sheet.will) if damage_type == PSYCHIC else Term("Agility", sheet.agility)
    return [stat, *_abilities(sheet, damage_type, named)]


class Opposed(D20Resolution):
    defender_rolls = True
    has_advantage = True
    edge_rules = EdgeRules(defender_keeps=("advantage", "disadvantage"))

    def defense(self, attempt: Attempt) -> RollPlan:
        sheet, named = attempt.target.sheet_now, attempt.declared.options.get("ability")
        if contest := attempt.declared.contest:
            stat = contest.vs_stat or contest.stat
            bonuses = [
                Term(stat.title(), getattr(sheet, stat)),
                *_abilities(sheet, "", named or ()),
            ]
        else:
            bonuses = defense_bonuses(sheet, attempt.weapon.type, named)
        return d20_roll(attempt.defense, *bonuses)

    def strike(self, planner: Planner, attempt: Attempt) -> D20Strike:
        strike, kind = super().strike(planner, attempt), attempt.weapon.type
        sheet = attempt.target.sheet_now
        is_up_to_scuffle = not (attempt.declared.contest or "ability" in attempt.declared.options)
        if not (self.defender_rolls and is_up_to_scuffle and sheet.abilities):
            return strike
        if _abilities(sheet, kind, None):
            return strike
        each = (f"{one.name} is for {one.against} damage" for one in sheet.abilities)
        return strike._replace(remark=f"{listed(each, most=3)}, not {kind}")

    def margin(self, attempt: Attempt) -> int:
        return 0 if attempt.fight.setup.house_rules.ties == "attacker" else 1

    def defense_text(self, sheet: Sheet, more: int) -> str:
        if sheet.object:
            return ""
        usual, psychic = (self.defense_figure(sheet, kind, more) for kind in (PHYSICAL, PSYCHIC))
        return f"Defense {usual}" if usual == psychic else f"Defense {usual} (psychic {psychic})"

    def defense_figure(self, sheet: Sheet, damage_type: str, more: int) -> str:
        return signed(more + sum(term.value or 0 for term in defense_bonuses(sheet, damage_type)))


OPPOSED = Opposed()
