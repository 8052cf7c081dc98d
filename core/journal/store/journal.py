"""Records each step, undo and amendment, and saves the fight whenever the disk allows."""

import secrets
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from core.errors import os_reason
from core.journal.store.fight_file import FightFile
from core.journal.store.history import History, Jump, LinePosition
from core.journal.store.rows import Rows, apply_rows, changed_rows
from core.journal.store.saver import DISK_TROUBLE, Saver
from core.journal.store.tables import JournalPosition, StepText, Tables, to_json
from core.model.fight import Fight
from core.play import Play

_MOST_JUMPS = 100  # since the list is rewritten with every step; older lines remain as branches

Bookmark = tuple[LinePosition, list[Jump], list[Jump]]


class Journal(History):
    """A journal without a path keeps everything in memory."""

    def __init__(
        self, fight: Fight, tables: Tables, path: Path | None, source: FightFile | None = None
    ) -> None:
        super().__init__(fight, tables.place(), tables)
        self.save_fault: str | None = None
        self.notices: list[str] = []  # news of the file; whoever shows it empties the list
        self._saver = Saver(path, tables, self.notices.append, source) if path else None
        self._is_closed = False
        self._may_put_off = self._is_put_off = False  # the saving of a step
        self._opened_at = self.place.revision
        self.save()

    @property
    def path(self) -> Path | None:
        """The path changes if another file takes the fight's place."""
        return self._saver.path if self._saver else None

    @classmethod
    def begin(cls, opening: Play, path: Path | None = None) -> Self:
        fight = opening.fight
        place = JournalPosition(
            saved_at=time.time(), origin=fight.source.path, identity=secrets.token_hex(8)
        )
        tables = Tables.empty(str(path or "this fight"))
        with tables.changing():
            tables.set_place(place)  # the first step's checksum starts from the identity
            tables.add_steps(0, [StepText.of("", opening.events, {}, {})])
            tables.set_rows(changed_rows(None, fight))
            tables.set_place(place)
        return cls(fight, tables, path)

    @classmethod
    def resume(cls, path: Path) -> Self:
        with closing(FightFile(path)) as file:
            tables = file.copy()
        return cls(tables.fight(), tables, path, file)

    def record(self, command: str, play: Play, replay: Any) -> None:
        """Makes the play the next step. What could have been redone becomes a branch."""
        number = self.place.cursor + 1
        before, after = changed_rows(play.fight, self.fight), changed_rows(self.fight, play.fight)
        step = StepText.of(command, play.events, before, after, replay)
        jumps = self._jumps_in_reach()
        with self._tables.changing():
            self._tables.add_steps(number, [step])
            self._move(play.fight, after, number, number, jumps, [])
        self._save_step()

    def _jumps_in_reach(self) -> list[Jump]:
        """The jumps that undo could still reach, if play went on from the cursor."""
        done, _ = self._jumps()
        while done and not self._tables.is_in_line(done[-1].after.step, self.place.cursor):
            done.pop()
        return done

    def go_to(self, number: int) -> None:
        fight = self.fight_at(number)
        rows = changed_rows(self.fight, fight)
        with self._tables.changing():
            self._move(fight, rows, number, self.place.head, *self._jumps())
        self._save_step()

    def amend(self, command: str, first: int, steps: list[StepText], fight: Fight) -> None:
        """Replaces step `first` and all later ones. A single undo takes that back."""
        before, done, last = self.position, self._jumps_in_reach(), first + len(steps) - 1
        rows = changed_rows(self.fight, fight)
        with self._tables.changing():
            self._tables.add_steps(first, steps)
            tip = self._id_at(last)
            done.append(Jump(command, before, LinePosition(tip, tip)))
            self._move(fight, rows, last, last, done, [], revisions=2)
        self.save()

    def jump(self, command: str, to: LinePosition) -> None:
        """Makes that line of play the present one. The line that is left becomes a branch."""
        self._change_line(to, [*self._jumps_in_reach(), Jump(command, self.position, to)], [])

    def undo_jump(self) -> None:
        (*done, jump), undone = self._jumps()
        jump = jump._replace(after=self.position)  # steps may have been added and undone since
        self._change_line(jump.before, done, [*undone, jump])

    def redo_jump(self) -> None:
        done, (*undone, jump) = self._jumps()
        self._change_line(jump.after, [*done, jump], undone)

    def bookmark(self) -> Bookmark:
        return self.position, *self._jumps()

    def return_to(self, bookmark: Bookmark) -> None:
        """Undo and redo are then as they were. Any steps made since become a branch."""
        self._change_line(*bookmark)

    def _change_line(self, to: LinePosition, done: list[Jump], undone: list[Jump]) -> None:
        cursor, head = self.step_with_id(to.step).number, self.step_with_id(to.tip).number
        steps = self.steps_off_the_line(to.tip)
        fork = head - len(steps)
        rows: Rows = {}
        for step in steps[: max(0, cursor - fork)]:
            rows |= step.after
        with self._tables.reading("a step of that branch"):
            fight = apply_rows(self.fight_at(min(cursor, fork)), rows)
        rows = changed_rows(self.fight, fight)
        with self._tables.changing():
            self._tables.end_line_with(fork + 1, [step.id for step in steps])
            self._move(fight, rows, cursor, head, done, undone, revisions=2)
        self.save()

    def accept_changed_source(self, digest: str) -> None:
        self._note(self.place._replace(accepted_digest=digest))

    def note_party_writes(self, writes: str) -> None:
        """This is no step, since undo cannot take back what was written to another file."""
        self._note(self.place._replace(party_writes=writes))

    def _note(self, place: JournalPosition) -> None:
        self.place = place._replace(saved_at=time.time())
        with self._tables.changing():
            self._tables.set_place(self.place)
        self.save()

    def _move(
        self,
        fight: Fight,
        rows: Rows,
        cursor: int,
        head: int,
        done: list[Jump],
        undone: list[Jump],
        revisions: int = 1,
    ) -> None:
        """A change of line adds two revisions, which tells a follower to read the log anew."""
        place = self.place._replace(
            cursor=cursor,
            head=head,
            revision=self.place.revision + revisions,
            saved_at=time.time(),
            amendments=to_json([done[-_MOST_JUMPS:], undone]) if done or undone else "",
        )
        self._tables.set_rows(rows)
        self._tables.set_place(place)
        self.fight, self.place = fight, place

    def _save_step(self) -> None:
        if self._may_put_off and not self._is_put_off:
            self._is_put_off = True
        else:
            self.save()

    @contextmanager
    def putting_off_saving(self) -> Iterator[None]:
        """A step made in this block is saved by `saving_meanwhile`, or else as the block ends.

        The step must not be shown before then.
        """
        self._may_put_off = True
        try:
            yield
        finally:
            self._may_put_off = False
            if self._is_put_off:
                self.save()

    @contextmanager
    def saving_meanwhile(self) -> Iterator[None]:
        """Saves a step that was put off while the block runs. The block may only read the fight."""
        if self._is_put_off and self._saver and not (self.save_fault or self._is_closed):
            self._saver.start_saving()
        try:
            yield
        finally:
            if self._is_put_off:
                self.save()

    def save(self) -> None:
        """Brings the file up to date. A failure is kept in `save_fault`."""
        self._is_put_off = False
        if not self._saver or self._is_closed:
            return
        try:
            self._saver.save()
            self.save_fault = None
        except DISK_TROUBLE as error:
            self.save_fault = os_reason(error)

    def close(self) -> None:
        if not self._saver or self._is_closed:
            return
        self.save()
        if self.save_fault and self.place.revision > self._opened_at and self._saver.is_at_risk:
            with suppress(*DISK_TROUBLE):
                self._saver.rescue()
        self._saver.close()
        self._is_closed = True
