"""What the fight screen's footer suggests."""

from app.desk import Desk
from app.drawing.layout import short_name
from app.flows.powers import ready_powers
from app.orders.catalog import kit_of
from app.orders.kit import Steps
from core.model.combatant import Combatant
from core.rules.availability import uses_prep, why_no_second_wind
from core.turns.orders import order_of


def _second_wind(selected: Combatant) -> Steps:
    return [] if why_no_second_wind(selected) else [("second-wind", "Second Wind")]


def _once_decided(desk: Desk, selected: Combatant) -> Steps:
    everyone = desk.fight.combatants.values()
    rising = next((one for one in everyone if not why_no_second_wind(one)), None)
    steps = _second_wind(selected)
    if rising and not steps:
        steps = [("down", f"to {short_name(rising.name)} for Second Wind")]
    return [("summary", "summary"), *steps, ("next-encounter", "next encounter"), ("undo", "undo")]


def next_steps(desk: Desk, *, decided: bool) -> Steps:
    """The most useful first."""
    fight, selected = desk.fight, desk.selected
    if not selected:
        return [("add", "add a combatant")]
    if fight.clock.finished:
        return [
            ("summary", "summary"),
            *([("party", "write the heroes back")] if fight.source.party else []),
            ("next-encounter", "next encounter"),
            ("start", "start screen"),
        ]
    if decided:
        return _once_decided(desk, selected)
    extras = _second_wind(selected)
    if not fight.clock.begun and uses_prep(fight):
        extras.append(("prep", "prep first"))
    if active := desk.active:
        attack: Steps = []
        if targets := desk.targets_of(active):
            target = short_name(targets[0].name) if len(targets) == 1 else f"{len(targets)} marked"
            attack = [("attack", f"attack {target}")]
        if selected.sheet.bystander and fight.setup.places:
            attack = [("leave", f"rescue {short_name(selected.name)}")]
        steps = kit_of(fight).turn_steps(desk, active, attack)
        if ready := ready_powers(fight, active):
            extras.insert(0, ("powers", short_name(ready[0].name) if len(ready) == 1 else "powers"))
        return [*steps[:2], *extras, *steps[2:]]
    if selected.is_able and any(one is selected for one in order_of(fight).up_next(fight)):
        return [("enter", f"pick {short_name(selected.name)}"), *extras, ("down", "select")]
    if side := desk.standing.to_pick:
        return [*extras, ("down", f"select one of the {side} to pick")]
    if fight.expected():
        extras.append(("arrivals", "bring in now"))
    if fight.expected() or any(one.can_act for one in fight.combatants.values()):
        extras.insert(0, ("wait", "let time pass"))
    return [*extras, ("out", "bring someone back up"), ("add", "add a combatant")]
