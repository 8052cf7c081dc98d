"""What a file says of its game and its words, which is needed before the rest can be read."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from core.model.damage_types import with_declared
from core.model.fields import key_of, split_commas
from core.model.setup import Setup
from core.model.vocabulary import Vocabulary

_MOST_TYPES = 100  # each is compared with all the others, to find a slip
_GAME_FIELDS = ("rules", "order", "resolve", "house_rules", "damage_types")
_DECLARE_A_TYPE = ("type", "armor", "resist", "immune", "vulnerability", "against", "powerlevel")


def written(fields: dict[str, Any], field: str) -> Any:
    """The value under any spelling of that key."""
    return next((value for key, value in fields.items() if key_of(key) == key_of(field)), None)


def game_fields(document: dict[str, Any]) -> dict[str, Any]:
    """Those of the fields that are given and sound. The others are reported with the rest."""
    fields = {}
    for field in _GAME_FIELDS:
        if value := written(document, field):
            with suppress(ValidationError):
                fields[field] = getattr(Setup.model_validate({field: value}), field)
    return fields


def _names_in(value: Any) -> list[str]:
    if isinstance(value, str):
        return split_commas(value)
    return [name for name in value or () if isinstance(name, str)]


def _every_mapping(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    for item in value if isinstance(value, list) else ():
        yield from _every_mapping(item)


def with_own_words(words: Vocabulary, document: dict[str, Any]) -> Vocabulary:
    """With the conditions that it defines, and the damage types that it has in their own fields."""
    definitions = written(document, "conditions")
    conditions, types = set(_names_in(definitions)), list[str]()
    for fields in _every_mapping(document):
        keys = {key_of(key): value for key, value in fields.items()}
        for key in _DECLARE_A_TYPE:
            types += (re.sub(r"[: ]*[-+]?[0-9]+$", "", name) for name in _names_in(keys.get(key)))
        if isinstance(
            keys.get("damage"), str
        ):  # Scuffle writes mixed damage as 4 [fire] + 2 [cold]
            types += re.findall(r"\[([^][]+)\]", keys["damage"])
        if "does" in keys:
            conditions.update(_names_in(keys.get("inflict")))
    words = words._replace(conditions=words.conditions | conditions)
    return with_declared(
        words, list(dict.fromkeys(name for name in types if name[:1].isalpha()))[:_MOST_TYPES]
    )
