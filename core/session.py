"""The one road into a fight: every key, dialog and script line ends up in `Session.run`."""

import secrets
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, cast

from core.commands.amend_commands import Change, change_in, check_change
from core.commands.parser import parse, tidy, with_idle_force_as_text
from core.commands.printer import Parsed, parse_keeping_words
from core.dice.rolling import Dice, Throws, dice_from
from core.effects.queue import opening_play
from core.errors import Refusal
from core.files.disk import report
from core.journal.amending.performing import perform
from core.journal.amending.record import new_record
from core.journal.store.files_read import recording_files_read
from core.journal.store.journal import Journal
from core.lines import Line
from core.model.encounter import Encounter
from core.model.events import Event
from core.model.fight import Fight
from core.play import Play
from core.powers.answers import open_offers
from core.words.contract import Json, step_json
from core.words.log import log_lines

if TYPE_CHECKING:  # amending is imported when it is first used, to keep it out of the launch
    from core.journal.amending.amendment import Amendment


class Answer(NamedTuple):
    lines: tuple[Line, ...] = ()
    error: str | None = None
    forceable: bool = False
    data: Json | None = None
    events: tuple[Event, ...] = ()
    refusal: Refusal | None = None  # behind the error, with its code and field
    warnings: tuple[str, ...] = ()  # of what changes no number, no turn and no secret
    reading: tuple[str, ...] = ()  # in a preview: how the words were understood

    @property
    def ok(self) -> bool:
        return self.error is None


def _dice(seed: int | None, *salt: int) -> Dice:
    return dice_from(None if seed is None else repr((seed, *salt)))


class Session:
    def __init__(self, journal: Journal, seed: int | None = None) -> None:
        self.journal = journal
        self.seed = seed
        self.warnings: tuple[str, ...] = ()  # about the encounter, if it has just been opened
        # What an amendment rolls must fall the same in its preview as when it is confirmed.
        self._amending_seed = secrets.token_hex(16) if seed is None else seed
        self._amending: Amendment | None = None  # the last one that was worked on

    @classmethod
    def begin(
        cls, encounter: Encounter, path: Path | None = None, seed: int | None = None
    ) -> "Session":
        opening = opening_play(encounter, _dice(seed))
        session = cls(Journal.begin(opening, path), seed)
        session.warnings = tuple(opening.warnings)
        return session

    @property
    def fight(self) -> Fight:
        return self.journal.fight

    def run(self, line: str) -> Answer:
        """Never raises: a command either happens whole, or changes nothing and says why."""
        return self._answer(line, self._run)

    def preview(self, line: str) -> Answer:
        """What a step would do with dice that are not the real ones, or what an amendment would.

        Changes nothing.
        """
        return self._answer(line, self._preview)

    def second_reading(self, line: str) -> str:
        """What a step would do that a GM may not mean. Nothing, if it would be refused."""
        from core.commands.second_readings import second_readings

        if not self.preview(line).ok:
            return ""
        call = parse(with_idle_force_as_text(tidy(line), self.fight), self.journal)
        return self.fight.setup.terms(next(second_readings(call, self.fight), ""))

    def _answer(self, line: str, run: Callable[[Parsed], Answer]) -> Answer:
        try:
            line = with_idle_force_as_text(tidy(line), self.fight)
            return run(parse_keeping_words(line, self.journal))
        except Refusal as refusal:
            return Answer(error=str(refusal), forceable=refusal.forceable, refusal=refusal)
        except Exception as error:
            return Answer(error=report(error, line))

    def _preview(self, parsed: Parsed) -> Answer:
        call = parsed.call
        if change := change_in(call):
            return _told(self._finished(change))
        answer = _described(perform(call, self.fight, Throws(dice_from(""))))
        if call.command.reading:
            reading = call.command.reading(**call.arguments)
            return answer._replace(reading=(self.fight.setup.terms(reading),))
        return answer

    def _run(self, parsed: Parsed) -> Answer:
        line, call = parsed.line, parsed.call
        if call.command.is_step:
            if not call.force and (objection := call.command.objection(self.journal)):
                raise objection
            self._amending = None  # one that was cancelled may be large
            # Salted with the fight's progress, so that a seeded fight resumes with new rolls.
            salt = self.fight.clock.steps, self.journal.place.revision
            with recording_files_read() as read:
                play = perform(call, self.fight, Throws(_dice(self.seed, *salt)))
            answer = _described(play)  # first, so that a step that cannot be told is not kept
            record = new_record(parsed, self.fight, play, read)
            self.journal.record(line, play, record.as_json())
            return answer
        if change := change_in(call):
            amendment = self._finished(change)
            answer = _told(amendment)
            amendment.commit(line)
            self._amending = None
            return answer
        forcing = {"force": call.force} if call.command.takes_force else {}
        reply = call.command.run(self.journal, **call.arguments, **forcing)
        assert reply
        return Answer(tuple(reply.lines), data=reply.data)

    def amendment(self, change: Change) -> "Amendment":
        """A screen can work it out a little at a time, and `run` takes up what is done."""
        from core.journal.amending.amendment import Amendment

        check_change(self.journal, change)
        if not (self._amending and self._amending.stands_for(change)):
            self._amending = Amendment(self.journal, change, self._amending_seed)
        return self._amending

    def _finished(self, change: Change) -> "Amendment":
        """Worked out in full, and fit to be committed."""
        from core.journal.amending import wording

        amendment = self.amendment(change).finished()
        if amendment.needs_force and not change.force:
            raise wording.refusal_for(amendment)
        if amendment.needs_force and amendment.took_force_as_text:
            return self.amendment(change._replace(force="")).finished()
        return amendment

    def showing(self, fight: Fight) -> "Session":
        """With another state as its present, for previews. It can record nothing."""
        return Session(cast(Journal, self.journal.showing(fight)), self.seed)

    def close(self) -> None:
        self.journal.close()


def _described(play: Play) -> Answer:
    events = tuple(play.events)
    return Answer(
        tuple(log_lines(events)),
        data=step_json(events) | _offers_json(play.fight),
        events=events,
        warnings=tuple(play.warnings),
    )


def _offers_json(fight: Fight) -> Json:
    offers = [(fight.combatants[offer.owner].name, offer.power) for _, offer in open_offers(fight)]
    return {"offers": [{"who": who, "power": power} for who, power in dict.fromkeys(offers)]}


def _told(amendment: "Amendment") -> Answer:
    from core.journal.amending import wording

    data = {**step_json(amendment.events), **wording.as_json(amendment)}
    return Answer(
        tuple(wording.all_lines(amendment)), data=data, warnings=tuple(amendment.warnings)
    )
