"""How an attack option is declared: its word, its rule, and its keys in the attack dialog."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from core.attack.attempt import Attempt
from core.attack.declaration import Declaration
from core.attack.plan import Plan
from core.attack.resolution import Resolution, resolution_of
from core.commands.kinds import unsigned
from core.commands.printer import SCUFFLES_DIE
from core.commands.registry import Arg, Kind
from core.commands.words import Word
from core.errors import Refusal
from core.model.combatant import Combatant
from core.model.fight import Fight
from core.model.results import Faces

Values = Mapping[str, Any]
"""Options by their `Arg.key`, as the parser gives them. None takes an option off."""
Place = Literal["top", "reactions", "spends", "rulings", "help"]
"""A part of the dialog. Reactions and spends are shown with the odds that they would give."""


@dataclass(frozen=True)
class Situation:
    """An attack that is being put together in the dialog, as far as it has got."""

    fight: Fight
    attacker: Combatant
    values: Values
    declared: Declaration
    plan: Plan[Any]
    heroes_call_totals: bool

    @cached_property
    def targets(self) -> list[Combatant]:
        """Those who are struck. An ally who takes the attack stands in for its target."""
        return [self.fight.combatants[strike.target] for strike in self.plan.strikes]

    @property
    def resolution(self) -> Resolution[Any]:
        return resolution_of(self.fight)

    @property
    def rolls_d20s(self) -> bool:
        return self.resolution.rolls and self.resolution.uses_d20

    def calls_total(self, roller: Combatant) -> bool:
        return self.heroes_call_totals and roller.is_hero


class Switch(NamedTuple):
    """A key that changes the attack at once."""

    key: str
    label: str
    changes: Values
    on: bool | None = None  # None for one that only goes round its choices
    unavailable: str | None = None
    place: Place | None = None  # if not its option's


class Item(NamedTuple):
    label: str
    detail: str = ""
    unavailable: str | None = None


class Menu(NamedTuple):
    """A key that opens a list."""

    key: str
    label: str
    title: str
    items: Callable[[], Iterable[Item]]
    choose: Callable[[str], Values]  # takes the item's label
    other: Callable[[str], Item] | None = None  # makes an item of whatever is typed
    prompt: str = "type a few letters"
    place: Place = "top"


class Box(NamedTuple):
    """It takes a number from the table, or the faces of several dice."""

    id: str  # `roll` for the attack, and `vs` with their id for a defender
    label: str
    option: str  # the name of the option that it fills
    rank: int  # the lowest stands first
    roller: Combatant | None = None  # whose roll it is, if it is the attack or a defense
    hero: bool = False  # a player is about to call it out
    sides: int = 0  # of its dice, if it takes faces
    faces: int = 1
    prefix: str = ""  # for one item of a list, such as `Wounds:`
    damage_type: str = ""  # for one part of mixed damage
    asks: str = ""  # the key of a list that says what a number in it stands for

    def option_text(self, text: str) -> str:
        """What is typed in it, as a command would give it."""
        return f"{self.prefix}{text} {self.damage_type}".strip()


def _nothing(now: Situation) -> tuple[()]:
    return ()


@dataclass(frozen=True)
class Option:
    """All about one option. The parser, help, the manual, the dialog and the odds read this."""

    arg: Arg

    # In the rules.
    rule: Callable[[Attempt, Any], object] | None = None  # runs if it is given, with its value
    changes: str = ""  # ATTACK_ROLL or DEFENSE_ROLL, if that is all that it changes
    in_contests: bool = True
    lasts: bool = False  # it is not spent on the first attack of a Multiattack
    in_damage: bool = False  # the command `damage` takes it too, for a model of harm to read
    game: str = ""  # whose folder declares it. The table of options fills this in.
    only_under: str = ""  # the one resolution that has it

    # In the dialog. The key turns a flag on and off, and counts a number up to `most`.
    key: str = ""
    label: str = ""
    place: Place = "rulings"
    offered: Callable[[Situation], object] = lambda now: True
    why_not: Callable[[Situation], str | None] = lambda now: None
    rival: str = ""  # a flag that this one takes off
    most: int = 5
    automatic: Callable[[Situation], object] = _nothing  # when the dialog gives the flag unasked
    # An option that needs more than one plain key brings its own.
    switches: Callable[[Situation], Iterable[Switch]] = _nothing
    menus: Callable[[Situation], Iterable[Menu]] = _nothing
    boxes: Callable[[Situation], Iterable[Box]] = _nothing

    def is_offered(self, now: Situation) -> bool:
        return self.only_under in ("", now.fight.setup.resolve_name) and bool(self.offered(now))

    def all_switches(self, now: Situation) -> Iterator[Switch]:
        plain = [self._plain_switch(now)] if self.key else []
        for switch in (*plain, *self.switches(now)):
            is_aside = self._is_aside(now) and not switch.on
            yield switch._replace(place="help" if is_aside else switch.place or self.place)

    def all_menus(self, now: Situation) -> Iterator[Menu]:
        for menu in self.menus(now):
            yield menu._replace(place="help") if self._is_aside(now) else menu

    def _is_aside(self, now: Situation) -> bool:
        """Another game's option works, but only help lists it, unless it spends what they hold."""
        games = [game.name for game in now.fight.setup.games]
        is_in_use = self.place == "spends" or now.values.get(self.arg.key)
        return self.game not in ("", *games) and not is_in_use

    def _plain_switch(self, now: Situation) -> Switch:
        if self.arg.role == "flag":
            switch = toggle(now, self.key, self.label, self.arg.key, self.arg.value)
        else:
            switch = counter(now, self.key, self.label, self.arg.key, self.most)
        changes = {**switch.changes, self.rival: None} if self.rival else switch.changes
        return switch._replace(changes=changes, unavailable=self.why_not(now))


def _read_faces(word: Word, fight: Fight) -> Faces:
    parts = [part.strip() for part in word.text.split(",")]
    if not any(parts):
        raise Refusal("expected a number")
    return tuple(None if part in ("", SCUFFLES_DIE) else unsigned(part) for part in parts)


FACES = Kind("N,...", _read_faces)


def toggle(now: Situation, key: str, label: str, name: str, value: object = True) -> Switch:
    on = now.values.get(name) is not None
    return Switch(key, label, {name: None if on else value}, on)


def counter(now: Situation, key: str, label: str, name: str, most: int) -> Switch:
    """Each press adds one, and one past the most comes round to none."""
    count = now.values.get(name) or 0
    following = (count + 1) % (most + 1)
    return Switch(key, f"{label} {count}" if count else label, {name: following or None}, count > 0)


def member(now: Situation, key: str, label: str, name: str, item: object) -> Switch:
    """Puts one item in a list, or takes it out."""
    items = now.values.get(name) or ()
    others = tuple(one for one in items if one != item)
    on = item in items
    return Switch(key, label, {name: (others or None) if on else (*items, item)}, on)


def cycle(key: str, label: str, name: str, current: str | None, choices: Values) -> Switch:
    """Goes through the choices, which are values by their labels, and then to none."""
    following = next_of(current or "", ["", *choices])
    shown = current or following
    text = f"{label}: {shown}" if shown else label
    return Switch(key, text, {name: choices.get(following)}, bool(current))


def next_of(current: object, choices: Sequence[str]) -> str:
    """The next of the choices, coming round to the first."""
    if current not in choices:
        return choices[0]
    return choices[(choices.index(current) + 1) % len(choices)]
