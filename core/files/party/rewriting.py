"""The bytes of a party file with some heroes changed, checked by reading them back."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from core.errors import Refusal, UnusableFile
from core.files.encounters.guesses import lists_of_combatants
from core.files.encounters.reader import read_party
from core.files.encounters.writer import Block, entry_fields, party_text
from core.files.party.merging import Change, differing, is_marked_out
from core.files.yaml_editor import YamlText, pair_in
from core.model.effects import STOCK, Effects, definition_of
from core.model.encounter import Party
from core.model.party import KEPT_FIELDS, Listed
from core.model.setup import Setup
from core.model.sides import HEROES
from core.model.usable import Usable
from core.names import exactly

_CANNOT_EDIT = "it is laid out in a way that Scuffle cannot edit; give party save a new file's name"
_MOST_PASSES = 4
_HURTS = {"stress", "out", "dead"}  # these fields are deleted once the hero is well
_EMPTY: dict[type, Any] = {list: [], dict: {}}


class _PartyText(YamlText):
    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        pair, lists = pair_in(self.root, "combatants"), lists_of_combatants(self.root)
        if len(lists) > 1:
            raise Refusal(_CANNOT_EDIT)
        if not lists:  # there is one hero, or none
            only = [pair[1]] if pair and (pair[1].text or pair[1].children) else []
            self.set_fields(self.root, {}, {"combatants": only})
            self._read(self._edited())
        (self._list,) = lists_of_combatants(self.root).values()
        self.heroes = [hero for hero, _ in self._list.parts.values()]

    def replace_heroes(self, replaced: Mapping[int, list[Block]], new: list[Block]) -> None:
        items = self._list.children
        place_of = {item: place for place, item in enumerate(items)}
        added = {place_of[self.heroes[number]]: heroes for number, heroes in replaced.items()}
        if len(added) == len(items) and (self._list.style or not (new or any(added.values()))):
            everyone = [hero for place in sorted(added) for hero in added[place]] + new
            self._replace(self._list, everyone, None if self.root.style else self.root.start.column)
        else:
            self._rearrange(self._list, set(added), added | {len(items): new})


def _self_contained(hero: Listed, known: Mapping[str, Effects], in_file: Listed | None) -> Listed:
    """Defines each condition that the hero inflicts, unless the party file already does."""
    carried = {usable.inflict: usable.does for usable in in_file.usables} if in_file else {}

    def defined(usable: Usable) -> Usable:
        name = usable.inflict or ""
        does = carried.get(name) or definition_of(name, known) or usable.does
        if name in carried and exactly(name, STOCK) and not carried[name]:
            return usable.but(does=None)  # the file means the stock one, whatever this fight does
        return usable.but(does=None if does == definition_of(name, known) else does)

    return hero.but(
        attacks=tuple(map(defined, hero.attacks)), powers=tuple(map(defined, hero.powers))
    )


def _fields(hero: Listed) -> dict[str, Any]:
    """Omits an `out` that follows from Stress, so that deleting the Stress wakes the hero."""
    kept = Listed.model_construct(**{field: getattr(hero, field) for field in KEPT_FIELDS})
    return entry_fields(kept.but(side=hero.side, out=is_marked_out(hero)))


def new_party(setup: Setup, heroes: list[Listed]) -> bytes:
    return party_text(setup, [_fields(_self_contained(one, {}, None)) for one in heroes]).encode()


def _written_value(fields: dict[str, Any], field: str, other: Any) -> Any:
    """A field that is back at its default keeps its line, and so its comment."""
    if field in fields:
        return fields[field]
    default = Listed.model_fields[field].default
    if isinstance(default, int):
        return default
    return _EMPTY.get(type(other))


def _edited(data: bytes, party: Party, wanted: list[Listed | None], new: list[Listed]) -> bytes:
    """`wanted` has an item for each of the party's heroes."""
    text, known = _PartyText(data), party.setup.conditions
    sides = {"side": party.heroes[0].side if party.heroes else HEROES}

    def whole(hero: Listed, in_file: Listed | None = None) -> Block:
        fields = Block(_fields(_self_contained(hero.but(**sides), known, in_file)))
        if not party.names_sides:
            del fields["side"]
        return fields

    by_entry: dict[int | None, list[tuple[Listed, Listed | None]]] = {}
    for place, old, hero in zip(party.places, party.heroes, wanted, strict=True):
        by_entry.setdefault(place, []).append((old, hero))
    replaced = {}
    for place, pairs in by_entry.items():
        (old, hero), *other_copies = pairs
        if place is None or all(after and not differing(before, after) for before, after in pairs):
            continue
        if other_copies or hero is None:
            replaced[place] = [whole(after, before) for before, after in pairs if after]
            continue
        before, after = whole(old, old), whole(hero, old)
        fields = {*differing(old, hero)} - {"out"}
        if after.get("out", False) != old.out:
            fields.add("out")
        if hero.stamina_dice and "stamina" in fields:  # the dice may have stood in that field
            fields.add("stamina_dice")
        node = text.heroes[place]
        gone = {one for one in fields & _HURTS if one not in after and text.can_drop(node, one)}
        values = {
            field: _written_value(after, field, before.get(field))
            for field in KEPT_FIELDS
            if field in fields - gone
        }
        text.set_fields(node, before, values, gone)
    text.replace_heroes(replaced, [*map(whole, new)])
    return text.data()


def check_none_is_included(party: Party, changes: list[Change]) -> None:
    changed = {change.before.name for change in changes if change.before and change.is_real}
    for place, hero in zip(party.places, party.heroes, strict=True):
        if place is None and hero.name in changed:
            raise Refusal(
                f"{hero.name} is in a file that the party file includes, which is never written to",
                hint="; give party save a new file's name",
            )


def rewritten(path: Path, data: bytes, party: Party, changes: list[Change]) -> bytes:
    check_none_is_included(party, changes)
    afters = {change.before.name: change.after for change in changes if change.before}
    wanted = [afters.get(hero.name, hero) for hero in party.heroes]
    new = [change.after for change in changes if change.after and not change.before]
    # A hero who inherits from another, by `<<`, is put right in a later pass.
    for _ in range(_MOST_PASSES):
        expected = [*filter(None, wanted), *new]
        data = _edited(data, party, wanted, new)
        try:
            read = read_party(path, data)
        except UnusableFile as unusable:
            if forced := next((one for one in unusable.faults if one.word), None):
                problem = "a party file cannot hold this, so change it with set"
                raise Refusal(f"{problem}: {forced.problem}") from None
            break
        if read.setup != party.setup or len(read.heroes) != len(expected):
            break
        if not any(map(differing, read.heroes, expected)):
            return data
        party, wanted, new = read, list(expected), []
    raise Refusal(_CANNOT_EDIT)
