"""What each attack of one combatant's would do to another, remembered for all who are alike.

Two combatants are alike if they differ only in fields that cannot change an attack's plan. The
lists here name those fields, so a new field tells two apart with no change to this file. If the
planner comes to read one that is listed, or anyone besides the attacker and the target, the key in
`Matchups.between` must hold that too. The test that replays a forecast as commands checks this.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import fields
from operator import attrgetter
from typing import Any, NamedTuple

from core.attack.declaration import Declaration
from core.errors import Refusal
from core.forecast.estimates import Estimate, judge
from core.frozen import FrozenMap
from core.model.combatant import Combatant, Condition
from core.model.effects import BUILT_IN, NO_EFFECTS, Effects
from core.model.fight import Fight
from core.model.sheet import Sheet, damage_of, own_attacks
from core.model.usable import Attack

WORTHWHILE = 1.1
"""How many times better an attack must be, for something to be spent on it."""
_MOST_STAMINAS = 500  # that one matchup remembers an answer for

# Fields of a combatant, a sheet, a condition or its effects that cannot change a plan. Stamina is
# read only when the blow lands, and the tactics check for themselves whether an attack is ready.
_IGNORED = (
    *("id", "stress", "temp", "ap", "initiative", "hidden", "was_seen", "arrives", "rival"),
    *("former_names", "facts", "scenes", "last_attack", "last_target", "last_reaction", "due"),
    *("used", "ready_at", "name", "stamina", "notes", "squad", "turns", "powers", "regeneration"),
    *("summoned", "save", "might", "damage", "type", "injuries", "heal", "move", "text"),
    "multiattack",
)
_SPENDS = ("drama", "intel", "gear", "exploited_intel")
_IGNORED_OF_ATTACKER = (*_IGNORED, "armor", "defense", "agility", "will", "studied_by", "skip")
_IGNORED_OF_TARGET = (*_IGNORED, *_SPENDS, "tag", "attack_bonus", "attack", "deals")


class Likenesses:
    """Gives the same number to all who are alike as attackers, or else as targets."""

    def __init__(self, ignored: tuple[str, ...], *, attacking: bool) -> None:
        def reader(names: Iterable[str]) -> Callable[[object], Any]:
            return attrgetter(*(name for name in names if name not in ignored))

        self._attacking = attacking
        running = [one.name for one in fields(Combatant) if one.name not in ("sheet", "conditions")]
        self._read = reader(("sheet", "conditions", *running))
        self._read_sheet = reader(Sheet.model_fields)
        self._read_effects = reader(Effects.model_fields)
        self._no_effects = self._read_effects(NO_EFFECTS)
        self._numbers: dict[Hashable, int] = {}
        # Hashing is slow, so each combatant's last answers are kept under their id.
        self._last: dict[int, tuple[tuple[object, ...], int]] = {}
        self._last_sheets: dict[int, tuple[Sheet, int]] = {}

    def of(self, one: Combatant) -> int:
        values, last = self._read(one), self._last.get(one.id)
        if last is None or last[0] != values:
            conditions = tuple(filter(None, map(self._of_condition, one.conditions)))
            number = self._number((self._of_sheet(one), conditions, values[2:]))
            last = self._last[one.id] = values, number
        return last[1]

    def _of_condition(self, held: Condition) -> Hashable:
        """What a condition adds to the likeness, or None if nothing. Its duration is ignored."""
        effects = self._read_effects(held.effects)
        if effects == self._no_effects and held.name not in BUILT_IN:
            return None
        return held.name, held.ap, held.worn, effects

    def _of_sheet(self, one: Combatant) -> int:
        sheet, last = one.sheet_now, self._last_sheets.get(one.id)
        if last is None or last[0] is not sheet:
            # Might counts only as the damage of an attack that gives none.
            attacks = own_attacks(sheet) if self._attacking else ()
            damages = tuple(damage_of(sheet, attack) for attack in attacks)
            number = self._number((self._read_sheet(sheet), damages, sheet.stamina is None))
            last = self._last_sheets[one.id] = sheet, number
        return last[1]

    def _number(self, key: Hashable) -> int:
        return self._numbers.setdefault(key, len(self._numbers))


class Weighed(NamedTuple):
    share: float
    estimate: Estimate


def is_routine(attack: Attack) -> bool:
    """Whether the attack can be weighed by its share alone."""
    return not (attack.inflict or attack.is_limited or attack.area or attack.ap)


class Matchup:
    """An attacker and a target. Each answer is worked out when it is first wanted."""

    def __init__(self, fight: Fight, actor: Combatant, target: Combatant, outranked: bool) -> None:
        actor = actor.but(used=FrozenMap(), ready_at=FrozenMap())  # with every attack ready
        everyone = fight.combatants.plus(actor.id, actor).plus(target.id, target)
        self._fight = fight.but(combatants=everyone)
        self._actor, self._target, self._outranked = actor, target, outranked
        self._attacks = own_attacks(actor.sheet_now)
        self._plain: dict[tuple[str, bool], Estimate] = {}
        self._ways: dict[str, list[Estimate]] = {}
        self._routine: dict[int, Weighed | None] = {}
        self._threats: dict[int, float] = {}

    def plain(self, attack: Attack, *, overdrive: bool = False) -> Estimate:
        """The attack with none of the spends that need a single target."""
        key = attack.name, overdrive
        if key not in self._plain:
            declared = Declaration((self._target.id,), weapon=attack.name)
            if overdrive:
                declared = declared.with_option("overdrive")
            estimate = judge(self._fight).estimate
            self._plain[key] = estimate(self._fight, self._actor, attack, declared)
        return self._plain[key]

    def best_way(self, attack: Attack, stamina: int) -> Weighed:
        """That attack with as much spent on it as is worthwhile."""
        ways = self._ways_to_make(attack)
        best = Weighed(0.0, ways[0])
        for estimate in ways:
            share = estimate.share(stamina)
            if share > 0 and share >= best.share * WORTHWHILE:
                best = Weighed(share, estimate)
        return best

    def routine(self, stamina: int) -> Weighed | None:
        """The best of the routine attacks."""
        if stamina not in self._routine:
            if len(self._routine) > _MOST_STAMINAS:
                self._routine.clear()
            each = [self.best_way(one, stamina) for one in self._attacks if is_routine(one)]
            self._routine[stamina] = max(each, key=lambda weighed: weighed.share, default=None)
        return self._routine[stamina]

    def threat(self, stamina: int) -> float:
        """The share of the best attack that does not run out."""
        if stamina not in self._threats:
            if len(self._threats) > _MOST_STAMINAS:
                self._threats.clear()
            shares = [self.plain(one).share(stamina) for one in self._attacks if not one.uses]
            self._threats[stamina] = max(shares, default=0.0)
        return self._threats[stamina]

    def _ways_to_make(self, attack: Attack) -> list[Estimate]:
        """The plain attack, and then the same with one more thing spent each time."""
        if attack.name not in self._ways:
            ways = [self.plain(attack)]
            while richer := self._with_one_more_spend(ways[-1]):
                ways.append(richer)
            self._ways[attack.name] = ways
        return self._ways[attack.name]

    def _with_one_more_spend(self, poorer: Estimate) -> Estimate | None:
        kept_for_later = {
            "never": True,
            "unless outranked": self._outranked,
            "as a last resort": poorer.strength > 0,
        }
        for spend in poorer.further_spends():
            if kept_for_later.get(spend.when):
                continue
            try:
                richer = poorer.declaring(spend.declared)
            except Refusal:
                continue
            is_better = richer.strength > 0 and richer.strength >= poorer.strength * WORTHWHILE
            if is_better and not (richer.plan.lacking or richer.plan.unspent):
                return richer
        return None


class Matchups:
    """All the matchups so far under one encounter's rules."""

    def __init__(self) -> None:
        self.attackers = Likenesses(_IGNORED_OF_ATTACKER, attacking=True)
        self.plain_attackers = Likenesses((*_IGNORED_OF_ATTACKER, *_SPENDS), attacking=True)
        self.targets = Likenesses(_IGNORED_OF_TARGET, attacking=False)
        self.known: dict[Hashable, Matchup] = {}

    def between(
        self, fight: Fight, actor: Combatant, target: Combatant, outranked: bool
    ) -> Matchup:
        """The two may be changed copies of those in the fight.

        `outranked` is for someone who should keep their gear for an Exploit.
        """
        # Intel is held on a name, and Team Synergy counts who has spent it.
        intel = (actor.id, target.name) if actor.intel else None
        key = self.attackers.of(actor), self.targets.of(target), intel, outranked
        if key not in self.known:
            self.known[key] = Matchup(fight, actor, target, outranked)
        return self.known[key]

    def without_spends(self, fight: Fight, actor: Combatant, target: Combatant) -> Matchup:
        """A matchup for plain attacks only, which more attackers can share."""
        key = self.plain_attackers.of(actor), self.targets.of(target)
        if key not in self.known:
            self.known[key] = Matchup(fight, actor, target, outranked=False)
        return self.known[key]
