"""Bringing a party into an encounter, ahead of everyone that it lists."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar

from core import limits
from core.errors import UnusableFile
from core.model.combatant import Combatant
from core.model.encounter import Encounter, Party
from core.model.fight import Fight
from core.model.party import OPENING_POSITION, Listed, PartyLink
from core.model.sheet import Entry
from core.model.sides import PLAYERS_SIDES, players_side
from core.names import numbered
from core.rules import naming
from core.rules.definitions import without_definitions
from core.text import fold, listed

E = TypeVar("E", bound=Entry)


class Seating(NamedTuple):
    encounter: Encounter
    notes: list[tuple[int, str]]  # each with the place that its entry had in the encounter


def seat(party: Party, encounter: Encounter) -> Seating:
    """Where the encounter lists a hero too, it says only how they start.

    A saved fight is newer than any party file, so there its own entries stand.
    """
    others = encounter.listed()
    their_sides = {one.side for one in others if one.side in PLAYERS_SIDES}
    side = players_side(their_sides or {hero.side for hero in party.heroes})
    seated = {fold(hero.name): hero.but(side=side) for hero in party.heroes}
    staying, notes, met = [], [], set()
    for place, one in enumerate(others):
        key = fold(one.name)
        is_friendly = one.side in PLAYERS_SIDES or "side" not in one.model_fields_set
        if one.side == side and one.count > 1 and fold(numbered(one.name, 1)) in seated:
            continue  # the party has these copies one by one
        if key not in seated or key in met or not is_friendly:
            staying.append(one)
            continue
        met.add(key)
        if encounter.state:
            seated[key] = one
            continue
        if unused := list(_differing(one, seated[key])):
            problem = f"{one.name} comes from the party, whose file gives {listed(unused)} instead"
            notes.append((place, problem))
        position = one.model_fields_set.intersection(OPENING_POSITION)
        # Unlike `but`, this counts them as written, so they hold for a hero who is carried here.
        seated[key] = seated[key].model_copy(update={name: getattr(one, name) for name in position})
    if len(seated) + sum(one.count for one in staying) > limits.COMBATANTS:
        raise UnusableFile(
            f"{party.path}: with these, the limit is {limits.COMBATANTS:,} combatants"
        )
    guests = tuple(one.name for one in staying if one.side == side)
    link = PartyLink.model_construct(path=party.path, heroes=party.heroes, guests=guests)
    encounter = encounter.listing([*seated.values(), *staying])
    return Seating(encounter.but(source=encounter.source.but(party=link)), notes)


def members_present(fight: Fight) -> dict[str, Combatant]:
    """Those who came from the party file, by their names in it."""
    everyone = fight.with_waiting().combatants.values()
    known = {fold(name): one for one in everyone for name in one.former_names}
    known |= {fold(one.name): one for one in everyone}
    heroes = fight.source.party.heroes if fight.source.party else ()
    return {hero.name: known[fold(hero.name)] for hero in heroes if fold(hero.name) in known}


def is_about_the_party(fight: Fight) -> bool:
    """Whether it is a party that is being made, or one in its downtime."""
    link = fight.source.party
    return link is not None and link.path == fight.source.path


def for_this_fight(fight: Fight, newcomer: E) -> E:
    """With this fight's name for the players' side, if that is theirs."""
    is_unsided = "side" not in newcomer.model_fields_set
    if newcomer.side in PLAYERS_SIDES or (
        is_unsided and fight.is_draft and is_about_the_party(fight)
    ):
        return newcomer.but(side=fight.players_side)
    return newcomer


def newcomers(fight: Fight, rows: Iterable[Listed]) -> tuple[list[Listed], list[str]]:
    """A tracker's table lists the heroes too. Those who are here get a note, and no double."""
    here = {fold(one.name) for one in fight.with_waiting().combatants.values() if one.is_hero}
    new, notes = [], []
    for row in rows:
        is_friendly = row.side in PLAYERS_SIDES or "side" not in row.model_fields_set
        if is_friendly and fold(row.name) in here:
            notes.append(f"{row.name} is a hero here already, so that row is left out")
        else:
            new.append(for_this_fight(fight, row))
    return new, notes


def _differing(copy: Listed, hero: Listed) -> Iterator[str]:
    copy, hero = without_definitions(copy), without_definitions(hero)
    for field in sorted(copy.model_fields_set - {"name", "side", *OPENING_POSITION}):
        if getattr(copy, field) != getattr(hero, field):
            yield f"'{field}'"


def one_by_one(entries: list[Listed]) -> list[tuple[int, Listed]]:
    """With each copy under the name that a fight would give it, beside its entry's place."""
    named = naming.name_all(entries, {}, ())
    return [
        (place, entry.but(name=name, count=1))
        for place, entry in enumerate(entries)
        for name in named[place]
    ]
