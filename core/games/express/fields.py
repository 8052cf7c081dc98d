"""What Superhero Express adds to a combatant."""

from typing import Annotated

from pydantic import Field

from core.frozen import FrozenMap
from core.model.damage_types import ANY_TYPE, ByType, by_type, covering
from core.model.fields import COMMA_LIST, DISTINCT, Count, Stance, Written
from core.model.usable import Ability


class Fields(Written):
    abilities: Annotated[tuple[Ability, ...], COMMA_LIST, DISTINCT] = Field(
        default=(), description="Defensive Abilities."
    )
    power_level: Annotated[ByType, by_type(ANY_TYPE)] = Field(
        default=FrozenMap(), description="A number, or one for each damage type."
    )
    regeneration: Count = Field(default=0, description="Armor that returns each round.")

    def power_against(self, damage_type: str) -> int:
        return self.power_level.get(covering(damage_type, self.power_level) or ANY_TYPE, 0)


class StartingFields(Written):
    drama: Count = Field(default=0, description="Drama Points.")
    stance: Stance = Field(default="balanced", description="balanced, offensive or defensive.")
