"""Choosing a number to vary, and taking the value that gives the fight that the GM wants."""

from functools import partial

from app.desk import Desk
from app.dialogs.balance import BalanceDialog
from app.dialogs.chooser import Choice, Chooser
from core.errors import Refusal
from core.forecast.variations import Variation, command_for, read_variation, suggestions


def _take(desk: Desk, variation: Variation, value: int) -> None:
    command = command_for(variation, value, desk.fight)
    if command is None:
        desk.say(f"{variation.label} stays {value}")
    elif desk.issue(command).ok and not desk.notice:
        desk.say(f"{variation.label} is now {value}; {desk.app.keymap.key('undo')} undoes it")


def _chart(desk: Desk, variation: Variation, tactics: str) -> None:
    take = partial(_take, desk, variation)
    desk.open(BalanceDialog(desk.fight, desk.session.seed, variation, tactics, take))


def choose_number(desk: Desk, tactics: str) -> None:
    if len(desk.fight.sides_standing()) < 2:
        raise Refusal("there is nothing to balance until two sides have someone to fight")

    def choice(variation: Variation) -> Choice:
        tried = f"try {variation.values[0]} to {variation.values[-1]}"
        detail = tried if variation.now is None else f"now {variation.now}; {tried}"
        return Choice(variation.label, partial(_chart, desk, variation, tactics), detail)

    def typed(text: str) -> Choice | None:
        if "=" not in text:
            return None
        try:
            return choice(read_variation(text, desk.fight))
        except Refusal as refusal:
            return Choice(text, lambda: None, unavailable=str(refusal))

    offered = [choice(variation) for variation in suggestions(desk.fight, desk.in_mind)]
    prompt = "a few letters, or your own, as in thug.might=2..8"
    desk.open(Chooser("Balance by which number?", offered, typed, prompt))
