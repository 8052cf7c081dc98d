"""Arguments that are numbers, dice, words and times."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path

from core.commands.registry import Kind
from core.commands.who import NAME
from core.commands.words import Word
from core.dice.notation import Formula
from core.errors import Refusal, misspelt
from core.files.disk import output_path
from core.free_text import (
    ARITHMETIC,
    DENIAL,
    DICE_RULE,
    NUMBER,
    SECRECY,
    SEVERAL,
    SHEET,
    TIME,
    TextSlot,
    check_text,
)
from core.model import damage_types
from core.model.actions import action_table
from core.model.amounts import ARMOR, STAMINA, check_is_no_range, read_amount, read_roll
from core.model.checks import side_slips, types_in_use
from core.model.combatant import EDGES_OF_A_TURN, Moment, Resave
from core.model.condition_names import GAMES_OWN, condition_named
from core.model.damage_types import PHYSICAL, PSYCHIC
from core.model.effects import STOCK
from core.model.fields import ABILITY_NAMES, clean_name, read_time, side_name, whole_number
from core.model.fight import Fight
from core.model.games import GAMES
from core.model.sheet import INJURY_COUNTERS, SINGULAR_COUNTERS
from core.model.sides import HEROES, VILLAINS, side_among
from core.model.vocabulary import USUAL_WORDS, Vocabulary
from core.names import candidates, exactly, find, slip_for
from core.rules.editing import fight_vocabulary
from core.text import fold, one_line, quoted
from core.turns.picks import BUDGET_ITEMS
from core.turns.protocol import Cost

Suggest = Callable[[Fight], Iterable[str]]
_COMMON = ("stunned", "grappled", "prone", "blinded", "burning")
_LABEL = TextSlot(
    "the label",
    (SECRECY, "blind|screen|me", NUMBER, ARITHMETIC, DICE_RULE, DENIAL),
    "write the dice out, as in 2d20kh+5 or (2d6)/2, and end with secret to keep the roll from the "
    "players; or put the label in quotes",
)
_COUNTER = TextSlot(
    "a new counter's name",
    (SECRECY, TIME, NUMBER, SEVERAL, ARITHMETIC, SHEET, "spends?|loses?|gains?"),
    "a negative number takes away, and set changes their sheet; or put the name in quotes",
)
_TRAILING_COST = re.compile(r"(?i)(?:^| )([-+]?[0-9]+)(?: ?ap)?$")


def read_moment(word: Word, fight: Fight) -> int:
    return read_time(word.text, words_for(word, fight))


def unsigned(text: str) -> int:
    if text.startswith("+"):
        raise Refusal(f"with its sign, {quoted(text)} is a bonus, and this is none", word=text)
    if added := re.fullmatch(r"([0-9]{1,2})\+([0-9]{1,2})", text):
        die, bonus = map(int, added.groups())
        advice = f"give the die, {die}, with a modifier for any extra; or the total, {die + bonus}"
        raise Refusal(f"the {bonus} could be their own bonus; {advice}", word=text)
    return whole_number(text)


def check_adds_something(added: int, held: int) -> None:
    """Someone who adds 0 to what they hold has most likely meant to leave none."""
    if held and not added:
        raise Refusal(
            f"the number is added, so 0 changes nothing; -{held} takes {held} off", word="0"
        )


def number(label: str = "N", least: int | None = None) -> Kind:
    def read(word: Word, fight: Fight) -> int:
        value = whole_number(word.text)
        if least is not None and value < least:
            raise Refusal(f"expected {least} or more, not {value}")
        return value

    return Kind(label, read)


def name(label: str, suggest: Suggest = lambda fight: ()) -> Kind:
    """Any name at all; the suggestions are only that."""
    return Kind(label, lambda word, fight: clean_name(word.text), suggest, free_text=True)


def free_text(word: Word, place: TextSlot) -> str:
    """Its text, once the words that are not in quotes have passed the rule for that place."""
    if not word.as_written:
        check_text(word.bare, place)
    return word.text


def words_for(word: Word, fight: Fight) -> Vocabulary:
    return fight_vocabulary(fight)._replace(as_written=word.as_written)


def _condition(word: Word, fight: Fight) -> str:
    return condition_named(word.text, words_for(word, fight))


def read_counter(word: Word, fight: Fight) -> str:
    name = clean_name(word.text)
    known = known_counters(fight)
    if not exactly(name, known):
        name = SINGULAR_COUNTERS.get(fold(name), name)
    if word.as_written or exactly(name, known):
        return name
    free_text(word, _COUNTER)
    words_for(word, fight).check_is_no_other_thing(name, "counter")
    short_for = next((one for one in known if fold(one).startswith(fold(name))), None)
    if " " in name and exactly(word.bare.split()[0], known):
        advice = "give only its name, and a negative number to take some away"
        raise Refusal(f"{quoted(name)} would be a new counter; {advice}", word=name)
    if meant := slip_for(name, known) or short_for:
        raise misspelt(f"{quoted(name)} would be a new counter", name, meant)
    return name


def choice(label: str, choices: tuple[str, ...]) -> Kind:
    return Kind(
        label, lambda word, fight: find(word.text, label.lower(), choices), lambda _: choices
    )


def text(label: str = "TEXT", suggest: Suggest = lambda fight: ()) -> Kind:
    def read(word: Word, fight: Fight) -> str:
        if not (words := one_line(word.text)):
            raise Refusal(f"{label} cannot be blank")
        return words

    return Kind(label, read, suggest, free_text=True)


def _not_negative(formula: Formula) -> Formula:
    for part in formula.parts or (formula,):
        if re.fullmatch(r"\(?-[0-9d]+\)?", part.text) or (
            isinstance(part.root, int) and part.root < 0
        ):
            raise Refusal(f"an amount cannot be negative, as {part.text} is", word=part.text)
    return formula


def _amount_of(units: tuple[str, ...], advice: str = "") -> Kind:
    def read(word: Word, fight: Fight) -> Formula:
        if word.text.isalpha():
            raise Refusal(f"{quoted(word.text)} is no number or dice{advice}", word=word.text)
        return _not_negative(read_amount(word.text, words_for(word, fight), units))

    return Kind("AMOUNT", read, takes_dice=True)


def _check_is_no_bonus(word: Word) -> None:
    if word.text.startswith("+") and not word.as_written:
        problem = f"{quoted(word.text)} would be the whole amount, and not add to anything"
        raise Refusal(f"{problem}; leave out the sign", word=word.text)


def _table_roll(word: Word, fight: Fight) -> Formula:
    _check_is_no_bonus(word)
    amount: Formula = AMOUNT.read(word, fight)
    return amount


def read_damage(word: Word, fight: Fight) -> Formula:
    """An amount whose labels are damage types."""
    _check_is_no_bonus(word)
    try:
        return _not_negative(damage_types.read_damage(word.text, USUAL_WORDS))
    except Refusal:  # only now is it worth looking through every sheet for more types
        return _not_negative(damage_types.read_damage(word.text, words_for(word, fight)))


def _roll(word: Word, fight: Fight) -> Formula:
    """A label in quotes or in brackets is taken whole."""
    text = re.sub(r'"([^"]*)"', r"[\1]", word.text)
    formula = read_roll(text)
    check_is_no_range(formula)
    for part in formula.parts or (formula,):
        if f"[{part.label}]" not in text:
            check_text(part.label, _LABEL)
    return formula


def read_dc(text: str) -> Resave:
    """Such as `15:dex` or `dex 15`."""
    numbers = re.findall("[0-9]+", text)
    words = [word for word in re.findall(r"[^\W\d]+", text.lower()) if word != "dc"]
    if len(numbers) != 1 or len(words) != 1 or words[0] not in ABILITY_NAMES or "-" in text:
        raise Refusal(f"expected a DC and an ability, as in 15:dex, not {quoted(text)}")
    return Resave(ABILITY_NAMES[words[0]], max(1, int(numbers[0][:6])))


def _copy_at_the_end(text: str, fight: Fight) -> str | None:
    """The `orc 2` of `charge orc 2`, whose number would pass for the cost."""
    words = text.split()
    for name in fight.by_name():
        size = len(name.split())
        end = " ".join(words[-size:])
        if 1 < size < len(words) and name[-1].isdigit() and exactly(end, [name]):
            return end
    return None


def _cost(word: Word, fight: Fight) -> Cost:
    first = word.bare.partition(" ")[0]
    is_an_action = word.as_written or candidates(first, [*known_actions(fight)])
    if not is_an_action and (name := exactly(first, fight.by_name())):
        problem = f"{quoted(first)} would only be part of the action's name"
        raise Refusal(f"{problem}, and would not make {name} the one who acts", word=first)
    attacked = re.match(r"(?i)attack ([a-z]{3,})", word.bare)
    if attacked and candidates(attacked[1], fight.by_name()) and not word.as_written:
        raise Refusal("an action takes no target and rolls nothing; attack is a command of its own")
    if not word.as_written and (target := _copy_at_the_end(word.bare, fight)):
        problem = f"an action takes no target, so {quoted(target)} would be its name and its cost"
        raise Refusal(f"{problem}; leave that out, or put the name in quotes", word=target)
    if match := _TRAILING_COST.search(word.bare):
        return Cost(one_line(word.text[: match.start()]) or None, whole_number(match[1]))
    return Cost(clean_name(word.text))


def _moment(word: Word, fight: Fight) -> Moment:
    edge, anchor = word.partition(":") or (word, None)
    if anchor is None or fold(edge.text) not in EDGES_OF_A_TURN:
        raise Refusal(f"expected start:NAME, end:NAME or next:NAME, not {quoted(word.text)}")
    return Moment(kind=EDGES_OF_A_TURN[fold(edge.text)], at=NAME.read(anchor, fight))


def _side(word: Word, fight: Fight) -> str:
    sides = fight.roll_call.sides
    side = side_among(sides, side_name(word.text))
    if len(known := candidates(side, sides)) == 1:
        return known[0]
    if not word.as_written and (slip := next(side_slips(side, sides), None)):
        raise Refusal(slip.problem, word=word.text, instead=slip.instead)
    return side


def _path(word: Word, fight: Fight) -> Path:
    if not word.text.strip():
        raise Refusal("name a file")
    # As in `export players recap.md`, a word that was meant as an option must not name the file.
    *start, last = word.bare.lower().split(" ")
    if start and ("." not in last or {"player", "players"} & set(start)):
        problem = f"all of {quoted(word.text)} would be the file's name"
        raise Refusal(f"{problem}; put it in quotes, and any option after it", word=word.text)
    return output_path(word.text)


def _unique(names: Iterable[str]) -> list[str]:
    return list({fold(name): name for name in names}.values())


def known_conditions(fight: Fight) -> list[str]:
    held = (held.name for one in fight.combatants.values() for held in one.conditions)
    game = GAMES[fight.setup.resolution.game]
    if fight.setup.resolution.health:  # such a game has a whole list of its own
        return _unique([*held, *fight.setup.conditions, *game.stock])
    return _unique([*held, *fight.setup.conditions, *game.conditions, *_COMMON, *STOCK, *GAMES_OWN])


def known_counters(fight: Fight) -> list[str]:
    return _unique(
        [*INJURY_COUNTERS, *(name for one in fight.combatants.values() for name in one.counters)]
    )


def known_damage_types(fight: Fight) -> list[str]:
    sheets = (one.sheet for one in fight.combatants.values())
    return _unique([PHYSICAL, PSYCHIC, *types_in_use(fight.setup, sheets)])


def known_gear(fight: Fight) -> list[str]:
    return _unique(item for one in fight.combatants.values() for item in one.gear)


def known_actions(fight: Fight, *, reaction: bool = False) -> Iterable[str]:
    if fight.setup.order_name != "track":
        return () if reaction else BUDGET_ITEMS
    table = action_table(fight.setup.actions)
    return (name for name, action in table.items() if action.reaction in (reaction, None))


N = number()
POSITIVE = number(least=1)
AMOUNT = _amount_of(STAMINA + ARMOR)
AMOUNT_OF_STAMINA = _amount_of(STAMINA, "; 'set WHO stress=0' heals all of it")
AMOUNT_OF_ARMOR = _amount_of(ARMOR, "; without one, all of it comes back")
TABLE_ROLL = Kind("AMOUNT", _table_roll, takes_dice=True)
DAMAGE = Kind("AMOUNT", read_damage, takes_dice=True, takes_types=True)
DICE = Kind("DICE", _roll, takes_dice=True)
ACTION = Kind("ACTION [AP]", _cost, known_actions)
REACTION = Kind("ACTION [AP]", _cost, lambda fight: known_actions(fight, reaction=True))
MOMENT = Kind(
    "start|end|next:NAME",
    _moment,
    lambda fight: (f"{edge}:{name}" for edge in EDGES_OF_A_TURN for name in fight.by_name()),
)
SIDE = Kind(
    "SIDE",
    _side,
    lambda fight: _unique((*fight.roll_call.sides, HEROES, VILLAINS)),
)
PATH = Kind("PATH", _path, free_text=True)
CONDITION = Kind("CONDITION", _condition, known_conditions, free_text=True)
COUNTER = Kind("COUNTER", read_counter, known_counters, free_text=True)
ITEM = name("ITEM", known_gear)
