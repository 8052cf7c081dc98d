"""Keys that harm and heal, and that count Wounds, Drama Points and the like."""

import re
from collections.abc import Callable
from functools import partial

from app.desk import Desk
from app.dialogs.ask import TextPrompt, checked, foretold
from app.dialogs.chooser import Choice, Chooser, narrowed
from app.flows.asking import ask_for, target_names
from core.commands.kinds import known_counters
from core.commands.words import as_word
from core.errors import misspelt
from core.lines import Line
from core.rules.availability import harm_is_counted
from core.rules.harm import takes_wounds

_WITH_NUMBER = re.compile(r"(.*?) ?([-+]?[0-9]+|-)?")
_COUNTED = re.compile(r"(?i)([0-9]+) ?(injury|injuries|wounds?)")
_D20_AND_BONUS = re.compile(r"20([-+][0-9]{1,2})")  # its d has opened the box
_NUMBER_FIRST = re.compile(r"^([-+]?[0-9]+) (\D+)$")


def _amount(number: str | None, by: int) -> int:
    """A minus sign stands. Otherwise the key says which way it goes, so `+1` heals 1."""
    if number is None:
        return by
    if number == "-":
        return -1
    return int(number[:12]) if number.startswith("-") else int(number[:12]) * by


def counters(desk: Desk, by: int = 1, *, number_is_damage: bool = False) -> None:
    who = desk.who

    def choices(typed: str) -> list[Choice]:
        match = _WITH_NUMBER.fullmatch(_NUMBER_FIRST.sub(r"\2 \1", typed))
        name, number = match.groups() if match else (typed, None)
        amount = _amount(number, by)

        def choice(counter: str, word: str) -> Choice:
            command = f"count {who} {word} {amount}"
            is_futile = by < 0 and not any(one.counter(counter) for one in desk.targets)
            why_not = "they have none" if is_futile else None
            return Choice(counter, partial(desk.issue_for_targets, command), f"{amount:+}", why_not)

        known = [choice(one, as_word(one)) for one in known_counters(desk.fight)]
        # A new name goes as it was typed, so that it is read as on the command line.
        found = ([] if "=" in name else narrowed(known, name)) or [choice(name, name)]
        if number_is_damage and number and not name:
            # Enter must not turn 17 damage into 17 Injuries. The GM can still choose that.
            why_not = "they have no Wound Level to compare it with; ↓ chooses a counter"
            found.insert(0, Choice(f"{number} damage", lambda: None, unavailable=why_not))
        return found

    prompt = "any counter, and a number: wounds 2"
    desk.open(Chooser(f"Counters of {target_names(desk)}", choices, prompt=prompt))


def drama(desk: Desk) -> None:
    who = desk.who
    ask_for(
        desk,
        f"Drama Points for {target_names(desk)}",
        lambda amount: f"drama {who} {amount}",
        "How many to add; a negative number spends them",
        blank="1",
        foretell=bool,
    )


# Anything that might be dice. A preview's dice are not the real ones, so its log is then not shown.
_DICE = re.compile(r"(?<![a-z])[dk] ?[0-9%(]|[0-9)] ?[dk](?![a-z]{2})", re.IGNORECASE)


def _has_no_dice(text: str) -> bool:
    return not _DICE.search(text)


def _ask_amount(desk: Desk, title: str, verb: str, hint: str, blank: str | None = None) -> None:
    start = f"{verb} {desk.who}"

    def command(amount: str) -> str:
        if verb == "damage" and (bonus := _D20_AND_BONUS.fullmatch(amount)):
            problem = f"d{amount} may be a roll, which {desk.app.keymap.cap('roll')} makes"
            raise misspelt(problem, amount, str(20 + int(bonus[1])))
        return f"{start} {amount}".strip()

    ask_for(
        desk,
        f"{title} {target_names(desk)}",
        command,
        hint,
        blank=blank,
        foretell=_has_no_dice,
    )


def _asking(command: str) -> str:
    """A hit's Death or Falter Roll is left due, so that the table can roll it."""
    return f"{command} ask" if command.startswith("damage ") else command


def ask_for_hit(desk: Desk, then: Callable[[str], object]) -> None:
    """For those who take Wounds. `then` takes the command."""
    who = desk.who

    def command(amount: str) -> str:
        if counted := _COUNTED.fullmatch(amount):
            return f"count {who} {counted[2]} {counted[1]}"
        return f"damage {who} {amount}"

    def preview(amount: str) -> list[Line]:
        if amount == "1":  # as `h` `1` heals one Injury
            raise misspelt("1 LoS is next to no harm", amount, "1 injury")
        answer = checked(desk, _asking(command(amount)))
        # The first line is the hit itself. What follows may hold a Death or Falter Roll's dice.
        return foretold(answer, log_lines=1 if _has_no_dice(amount) else 0)

    def issue(amount: str) -> None:
        then(command(amount))

    hint = "Levels of Success, before armor: 12 · 2d10 fire · 9 location=head; or 1 injury"
    desk.open(TextPrompt(f"A hit on {target_names(desk)}", issue, hint=hint, preview=preview))


def _hit(desk: Desk, command: str) -> None:
    from app.flows.rolls import ask_for_due_rolls

    if desk.issue_for_targets(_asking(command)).ok:
        ask_for_due_rolls(desk)


def damage(desk: Desk) -> None:
    if harm_is_counted(desk.fight, desk.targets):
        counters(desk, number_is_damage=True)
    elif any(takes_wounds(desk.fight, one) for one in desk.targets):
        ask_for_hit(desk, partial(_hit, desk))
    else:
        ask_for_damage(desk)


def ask_for_damage(desk: Desk) -> None:
    hint = "Such as: 8 · 2d6 fire · 5 psychic crit · 9 cold + 3 acid half"
    if desk.active and any(one.sheet.tier > desk.active.sheet.tier for one in desk.targets):
        hint = f"This meets no Tier gap; an attack does. {hint}"
    _ask_amount(desk, "Damage", "damage", hint)


def heal(desk: Desk) -> None:
    wounded = all(takes_wounds(desk.fight, one) for one in desk.targets)
    if wounded or harm_is_counted(desk.fight, desk.targets):
        counters(desk, by=-1)
    else:
        ask_for_healing(desk)


def ask_for_healing(desk: Desk) -> None:
    hint = desk.fight.setup.terms(
        "A number or dice, then temp for temporary Stamina: 8 · 2d4+1 · 6 temp"
    )
    _ask_amount(desk, "Heal", "heal", hint)


def recover(desk: Desk) -> None:
    _ask_amount(desk, "Armor back for", "recover", "How much; enter alone gives back all", blank="")


def out_or_back(desk: Desk) -> None:
    verb = "revive" if all(one.out for one in desk.targets) else "out"
    desk.issue_for_targets(f"{verb} {desk.who}")
