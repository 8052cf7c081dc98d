"""Help for files written without the manual: reads lists by side, and finds all faults at once."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from core.files.yaml_reader import Document, Node
from core.model.checks import Checker, unplayed_fields
from core.model.declarations import written
from core.model.faults import Fault, faults_in
from core.model.fields import is_blank, key_of
from core.model.party import Listed
from core.model.setup import Setup
from core.model.sides import usual_side
from core.model.vocabulary import Vocabulary

_COMBATANTS = "combatants"
_CHECKED_AGAINST = ("rules", "order", "resolve", "places", "conditions")


def lists_of_combatants(root: Node) -> dict[str, Node]:
    """The lists under keys such as `heroes`. A `party` that is not a list names a file."""
    return {
        key.text: node
        for key, node in root.pairs
        if node.kind == "list" and (key_of(key.text) == _COMBATANTS or usual_side(key.text))
    }


def _on_side(entry: Any, side: str | None) -> Any:
    fields = {"name": entry} if isinstance(entry, str) else entry
    if not (side and isinstance(fields, dict)) or written(fields, "side"):
        return entry
    return {**fields, "side": side}


def with_one_list(document: Document) -> Document:
    """Lists such as `heroes:` and `enemies:` become `combatants:`, and keep their lines."""
    value, root, _ = document
    if not (root and isinstance(value, dict)):
        return document
    lists = lists_of_combatants(root)
    has_a_lone_combatant = written(value, _COMBATANTS) and _COMBATANTS not in map(key_of, lists)
    if not any(map(usual_side, lists)) or has_a_lone_combatant:
        return document
    entries = [
        _on_side(entry, usual_side(key))
        for key in lists
        for entry in value[key]
        if not is_blank(entry)
    ]
    nodes = [child for node in lists.values() for child in node.children]
    first = next(iter(lists.values()))
    root.parts[_COMBATANTS] = replace(first, children=nodes), first.start.line + 1
    rest = {
        key: one for key, one in value.items() if key not in lists and key_of(key) != _COMBATANTS
    }
    return document._replace(value={**rest, _COMBATANTS: entries})


def hidden_faults(
    file: dict[str, Any], found: list[Fault], words: Vocabulary, setup: Setup | None
) -> Iterator[Fault]:
    """The faults that would otherwise show only after those already `found` are mended."""
    faulty = {
        (*fault.path[:2], *map(key_of, map(str, fault.path[2:3]))) for fault in found if fault.path
    }
    listed = written(file, _COMBATANTS)
    if not isinstance(listed, list):
        return
    sound = {}
    for number, entry in enumerate(one for one in listed if not is_blank(one)):
        if isinstance(entry, dict):
            entry = {
                k: v for k, v in entry.items() if (_COMBATANTS, number, key_of(k)) not in faulty
            }
        try:
            sound[number] = Listed.model_validate(entry, context=words)
        except ValidationError as invalid:
            for fault in faults_in(invalid, Listed):
                # A fault of the whole entry, which pydantic checks last.
                if not fault.path and (_COMBATANTS, number) not in faulty:
                    yield fault._replace(path=(_COMBATANTS, number))
    if setup and not (words.as_written or any(path[0] in _CHECKED_AGAINST for path in faulty)):
        own = {key: written(file, key) for key in _CHECKED_AGAINST}
        own_setup = Setup.model_validate(own, context=words)
        setup = setup.but(places=own_setup.places, conditions=own_setup.conditions)
        setup = setup.for_cast(sound.values())
        checker = Checker(setup, list(sound.values()))
        for number, entry in sound.items():
            is_whole = not any(path[:2] == (_COMBATANTS, number) for path in faulty)
            misfits = [
                *unplayed_fields(entry, setup),
                *(checker.faults_of(entry) if is_whole else ()),
            ]
            for one in misfits:
                yield Fault((_COMBATANTS, number, one.field), one.message, one.word, one.instead)
