"""What lasts only while something else does: auras, holds, sustained powers and summonses."""

from core import changes, limits
from core.model.combatant import SUMMONS, Combatant, Condition
from core.model.events import AuraChanged, who
from core.model.fight import Fight
from core.play import Play
from core.powers.answers import group
from core.rules import cast
from core.rules.conditions import shrugs_off
from core.text import fold


def _is_sustained(held: Condition, owner: Combatant | None) -> bool:
    if owner is None or owner.out or owner.held_by:
        return False
    usables = (*owner.sheet.usables, *owner.sheet_now.usables)
    return any(usable.name == held.sustained for usable in usables)


def _end_the_unsupported(play: Play) -> None:
    for one in play.fight.afflicted_here_or_gone():
        for held in one.conditions:
            source = play.fight.combatants.get(held.by or 0)
            if held.grip and (source is None or source.out):
                changes.end_condition(play, one.id, held, "let-go")
            elif held.sustained and not _is_sustained(held, source):
                changes.end_condition(play, one.id, held, "unsustained")
    watched = (play[one] for one in play.fight.combatants.lineup.watched)
    if gone := tuple(one.id for one in watched if one.summoned and not one.condition(SUMMONS)):
        cast.remove(play, gone)


def _auras(fight: Fight) -> dict[int, dict[str, Condition]]:
    """What each should have from their place and from auras. Two of one name do not add up."""
    wanted: dict[int, dict[str, Condition]] = {}
    for one in fight.combatants.values() if fight.setup.places else ():
        name = fight.setup.places[one.place].inflict if one.place else None
        if name and not (shrugs_off(one, name) or one.dead):
            wanted[one.id] = {fold(name): Condition(name=name, aura=one.place or "")}
    for owner in (fight.combatants[one] for one in fight.combatants.lineup.watched):
        for power in owner.sheet_now.powers:
            if power.aura and power.inflict and not owner.out:
                condition = Condition(name=power.inflict, by=owner.id, aura=power.name)
                for one in group(fight, owner, power.aura):
                    if not shrugs_off(one, power.inflict):
                        wanted.setdefault(one.id, {}).setdefault(fold(power.inflict), condition)
    return wanted


def _keep_up_auras(play: Play) -> None:
    """They are worked out afresh from their owners, so none can be left behind."""
    fight, wanted = play.fight, _auras(play.fight)
    news: dict[tuple[int, str, str, bool], list[Combatant]] = {}
    for one_id in sorted({*wanted, *fight.combatants.lineup.afflicted}):
        one, due, kept = play[one_id], wanted.get(one_id, {}), []
        for held in one.conditions:
            source = due.pop(fold(held.name), None)
            if not held.aura:
                kept.append(held)
            elif source:
                kept.append(held.but(by=source.by, aura=source.aura))
            else:
                news.setdefault((held.by or 0, held.aura, held.name, False), []).append(one)
        for new in due.values():
            kept.append(new.defined_by(fight.setup))
            news.setdefault((new.by or 0, new.aura, new.name, True), []).append(one)
        kept.sort(key=lambda held: bool(held.aura))
        if tuple(kept) != one.conditions:
            play.update(one_id, conditions=tuple(kept))
    for (owner_id, power, name, reaches), targets in news.items():
        owner = fight.combatants.get(owner_id)
        play.log(
            AuraChanged(
                who=who(owner) if owner else None,
                power=power,
                is_a_place=not owner_id,
                name=name,
                targets=tuple(map(who, targets)),
                reaches=reaches,
            )
        )


def keep_up(play: Play) -> None:
    """One ending may bring another, as when a form that gave an aura is no longer sustained."""
    for _ in range(limits.ANSWER_DEPTH):
        lineup = play.fight.combatants.lineup
        if lineup is play.kept_up or not (
            lineup.afflicted or lineup.watched or play.fight.setup.places or play.fight.waiting
        ):
            return
        play.kept_up = lineup
        _end_the_unsupported(play)
        if not play.fight.is_draft:
            _keep_up_auras(play)
