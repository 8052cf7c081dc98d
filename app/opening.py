"""Which fight a call such as `scuffle FILE --fight PATH` means."""

import os
from functools import cache
from pathlib import Path
from typing import NamedTuple

from core.errors import Refusal, UnusableFile
from core.files import disk
from core.files.disk import real_path
from core.files.encounters.reader import read_encounter, read_party
from core.files.encounters.writer import as_planned
from core.files.importing import is_on_disk
from core.files.party import downtime, saving
from core.journal.store import fight_list
from core.journal.store.fight_file import is_fight_file
from core.journal.store.journal import Journal
from core.journal.store.saver import FightInUse
from core.model.encounter import Party
from core.rules.seating import seat
from core.session import Session
from core.text import printable


class Opened(NamedTuple):
    session: Session
    resumed: bool = False
    warnings: tuple[str, ...] = ()


@cache
def first_fight_path() -> str:
    """The example in which a newcomer is coached."""
    return real_path(disk.examples()["first-fight"])


def _holds_something(path: Path) -> bool:
    return os.path.exists(path) and (not path.is_file() or path.stat().st_size > 0)  # noqa: PTH110


def _named_fight(name: str) -> Path:
    try:
        return disk.output_path(name)
    except Refusal as refusal:
        raise UnusableFile(str(refusal)) from None


def open_session(
    file: str | None,
    fight: str | None = None,
    seed: int | None = None,
    *,
    new: bool = False,
    keep: bool = True,
    party: str | None = None,
    spare_party: str = "",
) -> Opened:
    """Without `keep`, a fight is stored only where the call names a fight file.

    `spare_party` is for an encounter that cannot begin without heroes, as its triggers name them.
    """
    fight_path = _named_fight(fight) if fight else None
    party_path = disk.existing(party) if party else None
    if fight_path and (file is None or _holds_something(fight_path)):
        if new:
            raise UnusableFile(f"{fight_path}: already holds a fight; --new needs another PATH")
        return _resume(fight_path, seed, party_path, asked_for=file)
    assert file is not None
    path = disk.existing(file)
    if is_fight_file(path):
        if new or fight_path:
            raise UnusableFile(
                f"{path}: is a fight; --new and --fight start from an encounter file"
            )
        return _resume(path, seed, party_path)
    warnings: tuple[str, ...] = ()
    if keep and not (fight_path or new):
        shelved = fight_list.list_fights()
        if unfinished := fight_list.unfinished_fight(shelved, path, with_party=bool(party)):
            return _resume(unfinished, seed, party_path)
        warnings = tuple(shelved.unusable.values())
    encounter = read_encounter(path, party_path)
    if keep and not fight_path:
        fight_path = fight_list.new_fight_path(encounter.setup.name)
    try:
        session = Session.begin(encounter, fight_path, seed)
    except UnusableFile:
        if encounter.has_heroes or not is_on_disk(spare_party):
            raise
        encounter = read_encounter(path, Path(spare_party))
        session = Session.begin(encounter, fight_path, seed)
        warnings += (f"its triggers need heroes, so {Path(spare_party).name} is brought in",)
    warnings += session.warnings
    return Opened(session, warnings=warnings)


def with_party(session: Session, party: Party, seed: int | None = None) -> Opened:
    """A fight that has not begun, from the top with those heroes in it. Closes the old session.

    They cannot simply be added, since the side that is listed first is the first to pick.
    """
    fight, journal = session.fight, session.journal
    is_untouched = not journal.place.head
    if is_untouched and is_on_disk(fight.source.path):
        encounter = read_encounter(Path(fight.source.path), Path(party.path))
    else:
        encounter = seat(party, as_planned(fight).but(source=fight.source)).encounter
    Session.begin(encounter, seed=seed)  # so that a refusal comes while the old one is still whole
    session.close()
    path = fight_list.new_fight_path(fight.setup.name)
    if journal.path and (is_untouched or fight.is_draft):  # it holds nothing that is not kept
        path = journal.path
        path.unlink(missing_ok=True)
    return Opened(Session.begin(encounter, path, seed), warnings=encounter.warnings)


def open_downtime(path: Path, seed: int | None = None) -> Opened:
    party = read_party(path)
    kept_in, warnings = downtime.downtime_file(party), party.warnings
    if kept_in.exists():
        try:
            journal = Journal.resume(kept_in)
        except FightInUse:
            raise
        except UnusableFile as fault:
            kept_in.replace(kept_in.with_suffix(".damaged"))
            warnings += (f"the last downtime is lost: {fault}",)
        else:
            if downtime.is_worth_resuming(journal, party):
                if saving.file_has_news(journal):
                    warnings += (
                        f"{path.name} has changed since these changes were made. Writing them "
                        "keeps both, and brings this screen up to date",
                    )
                return Opened(Session(journal, seed), resumed=True, warnings=warnings)
            journal.close()
            kept_in.unlink()
    return Opened(Session.begin(downtime.as_encounter(party), kept_in, seed), warnings=warnings)


def _resume(
    path: Path, seed: int | None, party: Path | None, asked_for: str | None = None
) -> Opened:
    journal = Journal.resume(path)
    came_from = (journal.place.origin, journal.fight.source.path, real_path(path))
    link, problem = journal.fight.source.party, ""
    parties = (link.path if link else "", str(saving.party_path(journal)))
    if asked_for is not None and real_path(disk.locate(asked_for)) not in came_from:
        problem = f"holds a fight from another file; leave out {asked_for}, or name another PATH"
    elif party and real_path(party) not in parties:
        problem = f"began without {party}; leave out --party to resume it, or add --new"
    if problem:
        journal.close()
        raise UnusableFile(printable(f"{path}: {problem}"))
    warnings: tuple[str, ...] = ()
    if link and link.path != journal.fight.source.path and saving.file_has_news(journal):
        warnings += (
            f"{Path(link.path).name} has changed since this fight began. The heroes here are as "
            "they were, and writing them back keeps the file's changes",
        )
    return Opened(Session(journal, seed), resumed=True, warnings=warnings)
