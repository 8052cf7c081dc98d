"""What each condition does in this encounter."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from core.frozen import FrozenMap
from core.model.effects import BUILT_IN, NO_EFFECTS, STOCK, Effects, definition_of
from core.model.events import Defined
from core.model.sheet import Sheet, condition_name
from core.model.usable import Usable
from core.names import exactly
from core.play import Play
from core.text import fold

S = TypeVar("S", bound=Sheet)


def set_definitions(play: Play, definitions: FrozenMap[str, Effects]) -> None:
    """Whoever has a condition whose definition changes already feels the change."""
    old = play.fight.setup.conditions
    changed = {
        fold(name) for name in {*old, *definitions} if old.get(name) != definitions.get(name)
    }
    setup = play.fight.setup.but(conditions=definitions)
    play.fight = play.fight.but(setup=setup)
    for one in play.fight.with_waiting().combatants.values():
        conditions = tuple(
            held.defined_by(setup) if fold(held.name) in changed else held
            for held in one.conditions
        )
        if conditions != one.conditions:
            play.update(one.id, conditions=conditions)


def _add_definition(play: Play, name: str, effects: Effects) -> str:
    definitions = play.fight.setup.conditions
    name = exactly(name, definitions) or condition_name(name)
    set_definitions(play, definitions.plus(name, effects))
    return name


def define(play: Play, name: str, effects: Effects) -> None:
    play.log(Defined(name=_add_definition(play, name, effects), does=effects))


def _with_usables(sheet: S, change: Callable[[Usable], Usable]) -> S:
    if not any(usable.inflict for usable in sheet.usables):
        return sheet
    return sheet.but(
        attacks=tuple(map(change, sheet.attacks)), powers=tuple(map(change, sheet.powers))
    )


def portable(sheet: S, definitions: Mapping[str, Effects]) -> S:
    """With the definitions of what it inflicts inside it, to take into another encounter."""

    def carrying(usable: Usable) -> Usable:
        does = definition_of(usable.inflict or "", definitions)
        return usable.but(does=does) if does and not usable.does else usable

    return _with_usables(sheet, carrying)


def without_definitions(sheet: S) -> S:
    return _with_usables(sheet, lambda usable: usable.but(does=None))


def is_known(usable: Usable, definitions: Mapping[str, Effects]) -> bool:
    """Whether anything says what the condition that it inflicts does."""
    known = (*definitions, *STOCK, *BUILT_IN)
    return not usable.inflict or bool(usable.does or exactly(usable.inflict, known))


def adopt(play: Play, sheet: S) -> S:
    """Gives the encounter a definition for all that the sheet inflicts, where it has none."""
    for usable in sheet.usables:
        name, definitions = usable.inflict, play.fight.setup.conditions
        if not name or exactly(name, (*definitions, *BUILT_IN)):
            continue
        if usable.does or not exactly(name, play.fight.setup.stock):
            _add_definition(play, name, usable.does or NO_EFFECTS)
    return without_definitions(sheet)
