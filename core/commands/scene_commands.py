"""Commands for places, and for leaving the scene."""

import re
from dataclasses import replace

from core.commands.fields import assignments
from core.commands.registry import Command, Kind, flag, positional
from core.commands.who import EVERYONE, WHO, WHO_OR_KIND
from core.commands.words import Word
from core.errors import Refusal
from core.free_text import TextSlot, check_text
from core.model.condition_names import STOCK_NAMES
from core.model.fields import clean_name
from core.model.fight import Fight
from core.model.places import Place, place_within
from core.names import candidates, exactly, find
from core.play import Play
from core.rules import editing, places
from core.rules.editing import Assignments
from core.text import quoted

_AFTER_A_NAME = TextSlot(
    "the place's name",
    (r"dark(ness)?|fog(gy)?|cover|high|boost|decrease", *STOCK_NAMES),
    "write a field such as decrease=darkness or inflict=burning, or put the name in quotes",
)


def _known_place(word: Word, fight: Fight) -> str:
    places = fight.setup.places
    name = exactly(word.text, places) or re.sub("(?i)^(?:to )?(?:the )?", "", word.text)
    if not places:
        raise Refusal(f"this encounter has no places; make one with: place {name}")
    return find(name, "place", places)


def _place_name(word: Word, fight: Fight) -> str:
    """In `place roof burning` and `place maya roof`, no new place is meant."""
    places = fight.setup.places
    is_new = not (exactly(word.text, places) or word.as_written or word.bare != word.text)
    meant = place_within(word.text, places) or next(iter(candidates(word.text, places)), None)
    if is_new and meant:
        raise Refusal(
            f"{quoted(word.text)} would be a new place beside {meant}, and then needs quotes; "
            f"to change {meant}, write a field such as inflict=burning, and to go there, use move",
            word=word.text,
            instead=None if " " in word.text else meant,
        )
    if is_new and " " in word.text:
        check_text(word.text, _AFTER_A_NAME, start=word.text.index(" "))
    return clean_name(word.text)


def _place(play: Play, name: str, assignments: Assignments = (), remove: bool = False) -> None:
    fight = play.fight
    if remove and assignments:
        raise Refusal("a place that is removed takes no fields", word="remove", instead="")
    if remove:
        places.remove_place(play, find(name, "place", fight.setup.places))
        return
    if known := exactly(name, fight.setup.places):
        name = known
    elif exactly(name, (*fight.with_waiting().by_name(), *fight.roll_call.sides, EVERYONE)):
        raise Refusal(f"{quoted(name)} already names combatants; call the place something else")
    old = fight.setup.places.get(name) or Place()
    new = editing.read_or_overrule(play, lambda words: editing.assign(old, assignments, words))
    told = [
        (f"{name}'s {field}", was, now)
        for field, was, now in editing.changed(old, new, assignments)
    ]
    places.set_place(play, name, new, tuple(told if known else [("new place", "", name), *told]))


def _gone(fight: Fight) -> list[str]:
    return [one.name for one in fight.gone()]


_NAME_OF_A_PLACE = Kind("NAME", _place_name, lambda fight: fight.setup.places, free_text=True)

COMMANDS = (
    Command(
        "move",
        "Go to a place. It takes the Move of whoever is acting, and costs anyone else nothing.",
        places.move,
        (
            positional("who", WHO),
            positional(
                "place", Kind("PLACE", _known_place, lambda fight: fight.setup.places), greedy=True
            ),
        ),
    ),
    Command(
        "place",
        "Make a place, change what it does, or remove it.",
        _place,
        (
            positional("name", _NAME_OF_A_PLACE, greedy=True),
            assignments(Place, optional=True),
            flag("remove", "There is no such place any more."),
        ),
        'place roof boost="high ground"',
    ),
    Command(
        "leave",
        "Take them out of the scene. A bystander is rescued, and anyone else has fled.",
        places.leave,
        (
            positional("who", WHO, greedy=True),
            flag("fled", "Even a bystander.", "how", value="fled"),
            flag("rescued", "Even someone who fights.", "how", value="rescued"),
        ),
        "leave thug1",
    ),
    Command(
        "return",
        "Bring back those who left, as they were.",
        places.come_back,
        (positional("who", replace(WHO_OR_KIND, suggest=_gone), greedy=True),),
        sees_waiting=True,
    ),
)
