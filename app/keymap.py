"""Which key does which job, after the GM's own changes."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from core.errors import Refusal
from core.frozen import FrozenMap
from core.names import exactly
from core.text import did_you_mean, quoted

if TYPE_CHECKING:
    from app.desk import Desk


class Job(NamedTuple):
    id: str
    key: str  # empty for a job that is only in the palette
    label: str
    run: Callable[["Desk"], object]
    order: str | None = None
    in_palette: bool = True
    remappable: bool = True


class Keymap:
    def __init__(self, groups: Mapping[str, Sequence[Job]], changes: Mapping[str, str]) -> None:
        self._groups = groups
        self.jobs = {job.id: job for jobs in groups.values() for job in jobs}
        self.restore()
        self.faults: list[str] = []
        for written, key in changes.items():
            try:
                if not (job_id := exactly(written, self.jobs)) or not self.jobs[job_id].remappable:
                    raise Refusal(
                        f"no key is called {quoted(written)}{did_you_mean(written, self.jobs)}"
                    )
                self.assign(job_id, key if len(key) == 1 else key.lower())
            except Refusal as fault:
                self.faults.append(str(fault))

    def restore(self) -> None:
        self._keys = {job.id: job.key for job in self.jobs.values()}

    def key(self, job_id: str) -> str:
        return self._keys[job_id]

    def job_for(self, key: str) -> Job | None:
        return next((self.jobs[job_id] for job_id, held in self._keys.items() if held == key), None)

    def groups(self, order: str) -> dict[str, list[Job]]:
        return {
            title: [job for job in jobs if job.order in (None, order)]
            for title, jobs in self._groups.items()
        }

    def assign(self, job_id: str, key: str) -> None:
        """Whichever job had the key gets this job's old one, so that none is left unreachable."""
        holder = self.job_for(key) if key else None
        if key in (*"0123456789", "escape", "up", "down") or (holder and not holder.remappable):
            raise Refusal(f"{key} cannot be remapped")
        if holder:
            self._keys[holder.id] = self._keys[job_id]
        self._keys[job_id] = key

    def changes(self) -> FrozenMap[str, str]:
        return FrozenMap(
            (job_id, key) for job_id, key in self._keys.items() if key != self.jobs[job_id].key
        )
