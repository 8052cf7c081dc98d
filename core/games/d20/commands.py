"""The command of the d20 game: a saving throw that no attack calls for."""

from core.attack.edges import Edges
from core.commands import kinds
from core.commands.registry import Command, Kind, flag, option, positional
from core.commands.who import WHO
from core.commands.words import Word
from core.errors import Refusal
from core.games.d20.conditions import saving_throw
from core.games.d20.hit_points import roll_save
from core.model.fields import ABILITY_NAMES
from core.model.fight import Fight
from core.model.results import RollPlan
from core.names import find
from core.play import Play
from core.text import fold

_ABILITIES = tuple(dict.fromkeys(ABILITY_NAMES.values()))


def _read_ability(word: Word, fight: Fight) -> str:
    return ABILITY_NAMES.get(fold(word.text)) or find(word.text, "ability", _ABILITIES)


def _read_dc(word: Word, fight: Fight) -> int:
    kinds.unsigned(word.text)
    return int(kinds.POSITIVE.read(word, fight))


def _saving_throw(
    play: Play,
    who: tuple[int, ...],
    ability: str,
    dc: int,
    roll: int | None = None,
    total: int | None = None,
    adv: bool = False,
    dis: bool = False,
    secret: bool = False,
) -> None:
    if roll is not None and (roll > 20 or who[1:]):
        raise Refusal("roll= is the face of one d20, for one combatant")
    if total is not None and (roll or adv or dis or who[1:]):
        raise Refusal(
            "total= is one combatant's called total, so it goes without roll=, adv and dis"
        )
    for one in map(play.__getitem__, who):
        edges = Edges.none()
        edges.advantage += ["GM"] * adv
        edges.disadvantage += ["GM"] * dis
        throw = saving_throw(play.fight, one, ability, edges)
        if roll:
            throw = throw._replace(roll=throw.roll._replace(d20s=(roll,)))
        elif total is not None:
            throw = throw._replace(roll=RollPlan(called=total))
        roll_save(play, one, throw, dc, f"with {ability.title()}", secret=secret)


COMMANDS = (
    Command(
        "saving-throw",
        "Have them save against a DC. To deal damage with it, attack with dc=.",
        _saving_throw,
        (
            positional("who", WHO, greedy=True),
            positional("ability", Kind("ABILITY", _read_ability, lambda fight: _ABILITIES)),
            positional("dc", Kind("N", _read_dc)),
            option("roll", kinds.POSITIVE, "The real d20."),
            option("total", kinds.N, "Their called total. Nothing is added to it."),
            flag("adv", "With Advantage."),
            flag("dis", "With Disadvantage."),
            flag("secret", "Keep it out of the players' log."),
        ),
        "saving-throw maya dex 15",
    ),
)
