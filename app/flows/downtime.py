"""What the party can do between fights."""

from functools import partial
from pathlib import Path

from app.desk import Desk
from app.dialogs.ask import TextPrompt
from app.dialogs.chooser import Choice, Chooser
from app.flows import prep
from app.flows.asking import ask_for
from core.commands.catalog import outlook
from core.commands.who import naming
from core.commands.words import as_word
from core.errors import Refusal
from core.files.party.downtime import subjects
from core.frozen import without
from core.lines import Line, percent
from core.model.combatant import Combatant, absentee
from core.model.fields import clean_name, whole_number
from core.model.fight import Fight
from core.model.printing import field_text


def _living(desk: Desk) -> str:
    living = [one for one in desk.fight.combatants.values() if not one.dead]
    if not living:
        raise Refusal("nobody in the party is alive")
    return naming(living, desk.fight)


def rest(desk: Desk, *, everyone: bool) -> None:
    who = _living(desk) if everyone else desk.who
    if not any(one.sheet.stamina for one in desk.fight.combatants.values()):
        desk.issue(f"rest {who}")
        return
    ask_for(
        desk,
        "Everyone rests" if everyone else f"{desk.chosen.name} rests",
        lambda amount: f"rest {who} {amount}".strip(),
        "How much Stamina comes back, as a number or dice; enter alone gives back all",
        blank="",
        foretell=str.isdigit,
    )


def drama_for_all(desk: Desk) -> None:
    who = _living(desk)
    ask_for(
        desk,
        "Drama Points for everyone",
        lambda amount: f"drama {who} {amount}",
        "How many each gains",
        blank="1",
        foretell=bool,
    )


def drop_gear(desk: Desk) -> None:
    hero = desk.chosen
    if not hero.gear:
        raise Refusal(f"{hero.name} has no gear")

    def choice(item: str) -> Choice:
        left = field_text("gear", without(hero.gear, item))
        command = f"set {as_word(hero.name)} gear={as_word(left) if left else ''}"
        return Choice(item, partial(desk.issue, command))

    desk.open(Chooser(f"{hero.name} drops", [*map(choice, dict.fromkeys(hero.gear))]))


def _odds(fight: Fight, hero: Combatant, target: Combatant) -> str:
    coming = outlook("gather", fight, hero, target)
    return f"Tier {target.sheet.tier} · DC {coming.needed} · {percent(coming.chance)}"


def study(desk: Desk) -> None:
    hero = desk.chosen

    def gather(name: str, tier: int) -> None:
        prep.gather(desk, hero, absentee(name, tier), tier)

    def ask_tier(name: str) -> None:
        def preview(tier: str) -> list[Line]:
            whole_number(tier)
            return []

        def take(tier: str) -> None:
            gather(clean_name(name), whole_number(tier))

        desk.open(TextPrompt(f"The Tier of {name}", take, blank="1", preview=preview))

    known = []
    for name, tier, found_in in subjects(Path(desk.fight.source.path), desk.fight.setup.rules):
        target = absentee(name, tier)
        held = f" · has {hero.intel_on(target)} Intel" if hero.intel_on(target) else ""
        detail = f"{_odds(desk.fight, hero, target)} · {found_in}{held}"
        known.append(Choice(name, partial(gather, name, tier), detail))

    def other(name: str) -> Choice:
        return Choice(name, partial(ask_tier, name), "someone else")

    prompt = "anyone in this folder's encounters or the rosters, or another name"
    desk.open(Chooser(f"{hero.name} studies", known, other, prompt))
