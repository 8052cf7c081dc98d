"""What Heroes & Hardships adds to a combatant."""

from typing import Annotated

from pydantic import Field

from core.frozen import FrozenMap
from core.model.fields import NO_BLANKS, Keyword, PoolText, Positive, Written


class Fields(Written):
    wound_level: Positive | None = Field(
        default=None, description="The LoS of a Wound. Half is an Injury, and double is mortal."
    )
    wound_threshold: Positive = Field(
        default=2, description="Wounds past this call for a Death Roll."
    )
    out_at: Positive | None = Field(
        default=None, description="Out at that many Wounds, with no roll."
    )
    pools: Annotated[FrozenMap[Keyword, PoolText], NO_BLANKS] = Field(
        default=FrozenMap(),
        description="Name to pool: dodge, parry, block, resilience, falter, any skill.",
    )
    shield: bool = Field(default=False, description="Allows Block/Parry against ranged attacks.")
