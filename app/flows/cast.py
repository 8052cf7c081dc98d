"""Keys that add, change, hide and remove combatants."""

from collections.abc import Callable, Iterable
from functools import partial

from app.desk import Desk
from app.dialogs.chooser import Choice, Chooser
from app.dialogs.form import Field, Form, Values
from app.dialogs.menu import Item, Menu
from app.dialogs.pager import Offers, Pager
from app.flows.asking import ask_for, checked, target_names
from core.attacks.resolutions import resolution_of
from core.commands.cast_commands import templates
from core.commands.fields import MAP_FIELDS
from core.commands.words import as_word
from core.errors import Refusal
from core.model.fields import Written
from core.model.fight import Fight
from core.model.setup import HouseRules, Setup
from core.model.sheet import HEROES, VILLAINS, Entry
from core.model.shorthand import field_text
from core.names import stem
from core.storage.roster import load_roster
from core.turns.orders import order_of
from core.words.sheets import entry_details, sheet_lines

_HOW_TO_TYPE = {
    "side": "heroes (the players), villains, or any other. A first letter will do.",
    "attacks": "The default first, as in: pistol, Laser +4 2d6 fire ranged, Sword (melee)",
    "abilities": "Defensive Abilities, such as: Acrobatics 2, Sixth Sense 1 any",
    "armor": "A number is physical. By type: physical:5, psychic:2",
    "counters": "Such as: Injuries:0, Wounds:0",
    "intel": "Such as: Warlord Vex:1",
    "actions": "Adds to the track's table, such as: Taunt:2",
    "shield": "yes or no. Allows Block/Parry against ranged attacks.",
    "object": "yes or no. An object never acts, and is always hit.",
    "hidden": "yes, no or until-acts",
}


_BLANK_MEANS = {"stamina": "none: no bar, and cannot be harmed", "attacks": "unarmed, for Might"}


def game_fields(fight: Fight) -> list[str]:
    """The game's own, and those that a borrowed turn order or resolution needs."""
    setup = fight.setup
    borrowed = order_of(fight).fields * (setup.order_name != setup.game.order)
    borrowed += resolution_of(fight).fields * (setup.resolve_name != setup.game.resolve)
    return list(dict.fromkeys((*setup.game.fields, *borrowed)))


def _fields(value: Written, names: Iterable[str]) -> list[Field]:
    fields = []
    for name in names:
        info = type(value).model_fields[name]
        default = (
            ""
            if info.is_required()
            else field_text(name, info.get_default(call_default_factory=True))
        )
        text = " ".join(field_text(name, getattr(value, name)).splitlines())
        label = "AP" if name == "ap" else name.replace("_", " ").capitalize()
        help = _HOW_TO_TYPE.get(name, info.description or "")
        fields.append(
            Field(
                name, label, "" if text == default else text, help, _BLANK_MEANS.get(name, default)
            )
        )
    return fields


def _assignments(values: Values, before: list[Field]) -> str:
    """Only what was changed, so that the rest is not so much as re-read."""
    words = []
    for field in before:
        if (value := values[field.name].strip()) != field.value:
            if field.name == "side":
                value = next(
                    (
                        side
                        for side in (HEROES, VILLAINS)
                        if value and side.startswith(value.lower())
                    ),
                    value,
                )
            words += [f"{field.name}="] * bool(field.name in MAP_FIELDS and field.value and value)
            words.append(f"{field.name}={as_word(value) * bool(value)}")
    return " ".join(words)


def _open_form(
    desk: Desk, title: str, fields: list[Field], command: Callable[[Values], str], start: int = 0
) -> None:
    def check(values: Values) -> None:
        if command(values):
            checked(desk, command(values))

    def issue(values: Values) -> None:
        if command(values):
            _issue_and_select(desk, command(values))

    desk.open(Form(title, fields, issue, check, start=start))


def _issue_and_select(desk: Desk, command: str) -> None:
    newest = desk.fight.roll_call.next_id
    desk.issue_for_targets(command)
    desk.select(desk.fight.combatants.get(newest))
    desk.changed()


def new_combatant(desk: Desk, name: str = "") -> None:
    # People enter a side at a time, and the party first.
    side = [HEROES, *(one.side for one in desk.fight.combatants.values())][-1]
    fields = _fields(Entry.model_construct(name=name), game_fields(desk.fight))
    shown = [field._replace(value=side) if field.name == "side" else field for field in fields]

    def command(values: Values) -> str:
        if not values["name"].strip():
            raise Refusal("field 'name': a combatant needs a name")
        return f"add {as_word(values['name'].strip())} {_assignments(values, fields[1:])}"

    _open_form(desk, "New combatant", shown, command, start=bool(name))


def add(desk: Desk) -> None:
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

    broken = [
        Choice("A roster has a fault", partial(desk.refuse, fault), "enter says where")
        for fault in load_roster(desk.fight.setup.rules).faults
    ]
    known = [
        Choice(name, partial(how_many, name), entry_details(entry))
        for name, entry in templates(desk.fight).items()
    ]
    desk.open(
        Chooser(
            "Add",
            [new(), *broken, *known],
            new,
            "a name from this encounter or a roster, or a new one",
        )
    )


def copy(desk: Desk) -> None:
    command = f"copy {desk.who} count="
    title = f"How many more of {target_names(desk) if desk.marked else stem(desk.chosen.name)}?"
    ask_for(
        desk,
        title,
        lambda text: command + as_word(text),
        "Fresh copies; enter alone adds one",
        blank="1",
    )


def edit(desk: Desk) -> None:
    """The game's own fields come first, and then every other."""
    names = dict.fromkeys((*game_fields(desk.fight), *Entry.model_fields))
    left_out = ("count", *["name"] * bool(desk.targets[1:]))
    fields = _fields(desk.targets[0].as_entry(), (name for name in names if name not in left_out))
    who = desk.who

    def command(values: Values) -> str:
        return f"set {who} {changes}" if (changes := _assignments(values, fields)) else ""

    _open_form(desk, f"Edit {target_names(desk)}", fields, command)


def edit_encounter(desk: Desk) -> None:
    setup = desk.fight.setup
    general = (name for name in Setup.model_fields if name not in ("rules", "order", "house_rules"))
    fields = _fields(setup, general) + _fields(setup.house_rules, HouseRules.model_fields)

    def command(values: Values) -> str:
        return f"encounter {changes}" if (changes := _assignments(values, fields)) else ""

    _open_form(desk, "The encounter and its house rules", fields, command)


def hide_or_reveal(desk: Desk) -> None:
    if all(one.hidden for one in desk.targets):
        desk.issue_for_targets(f"reveal {desk.who}")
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
    names = target_names(desk)
    desk.issue_for_targets(f"remove {desk.who}")
    if not desk.notice:
        desk.say(f"Removed {names}; {desk.app.keymap.key('undo')} undoes it")


def show_sheet(desk: Desk) -> None:
    one = desk.chosen
    offers: Offers = {
        "e": ("edit", partial(edit, desk)),
        "r": ("keep in my roster", partial(desk.issue, f"roster {as_word(one.name)}")),
    }
    desk.open(Pager(f"{one.name} · {one.side}", sheet_lines(desk.fight, one), offers, hang=2))
