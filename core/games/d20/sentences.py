"""Reads the usual sentences of a stat block: an attack, a saving throw, and a Multiattack.

Only what a sentence says outright becomes a field. If anything is left over, the whole of the
action's text is kept beside the fields.
"""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from core.errors import Refusal
from core.model.fields import ABILITY_NAMES
from core.model.games import GAMES
from core.text import Quoted, fold, one_line, quoted

Fields = dict[str, Any]

DAMAGE_TYPES = (
    *("acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic", "piercing"),
    *("poison", "psychic", "radiant", "slashing", "thunder"),
)
CONDITIONS = tuple(GAMES["d20"].stock)
_DICE = r"[0-9]+d[0-9]+(?: ?[-+] ?[0-9]+)?"
_PART = rf"(?:[0-9]+ ?\(({_DICE})\)|({_DICE}|[0-9]+)) ((?i:{'|'.join(DAMAGE_TYPES)})) damage"
_HARM = rf"{_PART}(?:,? (?:plus|and) {_PART})*"
_TO_HIT = re.compile(
    r"(?P<reach>Melee or Ranged|Melee|Ranged)(?: (?P<kind>Weapon|Spell))? Attack(?: Roll)?: ?"
    r"(?P<bonus>[-+] ?[0-9]+)(?: to hit)?(?P<whom>.*?)Hit: ?"
)
_ANYONE = re.compile(
    r"(?:[-,./ 0-9]|reach|ranged?|ft|feet|or|and)+(?:one (?:target|creature)\.? ?)?"
)
_OTHERWISE = re.compile(rf",? or {_HARM} (?:if used with two hands[a-z ]*|at range)|  ?in melee")
_SAVE = re.compile(
    r"must (?:make|succeed on) a DC (?P<dc>[0-9]+) (?P<ability>[A-Za-z]+) saving throw"
    r"(?: against [a-z ]+?(?=,| or ))?"
)
_AFTER_A_HIT = re.compile(r"(?:, and the target|\. The target|\. If the target is a creature, it) ")
_CONDITION = (
    rf"(?:be|become)(?: knocked| magically)? (?P<inflict>{'|'.join(CONDITIONS)})"
    r"(?: for (?P<minutes>[0-9]+) minutes?)?(?=\.|$)"
)
_OUTCOMES = (
    re.compile(
        rf",? taking (?P<harm>{_HARM}) on a failed save,? or (?P<half>half) as much damage on a "
        "successful one"
    ),
    re.compile(rf" or take (?P<harm>{_HARM})(?: and {_CONDITION})?(?=\.|$)"),
    re.compile(rf" or {_CONDITION}"),
)
_REPEATS = re.compile(
    r"\. (?:The|A) [a-z ]+ can repeat the saving throw at the end of each of its turns, "
    r"ending the [a-z]+ on itself on a success"
)
_GRAPPLES = re.compile(
    r"(?:, and the target|\. If the target is a creature, it) is grappled \(escape DC [0-9]+\)"
)
_ROUNDS_A_MINUTE = 10


class Reading(NamedTuple):
    fields: Fields  # of an attack
    is_whole: bool  # they say all that the text does


def _damage(text: str) -> str:
    parts = re.findall(_PART, text)
    return " + ".join(f"{(dice or bare).replace(' ', '')} {kind}" for dice, bare, kind in parts)


def _save_at(text: str, at: int, damage_field: str) -> tuple[Fields, int] | None:
    """With where it ends."""
    save = _SAVE.match(text, at)
    if not (save and (ability := ABILITY_NAMES.get(save["ability"].lower()))):
        return None
    outcome = next(filter(None, (one.match(text, save.end()) for one in _OUTCOMES)), None)
    if not outcome:
        return None
    said, end = outcome.groupdict(), outcome.end()
    fields: Fields = {"dc": int(save["dc"]), "save": ability}
    if said.get("harm"):
        fields[damage_field] = _damage(said["harm"])
    if said.get("half") or re.search(
        r"On a successful save, the \w+ takes (only )?half", text[end:]
    ):
        fields["half"] = bool(said.get("harm"))
    if said.get("inflict"):
        fields["inflict"] = said["inflict"]
        if said["minutes"]:
            fields["rounds"] = int(said["minutes"]) * _ROUNDS_A_MINUTE
        if repeats := _REPEATS.match(text, end):
            fields["until"], end = "save", repeats.end()
        elif "repeat the saving throw at the end of each of its turns" in text[end:]:
            fields["until"] = "save"
    return fields, end


def _attack(text: str) -> Reading | None:
    if not (head := _TO_HIT.match(text)):
        return None
    fields: Fields = {"bonus": int(head["bonus"].replace(" ", "")), "damage": "0"}
    if head["reach"] == "Ranged":
        fields["ranged"] = True
    if head["kind"] == "Spell":
        fields["magical"] = True
    at, is_whole = head.end(), bool(_ANYONE.fullmatch(head["whom"]))
    if harm := re.compile(_HARM).match(text, at):
        fields["damage"], at = _damage(harm[0]), harm.end()
        # In `5 slashing damage, or 6 with two hands, plus 3 fire`, the last part always counts.
        other = _OTHERWISE.match(text, at)
        if other and (more := re.compile(rf",? plus {_HARM}").match(text, other.end())):
            fields["damage"] += f" + {_damage(more[0])}"
    elif held := re.compile(rf"The (?:target|creature) is ({'|'.join(CONDITIONS)})\b").match(
        text, at
    ):
        fields["inflict"] = held[1]
    if (link := _AFTER_A_HIT.match(text, at)) and (save := _save_at(text, link.end(), "then")):
        fields, at = fields | save[0], save[1]
    elif _GRAPPLES.match(text, at):
        fields["inflict"] = "grappled"
    return Reading(fields, is_whole and not text[at:].strip(". "))


def _saving_throw(text: str) -> Reading | None:
    first = _SAVE.search(text)
    if not first or re.search("damage|DC |to hit", text[: first.start()]):
        return None
    if not (save := _save_at(text, first.start(), "damage")):
        return None
    fields, end = save
    if re.search(
        r"(?i)\b(?:each|every|all) (?:[\w-]+ ){0,2}?(?:creature|humanoid)", text[: first.start()]
    ):
        fields["area"] = True
    return Reading(
        {"magical": True, **fields} if "spell" in text else fields, not text[end:].strip(". ")
    )


def read_action(text: str) -> Reading | None:
    """None for an action that is neither an attack nor a saving throw."""
    plain = one_line(text).translate(str.maketrans("−–", "--", "*_"))
    if len(plain) > 5000 or not (reading := _attack(plain) or _saving_throw(plain)):
        return None
    # The text of a save gives its range and its shape, which no field holds.
    needs_text = not reading.is_whole or "bonus" not in reading.fields
    return reading._replace(fields={**reading.fields, "text": text}) if needs_text else reading


_USAGE = re.compile(
    r" ?\((?:Recharge (?P<recharge>[2-6])(?: ?[-–] ?6)?|(?P<daily>[0-9]+)/Day"
    r"|(?P<rest>Recharges after a [a-z ]+ Rest)|Costs (?P<cost>[0-9]+) Actions?)\)",
    re.IGNORECASE,
)


def name_and_usage(heading: str) -> Fields:
    """Of `Fire Breath (Recharge 5-6)`."""
    fields: Fields = {"name": Quoted(one_line(_USAGE.sub("", heading)).rstrip("."))}
    for found in _USAGE.finditer(heading):
        if found["recharge"]:
            fields["recharge_on"] = int(found["recharge"])
        elif found["cost"]:
            fields["spends"] = int(found["cost"])
        else:
            fields |= {"uses": int(found["daily"] or 1), "per": "rest"}
    return fields


# Multiattack.

_NUMBERS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7}
_NUMBER = f"(?:{'|'.join(_NUMBERS)})"
_ROUTINE = re.compile(
    r"The [\w' -]+? "
    r"(?:(?:can use|uses) (?:its )?(?P<first>[\w ]+?)(?: if it can)?(?:\. It then| and) )?"
    rf"(?:makes|can make) (?:either )?(?P<count>{_NUMBER}) (?P<kind>[\w ]+? )?attacks?"
    r"(?P<rest>[^.]*)\.?"
)
_ITEM = re.compile(rf"({_NUMBER}) (?:with (?:its|his|her) |to )([\w ]+?)(?=$|,| and | ?[-–—(])")


def attack_called(words: str, attacks: Sequence[Fields]) -> str | None:
    """`its claws` is the attack Claw."""
    wanted = fold(words).removesuffix("s")
    names = (attack["name"] for attack in attacks)
    return next(
        (one for one in names if fold(one.partition(" (")[0]).removesuffix("s") == wanted), None
    )


def _slot(words: str, attacks: Sequence[Fields]) -> str | None:
    rolled = [one for one in attacks if "bonus" in one]
    if words in ("", "weapon", "melee", "ranged"):
        names = [
            one["name"]
            for one in rolled
            if words in ("", "weapon", "ranged" if one.get("ranged") else "melee")
        ]
    else:
        names = [attack_called(one.removeprefix("its "), attacks) for one in words.split(" or ")]
    return " or ".join(names) if names and all(names) else None


def read_multiattack(text: str, attacks: Sequence[Fields]) -> tuple[list[str], bool]:
    """The first routine that it gives, or none, and whether that is all that it says."""
    text = one_line(text)
    if not (found := _ROUTINE.match(text)):
        return [], False
    count, kind = _NUMBERS[found["count"]], (found["kind"] or "").strip()
    rest, *others = re.split(rf"[-–— ]+or (?={_NUMBER}\b|uses )", found["rest"])
    if items := _ITEM.findall(rest):
        slots = [_slot(words, attacks) for number, words in items for _ in range(_NUMBERS[number])]
    elif once := re.fullmatch(r", only one of which can be (?:an?|with its) (\w+).*", rest):
        rolled = [one["name"] for one in attacks if "bonus" in one]
        rationed = attack_called(once[1], attacks)
        unlimited = " or ".join(name for name in rolled if rationed and name != rationed)
        slots = [_slot("", attacks), *[unlimited] * (count - 1)]
    elif weapon := re.fullmatch(r",? (?:either )?with its (.+)", rest):
        slots = [_slot(weapon[1], attacks)] * count
    else:
        slots = [] if rest else [_slot(kind, attacks)] * count
    if len(slots) != count or not all(slots):
        return [], False
    first = attack_called(found["first"], attacks) if found["first"] else None
    is_whole = not (others or text[found.end() :] or (found["first"] and not first))
    return [slot for slot in (first, *slots) if slot], is_whole


def attacks_in(text: str) -> list[Fields]:
    """Of actions that are pasted where an attack's short form belongs, one to a line."""
    attacks = []
    for action in re.split(r"\n(?=[A-Z][^.:\n]{0,60}\. )", text.strip()):
        heading, _, sentence = action.replace("*", "").partition(". ")
        if not (reading := read_action(sentence)):
            if re.search("Attack: ?[-+]|must (make|succeed)", action):
                example = "Bite. Melee Weapon Attack: +4 to hit. Hit: 5 (1d6 + 2) piercing damage."
                raise Refusal(f"{quoted(action, 40)} is not understood; write it as in '{example}'")
            return []
        attacks.append(name_and_usage(heading) | reading.fields)
    return attacks


SENTENCES = attacks_in  # by which name the sheet finds it
