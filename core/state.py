"""The base of the running state and the log's events: frozen dataclasses that are cheap to copy.

Nothing here checks a value. What people write is checked by pydantic, as it is read.
"""

from dataclasses import MISSING, FrozenInstanceError, dataclass, fields
from typing import Any, ClassVar, Self, TypeVar, dataclass_transform


class State:
    """Keeps its fields in one dict, so that making or copying one is a single merge.

    A frozen dataclass's own `__init__`, with slots or without, makes a call for each field.
    """

    _blank: ClassVar[dict[str, Any]]  # every field, with its default
    _required: ClassVar[set[str]]

    def __init__(self, **given: object) -> None:
        values = self._blank | given
        if len(values) != len(self._blank) or not self._required <= given.keys():
            wrong = (given.keys() - self._blank.keys()) | (self._required - given.keys())
            raise TypeError(f"{type(self).__name__}: {min(wrong)} is unknown, or missing")
        _set_fields(self, values)

    def but(self, **changes: object) -> Self:
        """A copy with some fields changed."""
        return copied(self, changes)

    def __setattr__(self, name: str, value: object = None) -> None:
        raise FrozenInstanceError(f"{type(self).__name__} cannot be changed; use `but`")

    __delattr__ = __setattr__

    def __repr__(self) -> str:
        values = (f"{name}={value!r}" for name, value in self.__dict__.items())
        return f"{type(self).__name__}({', '.join(values)})"

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.__dict__ == other.__dict__

    def __hash__(self) -> int:
        return hash(frozenset(self.__dict__.items()))


S = TypeVar("S", bound=State)
_new = object.__new__
_set_fields = vars(State)["__dict__"].__set__  # the way past `__setattr__`


@dataclass_transform(frozen_default=True, kw_only_default=True)
def state(cls: type[S]) -> type[S]:
    """Decorates every subclass of State."""
    # The methods are all inherited. To have `dataclass` write them for each class slows the launch,
    # and so does the docstring that it makes up for a class that has none.
    cls.__doc__ = cls.__doc__ or cls.__name__
    made: Any = dataclass(kw_only=True, eq=False, init=False, repr=False)(cls)
    cls._blank = {field.name: field.default for field in fields(made)}
    cls._required = {name for name, default in cls._blank.items() if default is MISSING}
    # Python reads an attribute faster when the class has none of that name, as a default is.
    for name in cls._blank.keys() & vars(cls).keys():
        delattr(cls, name)
    return cls


def copied(value: S, changes: dict[str, Any]) -> S:
    """`but`, for a caller that has the changes as a dict already."""
    old = value.__dict__
    new = old | changes
    if len(new) != len(old):
        raise TypeError(f"{type(value).__name__} has no field {min(new.keys() - old.keys())}")
    copy = _new(type(value))
    _set_fields(copy, new)
    return copy
