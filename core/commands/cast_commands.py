"""Commands that bring combatants in, change them and take them out."""

import re
from dataclasses import replace

from core.commands import kinds
from core.commands.fields import assignments
from core.commands.registry import Command, Kind, Reply, flag, option, positional
from core.commands.who import NAME, WHO
from core.commands.words import Word, as_word
from core.errors import Refusal, misspelt
from core.files.encounters.roster import load_roster, save_to_roster
from core.free_text import SECRECY, TextSlot
from core.journal.store.files_read import roster_for
from core.journal.store.history import History
from core.lines import line
from core.model.fields import clean_name
from core.model.fight import Fight
from core.model.setup import HouseRules, Setup
from core.model.sheet import Entry
from core.model.sides import BYSTANDERS, usual_side
from core.names import NEW_NAME, check_name, exactly, name_and_count, split_number, stem
from core.play import Play
from core.rules import cast, editing, naming
from core.rules.definitions import portable
from core.rules.editing import Assignments
from core.text import fold, listed, quoted, words_of
from core.turns.orders import order_of

_RENAMED = TextSlot("the name", (SECRECY,), "use hide or set alias=, or put the name in quotes")


def templates(fight: Fight) -> dict[str, Entry | str]:
    """All that `add` can copy, by name: this encounter's kinds, then the rosters.

    A bestiary may hold thousands, so each of those is only a few words.
    """
    roster = load_roster(fight.setup.rules)
    own = {key: kind.template for key, kind in fight.kinds.items()}
    merged = {**own, **{key: entry for key, entry in roster.entries.items() if key not in own}}
    found: dict[str, Entry | str] = {entry.name: entry for entry in merged.values()}
    for key, one in roster.monsters.items():
        if key not in merged:
            challenge = one.get("notes", "").rpartition("\n")[2].partition(";")[0]
            found[one["name"]] = f"hp {one.get('stamina')}; AC {one.get('ac')}; {challenge}"
    return found


def _spelled_otherwise(typed: str, known: str) -> bool:
    """Leaving out an accent or a space is a short way to type a name. Adding one is not."""
    typed, known = stem(typed).casefold(), stem(known).casefold()
    marks = {letter for letter in typed if not (letter.isascii() and letter.isalnum())}
    added = marks - set(known.replace("'", "'’").replace("’", "'’")) - set(" -_")
    more_words = len(words_of(typed)) > len(words_of(known)) and not typed[-1].isdigit()
    return bool(added) or more_words


def _from_roster(play: Play, name: str, assignments: Assignments) -> Entry | None:
    roster = roster_for(name, play.fight.setup.rules)
    template = roster.entries.get(fold(name))
    if template is None and roster.faults and all(field == "count" for field, _ in assignments):
        play.break_rule(f"{name} may be in a roster that cannot be read: {roster.faults[0]}")
    if template is None or _spelled_otherwise(name, template.name):
        return None
    return template


def _name_to_add(word: Word, fight: Fight) -> tuple[str, str | None]:
    """The name, and the count if it is written with it."""
    if word.as_written or word.bare != word.text:
        return clean_name(word.text), None
    kind, number = split_number(word.text)
    if number and (kind.islower() or cast.template_in(fight, kind)):
        problem = f"{quoted(word.text)} could be a count, or a name that needs quotes"
        if exactly(f"{kind} {number - 1}", fight.with_waiting().by_name()):
            advice = f"write {kind} x1 for the next one, or {kind} x{number} for that many more"
            raise Refusal(f"{problem}; {advice}", word=word.text)
        raise misspelt(problem, word.text, f"{kind} x{number}")
    if cast.template_in(fight, word.text):
        return clean_name(word.text), None
    name, count = name_and_count(word.text, is_bare=True)
    if not cast.template_in(fight, name):
        if name.endswith("s") and (one := cast.template_in(fight, name[:-1])):
            problem = f"{quoted(name)} would be a new name; say how many, as in {one.name} x2"
            raise Refusal(problem, word=name, instead=one.name if count else None)
        if several := cast.template_in(fight, f"{name}s"):
            raise misspelt(f"{quoted(name)} would be a new name", name, several.name)
    for place in fight.setup.places:
        if found := re.fullmatch(rf"(?i)(.+) (?:at|in|on) (?:the )?{re.escape(place)}", name):
            problem = f"all of {quoted(name)} would be the name"
            raise misspelt(problem, name, f"{found[1]} place={as_word(place)}")
    check_name(name, NEW_NAME)  # unlike in a file, a capital shows nothing here
    return clean_name(name), count


def _add(play: Play, name: tuple[str, str | None], assignments: Assignments = ()) -> None:
    new_name, count = name
    given = dict(assignments)
    if count and "count" in given:
        option = f"count={given['count']}"
        raise Refusal(f"the name gives a count, and so does {option}", word=option, instead="")
    if count:
        assignments = [("count", count), *assignments]
    template = cast.template_in(play.fight, new_name)
    known = (template.name, template.alias or template.name) if template else ()
    if template and all(_spelled_otherwise(new_name, name) for name in known):
        play.break_rule(
            f"commands cannot tell {quoted(new_name)} from {template.name}; choose another name, "
            f"or force it to add one more {template.name}"
        )
    template = template or _from_roster(play, new_name, assignments)
    is_unsided = not (template or {"side", "bystander", "object"} & given.keys())
    if is_unsided and usual_side(new_name) == BYSTANDERS:
        last = f"x{count}" if count else new_name
        problem = f"{new_name} would fight for the villains; did you mean side={BYSTANDERS}?"
        play.break_rule(problem, word=last, instead=f"{last} side={BYSTANDERS}")
    entry, now = template or Entry(name=new_name), order_of(play.fight).entry_ap(play.fight)
    if "arrives" in given and str(given.get("ap")).startswith("+"):
        raise Refusal("ap=+N counts from now, so give either that or arrives=")
    if "ap" in given:
        entry = entry.but(ap=now)  # so that `ap=+3` counts from now
    entry = editing.assign_in(play, entry, assignments)
    if "ap" in given and entry.ap is not None and entry.ap < now:
        play.break_rule(f"AP {entry.ap} has gone by; ap=+{entry.ap} is that long from now")
    cast.add(play, entry)


def _new_name(word: Word, fight: Fight) -> str:
    if word.bare.startswith(("to ", "as ")) and not word.as_written:
        raise misspelt(f"all of {quoted(word.text)} would be the name", word.text, word.text[3:])
    return clean_name(kinds.free_text(word, _RENAMED))


def _rename(play: Play, name: int, new: str) -> None:
    editing.edit(play, (name,), [("name", new)])


def _shelve(
    history: History, who: tuple[int, ...], force: bool, new_name: str | None = None
) -> Reply:
    """Copies of one kind are kept once."""
    chosen = (history.fight.with_waiting().combatants[one] for one in reversed(who))
    kinds = list({stem(one.name): one for one in chosen}.values())[::-1]
    if new_name and len(kinds) > 1:
        raise Refusal("as= renames one combatant, and these are several")
    entries = [
        portable(cast.fresh_copy(history.fight, one), history.fight.setup.conditions).but(
            name=new_name or stem(one.name), hidden=False
        )
        for one in kinds
    ]
    lines, held = [], []
    for entry in entries:
        try:
            path = save_to_roster(entry, overwrite=force)
            lines.append(line(f"{entry.name} is in the roster: {path}"))
        except Refusal as refusal:
            if not refusal.forceable:
                raise
            held.append(entry.name)
    already = f"{listed(held)} {'is' if len(held) == 1 else 'are'} already in the roster"
    if not lines:
        raise Refusal(already, forceable=True)
    if held:
        lines.append(line(f"{already}, and left as before; force replaces"))
    return Reply(lines)


_GROUP = positional("who", WHO, greedy=True)

COMMANDS = (
    Command(
        "add",
        "Add someone new, or a fresh copy of a name from this encounter or a roster.",
        _add,
        (
            positional("name", Kind("NAME", _name_to_add, templates, free_text=True), greedy=True),
            assignments(Entry, optional=True),
        ),
        "add thug count=4",
    ),
    Command(
        "copy",
        "Add fresh copies of them, from their sheets as they now are.",
        cast.copy,
        (_GROUP, option("count", kinds.POSITIVE, "How many of each.")),
        "copy thug1 count=2",
        sees_waiting=True,
    ),
    Command(
        "set",
        "Change any field of the file's. A blank value unsets it.",
        editing.edit,
        (_GROUP, assignments(Entry, fixed=("count",), in_play=True)),
        'set maya stamina=14 armor=psychic:3 attacks="Bolas (+3 2 ranged), knife"',
        sees_waiting=True,
    ),
    Command(
        "rename",
        "Give someone a new name.",
        _rename,
        (
            positional("name", NAME),
            replace(
                positional("new", Kind("NEW", _new_name, free_text=True), greedy=True),
                may_repeat_a_name=True,
            ),
        ),
        "rename thug1 Big Sal",
        sees_waiting=True,
    ),
    Command(
        "remove",
        "Take them out of the fight.",
        cast.remove,
        (_GROUP,),
        "remove thug3",
        sees_waiting=True,
    ),
    Command(
        "hide",
        "Keep them from the players' view.",
        naming.hide,
        (_GROUP, flag("until-acts", "Reveal them when they first act.")),
        "hide thug2 until-acts",
    ),
    Command(
        "reveal", "Show them to the players, from now on.", naming.reveal, (_GROUP,), "reveal thug2"
    ),
    Command(
        "roster",
        "Keep a fresh copy of them in your roster, for add in any fight.",
        _shelve,
        (
            _GROUP,
            option("as", kinds.name("NAME"), "Under another name.", "new_name"),
        ),
        "roster vex",
        sees_waiting=True,
        is_step=False,
        takes_force=True,
    ),
    Command(
        "encounter",
        "Change the encounter's name, notes, assets, first, actions, resolve or a house rule.",
        editing.edit_setup,
        (assignments(Setup, HouseRules, fixed=("rules", "order", "house_rules")),),
        "encounter ties=defender",
    ),
)
