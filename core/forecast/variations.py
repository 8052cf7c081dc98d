"""One number of a fight, tried across a range: `thug.count=2..8`.

Each value is reached by a real command, so the fight that is played is the one that taking the
value would leave.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from core.commands.parser import parse_in
from core.commands.who import group_or_kind, naming
from core.commands.words import unquoted
from core.dice.rolling import dice_from
from core.effects.queue import new_play, opening_play
from core.errors import Refusal
from core.forecast.runner import Variant
from core.frozen import FrozenMap
from core.model.combatant import Combatant
from core.model.damage_types import ANY_TYPE, PHYSICAL
from core.model.encounter import Encounter
from core.model.fields import key_of
from core.model.fight import Fight
from core.model.foreign_fields import field_called
from core.model.printing import field_label
from core.model.sheet import Entry
from core.names import candidates, find, stem
from core.rules.editing import assign
from core.rules.opening import open_fight
from core.text import did_you_mean, listed, one_line, quoted
from core.turns.orders import conclude, order_of

COUNT = "count"
MOST_VALUES = 200
_NUMBER = r"\s*(-?[0-9]{1,7})\s*"
_RANGE = re.compile(rf"(.+)\.([^.=]+)={_NUMBER}\.\.{_NUMBER}(?:/{_NUMBER})?")
_OFFERED = ("stamina", "wound_level", "tier", "armor", "turns", "defense", "ac", "agility")
_STEPS_BELOW, _STEPS_ABOVE = 4, 6


class Variation(NamedTuple):
    who: tuple[Combatant, ...]
    field: str
    values: range

    @property
    def label(self) -> str:
        kinds = dict.fromkeys(stem(one.name) for one in self.who)
        name = self.who[0].name if len(self.who) == 1 else listed(kinds, most=3)
        return f"{name}: {field_label(self.field, self.who[0].sheet)}"

    @property
    def now(self) -> int | None:
        """The present value, or None if the combatants differ in it or have none."""
        if self.field == COUNT:
            return len(self.who)
        values = {_number_of(one, self.field) for one in self.who}
        return values.pop() if len(values) == 1 else None


def _number_of(one: Combatant, field: str) -> int | None:
    if field == "stamina" and one.sheet.stamina_dice:
        return None
    value = getattr(one.as_entry(), field)
    if isinstance(value, FrozenMap):
        value = value.get(PHYSICAL, value.get(ANY_TYPE, 0))
    return value if isinstance(value, int) else None


def _is_a_number(field: str) -> bool:
    with suppress(Refusal):
        value = getattr(assign(Entry(name="Anyone"), [(field, "1")]), field)
        return type(value) in (int, FrozenMap) or field == "initiative"
    return False


def _misshapen(text: str) -> Refusal:
    target, _, values = text.strip().partition("=")
    numbers = sorted(int(number) for number in re.findall("[0-9]{1,7}", values))
    example = "thug.count=2..8"
    if "." in target and numbers:
        highest = numbers[-1] if len(numbers) > 1 else numbers[0] + _STEPS_ABOVE
        example = f"{one_line(target)}={numbers[0]}..{highest}"
    return Refusal(f"{quoted(text)} is not WHO.FIELD=A..B, as in {example}")


def _whom(name: str, fight: Fight) -> tuple[Combatant, ...]:
    """`thugs` is every Dock Thug, as `thug` is."""
    kinds = dict.fromkeys(stem(one.name) for one in fight.combatants.values())
    try:
        ids = group_or_kind(unquoted(name), fight)
    except Refusal:
        if re.search("[,*0-9]", name):
            raise
        plural_of = (one for one in (name[:-1], name[:-2]) if candidates(one, kinds))
        is_plural = name.lower().endswith("s") and not candidates(name, kinds)
        kind = find(next(plural_of, name) if is_plural else name, "combatant", kinds)
        return tuple(one for one in fight.combatants.values() if stem(one.name) == kind)
    return tuple(fight.combatants[one] for one in ids)


def _field(found: re.Match[str], fight: Fight) -> str:
    written, known = found[2].strip(), Entry.fields_by_key()
    field = known.get(key_of(written))
    if field and _is_a_number(field):
        return field
    numbers = [one for one in known.values() if _is_a_number(one)]
    usual = [one for one in (COUNT, *_OFFERED) if one in _that_matter(fight)]
    advice = f"; try {listed(usual, 'or')}"
    if field:
        raise Refusal(f"{field} is not a number, so it cannot be varied{advice}")
    if meant := field_called(written, numbers):
        mended = one_line(f"{found[1]}.{meant}{found.string[found.end(2) :]}")
        raise Refusal(f"{quoted(written)} is called {meant} here; write {mended}")
    hint = did_you_mean(written, numbers, likeness=0.78)
    raise Refusal(f"no number on a sheet is called {quoted(written)}{hint or advice}")


def _that_matter(fight: Fight) -> set[str]:
    own = (*order_of(fight).fields, *fight.setup.resolution.fields)
    return {COUNT, *own} if fight.setup.resolution.health else {COUNT, "tier", "armor", *own}


def read_variation(text: str, fight: Fight) -> Variation:
    found = _RANGE.fullmatch(text.strip())
    if not found:
        raise _misshapen(text)
    who = _whom(found[1].strip().strip('"'), fight.with_waiting())
    field = _field(found, fight)
    if field == COUNT and len({stem(one.name) for one in who}) > 1:
        raise Refusal(f"count is of one kind of combatant, and {quoted(found[1])} is several")
    first, last, step = int(found[3]), int(found[4]), int(found[5] or 1)
    if first > last or step < 1:
        raise Refusal("give the lower number first, and any step as 1 or more, as in 20..60/5")
    values = range(first, last + 1, step)
    if len(values) > MOST_VALUES:
        raise Refusal(f"the limit is {MOST_VALUES} values; {first}..{last}/10 takes every tenth")
    return Variation(who, field, values)


def command_for(variation: Variation, value: int, fight: Fight) -> str | None:
    """The command that sets that value, or None if the fight has it already."""
    who, everyone = variation.who, fight.with_waiting()
    if value == variation.now:
        return None
    if variation.field != COUNT:
        leaves_none = variation.field == "stamina" and any(value <= one.stress for one in who)
        ending = " force" if leaves_none else ""
        return f"set {naming(who, everyone)} {variation.field}={value}{ending}"
    if value < 0:
        raise Refusal("a count cannot be below 0")
    if value < len(who):
        return f"remove {naming(who[value:], everyone)}"
    return f"copy {naming(who[-1:], everyone)} count={value - len(who)}"


def _by_command(variation: Variation, value: int, fight: Fight, seed: int) -> Fight:
    command = command_for(variation, value, fight)
    if command is None:
        return fight
    call = parse_in(command, fight)
    play = new_play(fight, dice_from(str(seed)), force=call.force)
    call.command.run(play, **call.arguments)
    return conclude(play)


def _recounted(variation: Variation, count: int, encounter: Encounter) -> Encounter | None:
    """The encounter with that count written in, if the combatants make up one of its entries.

    `copy` would put the new ones last, and the order of a list decides who acts first.
    """
    everyone = open_fight(encounter, dice_from("")).fight.with_waiting().combatants.values()
    names, entries = [one.name for one in everyone], list(encounter.entries)
    for place, entry in enumerate(entries):
        own, names = names[: entry.count], names[entry.count :]
        if set(own) == {one.name for one in variation.who}:
            entries[place] = entry.but(count=count)
            return encounter.but(entries=tuple(entries))
    return None


def variant(
    variation: Variation, value: int, fight: Fight, seed: int, encounter: Encounter | None = None
) -> Variant:
    """`encounter` is the file that the fight has just been opened from, if it has."""
    try:
        is_recount = variation.field == COUNT and value > 0
        if encounter and is_recount and (edited := _recounted(variation, value, encounter)):
            return Variant(value, opening_play(edited, dice_from(str(seed))).fight)
        return Variant(value, _by_command(variation, value, fight, seed))
    except Refusal as refusal:
        raise Refusal(f"{variation.label} {value}: {refusal}") from None


def possible_variants(variation: Variation, fight: Fight, seed: int) -> list[Variant]:
    """A variant for each value that the field can have. Refuses if there is none."""
    variants, refusals = [], []
    for value in variation.values:
        try:
            variants.append(variant(variation, value, fight, seed))
        except Refusal as refusal:
            refusals.append(refusal)
    if not variants:
        raise refusals[0]
    return variants


def _around(now: int, field: str) -> range:
    """From about half of `now` to about double, or less where each step counts for much."""
    least = min(now, 0 if field in ("armor", "defense", "agility") else 1)
    step = max(1, round(now / 7))
    below = min(_STEPS_BELOW, (now - least) // step)
    above = _STEPS_ABOVE // 2 if field in ("tier", "turns") else _STEPS_ABOVE
    return range(now - below * step, now + above * step + 1, step)


def suggestions(fight: Fight, first: Combatant | None = None) -> Iterator[Variation]:
    """The numbers most worth trying, by kind: the foes, from that of `first`, then the heroes."""
    kinds: dict[tuple[str, str], list[Combatant]] = {}
    for one in fight.with_waiting().combatants.values():
        if not one.sheet.bystander:
            kinds.setdefault((stem(one.name), one.side), []).append(one)
    matter = _that_matter(fight)

    def place(kind: list[Combatant]) -> tuple[bool, bool]:
        return kind[0].is_hero, not (first and first.id in [one.id for one in kind])

    for kind in sorted(kinds.values(), key=place):
        one = kind[0]
        for field in (COUNT, *_OFFERED) if len(kind) > 1 else (*_OFFERED, COUNT):
            is_idle = one.sheet.object and field not in ("stamina", "armor", "tier")
            if field not in matter or is_idle or (field == COUNT and one.is_hero):
                continue
            now = len(kind) if field == COUNT else getattr(one.sheet, field)
            now = _number_of(one, field) if field == "armor" else now
            if now is not None:
                yield Variation(tuple(kind), field, _around(now, field))
