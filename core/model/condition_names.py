"""Reading the name of a condition. A slip there would leave a label that does nothing."""

import re
from typing import Annotated, Literal

from pydantic import BeforeValidator, ValidationInfo

from core.errors import Refusal, misspelt
from core.free_text import (
    ARITHMETIC,
    DENIAL,
    DICE_RULE,
    ENDING,
    NUMBER,
    SECRECY,
    SEVERAL,
    TIME,
    TextSlot,
    check_text,
)
from core.model.damage_types import is_known_type
from core.model.fields import clean_name
from core.model.games import GAMES
from core.model.vocabulary import Vocabulary, vocabulary_in
from core.names import exactly, slip_for
from core.text import Quoted, fold, nearest, one_line, quoted, words_of

STOCK_VERBS = {
    "stun": "stunned",
    "poison": "poisoned",
    "burn": "burning",
    "bleed": "bleeding",
    "blind": "blinded",
    "grapple": "grappled",
    "shield": "shielded",
    "regenerate": "regenerating",
    "inspire": "inspired",
    "haste": "hasted",
}
GAMES_OWN = ("suppressed", "afraid", "dampened", "aiming")
HELPLESS = ("unconscious", "asleep", "paralyzed", "petrified", "incapacitated")
STOCK_NAMES = (*STOCK_VERBS.values(), "prone", "force field", *HELPLESS)
_NO_CONDITIONS = {
    "hidden": "the command is hide, and the field is 'hidden: true'",
    "out": "the command is out, and the field is 'out: true'",
    "dead": "the command is dead, and the field is 'dead: true'",
}
_OTHER_NAMES = {
    **dict.fromkeys(("fire", "onfire", "ablaze"), "burning"),
    **dict.fromkeys(("knockeddown", "tripped"), "prone"),
    "grabbed": "grappled",
    **dict.fromkeys(("ko", "knockedout"), "unconscious"),
    **dict.fromkeys(("sleep", "sleeping"), "asleep"),
}
_A_PROTECTION = re.compile(r"(?i)\b(resist|immun|vulnerab|weak(ness)? to\b)")
_NEGATED = re.compile(r"(?i)(?:un|non|-)[- ]?(.+)")

SECRET = " secret"
"""Follows a name in a combatant's list of conditions."""

Where = Literal["command", "inflict", "list"]
"""Only the condition command takes more words after the name, so the advice differs."""
_ADVICE: dict[Where, str] = {
    "command": "give one at a time, as in 'dazed 2 rounds secret' or 'dazed until=next:NAME', or "
    "put the name in quotes; clear takes one off",
    "inflict": "give one name, or leave it out; its length goes beside it: rounds=3 in a command, "
    "'rounds: 3' in a file",
    "list": "only names go here, and a blank is none; to time one, use the command "
    "'condition WHO poisoned 3 rounds'",
}
_RUNS_INTO_A_NUMBER = r"[a-z]{3,}\d+|\d+[a-z]+"  # as in `poisn3` and `1m`
_TOPICS = (
    *(TIME, ENDING, NUMBER, SEVERAL, ARITHMETIC, DICE_RULE, DENIAL),
    *("skip|clear|remove|off", _RUNS_INTO_A_NUMBER),
)
_READ_BY_PLAYERS = TextSlot(
    "a name that the players read",
    (SECRECY,),
    "to keep a condition from them, write 'condition WHO NAME secret', or 'NAME secret' among a "
    "combatant's conditions",
)


def new_condition(value: object, words: Vocabulary) -> str:
    """The check that every name passes, even one in quotes or with a definition.

    Dialogs add quotes of their own, so quotes do not show that a word for secrecy is meant.
    """
    name = clean_name(value)
    if words.as_written:
        return name
    if advice := _NO_CONDITIONS.get(fold(name)):
        raise Refusal(f"{quoted(name)} is no condition; {advice}")
    check_text(name, _READ_BY_PLAYERS)
    return name


def _near_a_root(name: str, known: tuple[str, ...]) -> str | None:
    """`poisn` is far from poisoned, but near poison. Short roots are near too many real words."""
    roots = {re.sub("(ed|ing)$", "", one): one for one in known}
    root = nearest(name, (one for one in roots if len(one) > 5), likeness=0.85)
    return root and roots[root]


def _check_it_is_new(name: str, known: tuple[str, ...], words: Vocabulary) -> None:
    """A known name is suggested only for another spelling of it, never for more than that."""
    problem, key = f"no condition is called {quoted(name)}", fold(name)
    for others in (_OTHER_NAMES, *(GAMES[game].other_names for game in (*words.games, *GAMES))):
        if usual := exactly(others.get(key, ""), known):
            raise misspelt(problem, name, usual)
    verb = next((verb for verb in STOCK_VERBS if key.startswith(verb)), "")
    in_full = (one for one in known if len(key) > 2 and fold(one).startswith(key))
    meant = slip_for(name, known) or next(in_full, None) or _near_a_root(name, known)
    if verb and key.removeprefix(verb) in ("d", "ed", "ing", "ning"):
        meant = meant or STOCK_VERBS[verb]
    if meant and len(words_of(name)) <= len(words_of(meant)):
        raise misspelt(problem, name, meant)
    inside = next((one for one in known if fold(one) in words_of(name)), None)
    if like := meant or inside or STOCK_VERBS.get(verb):
        raise Refusal(
            f"{quoted(name)} would only be a label, and not {quoted(like)}; define it if it is new",
            word=name,
        )


def condition_named(value: object, words: Vocabulary, where: Where = "inflict") -> str:
    """Any name is a label, unless it looks like an attempt at something else."""
    name = new_condition(value, words)
    known = (*sorted(words.conditions), *STOCK_NAMES, *GAMES_OWN)
    negated = None if words.as_written or name in known else _NEGATED.fullmatch(name)
    if negated and exactly(negated[1], (*known, *STOCK_VERBS)):
        raise Refusal(f"{quoted(name)} is no condition; clear takes one off", word=name)
    if exactly(name, known) or words.as_written:
        return exactly(name, GAMES_OWN) or name
    if stock := STOCK_VERBS.get(fold(name).removesuffix("s")):
        return stock
    words.check_is_no_other_thing(name, "condition")
    if _A_PROTECTION.search(name) and any(is_known_type(one, words) for one in words_of(name)):
        advice = "write it as in 'raging resist=slashing' or 'warded immune=poison'"
        problem = f"{quoted(name)} would only be a label; {advice}, or set their vulnerability"
        raise Refusal(problem, word=name)
    if not isinstance(value, Quoted):
        check_text(name, TextSlot("the condition's name", _TOPICS, _ADVICE[where]))
    _check_it_is_new(name, known, words)
    return name


def _inflicted(value: object, info: ValidationInfo) -> str:
    return condition_named(value, vocabulary_in(info))


def _listed(value: object, info: ValidationInfo) -> str:
    if isinstance(value, str) and (text := one_line(value)).lower().endswith(SECRET):
        return condition_named(text[: -len(SECRET)], vocabulary_in(info), "list") + SECRET
    return condition_named(value, vocabulary_in(info), "list")


ConditionName = Annotated[str, BeforeValidator(_inflicted)]
ListedCondition = Annotated[str, BeforeValidator(_listed)]
