"""Tables of combatants, from a spreadsheet, from Markdown notes or from a bestiary."""

import os
import re
from contextlib import suppress
from pathlib import Path

from core.errors import Refusal
from core.files.yaml_reader import file_bytes, text_in

TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".md", ".markdown", ".json")
_OTHER_WORKBOOKS = (".xls", ".ods", ".numbers")  # which get a message of their own
_YAML_KEY = re.compile(
    r"""(?im)(^|\{|[,{]\s*(?="))["']?(combatants|include|party|heroes)["']? *:"""
)


def file_and_table(name: str) -> tuple[str, str]:
    """`foes.xlsx#Docks` is one sheet of a workbook. Any other # is part of the file's name."""
    for mark in re.finditer("#", name):
        file = name[: mark.start()].rstrip()
        if file.lower().endswith((*TABLE_SUFFIXES, *_OTHER_WORKBOOKS)):
            return file, name[mark.end() :].strip()
    return name, ""


def is_on_disk(path: str) -> bool:
    """Whether the file is there, whichever of its tables the path may choose."""
    file, _ = file_and_table(path)
    return os.path.isfile(file)  # noqa: PTH113 (Path.is_file raises on a long name)


def is_table(path: Path) -> bool:
    file, _ = file_and_table(str(path))
    # Excel saves a table as .txt, and so may Notepad an encounter. JSON may be either, too.
    if file.lower().endswith((".txt", ".json")) and is_on_disk(file):
        with suppress(Refusal):
            return not _YAML_KEY.search(text_in(file_bytes(Path(file))))
    return Path(file).suffix.lower() in (*TABLE_SUFFIXES, *_OTHER_WORKBOOKS)
