"""Keys for places, and for leaving the scene."""

from functools import partial

from app.desk import Desk
from app.dialogs.chooser import Choice, Chooser
from app.dialogs.menu import Item, Menu
from app.flows.asking import ask_for
from core.commands.who import naming
from core.commands.words import as_word, in_quotes
from core.errors import Refusal
from core.model.arrival_times import GONE
from core.text import listed
from core.words.effects import place_summary


def move(desk: Desk) -> None:
    """The marked ones, or else whoever is acting, or else the selected one."""
    fight = desk.fight
    if not fight.setup.places:
        desk.issue("act move")
        return
    movers = [desk.active] if desk.active and not desk.marked else desk.targets
    choices = [
        Choice(
            name,
            partial(desk.issue_for_targets, f"move {naming(movers, fight)} {as_word(name)}"),
            place_summary(fight, name),
        )
        for name in fight.setup.places
        if any(one.place != name for one in movers)
    ]
    if movers == [desk.active]:
        choices.append(Choice("within this place", partial(desk.issue, "act move")))
    desk.open(Chooser(f"Where to, for {listed((one.name for one in movers), most=3)}?", choices))


def edit_places(desk: Desk) -> None:
    def choice(name: str) -> Choice:
        is_known = name in desk.fight.setup.places
        does = place_summary(desk.fight, name) if is_known else "a new place"
        hint = 'boost="high ground" · decrease=dark · inflict=burning · assets=crane · remove'
        ask = partial(
            ask_for,
            desk,
            f"What does {name} do?" + (f" Now: {does}" if is_known and does else ""),
            lambda fields: f"place {in_quotes(name)} {fields}".strip(),
            hint,
            blank="",
        )
        return Choice(name, ask, does)

    choices = [choice(name) for name in desk.fight.setup.places]
    desk.open(Chooser("Places", choices, choice, "a place to change, or a new name"))


def group_by_place(desk: Desk) -> None:
    if not desk.fight.setup.places:
        raise Refusal(f"this encounter has no places; {desk.app.keymap.key('places')} makes one")
    desk.by_place = not desk.by_place


def leave(desk: Desk, how: str) -> None:
    desk.issue_for_targets(f"leave {desk.who} {how}")


def bring_back(desk: Desk) -> None:
    if not (gone := desk.fight.gone()):
        raise Refusal("nobody has left the scene")
    choices = [
        Choice(one.name, partial(desk.issue, f"return {as_word(one.name)}"), GONE[one.arrives or 0])
        for one in gone
    ]
    desk.open(Chooser("Who returns?", choices))


def leave_or_return(desk: Desk) -> None:
    items = []
    if desk.selected:
        names = listed((one.name for one in desk.targets), most=3)
        items = [
            Item("f", "Flee", partial(leave, desk, "fled"), names),
            Item("r", "Rescue", partial(leave, desk, "rescued"), names),
        ]
    if gone := desk.fight.gone():
        names = listed((one.name for one in gone), most=3)
        items.append(Item("b", "Bring someone back", partial(bring_back, desk), names))
    is_rescue = desk.selected is not None and desk.selected.sheet.bystander
    if not items:
        raise Refusal("nobody is in this fight yet; add someone first")
    desk.open(Menu("Out of the scene", items, start=int(is_rescue)))
