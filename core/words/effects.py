"""Conditions, powers and triggers, in words."""

from collections.abc import Iterable, Mapping

from core.dice.notation import parse_dice
from core.model.actions import ActionRule
from core.model.combatant import AIMING, Combatant, Condition, Resave
from core.model.damage_types import PHYSICAL, amount_text
from core.model.effects import Edge, Effects
from core.model.fight import Fight
from core.model.places import asset_name
from core.model.printing import cause_words
from core.model.triggers import Trigger
from core.model.usable import ALL, Attack, Power, Usable
from core.model.wounds import as_felt_by
from core.rules.places import assets_of
from core.text import counted, listed, signed

_EDGES = {
    "advantage": "Advantage",
    "disadvantage": "Disadvantage",
    "boost": "a Boost",
    "decrease": "a Decrease",
}


def _edge(edge: Edge, words: Mapping[str, str]) -> str:
    return signed(edge) if isinstance(edge, int) else words.get(edge, _EDGES[edge])


def effects_summary(effects: Effects, words: Mapping[str, str] = _EDGES) -> str:
    """Empty for a condition that is only a label."""
    parts = []
    if effects.skip:
        parts.append("loses turns")
    if effects.move is False:
        parts.append("Cannot Move")
    if effects.injuries:
        noun = "Injury" if effects.injuries == 1 else "Injuries"
        parts.append(f"{effects.injuries} {noun} a round")
    if effects.damage:
        amount = amount_text(parse_dice(effects.damage), effects.type or "")
        parts.append(f"{amount.strip()} damage a round")
    if effects.heal:
        parts.append(f"heals {effects.heal} a round")
    for kind, armor in (effects.armor or {}).items():
        if armor:
            parts.append(f"+{armor} Armor" if kind == PHYSICAL else f"+{armor} {kind} Armor")
    for stat in ("might", "agility", "will"):
        if change := getattr(effects, stat):
            parts.append(f"{signed(change)} {stat.title()}")
    if effects.attacks:
        parts.append(f"attacks with {listed(one.name for one in effects.attacks)}")
    if effects.powers:
        parts.append(f"has {listed(one.name for one in effects.powers)}")
    if effects.resist:
        parts.append(f"resists {listed(effects.resist)}")
    if effects.immune:
        parts.append(f"immune to {listed(effects.immune)}")
    if effects.attack:
        parts.append(f"{_edge(effects.attack, words)} to attack")
    if effects.defense:
        parts.append(f"{_edge(effects.defense, words)} to Defense")
    if effects.deals:
        parts.append(f"{signed(effects.deals)} damage dealt")
    if effects.base_defense:
        parts.append(f"{signed(effects.base_defense)} Base Defense")
    if effects.reactions:
        noun = "Benefit" if effects.reactions > 0 else "Hardship"
        parts.append(f"{counted(abs(effects.reactions), noun)} to reactions")
    if effects.save:
        parts.append(f"ends on a save of {effects.save}")
    if effects.text:
        parts.append(" ".join(effects.text.splitlines()))
    return ", ".join(parts)


def summary_in(fight: Fight, effects: Effects) -> str:
    """The summary in this game's terms. The GM's own `text` is not reworded."""
    numbers = effects_summary(effects.but(text=None), fight.setup.resolution.words)
    numbers = numbers and fight.setup.terms(f" {numbers}")[1:]
    return ", ".join(filter(None, [numbers, " ".join((effects.text or "").splitlines())]))


def held_summary(fight: Fight, held: Condition, bearer: Combatant | None = None) -> str:
    """What a condition does to its bearer, in this game's words."""
    words = fight.setup.resolution.words
    if held.name == AIMING and AIMING in words:
        return words[AIMING]
    effects = as_felt_by(fight.setup, bearer, held.effects) if bearer else held.effects
    return summary_in(fight, effects)


def inflict_text(usable: Usable, unit: str) -> str:
    """Such as 'stunned 1 turn'. `unit` is the turn order's."""
    if usable.turns:
        return f"{usable.inflict} {counted(usable.turns, 'turn')}"
    if usable.rounds:
        return f"{usable.inflict} {counted(usable.rounds, 'round')}"
    if usable.length:
        length = counted(usable.length, unit) if unit == "round" else f"{usable.length} {unit}"
        return f"{usable.inflict} {length}"
    if usable.until and usable.until != "save":
        edge, _, anchor = usable.until.partition(":")
        whose = {"": "their own", "self": "their own", "target": "the target's"}
        turn = "next turn ends" if edge == "next" else f"turn {edge}s"
        return f"{usable.inflict} until {whose.get(anchor.lower(), f'{anchor}’s')} {turn}"
    return usable.inflict or ""


def usage_parts(usable: Usable, unit: str) -> list[str]:
    parts = [inflict_text(usable, unit)] if usable.inflict else []
    if usable.save_ends:
        parts.append(f"ends on a save of {usable.save}")
    if usable.until == "save":
        parts.append("a save each turn ends it")
    if usable.is_legendary:
        parts.append(f"out of turn, for {usable.spends}")
    if usable.sustained:
        parts.append("sustained")
    if isinstance(usable, Attack) and usable.drain:
        parts.append(f"drains {usable.drain}")
    if usable.recharge_on:
        parts.append(f"recharges on {usable.recharge_on}–6")
    if usable.area:
        parts.append("area" if usable.area is True else f"{usable.area} targets")
    if usable.recharge:
        parts.append(f"recharges in {counted(usable.recharge, 'round')}")
    if usable.ap and unit == "AP":
        parts.append(f"{usable.ap} AP")
    if usable.text:
        parts.append(" ".join(usable.text.splitlines()))
    return parts


def when_text(event: str) -> str:
    """Such as 'when hit', or 'when an ally goes Out'."""
    words = {"hits": "they hit", "drops a foe": "they drop a foe", "goes out": "they go out"}
    text = words.get(event, event).removeprefix("is ").replace("ally", "an ally")
    text = text.replace("turn", "their turn").replace("round", "a round")
    return f"when {text.replace(' out', ' Out')}"


def power_parts(power: Power, unit: str) -> list[str]:
    """What the power does, phrase by phrase."""
    parts = [when_text(power.when)] if power.when else []
    if power.guard:
        parts.append("takes the attack")
    if power.aura:
        parts.append(f"aura on {power.aura}")
    if power.damage:
        parts.append(f"{amount_text(parse_dice(power.damage), power.type or '').strip()} damage")
    if power.strike:
        parts.append(f"strikes with {power.strike}")
    if power.summon:
        parts.append(f"summons {power.summon}" + (f" ×{power.count}" if power.count > 1 else ""))
    if power.heal:
        parts.append(f"heals {power.heal}")
    if power.temp:
        parts.append(f"{power.temp} temporary Stamina")
    if power.recover:
        parts.append(f"{power.recover} Armor back")
    if power.clear:
        parts.append(
            "clears all conditions" if ALL in power.clear else f"clears {listed(power.clear)}"
        )
    if power.free:
        parts.append("free")
    parts += usage_parts(power, unit)
    if power.target and power.target != "self":
        parts.append(f"on {'the ' * (power.target not in ('allies', 'enemies'))}{power.target}")
    return parts


def uses_text(one: Combatant, usable: Usable, unit: str) -> str:
    """Empty where there is nothing to count."""
    if usable.recharge_on and usable.key in one.ready_at:
        return "recharging"
    if usable.key in one.ready_at:
        return f"ready at {unit} {one.ready_at[usable.key]}"
    left = one.uses_left(usable)
    if left is None or (usable.recharges and (usable.uses or 1) == 1):
        return ""
    period = {"round": " this round", "rest": " until a rest"}.get(usable.per, "")
    return f"{left} of {usable.uses} left{period}"


def cause_text(trigger: Trigger, unit: str) -> str:
    if trigger.at is not None:
        repeats = f", and every {trigger.every}" if trigger.every else ""
        return f"{unit} {trigger.at}{repeats}"
    return cause_words(trigger, "Out", "Wound")


def result_text(trigger: Trigger) -> str:
    """A short reminder of what the trigger does."""
    if trigger.say:
        return " ".join(trigger.say.splitlines())
    return f"{trigger.win} win" if trigger.win else "; ".join(trigger.do)


def injuries_text(number: int) -> str:
    return "1 Injury" if number == 1 else f"{number:,} Injuries"


def rule_text(rule: ActionRule) -> str:
    """What an action does under the pool."""
    parts = []
    if rule.benefits:
        parts.append(counted(rule.benefits, "Benefit"))
    if rule.hardships:
        parts.append(counted(rule.hardships, "Hardship"))
    if rule.modifier:
        parts.append(signed(rule.modifier))
    if rule.damage:
        parts.append(f"{rule.damage} damage")
    if rule.strikes:
        parts.append("a win hits back")
    if rule.lingers:
        parts.append(f"then {effects_summary(rule.lingers)}")
    if rule.next:
        parts.append(f"next turn {effects_summary(rule.next)}")
    return "; ".join(parts)


def place_summary(fight: Fight, name: str) -> str:
    """Empty for a place that does nothing."""
    place, parts = fight.setup.places[name], []
    if place.boost:
        parts.append(f"{place.boost}: {_edge('boost', fight.setup.resolution.words)} from here")
    if place.decrease:
        parts.append(f"{place.decrease}: {_edge('decrease', fight.setup.resolution.words)} to hit")
    if place.inflict:
        parts.append(place.inflict)
    left = assets_of(fight, name)
    for asset in map(asset_name, place.assets):
        parts.append(asset if left[asset] is None else f"{asset} ×{left[asset]}")
    return ", ".join(parts)


def who_left(gone: Iterable[tuple[str, str]]) -> list[str]:
    """`gone` pairs each name with how they left."""
    names: dict[str, list[str]] = {"rescued": [], "fled": []}
    for name, how in gone:
        names[how].append(name)
    headed = zip(("Rescued", "Got away"), names.values(), strict=True)
    return [f"{heading}: {listed(found, most=20)}" for heading, found in headed if found]


def resave_text(resave: Resave | None) -> str:
    return f"until a DC {resave.dc} {resave.ability.title()} save" if resave else ""
