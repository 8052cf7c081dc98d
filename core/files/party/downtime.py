"""The time between fights. It is a fight that nobody plays, so it has undo and survives a crash."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from core.errors import Refusal, UnusableFile
from core.files import disk
from core.files.encounters.reader import read_encounter
from core.files.encounters.roster import load_roster
from core.files.importing import is_table
from core.files.party import saving
from core.journal.store.history import History
from core.model.encounter import Encounter, Party
from core.model.fight import SourceFile
from core.model.party import PartyLink
from core.model.sheet import Entry
from core.model.sides import PLAYERS_SIDES
from core.rules.seating import seat
from core.text import fold, one_line


class Subject(NamedTuple):
    """Someone who can be studied."""

    name: str
    tier: int
    found_in: str


def downtime_file(party: Party | PartyLink) -> Path:
    """Outside the fights' folder, so that the players' page never follows a downtime."""
    stamp = hashlib.sha256(party.path.encode()).hexdigest()[:8]
    return disk.data_folder() / "downtime" / f"{disk.slug(Path(party.path).stem)}-{stamp}.fight"


def as_encounter(party: Party) -> Encounter:
    alone = Encounter(setup=party.setup.but(first=None), source=SourceFile(path=party.path))
    return seat(party, alone).encounter


def is_worth_resuming(history: History, party: Party) -> bool:
    """Whether the stored downtime has unwritten changes, or still agrees with the party file."""
    if is_table(Path(party.path)):  # its changes can only go to a new file
        return history.place.cursor > 0 and not saving.party_path(history)
    try:
        planned = saving.plan(history, Path(party.path), saving.SaveOptions(drop_absent=True))
    except Refusal:
        return False
    if planned.changes_anything:
        return True
    setup = history.fight.setup
    return (
        (setup.name, setup.title) == (party.setup.name, party.setup.title)
        and len(party.heroes) == len(planned.heroes)
        and not saving.file_has_news(history)
    )


def _foes(entries: Iterable[Entry], found_in: str) -> Iterator[Subject]:
    for entry in entries:
        if entry.side not in PLAYERS_SIDES and not entry.bystander:
            yield Subject(entry.name, entry.tier, found_in)


def subjects(party: Path, game: str) -> list[Subject]:
    """The foes in nearby encounter files, highest Tier first, and then those in the rosters."""
    nearby: dict[Path, None] = {}
    for folder in (party.parent, Path()):
        with suppress(OSError):
            nearby |= dict.fromkeys(path.resolve() for path in disk.yaml_files(folder))
    nearby.pop(party.resolve(), None)
    planned: list[Subject] = []
    for path in nearby:
        with suppress(UnusableFile):  # not every YAML file is an encounter
            planned += _foes(read_encounter(path).entries, one_line(path.name))
    planned.sort(key=lambda subject: -subject.tier)
    distinct: dict[tuple[str, int], Subject] = {}
    for subject in (*planned, *_foes(load_roster(game).entries.values(), "roster")):
        distinct.setdefault((fold(subject.name), subject.tier), subject)
    return list(distinct.values())
