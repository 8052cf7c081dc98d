"""The JSON Schema that lets an editor complete and check an encounter file."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from core.model.encounter import EncounterFile
from core.model.sheet import WEAPON_CHART

_SHORT_FORMS: dict[str, dict[str, Any]] = {
    "Attack": {"type": "string", "examples": [*WEAPON_CHART]},
    "Ability": {"type": "string"},
    "Entry": {"type": "string"},
    "PlannedReminder": {"type": "string"},
}
_OTHER_SHAPES = {
    "armor": {"type": "integer"},
    "power_level": {"type": "integer"},
    "squad": {"type": "boolean"},
}


class _Generator(GenerateJsonSchema):
    ignored_warning_kinds = {"skipped-choice", "non-serializable-default"}  # noqa: RUF012


def _widen(name: str, field: dict[str, Any]) -> dict[str, Any]:
    """Adds the short ways to write a field, which its model knows only as code."""
    shapes = [field["items"]] if field.get("type") == "array" else []
    shapes += [_OTHER_SHAPES[name]] if name in _OTHER_SHAPES else []
    described: dict[str, Any] = {
        key: field.pop(key) for key in ("title", "description", "default") if key in field
    }
    return {**described, **({"anyOf": [field, *shapes]} if shapes else field)}


def encounter_schema() -> dict[str, Any]:
    schema = EncounterFile.model_json_schema(schema_generator=_Generator)
    for model in (schema, *schema["$defs"].values()):
        model["properties"] = {
            name: _widen(name, field) for name, field in model["properties"].items()
        }
    for name, short in _SHORT_FORMS.items():
        schema["$defs"][name] = {"anyOf": [schema["$defs"][name], short]}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **schema,
        "title": "Scuffle encounter",
        "anyOf": [{"required": ["combatants"]}, {"required": ["include"]}],
    }
