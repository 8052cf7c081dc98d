"""Keys for those who are waiting to come in, and for letting time pass."""

from functools import partial

from app.desk import Desk
from app.dialogs.ledger import Item, Ledger
from app.dialogs.menu import Item as MenuItem
from app.dialogs.menu import Menu
from app.dialogs.pager import Offers
from app.flows import sheet_forms
from app.flows.asking import ask_for
from core.commands.who import naming
from core.commands.words import as_word
from core.errors import Refusal
from core.lines import DOT, dim, line
from core.model.arrival_times import arrival_text
from core.model.combatant import Combatant
from core.turns.orders import order_of
from core.words.script_log import group_name, waiting_members
from core.words.sheets import entry_details, name_span


def _item(desk: Desk, members: list[Combatant]) -> Item:
    everyone, first, name = desk.fight.with_waiting(), members[0], group_name(members)
    who, unit = naming(members, everyone), order_of(everyone).unit

    def some(count: str) -> str:
        if not (count.isdecimal() and len(count) < 5 and 1 <= int(count) <= len(members)):
            raise Refusal(f"expected a number from 1 to {len(members)}")
        return f"arrive {naming(members[: int(count)], everyone)}"

    def reschedule(time: str) -> str:
        return f"set {who} arrives={as_word(time)}"

    when = partial(ask_for, desk, f"{name}: until which {unit}?", reschedule, "A number, or later")
    offers: Offers = {"enter": ("bring in now", partial(desk.issue, f"arrive {who}"))}
    if len(members) > 1:
        offers["s"] = ("only some", partial(ask_for, desk, f"How many of {name}?", some, ""))
    offers |= {
        "w": ("change when", when),
        "e": ("edit", partial(sheet_forms.edit_these, desk, members)),
        "-": ("remove", partial(desk.issue, f"remove {who}")),
    }
    details = entry_details(first.as_entry().but(arrives=None))
    return Item(
        line(name_span(first)._replace(text=name)),
        line(arrival_text(first.arrives, unit), DOT, dim(details or first.side)),
        offers,
    )


def wait(desk: Desk) -> None:
    """It asks before turns are given up, since `wait` may be meant for one combatant."""
    if not (desk.standing.active or desk.standing.to_pick):
        desk.issue("wait")
        return
    label = "Let time pass for everyone, and give up the turns in it"
    desk.open(Menu("Wait", [MenuItem("Z", label, partial(desk.issue, "wait"))]))


def why_no_arrivals(desk: Desk) -> str | None:
    if desk.fight.expected():
        return None
    return f"nobody is waiting; under {desk.app.keymap.key('edit')}, Arrives holds someone back"


def arrivals(desk: Desk) -> None:
    if reason := why_no_arrivals(desk):
        raise Refusal(reason)
    items = [_item(desk, members) for members in waiting_members(desk.fight)]
    desk.open(Ledger("Waiting to come in", items))
