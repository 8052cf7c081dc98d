"""Dice as people type them, where a range or a stray word must not pass for arithmetic."""

import re

from core.dice.notation import Formula, parse_dice
from core.errors import Refusal, misspelt
from core.model.vocabulary import Vocabulary
from core.text import fold, quoted

# It counts beside the dice, or after `with`. Anywhere else it may be part of a label.
_ADVANTAGE = re.compile(
    r"(?i)(?:^|(?<=[0-9)]),? ?\(?|\b(?:with|at) )(adv|dis|disadv|(?:dis)?advantage)\b\)?(?![^[]*\])"
)
_ONE_DIE = re.compile(r"(?i)(?<![0-9])1?d([0-9]+)(?![0-9kd!])")
STAMINA = ("hp", "stamina", "stress")
ARMOR = ("armor",)


def check_is_no_range(formula: Formula) -> None:
    """2-12 is also valid arithmetic, but nobody means −10 by it."""
    found = re.fullmatch(r"([0-9]+)-([0-9]+)", formula.text)
    if found and (low := int(found[1])) < (high := int(found[2])):
        dice = (
            f"{low}d{high // low}" if low and high % low == 0 else f"1d{high - low + 1}{low - 1:+}"
        )
        raise misspelt(f"{quoted(formula.text)} is a range, and not dice", formula.text, dice)


def check_is_one_amount(formula: Formula, words: Vocabulary) -> None:
    if words.as_written:
        return
    check_is_no_range(formula)
    both = re.fullmatch("([0-9]+)/([0-9]+)", formula.text)
    if both and int(both[1]) <= int(both[2]):
        problem = f"{quoted(formula.text)} would be a division; give the amount that changes"
        raise Refusal(problem, word=formula.text)
    if choice := re.search(r"/(?:[0-9]*d|[0-9]+-).*", formula.text):
        problem = f"{quoted(formula.text)} could be a choice or a division; give one amount"
        raise misspelt(problem, formula.text, formula.text[: choice.start()])


def read_roll(text: str) -> Formula:
    """Dice with any label. In `d20+5 advantage`, the word is played."""
    edge = _ADVANTAGE.search(text.partition("#")[0])
    if not edge:
        return parse_dice(text)
    rest = text[: edge.start()] + text[edge.end() :]
    if parse_dice(rest).dice != 1 or _ADVANTAGE.search(rest):
        raise Refusal(f"{quoted(edge[1])} is for one die; write 2d20kh or 2d20kl", word=edge[1])
    keep = "kh" if edge[1].lower().startswith("a") else "kl"
    return parse_dice(_ONE_DIE.sub(rf"2d\1{keep}", rest, count=1))


def read_amount(text: str, words: Vocabulary, units: tuple[str, ...] = STAMINA + ARMOR) -> Formula:
    """Dice that have no use for a label, such as healing."""
    formula = read_roll(text)
    check_is_one_amount(formula, words)
    if not (fold(formula.label) in ("", "points", *units) or words.as_written):
        words.check_is_no_other_thing(formula.label, "amount")
        problem = f"{quoted(formula.label)} is not understood; give a number or dice alone"
        if fold(formula.label) in STAMINA + ARMOR:
            problem = "heal gives back Stamina, and recover gives back Armor"
        raise Refusal(problem, word=formula.label)
    return formula


def read_initiative(text: str, words: Vocabulary) -> Formula:
    # A negative bonus is usual only where everyone rolls a d20 for it.
    signs = "-+" if words.order == "initiative" else "+"
    if re.fullmatch(rf"[{signs}] ?[0-9]+", text := text.strip()) and not words.as_written:
        problem = f"{quoted(text)} could be a bonus, or a fixed {text.removeprefix('+').strip()}"
        if words.rolls_pools:
            raise Refusal(f"{problem}; give a bonus with their pool, as in 4k3{text}", word=text)
        raise misspelt(problem, text, f"d20{text}")
    return read_amount(text, words)


def stored_dice(formula: Formula) -> str:
    """In brackets, a label is never taken for more dice."""
    parts = (
        f"{part.text} [{part.label}]" if part.label else part.text
        for part in formula.parts or (formula,)
    )
    return " + ".join(parts)
