"""The forms for a combatant and for the encounter."""

import re
from collections.abc import Callable, Iterable, Sequence

from app.desk import Desk
from app.dialogs.ask import objections
from app.dialogs.form import Field, Form, Values
from core.commands.fields import MAP_FIELDS
from core.commands.who import naming
from core.commands.words import as_word
from core.errors import Refusal
from core.model.combatant import Combatant
from core.model.fields import Written
from core.model.printing import field_text
from core.model.setup import HouseRules, Setup
from core.model.sheet import Entry
from core.model.sides import HEROES, VILLAINS, usual_side
from core.names import name_and_count
from core.rules.availability import encounter_fields, game_fields
from core.rules.editing import MODIFIERS
from core.rules.seating import is_about_the_party, members_present
from core.text import listed

_HOW_TO_TYPE = {
    "name": "Enter goes on to the next thing that they need. The rest can stay as it is.",
    "side": "h for heroes, who are the players; v for villains; or any other name.",
    "powers": (
        "Such as: Mend heal 1d6+2 3 uses, Ward inflict force field for 1 round, Thorns when hit "
        "2 damage to attacker, Cover guards allies, Pall aura enemies inflict afraid, "
        "Call summon Imp"
    ),
    "bystander": "yes or no. A bystander takes no turns, can be hurt, and counts for no side.",
    "abilities": "Defensive Abilities, such as: Acrobatics 2, Sixth Sense 1 any",
    "armor": "Stops that much of each hit. A number, or by type: physical:5, psychic:2",
    "resist": "Damage types that are halved, such as: fire, cold",
    "counters": "Such as: Injuries:0, Wounds:0, Fate:2",
    "intel": "Such as: Warlord Vex:1",
    "actions": "Adds to the track's table, such as: Taunt:2",
    "shield": "yes or no. Allows Block/Parry against ranged attacks.",
    "object": "yes or no. An object never acts, and is always hit.",
    "hidden": "yes, no or until-acts",
}
_LABELS = {"ac": "AC", "ap": "AP", "ap_per_round": "AP per round"}
_BLANK_MEANS = {"attacks": "unarmed"}
_SET_ELSEWHERE = ("rules", "order", "house_rules", "conditions")
_IN_EVERY_GAME = ("hidden", "object")


def _field(value: Written, name: str, on_track: bool = False) -> Field:
    info = type(value).model_fields[name]
    default, held = "", getattr(value, name)
    if not info.is_required():
        default = field_text(name, info.get_default(call_default_factory=True))
    text = " ".join(field_text(name, held, on_track).splitlines())
    # Each line of a paste is one item of a list.
    joiner = ", " if isinstance(held, tuple) or name in MAP_FIELDS else " "
    return Field(
        name,
        _LABELS.get(name, name.replace("_", " ").capitalize()),
        "" if text == default else text,
        _HOW_TO_TYPE.get(name, info.description or ""),
        _BLANK_MEANS.get(name, default),
        joiner,
    )


def _entry_fields(
    desk: Desk, entry: Entry, left_out: Iterable[str] = ()
) -> tuple[list[Field], list[Field]]:
    """This game's fields and any that are filled in, and then all the others."""
    usual = [*game_fields(desk.fight), *_IN_EVERY_GAME]
    if desk.fight.setup.places:
        usual.insert(usual.index("count") + 1, "place")
    if "immune" in usual and "resist" not in usual:
        usual.insert(usual.index("immune"), "resist")
    names = dict.fromkeys((*usual, *Entry.model_fields))
    fields = [
        _field(entry, name, desk.fight.setup.order_name == "track")
        for name in names
        if name not in left_out
    ]
    terms = desk.fight.setup.terms
    hints = {
        name: hint for game in desk.fight.setup.games for name, hint in game.help.hints.items()
    }
    fields = [
        one._replace(label=terms(one.label), help=hints.get(one.name) or terms(one.help))
        for one in fields
    ]
    first = [field for field in fields if field.name in usual or field.value]
    return first, [field for field in fields if field not in first]


def _whole_side(typed: str) -> str:
    words = (HEROES, VILLAINS, "enemies", "foes", "players", "allies", "monsters")
    whole = next((word for word in words if typed and word.startswith(typed.lower())), "")
    return usual_side(whole) or typed


def _assignments(values: Values, before: Sequence[Field]) -> str:
    """Only what was changed, so that the rest is not so much as re-read."""
    words = []
    for field in before:
        value = values[field.name].strip()
        if value == field.value:
            continue
        if field.name == "side":
            value = _whole_side(value)
        is_a_change = value.startswith(("+", "-"))
        if field.name in MAP_FIELDS and field.value and value and not is_a_change:
            words.append(f"{field.name}=")  # or the new entries would be added to the old
        is_quoted = field.name in MODIFIERS and re.fullmatch('"[^"]*"', value)
        words.append(f"{field.name}={value if is_quoted or not value else as_word(value)}")
    return " ".join(words)


def _open_form(
    desk: Desk,
    title: str,
    fields: Sequence[Field],
    command: Callable[[Values], str],
    others: Sequence[Field] = (),
    start: int = 0,
) -> None:
    def check(values: Values) -> list[str]:
        return objections(desk, command(values))

    def issue(values: Values) -> None:
        if command(values):
            newest = desk.fight.roll_call.next_id
            desk.issue_for_targets(command(values))
            desk.select(desk.cast.combatants.get(newest))

    desk.open(Form(title, fields, issue, check, others=others, start=start))


def new_combatant(desk: Desk, name: str = "") -> None:
    # People enter a side at a time, and the party first.
    fighters = (one for one in desk.cast.combatants.values() if not one.sheet.bystander)
    side = [HEROES, *(one.side for one in fighters)][-1]
    only_the_party = 0 < len(members_present(desk.fight)) == len(desk.cast.combatants)
    if only_the_party and not is_about_the_party(desk.fight):
        side = VILLAINS
    fields, others = _entry_fields(desk, Entry.model_construct(name=name))
    asked = ("name", "side", "count", *desk.fight.setup.resolution.asks)
    shown = [
        field._replace(
            value=side if field.name == "side" else field.value, is_asked=field.name in asked
        )
        for field in fields
    ]
    assigned = [field for field in (*fields, *others) if field.name != "name"]

    def command(values: Values) -> str:
        if not values["name"].strip():
            raise Refusal("a combatant needs a name", code="bad-field", field="name")
        name, count = values["name"].strip(), None
        if re.fullmatch('".+"', name):
            name = name[1:-1]
        else:  # it is read as in a file
            name, count = name_and_count(name, is_bare=False)
        values = {**values, "count": count} if count else values
        return f"add {as_word(name)} {_assignments(values, assigned)}"

    _open_form(desk, "New combatant", shown, command, others, start=1 if name else 0)


def edit(desk: Desk) -> None:
    edit_these(desk, desk.targets)


def edit_these(desk: Desk, chosen: list[Combatant]) -> None:
    left_out = ("count", "name") if len(chosen) > 1 else ("count",)
    fields, others = _entry_fields(desk, chosen[0].as_entry(), left_out)
    # Once they can be hurt, the bare word could be taken for what they have left.
    full = desk.fight.setup.terms("Stamina (full)")
    fields = [one._replace(label=full) if one.name == "stamina" else one for one in fields]
    who = naming(chosen, desk.fight.with_waiting())

    def command(values: Values) -> str:
        name = values.get("name", "").strip()
        if name.isdecimal() and name != chosen[0].name:  # most likely a roll, meant for an attack
            raise Refusal("a name needs a letter", code="bad-field", field="name")
        changes = _assignments(values, [*fields, *others])
        return f"set {who} {changes}" if changes else ""

    _open_form(
        desk, f"Edit {listed((one.name for one in chosen), most=3)}", fields, command, others
    )


def edit_encounter(desk: Desk) -> None:
    setup = desk.fight.setup
    general = (name for name in Setup.model_fields if name not in _SET_ELSEWHERE)
    every = {name: _field(setup, name) for name in general}
    every |= {name: _field(setup.house_rules, name) for name in HouseRules.model_fields}
    usual = encounter_fields(desk.fight)
    fields = [every.pop(name) for name in usual]
    fields += [field for field in every.values() if field.value]
    others = [field for field in every.values() if not field.value]

    def command(values: Values) -> str:
        changes = _assignments(values, [*fields, *others])
        return f"encounter {changes}" if changes else ""

    _open_form(desk, "The encounter and its house rules", fields, command, others)
