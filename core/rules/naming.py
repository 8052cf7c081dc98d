"""Names for newcomers: only what collides is numbered, and no number is used twice."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from core import changes
from core.errors import Refusal
from core.free_text import SMALL_WORDS
from core.frozen import FrozenMap
from core.model import events
from core.model.arrival_times import SUMMONED
from core.model.combatant import Combatant
from core.model.events import Noted
from core.model.fight import Fight, Template
from core.model.sheet import Entry
from core.names import exactly, numbered, split_number, stem
from core.play import Play
from core.text import fold, words_of

_RUN_TOGETHER = re.compile(r"(.*\D)[1-9][0-9]{0,5}")


def kind_key(name: str) -> str:
    return fold(stem(name))


def kind_named(fight: Fight, name: str) -> Template | None:
    """The kind that a name belongs to, with or without its number: `thug`, `Thug 2`, `thug2`."""
    joined = _RUN_TOGETHER.fullmatch(fold(name))
    return fight.kinds.get(kind_key(name)) or (fight.kinds.get(joined[1]) if joined else None)


def unrolled(entry: Entry) -> Entry:
    """With Stamina still to be rolled, if it is given as dice."""
    return entry.but(stamina=None) if entry.stamina_dice else entry


def unnumbered(entry: Entry) -> Entry:
    return unrolled(entry.but(name=stem(entry.name), alias=entry.alias and stem(entry.alias)))


def as_template(entry: Entry) -> Entry:
    """The entry unhurt and unnumbered, as the next copy of it should arrive."""
    fresh = {"count": 1, "stress": 0, "temp": 0, "conditions": (), "ap": None, "arrives": None}
    counters = type(entry.counters)(dict.fromkeys(entry.counters, 0))
    return unnumbered(entry.but(counters=counters, **fresh))


def record(kinds: dict[str, Template], entry: Entry, name: str) -> None:
    """Notes in `kinds` that the name is now in use."""
    kind = kinds.get(kind_key(name)) or Template(
        template=as_template(entry.but(name=name)), highest=0
    )
    number = 0 if entry.arrives == SUMMONED else split_number(name)[1] or 1
    kinds[kind_key(name)] = kind.but(highest=max(kind.highest, number))


def by_either_name(fight: Fight) -> dict[str, Combatant]:
    """No name or alias is used twice, so each means one combatant to the GM and the players."""
    everyone = fight.combatants.values()
    return fight.by_name() | {one.sheet.alias: one for one in everyone if one.sheet.alias}


def _names_for(entry: Entry, kinds: dict[str, Template], taken: Collection[str]) -> Iterator[str]:
    """Names for the entry's copies. `taken` holds the folded names that are spoken for."""
    base, number = split_number(entry.name)
    kind = kinds.get(kind_key(entry.name))
    highest = kind.highest if kind else 0
    if entry.count == 1 and fold(entry.name) not in taken and (number or 1) > highest:
        yield entry.name
        return
    if number is not None and kind is None:  # the number is part of the name, as in Agent 47
        base = entry.name
    for _ in range(entry.count):
        highest += 1
        while fold(numbered(base, highest)) in taken:
            highest += 1
        yield numbered(base, highest)


def name_all(
    entries: Sequence[Entry],
    kinds: dict[str, Template],
    in_use: Iterable[str],
    *,
    in_file: bool = True,
) -> list[list[str]]:
    """The names of each entry's copies, which are noted in `kinds`.

    Those whom the players will see are numbered first, or a gap would give the others away.
    """
    # In a file, a name that is written out in full keeps it, wherever in the list it stands.
    taken = set(map(fold, in_use))
    promised = {fold(entry.name) for entry in entries if entry.count == 1 and in_file} - taken
    taken |= promised
    named: list[list[str]] = [[] for _ in entries]
    for place, entry in sorted(enumerate(entries), key=lambda pair: is_unseen(pair[1])):
        if entry.count == 1 and fold(entry.name) in promised:
            promised.remove(fold(entry.name))
            named[place] = [entry.name]
        else:
            named[place] = list(_names_for(entry, kinds, taken))
        for name in named[place]:
            taken.add(fold(name))
            record(kinds, entry, name)
    return named


def alias_all(
    entries: Sequence[Entry], kinds: dict[str, Template], in_use: Collection[str], *, in_file: bool
) -> list[str]:
    """For the copies of these entries, in order. Aliases and names share one run of numbers."""
    taken, known = set(map(fold, in_use)), set(kinds)
    # One who joins a crowd of Monks is numbered like the rest, or would stand out.
    crowds = {entry.alias for entry in entries if entry.count > 1 and not is_unseen(entry)}
    disguises = [
        entry.but(name=numbered(alias, 1) if entry.count == 1 and alias in crowds else alias)
        for entry in entries
        if (alias := entry.alias)
    ]
    named = name_all(disguises, kinds, taken, in_file=in_file)
    for entry, aliases in zip(entries, named, strict=True):
        if (key := kind_key(aliases[0])) not in known:  # so that `add` by the alias copies them
            kinds[key] = kinds[key].but(template=as_template(entry))
            known.add(key)
    return [alias for aliases in named for alias in aliases]


def number_alias(play: Play, before: Combatant, *, is_one_of_many: bool) -> None:
    """After an edit has given them an alias, which others may have too."""
    typed, old = play[before.id].sheet.alias, before.sheet.alias
    if typed is None:
        return
    fight = play.fight.with_waiting()
    in_use = by_either_name(fight.but(combatants=fight.combatants.minus(before.id)))
    kinds = dict(play.fight.kinds)
    if old and fold(typed) in (fold(old), kind_key(old)):
        alias = old
    else:
        # An alias that was one combatant's alone can be taken up again as it was.
        key = kind_key(typed)
        if key in kinds and kinds[key].highest == 1 and key not in map(kind_key, in_use):
            del kinds[key]
        entry = play[before.id].as_entry()
        if is_one_of_many and split_number(typed)[1] is None:
            entry = entry.but(alias=numbered(typed, 1))
        [alias] = alias_all([entry], kinds, in_use, in_file=False)
    play.fight = play.fight.but(kinds=FrozenMap(kinds))
    play.put(_known_as(play[before.id], alias))
    come_into_view(play, [before.id])


def is_unseen(one: Entry | Combatant) -> bool:
    return bool(one.hidden or one.arrives)


def gives_someone_away(text: str, fight: Fight) -> bool:
    """Whether it has a word that is only in the names of the hidden, the late or the disguised."""
    known, unknown = set(SMALL_WORDS), set[str]()
    for one in fight.with_waiting().combatants.values():
        (unknown if is_unseen(one) or one.sheet.alias else known).update(words_of(stem(one.name)))
    return not (unknown - known).isdisjoint(words_of(text))


def come_into_view(play: Play, ids: Iterable[int]) -> None:
    """Each trades names with the copies that the players have never seen and have lower numbers."""
    everyone = play.fight.here_or_expected()
    unseen = [one.id for one in everyone if is_unseen(one) and not one.was_seen]
    for newcomer in ids if unseen else ():
        if is_unseen(play[newcomer]) or play[newcomer].was_seen:
            continue
        kind = kind_key(_players_name(play[newcomer]))
        copies = [one for one in unseen if kind_key(_players_name(play[one])) == kind]
        if exactly(f"{kind} 1", map(_players_name, everyone)):
            # A plain Thug beside Thug 1 is outside the run of numbers.
            copies = [one for one in copies if split_number(_players_name(play[one]))[1]]
        for other in sorted(copies, key=lambda one: -_number(play[one])):
            if _number(play[other]) < _number(play[newcomer]):
                _trade_names(play, newcomer, other)


def _trade_names(play: Play, seen: int, unseen: int) -> None:
    before, low, high = play.fight, _players_name(play[unseen]), _players_name(play[seen])
    play.put(_known_as(play[seen], low))
    play.put(_known_as(play[unseen], high))
    if play.after_a_trade:
        play.after_a_trade(play, before)
    play.log(
        Noted(text=f"{high} and {low} trade names, so that the players see no gap", secret=True)
    )


def _players_name(one: Combatant) -> str:
    return one.sheet.alias or one.name


def _known_as(one: Combatant, name: str) -> Combatant:
    return one.but(sheet=one.sheet.but(alias=name) if one.sheet.alias else one.sheet.but(name=name))


def _number(one: Combatant) -> int:
    return split_number(_players_name(one))[1] or 1


def intel_in_full(fight: Fight, intel: Mapping[str, int]) -> FrozenMap[str, int]:
    """`intel: {vex: 1}` is about Warlord Vex, if those words are in nobody else's name."""
    names = list(fight.with_waiting().by_name())
    kinds = list(dict.fromkeys(map(stem, names)))
    in_full: dict[str, int] = {}
    for written, held in intel.items():
        words = set(words_of(written))
        holding = [name for name in kinds if words and words <= set(words_of(name))]
        name = exactly(written, [*names, *kinds]) or (holding[0] if len(holding) == 1 else written)
        in_full[name] = in_full.get(name, 0) + held
    return FrozenMap(in_full)


# Keeping combatants from the players' view.


def hide(play: Play, who: tuple[int, ...], until_acts: bool = False) -> None:
    for one in who:
        changes.hide(play, one, until_acts=until_acts)


def reveal(play: Play, who: tuple[int, ...]) -> None:
    hidden = [one for one in who if play[one].hidden]
    if len(who) == 1 and play[who[0]].sheet.alias and not (hidden or play.is_within):
        advice = "set takes off their alias, with a blank alias="
        raise Refusal(f"{play[who[0]].name} is not hidden; {advice}")
    for one in hidden:
        play.update(one, hidden=False)
    come_into_view(play, hidden)
    # Those in plain view get no public line, which would say that something was hidden.
    for one in hidden if len(who) > 1 else who:
        seen = events.who(play[one])
        play.log(events.StatusChanged(who=seen, status="revealed", secret=one not in hidden))
