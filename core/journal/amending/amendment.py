"""Works out an amendment from end to end. The journal is not touched until it is committed."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from core.commands.amend_commands import Change
from core.commands.parser import Call, is_done_in_a_turn, with_idle_force_as_text
from core.commands.printer import Parsed, parse_keeping_words, printed
from core.errors import Refusal, UnusableFile
from core.journal.amending import differences, table_rolls
from core.journal.amending.old_line import OldLine, OldStep
from core.journal.amending.record import Mark
from core.journal.amending.replaying import Attempt, Replayer
from core.journal.store.files_read import recording_files_read
from core.journal.store.journal import Journal
from core.lines import Line
from core.lines import line as as_line
from core.model.events import Event
from core.text import fold

_SECRET = "secret"
_OUTDATED = "a rule has been corrected since it was played"
_PLAY_COST = 7  # roughly how many times longer it takes to play a step than to read it


class UpsetStep(NamedTuple):
    """A later step that cannot be played as it was."""

    step: int
    command: str
    reason: str


class Amendment:
    """Plays on past a step that has become impossible, so that all such steps can be named."""

    def __init__(self, journal: Journal, change: Change, seed: int | str) -> None:
        self._journal, self._seed = journal, seed
        self.change = change
        self._revision = journal.place.revision
        self._old = OldLine(journal)
        self._work = self._play_through()
        self._done, self._total = 0, (1 + _PLAY_COST) * (journal.place.cursor - change.step + 1)
        self._replayer: Replayer | None = None  # None at the end, if there is nothing to change
        self.line = ""  # of the new step, with any rolls that it keeps
        self.events: tuple[Event, ...] = ()  # its log
        self.took_force_as_text = False  # as in `note use the force`
        self._failure: Exception | None = None
        self.warnings: list[str] = []
        self.impossible: list[UpsetStep] = []
        self.out_of_order: list[UpsetStep] = []  # `force` keeps these
        self.outdated: list[UpsetStep] = []  # `force` replays these by corrected rules
        self.causes: list[Line] = []  # what is different by the time of the first upset step
        self.drops_an_encounter = False
        self.in_steps: list[Line] = []  # what comes out differently on the way
        self.in_the_end: list[Line] = []

    @property
    def progress(self) -> float:
        return self._done / self._total

    @property
    def needs_force(self) -> bool:
        return bool(self.impossible or self.out_of_order or self.outdated)

    @property
    def changes_nothing(self) -> bool:
        return self._replayer is None

    def advance(self) -> bool:
        """Does one step's worth of work, and says whether any is left. May refuse."""
        if self._failure:
            raise self._failure
        try:
            for work in self._work:
                self._done += work
                return True
        except Exception as failure:
            self._failure = failure  # or asking again would find no work left, and no fault
            raise
        return False

    def finished(self) -> "Amendment":
        while self.advance():
            pass
        return self

    def stands_for(self, change: Change) -> bool:
        """Whether this work can be reused for that change, which may add a needed `force`."""
        if self._failure or self._revision != self._journal.place.revision:
            return False
        unforced = change._replace(force="") if self.needs_force else change
        return self.change in (change, unforced)

    def commit(self, command: str) -> None:
        if self._replayer is None:
            self._journal.jump(command, self._journal.position)  # so that undo takes this back
        else:
            steps, fight = self._replayer.new_steps(), self._replayer.fight
            self._journal.amend(command, self.change.step, steps, fight)

    def _play_through(self) -> Iterator[int]:
        """Yields now and then, with the amount of work done since it last did."""
        for _ in self._old.read_back_to(self.change.step):
            yield 1
        replayer = Replayer(self._old, self._seed)
        for step in self._old.steps:
            replayer.read_ahead(step)
            yield 0
        first, *later = self._old.steps
        if self.change.verb == "insert":
            self._insert(replayer)
            later.insert(0, first)
        else:
            if self.change.verb == "amend" and not self._amend(replayer, first):
                self.line, self.events = first.command, first.events
                return
            replayer.leave_behind(first)
        for place, step in enumerate(later):
            if replayer.matches_the_old_line():
                replayer.copy_the_rest(later[place:])
                break
            if not (step.has_older_rules and replayer.keeps_its_result(step)):
                self._play_again(replayer, step)
            replayer.leave_behind(step)
            yield _PLAY_COST
        else:
            old, new = self._journal.fight, replayer.fight
            self.in_the_end = differences.in_state(old, new, replayer.identities)
        self._replayer = replayer

    def _play_again(self, replayer: Replayer, step: OldStep) -> None:
        def upset(steps: list[UpsetStep], reason: str) -> None:
            if not self.needs_force:
                was, now, people = step.fight_before, replayer.fight, replayer.identities
                self.causes = [*self.in_steps] or differences.in_state(was, now, people)
            steps.append(UpsetStep(step.number, step.command, reason))

        try:
            old = step.parsed
            attempt = replayer.again(step, old.call)
        except UnusableFile:
            raise
        except Refusal as refusal:
            upset(self.impossible, refusal.reason)
            self.drops_an_encounter |= step.opens_an_encounter
        else:
            if attempt.is_forced_for_the_order and not step.record.out_of_order:
                upset(self.out_of_order, attempt.broken_rules[0])
            if step.has_older_rules and not replayer.plays_as_it_did(step):
                upset(self.outdated, _OUTDATED)
            kept = replayer.keep(attempt, old, step.record.mark)
            if kept.events != step.stored.text.events:
                self.in_steps += differences.in_step(step, attempt, replayer.identities)

    def _insert(self, replayer: Replayer) -> None:
        new = self._parse(self.change.whole_command, replayer, {})
        self._keep_new(replayer, replayer.attempt(new.call, None, amended=True), new, "inserted")

    def _amend(self, replayer: Replayer, step: OldStep) -> bool:
        """False if the new command is the very same as the old."""
        old = None
        with suppress(Refusal):  # whatever is wrong with the old command, it can be replaced
            old = step.parsed
        was_secret = old is not None and _SECRET in old.call.arguments
        change = self.change._replace(public="") if was_secret else self.change
        new = self._parse(change.whole_command, replayer, step.record.read)
        call, rolls = new.call, {}
        if was_secret and not self.change.public and _SECRET in call.command.args_by_key:
            call = call._replace(arguments=call.arguments | {_SECRET: True})
        if old:
            if is_done_in_a_turn(call.command) and "by" not in call.arguments:
                call = call._replace(turn=call.turn or old.call.turn)
            rolls = _rolls_carried_over(replayer, old.call, call)
            if _is_the_same(table_rolls.with_rolls(call, rolls), old.call):
                return False
        attempt = _with_rolls_that_fit(replayer, step, call, rolls)
        self._keep_new(replayer, attempt, new, step.record.mark or "amended")
        self.in_steps += differences.in_step(step, attempt, replayer.identities)
        if old:
            self.in_steps += [as_line(f"Step {step.number} {news}") for news in _lost(old, attempt)]
        return True

    def _keep_new(self, replayer: Replayer, attempt: Attempt, source: Parsed, mark: Mark) -> None:
        if not attempt.broken_rules:
            # A `force` that was only for dropping later steps must overrule nothing next time.
            attempt = attempt._replace(call=attempt.call._replace(force=False))
        self.line = replayer.keep(attempt, source, mark).command
        self.events, self.warnings = tuple(attempt.play.events), attempt.play.warnings

    def _parse(self, line: str, replayer: Replayer, files: Mapping[str, Any]) -> Parsed:
        """Parses the GM's new command in the fight as it stood at the amended step."""
        then = self._journal.showing(replayer.fight)

        def parse(line: str) -> Parsed:
            with recording_files_read(files):
                line = with_idle_force_as_text(line, then.fight)
            return parse_keeping_words(line, then, files)

        try:
            parsed = parse(line)
        except Refusal:
            if not (respelled := self._by_names_of_the_time(line, replayer, files)):
                raise
            parsed = parse(respelled)
        command = parsed.call.command
        if not command.is_step:
            raise Refusal(f"{command.name} is not a step, so it has no place in the past")
        self.took_force_as_text = bool(self.change.force) and not parsed.call.force
        return parsed

    def _by_names_of_the_time(self, line: str, replayer: Replayer, files: Mapping[str, Any]) -> str:
        """Respells a line that uses later names: the present ones, or an ended encounter's."""
        ends = [step.number - 1 for step in self._old.steps if step.opens_an_encounter]
        for number in (self._journal.place.cursor, *ends):
            later = self._journal.showing(self._old.fight_after(number))
            with suppress(Refusal):
                parsed = parse_keeping_words(line, later, files)
                call, _ = replayer.for_the_same_people(parsed.call, number)
                return printed(call, parsed, replayer.fight).line
        return ""


def _is_the_same(new: Call, old: Call) -> bool:
    return new.command is old.command and (new.arguments, new.turn) == (old.arguments, old.turn)


def _rolls_carried_over(replayer: Replayer, old: Call, new: Call) -> table_rolls.Rolls:
    rolls = replayer.rolls_for_new_targets(table_rolls.carried_over(old, new), old, new)
    powers = (fold(str(call.arguments.get("name"))) for call in (old, new))
    shorter, longer = sorted(powers, key=len)
    if not longer.startswith(shorter):
        rolls.pop("amount", None)  # it was rolled for another power
    return {name: value for name, value in rolls.items() if value is not None}


def _with_rolls_that_fit(
    replayer: Replayer, step: OldStep, call: Call, rolls: table_rolls.Rolls
) -> Attempt:
    """Plays the amended call with as many of the old one's rolls as it can take."""
    for without in table_rolls.fewer_and_fewer(rolls):
        try:
            attempt = _attempt(replayer, step, table_rolls.with_rolls(call, rolls | without))
        except Refusal as refusal:
            # A fault in what was typed anew is no reason to give up one of the table's rolls.
            if len(without) == len(rolls) or refusal.field not in ("", *rolls):
                raise
            continue
        if not _fits_badly(step, attempt, rolls.keys() - without.keys()):
            break
    return attempt


def _attempt(replayer: Replayer, step: OldStep, call: Call) -> Attempt:
    """A step that was kept out of order needs no new `force` to stay so."""
    if step.record.out_of_order:
        with suppress(Refusal):
            return replayer.attempt_in_any_order(call._replace(force=False), step, amended=True)
    return replayer.attempt(call, step, amended=True)


def _fits_badly(step: OldStep, attempt: Attempt, kept: set[str]) -> bool:
    """Whether faces that were typed for the old command would mean something else in this one."""
    if kept & differences.owed_a_second_die(step.events, attempt.play.events):
        return True
    # The faces of Boosts and Exploits are given in an order that one more of them upsets.
    return any(f"d{sides}" in kept for sides in attempt.throws.misplaced)


def _lost(old: Parsed, new: Attempt) -> Iterator[str]:
    """The options that the new command lacks. Rolls are not named, as the dice keep them."""
    is_secret = _SECRET in new.call.arguments or all(one.secret for one in new.play.events)
    if _SECRET in old.call.arguments and not is_secret:
        yield "is no longer secret"
    if old.call.command is not new.call.command:
        return
    options = old.call.command.with_role("option", "flag")
    untold = (_SECRET, *table_rolls.rolls_in(old.call))
    gone = {arg.key for arg in options if arg.name not in untold} - new.call.arguments.keys()
    if lost := [word for key, typed in old.words.items() if key in gone for word in typed]:
        yield f"no longer has: {' '.join(lost)}"
