"""The best target for a routine attack, without going through a crowd one by one."""

from collections.abc import Iterable
from itertools import compress, count
from operator import is_not

from core.forecast.estimates import Aim, judge, to_fell
from core.forecast.matchups import Matchups, Weighed
from core.model.combatant import Combatant
from core.model.fight import Fight

_Group = tuple[str, int, int]
"""Targets who are alike: their side, their likeness, and the Stress that would fell them."""


class Crowd:
    """Groups the targets who are alike, so that each group is weighed only once."""

    def __init__(self) -> None:
        self.matchups = Matchups()
        self._everyone: list[Combatant] = []  # as they were last seen
        self._group_at: list[_Group | None] = []  # None for someone who is no ordinary target
        self._members: dict[_Group, set[int]] = {}  # as indexes of those two lists
        self._best: dict[tuple[int, bool], dict[_Group, Weighed | None]] = {}  # by attacker
        self.answers = 0  # how many entries `_best` holds in all

    def best_target(
        self, fight: Fight, actor: Combatant, outranked: bool
    ) -> tuple[float, Aim | None]:
        """The largest share that a routine attack can take, and the first enemy it takes it from.

        Names are not looked at, so this is not for someone who holds Intel.
        """
        self._regroup(fight)
        known = self._best.setdefault((self.matchups.attackers.of(actor), outranked), {})
        best, largest, first, own_side = None, 0.0, 0, actor.sheet.side
        for group, members in self._members.items():
            if group[0] == own_side:
                continue
            if group not in known:
                target = self._everyone[min(members)]
                matchup = self.matchups.between(fight, actor, target, outranked)
                known[group] = matchup.routine(to_fell(target))
                self.answers += 1
            if (weighed := known[group]) and weighed.share >= largest:
                index = min(members)
                if weighed.share > largest or index < first:
                    (largest, best), first = weighed, index
        return (largest, {self._everyone[first].id: best}) if best else (0.0, None)

    def _regroup(self, fight: Fight) -> None:
        """Brings the groups up to date, looking only at the combatants who have changed."""
        everyone = list(fight.combatants.values())
        changed: Iterable[int] = compress(count(), map(is_not, everyone, self._everyone))
        if len(everyone) != len(self._everyone):
            self._group_at, self._members = [None] * len(everyone), {}
            changed = range(len(everyone))
        for index in changed:
            one, old, new = everyone[index], self._group_at[index], None
            if one.can_act and judge(fight).can_be_hurt(one):
                new = one.sheet.side, self.matchups.targets.of(one), to_fell(one)
            if old:
                self._members[old].remove(index)
                if not self._members[old]:
                    del self._members[old]
            if new:
                self._members.setdefault(new, set()).add(index)
            self._group_at[index] = new
        self._everyone = everyone
