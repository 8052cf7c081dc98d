"""What can be wrong with the fields of the d20 game."""

from collections.abc import Iterator

from core.model.checks import Misfit, SheetChecks, attack_names
from core.model.fields import ANY_ATTACK
from core.model.setup import Setup
from core.model.sheet import Entry, Sheet, choices_in
from core.names import exactly
from core.text import nearest, quoted

_OURS = "'rules: d20'"


def _unlike_a_stat_block(entry: Sheet) -> Iterator[Misfit]:
    """What would be played, though not as someone who knows stat blocks expects."""
    if entry.armor and not entry.ac:
        yield Misfit(
            "armor", "it is taken off all damage; for Armor Class, write 'ac' in its place"
        )
    for attack in entry.attacks:
        if attack.bonus is None and not (attack.dc or entry.attack_bonus):
            advice = "as in +5 or dc 13 dex; what always hits goes under 'powers'"
            yield Misfit("attacks", f"give {attack.name} a bonus or a save, {advice}")
    for field in ("attacks", "powers"):
        for one in (one for one in getattr(entry, field) if one.recharge in (4, 5, 6)):
            advice = f"for a d6, write recharge {one.recharge}-6"
            yield Misfit(field, f"{one.name} would wait {one.recharge} rounds; {advice}")


class _Checks(SheetChecks):
    def unplayed(self, entry: Sheet, setup: Setup) -> Iterator[Misfit]:
        game, rolls_saves = setup.game, "saves" in setup.resolution.fields
        # A game's own fields stay on its sheets when it borrows another's resolution.
        kept = (*setup.resolution.fields, *game.fields)
        if entry.ac and "ac" not in kept:
            problem = (
                "'defense' is a number to meet, 'agility' adds to a rolled Defense, and 'armor'"
            )
            yield Misfit("ac", f"here, {problem} soaks damage; Armor Class is for {_OURS}")
        for field in ("saves", "nonmagical"):
            if getattr(entry, field) and field not in kept:
                yield Misfit(field, f"{game.title} has no such thing; this is for {_OURS}")
        if not rolls_saves and (save := next((one for one in entry.attacks if one.dc), None)):
            yield Misfit("attacks", f"the dc of {save.name} is for {_OURS}, with its own rolls")
        if rolls_saves and setup.resolve_name == game.resolve:
            yield from _unlike_a_stat_block(entry)
        if entry.multiattack and setup.order_name == game.order == "track":
            yield Misfit("multiattack", "on the Combat Track, each attack costs its own AP")

    def faults(self, entry: Entry, setup: Setup) -> Iterator[Misfit]:
        for slot in dict.fromkeys(entry.routine):
            attacks = attack_names(entry, setup)
            found = " or ".join(one.name for one in choices_in(entry, slot))
            has_each_choice = len(found) >= len(slot.removesuffix("s"))
            if not (slot == ANY_ATTACK or has_each_choice or exactly(slot, attacks)):
                problem = f"{quoted(slot)} is none of their attacks"
                yield Misfit("multiattack", problem, slot, nearest(slot, attacks))


SHEET_CHECKS = _Checks()
