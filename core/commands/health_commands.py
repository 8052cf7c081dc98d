"""Commands for harm and recovery."""

from collections.abc import Callable
from typing import Any

from core.commands import kinds
from core.commands.attack_options import OF_AN_ATTACK
from core.commands.registry import Command, Kind, Outlook, flag, option, positional
from core.commands.who import NAME, WHO
from core.dice.notation import Formula
from core.errors import Refusal
from core.model.combatant import Combatant
from core.model.damage_types import PHYSICAL, amount_text
from core.model.fight import Fight
from core.model.sheet import INJURY_COUNTERS
from core.model.wounds import needed_for
from core.names import exactly
from core.play import Play
from core.rules import harm, health, marks
from core.text import quoted


def _damage_reading(who: tuple[int, ...], amount: Formula, **flags: Any) -> str:
    meanings = {"double": "doubled", "half": "halved", "crit": "a crit, past all Armor"}
    applied = [meaning for name, meaning in meanings.items() if name in flags]
    return ", ".join([amount_text(amount, PHYSICAL), *applied])


def _healing_reading(who: tuple[int, ...], amount: Formula, temp: bool = False) -> str:
    return f"{amount.text} temporary Stamina" if temp else f"{amount.text} Stamina back"


def _count(play: Play, who: tuple[int, ...], counter: str, n: int) -> None:
    everyone = play.fight.combatants.values()
    if n < 0 and not any(exactly(counter, (*one.counters, *INJURY_COUNTERS)) for one in everyone):
        play.break_rule(f"nobody has a counter {quoted(counter)} to take from", word=counter)
    kinds.check_adds_something(n, max(play[one].counter(counter) for one in who))
    marks.count(play, who, counter, n)


def _for_group(name: str, summary: str, run: Callable[..., None], example: str) -> Command:
    return Command(name, summary, run, (positional("who", WHO, greedy=True),), example)


def _due_outlook(fight: Fight, one: Combatant) -> Outlook:
    dice, can_roll = harm.harm_model(fight, one).due_roll(fight, one)
    return Outlook(dice, needed_for(fight.setup, one.due[0]), can_roll=can_roll)


def _due_roll(roll_name: str) -> Command:
    def make(play: Play, name: int, **called: Any) -> None:
        if called.get("waive") and called.get("total") is not None:
            raise Refusal("give total= or waive, not both", word="waive", instead="")
        harm.harm_model(play.fight, play[name]).make_due_roll(play, name, roll_name, **called)

    return Command(
        f"{roll_name.lower()}-roll",
        f"Make the {roll_name} Roll that is due. Without a total, Scuffle rolls it.",
        make,
        (
            positional("name", NAME, greedy=True),
            option("total", kinds.N, "The called total, with any Wound Level included."),
            flag("waive", "They pass without a roll."),
            flag("ask", "A hero's roll that follows from it waits for their player."),
        ),
        outlook=_due_outlook,
    )


COMMANDS = (
    Command(
        "damage",
        "Deal damage, to each through their own Armor. Dice are rolled once for all. "
        "To someone with a Wound Level it is that many LoS.",
        harm.damage,
        (
            positional("who", WHO),
            positional(
                "amount",
                Kind(
                    "AMOUNT [TYPE] [+ AMOUNT TYPE ...]",
                    kinds.read_damage,
                    kinds.known_damage_types,
                    takes_dice=True,
                    free_text=True,
                ),
                greedy=True,
            ),
            flag("half", "Halve each part, rounding down, before Armor.", also=("halved", "halve")),
            flag("double", "Double it.", also=("doubled",)),
            flag("crit", "It passes Armor whole.", also=("critical",)),
            *(option.arg for option in OF_AN_ATTACK if option.in_damage),
        ),
        "damage thug* 2d6 fire + 3 acid half",
        reading=_damage_reading,
    ),
    Command(
        "heal",
        "Give back Stamina. Healing from 0 wakes.",
        health.heal,
        (
            positional("who", WHO),
            positional("amount", kinds.AMOUNT_OF_STAMINA, greedy=True),
            flag(
                "temp", "As temporary Stamina, which takes Stress first.", also=("temporary", "thp")
            ),
        ),
        "heal maya 4",
        reading=_healing_reading,
    ),
    Command(
        "recover",
        "Give back that much Armor of each type, or all of it.",
        health.recover,
        (
            positional("who", WHO),
            positional("amount", kinds.AMOUNT_OF_ARMOR, optional=True, greedy=True),
        ),
        "recover heroes",
    ),
    _for_group("out", "Mark them Out, leaving Stamina as it is.", health.knock_out, "out thug1"),
    _for_group("dead", "Mark them dead.", health.mark_dead, "dead thug1"),
    _for_group("revive", "Wake them, with at least 1 Stamina.", health.revive, ""),
    Command(
        "count",
        "Add to a counter of any name. N may be negative, but Injuries and Wounds stop at 0.",
        _count,
        (
            positional("who", WHO),
            positional(
                "counter",
                kinds.COUNTER,
                greedy=True,
            ),
            positional("n", kinds.N),
        ),
        "count maya Wounds 1",
    ),
    _due_roll("Death"),
    _due_roll("Falter"),
)
