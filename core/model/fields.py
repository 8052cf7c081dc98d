"""Field types that read values as people type them.

Every scalar arrives as text, from a file or a command alike, and gets its type here.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    WithJsonSchema,
    model_validator,
)

from core import limits
from core.dice.notation import Formula, Pool, Sum, parse_dice
from core.errors import Refusal, misspelt
from core.frozen import Value
from core.model.amounts import read_amount, read_initiative, stored_dice
from core.model.sides import HEROES, PLAYERS_SIDES, VILLAINS, usual_side
from core.model.vocabulary import Vocabulary, vocabulary_in
from core.text import Quoted, fold, listed, nearest, one_line, paragraphs, quoted

# Each has one reading wherever it stands. `foreign_fields` has advice on those that have more.
OTHER_SPELLINGS = {
    "armor": ("armour",),
    "defense": ("defence",),
    "defense_per_tier": ("defence_per_tier",),
    "ac": ("armor_class", "armour_class"),
    "saves": ("saving_throws",),
    "stamina": ("hp", "max_hp", "hit_points", "max_stamina"),
    "side": ("team", "faction"),
    "count": ("qty", "quantity", "copies"),
    "initiative": ("init",),
    "inflict": ("inflicts",),
    "resist": ("resists", "resistance", "resistances"),
    "immune": ("immunity", "immunities"),
    "vulnerability": ("vulnerable", "vulnerabilities", "weakness", "vuln", "weak_to"),
    "damage": ("dmg",),
    "drama": ("drama_points",),
    "notes": ("note",),
    "rules": ("game", "system"),
}
_SPELLINGS = {fold(one): fold(key) for key, others in OTHER_SPELLINGS.items() for one in others}
_ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
ABILITY_NAMES = {name: one[:3] for one in _ABILITIES for name in (one[:3], one)}
"""Each spelling of an ability that makes saving throws, to its short one."""
ANY_ATTACK = "any attack"
YES = ("true", "yes", "on")
NO = ("false", "no", "off")
_WHOLE = re.compile(r"([-+]?) ?([0-9]+)(\.00?)?")  # 1.000 may be a thousand
_ITEM = re.compile(r'(?:"[^"\n]*"|“[^“”\n]*”|\([^()]*\)|[^,;\n])+')
_NAME_AND_VALUE = re.compile(r"(?:(.*?\S) ?[:= ] ?)?([-+]?[0-9]\S*|)")
# A pool or a bonus is never part of a name, so no comma need follow it.
_AFTER_A_VALUE = re.compile(r"([0-9]k[0-9](?:[-+][0-9])?| [-+][0-9]) (?:/ )?(?=[^\W\d])")
_VALUE_FIRST = re.compile(r"^([0-9]+) (?:vs\.?|against) (.+)")
_COUNTED = re.compile(
    r"(.+?) \(?(?:[x×] ?([1-9])|([1-9]) uses|\(([1-9])(?=\)))\)?|([1-9]) ?[x×] (.+)"
)
SEVERAL_OF_A_KIND = re.compile(r"([2-9]) (\D+s)")
_TIME = re.compile(r"(?i)(?:(?:at|in|on) )?(?:round ?([0-9]+)|ap ?([0-9]+)|([0-9]+) ?ap)")


def key_of(word: str) -> str:
    """The form in which two spellings of a key are equal."""
    return _SPELLINGS.get(fold(word), fold(word))


def is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def _shown(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a set of fields"
    return quoted(str(value))


def whole_number(value: object) -> int:
    if type(value) is not int:
        text = unicodedata.normalize("NFKC", str(value)).strip()
        if not (match := _WHOLE.fullmatch(re.sub("[−–—]", "-", text))):
            raise Refusal(f"expected a whole number, not {_shown(value)}", word=text)
        value = int(match[1] + (match[2].lstrip("0") or "0")[:20])
    return bounded(value)


def check_is_a_bonus(number: str) -> None:
    """In text such as `dex 14`, so large a number with no sign is likelier to be no bonus."""
    if re.fullmatch("[1-9][0-9]", number):
        advice = f"a score of {number} gives +{(int(number) - 10) // 2}, and a bonus is +{number}"
        raise Refusal(f"this is added to a roll, so it needs its sign: {advice}", word=number)


def check_has_no_loose_dash(text: str) -> None:
    """`Dex - 1` is a penalty, and `Punch - 6` is not."""
    if found := re.search(r"[^\W\d] ([-−–—] ([0-9][0-9dk]*))", text):
        problem = f"in {quoted(found[1])}, that could be a minus sign, or only a dash"
        raise Refusal(f"{problem}; write -{found[2]} or {found[2]}", word=found[1])


def bounded(number: int) -> int:
    if abs(number) > limits.NUMBER:
        raise Refusal(f"the limit for a number is {limits.NUMBER:,}")
    return number


def _text(value: object) -> str:
    if not isinstance(value, str | int):
        raise Refusal(f"expected text, not {_shown(value)}; put it in double quotes")
    return str(value)


def clean_name(value: object) -> str:
    # YAML reads an unquoted name such as [/] as a list.
    if isinstance(value, list) and len(value) == 1 and isinstance(value[0], str):
        value = f"[{value[0]}]"
    name = one_line(_text(value))
    if not name:
        raise Refusal("a name cannot be blank")
    if len(name) > limits.NAME_LENGTH:
        raise Refusal(f"the limit for a name is {limits.NAME_LENGTH} characters")
    return name


def keyword(value: object) -> str:
    """A side or a damage type: any name, in one spelling."""
    word = clean_name(clean_name(value).lower())
    return clean_name(re.sub(r"(?<=\w)[-_](?=\w)", " ", word))


def side_name(value: object) -> str:
    side = keyword(value)
    side = side.rstrip(".!") or side
    is_another_word_for_heroes = usual_side(side) == HEROES and side not in PLAYERS_SIDES
    return HEROES if is_another_word_for_heroes else {"villain": VILLAINS}.get(side, side)


def read_time(value: object, words: Vocabulary) -> int:
    """A round, or an AP on the track. A bare number is in the unit of the turn order."""
    text = " ".join(str(value).split())
    if not (found := _TIME.fullmatch(text)):
        if any(map(str.isalpha, text)) or (text.startswith("+") and not words.as_written):
            raise Refusal(f"expected a time, such as 'round 3', not {quoted(text)}", word=text)
        return whole_number(value)
    number = whole_number(found[1] or found[2] or found[3])
    if found[1] and words.order == "track":
        return bounded(max(0, number - 1) * words.ap_per_round)
    if not found[1] and words.has_rounds:
        problem = f"{quoted(text)} is for the Combat Track, and this fight has rounds"
        raise misspelt(problem, text, f"round {number}")
    return number


def _stored_amount(
    read: Callable[[str, Vocabulary], Formula], value: object, info: ValidationInfo
) -> str:
    words = vocabulary_in(info)
    formula = read(_text(value), words)
    return stored_dice(formula) if words.as_written else formula.text


def _dice_text(value: object, info: ValidationInfo) -> str:
    return _stored_amount(read_amount, value, info)


def _initiative(value: object, info: ValidationInfo) -> str:
    return _stored_amount(read_initiative, value, info)


def _side(value: object, info: ValidationInfo) -> str:
    if vocabulary_in(info).as_written:
        return keyword(value)
    if "(" in str(value):  # the players read it
        raise Refusal(f"a side is only a name; put the rest of {quoted(str(value))} in 'notes'")
    return side_name(value)


def _time(value: object, info: ValidationInfo) -> int:
    return read_time(value, vocabulary_in(info))


def _not_negative(text: str) -> str:
    root = parse_dice(text).root
    if isinstance(root, int) and root < 0:
        raise Refusal("must be 0 or more")
    return text


def one_of(*choices: str, also: Mapping[str, str] = {}) -> BeforeValidator:
    """`also` gives other spellings, each with the choice that it means."""
    by_key = {fold(word): choice for word, choice in {**also, **{c: c for c in choices}}.items()}

    def choose(value: object) -> str:
        word = _text(value)
        if fold(word) in by_key:
            return by_key[fold(word)]
        problem = f"expected {listed(choices, 'or')}, not {quoted(word)}"
        raise misspelt(problem, word, nearest(word, choices))

    return BeforeValidator(choose)


def name_among(names: Iterable[str], also: Mapping[str, str] = {}) -> tuple[Any, Any]:
    """The same for a field of plain text, whose schema must then list the choices."""
    return Field(json_schema_extra={"enum": [*names]}), one_of(*names, also=also)


def split_commas(text: str) -> list[str]:
    return [part.strip() for part in _ITEM.findall(text) if part.strip()]


def _as_list(split: Callable[[str], list[str]]) -> BeforeValidator:
    def as_list(value: object) -> object:
        if isinstance(value, list | tuple):
            items = [item for item in value if not is_blank(item)]
        else:
            items = split(value) if isinstance(value, str) else [value]
        if len(items) > limits.ITEMS:
            raise Refusal(f"the limit for a list is {limits.ITEMS:,} items")
        return items

    return BeforeValidator(as_list)


def named_values(text: str, bare: str | None = None) -> dict[str, str]:
    """`dodge 4k2, parry: 5k3` as a mapping. `bare` is the name for a value that has none."""
    values = {}
    check_has_no_loose_dash(text)
    for item in split_commas(_AFTER_A_VALUE.sub(r"\1, ", text)):
        found = _NAME_AND_VALUE.fullmatch(_VALUE_FIRST.sub(r"\2 \1", item[:200]))
        if not (found and (name := found[1] or bare)) or len(item) > 200:
            problem = f"write a name and its value, as in Fate:2 or dodge:4k2, not {quoted(item)}"
            raise Refusal(problem, word=item)
        if name in values:
            raise Refusal(f"{quoted(name)} is given twice; keep one", word=item, instead="")
        values[name] = found[2]
    return values


def _without_blanks(value: object) -> object:
    if isinstance(value, str):
        value = named_values(value)
    if not isinstance(value, dict):
        return value
    # With no space after its colon, YAML takes all of `{psychic:2}` for a key with no value.
    unsplit = ", ".join(key for key, item in value.items() if is_blank(item) and ":" in key)
    return {key: item for key, item in value.items() if not is_blank(item)} | named_values(unsplit)


def distinct_names(items: tuple[Any, ...]) -> tuple[Any, ...]:
    seen = set()
    for item in items:
        if fold(item.name) in seen:
            raise Refusal(f"two of them are named {quoted(item.name)}; rename one")
        seen.add(fold(item.name))
    return items


def looks_counted(item: str) -> bool:
    """Such an item is written in quotes."""
    return bool(_COUNTED.fullmatch(item) or SEVERAL_OF_A_KIND.fullmatch(item))


def counted_out(items: list[Any], words: Vocabulary) -> list[Any]:
    """`net x2` is a net and another net."""
    found = []
    for item in items:
        is_whole = words.as_written or isinstance(item, Quoted) or " or " in str(item)
        if not is_whole and (counted := _COUNTED.fullmatch(str(item))):
            name, number = counted[1] or counted[6], next(filter(None, counted.group(2, 3, 4, 5)))
            found += [name] * int(number)
        else:
            found.append(item)
    return found


DISTINCT = AfterValidator(distinct_names)
ONE_OR_MORE = _as_list(lambda text: [text])
COMMA_LIST = _as_list(split_commas)
"""For lists whose items hold no commas, so that `fire, cold` can only mean two of them."""
NO_BLANKS = BeforeValidator(_without_blanks)

NUMBER_OR_DICE = WithJsonSchema({"type": ["integer", "string"]})
_READ_NUMBER = BeforeValidator(whole_number)

STANCES = ("balanced", "offensive", "defensive")
Stance = Annotated[Literal["balanced", "offensive", "defensive"], one_of(*STANCES)]
Number = Annotated[int, _READ_NUMBER]
Count = Annotated[int, Field(ge=0), _READ_NUMBER]
Positive = Annotated[int, Field(ge=1), _READ_NUMBER]
Name = Annotated[str, Field(max_length=limits.NAME_LENGTH), BeforeValidator(clean_name)]
Keyword = Annotated[str, BeforeValidator(keyword)]
Side = Annotated[str, BeforeValidator(_side)]
Prose = Annotated[str, BeforeValidator(lambda value: paragraphs(_text(value)))]
DiceText = Annotated[str, BeforeValidator(_dice_text), NUMBER_OR_DICE]
InitiativeText = Annotated[str, BeforeValidator(_initiative), NUMBER_OR_DICE]
Time = Annotated[int, Field(ge=0), BeforeValidator(_time), NUMBER_OR_DICE]
AmountText = Annotated[DiceText, AfterValidator(_not_negative)]


class Written(Value):
    """A value that people write by hand: keys in any spelling, and a blank for unset."""

    model_config = ConfigDict(serialize_by_alias=True)

    @classmethod
    @cache
    def fields_by_key(cls) -> dict[str, str]:
        written = (info.alias or field for field, info in cls.model_fields.items())
        return {key_of(field): field for field in written}

    @classmethod
    def field_named(cls, word: str) -> str | None:
        return cls.fields_by_key().get(key_of(word))

    @classmethod
    def expand(cls, value: Any, words: Vocabulary) -> Any:
        """Turns a short form into fields."""
        return value

    @classmethod
    def complete(cls, fields: dict[str, Any], words: Vocabulary) -> dict[str, Any]:
        """Fills in the fields that follow from others."""
        return fields

    @model_validator(mode="before")
    @classmethod
    def _read_keys(cls, value: Any, info: ValidationInfo) -> Any:
        words = vocabulary_in(info)
        value = cls.expand(value, words)
        if not isinstance(value, dict):
            return value
        known = cls.fields_by_key()
        return cls.complete(
            {
                known.get(key_of(key)) or key: item
                for key, item in value.items()
                if not (is_blank(item) and key_of(key) in known)
            },
            words,
        )


def dice_and_bonus(text: str) -> tuple[Pool, int]:
    """`5k3+2` as its dice and its number."""
    formula = parse_dice(text)
    terms = formula.root.terms if isinstance(formula.root, Sum) else ((1, formula.root),)
    (sign, dice), *rest = terms
    numbers = [way * term for way, term in rest if isinstance(term, int)]
    if isinstance(dice, Pool) and sign == 1 and len(numbers) == len(rest) and not formula.label:
        is_plain = dice.sides == 10 and dice.keep_highest and not dice.skip
        if is_plain:
            return dice, sum(numbers)
    raise Refusal(f"expected a pool such as 5k3 (five d10, keep three), not {quoted(text)}")


def _a_pool(text: str) -> str:
    dice_and_bonus(text)
    return text


PoolText = Annotated[DiceText, AfterValidator(_a_pool)]
