"""Every game's fields together. The type checker must see them, so they are listed by hand.

Pydantic lists the fields of the last base first.
"""

from core.games.d20 import fields as d20
from core.games.express import fields as express
from core.games.gods import fields as gods
from core.games.hardships import fields as hardships


class GamesFields(d20.Fields, hardships.Fields, gods.Fields, express.Fields):
    """Of a sheet."""


class GamesStartingFields(gods.StartingFields, express.StartingFields):
    """Of how a combatant starts. Play changes these."""
