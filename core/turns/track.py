"""The Combat Track: whoever has spent the fewest Action Points acts."""

from core import limits
from core.dice.notation import Formula, parse_dice
from core.errors import Refusal
from core.model.actions import AIM, BLOCK, DODGE, MOST_AP, TrackAction, find_action
from core.model.combatant import Combatant, Condition, Moment
from core.model.events import Acted, TurnChanged, who
from core.model.fields import bounded
from core.model.fight import Fight
from core.model.setup import HouseRules
from core.model.wounds import less_injuries
from core.play import Play
from core.turns import timers
from core.turns.protocol import NO_COST, Cost, Standing
from core.turns.timers import begin_aiming, holds, next_arrival, regenerate, someone_will_act

RECENT_ACTIONS = 6
LOST_TURN_AP = 3
_MOST_LOST_TURNS = 2000  # in one step
_MOVING = (
    "Charge",
    "Defensive Disengage",
    "Disengage",
    "Drag",
    "Draw & Move",
    "Hit & Run",
    "Move",
    "Run",
    "Run & Gun",
)


def _sort_key(one: Combatant) -> tuple[int, int, int]:
    return one.ap, -(one.initiative or 0), one.id


class _LastOrder:
    """One step asks for the order many times, and mostly of the very same combatants."""

    known: tuple[object, list[Combatant]] = (None, [])


def in_order(fight: Fight) -> list[Combatant]:
    everyone = fight.combatants
    those, order = _LastOrder.known
    if those is not everyone:
        order = sorted(map(everyone.__getitem__, everyone.lineup.acting), key=_sort_key)
        _LastOrder.known = everyone, order
    return order.copy()


def now(fight: Fight) -> int:
    order = in_order(fight)
    return order[0].ap if order else fight.clock.now


def acting_before(fight: Fight, actor: Combatant, ap: int) -> list[Combatant]:
    """Who would go before the actor's next turn, were they to spend that much."""
    landed = actor.but(ap=actor.ap + ap)
    order = in_order(fight.but(combatants=fight.combatants.plus(actor.id, landed)))
    return order[: order.index(landed)] if landed.can_act else order


def reaction_fault(
    defender: Combatant, action: str, *, ranged: bool, thrown: bool = False
) -> str | None:
    if defender.why_unable:
        return f"{defender.name} is {defender.why_unable} and cannot react"
    if ranged and action == DODGE and not thrown:
        return "a ranged attack cannot be dodged"
    if ranged and action == BLOCK and not defender.sheet.shield:
        return f"{defender.name} needs a shield to block a ranged attack"
    return None


def _pay(play: Play, payer: int, action: TrackAction, *, reaction: bool = False) -> None:
    if action.name in _MOVING and (reason := play[payer].why_no_move):
        play.break_rule(reason)
    one = play.update(payer, ap=bounded(play[payer].ap + action.ap))
    play.log(Acted(who=who(one), action=action.name, cost=action.ap, ap=one.ap, reaction=reaction))
    clock = play.fight.clock
    recent = clock.recent_actions
    if action.name:
        recent = tuple(dict.fromkeys((action.name, *recent)))[:RECENT_ACTIONS]
    if recent != clock.recent_actions or not clock.begun:
        play.set_clock(recent_actions=recent, begun=True)
    play.time_moved = True


def _round_at(fight: Fight, ap: int) -> int:
    return ap // fight.setup.house_rules.ap_per_round + 1


def _run_clock_to(play: Play, time: int) -> None:
    """Moves the clock to that AP, and lets everything happen that comes due on the way."""
    clock, ap_per_round = play.fight.clock, play.fight.setup.house_rules.ap_per_round
    last = _round_at(play.fight, time)
    if last > clock.round:
        play.set_clock(round=last)
        regenerate(play, last - clock.round)
    for number in range(clock.round, last)[: limits.ROUNDS_A_STEP]:
        afflicted = play.fight.combatants.afflicted()
        is_timed = any(held.does or held.turns for one in afflicted for held in one.conditions)
        if is_timed or play.fight.combatants.lineup.watched:
            # What ends on the very AP that begins the round still ticks in it.
            timers.end_conditions_due(play, number * ap_per_round - 1)
            timers.count_idle_turns(play)
            play.announce("round")
    if time != play.fight.clock.now:
        play.set_clock(now=time)
    timers.time_reaches(play, time)
    play.announce("change")


def _begin_turn(play: Play, order: list[Combatant]) -> None:
    head, clock = order[0], play.fight.clock
    if timers.has_timers(play.fight):
        behind = {one.id for one in play.fight.combatants.values() if one.ap < head.ap}
        timers.passed_over(play, behind)
    # Someone who was edged out by a newcomer is still in the turn that had begun.
    started = [one.id for one in order if one.id in clock.started and one.ap == head.ap]
    begun = tuple(sorted({*started, head.id}))
    if (head.id, begun) != (clock.active, clock.started):
        play.set_clock(active=head.id, started=begun)
    if head.id not in started:
        timers.turn_edge(play, "start", head.id)


def _close_turn(play: Play, actor: int) -> None:
    play.set_clock(started=tuple(one for one in play.fight.clock.started if one != actor))


def _ends_at(condition: Condition) -> int:
    """The AP, or one that is never reached if it does not end by the clock alone."""
    ends = condition.ends
    return ends.at if ends and ends.kind == "ap" and not condition.turns else limits.NUMBER


def _lose_turn(play: Play, one: Combatant) -> None:
    held = holds(one)
    ends = [_ends_at(hold) for hold in held]
    ap = play.update(one.id, ap=min(one.ap + LOST_TURN_AP, max(*ends, one.ap + 1))).ap
    play.log(TurnChanged(who=who(one), change="lost", cause=held[0].name, ap=ap))
    _close_turn(play, one.id)
    timers.turn_edge(play, "end", one.id)


def _count_turns_given_up(play: Play, until: int) -> None:
    """For what lasts a number of turns, waiting is losing one after another."""
    for _ in range(_MOST_LOST_TURNS):
        timed = (one for one in in_order(play.fight) if any(held.turns for held in one.conditions))
        if (one := next(timed, None)) is None or one.ap >= until:
            return
        _run_clock_to(play, max(one.ap, play.fight.clock.now))
        if one.id in play.fight.combatants:
            play.update(one.id, ap=bounded(min(until, one.ap + LOST_TURN_AP)))
            _close_turn(play, one.id)
            timers.turn_edge(play, "end", one.id)


def _advance(play: Play) -> None:
    """Moves on to the next turn that can be taken, past any that are lost."""
    for _ in range(_MOST_LOST_TURNS):
        fight, order = play.fight, in_order(play.fight)
        time = order[0].ap if order else fight.clock.now
        ap_per_round = fight.setup.house_rules.ap_per_round
        if not order:
            if not someone_will_act(fight, time, ap_per_round):
                play.set_clock(active=None, started=())
                return
            _run_clock_to(play, max(time, next_arrival(fight) or 0))
            continue
        _run_clock_to(play, time)
        if play.fight.combatants is not fight.combatants:  # someone may have come, or fallen
            order = in_order(play.fight)
            if not order or order[0].ap != time:
                continue
        _begin_turn(play, order)
        head = play.fight.combatants.get(order[0].id)
        if not (head and head.can_act):  # the start of their turn has felled them
            continue
        if head.is_able or fight.is_draft or not someone_will_act(play.fight, time, ap_per_round):
            return
        _lose_turn(play, head)


class Track:
    name = "track"
    how_turns_go = "a turn ends with an attack, or with act and its AP"
    has_slots, starts_turns = False, True
    unit = "AP"
    fields: tuple[str, ...] = ("initiative", "ap", "shield")
    settings: tuple[str, ...] = ("initiative", "ap_per_round", "actions")

    def standing(self, fight: Fight) -> Standing:
        order = tuple([one.id for one in in_order(fight)])
        return Standing(active=self.active(fight), order=order, now=now(fight))

    def active(self, fight: Fight) -> int | None:
        if fight.clock.cutting_in in fight.combatants:
            return fight.clock.cutting_in
        order = in_order(fight)
        return order[0].id if order and order[0].is_able else None

    def up_next(self, fight: Fight) -> list[Combatant]:
        return in_order(fight)[:1]

    def is_acting(self, fight: Fight, one: Combatant) -> bool:
        return one.id == self.active(fight)

    def has_action(self, fight: Fight, one: Combatant) -> bool:
        return one.is_able

    def time(self, fight: Fight) -> int:
        return now(fight)

    def reached(self, fight: Fight) -> int:
        return fight.clock.now

    def is_mid_turn(self, play: Play, one: int) -> bool:
        """A turn is one action, so until that is taken it is still their next."""
        return play.acting == one

    def time_of_turn(self, fight: Fight, one: Combatant, nth: int) -> int:
        return one.ap + nth - 1  # no action costs less than 1 AP

    def next_round(self, fight: Fight) -> int:
        return fight.clock.round * self.round_length(fight)

    def is_last_turn(self, fight: Fight) -> bool:
        return False

    def pass_time(self, play: Play, until: int) -> None:
        play.time_moved = True
        _count_turns_given_up(play, until)
        for one in in_order(play.fight):
            if one.ap < until:
                play.update(one.id, ap=bounded(until))
                if one.id in play.fight.clock.started:
                    self.after_action(play, one.id)
        _run_clock_to(play, until)

    def after_edits(self, play: Play) -> None:
        was = play.before.combatants
        if was.lineup.acting is play.fight.combatants.lineup.acting:
            return
        for one_id, one in play.fight.combatants.items():
            old = was.get(one_id, one)
            if old is not one and one.can_act and not old.can_act:
                play.update(one_id, ap=max(one.ap, now(play.before)))

    def moment(self, time: int) -> Moment:
        return Moment(kind="ap", at=time)

    def round_length(self, fight: Fight) -> int:
        return fight.setup.house_rules.ap_per_round

    def initiative_roll(self, fight: Fight, one: Combatant) -> Formula | None:
        if one.sheet.object and not one.sheet.initiative:
            return None
        written = one.sheet.initiative or fight.setup.house_rules.initiative
        if not (own_dice := fight.setup.resolution.initiative):
            return parse_dice(written)
        if not one.sheet.initiative and written == HouseRules.model_fields["initiative"].default:
            written = one.sheet.pools.get("initiative", own_dice)
        return less_injuries(parse_dice(written), one)

    def entry_ap(self, fight: Fight) -> int:
        return now(fight)

    def open(self, play: Play) -> None:
        play.set_clock(round=_round_at(play.fight, now(play.fight)))
        _advance(play)

    def catch_up(self, play: Play) -> None:
        if play.time_moved or play.is_within:  # the action under way must finish first
            return
        if play.fight is not play.caught_up:
            _advance(play)
            play.caught_up = play.fight

    def act(self, play: Play, actor: int, cost: Cost) -> None:
        action = find_action(play.fight.setup.actions, *cost)
        if action.reaction and cost.ap is None:
            play.break_rule(f"{action.name} is a Defensive Action, taken with react")
        _pay(play, actor, action)
        if action.name == AIM:
            begin_aiming(play, actor, action.ap)

    def charge(self, play: Play, actor: int, cost: Cost, usual: Cost, *, in_turn: bool) -> None:
        if in_turn or cost != NO_COST:
            action, ap = (
                cost if cost.action else (usual.action, usual.ap if cost.ap is None else cost.ap)
            )
            _pay(play, actor, find_action(play.fight.setup.actions, action, ap))

    def react(
        self, play: Play, defender: int, cost: Cost, *, ranged: bool = False, thrown: bool = False
    ) -> None:
        action = find_action(play.fight.setup.actions, *cost, reaction=True)
        if action.reaction is False and cost.ap is None:
            play.break_rule(f"{action.name} is not a Defensive Action")
        if fault := reaction_fault(play[defender], action.name, ranged=ranged, thrown=thrown):
            play.break_rule(fault)
        play.update(defender, last_reaction=action.name or None)
        _pay(play, defender, action, reaction=True)
        _close_turn(play, defender)

    def after_action(self, play: Play, actor: int) -> None:
        _close_turn(play, actor)
        timers.turn_edge(play, "end", actor)

    def take_next_turn(self, play: Play) -> Combatant:
        self.catch_up(play)
        if (active := self.active(play.fight)) is None:
            raise Refusal("nobody can act")
        return play[active]

    def give_up_turn(self, play: Play) -> None:
        for one in self.up_next(play.fight):
            self.act(play, one.id, Cost(ap=MOST_AP))
            self.after_action(play, one.id)

    def leave(self, play: Play, leaver: int) -> None:
        _close_turn(play, leaver)

    def settle(self, play: Play) -> None:
        self.after_edits(play)
        # An edit may reorder the track, but only an action or the actor's loss moves time.
        if play.time_moved or self._has_lost_its_actor(play):
            _advance(play)

    def _has_lost_its_actor(self, play: Play) -> bool:
        """Whether whoever was first on the track, or now is, has left or cannot act."""
        present = play.fight.combatants
        heads = [one.id for one in (*self.up_next(play.before), *self.up_next(play.fight))]
        return any(
            one not in present or not present[one].is_able
            for one in (play.fight.clock.active or 0, *heads)
        )
