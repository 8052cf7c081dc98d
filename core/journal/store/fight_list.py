"""The fights in the data folder: listing them, and finding an encounter's unfinished one."""

import secrets
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from core.errors import UnusableFile
from core.files import disk
from core.files.disk import fights_folder, real_path
from core.files.encounters.reader import read_encounter
from core.files.importing import is_on_disk
from core.journal.store.fight_file import FightFile
from core.journal.store.journal import Journal
from core.journal.store.tables import JournalPosition
from core.model.fight import Fight


class ListedFight(NamedTuple):
    path: Path
    fight: Fight  # without its combatants
    place: JournalPosition


class FightList(NamedTuple):
    cards: list[ListedFight]  # the most recently played first
    unusable: dict[Path, str]


def new_fight_path(name: str) -> Path:
    stamp = f"{time.strftime('%Y%m%d-%H%M')}-{secrets.token_hex(3)}"
    return fights_folder() / f"{disk.slug(name)}-{stamp}.fight"


def list_fights() -> FightList:
    fights = FightList([], {})
    for path in (*fights_folder().glob("*.fight"), *disk.data_folder().glob("*.fight")):
        try:
            with closing(FightFile(path)) as file:
                fight = file.fight(with_combatants=False)
                fights.cards.append(ListedFight(path, fight, file.place()))
        except UnusableFile as fault:
            fights.unusable[path] = str(fault)
    fights.cards.sort(key=lambda listed: listed.place.saved_at, reverse=True)
    return fights


def unfinished_fight(
    fights: FightList, encounter: Path, *, with_party: bool = False
) -> Path | None:
    """The latest fight from that file, unless it was finished.

    A fight with a party and no steps is not resumed, so that it takes today's party.
    """
    wanted = real_path(encounter)
    for listed in fights.cards:
        if wanted in (listed.fight.source.path, listed.place.origin):
            link = listed.fight.source.party
            has_party = with_party or (link is not None and link.path != wanted)
            is_over = listed.fight.clock.finished or (has_party and not listed.place.head)
            return None if is_over else listed.path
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
    # The digest also differs if the fight was opened with --party, or by an earlier release that
    # parsed the file's words differently. Neither means that the file has changed.
    party = Path(source.party.path) if source.party else None
    for as_written in (False, True) if party else (True,):  # one reading is done already
        with suppress(UnusableFile):
            reread = read_encounter(Path(source.path), party, as_written=as_written)
            if reread.source.digest == source.digest:
                return None
    return digest
