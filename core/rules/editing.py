"""Changing any field of a combatant, or of the encounter, in the middle of a fight."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from pydantic import ValidationError

from core import changes
from core.errors import Refusal
from core.frozen import FrozenMap
from core.model import events
from core.model.checks import Checker, Misfit, unplayed_fields, vocabulary_of
from core.model.combatant import STARTING_FIELDS, Combatant
from core.model.damage_types import standard_type
from core.model.declarations import with_own_words
from core.model.faults import refusal_for
from core.model.fields import Written, distinct_names, whole_number
from core.model.fight import Fight
from core.model.party import MAY_HAVE_A_REMARK, without_remark
from core.model.printing import field_text
from core.model.setup import HouseRules, Setup
from core.model.sheet import STATS, Entry, squad_name
from core.model.sides import BYSTANDERS, side_among, usual_side
from core.model.vocabulary import AS_WRITTEN, USUAL_WORDS, Vocabulary
from core.names import exactly
from core.play import Play
from core.rules import arrivals, cast, definitions, naming
from core.text import Quoted, fold, words_of

T = TypeVar("T")
W = TypeVar("W", bound=Written)
Assignments = Sequence[tuple[str, Any]]
"""Fields with their values as typed, in the order given."""


# A sign on one of these adds or takes away, since none of them is ever written with one.
_AMOUNTS = (
    *("stamina", "stress", "temp", "drama", "tier", "turns", "ap", "regeneration"),
    "ac",
    *("defense", "wound_level", "wound_threshold", "out_at", "ap_per_round", "defense_per_tier"),
)
MODIFIERS = (*STATS, "attack_bonus")


class Merge(dict[str, Any]):
    """Part of a mapping: what it does not name stays as it is."""


def fight_vocabulary(fight: Fight) -> Vocabulary:
    everyone = fight.with_waiting().combatants.values()
    words = vocabulary_of(fight.setup, (one.sheet for one in everyone))
    held = {condition.name for one in everyone for condition in one.conditions}
    return words._replace(conditions=words.conditions | held)


def read_or_overrule(play: Play, read: Callable[[Vocabulary], T]) -> T:
    """What only looks like a slip is refused, and is taken as it is written when forced."""
    words = fight_vocabulary(play.fight)
    try:
        return read(words)
    except Refusal as refusal:
        try:
            value = read(words._replace(as_written=True))
        except Refusal:
            raise refusal from None
        play.overrule(refusal)
        return value


def _with_signs_worked_out(value: Written, field: str, written: Any, words: Vocabulary) -> Any:
    """`stamina=+5` adds 5, and `armor=-2` takes 2 away."""
    held = getattr(value, field)
    if field == "saves" and isinstance(written, Merge):
        if not words.as_written:
            for name, bonus in written.items():
                _check_has_no_sign(field, held.get(name, 0), bonus, f"{name}:")
    elif isinstance(written, Merge):
        return Merge(
            (key, _added(held.get(exactly(standard_type(key), held) or exactly(key, held)), number))
            for key, number in written.items()
        )
    if field in ("ac", "defense") and held is None and _added(0, written) != written:
        problem = f"none is written for {written} to change, so give the whole number"
        raise Misfit(field, problem, written).refusal()
    if field in _AMOUNTS:
        return _added(held, written)
    if field in MODIFIERS and not words.as_written:
        _check_has_no_sign(field, held, written)
    return written


def _check_has_no_sign(field: str, held: int, written: str, name: str = "") -> None:
    """A modifier may be written with a sign, so one could be the new value or a change."""
    if held and not isinstance(written, Quoted) and (total := _added(held, written)) != written:
        problem = f"{name}{written} could change the {held} that it is, or replace it"
        advice = f'write {name}{total} to change it, or "{name}{written}" in quotes to replace it'
        raise Misfit(field, f"{problem}; {advice}", written, None if name else total).refusal()


def _added(held: object, written: str) -> str:
    if not re.fullmatch(r"[-+−] ?[0-9]+", written.strip()) or isinstance(held, str):
        return written
    return str((held if isinstance(held, int) else 0) + whole_number(written))


def _looks_on(entry: Entry, new_side: str) -> bool:
    """To join the bystanders' side makes a bystander, and to leave it ends that."""
    is_one_anyway = entry.bystander and usual_side(entry.side) != BYSTANDERS
    return is_one_anyway or usual_side(new_side) == BYSTANDERS


def assign(value: W, assignments: Assignments, words: Vocabulary = USUAL_WORDS) -> W:
    model = type(value)
    for field, typed in assignments:
        if field in MAY_HAVE_A_REMARK:
            typed = without_remark(str(typed), is_health=field == "stamina") or typed
        written = _with_signs_worked_out(value, field, typed, words)
        named = {"name": value.name} if isinstance(value, Entry) else {}
        try:
            read = model.model_validate({**named, field: written}, context=words)
        except ValidationError as invalid:
            raise refusal_for(invalid, model, field) from None
        new = getattr(read, field)
        if field == "stamina":
            value = value.but(stamina_dice=getattr(read, "stamina_dice", None))
        if field == "side" and isinstance(value, Entry) and "bystander" not in dict(assignments):
            value = value.but(bystander=_looks_on(value, new))
        if isinstance(written, Merge):
            old = getattr(value, field)
            new = FrozenMap({**old, **{exactly(key, old) or key: new[key] for key in new}})
        value = value.but(**{field: new})
    if isinstance(value, Entry):
        distinct_names(value.usables)
    return value


def _sides_named_after_someone(fight: Fight, entry: Entry) -> Iterator[Misfit]:
    """`side=cade` means the side that Brother Cade is on."""
    for one in () if entry.side in fight.roll_call.sides else fight.combatants.values():
        if one.name != entry.name and words_of(one.name)[-1:] == (entry.side,):
            problem = f"that would be a new side, and not {one.name}'s; did you mean '{one.side}'?"
            yield Misfit("side", problem, entry.side, one.side)


def assign_in(play: Play, entry: Entry, assignments: Assignments) -> Entry:
    """As `assign`, and checks the fields that were typed against the fight."""
    typed = dict(assignments)
    document = {"combatants": [typed]}  # at the top of one, `conditions` would define them
    entry = read_or_overrule(
        play, lambda words: assign(entry, assignments, with_own_words(words, document))
    )
    entry = entry.but(side=side_among(play.fight.roll_call.sides, entry.side))
    if "intel" in typed:
        entry = entry.but(intel=naming.intel_in_full(play.fight, entry.intel))
    setup = play.fight.setup
    checker = Checker(setup, [one.sheet for one in play.fight.with_waiting().combatants.values()])
    for misfit in (
        *checker.faults_of(entry),
        *checker.intel_faults(entry),
        *(checker.initiative_faults(entry) if play.fight.is_draft else ()),
        *unplayed_fields(entry, setup),
        *_sides_named_after_someone(play.fight, entry),
    ):
        is_a_new_name = misfit.field == "name" and not naming.kind_named(play.fight, entry.name)
        if misfit.field in typed or is_a_new_name:
            play.overrule(misfit.refusal())
    return entry


def changed(
    old: Written, new: Written, assignments: Assignments
) -> tuple[tuple[str, str, str], ...]:
    return tuple(
        (field, field_text(field, getattr(old, field)), field_text(field, getattr(new, field)))
        for field in dict(assignments)
    )


def _with_one_armor_class(setup: Setup, entry: Entry, typed: Assignments) -> Assignments:
    """Where `defense` can stand for AC, either word changes the one that is on their sheet."""
    if "ac" not in setup.resolution.fields:
        return typed
    if {"ac", "defense"} <= dict(typed).keys():
        raise Refusal("here ac and defense are one number; give one of them")
    in_use = "defense" if entry.defense and not entry.ac else "ac"
    return [(in_use if field in ("ac", "defense") else field, value) for field, value in typed]


def gives_only_a_full_stamina(fields: dict[str, Any]) -> bool:
    return str(fields.get("stamina")).isdecimal() and "stress" not in fields


def edit(play: Play, who: tuple[int, ...], assignments: Assignments) -> None:
    fields = dict(assignments)
    if "count" in fields:
        raise Refusal("count is for add and copy, which make more of someone")
    if "name" in fields and len(who) > 1:
        raise Refusal("only one combatant at a time can be renamed")
    for one in map(play.__getitem__, who):
        old = one.as_entry()
        own = _with_one_armor_class(play.fight.setup, old, assignments)
        new = definitions.adopt(play, assign_in(play, old, own))
        edited = _apply(one, new, own, play.fight.setup)
        if edited.out and not one.out and gives_only_a_full_stamina(fields):
            problem = f"that is {one.name}'s full Stamina, and would leave none"
            play.overrule(Refusal(f"{problem}; damage and heal change what is left"))
        if new.name != old.name:
            _check_name_is_free(play, edited)
        play.put(edited)
        if "alias" in fields:
            naming.number_alias(play, one, is_one_of_many=len(who) > 1)
        cast.meet_side(play, new.side, onlooker=new.bystander)
        cast.roll_stamina(play, one.id)
        edited = play[one.id]
        if "initiative" in fields and one.initiative is not None:
            old = old.but(initiative=str(one.initiative))
        new = new.but(conditions=edited.as_entry().conditions)  # a secret one stays so
        told = changed(old, new.but(stamina=edited.sheet.stamina, alias=edited.sheet.alias), own)
        if None not in (one.stamina, edited.stamina) and one.stamina != edited.stamina:
            told += (("Stamina left", str(one.stamina), str(edited.stamina)),)
        told = tuple((_field_term(play, field), was, now) for field, was, now in told)
        play.log(events.Edited(who=events.who(edited), changes=told))
        if new.name != old.name:
            _follow_rename(play, old.name, edited)
        needs_initiative = "initiative" in fields or (one.initiative is None and edited.can_act)
        if needs_initiative and one.arrives is None:
            cast.roll_initiative(play, one.id)
        if edited.out and not one.out:
            changes.go_out(play, one.id)
        elif one.out and not edited.out:
            changes.get_up(play, one.id, edited.stamina or 0)
        if new.arrives != one.arrives:
            arrivals.hold_back(play, one.id, new.arrives)
    if "hidden" in fields:
        naming.come_into_view(play, [one for one in who if one in play.fight.combatants])
    cast.settle_the_resolution(play)


def _apply(one: Combatant, entry: Entry, fields: Assignments, setup: Setup) -> Combatant:
    written = cast.from_entry(entry, one.id)
    # The same assignments, made to the current Armor, leave the types that they skip as worn.
    armor = assign(
        entry.but(armor=one.armor), [pair for pair in fields if pair[0] == "armor"], AS_WRITTEN
    ).armor
    names = [usable.key for usable in one.but(sheet=written.sheet).every_usable(setup)]
    anew = {field: getattr(written, field) for field in ("sheet", "ap", *STARTING_FIELDS)}
    anew["arrives"] = one.arrives  # coming or going is more than an edit
    anew["place"] = exactly(entry.place or "", setup.places)
    return one.but(
        **anew,
        used=FrozenMap(pair for pair in one.used.items() if pair[0] in names),
        ready_at=FrozenMap(pair for pair in one.ready_at.items() if pair[0] in names),
        armor=armor,
        conditions=tuple(
            held if held in one.conditions else held.defined_by(setup)
            for held in cast.conditions_named(entry.conditions, one.conditions)
        ),
        # Someone at 0 is Out; someone the GM marked Out above 0 stays so.
        out=written.out or one.dead or (one.out and one.stamina != 0),
    )


def _check_name_is_free(play: Play, renamed: Combatant) -> None:
    everyone = naming.by_either_name(play.fight.with_waiting())
    others = (name for name, one in everyone.items() if one.id != renamed.id)
    if holder := exactly(renamed.name, others):
        raise Refusal(f"there is already a combatant named {holder}")


def _field_term(play: Play, field: str) -> str:
    """In this game's words, such as hit points."""
    word = play.fight.setup.resolution.terms.get("Stamina")
    return re.sub("(?i)^stamina", word, field) if word else field


def _follow_rename(play: Play, old_name: str, renamed: Combatant) -> None:
    """Intel and facts are held by name, and the new name must not be given out again."""
    kinds = dict(play.fight.kinds)
    template = kinds[naming.kind_key(old_name)].template
    naming.record(kinds, cast.with_sheet(template, renamed), renamed.name)
    play.fight = play.fight.but(kinds=FrozenMap(kinds))
    if play.fight.triggers or play.fight.source.party:
        play.update(renamed.id, former_names=(*renamed.former_names, old_name))
    for one in play.fight.with_waiting().combatants.values():
        if key := exactly(old_name, one.intel):
            intel = one.intel.minus(key)
            new_key = exactly(renamed.name, intel) or renamed.name
            play.update(one.id, intel=intel.plus(new_key, intel.get(new_key, 0) + one.intel[key]))
        if any(fold(fact.about) == fold(old_name) for fact in one.facts):
            facts = (
                fact.but(about=renamed.name) if fold(fact.about) == fold(old_name) else fact
                for fact in one.facts
            )
            play.update(one.id, facts=tuple(facts))


def form_squad(play: Play, who: tuple[int, ...], name: str | None = None) -> None:
    """Given one combatant and no name, takes in all of their copies on that side."""
    first = play[who[0]]
    if len(who) == 1 and name is None:
        kind = (naming.kind_key(first.name), first.side)
        everyone = play.fight.combatants.values()
        who = tuple(one.id for one in everyone if (naming.kind_key(one.name), one.side) == kind)
        if len(who) == 1:
            raise Refusal(f"{first.name} has no copies to make a squad with; name the others too")
    edit(play, who, [("squad", name or squad_name(first.name))])


def edit_setup(play: Play, assignments: Assignments) -> None:
    old = play.fight.setup
    house = [pair for pair in assignments if pair[0] in HouseRules.model_fields]
    general = [pair for pair in assignments if pair[0] in Setup.model_fields]
    if "places" in dict(general):
        raise Refusal("the command for that is place, as in: place roof")
    if {"rules", "order", "house_rules"} & dict(general).keys():
        raise Refusal("the game and its turn order are fixed for a fight; set house rules by name")
    if "ap_per_round" in dict(house) and play.fight.clock.begun:
        raise Refusal("ap_per_round can only change before the first action")
    new = read_or_overrule(
        play,
        lambda words: assign(old, general, with_own_words(words, dict(general))).but(
            house_rules=assign(old.house_rules, house, words)
        ),
    )
    if "first" in dict(general):
        everyone = play.fight.with_waiting().combatants.values()
        for misfit in Checker(new, [one.sheet for one in everyone]).faults_of_setup():
            play.overrule(misfit.refusal())
    play.fight = play.fight.but(setup=new.but(conditions=old.conditions))
    if new.conditions != old.conditions:
        definitions.set_definitions(play, new.conditions)
        for one in play.fight.with_waiting().combatants.values():
            definitions.adopt(play, one.sheet)
    told = changed(old, new, general) + changed(old.house_rules, new.house_rules, house)
    play.log(events.Edited(changes=told))
