"""Combatants coming and going."""

from collections.abc import Iterable

from core import changes, limits
from core.dice.notation import Formula, flat, parse_dice
from core.dice.rolling import Rolled, roll
from core.errors import Refusal
from core.frozen import FrozenMap
from core.model import events
from core.model.arrival_times import SUMMONED
from core.model.combatant import STARTING_FIELDS, SUMMONS, Combatant, Condition
from core.model.condition_names import SECRET
from core.model.fields import bounded
from core.model.fight import Fight
from core.model.sheet import Entry, sheet_fields
from core.model.sides import side_among, usual_side
from core.names import exactly, stem
from core.play import Play
from core.rules import definitions, naming
from core.text import fold, listed, quoted
from core.turns import timers
from core.turns.orders import order_of


def meet_side(play: Play, side: str, *, onlooker: bool = False) -> None:
    """A side that has only ever had bystanders is not one that can win or lose."""
    roll_call = play.fight.roll_call
    if side not in roll_call.sides:
        onlookers = (*roll_call.onlookers, side) if onlooker else roll_call.onlookers
        roll_call = roll_call.but(sides=(*roll_call.sides, side), onlookers=onlookers)
    elif side in roll_call.onlookers and not onlooker:
        others = tuple(other for other in roll_call.onlookers if other != side)
        roll_call = roll_call.but(onlookers=others)
    play.fight = play.fight.but(roll_call=roll_call)


def conditions_named(names: Iterable[str], held: Iterable[Condition] = ()) -> tuple[Condition, ...]:
    """One condition for each name; those already held keep their durations."""
    known = {fold(condition.name): condition for condition in held}

    def named(written: str) -> Condition:
        name = written if fold(written) in known else written.removesuffix(SECRET)
        condition = known.get(fold(name), Condition(name=name))
        return condition if name == written else condition.but(secret=True)

    conditions = {fold(one.name): one for one in map(named, names)}
    # No file lists what an aura holds. Those conditions always come last.
    auras = (one for key, one in known.items() if one.aura and key not in conditions)
    return (*conditions.values(), *auras)


def from_entry(entry: Entry, combatant_id: int, ap: int = 0) -> Combatant:
    starting = {field: getattr(entry, field) for field in STARTING_FIELDS}
    starting["intel"] = FrozenMap((name, held) for name, held in entry.intel.items() if held)
    return Combatant(
        id=combatant_id,
        sheet=entry.as_sheet(),
        armor=entry.armor,
        out=entry.stamina is not None and entry.stress >= entry.stamina,
        conditions=conditions_named(entry.conditions),
        ap=(0 if entry.arrives else ap) if entry.ap is None else entry.ap,
        **starting,
    )


def set_initiative(
    play: Play, one: int, formula: Formula, *, quietly: bool = False, also: Iterable[int] = ()
) -> None:
    """`also` are those who share the one roll."""
    rolled = roll(formula, play.dice_for("initiative", one))
    for sharer in (one, *also):
        roller = play.update(sharer, initiative=rolled.total)
        if formula.dice or not quietly:
            play.log(events.InitiativeSet(who=events.who(roller), rolled=rolled))
        rolled = Rolled(str(rolled.total), rolled.total)


def roll_initiative(play: Play, one: int) -> None:
    """From the sheet, or else the house rule."""
    if formula := order_of(play.fight).initiative_roll(play.fight, play[one]):
        set_initiative(play, one, formula, quietly=True)
    elif play[one].initiative is not None:
        play.update(one, initiative=None)


def roll_initiatives(play: Play, rollers: Iterable[int]) -> None:
    """In some games, copies that would roll the same dice roll once for all."""
    order, groups = order_of(play.fight), dict[tuple[str, Formula], list[int]]()
    shared = play.fight.setup.shares_initiative
    for one in rollers:
        if shared and (formula := order.initiative_roll(play.fight, play[one])):
            groups.setdefault((stem(play[one].name), formula), []).append(one)
        else:
            roll_initiative(play, one)
    for (_, formula), (first, *others) in groups.items():
        set_initiative(play, first, formula, quietly=True, also=others)


def roll_stamina(play: Play, one_id: int) -> None:
    """For someone whose sheet gives it as dice. It comes to at least 1."""
    one = play[one_id]
    if one.sheet.stamina is None and one.sheet.stamina_dice:
        rolled = roll(parse_dice(one.sheet.stamina_dice), play.dice_for("stamina", one_id))
        full = bounded(max(1, rolled.total))
        out = one.out or one.stress >= full
        play.update(one_id, sheet=one.sheet.but(stamina=full), out=out)
        changes.log_in_its_terms(play, events.StaminaRolled(who=events.who(one), rolled=rolled))


def _on_known_sides(fight: Fight, entries: list[Entry]) -> list[Entry]:
    """Two words for one side must not make two sides. The usual word is the one that stays."""
    sides = list(fight.roll_call.sides)
    for side in sorted(
        dict.fromkeys(one.side for one in entries), key=lambda s: s != usual_side(s)
    ):
        sides.append(side_among(sides, side))
    return [one.but(side=side_among(sides, one.side)) for one in entries]


def settle_the_resolution(play: Play) -> None:
    """The sheets decide it until the fight has begun."""
    if not play.fight.clock.begun:
        everyone = play.fight.with_waiting().combatants.values()
        play.fight = play.fight.but(setup=play.fight.setup.for_cast(one.sheet for one in everyone))


def enter(play: Play, entries: list[Entry], ap: int) -> list[int]:
    """Brings in a group. Their Initiative is still to be rolled."""
    now = order_of(play.fight).time(play.fight)
    entries = [
        definitions.adopt(play, entry if (entry.arrives or 0) > now else entry.but(arrives=None))
        for entry in _on_known_sides(play.fight, entries)
    ]
    fight = play.fight.with_waiting()
    if len(fight.combatants) + sum(entry.count for entry in entries) > limits.COMBATANTS:
        raise Refusal(f"the limit is {limits.COMBATANTS:,} combatants")
    kinds, arrived = dict(fight.kinds), list[Combatant]()
    in_use, in_file = list(naming.by_either_name(fight)), not kinds
    named = naming.name_all(entries, kinds, in_use, in_file=in_file)
    in_use += [name for names in named for name in names]
    disguised = [entry for entry in entries if entry.alias]
    aliases = iter(naming.alias_all(disguised, kinds, in_use, in_file=in_file))
    renumbered = []
    for entry, names in zip(entries, named, strict=True):
        for name in names:
            own = entry.but(name=name, alias=entry.alias and next(aliases))
            arrived.append(from_entry(own, fight.roll_call.next_id + len(arrived), ap))
            # A file's names were numbered as a whole, but its aliases had to go round them.
            if fight.combatants or own.alias != entry.alias:
                renumbered.append(arrived[-1].id)
        meet_side(play, entry.side, onlooker=entry.bystander)
    newcomers = (one.defined_by(fight.setup) for one in arrived)
    play.fight = (
        play.fight.with_cast((*fight.combatants.values(), *newcomers))
        .but(
            kinds=FrozenMap(kinds),
            roll_call=play.fight.roll_call.but(next_id=fight.roll_call.next_id + len(arrived)),
        )
        .with_rivals_marked()
    )
    naming.come_into_view(play, renumbered)
    for one in arrived:
        roll_stamina(play, one.id)
    return [one.id for one in arrived]


def _twin_of(play: Play, one: Combatant) -> Combatant | None:
    """A copy who has just come in too, and whose slot they share."""
    twin = play.fight.combatants.get(one.id - 1)
    if not twin or twin.id in play.before.combatants or twin.initiative is None:
        return None
    are_alike = (stem(twin.name), twin.sheet.initiative) == (stem(one.name), one.sheet.initiative)
    return twin if are_alike and order_of(play.fight).has_slots else None


def announce_joining(play: Play, one: int) -> None:
    """Or that they will, for someone who is waiting."""
    joined = play[one]
    if joined.arrives is not None:
        moment = order_of(play.fight).moment(joined.arrives)
        play.log(events.Expected(who=events.who(joined), at=moment))
        return
    changes.join(play, one)
    if twin := _twin_of(play, joined):
        set_initiative(play, one, flat(twin.initiative or 0))
    else:
        roll_initiative(play, one)


def add(play: Play, entry: Entry) -> None:
    kind, everyone = naming.kind_key(entry.name), play.fight.with_waiting().combatants.values()
    alike = (
        one for one in everyone if one.side == entry.side and naming.kind_key(one.name) == kind
    )
    bonds = [one.condition(SUMMONS) for one in alike if one.summoned or one.arrives == SUMMONED]
    arrivals = enter(play, [entry], order_of(play.fight).entry_ap(play.fight))
    settle_the_resolution(play)
    for one in arrivals:
        announce_joining(play, one)
        if bonds and not entry.arrives:  # one more of a summons leaves with the others
            bind(play, one, next(filter(None, bonds), Condition(name=SUMMONS)))


def bind(play: Play, summons: int, bond: Condition) -> None:
    """They stay only while they have that condition, and never join the party."""
    play.update(summons, summoned=True, conditions=(*play[summons].conditions, bond))


def with_sheet(template: Entry, one: Combatant) -> Entry:
    return naming.unnumbered(template.but(**sheet_fields(one.sheet), hidden=one.hidden))


def fresh_copy(fight: Fight, one: Combatant) -> Entry:
    """Today's sheet, with what one of that kind starts out with."""
    return with_sheet(fight.kinds[naming.kind_key(one.name)].template, one)


def template_in(fight: Fight, name: str) -> Entry | None:
    """What `add NAME` copies, if the name is or was in this fight."""
    present = naming.by_either_name(fight.with_waiting())
    kind = naming.kind_named(fight, name)
    if exact := exactly(name, present):
        # Beside Thug 1 and Thug 2, `thug` means their kind, and not a Thug who is lying in wait.
        means_the_kind = kind and kind.highest > 1 and exact == stem(exact)
        if not (means_the_kind and naming.is_unseen(present[exact])):
            return fresh_copy(fight, present[exact])
    if not kind:
        return None
    copies = [
        fresh_copy(fight, one)
        for known_as, one in present.items()
        if fight.kinds.get(naming.kind_key(known_as)) is kind
    ]
    true_names = dict.fromkeys(one.name for one in copies)
    if len(true_names) > 1 and not exactly(stem(name), true_names):
        raise Refusal(f"{quoted(name)} could be {listed(true_names, 'or')}", word=name)
    # An edit that all of them share is an edit to the kind.
    template = copies[0] if len(set(copies)) == 1 else kind.template
    key = naming.kind_key(template.name)
    return template.but(name=name) if fold(stem(name)) == key != fold(name) else template


def copy(play: Play, who: tuple[int, ...], count: int = 1) -> None:
    for one in who:
        add(
            play,
            fresh_copy(play.fight, play[one]).but(
                count=count, arrives=play[one].arrives, place=play[one].place
            ),
        )


def remove(play: Play, who: tuple[int, ...]) -> None:
    for one in who:
        order_of(play.fight).leave(play, one)
    before = play.fight
    changes.leave(play, who)
    # `add` can still make one of a kind whose last member has left.
    kinds = dict(before.kinds)
    remaining = {naming.kind_key(one.name) for one in play.fight.with_waiting().combatants.values()}
    for leaver in map(before.with_waiting().combatants.__getitem__, who):
        if (key := naming.kind_key(leaver.name)) not in remaining:
            kinds[key] = kinds[key].but(template=fresh_copy(before, leaver))
    play.fight = play.fight.but(kinds=FrozenMap(kinds))
    timers.anchors_left(play, set(who).__contains__)
