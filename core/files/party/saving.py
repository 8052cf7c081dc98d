"""What writing the heroes back would change, and doing it so that nothing can be lost."""

import json
import os
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from core.errors import Refusal, UnusableFile
from core.files import disk
from core.files.disk import real_path
from core.files.encounters.reader import read_party, table_of_heroes
from core.files.importing import is_on_disk, is_table
from core.files.party.merging import (
    Change,
    Conflict,
    Winner,
    differing,
    merged,
    with_intel_spelled_as_in,
)
from core.files.party.rewriting import new_party, rewritten
from core.files.yaml_reader import file_bytes
from core.journal.store.coding import decode, encode
from core.journal.store.history import History
from core.journal.store.journal import Journal
from core.model.combatant import Combatant
from core.model.encounter import Party
from core.model.fight import Fight
from core.model.party import Listed
from core.rules.definitions import portable
from core.rules.naming import kind_key
from core.text import fold, quoted

_EVERY_CONFLICT = "all"


class _ConflictAnswers:
    def __init__(self, keep: Collection[str], both: Collection[str]) -> None:
        """Both hold the labels of conflicts, as the GM gave them in keep= and both=."""
        self._keep = {fold(label): label for label in keep}
        self._both = {fold(label): label for label in both}
        self._used = {_EVERY_CONFLICT}

    def to(self, conflict: Conflict) -> Winner | None:
        """An answer that names the conflict overrides `all`. None if there is no answer."""
        key, adds_up = fold(conflict.label), conflict.with_both is not None
        self._used.add(key)
        if key in self._keep and key in self._both:
            raise Refusal(f"{conflict.label} is in keep= and in both=; choose one")
        if key in self._both and not adds_up:
            raise Refusal(
                f"both=: changes to {conflict.label} do not add up; "
                "it is for Stress, Drama Points, Intel and counters"
            )
        if key in self._keep:
            return "file"
        if key in self._both or (adds_up and _EVERY_CONFLICT in self._both):
            return "both"
        return "file" if _EVERY_CONFLICT in self._keep else None

    def check_all_were_used(self) -> None:
        for option, labels in (("keep", self._keep), ("both", self._both)):
            for key, label in labels.items():
                if key not in self._used:
                    raise Refusal(f"{option}=: there is no conflict over {quoted(label)}")


class SaveOptions(NamedTuple):
    """The options of `party save`."""

    keep: Collection[str] = ()  # the labels of the conflicts that the file is to win
    joining: Collection[int] = ()  # guests who are to join the party
    left_out: Collection[int] = ()
    drop_absent: bool = False
    both: Collection[str] = ()  # the labels of the conflicts in which both changes are to count


class WriteBack(NamedTuple):
    """What `party save` would do."""

    path: Path
    data: bytes | None  # as the file now is, if it exists
    party: Party | None
    heroes: list[Listed]  # as the fight has them
    changes: list[Change]
    conflicts: list[Conflict]  # those that the fight wins, for want of an answer
    guests: list[str]
    certain: list[Change]  # the changes that do not depend on those conflicts
    is_foreign: bool = False  # the file exists, and these heroes did not come from it

    @property
    def changes_anything(self) -> bool:
        return any(change.is_real for change in self.changes)


def previous_version(path: Path) -> Path:
    real = Path(os.path.realpath(path))
    return real.with_name(f"{real.name}.bak")


def _writes(history: History) -> dict[str, Any]:
    """What this fight has written to each party file, by path, with the latest path last.

    Each path has the heroes as last `written`, and as they were `before` that. Both map a folded
    name to the hero, or to None if this fight took them out of the file.
    """
    return dict(json.loads(history.place.party_writes or "{}"))


def party_path(history: History) -> Path | None:
    """The file that this fight's heroes came from, or else the one that they were last put in."""
    link = history.fight.source.party
    path = next(reversed(_writes(history)), None)
    if link and not is_table(Path(link.path)):  # a table is never written to
        path = link.path
    return Path(path) if path else None


def source_table(history: History) -> Path | None:
    """The table that the heroes were read from, if they were."""
    source = history.fight.source
    if source.party:
        return Path(source.party.path) if is_table(Path(source.party.path)) else None
    return table_of_heroes(Path(source.path)) if is_on_disk(source.path) else None


def _bases(history: History, path: Path) -> dict[str, Listed] | None:
    """The base of the merge: the heroes as this fight last read or wrote them in that file."""
    link, writes = history.fight.source.party, _writes(history).get(real_path(path))
    is_linked = link is not None and link.path == real_path(path)
    if not (is_linked or writes):
        return None
    bases = {fold(hero.name): hero for hero in link.heroes} if link and is_linked else {}
    for key, hero in writes["written"].items() if writes else ():
        bases.pop(key, None)
        if hero:
            bases[key] = decode(Listed, hero)
    return bases


def file_has_news(history: History) -> bool:
    """Whether the party file says something of these heroes that the fight has not seen."""
    if not (path := party_path(history)):
        return False
    bases = _bases(history, path) or {}
    try:
        heroes = read_party(path).heroes
    except UnusableFile:
        return False
    return any(
        fold(hero.name) not in bases or differing(bases[fold(hero.name)], hero) for hero in heroes
    )


def _known_as(one: Combatant, names: Collection[str]) -> str | None:
    """Which of those folded names the combatant has now, or else had most recently."""
    keys = (fold(name) for name in (one.name, *reversed(one.former_names)))
    return next((key for key in keys if key in names), None)


def _members(fight: Fight, known: Collection[str], wishes: SaveOptions) -> Iterator[Combatant]:
    link = fight.source.party
    guests = {kind_key(name) for name in link.guests} if link else set()
    for one in fight.with_waiting().combatants.values():
        if one.id in wishes.left_out:
            continue
        is_guest = any(kind_key(name) in guests for name in (one.name, *one.former_names))
        is_new_hero = one.is_hero and not (is_guest or one.sheet.bystander or one.summoned)
        if is_new_hero or one.id in wishes.joining or _known_as(one, known):
            yield one


def plan(history: History, path: Path, wishes: SaveOptions) -> WriteBack:
    """Reads the file as it is now, and writes nothing."""
    fight, bases = history.fight, _bases(history, path)
    if is_table(path) or path.suffix.lower() == ".fight":
        raise Refusal(f"{quoted(path.name)} cannot hold a party; give party save a name in .yaml")
    members = list(_members(fight, bases or (), wishes))
    if not members:
        raise Refusal("there are no heroes to write; their side is heroes, players or party")
    heroes = [portable(Listed.of(one, fight.setup), fight.setup.conditions) for one in members]
    written = {one.id for one in members}
    everyone = fight.with_waiting().combatants.values()
    guests = [one.name for one in everyone if one.is_hero and one.id not in written]
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on a long name)
        joining = [Change(None, one) for one in heroes]
        return WriteBack(path, None, None, heroes, joining, [], guests, joining)
    data = file_bytes(path)
    party = read_party(path, data)
    in_file = {fold(hero.name): hero for hero in party.heroes}
    result = WriteBack(path, data, party, heroes, [], [], guests, [], is_foreign=bases is None)
    if bases is None:
        bases = dict(in_file)
    answers = _ConflictAnswers(wishes.keep, wishes.both)

    def judge(conflict: Conflict) -> Winner:
        if winner := answers.to(conflict):
            return winner
        result.conflicts.append(conflict)
        return "fight"

    def add(change: Change) -> None:
        result.changes.append(change)
        result.certain.append(change)

    # Whoever bears a name now has the first claim on it, before anyone who used to.
    for one, hero in sorted(
        zip(members, heroes, strict=True), key=lambda pair: bool(pair[0].former_names)
    ):
        key = _known_as(one, in_file)
        base = bases.get(key or _known_as(one, bases) or "")
        if key:
            # One who joined on both sides at once has no past, so every difference is a conflict.
            base = base or Listed.model_construct(name=hero.name)
            theirs = in_file.pop(key)
            change = merged(base, hero, theirs, judge)
            certain = merged(base, hero, theirs, lambda conflict: answers.to(conflict) or "file")
            result.changes.append(change)
            result.certain.append(certain._replace(kept=change.kept))
        elif base is None or one.id in wishes.joining:
            add(Change(None, hero))
        else:  # they were taken out of the file meanwhile
            has_changed = differing(base, with_intel_spelled_as_in(base, hero))
            if has_changed and judge(Conflict(hero.name, "", "", base, hero, None)) == "fight":
                result.changes.append(Change(None, hero))
    answers.check_all_were_used()
    if wishes.drop_absent:
        present = {_known_as(one, in_file) for one in everyone}
        for key, hero in in_file.items():
            if key in bases and key not in present:
                add(Change(hero, None))
    return result


def _replace_keeping(path: Path, old: bytes, new: bytes) -> None:
    """The old version is safe first. If the new one cannot be written, both are as they were."""
    if not os.access(path, os.W_OK):
        raise Refusal(f"cannot write {path}: it is read-only")
    previous = previous_version(path)
    before_last = file_bytes(previous) if previous.is_file() else None
    disk.write_bytes(previous, old, overwrite=True)
    disk.sync_folder(previous.parent)
    try:
        disk.write_bytes(path, new, overwrite=True)
    except Refusal:
        with suppress(OSError, Refusal):
            if before_last is None:
                previous.unlink()
            else:
                disk.write_bytes(previous, before_last, overwrite=True)
        raise
    disk.sync_folder(previous.parent)


def write(journal: Journal, planned: WriteBack) -> None:
    path, setup = planned.path, journal.fight.setup
    if planned.data is None or planned.party is None:
        named = setup if journal.fight.is_draft else setup.but(name=path.stem)
        data = new_party(named, planned.heroes)
        read_party(path, data)  # which refuses one that is past a limit
        disk.write_bytes(path, data, overwrite=False)
    elif planned.changes_anything:
        try:
            data = rewritten(path, planned.data, planned.party, planned.changes)
        except Refusal as refusal:
            raise Refusal(f"{path.name} is not changed: {refusal}") from None
        _replace_keeping(path, planned.data, data)
    writes = _writes(journal)
    last = writes.pop(real_path(path), {"written": {}, "before": {}})
    bases = _bases(journal, path) or {}
    heroes = dict(last["written"])
    for old, new, _ in planned.changes:
        # After an undo, someone who was dropped or renamed must count as a newcomer to the file.
        if old and not (new and fold(new.name) == fold(old.name)):
            heroes[fold(old.name)] = None
    for hero in planned.heroes:
        spelled = with_intel_spelled_as_in(bases.get(fold(hero.name), hero), hero)
        heroes[fold(hero.name)] = encode(spelled)
    before = last["written"] if planned.changes_anything else last["before"]
    writes[real_path(path)] = {"written": heroes, "before": before}
    journal.note_party_writes(json.dumps(writes))


def restore(journal: Journal, path: Path) -> None:
    """Swaps the file with its previous version, so that doing it twice changes nothing."""
    previous = previous_version(path)
    if not os.path.isfile(previous):  # noqa: PTH113 (Path.is_file raises on a long name)
        raise Refusal(f"there is no previous version of {path.name}; party save keeps one")
    data = file_bytes(previous)
    read_party(path, data)
    if path.exists():
        # Midway, both files hold the present version, so a spare file keeps the previous one.
        spare = previous.with_suffix(".bak2")
        disk.write_bytes(spare, data, overwrite=True)
        _replace_keeping(path, file_bytes(path), data)
        with suppress(OSError):
            spare.unlink()
    else:
        disk.write_bytes(path, data, overwrite=False)
    writes = _writes(journal)
    if last := writes.get(real_path(path)):
        last["written"], last["before"] = last["before"], last["written"]
        journal.note_party_writes(json.dumps(writes))
