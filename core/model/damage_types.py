"""Damage types, and the words that people use for them."""

import re
from collections.abc import Container, Iterable
from typing import Annotated, Any

from pydantic import BeforeValidator, ValidationInfo

from core.dice.notation import Formula, added, parse_dice
from core.errors import Refusal, misspelt
from core.free_text import (
    ARITHMETIC,
    DENIAL,
    NUMBER,
    SECRECY,
    SHEET,
    TextSlot,
    check_text,
    is_about,
)
from core.frozen import FrozenMap
from core.model.amounts import check_is_one_amount, stored_dice
from core.model.fields import (
    COMMA_LIST,
    NO_BLANKS,
    Count,
    is_blank,
    keyword,
    named_values,
    split_commas,
)
from core.model.vocabulary import Vocabulary, vocabulary_in
from core.names import slip_for
from core.text import Quoted, quoted, words_of

PHYSICAL = "physical"
PSYCHIC = "psychic"
STRESS = "stress"
"""Damage that is given as Stress has already passed every protection."""
ANY_TYPE = "any"
EVERY_TYPE = (ANY_TYPE, "all")
KINDS_OF_PHYSICAL = ("slashing", "piercing", "bludgeoning")
USUAL_TYPES = (
    *(PHYSICAL, PSYCHIC, STRESS, *KINDS_OF_PHYSICAL),
    *("acid", "arcane", "cold", "cosmic", "dark", "electric", "electrical", "electricity"),
    *("energy", "explosive", "fire", "force", "frost", "heat", "holy", "ice", "laser", "light"),
    *("lightning", "magic", "magical", "necrotic", "plasma", "poison", "psionic", "radiant"),
    *("radiation", "shadow", "shock", "sonic", "sound", "thunder", "toxic", "water", "wind"),
)
FROM_PLAIN_WEAPONS = re.compile(
    r"(?i)bludgeoning[,;]? piercing[,;]?(?: and)? slashing(?: damage)? from non-? ?magical[^;]*"
)
"""How a stat block gives a protection that magic weapons pass."""

_SYNONYMS = {
    "mental": PSYCHIC,
    "stamina": STRESS,
    **dict.fromkeys(("slash", "cut", "cutting", "edged", "chopping"), "slashing"),
    **dict.fromkeys(
        ("pierce", "stab", "stabbing", "impaling", "puncture", "ballistic"), "piercing"
    ),
    **dict.fromkeys(
        ("bludgeon", "blunt", "bashing", "crushing", "smashing", "impact"), "bludgeoning"
    ),
}
# Each stays as it was written, and meets a protection against any other in its row.
_ALIKE = (
    ("cold", "ice", "frost"),
    ("fire", "heat"),
    ("lightning", "electric", "electrical", "electricity", "shock"),
    ("magic", "magical"),
    ("poison", "toxic"),
    ("sonic", "sound"),
)
_ALIKE_TO = {kind: row for row in _ALIKE for kind in row}
# These name a weapon or an armor, and as types of their own they would pass or stop nothing.
_ALL_PHYSICAL = (
    *("melee", "ranged", "thrown", "weapon", "weapons", "mundane", "normal", "bps"),
    *("leather", "chain", "chainmail", "mail", "plate", "natural", "armor", "shield"),
    *("kevlar", "vest", "suit", "hide", "scale", "scales", "padded", "studded", "helmet"),
)
# Without such a word, the damage is what was meant.
_NEEDLESS = (
    rf"sword|axe|spear|dagger|knife|club|arrow|bite|claws?|punch|fall(ing)?|non-?magical|{SECRECY}"
)
_WORDS_FOR_A_TYPE = {
    **{kind: kind for kind in USUAL_TYPES},
    **dict.fromkeys(("fireball", "firebolt", "flame", "flaming", "flamethrower"), "fire"),
    **dict.fromkeys(("freeze", "freezing", "frostbite"), "cold"),
}
_WEAKNESS = TextSlot(
    "the weakness's name",
    (NUMBER, ARITHMETIC),
    "name only the weakness, as in fire",
    allows_capitals=True,
)
_FILLER = re.compile(
    r"^(?:(?:points?|pts|of|dmg(?= )|damage(?= ))\b ?)+"
    r"|(?:\b ?(?:damage|dmg|hp)| stress| attacks?)+$"
)
_AND = re.compile(r"(?i)(?:^| )(?:and|or|&) |(?<=\w)/(?=\w)")
_AND_MORE = re.compile(r"(?i)(?:(?<=[a-z]),|,? (?:and|plus|&)) (?=[0-9]|d[0-9])")
_UNTYPED_AND_TYPED = re.compile(
    r"(?i)(?<![^ (])([-+0-9d]{0,20}[0-9])(,? (?:and|plus|&))(?= [-+0-9d]{1,20} (?!damage|dmg)[a-z])"
)
# `1d8 + 4 fire` is one amount, but `1d8 + 2d6 fire` and `6 + 9 cold` may well be two.
_UNTYPED_PLUS_TYPED = re.compile(
    r"(?i)^((?>[0-9]*d[0-9]+(?: ?[-+] ?[0-9]+\b)?|[0-9]+))( \+)(?= [-+0-9d ]{1,30} "
    rf"(?!damage|dmg|{PHYSICAL}|{'|'.join(KINDS_OF_PHYSICAL)})[a-z]{{2}})"
)
_TIMES = re.compile(r"(?i)(?:(?<=^[0-9])|(?<=^[0-9]{2})) x ?(?=[0-9]+(?:d[0-9]|\b))")
_NUMBER_FIRST = re.compile(rf"(?i)\b([0-9]+) \(?({'|'.join(USUAL_TYPES)})\)?(?=,|$)")
_TOUCHING_TYPE = re.compile(rf"(?<=[0-9])(?=(?:{'|'.join(USUAL_TYPES)})\b)")
_A_NUMBER = re.compile(r"\b[0-9]")
_TYPE_IN_PARENTHESES = re.compile(r"\(([^\W\d][^()0-9]+)\)")


def standard_type(value: object) -> str:
    """One spelling for each type: 'points of blunt damage' is 'bludgeoning', and 'damage' none."""
    word = _FILLER.sub("", keyword(value)).strip()
    return _SYNONYMS.get(word, word)


def is_known_type(kind: str, words: Vocabulary) -> bool:
    return kind in USUAL_TYPES or kind in words.types


def types_named_in(name: str) -> list[str]:
    """As in Fire Blast, Fireball and Flamethrower."""
    return [_WORDS_FOR_A_TYPE[word] for word in words_of(name) if word in _WORDS_FOR_A_TYPE]


def _meant_type(kind: str, words: Vocabulary) -> str | None:
    """The known type that this new one is a slip for, or short for, as `necro` and `psn` are."""
    if kind in _ALL_PHYSICAL:
        return PHYSICAL
    known = (*USUAL_TYPES, *sorted(words.types))
    initials = KINDS_OF_PHYSICAL if len(kind) == 1 else ()
    started = (one for one in (*initials, *known) if one.startswith(kind))
    shortened = (one for one in known if kind == re.sub(r"(?<!^)[aeiou]", "", one))
    return next(started, None) or next(shortened, None) or slip_for(kind, known)


def _no_such_type(written: str, meant: str | None) -> Refusal:
    problem = f"{quoted(written)} is no damage type (one of your own goes in 'damage_types')"
    if is_about(_NEEDLESS, written):
        return Refusal(f"{problem}; without it, the damage is physical", word=written, instead="")
    if meant and len(written.split()) <= len(meant.split()) and not is_about(SHEET, written):
        return misspelt(problem, written, meant)
    advice = "stress passes Armor, half halves it, and + joins two amounts"
    return Refusal(f"{problem}; {advice}", word=written)


def known_type(written: str, words: Vocabulary) -> str:
    """For a command or a short form, where a stray word would become a type that passes Armor."""
    kind = standard_type(written)
    if not kind or is_known_type(kind, words) or words.as_written:
        return kind
    words.check_is_no_other_thing(written, "damage type")
    raise _no_such_type(written, _meant_type(kind, words))


def declared_type(value: object, words: Vocabulary) -> str:
    """For a field of its own, where any word adds a type unless it is nearly a known one."""
    kind = standard_type(value) or keyword(value)
    if is_known_type(kind, words) or kind in EVERY_TYPE or words.as_written:
        return kind
    words.check_is_no_other_thing(str(value), "damage type")
    if is_about(f"{DENIAL}|n/a|nothing", kind):
        problem = f"{quoted(kind)} would be a type of its own; leave it out"
        raise Refusal(problem, word=str(value), instead="")
    if re.search("non.?magic", kind):
        advice = "the d20 game has 'nonmagical: resist' or 'immune', and the others have physical"
        raise Refusal(f"{quoted(str(value))} is no damage type; {advice}", word=str(value))
    meant = _meant_type(kind, words)
    holds_a_type = any(standard_type(word) in USUAL_TYPES for word in kind.split())
    if meant or holds_a_type or _A_NUMBER.search(kind):
        raise _no_such_type(str(value), meant)
    return kind


def check_weakness(text: object, words: Vocabulary) -> None:
    """A Vulnerability can be anything, so only what is all but a damage type is refused."""
    if not isinstance(text, str) or isinstance(text, Quoted) or words.as_written:
        return
    check_text(text, _WEAKNESS)
    kind, _, remark = text.partition(" (")
    if remark and is_known_type(standard_type(kind), words):
        advice = f"write {kind} for all such damage, or put it in quotes to call it yourself"
        raise Refusal(f"{quoted(text)} has two readings; {advice}", word=text, instead=kind)
    for part in filter(str.strip, re.split(",| or | and ", text)):
        if len(each := listed_types([part], words)) > 1:
            advice = f"write {', '.join(each)} for several, or put it in quotes for one thing"
            raise Refusal(f"{quoted(part)} has two readings; {advice}", word=part.strip())
        if " " not in part.strip():
            # `head` is no damage type in any game, but it is a fine weakness.
            declared_type(part.strip(), words._replace(games=()))


def with_declared(words: Vocabulary, written: Iterable[str]) -> Vocabulary:
    """With the types that these values of fields add. A slip adds none, and is refused later."""
    for text in dict.fromkeys(written):
        for item in listed_types(split_commas(text), words):
            try:
                words = words._replace(types=words.types | {declared_type(item, words)})
            except Refusal:
                continue
    return words


def listed_types(items: Iterable[Any], words: Vocabulary) -> list[Any]:
    """`fire and cold` is two types, and so is `fire cold`."""
    found = []
    for item in items:
        if not isinstance(item, str) or (words.as_written and not _AND.search(item)):
            found.append(item)
            continue
        for part in filter(str.strip, _AND.split(item)):
            each = part.split()
            are_types = all(standard_type(word) in USUAL_TYPES for word in each)
            found += each if are_types and standard_type(part) not in words.types else [part]
    return found


def _declared(value: object, info: ValidationInfo) -> str:
    return declared_type(value, vocabulary_in(info))


def _listed(items: Any, info: ValidationInfo) -> list[Any]:
    return listed_types(items, vocabulary_in(info))


TYPE_LIST = BeforeValidator(_listed)
DamageType = Annotated[str, BeforeValidator(_declared)]
TypeList = Annotated[tuple[DamageType, ...], TYPE_LIST, COMMA_LIST]


def covering(damage_type: str, held: Container[str]) -> str | None:
    """Which of those protections meets the type: its own, a kindred one, or one for all."""
    if damage_type == STRESS:
        return None
    if damage_type in held:
        return damage_type
    for kind in _ALIKE_TO.get(damage_type, ()):
        if kind in held:
            return kind
    if damage_type in KINDS_OF_PHYSICAL and PHYSICAL in held:
        return PHYSICAL
    if damage_type == PHYSICAL and all(kind in held for kind in KINDS_OF_PHYSICAL):
        return KINDS_OF_PHYSICAL[0]
    return next((word for word in EVERY_TYPE if word in held), None)


def read_damage(text: str, words: Vocabulary) -> Formula:
    """`9 cold and 3 acid`, with one part for each type. No label means that none was given."""
    joined = _UNTYPED_AND_TYPED.search(text) or _UNTYPED_PLUS_TYPED.match(text)
    if joined and not words.as_written:
        problem = f"in {quoted(text)}, {joined[1]} could be physical, or of the type that follows"
        raise misspelt(problem, joined[0], f"{joined[1]} {PHYSICAL}{joined[2]}")
    text = _TYPE_IN_PARENTHESES.sub(r"[\1]", _TIMES.sub("*", _AND_MORE.sub(" + ", text)))
    formula = parse_dice(_TOUCHING_TYPE.sub(" ", text).rstrip(".,"))
    by_type: dict[str, list[Formula]] = {}
    kind = ""
    for part in formula.parts or (formula,):
        check_is_one_amount(part, words)
        if part.label:  # else it joins the part before, as in `2d6 fire + 3`
            kind = known_type(part.label, words) or (PHYSICAL if formula.parts else "")
        by_type.setdefault(kind, []).append(part)
    sums = {kind: added(tuple(parts)) for kind, parts in by_type.items()}
    return added(tuple(Formula(one.text, one.root, kind, one.dice) for kind, one in sums.items()))


def typed_parts(formula: Formula, otherwise: str) -> list[tuple[Formula, str]]:
    """Each part of an amount that `read_damage` gave, and its type."""
    return [(part, part.label or otherwise) for part in formula.parts or (formula,)]


def amount_text(formula: Formula, otherwise: str) -> str:
    return " + ".join(f"{part.text} {kind}" for part, kind in typed_parts(formula, otherwise))


def with_damage_types(fields: dict[str, Any], words: Vocabulary) -> dict[str, Any]:
    """Moves a type that is written after the damage to `type`. Mixed damage keeps its labels."""
    if not isinstance(fields.get("damage"), str):
        return fields
    try:
        formula = read_damage(fields["damage"], words)
    except Refusal:
        return fields  # the field's own validator says why
    first = (formula.parts or (formula,))[0].label
    if not first:
        return fields
    if fields.get("type") and standard_type(fields["type"]) != first and not words.as_written:
        raise Refusal(
            f"the damage is {quoted(first)}, but the type is {quoted(str(fields['type']))}; "
            "keep one, or write it as in 4 fire + 2 cold",
            word=first,
        )
    return {
        **fields,
        "damage": stored_dice(formula) if formula.parts else formula.text,
        "type": first,
    }


def _damage_text(value: object, info: ValidationInfo) -> str:
    if not isinstance(value, str | int):
        raise Refusal("expected a number or dice")
    formula = read_damage(str(value), vocabulary_in(info))
    if isinstance(formula.root, int) and formula.root < 0:
        raise Refusal("must be 0 or more")
    return stored_dice(formula)


DAMAGE = BeforeValidator(_damage_text)


def with_types_first(text: str) -> str:
    """`3 psychic` as `psychic 3`."""
    return type(text)(_NUMBER_FIRST.sub(r"\2 \1", text))


def by_type(bare: str) -> BeforeValidator:
    """A bare number is of that type."""

    def read(value: Any) -> Any:
        if isinstance(value, str):
            value = named_values(with_types_first(value), bare)
        if not isinstance(value, dict):
            return {bare: value}
        seen: dict[str, str] = {}
        for key in (key for key in value if not is_blank(key)):
            if (first := seen.setdefault(standard_type(key), key)) != key:
                raise Refusal(f"{quoted(first)} and {quoted(key)} are one type; keep one", word=key)
        return value

    return BeforeValidator(read)


ByType = Annotated[FrozenMap[DamageType, Count], NO_BLANKS]
Armor = Annotated[ByType, by_type(PHYSICAL)]
