"""Sides take turns to pick who acts."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil

from core import limits
from core.dice.notation import Formula, parse_dice
from core.errors import Refusal
from core.frozen import FrozenMap
from core.model.combatant import Combatant, Moment
from core.model.events import Acted, RoundBegan, TurnChanged, who
from core.model.fight import Budget, Fight
from core.model.sides import HEROES, side_among
from core.names import find
from core.play import Play
from core.text import fold, listed
from core.turns import timers
from core.turns.protocol import NO_COST, Cost, Standing
from core.turns.timers import begin_aiming, regenerate, someone_will_act

SECONDS_A_ROUND = 6
BUDGET_ITEMS = ("action", "move", "interact", "aim")
NO_AP = "AP, actions and reactions belong to the Combat Track; this fight has rounds"


def turns_left(fight: Fight, one: Combatant) -> int:
    return _turns_unused(fight, one) if one.is_able else 0


def _turns_unused(fight: Fight, one: Combatant) -> int:
    return max(0, one.sheet.turns - fight.clock.turns_taken.get(one.id, 0))


def _ready(fight: Fight) -> Iterator[Combatant]:
    taken = fight.clock.turns_taken
    for one_id, (_, turns) in fight.combatants.lineup.able.items():
        if taken.get(one_id, 0) < turns:
            yield fight.combatants[one_id]


def _anyone_is_ready(fight: Fight) -> bool:
    taken = fight.clock.turns_taken
    # The last are the likeliest to have a turn left.
    for one_id, (_, turns) in reversed(fight.combatants.lineup.able.items()):
        if taken.get(one_id, 0) < turns:
            return True
    return False


@lru_cache(maxsize=256)
def _picking_order(sides: tuple[str, ...], last: str | None, first: str | None) -> tuple[str, ...]:
    """From the side after the last one to pick, or else from the one that opens a round."""
    opener = side_among(sides, first or HEROES)
    start = 0
    if last in sides:
        start = sides.index(last) + 1
    elif opener in sides:
        start = sides.index(opener)
    return (*sides[start:], *sides[:start])


def next_pick(fight: Fight) -> Combatant | None:
    """The first who is ready on the side whose pick comes next."""
    clock, able = fight.clock, fight.combatants.lineup.able
    taken = clock.turns_taken
    for side in _picking_order(fight.roll_call.sides, clock.last_side, fight.setup.first):
        for one_id, (picker, turns) in able.items():
            if picker == side and taken.get(one_id, 0) < turns:
                return fight.combatants[one_id]
    return None


@lru_cache(maxsize=8192)
def _budget(owner: int, action: bool = False, moves: int = 0, interaction: bool = False) -> Budget:
    """There are few of these, and each is wanted on many turns."""
    return Budget(id=owner, action=action, moves=moves, interaction=interaction)


def side_to_pick(fight: Fight) -> str | None:
    """The side whose pick comes next, whether or not a turn is still running."""
    return one.picking_side if (one := next_pick(fight)) else None


def squad_of(fight: Fight, leader: Combatant) -> list[Combatant]:
    """Who takes a turn when this one is picked, themselves first."""
    if not leader.sheet.squad:
        return [leader]
    squad = (fold(leader.sheet.squad), leader.picking_side)
    mates = [
        one
        for one in _ready(fight)
        if one.id != leader.id and (fold(one.sheet.squad or ""), one.picking_side) == squad
    ]
    return [leader, *mates]


def budget_of(fight: Fight, combatant_id: int | None) -> Budget | None:
    for budget in fight.clock.budgets:
        if budget.id == combatant_id:
            return budget
    return None


def pick(play: Play, chosen: int) -> None:
    clock = play.fight.clock
    if chosen != clock.active and budget_of(play.fight, chosen):
        _hand_turn_to(play, chosen)
        return
    if clock.active is not None:
        end_turn(play)
        _begin_round_if_due(play)
        if chosen not in play.fight.combatants:
            raise Refusal("they leave the fight as the next round begins; end the turn first")
    one = play[chosen]
    _check_ready(play, one)
    side = side_to_pick(play.fight)
    if side is not None and one.picking_side != side:
        play.break_order(f"it is for {side} to pick, and {one.name} is with {one.picking_side}")
    _start_turn(play, one)


def _start_turn(play: Play, one: Combatant) -> None:
    squad = squad_of(play.fight, one)
    _count_turns_as_taken(
        play,
        squad,
        active=one.id,
        budgets=tuple([_budget(member.id) for member in squad]),
        last_side=one.picking_side,
    )
    play.log(TurnChanged(who=who(one), change="began", squad=len(squad)))
    for member in squad:
        timers.turn_edge(play, "start", member.id)


def end_turn(play: Play, *, quietly: bool = False) -> None:
    clock = play.fight.clock
    if clock.active is None:
        raise Refusal("no turn is running; pick someone")
    if not quietly:
        ended = TurnChanged(who=who(play[clock.active]), change="ended", squad=len(clock.budgets))
        if clock.is_a_squads_turn:
            ended = ended.but(idle=tuple(play[one].name for one in yet_to_act(play.fight)))
        play.log(ended)
    play.set_clock(active=None, budgets=(), begun=True)
    for budget in clock.budgets:
        timers.turn_edge(play, "end", budget.id)


def skip(play: Play, skipped: list[int]) -> None:
    # Only the side whose pick it is can spend that pick on a skip, however many it skips.
    picking = side_to_pick(play.fight) if play.fight.clock.active is None else None
    # Whoever is acting goes last, so that the turn is not handed to one about to be skipped.
    active = play.fight.clock.active
    for one in [play[one] for one in sorted(skipped, key=lambda one: one == active)]:
        if budget_of(play.fight, one.id):
            _drop_from_turn(play, one.id)
            continue
        _check_ready(play, one)
        if one.picking_side == picking:
            play.set_clock(last_side=picking)
        _count_turns_as_taken(play, [one])
        play.log(TurnChanged(who=who(one), change="skipped"))
        timers.turn_edge(play, "start", one.id)
        timers.turn_edge(play, "end", one.id)


def _check_ready(play: Play, one: Combatant) -> None:
    if one.sheet.object:
        play.break_rule(f"{one.name} is an object, and objects never act")
    elif one.why_unable:
        play.break_rule(f"{one.name} is {one.why_unable}")
    elif not turns_left(play.fight, one):
        play.break_order(f"{one.name} has no turn left this round")


def _count_turns_as_taken(play: Play, members: list[Combatant], **clock: object) -> None:
    taken = play.fight.clock.turns_taken
    for one in members:
        taken = taken.plus(one.id, taken.get(one.id, 0) + 1)
    play.set_clock(turns_taken=taken, begun=True, **clock)


def _hand_turn_to(play: Play, member: int) -> None:
    play.set_clock(active=member)
    play.log(TurnChanged(who=who(play[member]), change="continued"))


def yet_to_act(fight: Fight) -> Iterator[int]:
    """Of those who share the running turn."""
    for budget in fight.clock.budgets:
        if (budget.attacks or not budget.action) and fight.combatants[budget.id].is_able:
            yield budget.id


def _drop_from_turn(play: Play, member: int) -> None:
    """Ends the turn for one of those taking it, and for all if they were the last."""
    clock = play.fight.clock
    if len(clock.budgets) == 1:
        end_turn(play)
        return
    others = tuple(budget for budget in clock.budgets if budget.id != member)
    play.log(TurnChanged(who=who(play[member]), change="skipped"))
    play.set_clock(budgets=others)
    timers.turn_edge(play, "end", member)
    if clock.active == member:
        _hand_turn_to(play, next(yet_to_act(play.fight), others[0].id))


def leave_the_squads_turn(play: Play, member: int) -> None:
    """They keep their turn, for another side to pick."""
    clock = play.fight.clock
    if budget_of(play.fight, member):
        others = tuple(budget for budget in clock.budgets if budget.id != member)
        taken = clock.turns_taken.plus(member, clock.turns_taken[member] - 1)
        play.set_clock(budgets=others, turns_taken=taken)


def _lose_turns(play: Play) -> None:
    """One at a time, since losing one may end what holds them and leave them the rest."""
    for one in play.fight.combatants.afflicted():
        if not one.can_act:
            continue
        while (held := play[one.id].held_by) and _turns_unused(play.fight, one):
            taken = play.fight.clock.turns_taken
            play.set_clock(turns_taken=taken.plus(one.id, taken.get(one.id, 0) + 1))
            play.log(TurnChanged(who=who(one), change="lost", cause=held.name))
            timers.turn_edge(play, "start", one.id)
            timers.turn_edge(play, "end", one.id)


def _give_up_the_round(play: Play) -> None:
    """The turns that nobody takes still count against what lasts a number of them."""
    _lose_turns(play)
    for one in _ready(play.fight):
        for _ in range(_turns_unused(play.fight, one) if one.conditions else 0):
            timers.count_turn(play, one.id)


def next_round(play: Play) -> None:
    fight = play.fight
    if timers.has_timers(fight):
        timers.passed_over(play, fight.combatants.keys() - fight.clock.turns_taken.keys())
        timers.count_idle_turns(play)
    number = fight.clock.round + 1
    play.set_clock(round=number, turns_taken=FrozenMap(), last_side=None)
    play.log(RoundBegan(round=number))
    regenerate(play, rounds=1)
    play.announce("round")
    timers.time_reaches(play, number)
    play.announce("change")


def _begin_round_if_due(play: Play) -> None:
    """Rounds in which nobody can act go by at once, if that is going to help."""
    for _ in range(limits.ROUNDS_A_STEP):
        fight = play.fight
        if fight.clock.active is not None or _anyone_is_ready(fight):
            return
        if not someone_will_act(fight, fight.clock.round, round_length=1):
            return
        _lose_turns(play)
        if play.fight is not fight and _anyone_is_ready(play.fight):
            return
        next_round(play)


def _spend(play: Play, actor: int, item: str) -> str:
    """Takes the item from the turn's budget, and says what it turned out to be."""
    before = budget_of(play.fight, actor) or _budget(actor)
    action, moves, interaction = before.action, before.moves, before.interaction
    if item in ("action", "aim"):
        if action:
            cause = "gave up the Action for a double Move" if moves > 1 else "has acted"
            left = f"; Multiattack has {listed(before.attacks)} left" if before.attacks else ""
            name = play[actor].name
            play.break_rule(f"{name} {cause}, and there is no second Action in a turn{left}")
        action = True
    if item == "aim":
        if moves:
            name = play[actor].name
            play.break_rule(f"aiming takes the Action and the Move, and {name} has moved")
        moves = max(1, moves)
    elif item == "move":
        if reason := play[actor].why_no_move:
            play.break_rule(reason)
        if moves and action:
            name = play[actor].name
            play.break_rule(f"{name} has moved, and has no Action left for a second Move")
        moves, action = moves + 1, action or moves > 0
    elif item == "interact":
        if interaction:
            play.break_rule(f"{play[actor].name} has used this turn's Interaction")
        interaction = True
    after, budgets = _budget(actor, action, moves, interaction), play.fight.clock.budgets
    if before.attacks:
        after = after.but(attacks=before.attacks)
    play.set_clock(budgets=tuple([after if other is before else other for other in budgets]))
    return "double move" if item == "move" and before.moves else item


class Picks:
    name = "picks"
    how_turns_go = "pick starts a turn and end ends it"
    unit = "round"
    fields: tuple[str, ...] = ("turns",)
    settings: tuple[str, ...] = ("first",)
    has_slots = starts_turns = False

    def pick(self, play: Play, chosen: int) -> None:
        pick(play, chosen)

    def standing(self, fight: Fight) -> Standing:
        clock = fight.clock
        to_pick = side_to_pick(fight) if clock.active is None else None
        return Standing(round=clock.round, to_pick=to_pick, active=clock.active)

    def active(self, fight: Fight) -> int | None:
        return fight.clock.active

    def up_next(self, fight: Fight) -> list[Combatant]:
        side = side_to_pick(fight)
        waiting = [one for one in _ready(fight) if one.picking_side == side]
        return sorted(waiting, key=lambda one: fight.clock.turns_taken.get(one.id, 0))

    def is_acting(self, fight: Fight, one: Combatant) -> bool:
        return budget_of(fight, one.id) is not None

    def has_action(self, fight: Fight, one: Combatant) -> bool:
        budget = budget_of(fight, one.id)
        return budget is not None and one.is_able and (not budget.action or bool(budget.attacks))

    def time(self, fight: Fight) -> int:
        return fight.clock.round

    def reached(self, fight: Fight) -> int:
        return fight.clock.round

    def is_mid_turn(self, play: Play, one: int) -> bool:
        """For a member of the squad who has yet to act, the running turn is still to come."""
        budget = budget_of(play.fight, one)
        return budget is not None and (one == play.fight.clock.active or budget.action)

    def time_of_turn(self, fight: Fight, one: Combatant, nth: int) -> int:
        if not one.can_act:  # for them, each round counts as a turn
            return fight.clock.round + nth - 1
        beyond_this_round = max(0, nth - _turns_unused(fight, one))
        return fight.clock.round + ceil(beyond_this_round / one.sheet.turns)

    def next_round(self, fight: Fight) -> int:
        return fight.clock.round + 1

    def is_last_turn(self, fight: Fight) -> bool:
        return fight.clock.active is not None and not _anyone_is_ready(fight)

    def pass_time(self, play: Play, until: int) -> None:
        if play.fight.clock.active is not None:
            end_turn(play)
        while play.fight.clock.round < until:
            _give_up_the_round(play)
            next_round(play)

    def after_edits(self, play: Play) -> None:
        """The revived have whatever turns they have not used."""

    def moment(self, time: int) -> Moment:
        return Moment(kind="round", at=time)

    def round_length(self, fight: Fight) -> int:
        return 1

    def initiative_roll(self, fight: Fight, one: Combatant) -> Formula | None:
        written = parse_dice(one.sheet.initiative) if one.sheet.initiative else None
        return written if written and not written.dice else None

    def entry_ap(self, fight: Fight) -> int:
        return 0

    def open(self, play: Play) -> None:
        play.log(RoundBegan(round=1))
        timers.time_reaches(play, 1)

    def catch_up(self, play: Play) -> None:
        """Nothing is ever pending: no edit moves a turn or a round."""

    def act(self, play: Play, actor: int, cost: Cost) -> None:
        if cost.ap is not None:
            raise Refusal(NO_AP)
        query = "interact" if fold(cost.action or "") == "interaction" else cost.action or "action"
        item = _spend(play, actor, find(query, "part of a turn", BUDGET_ITEMS))
        play.log(Acted(who=who(play[actor]), action=item))
        if item == "aim":
            begin_aiming(play, actor)

    def charge(self, play: Play, actor: int, cost: Cost, usual: Cost, *, in_turn: bool) -> None:
        if cost != NO_COST:
            raise Refusal(NO_AP)
        if in_turn:
            _spend(play, actor, "action")

    def react(
        self, play: Play, defender: int, cost: Cost, *, ranged: bool = False, thrown: bool = False
    ) -> None:
        raise Refusal(NO_AP)

    def after_action(self, play: Play, actor: int) -> None:
        if (
            (mate := next(yet_to_act(play.fight), None))
            and (budget := budget_of(play.fight, actor))
            and budget.action
            and not budget.attacks
        ):
            _hand_turn_to(play, mate)

    def take_next_turn(self, play: Play) -> Combatant:
        if (active := play.fight.clock.active) is not None:
            return play[active]
        if not (one := next_pick(play.fight)):
            raise Refusal("nobody can act")
        _start_turn(play, one)
        return play[one.id]

    def give_up_turn(self, play: Play) -> None:
        if (active := play.fight.clock.active) is not None:
            _drop_from_turn(play, active)

    def leave(self, play: Play, leaver: int) -> None:
        if budget_of(play.fight, leaver):
            _drop_from_turn(play, leaver)
        play.set_clock(turns_taken=play.fight.clock.turns_taken.minus(leaver))

    def settle(self, play: Play) -> None:
        if play.fight.clock.active is None:
            _begin_round_if_due(play)
