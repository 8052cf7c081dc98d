"""Whom a power or an area attack is most likely meant for. The GM has the last word."""

from typing import Literal

from core.model.combatant import Combatant
from core.model.effects import BUILT_IN, NO_EFFECTS, Edge, Effects, definition_of
from core.model.fight import Fight
from core.model.sheet import INJURIES
from core.model.usable import ALL, Power, Usable
from core.names import exactly, stem
from core.rules.conditions import shrugs_off

Intent = Literal["helps", "harms", "neither"]
_CHANGES_OF_SELF = {"form", "shape", "self", "rage"}


def effects_of(fight: Fight, name: str) -> Effects:
    """What a condition of that name does in this encounter."""
    built_in = definition_of(name, BUILT_IN) or NO_EFFECTS
    return (fight.setup.definition(name) or NO_EFFECTS).over(built_in)


def _hinders(edge: Edge | None) -> bool:
    return edge < 0 if isinstance(edge, int) else edge in ("disadvantage", "decrease")


def _intent_of(effects: Effects) -> Intent:
    if effects.damage or effects.injuries or effects.skip or effects.move is False:
        return "harms"
    edges = [edge for edge in (effects.attack, effects.defense) if edge]
    protects = effects.heal or effects.armor or effects.resist or effects.immune or effects.reshapes
    # One that gives as well as takes, such as a rage, is put on a friend.
    if protects or not all(map(_hinders, edges)):
        return "helps"
    return "harms" if edges else "neither"


def intent(fight: Fight, usable: Usable) -> Intent:
    if not isinstance(usable, Power) or usable.damage or usable.strike:
        return "harms"
    if usable.heal or usable.temp or usable.recover or usable.clear:
        return "helps"
    return _intent_of(effects_of(fight, usable.inflict or ""))


def is_for_its_owner(fight: Fight, usable: Usable) -> bool:
    """Whether the sheet says so, or it is plainly a change of themselves, such as Wolf Form."""
    if not isinstance(usable, Power):
        return False
    if usable.target == "self" or usable.summon:
        return True
    words = f"{usable.name} {usable.inflict or ''}".lower().split()
    is_named_so = not _CHANGES_OF_SELF.isdisjoint(words)
    return is_named_so and not usable.area and intent(fight, usable) != "harms"


def is_opponent(user: Combatant, other: Combatant) -> bool:
    """Bystanders are nobody's, whatever their side."""
    return (
        other.id != user.id
        and other.picking_side != user.picking_side
        and not other.sheet.bystander
    )


def _share_lost(one: Combatant) -> float:
    if (injuries := one.counter(INJURIES)) > 0:
        return injuries / (injuries + 1)
    return min(1, one.stress / one.sheet.stamina) if one.sheet.stamina else 0


def _would_take(one: Combatant, usable: Usable) -> bool:
    name = usable.inflict
    return name is not None and not (one.out or one.condition(name) or shrugs_off(one, name))


def _need(user: Combatant, power: Power, one: Combatant) -> float:
    """How much good it would do them, where 0 is none."""
    need = _share_lost(one) if power.heal else 0
    if one.out:
        return need
    if power.recover and (full := sum(one.sheet.armor.values())):
        need += 1 - sum(one.armor.values()) / full
    for held in one.conditions:
        if exactly(held.name, power.clear) or (
            ALL in power.clear and _intent_of(held.effects) != "helps"
        ):
            need += 1
    if power.temp and one.sheet.stamina and not one.temp:
        need += 1 if one.id == user.id else 0.5
    if _would_take(one, power):
        need += 1 + _share_lost(one)
    return need


def is_wasted(user: Combatant, power: Power, one: Combatant) -> bool:
    """Whether all that it does is to mend something that is not wrong with them."""
    if power.inflict or power.text or power.damage or (ALL in power.clear and one.conditions):
        return False
    if power.temp and one.sheet.stamina:
        return False
    return bool(power.amounts() or power.recover or power.clear) and not _need(user, power, one)


def ranked(
    fight: Fight, user: Combatant, usable: Usable, first: Combatant | None
) -> list[Combatant]:
    """Everyone, the likeliest first. `first` is whom the GM has in mind, if that suits its use."""
    everyone, purpose = fight.combatants.values(), intent(fight, usable)
    if first and purpose != "harms" and is_opponent(user, first):
        first = None
    if first and purpose == "harms" and isinstance(usable, Power) and not is_opponent(user, first):
        first = None
    kind = stem(first.name) if first else None

    def as_foe(one: Combatant) -> tuple[object, ...]:
        is_spared = one.out or not is_opponent(user, one)
        has_it = usable.inflict is not None and not _would_take(one, usable)
        is_far = not user.is_with(one)
        return is_spared, not one.can_act, bool(one.hidden), is_far, has_it, stem(one.name) != kind

    def as_friend(one: Combatant) -> tuple[object, ...]:
        need = _need(user, usable, one) if isinstance(usable, Power) else 0
        is_passive = one.sheet.bystander or one.sheet.object
        return is_opponent(user, one), one.dead, is_passive, -need, one.id != user.id

    order = sorted(everyone, key=as_foe if purpose == "harms" else as_friend)
    if is_for_its_owner(fight, usable):
        first = user
    elif purpose == "neither":
        first = first or user
    return sorted(order, key=lambda one: first is None or one.id != first.id)


def likely_targets(
    fight: Fight, user: Combatant, usable: Usable, first: Combatant | None
) -> list[Combatant]:
    """One, or as many as an area reaches."""
    head, *others = ranked(fight, user, usable, first)
    if is_for_its_owner(fight, usable):
        return [user]
    purpose = intent(fight, usable)
    others = [one for one in others if head.is_with(one)]
    if purpose == "harms":
        others = [one for one in others if is_opponent(user, one) and one.can_act]
        others = [one for one in others if not one.hidden]
    else:
        others = [one for one in others if one.side == user.picking_side and not one.dead]
        others = [one for one in others if not (one.sheet.bystander or one.sheet.object)]
    if purpose == "helps" and isinstance(usable, Power):
        others = [one for one in others if _need(user, usable, one)]
        if usable.area is True:
            return [head, *others]
    return [head, *others[: usable.reach - 1]]
