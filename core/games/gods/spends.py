"""Intel and gear in an attack: what is asked for, what is worth spending, and paying for it."""

from typing import Literal, NamedTuple

from core.attack.attempt import Attempt
from core.attack.edges import INTEL, Source
from core.errors import Refusal
from core.frozen import without
from core.games.gods.prep import find_gear
from core.model.combatant import Combatant
from core.model.events import Spent, who
from core.model.fight import Fight
from core.play import Play
from core.text import fold

PREP = "Prep"
SYNERGY = "Team Synergy"
# Two values of the option `exploit`. Any other is the name of some gear.
ANY_EXPLOIT = ""
INTEL_EXPLOIT = "intel"
_Purpose = Literal["Boost", "Exploit"]


class Spends(NamedTuple):
    intel: tuple[int, ...] = ()  # of these combatants, as +2
    prep: str | None = None
    exploit_gear: str | None = None
    exploit_intel: bool = False

    @property
    def exploits(self) -> bool:
        return self.exploit_intel or self.exploit_gear is not None


def spend(attempt: Attempt) -> Spends:
    """Adds to the attempt all that is declared and would count, with its price."""
    asked = _asked_for(attempt)
    if asked == Spends():
        return asked
    spent = _worth_spending(attempt, asked)
    attempt.attack.boosts.offered += _boosts_from(attempt, spent)
    _note_what_is_lacking(attempt, asked, spent)
    attacker, target = attempt.attacker.id, attempt.target.id
    if spent.prep is not None:
        attempt.pay(_burn, attacker, spent.prep, "Boost")
    for holder in spent.intel:
        attempt.pay(_spend_intel, holder, target, "Boost")
    if spent.exploit_gear is not None:
        attempt.pay(_burn, attacker, spent.exploit_gear, "Exploit")
    if spent.exploit_intel:
        attempt.pay(_spend_intel, attacker, target, "Exploit")
    return spent


def intel_holders(fight: Fight, attacker: Combatant, target: Combatant) -> list[Combatant]:
    """Those who could add their Intel to the attack, the attacker first."""
    allies = (one for one in fight.combatants.values() if one.intel and one.side == attacker.side)
    holders = (one for one in allies if one.intel_on(target))
    return sorted(holders, key=lambda one: one.id != attacker.id)


def _asked_for(attempt: Attempt) -> Spends:
    attacker, options = attempt.attacker, attempt.declared.options
    gear, prep, exploit, exploit_gear = attacker.gear, None, options.get("exploit"), None
    if "prep" in options:
        prep = find_gear(attacker.name, gear, options["prep"])
        gear = without(gear, prep)
    if exploit == ANY_EXPLOIT:
        exploit_gear = gear[0] if gear else None
    elif exploit is not None and fold(exploit) != INTEL_EXPLOIT:
        exploit_gear = find_gear(attacker.name, attacker.gear, exploit)
        if exploit_gear not in gear:
            raise Refusal(f"{exploit_gear} can be the Boost or the Exploit, not both")
    own = (attacker.id,) if "own_intel" in options else ()
    holders = tuple(dict.fromkeys((*own, *options.get("intel", ()))))
    exploits = exploit is not None
    if attempt.declared.targets[1:] and (holders or exploits or "vulnerability" in options):
        raise Refusal("Intel, Exploits and Vulnerability need a single target")
    return Spends(holders, prep, exploit_gear, exploits and not exploit_gear)


def _intel_name(attempt: Attempt, holder: int) -> str:
    if holder == attempt.attacker.id:
        return INTEL
    return f"{attempt.fight.combatants[holder].name}'s {INTEL}"


def _boosts_from(attempt: Attempt, spent: Spends) -> list[Source]:
    """Team Synergy comes once two of a side have spent Intel on the same target."""
    sources = [] if spent.prep is None else [Source(PREP)]
    sources += [Source(_intel_name(attempt, one), flat=True) for one in spent.intel]
    spenders = {*spent.intel, attempt.attacker.id} if spent.exploit_intel else {*spent.intel}
    if spenders:
        everyone = attempt.fight.combatants
        sides = {**attempt.target.studied_by, **{one: everyone[one].side for one in spenders}}
        if list(sides.values()).count(attempt.attacker.side) >= 2:
            sources.append(Source(SYNERGY))
    return sources


def _worth_spending(attempt: Attempt, asked: Spends) -> Spends:
    """Leaves out whatever the attack would be as good without."""
    boosts, spent = attempt.attack.boosts, asked

    def worth(spends: Spends) -> float:
        return boosts.worth_with(_boosts_from(attempt, spends))

    if asked.exploits and attempt.target.sheet.tier <= attempt.attacker.sheet.tier:
        attempt.unspent.append(f"the Exploit, as {attempt.target.name} is of no higher Tier")
        spent = spent._replace(exploit_gear=None, exploit_intel=False)
    best = worth(spent)
    for holder in reversed(asked.intel):
        fewer = spent._replace(intel=tuple(one for one in spent.intel if one != holder))
        if worth(fewer) == best:
            spent, name = fewer, _intel_name(attempt, holder)
            attempt.unspent.insert(0, name)
            boosts.not_bought.insert(0, name)
    if asked.prep is not None and worth(spent._replace(prep=None)) == best:
        spent = spent._replace(prep=None)
        attempt.unspent.insert(0, asked.prep)
        boosts.not_bought.insert(0, PREP)
    return spent


def _note_what_is_lacking(attempt: Attempt, asked: Spends, spent: Spends) -> None:
    attacker, target, note = attempt.attacker, attempt.target, attempt.lacking.append
    for holder in (attempt.fight.combatants[one] for one in asked.intel):
        if holder.side != attacker.side:
            note(f"{holder.name} is not on {attacker.name}'s side")
        if not holder.intel_on(target):
            note(f"{holder.name} has no Intel on {target.name}")
    if asked.exploit_intel:
        held = attacker.intel_on(target)
        if not held:
            note(f"{attacker.name} has no Intel on {target.name} for an Exploit")
        elif held == 1 and attacker.id in spent.intel:
            note(f"{attacker.name} has one Intel on {target.name}: the +2 or the Exploit")
        if attacker.exploited_intel:
            note(f"{attacker.name} has had the one Exploit from Intel of this fight")


def _spend_intel(play: Play, holder: int, on: int, purpose: _Purpose) -> None:
    one, target = play[holder], play[on]
    if key := one.intel_key(target):
        left = one.intel[key] - 1
        play.update(holder, intel=one.intel.plus(key, left) if left else one.intel.minus(key))
        play.log(
            Spent(who=who(one), resource="intel", purpose=purpose, target=who(target), left=left)
        )
    play.update(on, studied_by=target.studied_by.plus(holder, one.side))
    if purpose == "Exploit":
        play.update(holder, exploited_intel=True)


def _burn(play: Play, holder: int, item: str, purpose: _Purpose) -> None:
    one = play.update(holder, gear=without(play[holder].gear, item))
    play.log(Spent(who=who(one), resource="gear", purpose=purpose, item=item, left=len(one.gear)))
