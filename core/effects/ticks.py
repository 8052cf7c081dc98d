"""Ongoing damage and healing, as each round begins."""

from core import changes
from core.dice.notation import parse_dice
from core.dice.rolling import roll
from core.model.combatant import Combatant, Condition
from core.model.damage_types import typed_parts
from core.model.events import Cause
from core.model.sheet import INJURIES
from core.model.wounds import as_felt_by, takes_injuries
from core.play import Play
from core.rules import harm, marks
from core.rules.harm import UNTYPED


def _injure(play: Play, bearer: Combatant, condition: Condition, injuries: int) -> None:
    kind = condition.effects.type or UNTYPED
    if not harm.harm_rule(bearer, kind, vulnerable=bearer.sheet.is_vulnerable_to(kind)).blocked:
        by = play.fight.combatants.get(condition.by or 0)
        marks.count(play, (bearer.id,), INJURIES, injuries, by, cause=condition.name)


def _hurt(play: Play, bearer: int, condition: Condition) -> None:
    effects = as_felt_by(play.fight.setup, play[bearer], condition.effects)
    if effects.injuries:
        _injure(play, play[bearer], condition, effects.injuries)
    if not (effects.damage and (play[bearer].sheet.stamina or play[bearer].sheet.wound_level)):
        return
    by = play.fight.combatants.get(condition.by or 0)
    dice = play.dice_for(f"tick: {condition.name}", bearer)
    for part, kind in typed_parts(parse_dice(effects.damage), effects.type or UNTYPED):
        model, how = harm.harm_model(play.fight, play[bearer]), harm.Dealt(by, condition.name)
        model.take_damage(play, bearer, [(roll(part, dice), kind)], how)


def _heal(play: Play, bearer: int, condition: Condition, amount: str) -> None:
    by = play.fight.combatants.get(condition.by or 0)
    dice = play.dice_for(f"tick: {condition.name}", bearer)
    if takes_injuries(play.fight.setup, play[bearer]):
        marks.mend_injuries(play, bearer, roll(parse_dice(amount), dice).total, by)
    elif play[bearer].stress:
        rolled = roll(parse_dice(amount), dice)
        changes.heal(play, bearer, rolled, by=by, cause=condition.name)


def tick(play: Play) -> None:
    """For each bearer, all damage and then all healing, whichever was put on first."""
    for one in play.fight.combatants.afflicted():
        for condition in one.conditions:
            if condition.does and not play[one.id].out:
                with play.caused_by(Cause("condition", condition.name, one.id)):
                    _hurt(play, one.id, condition)
        for condition in one.conditions:
            if condition.effects.heal and not play[one.id].dead:
                with play.caused_by(Cause("condition", condition.name, one.id)):
                    _heal(play, one.id, condition, condition.effects.heal)
