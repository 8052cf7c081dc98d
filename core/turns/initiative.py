"""Rounds in which everyone has a slot, from the highest Initiative down.

A turn is spent as it is where sides pick. The difference is that the next one starts by itself.
"""

from functools import lru_cache

from core import limits
from core.dice.notation import Formula, Node, Sum, parse_dice
from core.errors import Refusal
from core.frozen import FrozenMap
from core.model.combatant import Combatant
from core.model.events import InitiativeSwapped, TurnChanged, who
from core.model.fight import Budget, Fight
from core.play import Play
from core.turns import picks, timers
from core.turns.picks import Picks
from core.turns.protocol import Standing


def _flat_part(node: Node) -> int:
    if isinstance(node, Sum):
        return sum(sign * _flat_part(term) for sign, term in node.terms)
    return node if isinstance(node, int) else 0


@lru_cache(maxsize=1024)
def _bonus(written: str | None) -> int:
    formula = parse_dice(written or "0")
    return _flat_part(formula.root) if formula.dice else 0


def _rank(one: Combatant) -> tuple[int, int, bool, int]:
    return -(one.initiative or 0), -_bonus(one.sheet.initiative), not one.is_hero, one.id


def in_order(fight: Fight) -> list[Combatant]:
    """From the top of the round. The fallen keep their slots."""
    everyone = fight.combatants.values()
    ranked = sorted((o for o in everyone if not (o.sheet.object or o.sheet.bystander)), key=_rank)
    if not (placed := fight.clock.placed):
        return ranked
    # The GM's own order holds for as long as their Initiative does. The others slot in by rank.
    fixed = {one.id: one for one in ranked if (one.id, one.initiative) in placed}
    order = [fixed[one] for one, _ in placed if one in fixed]
    for one in (one for one in ranked if one.id not in fixed):
        later = (at for at, other in enumerate(order) if _rank(other) > _rank(one))
        order.insert(next(later, len(order)), one)
    return order


def yet_to_come(fight: Fight) -> list[Combatant]:
    taken = fight.clock.turns_taken
    return [one for one in in_order(fight) if not (one.id in taken or one.dead)]


def _place(play: Play, order: list[Combatant]) -> None:
    play.set_clock(placed=tuple((one.id, play[one.id].initiative or 0) for one in order))


def _without(ids: tuple[int, ...], one: int) -> tuple[int, ...]:
    return tuple(other for other in ids if other != one)


def _count_as_taken(play: Play, one: int) -> None:
    play.set_clock(turns_taken=play.fight.clock.turns_taken.plus(one, 1))


def _give_turn(play: Play, one: Combatant) -> None:
    _count_as_taken(play, one.id)
    play.set_clock(active=one.id, budgets=(Budget(id=one.id),))
    if not play.fight.is_draft:
        play.log(TurnChanged(who=who(one), change="began"))


def _start_edge(play: Play, one: int) -> None:
    """A turn that was put off has had its start already."""
    clock = play.fight.clock
    if one in clock.started:
        play.set_clock(started=_without(clock.started, one), delaying=_without(clock.delaying, one))
    else:
        timers.turn_edge(play, "start", one)


def _put_off(play: Play) -> None:
    """The running turn is taken back, to go on later."""
    clock = play.fight.clock
    if clock.active is not None:
        play.set_clock(
            active=None,
            budgets=(),
            turns_taken=clock.turns_taken.minus(clock.active),
            started=(*clock.started, clock.active),
        )


def _is_untouched(fight: Fight) -> bool:
    return all(budget == Budget(id=budget.id) for budget in fight.clock.budgets)


def _reach_the_slot_of(play: Play, one: Combatant) -> None:
    timers.slots_pass(play, above=one.initiative or 0)
    play.set_clock(count=one.initiative or 0)
    if one.is_able:
        _give_turn(play, one)
        _start_edge(play, one.id)
        return
    _count_as_taken(play, one.id)
    if one.held_by and not one.out:
        play.log(TurnChanged(who=who(one), change="lost", cause=one.held_by.name))
    _start_edge(play, one.id)
    if one.out and play[one.id].due:  # the turn stops for them to roll it
        _give_turn(play, play[one.id])
    else:
        timers.turn_edge(play, "end", one.id)


def _end_the_round(play: Play) -> None:
    timers.slots_pass(play, above=None)
    clock = play.fight.clock
    play.set_clock(count=None, started=(), delaying=())
    for one in clock.delaying:  # they never took it, and have their old slot again
        if one in play.fight.combatants:
            timers.turn_edge(play, "end", one)


def _must_start_over(play: Play) -> bool:
    """Until someone acts, the order is still being settled."""
    fight, before = play.fight, play.before
    if fight.clock.begun or fight.clock.active is None or fight.combatants is before.combatants:
        return False
    were = before.combatants.values()
    is_rerolled = any(
        fight.combatants.get(one.id, one).initiative != one.initiative for one in were
    )
    return fight.is_draft or is_rerolled or len(before.sides_standing()) < 2


def _start_over(play: Play) -> None:
    clock = play.fight.clock
    living = [one for one in in_order(play.fight) if not one.dead]
    reached = living[: len(clock.turns_taken)]
    is_as_it_was = reached and {one.id for one in reached} == clock.turns_taken.keys()
    if not (
        is_as_it_was and (reached[-1].id, reached[-1].initiative) == (clock.active, clock.count)
    ):
        _put_off(play)
        play.set_clock(turns_taken=FrozenMap(), count=None)
        if play.fight.is_draft:
            play.set_clock(started=())


def _seat_newcomers(play: Play) -> None:
    """Those whose slot has gone by wait for the next round."""
    fight, count = play.fight, play.fight.clock.count
    if count is None or fight.combatants is play.before.combatants:
        return
    for one in fight.combatants.keys() - play.before.combatants.keys():
        if (play[one].initiative or 0) > count:
            _count_as_taken(play, one)


def delay(play: Play) -> None:
    if (active := play.fight.clock.active) is None:
        raise Refusal("no turn is running")
    if not _is_untouched(play.fight):
        play.break_rule(f"{play[active].name} has begun to act, and cannot delay")
    _put_off(play)
    _count_as_taken(play, active)
    play.set_clock(delaying=(*play.fight.clock.delaying, active), begun=True)
    play.log(TurnChanged(who=who(play[active]), change="delayed"))


def swap(play: Play, name: int, other: int) -> None:
    order = in_order(play.fight)
    ids = [one.id for one in order]
    if name == other or not {name, other} <= set(ids):
        raise Refusal("name two who both take turns")
    first, second = play[name], play[other]
    order[ids.index(name)] = play.update(other, initiative=first.initiative)
    order[ids.index(other)] = play.update(name, initiative=second.initiative)
    _place(play, order)
    play.log(InitiativeSwapped(who=who(first), other=who(second)))
    if play.fight.clock.active in (name, other) and _is_untouched(play.fight):
        _put_off(play)


class Initiative(Picks):
    name = "initiative"
    how_turns_go = "end passes the turn"
    fields: tuple[str, ...] = ("initiative",)
    settings: tuple[str, ...] = ("initiative",)
    has_slots = starts_turns = True

    def standing(self, fight: Fight) -> Standing:
        order = tuple([one.id for one in in_order(fight)])
        return Standing(round=fight.clock.round, active=fight.clock.active, order=order)

    def up_next(self, fight: Fight) -> list[Combatant]:
        """The rest of this round, or else the next."""
        coming = [one for one in yet_to_come(fight) if one.is_able]
        return coming or [one for one in in_order(fight) if one.is_able]

    def initiative_roll(self, fight: Fight, one: Combatant) -> Formula | None:
        if one.sheet.object or one.sheet.bystander:
            return None
        return parse_dice(one.sheet.initiative or fight.setup.house_rules.initiative)

    def open(self, play: Play) -> None:
        super().open(play)
        self.settle(play)

    def pick(self, play: Play, chosen: int) -> None:
        """Someone who delayed takes a new slot here. Anyone else needs force, and keeps theirs."""
        clock, one = play.fight.clock, play[chosen]
        if chosen == clock.active:
            raise Refusal(f"it is {one.name}'s turn already")
        if one.why_unable:
            play.break_rule(f"{one.name} is {one.why_unable}")
        if chosen not in clock.delaying:
            play.break_order(f"{one.name} has not delayed, and acts in their own slot")
        # A turn that has only just come up waits for them. One that is under way ends.
        goes_first = _is_untouched(play.fight)
        if goes_first:
            _put_off(play)
        else:
            picks.end_turn(play)
        if chosen in clock.delaying and clock.active is not None:
            order = [other for other in in_order(play.fight) if other.id != chosen]
            ids = [other.id for other in order]
            at = ids.index(clock.active) + (not goes_first) if clock.active in ids else len(ids)
            order.insert(at, play.update(chosen, initiative=play[clock.active].initiative))
            _place(play, order)
        play.set_clock(begun=True)
        _give_turn(play, play[chosen])
        _start_edge(play, chosen)

    def pass_time(self, play: Play, until: int) -> None:
        if play.fight.clock.active is not None:
            picks.end_turn(play)
        while play.fight.clock.round < until:
            for one in yet_to_come(play.fight):
                if one.id in play.fight.combatants:
                    _reach_the_slot_of(play, play[one.id])
                if play.fight.clock.active is not None:
                    picks.end_turn(play, quietly=True)
            _end_the_round(play)
            picks.next_round(play)

    def take_next_turn(self, play: Play) -> Combatant:
        if (active := play.fight.clock.active) is None:
            raise Refusal("nobody can act")
        return play[active]

    def settle(self, play: Play) -> None:
        if _must_start_over(play):
            _start_over(play)
        else:
            _seat_newcomers(play)
        rounds = 0
        while (fight := play.fight).clock.active is None and rounds < limits.ROUNDS_A_STEP:
            if not timers.someone_will_act(fight, fight.clock.round, round_length=1):
                return
            if coming := yet_to_come(fight):
                _reach_the_slot_of(play, coming[0])
            else:
                _end_the_round(play)
                picks.next_round(play)
                rounds += 1
