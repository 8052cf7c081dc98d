"""Keys that add, hide, show and remove combatants."""

import re
from functools import partial

from app.desk import Desk
from app.dialogs.chooser import Choice, Chooser, narrowed
from app.dialogs.menu import Item, Menu
from app.dialogs.pager import Offers, Pager
from app.flows.asking import ask_for, target_names
from app.flows.sheet_forms import edit, new_combatant
from app.panes.sheet import whole_sheet
from core.commands.words import as_word
from core.files.disk import yaml_files
from core.files.encounters.reader import read_encounter
from core.files.encounters.roster import load_roster, roster_folder
from core.names import split_count, stem
from core.words.sheets import entry_details


def add(desk: Desk) -> None:
    from core.commands.cast_commands import templates

    def how_many(name: str) -> None:
        command = f"add {as_word(name)} count="
        ask_for(
            desk,
            f"How many of {name}?",
            lambda text: command + as_word(text),
            "Enter alone adds one",
            blank="1",
        )

    def new(name: str = "") -> Choice:
        return Choice(name or "Someone new", partial(new_combatant, desk, name), "fill in a form")

    def read_rosters() -> None:
        for path in yaml_files(roster_folder()):
            read_encounter(path)  # its refusal opens the line that is at fault
        add(desk)

    broken = []
    if load_roster(desk.fight.setup.rules).faults:
        broken.append(Choice("A roster has a fault", read_rosters, "enter shows it"))
    known = [
        Choice(
            name, partial(how_many, name), entry if isinstance(entry, str) else entry_details(entry)
        )
        for name, entry in templates(desk.fight).items()
    ]

    def matching(typed: str) -> list[Choice]:
        """`goblin x4` and `4 goblins` need no second question."""
        name, count = split_count(re.sub(r"^([0-9]+) (.+?)s?$", r"\2 x\1", typed))
        if not count:
            return narrowed([new(), *broken, *known], typed)
        return [
            one._replace(
                label=f"{one.label} ×{count}",
                run=partial(desk.issue, f"add {as_word(one.label)} count={count}"),
            )
            for one in narrowed(known, name)
        ]

    desk.open(
        Chooser(
            "Add",
            matching,
            new,
            "type a name, to find someone ready-made or to make someone new",
        )
    )


def copy(desk: Desk) -> None:
    names = target_names(desk) if desk.marked else stem(desk.chosen.name)
    who = desk.who

    def command(number: str) -> str:
        return f"copy {who} count={as_word(number)}"

    def add_or_ask(number: str) -> None:
        """In other trackers, `+5` heals."""
        add = partial(desk.issue_for_targets, command(number))
        may_be_healing = any(one.stress or one.is_hero for one in desk.targets)
        if number == "1" or not (desk.fight.clock.begun and may_be_healing):
            add()
            return
        heal = partial(desk.issue_for_targets, f"heal {who} {number}")
        items = [
            Item("+", f"Add {number} more of {names}", add),
            Item("h", f"Heal {target_names(desk)} by {number}", heal),
        ]
        desk.open(Menu(f"What is the +{number}?", items))

    hint = "Fresh copies; enter alone adds one"
    ask_for(desk, f"How many more of {names}?", command, hint, blank="1", then=add_or_ask)


def hide_or_reveal(desk: Desk) -> None:
    if all(one.hidden for one in desk.targets):
        # It asks first, since undo cannot make the players forget.
        reveal = partial(desk.issue_for_targets, f"reveal {desk.who}")
        desk.open(Menu("Reveal", [Item("v", f"Show {target_names(desk)} to the players", reveal)]))
        return
    items = [
        Item("v", "Until you reveal them", partial(desk.issue_for_targets, f"hide {desk.who}")),
        Item(
            "a",
            "Until they first act",
            partial(desk.issue_for_targets, f"hide {desk.who} until-acts"),
        ),
    ]
    desk.open(Menu(f"Hide {target_names(desk)} from the players", items))


def remove(desk: Desk) -> None:
    """It asks first, since in other trackers `-8` is damage."""
    names = target_names(desk)
    item = Item("-", f"Remove {names}", partial(desk.issue_for_targets, f"remove {desk.who}"))
    desk.open(Menu("Remove", [item]))


def show_sheet(desk: Desk) -> None:
    one = desk.chosen
    offers: Offers = {
        "e": ("edit", partial(edit, desk)),
        "r": ("keep for other fights", partial(desk.issue, f"roster {as_word(one.name)}")),
    }
    desk.open(Pager(f"{one.name} · {one.side}", whole_sheet(desk.fight, one), offers, hang=2))
