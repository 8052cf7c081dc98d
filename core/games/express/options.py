"""The attack options of Superhero Express."""

from collections.abc import Iterable, Iterator

from core.attack.attempt import Attempt
from core.attack.resolution import DEFENSE_ROLL
from core.commands.options import Option, Situation, Switch, cycle
from core.commands.registry import Kind, flag, option
from core.commands.words import Word
from core.games.express.attack_rules import OVERDRIVE
from core.games.express.commands import spend_drama
from core.model.fields import clean_name
from core.model.fight import Fight
from core.names import find
from core.text import fold


def _overdrive(attempt: Attempt, _given: bool) -> None:
    attempt.add_to_attack(OVERDRIVE, "advantage")
    attempt.doublings.append(OVERDRIVE)
    attempt.pay(spend_drama, attempt.attacker.id, OVERDRIVE)
    if attempt.attacker.drama < 1:
        attempt.lacking.append(f"{attempt.attacker.name} has no Drama Point for Overdrive")


def _uses_drama(now: Situation) -> bool:
    return now.resolution.defender_rolls or any(one.drama for one in now.fight.combatants.values())


def _invulnerable(attempt: Attempt, _given: bool) -> None:
    attempt.invulnerable = True


def _read_abilities(word: Word, fight: Fight) -> tuple[str, ...]:
    if fold(word.text) == "none":
        return ()
    return tuple(clean_name(item.text) for item in word.split())


def _known_abilities(fight: Fight) -> Iterable[str]:
    names = (ability.name for one in fight.combatants.values() for ability in one.sheet.abilities)
    return dict.fromkeys([*names, "none"])


def _check_abilities(attempt: Attempt, named: tuple[str, ...]) -> None:
    """In an area attack, it is enough that one of the targets has it."""
    targets = (attempt.fight.combatants[one] for one in attempt.declared.targets)
    known = dict.fromkeys(ability.name for one in targets for ability in one.sheet.abilities)
    for query in named:
        find(query, "Ability of the target's", known)


def _ability_switch(now: Situation) -> Iterator[Switch]:
    choices = {one.name: (one.name,) for target in now.targets for one in target.sheet.abilities}
    if choices:
        chosen = now.values.get("ability")
        current = None if chosen is None else ",".join(chosen) or "none"
        switch = cycle("y", "Ability", "ability", current, {"none": (), **choices})
        yield switch if switch.on else switch._replace(label="choose their Ability")


OPTIONS = (
    Option(
        flag("overdrive", "Spend a Drama Point for Advantage and double damage."),
        key="o",
        label=OVERDRIVE,
        rule=_overdrive,
        place="spends",
        offered=_uses_drama,
        why_not=lambda now: None if now.attacker.drama else "no Drama Point",
    ),
    Option(
        option(
            "ability",
            Kind("NAME", _read_abilities, _known_abilities, takes_list=True),
            "The defender's Abilities that apply, or none.",
        ),
        rule=_check_abilities,
        changes=DEFENSE_ROLL,
        offered=lambda now: now.rolls_d20s,
        switches=_ability_switch,
    ),
    Option(
        flag("invulnerable", "You rule that it cannot harm the target."),
        key="n",
        label="invulnerable",
        rule=_invulnerable,
        in_contests=False,
        offered=lambda now: now.targets[0].sheet.stamina and now.resolution.uses_d20,
    ),
)
