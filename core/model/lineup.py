"""The combatants who are present, with an index so that a turn need not search them all."""

from functools import cached_property
from typing import Any, NamedTuple

from core.frozen import FrozenMap
from core.model.combatant import Combatant
from core.model.sheet import Sheet


class Lineup(NamedTuple):
    """Each part is keyed by id, in order of entry, and holds only those to whom it applies."""

    acting: dict[int, str]  # the side of each who takes turns, even if they are losing them
    able: dict[int, tuple[str, int]]  # the side that picks them, and their turns in a round
    out: dict[int, bool]
    afflicted: dict[int, bool]  # those who have any condition
    recharging: dict[int, bool]
    regenerating: dict[int, bool]
    watched: dict[int, bool]  # those with a power or a summons that needs watching over


def _needs_watching(sheet: Sheet) -> bool:
    has_passives = any(power.is_passive for power in sheet.powers)
    return has_passives or any(usable.per == "round" for usable in sheet.usables)


def _entries(one: Combatant) -> tuple[Any, ...]:
    """Their entry in each part, or None. It may read only the fields in `_has_same_entries`."""
    sheet, can_act = one.sheet, one.can_act
    return (
        sheet.side if can_act else None,
        (one.picking_side, sheet.turns) if can_act and one.is_able else None,
        one.out or None,
        True if one.conditions else None,
        True if one.ready_at else None,
        True if sheet.regeneration else None,
        True if one.summoned or _needs_watching(one.sheet_now) else None,
    )


def _with_changed(lineup: Lineup, one: Combatant) -> Lineup:
    parts: list[Any] = list(lineup)
    for place, entry in enumerate(_entries(one)):
        if parts[place].get(one.id) == entry:
            continue
        part = parts[place] = parts[place].copy()
        if entry is None:
            del part[one.id]
        else:
            part[one.id] = entry
            parts[place] = {key: part[key] for key in sorted(part)}
    return Lineup(*parts)


def _has_same_entries(old: Combatant, new: Combatant) -> bool:
    return (
        old.sheet is new.sheet
        and old.out == new.out
        and old.place == new.place  # a new lineup is the sign to look at auras again
        and old.conditions is new.conditions
        and old.ready_at is new.ready_at
    )


class Combatants(FrozenMap[int, Combatant]):
    """By id. Most changes to one of them, such as Stress, leave the lineup as it was."""

    @cached_property
    def lineup(self) -> Lineup:
        parts: list[dict[int, Any]] = [{} for _ in Lineup._fields]
        for one_id, one in self.items():
            for part, entry in zip(parts, _entries(one), strict=True):
                if entry is not None:
                    part[one_id] = entry
        return Lineup(*parts)

    def afflicted(self) -> list[Combatant]:
        """Those who have a condition."""
        return list(map(self.__getitem__, self.lineup.afflicted))

    def plus(self, key: int, value: Combatant) -> "Combatants":
        copy, old = Combatants(self), self.get(key)
        dict.__setitem__(copy, key, value)
        if old is None:
            return copy
        if _has_same_entries(old, value):
            copy.lineup = self.lineup
        else:
            copy.lineup = _with_changed(self.lineup, value)
        return copy
