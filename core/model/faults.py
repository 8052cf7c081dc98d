"""Says what is wrong with a value, and what to do about it."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from core.errors import Refusal
from core.model.actions import ActionRule
from core.model.effects import Effects
from core.model.encounter import PlannedReminder
from core.model.fields import Written
from core.model.foreign_fields import advice_about, meant_field
from core.model.party import Listed
from core.model.setup import HouseRules
from core.model.triggers import Trigger
from core.model.usable import Ability, Attack, Power
from core.text import quoted

_MODEL_UNDER: dict[str, type[Written]] = {
    "combatants": Listed,
    "attacks": Attack,
    "powers": Power,
    "triggers": Trigger,
    "abilities": Ability,
    "house_rules": HouseRules,
    "reminders": PlannedReminder,
}
_FIELDS_WANTED = "expected fields, one 'key: value' to a line"
_ADVICE = {
    "greater_than_equal": "must be {ge} or more",
    "less_than_equal": "must be {le} or less",
    "bool_parsing": "expected true or false",
    "bool_type": "expected true or false",
    "model_type": _FIELDS_WANTED,
    "dict_type": "expected names with numbers, such as {{Wounds: 1}}",
    "too_short": "needs at least one item",
}


class Fault(NamedTuple):
    path: tuple[str | int, ...]
    message: str
    word: str = ""  # as in a Refusal
    instead: str | None = None


def unknown_field(field: str, known: Collection[str], value: object = None) -> str:
    if ":" in field:
        return f"{quoted(field)} needs a space after its colon"
    if re.fullmatch(r"[x×]?[0-9]+[x×]?", field) and "count" in known:
        number = field.strip("x×")
        return f"{quoted(field)} is no field; for copies, write '- {{name: ..., count: {number}}}'"
    return f"unknown field {quoted(field)}{advice_about(field, known, value)}"


def _known_fields(error: ErrorDetails, root: type[Written]) -> Collection[str]:
    """Those that could have stood where the error is."""
    parents = [part for part in error["loc"] if isinstance(part, str)][:-1]
    model = _MODEL_UNDER.get(parents[-1], root) if parents else root
    if parents[:1] == ["conditions"]:
        model = Effects
    elif parents[:1] == ["actions"]:
        model = Effects if parents[-1] in ("lingers", "next") else ActionRule
    return model.fields_by_key().values()


def _describe(error: ErrorDetails, root: type[Written]) -> str:
    *parents, field = [part for part in error["loc"] if isinstance(part, str)] or [""]
    if parents[:1] == ["state"]:
        return f"field 'state': the saved {quoted(field)} is damaged; restore it, or delete 'state'"
    if error["type"] == "extra_forbidden":
        return unknown_field(field, _known_fields(error, root), error["input"])
    if error["type"] == "missing":
        return f"field {quoted(field)} is missing; add '{field}: ...'"
    context = error.get("ctx", {})
    advice = _ADVICE.get(error["type"])
    problem = advice.format(**context) if advice else str(context.get("error", error["msg"]))
    if parents[:1] == ["conditions"] and parents[1:]:
        return f"condition {quoted(parents[1])}, field {quoted(field)}: {problem}"
    if parents and parents[-1] not in _MODEL_UNDER:  # a key of the user's own, such as a counter
        field = parents[-2 if field == "[key]" else -1]
    return f"field {quoted(field)}: {problem}" if field else problem


def faults_in(invalid: ValidationError, root: type[Written]) -> Iterator[Fault]:
    errors = invalid.errors(include_url=False)
    inner = {error["loc"][:-1] for error in errors}
    for error in errors:
        # A list whose only item is faulty is also reported as too short.
        if not (error["type"] == "too_short" and error["loc"] in inner):
            cause = error.get("ctx", {}).get("error")
            pointed = (cause.word, cause.instead) if isinstance(cause, Refusal) else ()
            if error["type"] == "extra_forbidden":
                key = str(error["loc"][-1])
                pointed = (key, meant_field(key, _known_fields(error, root), error["input"]))
            yield Fault(error["loc"], _describe(error, root), *pointed)


def refusal_for(invalid: ValidationError, root: type[Written], field: str = "") -> Refusal:
    """For a value that was typed in a command. It points at the first fault."""
    faults = list(faults_in(invalid, root))
    first = faults[0]
    return Refusal(
        "; ".join(fault.message for fault in faults),
        code="bad-field",
        field=field or "".join(map(str, first.path[:1])),
        word=first.word,
        instead=first.instead,
    )
