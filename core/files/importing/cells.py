"""From one row of a table to a combatant's fields."""

import re
from collections.abc import Iterator
from typing import Any

from core.errors import Refusal
from core.files.importing.columns import (
    ATTACK_PARTS,
    DAMAGE,
    ITEMS,
    LEFT,
    LISTS,
    MODIFIER,
    REACH,
    Column,
    is_a_note,
)
from core.files.importing.grids import CELL_LENGTH, TOO_LONG
from core.model.checks import vocabulary_of
from core.model.condition_names import STOCK_NAMES, STOCK_VERBS
from core.model.damage_types import FROM_PLAIN_WEAPONS, USUAL_TYPES
from core.model.fields import NO, YES, split_commas, whole_number
from core.model.games import GAMES
from core.model.party import Listed, without_remark
from core.model.setup import Setup
from core.model.sides import BYSTANDERS, HEROES, usual_side
from core.names import exactly
from core.text import Quoted, fold, quoted

Fields = dict[str, Any]
_TICKED = (*YES, "x", "y", "1", "✓", "✔", "☑", "✅")
_UNTICKED = (*NO, "n", "0", "☐", "✗")
_THE_GM = ("gm", "dm", "gamemaster", "dungeonmaster", "npc", "me", "monster", *_UNTICKED)
_STATES = {"hidden": "hidden", "secret": "hidden", "dead": "dead", "out": "out"}
_PLAIN_NOTES = ("note", "notes", "comment", "comments", "description")
_A_FIELD_IN_A_NOTE = re.compile(r"(?i)arrives|hidden(?=\W*$| (?:in|behind|under|among|until) )")
_UNTROUBLED = ("ok", "alive", "active", "normal", "healthy", "none", "visible")
_NUMBER = re.compile(r"[-+−]?[0-9]+(\.0+)?")
_AVERAGE_AND_DICE = re.compile(r"\b[0-9]+ ?\(([0-9]*d[0-9][-+−0-9d ]*)\)")
_QUALIFIER = re.compile(r"(?i) from non-?magical[^;]*")
_LEFT_OF_FULL = re.compile(r"(-?[0-9]+) */ *([0-9]+)")
_NAME_AND_NUMBER = re.compile(r"(.{0,80}?\S)[ :=]+([-+]?[0-9]+(?:k[0-9]+)?)")
_PLAYABLE = re.compile(
    rf"(?i)yes|no|true|false|[-+]?[dk]?[0-9][-+0-9dk ]*|(?:(?:{'|'.join(USUAL_TYPES)})[, ]*)+"
)
# In an attack's name: dice, a bonus or a count.
_NUMBER_OF_PLAY = re.compile(
    r"(?i)[0-9][dk][0-9]|(?<!\w)[-+−x×] ?[0-9]|^[0-9]+ ?[x×]? |[0-9][x×]\b"
)
_UNIT = re.compile(r"(?i)(?<=[0-9]) ?hp$")
_TIMES = re.compile(r"(?i)^[x×] ?(?=[0-9]+$)|(?<=[0-9]) ?[x×]$")
_ERROR = re.compile(r"#N/A|#[A-Z/0]+[!?]|###+|Err:[0-9]+")
_DATE = re.compile(r"[0-9]+([-/.])[0-9]+\1[0-9]{2,4}( [0-9:]+)?|[0-9]+-[A-Z][a-z]{2}")


class BadCell(Refusal):
    """`field` is the meaning of its column."""


def _check(column: Column, text: str) -> None:
    """Refuses what the spreadsheet has spoilt, and a number that its heading leaves open."""
    if len(text) > CELL_LENGTH:
        raise Refusal(TOO_LONG)
    if _ERROR.fullmatch(text):
        raise Refusal(f"its formula gives {text}; mend it, or type the value")
    if text.startswith("="):
        raise Refusal("its formula has no result yet; open the workbook, and save it")
    if _DATE.fullmatch(text):
        raise Refusal("the spreadsheet has made a date of it; format the column as text")
    if re.fullmatch(r"[0-9]+\.000", text):
        raise Refusal(f"{text} may be thousands; write it without the point")
    if column.meaning == "attacks" and _NUMBER.fullmatch(text) and fold(column.heading) != "attack":
        raise Refusal(f"{text} is no attack; call the column To Hit, or Multiattack")


def _values(column: Column, text: str, setup: Setup | None) -> Iterator[tuple[str, str]]:
    """What a cell gives, each with its meaning. Words that cannot be played go to the notes."""
    meaning, as_note = column.meaning, ("notes", f"{column.heading}: {text}")
    if meaning == "notes":
        is_plain = fold(column.heading) in _PLAIN_NOTES
        yield meaning, text if is_plain else re.sub(r"(?i)^notes?\W+", "", as_note[1])
        return
    _check(column, text)
    if meaning in ("stamina", LEFT, "defense"):
        if number := without_remark(text, is_health=meaning != "defense"):
            yield as_note
        yield meaning, number or _UNIT.sub("", text)
    elif meaning in ("resist", "immune", "vulnerability") and _QUALIFIER.search(text):
        yield as_note
        knows_magic = setup and "nonmagical" in setup.resolution.fields
        if knows_magic and meaning != "vulnerability" and FROM_PLAIN_WEAPONS.search(text):
            yield "nonmagical", meaning
            text = FROM_PLAIN_WEAPONS.sub("", text)
        # A game with magic weapons refuses any other such qualifier. The rest need none.
        yield meaning, (text if knows_magic else _QUALIFIER.sub("", text)).strip("; ")
    elif meaning == "conditions":
        for word in split_commas(text):
            if fold(word) in _STATES:
                yield _STATES[fold(word)], "yes"
            elif fold(word) not in _UNTROUBLED:
                if fold(column.heading) == "status":
                    _check_is_a_known_condition(word, setup)
                yield meaning, word
    elif meaning == "attacks" and _NUMBER.fullmatch(text):
        yield "attack_bonus", text
    elif meaning in ("initiative", MODIFIER):
        yield "initiative", _initiative(column, text, setup)
    else:
        yield meaning, _AVERAGE_AND_DICE.sub(r"\1", text) if meaning == DAMAGE else text


def _check_is_a_known_condition(word: str, setup: Setup | None) -> None:
    """A status such as `reserve` would be a label that the players read, and no more."""
    own = vocabulary_of(setup).conditions if setup else ()
    of_games = (name for game in GAMES.values() for name in (*game.conditions, *game.stock))
    if not exactly(word, (*STOCK_NAMES, *STOCK_VERBS, *of_games, *own)):
        advice = "write hidden, dead or out; for a label, call the column Conditions"
        raise Refusal(f"{quoted(word)} is no status that Scuffle knows; {advice}")


def _initiative(column: Column, text: str, setup: Setup | None) -> str:
    if not _NUMBER.fullmatch(text):
        return text
    if column.meaning == MODIFIER or not text[0].isdigit():
        dice = setup.house_rules.initiative if setup else "d20"
        return f"{dice}{whole_number(text):+}".removesuffix("+0")
    is_used = setup is None or setup.order_name != "picks"
    if is_used and fold(column.heading) in ("init", "ini", "initiative"):
        # A spreadsheet stores +2 as 2.
        raise Refusal("a number may be a bonus, or a total; call it Init Bonus, or Init Total")
    return text


def _typed(meaning: str, text: str) -> Any:
    default = Listed.model_fields[meaning].default if meaning in Listed.model_fields else None
    if meaning == REACH and fold(text) in ("melee", "ranged"):
        return "yes" if fold(text) == "ranged" else "no"
    if isinstance(default, bool) or meaning == REACH:
        return "yes" if fold(text) in _TICKED else "no" if fold(text) in _UNTICKED else text
    if isinstance(default, dict):  # such as `physical 5, psychic: 2`
        pairs = [_NAME_AND_NUMBER.fullmatch(item) for item in split_commas(text)]
        return {pair[1]: pair[2] for pair in pairs if pair} if all(pairs) else text
    match meaning:
        case "name" if len(text) > 2 and text[0] == text[-1] == '"':
            return Quoted(text[1:-1])
        case "side":
            return usual_side(text) or text
        case "count":
            return _TIMES.sub("", text)
        case "gear":
            return split_commas(text)
        case "facts":
            return text.splitlines()
    return text


def _number(meaning: str, text: object) -> int:
    try:
        return whole_number(text)
    except Refusal as refusal:
        raise BadCell(str(refusal), field=meaning) from None


def _settle_stamina(fields: Fields) -> None:
    left = fields.pop(LEFT, None)
    if left is None and (both := _LEFT_OF_FULL.fullmatch(fields.get("stamina", ""))):
        left, fields["stamina"] = both.groups()
    elif both := _LEFT_OF_FULL.fullmatch(left or ""):
        left = both[1]
        if fields.setdefault("stamina", both[2]) != both[2]:
            raise BadCell(
                f"the full Stamina is {both[2]}, and also {fields['stamina']}", field=LEFT
            )
    if left is None:
        return
    remaining = _number(LEFT, left)
    full = _number("stamina", fields.setdefault("stamina", left))
    if remaining > full:
        raise BadCell(f"{remaining} left is more than the full {full}", field=LEFT)
    if remaining < full:
        stress = full - max(0, remaining)
        if _number("stress", fields.setdefault("stress", stress)) != stress:
            raise BadCell(f"{remaining} left of {full} is {stress} taken", field="stress")


def _settle_attack(fields: Fields, *, owns_bonus: bool) -> None:
    attack = {part: fields.pop(key) for key, part in ATTACK_PARTS.items() if key in fields}
    if not attack:
        return
    name = fields.get("attacks", "Attack")
    if found := re.fullmatch(r"(.*\S) \(?([-+−][0-9]+)\)?", name):
        name, attack["bonus"] = found.groups()
    elif owns_bonus and "attack_bonus" in fields:
        attack["bonus"] = fields.pop("attack_bonus")
    to_hit = fields.get("attack_bonus")
    # Where the bonus to hit is given, the start of `+1 Longsword` is only part of its name.
    plain_name = re.sub(r"^\+[1-3] ", "", name) if to_hit or "bonus" in attack else name
    if len(split_commas(name)) > 1 or _NUMBER_OF_PLAY.search(plain_name):
        problem = "beside its other columns, this names one attack, without numbers"
        advice = "or write each whole, as in 'Bite +4 1d6 fire', and delete those"
        raise BadCell(f"{problem}; {advice}", field="attacks")
    if found and to_hit and _number("attack_bonus", to_hit) != whole_number(found[2]):
        problem = f"{found[2]} and {to_hit} are two bonuses to hit"
        raise BadCell(f"{problem}; leave the first out of the name", field="attacks")
    fields["attacks"] = [{"name": name, **attack}]


def fields_of(cells: dict[Column, str], setup: Setup | None, *, goes_on: bool = False) -> Fields:
    """`cells` has only the filled cells. A row that `goes_on` adds to the row above."""
    texts: dict[str, str] = {}
    for column, cell in cells.items():
        try:
            for meaning, text in _values(column, cell, setup):
                if meaning not in texts:
                    texts[meaning] = text
                elif meaning in LISTS:
                    texts[meaning] += f"\n{text}"
                elif _typed(meaning, texts[meaning]) != _typed(meaning, text):
                    raise Refusal(f"another column gives {meaning} as {quoted(texts[meaning])}")
        except Refusal as refusal:
            raise BadCell(str(refusal), field=column.meaning) from None
    players = (cells[one].partition("(")[0] for one in cells if fold(one.heading) == "player")
    if any(fold(player) not in _THE_GM for player in players):
        texts.setdefault("side", HEROES)
    _check_is_plain(cells, texts)
    fields = {meaning: _typed(meaning, text) for meaning, text in texts.items()}
    _settle_stamina(fields)
    _settle_attack(fields, owns_bonus=goes_on)
    for meaning, (field, name) in ITEMS.items():
        if meaning in fields and isinstance(fields.setdefault(field, {}), dict):
            fields[field][name] = fields.pop(meaning)
    return fields


def _check_is_plain(cells: dict[Column, str], texts: dict[str, str]) -> None:
    """Refuses a cell that has a second reading, for want of another column."""
    for column, text in cells.items():
        is_friend = column.meaning == "notes" and usual_side(text) in (HEROES, BYSTANDERS)
        if is_friend and "side" not in texts and not fold(column.heading).startswith("note"):
            problem = f"{quoted(text)}, under {quoted(column.heading)}, may be their side"
            raise BadCell(f"{problem}; call that column Side, or Notes", field="name")
        if (
            column.meaning == "notes"
            and not is_a_note(column.heading)
            and _PLAYABLE.fullmatch(text)
        ):
            problem = f"{quoted(text)}, under {quoted(column.heading)}, may change the fight"
            advice = f"call that column by a field's name, or {quoted(f'Note: {column.heading}')}"
            raise BadCell(f"{problem}; {advice}", field="name")
        said = _A_FIELD_IN_A_NOTE.match(text) if fold(column.heading) in _PLAIN_NOTES else None
        if said and said[0].lower() not in texts:
            advice = f"say yes or when in a column {said[0].capitalize()}, or reword the note"
            raise BadCell(f"{quoted(text)} would change nothing; {advice}", field="notes")
        if fold(column.heading) == "ap" and texts.keys() & {"attacks", *ATTACK_PARTS}:
            problem = "it may be a cost, or a place on the track; call it Attack AP, or Starting AP"
            raise BadCell(problem, field="ap")
        is_alone = not texts.keys() & {"attacks", "attack_bonus"}
        if is_alone and fold(column.heading) in ("damage", "dmg") and _NUMBER.fullmatch(text):
            problem = "it may be dealt, or taken; call it Attack Damage, or Damage Taken"
            raise BadCell(problem, field=DAMAGE)


def joined(above: Fields, below: Fields) -> Fields:
    """One combatant, whose name is merged over two rows."""
    fields = dict(above)
    for field, value in below.items():
        if fields.setdefault(field, value) == value:
            continue
        if field not in LISTS or type(value) is not type(above[field]):
            raise BadCell(f"their first row gives another {field}; unmerge the name", field=field)
        fields[field] += f"\n{value}" if isinstance(value, str) else value
    return fields
