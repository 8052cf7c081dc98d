"""The short forms: an attack, a power, an Ability or a condition on one line.

A short form is read from left to right as a row of phrases. Each phrase fills in some fields, and
text that starts no phrase is refused, so no word is ever passed over. `printing` writes them.
"""

import re
from collections.abc import Iterable
from typing import Any

from core.errors import Refusal, misspelt
from core.free_text import DICE_RULE, SECRECY, SMALL_WORDS, TIME, TextSlot, check_text, is_about
from core.model.condition_names import STOCK_NAMES, STOCK_VERBS
from core.model.damage_types import ANY_TYPE, is_known_type, known_type, standard_type
from core.model.fields import check_has_no_loose_dash
from core.model.phrases import (
    ATTACK,
    CONDITION,
    DIE,
    EACH_ROUND,
    HARM,
    POOL,
    POWER,
    TYPE_ALONE,
    USAGE,
    WHOM,
    Phrase,
)
from core.model.vocabulary import USUAL_WORDS, WEAPON_CHART, Vocabulary
from core.names import exactly
from core.text import Quoted, fold, nearest, one_line, quoted

Fields = dict[str, Any]

_LONGEST = 400


_EXAMPLES = {
    ATTACK: "Fangs +5 1d6+2 piercing ranged inflict poisoned for 3 rounds recharge 2",
    POWER: "Mend heal 1d6+2 3 uses', 'Purge clear poisoned' or 'Ward inflict shielded for 1 round",
    CONDITION: "2 fire damage, heal 1, skip, armor 4, attack -2, deals +2, resist cold",
}
_PLAIN = str.maketrans("−–—“”", '---""')
_SEPARATORS = " ,;()"
_STARTS_A_NUMBER = re.compile(r'[("]|[-+] ?[0-9]|[0-9]|[dD][0-9%]')
# Stat blocks give these, and the games have no use for them. They must not pass for a name.
_REMARK = re.compile(r"(?i)(?:range|dc|crit|save|recharge) [0-9]|[x×][0-9]")
_DOINGS = (
    *("heal", "temp", "recover", "clear", "inflict", "text"),
    *("damage", "strike", "summon", "say", "guard"),
)
_TIMING = ("for", "rounds", "turns", "until")
_ROLL_TO_HIT = re.compile(
    r"(?i)(?<!deals )(?<![-+\w])(?:1?d20( ?[-+] ?[0-9]+)?|[0-9]+d10k[0-9]+)\b"
)
_COUNTED = re.compile(r"[2-9]x? ")
_NAME = TextSlot(
    "the name",
    (SECRECY, TIME, DICE_RULE, WHOM, "foes?|aura|legendary|reaction|everyone|daily|half|ignores?"),
    "write the name in capitals, and what it does in lower case, as in 'Dread aura enemies'",
    allows_capitals=True,
)


def tidied(text: str) -> str:
    if len(re.sub('"[^"]{0,5000}"', '""', text, count=1)) > _LONGEST:
        raise Refusal(f"the limit for a short form is {_LONGEST} characters")
    # Dashes are signs only before a digit, so that those in a name or a text stay as they are.
    return re.sub(
        r"[“”]|[−–—](?= ?[0-9])", lambda found: found[0].translate(_PLAIN), one_line(text)
    )


def _first_match(phrases: Iterable[Phrase], text: str, at: int) -> tuple[Fields, int] | None:
    for phrase in phrases:
        if found := phrase.match(text, at):
            return {**found.groupdict(), **phrase.fixed}, found.end()
    return None


def _balanced(amount: str) -> str:
    """The reader skips opening parentheses, and an amount takes in the closing ones after it."""
    while amount.count(")") > amount.count("("):
        shorter = re.sub(r"\)(?! ?[-+*/×])(?=[^)]*$)", "", amount)
        amount = f"({amount}" if shorter == amount else shorter
    return amount


def _read(text: str, phrases: tuple[Phrase, ...]) -> Fields:
    fields: Fields = {}
    at = 0
    while at < len(text):
        if text[at] in _SEPARATORS or text[at:] == ".":
            at += 1
            continue
        choices = phrases
        if phrases is ATTACK:  # 5k3 is what is rolled to hit only when it comes first
            may_be_a_pool = not fields.keys() & {"pool", "bonus", "damage"}
            choices = (*phrases, *[POOL] * may_be_a_pool, HARM, TYPE_ALONE)
        if not (found := _first_match(choices, text, at)):
            raise _not_understood(text[at:], phrases)
        new, end = found
        if twice := new.keys() & fields.keys():
            stray = text[at:end].strip(_SEPARATORS)
            problem = f"{quoted(stray, 60)} gives the {min(twice)} a second time"
            raise Refusal(f"{problem}; write it as in '{_EXAMPLES[phrases]}'", word=stray)
        for field in new.keys() & {"damage", "heal", "temp", "recover"}:
            new[field] = _balanced(new[field])
        fields |= new
        at = end
    return fields


def _not_understood(rest: str, phrases: tuple[Phrase, ...]) -> Refusal:
    stray = re.split(r"[,;)]", rest)[0].strip()
    problem = f"{quoted(stray, 60)} is not understood"
    example_words = re.findall("[a-z]{4,}", _EXAMPLES[phrases])
    first = stray.partition(" ")[0]
    is_alone = not re.search(" [a-z]", stray)  # or else to mend one word could change its sense
    if is_alone and first not in example_words and (meant := nearest(first, example_words, 0.8)):
        return misspelt(problem, first, meant)
    advice = f"write it as in '{_EXAMPLES[phrases]}', and put any other words in quotes"
    # Quotes would make a rule such as `+ poison` mere text, so that is left for the GM to choose.
    return Refusal(f"{problem}; {advice}", word=stray)


def _starts_the_details(text: str, at: int, phrases: tuple[Phrase, ...]) -> bool:
    """A capital keeps a word in the name, as in `Mass Heal heal 2d6`."""
    if _STARTS_A_NUMBER.match(text, at):
        return True
    if text.startswith(("charges", "shots", "ammo"), at):  # as in `Warning shots 2`
        return False
    if text[at].isupper() and not re.match(
        "(?i)(?:ranged|thrown|melee)(?:$|,)|dc ?[0-9]", text[at:]
    ):
        return False
    if phrases is ATTACK and HARM.match(text, at):  # as in `Axe deals 3`
        return True
    return bool(_first_match(phrases, text, at) or _REMARK.match(text, at))


def _name_and_details(text: str, phrases: tuple[Phrase, ...]) -> tuple[str, str]:
    if whole := re.fullmatch(r'"([^"]+)"(.*)', text):
        return Quoted(whole[1]), whole[2]
    for gap in re.finditer(r" |(?<=[^\W\d]{2})(?=\+[0-9]+ [0-9d]|\()", text):
        if _starts_the_details(text, gap.end(), phrases):
            return text[: gap.start()].strip(" ,:"), text[gap.end() :]
    return text, ""


def is_plain_name(name: str, *, has_details: bool) -> bool:
    """Whether it is read as a name without quotes, even after a comma."""
    return (
        all(_name_and_details(name, phrases) == (name, "") for phrases in (ATTACK, POWER))
        and not any(_carries_on(name, phrases, USUAL_WORDS) for phrases in (ATTACK, POWER))
        and (has_details or name == name.title())
        and not (re.search("[,;:]", name) or _COUNTED.match(name))
        and not any(is_about("|".join(_NAME.topics), word) for word in name.split())
    )


def _check_name_and_length(name: str, fields: Fields, text: str, words: Vocabulary) -> None:
    if " " in name and not (isinstance(name, Quoted) or words.as_written):
        check_text(name, _NAME)
        if _COUNTED.match(name):
            advice = "give it once and list it under 'multiattack', or put the name in quotes"
            raise Refusal(f"all of {quoted(name)} would be the name; {advice}", word=name)
    if not fields.keys() & {"inflict", "summon"} and fields.keys() & set(_TIMING):
        raise Refusal(
            f"{quoted(text, 80)} says how long, but not of what; put inflict before the condition, "
            "as in 'inflict stunned 1 turn'"
        )
    if fields.keys() >= {"inflict", "ap"} and fields.keys().isdisjoint(_TIMING):
        unclear = f"{fields['inflict']} {fields['ap']} ap"
        if unclear.lower() in text.lower() and not words.as_written:
            advice = f"write for {fields['ap']} AP, or costs {fields['ap']} AP"
            raise Refusal(f"{fields['ap']} AP could be how long it lasts, or its cost; {advice}")
    length = fields.get("for", "")
    if length.isdigit() and words.order == "track" and not words.as_written:
        raise Refusal(
            f"on the track, 'for {length}' has no unit: {length} rounds, or {length} AP?",
            word=f"for {length}",
            instead=f"for {length} rounds",
        )


_POOL_AND_NUMBER = r"\(?(([0-9]+k[0-9]+)(?: ([-+]) ?|(\+)(?=[0-9]+$))([0-9]+))\b"
_SIGN_AFTER_DAMAGE = (
    r'(?i)^(?:[^-+"]|(?<=[0-9])[-+])*\b[0-9dk]*[0-9](?: [a-z]+)*'
    r"(?<! hit) (([-+])([0-9]+))(?![0-9d]| [a-z])"
)
_AP_BETWEEN_NUMBERS = r"(?i)^\(?\S+ (([0-9]+) ap ([0-9]+))(?![0-9dk]| [0-9])"


def _check_each_number_has_one_reading(text: str, details: str) -> None:
    if loose := re.match(_POOL_AND_NUMBER, details):
        word, pool, sign, number = filter(None, loose.groups())
        advice = f"write {pool} {number} for damage, or {pool}{sign}{number} and then the damage"
    elif loose := re.search(_SIGN_AFTER_DAMAGE, details):
        word, sign, number = loose.groups()
        advice = f"put the bonus first; or if {word} is damage, write {sign} {number}"
    elif (loose := re.search(_AP_BETWEEN_NUMBERS, details)) and loose[2] != loose[3]:
        word, first, second = loose.groups()
        advice = f"write '{first} damage, {second} AP', or '{second} damage, {first} AP'"
    elif loose := re.search(r'(?i)^[^"]*\b(range [0-4])\b', details):
        word, advice = loose[1], "write ranged; each attack takes its own range="
    elif loose := re.match(r"(?i)\(?(1?d20([-+][0-9]+)),? [0-9d]", details):
        raise misspelt(f"{quoted(loose[1])} is the roll to hit", loose[1], loose[2])
    elif loose := re.match(r'(?i)(?:\(?|[^"]*\w(?<!crit)(?<!uses) )(x[0-9])\b', details):
        word, advice = loose[1], "give it once, and list it under 'multiattack'"
    else:
        return
    raise Refusal(f"in {quoted(text)}, {advice}", word=word)


def _with_its_save(fields: Fields) -> Fields:
    """Beside a DC, `save ends` repeats that save. With no roll to hit, all damage is the save's."""
    if "ability" not in fields:
        return fields
    if "save" in fields:
        if fields["save"].lower() != "ends":
            raise Refusal("it has a DC, so write 'save ends' with no number", word=fields["save"])
        fields = {"until": "save", **fields}
    if "then" in fields and not fields.keys() & {"bonus", "damage"}:
        fields["damage"] = fields.pop("then")
    fields["save"] = fields.pop("ability")
    return fields


def _check_the_roll(fields: Fields, details: str, words: Vocabulary) -> None:
    """With no bonus and no pool, what looks like damage may be the roll to hit."""
    if fields.keys() & {"bonus", "pool", "dc"}:
        return
    if to_hit := _ROLL_TO_HIT.search(details.partition('"')[0]):
        problem = f"{quoted(to_hit[0])} could be the roll to hit, or damage after the word deals"
        meant = to_hit[0].replace("d10", "") if "k" in to_hit[0] else to_hit[1] or "+0"
        raise misspelt(problem, to_hit[0], meant)
    damage = fields.get("damage", "")
    if words.rolls_pools and "deals" not in details and re.fullmatch("[2-9](d10|k.*)", damage):
        advice = "write a pool with the dice that it keeps, as in 5k3, and damage after deals"
        raise Refusal(f"{damage} could be either; {advice}", word=damage)


def _check_the_damage(name: str, fields: Fields, words: Vocabulary) -> None:
    """Where the rest of the line says otherwise, a default was not meant."""
    last_word = str(fields.get("type") or fields.get("damage")).rpartition(" ")[2]
    conditions = (*STOCK_NAMES, *words.conditions)
    stock = STOCK_VERBS.get(last_word.lower().removesuffix("s")) or exactly(last_word, conditions)
    if stock and not is_known_type(last_word.lower(), words):
        raise misspelt(f"{quoted(last_word)} is no damage type", last_word, f"inflict {stock}")
    is_untyped = last_word[-1].isdigit() and not fields.keys() & {"type", "inflict"}
    if is_untyped and (kind := words.type_in_the_name(name)):
        problem = f"{name} would deal physical damage, unless it gives its type"
        raise misspelt(problem, last_word, f"{last_word} {kind}")
    weapon = None if exactly(name, WEAPON_CHART) else WEAPON_CHART.get(name.lower().split(" ")[-1])
    has_no_default = words.knows_magic_weapons and not exactly(name, WEAPON_CHART)
    if (weapon or has_no_default) and fields.keys() == {"bonus"}:
        problem = f"{name} would deal only their Might, unless it gives its damage, even 0"
        meant = f"{fields['bonus']} {weapon['damage']}" if weapon else None
        raise misspelt(problem, fields["bonus"], meant)
    if words.has_rounds and fields.keys() == {"bonus", "ap"}:
        problem = f"{fields['ap']} AP is a cost on the Combat Track, and {name} gives no damage"
        raise Refusal(f"{problem}; stress is the type that passes Armor", word="AP")


def attack_fields(text: str, words: Vocabulary) -> Fields:
    """`Hatchet +5 to hit, 1d6 + 1 slashing`. A name by itself gives no other field."""
    text = tidied(text)
    name, details = _name_and_details(text, ATTACK)
    # A stat block gives the average before the dice, as in `+5 4 (1d6+1)`.
    details = re.sub(r'^([^"]*?[-+][0-9]+\b[^"]*?) [0-9]+ ?(?=\([0-9]*d[0-9])', r"\1 ", details)
    if not words.as_written:
        check_has_no_loose_dash(f"{name[-1:]} {details[:9]}")
        _check_each_number_has_one_reading(text, details)
    try:
        fields = _read(details, ATTACK)
    except Refusal:
        # In `Axe +1 (+5 3)` and `Mk 2 (3)`, the first number can only be part of the name.
        if not (numbered := re.fullmatch(r"([-+]?[0-9]+) (\(.*\))", details)):
            raise
        name, fields = f"{name} {numbered[1]}", _read(numbered[2], ATTACK)
    fields = _with_its_save(fields)
    _check_name_and_length(name, fields, text, words)
    if not words.as_written:
        _check_the_roll(fields, details, words)
        _check_the_damage(name, fields, words)
        gives_its_reach = fields.keys() & {"ranged", "thrown"} or words.takes_for_ranged(name)
        if re.search(r'^[^"]*[0-9]0/[0-9]+0', details) and not gives_its_reach:
            raise Refusal(f"{name} has a range, so say whether it is ranged or melee")
    if "type" in fields:
        fields["type"] = known_type(fields["type"], words)
    return {"name": name, **fields}


def power_fields(text: str, words: Vocabulary) -> Fields:
    """`Mend heal 1d6+2 3 uses`. A name by itself is a power that only takes the Action."""
    text = tidied(text)
    name, details = _name_and_details(text, POWER)
    if re.match(DIE, details) and not _first_match(POWER, details.lstrip("("), 0):
        # The name may say what the amount is for, as in `Heal 1d6`.
        verb = "heal" if re.search(r"(?i)\b(healing|cure)\b", name) else name.split()[-1]
        if not _first_match(POWER, f"{verb} {details}", 0):
            amount = details.split()[0]
            if amount.endswith("x"):
                raise _not_understood(details, POWER)
            advice = f"write heal {amount}, temp {amount} or damage {amount}"
            raise Refusal(f"say what the {amount} of {name} is; {advice}", word=amount)
        details = f"{verb} {details}"
    fields = _read(details, POWER)
    _check_name_and_length(name, fields, text, words)
    does_nothing = not fields.keys() & set(_DOINGS)
    is_set_apart = isinstance(name, Quoted) or details.startswith("(") or words.as_written
    if does_nothing and not is_set_apart:
        # `Purify wipe all` was hardly meant as a name.
        for word in name.split()[1:]:
            if word[0].islower() and word not in (*SMALL_WORDS, "and", "or"):
                raise Refusal(
                    f"{quoted(word)} is not understood; write it as in '{_EXAMPLES[POWER]}', "
                    "or give a name capitals",
                    word=word,
                    instead=word.capitalize(),
                )
    return {"name": name, **fields}


def ability_fields(text: str, words: Vocabulary) -> Fields:
    """`Sixth Sense 1 any`"""
    found = re.fullmatch(
        r"(?i)(.*?\S)(?: \(?|\()\+?([0-9]+)(?: ranks?)?,?(?: vs\.?| against)?(?: ([^()0-9]+))?\)?",
        tidied(text),
    )
    if not found:
        raise Refusal(f"give the ranks of {quoted(text)}, as in 'Acrobatics (2)'")
    name, ranks, against = found.groups()
    if not against and (kind := words.type_in_the_name(name)):
        problem = f"{name} would be for physical damage, unless it gives a type"
        raise misspelt(problem, ranks, f"{ranks} {kind}")
    if against and fold(against) not in (ANY_TYPE, "all"):
        against = known_type(against, words)
    return {"name": name, "ranks": ranks, "against": against}


def condition_fields(text: str) -> Fields:
    """`2 fire damage, attack -2, skip, "Sees nothing"`"""
    fields = _read(tidied(text), CONDITION)
    if "hardships" in fields:
        fields["reactions"] = f"-{fields.pop('hardships')}"
    if found := re.match(r"(?i)([0-9][-+0-9d]*) (?:hp|stamina)\b(?! damage)", text):
        advice = f"write 'heal {found[1]}', or 'takes {found[0]}'"
        raise Refusal(f"{quoted(found[0])} could be gained or lost; {advice}", word=found[0])
    if "damage" in fields:
        fields["damage"] = re.sub(f"(?i){EACH_ROUND}$", "", fields["damage"])
    return fields


def _carries_on(piece: str, phrases: tuple[Phrase, ...], words: Vocabulary) -> bool:
    """Whether the comma before it fell inside one attack or power, and not between two."""
    piece = tidied(piece)
    if named := re.match(r"[0-9]+ ([A-Z]\w*)", piece):  # as in `knife, 12 Gauge +3 4`
        is_a_type = is_known_type(standard_type(named[1]), words)
        return is_a_type or _first_match(phrases, piece, 0) is not None
    if piece.startswith('"'):
        return re.fullmatch(r'"[^"]*"', piece) is not None
    # A type, even with a number after it as in `poison 2`, is no attack of its own.
    word = re.sub(r"^([a-z]+) [0-9d]+$", r"\1", piece)
    if phrases is ATTACK and len(piece) < 40 and is_known_type(standard_type(word), words):
        return True
    found = _first_match(USAGE, piece, 0) if piece[-1:].isdigit() else None
    if found and found[1] == len(piece):  # even with capitals, as in `AP 2`
        return True
    leads_in = re.match(r"(?:deals?|dealing|does|damage|dmg|[Hh]it:|plus|and) ", piece)
    return bool(leads_in or _REMARK.match(piece)) or _starts_the_details(piece, 0, phrases)


def whole_items(items: list[Any], words: Vocabulary, *, powers: bool) -> list[Any]:
    """The list of attacks or of powers, with the pieces that commas split off put back."""
    whole: list[Any] = []
    for item in items:
        follows_text = whole and isinstance(whole[-1], str) and isinstance(item, str)
        if follows_text and _carries_on(item, POWER if powers else ATTACK, words):
            whole[-1] = f"{whole[-1]}, {item}"
        else:
            whole.append(item)
    return whole
