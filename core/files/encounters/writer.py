"""Writes encounter files that are short enough to edit by hand."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import Any

import yaml

from core.errors import UnusableFile
from core.files.encounters.reader import read_roster
from core.frozen import FrozenMap
from core.model.damage_types import types_named_in
from core.model.effects import Effects
from core.model.encounter import FORMAT, Encounter, PlannedReminder
from core.model.fields import looks_counted
from core.model.fight import Fight
from core.model.printing import attack_text, field_text
from core.model.setup import Setup
from core.model.sheet import BARE_KEYS, Entry
from core.model.sides import BYSTANDERS, usual_side
from core.model.usable import Attack
from core.names import split_number, stem
from core.rules.definitions import portable
from core.rules.naming import unrolled
from core.text import Quoted

_STATE_HEADING = (
    "\n# What was running when this was saved. Delete it to start the turn order anew.\n"
)


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)

    def ignore_aliases(self, data: object) -> bool:
        return True


class Block(dict[str, Any]):
    """A mapping written one key to a line, however short."""


_Dumper.add_representer(
    Block, lambda dumper, data: dumper.represent_mapping("tag:yaml.org,2002:map", data, False)
)


def _represent_text(dumper: yaml.SafeDumper, text: str) -> yaml.ScalarNode:
    return dumper.represent_scalar("tag:yaml.org,2002:str", str(text), style='"')


_Dumper.add_representer(Quoted, _represent_text)


def _kept_whole(name: str) -> str:
    """Quotes a name with a number in it, which could be taken for a count or a bonus."""
    return (
        Quoted(name)
        if re.search("[0-9]", stem(name)) or stem(name).lower().endswith(" x")
        else name
    )


def _dump(fields: dict[str, Any]) -> str:
    return yaml.dump(
        Block(fields),
        Dumper=_Dumper,
        sort_keys=False,
        allow_unicode=True,
        default_flow_style=None,
        width=100,
    )


def _unquoted(fields: dict[str, Any], *keys: str) -> dict[str, Any]:
    """Turns dice that are only a number into an int, so that YAML does not quote them."""
    numbers = (key for key in keys if str(fields.get(key)).removeprefix("-").isdigit())
    return {**fields, **{key: int(fields[key]) for key in numbers}}


def _attack(attack: Attack) -> object:
    if attack_text(attack) == attack.name == attack.name.lower():
        return attack.name
    fields = _unquoted(attack.model_dump(mode="json", exclude_defaults=True), "damage")
    if "type" in attack.model_fields_set and types_named_in(attack.name):
        fields["type"] = attack.type
    return {**fields, "name": _kept_whole(attack.name)}


def entry_fields(entry: Entry) -> dict[str, Any]:
    fields = _unquoted(entry.model_dump(mode="json", exclude_defaults=True), "initiative")
    if entry.stamina is None and entry.stamina_dice:
        fields = {key.replace("stamina_dice", "stamina"): value for key, value in fields.items()}
    fields["name"] = _kept_whole(entry.name)
    if "gear" in fields:
        fields["gear"] = [Quoted(item) if looks_counted(item) else item for item in entry.gear]
    if " " in fields.get("vulnerability", ""):
        fields["vulnerability"] = Quoted(fields["vulnerability"])
    if usual_side(entry.side) == BYSTANDERS:
        fields["bystander"] = entry.bystander
    if entry.attacks:
        fields["attacks"] = [_attack(attack) for attack in entry.attacks]
    if entry.powers:
        fields["powers"] = [
            _unquoted(power, "heal", "temp", "recover") for power in fields["powers"]
        ]
    if entry.saves:
        fields["saves"] = field_text("saves", entry.saves)
    if "facts" in fields:
        fields["facts"] = [{fact["about"]: fact["text"]} for fact in fields["facts"]]
    for field, bare in BARE_KEYS.items():
        if list(fields.get(field, ())) == [bare]:
            fields[field] = fields[field][bare]
    leading: dict[str, Any] = {
        key: fields[key] for key in ("name", "count", "side") if key in fields
    }
    return {**leading, **fields}


def encounter_text(encounter: Encounter, party: str = "") -> str:
    setup = encounter.setup
    if setup.for_cast(encounter.entries) != setup:  # or its pools would be rolled from now on
        setup = setup.but(resolve=setup.resolve_name)
    fields: dict[str, Any] = {"format": FORMAT, "name": setup.name, "rules": setup.rules}
    fields |= setup.model_dump(mode="json", exclude_defaults=True)
    if party:
        fields["party"] = party
    if encounter.reminders:
        fields["reminders"] = [item.model_dump(exclude_none=True) for item in encounter.reminders]
        for item in fields["reminders"] if setup.order_name == "initiative" else ():
            item |= {"at": f"round {item['at']}"} if "at" in item else {}
    for name, effects in fields.get("conditions", {}).items():
        fields["conditions"][name] = _unquoted(effects, "damage", "heal")
    if encounter.triggers:
        fields["triggers"] = [
            one.model_dump(mode="json", exclude_defaults=True) for one in encounter.triggers
        ]
    text = readable(
        _dump(fields) + roster_text(encounter.entries), encounter.entries, setup.conditions
    )
    if encounter.state:
        state = encounter.state.model_dump(mode="json", exclude_defaults=True)
        text += _STATE_HEADING + _dump({"state": state})
    return text


def readable(
    text: str, entries: Sequence[Entry], definitions: Mapping[str, Effects] = FrozenMap()
) -> str:
    """Adds `as_written` to text that would be refused, as forced or old words may be."""
    with suppress(UnusableFile):
        if [one.entry() for one in read_roster(Path("saved.yaml"), text.encode())] == [
            portable(one.but(place=None), definitions) for one in entries
        ]:
            return text
    return f"as_written: true\n{text}"


def roster_text(entries: Iterable[Entry], places: Collection[str] = ()) -> str:
    heading = {"places": list(places)} if places else {}
    return _dump({**heading, "combatants": [entry_fields(entry) for entry in entries]})


def party_text(setup: Setup, heroes: Iterable[dict[str, Any]]) -> str:
    """A line for each field, since this file is edited at every level-up."""
    rules = setup.model_dump(include={"order", "resolve"}, exclude_none=True)
    heading = {"format": FORMAT, "name": setup.name, "rules": setup.rules, **rules}
    return _dump({**heading, "combatants": [Block(hero) for hero in heroes]})


def as_planned(fight: Fight) -> Encounter:
    """The fight as an encounter to start from: no turn order, and copies folded into a count."""
    entries: list[Entry] = []
    fight = fight.with_waiting()
    everyone = (
        one.as_entry() if one.stress else unrolled(one.as_entry())
        for one in fight.combatants.values()
    )
    named = Counter(stem(one.name) for one in fight.combatants.values())
    for template, group in groupby(everyone, key=lambda entry: entry.but(name=stem(entry.name))):
        copies = list(group)
        numbers = [split_number(copy.name)[1] for copy in copies]
        are_all_here = len(copies) == named[template.name]
        if len(copies) > 1 and are_all_here and numbers == list(range(1, len(copies) + 1)):
            copies = [template.but(count=len(copies))]
        entries += copies
    reminders = tuple(
        PlannedReminder(text=item.text, at=item.due.at, every=item.every or None, slot=item.slot)
        for item in fight.reminders
        if not item.due.is_of_a_turn
    )
    return Encounter.model_construct(
        setup=fight.setup, entries=tuple(entries), reminders=reminders, triggers=fight.triggers
    )
