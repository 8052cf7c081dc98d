"""What can be wrong with the fields of Superhero Express."""

from collections.abc import Iterator

from core.model.checks import Misfit, SheetChecks
from core.model.setup import Setup
from core.model.sheet import Entry, Sheet


class _Checks(SheetChecks):
    def unplayed(self, entry: Sheet, setup: Setup) -> Iterator[Misfit]:
        game = setup.game
        rolls_defense = setup.resolve_name == game.resolve and "agility" in setup.resolution.fields
        if entry.defense is not None and rolls_defense:
            problem = f"{game.title} rolls Defense, and adds 'agility'; a number to meet is for"
            yield Misfit("defense", f"{problem} 'rules: gods'")
        if entry.turns > 1 and setup.order_name == game.order != "picks":
            yield Misfit("turns", f"{game.title} has no extra turns; this is for 'order: picks'")

    def faults(self, entry: Entry, setup: Setup) -> Iterator[Misfit]:
        if entry.regeneration and not entry.armor:
            healing = f"powers: Regeneration when turn starts heal {entry.regeneration}"
            problem = f"it is Armor that returns; give 'armor', or write '{healing}'"
            yield Misfit("regeneration", problem)


SHEET_CHECKS = _Checks()
