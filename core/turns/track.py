"""The Combat Track: whoever has spent the fewest Action Points acts."""

from core.dice.notation import Formula, parse_dice
from core.model.actions import AIM, BLOCK, DODGE, MOST_AP, TrackAction, find_action
from core.model.combatant import Combatant, Moment
from core.model.events import Acted, who
from core.model.fields import bounded
from core.model.fight import Fight
from core.play import Play
from core.turns import timers
from core.turns.protocol import NO_COST, Cost, Standing

RECENT_ACTIONS = 6


def _place(one: Combatant) -> tuple[int, int, int]:
    return one.ap, -(one.initiative or 0), one.id


def in_order(fight: Fight) -> list[Combatant]:
    return sorted((one for one in fight.combatants.values() if one.can_act), key=_place)


def now(fight: Fight) -> int:
    places = (one.ap for one in fight.combatants.values() if one.can_act)
    return min(places, default=fight.clock.now)


def acting_before(fight: Fight, actor: Combatant, ap: int) -> list[Combatant]:
    """Who would go before the actor's next turn, were they to spend that much."""
    landed = actor.but(ap=actor.ap + ap)
    order = in_order(fight.but(combatants=fight.combatants.plus(actor.id, landed)))
    return order[: order.index(landed)] if landed.can_act else order


def reaction_fault(defender: Combatant, action: str, *, ranged: bool) -> str | None:
    if not defender.can_act:
        return f"{defender.name} is {'Out' if defender.out else 'an object'} and cannot react"
    if ranged and action == DODGE:
        return "a ranged attack cannot be dodged"
    if ranged and action == BLOCK and not defender.sheet.shield:
        return f"{defender.name} needs a shield to block a ranged attack"
    return None


def _pay(play: Play, payer: int, action: TrackAction, *, reaction: bool = False) -> None:
    one = play.update(payer, ap=bounded(play[payer].ap + action.ap))
    play.log(Acted(who=who(one), action=action.name, cost=action.ap, ap=one.ap, reaction=reaction))
    recent = play.fight.clock.recent_actions
    if action.name:
        recent = tuple(dict.fromkeys((action.name, *recent)))[:RECENT_ACTIONS]
    play.set_clock(recent_actions=recent, begun=True)
    play.time_moved = True


def _round_at(fight: Fight, ap: int) -> int:
    return ap // fight.setup.house_rules.ap_per_round + 1


def _advance(play: Play) -> None:
    fight, order = play.fight, in_order(play.fight)
    clock = fight.clock
    if not order:
        play.set_clock(active=None, started=())
        return
    head = order[0]
    if (rounds := _round_at(fight, head.ap) - clock.round) > 0:
        play.set_clock(round=clock.round + rounds)
        timers.regenerate(play, rounds)
    timers.time_reaches(play, head.ap)
    timers.passed_over(play, {one.id for one in fight.combatants.values() if one.ap < head.ap})
    # Someone who was edged out by a newcomer is still in the turn that had begun.
    started = tuple(one.id for one in order if one.id in clock.started and one.ap == head.ap)
    play.set_clock(now=head.ap, active=head.id, started=tuple(sorted({*started, head.id})))
    if head.id not in started:
        timers.turn_edge(play, "start", head.id)


class Track:
    name = "track"
    unit = "AP"
    fields: tuple[str, ...] = ("initiative", "ap", "shield")

    def standing(self, fight: Fight) -> Standing:
        order = tuple(one.id for one in in_order(fight))
        return Standing(active=order[0] if order else None, order=order, now=now(fight))

    def up_next(self, fight: Fight) -> list[Combatant]:
        return in_order(fight)[:1]

    def is_acting(self, fight: Fight, one: Combatant) -> bool:
        return one.id == self.standing(fight).active

    def has_action(self, fight: Fight, one: Combatant) -> bool:
        return one.can_act

    def time(self, fight: Fight) -> int:
        return now(fight)

    def moment(self, time: int) -> Moment:
        return Moment(kind="ap", at=time)

    def round_length(self, fight: Fight) -> int:
        return fight.setup.house_rules.ap_per_round

    def initiative_roll(self, fight: Fight, one: Combatant) -> Formula | None:
        if one.sheet.object and not one.sheet.initiative:
            return None
        return parse_dice(one.sheet.initiative or fight.setup.house_rules.initiative)

    def entry_ap(self, fight: Fight) -> int:
        return now(fight)

    def open(self, play: Play) -> None:
        play.set_clock(round=_round_at(play.fight, now(play.fight)))
        _advance(play)

    def catch_up(self, play: Play) -> None:
        if not play.time_moved:  # else the action under way must finish first
            _advance(play)

    def act(self, play: Play, actor: int, cost: Cost) -> None:
        action = find_action(play.fight.setup.actions, *cost)
        if action.reaction and cost.ap is None:
            play.break_rule(f"{action.name} is a Defensive Action, taken with react")
        _pay(play, actor, action)
        if action.name == AIM:
            timers.begin_aiming(play, actor, action.ap)

    def charge(self, play: Play, actor: int, cost: Cost, usual: str, *, in_turn: bool) -> None:
        if in_turn or cost != NO_COST:
            _pay(play, actor, find_action(play.fight.setup.actions, cost.action or usual, cost.ap))

    def react(self, play: Play, defender: int, cost: Cost, *, ranged: bool = False) -> None:
        action = find_action(play.fight.setup.actions, *cost, reaction=True)
        if action.reaction is False and cost.ap is None:
            play.break_rule(f"{action.name} is not a Defensive Action")
        if fault := reaction_fault(play[defender], action.name, ranged=ranged):
            play.break_rule(fault)
        play.update(defender, last_reaction=action.name or None)
        _pay(play, defender, action, reaction=True)
        self._close_turn(play, defender)

    def after_action(self, play: Play, actor: int) -> None:
        self._close_turn(play, actor)
        timers.turn_edge(play, "end", actor)

    def take_next_turn(self, play: Play) -> Combatant:
        self.catch_up(play)
        return in_order(play.fight)[0]

    def give_up_turn(self, play: Play) -> None:
        for one in self.up_next(play.fight):
            self.act(play, one.id, Cost(ap=MOST_AP))
            self.after_action(play, one.id)

    def leave(self, play: Play, leaver: int) -> None:
        self._close_turn(play, leaver)

    def settle(self, play: Play) -> None:
        was = play.before.combatants
        for one in play.fight.combatants.values():
            if one.id in was and one.can_act and not was[one.id].can_act:
                play.update(one.id, ap=max(one.ap, now(play.before)))
        # An edit may reorder the track, but only an action or the actor's loss moves time.
        actor = play.fight.combatants.get(play.fight.clock.active or 0)
        head_fell = any(
            one.id not in play.fight.combatants or not play[one.id].can_act
            for one in self.up_next(play.before)
        )
        if play.time_moved or head_fell or actor is None or not actor.can_act:
            _advance(play)

    def _close_turn(self, play: Play, actor: int) -> None:
        play.set_clock(started=tuple(one for one in play.fight.clock.started if one != actor))
