"""What a forecast assumes, in words: its tactics, and what the sheets lack."""

from core.forecast.estimates import judge
from core.model.fight import Fight
from core.model.usable import Power, Usable
from core.names import stem
from core.text import listed

SHARP, LOOSE = "sharp", "loose"

_USUAL = (
    "Everyone keeps their stance and takes the first turn that they can.",
    "They use the attack and target that take the largest share of someone's remaining Stamina.",
    "They spend Exploits, their own Intel, gear and Drama Points when that adds a tenth or more.",
    "They keep a last Drama Point for Second Wind, unless nothing else can hurt, and take it.",
    "They tag a listed asset when one tagged attack beats two plain ones.",
    "Nobody moves, reacts, grapples or finds a Vulnerability by guile.",
)
"""The sharp tactics, in a fight with no powers, places or objectives."""
_LOOSELY = "They pick a target at random among those they can hurt, and use their best attack."


def other_tactics(tactics: str) -> str:
    return LOOSE if tactics == SHARP else SHARP


def _is_unplayed(power: Power) -> bool:
    """An Action whose worth the forecast cannot judge."""
    has_numbers = power.amounts() or power.recover or power.clear or power.inflict or power.summon
    return not power.is_passive and bool(power.strike or not has_numbers)


def _of_powers(usables: list[Usable]) -> list[str]:
    powers = [usable for usable in usables if isinstance(usable, Power)]
    rules = []
    if any(power.heal or power.temp or power.recover for power in powers):
        rules.append(
            "They heal, brace or mend Armor when that saves more than their attack would take, "
            "and get the fallen up."
        )
    if any(usable.inflict for usable in usables) or any(power.clear for power in powers):
        rules.append(
            "They inflict, ward and cure where it changes the next rounds most, "
            "so a stun goes to whoever is most dangerous."
        )
    if any(usable.uses and not isinstance(usable, Power) for usable in usables):
        rules.append(
            "They save a limited attack while a much better target is in sight, "
            "unless they are close to going Out."
        )
    if any(power.when and power.asks and not power.guard for power in powers):
        rules.append("They take every offer.")
    if any(power.guard for power in powers):
        rules.append("A guard takes an attack for an ally who is closer to going Out.")
    if any(power.summon for power in powers):
        rules.append("They summon when their side has no summons standing.")
    if any(usable.is_legendary for usable in usables):
        rules.append("They take a legendary attack as each other turn ends, while they have any.")
    if areas := dict.fromkeys(f"{one.name} {one.reach}" for one in usables if one.area):
        rules.append(f"An area spares friends, and reaches this many: {listed(areas)}.")
    if unplayed := dict.fromkeys(power.name for power in powers if _is_unplayed(power)):
        rules.append(f"Not played, for want of numbers: {listed(unplayed)}.")
    return rules


def tactics_in_words(fight: Fight, tactics: str) -> tuple[str, ...]:
    everyone = fight.with_waiting().combatants.values()
    own = fight.setup.resolution.tactics
    *rules, never = judge(fight).tactics or own or _USUAL
    if tactics == LOOSE:
        rules[1] = _LOOSELY
    rules += _of_powers([usable for one in everyone for usable in one.sheet.usables])
    if any(trigger.win and trigger.at is None for trigger in fight.triggers):
        rules.append("A target whose fall wins the fight counts for all the enemies who are left.")
    if fight.setup.places:
        never = never.replace("moves, ", "flees, rescues, ")
        rules.append(
            "They shoot from where they stand, and move only to reach a target for a melee attack."
        )
    if any(one.sheet.bystander for one in everyone):
        rules.append("Nobody attacks a bystander.")
    return (*rules, never)


def caveats(fight: Fight) -> list[str]:
    """Gaps in the sheets that make the forecast less like real play."""
    fighters = [one for one in fight.with_waiting().combatants.values() if one.can_act]
    found = []
    for lack, who in judge(fight).who_lacks_what(fight, fighters).items():
        if kinds := dict.fromkeys(stem(one.name) for one in who):
            found.append(f"{lack}: {listed(kinds, most=6)}.")
    return found
