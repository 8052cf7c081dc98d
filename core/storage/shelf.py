"""The fights in the data folder: listing them, and finding the one that a call means."""

import secrets
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from core.errors import UnusableFile
from core.model.fight import Fight
from core.storage import files
from core.storage.encounter_reader import read_encounter
from core.storage.fight_file import FightFile
from core.storage.files import fights_folder, real_path
from core.storage.importing import is_on_disk
from core.storage.journal import Journal
from core.storage.tables import Place


class Card(NamedTuple):
    path: Path
    fight: Fight  # without its combatants
    place: Place


class Shelf(NamedTuple):
    cards: list[Card]  # the most recently played first
    unusable: dict[Path, str]


def new_fight_path(name: str) -> Path:
    stamp = f"{time.strftime('%Y%m%d-%H%M')}-{secrets.token_hex(3)}"
    return fights_folder() / f"{files.slug(name)}-{stamp}.fight"


def read_shelf() -> Shelf:
    shelf = Shelf([], {})
    for path in (*fights_folder().glob("*.fight"), *files.data_folder().glob("*.fight")):
        try:
            with closing(FightFile(path)) as file:
                shelf.cards.append(Card(path, file.fight(with_combatants=False), file.place()))
        except UnusableFile as fault:
            shelf.unusable[path] = str(fault)
    shelf.cards.sort(key=lambda card: card.place.saved_at, reverse=True)
    return shelf


def unfinished_fight(shelf: Shelf, encounter: Path, *, with_party: bool = False) -> Path | None:
    """The latest fight from that file, unless it was finished.

    A fight with a party and no steps is not resumed, so that it takes today's party.
    """
    wanted = real_path(encounter)
    for card in shelf.cards:
        if wanted in (card.fight.source.path, card.place.origin):
            link = card.fight.source.party
            has_party = with_party or (link is not None and link.path != wanted)
            is_over = card.fight.clock.finished or (has_party and not card.place.head)
            return None if is_over else card.path
    return None


def changed_source(journal: Journal) -> str | None:
    """The encounter file's new digest, if it has changed and the GM has not been told."""
    source = journal.fight.source
    if not is_on_disk(source.path):
        return None
    try:
        digest = read_encounter(Path(source.path)).source.digest
    except UnusableFile as fault:
        digest = str(fault)
    if digest in (source.digest, journal.place.accepted_digest):
        return None
    if source.party:  # it may have been opened with --party, in place of one that it names
        with suppress(UnusableFile):
            reread = read_encounter(Path(source.path), Path(source.party.path))
            if reread.source.digest == source.digest:
                return None
    return digest
