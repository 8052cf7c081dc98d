"""Commands for harm and recovery."""

from collections.abc import Callable
from difflib import get_close_matches

from core.commands import kinds
from core.commands.registry import Command, Kind, flag, positional
from core.commands.who import NAME, WHO
from core.dice.notation import Formula
from core.model.fields import keyword
from core.model.sheet import PHYSICAL, misspelt_type
from core.moves import harm, health, marks
from core.play import Play
from core.text import quoted


def _damage(play: Play, who: tuple[int, ...], amount: Formula, crit: bool = False) -> None:
    damage_type = keyword(amount.label or PHYSICAL)
    known = kinds.known_damage_types(play.fight)
    # Any type is allowed, so a slip of the fingers would silently go past the Armor.
    if damage_type not in known:
        started = [word for word in known if word.startswith(damage_type)]
        for_crit = any(
            get_close_matches(word, ("crit", "critical"), cutoff=0.75)
            for word in damage_type.split()
        )
        if meant := "crit" if for_crit else misspelt_type(damage_type) or next(iter(started), None):
            play.break_rule(f"{quoted(damage_type)} is a new damage type; did you mean '{meant}'?")
    harm.damage(play, who, amount, damage_type, crit)


def _for_group(name: str, summary: str, run: Callable[..., None], example: str) -> Command:
    return Command(name, summary, run, (positional("who", WHO, greedy=True),), example)


COMMANDS = (
    Command(
        "damage",
        "Deal damage, to each through their own Armor. Dice are rolled once for all.",
        _damage,
        (
            positional("who", WHO),
            positional(
                "amount",
                Kind("AMOUNT [TYPE]", kinds.read_amount, kinds.known_damage_types),
                greedy=True,
            ),
            flag("crit", "It passes Armor whole."),
        ),
        "damage thug* 2d6 fire",
    ),
    Command(
        "heal",
        "Give back Stamina. Healing from 0 wakes.",
        health.heal,
        (positional("who", WHO), positional("amount", kinds.AMOUNT, greedy=True)),
        "heal maya 4",
    ),
    _for_group("recover", "Give back all Armor.", health.recover, "recover heroes"),
    Command(
        "second-wind",
        "Spend a Drama Point to wake with Stamina of twice their Will.",
        health.second_wind,
        (positional("name", NAME, greedy=True),),
    ),
    _for_group("out", "Mark them Out, leaving Stamina as it is.", health.knock_out, "out thug1"),
    _for_group("dead", "Mark them dead.", health.mark_dead, "dead thug1"),
    _for_group("revive", "Wake them, with at least 1 Stamina.", health.revive, ""),
    Command(
        "count",
        "Add to a counter of any name, such as Wounds. N may be negative.",
        marks.count,
        (
            positional("who", WHO),
            positional("counter", kinds.name("COUNTER", kinds.known_counters), greedy=True),
            positional("n", kinds.N),
        ),
        "count maya Wounds 1",
    ),
    Command(
        "drama",
        "Add Drama Points. N may be negative.",
        marks.add_drama,
        (positional("who", WHO, greedy=True), positional("n", kinds.N)),
        "drama heroes 1",
    ),
)
