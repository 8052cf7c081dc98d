"""One fight, played to its end as the GM would play it: each step is what one command does."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from core.attack import resolver
from core.attack.declaration import Declaration
from core.commands.catalog import COMMANDS
from core.dice.rolling import Dice
from core.effects.queue import new_play
from core.errors import Refusal
from core.forecast.estimates import AttackChoice, judge, to_fell
from core.forecast.matchups import is_routine
from core.forecast.tactics import PowerChoice, Tactics
from core.model.combatant import Combatant
from core.model.events import PowerUsed
from core.model.fight import Fight
from core.model.triggers import Trigger
from core.names import stem
from core.play import Play
from core.powers import answers, using
from core.rules import acting, arrivals, cast, health, places
from core.turns.orders import conclude, order_of
from core.turns.protocol import NO_COST
from core.turns.timers import next_arrival

MOST_ROUNDS = 100


class Outcome(NamedTuple):
    """Combatants go by the name that they had at the start, since an arrival takes a new id."""

    winner: str | None
    rounds: int
    went_out: dict[str, int]  # the round in which each first went Out, the earliest first
    won_by: Trigger | None
    fired: tuple[Trigger, ...]
    latecomers: dict[str, str]  # the side of each who joined during the fight
    used: Counter[tuple[str, str]]  # by kind of combatant, and attack, power or reaction
    hurts: dict[tuple[str, str], int]  # by name and counter, such as the Wounds that each ends with


def play_out(
    fight: Fight,
    dice: Dice,
    tactics: Tactics,
    *,
    roll_initiative: bool,
    check: Callable[[], None] | None = None,
) -> Outcome:
    """`check` is called before every turn, and raises to abandon the fight."""
    if roll_initiative:
        fight = _rolled_anew(fight, dice)
    if fight.is_draft:
        play = new_play(fight.but(clock=fight.clock.but(begun=True)), dice)
        fight = conclude(play)
    return _Playout(fight, dice, tactics).run(check)


def _rolled_anew(fight: Fight, dice: Dice) -> Fight:
    """The fight with Initiative rolled again, and Stamina too where that is given as dice."""
    play = Play(fight, dice)
    cast.roll_initiatives(play, fight.combatants)
    if order_of(fight).has_slots:  # its first turn is running already
        order_of(fight).settle(play)
    for one in fight.with_waiting().combatants.values():
        if one.sheet.stamina_dice:
            play.update(one.id, sheet=one.sheet.but(stamina=None), out=one.dead)
            cast.roll_stamina(play, one.id)
    return play.fight


def _may_yet_change(fight: Fight) -> bool:
    """Whether time alone could end a stalemate."""
    if next_arrival(fight) is not None or any(trigger.at is not None for trigger in fight.triggers):
        return True
    for one in fight.combatants.values():
        if one.ready_at and not one.dead:
            return True
        for held in one.conditions:
            if held.ends or held.turns or (held.effects.damage and not one.out):
                return True
    return False


class _Playout:
    def __init__(self, fight: Fight, dice: Dice, tactics: Tactics) -> None:
        self.start, self.dice, self.tactics = fight, dice, tactics
        self.order = order_of(fight)
        self.play = new_play(fight, dice)  # the step that is being taken
        self.rounds = 1
        self.went_out: dict[int, int] = {}  # the round in which each first went Out
        self.stuck: set[int] = set()  # who has had a useless turn since the last useful one
        self.used: Counter[tuple[str, str]] = Counter()

    def run(self, check: Callable[[], None] | None) -> Outcome:
        first_round = self.start.clock.round
        undecided = None  # the last state that was checked for falls, and had no winner
        while (fight := self.play.fight).clock.round - first_round < MOST_ROUNDS:
            if check:
                check()
            if judge(fight).make_a_due_roll(self.play):
                self._note_the_fallen(fight)
                self._end_step()
                continue
            if not (undecided and fight.has_the_lineup_of(undecided)):
                self._note_the_fallen(fight)
                if self._take_a_second_wind(fight):  # it comes first, since it may undo a win
                    continue
                standing = {fight.clock.winner} if fight.clock.winner else fight.sides_standing()
                if len(standing) <= 1:
                    return self._outcome(min(standing, default=None))
                undecided = fight
            if self.stuck and self._is_stalemate(fight):
                break
            self.rounds = fight.clock.round - first_round + 1
            self._take_turn()
        return self._outcome(None)

    def _end_step(self) -> Fight:
        """Any offer is taken at once, since the next step would take it away."""
        while True:
            fight = conclude(self.play)
            if fight.combatants.lineup.watched:
                self._count_the_answers(fight)
            self.play = new_play(fight, self.dice)
            if not (fight.clock.offers and (offered := answers.open_offers(fight))):
                return fight
            power, offer = offered[0]
            owner = self.play[offer.owner]
            try:
                using.take_offer(self.play, owner, power, offer.targets, using.AS_WRITTEN)
            except Refusal:  # such as a strike with a weapon that is used up
                self.play = new_play(fight, self.dice)
                return fight

    def _count_the_answers(self, fight: Fight) -> None:
        everyone = fight.combatants
        for event in self.play.events:
            if isinstance(event, PowerUsed) and event.answering and event.who.id in everyone:
                self._count(everyone[event.who.id], event.power)

    def _note_the_fallen(self, fight: Fight) -> None:
        for one_id in fight.combatants.lineup.out:
            if one_id not in self.went_out:
                self.went_out[one_id] = self.rounds

    def _take_a_second_wind(self, fight: Fight) -> bool:
        """Says whether anyone took one."""
        for one_id in fight.combatants.lineup.out:
            one = fight.combatants[one_id]
            if one.drama and not (one.dead or one.sheet.object):
                COMMANDS["second-wind"].run(self.play, one_id)
                self._end_step()
                return True
        return False

    def _is_stalemate(self, fight: Fight) -> bool:
        able = (one for one in fight.combatants.values() if one.is_able)
        return all(one.id in self.stuck for one in able)

    def _take_turn(self) -> None:
        """The pick is part of the turn's first step, as it is in a command with `turn=`."""
        order = self.order
        try:
            actor = order.take_next_turn(self.play)
        except Refusal:  # nobody can act
            arrivals.wait(self.play)
            self._end_step()
            return
        if order.has_action(self.play.fight, actor):
            if actor.sheet_now.powers and not self._use_free_powers(actor):
                return
            if self._act(self.play[actor.id]):
                self.stuck.clear()
                fight = self.play.fight
                # The track has moved on by itself, and so has a squad with members yet to act.
                if fight.clock.active != actor.id or order.has_action(fight, self.play[actor.id]):
                    return
            elif _may_yet_change(self.play.fight):
                self.stuck.clear()
            else:
                self.stuck.add(actor.id)
        if self.play.fight.combatants.lineup.watched and self._take_legendary_actions(actor):
            return
        if order.unit == "AP":  # on the track, to do nothing is an action like any other
            acting.step_forward(self.play, self.play[actor.id])
        order.give_up_turn(self.play)
        self._end_step()

    def _take_legendary_actions(self, actor: Combatant) -> bool:
        """Each legendary combatant attacks as the turn ends. Says whether the turn has moved on."""
        for one_id in self.play.fight.combatants.lineup.watched:
            one = self.play.fight.combatants.get(one_id)
            is_legendary = one and any(attack.is_legendary for attack in one.sheet_now.attacks)
            if not (one and is_legendary and one.is_able and one.id != actor.id):
                continue
            choice = self.tactics.legendary(self.play.fight, one)
            if choice and not places.way_to(one, (self.play[at] for at in choice.declared.targets)):
                self._attack(one, choice)
        return self.order.active(self.play.fight) != actor.id

    def _use_free_powers(self, actor: Combatant) -> bool:
        """Uses each free power at most once. Says whether it is still the actor's turn."""
        for power in actor.sheet_now.powers:
            if not power.free or power.is_passive:
                continue
            if use := self.tactics.free_use(self.play.fight, self.play[actor.id], power):
                self._use_power(actor, use)
                if self.order.active(self.play.fight) != actor.id:
                    return False
        return True

    def _act(self, actor: Combatant) -> bool:
        """Says whether there was anything worth doing."""
        choice = self.tactics.choose(self.play.fight, actor) if actor.is_able else None
        if isinstance(choice, AttackChoice) and (place := self._move_needed(actor, choice)):
            if actor.why_no_move:
                return False
            places.move(self.play, (actor.id,), place)
            self._end_step()
        elif isinstance(choice, AttackChoice):
            self._attack(actor, choice)
        elif isinstance(choice, PowerChoice):
            self._use_power(actor, choice)
        elif choice:
            COMMANDS["tag"].run(self.play, choice)
            self._end_step()
        return choice is not None

    def _move_needed(self, actor: Combatant, choice: AttackChoice) -> str | None:
        """The place that the actor must first move to, if the attack will not take them there."""
        if not (actor.place and using.is_melee(actor, choice.declared)):
            return None
        place = places.way_to(actor, (self.play[one] for one in choice.declared.targets))
        return place if self.order.unit == "AP" or actor.why_no_move else None

    def _use_power(self, actor: Combatant, use: PowerChoice) -> None:
        self._count(actor, use.power.name)
        using.use_power(self.play, use.power, use.targets)
        self._end_step()

    def _attack(self, actor: Combatant, choice: AttackChoice) -> None:
        weapon, declared, plan = choice
        if not is_routine(weapon):
            self._count(actor, weapon.name)
        if reaction := declared.reaction.action:
            for target in declared.targets:
                self._count(self.play[target], reaction)
        play = self.play
        attacker = resolver.begin(play, declared)
        if plan and not (play.fight.combatants.lineup.watched or play.fight.setup.places):
            resolver.carry_out(play, declared, plan)
        else:  # a power may change the attack before it is rolled
            using.attack(play, self._with_defenders(attacker, declared))
        fight = self._end_step()
        if beaten := judge(fight).who_give_up(fight, (*declared.targets, actor.id)):
            health.knock_out(self.play, beaten)
            self._end_step()

    def _with_defenders(self, attacker: Combatant, declared: Declaration) -> Declaration:
        """The attack as taken by a guard, or else as answered by the powers that could blunt it."""
        fight, target = self.play.fight, self.play[declared.targets[0]]
        is_single = len(declared.targets) == 1
        offered = answers.before_the_roll(fight, attacker.id, target.id) if is_single else []
        for power, offer in offered:
            guard = fight.combatants[offer.owner]
            if power.guard and to_fell(guard) > to_fell(target):
                return declared._replace(taken_by=guard.id, reaction=NO_COST)
        wards = (offer.owner for power, offer in offered if not (power.guard or power.strike))
        return declared._replace(answer=tuple(dict.fromkeys(wards)))

    def _count(self, user: Combatant, usable: str) -> None:
        self.used[stem(self._name(user)), usable] += 1

    def _name(self, one: Combatant) -> str:
        if one.id in self.start.combatants:
            return self.start.combatants[one.id].name
        known = [waiter.name for waiter in self.start.waiting.values() if one.former_names]
        return next((name for name in one.former_names if name in known), one.name)

    def _outcome(self, winner: str | None) -> Outcome:
        end, went_out = self.play.fight, self.went_out
        everyone = {**self.start.combatants, **end.with_waiting().combatants}
        return Outcome(
            winner,
            self.rounds,
            {self._name(everyone[one]): when for one, when in went_out.items() if one in everyone},
            end.clock.wins[0].but(do=()) if end.clock.wins else None,
            tuple(trigger for trigger in self.start.triggers if trigger not in end.triggers),
            {
                self._name(one): one.side
                for one in end.combatants.values()
                if one.id not in self.start.combatants and not (one.sheet.object or one.summoned)
            },
            self.used,
            {
                (self._name(one), counter): one.counter(counter)
                for counter in judge(end).counters
                for one in end.combatants.values()
            },
        )
