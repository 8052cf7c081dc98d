"""What the GM has in front of them: a session, a selection, and the last thing said."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from app.host import AppHost, DialogLike
from core.commands.who import naming
from core.errors import Refusal
from core.lines import Line, Span, Tone, dim, line, plain
from core.model.combatant import Combatant
from core.model.events import (
    Acted,
    Attacked,
    Event,
    Finished,
    Opened,
    PowerUsed,
    Reminded,
    Triggered,
    TriggerFailed,
    TurnChanged,
)
from core.model.fight import Fight
from core.rules.acting import no_actor
from core.session import Answer, Session
from core.text import listed, one_line
from core.turns.orders import order_of
from core.turns.protocol import Standing
from core.words.effects import cause_text
from core.words.log import standing_text
from core.words.script_log import banner_text, group_name, waiting_members

_ROOM_FOR_FORCE = 20  # cells, of the two lines that a notice has


class Notice(NamedTuple):
    text: str
    tone: Tone = "plain"
    force: Callable[[], object] | None = None  # overrules the refusal that it tells of


class Ghost(NamedTuple):
    """An action on the track that is being considered."""

    action: str
    ap: int


class Banner(NamedTuple):
    """What the triggers of one step did."""

    step: int
    lines: list[Line]


class _Targets(NamedTuple):
    """Whom a step was for."""

    step: int
    selected: Combatant | None
    marked: set[int]


def as_sentence(reason: str) -> str:
    """With a capital, unless it starts with something that is spelt as it is, such as a path."""
    first_word = reason.partition(" ")[0]
    return reason[0].upper() + reason[1:] if first_word.isalpha() else reason


def _opens_a_file(answer: Answer) -> bool:
    return any(isinstance(event, Opened) for event in answer.events)


class Desk:
    def __init__(self, app: AppHost, session: Session) -> None:
        self.app = app
        self.session = session
        self.marked: set[int] = set()
        self.folds: dict[str, bool] = {}  # the groups that the GM has folded or opened
        self.notice: Notice | None = None
        # These two are on show until Escape, since no key typed ahead must sweep them away.
        self.warnings: list[str] = []
        self.banners: list[Banner] = []
        self.by_place = False  # whether the list is grouped so
        self.lists_waiting = False  # as the builder does
        self.when = ""  # the moment at which its fight stands, if that is not now
        self.is_suggested = False  # Scuffle, and not the GM, last moved the selection
        self.just_attacked: int | None = None  # if that attack has moved the selection on
        self.ghost: Ghost | None = None
        self.typed: list[str] = []
        self.watchers: list[Callable[[], None]] = []
        self.on_opened: Callable[[], None] = lambda: None
        self.on_finished: Callable[[], None] = lambda: None
        self._selected: int | None = None
        self._row = 0
        self._last_targets: _Targets | None = None
        self._marks_given_back: set[int] = set()
        self._of_the_last_step: Sequence[str] = ()  # the warnings that go with the next step
        self._standing: tuple[Fight, Standing] | None = None
        if session.journal.place.cursor or session.fight.clock.begun:
            self.anticipate()
        elif session.fight.source.path:
            opening = session.journal.logged(0, 0)[0].events
            if lines := fired_lines(opening, session.fight, session.fight):
                self.banners.append(Banner(0, lines))

    @property
    def fight(self) -> Fight:
        return self.session.fight

    @property
    def cast(self) -> Fight:
        """The fight, with all who can be selected among its combatants."""
        return self.fight.with_waiting() if self.lists_waiting else self.fight

    @property
    def rows(self) -> list[Combatant]:
        """Everyone who can be selected, in the order of the list."""
        everyone = list(self.cast.combatants.values())
        if self.by_place:
            places = [*self.fight.setup.places, None]
            everyone.sort(key=lambda one: places.index(one.place))
        return everyone

    @property
    def standing(self) -> Standing:
        """Kept for as long as the fight is the same, since every pane asks and the track sorts."""
        if not self._standing or self._standing[0] is not self.fight:
            self._standing = self.fight, order_of(self.fight).standing(self.fight)
        return self._standing[1]

    @property
    def active(self) -> Combatant | None:
        """Whose turn it is."""
        return self.fight.combatants.get(self.standing.active or 0)

    @property
    def selected(self) -> Combatant | None:
        """When the selected one has left, whoever has taken their row."""
        everyone = self.cast.combatants
        if self._selected in everyone or not everyone:
            return everyone.get(self._selected or 0)
        return self.rows[min(self._row, len(everyone) - 1)]

    @property
    def in_mind(self) -> Combatant | None:
        """The selected one, unless that is merely the row that the fight opened on."""
        return None if self._selected is None else self.selected

    @property
    def chosen(self) -> Combatant:
        if (one := self.selected) is None:
            raise Refusal("nobody is in this fight yet; add someone first")
        return one

    @property
    def targets(self) -> list[Combatant]:
        """The marked, or else the selected one."""
        if self.marked:
            everyone = self.cast.combatants.values()
            if marked := [one for one in everyone if one.id in self.marked]:
                return marked
        return [self.chosen]

    @property
    def who(self) -> str:
        return naming(self.targets, self.cast)

    @property
    def actor(self) -> Combatant:
        if self.active:
            return self.active
        how = f"; {self.app.keymap.key('enter')} picks" if self.standing.to_pick else ""
        raise Refusal(f"{no_actor(self.fight)}{how}")

    @property
    def attack_targets(self) -> list[Combatant]:
        return self.targets_of(self.actor)

    def targets_of(self, actor: Combatant) -> list[Combatant]:
        """The row that a fight merely opens on is no choice of target, and nor is the attacker."""
        chosen = [one for one in self.targets if one.id != actor.id]
        if self.marked or (chosen and self._selected is not None):
            return chosen
        return [enemy] if (enemy := likely_target(self.fight, actor, self.selected)) else chosen

    def select(self, one: Combatant | None) -> None:
        if one:
            self.just_attacked, self.is_suggested = None, False
            self._selected, self._row = one.id, [row.id for row in self.rows].index(one.id)

    def select_by_name(self, one: Combatant) -> None:
        """Jumping to a name drops the marks that an undo gave back."""
        if self.marked == self._marks_given_back:
            self.marked = set()
        self._marks_given_back = set()
        self.select(one)

    def move(self, rows: int) -> None:
        if everyone := self.rows:
            row = [one.id for one in everyone].index(self.chosen.id) + rows
            # One step past an end comes round to the other, which is the short way to a target.
            row = row % len(everyone) if abs(rows) == 1 else max(0, min(row, len(everyone) - 1))
            self.select(everyone[row])

    def anticipate(self) -> None:
        self.select(anticipate(self.fight, self.active, self.selected))
        self.is_suggested = True

    def say(self, text: str, tone: Tone = "plain") -> None:
        self.notice = Notice(text, tone)
        self.changed()

    def refuse(self, reason: str, force: Callable[[], object] | None = None) -> None:
        first, *more = as_sentence(reason).splitlines()
        if more or len(first) > 2 * self.app.columns - _ROOM_FOR_FORCE:
            self.app.show_lines("Refused", [line(text) for text in (first, *more)])
        self.notice = Notice(first, "bad", force)
        self.changed()

    def warn(self, warnings: Iterable[str]) -> None:
        self.warnings = list(dict.fromkeys([*self.warnings, *warnings]))

    def take_file_news(self) -> bool:
        """Moves what the journal has to tell onto the screen. Says whether there was any."""
        news = self.session.journal.notices
        if not news:
            return False
        self.warn(news)
        news.clear()
        return True

    def changed(self) -> None:
        for watcher in self.watchers:
            watcher()

    def show_ghost(self, ghost: Ghost | None) -> None:
        if ghost != self.ghost:
            self.ghost = ghost
            self.changed()

    def open(self, dialog: DialogLike) -> None:
        self.app.open(dialog)

    def issue(self, command: str) -> Answer:
        """Every key that changes the fight ends here."""
        answer = self._run(command)
        if answer.error:
            force = partial(self.issue_for_targets, f"{command} force")
            refusal = answer.refusal or Refusal(answer.error)
            self.app.refuse(refusal, force if answer.forceable else None)
        return answer

    def issue_for_targets(self, command: str) -> Answer:
        """Marks are for one command, so that the next cannot hit them by surprise."""
        selected, marked, self.marked = self.in_mind, self.marked, set()
        answer = self.issue(command)
        if answer.ok:
            self._last_targets = _Targets(self.session.journal.place.cursor, selected, marked)
        else:
            self.marked = marked
        return answer

    def _run(self, command: str) -> Answer:
        before, revision = self._whose_move(), self.session.journal.place.revision
        was, was_suggested = self.fight, self.is_suggested
        answer = self.session.run(command)
        self.notice = self.ghost = None
        if answer.events:
            self.warnings = [one for one in self.warnings if one not in self._of_the_last_step]
            self._of_the_last_step = () if _opens_a_file(answer) else answer.warnings
        self.warn(answer.warnings)
        self.take_file_news()
        self.changed()
        if answer.error:
            return answer
        opened, self.just_attacked = _opens_a_file(answer), None
        if opened:
            self._selected, self._row = None, 0
        elif self._wants_another_target(answer.events, before):
            self.anticipate()
            victims = [event.target.id for event in answer.events if isinstance(event, Attacked)]
            self.just_attacked = victims[0] if victims else None
        used = self._last_targets
        if command == "undo" and used and self.session.journal.place.cursor == used.step - 1:
            # The step is likely to be typed again, with another number.
            self._marks_given_back = used.marked
            self.marked = set(used.marked) or self.marked
            if was_suggested and used.selected and used.selected.id in self.cast.combatants:
                self.select(used.selected)
        self.marked &= self.cast.combatants.keys()
        self._tell(command, answer, moved=self.session.journal.place.revision != revision)
        self._announce(answer, was, opened=opened)
        if opened:
            self.on_opened()
        if any(isinstance(event, Finished) for event in answer.events):
            self.on_finished()
        return answer

    def _wants_another_target(self, events: Sequence[Event], move_before: object) -> bool:
        """Whether the selection should move on, after a step with those events."""
        one, active = self.selected, self.active
        turns = {event.change for event in events if isinstance(event, TurnChanged)}
        if one and active:
            # The GM types a squad's rolls one after another, and does not look between them.
            if "continued" in turns and one.can_act and one.side != active.picking_side:
                return False
            # The rest of a Multiattack must not go into a corpse.
            is_slain = one.dead and any(isinstance(event, Attacked) for event in events)
            if is_slain and order_of(self.fight).has_action(self.fight, active):
                return True
        spent_ap = any(isinstance(event, Acted) and event.cost > 0 for event in events)
        return bool(turns) or spent_ap or move_before != self._whose_move()

    def _announce(self, answer: Answer, was: Fight, *, opened: bool) -> None:
        step = self.session.journal.place.cursor
        # What has been undone, or belongs to the last encounter, is no longer news.
        self.banners = [] if opened else [one for one in self.banners if one.step <= step]
        if lines := fired_lines(answer.events, was, self.fight):
            self.banners.append(Banner(step, lines))
        if answer.events and not opened and (arrived := arrival_text(was, self.fight)):
            also = f" · {self.notice.text}" if self.notice else ""
            self.notice = Notice(arrived + also, "banner")

    def _tell(self, command: str, answer: Answer, *, moved: bool) -> None:
        due = [e.text for e in answer.events if isinstance(e, Reminded) and e.change == "due"]
        if due:
            self.notice = Notice(f"◷ {' · '.join(map(one_line, due))}", "banner")
        elif answer.lines and not answer.events:
            # After a move through the history, the log shows all but the first line.
            if len(answer.lines) > 1 and not moved:
                self.app.show_lines(command, list(answer.lines))
            else:
                self.notice = Notice(plain(answer.lines[0]))

    def _whose_move(self) -> tuple[object, ...]:
        return self.fight.source, *self.standing[:3]


# Where the GM will want the selection next.


def likely_target(fight: Fight, actor: Combatant, selected: Combatant | None) -> Combatant | None:
    """Whom they attacked last, or else an enemy. Anyone within reach comes before those afar."""
    last = fight.combatants.get(actor.last_target or 0)
    likely = [last] if last and not (last.out or last.hidden or last.sheet.bystander) else []
    if likely and actor.is_with(likely[0]):
        return last
    side = actor.picking_side

    def is_enemy(one: Combatant) -> bool:
        return one.id != actor.id and one.can_act and one.side != side

    if selected and is_enemy(selected) and not selected.hidden:
        likely.append(selected)
    likely += sorted(filter(is_enemy, fight.combatants.values()), key=lambda one: bool(one.hidden))
    near = (one for one in likely if actor.is_with(one) and not one.hidden)
    return next(near, likely[0] if likely else None)


def anticipate(
    fight: Fight, active: Combatant | None, selected: Combatant | None
) -> Combatant | None:
    """The likely target of whoever is acting, or else whoever could act next."""
    if active:
        if target := likely_target(fight, active, selected):
            return target
        # With no enemy in sight, a bystander must not be left in the line of fire.
        return active if selected and selected.sheet.bystander else selected
    waiting = order_of(fight).up_next(fight)
    if selected and any(one.id == selected.id for one in waiting):
        return selected
    return waiting[0] if waiting and waiting[0].is_able else selected


# The banners that announce a step's triggers and arrivals.


def fired_lines(events: Sequence[Event], before: Fight, after: Fight) -> list[Line]:
    """Each trigger that fired, with what it did and what it could not."""
    lines = []
    skipped = {event.command for event in events if isinstance(event, TriggerFailed)}
    for event in events:
        if isinstance(event, TriggerFailed):
            lines.append(line(Span(f"Skipped {event.command}: {event.reason}", "bad")))
        elif isinstance(event, PowerUsed) and event.said:
            cause = f" {event.who.name}'s {event.power}"
            lines.append(line(Span(f" ⚑ {one_line(event.said)} ", "banner"), dim(cause)))
        elif isinstance(event, Triggered) and event.change == "fired":
            trigger = event.trigger
            cause = f" {cause_text(trigger, event.unit)}" if trigger.say else ""
            lines.append(line(Span(f" ⚑ {banner_text(event)} ", "banner"), dim(cause)))
            if done := [command for command in trigger.do if command not in skipped]:
                lines.append(line(dim(f"Done: {'; '.join(done)}")))
    if lines and after.clock.winner != before.clock.winner:
        lines.append(line(Span(standing_text(after.clock.winner, by_trigger=True), "strong")))
    return lines


def arrival_text(before: Fight, after: Fight) -> str:
    """Empty if nobody has come in from waiting."""
    if not before.waiting or before.waiting is after.waiting:
        return ""
    present = after.by_name()
    groups = ([one for one in group if one.name in present] for group in waiting_members(before))
    names = [group_name(group) for group in groups if group]
    return f"Now in the fight: {listed(names)}" if names else ""
