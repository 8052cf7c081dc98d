"""What a step read from the disk, kept so that it can be played again without the disk.

Files are read deep inside the parser and the triggers, so a context variable collects them for
whoever plays the step.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from core.files.encounters.roster import Roster, load_roster
from core.journal.store.coding import decode, encode
from core.model.encounter import Encounter
from core.model.sheet import Entry
from core.text import fold

T = TypeVar("T")
FilesRead = dict[str, Any]
"""What the files held, as JSON, under keys such as `roster:NAME`."""


_recording: ContextVar[tuple[Mapping[str, Any], FilesRead]] = ContextVar("files read")


@contextmanager
def recording_files_read(earlier: Mapping[str, Any] = {}) -> Iterator[FilesRead]:
    """Collects the files read inside the block. Any in `earlier` are taken from there instead."""
    used: FilesRead = {}
    token = _recording.set((earlier, used))
    try:
        yield used
    finally:
        _recording.reset(token)


def _once(key: str, read: Callable[[], T], dump: Callable[[T], Any], load: Callable[[Any], T]) -> T:
    """Reads from the disk, unless the step has recorded that file before."""
    if not (recording := _recording.get(None)):
        return read()
    earlier, used = recording
    if key in earlier:
        used[key] = earlier[key]
        return load(earlier[key])
    value = read()
    used[key] = dump(value)
    return value


def roster_reading(name: str, entry: Entry | None) -> FilesRead:
    """What a step would have kept, had the rosters held that entry for the name, or none."""
    return {_roster_key(name): _dump_roster(Roster({fold(name): entry} if entry else {}, []))}


def _roster_key(name: str) -> str:
    return f"roster:{fold(name)}"


def roster_for(name: str, game: str) -> Roster:
    """The roster entries that matter for that name."""
    return _once(
        _roster_key(name), lambda: load_roster(game).about(name), _dump_roster, _load_roster
    )


def _dump_roster(roster: Roster) -> Any:
    entries = {key: encode(entry) for key, entry in roster.entries.items()}
    return {"entries": entries, "faults": roster.faults}


def _load_roster(dumped: Any) -> Roster:
    entries = {key: decode(Entry, entry) for key, entry in dumped["entries"].items()}
    return Roster(entries, list(dumped["faults"]))


def encounter_named(name: str, read: Callable[[], Encounter]) -> Encounter:
    return _once(f"encounter:{name}", read, _dump_encounter, _load_encounter)


def _dump_encounter(encounter: Encounter) -> Any:
    """A carried hero takes only the fields that the file wrote, even those at their defaults."""
    written = [sorted(entry.model_fields_set) for entry in encounter.entries]
    return {"encounter": encode(encounter.but(warnings=())), "written": written}


def _load_encounter(dumped: Any) -> Encounter:
    encounter = decode(Encounter, dumped["encounter"])
    entries = (
        Entry.model_construct(set(written), **dict(entry))
        for entry, written in zip(encounter.entries, dumped["written"], strict=True)
    )
    return encounter.but(entries=tuple(entries))
