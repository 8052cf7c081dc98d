"""Reads an encounter file and its includes, and reports every fault at once."""

import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from core import limits
from core.errors import UnusableFile
from core.files.disk import real_path
from core.files.encounters.includes import Reader, game_of
from core.files.importing import file_and_table, is_table
from core.files.yaml_reader import Document
from core.frozen import FrozenMap
from core.model.checks import Checker, Misfit, unplayed_fields
from core.model.effects import STOCK
from core.model.encounter import FORMAT, Encounter, EncounterFile, Party
from core.model.fight import SourceFile
from core.model.party import Listed, PartyLink
from core.model.setup import Setup
from core.model.sides import HEROES, PLAYERS_SIDES, players_side
from core.rules.definitions import is_known, portable
from core.rules.seating import one_by_one, seat
from core.rules.snapshot import renamed_by_hand
from core.text import nearest, one_line, printable, quoted


def read_encounter(path: Path, party: Path | None = None, *, as_written: bool = False) -> Encounter:
    """`party` takes the place of the file's own `party:`."""
    if is_table(path):
        heroes = read_party(party) if party else None
        encounter = read_table_for(
            path, Setup(name=_name_of(path)).but(**game_of(heroes)), is_alone=not heroes
        )
        return seat(heroes, encounter).encounter if heroes else encounter
    reader = Reader(path, party=party, read_party=read_party, as_written=as_written)
    reader.faults.raise_if_any()
    file = reader.file
    # The digest is of the meaning, so that a new comment does not count as a change. The party
    # is left out, since every fight changes it.
    meaning = file.but(
        combatants=tuple(reader.entries), include=(), format=FORMAT, as_written=False
    )
    everyone = [*(reader.party.heroes if reader.party else ()), *reader.entries]
    setup = _setup_of(reader).but(**reader.game)
    setup = setup.but(conditions=FrozenMap({**reader.definitions, **setup.conditions}))
    if not file.state:
        setup = setup.for_cast(everyone)
    _check(reader, setup, everyone)
    encounter = Encounter.model_construct(
        setup=setup,
        source=SourceFile(
            path=real_path(path), digest=_digest([meaning]), party=_implied_party(reader)
        ),
        reminders=file.reminders,
        triggers=tuple(reader.triggers),
        trigger_places=tuple(reader.trigger_places),
        state=file.state,
    ).listing(reader.entries)
    if reader.party:
        encounter, notes = seat(reader.party, encounter)
        reader.faults.warnings[:0] = reader.party.warnings
        for place, note in notes:
            reader.faults.warn(reader.origins[place].place(), note)
    return encounter.but(warnings=tuple(reader.faults.warnings))


def read_party(path: Path, data: bytes | None = None, played_by: Setup | None = None) -> Party:
    """The heroes of a file. `data` stands in for what is on the disk.

    `played_by` is the game of the encounter that they are joining.
    """
    reader = Reader(path, data, played_by=played_by)
    reader.faults.raise_if_any()
    file, setup, entries = reader.file, _setup_of(reader), reader.entries
    names_its_game = "rules" in file.model_fields_set
    game = setup if names_its_game else played_by
    _check(reader, game and game.for_cast(entries), entries, is_a_party=True)
    played_by = played_by and played_by.for_cast(entries)
    names_sides = any(one.side in PLAYERS_SIDES for one in entries)
    first_own, side = len(entries) - len(file.combatants), players_side({e.side for e in entries})
    heroes, places = [], []
    for place, one in one_by_one(entries):
        # An entry with no side is a hero, except in a save, which leaves out its villains' side.
        is_unsided = "side" not in one.model_fields_set and not (file.state and names_sides)
        if one.side in PLAYERS_SIDES or is_unsided:
            heroes.append(portable(one.but(side=side, place=None), file.conditions))
            places.append(place - first_own if place >= first_own else None)
        else:
            reader.faults.warn(
                reader.origins[place].place(),
                f"{entries[place].name} is no hero, so is not of the party",
            )
        for unplayed in unplayed_fields(one, played_by) if played_by else ():
            reader.faults.warn(reader.origins[place].place(unplayed.field), unplayed.message)
    if entries and not heroes:
        raise UnusableFile(printable(f"{path}: this is no party: nobody's side is heroes"))
    if file.state:
        reader.faults.warn(
            str(path), "a party takes only the combatants from a saved fight, and not its 'state'"
        )
    return Party.model_construct(
        path=real_path(path),
        setup=setup,
        heroes=tuple(heroes),
        places=tuple(places),
        game=file.rules if names_its_game else None,
        names_sides=names_sides or not entries,
        warnings=tuple(dict.fromkeys(reader.faults.warnings)),
    )


def read_roster(path: Path, data: bytes | None = None) -> list[Listed]:
    """A roster is for any fight, so it is checked against a game only if it names one."""
    reader = Reader(path, data)
    reader.faults.raise_if_any()
    file = reader.file
    game = _setup_of(reader).for_cast(reader.entries) if "rules" in file.model_fields_set else None
    _check(reader, game, reader.entries, is_a_party=True)
    return [portable(entry.but(place=None), file.conditions) for entry in reader.entries]


def read_table_for(path: Path, setup: Setup, *, is_alone: bool = False) -> Encounter:
    """A table as an encounter under those rules. If `is_alone`, a bestiary sets the game."""
    reader = Reader(path, played_by=setup)
    reader.faults.raise_if_any()
    if is_alone and reader.bestiary_game:
        setup = reader.setup = setup.but(rules=reader.bestiary_game)
    setup = setup.with_places(one.place for one in reader.entries)
    _check(reader, setup.for_cast(reader.entries), reader.entries)
    return Encounter.model_construct(
        setup=setup,
        source=SourceFile(path=real_path(path), digest=_digest(reader.entries)),
        warnings=tuple(reader.faults.warnings),
    ).listing(reader.entries)


def table_of_heroes(path: Path) -> Path | None:
    """The table that gives an encounter heroes, be it the file itself or one that it includes."""
    reader = Reader(path)
    for entry, origin in zip(reader.entries, reader.origins, strict=True):
        if origin.document is None and entry.side in PLAYERS_SIDES:
            return Path(real_path(origin.path))
    return None


def _implied_party(reader: Reader) -> PartyLink | None:
    """A file that holds all of the heroes and nobody else is their party file."""
    everyone = list(zip(reader.entries, reader.origins, strict=True))
    heroes = [(one, origin) for one, origin in everyone if one.side in PLAYERS_SIDES]
    paths = {origin.path for _, origin in heroes if origin.document}
    if len(paths) != 1 or reader.file.state:
        return None
    (path,) = paths
    own = [one for one, origin in everyone if origin.path == path]
    if any(
        one.side not in PLAYERS_SIDES for one in (reader.entries if path == reader.path else own)
    ):
        return None
    return PartyLink.model_construct(
        path=real_path(path),
        heroes=tuple(hero for _, hero in one_by_one(own)),
        guests=tuple(one.name for one, origin in heroes if not origin.document),  # from tables
    )


def _digest(values: Iterable[EncounterFile | Listed]) -> str:
    meaning = "".join(one.model_dump_json(exclude_defaults=True) for one in values)
    return hashlib.sha256(meaning.encode()).hexdigest()


def _name_of(path: Path) -> str:
    file, table = file_and_table(str(path))
    return one_line(f"{Path(file).stem} {table}")[: limits.NAME_LENGTH].strip() or "Encounter"


def _setup_of(reader: Reader) -> Setup:
    setup = {field: getattr(reader.file, field) for field in Setup.model_fields}
    if "name" not in reader.file.model_fields_set:
        setup["name"] = _name_of(reader.path)
    return Setup.model_construct(**setup)


def _check(
    reader: Reader, setup: Setup | None, everyone: list[Listed], *, is_a_party: bool = False
) -> None:
    """Refuses what does not fit the game, if that is known, or the others in the encounter."""
    checker = Checker(setup or reader.setup, everyone)
    noted: set[Misfit] = set()
    for entry, origin in zip(reader.entries, reader.origins, strict=True):
        if origin.as_written or reader.faults.are_too_many:
            continue
        if is_a_party:  # where they stand is for each encounter to say
            is_a_hero = "side" not in entry.model_fields_set
            entry = entry.but(place=None, side=HEROES if is_a_hero else entry.side)
        faults = [*checker.faults_of(entry), *(unplayed_fields(entry, setup) if setup else ())]
        if origin.document and not reader.file.state:
            faults += checker.initiative_faults(entry)
        # The Intel of a party, or of a saved fight, may well be about people who are not there.
        if not (is_a_party or reader.file.state):
            faults += checker.intel_faults(entry)
        for misfit in faults:
            reader.faults.add_misfit(origin, misfit)
        for place, misfit in _undefined(reader, entry):
            reader.faults.add_misfit(origin, misfit, place)
        for note in checker.notes_on(entry) if setup else ():
            if note not in noted:  # what is true of many is said once
                noted.add(note)
                reader.faults.warn(origin.place(note.field), note.message)
    if reader.document and not is_a_party:
        _check_the_settings(reader, checker, reader.document)
    if reader.party and any(any(checker.untyped_attacks(one)) for one in reader.party.heroes):
        party = Reader(Path(reader.party.path), played_by=setup)  # again, for its lines
        for entry, origin in zip(party.entries, party.origins, strict=True):
            for misfit in () if origin.as_written else checker.untyped_attacks(entry):
                reader.faults.add_misfit(origin, misfit)
    reader.faults.raise_if_any()


def _undefined(reader: Reader, entry: Listed) -> Iterator[tuple[int, Misfit]]:
    defined = {**reader.setup.stock, **reader.file.conditions}
    for field in ("attacks", "powers"):
        for place, usable in enumerate(getattr(entry, field)):
            if not is_known(usable, defined):
                problem = (
                    f"no condition is called {quoted(usable.inflict)}; say what it does under "
                    "'conditions:', or list it there alone as a label"
                )
                meant = nearest(usable.inflict, [*defined, *STOCK])
                yield place, Misfit(field, problem, usable.inflict, meant)


def _check_the_settings(reader: Reader, checker: Checker, document: Document) -> None:
    path, file = reader.path, reader.file
    if len(reader.triggers) > limits.TRIGGERS:
        problem = f"with those that are included, the limit is {limits.TRIGGERS} triggers"
        reader.faults.add(path, document.line_of(["include"]), problem)
    if not file.state:
        for misfit in () if file.as_written else checker.faults_of_setup():
            line = document.line_of([misfit.field])
            reader.faults.add(path, line, misfit.message, misfit.word, misfit.instead)
        return
    for old, new in renamed_by_hand(file.state, [one for _, one in one_by_one(reader.entries)]):
        problem = (
            f"'state' has {quoted(old)}, where the combatants have {quoted(new)}; for a new "
            "name, change it here too, and for a newcomer, delete this part"
        )
        reader.faults.add(path, document.line_of(["state", "combatants", old]), problem, old, new)
    if file.state.order() not in (None, file.order_name):
        note = f"it was saved under the {file.state.order()} turn order, so the order starts anew"
        reader.faults.warn(f"{path}: line {document.line_of(['state'])}", note)
