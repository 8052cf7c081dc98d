"""Gives the steps of earlier releases the record that playing them again needs.

Release 1.0.0 kept only a step's log and results. Release 1.1.0 kept its dice too, but knew a
trigger's by a checksum of its wording.
"""

import json
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence

from core.attack.d20.table_dice import keyed
from core.commands.parser import Call
from core.dice.notation import parse_dice
from core.dice.rolling import NOBODY, Rolled, Throw, roll
from core.journal.amending.performing import ENTRY, trigger_occasion
from core.journal.amending.record import Record, implied_actor
from core.journal.store.coding import decode
from core.journal.store.files_read import FilesRead, roster_reading
from core.model import events as e
from core.model.fight import Fight
from core.model.results import Faces, RollResult, Term
from core.model.sheet import Entry
from core.model.triggers import Trigger
from core.rules.naming import kind_key
from core.text import counted

_BY_CHECKSUM = re.compile("trigger [0-9a-f]{8}")


def with_triggers_known(record: Record, triggers: Iterable[Trigger]) -> Record:
    """Puts the trigger in place of each checksum. `triggers` is read only as far as needed."""
    unknown = {one.occasion for one in record.all_dice if _BY_CHECKSUM.fullmatch(one.occasion)}
    if not unknown:
        return record
    known: dict[str, str] = {}
    for trigger in triggers:
        known[_checksum_of(trigger)] = trigger_occasion(trigger)
        if unknown <= known.keys():
            break

    def converted(dice: tuple[Throw, ...]) -> tuple[Throw, ...]:
        return tuple(one._replace(occasion=known.get(one.occasion, one.occasion)) for one in dice)

    return record._replace(dice=converted(record.dice), spare=converted(record.spare))


def salt_for(occasion: str) -> str:
    """What seeds a die that was never thrown before, so that a seeded script rolls as in 1.1.0."""
    kind, _, stored = occasion.partition(" ")
    return _checksum_of(decode(Trigger, json.loads(stored))) if kind == "trigger" else occasion


def _checksum_of(trigger: Trigger) -> str:
    """The checksum of the trigger as release 1.1.0 worded it, which today's printer does not."""
    cause = f"{trigger.who} at {trigger.stamina}"
    if trigger.at is not None:
        cause = f"at {trigger.at}"
    elif trigger.out:
        cause = f"{trigger.out} out"
    elif trigger.wounds:
        cause = f"{trigger.who} at {counted(trigger.wounds, 'wound')}"
    results = [*trigger.do, f"win {trigger.win}"] if trigger.win else [*trigger.do]
    if said := " ".join(trigger.say.splitlines()):
        results.insert(0, f'say "{said}"' if ";" in said else f"say {said}")
    wording = f"{cause}: {'; '.join(results)}"
    return f"trigger {zlib.crc32(wording.encode()):08x}"


def record_from_log(events: Sequence[e.Event], call: Call, before: Fight, after: Fight) -> Record:
    return Record(
        actor=implied_actor(call, before),
        dice=tuple(_dice_in(events, call)),
        read=_roster_as_it_was(call, before, after),
    )


def _roster_as_it_was(call: Call, before: Fight, after: Fight) -> FilesRead:
    """The template that `add` left in the fight stands in for the roster's."""
    if call.command.name != "add":
        return {}
    name, _ = call.arguments["name"]
    kind = None if kind_key(name) in before.kinds else after.kinds.get(kind_key(name))
    if kind is None:
        return roster_reading(name, None)
    # A field that the command assigned did not come from the roster, unless the two were merged.
    assigned = {
        field: Entry.model_fields[field].get_default(call_default_factory=True)
        for field, value in call.arguments.get("assignments", ())
        if field != "name" and not isinstance(value, dict)
    }
    joined = next(one for one in after.combatants.values() if one.id not in before.combatants)
    is_numbered_by_hand = name != kind.template.name and name == joined.name
    template = kind.template.but(**assigned)
    return roster_reading(name, template.but(name=name) if is_numbered_by_hand else template)


def _dice_in(events: Sequence[e.Event], call: Call) -> Iterator[Throw]:
    """The dice in a step's log. A roll that several targets share is given only once."""
    once: dict[object, list[Throw]] = {}
    changes = (event for event in events if isinstance(event, e.StatusChanged))
    joined = {event.who.id for event in changes if event.status == "joined"}

    def add_terms(purpose: str, roller: int, terms: tuple[Term, ...]) -> None:
        for key, term in keyed(terms):
            if term.sides and term.value is not None:
                throw = Throw(f"{purpose}: {term.source}", roller, term.sides, abs(term.value))
                once[purpose, roller, key] = [throw]

    def add_check(purpose: str, roller: int, result: RollResult | None, typed: Faces) -> None:
        if result:
            faces = _as_thrown(result.faces, typed)
            once[purpose, roller] = [Throw(purpose, roller, 20, face) for face in faces]
            add_terms(purpose, roller, result.terms)

    def add_rolled(purpose: str, roller: int, rolled: Rolled) -> None:
        once[purpose, roller, rolled.formula] = _throws_of(rolled, purpose, roller)

    for event in events:
        match event:
            case e.Attacked():
                add_check("attack", event.who.id, event.roll, call.arguments.get("roll", ()))
                add_check("defense", event.target.id, event.defense, call.arguments.get("vs", ()))
            case e.Harmed(by=e.Who() as attacker):
                add_rolled("damage", attacker.id, event.blow.rolled)
                add_terms("attack", attacker.id, event.blow.extra)
            case e.Harmed():
                add_rolled("amount", NOBODY, event.blow.rolled)
            case e.Healed():
                add_rolled("amount", NOBODY, event.rolled)
            case e.InitiativeSet():
                throws = _throws_of(event.rolled, "initiative", event.who.id)
                occasion = ENTRY if event.who.id in joined else ""
                once[len(once)] = [throw._replace(occasion=occasion) for throw in throws]
            case e.GameEvent(kind="gathered"):
                add_check("gather", event.who.id, vars(event)["roll"], ())
            case e.DiceRolled():
                add_rolled("roll", NOBODY, event.rolled)
    return (throw for throws in once.values() for throw in throws)


def _as_thrown(faces: tuple[int, ...], typed: Faces) -> tuple[int, ...]:
    """The log has the kept d20 first. If one of two was typed, it goes back where it was typed."""
    if len(faces) == len(typed) == 2 and (typed[0] == faces[1] or typed[1] == faces[0]):
        return faces[::-1]
    return faces


def _throws_of(rolled: Rolled, purpose: str, roller: int) -> list[Throw]:
    """The log has the faces but not the dice, so the formula is rolled again to those faces."""
    faces = iter([face for pool in rolled.pools for die in pool for face in die.faces])
    throws: list[Throw] = []

    def die(sides: int) -> int:
        throws.append(Throw(purpose, roller, sides, next(faces, 1)))
        return throws[-1].face

    if rolled.pools:
        roll(parse_dice(rolled.formula), die)
    return throws
