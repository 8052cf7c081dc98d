"""Places, which are names with no distances, and the assets that stand in them."""

import re
from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, ValidationInfo

from core.errors import Refusal
from core.frozen import FrozenMap
from core.model.condition_names import ConditionName
from core.model.fields import (
    COMMA_LIST,
    Name,
    Positive,
    Written,
    clean_name,
    is_blank,
    split_commas,
)
from core.names import slip_for
from core.text import counted, fold, quoted, words_of


class LimitedAsset(Written):
    name: Name
    uses: Positive = Field(description="How often it can be tagged.")

    def __str__(self) -> str:
        return f"{self.name} ({counted(self.uses, 'use')})"


def _asset(value: Any, info: ValidationInfo) -> str | LimitedAsset:
    """`blast door (2 uses)`. One with no limit stays a bare name."""
    if found := re.fullmatch(r"(?i)(.+?) \(?(?:([0-9]+) uses?|once|[x×]([0-9]+))\)?", str(value)):
        value = {"name": found[1], "uses": found[2] or found[3] or 1}
    if isinstance(value, dict) and list(value) == ["name"]:
        value = value["name"]
    if isinstance(value, dict | LimitedAsset):
        return LimitedAsset.model_validate(value, context=info.context)
    return clean_name(value)


Asset = Annotated[Name | LimitedAsset, BeforeValidator(_asset)]
Assets = Annotated[tuple[Asset, ...], COMMA_LIST]


def asset_name(asset: str | LimitedAsset) -> str:
    return asset if isinstance(asset, str) else asset.name


class Place(Written):
    boost: Name | None = Field(
        default=None, description="A Boost of that name, for attacks from here on those elsewhere."
    )
    decrease: Name | None = Field(
        default=None, description="A Decrease of that name, for every attack on someone here."
    )
    inflict: ConditionName | None = Field(
        default=None, description="A condition that holds while they are here."
    )
    assets: Assets = Field(default=(), description="Those who are here can tag them.")


def _places(value: Any) -> Any:
    """A name by itself is a place that does nothing."""
    if isinstance(value, str):
        value = split_commas(value)
    if isinstance(value, list) and all(isinstance(name, str) for name in value):
        value = dict.fromkeys(value)
    if not isinstance(value, dict):
        raise Refusal("expected a name for each place, as in 'roof: {boost: high ground}'")
    seen: dict[str, str] = {}
    for name in map(str, value):
        if fold(name) == "all":
            raise Refusal("'all' stands for everyone; call the place something else", word=name)
        if (first := seen.setdefault(fold(name), name)) != name:
            raise Refusal(f"{quoted(first)} and {quoted(name)} are one place; keep one", word=name)
    return {name: {} if is_blank(place) else place for name, place in value.items()}


Places = Annotated[FrozenMap[Name, Place], BeforeValidator(_places)]


def place_within(text: str, places: Iterable[str]) -> str | None:
    """The place that it names, with other words or with a slip, as `the roof` does."""
    padded = f" {' '.join(words_of(text))} "
    inside = (name for name in places if f" {' '.join(words_of(name))} " in padded)
    return next(inside, None) or slip_for(text, places)
