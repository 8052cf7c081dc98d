"""The rules that an encounter is played by."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, ValidationInfo

from core.errors import Refusal
from core.frozen import FrozenMap
from core.model.actions import MOST_AP, ActionRule
from core.model.condition_names import condition_named, new_condition
from core.model.effects import NO_EFFECTS, STOCK, Effects, definition_of
from core.model.fields import (
    COMMA_LIST,
    NO_BLANKS,
    Count,
    InitiativeText,
    Keyword,
    Name,
    Positive,
    Prose,
    Side,
    Written,
    is_blank,
    name_among,
    one_of,
    split_commas,
    whole_number,
)
from core.model.games import (
    DEFAULT_GAME,
    GAMES,
    RESOLUTIONS,
    Game,
    ResolutionTraits,
    Terms,
    terms_of,
)
from core.model.places import Assets, Place, Places, place_within
from core.model.sheet import Sheet
from core.model.vocabulary import Vocabulary, vocabulary_in
from core.names import exactly

OrderName = Literal["picks", "track", "initiative"]
_TITLES = {title: game.name for game in GAMES.values() for title in (game.title, *game.also_called)}


class HouseRules(Written):
    initiative: InitiativeText = Field(
        default="d20",
        description="Rolled for anyone without an Initiative. With pools, the default is 4k3.",
    )
    ap_per_round: Positive = Field(
        default=5, description="The AP that count as a round on the track."
    )
    ties: Annotated[Literal["attacker", "defender"], one_of("attacker", "defender")] = Field(
        default="attacker", description="Who wins a tied opposed roll."
    )
    tier_damage: Annotated[
        tuple[Annotated[Count, Field(le=100)], ...], Field(min_length=1), COMMA_LIST
    ] = Field(
        default=(100, 50, 25, 0), description="Percent of damage that passes each Tier gap, from 0."
    )
    defense_per_tier: Count = Field(default=0, description="Added to Defense for each Tier of gap.")
    exploit_dice: Annotated[Literal["roll", "damage"], one_of("roll", "damage")] = Field(
        default="roll", description="What the Exploit dice are added to."
    )
    crit_multiplier: Positive | None = Field(default=None, description="2 under stack, else 1.")
    defense_floor: bool = Field(
        default=True, description="Pool: Base Defense counts under a poor reaction."
    )
    dice_cap: bool = Field(
        default=False, description="Pool: at most twice the kept dice are rolled."
    )
    location: Annotated[Literal["die", "digit"], one_of("die", "digit")] = Field(
        default="die", description="Pool: a d10 of its own, or the attack's last digit."
    )
    death_roll: Annotated[Literal["exceed", "meet"], one_of("exceed", "meet")] = Field(
        default="exceed", description="Pool: what a Death Roll must do to the Wound's LoS."
    )
    falter_target: Positive | None = Field(
        default=None, description="Pool: a fixed number for Falter Rolls; else the Wound's LoS."
    )


@cache
def _stock_for(rules: str | None, resolve: str | None) -> Mapping[str, Effects]:
    """Scuffle's own, with what the game adds, and the game whose resolution is borrowed."""
    stock = dict(STOCK)
    borrowed = RESOLUTIONS.get(resolve or "")
    for game in (rules, borrowed.game if borrowed and (borrowed.harm or borrowed.health) else None):
        for name, more in GAMES[game].stock.items() if game else ():
            fields = {
                key: tuple(one) if isinstance(one, list) else one for key, one in more.items()
            }
            stock[name] = stock.get(name, NO_EFFECTS).but(**fields)
    return stock


def _definitions(value: Any, info: ValidationInfo) -> Any:
    """A name by itself takes the stock definition, or else is only a label."""
    if isinstance(value, str):
        value = split_commas(value)
    if isinstance(value, list) and all(isinstance(name, str) for name in value):
        value = dict.fromkeys(value)
    if not isinstance(value, dict):
        raise Refusal("expected a name for each condition, as in 'poisoned: {damage: 2}'")
    # With nothing after it, a name that is nearly a stock one was meant to be that one.
    stock = _stock_for(info.data.get("rules"), info.data.get("resolve"))
    words = Vocabulary(conditions=frozenset(stock), as_written=vocabulary_in(info).as_written)
    return {
        new_condition(name, words): (
            definition_of(condition_named(name, words, "list"), stock) or {}
        )
        if is_blank(effects)
        else effects
        for name, effects in value.items()
    }


def _action(value: Any, info: ValidationInfo) -> int | ActionRule:
    """A cost by itself stays a number."""
    if isinstance(value, dict | ActionRule):
        return ActionRule.model_validate(value, context=info.context)
    if not 1 <= (ap := whole_number(value)) <= MOST_AP:
        raise Refusal("must be 1 or more" if ap < 1 else f"must be {MOST_AP} or less")
    return ap


class Setup(Written):
    name: Name = Field(default="Encounter", description="The title; else the file's name.")
    rules: Annotated[str, *name_among(GAMES, _TITLES)] = Field(
        default=DEFAULT_GAME, description="The game, which sets order and resolve."
    )
    order: Annotated[OrderName, one_of("picks", "track", "initiative")] | None = Field(
        default=None, description="Overrides the game's turn order."
    )
    resolve: Annotated[str, *name_among(RESOLUTIONS)] | None = Field(
        default=None, description="Overrides how the game resolves attacks."
    )
    first: Side | None = Field(default=None, description="The side that opens every round.")
    places: Places = Field(default=FrozenMap(), description="Name to what that place does.")
    assets: Assets = Field(default=(), description="Environmental Assets to offer for tagging.")
    house_rules: HouseRules = Field(default_factory=HouseRules, description="Changed rulings.")
    actions: Annotated[
        FrozenMap[
            Name,
            Annotated[
                Annotated[int, Field(ge=1, le=MOST_AP)] | ActionRule, BeforeValidator(_action)
            ],
        ],
        NO_BLANKS,
    ] = Field(
        default=FrozenMap(),
        description="Name to AP, or to an action's fields: adds to or changes the track's table.",
    )
    conditions: Annotated[FrozenMap[Name, Effects], BeforeValidator(_definitions)] = Field(
        default=FrozenMap(), description="Name to what a condition of that name does."
    )
    damage_types: Annotated[tuple[Keyword, ...], COMMA_LIST] = Field(
        default=(), description="Its own, beyond those that Scuffle knows."
    )
    notes: Prose = Field(default="", description="For the GM's eyes only.")

    @property
    def game(self) -> Game:
        return GAMES[self.rules]

    @property
    def order_name(self) -> str:
        return self.order or GAMES[self.rules].order

    @property
    def resolve_name(self) -> str:
        return self.resolve or GAMES[self.rules].resolve

    @property
    def resolution(self) -> ResolutionTraits:
        return RESOLUTIONS[self.resolve or GAMES[self.rules].resolve]

    @property
    def games(self) -> tuple[Game, ...]:
        """Its own, and then any whose resolution it borrows."""
        return tuple(GAMES[name] for name in dict.fromkeys((self.rules, self.resolution.game)))

    @property
    def has_saving_throws(self) -> bool:
        return "saves" in self.resolution.fields

    @property
    def terms(self) -> Terms:
        return terms_of(self.resolve_name)

    @property
    def shares_initiative(self) -> bool:
        """Whether copies roll once for all."""
        return self.order_name == "initiative" or bool(self.resolution.initiative)

    @property
    def counts_wounds(self) -> bool:
        return "wounds" in (self.game.harm, self.resolution.harm)

    def with_places(self, names: Iterable[str | None]) -> Self:
        """For a table, which has nowhere to list its places. A slip for one makes no new place."""
        places = self.places
        for name in names:
            if name and not (exactly(name, places) or place_within(name, self.places)):
                places = places.plus(name, Place())
        return self.but(places=places)

    def for_cast(self, sheets: Iterable[Sheet]) -> "Setup":
        """A game that leaves its rolls to the table makes them itself once an attack has a pool."""
        rolled = None if self.resolve else self.game.resolve_with_pools
        if rolled and any(attack.pool for sheet in sheets for attack in sheet.attacks):
            return self.but(resolve=rolled)
        return self

    @property
    def stock(self) -> Mapping[str, Effects]:
        return _stock_for(self.rules, self.resolve)

    def definition(self, name: str) -> Effects | None:
        """What a condition of that name does here. None for a label, and for a game's own."""
        return definition_of(name, self.conditions) or definition_of(name, self.stock)

    @property
    def title(self) -> str:
        """The game, and the pair where that is not the game's own."""
        pair = (self.order_name, self.resolve_name)
        is_own = pair[0] == self.game.order and pair[1] in self.game.resolutions
        return self.game.title if is_own else f"{self.game.title} ({' + '.join(pair)})"
