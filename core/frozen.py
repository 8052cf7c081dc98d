"""Immutable building blocks."""

from collections.abc import Iterator, Mapping
from typing import Any, NoReturn, Self, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, GetCoreSchemaHandler
from pydantic.fields import FieldInfo
from pydantic_core import CoreSchema, core_schema

K = TypeVar("K")
V = TypeVar("V")


class Value(BaseModel):
    # Validators are built on first use, which keeps them out of the launch time.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @classmethod
    def model_rebuild(cls, **options: Any) -> bool | None:
        if not cls.__pydantic_complete__:
            build_inner_values(cls.model_fields)
        return super().model_rebuild(**options)

    def but(self, **changes: object) -> Self:
        """A copy with some fields changed. Their names are checked, and their values are not."""
        if unknown := changes.keys() - type(self).__pydantic_fields__.keys():
            raise TypeError(f"{type(self).__name__} has no field {min(unknown)}")
        copy = self.__copy__()
        # `model_copy` would count the changed fields among those that the GM wrote.
        copy.__dict__.update(changes)
        return copy


def build_inner_values(fields: Mapping[str, FieldInfo]) -> None:
    """Pydantic reuses one that is built, but works out any other anew for each that holds it."""
    for field in fields.values():
        for inner in _values_in(field.annotation):
            inner.model_rebuild()


def _values_in(annotation: object) -> Iterator[type[Value]]:
    if inner := get_args(annotation):
        for part in inner:
            yield from _values_in(part)
    elif isinstance(annotation, type) and issubclass(annotation, Value):
        yield annotation


class FrozenMap(dict[K, V]):
    """A hashable dict that cannot change, so that copies of a Value can share it."""

    __slots__ = ()

    def plus(self, key: K, value: V) -> "FrozenMap[K, V]":
        copy = FrozenMap(self)
        dict.__setitem__(copy, key, value)
        return copy

    def minus(self, key: K) -> "FrozenMap[K, V]":
        return FrozenMap((other, value) for other, value in self.items() if other != key)

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items())) if self else 0

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)

    def _refuse(self, *_args: object, **_kwargs: object) -> NoReturn:
        raise TypeError("a FrozenMap cannot be changed")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        keys, values = map(handler.generate_schema, get_args(source) or (Any, Any))
        return core_schema.no_info_after_validator_function(
            FrozenMap, core_schema.dict_schema(keys, values)
        )


def without(items: tuple[V, ...], item: V) -> tuple[V, ...]:
    """With one fewer of it."""
    index = items.index(item)
    return items[:index] + items[index + 1 :]
