"""How everyone fights in a forecast: each takes whatever is worth most right now."""

from collections.abc import Iterator
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple

from core.dice.rolling import Dice
from core.errors import Refusal
from core.forecast.appraisal import HORIZON, Appraisal, objectives
from core.forecast.crowd import Crowd
from core.forecast.estimates import Aim, AttackChoice, judge, to_fell
from core.forecast.matchups import WORTHWHILE, Matchup, Weighed, is_routine
from core.model.actions import POWER_AP, STANDARD_ATTACK, find_action
from core.model.combatant import Combatant
from core.model.fight import Fight
from core.model.setup import Setup
from core.model.sheet import choices_in
from core.model.usable import Attack, Power, Usable
from core.powers.answers import targets_of
from core.powers.using import summonable
from core.rules import multiattack
from core.rules.conditions import written_duration
from core.rules.places import assets_at_hand
from core.rules.targeting import is_for_its_owner
from core.rules.uses import why_not_ready
from core.turns.orders import order_of

_ENOUGH_OF_ITS_BEST = 0.75  # a limited attack is saved if it would do less than this of its best
_MOST_REMEMBERED = 30_000


class PowerChoice(NamedTuple):
    power: Power
    targets: tuple[int, ...]


Choice = AttackChoice | PowerChoice | str | None
"""An attack, a power, an asset to tag, or None when nothing would do any good."""


class Tactics:
    """Plays sharp tactics, or loose ones if it has `loose_dice` to choose targets with."""

    def __init__(self) -> None:
        self.loose_dice: Dice | None = None
        self._crowds: dict[Setup, Crowd] = {}  # a trigger may change the rules
        self._latest: tuple[Setup, Crowd] | None = None

    def choose(self, fight: Fight, actor: Combatant) -> Choice:
        return self._turn(fight, actor).choose()

    def legendary(self, fight: Fight, actor: Combatant) -> AttackChoice | None:
        return self._turn(fight, actor).legendary()

    def free_use(self, fight: Fight, actor: Combatant, power: Power) -> PowerChoice | None:
        """How to use a power that takes no Action, or None if it would do no good."""
        if power.strike or why_not_ready(fight, actor, power):
            return None
        worth, use = self._turn(fight, actor).weigh(power)
        return use if worth > 0 else None

    def limit_memory(self) -> None:
        """To be called between fights."""
        held = sum(crowd.answers + len(crowd.matchups.known) for crowd in self._crowds.values())
        if held > _MOST_REMEMBERED:
            self._crowds, self._latest = {}, None

    def _turn(self, fight: Fight, actor: Combatant) -> "_Turn":
        if self._latest is None or self._latest[0] is not fight.setup:  # a setup is slow to hash
            self._latest = fight.setup, self._crowds.setdefault(fight.setup, Crowd())
        return _Turn(fight, actor, self._latest[1], self.loose_dice)


class _Turn:
    """One combatant's choice."""

    def __init__(
        self, fight: Fight, actor: Combatant, crowd: Crowd, loose_dice: Dice | None
    ) -> None:
        self.fight, self.actor, self.loose_dice = fight, actor, loose_dice
        self.crowd, self.matchups = crowd, crowd.matchups
        self.side = actor.picking_side
        self.objectives = objectives(fight, self.side) if fight.triggers else {}
        # Gear is kept for an Exploit while there is an enemy of a higher Tier.
        self.outranked = bool(actor.gear) and self._meets_a_higher_tier()
        self.is_loose = loose_dice is not None

    @cached_property
    def appraisal(self) -> Appraisal:
        return Appraisal(self.fight, self.matchups)

    @cached_property
    def enemies(self) -> list[Combatant]:
        """Whom the actor may attack. That includes objects that must be wrecked to win."""
        fight, objectives, dice = self.fight, self.objectives, self.loose_dice
        found = []
        for one in fight.combatants.values():
            if one.can_act:
                is_enemy = one.sheet.side != self.side and objectives.get(one.id, 1) > 0
            else:
                is_enemy = objectives.get(one.id, 0) > 0 and not (one.out or one.sheet.bystander)
            if is_enemy and one is not self.actor and judge(fight).can_be_hurt(one):
                found.append(one)
        # Nobody leaves a place while there is someone to fight in it.
        if fight.setup.places and not any(one.ranged for one in self.actor.sheet_now.attacks):
            found = [one for one in found if self.actor.is_with(one)] or found
        return sorted(found, key=lambda _: dice(1_000_000)) if dice else found

    def _meets_a_higher_tier(self) -> bool:
        return any(one.sheet.tier > self.actor.sheet.tier for one in self.enemies)

    def _weight(self, one: Combatant) -> float:
        worth = abs(self.objectives.get(one.id, 1))
        return max(1, worth) if one.can_act else worth

    def choose(self) -> Choice:
        actor, fight = self.actor, self.fight
        worth, routine = self._best_of_a_multiattack()
        if multiattack.is_under_way(fight, actor):
            return self._declared(routine) if routine else None
        if not routine:
            worth, routine = self._best_routine(actor)
        best: Aim | PowerChoice | None = routine
        for other_worth, other in self._special_attacks_and_powers(has_routine=routine is not None):
            if other_worth > worth:
                worth, best = other_worth, other
        has_assets = fight.setup.assets or fight.setup.places
        if has_assets and not actor.tag and self._meets_a_higher_tier():
            asset = next(iter(assets_at_hand(fight, actor)), None)
            if asset and self._best_routine(actor.but(tag=asset))[0] > 2 * worth:
                return asset
        return self._declared(best) if isinstance(best, dict) else best

    def _declared(self, aim: Aim) -> AttackChoice:
        estimate = next(iter(aim.values()))
        choice = estimate.aimed(self.actor.id, tuple(aim))
        return judge(self.fight).with_best_reaction(choice, self.actor, aim, self.appraisal)

    def _matchup(self, actor: Combatant, target: Combatant) -> Matchup:
        return self.matchups.between(self.fight, actor, target, self.outranked)

    def _best_of_a_multiattack(self) -> tuple[float, Aim | None]:
        """The worth of all the attacks left in a Multiattack, and the best one of them."""
        parts = []
        for slot in multiattack.slots_open(self.fight, self.actor):
            ready = filter(self._is_ready, choices_in(self.actor.sheet_now, slot))
            each = (self._weigh_attack(one, may_save=False) for one in ready)
            parts.append(max(each, key=itemgetter(0), default=(0.0, None)))
        return sum(worth for worth, _ in parts), max(parts, key=itemgetter(0), default=(0, None))[1]

    def legendary(self) -> AttackChoice | None:
        """The legendary attack that does most for each use that it spends."""
        ready = (
            one for one in self.actor.sheet_now.attacks if one.is_legendary and self._is_ready(one)
        )
        each = [(*self._weigh_attack(one, may_save=False), one.spends) for one in ready]
        _, aim, _ = max(each, key=lambda one: one[0] / one[2], default=(0.0, None, 1))
        if not aim:
            return None
        choice = self._declared(aim)
        return choice._replace(declared=choice.declared._replace(by=self.actor.id), plan=None)

    def _best_routine(self, actor: Combatant) -> tuple[float, Aim | None]:
        is_choosy = self.objectives or self.is_loose or actor.intel or self.fight.setup.places
        if not (is_choosy or actor.sheet.side != self.side):
            # All enemies count alike, so there is no need to go through them one by one.
            return self.crowd.best_target(self.fight, actor, self.outranked)
        best: tuple[float, Aim | None] = 0.0, None
        for target in self.enemies:
            way = self._matchup(actor, target).routine(to_fell(target))
            if way is None:
                break
            worth = way.share * self._weight(target) if self.objectives else way.share
            if worth > best[0]:
                best = worth, {target.id: way.estimate}
                if self.is_loose:
                    break
        return best

    def _special_attacks_and_powers(
        self, *, has_routine: bool
    ) -> Iterator[tuple[float, Aim | PowerChoice | None]]:
        for attack in self.actor.sheet_now.attacks:
            if not (is_routine(attack) or attack.is_legendary) and self._is_ready(attack):
                worth, aim = self._weigh_attack(attack, may_save=has_routine)
                yield worth * self._per_standard_attack(attack), aim
        for power in self.actor.sheet_now.powers:
            if not (power.free or power.is_passive or power.strike or power.is_legendary):
                worth, use = self.weigh(power)
                yield worth * self._per_standard_attack(power), use

    def _is_ready(self, usable: Usable) -> bool:
        if why_not_ready(self.fight, self.actor, usable):
            return False
        try:
            written_duration(self.fight, usable, self.actor, self.actor)
        except Refusal:  # it lasts until the turn of someone who is not here
            return False
        return True

    def _per_standard_attack(self, usable: Usable) -> float:
        """On the track, the factor that scales a worth to the AP of one Standard Attack."""
        if order_of(self.fight).unit != "AP":
            return 1
        usual = find_action(self.fight.setup.actions, STANDARD_ATTACK, None).ap
        return usual / (usable.ap or (POWER_AP if isinstance(usable, Power) else usual))

    def _best_targets(self, worths: dict[int, float], reach: int, *, at_random: bool) -> list[int]:
        """Up to `reach` of the targets whose worth is positive."""
        useful = [one for one, worth in worths.items() if worth > 0]
        if not at_random:
            useful.sort(key=lambda one: -worths[one])
        if reach == 1 or not self.fight.setup.places:
            return useful[:reach]
        # All the targets must be in one place.
        everyone = [self.fight.combatants[one] for one in useful]
        each = [
            [one.id for one in everyone if one.place in (place, None)][:reach]
            for place in self.fight.setup.places
        ]
        return max(each, key=lambda chosen: sum(worths[one] for one in chosen))

    def _weigh_attack(self, attack: Attack, *, may_save: bool) -> tuple[float, Aim | None]:
        actor = self.actor
        ways: dict[int, Weighed] = {}
        worths: dict[int, float] = {}
        for target in self.enemies:
            matchup = self._matchup(actor, target)
            if attack.area:
                plain = matchup.plain(attack)
                way = Weighed(plain.share(to_fell(target)), plain)
            else:
                way = matchup.best_way(attack, to_fell(target))
            ways[target.id], worths[target.id] = way, way.share * self._weight(target)
            if lands := way.estimate.odds.inflict:
                # A condition is wasted on someone who falls anyway.
                lasting = lands - way.share
                worths[target.id] -= lasting * self.appraisal.of_inflicting(attack, target)
        chosen = self._best_targets(worths, attack.reach, at_random=self.is_loose)
        if not chosen or (
            attack.uses and may_save and self._is_saved_for_later(attack, chosen, ways)
        ):
            return 0.0, None
        aim = {one: ways[one].estimate for one in chosen}
        if attack.area and actor.drama > 1:
            aim = self._overdriven(attack, aim)
        return sum([worths[one] for one in chosen]), aim

    def _overdriven(self, attack: Attack, plain: Aim) -> Aim:
        """An area attack with a Drama Point spent on it, if that is worthwhile."""
        everyone = self.fight.combatants
        richer = {}
        for target in plain:
            matchup = self._matchup(self.actor, everyone[target])
            richer[target] = matchup.plain(attack, overdrive=True)

        def share(aim: Aim) -> float:
            return sum([estimate.share(to_fell(everyone[one])) for one, estimate in aim.items()])

        return richer if share(richer) > WORTHWHILE * share(plain) else plain

    def _is_saved_for_later(
        self, attack: Attack, chosen: list[int], ways: dict[int, Weighed]
    ) -> bool:
        """Whether a much better occasion is in sight, and they are likely to live to see it."""
        actor, fight = self.actor, self.fight
        if judge(fight).is_desperate(actor):
            return False
        blow = max([ways[one].estimate.odds.stress_on_hit for one in chosen])

        def stress_taken(one: Combatant) -> float:
            return min(blow, to_fell(one)) if blow else 1

        coming = [one for one in fight.expected() if one.can_act and one.side != self.side]
        at_best = sorted(map(stress_taken, (*self.enemies, *coming)), reverse=True)[: attack.reach]
        now = [stress_taken(fight.combatants[one]) for one in chosen]
        return sum(now) < _ENOUGH_OF_ITS_BEST * sum(at_best)

    def weigh(self, power: Power) -> tuple[float, PowerChoice | None]:
        if not self._is_ready(power):
            return 0.0, None
        if power.summon:  # a summons counts as a second copy of the actor, for a few rounds
            everyone = self.fight.combatants.values()
            has_some = any(
                one.summoned and one.side == self.side and not one.out for one in everyone
            )
            is_futile = has_some or not summonable(self.fight, power.summon)
            worth = 0.0 if is_futile else HORIZON * self.appraisal.threat(self.actor)
            return worth, PowerChoice(power, (self.actor.id,))
        if power.target in ("allies", "enemies"):
            targets = targets_of(self.fight, self.actor, power)
            worth = sum(
                self.appraisal.of_power(power, self.fight.combatants[one]) for one in targets
            )
            return worth if power.target == "allies" else -worth, PowerChoice(power, targets)
        if is_for_its_owner(self.fight, power):
            worth = self.appraisal.of_power(power, self.actor) * self._weight(self.actor)
            return (worth, PowerChoice(power, (self.actor.id,))) if worth > 0 else (0.0, None)
        on_friends = {
            one.id: self.appraisal.of_power(power, one) * self._weight(one)
            for one in self.fight.combatants.values()
            if self._is_friend(one)
        }
        on_enemies = {}
        if power.inflict or power.clear or power.damage:
            on_enemies = {one.id: -self.appraisal.of_power(power, one) for one in self.enemies}
        best: tuple[float, PowerChoice | None] = 0.0, None
        for worths, at_random in ((on_friends, False), (on_enemies, self.is_loose)):
            chosen = self._best_targets(worths, power.reach, at_random=at_random)
            if (worth := sum([worths[one] for one in chosen])) > best[0]:
                best = worth, PowerChoice(power, tuple(chosen))
        return best

    def _is_friend(self, one: Combatant) -> bool:
        if one.sheet.object or one.sheet.bystander:
            return self.objectives.get(one.id, 0) < 0
        return one.sheet.side == self.side
