"""What an amendment would make different, shown before the GM confirms it."""

import asyncio
import time
from collections.abc import Callable
from functools import partial

from app.desk import Desk, as_sentence
from app.dialogs.pager import Pager
from app.drawing.layout import bar, flow, key_hint
from core.commands.amend_commands import Change, change_in
from core.commands.parser import FORCE, parse
from core.errors import Refusal
from core.files.disk import report
from core.journal.amending import wording
from core.journal.amending.amendment import Amendment
from core.lines import Line, dim, line, lines_of, plain, strong
from core.words.log import log_lines

# Seconds. The first is long enough for most amendments, so that they show no progress bar.
_FIRST_STINT, _STINT = 0.3, 0.05


class AmendmentPreview(Pager):
    """A long one is worked out in stints, between which a key can cancel it."""

    def __init__(
        self, desk: Desk, title: str, change: Change | str, done: Callable[[], object]
    ) -> None:
        """The change may be given as the line that was typed for it."""
        super().__init__(title, [], hang=2)
        self._desk, self._change, self._done = desk, change, done
        self._amendment: Amendment | None = None
        self._is_ready = False
        self._refusal: Refusal | None = None

    def least_rows(self, width: int) -> int:
        return super().least_rows(width) if self._is_ready else 0

    def opened(self) -> None:
        self._work(_FIRST_STINT)
        if (refusal := self._refusal) and refusal.word:  # it is mended where it was typed
            force = self._open_forced if refusal.forceable else None
            self.close(partial(self._desk.app.refuse, refusal, force))

    def _parsed(self) -> Change:
        if isinstance(self._change, str):
            change = change_in(parse(self._change, self._desk.session.journal))
            assert change
            self._change = change
        return self._change

    def _forced(self) -> Change:
        return self._parsed()._replace(force=FORCE)

    def _open_forced(self) -> None:
        self._desk.open(AmendmentPreview(self._desk, self.title, self._forced(), self._done))

    def _work(self, seconds: float) -> None:
        if not self.is_open:
            return
        try:
            self._amendment = self._amendment or self._desk.session.amendment(self._parsed())
            self._advance(time.monotonic() + seconds)
        except Refusal as refusal:
            self._refuse(refusal)
        except Exception as error:
            self._refuse(Refusal(report(error, str(self._change))))
        self.stage.redraw()

    def _advance(self, until: float) -> None:
        amendment = self._amendment
        assert amendment
        while amendment.advance():
            if time.monotonic() > until:
                self.lines = [_progress(amendment.progress)]
                # By way of the event loop, or the page would never get round to a key.
                asyncio.get_running_loop().call_soon(self.stage.soon, partial(self._work, _STINT))
                return
        self._is_ready, self.lines = True, _outcome(amendment)

    def _refuse(self, refusal: Refusal) -> None:
        self._refusal, self._amendment = refusal, None
        self.lines = lines_of(as_sentence(refusal.reason), "bad")

    @property
    def _needs_force(self) -> bool:
        return bool(self._is_ready and self._amendment and self._amendment.needs_force)

    def notes(self, width: int) -> list[Line]:
        force = self._desk.app.keymap.cap("force")
        if self._amendment and self._needs_force:
            hints = [key_hint(force, f"confirm, and {wording.what_force_does(self._amendment)}")]
        elif self._is_ready:
            hints = [key_hint("enter", "confirm")]
        elif self._refusal and self._refusal.forceable:
            hints = [key_hint(force, "force it")]
        else:
            hints = []
        return flow([*hints, key_hint("esc", "back, changing nothing")], width)

    def press(self, key: str) -> bool:
        forces = key == self._desk.app.keymap.key("force")
        if forces and self._needs_force:
            self.close(partial(self._confirm, self._forced()))
        elif forces and self._refusal and self._refusal.forceable:
            self._change, self._refusal = self._forced(), None
            self._work(_FIRST_STINT)
        elif key == "enter":
            if self._is_ready and not self._needs_force:
                self.close(partial(self._confirm, self._parsed()))
        else:
            super().press(key)
        return True

    def _confirm(self, change: Change) -> None:
        assert self._amendment
        self._done()
        self._desk.marked.clear()  # their ids may now be other people's
        if self._desk.issue(change.line).ok:
            told = " · ".join(map(plain, wording.difference_lines(self._amendment)))
            undo = self._desk.app.keymap.cap("undo")
            self._desk.say(f"{wording.done(self._amendment)} ({undo} undoes it). {told}", "good")


def _progress(share: float) -> Line:
    return line(bar(round(share * 100), 100, 20, "accent"), f" {share:.0%} played again")


def _outcome(amendment: Amendment) -> list[Line]:
    """What matters most comes first, as a small window shows only the start."""
    lines = wording.difference_lines(amendment, "cannot be played")
    if amendment.line:
        lines += [(), line(dim(f"{amendment.change.step} "), strong(amendment.line))]
        lines += log_lines(amendment.events)
    return lines
