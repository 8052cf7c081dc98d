"""Gathers an encounter from its file, its party, and the files and tables that it includes."""

import os
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from core import limits
from core.errors import Refusal, UnusableFile
from core.files.disk import real_path
from core.files.encounters.guesses import hidden_faults, with_one_list
from core.files.fault_list import MOST_FAULTS, FaultList, Origin
from core.files.importing import file_and_table, is_table
from core.files.yaml_reader import (
    BACKSLASHES,
    Document,
    YamlFault,
    file_bytes,
    read_yaml,
    within_the_limit,
)
from core.frozen import FrozenMap
from core.model.checks import Misfit, vocabulary_of
from core.model.combatant import Condition
from core.model.declarations import game_fields, with_own_words, written
from core.model.effects import NO_EFFECTS, STOCK, Effects
from core.model.encounter import FORMAT, EncounterFile, Party
from core.model.faults import faults_in
from core.model.fields import YES, whole_number
from core.model.party import Listed
from core.model.setup import Setup
from core.model.triggers import Trigger
from core.model.vocabulary import USUAL_WORDS, Vocabulary
from core.names import candidates, exactly
from core.rules.cast import conditions_named
from core.rules.definitions import portable
from core.text import Quoted, did_you_mean, fold, nearest, printable, quoted


def game_of(party: Party | None) -> dict[str, Any]:
    """The fields of the party's setup that say which game it plays, if its file names one."""
    if not (party and party.game):
        return {}
    return party.setup.model_dump(include={"rules", "order", "resolve"})


def _names_any(trigger: Trigger, names: list[str]) -> bool:
    """Whether the trigger waits for one of those combatants, or has a command about one."""
    subjects = trigger.subject.split(",")
    for command in trigger.do:
        words = command.replace('"', "").split()
        subjects += words[1:2] + [word[3:] for word in words if word.lower().startswith("by=")]
    return any(candidates(subject, names) for subject in subjects)


class Reader:
    """Collects the combatants, triggers and faults of a file and of all that it includes."""

    def __init__(
        self,
        path: Path,
        data: bytes | None = None,  # read in place of what is at that path
        *,
        party: Path | None = None,  # read in place of the file's own `party:`
        read_party: Callable[..., Party] | None = None,  # without it, no party is read
        played_by: Setup | None = None,  # the game that a party or a table is joining
        as_written: bool = False,  # as if every file said so
    ) -> None:
        self.path = path
        self.file = EncounterFile.model_construct(set())  # stays empty for a table
        self.document: Document | None = None  # None for a table
        self.setup = played_by or Setup.model_construct()
        self.entries: list[Listed] = []
        self.origins: list[Origin] = []  # of each entry
        self.triggers: list[Trigger] = []
        self.trigger_places: list[tuple[str, ...]] = []  # of each trigger, then of its commands
        self.definitions: dict[str, Effects] = {}  # of the conditions that included files bring
        self.faults = FaultList()
        self.party: Party | None = None
        self.game: dict[str, Any] = {}  # the setup's fields, if the game comes from the party
        self.bestiary_game = ""  # empty unless one of the files is a bestiary
        self._party_path = party
        self._read_party = read_party
        self._as_written = as_written
        self._words = vocabulary_of(played_by) if played_by else USUAL_WORDS
        self._combatants = 0
        self._seen: set[str] = set()
        self._read(path, (), data)

    def _read(self, path: Path, including: tuple[Path, ...], data: bytes | None = None) -> None:
        """`including` is the chain of files that led to this one."""
        self._seen.add(real_path(path))
        if is_table(path):
            self._read_table(path)
            return
        if (document := self._document(path, data)) is None:
            return
        own_game = game_fields(document.value)
        if not including:
            self._choose_the_game(path, document, own_game)
        self._words = self._words._replace(
            types=self._words.types | {*own_game.get("damage_types", ())}
        )
        self._words = with_own_words(self._words, document.value)
        self._read_includes(path, document, (*including, path))
        state = written(document.value, "state")
        is_an_old_save = bool(state) and _format_of(document) == 1
        says_so = fold(str(written(document.value, "as_written"))) in YES
        as_written = self._as_written or is_an_old_save or says_so
        file = self._validated(path, document, self._words._replace(as_written=as_written))
        if file is None:
            return
        if is_an_old_save:
            file = _from_format_1(file)
        self._take(path, document, file, as_written=as_written, is_included=bool(including))

    def _choose_the_game(self, path: Path, document: Document, own: dict[str, Any]) -> None:
        """Reads the party too, since a file that names no game takes its party's."""
        # An encounter that names no game has the usual one. A party or a roster is for any.
        has_a_game = "rules" in own or self._read_party is not None
        if has_a_game:
            self.setup = Setup.model_construct().but(**own)
        name, named = written(document.value, "party"), self._party_path
        if self._read_party and not named and isinstance(name, str) and name.strip():
            named = self._named_file(path, document.line_of(["party"]), "party", name)
        if named and self._read_party:
            try:
                if "rules" not in own and not written(document.value, "state"):
                    self.game = game_of(self._read_party(named)) | own
                    self.setup = self.setup.but(**self.game)
                self.party = self._read_party(named, played_by=self.setup)
            except UnusableFile as unusable:
                self.faults.add_those_of(unusable)
        if has_a_game:
            self._words = vocabulary_of(self.setup, self.party.heroes if self.party else ())

    def _validated(self, path: Path, document: Document, words: Vocabulary) -> EncounterFile | None:
        found: list[tuple[Any, ...]] = list(document.faults)
        try:
            file = EncounterFile.model_validate(document.value, context=words)
        except ValidationError as invalid:
            file = None
            faults = list(islice(faults_in(invalid, EncounterFile), MOST_FAULTS + 1))
            if len(faults) <= MOST_FAULTS:
                setup = self.setup if words.order else None  # None if the file is for any game
                faults += hidden_faults(document.value, faults, words, setup)
            found += [(document.line_of(fault.path), *fault[1:]) for fault in faults]
        if file and not file.model_fields_set & {"combatants", "include", "party", "state"}:
            found.append((1, "field 'combatants' is missing; add it, with '- name: ...' for each"))
        for located in sorted(found, key=lambda one: one[0]):
            self.faults.add(path, *located)
        return file

    def _read_table(self, path: Path) -> None:
        from core.files.importing.reader import read_table_file

        setup = self.setup.but(damage_types=tuple(self._words.types))
        try:
            table = read_table_file(path, setup if self._words.order else None)
        except UnusableFile as unusable:
            self.faults.add_those_of(unusable)
            return
        self.faults.warnings += map(printable, table.warnings)
        if table.monsters:
            self.bestiary_game = table.monsters.game
        self._words = self._words._replace(types=vocabulary_of(setup, table.entries).types)
        for entry, place in zip(table.entries, table.places, strict=True):
            self._add(entry, Origin(path, row=place))

    def _add(self, entry: Listed, origin: Origin) -> None:
        was_within_the_limit = self._combatants <= limits.COMBATANTS
        self._combatants += entry.count
        if self._combatants <= limits.COMBATANTS:
            self.entries.append(entry)
            self.origins.append(origin)
        elif was_within_the_limit:
            problem = f"the limit is {limits.COMBATANTS:,} combatants"
            self.faults.add_misfit(origin, Misfit("count", problem))

    def _take(
        self,
        path: Path,
        document: Document,
        file: EncounterFile,
        *,
        as_written: bool,
        is_included: bool,
    ) -> None:
        """An included file gives only its combatants, with their triggers and conditions."""
        entries, triggers = list(file.combatants), list(enumerate(file.triggers))
        if is_included:
            entries = [portable(entry, file.conditions) for entry in entries]
            names = [entry.name for entry in entries]
            triggers = [(place, one) for place, one in triggers if _names_any(one, names)]
            put_on = [line for _, one in triggers for line in one.do]
            put_on += [name for entry in entries for name in entry.conditions]
            for name, effects in file.conditions.items():
                if any(fold(name) in fold(text) for text in put_on):
                    self.definitions.setdefault(name, effects)
        else:
            self.file, self.document = file, document
        for number, entry in enumerate(entries):
            self._add(entry, Origin(path, document, number, as_written=as_written))
        for place, trigger in triggers:
            parts = [(), *(("do", number) for number in range(len(trigger.do)))]
            lines = (document.line_of(["triggers", place, *part]) for part in parts)
            self.triggers.append(trigger)
            self.trigger_places.append(tuple(f"{path}: line {line}" for line in lines))

    def _document(self, path: Path, data: bytes | None) -> Document | None:
        try:
            data = file_bytes(path) if data is None else within_the_limit(data, path)
            document = with_one_list(read_yaml(data))
            _check_shape(document)
        except UnusableFile as unusable:
            self.faults.add_those_of(unusable)
            return None
        except YamlFault as fault:
            self.faults.add(path, fault.line, str(fault))
            return None
        return document

    def _named_file(self, path: Path, line: int, field: str, name: str) -> Path | None:
        if isinstance(name, Quoted) and not name.strip().isprintable():  # as in "notes\\team.yaml"
            self.faults.add(path, line, BACKSLASHES)
            return None
        name, table = file_and_table(printable(name).strip())
        named = path.parent / name.replace("\\", "/")
        if os.path.isfile(named):  # noqa: PTH113 (Path.is_file raises on a long name)
            return Path(f"{named}#{table}") if table else named
        nearby = [
            near.name for near in path.parent.glob("*") if is_table(near) or near.match("*.y*ml")
        ]
        hint = did_you_mean(name, nearby) or "; paths are relative to this file"
        problem = f"{field} {quoted(name, 200)} is missing, or is no file{hint}"
        self.faults.add(path, line, problem, name, nearest(name, nearby))
        return None

    def _read_includes(self, path: Path, document: Document, chain: tuple[Path, ...]) -> None:
        listed = written(document.value, "include")
        names = listed if isinstance(listed, list) else [listed]
        for index, name in enumerate(name for name in names if name and isinstance(name, str)):
            if self.faults.are_too_many or self._combatants > limits.COMBATANTS:
                return
            line = document.line_of(["include", index])
            if not (included := self._named_file(path, line, "include", name)):
                continue
            if self.party and real_path(included) == self.party.path:
                continue
            if real_path(included) in map(real_path, chain):
                circle = " → ".join(link.name for link in (*chain, included))
                self.faults.add(path, line, f"circular include: {circle}; remove one of them")
            elif len(chain) > limits.NESTING:
                self.faults.add(path, line, f"the limit for includes is {limits.NESTING} deep")
            elif real_path(included) not in self._seen:  # each comes in only once
                self._read(included, chain)


def _from_format_1(save: EncounterFile) -> EncounterFile:
    """In format 1, a stock condition that a saved fight did not define was only a label."""
    assert save.state
    saved = dict(save.state.combatants)
    for entry in save.combatants:
        if not (name := exactly(entry.name, saved)):
            continue
        # A name that ended in `secret` was only a name.
        known = [*(Condition(name=word) for word in entry.conditions), *saved[name].conditions]
        held = [
            one.but(does=one.own or NO_EFFECTS)
            if exactly(one.name, STOCK) and not exactly(one.name, save.conditions)
            else one
            for one in conditions_named(entry.conditions, known)
        ]
        saved[name] = saved[name].but(conditions=tuple(held))
    return save.but(state=save.state.but(combatants=FrozenMap(saved)))


def _format_of(document: Document) -> int:
    try:
        return whole_number(written(document.value, "format"))
    except Refusal:
        return 1  # absent, or reported with the other fields


def _check_shape(document: Document) -> None:
    """Raises for a fault so basic that there is no point in checking the fields."""
    if not isinstance(document.value, dict):
        found = "the file is empty" if not document.value else "this is not an encounter"
        raise YamlFault(1, f"{found}; start with 'combatants:', then '- name: ...' for each")
    if (version := _format_of(document)) > FORMAT:
        raise YamlFault(
            document.line_of(["format"]),
            f"format {version} is from a newer Scuffle, and this one reads {FORMAT}; upgrade",
        )
    listed = written(document.value, "combatants")
    if isinstance(listed, list) and len(listed) > limits.COMBATANTS:
        line = document.line_of(["combatants", limits.COMBATANTS])
        raise YamlFault(line, f"the limit is {limits.COMBATANTS:,} combatants")
