"""What a hero can do with a scene of prep."""

from functools import partial

from app.desk import Desk
from app.dialogs.ask import objections
from app.dialogs.chooser import Choice, Chooser
from app.dialogs.form import Field, Form, Values
from app.flows.asking import ask_for
from core.commands.words import as_word
from core.errors import Refusal
from core.model.combatant import Combatant
from core.rules.availability import prep_heroes

_ROLL = Field("roll", "Their d20", "", "The face that they rolled.", "rolled for you")
_TOTAL = Field("total", "Their total", "", "Nothing is added to a called total.", "rolled for you")
_FACT = Field("fact", "Fact", "", "What they learn if it succeeds: a weakness, a habit, a place.")


def gather(desk: Desk, hero: Combatant, target: Combatant, tier: int | None = None) -> None:
    """With a Tier, the target need not be in this fight."""
    absent = [] if tier is None else [f"tier={tier}"]

    def command(values: Values) -> str:
        face = values["roll"].strip()
        if face.isdecimal() and int(face[:9]) > 20 and not values["total"]:  # no d20 shows that
            values = {**values, "roll": "", "total": face}
        given = (f"{key}={as_word(text.strip())}" for key, text in values.items() if text.strip())
        return " ".join(["gather", as_word(hero.name), as_word(target.name), *absent, *given])

    usual, other = (_TOTAL, _ROLL) if desk.app.settings.config.totals else (_ROLL, _TOTAL)
    form = Form(
        f"{hero.name} studies {target.name}",
        [usual, _FACT._replace(is_asked=True)],
        lambda values: desk.issue(command(values)),
        lambda values: objections(desk, command(values)),
        others=[other._replace(blank="")],
    )
    desk.open(form)


def prepare(desk: Desk, hero: Combatant) -> None:
    hint = "A trap, a serum, a sigil: one Exploit or one Boost, and then it burns out"
    start = f"gear {as_word(hero.name)} "
    ask_for(desk, f"{hero.name} prepares", lambda item: start + item, hint)


def give(desk: Desk, hero: Combatant) -> None:
    def gift(item: str, other: Combatant) -> Choice:
        command = f"give {as_word(hero.name)} {as_word(item)} {as_word(other.name)}"
        return Choice(f"{item} to {other.name}", partial(desk.issue, command))

    others = [other for other in prep_heroes(desk.fight) if other.id != hero.id]
    gifts = [gift(item, other) for item in dict.fromkeys(hero.gear) for other in others]
    if not gifts:
        raise Refusal(f"{hero.name} has no gear to give, or nobody to give it to")
    desk.open(Chooser(f"{hero.name} gives", gifts))
