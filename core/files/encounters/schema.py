"""The JSON Schema that lets an editor complete and check an encounter file.

The models give the clean form of each field. This adds the other ways to write it that the reader
takes, which the models know only as code.
"""

from typing import Any

from core.model.encounter import EncounterFile
from core.model.fields import NO, OTHER_SPELLINGS, YES
from core.model.sides import SIDE_WORDS
from core.model.vocabulary import WEAPON_CHART

Schema = dict[str, Any]

_TEXT: Schema = {"type": "string"}
_COUNT: Schema = {"type": "integer", "minimum": 0}
_NAMED_VALUES: Schema = {**_TEXT, "pattern": "[A-Za-z].*[0-9]"}
_SHORT_FORMS: dict[str, Schema] = {
    "Attack": {**_TEXT, "examples": [*WEAPON_CHART]},
    "Power": _TEXT,
    "ActionRule": {"type": "null"},
    "Effects": _TEXT,
    "Trigger": {"anyOf": [_TEXT, {"propertyNames": {"pattern": " "}, "maxProperties": 1}]},
    "Ability": _TEXT,
    "Fact": {"anyOf": [_TEXT, {"type": "object", "maxProperties": 1}]},
    "Listed": {"type": ["string", "number"]},
    "PlannedReminder": _TEXT,
}
_OTHER_SHAPES: dict[str, Schema] = {
    "armor": {"anyOf": [_COUNT, _NAMED_VALUES]},
    "power_level": {"anyOf": [_COUNT, _NAMED_VALUES]},
    "pools": _NAMED_VALUES,
    "counters": _NAMED_VALUES,
    "intel": _NAMED_VALUES,
    "rules": {**_TEXT, "pattern": "^([Ss]uperhero|[Hh]eroes|[Ff]ighting|[Hh]&)"},
    "stamina": {**_TEXT, "pattern": "[0-9][dDkK*/+-]|[dD][0-9%]"},
    "vulnerability": {"type": "array", "items": _TEXT},
    "tier_damage": _TEXT,
    "recover": {"type": "boolean"},
    "who": {"type": "array", "items": _TEXT},
    "out": {"type": "array", "items": _TEXT},
    "conditions": {"type": ["array", "string"], "items": _TEXT},
    "hidden": {**_TEXT, "pattern": "^[Uu][Nn][Tt][Ii][Ll][ _-]?[Aa][Cc][Tt][Ss]?$"},
}
# pydantic leaves a bound under its own name when it follows a validator.
_BOUNDS = {"le": "maximum", "ge": "minimum"}


def _any_spelling(*words: str) -> str:
    """A pattern for the words in any case. JSON Schema has no flag for that."""

    def spelled(word: str) -> str:
        return "".join(f"[{c.upper()}{c}]" if c.isalpha() else "[ _-]?" for c in word)

    return f"^({'|'.join(map(spelled, words))})$"


def _key_pattern(*fields: str) -> str:
    return _any_spelling(
        *fields, *(one for field in fields for one in OTHER_SPELLINGS.get(field, ()))
    )


def _shapes(clean: Schema) -> list[Schema]:
    """The clean shape of a value, and the others that are read as it."""
    clean = {_BOUNDS.get(key, key): value for key, value in clean.items()}
    if "anyOf" in clean:
        bounds = {key: clean[key] for key in _BOUNDS.values() if key in clean}
        return [shape for one in clean["anyOf"] for shape in _shapes({**one, **bounds})]
    if "enum" in clean:
        return [clean, {**_TEXT, "pattern": _any_spelling(*clean["enum"])}]
    match clean.get("type"):
        case "integer":
            sign = r"\+?" if clean.get("minimum", -1) >= 0 else "[-+]?"
            return [clean, {**_TEXT, "pattern": f"^{sign}[0-9]+$"}]
        case "boolean":
            return [clean, {**_TEXT, "pattern": _any_spelling(*YES, *NO)}]
        case "string":  # an editor takes 007 for a number and No for false
            return [{**clean, "type": ["string", "number", "boolean"]}]
        case "array":
            items = _shapes(clean["items"])
            return [{**clean, "items": {"anyOf": items}}, *items]
        case "object" if isinstance(clean.get("additionalProperties"), dict):
            values = [*_shapes(clean["additionalProperties"]), {"type": "null"}]
            return [{"type": "object", "additionalProperties": {"anyOf": values}}]
    return [clean]


def _widened(name: str, field: Schema) -> Schema:
    described: Schema = {
        key: field.pop(key) for key in ("title", "description", "default") if key in field
    }
    if described.get("default") == {}:  # only some versions of pydantic give this
        del described["default"]
    shapes = [shape for shape in _shapes(field) if shape != {"type": "null"}]
    if name in _OTHER_SHAPES:
        shapes.append(_OTHER_SHAPES[name])
    return {**described, "anyOf": [*shapes, {"type": "null"}]}


def _has_key(*fields: str) -> Schema:
    """As `required`, but for one of those keys in any spelling."""
    return {"not": {"propertyNames": {"not": {"pattern": _key_pattern(*fields)}}}}


def _widen_model(model: Schema, pointer: str) -> None:
    fields = model["properties"]
    model["properties"] = {name: _widened(name, field) for name, field in fields.items()}
    model["patternProperties"] = {
        _key_pattern(name): {"$ref": f"{pointer}/properties/{name}"} for name in fields
    }
    if required := model.pop("required", None):
        model["allOf"] = [_has_key(name) for name in required]


def encounter_schema() -> Schema:
    schema = EncounterFile.model_json_schema()
    _widen_model(schema, "#")
    for name, model in schema["$defs"].items():
        if name in _SHORT_FORMS:
            _widen_model(model, f"#/$defs/{name}/anyOf/0")
            schema["$defs"][name] = {"anyOf": [model, _SHORT_FORMS[name]]}
        else:
            _widen_model(model, f"#/$defs/{name}")
    sides = [word for word in SIDE_WORDS if word != "party"]
    schema["patternProperties"][_key_pattern(*sides)] = {"$ref": "#/properties/combatants"}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **schema,
        "title": "Scuffle encounter",
        **_has_key("combatants", "include", "party", *sides),
    }
