"""Plays commands in the new line, one after another, each with the dice that it had."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from core.commands.parser import Call, is_done_in_a_turn
from core.commands.printer import Ids, Parsed, printed, with_other_ids
from core.dice.rolling import Dice, Throw, dice_from
from core.errors import Refusal
from core.journal.amending import table_rolls
from core.journal.amending.identities import Identities, Person, everyone
from core.journal.amending.kept_dice import DieKey, KeptDice, KeptThrows, by_key, key_of
from core.journal.amending.old_line import OldLine, OldStep
from core.journal.amending.old_records import salt_for
from core.journal.amending.performing import perform
from core.journal.amending.record import Mark, Record, new_record
from core.journal.amending.table_rolls import Rolls
from core.journal.store.files_read import FilesRead, recording_files_read
from core.journal.store.rows import Rows, changed_rows
from core.journal.store.tables import StepText, to_json
from core.model.combatant import Combatant
from core.model.events import Forced, Noted, Opened, Triggered
from core.model.fight import Fight
from core.play import Play
from core.rules.acting import acting_now
from core.text import listed
from core.turns.orders import order_of
from core.turns.picks import budget_of

_MARKS = {"amended": "this step was amended to", "inserted": "this step was inserted:"}


class Attempt(NamedTuple):
    """A step as it would come out. Nothing has changed until it is kept."""

    call: Call
    before: Fight
    play: Play
    throws: KeptThrows
    newcomers: dict[int, Person]
    read: FilesRead
    left_out: tuple[Combatant, ...] = ()
    is_forced_for_the_order: bool = False  # by the amendment, rather than by the GM

    @property
    def broken_rules(self) -> list[str]:
        return [event.rule for event in self.play.events if isinstance(event, Forced)]


class Replayer:
    def __init__(self, old: OldLine, seed: int | str) -> None:
        self._old, self._seed = old, seed
        self.identities = Identities(old.start)
        self.fight = old.start
        self._rows = changed_rows(None, old.start)  # of `fight`, so that none is dumped twice
        self._old_rows = dict(self._rows)  # of the old line, as far as it has been passed
        self._touched: set[str] = set()  # names at least every row in which those two differ
        self._steps: list[StepText] = []
        self._last_record = Record()
        self._by_occasion: KeptDice = {}  # the dice of ticks, triggers and entries, for any step
        self._files_read: FilesRead = {}  # by the old steps so far, even those that are gone

    def read_ahead(self, step: OldStep) -> None:
        """To be called for every old step, in order, before any is played."""
        self.identities.read_ahead(step)
        # Of the dice of release 1.0.0, only a newcomer's have an occasion.
        record = step.record if step.changes_the_cast else step.stored_record
        for throw in self._by_person(record.all_dice):
            if throw.occasion:
                self._by_occasion.setdefault(key_of(throw), []).append(throw)

    def _by_person(self, throws: Iterable[Throw]) -> list[Throw]:
        return [throw._replace(roller=self.identities.of_old(throw.roller)) for throw in throws]

    def again(self, step: OldStep, old: Call) -> Attempt:
        """Refuses if the step has become impossible."""
        # What overruled the turn order may no longer be needed.
        call = old._replace(turn=None, force=old.force and not step.record.out_of_order)
        call, left_out = self.for_the_same_people(call, step.number - 1)
        if left_out:
            rolls = self.rolls_for_new_targets(table_rolls.rolls_in(old), old, call)
            call = table_rolls.with_rolls(call, rolls)
        call = self._for_the_same_trigger(call, step)
        call = call._replace(turn=self._actor_out_of_turn(step, old))
        # Typed faces may not fit a roll that has changed. The step's dice have them anyway.
        faces = [name for name in table_rolls.rolls_in(call) if name in table_rolls.FACES]
        first_refusal = None
        for without in table_rolls.fewer_and_fewer(faces):
            try:
                attempt = self.attempt_in_any_order(table_rolls.with_rolls(call, without), step)
            except Refusal as refusal:
                first_refusal = first_refusal or refusal
                continue
            if not attempt.throws.misplaced:
                return attempt._replace(left_out=left_out)
        raise first_refusal or Refusal("its typed dice no longer fit")

    def for_the_same_people(self, call: Call, after: int) -> tuple[Call, tuple[Combatant, ...]]:
        """Gives new ids to a call parsed after that old step. Also returns who is now missing."""
        left_out: list[Combatant] = []

        def new_ids(old_ids: Ids) -> Ids:
            found, missing = [], []
            for old_id in old_ids:
                one = self.identities.counterpart(old_id, self.fight)
                if one and (one.arrives is None or call.command.sees_waiting):
                    found.append(one.id)
                else:
                    missing.append(everyone(self._old.fight_after(after))[old_id])
            if not found:
                verb = "is" if len(missing) == 1 else "are"
                raise Refusal(f"{listed(one.name for one in missing)} {verb} not in the fight")
            left_out.extend(missing)
            return tuple(found)

        return with_other_ids(call, new_ids), tuple(left_out)

    def _for_the_same_trigger(self, call: Call, step: OldStep) -> Call:
        """A trigger's number changes as others fire."""
        if call.command.name not in ("untrigger", "retrigger"):
            return call
        if self.fight.triggers == step.fight_before.triggers:
            return call
        changes = (event for event in step.events if isinstance(event, Triggered))
        dropped = next(event.trigger for event in changes if event.change == "dropped")
        if dropped not in self.fight.triggers:
            raise Refusal("that trigger is no longer waiting to fire")
        number = self.fight.triggers.index(dropped) + 1
        if call.command.name == "untrigger":
            return call._replace(arguments={"number": number})
        _, replacement = call.arguments["numbered"]
        return call._replace(arguments={"numbered": (number, replacement)})

    def rolls_for_new_targets(self, rolls: Rolls, old: Call, new: Call) -> Rolls:
        were = [self.identities.of_old(one) for one in table_rolls.targets_of(old)]
        are = [self.identities.of_new(one) for one in table_rolls.targets_of(new)]
        return table_rolls.for_other_targets(rolls, were, are)

    def _actor_out_of_turn(self, step: OldStep, old: Call) -> int | None:
        """The step's actor, if it is no longer their turn. Refuses if they cannot act at all."""
        if step.record.actor is None:
            return None
        actor = self.identities.counterpart(step.record.actor, self.fight)
        acting = acting_now(self.fight)
        if actor is None:
            name = step.fight_before.combatants[step.record.actor].name
            raise Refusal(f"{name} is not in the fight")
        if acting and acting.id == actor.id:
            return None
        if actor.out:
            raise Refusal(f"{actor.name} is already Out")
        if actor.arrives is not None:
            raise Refusal(f"{actor.name} has not yet arrived")
        if old.turn is not None or (
            is_done_in_a_turn(old.command) and self._may_cut_in(step, actor)
        ):
            return actor.id
        if acting:
            raise Refusal(f"it is {acting.name}'s turn, not {actor.name}'s")
        raise Refusal(f"it is not {actor.name}'s turn")

    def _may_cut_in(self, step: OldStep, actor: Combatant) -> bool:
        """Where sides pick, an actor must be picked, unless a squadmate's pick has been lost."""
        if order_of(self.fight).starts_turns or budget_of(self.fight, actor.id):
            return True
        squad = step.fight_before.clock.budgets
        mates = [self.identities.counterpart(budget.id, self.fight) for budget in squad]
        return len(mates) > 1 and any(one is None or not one.is_able for one in mates)

    def attempt_in_any_order(self, call: Call, step: OldStep, *, amended: bool = False) -> Attempt:
        """Forces the call, if the turn order is all that stands in its way."""
        try:
            return self.attempt(call, step, amended=amended)
        except Refusal as refusal:
            if not refusal.forceable:
                raise
            forced = self.attempt(call._replace(force=True), step, amended=amended)
            others = [rule for rule in forced.broken_rules if rule not in forced.play.out_of_order]
            if others:
                raise Refusal(others[0], forceable=True) from None
            return forced._replace(is_forced_for_the_order=True)

    def attempt(self, call: Call, step: OldStep | None, *, amended: bool = False) -> Attempt:
        """Plays the call in place of that old step, with its dice and the files that it read."""
        now = self._old.history.showing(self.fight)
        if call.turn is None and (reason := call.command.unavailable(now)):
            raise Refusal(reason)
        number, record = (step.number, step.record) if step else (0, Record())
        self._files_read.update(record.read)
        own = by_key(throw for throw in self._by_person(record.all_dice) if not throw.occasion)
        newcomers: dict[int, Person] = {}

        def person(new_id: int) -> Person:
            return newcomers.get(new_id) or self.identities.of_new(new_id)

        def play_it() -> Attempt:
            throws = KeptThrows(own, self._by_occasion, person, partial(self._fresh_dice, number))
            with recording_files_read(self._files_read) as read:
                play = perform(call, self.fight, throws)
            entered = self.identities.recognise(self.fight, play, step, amended=amended)
            return Attempt(call, self.fight, play, throws, entered, read)

        attempt = play_it()
        # Only now is it known who came in, and so whose dice are theirs.
        newcomers = attempt.newcomers
        if any(throw.roller in newcomers for throw in attempt.throws.thrown):
            attempt = play_it()
        if amended and (handed_over := attempt.throws.handed_over()).keys() != own.keys():
            own, newcomers = handed_over, attempt.newcomers
            attempt = play_it()
        return attempt

    def _fresh_dice(self, number: int, key: DieKey) -> Dice:
        """For dice that were never needed before. They fall the same in every attempt."""
        salt = self._old.history.place.revision, number, (salt_for(key.occasion), *key[1:])
        return dice_from(repr((self._seed, *salt)))

    def leave_behind(self, step: OldStep) -> None:
        """To be called as each old step is left behind, whatever became of it."""
        self._files_read.update(step.stored_record.read)
        self._old_rows |= step.stored.after
        self._touched.update(step.stored.after)

    def matches_the_old_line(self) -> bool:
        """Whether the fight is just as it was before the old step that comes next."""
        old, new = self._old_rows, self._rows
        self._touched = {name for name in self._touched if old.get(name) != new.get(name)}
        return not self._touched and self.identities.ids_agree(self.fight)

    def copy_the_rest(self, steps: list[OldStep]) -> None:
        """From the same state the later steps would play the same, so they are not played."""
        self._steps += (step.stored.text for step in steps)
        self._by_occasion.clear()
        self.fight = self._old.history.fight

    def keep(self, attempt: Attempt, source: Parsed, mark: Mark) -> StepText:
        """Adds the attempt to the new line. `source` is the parsed line that its call came from."""
        parsed = printed(attempt.call, source, self.fight)
        play, events = attempt.play, list(attempt.play.events)
        self.identities.register(attempt.newcomers)
        attempt.throws.use_up_occasions()
        if mark:
            place = next((at + 1 for at, one in enumerate(events) if isinstance(one, Opened)), 0)
            events.insert(place, Noted(text=f"{_MARKS[mark]} {parsed.line}", secret=True))
        self._last_record = new_record(parsed, self.fight, play, attempt.read)._replace(
            spare=self._by_new_id(attempt.throws.unused()),
            mark=mark,
            out_of_order=attempt.is_forced_for_the_order,
        )
        before, after = self._move_to(play.fight)
        replay = self._last_record.as_json()
        self._steps.append(StepText.of(parsed.line, events, before, after, replay))
        return self._steps[-1]

    def _move_to(self, fight: Fight) -> tuple[Rows, Rows]:
        """Makes that fight the present one, and returns the changed rows, before and after."""
        after = changed_rows(self.fight, fight)
        before = {name: self._rows.get(name) for name in after}
        self._rows |= after
        self._touched.update(after)
        self.fight = fight
        return before, after

    def keeps_its_result(self, step: OldStep) -> bool:
        """Copies the step unplayed, if only the number of steps has changed before it."""
        steps, then = self.fight.clock.steps, step.fight_before
        if self.fight != _at_step(then, steps) or not self.identities.ids_agree(then):
            return False
        result = _at_step(step.fight_after, steps + 1)
        entered = everyone(result).keys() - everyone(then).keys()
        self.identities.register({one: self.identities.of_old(one) for one in entered})
        self._last_record = step.stored_record
        for throw in self._by_person(step.stored_record.all_dice):
            if throw in self._by_occasion.get(key_of(throw), ()):
                self._by_occasion[key_of(throw)].remove(throw)
        before, after = map(to_json, self._move_to(result))
        self._steps.append(step.stored.text._replace(before=before, after=after))
        return True

    def plays_as_it_did(self, step: OldStep) -> bool:
        """Whether today's rules give the stored result, from the same state and the same dice."""
        dice = by_key(step.record.dice)
        throws = KeptThrows(dice, dice, lambda one: one, partial(self._fresh_dice, 0))
        try:
            with recording_files_read(step.record.read):
                play = perform(step.parsed.call, step.fight_before, throws)
        except Refusal:
            return False
        return play.fight == step.fight_after

    def _by_new_id(self, throws: Iterable[Throw]) -> tuple[Throw, ...]:
        rollers = ((throw, self.identities.new_id(throw.roller)) for throw in throws)
        return tuple(throw._replace(roller=one) for throw, one in rollers if one is not None)

    def new_steps(self) -> list[StepText]:
        """The last step also stores the dice of ticks and triggers that no longer happen."""
        unused = self._by_new_id(throw for throws in self._by_occasion.values() for throw in throws)
        if not (unused and self._steps and self._steps[-1].replay):
            return self._steps
        record = self._last_record._replace(spare=(*self._last_record.spare, *unused))
        return [*self._steps[:-1], self._steps[-1]._replace(replay=to_json(record.as_json()))]


def _at_step(fight: Fight, steps: int) -> Fight:
    return fight.but(clock=fight.clock.but(steps=steps))
