"""Which powers answer what has happened, and on whom."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.model import events as e
from core.model.combatant import Combatant
from core.model.fight import Fight, Offer
from core.model.sheet import INJURY_COUNTERS, find_attack, own_attacks
from core.model.usable import UNARMED, Attack, Power
from core.model.vocabulary import WEAPON_CHART
from core.names import exactly
from core.rules.targeting import is_opponent
from core.rules.uses import why_not_ready

BEFORE_THE_ROLL = ("is attacked", "ally is attacked")


class Occasion(NamedTuple):
    """Something that has happened, as each `when` that it fits."""

    subject: int
    source: int | None = None  # whoever dealt it
    for_subject: tuple[str, ...] = ()
    for_source: tuple[str, ...] = ()
    for_allies: tuple[str, ...] = ()  # of the subject
    chain: tuple[e.Cause, ...] = ()
    secret: bool = False


def _attacked(subject: int, source: int, *, hit: bool) -> Occasion:
    if not hit:
        return Occasion(subject, source, ("is attacked", "is missed"), (), ("ally is attacked",))
    for_allies = ("ally is attacked", "ally is hit")
    return Occasion(subject, source, ("is attacked", "is hit"), ("hits",), for_allies)


def _does_harm(event: e.Event) -> bool:
    if isinstance(event, e.Counted):
        return event.after > event.before and exactly(event.counter, INJURY_COUNTERS) is not None
    return isinstance(event, e.Harmed) and event.blow.result.stress > 0


def occasions_in(events: Sequence[e.Event], were_out: set[int]) -> list[Occasion]:
    """A blow of two types is one occasion, and so is a fall. This keeps `were_out` up to date."""
    found, harmed_by = [], dict[int, int | None]()
    for event in events:
        if isinstance(event, e.Attacked) and not event.contest:
            occasion = _attacked(event.target.id, event.who.id, hit=event.hit)
        elif isinstance(event, e.Harmed | e.Counted) and _does_harm(event):
            source = harmed_by[event.who.id] = event.by.id if event.by else None
            occasion = Occasion(event.who.id, source, ("is damaged",))
        elif isinstance(event, e.StatusChanged) and event.status in ("out", "dead"):
            if event.who.id in were_out:
                continue
            were_out.add(event.who.id)
            source = harmed_by.get(event.who.id)
            occasion = Occasion(
                event.who.id, source, ("goes out",), ("drops a foe",), ("ally goes out",)
            )
        else:
            if isinstance(event, e.StatusChanged) and event.status in ("awake", "second-wind"):
                were_out.discard(event.who.id)
            continue
        found.append(occasion._replace(chain=event.because, secret=event.secret))
    return list(dict.fromkeys(found))


def _is_ally(one: Combatant, other: Combatant) -> bool:
    return other.id != one.id and other.picking_side == one.picking_side


def group(fight: Fight, owner: Combatant, name: str) -> list[Combatant]:
    """Their `allies`, their `enemies`, or `all` others, among the living fighters in reach."""
    others = (one for one in fight.combatants.values() if one.id != owner.id and not one.dead)
    fighters = [
        one
        for one in others
        if owner.is_with(one) and not (one.sheet.object or one.sheet.bystander)
    ]
    if name == "allies":
        return [one for one in fighters if _is_ally(owner, one)]
    return [one for one in fighters if name == "all" or is_opponent(owner, one)]


def weapon_for(owner: Combatant, strike: str) -> Attack:
    """Where a form has taken that attack away, or is needed for it, they use what they have."""
    attacks = own_attacks(owner.sheet_now)
    is_their_own = exactly(strike, [one.name for one in owner.sheet.attacks])
    chart = () if is_their_own else (*WEAPON_CHART, UNARMED)
    if name := exactly(strike, [*(one.name for one in attacks), *chart]):
        return find_attack(owner.sheet_now, name)
    return attacks[0]


def targets_of(
    fight: Fight, owner: Combatant, power: Power, occasion: Occasion | None = None
) -> tuple[int, ...]:
    """A power that harms passes over those who are Out."""
    if power.target in ("allies", "enemies"):
        targets = group(fight, owner, power.target)
    elif occasion and power.target in ("attacker", "victim", "ally"):
        chosen = occasion.source if power.target == "attacker" else occasion.subject
        is_here = chosen is not None and chosen != owner.id and chosen in fight.combatants
        targets = [fight.combatants[chosen or 0]] if is_here else []
    else:
        return (owner.id,)
    if power.strike and fight.setup.places and not weapon_for(owner, power.strike).ranged:
        targets = [one for one in targets if owner.is_with(one)]
    return tuple(one.id for one in targets if not (one.out and (power.damage or power.strike)))


def can_answer(fight: Fight, owner: Combatant, power: Power) -> bool:
    is_down = (owner.out or owner.held_by) and power.when != "goes out"
    return not (is_down or why_not_ready(fight, owner, power))


def _listeners(fight: Fight, occasion: Occasion) -> Iterator[tuple[Combatant, tuple[str, ...]]]:
    """The subject, the source, and then the others in order of entry."""
    everyone, watched = fight.combatants, fight.combatants.lineup.watched
    if not (subject := everyone.get(occasion.subject)):
        return
    if subject.id in watched:
        yield subject, occasion.for_subject
    if occasion.source in watched and (source := everyone[occasion.source or 0]) is not subject:
        is_a_foe = is_opponent(source, subject)
        yield source, tuple(one for one in occasion.for_source if is_a_foe or one == "hits")
    for other in (everyone[one] for one in watched if occasion.for_allies):
        if other.id != occasion.source and _is_ally(other, subject):
            yield other, occasion.for_allies


def answers_to(fight: Fight, occasion: Occasion) -> Iterator[tuple[Power, Offer]]:
    """Nothing answers a chain of events that it began, so two sets of thorns stop."""
    began = {
        (cause.name, cause.by) for cause in occasion.chain if cause.kind in ("power", "answer")
    }
    for owner, events in _listeners(fight, occasion):
        for power in owner.sheet_now.powers:
            if power.when not in events or (power.name, owner.id) in began:
                continue
            if can_answer(fight, owner, power) and (
                targets := targets_of(fight, owner, power, occasion)
            ):
                offer = Offer(
                    owner=owner.id,
                    power=power.name,
                    targets=targets,
                    chain=occasion.chain,
                    secret=occasion.secret,
                )
                yield power, offer


def before_the_roll(fight: Fight, attacker: int, target: int) -> list[tuple[Power, Offer]]:
    """The guards, and the other powers that the GM may take before an attack is rolled."""
    occasion = Occasion(target, attacker, ("is attacked",), for_allies=("ally is attacked",))
    everyone = fight.combatants
    return [
        (power, offer)
        for power, offer in answers_to(fight, occasion)
        if (everyone[offer.owner].is_with(everyone[target]) if power.guard else power.asks)
    ]


def after_the_roll(
    fight: Fight, attacker: int, targets: Sequence[int], answered: Sequence[int]
) -> list[str]:
    """The powers that may answer an attack, which its odds leave out."""
    occasions = [
        occasion
        for target in targets
        for occasion in (
            _attacked(target, attacker, hit=True),
            _attacked(target, attacker, hit=False),
            Occasion(target, attacker, ("is damaged", "goes out")),
        )
    ]
    found = (pair for occasion in occasions for pair in answers_to(fight, occasion))
    names = (
        f"{fight.combatants[offer.owner].name}'s {power.name}"
        for power, offer in found
        if not (power.guard or (offer.owner in answered and power.when in BEFORE_THE_ROLL))
    )
    return list(dict.fromkeys(names))


def power_in(fight: Fight, offer: Offer) -> Power | None:
    """None if it can no longer be taken."""
    owner = fight.combatants.get(offer.owner)
    if not (owner and any(one in fight.combatants for one in offer.targets)):
        return None
    named = (power for power in owner.sheet_now.powers if power.name == offer.power)
    return next((power for power in named if can_answer(fight, owner, power)), None)


def open_offers(fight: Fight) -> list[tuple[Power, Offer]]:
    return [(power, offer) for offer in fight.clock.offers if (power := power_in(fight, offer))]
