"""Each visible combatant, as the players know them."""

from core.model.combatant import Combatant
from core.model.fight import Fight, side_of
from core.model.sheet import INJURY_COUNTERS
from core.model.wounds import hurt_of
from core.names import exactly
from core.players.heroes import hero_numbers
from core.players.view import Band, Figure, Role, band_of
from core.rules.harm import takes_wounds
from core.text import fold
from core.turns import picks
from core.turns.orders import order_of


def figures_of(fight: Fight, now: int, *, name_kit: bool) -> tuple[Figure, ...]:
    """`fight` holds only those in view, and `now` is the track's clock as it is shown."""
    standing = order_of(fight).standing(fight)
    places = {one: place for place, one in enumerate(() if standing.round else standing.order)}
    counts_turns = standing.round is not None and not fight.clock.finished
    # A squad's members all spend their turn when the first is picked, but act one by one.
    yet_to_act = {budget.id for budget in fight.clock.budgets if not budget.action}
    squads = _squads(fight)
    figures = []
    for seat, one in enumerate(fight.combatants.values()):
        acting = one.id == standing.active and not fight.clock.finished
        turns_left = picks.turns_left(fight, one) if counts_turns else 0
        if counts_turns and one.id in yet_to_act and one.is_able and not acting:
            turns_left += 1
        figure = Figure(
            name=one.name,
            side=side_of(fight, one),
            role=_role(one),
            place=one.place,
            seat=seat,
            squad=squads.get(one.id),
            band=_band(fight, one),
            dead=one.dead,
            conditions=tuple(condition.name for condition in one.conditions),
            acting=acting,
            done=counts_turns and one.is_able and not acting and not turns_left,
            held=one.can_act and not one.is_able,
            turns_left=turns_left,
            picked_by=side_of(fight, one) if one.sheet.bystander else one.picking_side,
            ap=one.ap if one.id in places else None,
            numbers=hero_numbers(fight, one, now, name_kit=name_kit) if one.is_hero else None,
        )
        figures.append((places.get(one.id, len(places)), figure))
    return tuple(figure for _, figure in sorted(figures, key=lambda pair: pair[0]))


def _squads(fight: Fight) -> dict[int, int]:
    """By id, the seat of the first of their squad. What the GM calls a squad is not shown."""
    members: dict[tuple[str, str], list[tuple[int, int]]] = {}
    for seat, one in enumerate(fight.combatants.values()):
        if one.sheet.squad:
            members.setdefault((fold(one.sheet.squad), one.side), []).append((one.id, seat))
    return {one: squad[0][1] for squad in members.values() if len(squad) > 1 for one, _ in squad}


def _role(one: Combatant) -> Role:
    if one.sheet.object:
        return "object"
    return "bystander" if one.sheet.bystander else "fighter"


def _band(fight: Fight, one: Combatant) -> Band:
    if one.out:
        return "Out"
    if takes_wounds(fight, one):
        hurt = hurt_of(one)
        return "badly hurt" if hurt.wounds else "hurt" if hurt.injuries else "unhurt"
    if one.stamina is not None and one.sheet.stamina is not None:
        return band_of(one.stamina, one.sheet.stamina)
    injured = any(
        held > 0 and exactly(name, INJURY_COUNTERS) for name, held in one.counters.items()
    )
    return "hurt" if injured else "unhurt"
