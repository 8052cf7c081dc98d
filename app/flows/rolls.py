"""Keys for rolls outside an attack's dialog: skill checks, and Death and Falter Rolls."""

import re
from functools import partial
from itertools import islice

from app.desk import Desk
from app.dialogs.ask import TextPrompt, checked
from app.dialogs.chooser import Choice, Chooser
from app.flows.asking import ask_for
from app.flows.attacks import open_attack
from core.commands.catalog import outlook
from core.commands.words import as_word
from core.errors import Refusal
from core.lines import Line, line
from core.model.actions import OPPORTUNITY
from core.model.combatant import Combatant
from core.model.events import Acted
from core.rules.availability import must_roll
from core.rules.targeting import is_opponent
from core.turns.protocol import Cost

_RECENT_STEPS = 3
_SUM = re.compile(r"[0-9]{1,4}(?: ?[-+] ?[0-9]{1,4})+")
_PART = re.compile(r"[-+]?[0-9]+")


def opportunity_attack(desk: Desk, attacker: Combatant) -> None:
    """On whichever foe acted last, which is likely what provoked it."""
    fight = desk.fight
    foes = [one for one in fight.combatants.values() if is_opponent(attacker, one) and not one.out]
    if not foes:
        raise Refusal(f"there is nobody for {attacker.name} to attack")
    steps = islice(desk.session.journal.skipping_damage().backwards(), _RECENT_STEPS)
    actors = (
        event.who.id
        for step in steps
        for event in step.events
        if isinstance(event, Acted) and not event.reaction
    )
    recent = [*actors, desk.standing.active]
    target = min(foes, key=lambda one: recent.index(one.id) if one.id in recent else len(recent))
    open_attack(desk, "attack", attacker, [target], by=attacker.id, cost=Cost(OPPORTUNITY))


def ask_for_due_rolls(desk: Desk) -> None:
    """For whoever the last step left with a Death or Falter Roll to make."""
    journal = desk.session.journal
    events = journal.logged(journal.place.cursor, journal.place.cursor)[0].events
    touched = (desk.fight.combatants.get(one.id) for event in events for one in event.involved())
    for one in (one for one in touched if one and must_roll(desk.fight, one)):
        was = journal.fight_at(journal.place.cursor - 1).combatants.get(one.id)
        if not was or was.due != one.due:  # the GM has put off one that was due already
            _ask_for_roll(desk, one)
            return


def due_roll(desk: Desk) -> None:
    waiting = [one for one in desk.fight.combatants.values() if must_roll(desk.fight, one)]
    if not waiting:
        raise Refusal("no power is on offer, and no roll is due")
    _ask_for_roll(desk, desk.chosen if desk.chosen in waiting else waiting[0])


def _ask_for_roll(desk: Desk, one: Combatant) -> None:
    due = one.due[0]
    name = f"{due.name.lower()}-roll"
    coming = outlook(name, desk.fight, one)

    def command(text: str) -> str:
        if coming.dice and _SUM.fullmatch(text):  # they may read out the parts
            text = str(sum(map(int, _PART.findall(text.replace(" ", "")))))
        total = "waive" if text.lower() == "w" else f"total={as_word(text)}" if text else ""
        return f"{name} {as_word(one.name)} {total} ask"

    def preview(text: str) -> list[Line]:
        return list(checked(desk, command(text)).lines)

    def roll(text: str) -> None:
        if desk.issue(command(text)).ok and any(
            must_roll(desk.fight, other) for other in desk.fight.combatants.values()
        ):
            due_roll(desk)

    blank = "Enter alone rolls it; " if coming.can_roll else ""
    hint = f"{blank}w waives it; esc leaves it due."
    title = f"{one.name}: {desk.fight.setup.terms(f'{due.name} Roll')}, to reach {coming.needed}"
    asked = line(f"Type the final total, with all of this in it: {coming.dice}")
    if not coming.dice:
        asked = line("Type the die that they rolled.")
    elif not coming.can_roll:
        asked = line("Their sheet has no pool for this, so roll it at the table. ", asked)
    dialog = TextPrompt(
        title,
        roll,
        hint=hint,
        blank="" if coming.can_roll else None,
        preview=preview,
        until_typed=[asked],
    )
    dialog.about = (one.id,)
    desk.open(dialog)


def skill(desk: Desk) -> None:
    one = desk.chosen

    def choice(pool: str, dice: str = "") -> Choice:
        start = f"skill {as_word(one.name)} {as_word(pool)}"
        ask = partial(
            ask_for,
            desk,
            f"{one.name}, {pool}: against what?",
            lambda number: f"{start} vs={number}" if number else start,
            "A target number, then benefits=1 or hardships=1 if need be. Enter alone just rolls.",
            blank="",
        )
        if not dice and (refusal := desk.session.preview(start).refusal):
            return Choice(pool, ask, unavailable=refusal)
        return Choice(pool, ask, outlook("skill", desk.fight, one, dice).dice if dice else "")

    pools = [choice(name, dice) for name, dice in one.sheet.all_pools.items()]
    desk.open(
        Chooser(f"{one.name} rolls", pools, choice, "one of their pools, or dice such as 5k3")
    )
