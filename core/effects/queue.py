"""Runs all that follows from a command, first in and first out, within the same step.

Every step of a real fight, and of a forecast, starts here.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial

from core import limits
from core.attack.resolution import resolution_of
from core.commands.trigger_checks import check_triggers
from core.dice.rolling import Dice
from core.effects import ticks, triggers
from core.effects.rule import Rule, try_within
from core.errors import Refusal
from core.model.encounter import Encounter
from core.model.events import Cause
from core.model.fight import Fight, Offer
from core.play import News, Play
from core.powers import answers, using
from core.powers.answers import Occasion
from core.powers.upkeep import keep_up
from core.rules.arrivals import admit_those_due
from core.rules.harm import stamina_model
from core.rules.opening import open_fight
from core.turns.orders import order_of


def _fire(offer: Offer, play: Play) -> None:
    """What was ahead of it in the queue may have felled its owner, or used it up."""
    if power := answers.power_in(play.fight, offer):
        try_within(play, power.name, lambda inner: using.answer(inner, power, offer))


def _rules_for(play: Play, occasions: Iterable[Occasion]) -> Iterator[Rule]:
    """A power that waits for the GM becomes an offer instead."""
    for occasion in occasions:
        for power, offer in answers.answers_to(play.fight, occasion):
            cause = Cause("answer", power.name, offer.owner)
            if power.guard or cause in play.answered_early:
                continue
            if power.asks or (power.strike and not resolution_of(play.fight).rolls):
                play.offers.append(offer)
            else:
                yield Rule(cause, partial(_fire, offer), occasion.chain)


def _answers_to_the_latest(play: Play) -> Iterable[Rule]:
    latest, play.answered = play.events[play.answered :], len(play.events)
    if not (latest and play.fight.combatants.lineup.watched) or play.fight.is_draft:
        return ()
    if play.fallen is None:
        play.fallen = set(play.before.combatants.lineup.out)
    return _rules_for(play, answers.occasions_in(latest, play.fallen))


def _check_limits(play: Play, rule: Rule) -> None:
    chain = [cause for cause in (*rule.chain, rule.cause) if cause.kind == "answer"]
    play.answers_fired += 1
    if len(chain) > limits.ANSWER_DEPTH:
        limit = f"{limits.ANSWER_DEPTH} powers that answer one another"
    elif play.answers_fired > limits.ANSWERS_A_STEP:
        limit = f"{limits.ANSWERS_A_STEP:,} answers in one step"
    else:
        return
    owners = {one.id: f"{one.name}'s " for one in play.fight.combatants.values()}
    links = (owners.get(by or 0, "") + name for _, name, by in chain)
    raise Refusal(f"the limit is {limit}: {' → '.join(links)}; give one of them 'ask' or 'uses'")


def _run(play: Play, rules: Iterable[Rule] = ()) -> None:
    queue = deque([*_answers_to_the_latest(play), *rules])
    while queue:
        rule, outer = queue.popleft(), play.because
        if rule.cause.kind == "answer":
            _check_limits(play, rule)
        play.because = (*rule.chain, rule.cause)
        rule.do(play)
        play.because = outer
        queue += _answers_to_the_latest(play)


def _on_change(play: Play) -> None:
    fight = play.fight
    if fight.combatants.lineup.watched:
        _run(play)
    if fight.setup.resolution.health:
        stamina_model(fight).after_a_change(play)
    if fight.waiting or fight.triggers or fight.clock.wins:
        admit_those_due(play)
        # They are looked at again after each, since one may bring on another.
        while rule := triggers.next_due(play):
            _run(play, [rule])
        triggers.lapse_wins(play)
    keep_up(play)


def _on_time(play: Play, news: News, whose_turn: int) -> None:
    lineup, logged = play.fight.combatants.lineup, play.answered
    if news == "round":
        ticks.restore_uses(play)
        rules, those, event = ticks.of_a_round(play.fight), list(lineup.watched), "round starts"
    else:
        rules, those = ticks.of_a_turn(play.fight, news, whose_turn), [whose_turn]
        event = f"turn {news}s"
    _run(play, rules)
    if play.fight.setup.resolution.health and not play.fight.is_draft:
        stamina_model(play.fight).as_time_passes(play, news, whose_turn)
    if lineup.watched and not play.fight.is_draft:
        _run(play, _rules_for(play, [Occasion(one, None, (event,)) for one in those]))
    play.is_unsettled |= news != "round" and len(play.events) > logged


def _listen(play: Play, news: News, whose_turn: int) -> None:
    if play.is_within:  # the step that it is part of will see to all this
        return
    if news == "change":
        _on_change(play)
    elif news != "acted":
        _on_time(play, news, whose_turn)
    elif play.fight.combatants.lineup.watched:
        _run(play)


def new_play(fight: Fight, dice: Dice, *, force: bool = False) -> Play:
    play = Play(fight, dice, force=force)
    play.listener, play.kept_up = _listen, None if fight.is_draft else fight.combatants.lineup
    play.after_a_trade = triggers.follow_the_names
    return play


def opening_play(encounter: Encounter, dice: Dice) -> Play:
    """The first step of a fight, with whatever happens at once."""
    play = open_fight(encounter, dice, triggers.follow_the_names)
    check_triggers(play, encounter)
    using.check_summonses(play.fight, encounter)
    opened = play.fight
    # A trigger that was already waiting in a saved fight has had its chance to fire.
    play.before = opened if encounter.state else opened.but(triggers=())
    play.listener, play.answered = _listen, len(play.events)
    play.announce("change")
    if opened.clock.active is not None and not encounter.state:
        play.announce("start", opened.clock.active)
        play.announce("change")
        play.set_clock(offers=tuple(play.offers))
    if play.fight != opened:
        order_of(play.fight).settle(play)
    return play
