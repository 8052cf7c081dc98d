"""Commands that move the turn order."""

from dataclasses import replace

from core.commands import kinds
from core.commands.registry import Arg, Command, Kind, flag, option, positional
from core.commands.who import NAME, WHO, group_or_kind
from core.commands.words import Word
from core.dice.notation import Formula
from core.errors import Refusal
from core.journal.store.history import History
from core.model.amounts import read_initiative
from core.model.combatant import Combatant
from core.model.fight import Fight
from core.model.wounds import less_injuries
from core.play import Play
from core.rules import acting, cast, editing
from core.turns import initiative, picks


def nobody_acts(history: History) -> str | None:
    return acting.no_actor(history.fight)


def _read_initiative(word: Word, fight: Fight) -> tuple[tuple[int, ...], Formula]:
    name, value = word.partition("=") or (word, word)
    words = kinds.words_for(word, fight)._replace(order="")  # so that -1 is a total that was rolled
    return group_or_kind(name, fight), read_initiative(value.text.removesuffix(","), words)


def _set_initiative(
    play: Play, rolls: list[tuple[tuple[int, ...], Formula]], once: bool | None = None
) -> None:
    resolution = play.fight.setup.resolution
    shared = play.fight.setup.shares_initiative if once is None else once
    for who, written in rolls:
        alike: dict[Formula, list[int]] = {}
        for one in who:
            formula = less_injuries(written, play[one]) if resolution.harm else written
            alike.setdefault(formula, []).append(one)
        for formula, rollers in alike.items():
            if shared:
                cast.set_initiative(play, rollers[0], formula, also=rollers[1:])
                continue
            for one in rollers:
                cast.set_initiative(play, one, formula)


def _first_of_a_squad(word: Word, fight: Fight) -> Combatant | None:
    """The first who has a turn left, if all such that the word names are in one squad."""
    try:
        named = [fight.combatants[one] for one in group_or_kind(word, fight)]
    except Refusal:
        return None
    ready = [one for one in named if picks.turns_left(fight, one)]
    if ready and ready[0].sheet.squad and set(ready) <= set(picks.squad_of(fight, ready[0])):
        return ready[0]
    return None


def _one_or_a_squad(word: Word, fight: Fight) -> int:
    try:
        return int(NAME.read(word, fight))
    except Refusal:
        if first := _first_of_a_squad(word, fight):
            return first.id
        raise


def _disband(play: Play, who: tuple[int, ...]) -> None:
    editing.edit(play, who, [("squad", "")])


_INITIATIVES = Kind(
    "NAME=N ...",
    _read_initiative,
    lambda fight: (f"{name}=" for name in fight.by_name()),
    takes_dice=True,
)

_WITH_ROUNDS = ("picks", "initiative")

COMMANDS = (
    Command(
        "pick",
        "Start someone's turn, ending the running one first.",
        acting.pick,
        (positional("name", replace(NAME, read=_one_or_a_squad), greedy=True),),
        "pick vex",
        orders=_WITH_ROUNDS,
    ),
    Command(
        "end",
        "End the turn. In a squad that is everyone's, and skip ends one member's.",
        picks.end_turn,
        orders=_WITH_ROUNDS,
        blocked=nobody_acts,
    ),
    Command(
        "skip",
        "Use up a turn of each of them.",
        acting.skip,
        (positional("who", WHO, greedy=True),),
        "skip thug2",
        orders=_WITH_ROUNDS,
    ),
    Command(
        "delay",
        "Give up this slot. pick then takes a new one.",
        initiative.delay,
        orders=("initiative",),
        blocked=nobody_acts,
    ),
    Command(
        "swap",
        "Have two change slots, as after a tie.",
        initiative.swap,
        (positional("name", NAME), positional("other", NAME, greedy=True)),
        "swap maya vex",
        orders=("initiative",),
    ),
    Command(
        "act",
        "Spend the turn's action, move, interact or aim; on the track, spend AP.",
        acting.act,
        (positional("cost", kinds.ACTION, greedy=True),),
        "act aim",
        blocked=nobody_acts,
    ),
    Command(
        "react",
        "Take a Defensive Action.",
        acting.react,
        (positional("name", NAME), positional("cost", kinds.REACTION, greedy=True)),
        "react maya dodge",
        orders=("track",),
    ),
    Command(
        "initiative",
        "Set Initiative for one or several.",
        _set_initiative,
        (
            Arg("rolls", "pairs", _INITIATIVES),
            flag("once", "A group shares one roll, as it does under the pool and Initiative."),
            flag("each", "Each of a group rolls, as they do otherwise.", "once", value=False),
        ),
        "initiative maya=17 thug*=d20",
        orders=("track", "initiative"),
    ),
    Command(
        "squad",
        "Have several take one pick together. One name takes in all of its copies.",
        editing.form_squad,
        (
            positional("who", replace(WHO, read=group_or_kind), greedy=True),
            option("name", kinds.name("NAME"), "What to call it."),
        ),
        "squad thug*",
        orders=("picks",),
    ),
    Command(
        "unsquad",
        "Have them take their picks singly again.",
        _disband,
        (positional("who", WHO, greedy=True),),
        "unsquad thug*",
        orders=("picks",),
    ),
)
