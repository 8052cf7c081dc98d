"""Which key does which job, after the GM's own changes."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from app.key_names import key_called
from core.errors import Refusal
from core.frozen import FrozenMap
from core.lines import Line, Span, line
from core.names import exactly
from core.text import did_you_mean, quoted

FIGHT = "fight"
_CAPS = {"left": "←", "right": "→", "escape": "esc"}
_FIXED_KEYS = (*"0123456789", "escape", "up", "down", "pageup", "pagedown", "ctrl+c", "ctrl+q")
_ALSO_ON_THE_ARROWS = ("up", "down")


class KeyAction(NamedTuple):
    """An entry of the key table: something that the GM can do, and its default key."""

    id: str
    key: str  # empty for a job that is only in the palette
    label: str
    run: Callable[[Any], object]  # takes the desk
    orders: tuple[str, ...] = ()  # the turn orders that have it, if not all do
    in_palette: bool = True
    remappable: bool = True
    pages: tuple[str, ...] = (FIGHT,)  # on which the key does this
    why_not: Callable[[Any], str | None] = lambda desk: None  # for the palette to show


def shown_only(job_id: str, key: str, label: str) -> KeyAction:
    """A key that the fight screen handles itself."""
    return KeyAction(job_id, key, label, lambda desk: None, in_palette=False, remappable=False)


def page_job(page: str, name: str, key: str, label: str) -> KeyAction:
    """A job that only one page has, and does itself."""
    return KeyAction(f"{page}-{name}", key, label, lambda desk: None, pages=(page,))


def _needs_a_key(job: KeyAction) -> bool:
    return not job.in_palette and job.id not in _ALSO_ON_THE_ARROWS


class Keymap:
    def __init__(
        self, groups: Mapping[str, Sequence[KeyAction]], changes: Mapping[str, str]
    ) -> None:
        self._groups = groups
        self.jobs = {job.id: job for jobs in groups.values() for job in jobs}
        self.restore()
        self.faults: list[str] = []
        self._assign_all(self._read(changes))

    def _read(self, changes: Mapping[str, str]) -> dict[str, str]:
        """The changes that name a job and a key. The rest become faults."""
        wanted: dict[str, str] = {}
        for name, written in changes.items():
            job_id = exactly(name, self.jobs)
            if not (job_id and self.jobs[job_id].remappable):
                remappable = [job.id for job in self.jobs.values() if job.remappable]
                hint = did_you_mean(name, remappable)
                self.faults.append(f"keys: no job is called {quoted(name)}{hint}")
                continue
            try:
                key = key_called(written) if written else ""
                for other, taken in wanted.items():
                    share_a_page = set(self.jobs[other].pages) & set(self.jobs[job_id].pages)
                    if key and key == taken and share_a_page:
                        raise Refusal(f"{key} is already given to {other}")
                wanted[job_id] = key
            except Refusal as fault:
                self.faults.append(f"keys: {job_id}: {fault}")
        return wanted

    def _assign_all(self, wanted: dict[str, str]) -> None:
        """A later change can free the key that an earlier one needs, so refusals get two tries."""
        if self._has_no_conflict(self._keys | wanted):  # true of any that Scuffle wrote
            self._keys |= wanted
            return
        refused = {}
        for job_id, key in wanted.items():
            try:
                self.assign(job_id, key)
            except Refusal:
                refused[job_id] = key
        for job_id, key in refused.items():
            try:
                self.assign(job_id, key)
            except Refusal as fault:
                self.faults.append(f"keys: {job_id}: {fault}")

    def _has_no_conflict(self, keys: Mapping[str, str]) -> bool:
        """Whether those keys can all be used as they are, with no swaps."""
        held = []
        for job in self.jobs.values():
            key = keys[job.id]
            if (key in _FIXED_KEYS and key != job.key) or (not key and _needs_a_key(job)):
                return False
            held += [(page, key) for page in job.pages if key]
        return len(held) == len(set(held))

    def restore(self) -> None:
        self._keys = {job.id: job.key for job in self.jobs.values()}

    def key(self, job_id: str) -> str:
        return self._keys[job_id]

    def cap(self, job_id: str) -> str:
        """The key as a hint shows it."""
        return _CAPS.get(self._keys[job_id], self._keys[job_id])

    def filled(self, text: str) -> Line:
        """With each job's key in place of its id in braces."""
        parts = re.split("{([a-z-]+)}", text)
        return line(
            *(Span(self.cap(one), "key") if at % 2 else one for at, one in enumerate(parts))
        )

    def job_for(self, key: str, page: str = FIGHT) -> KeyAction | None:
        holders = (self.jobs[job_id] for job_id, held in self._keys.items() if held == key)
        return next((job for job in holders if page in job.pages), None)

    def groups(self, order: str | None, page: str = FIGHT) -> dict[str, list[KeyAction]]:
        """The jobs of that page under that turn order."""
        groups = {
            title: [job for job in jobs if page in job.pages and order in (job.orders or [order])]
            for title, jobs in self._groups.items()
        }
        return {title: jobs for title, jobs in groups.items() if jobs}

    def assign(self, job_id: str, key: str) -> None:
        """Whichever job had the key gets this job's old one. An empty key takes the job's away."""
        key, old = key_called(key) if key else "", self._keys[job_id]
        if key in _FIXED_KEYS:
            raise Refusal(f"{key} cannot be remapped")
        if not key and _needs_a_key(self.jobs[job_id]):
            raise Refusal(f"only a key reaches {quoted(self.jobs[job_id].label)}, so it needs one")
        moves = self._swaps(job_id, key)
        for moved, new in moves.items():
            job = self.jobs[moved]
            if not job.remappable:
                raise Refusal(f"{key} cannot be remapped")
            if not new and _needs_a_key(job):
                raise Refusal(
                    f"only {key} reaches {quoted(job.label)}; give that another key first"
                )
        if key != old:
            self._keys |= moves

    def _swaps(self, job_id: str, key: str) -> dict[str, str]:
        """The new key of each job that has to move, so that no page has two jobs on one key.

        A job that is displaced may be on further pages, and displace another there in its turn.
        """
        moves, waiting = {job_id: key}, [job_id]
        while waiting:
            mover = waiting.pop()
            for page in self.jobs[mover].pages:
                holder = self.job_for(moves[mover], page) if moves[mover] else None
                if holder and holder.id not in moves:
                    moves[holder.id] = self._keys[mover]
                    waiting.append(holder.id)
        return moves

    def changes(self) -> FrozenMap[str, str]:
        return FrozenMap(
            (job_id, key) for job_id, key in self._keys.items() if key != self.jobs[job_id].key
        )
