"""Conditions, mind control and reminders: all that can last a while."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from core import changes
from core.dice.distribution import distribution
from core.dice.notation import parse_dice
from core.errors import Refusal
from core.model import events
from core.model.combatant import (
    CONTROLLED,
    EDGES_OF_A_TURN,
    GRAPPLED,
    SUMMONS,
    Combatant,
    Condition,
    Moment,
    Resave,
)
from core.model.effects import NO_EFFECTS, Effects
from core.model.events import ConditionResisted, Reminded
from core.model.fight import Fight, Reminder
from core.model.sheet import condition_name
from core.model.usable import ALL, Attack, Usable
from core.model.wounds import Levels
from core.names import exactly, find
from core.play import Play
from core.rules.cast import meet_side
from core.rules.harm import takes_wounds
from core.text import fold, listed, quoted
from core.turns import picks
from core.turns.orders import order_of

_A_LONG_FIGHT = 12  # rounds
_HIGHEST_LIKELY_SLOT = 30


class Duration(NamedTuple):
    length: int | None = None  # in rounds or AP
    until: Moment | None = None
    turns: int | None = None  # of the bearer's
    rounds: int | None = None  # under any turn order
    save: int | Resave | None = None  # what a bare d20 must reach, or a saving throw
    sustained: str = ""  # the name of the power


def written_duration(fight: Fight, usable: Usable, user: Combatant, target: Combatant) -> Duration:
    """The duration that an attack or a power gives to the condition that it inflicts."""
    sustained = usable.name if usable.sustained else ""
    duration = Duration(
        usable.length, None, usable.turns, usable.rounds, usable.save_ends, sustained
    )
    if usable.until == "save" and isinstance(usable, Attack):
        return duration._replace(save=Resave(str(usable.save), usable.dc or 0))
    if not usable.until:
        return duration
    edge, _, name = usable.until.partition(":")
    anchor = {"": user, "self": user, "user": user, "target": target}.get(fold(name))
    anchor = anchor or fight.by_name()[find(name, f"combatant for {usable.name}", fight.by_name())]
    return duration._replace(until=Moment(kind=EDGES_OF_A_TURN[edge], at=anchor.id))


def _as_things_stand(play: Play, moment: Moment) -> Moment:
    """Unless it is their turn now, the end of their next turn is the first end to come."""
    order = order_of(play.fight)
    if moment.kind != "next" or order.active(play.fight) == moment.at:
        return moment
    return moment if order.is_mid_turn(play, moment.at) else moment.but(kind="end")


def _ending(play: Play, duration: Duration) -> Moment | None:
    if duration.length is not None and duration.until is not None:
        raise Refusal("give for= or until=, not both")
    if duration.turns and (duration.length or duration.until):
        raise Refusal("give turns= by itself, without for= or until=")
    if duration.rounds and (duration.length or duration.until or duration.turns):
        raise Refusal("give rounds= by itself, without for=, turns= or until=")
    order = order_of(play.fight)
    order.catch_up(play)
    length = duration.length
    if duration.rounds:
        length = duration.rounds * order.round_length(play.fight)
    if length is None:
        return duration.until and _as_things_stand(play, duration.until)
    return order.moment(order.time(play.before) + length)


def timed(play: Play, bearer: int, name: str, duration: Duration) -> Condition:
    """The condition, lasting exactly as long as the duration says."""
    ends, turns = _ending(play, duration), duration.turns or 0
    in_own_turn = turns > 0 and order_of(play.fight).is_mid_turn(play, bearer)
    return Condition(
        name=condition_name(name),
        ends=ends,
        turns=turns,
        in_own_turn=in_own_turn,
        sustained=duration.sustained,
        resave=duration.save if isinstance(duration.save, Resave) else None,
    )


def _extended_to_take_effect(play: Play, bearer: Combatant, condition: Condition) -> Condition:
    """Made longer, if it could end before it has done anything."""
    fight, order, does = play.fight, order_of(play.fight), condition.effects
    if does.skip and bearer.can_act:
        condition = _extended_to_cost_a_turn(play, bearer, condition)
    if does.damage or does.heal or does.injuries:
        return _extended_to_tick_once(play, bearer, condition)
    next_round = order.next_round(fight)
    if not does.skip and order.is_last_turn(fight) and condition.ends == order.moment(next_round):
        return condition.but(ends=order.moment(next_round + order.round_length(fight)))
    return condition


def _extended_to_cost_a_turn(play: Play, bearer: Combatant, condition: Condition) -> Condition:
    order, ends = order_of(play.fight), condition.ends
    if ends is None:
        return condition
    one_turn = condition.but(turns=1, in_own_turn=order.is_mid_turn(play, bearer.id))
    if ends.is_of_a_turn:  # there is no telling whose turn will come first
        return one_turn
    if order.time_of_turn(play.fight, bearer, 1) >= ends.at:
        return one_turn.but(ends=None)
    return condition


def _extended_to_tick_once(play: Play, bearer: Combatant, condition: Condition) -> Condition:
    order = order_of(play.fight)
    tick = order.next_round(play.fight)
    times = [when(play, condition.ends)] if condition.ends else []
    if condition.turns:
        times.append(order.time_of_turn(play.fight, bearer, condition.turns))
    if times and max(times) < tick:
        return condition.but(ends=order.moment(tick))
    return condition


def _check_it_can_harm(play: Play, who: tuple[int, ...], condition: Condition) -> None:
    """Against a Wound Level each tick is a hit by itself, so small ones never add up."""
    does = condition.defined_by(play.fight.setup).effects
    bearers = [play[one] for one in who]
    if (
        not does.damage
        or does.injuries
        or not all(takes_wounds(play.fight, one) for one in bearers)
    ):
        return
    needed = min(Levels.of(one.sheet.wound_level or 0).injury for one in bearers)
    if max(distribution(parse_dice(does.damage).root)) < needed:
        play.break_rule(
            f"{condition.name} could never harm {listed(one.name for one in bearers)}, since an "
            f"Injury takes {needed} LoS at once: give injuries=1, or damage={needed}"
        )


def put_on(
    play: Play, bearer: int, new: Condition, by: Combatant | None = None, longer: events.Longer = ""
) -> None:
    """If they already have one of that name, the two are merged."""
    held, condition = play[bearer].condition(new.name), new
    if held and not held.aura:
        condition = merged(play, held, new)
        longer = "held" if _length(condition) != _length(new) else ""
    changes.begin_condition(play, bearer, condition, by, longer)


def _length(condition: Condition) -> tuple[object, ...]:
    return condition.ends, condition.turns, condition.resave


def _hidden_actor(play: Play) -> Combatant | None:
    """What is typed in a turn for which a hidden one was picked is their doing, and secret."""
    clock = play.fight.clock
    if clock.budgets and clock.active is not None and play[clock.active].hidden:
        return play[clock.active]
    return None


def apply_condition(
    play: Play,
    who: tuple[int, ...],
    name: str,
    duration: Duration,
    by: Combatant | None = None,
    own: Effects | None = None,
    secret: bool = False,
    ranged: bool = False,
) -> None:
    """`own` is what it does this once, over and above its definition."""
    if by is None:
        _check_it_can_harm(play, who, Condition(name=condition_name(name), own=own))
    if isinstance(duration.save, int):
        own = (own or NO_EFFECTS).but(save=duration.save)
    grip = by is not None and not ranged and fold(name) == GRAPPLED
    source = by or _hidden_actor(play)
    for one in who:
        if shrugs_off(play[one], name) and not (play.force and by is None):
            unseen = secret or bool(source and source.hidden)
            play.log(ConditionResisted(who=events.who(play[one]), name=name, secret=unseen))
            continue
        condition = timed(play, one, name, duration)
        condition = condition.but(
            own=own, by=source.id if source else None, grip=grip, secret=secret
        )
        as_given = condition.defined_by(play.fight.setup)
        condition = _extended_to_take_effect(play, play[one], as_given)
        longer: events.Longer = "extended" if condition != as_given else ""
        if held := play[one].condition(name):
            # Putting `controlled` on again changes how long it lasts, and not who picks them.
            condition = condition.but(side=held.side)
        # An attack or a power that is forced is forced for some other reason.
        if held and play.force and by is None:
            play.break_rule(f"{play[one].name} has {held.name} already, and it is replaced")
            changes.begin_condition(play, one, condition, source)
        else:
            put_on(play, one, condition, source, longer)


def shrugs_off(target: Combatant, name: str) -> bool:
    """A condition's name may stand among the things that someone is immune to."""
    return exactly(name, target.immune) is not None


def clear_among(play: Play, bearer: int, names: Sequence[str]) -> None:
    """`all` is every one but an aura's, and the one that keeps a summons here."""
    for held in play[bearer].conditions:
        is_among_all = ALL in names and held.name != SUMMONS
        if (is_among_all or exactly(held.name, names)) and not held.aura:
            changes.end_condition(play, bearer, held, "cleared")


def clear(play: Play, who: tuple[int, ...], name: str) -> None:
    held = dict.fromkeys(condition.name for one in who for condition in play[one].conditions)
    if not held:
        raise Refusal(f"{listed(play[one].name for one in who)}: no conditions to clear")
    if fold(name) == ALL and not exactly(name, held):
        for one in who:
            clear_among(play, one, [ALL])
        return
    name = find(name, "condition", held)
    for one in who:
        if condition := play[one].condition(name):
            if condition.aura:
                raise Refusal(
                    f"{play[one].name} is {name} for as long as {condition.aura} reaches them"
                )
            changes.end_condition(play, one, condition, "cleared")


def control(play: Play, name: int, side: str, duration: Duration) -> None:
    one = play[name]
    if side == one.side:
        if not (held := one.condition(CONTROLLED)):
            raise Refusal(f"{one.name} is already with {side}")
        changes.end_condition(play, name, held, "cleared")
        return
    meet_side(play, side)
    if not order_of(play.fight).is_mid_turn(play, name):
        picks.leave_the_squads_turn(play, name)
    source = _hidden_actor(play)
    controlled = timed(play, name, CONTROLLED, duration)
    controlled = controlled.but(side=side, by=source.id if source else None)
    changes.begin_condition(play, name, _extended_to_take_effect(play, one, controlled), source)


def remind(
    play: Play,
    text: str,
    at: int | None = None,
    after: int | None = None,
    when: Moment | None = None,
    every: int | None = None,
    slot: int | None = None,
) -> None:
    if sum(timing is not None for timing in (at, after, when)) > 1:
        raise Refusal("give one of at=, in= and when=")
    if when and every not in (None, 1):
        raise Refusal("with when=, a reminder repeats on each of those turns: give every=1")
    order = order_of(play.fight)
    order.catch_up(play)
    time = order.time(play.fight)
    count = play.fight.clock.count
    if slot is not None and (when or not order.has_slots):
        raise Refusal("slot= is a place in the order of Initiative, and goes without when=")
    if slot is not None and not (at or after):
        is_to_come = count is None or slot <= count or play.fight.is_draft
        at, every = time if is_to_come else time + 1, every or 1
    elif at is not None and at <= time:
        raise Refusal(f"at={at} is not in the future: it is now {order.unit} {time}")
    elif at and order.has_slots and not slot and time + _A_LONG_FIGHT <= at <= _HIGHEST_LIKELY_SLOT:
        problem = f"at={at} is round {at}; for a place in the order, write slot={at}"
        play.break_rule(problem, word=f"at={at}", instead=f"slot={at}")
    when = when and _as_things_stand(play, when)
    due = when or order.moment(at or time + (after or every or order.round_length(play.fight)))
    reminder = Reminder(text=text, due=due, every=every or 0, slot=slot)
    play.fight = play.fight.but(reminders=(*play.fight.reminders, reminder))
    anchor = play.fight.anchor_name(due)
    play.log(
        Reminded(text=text, change="set", due=due, anchor=anchor, every=reminder.every, slot=slot)
    )


def forget(play: Play, text: str) -> None:
    reminders = play.fight.reminders
    if not reminders:
        raise Refusal(f"there are no reminders, so none matches {quoted(text)}")
    text = find(text, "reminder", dict.fromkeys(reminder.text for reminder in reminders))
    play.fight = play.fight.but(reminders=tuple(kept for kept in reminders if kept.text != text))
    play.log(Reminded(text=text, change="dropped"))


# Putting a condition on someone who has it: the stronger effect and the later end stand.


# About what each is worth on a d20, to compare it with a plain number.
_EDGE_WORTH = {"advantage": 3.3, "disadvantage": 3.3, "boost": 2.5, "decrease": 2.5}


@lru_cache(maxsize=1024)
def mean_of(amount: str) -> float:
    weights = distribution(parse_dice(amount).root)
    return sum(max(0, total) * ways for total, ways in weights.items()) / sum(weights.values())


def when(play: Play, moment: Moment) -> float:
    """The earliest that it can come. A turn counts as just after its round or AP begins."""
    if not moment.is_of_a_turn:
        return moment.at
    order = order_of(play.fight)
    if moment.kind == "end" and order.is_mid_turn(play, moment.at):
        return order.reached(play.fight) + 0.5
    return order.time_of_turn(play.fight, play[moment.at], 1) + 0.5


def _strength(effects: Effects, field: str) -> float:
    value = getattr(effects, field)
    if value is None:
        return -1
    if field in ("damage", "heal"):
        return mean_of(value)
    if field == "move":
        return not value
    if field == "armor":
        return float(sum(value.values()))
    if isinstance(value, tuple):
        return len(value)
    if isinstance(value, int):
        return abs(value)
    return _EDGE_WORTH.get(value, 0)


def _stronger(held: Condition, new: Condition) -> Effects | None:
    """Each field is taken from the stronger use, so what neither gave follows the definition."""
    held_own, new_own = held.own or NO_EFFECTS, new.own or NO_EFFECTS
    kept: dict[str, Any] = {}
    for field in Effects.model_fields:
        if field in ("resist", "immune"):
            if getattr(held_own, field):
                both = (*getattr(held.effects, field), *getattr(new.effects, field))
                kept[field] = tuple(dict.fromkeys(both))
            continue
        measure = "damage" if field == "type" else field
        if _strength(held.effects, measure) > _strength(new.effects, measure):
            kept[field] = getattr(held_own, field)
    own = new_own.but(**kept)
    return None if own == NO_EFFECTS else own


def _lasts_for_ever(condition: Condition) -> bool:
    return not (condition.ends or condition.turns)


def merged(play: Play, held: Condition, new: Condition) -> Condition:
    """One that has both a number of turns and an end lasts until both are over."""
    both = new.but(own=_stronger(held, new), secret=held.secret or new.secret)
    if not held.resave:
        both = both.but(resave=None)
    if not held.sustained:
        both = both.but(sustained="")
    if new.by is None:
        both = both.but(by=held.by, grip=held.grip)
    if _lasts_for_ever(held) or _lasts_for_ever(new):
        return both.but(ends=None, turns=0, in_own_turn=False)
    if held.ends and not (new.ends and when(play, new.ends) >= when(play, held.ends)):
        both = both.but(ends=held.ends)
    if held.turns + held.in_own_turn > new.turns + new.in_own_turn:
        both = both.but(turns=held.turns, in_own_turn=held.in_own_turn)
    return both
