"""FIELD=VALUE arguments, whose values mean what they mean in the file."""

import re
from typing import Any

from core.commands.registry import Arg, Kind
from core.commands.words import Word
from core.errors import Refusal
from core.files.yaml_reader import YamlFault, read_yaml
from core.model.damage_types import with_types_first
from core.model.effects import Effects
from core.model.faults import unknown_field
from core.model.fields import Written, key_of, named_values, split_commas
from core.model.fight import Fight
from core.model.foreign_fields import meant_field
from core.model.sheet import BARE_KEYS
from core.rules.editing import MODIFIERS, Merge
from core.text import Quoted, quoted

MAP_FIELDS = (*BARE_KEYS, "counters", "pools", "saves", "intel", "actions")
_MAY_BE_SIGNED = (*MODIFIERS, "saves")
LIST_FIELDS = (
    "attacks",
    "powers",
    "abilities",
    "immune",
    "resist",
    "conditions",
    "gear",
    "assets",
    "tier_damage",
)


def inline_yaml(text: str) -> Any:
    try:
        document = read_yaml(text.encode())
    except YamlFault as fault:
        raise Refusal(str(fault)) from None
    if document.faults:
        raise Refusal(document.faults[0][1])
    return document.value


def _value(field: str, text: str) -> Any:
    holds_several = field in (*MAP_FIELDS, *LIST_FIELDS)
    if (holds_several or field == "vulnerability") and re.match(r"[-+] ?[^\W\d]", text):
        problem = f"field {quoted(field)}: a sign adds only to a number; give the whole list"
        raise Refusal(problem, word=text, field=field)
    if not (holds_several and text.strip()):
        return text
    try:
        if text.lstrip().startswith(("[", "{")):
            return inline_yaml(text)
        if field in LIST_FIELDS:
            return split_commas(text)
        values = named_values(with_types_first(text), BARE_KEYS.get(field))
        return Merge((key, type(text)(value)) for key, value in values.items())
    except Refusal as refusal:
        raise refusal.reworded(f"field {quoted(field)}: {refusal}", field=field) from None


def assignments(
    *models: type[Written],
    optional: bool = False,
    fixed: tuple[str, ...] = (),
    in_play: bool = False,
) -> Arg:
    """`in_play` is for someone who is in the fight already, and so may be hurt."""
    known = {key: field for model in models for key, field in model.fields_by_key().items()}
    offered = [field for field in known.values() if field not in fixed]

    def read(word: Word, fight: Fight) -> tuple[str, Any]:
        written, value = word.partition("=") or (word, word)
        if in_play and written.text.lower() == "hp":
            problem = "hp could be their full Stamina, or what is left of it"
            raise Refusal(
                f"{problem}; damage and heal change what is left, and stamina= the full",
                word=written.text,
            )
        if not (field := known.get(key_of(written.text))):
            problem, meant = (
                unknown_field(written.text, offered),
                meant_field(written.text, offered),
            )
            raise Refusal(problem, word=written.text, instead=meant)
        text = Quoted(value.text) if value.is_quoted and field in _MAY_BE_SIGNED else value.text
        # A condition's fields are all plain text, its armor too.
        return field, text if Effects in models else _value(field, text)

    kind = Kind(
        "FIELD=VALUE ...", read, lambda fight: (f"{field}=" for field in offered), takes_dice=True
    )
    return Arg("assignments", "pairs", kind, optional=optional)
