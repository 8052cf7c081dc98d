"""Taking a turn's actions, under any turn order."""

from core.changes import begin_condition, end_condition
from core.dice import rolling
from core.dice.notation import Formula
from core.errors import Refusal
from core.model import events
from core.model.actions import TrackAction, find_action
from core.model.combatant import Combatant, Condition, Moment
from core.model.events import Finished
from core.model.fight import Fight
from core.play import Play
from core.rules.naming import gives_someone_away, reveal
from core.turns import picks
from core.turns.orders import order_of
from core.turns.protocol import Cost


def check_not_finished(play: Play) -> None:
    if play.fight.clock.finished:
        play.break_rule("the fight is finished")
        play.set_clock(finished=False)


def acting_now(fight: Fight) -> Combatant | None:
    active = order_of(fight).active(fight)
    return None if active is None else fight.combatants[active]


def no_actor(fight: Fight) -> str | None:
    """Why nobody can act just now, if that is so."""
    standing = order_of(fight).standing(fight)
    if standing.active is not None:
        return None
    return f"no turn is running: {standing.to_pick} pick" if standing.to_pick else "nobody can act"


def actor_of(fight: Fight, by: int | None = None) -> Combatant:
    actor = order_of(fight).active(fight) if by is None else by
    if actor is None:
        raise Refusal(f"{no_actor(fight)}")
    return fight.combatants[actor]


def step_forward(play: Play, one: Combatant) -> None:
    """What goes before any action or reaction."""
    check_not_finished(play)
    order_of(play.fight).catch_up(play)
    if one.hidden == "until-acts":
        reveal(play, (one.id,))
    if not play.fight.clock.begun:
        play.set_clock(begun=True)


def begin_action(play: Play, by: int | None = None) -> Combatant:
    """The one who is about to act: `by`, out of turn, or else whoever's turn it is."""
    actor = actor_of(play.fight, by)
    if not actor.is_able:
        play.break_rule(f"{actor.name} is {actor.why_unable} and cannot act")
    step_forward(play, actor)
    if actor.id not in play.fight.combatants:
        raise Refusal(f"{actor.name} leaves the fight as this turn begins")
    play.acting = actor.id if by is None else None
    return play[actor.id]


def end_action(play: Play, actor: int) -> None:
    """For an action taken in turn, once it has had all of its effects."""
    play.acting = None
    order_of(play.fight).after_action(play, actor)


def pick(play: Play, name: int) -> None:
    check_not_finished(play)
    order = order_of(play.fight)
    assert isinstance(order, picks.Picks)
    order.pick(play, name)


def skip(play: Play, who: tuple[int, ...]) -> None:
    """Of several, those with no turn to skip are passed by."""
    check_not_finished(play)
    fight = play.fight
    able = [one for one in who if picks.turns_left(fight, play[one]) or picks.budget_of(fight, one)]
    picks.skip(play, able or list(who))


def _linger(play: Play, actor: int, cost: Cost, *, reaction: bool = False) -> None:
    setup = play.fight.setup
    if setup.resolution.actions_have_effects and setup.order_name == "track":
        linger(play, actor, find_action(setup.actions, *cost, reaction=reaction))


def act(play: Play, cost: Cost) -> None:
    order = order_of(play.fight)
    actor = begin_action(play)
    order.act(play, actor.id, cost)
    _linger(play, actor.id, cost)
    end_action(play, actor.id)


def react(play: Play, name: int, cost: Cost) -> None:
    step_forward(play, play[name])
    order_of(play.fight).react(play, name, cost)
    _linger(play, name, cost, reaction=True)


def finish(play: Play) -> None:
    if play.fight.clock.finished:
        raise Refusal("the fight is already finished")
    play.set_clock(finished=True)
    play.log(Finished())


# What an action on the track leaves behind, under the pool.


def _condition_name(action: TrackAction) -> str:
    return action.name[:60].lower()


def having_taken(one: Combatant, action: TrackAction) -> Combatant:
    """As `linger` will leave them, for planning."""
    if not action.rule.lingers:
        return one
    lasting = Condition(name=_condition_name(action), does=action.rule.lingers)
    others = (held for held in one.conditions if held.name != lasting.name)
    return one.but(conditions=(*others, lasting))


def linger(play: Play, actor: int, action: TrackAction) -> None:
    if not play.fight.setup.resolution.actions_have_effects:
        return
    name = _condition_name(action)
    if action.clears and (held := play[actor].condition(action.clears)) and not held.aura:
        end_condition(play, actor, held, "cleared")
    if effects := action.rule.lingers:
        ends = Moment(kind="start", at=actor)
        begin_condition(play, actor, Condition(name=name, ends=ends, own=effects))
    if effects := action.rule.next:
        after = Condition(
            name=f"after {name}", turns=1, in_own_turn=play.acting == actor, own=effects
        )
        begin_condition(play, actor, after)


# Steps that change nothing but the log.


def note(play: Play, text: str) -> None:
    play.log(events.Noted(text=text, secret=True))


def roll(play: Play, dice: Formula, secret: bool = False) -> None:
    actor = acting_now(play.fight)
    # A roll out of nowhere would give away whoever is acting unseen.
    unseen_turn = actor is not None and bool(actor.hidden)
    unseen_name = bool(dice.label) and gives_someone_away(dice.label, play.fight)
    play.log(
        events.DiceRolled(
            rolled=rolling.roll(dice, play.dice_for("roll")),
            secret=secret or unseen_turn or unseen_name or play.is_within,
        )
    )
