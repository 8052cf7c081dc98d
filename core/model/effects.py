"""What a condition does while it lasts."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import (
    BeforeValidator,
    Field,
    PlainSerializer,
    ValidationInfo,
    WithJsonSchema,
)

from core.errors import Refusal
from core.frozen import FrozenMap
from core.model.condition_names import GAMES_OWN, HELPLESS, STOCK_NAMES, STOCK_VERBS
from core.model.damage_types import (
    DAMAGE,
    EVERY_TYPE,
    PHYSICAL,
    TYPE_LIST,
    USUAL_TYPES,
    Armor,
    DamageType,
    TypeList,
    declared_type,
    known_type,
    listed_types,
    read_damage,
    with_damage_types,
)
from core.model.fields import (
    COMMA_LIST,
    NUMBER_OR_DICE,
    YES,
    AmountText,
    Count,
    Number,
    Prose,
    Written,
    check_is_a_bonus,
    keyword,
    whole_number,
)
from core.model.games import GAMES
from core.model.grammar import condition_fields
from core.model.vocabulary import Vocabulary, vocabulary_in
from core.names import exactly
from core.text import did_you_mean, fold, listed, quoted

USUAL_SAVE = 11
EDGES = ("advantage", "disadvantage", "boost", "decrease")
Edge = int | Literal["advantage", "disadvantage", "boost", "decrease"]
_ALSO_CALLED = {
    "adv": "advantage",
    "dis": "disadvantage",
    "benefit": "boost",
    "hardship": "decrease",
}


def _edge(value: object) -> object:
    word = _ALSO_CALLED.get(fold(str(value)), str(value))
    if edge := exactly(word, EDGES):
        return edge
    try:
        return whole_number(value)
    except Refusal:
        problem = f"expected a number, {listed(EDGES, 'or')}, not {quoted(word)}"
        raise Refusal(problem + did_you_mean(word, EDGES)) from None


_EDGE = BeforeValidator(_edge)
_SIGNS = ("+", "-", "−")


def _unsigned(value: object, info: ValidationInfo) -> object:
    if (text := str(value).strip()).startswith(_SIGNS):
        read_damage(text, vocabulary_in(info))  # in `+2 AC`, the word is at fault and not the sign
        raise Refusal(
            f"{quoted(text)} has a sign, so it could be harm or a modifier; write "
            f"'deals {text[0]}N' to change the damage that they deal, 'damage N' to hurt them each "
            "round, or a rule of your own as in {text: takes 2 more damage}"
        )
    return value


def _immunity(value: object, info: ValidationInfo) -> str:
    """A damage type, or a condition."""
    words = vocabulary_in(info)
    if exactly(keyword(value), (*words.conditions, *STOCK_NAMES, *GAMES_OWN)):
        return keyword(value)
    stock = STOCK_VERBS.get(keyword(value))
    if stock and not (keyword(value) in USUAL_TYPES or words.as_written):
        return stock
    return declared_type(value, words)


Immunities = Annotated[
    tuple[Annotated[str, BeforeValidator(_immunity)], ...], TYPE_LIST, COMMA_LIST
]


def read_save(value: object) -> int:
    needed = USUAL_SAVE if fold(str(value)) in ("ends", "saveends", *YES) else whole_number(value)
    if not 2 <= needed <= 20:
        raise Refusal(f"a save is the 2 to 20 that a d20 must reach, and not {needed}")
    return needed


Save = Annotated[int, BeforeValidator(read_save), NUMBER_OR_DICE]

# A condition may give attacks and powers, which may carry a condition's definition in turn. To
# break that circle, the sheet's own reader is fetched when one is first read.
if TYPE_CHECKING:
    from core.model.usable import Attack, Power
else:
    Attack = Power = Any


def _usables(value: object, info: ValidationInfo) -> Any:
    from core.model.sheet import list_reader

    return list_reader(info.field_name).validate_python(value, context=info.context)


_USABLES = BeforeValidator(_usables), WithJsonSchema({"type": ["array", "string"]})


def _bare_if_physical(armor: Mapping[str, int]) -> Any:
    return armor[PHYSICAL] if list(armor) == [PHYSICAL] else dict(armor)


class Effects(Written):
    """Every field may be unset, so that one use of a condition can change just some of them."""

    damage: Annotated[str, DAMAGE, BeforeValidator(_unsigned), NUMBER_OR_DICE] | None = Field(
        default=None, description="Taken as each round begins."
    )
    type: DamageType | None = Field(
        default=None, description="Of that damage. Without one, it passes Armor."
    )
    heal: AmountText | None = Field(default=None, description="Healed as each round begins.")
    skip: bool | None = Field(default=None, description="They lose their turns, and cannot react.")
    move: bool | None = Field(default=None, description="With false, they cannot Move.")
    injuries: Count | None = Field(
        default=None, description="Taken each round in place of damage, by those with no Stamina."
    )
    armor: Annotated[Armor, PlainSerializer(_bare_if_physical)] | None = Field(
        default=None, description="Added to Armor, and worn first. A bare number is physical."
    )
    might: Number | None = Field(default=None, description="Added to Might.")
    agility: Number | None = Field(default=None, description="Added to Agility.")
    will: Number | None = Field(default=None, description="Added to Will.")
    resist: TypeList = Field(default=(), description="Damage types that are halved.")
    immune: Immunities = Field(default=(), description="Damage types that do nothing.")
    attack: Annotated[Edge, _EDGE] | None = Field(
        default=None, description="A number, advantage, disadvantage, boost or decrease."
    )
    defense: Annotated[Edge, _EDGE] | None = Field(default=None, description="As attack.")
    deals: Number | None = Field(default=None, description="Added to the damage of their attacks.")
    base_defense: Number | None = Field(
        default=None, description="Pool: added to Base Defense alone."
    )
    reactions: Number | None = Field(
        default=None, description="Pool: Benefits to reactions; below 0, Hardships."
    )
    attacks: Annotated[tuple[Attack, ...], *_USABLES] = Field(
        default=(), description="In place of their own."
    )
    powers: Annotated[tuple[Power, ...], *_USABLES] = Field(
        default=(), description="Beside their own."
    )
    save: Save | None = Field(
        default=None, description="A d20 of that or more ends it, as each of their turns ends."
    )
    text: Prose | None = Field(default=None, description="Anything else that it means.")

    @classmethod
    def expand(cls, value: Any, words: Vocabulary) -> Any:
        if not isinstance(value, str):
            return value
        fields = condition_fields(value)
        for field in fields.keys() & {"attack", "defense"}:
            if not words.as_written:
                check_is_a_bonus(fields[field])
        for field in fields.keys() & {"type", "resist", "immune"}:
            for kind in listed_types(fields[field].split(", "), words):
                if not exactly(
                    kind, (*EVERY_TYPE, *STOCK_VERBS, *words.conditions, *STOCK_NAMES, *GAMES_OWN)
                ):
                    known_type(kind, words)
        return fields

    @classmethod
    def complete(cls, fields: dict[str, Any], words: Vocabulary) -> dict[str, Any]:
        if str(fields.get("damage")).strip().startswith(_SIGNS):
            return fields  # the field's own validator says why
        return with_damage_types(fields, words)

    @property
    def reshapes(self) -> bool:
        """Whether it changes their sheet, as a form does."""
        return bool(self.might or self.agility or self.will or self.attacks or self.powers)

    def over(self, other: "Effects") -> "Effects":
        """These, and the other's wherever these say nothing."""
        return other.but(**{field: value for field, value in self if value not in (None, ())})


_make = Effects.model_construct
NO_EFFECTS = _make()

BUILT_IN = {
    name: _make(**does) for game in GAMES.values() for name, does in game.conditions.items()
}
"""The games' own conditions, which need no definition."""
STANCE_EFFECTS = {
    name: _make(**does) for game in GAMES.values() for name, does in game.stances.items()
}

STOCK = {
    "stunned": _make(skip=True),
    "poisoned": _make(damage="2", type="poison"),
    "burning": _make(damage="1d4", type="fire"),
    "bleeding": _make(damage="1"),
    "blinded": _make(attack="disadvantage", defense="disadvantage"),
    "grappled": _make(defense=-2, move=False),
    "prone": _make(attack=-2, defense=-2),
    "shielded": _make(armor=FrozenMap({PHYSICAL: 3})),
    "force field": _make(armor=FrozenMap({PHYSICAL: 4})),
    "regenerating": _make(heal="2"),
    "inspired": _make(attack="boost"),
    "hasted": _make(attack=2, defense=2),
    **dict.fromkeys(HELPLESS, _make(skip=True)),
}
"""Scuffle's own. Each acts wherever the encounter does not define it otherwise."""


def definition_of(name: str, definitions: Mapping[str, Effects]) -> Effects | None:
    found = exactly(name, definitions)
    return None if found is None else definitions[found]
