"""Commands that take the fight to a file, or on to the next one."""

import os
from pathlib import Path

from core import limits
from core.commands import kinds
from core.commands.registry import Command, Kind, Reply, flag, positional
from core.commands.trigger_checks import check_triggers, problems_in
from core.commands.words import Word
from core.errors import Refusal
from core.files import disk
from core.files.disk import real_path
from core.files.encounters.reader import read_encounter
from core.files.encounters.writer import as_planned, encounter_text
from core.files.party.unwritten import objection_to_finishing
from core.files.yaml_reader import YamlFault, read_yaml
from core.journal.store.fight_file import is_fight_file
from core.journal.store.files_read import encounter_named
from core.journal.store.history import History
from core.lines import line
from core.model.arrival_times import LATER
from core.model.encounter import Encounter
from core.model.fields import ABILITY_NAMES
from core.model.fight import Fight
from core.model.party import OPENING_POSITION, PartyLink
from core.model.sheet import Entry
from core.names import exactly, stem
from core.play import Play
from core.players.projection import project
from core.players.wording import players_markdown
from core.rules import acting, carrying
from core.rules.seating import members_present
from core.rules.snapshot import snapshot
from core.text import quoted
from core.words.summary import gm_markdown


def _write(path: Path, text: str, *, force: bool) -> None:
    if is_fight_file(path):
        raise Refusal(f"{quoted(path.name)} names a fight file; use a name in .yaml or .md")
    disk.write_text(path, text, overwrite=force)


def _naming_the_party(fight: Fight, link: PartyLink, path: Path) -> str:
    """A new encounter names the party's file, and holds no copy of it to grow stale."""
    members = members_present(fight)
    ids, positions = set(), []
    for hero in link.heroes:
        if not (one := members.get(hero.name)):
            # The file names the whole party, so one who was removed waits outside the scene.
            positions.append(Entry.model_construct(name=hero.name, side=hero.side, arrives=LATER))
            continue
        ids.add(one.id)
        entry = one.as_entry()
        position = {field: getattr(entry, field) for field in OPENING_POSITION}
        if any(value != getattr(hero, field) for field, value in position.items()):
            positions.append(Entry.model_construct(name=one.name, side=one.side, **position))
    everyone = fight.with_waiting().combatants.values()
    planned = as_planned(fight.with_cast(one for one in everyone if one.id not in ids))
    try:
        party = Path(os.path.relpath(link.path, real_path(path.parent))).as_posix()
    except ValueError:  # on Windows, it is on another drive
        party = link.path
    return encounter_text(planned.but(entries=(*positions, *planned.entries)), party)


def _check_it_is_no_saving_throw(fight: Fight, path: Path) -> None:
    who_or_what = (*map(stem, fight.by_name()), *ABILITY_NAMES)
    if fight.setup.has_saving_throws and (path.name.isdecimal() or exactly(path.name, who_or_what)):
        raise Refusal(f"save writes a file, as in {path.name}.yaml, and saving-throw rolls one")


def _save(history: History, path: Path, force: bool, fresh: bool = False) -> Reply:
    _check_it_is_no_saving_throw(history.fight, path)
    faults = problems_in(history.fight)
    if fresh and (fault := next(faults, None)):
        raise Refusal(f"not saved, as trigger {fault.trigger + 1} could not work: {fault.text}")
    link = history.fight.source.party
    if fresh and history.fight.is_draft and link and members_present(history.fight):
        text = _naming_the_party(history.fight, link, path)
    else:
        text = encounter_text((as_planned if fresh else snapshot)(history.fight))
    try:
        if len(data := text.encode()) > limits.FILE_BYTES:
            raise YamlFault(0, "the limit for a file is 2 MB")
        read_yaml(data)
    except YamlFault as fault:
        raise Refusal(f"not saved, as the file could not be opened again: {fault}") from None
    _write(path, text, force=force)
    return Reply([line(f"Saved to {path}")])


def _export(history: History, path: Path, force: bool, players: bool = False) -> Reply:
    if players:
        text = players_markdown(project(history, lines=None))
    else:
        steps = history.logged(0, history.place.cursor)
        text = gm_markdown(event for logged in steps for event in logged.events)
    _write(path, text, force=force)
    return Reply([line(f"Exported to {path}")])


def _encounter(word: Word, fight: Fight) -> Encounter:
    return encounter_named(word.text, lambda: _read_encounter(word, fight))


def _read_encounter(word: Word, fight: Fight) -> Encounter:
    beside = Path(fight.source.path) if fight.source.path else None
    path = disk.locate(word.text, beside)
    if path.exists() and not path.is_file():
        raise Refusal(f"{quoted(word.text)} is not a file")
    return read_encounter(path)


def _next_encounter(play: Play, file: Encounter, keep_armor: bool = False) -> None:
    # Its triggers may name the heroes, so they are checked, and first heard, once those are in.
    listener, play.listener = play.listener, None
    carrying.next_encounter(play, file, keep_armor)
    check_triggers(play, file)
    play.listener = listener


def encounter_names(fight: Fight) -> list[str]:
    folders = [Path(), Path(fight.source.path).parent]
    bundled = disk.examples()
    nearby = (path for folder in folders for path in disk.yaml_files(folder))
    return list(dict.fromkeys([*(p.name for p in nearby if p not in bundled.values()), *bundled]))


_PATH = positional("path", kinds.PATH, greedy=True)

COMMANDS = (
    Command(
        "save",
        "Write an encounter file that resumes exactly here.",
        _save,
        (_PATH, flag("fresh", "Leave out the turn order, so that it starts from the top.")),
        "save pier-night-2.yaml",
        is_step=False,
        takes_force=True,
    ),
    Command(
        "export",
        "Write the log and the summary as Markdown.",
        _export,
        (_PATH, flag("players", "Only what the players have seen.")),
        "export recap.md players",
        is_step=False,
        takes_force=True,
    ),
    Command(
        "next-encounter",
        "Carry the heroes on, with their Stress, Drama Points, counters, Intel and gear.",
        _next_encounter,
        (
            positional("file", Kind("FILE", _encounter, encounter_names), greedy=True),
            flag("keep-armor", "Armor stays as worn as it is."),
        ),
        "next-encounter lighthouse",
        not_in_triggers="it reads a file",
    ),
    Command(
        "finish",
        "End the fight, so that its encounter file starts afresh.",
        acting.finish,
        objection=objection_to_finishing,
    ),
)
