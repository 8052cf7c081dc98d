"""The calls that need no screen."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

from app.opening import open_session
from core import limits
from core.errors import Refusal, UnusableFile
from core.files import disk
from core.files.encounters.reader import read_encounter
from core.files.encounters.schema import encounter_schema
from core.files.encounters.writer import roster_text
from core.files.importing import file_and_table, is_table
from core.files.yaml_reader import YamlFault, read_yaml
from core.journal.store.fight_list import changed_source
from core.journal.store.journal import Journal
from core.lines import plain
from core.model.events import Triggered, TriggerFailed
from core.model.setup import Setup
from core.session import Answer, Session
from core.text import counted, listed, printable, quoted
from core.words.log import log_lines
from core.words.sheets import entry_line


def _typed_lines() -> Iterator[str]:
    """Standard input, holding no more of an endless line than it takes to refuse it."""
    most = limits.COMMAND_LENGTH + 3
    if sys.stdin is None:
        raise Refusal("standard input is closed, so there are no commands to read")
    number = 0
    while line := sys.stdin.readline(most):
        number += 1
        try:
            line.encode()  # fails on the stand-ins for bytes that could not be decoded
        except UnicodeEncodeError:
            raise Refusal(
                f"line {number} of standard input is not UTF-8 text; save the commands as UTF-8"
            ) from None
        rest = line
        while len(rest) == most and not rest.endswith("\n"):
            rest = sys.stdin.readline(most)
        if printable(line).strip()[:1] not in ("", "#"):
            yield line.rstrip("\r\n")


def _as_json(answer: Answer, unsaved: str | None) -> str:
    if answer.ok:
        fields = {"ok": True, "log": [plain(line) for line in answer.lines], **(answer.data or {})}
    else:
        fields = {"ok": False, "error": answer.error, "forceable": answer.forceable}
    if answer.refusal and answer.refusal.word:
        fields["word"] = answer.refusal.word
    if answer.refusal and answer.refusal.instead is not None:
        fields["instead"] = answer.refusal.instead
    if answer.warnings:
        fields["warnings"] = answer.warnings
    if unsaved:
        fields["not_saved"] = unsaved
    return json.dumps(fields)


def _as_text(answer: Answer) -> str:
    if answer.ok:
        text = "\n".join(map(plain, answer.lines)) or "Done"
    elif answer.forceable:
        text = f"Refused: {answer.error} (end the command with force to overrule)"
    else:
        text = f"Refused: {answer.error}"
    for offer in (answer.data or {}).get("offers", ()):
        text += f"\nOn offer: {offer['who']}'s {offer['power']}"
    return "\n".join([text, *(f"Warning: {warning}" for warning in answer.warnings)])


def _warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(warning, file=sys.stderr)


def _tell_notices(journal: Journal) -> tuple[str, ...]:
    notices = tuple(journal.notices)
    journal.notices.clear()
    _warn(notices)
    return notices


def _tell_opening_triggers(journal: Journal) -> None:
    """They fire before any command, so no answer holds them."""
    events = journal.this_encounter()
    fired = tuple(event for event in events if isinstance(event, Triggered | TriggerFailed))
    _warn(f"As the fight opens: {plain(line).strip()}" for line in log_lines(fired))


def run(options: Namespace) -> int:
    opened = open_session(
        options.file, options.fight, options.seed, keep=False, party=options.party
    )
    refused = False
    with closing(opened.session) as session:
        journal = session.journal
        if journal.save_fault and not opened.resumed:
            raise UnusableFile(f"{options.fight}: cannot be created: {journal.save_fault}")
        _warn(opened.warnings)
        if not opened.resumed:
            _tell_opening_triggers(journal)
        _tell_notices(journal)
        if opened.resumed and changed_source(journal):
            changed = f"{session.fight.source.path} has changed since this fight began"
            print(f"{changed}; resuming. To start afresh, name a new --fight.", file=sys.stderr)
        for line in _typed_lines():
            answer = session.run(line)
            answer = answer._replace(warnings=answer.warnings + _tell_notices(journal))
            refused |= not answer.ok
            text = _as_json(answer, journal.save_fault) if options.json else _as_text(answer)
            print(text, flush=True)
            if journal.save_fault:
                print(f"The fight is not saved: {journal.save_fault}", file=sys.stderr)
            journal.save()  # an answer that is no step has not looked at the file
    _tell_notices(journal)
    return int(refused or journal.save_fault is not None)


def check(options: Namespace) -> int:
    status = 0
    party = disk.existing(options.party) if options.party else None
    for name in options.files:
        try:
            # Seeded, so that the same file always prints the same.
            encounter = read_encounter(disk.existing(name), party)
            session = Session.begin(encounter, seed=0)
        except UnusableFile as fault:
            print(fault, file=sys.stderr)
            status = 2
            continue
        fight, warnings = session.fight.with_waiting(), session.warnings
        _warn(warnings)
        if warnings and options.strict:
            status = 2
        heading = f"{printable(name)}: " if len(options.files) > 1 else ""
        size = counted(len(fight.combatants), "combatant")
        print(f"{heading}{fight.setup.name} · {fight.setup.title} · {size}")
        for one in fight.combatants.values():
            print(f"  {plain(entry_line(one.as_entry()))}")
    return status


def import_table(options: Namespace) -> int:
    from core.files.encounters.roster import keep_monsters
    from core.files.importing.reader import read_table, read_table_file

    file, wanted = file_and_table(options.file)
    setup = Setup(rules=options.rules) if options.rules else None
    if file != "-":
        table = read_table_file(disk.existing(options.file), setup)
    elif sys.stdin is None:
        raise Refusal("standard input is closed, so there is no table to read")
    else:
        data = sys.stdin.buffer.read(limits.BESTIARY_BYTES + 1)
        if len(data) > limits.BESTIARY_BYTES:
            raise UnusableFile(
                "standard input: the limit for a bestiary is 20 MB, and for a table 2 MB"
            )
        table = read_table(data, "standard input", setup=setup)
    if monsters := table.monsters:
        if options.rules not in (None, monsters.game):
            raise UnusableFile(f"{options.file}: this bestiary is for --rules {monsters.game}")
        options.rules = monsters.game
        _warn([printable(f"{file}: {monsters.summary}")])
    if options.roster:
        if not monsters:
            raise Refusal(
                "--roster keeps a bestiary; for a table, put what this prints in the roster folder"
            )
        _warn([f"Kept in {keep_monsters(monsters, 'pasted' if file == '-' else file)}"])
        if options.output is None:
            return 0
    heading = f"rules: {options.rules}\n" if options.rules else ""
    places = Setup().with_places(entry.place for entry in table.entries).places
    text = heading + roster_text(table.entries, places)
    try:
        read_yaml(text.encode())
    except YamlFault as fault:
        raise UnusableFile(printable(f"{options.file}: as an encounter file, {fault}")) from None
    _warn(map(printable, table.how_read()))
    _warn(map(printable, table.warnings))
    if len(table.choices) > 1 and is_table(Path(file)) and not wanted:
        read = listed(map(quoted, table.choices))
        _warn([printable(f'{file}: read {read}; "{file}#{table.choices[0]}" would read only one')])
    if options.output is None:
        print(text, end="")
    else:
        disk.write_text(disk.output_path(options.output), text, overwrite=False)
    return 0


def examples(options: Namespace) -> int:
    print("\n".join(disk.examples()))
    return 0


def schema(options: Namespace) -> int:
    print(json.dumps(encounter_schema(), indent=2))
    return 0
