"""Values to JSON and back, for fight files.

Only the shape is checked on the way back. The validators that read what people type never see
stored data, so they can grow stricter and no old fight reads as damaged.
"""

import dataclasses
from collections.abc import Callable
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, Union, get_args, get_origin

from core.frozen import FrozenMap, Value
from core.model.arrival_times import LATER
from core.model.damage_types import PHYSICAL
from core.model.effects import Effects
from core.model.results import HarmRule
from core.model.usable import Attack, Power
from core.state import State

T = TypeVar("T")
_Decoder = Callable[[Any], Any]
_REQUIRED = dataclasses.MISSING
_EFFECTS_HINTS = {"attacks": tuple[Attack, ...], "powers": tuple[Power, ...]}


class _Field(NamedTuple):
    name: str
    hint: Any
    default: Any


@cache
def _fields(model: Any) -> dict[str, _Field]:
    """A model's fields, by the key that each is stored under."""
    if dataclasses.is_dataclass(model):
        return {
            one.name: _Field(one.name, one.type, one.default) for one in dataclasses.fields(model)
        }
    return {
        info.alias or name: _Field(
            name,
            _EFFECTS_HINTS.get(name, info.annotation) if model is Effects else info.annotation,
            _REQUIRED if info.is_required() else info.get_default(call_default_factory=True),
        )
        for name, info in model.model_fields.items()
    }


def encode(value: Any) -> Any:
    """Fields at their defaults are left out, and tuples become arrays."""
    if value is None or isinstance(value, int | str):
        return value
    if isinstance(value, tuple):
        return [encode(item) for item in value]
    if isinstance(value, dict):
        return {str(key): encode(item) for key, item in value.items()}
    held = value.__dict__
    return {
        key: encode(held[name])
        for key, (name, _, default) in _fields(value.__class__).items()
        if held[name] != default
    }


def decode(model: type[T], stored: Any) -> T:
    """Raises TypeError or LookupError if the JSON has another shape."""
    value: T = _decoder(model)(stored)  # type: ignore[arg-type]
    return value


def _checked(stored: Any, shape: type) -> Any:
    if type(stored) is not shape:
        raise TypeError(f"expected {shape.__name__}, not {type(stored).__name__}")
    return stored


@cache
def _decoder(hint: Any) -> _Decoder:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _decoder(parts[0])
    if origin is Literal:
        return {choice: choice for choice in parts}.__getitem__
    if origin in (Union, UnionType):
        return _any_of(
            [_decoder(part) for part in parts if part is not NoneType], NoneType in parts
        )
    if origin is FrozenMap:
        key, item = int if parts[0] is int else str, _decoder(parts[1])
        return lambda stored: FrozenMap((key(k), item(v)) for k, v in _by_type(stored).items())
    if origin is tuple and parts[-1] is ...:
        item = _decoder(parts[0])
        return lambda stored: tuple(map(item, _checked(stored, list)))
    if origin is tuple:
        return _row_of(parts, lambda *items: items)
    if issubclass(hint, tuple):
        row = _row_of(tuple(hint.__annotations__.values()), hint)
        return (lambda stored: row(_with_doublings(stored))) if hint is HarmRule else row
    if issubclass(hint, Value | State):
        return _model(hint)
    if hint is int:  # format 2 wrote one time of arrival as a word
        return lambda stored: LATER if stored == "later" else _checked(stored, int)
    return lambda stored: _checked(stored, hint)


def _by_type(stored: Any) -> Any:
    """In formats 1 and 2 a condition's Armor was one number, and physical."""
    return {PHYSICAL: stored} if type(stored) is int else stored


def _with_doublings(stored: Any) -> Any:
    """Formats 1 and 2 had a flag for Overdrive where a `HarmRule` now lists its doublings."""
    if type(stored[3]) is bool:
        return [*stored[:3], ["Overdrive"] if stored[3] else [], *stored[4:]]
    return stored


def _any_of(choices: list[_Decoder], may_be_none: bool) -> _Decoder:
    def read(stored: Any) -> Any:
        if stored is None and may_be_none:
            return None
        for choice in choices[:-1]:
            try:
                return choice(stored)
            except (TypeError, LookupError):
                continue
        return choices[-1](stored)

    return read


def _row_of(hints: tuple[Any, ...], make: Callable[..., Any]) -> _Decoder:
    """An older release may have stored fewer items, since a tuple grows at its end."""
    items = [_decoder(hint) for hint in hints]
    return lambda stored: make(*[items[at](one) for at, one in enumerate(_checked(stored, list))])


def _model(model: Any) -> _Decoder:
    fields = _fields(model)
    defaults = {field.name: field.default for field in fields.values()}
    required = {key for key, field in fields.items() if field.default is _REQUIRED}

    @cache
    def decoder_of(key: str) -> _Decoder:
        return _decoder(fields[key].hint)

    def read(stored: Any) -> Any:
        if missing := required - _checked(stored, dict).keys():
            raise LookupError(f"it has no {min(missing)}")
        given = {}
        for key, item in stored.items():
            given[fields[key].name] = decoder_of(key)(item)
        if issubclass(model, State):
            return model(**given)
        return model.model_construct(set(given), **(defaults | given))

    return read
