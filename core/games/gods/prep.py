"""Working the problem: Intel, gear and Environmental Assets."""

from core import limits
from core.errors import Refusal, misspelt
from core.frozen import without
from core.games.gods.events import Gathered, GearGained, Tagged
from core.model import events
from core.model.actions import INTERACT
from core.model.combatant import Combatant, Fact, absentee
from core.model.fields import bounded
from core.model.results import RollResult, Term
from core.names import candidates, exactly, find, slip_for
from core.play import Play
from core.rules.acting import begin_action, end_action
from core.rules.places import assets_at_hand, assets_of
from core.text import quoted
from core.turns.orders import order_of
from core.turns.protocol import Cost


def _studied(play: Play, target: int | str, tier: int | None) -> Combatant:
    if isinstance(target, int):
        return play[target]
    assert tier is not None
    if tier > limits.TIER:
        raise Refusal(f"the limit for a Tier is {limits.TIER}", code="bad-field", field="tier")
    present = play.fight.with_waiting().by_name()
    if name := exactly(target, present):
        if (actual := present[name].sheet.tier) != tier:
            play.break_rule(
                f"{name} is here at Tier {actual}, not {tier}: give tier={actual}",
                word=f"tier={tier}",
                instead=f"tier={actual}",
            )
        return present[name].but(sheet=present[name].sheet.but(tier=tier))
    known = dict.fromkeys(name for one in present.values() for name in one.intel)
    if meant := slip_for(target, [*known, *present]):
        problem = f"{quoted(target)} is a new name; did you mean {quoted(meant)}?"
        play.break_rule(problem, word=target, instead=meant)
    return absentee(exactly(target, known) or target, tier)


def intel_difficulty(target: Combatant) -> int:
    return 10 + 2 * target.sheet.tier


def _take_scene(play: Play, worker: int) -> Combatant:
    if play.fight.clock.begun:
        play.break_rule("prep happens before the first pick, action or attack")
    one = play[worker]
    if one.out or one.held_by:
        play.break_rule(f"{one.name} is {one.why_unable}, and cannot do prep")
    return play.update(worker, scenes=one.scenes + 1)


def gather(
    play: Play,
    name: int,
    target: int | str,
    roll: int | None = None,
    total: int | None = None,
    fact: str = "",
    tier: int | None = None,
) -> None:
    """With a Tier, the target is a name, and need not be in this encounter."""
    if roll is not None and total is not None:
        raise Refusal("give roll= or total=, not both")
    if roll is not None and not 1 <= roll <= 20:
        raise Refusal(f"a d20 has no face {roll}; for a called total, use total={roll}")
    one, studied = _take_scene(play, name), _studied(play, target, tier)
    if studied.id == one.id:
        play.break_rule(f"{one.name} would be gathering Intel on themselves")
    if total is None:
        if roll:
            play.throws.note_typed("gather", name, 20, roll)
        face, intellect = roll or play.dice_for("gather", name)(20), one.sheet.intellect
        result = RollResult(face + intellect, (face,), (Term("Intellect", intellect),))
    else:
        result = RollResult(total, called=True)
    success = result.total >= intel_difficulty(studied)
    if success:
        key = one.intel_key(studied) or studied.name
        learned = (Fact(about=studied.name, text=fact),) if fact else ()
        intel = one.intel.plus(key, bounded(one.intel_on(studied) + 1))
        play.update(name, intel=intel, facts=(*one.facts, *learned))
    play.log(
        Gathered(
            who=events.who(one),
            target=events.who(studied),
            roll=result,
            difficulty=intel_difficulty(studied),
            success=success,
            fact=fact if success else "",
            scenes=one.scenes,
        )
    )


def prepare_gear(play: Play, name: int, item: str) -> None:
    one = _take_scene(play, name)
    play.update(name, gear=(*one.gear, item))
    play.log(GearGained(who=events.who(one), item=item, scenes=one.scenes))


def find_gear(holder: str, gear: tuple[str, ...], query: str) -> str:
    if not gear:
        raise Refusal(f"{holder} has no gear left, so no {quoted(query)}")
    return query if query in gear else find(query, f"gear of {holder}'s", dict.fromkeys(gear))


def give(play: Play, name: int, item: str, other: int) -> None:
    giver = play[name]
    if name == other:
        raise Refusal(f"{giver.name} cannot give to themselves")
    item = find_gear(giver.name, giver.gear, item)
    play.update(name, gear=without(giver.gear, item))
    taker = play.update(other, gear=(*play[other].gear, item))
    play.log(GearGained(who=events.who(taker), item=item, giver=events.who(giver)))


def tag(play: Play, asset: str) -> None:
    order = order_of(play.fight)
    actor = begin_action(play)
    fight, tagged = play.fight, play.fight.clock.tagged
    known = {
        name: left
        for place in (None, *fight.setup.places)
        for name, left in assets_of(fight, place).items()
    }
    if candidates(asset, known):
        asset = find(asset, "asset", known)
        if known[asset] == 0:
            play.break_rule(f"{asset} is used up")
        elif asset not in assets_at_hand(fight, actor):
            play.break_rule(f"{asset} is not at {actor.place}, where {actor.name} is")
        if known[asset]:
            play.set_clock(tagged=tagged.plus(asset, tagged.get(asset, 0) + 1))
    elif meant := next((one for one in known if slip_for(asset, [one, *one.split()])), None):
        play.overrule(misspelt(f"{quoted(asset)} would be a new asset", asset, meant))
    order.charge(play, actor.id, Cost(), Cost(INTERACT), in_turn=True)
    play.update(actor.id, tag=asset)
    play.log(Tagged(who=events.who(actor), asset=asset))
    end_action(play, actor.id)
