"""What can be wrong with the fields of Heroes & Hardships."""

from collections.abc import Iterator

from core.model.checks import Misfit, SheetChecks, slips
from core.model.setup import Setup
from core.model.sheet import INJURY_COUNTERS, SINGULAR_COUNTERS, Entry, Sheet
from core.names import slip_for
from core.text import fold, quoted

_POOLS_IN_THE_RULES = ("dodge", "parry", "block", "strafe", "resilience", "falter", "initiative")
_OURS = "'rules: hardships'"


class _Checks(SheetChecks):
    def unplayed(self, entry: Sheet, setup: Setup) -> Iterator[Misfit]:
        if setup.counts_wounds or "attack_bonus" not in setup.resolution.fields:
            return
        game = setup.game.title
        if entry.wound_level:
            yield Misfit("wound_level", f"{game} has 'stamina'; this is for {_OURS}")
        if pool := next((one.pool for one in entry.attacks if one.pool), None):
            problem = f"{game} adds a bonus, as in +4; the pool {pool} is for {_OURS}"
            yield Misfit("attacks", problem, pool)

    def faults(self, entry: Entry, setup: Setup) -> Iterator[Misfit]:
        for name in entry.counters:
            if meant := SINGULAR_COUNTERS.get(fold(name)) or slip_for(name, INJURY_COUNTERS):
                problem = f"{quoted(name)} would be a new counter; did you mean '{meant}'?"
                yield Misfit("counters", problem, name, meant)
        for name in entry.pools:
            yield from slips("pools", name, "skill", _POOLS_IN_THE_RULES)


SHEET_CHECKS = _Checks()
