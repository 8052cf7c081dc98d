"""Commands that have one meaning for a script, and may have another for a GM who types them.

Scripts rely on what the manual says, so these are never refused. The screen asks first.
"""

from collections.abc import Iterator

from core.commands.cast_commands import templates
from core.commands.fields import LIST_FIELDS
from core.commands.parser import Call
from core.errors import Refusal
from core.model.combatant import Combatant
from core.model.fight import Fight
from core.names import exactly
from core.rules.cast import template_in
from core.rules.editing import Assignments, assign, fight_vocabulary, gives_only_a_full_stamina
from core.text import listed
from core.turns.orders import order_of


def _about_an_edit(one: Combatant, assignments: Assignments, fight: Fight) -> Iterator[str]:
    typed, old = dict(assignments), one.as_entry()
    try:
        new = assign(old, assignments, fight_vocabulary(fight))
    except Refusal:
        return  # running it says why
    full = new.stamina or 0
    if gives_only_a_full_stamina(typed) and 0 < one.stress < full < (old.stamina or 0):
        yield (
            f"{full} would be {one.name}'s full Stamina, and leave {full - one.stress}; "
            "damage and heal change what is left"
        )
    for field in (field for field in LIST_FIELDS if typed.get(field)):
        before, after = (
            [getattr(item, "name", item) for item in getattr(entry, field)] for entry in (old, new)
        )
        if before and set(before).isdisjoint(after):
            yield f"that is all of {one.name}'s {field}, and would drop {listed(before)}"


def second_readings(call: Call, fight: Fight) -> Iterator[str]:
    """Each says what the step would do that the GM may not mean."""
    if call.force:
        return
    order = order_of(fight)
    standing, by = order.standing(fight), call.arguments.get("by")
    if call.command.name == "wait" and (standing.active or standing.to_pick):
        yield "time would pass for everyone, and they would give up the turns in it"
    pays_its_way = call.arguments.keys() & {"cost", "ap"}
    if by and by == standing.active and not pays_its_way:
        cost = "AP" if order.unit == "AP" else "Action"
        yield f"it is {fight.combatants[by].name}'s turn, but with by= this costs no {cost}"
    if call.command.name == "add" and not call.arguments.get("assignments"):
        name, _ = call.arguments["name"]
        has_numbers = any(one.sheet.stamina for one in fight.combatants.values())
        if has_numbers and not (template_in(fight, name) or exactly(name, templates(fight))):
            yield f"{name} would be someone new, with no Stamina"
    if call.command.name == "set":
        everyone = fight.with_waiting().combatants
        for one in call.arguments["who"]:
            yield from _about_an_edit(everyone[one], call.arguments["assignments"], fight)
