"""The one rule for names, labels and reminders, where any word would do.

A word such as `hidden` or `rounds` was probably meant to have an effect, and as text it would have
none. So text that is not in quotes is refused if it holds a word that means something there.
"""

import re
from typing import NamedTuple

from core.errors import Refusal
from core.model.sides import SIDE_WORDS, VILLAINS
from core.text import nearest, quoted

_COUNTING = "one two three four five six seven eight nine ten eleven twelve"
DIGITS = {word: str(number) for number, word in enumerate(_COUNTING.split(), 1)}

# The words that mean something, by topic. Each is a pattern for one whole word.
SECRET_FLAG = "secret|secretly|hidden|private|privately"
SECRECY = (
    rf"(\w+-)?({SECRET_FLAG})(-\w+)?|hide|unseen|[gd]ms?(-only)?|players?|dont|tell|sec|priv"
    r"|shh+|whisper(ed)?|quietly"
)
TIME = (
    r"rounds?|turns?|ap|r\d+|\d+(r|t|ap)|[es]o[tr]|start|end"
    r"|until|till?|when|before|after|later|waiting|next|each|every"
)
ENDING = "saves?|ends|minutes?|mins?|hours?"
NUMBER = rf"{'|'.join(DIGITS)}|twenty|dozen|twice|[x×*@]?\d+[x×]?|\d+(rounds?|turns?|rds?|hp)"
SEVERAL = "[,&/+]|and|another|more|several|some|pair"
SIDE = "|".join(["side", *(word for word, side in SIDE_WORDS.items() if side != VILLAINS)])
ARITHMETIC = (
    r"plus|minus|times|add|half|halved|doubled?|tripled?"
    r"|([a-z]{3,}[-+−]|[a-z]+:|[-+−]|[x×]?\d*d)\d\S*|\S+=\S*"  # attack-2, +2, 2d6, mod=2
)
DICE_RULE = (
    r"adv|dis|disadv|(dis)?advantage|explod\w+|re-?rolls?|k[hl]?\d*|keep|drop"
    r"|(high|low)(er|est)|best|worst|max|crit|benefits?|hardships?|boosts?|decreases?"
)
SHEET = "hp|stamina|stress|armou?r|ac|drama|intel|ap"
STATE = (
    "invisible|asleep|sleeping|prone|surprised|stunned|poisoned|unconscious|paralyzed|blinded"
    "|grappled|restrained|charmed|frightened"
)
DENIAL = "no|not|none|never|without"

# Only these are long and odd enough that a word which is nearly one of them is a slip.
_OFTEN_MISTYPED = ("secret", "hidden", "advantage", "disadvantage", "rounds")
SMALL_WORDS = ("a", "an", "at", "by", "for", "from", "in", "of", "on", "only", "the", "to", "with")
# What joins two words is a word by itself, as in `flank+aim`. A sign stays with its number.
_WORD = re.compile(r"[,&/]|(?:[^\s,&/+]|\+(?=\d))+|\+")


class TextSlot(NamedTuple):
    """Somewhere that takes free text."""

    what: str
    topics: tuple[str, ...]
    advice: str
    allows_capitals: bool = False  # so that "Secret Agent" and "Smith, John" are names


class StrayWords(Refusal):
    """Its `word` runs from the first stray word to the end of the text."""

    def __init__(self, text: str, start: int, place: TextSlot) -> None:
        stray = text[start:]
        problem = f"{quoted(stray)} would only be part of {place.what}"
        super().__init__(f"{problem}; {place.advice}", word=stray)


def plain_word(typed: str) -> str:
    """In lower case, without its punctuation, and with a slip put right."""
    word = re.sub("['’]", "", typed.lower()).strip("()[].:;!?")
    alike = [one for one in _OFTEN_MISTYPED if one[0] == word[:1] and not one.startswith(word)]
    return (nearest(word, alike, likeness=0.82) if alike else None) or word


def is_about(topic: str, typed: str) -> bool:
    return re.fullmatch(topic, plain_word(typed)) is not None


def check_text(text: str, place: TextSlot, start: int = 0, end: int | None = None) -> None:
    """Refuses the first word in that part of the text that means something in that place."""
    topics = "|".join(place.topics)
    lead = None  # where the small words start that lead up to this one, as in `at the end`
    for word in _WORD.finditer(text[:end], start):
        lead = word.start() if lead is None else lead
        onward = text[word.start() : word.end() + 3].lstrip(",&/ ")
        is_a_name = place.allows_capitals and onward[:1].isupper() and onward[1:2].islower()
        if is_about(topics, word[0]) and not is_a_name:
            raise StrayWords(text, lead, place)
        if word[0] not in SMALL_WORDS:
            lead = None
