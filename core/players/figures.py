"""Each visible combatant, as the players know them."""

from core.model.combatant import Combatant, Condition
from core.model.fight import Fight, side_of
from core.model.sheet import INJURY_COUNTERS
from core.model.wounds import hurt_of, needed_for
from core.names import exactly, stem
from core.players.view import Band, Effect, Figure, HeroNumbers, Injuries, Role, Uses, band_of
from core.rules.harm import stamina_model, takes_wounds
from core.text import counted, fold, signed
from core.turns import picks
from core.turns.orders import order_of
from core.words.effects import held_summary


def figures_of(fight: Fight, now: int, *, name_kit: bool) -> tuple[Figure, ...]:
    """`fight` holds only those in view, and `now` is the track's clock as it is shown."""
    standing = order_of(fight).standing(fight)
    on_track = {one: rank for rank, one in enumerate(() if standing.round else standing.order)}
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
            ap=one.ap if one.id in on_track else None,
            numbers=_hero_numbers(fight, one, now, name_kit) if one.is_hero else None,
        )
        figures.append((on_track.get(one.id, len(on_track)), figure))
    return tuple(figure for _, figure in sorted(figures, key=lambda pair: pair[0]))


def _squads(fight: Fight) -> dict[int, int]:
    """For each member's id, the seat of the squad's first member. A squad's name is never shown."""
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


def _hero_numbers(fight: Fight, one: Combatant, now: int, name_kit: bool) -> HeroNumbers:
    """A hero's own numbers, which the players may all see."""
    injuries, takes_stress = _injuries(fight, one), not takes_wounds(fight, one)
    powers, facts = (one.sheet_now.powers, one.facts) if name_kit else ((), ())
    # Intel or a fact on any other name may be about someone who is hidden, or yet to come.
    in_view = _names_in_view(fight) if one.intel or facts else set()
    return HeroNumbers(
        stamina=one.stamina if takes_stress else None,
        max_stamina=one.sheet.stamina if takes_stress else None,
        temp=one.temp if takes_stress else 0,
        injuries=injuries,
        armor=tuple(
            (kind, one.armor_now[kind], full) for kind, full in one.full_armor.items() if full
        ),
        drama=one.drama,
        uses_drama=bool(one.drama) or not (fight.setup.game.harm or fight.setup.resolution.health),
        stance=one.stance,
        counters=_counters(fight, one, name_kit, has_injuries=injuries is not None),
        effects=tuple(_effect(fight, one, held, now, name_kit) for held in one.conditions),
        uses=_uses(fight, one, now, name_kit),
        intel=tuple((name, n) for name, n in one.intel.items() if n and fold(name) in in_view),
        gear_count=len(one.gear),
        gear=one.gear if name_kit else (),
        powers=tuple(power.name for power in powers if one.uses_left(power) is None),
        facts=tuple((fact.about, fact.text) for fact in facts if fold(fact.about) in in_view),
    )


def _counters(
    fight: Fight, one: Combatant, name_kit: bool, *, has_injuries: bool
) -> tuple[tuple[str, int], ...]:
    """Injuries and Wounds are never secret, but are left out where they have their own place."""
    shown = []
    for name, number in one.counters.items():
        is_shown = not has_injuries if exactly(name, INJURY_COUNTERS) else name_kit
        if is_shown or exactly(name, stamina_model(fight).open_counters):
            shown.append((name, number))
    return tuple(shown)


def _effect(fight: Fight, one: Combatant, held: Condition, now: int, name_kit: bool) -> Effect:
    if held.does and not name_kit:
        held = held.but(does=held.does.but(text=None, attacks=(), powers=()))
    return Effect(
        name=held.name, does=held_summary(fight, held, one), lasts=_lasts(fight, held, now)
    )


def _injuries(fight: Fight, one: Combatant) -> Injuries | None:
    if not (fight.setup.game.harm or takes_wounds(fight, one)):
        return None
    hurt, costs = hurt_of(one), []
    threshold = one.sheet.out_at or one.sheet.wound_threshold
    if hurt.modifier:
        costs.append(signed(hurt.modifier))
    if hurt.hardships:
        costs.append(counted(hurt.hardships, "Hardship"))
    return Injuries(
        injuries=hurt.injuries,
        wounds=hurt.wounds,
        threshold=threshold if takes_wounds(fight, one) else None,
        penalty=" and ".join(costs),
        due=tuple(f"{due.name} Roll due (needs {needed_for(fight.setup, due)})" for due in one.due),
    )


def _lasts(fight: Fight, condition: Condition, now: int) -> str:
    ends = condition.ends
    if ends is None:
        return counted(condition.turns, "turn") if condition.turns else ""
    if ends.is_of_a_turn:
        anchor = fight.combatants.get(ends.at)
        return f"until {ends.edge_text(anchor.name)}" if anchor else ""
    return _time_until(fight, ends.at, now)


def _time_until(fight: Fight, time: int, now: int) -> str:
    """Never 0, though the clock that players see may be a little ahead of the real one."""
    if fight.setup.order_name == "track":
        return f"{max(1, time - now)} AP"
    return counted(max(1, time - fight.clock.round), "round")


def _uses(fight: Fight, one: Combatant, now: int, name_kit: bool) -> tuple[Uses, ...]:
    limited = [usable for usable in one.sheet_now.usables if one.uses_left(usable) is not None]
    found = []
    for number, usable in enumerate(limited, 1):
        unnamed = f"Power {number}" if len(limited) > 1 else "Power"
        back = ""
        if (ready := one.ready_at.get(usable.key)) is not None:
            wait = _time_until(fight, ready, now)
            back = "recharging" if usable.recharge_on else f"back in {wait}"
        uses = Uses(
            name=usable.name if name_kit else unnamed,
            left=one.uses_left(usable) or 0,
            full=usable.uses or 1,
            back=back,
        )
        found.append(uses)
    return tuple(found)


def _names_in_view(fight: Fight) -> set[str]:
    names = [one.name for one in fight.combatants.values()]
    return {fold(name) for name in (*names, *map(stem, names))}
