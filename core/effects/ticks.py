"""What time does by itself: ongoing damage and healing, saves, and powers that come back."""

from collections.abc import Iterator
from functools import partial

from core import changes
from core.dice.notation import parse_dice
from core.dice.rolling import roll
from core.effects.rule import Rule
from core.frozen import FrozenMap
from core.model.combatant import Condition
from core.model.damage_types import typed_parts
from core.model.events import Cause, LuckRolled, who
from core.model.fight import Fight
from core.model.sheet import INJURIES
from core.model.usable import Usable
from core.model.wounds import as_felt_by, takes_injuries
from core.play import News, Play
from core.rules import harm, marks
from core.rules.harm import UNTYPED


def _hurt(bearer: int, condition: Condition, play: Play) -> None:
    one, by = play[bearer], play.fight.combatants.get(condition.by or 0)
    effects = as_felt_by(play.fight.setup, one, condition.effects)
    kind = effects.type or UNTYPED
    if one.dead or (one.out and not harm.harm_model(play.fight, one).harms_the_fallen):
        return
    rule = harm.stamina_model(play.fight).rule_for(one, kind, {})
    if effects.injuries and not rule.blocked:
        marks.count(play, (bearer,), INJURIES, effects.injuries, by, cause=condition.name)
    if effects.damage and (one.sheet.stamina or one.sheet.wound_level):
        dice, how = play.dice_for(f"tick: {condition.name}", bearer), harm.Dealt(by, condition.name)
        parts = typed_parts(parse_dice(effects.damage), kind)
        rolled = [(roll(part, dice), part_kind) for part, part_kind in parts]
        harm.harm_model(play.fight, one).take_damage(play, bearer, rolled, how)


def _heal(bearer: int, condition: Condition, play: Play) -> None:
    one, by = play[bearer], play.fight.combatants.get(condition.by or 0)
    amount = parse_dice(condition.effects.heal or "0")
    dice = play.dice_for(f"tick: {condition.name}", bearer)
    if one.dead:
        return
    if takes_injuries(play.fight.setup, one):
        marks.mend_injuries(play, bearer, roll(amount, dice).total, by)
    elif one.stress:
        changes.heal(play, bearer, roll(amount, dice), by=by, cause=condition.name)


def of_a_round(fight: Fight) -> Iterator[Rule]:
    """For each bearer, all damage and then all healing, whichever was put on first."""
    for one in fight.combatants.afflicted():
        for held in one.conditions:
            if held.effects.damage or held.effects.injuries:
                yield Rule(Cause("condition", held.name, one.id), partial(_hurt, one.id, held))
        for held in one.conditions:
            if held.effects.heal:
                yield Rule(Cause("condition", held.name, one.id), partial(_heal, one.id, held))


def restore_uses(play: Play) -> None:
    """Of those that come back each round."""
    for one in (play[one] for one in play.fight.combatants.lineup.watched):
        back = {usable.key for usable in one.sheet_now.usables if usable.per == "round"}
        if back & one.used.keys():
            play.update(
                one.id, used=FrozenMap(pair for pair in one.used.items() if pair[0] not in back)
            )


def _is_lucky(
    play: Play, roller: int, purpose: str, sides: int, needed: int, *, secret: bool
) -> bool:
    face = play.dice_for(purpose, roller)(sides)
    play.log(
        LuckRolled(
            who=who(play[roller]),
            purpose=purpose,
            sides=sides,
            face=face,
            needed=needed,
            secret=secret,
        )
    )
    return face >= needed


def _save(bearer: int, held: Condition, play: Play) -> None:
    needed = held.effects.save or 0
    if _is_lucky(play, bearer, f"save against {held.name}", 20, needed, secret=held.secret):
        changes.end_condition(play, bearer, held, "saved")


def _recharge(owner: int, usable: Usable, play: Play) -> None:
    if _is_lucky(play, owner, f"recharge {usable.key}", 6, usable.recharge_on or 0, secret=True):
        changes.recharge(play, owner, usable.key)


def of_a_turn(fight: Fight, edge: News, actor: int) -> Iterator[Rule]:
    if not (one := fight.combatants.get(actor)):
        return
    if edge == "end":
        for held in one.conditions:
            if held.effects.save and not held.aura:
                yield Rule(Cause("condition", held.name, actor), partial(_save, actor, held))
    elif one.ready_at:
        for usable in {usable.key: usable for usable in one.sheet_now.usables}.values():
            if usable.recharge_on and usable.key in one.ready_at:
                yield Rule(
                    Cause("condition", usable.name, actor), partial(_recharge, actor, usable)
                )
