"""Hit points: what changes the damage, what happens at 0, and the saves that come by themselves."""

from collections.abc import Iterable, Mapping
from typing import Any

from core import changes
from core.attack.d20.rolling import Hand
from core.errors import Refusal
from core.games.d20.conditions import EXHAUSTION, SavingThrow, held_among, saving_throw
from core.games.d20.events import SaveRolled
from core.model.combatant import Combatant, Condition, DueRoll
from core.model.damage_types import PHYSICAL, covering
from core.model.effects import Effects
from core.model.events import (
    ConditionBegan,
    ConditionEnded,
    Harmed,
    Slain,
    who,
)
from core.model.fight import Fight
from core.model.results import Blow, HarmRule, RollPlan, RollResult
from core.names import exactly
from core.play import News, Play
from core.rules import harm, marks, uses
from core.rules.conditions import Duration, apply_condition
from core.rules.harm import HarmModel, harm_rule
from core.text import fold
from core.turns.orders import order_of

SUCCESSES, FAILURES = "Successes", "Failures"
STABLE = "stable"
_CONCENTRATING = "concentrating"
_DEADLY_EXHAUSTION = 6
_DEATH_DC = 10
_DEATH_SAVE = DueRoll(name="Death", los=_DEATH_DC - 1)  # which the roll must exceed
_FALLEN = Condition(name="unconscious", own=Effects.model_construct(text="at 0 hit points"))


def _has_fallen(one: Combatant) -> bool:
    return one.out and one.stamina == 0 and not one.dead


def _makes_death_saves(one: Combatant) -> bool:
    return one.is_hero and not (one.sheet.object or one.summoned)


def _is_dying(one: Combatant) -> bool:
    return _has_fallen(one) and _makes_death_saves(one) and not one.condition(STABLE)


def roll_save(
    play: Play, one: Combatant, throw: SavingThrow, dc: int, purpose: str, *, secret: bool = True
) -> bool:
    rolled = None if throw.fails_because else Hand(play, one.id, purpose).check(throw.roll)
    play.log(SaveRolled(who=who(one), purpose=purpose, roll=rolled, needed=dc, secret=secret))
    return rolled is not None and rolled.total >= dc


def _keep_concentrating(play: Play, one: Combatant, damage: int) -> None:
    """On a power that they sustain, or on whatever the GM has marked with the condition."""
    power = uses.sustained_by(play.fight, one)
    if not (power or one.condition(_CONCENTRATING)):
        return
    throw, purpose = saving_throw(play.fight, one, "con"), f"to keep up {power or 'their spell'}"
    if not roll_save(play, one, throw, max(10, damage // 2), purpose):
        uses.let_go(play, one.id)
        _stop_concentrating(play, one)


def _stop_concentrating(play: Play, one: Combatant) -> None:
    if held := play[one.id].condition(_CONCENTRATING):
        changes.end_condition(play, one.id, held, "unsustained")


def _forget_death_saves(play: Play, one: Combatant) -> None:
    counters = one.counters
    for tally in (SUCCESSES, FAILURES):
        counters = counters.minus(exactly(tally, counters) or tally)
    if counters != one.counters or one.due:
        play.update(one.id, counters=counters, due=())


def _count(play: Play, one_id: int, counter: str, more: int) -> None:
    marks.count(play, (one_id,), counter, min(more, 3 - play[one_id].counter(counter)))


def _settle_death_saves(play: Play, one: Combatant) -> None:
    """Whether the dice made the tally, or the GM did by hand."""
    if one.counter(FAILURES) >= 3:
        changes.die(play, one.id)
        return
    was = play.before.combatants.get(one.id)
    if one.counter(SUCCESSES) >= 3 and not one.condition(STABLE):
        if was and was.condition(STABLE):  # the GM has cleared it
            _forget_death_saves(play, one)
        else:
            changes.begin_condition(play, one.id, Condition(name=STABLE))
    if play[one.id].condition(STABLE) and (one.counter(SUCCESSES), one.counter(FAILURES)) != (3, 0):
        # A condition ends with the fight, so the tally is what says that they are stable.
        _forget_death_saves(play, play[one.id])
        play.update(one.id, counters=play[one.id].counters.plus(SUCCESSES, 3))


def _after_damage(play: Play, before: Combatant, logged: int) -> None:
    """A blow of several types is one blow here."""
    one, full = play[before.id], before.sheet.stamina or 0
    blows = [event.blow for event in play.events[logged:] if isinstance(event, Harmed)]
    damage = sum(blow.result.stress for blow in blows)
    if not damage or one.dead or one.sheet.object:
        return
    past_zero = damage - before.temp - (before.stamina or 0)
    if not _has_fallen(one):
        _keep_concentrating(play, one, damage)
    elif not _makes_death_saves(one):
        changes.die(play, one.id)
    elif past_zero >= full:
        play.log(Slain(who=who(one), outright=True, why=f"{past_zero} damage is left over at 0"))
        changes.die(play, one.id)
    elif _has_fallen(before) and past_zero > 0:
        if stable := one.condition(STABLE):
            changes.end_condition(play, one.id, stable, "cleared")
            _forget_death_saves(play, play[one.id])
        _count(play, one.id, FAILURES, 2 if blows[0].result.crit else 1)


def _times(play: Play, kind: type[ConditionBegan | ConditionEnded], one: int, name: str) -> int:
    """How often that has happened to their condition in this step."""
    events = (event for event in play.events if isinstance(event, kind) and event.who.id == one)
    return sum(fold(event.name) == fold(name) for event in events)


def _settle_exhaustion(play: Play, one_id: int) -> None:
    """Putting it on adds a level, and ending it takes one off. It stays while any are left."""
    was = play.before.combatants.get(one_id) or play[one_id]
    began, ended = (
        _times(play, kind, one_id, EXHAUSTION) for kind in (ConditionBegan, ConditionEnded)
    )
    level, held = play[one_id].counter(EXHAUSTION), play[one_id].condition(EXHAUSTION)
    wanted = was.counter(EXHAUSTION) + began - ended if began or ended else level
    is_revived = was.dead and not play[one_id].dead
    wanted = max(0, min(wanted, _DEADLY_EXHAUSTION - is_revived))
    if held and not (wanted or was.counter(EXHAUSTION)):  # a file gave only the condition
        wanted = 1
    if wanted != level:
        marks.count(play, (one_id,), EXHAUSTION, wanted - level)
    if bool(held) != (wanted > 0):
        label = Condition(name=EXHAUSTION.lower()).defined_by(play.fight.setup)
        others = tuple(one for one in play[one_id].conditions if one is not held)
        play.update(one_id, conditions=others if held else (*others, label))


def _let_expire(play: Play, one: Combatant, name: str) -> None:
    """For a stock condition whose length the rules give."""
    if held_among(play.fight, one, name) and (held := one.condition(name)):
        changes.end_condition(play, one.id, held, "expired")


def _keep_to_one_spell(play: Play, one: Combatant) -> None:
    if one.condition(_CONCENTRATING) and uses.sustained_by(play.fight, one):
        if _times(play, ConditionBegan, one.id, _CONCENTRATING):
            uses.let_go(play, one.id)
        else:
            _stop_concentrating(play, one)


class HitPoints(HarmModel):
    harms_the_fallen = True
    heals_the_dead = False
    open_counters = (SUCCESSES, FAILURES)

    def rule_for(self, target: Combatant, kind: str, options: Mapping[str, Any]) -> HarmRule:
        rule = harm_rule(target, kind, vulnerable=False)
        is_mundane = covering(kind, [PHYSICAL]) and not options.get("magical")
        if is_mundane and target.sheet.nonmagical == "immune":
            rule = rule._replace(blocked="immune")
        elif is_mundane and target.sheet.nonmagical and not rule.halvings:
            rule = rule._replace(halvings=("nonmagical",))
        return rule._replace(vulnerable=target.sheet.is_vulnerable_to(kind))

    def take_blows(self, play: Play, target: int, blows: Iterable[Blow], by: Combatant) -> None:
        before, logged = play[target], len(play.events)
        super().take_blows(play, target, blows, by)
        _after_damage(play, before, logged)
        self.after_a_change(play)  # so that the fallen fail a save that follows the blow

    def take_damage(self, play: Play, target: int, parts: harm.Parts, how: harm.Dealt) -> None:
        if how.crit and any(rolled.pools for rolled, _ in parts):
            raise Refusal(
                "a crit rolls its dice twice: give the total, or leave out crit and double them"
            )
        before, logged = play[target], len(play.events)
        passing = how._replace(options={**how.options, "magical": True})
        for rolled, kind in parts:  # plain physical damage names no weapon, so it is never mundane
            super().take_damage(
                play, target, [(rolled, kind)], passing if kind == PHYSICAL else how
            )
        _after_damage(play, before, logged)

    def after_a_change(self, play: Play) -> None:
        """A hero is unconscious for just as long as they lie at 0, however they came to."""
        lineup = play.fight.combatants.lineup
        for one_id in play.before.combatants.lineup.out.keys() - lineup.out.keys():
            if one_id in play.fight.combatants:
                _forget_death_saves(play, play[one_id])
        if play.fight.clock.begun and not play.before.clock.begun:
            # Until now, a new Initiative could have given them their lost turn to lose again.
            for one_id in play.before.clock.turns_taken.keys() & lineup.afflicted.keys():
                _let_expire(play, play[one_id], "surprised")
        counted = (one.id for one in play.fight.combatants.values() if one.counters)
        for one_id in sorted({*lineup.out, *lineup.afflicted, *counted}):
            _keep_to_one_spell(play, play[one_id])
            _settle_exhaustion(play, one_id)
            one = play[one_id]
            held = one.condition(_FALLEN.name)
            if not one.is_able:
                _stop_concentrating(play, one)
            if one.counter(EXHAUSTION) >= _DEADLY_EXHAUSTION and not one.dead:
                changes.die(play, one.id)
            elif _has_fallen(one) and _makes_death_saves(one):
                if not (held and held.own == _FALLEN.own):
                    changes.begin_condition(play, one.id, _FALLEN)
                _settle_death_saves(play, play[one.id])
            elif held and held.own == _FALLEN.own:
                kept = (other for other in one.conditions if other.name not in (held.name, STABLE))
                _forget_death_saves(play, play.update(one.id, conditions=tuple(kept)))
                if not (one.out or one.condition("prone")):  # they wake where they fell
                    apply_condition(play, (one.id,), "prone", Duration())

    def as_time_passes(self, play: Play, news: News, whose_turn: int) -> None:
        fight = play.fight
        if news == "round" and not order_of(fight).has_slots:
            # The other orders give the fallen no turn, so each round stands for one.
            for one_id in fight.combatants.lineup.out:
                self._end_a_turn(play, one_id)
                self._start_a_turn(play, one_id)
        elif news == "start" and whose_turn in fight.combatants:
            self._start_a_turn(play, whose_turn)
        elif news == "end" and whose_turn in fight.combatants:
            self._end_a_turn(play, whose_turn)

    def _start_a_turn(self, play: Play, one_id: int) -> None:
        dodge = play[one_id].condition("dodging")
        if dodge and not (dodge.ends or dodge.turns):
            _let_expire(play, play[one_id], dodge.name)
        if _is_dying(play[one_id]):
            play.update(one_id, due=(_DEATH_SAVE,))

    def _end_a_turn(self, play: Play, one_id: int) -> None:
        if play[one_id].due and _is_dying(play[one_id]):  # nobody rolled it
            self.make_due_roll(play, one_id, _DEATH_SAVE.name)
        one = play[one_id]
        if play.fight.clock.begun:
            _let_expire(play, one, "surprised")
        for held in one.conditions:
            if not held.resave:
                continue
            throw = saving_throw(play.fight, one, held.resave.ability)
            if roll_save(play, one, throw, held.resave.dc, f"to end {held.name}"):
                changes.end_condition(play, one_id, held, "saved")

    def rolls_while_out(self, one: Combatant) -> bool:
        return _is_dying(one)

    def due_roll(self, fight: Fight, one: Combatant) -> tuple[str, bool]:
        return "", True

    def make_due_roll(
        self,
        play: Play,
        name: int,
        roll_name: str,
        total: int | None = None,
        ask: bool = False,
        waive: bool = False,
    ) -> None:
        one = play[name]
        if roll_name != _DEATH_SAVE.name or not _is_dying(one):
            raise Refusal(f"no {roll_name} Roll is due for {one.name}, who is not dying")
        if total is not None and not 1 <= total <= 20:
            raise Refusal(f"a death save is a bare d20, which has no face {total}")
        rolled = Hand(play, name, "death save").check(RollPlan((_DEATH_DC if waive else total,)))
        assert isinstance(rolled, RollResult)
        play.update(name, due=())
        play.log(SaveRolled(who=who(one), purpose="against death", roll=rolled, needed=_DEATH_DC))
        if rolled.total == 20:
            changes.get_up(play, name, 1)
        elif rolled.total >= _DEATH_DC:
            _count(play, name, SUCCESSES, 1)
        else:
            _count(play, name, FAILURES, 2 if rolled.total == 1 else 1)
        self.after_a_change(play)


HIT_POINTS = HitPoints()
