"""The commands of Superhero Express: Drama Points, and the Second Wind that one buys."""

from core import changes
from core.commands import kinds
from core.commands.registry import Command, positional
from core.commands.who import NAME, WHO
from core.model.fields import bounded
from core.play import Play


def spend_drama(play: Play, spender: int, purpose: str) -> None:
    one = play[spender]
    if one.drama < 1:
        play.break_rule(f"{one.name} has no Drama Point for {purpose}")
    else:
        changes.spend_drama(play, spender, purpose)


def second_wind(play: Play, name: int) -> None:
    one = play[name]
    if not one.out:
        play.break_rule(f"{one.name} is not Out, and Second Wind is for getting back up")
    if one.dead:
        play.break_rule(f"{one.name} is dead")
    spend_drama(play, name, "Second Wind")
    changes.get_up(play, name, 2 * one.sheet_now.will, "second-wind")


def add_drama(play: Play, who: tuple[int, ...], n: int) -> None:
    kinds.check_adds_something(n, max(play[one].drama for one in who))
    for one in map(play.__getitem__, who):
        if one.drama + n < 0:
            play.break_rule(f"{one.name} has {one.drama} Drama, not {-n}")
        changes.set_drama(play, one.id, bounded(max(0, one.drama + n)))


COMMANDS = (
    Command(
        "second-wind",
        "Spend a Drama Point to wake with Stamina of twice their Will.",
        second_wind,
        (positional("name", NAME, greedy=True),),
    ),
    Command(
        "drama",
        "Add Drama Points. N may be negative.",
        add_drama,
        (positional("who", WHO, greedy=True), positional("n", kinds.N)),
        "drama heroes 1",
    ),
)
