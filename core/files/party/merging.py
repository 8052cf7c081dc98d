"""A three-way merge of each hero: as they were, as play left them, and as the file has them."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from core.frozen import FrozenMap
from core.model.party import KEPT_FIELDS, Listed
from core.rules.definitions import portable, without_definitions
from core.text import fold, words_of

Winner = Literal["fight", "file", "both"]
_TALLIES = ("stress", "drama", "counters", "intel")  # which are gained and spent, and so add up


class Conflict(NamedTuple):
    """Both sides changed one value, and differently. None is no value."""

    hero: str
    field: str  # empty where the file no longer has the hero
    part: str  # which counter, attack and so on
    was: Any
    in_fight: Any
    in_file: Any

    @property
    def label(self) -> str:
        return ".".join(filter(None, (self.hero, self.field, self.part)))

    @property
    def with_both(self) -> int | None:
        """What the two changes come to together. None if they do not add up."""
        if self.field not in _TALLIES:
            return None
        was, ours, theirs = (int(one or 0) for one in (self.was, self.in_fight, self.in_file))
        total = ours + theirs - was
        return total if min(was, ours, theirs) < 0 else max(0, total)


Judge = Callable[[Conflict], Winner]


class Change(NamedTuple):
    """One hero's change. With no `before` they join the file, and with no `after` they leave."""

    before: Listed | None
    after: Listed | None
    kept: tuple[str, ...] = ()  # the fields in which the file's own changes stand

    @property
    def fields(self) -> list[str]:
        if self.before and self.after:
            return differing(self.before, self.after)
        return []

    @property
    def is_real(self) -> bool:
        return bool(self.fields) or not (self.before and self.after)


def _has_no_stamina_left(hero: Listed) -> bool:
    return hero.stamina is not None and hero.stress >= hero.stamina


def is_marked_out(hero: Listed) -> bool:
    """Whether the GM marked the hero Out, so that more Stamina would not wake them."""
    return hero.out and not (_has_no_stamina_left(hero) or hero.dead)


def comparable(hero: Listed) -> Listed:
    """The hero without what may differ harmlessly: conditions' definitions, an implied Out."""
    return without_definitions(hero).but(
        out=hero.out or hero.dead or _has_no_stamina_left(hero),
        intel=FrozenMap(pair for pair in hero.intel.items() if pair[1]),
    )


def differing(old: Listed, new: Listed) -> list[str]:
    old, new = comparable(old), comparable(new)
    return [field for field in KEPT_FIELDS if getattr(old, field) != getattr(new, field)]


def with_intel_spelled_as_in(base: Listed, hero: Listed) -> Listed:
    """A fight spells `vex` out as Warlord Vex, which is no change and may be a wrong guess."""
    written = {fold(name): name for name in base.intel}
    held = {fold(name) for name in hero.intel}

    def spelling(name: str) -> str:
        shorter = (
            short
            for key, short in written.items()
            if key not in held and set(words_of(short)) <= set(words_of(name))
        )
        return written.get(fold(name)) or next(shorter, name)

    intel = FrozenMap((spelling(name), number) for name, number in hero.intel.items())
    return hero.but(intel=intel) if len(intel) == len(hero.intel) else hero


def merged(base: Listed, fight: Listed, file: Listed, judge: Judge) -> Change:
    fight = with_intel_spelled_as_in(base, fight)
    versions = [comparable(one).but(out=is_marked_out(one)) for one in (base, fight, file)]
    values = {}
    for field in KEPT_FIELDS:
        was, ours, theirs = (getattr(one, field) for one in versions)
        values[field] = _field(Conflict(fight.name, field, "", was, ours, theirs), judge)
    definitions = {one.inflict: one.does for one in fight.usables if one.inflict and one.does}
    after = portable(file.but(**values), definitions)
    return Change(file, after, tuple(f for f in differing(fight, after) if f != "out"))


def _field(versions: Conflict, judge: Judge) -> Any:
    was, ours, theirs = versions.was, versions.in_fight, versions.in_file
    if ours == was or theirs in (was, ours):
        return _one_value(versions, judge)
    if isinstance(was, dict):
        return FrozenMap(_parts(versions, [one.items() for one in (was, ours, theirs)], judge))
    if isinstance(was, tuple):
        if all(hasattr(item, "name") for item in (*was, *ours, *theirs)):
            named = [[(item.name, item) for item in one] for one in (was, ours, theirs)]
            return tuple(_parts(versions, named, judge).values())
        return _items(was, ours, theirs)
    return _one_value(versions, judge)


def _one_value(versions: Conflict, judge: Judge) -> Any:
    if versions.in_fight in (versions.was, versions.in_file):
        return versions.in_file
    winner = "fight" if versions.in_file == versions.was else judge(versions)
    if winner == "both":
        return versions.with_both
    return versions.in_fight if winner == "fight" else versions.in_file


def _parts(
    whole: Conflict, sides: Sequence[Iterable[tuple[str, Any]]], judge: Judge
) -> Mapping[str, Any]:
    """Merges by name, so that a new attack in the file does not clash with one edited in play."""
    names: dict[str, str] = {}
    for side in reversed(sides):
        for name, _ in side:
            names.setdefault(fold(name), name)
    was, ours, theirs = ({fold(name): value for name, value in side} for side in sides)
    parts = {}
    for key, name in names.items():
        versions = Conflict(
            whole.hero, whole.field, name, was.get(key), ours.get(key), theirs.get(key)
        )
        if (value := _one_value(versions, judge)) is not None:
            parts[name] = value
    return parts


def _items(was: tuple[Any, ...], ours: tuple[Any, ...], theirs: tuple[Any, ...]) -> tuple[Any, ...]:
    """Applies both sides' additions and removals. One that both sides made counts once."""
    before, mine, others = Counter(was), Counter(ours), Counter(theirs)
    to_drop = (before - mine) - (before - others)
    to_add = (mine - before) - (others - before)
    kept = list(theirs)
    for item in to_drop.elements():
        if item in kept:
            kept.remove(item)
    return (*kept, *to_add.elements())
