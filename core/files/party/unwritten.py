"""Changes to the heroes that are still waiting to be written to their file."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from core.errors import Refusal, UnusableFile
from core.files.importing import is_table
from core.files.party import saving
from core.files.party.downtime import downtime_file
from core.journal.store import fight_list
from core.journal.store.history import History
from core.journal.store.journal import Journal
from core.model.party import PartyLink
from core.text import quoted


class Unwritten(NamedTuple):
    """Another fight, or a downtime, whose changes to the heroes are not in their file."""

    title: str
    path: Path
    command: str  # the command that writes the changes


def are_given_up(history: History) -> bool:
    """Whether the last thing done was to finish the fight by force."""
    call = (history.step(history.place.cursor).replay or {}).get("call", {})
    return call.get("command") == "finish" and "force" in call


def _has_changes(history: History, party_file: Path, *, drop_absent: bool = False) -> bool:
    try:
        wishes = saving.SaveOptions(drop_absent=drop_absent)
        return saving.plan(history, party_file, wishes).changes_anything
    except UnusableFile:  # the party file cannot be read, so it may lack the changes
        return True
    except Refusal:  # no hero is left to write
        return False


def objection_to_finishing(journal: Journal) -> Refusal | None:
    """Objects to unwritten changes, unless the fight is a script that is not stored."""
    path = saving.party_path(journal)
    if journal.path and path and not journal.fight.clock.finished and _has_changes(journal, path):
        return Refusal(
            f"what happened to the heroes is not in {path.name}; "
            "'party save' writes them, and forcing gives the changes up",
            forceable=True,
            word="finish",
            instead="party save",
        )
    return None


def _last_fight(link: PartyLink, apart_from: Path | None) -> fight_list.ListedFight | None:
    for card in fight_list.list_fights().cards:
        party = card.fight.source.party
        was_played = card.place.cursor and not card.fight.is_draft
        if party and party.path == link.path and was_played and card.path != apart_from:
            return card
    return None


def elsewhere(journal: Journal) -> Iterator[Unwritten]:
    """What the last downtime and the last fight did to this fight's party, and never wrote."""
    link = journal.fight.source.party
    if link is None or not link.path or is_table(Path(link.path)):
        return
    others = [Unwritten("the last downtime", downtime_file(link), "party save drop-absent")]
    if card := _last_fight(link, journal.path):
        others.append(Unwritten(quoted(card.fight.setup.name), card.path, "party save"))
    for other in others:
        if other.path == journal.path or not other.path.exists():
            continue
        try:
            with closing(Journal.resume(other.path)) as history:
                is_waiting = not are_given_up(history) and _has_changes(
                    history, Path(link.path), drop_absent=other is others[0]
                )
        except UnusableFile:  # whoever opens that fight will hear what is wrong with it
            continue
        if is_waiting:
            yield other
