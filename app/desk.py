"""What the GM has in front of them: a session, a selection, and the last thing said."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from textual.screen import Screen

from app.anticipation import anticipate, likely_target
from app.dialogs.dialog import Dialog
from app.dialogs.pager import Pager
from core.commands.who import naming
from core.errors import Refusal
from core.model.combatant import Combatant
from core.model.events import Acted, Opened, Reminded, TurnChanged
from core.model.fight import Fight
from core.moves.acting import actor_of, no_actor
from core.session import Answer, Session
from core.text import one_line
from core.turns.orders import order_of
from core.words.lines import Tone, line, plain

if TYPE_CHECKING:
    from app.tui import ScuffleApp


_ROOM_FOR_FORCE = 20  # cells, of the two lines that a notice has


class Notice(NamedTuple):
    text: str
    tone: Tone = "plain"
    forceable: str | None = None  # the command that was refused


class Ghost(NamedTuple):
    """An action on the track that is being considered."""

    action: str
    ap: int


class Desk:
    def __init__(self, app: "ScuffleApp", session: Session) -> None:
        self.app = app
        self.session = session
        self.marked: set[int] = set()
        self.notice: Notice | None = None
        self.ghost: Ghost | None = None
        self.typed: list[str] = []
        self.watchers: list[Callable[[], None]] = []
        self.on_opened: Callable[[], None] = lambda: None
        self._selected: int | None = None
        self._row = 0
        if session.journal.place.cursor or session.fight.clock.begun:
            self.anticipate()

    @property
    def fight(self) -> Fight:
        return self.session.fight

    @property
    def selected(self) -> Combatant | None:
        """When the selected one has left, whoever has taken their row."""
        everyone = self.fight.combatants
        if self._selected in everyone or not everyone:
            return everyone.get(self._selected or 0)
        return list(everyone.values())[min(self._row, len(everyone) - 1)]

    @property
    def chosen(self) -> Combatant:
        if (one := self.selected) is None:
            raise Refusal("nobody is in this fight yet; add someone first")
        return one

    @property
    def targets(self) -> list[Combatant]:
        """The marked, or else the selected one."""
        return [one for one in self.fight.combatants.values() if one.id in self.marked] or [
            self.chosen
        ]

    @property
    def who(self) -> str:
        return naming(self.targets)

    @property
    def actor(self) -> Combatant:
        if reason := no_actor(self.fight):
            raise Refusal(reason + f"; {self.app.keymap.key('enter')} picks" * (not self.on_track))
        return actor_of(self.fight)

    @property
    def attack_targets(self) -> list[Combatant]:
        """The row that a fight merely opens on is no choice of target, and nor is the attacker."""
        actor = self.actor
        chosen = [one for one in self.targets if one.id != actor.id]
        if self.marked or (chosen and self._selected is not None):
            return chosen
        return [enemy] if (enemy := likely_target(self.fight, actor, self.selected)) else chosen

    @property
    def on_track(self) -> bool:
        return self.fight.setup.order_name == "track"

    def select(self, one: Combatant | None) -> None:
        if one:
            self._selected, self._row = one.id, list(self.fight.combatants).index(one.id)

    def move(self, rows: int) -> None:
        if everyone := list(self.fight.combatants.values()):
            row = list(self.fight.combatants).index(self.chosen.id) + rows
            # One step past an end comes round to the other, which is the short way to a target.
            row = row % len(everyone) if abs(rows) == 1 else max(0, min(row, len(everyone) - 1))
            self.select(everyone[row])

    def say(self, text: str, tone: Tone = "plain", forceable: str | None = None) -> None:
        self.notice = Notice(text, tone, forceable)
        self.changed()

    def refuse(self, reason: str, forceable: str | None = None) -> None:
        first, *more = (
            reason[0].upper() + reason[1:] if reason.split()[0].isalpha() else reason
        ).splitlines()
        if more or len(first) > 2 * self.app.size.width - _ROOM_FOR_FORCE:
            self.open(Pager("Refused", [line(text) for text in (first, *more)]))
        self.say(first, "bad", forceable)

    def changed(self) -> None:
        for watcher in self.watchers:
            watcher()

    def show_ghost(self, ghost: Ghost | None) -> None:
        if ghost != self.ghost:
            self.ghost = ghost
            self.changed()

    def open(self, shown: Dialog | Screen[None]) -> None:
        self.app.open(shown)

    def issue(self, command: str) -> Answer:
        """Every key that changes the fight ends here."""
        before = self._whose_move()
        answer = self.session.run(command)
        self.notice = self.ghost = None
        if answer.error:
            self.refuse(answer.error, command if answer.forceable else None)
            return answer
        acted = any(
            isinstance(event, TurnChanged) or (isinstance(event, Acted) and event.cost > 0)
            for event in answer.events
        )
        opened = any(isinstance(event, Opened) for event in answer.events)
        if opened:
            self._selected, self._row = None, 0
        elif acted or before != self._whose_move():
            self.anticipate()
        self.marked &= self.fight.combatants.keys()
        self._tell(command, answer)
        self.changed()
        if opened:
            self.on_opened()
        return answer

    def issue_for_targets(self, command: str) -> None:
        """Marks are for one command, so that the next cannot hit them by surprise."""
        marked, self.marked = self.marked, set()
        if not self.issue(command).ok:
            self.marked = marked
            self.changed()

    def _tell(self, command: str, answer: Answer) -> None:
        due = [e.text for e in answer.events if isinstance(e, Reminded) and e.change == "due"]
        if due:
            self.notice = Notice(f"◷ {' · '.join(map(one_line, due))}", "banner")
        elif answer.lines and not answer.events:
            if len(answer.lines) > 1 and not plain(answer.lines[0]).startswith("Redone"):
                self.open(Pager(command, list(answer.lines)))
            else:
                self.notice = Notice(plain(answer.lines[0]))

    def _whose_move(self) -> tuple[object, ...]:
        return self.fight.source, *order_of(self.fight).standing(self.fight)[:3]

    def anticipate(self) -> None:
        self.select(anticipate(self.fight, self.selected))
