"""The attack options of Fighting Gods. `spends.py` reads those that cost Intel or gear."""

from collections.abc import Iterator
from functools import partial

from core.attack.attempt import Attempt
from core.attack.d20.table_dice import extra_dice
from core.attack.edges import INTEL, Source
from core.attack.resolution import ATTACK_ROLL
from core.commands import kinds
from core.commands.options import (
    FACES,
    Box,
    Item,
    Menu,
    Option,
    Situation,
    Switch,
    Values,
    cycle,
    member,
    toggle,
)
from core.commands.registry import Kind, flag, option
from core.commands.who import WHO
from core.commands.words import Word, as_word, unquoted
from core.errors import Refusal, misspelt
from core.free_text import ARITHMETIC, NUMBER, SECRECY, SEVERAL, TextSlot, check_text
from core.games.gods.spends import ANY_EXPLOIT, INTEL_EXPLOIT, intel_holders
from core.model.combatant import Combatant
from core.model.fields import clean_name
from core.model.fight import Fight
from core.names import exactly, find, slip_for
from core.rules.availability import uses_prep
from core.text import fold, quoted, words_of

_BOOSTS = ("high ground", "aim", "team setup", "creative power")
_DECREASES = ("suppression", "darkness", "dampeners", "fear", "out of element")
_KNOWN_SOURCES = (*_BOOSTS, *_DECREASES, "flanking")
_ALLY_KEYS = "lLjJ"
_CAUSE = TextSlot(
    "its cause's name",
    (SECRECY, NUMBER, SEVERAL, ARITHMETIC, "yes|no|none|flat|die"),
    "give causes with commas, as in aim,cover:flat; a number goes in mod=",
)

# Boosts and Decreases.


def _read_source(text: str, *, as_written: bool = False) -> Source:
    name, colon, form = text.rpartition(":")
    if colon:
        flat = find(form, "form of Boost", ("flat", "die", "d4")) == "flat"
    else:
        name, flat = form, fold(form) == fold(INTEL)
    if not as_written:
        check_text(name, _CAUSE)
        # Or else `dark` would count beside darkness, and `flanked` beside flanking.
        root = name.removesuffix("ed")
        started = (one for one in _KNOWN_SOURCES if one.startswith(root))
        name = next(started, name) if len(root) > 3 or root in _KNOWN_SOURCES else name
        if len(name) > 4 and (meant := slip_for(name, _KNOWN_SOURCES)):
            raise misspelt(f"{quoted(name)} would count beside {meant}", name, meant)
    return Source(clean_name(name.replace("-", " ").replace("_", " ")), flat)


def _check_it_costs_nothing(name: str, fight: Fight) -> None:
    """As a mere name, it would add its die but spend nothing and pass no Tier."""
    everyone = fight.combatants.values()
    options = {"exploit": "exploit", "overdrive": "overdrive"}
    options |= dict.fromkeys(("vulnerability", "vuln", "weakness"), "vulnerability")
    if any(one.intel for one in everyone):
        options["intel"] = "intel"
    words = () if ":" in name else words_of(name)  # `intel:die` says that it is a Boost
    meant = next((options[word] for word in words if word in options), None)
    if gear := exactly(name, (item for one in everyone for item in one.gear)):
        meant = f"prep={as_word(gear)}"
    if meant:
        raise Refusal(f"{quoted(name)} has an option of its own; write {meant}", word=name)


def _read_sources(word: Word, fight: Fight, *, are_boosts: bool) -> tuple[Source, ...]:
    """The items of the list may be quoted one by one, or all together."""
    items = word.split() if "," in word.bare else unquoted(word.text).split()
    for item in items if are_boosts and not word.as_written else ():
        _check_it_costs_nothing(item.text, fight)
    return tuple(_read_source(item.text, as_written=word.as_written) for item in items)


def _source_kind(names: tuple[str, ...]) -> Kind:
    suggestions = [name.replace(" ", "-") for name in names]
    read = partial(_read_sources, are_boosts=names is _BOOSTS)
    return Kind("SOURCE[:flat],...", read, lambda fight: suggestions, takes_list=True)


def _boost(attempt: Attempt, named: tuple[Source, ...]) -> None:
    # What the GM names comes first, so that it counts before a condition past the cap.
    attempt.attack.boosts.offered[:0] = named


def _decrease(attempt: Attempt, named: tuple[Source, ...]) -> None:
    attempt.attack.decreases.offered[:0] = named


def _sources_menu(key: str, name: str, usual: tuple[str, ...], now: Situation) -> Iterator[Menu]:
    taken = [f"{one.name}:flat" if one.flat else one.name for one in now.values.get(name) or ()]

    def item(text: str) -> Item:
        worth = "2" if text.endswith(":flat") else "1d4"
        return Item(text, "on; enter takes it off" if text in taken else worth)

    def choose(text: str) -> Values:
        return member(now, "", text, name, _read_source(text)).changes

    texts = dict.fromkeys([*usual, *taken, *(f"{one}:flat" for one in usual)])
    title, prompt = f"{name.title()}s", "any source; add :flat for 2"
    yield Menu(key, title, title, lambda: map(item, texts), choose, item, prompt)


def _high_ground(now: Situation) -> Iterator[Switch]:
    if not now.resolution.has_advantage:
        yield member(now, "h", "high ground", "boost", Source("high ground"))


def _small_dice_box(sides: int, now: Situation) -> Iterator[Box]:
    if count := len(extra_dice(now.plan.strikes, sides)):
        # A called total has the roll's small dice in it, but not those of the damage.
        damage = now.plan.strikes[0].damage
        if (sides == 6 and damage and damage.extra) or not now.calls_total(now.attacker):
            name, rank = f"d{sides}", 3 if sides == 4 else 4
            yield Box(name, f"{count}{name}", name, rank, sides=sides, faces=count)


# Intel, gear and Vulnerability.


def _has_prep(now: Situation) -> bool:
    return uses_prep(now.fight)


def _has_d20_prep(now: Situation) -> bool:
    return now.resolution.uses_d20 and uses_prep(now.fight)


def _why_not_several(now: Situation) -> str | None:
    return "needs a single target" if now.targets[1:] else None


def _why_no_intel(now: Situation, holder: Combatant) -> str | None:
    target = now.targets[0]
    return _why_not_several(now) or (
        None if holder.intel_on(target) else f"no Intel on {target.name}"
    )


def _spare_gear(now: Situation, other_use: str) -> dict[str, str]:
    """An item is the Boost or the Exploit, so one that is promised to the other use is left out."""
    gear = list(now.attacker.gear)
    if (promised := now.values.get(other_use)) in gear:
        gear.remove(promised)
    return {item: item for item in gear}


def _exploit_switches(now: Situation) -> Iterator[Switch]:
    gear, chosen = _spare_gear(now, "prep"), now.values.get("exploit")
    if chosen == ANY_EXPLOIT:
        chosen = next(iter(gear), INTEL_EXPLOIT)
    by_intel = chosen == INTEL_EXPLOIT
    if gear:
        switch = cycle("e", "Exploit", "exploit", None if by_intel else chosen, gear)
        yield switch._replace(unavailable=_why_not_several(now))
    why_not = "once a fight" if now.attacker.exploited_intel else _why_no_intel(now, now.attacker)
    changes = {"exploit": None if by_intel else INTEL_EXPLOIT}
    yield Switch("E" if gear else "e", "Exploit: Intel", changes, by_intel, why_not)


def _own_intel_switch(now: Situation) -> Iterator[Switch]:
    """A past step may have named them in intel=, and a new one takes the flag."""
    label = "Intel +2" if now.resolution.uses_d20 else "Intel"
    by_name = member(now, "i", label, "intel", now.attacker.id)
    switch = by_name if by_name.on else toggle(now, "i", label, "own_intel")
    yield switch._replace(unavailable=_why_no_intel(now, now.attacker))


def _allies_intel_switches(now: Situation) -> Iterator[Switch]:
    holders = [] if now.targets[1:] else intel_holders(now.fight, now.attacker, now.targets[0])
    allies = (one for one in holders if one.id != now.attacker.id)
    for key, ally in zip(_ALLY_KEYS, allies, strict=False):
        yield member(now, key, f"{ally.name}'s Intel +2", "intel", ally.id)


def _prep_switch(now: Situation) -> Iterator[Switch]:
    gear = _spare_gear(now, "exploit")
    switch = cycle("p", "Prep Boost", "prep", now.values.get("prep"), gear)
    yield switch._replace(unavailable=None if gear else "no gear to spare")


def _vulnerability(attempt: Attempt, _given: bool) -> None:
    if not attempt.target.sheet.vulnerability:
        raise Refusal(f"{attempt.target.name} has no Vulnerability written")
    attempt.vulnerable = True


def _vulnerability_switch(now: Situation) -> Iterator[Switch]:
    if weakness := now.targets[0].sheet.vulnerability:
        switch = toggle(now, "v", f"Vulnerability: {weakness}", "vulnerability")
        yield switch._replace(unavailable=_why_not_several(now))
    elif _has_d20_prep(now):
        yield Switch("v", "Vulnerability", {}, unavailable="none is written")


OPTIONS = (
    Option(
        option("boost", _source_kind(_BOOSTS), "Each adds 1d4 to the roll, or a flat 2."),
        rule=_boost,
        changes=ATTACK_ROLL,
        offered=lambda now: now.rolls_d20s and now.resolution.stacks_boosts,
        switches=_high_ground,
        menus=partial(_sources_menu, "b", "boost", _BOOSTS),
    ),
    Option(
        option("decrease", _source_kind(_DECREASES), "Each takes 1d4 off the roll, or a flat 2."),
        rule=_decrease,
        changes=ATTACK_ROLL,
        offered=lambda now: now.rolls_d20s and now.resolution.stacks_boosts,
        menus=partial(_sources_menu, "x", "decrease", _DECREASES),
    ),
    Option(
        option("d4", FACES, "Faces of the Boost dice, then of the Decrease dice."),
        offered=lambda now: now.resolution.uses_d20,
        boxes=partial(_small_dice_box, 4),
    ),
    Option(
        flag(
            "exploit",
            "Spend an Exploit Point: gear if there is any, else Intel.",
            value=ANY_EXPLOIT,
        ),
        key="E",
        label="Exploit",
        place="spends",
        in_contests=False,
        offered=lambda now: _has_prep(now) and not now.resolution.uses_d20,
        why_not=lambda now: (
            _why_not_several(now) if now.attacker.gear else _why_no_intel(now, now.attacker)
        ),
    ),
    Option(
        option(
            "exploit",
            kinds.name("ITEM", lambda fight: (INTEL_EXPLOIT, *kinds.known_gear(fight))),
            "The same, from that gear, or from intel.",
        ),
        place="spends",
        in_contests=False,
        offered=_has_d20_prep,
        switches=_exploit_switches,
    ),
    Option(
        option("d6", FACES, "Faces of the Exploit dice."),
        in_contests=False,
        offered=lambda now: now.resolution.uses_d20,
        boxes=partial(_small_dice_box, 6),
    ),
    Option(
        flag("intel", "Spend the attacker's own Intel as +2.", "own_intel"),
        place="spends",
        offered=_has_prep,
        switches=_own_intel_switch,
    ),
    Option(
        option("intel", WHO, "Spend the Intel of each one named as +2."),
        place="spends",
        offered=_has_d20_prep,
        switches=_allies_intel_switches,
    ),
    Option(
        option("prep", kinds.ITEM, "Burn gear as a Boost."),
        place="spends",
        offered=_has_d20_prep,
        switches=_prep_switch,
    ),
    Option(
        flag("vulnerability", "It strikes through the target's written Vulnerability."),
        rule=_vulnerability,
        place="spends",
        in_contests=False,
        switches=_vulnerability_switch,
    ),
)
