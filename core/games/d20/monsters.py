"""From a monster as a bestiary gives it to the fields of a sheet."""

import re
from collections import Counter
from dataclasses import dataclass, field

from core.games.d20.sentences import (
    CONDITIONS,
    DAMAGE_TYPES,
    Fields,
    attack_called,
    name_and_usage,
    read_action,
    read_multiattack,
)
from core.model.damage_types import FROM_PLAIN_WEAPONS
from core.text import fold, one_line

Feature = tuple[str, str]
"""A heading, with any usage in parentheses, and its text."""
_PLAYED = (*DAMAGE_TYPES, *CONDITIONS)
_WEAPONS = ("bludgeoning", "piercing", "slashing")
_LEGENDARY = "Legendary"
_USUAL_LEGENDARY_ACTIONS = 3
_BORROWS = re.compile(
    r"The [\w' -]+? (?:makes (?:a|an|one) ([\w ]+?)(?: attack)?|uses its ([\w ]+))\."
)


@dataclass
class Monster:
    """The same, whichever shape it came in."""

    name: str
    hp: int
    ac: int
    scores: dict[str, int]  # by the ability's short name
    saves: dict[str, int]  # those that are given
    initiative: int = 0  # beyond Dexterity
    resist: str = ""
    immune: str = ""
    vulnerable: str = ""
    condition_immunities: str = ""
    facts: dict[str, str] = field(default_factory=dict)  # such as its speed
    traits: list[Feature] = field(default_factory=list)
    actions: list[Feature] = field(default_factory=list)
    others: list[Feature] = field(default_factory=list)  # reactions and bonus actions
    legendary: list[Feature] = field(default_factory=list)
    legendary_text: str = ""


class _Sheet:
    def __init__(self, monster: Monster, tally: Counter[str]) -> None:
        self.monster, self.tally = monster, tally
        self.attacks: list[Fields] = []
        self.powers: list[Fields] = []
        self.notes: list[str] = []
        self.fields: Fields = {}

    def protect(self, field: str, label: str, text: str) -> None:
        """Only bare types are played. Any clause with more to say stays as it is written."""
        mundane = FROM_PLAIN_WEAPONS.search(text)
        if mundane and "(" not in mundane[0] and field != "vulnerability":
            self.fields["nonmagical"] = field
        kinds = []
        for clause in FROM_PLAIN_WEAPONS.sub("", text).lower().split(";"):
            words = [word for word in map(str.strip, re.split(",| and ", clause)) if word]
            # In `fire, and slashing from silvered weapons`, the last words may cover all weapons.
            is_plain = all(word in (*_PLAYED, "damage from spells") for word in words)
            kinds += [
                word for word in words if word in _PLAYED and (is_plain or word not in _WEAPONS)
            ]
        if kinds:
            self.fields[field] = [*self.fields.get(field, ()), *kinds]
        if len(kinds) < len(re.findall(r"[^,;\s][^,;]*", text.replace(" and ", ","))):
            self.notes.append(f"{label}: {text}")

    def add(self, usage: Fields, text: str, fields: Fields | None = None) -> None:
        """As an attack if it can be played, and otherwise as a power that is only its text."""
        text = one_line(text)
        reading = None if fields else read_action(text)
        name = usage["name"]
        while any(fold(name) == fold(one["name"]) for one in (*self.attacks, *self.powers)):
            name = f"{name} ({'legendary' if usage.get('per') == 'round' else 'again'})"
        if played := fields or (reading and reading.fields):
            self.attacks.append({**played, **usage, "name": name})
        else:
            self.powers.append({**usage, "name": name, "text": text})
        how = "shown" if not played else "part" if reading and not reading.is_whole else "whole"
        self.tally[how] += 1
        if re.search(r"[0-9)] [a-z]+ damage", text) or (
            fields and fields.get("damage", "0") != "0"
        ):
            deals = played and (played.get("damage", "0") != "0" or "then" in played)
            self.tally[f"harm {how if deals else 'shown'}"] += 1

    def add_action(self, heading: str, text: str) -> None:
        usage = name_and_usage(heading)
        usage.pop("spends", None)
        intro, *choices = re.split(r"\n+\**(?=[A-Z][\w ]{0,30}\.\** )", text)
        if not (choices and "one of the following" in intro):
            self.add(usage, text)
            return
        shares = {"shares": usage["name"]} if usage.keys() - {"name"} else {}
        for choice in choices:
            name, _, sentence = choice.replace("*", "").partition(". ")
            self.add({**usage, **shares, "name": name}, sentence)

    def add_legendary(self, heading: str, text: str) -> None:
        stated = re.search("can take ([0-9]+) legendary", self.monster.legendary_text)
        usage = name_and_usage(heading)
        uses = max(int(stated[1]) if stated else _USUAL_LEGENDARY_ACTIONS, usage.get("spends", 1))
        usage |= {"uses": uses, "per": "round", "shares": _LEGENDARY}
        found = _BORROWS.fullmatch(one_line(text))
        name = found and attack_called(found[1] or found[2], self.attacks)
        same = (
            one
            for one in self.attacks
            if one["name"] == name and not {"uses", "recharge_on"} & {*one}
        )
        self.add(usage, text, next(same, None))

    def add_multiattack(self, heading: str, text: str) -> None:
        slots, is_whole = read_multiattack(text, self.attacks)
        is_first = "multiattack" not in self.fields
        if slots[1:] and is_first:
            self.fields["multiattack"] = slots
        is_whole = is_whole and is_first and bool(slots[1:]) and heading == "Multiattack"
        self.tally["whole" if is_whole else "part" if slots[1:] and is_first else "shown"] += 1
        if not is_whole:
            self.notes.append(f"{heading}. {text}")


def sheet_of(monster: Monster, tally: Counter[str]) -> Fields:
    """`tally` counts its actions as played `whole`, played in `part`, or only `shown`."""
    sheet = _Sheet(monster, tally)
    sheet.protect("resist", "Resists", monster.resist)
    sheet.protect("immune", "Immune to", monster.immune)
    sheet.protect("immune", "Immune to", monster.condition_immunities)
    sheet.protect("vulnerability", "Vulnerable to", monster.vulnerable)
    routines = [one for one in monster.actions if one[0].startswith("Multiattack")]
    of_its_lair = [one for one in monster.actions if one[0].startswith("Lair Action")]
    for action in (one for one in monster.actions if one not in (*routines, *of_its_lair)):
        sheet.add_action(*action)
    if any(re.search("attacks are magical", text) for _, text in monster.traits):
        sheet.attacks = [{**one, "magical": True} for one in sheet.attacks]
    for routine in routines:
        sheet.add_multiattack(*routine)
    for action in monster.legendary:
        sheet.add_legendary(*action)
    for heading, text in (*monster.traits, *monster.others, *of_its_lair):
        usage = name_and_usage(heading)
        names = [fold(one["name"]) for one in (*sheet.attacks, *sheet.powers)]
        if "uses" in usage and fold(usage["name"]) not in names:  # so that they are counted
            sheet.powers.append({**usage, "free": True, "text": one_line(text)})
        else:
            sheet.notes.append(f"{heading}. {text}")
    sheet.notes.append("; ".join(f"{key} {value}" for key, value in monster.facts.items() if value))

    modifiers = {ability: (score - 10) // 2 for ability, score in monster.scores.items()}
    return {
        "name": monster.name,
        "stamina": monster.hp,
        "ac": monster.ac,
        "initiative": f"d20{modifiers['dex'] + monster.initiative:+}".removesuffix("+0"),
        "saves": {
            one: n for one, n in (modifiers | monster.saves).items() if n or one in monster.saves
        },
        **sheet.fields,
        "attacks": sheet.attacks,
        "powers": sheet.powers,
        "might": modifiers["str"],  # for contests
        "agility": modifiers["dex"],
        "notes": "\n".join(filter(None, sheet.notes)),
    }
