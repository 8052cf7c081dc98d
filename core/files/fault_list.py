"""The faults and warnings of an encounter's files, each with its place."""

from itertools import islice
from pathlib import Path
from typing import NamedTuple

from core.errors import FileFault, UnusableFile
from core.files.yaml_reader import Document
from core.model.checks import Misfit
from core.text import printable

MOST_FAULTS = 200


class Origin(NamedTuple):
    """Where an entry was written."""

    path: Path
    document: Document | None = None  # None for a table
    number: int = 0  # among the combatants of the document
    row: str = ""  # such as 'foes.csv: row 4'
    as_written: bool = False

    def line(self, *field: str | int) -> int:
        return self.document.line_of(["combatants", self.number, *field]) if self.document else 0

    def place(self, *field: str) -> str:
        return self.row or f"{self.path}: line {self.line(*field)}"


class FaultList:
    def __init__(self) -> None:
        self.warnings: list[str] = []
        self._faults: dict[str, FileFault | None] = {}  # by their messages

    @property
    def are_too_many(self) -> bool:
        return len(self._faults) > MOST_FAULTS

    def add(
        self, path: Path, line: int, problem: str, word: str = "", instead: str | None = None
    ) -> None:
        fault = FileFault(path, line, printable(problem), word, instead)
        self._faults[fault.message] = fault

    def add_misfit(self, origin: Origin, misfit: Misfit, *within: int) -> None:
        if origin.document is None:
            self._faults[printable(f"{origin.row}: {misfit.message}")] = None
        else:
            line = origin.line(misfit.field, *within)
            self.add(origin.path, line, misfit.message, misfit.word, misfit.instead)

    def add_those_of(self, unusable: UnusableFile) -> None:
        on_lines = {fault.message: fault for fault in unusable.faults}
        self._faults |= {message: on_lines.get(message) for message in str(unusable).splitlines()}

    def warn(self, place: str, note: str) -> None:
        if len(self.warnings) < MOST_FAULTS:
            self.warnings.append(printable(f"{place}: warning: {note}"))

    def raise_if_any(self) -> None:
        if self._faults:
            shown = dict(islice(self._faults.items(), MOST_FAULTS))
            more = ["and there are more faults"] if self.are_too_many else []
            raise UnusableFile("\n".join([*shown, *more]), tuple(filter(None, shown.values())))
