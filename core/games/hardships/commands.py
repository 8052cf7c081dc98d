"""The commands of Heroes & Hardships: skills, and the rolls that follow a Wound."""

from functools import partial

from core.commands import kinds
from core.commands.registry import Command, Kind, Outlook, flag, option, positional
from core.commands.who import NAME
from core.games.hardships import checks, wounds
from core.games.hardships.options import ASK, BENEFITS, HARDSHIPS
from core.games.hardships.words import check_text
from core.model.combatant import Combatant
from core.model.fields import clean_name
from core.model.fight import Fight
from core.model.wounds import needed_for


def _skill_outlook(fight: Fight, one: Combatant, pool: str) -> Outlook:
    return Outlook(check_text(checks.check_for(fight, one, pool)))


def _due_outlook(fight: Fight, one: Combatant) -> Outlook:
    check = wounds.survival_check(fight, one, one.due[0].name)
    return Outlook(check_text(check), needed_for(fight.setup, one.due[0]), can_roll=check.can_roll)


def _pools(fight: Fight) -> list[str]:
    return list(
        dict.fromkeys(name for one in fight.combatants.values() for name in one.sheet.all_pools)
    )


def _due_roll(name: str) -> Command:
    return Command(
        f"{name.lower()}-roll",
        f"Make the {name} Roll that is due. Without a total, Scuffle rolls their pool.",
        partial(wounds.make_due_roll, roll_name=name),
        (
            positional("name", NAME, greedy=True),
            option("total", kinds.N, "The called total, Wound Level included."),
            flag("waive", "They pass without a roll."),
            ASK,
        ),
        outlook=_due_outlook,
    )


COMMANDS = (
    Command(
        "skill",
        "Roll one of their pools, or any dice such as 5k3, with their penalties.",
        checks.skill,
        (
            positional("name", NAME),
            positional(
                "pool", Kind("POOL", lambda word, _: clean_name(word.text), _pools), greedy=True
            ),
            option("vs", kinds.N, "The target number."),
            BENEFITS,
            HARDSHIPS,
            option("mod", kinds.N, "Added to the total."),
            flag("secret", "Keep it out of the players' log."),
        ),
        "skill maya 5k3 vs=15",
        outlook=_skill_outlook,
    ),
    _due_roll("Death"),
    _due_roll("Falter"),
)
