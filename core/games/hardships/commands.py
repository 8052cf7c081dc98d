"""The commands of Heroes & Hardships: skills."""

from core.commands import kinds
from core.commands.registry import Command, Kind, Outlook, flag, option, positional
from core.commands.who import NAME
from core.commands.words import Word
from core.games.hardships import checks
from core.games.hardships.options import BENEFITS, HARDSHIPS
from core.model.combatant import Combatant
from core.model.fields import clean_name, dice_and_bonus
from core.model.fight import Fight


def _skill_outlook(fight: Fight, one: Combatant, pool: str) -> Outlook:
    return Outlook(checks.check_text(checks.check_for(fight, one, pool)))


def _pool(word: Word, fight: Fight) -> str:
    """The name of one of theirs, or dice."""
    if word.text[:1].isdigit():
        dice_and_bonus(word.text)
    return clean_name(word.text)


def _pools(fight: Fight) -> list[str]:
    return list(
        dict.fromkeys(name for one in fight.combatants.values() for name in one.sheet.all_pools)
    )


COMMANDS = (
    Command(
        "skill",
        "Roll one of their pools, or any dice such as 5k3, with their penalties.",
        checks.skill,
        (
            positional("name", NAME),
            positional("pool", Kind("POOL", _pool, _pools), greedy=True),
            option("vs", kinds.N, "The target number."),
            BENEFITS,
            HARDSHIPS,
            option("mod", kinds.N, "Added to the total."),
            flag("secret", "Keep it out of the players' log."),
        ),
        "skill maya 5k3 vs=15",
        outlook=_skill_outlook,
    ),
)
