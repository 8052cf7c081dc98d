"""Files of monsters in another program's shape. A game's folder holds the reader for its own."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

from pydantic import ValidationError

from core.errors import Refusal, UnusableFile
from core.files.yaml_reader import text_in
from core.model.checks import vocabulary_of
from core.model.faults import faults_in
from core.model.games import from_every_game
from core.model.party import Listed
from core.model.setup import Setup
from core.text import Quoted, printable


class Monsters(NamedTuple):
    game: str
    sheets: list[dict[str, Any]]  # as an encounter file would list them
    summary: str  # how much of them is played


class Bestiary(ABC):
    @abstractmethod
    def recognises(self, text: str) -> bool: ...

    @abstractmethod
    def read(self, text: str, wanted: str) -> Monsters:
        """The monster called `wanted`, or every monster if that is empty."""


def monsters_in(data: bytes, name: str, wanted: str = "") -> Monsters | None:
    """None for a file that is no bestiary. `name` starts each message."""
    try:
        text = "" if data.startswith(b"PK") else text_in(data)  # a workbook is a zip file
    except Refusal:
        return None
    for bestiary in from_every_game("bestiary"):
        if bestiary.recognises(text) or name.lower().endswith(".json"):
            try:
                monsters: Monsters = bestiary.read(text, wanted)
            except Refusal as refusal:
                raise UnusableFile(printable(f"{name}: {refusal}")) from None
            return monsters
    return None


def _with_whole_names(value: Any) -> Any:
    """In a bestiary a name is only a name, whatever words it holds."""
    if isinstance(value, list):
        return list(map(_with_whole_names, value))
    if not isinstance(value, dict):
        return value
    return {
        key: Quoted(one) if key == "name" and isinstance(one, str) else _with_whole_names(one)
        for key, one in value.items()
    }


def as_entries(sheets: list[dict[str, Any]], game: str, name: str) -> list[Listed]:
    words, entries = vocabulary_of(Setup(rules=game)), []
    for sheet in sheets:
        try:
            entries.append(Listed.model_validate(_with_whole_names(sheet), context=words))
        except ValidationError as invalid:
            fault = next(iter(faults_in(invalid, Listed)))
            raise UnusableFile(printable(f"{name}: {sheet.get('name')}: {fault[1]}")) from None
    return entries
