"""A hero's own numbers, which the players may all see."""

from core.model.combatant import Combatant, Condition
from core.model.fight import Fight
from core.model.sheet import INJURY_COUNTERS
from core.model.wounds import hurt_of, needed_for
from core.names import exactly, stem
from core.players.view import Effect, HeroNumbers, Injuries, Uses
from core.rules.harm import stamina_model, takes_wounds
from core.text import counted, fold, signed
from core.words.effects import held_summary


def hero_numbers(fight: Fight, one: Combatant, now: int, *, name_kit: bool) -> HeroNumbers:
    injuries, takes_stress = _injuries(fight, one), not takes_wounds(fight, one)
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
        intel=_intel(fight, one),
        gear_count=len(one.gear),
        gear=one.gear if name_kit else (),
        powers=_unlimited_powers(one) if name_kit else (),
        facts=_facts(fight, one) if name_kit else (),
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
    if hurt.modifier:
        costs.append(signed(hurt.modifier))
    if hurt.hardships:
        costs.append(counted(hurt.hardships, "Hardship"))
    return Injuries(
        injuries=hurt.injuries,
        wounds=hurt.wounds,
        threshold=(one.sheet.out_at or one.sheet.wound_threshold)
        if takes_wounds(fight, one)
        else None,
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
            back = (
                "recharging" if usable.recharge_on else f"back in {_time_until(fight, ready, now)}"
            )
        uses = Uses(
            name=usable.name if name_kit else unnamed,
            left=one.uses_left(usable) or 0,
            full=usable.uses or 1,
            back=back,
        )
        found.append(uses)
    return tuple(found)


def _unlimited_powers(one: Combatant) -> tuple[str, ...]:
    return tuple(power.name for power in one.sheet_now.powers if one.uses_left(power) is None)


def _names_in_view(fight: Fight) -> set[str]:
    names = [one.name for one in fight.combatants.values()]
    return {fold(name) for name in (*names, *map(stem, names))}


def _intel(fight: Fight, one: Combatant) -> tuple[tuple[str, int], ...]:
    """Only on those in view: any other name may be of someone hidden, or yet to come."""
    known = _names_in_view(fight) if one.intel else set()
    return tuple((name, held) for name, held in one.intel.items() if held and fold(name) in known)


def _facts(fight: Fight, one: Combatant) -> tuple[tuple[str, str], ...]:
    known = _names_in_view(fight) if one.facts else set()
    return tuple((fact.about, fact.text) for fact in one.facts if fold(fact.about) in known)
