"""The key that lists, adds, edits and drops triggers."""

import json
import re
from contextlib import suppress
from functools import partial

from app.desk import Desk
from app.dialogs.ask import checked, objections
from app.dialogs.chooser import Choice, Chooser, narrowed
from app.dialogs.condition_choices import moment_word, time_units
from app.dialogs.form import Field, Form, Values
from app.dialogs.ledger import Item, Ledger
from app.dialogs.pager import Offers
from app.panes.script import cause_span, results_line
from core.commands.trigger_checks import faults_once_saved
from core.commands.words import as_word
from core.errors import Refusal
from core.lines import DOT, Span, joined, line
from core.model.events import Triggered
from core.model.printing import cause_words, trigger_text
from core.model.triggers import Trigger, cause_fields, split_results
from core.text import one_line
from core.turns.orders import order_of
from core.words.sheets import reminder_text

_NONE_YET = (
    "No trigger is waiting. A trigger happens by itself, once: "
    "a boss's second phase, a countdown, an objective."
)


def _fields(desk: Desk, old: Trigger | None) -> list[Field]:
    unit = order_of(desk.fight).unit
    when = f"Such as: {unit} 6 · Vex at 20 (Stamina or less) · Vex at 2 wounds · Ninja out"
    do = "Commands, with ; between them. Such as: set vex turns=3; arrive ninja"
    win = "The side that this wins the fight for. A first letter will do."
    fields = [
        Field("when", "When", "", when),
        Field("say", "Say", "", "A banner, for your eyes only.", "nothing"),
        Field("do", "Do", "", do, "nothing", joiner="; "),
        Field("win", "Win", "", win, "nobody"),
    ]
    if not old:
        return fields
    values = (cause_words(old), one_line(old.say), "; ".join(old.do), old.win or "")
    return [field._replace(value=value) for field, value in zip(fields, values, strict=True)]


def _whole_side(desk: Desk, typed: str) -> str:
    sides = [side for side in desk.fight.roll_call.sides if side.startswith(typed.lower())]
    return sides[0] if typed and len(sides) == 1 else typed


def _written(desk: Desk, values: Values, old: Trigger | None) -> str:
    """The trigger, as `trigger` takes it."""
    when, say, do, win = (values[name].strip() for name in ("when", "say", "do", "win"))
    if ":" in when and not (say or do or win):
        return when  # the whole of it, in its short form
    try:
        fields = cause_fields(when)
    except Refusal as refusal:
        if refusal.instead is not None:
            raise
        raise Refusal(_fields(desk, None)[0].help, code="bad-field", field="when") from None
    if old and say == one_line(old.say):
        say = old.say  # with its line breaks
    fields |= {"say": say, "do": split_results(do), "win": _whole_side(desk, win)}
    fields = {name: value for name, value in fields.items() if value}
    with suppress(ValueError):
        trigger = Trigger.model_validate(fields)
        if Trigger.model_validate(trigger_text(trigger)) == trigger:
            return trigger_text(trigger)
    return json.dumps(fields, ensure_ascii=False)  # what the short form would garble


def _open_form(desk: Desk, number: int = 0) -> None:
    """For the trigger of that number, or else a new one."""
    old = desk.fight.triggers[number - 1] if number else None
    fields = _fields(desk, old)

    def command(values: Values) -> str:
        verb = f"retrigger {number}" if number else "trigger"
        return f"{verb} {_written(desk, values, old)}"

    def check(values: Values) -> list[str]:
        answer = checked(desk, command(values))
        if any(isinstance(one, Triggered) and one.change == "fired" for one in answer.events):
            return ["that is already so, and it will fire at once"]
        return []

    def issue(values: Values) -> None:
        if any(values[field.name] != field.value for field in fields):
            desk.issue(command(values))

    desk.open(Form(f"Trigger {number}" if number else "New trigger", fields, issue, check))


def _drop(desk: Desk, number: int) -> None:
    if desk.issue(f"untrigger {number}").ok:
        desk.say(f"Dropped trigger {number}; {desk.app.keymap.key('undo')} undoes it")


def triggers(desk: Desk) -> None:
    fight = desk.fight
    problems = {problem.trigger: problem.text for problem in faults_once_saved(fight)}

    def item(index: int, trigger: Trigger) -> Item:
        problem = Span(f"✕ {problems[index]}" if index in problems else "", "bad")
        offers: Offers = {
            "enter": ("edit", partial(_open_form, desk, index + 1)),
            "-": ("drop", partial(_drop, desk, index + 1)),
        }
        detail = joined(DOT, (problem, results_line(trigger)))
        return Item(line(cause_span(fight, trigger)), detail, offers)

    offers: Offers = {"n": ("new trigger", partial(_open_form, desk))}
    if not fight.triggers:
        offers = {"enter": offers["n"], **offers}
    items = [item(index, trigger) for index, trigger in enumerate(fight.triggers)]
    desk.open(Ledger("Triggers", items, offers, empty=_NONE_YET))


# The key that sets and drops reminders.


def _command(values: Values) -> str:
    options = [
        f"{name}={moment_word(values[name].strip())}"
        for name in ("in", "every", "when", "at", "slot")
        if values.get(name, "").strip()
    ]
    # With no time given, one may be in the text, so it is read as on the command line.
    text = values["text"].strip()
    needs_quotes = options or re.search('[="]', text)
    return " ".join(["remind", as_word(text) if needs_quotes else text, *options])


def _timing_in(desk: Desk, text: str) -> dict[str, str]:
    """`bomb in 3 rounds` fills in two fields, as the command line would suggest."""
    refusal = desk.session.preview(f"remind {text}").refusal
    if not (refusal and refusal.instead and text.endswith(refusal.word)):
        return {}
    field, _, value = refusal.instead.partition("=")
    return {"text": text.removesuffix(refusal.word).strip(), field: value} if value else {}


def _new_reminder(desk: Desk, text: str) -> None:
    units, round_length = time_units(desk.fight), order_of(desk.fight).round_length(desk.fight)
    on_a_turn = "start:NAME or end:NAME. With every 1, each of their turns."
    has_slots = order_of(desk.fight).has_slots
    if_blank = "once, or each round at an Initiative" if has_slots else "once"
    fields = [
        Field("text", "Reminder", text, joiner=" / "),
        Field(
            "in", f"In {units}", "", f"How many {units} from now.", str(round_length), is_asked=True
        ),
        Field("every", f"Every {units}", "", "How often it comes again.", if_blank),
    ]
    if not desk.fight.is_draft:  # an encounter file cannot hang one on a turn
        fields.append(Field("when", "Or on a turn", "", on_a_turn))
    said, unit = _timing_in(desk, text), order_of(desk.fight).unit
    fields.append(Field("at", f"Or at {unit}", "", f"The number of that {unit}."))
    if has_slots:
        fields.append(
            Field("slot", "At Initiative", "", "Its place in each round, as a lair has 20.")
        )
    if not said.keys() <= {field.name for field in fields}:  # or those words would be lost
        said = {}
    form = Form(
        "New reminder",
        [field._replace(value=said.get(field.name, field.value)) for field in fields],
        lambda values: desk.issue(_command(values)),
        lambda values: objections(desk, _command(values)),
        start=1 if text else 0,
    )
    desk.open(form)


def reminders(desk: Desk) -> None:
    def new(text: str) -> Choice:
        return Choice(text or "A new reminder", partial(_new_reminder, desk, text))

    held = [
        Choice(
            reminder_text(desk.fight, item),
            partial(desk.issue, f"forget {as_word(one_line(item.text))}"),
            "enter drops it",
        )
        for item in desk.fight.reminders
    ]

    def choices(typed: str) -> list[Choice]:
        """The new one stays first, so that Enter never drops another."""
        return [new(typed), *narrowed(held, typed)]

    desk.open(Chooser("Reminders", choices, prompt="what to remind you of"))
