"""What is wrong with a sheet or a setting, given the game and everyone else in the encounter."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from core.dice.notation import parse_dice
from core.errors import Refusal
from core.model.damage_types import (
    EVERY_TYPE,
    PHYSICAL,
    USUAL_TYPES,
    covering,
    typed_parts,
    types_named_in,
)
from core.model.games import from_every_game
from core.model.places import place_within
from core.model.setup import Setup
from core.model.sheet import INJURY_COUNTERS, Entry, Sheet
from core.model.sides import BYSTANDERS, HEROES, PLAYERS_SIDES, VILLAINS, side_among, usual_side
from core.model.usable import UNARMED
from core.model.vocabulary import WEAPON_CHART, Vocabulary
from core.names import candidates, exactly, slip_for, stem
from core.text import fold, listed, nearest, quoted, words_of

_SMALL = re.compile("[0-5]")
_SIDES_TO_COMPARE = 20
_UNUSED_UNDER = {"picks": ("initiative", "ap"), "track": ("squad",), "initiative": ("squad", "ap")}


class Misfit(NamedTuple):
    field: str
    problem: str
    word: str = ""  # as in a Refusal
    instead: str | None = None

    @property
    def message(self) -> str:
        return f"field {quoted(self.field)}: {self.problem}"

    def refusal(self) -> Refusal:
        return Refusal(
            self.message,
            forceable=True,
            code="bad-field",
            field=self.field,
            word=self.word,
            instead=self.instead,
        )


def _types_that_matter_to(sheet: Sheet) -> tuple[str, ...]:
    return (*sheet.armor, *sheet.immune, *sheet.resist, *sheet.weaknesses())


def types_in_use(setup: Setup, sheets: Iterable[Sheet]) -> Iterator[str]:
    """Those that somebody deals, or that make a difference to somebody."""
    yield from setup.damage_types
    for effects in setup.conditions.values():
        yield from filter(None, (effects.type, *effects.resist, *effects.immune))
    for sheet in sheets:
        yield from _types_that_matter_to(sheet)
        for attack in sheet.attacks:
            parts = typed_parts(parse_dice(attack.damage or "0"), attack.type)
            yield from (kind for _, kind in parts)


def vocabulary_of(setup: Setup, sheets: Iterable[Sheet] = ()) -> Vocabulary:
    return Vocabulary(
        frozenset(types_in_use(setup, sheets)).difference(USUAL_TYPES),
        frozenset((*setup.conditions, *setup.stock)),
        setup.order_name,
        setup.house_rules.ap_per_round,
        tuple(game.name for game in setup.games),
    )


def slips(field: str, word: str, what: str, known: Iterable[str]) -> Iterator[Misfit]:
    known = list(known)
    started = (one for one in known if len(word) > 2 and one.startswith(word) and word not in known)
    if meant := slip_for(word, known) or next(started, None):
        yield Misfit(
            field, f"{quoted(word)} would be a new {what}; did you mean '{meant}'?", word, meant
        )


def side_slips(side: str, earlier: Iterable[str]) -> Iterator[Misfit]:
    if side in ("npc", "npcs"):
        problem = (
            f"{quoted(side)} would be a side that fights all others; did you mean 'bystanders'?"
        )
        yield Misfit("side", problem, side, BYSTANDERS)
    elif not usual_side(side):
        yield from slips(
            "side",
            side,
            "side",
            (HEROES, VILLAINS, "players", "enemies", "enemy", "friendly", "civilians", *earlier),
        )


def attack_names(sheet: Sheet, setup: Setup) -> list[str]:
    """All that they could attack with, in any form."""
    forms = (attack for does in setup.conditions.values() for attack in does.attacks)
    return [*(one.name for one in (*sheet.attacks, *forms)), *WEAPON_CHART, UNARMED]


class SheetChecks:
    """What one game knows to be wrong with its own fields."""

    def unplayed(self, entry: Sheet, setup: Setup) -> Iterable[Misfit]:
        """Those that would be ignored, or misread, under the rules of this fight."""
        return ()

    def faults(self, entry: Entry, setup: Setup) -> Iterable[Misfit]:
        """Those that are wrong under any rules."""
        return ()


def unplayed_fields(entry: Sheet, setup: Setup) -> Iterator[Misfit]:
    for checks in from_every_game("sheet_checks"):
        yield from checks.unplayed(entry, setup)


class Checker:
    """Holds what each entry is checked against."""

    def __init__(self, setup: Setup, sheets: Collection[Sheet]) -> None:
        self.setup, self._words = setup, vocabulary_of(setup)
        self._has_only_small_initiatives = all(
            _SMALL.fullmatch(one.initiative) for one in sheets if one.initiative
        )
        self._a_hero_rolls = any(
            "d" in (one.initiative or "") for one in sheets if one.side in PLAYERS_SIDES
        )
        self._types_that_matter = {kind for one in sheets for kind in _types_that_matter_to(one)}
        self._types_that_matter -= {PHYSICAL, *EVERY_TYPE}
        self.sides = list(dict.fromkeys(one.side for one in sheets))
        self._names = {fold(name): name for one in sheets for name in (one.name, stem(one.name))}

    def faults_of_setup(self) -> Iterator[Misfit]:
        first = self.setup.first
        if first and self.setup.order_name == self.setup.game.order == "track":
            yield Misfit("first", "on the Combat Track, 'initiative' and 'ap' say who goes first")
        elif first and self.setup.order_name == "initiative":
            yield Misfit("first", "'initiative' says who goes first")
        elif first and not usual_side(first) and side_among(self.sides, first) not in self.sides:
            sides = list(dict.fromkeys([*self.sides, HEROES, VILLAINS]))
            meant = slip_for(first, sides)
            advice = f"did you mean '{meant}'?" if meant else f"choose {listed(sides, 'or')}"
            yield Misfit("first", f"nobody's side is {quoted(first)}; {advice}", first, meant)

    def faults_of(self, entry: Entry) -> Iterator[Misfit]:
        if entry.stress and entry.stamina is None and not entry.stamina_dice:
            yield Misfit("stress", "Stress comes off Stamina, so give 'stamina' too")
        for name in (entry.name, stem(entry.name), entry.side) if self.setup.places else ():
            if exactly(name, self.setup.places):
                yield Misfit("name", f"{quoted(name)} is also a place; rename one of them", name)
                break
        can_heal = entry.stamina or entry.stamina_dice
        if not can_heal and (drain := next((one for one in entry.attacks if one.drain), None)):
            yield Misfit("attacks", f"the drain of {drain.name} heals Stamina, so give 'stamina'")
        if entry.place and not exactly(entry.place, self.setup.places):
            places = self.setup.places
            meant = place_within(entry.place, places) or nearest(entry.place, places)
            advice = (
                f"did you mean '{meant}'?" if meant else "make it with place, or under 'places:'"
            )
            yield Misfit(
                "place", f"no place is called {quoted(entry.place)}; {advice}", entry.place, meant
            )
        yield from self.untyped_attacks(entry)
        attacks = attack_names(entry, self.setup)
        for power in entry.powers:
            if power.strike and not exactly(power.strike, attacks):
                problem = f"{power.name} strikes with {quoted(power.strike)}: no such attack"
                yield Misfit("powers", problem, power.strike, nearest(power.strike, attacks))
        first_sides = self.sides[:_SIDES_TO_COMPARE]
        if entry.side in first_sides:
            first_sides = first_sides[: first_sides.index(entry.side)]
        yield from side_slips(entry.side, first_sides)
        hinted = usual_side(stem(entry.name).partition("(")[2])  # as in `Volt (PC)`
        has_a_side = "side" in entry.model_fields_set or entry.bystander
        if hinted in (HEROES, BYSTANDERS) and entry.side == VILLAINS and not has_a_side:
            problem = f"{quoted(entry.name)} would be a villain; give them 'side: {hinted}'"
            yield Misfit("name", problem, entry.name)
        for name in entry.counters:
            if not exactly(name, INJURY_COUNTERS) and (other := self._words.advice_on(name)):
                yield Misfit("counters", f"{quoted(name)} is no counter; {other}", name)
        for checks in from_every_game("sheet_checks"):
            yield from checks.faults(entry, self.setup)

    def untyped_attacks(self, entry: Entry) -> Iterator[Misfit]:
        """A Fire Blast may be physical, until someone is immune to fire."""
        for attack in (one for one in entry.attacks if "type" not in one.model_fields_set):
            for kind in types_named_in(attack.name):
                if covering(kind, self._types_that_matter) and attack.damage != "0":
                    problem = f"{attack.name} would deal physical damage"
                    yield Misfit("attacks", f"{problem}; give its type, {kind} or physical")

    def initiative_faults(self, entry: Entry) -> Iterator[Misfit]:
        """Before a fight. A small number is a bonus if all are, or if another hero rolls dice."""
        typed, is_hero = entry.initiative or "", entry.side in PLAYERS_SIDES
        is_suspect = self._has_only_small_initiatives or (is_hero and self._a_hero_rolls)
        if self.setup.game.order == "initiative" and is_suspect and _SMALL.fullmatch(typed):
            problem = f"{typed} would be the total, with no roll; did you mean 'd20+{typed}'?"
            yield Misfit("initiative", problem, typed, f"d20+{typed}")

    def intel_faults(self, entry: Entry) -> Iterator[Misfit]:
        """Intel may be about someone absent, so only a name that is nearly here is refused."""
        for written in (name for name in entry.intel if fold(name) not in self._names):
            words = set(words_of(written))
            holders = {stem(name) for name in self._names.values() if words <= set(words_of(name))}
            if len(holders) > 1:
                problem = f"{quoted(written)} could be {listed(sorted(holders), 'or')}"
                yield Misfit("intel", f"{problem}; write the whole name", written)
            elif not holders and (started := candidates(written, self._names.values())):
                meant = stem(started[0])
                problem = f"{quoted(written)} would be someone absent; did you mean '{meant}'?"
                yield Misfit("intel", problem, written, meant)
            elif not holders:
                yield from slips("intel", written, "name", self._names.values())

    def notes_on(self, entry: Entry) -> Iterator[Misfit]:
        """What is played as it is written, and is only worth knowing."""
        for field in _UNUSED_UNDER[self.setup.order_name]:
            if getattr(entry, field):
                yield Misfit(field, "is not used under this turn order")
        can_be_hurt = entry.wound_level or entry.stamina or entry.stamina_dice
        if "wound_level" in self.setup.resolution.fields and entry.attacks and not can_be_hurt:
            yield Misfit(
                "attacks", "with no 'wound_level', the GM counts their Injuries and Wounds"
            )
