"""What can happen to a combatant: one function for each kind of change.

Each makes its change and logs its event. The event takes its cause from the step: see
`Play.caused_by`. Whether the rules allow the change is for the caller to decide.
"""

from collections.abc import Iterable
from typing import Literal

from core.dice.rolling import Rolled
from core.frozen import FrozenMap
from core.model import events
from core.model.arrival_times import GONE
from core.model.combatant import Combatant, Condition
from core.model.events import StatusChanged, who
from core.model.fields import Stance
from core.model.results import Blow
from core.model.wounds import as_felt_by
from core.play import Play

DRAMA_POINTS = "Drama Points"


def log_in_its_terms(play: Play, event: events.Event) -> None:
    """For one that speaks of Stamina, Stress or Defense, which a game may call otherwise."""
    traits = play.fight.setup.resolution
    play.log(event.but(terms=traits.name) if traits.terms or traits.words else event)


# Stamina and Armor.


def damage(
    play: Play, one_id: int, blow: Blow, by: Combatant | None = None, cause: str = ""
) -> None:
    """`cause` is the name of the condition, for ongoing damage."""
    one, rule, result = play[one_id], blow.rule, blow.result
    striker = who(by) if by else None
    log_in_its_terms(
        play,
        events.Harmed(who=who(one), by=striker, blow=blow, full=one.sheet.stamina, cause=cause),
    )
    if not result.stress or rule.stamina is None:
        return
    if wear := rule.armor - result.armor_after:
        one = _worn_down(one, rule.armor_type or rule.type, wear)
    lost = blow.stamina_lost
    temp = one.temp - blow.temp_lost if one.temp else 0
    play.put(one.but(stress=one.stress + lost, temp=temp))
    if lost == rule.stamina and not one.out:
        go_out(play, one_id)


def _worn_down(one: Combatant, kind: str, wear: int) -> Combatant:
    """The Armor that conditions give goes first."""
    for held in one.conditions:
        if taken := min(wear, held.armor_left.get(kind, 0)):
            worn = held.worn.plus(kind, held.worn.get(kind, 0) + taken)
            one = one.with_condition(held.but(worn=worn))
            wear -= taken
    if not wear:
        return one
    return one.but(armor=one.armor.plus(kind, one.armor[kind] - wear))


def heal(
    play: Play, one_id: int, rolled: Rolled, by: Combatant | None = None, cause: str = ""
) -> None:
    """Someone who had no Stamina left gets up, unless they are dead."""
    one, healer = play[one_id], who(by) if by else None
    before, full = one.stamina or 0, one.sheet.stamina or 0
    after = min(full, before + max(0, rolled.total))
    play.update(one_id, stress=full - after)
    log_in_its_terms(
        play,
        events.Healed(
            who=who(one), rolled=rolled, before=before, after=after, by=healer, cause=cause
        ),
    )
    if before == 0 < after and not one.dead:
        get_up(play, one_id, after)


def give_temp(play: Play, one_id: int, rolled: Rolled, by: Combatant | None = None) -> None:
    """Temporary Stamina does not add up: the higher amount stays."""
    one, giver = play[one_id], who(by) if by else None
    after = max(one.temp, rolled.total)
    play.update(one_id, temp=after)
    log_in_its_terms(
        play,
        events.Healed(
            who=who(one), rolled=rolled, before=one.temp, after=after, by=giver, temporary=True
        ),
    )


def return_armor(
    play: Play, one_id: int, amount: int | None = None, *, regenerated: bool = False
) -> bool:
    """Returns that much Armor of each type, or all of it. Says whether any was missing."""
    one = play[one_id]
    restored = FrozenMap(
        (kind, full if amount is None else min(full, one.armor[kind] + amount))
        for kind, full in one.sheet.armor.items()
    )
    changes = tuple(
        (kind, one.armor[kind], now) for kind, now in restored.items() if now != one.armor[kind]
    )
    if changes:
        play.update(one_id, armor=restored)
        play.log(events.ArmorReturned(who=who(one), changes=changes, regenerated=regenerated))
    return bool(changes)


# Going down, and getting up.


def go_out(play: Play, one_id: int) -> None:
    one = play.update(one_id, out=True)
    play.log(StatusChanged(who=who(one), status="out"))


def die(play: Play, one_id: int) -> None:
    one = play.update(one_id, out=True, dead=True, due=())
    play.log(StatusChanged(who=who(one), status="dead"))


def get_up(
    play: Play, one_id: int, stamina: int, how: Literal["awake", "second-wind"] = "awake"
) -> None:
    """With that much Stamina, and at least 1."""
    one = play[one_id]
    full = one.sheet.stamina
    stress = one.stress if full is None else full - min(full, max(1, stamina))
    one = play.update(one_id, out=False, dead=False, stress=stress)
    log_in_its_terms(play, StatusChanged(who=who(one), status=how, stamina=one.stamina))


# Conditions.


def begin_condition(
    play: Play,
    one_id: int,
    condition: Condition,
    by: Combatant | None = None,
    longer: events.Longer = "",
) -> None:
    """One of the same name keeps its place and spelling, and is otherwise replaced."""
    one, setup, clock = play[one_id], play.fight.setup, play.fight.clock
    condition, ends = condition.defined_by(setup), condition.ends
    if play.secret and not (by and by.hidden):  # a hidden one's is kept back until they are seen
        condition = condition.but(secret=True)
    if held := one.condition(condition.name):
        condition = condition.but(name=held.name)
        play.put(one.with_condition(condition))
    else:
        play.update(one_id, conditions=(*one.conditions, condition))
    log_in_its_terms(
        play,
        events.ConditionBegan(
            who=who(one),
            name=condition.name,
            side=condition.side,
            ends=ends,
            anchor=play.fight.anchor_name(ends),
            by=who(by) if by else None,
            turns=condition.turns,
            does=condition.does and as_felt_by(setup, one, condition.does),
            resave=condition.resave,
            secret=condition.secret or bool(by and by.hidden),
            longer=longer,
            ends_with_this_turn=bool(ends and ends.kind == "end" and ends.at == clock.active),
        ),
    )


def end_condition(play: Play, one_id: int, condition: Condition, why: events.Ending) -> None:
    kept = tuple(held for held in play[one_id].conditions if held.name != condition.name)
    one = play.update(one_id, conditions=kept)
    play.log(
        events.ConditionEnded(
            who=who(one),
            name=condition.name,
            why=why,
            armor_lost=sum(condition.armor_left.values()),
            secret=condition.secret,
        )
    )


# What they hold, and how they stand.


def set_counter(
    play: Play, one_id: int, name: str, total: int, by: Combatant | None = None, cause: str = ""
) -> None:
    one = play[one_id]
    before, source = one.counters.get(name, 0), who(by) if by else None
    play.update(one_id, counters=one.counters.plus(name, total))
    play.log(
        events.Counted(
            who=who(one), counter=name, before=before, after=total, by=source, cause=cause
        )
    )


def set_drama(play: Play, one_id: int, total: int) -> None:
    one = play[one_id]
    play.update(one_id, drama=total)
    play.log(events.Counted(who=who(one), counter=DRAMA_POINTS, before=one.drama, after=total))


def spend_drama(play: Play, one_id: int, purpose: str) -> None:
    one = play.update(one_id, drama=play[one_id].drama - 1)
    play.log(events.Spent(who=who(one), resource="drama", purpose=purpose, left=one.drama))


def recharge(play: Play, one_id: int, name: str) -> None:
    """That attack or power is ready again."""
    one = play.update(one_id, ready_at=play[one_id].ready_at.minus(name))
    play.log(events.Recharged(who=who(one), power=name))


def take_stance(play: Play, one_id: int, stance: Stance, *, out_of_turn: bool) -> None:
    one = play.update(one_id, stance=stance)
    play.log(events.StanceTaken(who=who(one), stance=stance, out_of_turn=out_of_turn))


# Coming and going.


def hide(play: Play, one_id: int, *, until_acts: bool) -> None:
    was_seen = play[one_id].was_seen or not play[one_id].hidden
    one = play.update(one_id, hidden="until-acts" if until_acts else True, was_seen=was_seen)
    play.log(StatusChanged(who=who(one), status="lurking" if until_acts else "hidden"))


def join(play: Play, one_id: int) -> None:
    """For a newcomer or an arrival, once they have been given their id and their name."""
    one = play[one_id]
    log_in_its_terms(play, StatusChanged(who=who(one), status="joined", stamina=one.stamina))


def leave(play: Play, ids: Iterable[int]) -> None:
    """They are no longer in the fight, nor waiting to be."""
    fight, gone = play.fight, [play[one_id] for one_id in ids]
    everyone = dict(fight.with_waiting().combatants)
    for one in gone:
        everyone.pop(one.id, None)
        play.log(StatusChanged(who=who(one), status="left"))
    unseen = (*fight.roll_call.left_hidden, *(one.id for one in gone if one.hidden))
    roll_call = fight.roll_call.but(left_hidden=unseen)
    play.fight = fight.with_cast(everyone.values()).but(roll_call=roll_call)


def move(play: Play, ids: Iterable[int], place: str) -> None:
    for one_id in ids:
        play.log(events.Moved(who=who(play.update(one_id, place=place)), place=place))


def _with_arrival(play: Play, one: Combatant) -> None:
    play.fight = play.fight.with_cast(
        {**play.fight.with_waiting().combatants, one.id: one}.values()
    )


def leave_the_scene(play: Play, one_id: int, how: Literal["fled", "rescued"]) -> None:
    one, time = play[one_id], next(time for time, word in GONE.items() if word == how)
    play.log(StatusChanged(who=who(one), status=how))
    own = tuple(held for held in one.conditions if not held.aura)
    _with_arrival(
        play, one.but(arrives=time, conditions=own, was_seen=one.was_seen or not one.hidden)
    )


def come_back(play: Play, one_id: int, ap: int) -> None:
    one = play[one_id].but(arrives=None, ap=max(ap, play[one_id].ap))
    _with_arrival(play, one)
    play.log(StatusChanged(who=who(one), status="returned"))
