"""What applies to whom in this fight, for a screen that offers only what makes sense."""

from collections.abc import Sequence

from core.dice.notation import parse_dice
from core.model.combatant import Combatant
from core.model.fight import Fight
from core.names import stem
from core.rules.harm import stamina_model
from core.text import fold
from core.turns import initiative
from core.turns.orders import order_of


def why_no_second_wind(one: Combatant) -> str | None:
    if one.dead:
        return f"{one.name} is dead"
    if not one.out:
        return f"{one.name} is not Out"
    return None if one.drama else f"{one.name} has no Drama Point"


def must_roll(fight: Fight, one: Combatant) -> bool:
    """Whether a roll is waiting for them. Those who are Out make one only in their own turn."""
    return bool(one.due) and (not one.out or one.id == fight.clock.active)


def harm_is_counted(fight: Fight, targets: Sequence[Combatant]) -> bool:
    """Whether harm to them is counted in Injuries and Wounds, for want of Stamina."""
    if any(one.sheet.stamina or one.sheet.wound_level for one in targets):
        return False
    return fight.setup.counts_wounds or any(one.counters for one in targets)


def armor_is_worn(fight: Fight) -> bool:
    """Whether any hero would carry less than their full Armor into the next encounter."""
    return any(one.is_hero and one.armor != one.sheet.armor for one in fight.combatants.values())


def rolls_initiative(one: Combatant) -> bool:
    written = one.sheet.initiative
    return one.can_act and (not written or parse_dice(written).dice > 0)


def initiative_is_unsettled(fight: Fight) -> bool:
    """Whether the file leaves any out, or leaves a player a roll to make."""
    rollers = filter(rolls_initiative, fight.combatants.values())
    return not fight.clock.begun and any(one.is_hero or not one.sheet.initiative for one in rollers)


def standing_copies(fight: Fight, one: Combatant) -> set[int]:
    kind = stem(one.name)
    everyone = fight.combatants.values()
    return {other.id for other in everyone if stem(other.name) == kind and not other.out}


def squad_members(fight: Fight, one: Combatant) -> set[int]:
    squad = fold(one.sheet.squad or "")
    everyone = fight.combatants.values()
    return {other.id for other in everyone if fold(other.sheet.squad or "") == squad}


def prep_heroes(fight: Fight) -> list[Combatant]:
    return [one for one in fight.combatants.values() if one.is_hero and not one.sheet.object]


def prep_targets(fight: Fight) -> list[Combatant]:
    """Those who can be studied, the most worth it first."""
    others = (one for one in fight.combatants.values() if not one.is_hero)
    return sorted(others, key=lambda one: (one.sheet.object, -one.sheet.tier))


def why_no_prep(fight: Fight) -> str | None:
    if prep_heroes(fight) and prep_targets(fight):
        return None
    return "prep needs a hero, and someone on another side to study"


def uses_prep(fight: Fight) -> bool:
    return "tier" in fight.setup.resolution.fields or any(
        one.intel or one.gear or one.sheet.tier != 1 for one in fight.combatants.values()
    )


def game_fields(fight: Fight) -> list[str]:
    """The game's own, and those that a borrowed turn order or resolution needs."""
    setup = fight.setup
    fields, borrowed = list(setup.game.fields), list(setup.resolution.fields)
    if setup.order_name != setup.game.order:
        fields += order_of(fight).fields
    if setup.resolution.harm:  # they are most of a sheet
        fields = borrowed + fields
    elif setup.resolve_name != setup.game.resolve:
        fields += borrowed
    return list(dict.fromkeys(["name", "side", "count", *setup.resolution.asks, *fields]))


def encounter_fields(fight: Fight) -> list[str]:
    """Those of the encounter and its house rules that its turn order and resolution read."""
    return ["name", *order_of(fight).settings, *fight.setup.resolution.settings, "notes"]


def next_in_initiative(fight: Fight) -> Combatant | None:
    """At whose slot the order will next stop, in this round or the one after."""
    rolls_while_out = stamina_model(fight).rolls_while_out
    coming = (*initiative.yet_to_come(fight), *initiative.in_order(fight))
    return next((one for one in coming if one.is_able or rolls_while_out(one)), None)
