"""Taking the heroes from one encounter into the next."""

from collections import Counter
from typing import Any

from core.errors import Refusal
from core.frozen import FrozenMap
from core.model.arrival_times import GONE, SUMMONED
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.fight import Clock, Fight, RollCall
from core.model.party import OPENING_POSITION, Listed, PartyLink
from core.model.setup import Setup
from core.model.sheet import SHEET_FIELDS, Entry
from core.model.sides import PLAYERS_SIDES, players_side
from core.play import Play
from core.rules import cast, naming, opening
from core.rules.definitions import portable, without_definitions
from core.rules.seating import members_present
from core.rules.snapshot import lay_over_arrivals
from core.text import fold


def _carried_entry(fight: Fight, hero: Combatant, listed: Entry | None) -> Entry:
    """The hero as they now are, with whatever the next file says anew about them."""
    original = fight.kinds[naming.kind_key(hero.name)].template
    entry = hero.as_entry().but(
        conditions=(), temp=0, ap=None, hidden=False, place=None, stance=original.stance
    )
    entry = portable(
        entry if hero.arrives == SUMMONED else entry.but(arrives=None), fight.setup.conditions
    )
    if listed is None:
        return entry
    as_written = without_definitions(listed)
    news: dict[str, Any] = {
        field: getattr(listed, field)
        for field in listed.model_fields_set - {"name"}
        if field in OPENING_POSITION
        or (field in SHEET_FIELDS and getattr(as_written, field) != getattr(original, field))
    }
    if listed.stamina_dice:  # a hero rolls for Stamina once, and keeps the result
        news.pop("stamina", None)
    new_gear = (item for item in listed.gear if item not in (*original.gear, *hero.gear))
    known = {fold(name) for name in (*original.intel, *hero.intel)}
    new_intel = {name: held for name, held in listed.intel.items() if fold(name) not in known}
    return entry.but(
        **news, gear=(*hero.gear, *new_gear), intel=FrozenMap({**hero.intel, **new_intel})
    )


def _as_they_fled(foe: Listed, fugitive: Combatant | None, setup: Setup) -> Listed:
    if fugitive is None:
        return foe
    counters = FrozenMap({**foe.counters, **fugitive.counters})
    return foe.but(
        stress=fugitive.stress, counters=counters, used=fugitive.used_until_a_rest(setup)
    )


def _party_link(
    old: PartyLink | None, new: PartyLink | None, guests: list[str]
) -> PartyLink | None:
    """The carried heroes are still the ones that were read for the first encounter."""
    if old is None or (new and new.path != old.path):
        return new
    heroes = {fold(hero.name): hero for hero in (*(new.heroes if new else ()), *old.heroes)}
    return old.but(heroes=tuple(heroes.values()), guests=(*old.guests, *guests))


def next_encounter(play: Play, file: Encounter, keep_armor: bool = False) -> None:
    if file.state and file.state.clock.begun:
        raise Refusal("that file is a fight in progress; open it, or delete its 'state' block")
    play.warnings += file.warnings
    old = play.fight
    # The heroes join whichever side the next file has for the players.
    side = players_side(
        {entry.side for entry in file.entries if entry.side in PLAYERS_SIDES} or {old.players_side}
    )
    # A guest who never came stays behind, but the party keeps together.
    members = {one.id for one in members_present(old).values()}
    expected = {fold(entry.name) for entry in file.entries if entry.side == side}
    heroes = {
        fold(one.name): one
        for one in old.with_waiting().combatants.values()
        if (one.is_hero or (one.id in members and fold(one.name) in expected))
        and not (one.sheet.bystander or one.summoned)
        and (one.arrives in (None, SUMMONED, *GONE) or one.id in members)
    }
    hero_kinds = {naming.kind_key(one.name) for one in heroes.values()}
    listed = {
        fold(entry.name): entry
        for entry in file.entries
        if (entry.side in PLAYERS_SIDES or "side" not in entry.model_fields_set)
        and (fold(entry.name) in heroes or (entry.side == side and fold(entry.name) in hero_kinds))
    }
    party = [
        _carried_entry(old, hero, listed.get(key) or listed.get(naming.kind_key(hero.name))).but(
            side=side
        )
        for key, hero in heroes.items()
    ]
    others = []
    fled = {fold(one.name): one for one in old.gone() if GONE[one.arrives or 0] == "fled"}
    written = file.listed()
    carried_copies = Counter(naming.kind_key(hero.name) for hero in heroes.values())
    # The party's file still has a hero who was renamed tonight under the old name.
    renamed = {fold(name) for hero in heroes.values() for name in hero.former_names} - set(heroes)
    for entry, in_full in zip(file.entries, written, strict=True):
        if file.source.party and entry.side == side and fold(entry.name) in renamed:
            continue
        if listed.get(fold(entry.name)) is not entry:
            others.append(_as_they_fled(in_full, fled.get(fold(entry.name)), old.setup))
        elif (missing := entry.count - max(1, carried_copies[fold(entry.name)])) > 0:
            others.append(in_full.but(count=missing, side=side))
    newcomers = file.listing(others)
    guests = [one.name for one in others if one.side == side]
    link = _party_link(old.source.party, file.source.party, guests)

    # Ids and the step count run on, so that the log and the dice never repeat themselves.
    play.fight = opening.empty_fight(file).but(
        clock=Clock(steps=old.clock.steps),
        roll_call=RollCall(next_id=old.roll_call.next_id),
        source=file.source.but(party=link),
    )
    carried = tuple(hero.name for hero in heroes.values() if hero.arrives != SUMMONED)
    play.log(opening.opened(file, carried=carried))
    arrivals = cast.enter(play, [*party, *newcomers.entries], ap=0)
    opening.recall_pasts(play, newcomers, arrivals[len(party) :])
    kinds = dict(play.fight.kinds)
    for hero, arrival in zip(heroes.values(), arrivals, strict=False):
        full = play[arrival].armor
        worn = FrozenMap(
            (kind, min(most, hero.armor.get(kind, most))) for kind, most in full.items()
        )
        play.update(
            arrival,
            armor=worn if keep_armor else full,
            out=hero.out or play[arrival].out,
            dead=hero.dead,
            due=() if hero.out else hero.due,
            facts=hero.facts,
            used=hero.used_until_a_rest(old.setup),
            former_names=hero.former_names if link else (),
        )
        # Keep the original sheet, so that a later file applies only the fields that it changes.
        key = naming.kind_key(hero.name)
        first_written = listed.get(fold(hero.name))
        kinds[key] = kinds[key].but(template=_as_written(old.kinds[key].template, first_written))
    play.fight = play.fight.but(kinds=FrozenMap(kinds))
    if file.state:
        lay_over_arrivals(play, file.state, arrivals[len(party) :])
    opening.start(play, file)
    play.before = play.fight


def _as_written(original: Entry, listed: Entry | None) -> Entry:
    if listed is None:
        return original
    news = {field: getattr(listed, field) for field in listed.model_fields_set - {"name"}}
    return naming.as_template(without_definitions(original.but(**news)))
