"""The commands of Fighting Gods: the equalizers that come before an attack."""

import re
from dataclasses import replace

from core.commands import kinds
from core.commands.registry import Command, Kind, Outlook, option, positional
from core.commands.turn_commands import nobody_acts
from core.commands.who import NAME, one
from core.commands.words import Word
from core.errors import Refusal
from core.free_text import NUMBER, TextSlot
from core.games.gods import prep
from core.model.combatant import Combatant
from core.model.fields import clean_name
from core.model.fight import Fight
from core.names import candidates, exactly, stem
from core.rules.acting import acting_now
from core.rules.places import assets_at_hand, assets_of
from core.text import quoted


def _present(word: Word, fight: Fight) -> int:
    try:
        return int(NAME.read(word, fight))
    except Refusal as refusal:
        if candidates(word.text, fight.by_name()):
            raise
        hint = " (to study someone who is not here, give their whole name and tier=N)"
        raise Refusal(str(refusal), hint=hint) from None


def _assets(fight: Fight) -> list[str]:
    actor = acting_now(fight)
    return assets_at_hand(fight, actor) if actor else list(assets_of(fight, None))


def _asset(word: Word, fight: Fight) -> str:
    """In `tag crane for rook`, the name was meant as more than a word of the asset's."""
    if word.as_written or candidates(word.text, _assets(fight)):
        return clean_name(word.text)
    first = word.text.partition(" ")[0]
    if first.isdecimal() and not (word.is_quoted and any(map(str.isalpha, word.text))):
        raise Refusal(f"{first} is a number, and no asset; tagging takes no roll", word=word.text)
    everyone = (one for one in fight.combatants.values() if not one.sheet.object)
    called = [stem(one.name).split()[-1] for one in everyone]
    for part in word.bare.split():
        if part.isalpha() and exactly(part, called):
            advice = "whoever is acting tags, and an asset with that name needs quotes"
            raise Refusal(f"{quoted(part)} could be a combatant; {advice}", word=part)
    return clean_name(word.text)


def _gather_outlook(fight: Fight, gatherer: Combatant, target: Combatant) -> Outlook:
    needed, intellect = prep.intel_difficulty(target), gatherer.sheet.intellect
    chance = sum(face + intellect >= needed for face in range(1, 21)) / 20
    return Outlook(f"d20{intellect:+}", needed, chance)


_ITEM = TextSlot("the item's name", (NUMBER, ","), "give one item at a time, or put it in quotes")
_LOSING = re.compile(r"-|(remove|drops?|loses?|lost|use[sd]?|spen[dt]s?) ")


def _given_item(word: Word, fight: Fight) -> str:
    """As in `give maya net to rook`."""
    return clean_name(word.text[: len(word.bare.removesuffix(" to"))])


def _new_item(word: Word, fight: Fight) -> str:
    if _LOSING.match(word.bare) and not word.as_written:
        advice = "gear adds an item, and set changes the whole list; or put the name in quotes"
        raise Refusal(f"{quoted(word.text)} would be a new item; {advice}", word=word.text)
    return clean_name(kinds.free_text(word, _ITEM))


COMMANDS = (
    Command(
        "tag",
        "Tag an Environmental Asset: their next attack ignores one Tier.",
        prep.tag,
        (positional("asset", Kind("ASSET", _asset, _assets, free_text=True), greedy=True),),
        "tag cargo crane",
        blocked=nobody_acts,
    ),
    Command(
        "gather",
        "Spend a scene of prep on Gather Intel.",
        prep.gather,
        (
            positional("name", NAME),
            replace(
                positional(
                    "target",
                    Kind("TARGET", _present, Fight.by_name, names_combatants=True),
                    greedy=True,
                ),
                given=("tier", kinds.name("TARGET")),
            ),
            option("tier", kinds.number(least=0), "Of a TARGET who is not in this encounter."),
            option("roll", Kind("N", lambda word, _: kinds.unsigned(word.text)), "The real d20."),
            option("total", kinds.N, "The called total."),
            option("fact", kinds.text(), "What they learn if it succeeds."),
        ),
        'gather maya vex roll=15 fact="flinches at sirens" force',
        outlook=_gather_outlook,
    ),
    Command(
        "gear",
        "Spend a scene of prep on an item of gear.",
        prep.prepare_gear,
        (
            positional("name", NAME),
            positional("item", replace(kinds.ITEM, read=_new_item), greedy=True),
        ),
        "gear maya flash bomb force",
    ),
    Command(
        "give",
        "Hand gear to someone else.",
        prep.give,
        (
            positional("name", NAME),
            positional("item", replace(kinds.ITEM, read=_given_item), greedy=True),
            positional("other", one("OTHER")),
        ),
        "give maya sonic trap rook",
    ),
)
