"""The attack dialog's options, one key each, and why any of them cannot be used."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from app.dialogs.attack_draft import Draft, Options
from core.attacks.advice import intel_holders, uses_prep
from core.attacks.declaration import INTEL_EXPLOIT
from core.attacks.plan import Plan
from core.attacks.resolutions import resolution_of
from core.model.actions import BLOCK, DODGE
from core.model.sheet import STATS
from core.model.weapons import own_attacks
from core.turns.track import reaction_fault

_ALLY_KEYS = "lLjJ"


class Switch(NamedTuple):
    key: str
    label: str
    on: bool
    changes: Options  # what pressing the key does
    unavailable: str | None = None


def _after(current: object, choices: Sequence[str]) -> str:
    """The next of the choices, coming round to the first."""
    return (
        choices[(choices.index(current) + 1) % len(choices)] if current in choices else choices[0]
    )


def _flag(draft: Draft, key: str, label: str, name: str, rival: str = "") -> Switch:
    on = bool(draft.options.get(name))
    return Switch(key, label, on, {name: not on, **({rival: False} if rival else {})})


def toggled(draft: Draft, name: str, item: str) -> Options:
    items = draft.listed(name)
    return {name: tuple(one for one in items if one != item) if item in items else (*items, item)}


def _member(draft: Draft, key: str, label: str, name: str, item: str) -> Switch:
    return Switch(key, label, item in draft.listed(name), toggled(draft, name, item))


def _cycle(draft: Draft, key: str, label: str, name: str, choices: Sequence[str]) -> Switch:
    current = draft.options.get(name) or ""
    following = _after(current, ["", *choices])
    shown = current or following
    return Switch(key, f"{label}: {shown}" if shown else label, bool(current), {name: following})


def _prep_spends(draft: Draft) -> Iterator[Switch]:
    fight, attacker, target = draft.history.fight, draft.attacker, draft.targets[0]
    single = None if len(draft.targets) == 1 else "needs a single target"
    no_intel = None if attacker.intel_on(target) else f"no Intel on {target.name}"

    def gear_besides(option: str) -> list[str]:
        gear = list(attacker.gear)
        if (taken := draft.options.get(option)) in gear:
            gear.remove(str(taken))
        return list(dict.fromkeys(gear))

    if not draft.is_contest:
        gear, using = gear_besides("prep"), draft.options.get("exploit")
        no_exploit = "once a fight" if attacker.exploited_intel else no_intel
        if gear:
            by_gear = _cycle(draft, "e", "Exploit", "exploit", gear)
            if using == INTEL_EXPLOIT:
                by_gear = Switch("e", f"Exploit: {gear[0]}", False, {"exploit": gear[0]})
            yield by_gear._replace(unavailable=single)
        on = using == INTEL_EXPLOIT
        changes: Options = {"exploit": "" if on else INTEL_EXPLOIT}
        yield Switch("E" if gear else "e", "Exploit: Intel", on, changes, single or no_exploit)
    yield _member(draft, "i", "Intel +2", "intel", attacker.name)._replace(
        unavailable=single or no_intel
    )
    allies = (one for one in intel_holders(fight, attacker, target) if one.id != attacker.id)
    for key, ally in zip(_ALLY_KEYS, allies if not single else (), strict=False):
        yield _member(draft, key, f"{ally.name}'s Intel +2", "intel", ally.name)
    gear = gear_besides("exploit")
    yield _cycle(draft, "p", "Prep Boost", "prep", gear)._replace(
        unavailable=None if gear else "no gear to spare"
    )


def spend_switches(draft: Draft) -> list[Switch]:
    fight, attacker, target = draft.history.fight, draft.attacker, draft.targets[0]
    switches = []
    if resolution_of(fight).defender_rolls or any(one.drama for one in fight.combatants.values()):
        no_drama = None if attacker.drama else "no Drama Point"
        switches.append(_flag(draft, "o", "Overdrive", "overdrive")._replace(unavailable=no_drama))
    if uses_prep(fight):
        switches += _prep_spends(draft)
    weakness = target.sheet.vulnerability
    if (weakness or uses_prep(fight)) and not draft.is_contest:
        switch = _flag(
            draft, "v", f"Vulnerability{f': {weakness}' * bool(weakness)}", "vulnerability"
        )
        why_not = (
            "needs a single target"
            if draft.targets[1:]
            else None
            if weakness
            else "none is written"
        )
        switches.append(switch._replace(unavailable=why_not))
    return switches


def _reaction(draft: Draft, plan: Plan) -> Switch:
    usual = dict.fromkeys(filter(None, (draft.targets[0].last_reaction, BLOCK, DODGE)))
    faults = {
        action: next(
            filter(
                None, (reaction_fault(one, action, ranged=plan.ranged) for one in draft.targets)
            ),
            None,
        )
        for action in usual
    }
    allowed = [action for action, fault in faults.items() if not fault]
    switch = _cycle(draft, "r", "reaction", "react", allowed)
    return switch if allowed or switch.on else switch._replace(unavailable=faults[BLOCK])


def main_switches(draft: Draft, plan: Plan) -> list[Switch]:
    """What is being done: the weapon or the stat, and on the track the reaction."""
    if draft.is_contest:
        stat = str(draft.options.get("stat", STATS[0]))
        switches = [
            Switch(
                "w", f"{stat.title()} against {stat.title()}", True, {"stat": _after(stat, STATS)}
            )
        ]
    else:
        names = [attack.name for attack in own_attacks(draft.attacker.sheet)]
        switches = [Switch("w", plan.name, True, {"with": _after(plan.name, names)})]
    return switches + [_reaction(draft, plan)] * (draft.history.fight.setup.order_name == "track")


def ruling_switches(draft: Draft) -> list[Switch]:
    fight = draft.history.fight
    resolution = resolution_of(fight)
    switches = [
        _flag(draft, "m", "miss", "miss", rival="crit"),
        _flag(draft, "c", "crit", "crit", rival="miss"),
    ]
    if resolution.offers_prep:
        switches.insert(0, _member(draft, "h", "high ground", "boost", "high ground"))
    elif resolution.rolls:
        switches[:0] = [
            _flag(draft, "a", "Advantage", "adv"),
            _flag(draft, "z", "Disadvantage", "dis"),
        ]
    if resolution.defender_rolls:
        switches += [
            _flag(draft, "A", "their Advantage", "vs-adv"),
            _flag(draft, "Z", "their Disadvantage", "vs-dis"),
        ]
    abilities = dict.fromkeys(
        one.name for target in draft.targets for one in target.sheet.abilities
    )
    if abilities and resolution.rolls:
        ability = _cycle(draft, "y", "Ability", "ability", ["none", *abilities])
        switches.append(ability if ability.on else ability._replace(label="choose their Ability"))
    if not draft.is_contest:
        switches += [_flag(draft, "n", "invulnerable", "invulnerable")] * bool(
            draft.targets[0].sheet.stamina
        )
        switches += [_flag(draft, "g", "ranged", "ranged")] * (fight.setup.order_name == "track")
    return [*switches, _flag(draft, "s", "secret", "secret")]
