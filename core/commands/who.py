"""Arguments that name combatants."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from fnmatch import fnmatchcase
from functools import partial
from itertools import groupby

from core.commands.registry import Kind
from core.commands.words import Word, as_word, in_quotes, unquoted
from core.errors import Refusal, misspelt
from core.model.combatant import Combatant
from core.model.fight import Fight, side_of
from core.model.sides import BYSTANDERS, HEROES, side_among, whole_side
from core.names import (
    candidates,
    could_be,
    exactly,
    find,
    plural_of,
    split_number,
    starts_a_word,
    stem,
    with_as_many_words,
)
from core.rules.naming import by_either_name
from core.text import fold, listed, nearest, one_line, quoted, words_of

EVERYONE = "all"
_WORDS_FOR_EVERYONE = (EVERYONE, "everyone")
_MOST_SPELLED_OUT = 12
_NUMBER = re.compile("[-+−]?[0-9]+")
_RUN = r"[0-9]{1,6}(?:\.\.[0-9]{1,6})?"
_COPIES = re.compile(rf"(.*?[^0-9 ]|.*[0-9](?= )) ?((?=.*[.+]){_RUN}(?:\+{_RUN})*)")


def aliases_in(fight: Fight) -> dict[str, Combatant]:
    return {one.sheet.alias: one for one in fight.combatants.values() if one.sheet.alias}


def _one(word: Word, fight: Fight) -> int:
    names = by_either_name(fight)
    query = one_line(word.text)
    if query in names:
        return names[query].id
    if _NUMBER.fullmatch(query) and not word.as_written:
        raise Refusal(f"{query} is a number, where a name should be", word=query)
    if found := candidates(query, names):
        if not (word.as_written or exactly(query, found)):
            # `frost` is the start of Frost Bot, but it is just as much Dr Frost.
            found = [name for name in names if name in found or fold(query) in words_of(name)]
        if len({names[name].id for name in found}) > 1:
            raise could_be(query, found)
        return names[found[0]].id
    former = {name: one for one in names.values() for name in one.former_names}
    if len(found := candidates(query, former)) == 1:
        return former[found[0]].id
    if gone := candidates(query, [one.name for one in fight.gone()]):
        raise Refusal(f"{listed(gone)}: out of the scene; return brings them back")
    if late := candidates(query, [one.name for one in fight.waiting.values()]):
        raise Refusal(f"{listed(late)}: not in the fight yet; arrive brings them in now")
    choices = f"; choose {listed(names, 'or')}" if 0 < len(names) <= _MOST_SPELLED_OUT else ""
    raise misspelt(f"no combatant matches {quoted(query)}", query, _nearest(query, names), choices)


def _nearest(query: str, names: Collection[str]) -> str | None:
    """Nothing if another is just as near, as Thug 1 and Thug 2 are to `thugg`."""

    def likeness(name: str) -> float:
        return SequenceMatcher(None, fold(name), fold(query[:100])).ratio()

    names = with_as_many_words(query, names)
    best = nearest(query, names)
    second = best and nearest(query, (name for name in names if name != best))
    return None if best and second and likeness(second) == likeness(best) else best


def _matching(query: str, names: Iterable[str]) -> list[str]:
    """`thug*`: a star stands for anything."""
    parts = (fold(part).replace("[", "[[]").replace("?", "[?]") for part in query.split("*"))
    pattern = "*".join(parts)
    return [name for name in names if fnmatchcase(fold(name), pattern)]


def _numbered_copies(kind: str, runs: str, fight: Fight) -> list[int]:
    """`thug1..3+5`: the copies that have those numbers."""
    everyone = [(one.id, *split_number(name)) for name, one in by_either_name(fight).items()]
    kinds = dict.fromkeys(name for _, name, number in everyone if number)
    kind = kind if kind in kinds else find(kind, "numbered combatant", kinds)
    bounds = [[int(end) for end in run.split("..")] for run in runs.split("+")]
    return [
        one
        for one, name, number in everyone
        if name == kind and number and any(ends[0] <= number <= ends[-1] for ends in bounds)
    ]


def _are_of_one_kind(names: list[str]) -> bool:
    """A Dire Wolf and a Winter Wolf are both wolves, but a Wolf Rider is not."""
    return len(names) > 1 and len({fold(stem(name).split(" ")[-1]) for name in names}) == 1


def _group(word: Word, fight: Fight, *, takes_plurals: bool) -> list[int]:
    names, query = by_either_name(fight), one_line(word.text)
    if query in names:
        return [names[query].id]
    if "," in query:  # a whole list inside one pair of quotes
        if whole := exactly(query, (name for name in names if "," in name)):
            return [names[whole].id]
        return list(_who(unquoted(query), fight, takes_plurals=takes_plurals))
    if query.startswith(("-", "−", "!")):
        raise Refusal(
            f"{quoted(query)} cannot leave someone out; list those whom it is for", word=query
        )
    if "*" in query:
        found = [names[name].id for name in _matching(query, names)]
    elif copies := _COPIES.fullmatch(query):
        found = _numbered_copies(copies[1], copies[2], fight)
    elif exactly(query, names):
        return [_one(word, fight)]
    elif side := exactly(query, fight.roll_call.sides):
        found = [one.id for one in names.values() if side_of(fight, one) == side]
    elif place := exactly(query, fight.setup.places):
        found = [one.id for one in names.values() if one.place == place]
    elif fold(query) in _WORDS_FOR_EVERYONE:
        found = list(fight.combatants)
    elif (usual := whole_side(query)) and not candidates(query, names):
        side = side_among(fight.roll_call.sides, usual)
        found = [
            one.id
            for one in names.values()
            if (one.sheet.bystander if usual == BYSTANDERS else side_of(fight, one) == side)
        ]
    elif _are_of_one_kind(kind := plural_of(query, names)):
        if takes_plurals:
            return [names[name].id for name in kind]
        star = f"{fold(stem(kind[0]))}*"
        meant = (
            star if _matching(star, names) == kind else naming(map(names.__getitem__, kind), fight)
        )
        raise misspelt(f"no combatant matches {quoted(query)}", query, meant)
    else:
        return [_one(word, fight)]
    if not found:
        raise Refusal(f"nobody matches {quoted(query)}")
    return found


def _listed(word: Word) -> Iterator[Word]:
    """In `thug1,3`, the 3 is Thug 3."""
    kind = ""
    for part in word.split():
        if kind and part.bare.strip().isdecimal():
            yield unquoted(kind + part.text.strip())
        elif part.text.strip():
            kind = part.text.rstrip("0123456789.+") if part.text[-1].isdigit() else ""
            yield part


def _who(word: Word, fight: Fight, *, takes_plurals: bool = True) -> tuple[int, ...]:
    names = by_either_name(fight)
    if word.text in names:
        return (names[word.text].id,)
    parts = {part.text: part for part in _listed(word)}
    if not parts:
        raise Refusal("name a combatant")
    groups = (_group(part, fight, takes_plurals=takes_plurals) for part in parts.values())
    return tuple(dict.fromkeys(one for group in groups for one in group))


def group_or_kind(word: Word, fight: Fight) -> tuple[int, ...]:
    """As WHO, but a name that several copies share stands for them all."""
    names = by_either_name(fight)
    if word.text in names:
        return (names[word.text].id,)
    found: list[int] = []
    for part in word.split():
        copies = [] if "*" in part.text else candidates(part.text, names)
        is_side = exactly(
            part.text, (*fight.roll_call.sides, *fight.setup.places, EVERYONE, HEROES, BYSTANDERS)
        )
        if copies and len(set(map(stem, copies))) == 1 and not is_side:
            found += [names[name].id for name in copies]
        else:
            found += _who(part, fight)
    return tuple(dict.fromkeys(found))


def _exact_word(one: Combatant, fight: Fight | None) -> str:
    """Quotes keep a name from running on into the next word, as Little would into `miss`."""
    others = (other.name for other in fight.combatants.values()) if fight else ()
    runs_on = not one.name[-1].isdigit() and any(
        len(name) > len(one.name) and starts_a_word(one.name, name) for name in others
    )
    return in_quotes(one.name) if runs_on else as_word(one.name)


def naming(combatants: Iterable[Combatant], fight: Fight | None = None) -> str:
    """A WHO argument for exactly these. Given the fight, a long run of copies is made short."""
    chosen = list(combatants)
    if len(chosen) == 1:
        return _exact_word(chosen[0], fight)
    if fight is None or len(chosen) <= _MOST_SPELLED_OUT:
        return ",".join(as_word(one.name) for one in chosen)
    words = []
    for kind, group in groupby(chosen, key=lambda one: stem(one.name)):
        copies = list(group)
        numbers = [split_number(one.name)[1] or 0 for one in copies]
        if len(copies) > 2 and all(numbers) and "," not in kind:
            words.append(as_word(f"{kind} {_runs(numbers)}"))
        else:
            words += [as_word(one.name) for one in copies]
    return ",".join(words)


def _runs(numbers: list[int]) -> str:
    """[1, 2, 3, 5] as '1..3+5'."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return "+".join(f"{run[0]}..{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def one(label: str) -> Kind:
    return Kind(label, _one, Fight.by_name, names_combatants=True)


NAME = one("NAME")
WHO = Kind(
    "WHO",
    _who,
    lambda fight: (*fight.by_name(), *fight.roll_call.sides, *fight.setup.places, EVERYONE),
    takes_list=True,
    names_combatants=True,
)
# Someone who attacks "the goblins" most often attacks one of them.
TARGETS = replace(WHO, read=partial(_who, takes_plurals=False))
WHO_OR_KIND = replace(
    WHO, read=group_or_kind, suggest=lambda fight: (one.name for one in fight.waiting.values())
)
