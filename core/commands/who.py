"""Arguments that name combatants."""

from collections.abc import Iterable
from fnmatch import fnmatchcase

from core.commands.registry import Kind
from core.commands.words import Word, as_word, unquoted
from core.errors import Refusal
from core.model.combatant import Combatant
from core.model.fight import Fight
from core.names import exactly, find
from core.text import fold, one_line, quoted

EVERYONE = "all"


def _one(word: Word, fight: Fight) -> int:
    names = fight.by_name()
    query = one_line(word.text)
    return names[query if query in names else find(query, "combatant", names)].id


def _group(word: Word, fight: Fight) -> list[int]:
    names, query = fight.by_name(), one_line(word.text)
    if query in names:
        return [names[query].id]
    if "," in query:  # a whole list inside one pair of quotes
        if whole := exactly(query, (name for name in names if "," in name)):
            return [names[whole].id]
        return list(_who(unquoted(query), fight))
    if "*" in query:
        parts = (fold(part).replace("[", "[[]").replace("?", "[?]") for part in query.split("*"))
        pattern = "*".join(parts)
        found = [one.id for name, one in names.items() if fnmatchcase(fold(name), pattern)]
    elif exactly(query, names):
        return [_one(word, fight)]
    elif side := exactly(query, fight.roll_call.sides):
        found = [one.id for one in names.values() if one.side == side]
    elif fold(query) == EVERYONE:
        found = list(fight.combatants)
    else:
        return [_one(word, fight)]
    if not found:
        raise Refusal(f"nobody matches {quoted(query)}")
    return found


def _who(word: Word, fight: Fight) -> tuple[int, ...]:
    names = fight.by_name()
    if word.text in names:
        return (names[word.text].id,)
    parts = {part.text: part for part in word.split() if part.text.strip()}
    if not parts:
        raise Refusal("name a combatant")
    return tuple(dict.fromkeys(one for part in parts.values() for one in _group(part, fight)))


def naming(combatants: Iterable[Combatant]) -> str:
    """A WHO argument for exactly these."""
    return ",".join(as_word(one.name) for one in combatants)


def one(label: str) -> Kind:
    return Kind(label, _one, Fight.by_name, names_combatants=True)


NAME = one("NAME")
WHO = Kind(
    "WHO",
    _who,
    lambda fight: (*fight.by_name(), *fight.roll_call.sides, EVERYONE),
    takes_list=True,
    names_combatants=True,
)
