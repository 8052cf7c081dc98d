"""Keys that put on conditions, stances and mind control, and ask how long they last."""

import re
from collections.abc import Callable
from functools import partial

from app.desk import Desk
from app.dialogs.ask import TextPrompt, checked, foretold
from app.dialogs.chooser import Choice, Chooser, narrowed
from app.dialogs.condition_choices import duration_chooser, meaning, moment_word
from app.dialogs.menu import Item, Menu
from app.flows.asking import target_names
from core.commands.kinds import known_conditions
from core.commands.parser import parse
from core.commands.who import naming
from core.commands.words import as_word, in_quotes
from core.errors import Refusal
from core.lines import Line
from core.model.effects import definition_of
from core.model.events import Defined
from core.model.fields import STANCES
from core.model.printing import effects_text
from core.rules.acting import acting_now
from core.rules.conditions import Duration
from core.rules.targeting import effects_of
from core.text import fold, one_line
from core.words.effects import effects_summary

_INVENTED = re.compile(r'[^"=:]+:')  # a colon that is neither in quotes nor in an option
AskHowLong = Callable[[str, str, bool], object]
"""Takes a condition's name, the command that puts it on, and whether it costs turns."""


def with_duration(command: str, option: str, value: str) -> str:
    return f"{command} {option}={moment_word(value)}" if option else command


def durations(
    desk: Desk,
    title: str,
    command: str,
    clear: Callable[[], object] | None = None,
    *,
    loses_turns: bool = False,
    may_save: bool = True,
) -> Chooser:
    def issue(option: str, value: str) -> None:
        desk.issue_for_targets(with_duration(command, option, value))

    chooser = duration_chooser(
        desk.fight,
        title,
        desk.targets[0],
        issue,
        loses_turns=loses_turns,
        may_save=may_save,
        clear=clear,
    )
    desk.open(chooser)
    return chooser


def _inventions(desk: Desk, typed: str, ask: AskHowLong, ending: str) -> list[Choice]:
    """For `hexed: attack -2`: to define it and put it on in one step, or only to define it."""
    if not (defined := one_line_definition(desk, typed)):
        return []
    if defined.unavailable:
        return [defined]
    name, does = defined.label, typed.partition(":")[2].strip()
    command = f"condition {desk.who} {as_word(name)} define={in_quotes(does)}{ending}"
    is_new = definition_of(name, desk.fight.setup.conditions) is None
    put_on = Choice(name, partial(ask, name, command, False), defined.detail)
    only = defined._replace(
        label="only define it" if is_new else "only redefine it",
        detail="for all who have it, now or later",
    )
    # Putting it on again would start its time afresh.
    if _all_have(desk, name):
        return [only._replace(detail=defined.detail), put_on]
    return [put_on, only]


def _all_have(desk: Desk, name: str) -> bool:
    return all(one.condition(name) for one in desk.targets)


def condition(desk: Desk) -> None:
    def ask(name: str, command: str, loses_turns: bool, typed: str = "") -> None:
        is_secret = parse(command, desk.session.journal).arguments.get("secret")
        title = f"{name}, in secret: how long?" if is_secret else f"{name}: how long?"
        clear = None
        if _all_have(desk, name):
            clear = partial(desk.issue_for_targets, f"clear {desk.who} {as_word(name)}")
        chooser = durations(desk, title, command, clear, loses_turns=loses_turns)
        chooser.field.replace_all(typed)
        chooser.edited()

        def in_secret() -> None:
            ask(name, f"{command} secret", loses_turns, chooser.field.value)

        if not is_secret:
            chooser.offer("*", "in secret", partial(chooser.close, in_secret))

    def choose_in_secret() -> None:
        secret = condition_chooser(desk, ask, ending=" secret")
        secret.title += ", in secret"
        desk.open(secret)
        secret.paste(chooser.field.value)

    chooser = condition_chooser(desk, ask)
    chooser.offer("*", "in secret", partial(chooser.close, choose_in_secret))
    desk.open(chooser)


def _as_a_command(desk: Desk, typed: str, ask: AskHowLong) -> Choice:
    """Words that are in no list are read as they would be after `condition WHO`."""
    command = f"condition {desk.who} {typed}"
    try:
        answer = checked(desk, command)
        arguments = parse(command, desk.session.journal).arguments
    except Refusal as refusal:
        if not refusal.forceable:
            return Choice(typed, lambda: None, unavailable=refusal)
        return Choice(typed, partial(desk.issue_for_targets, command), refusal.reason)
    name = arguments["name"]
    does = meaning(desk.fight, name)
    if any(arguments.get(key) for key in Duration._fields):
        return Choice(typed, partial(desk.issue_for_targets, command), answer.error or does)
    skips = bool(effects_of(desk.fight, name).skip)
    return Choice(typed, partial(ask, name, command, skips), answer.error or does)


def condition_chooser(
    desk: Desk, ask: AskHowLong, was: Choice | None = None, as_typed: str = "", ending: str = ""
) -> Chooser:
    """`was` is a past step's condition, and `as_typed` the words that invented it.

    `ending` goes after each command.
    """
    fight, who = desk.fight, desk.who

    def choice(name: str) -> Choice:
        words = f"{who} {as_word(name)}"
        skips = bool(effects_of(fight, name).skip)
        is_on = _all_have(desk, name)
        detail = "on; clear it, or make it last" if is_on else meaning(fight, name)
        return Choice(name, partial(ask, name, f"condition {words}{ending}", skips), detail)

    held = (held.name for one in desk.targets for held in one.conditions)
    known = [*map(choice, dict.fromkeys([*held, *known_conditions(fight)]))]
    if was:
        known = [was, *(one for one in known if fold(one.label) != fold(was.label))]

    def matching(typed: str) -> list[Choice]:
        if typed == as_typed:
            return list(known)
        if _INVENTED.match(typed):
            return _inventions(desk, typed, ask, ending)
        return [] if typed.startswith("-") else narrowed(known, typed)

    def new(typed: str) -> Choice | None:
        return None if _INVENTED.match(typed) else _as_a_command(desk, typed + ending, ask)

    prompt = "any name; or invent one, as in hexed: 1d4 damage, attack -2"
    chooser = Chooser(f"Condition on {target_names(desk)}", matching, new, prompt)
    chooser.field.replace_all(as_typed)
    return chooser


def control(desk: Desk) -> None:
    one = desk.chosen

    def choice(side: str) -> Choice:
        command = f"control {as_word(one.name)} {as_word(side)}"
        if side == one.side:
            return Choice(side, partial(desk.issue, command), "their own side: releases them")
        return Choice(
            side, partial(durations, desk, "Controlled: how long?", command, may_save=False)
        )

    sides = (side for side in desk.fight.roll_call.sides if side != one.picking_side)
    desk.open(Chooser(f"Which side picks {one.name}?", [*map(choice, sides)], choice, "any side"))


_STANCE_EFFECTS = ("no effect", "better attacks, worse Defense", "better Defense, worse attacks")


def stance(desk: Desk) -> None:
    """A stance is taken on one's own turn, when the selection is on the target."""
    active = acting_now(desk.fight)
    takers = desk.targets if desk.marked or not active else [active]
    who = naming(takers, desk.fight)
    items = [
        Item(name[0], name.title(), partial(desk.issue_for_targets, f"stance {who} {name}"), effect)
        for name, effect in zip(STANCES, _STANCE_EFFECTS, strict=True)
    ]
    if takers != desk.targets:
        items += [
            Item(
                name[0].upper(),
                f"{desk.chosen.name}: {name}",
                partial(desk.issue, f"stance {desk.who} {name}"),
                "out of turn",
            )
            for name in STANCES
        ]
    title = f"Stance of {takers[0].name if len(takers) == 1 else target_names(desk)}"
    desk.open(Menu(title, items, start=STANCES.index(takers[0].stance)))


# The key that says what conditions do in this encounter.


_HOW = (
    'With commas: 1d4 fire damage, heal 1, skip, armor 4, resist cold, attack -2, defense dis, "'
    'any words". Blank makes it only a label.'
)


def defining(name: str, does: str) -> str:
    return f"define {as_word(name)} does={in_quotes(does)}"


def one_line_definition(desk: Desk, typed: str) -> Choice | None:
    """For `hexed: attack -2`. It says how that was read, or why it cannot be."""
    name, colon, does = (part.strip() for part in typed.partition(":"))
    if not (name and colon):
        return None
    command = defining(name, does)
    choice = Choice(name, partial(desk.issue, command))
    answer = desk.session.preview(command)
    if answer.error:
        return choice._replace(unavailable=answer.refusal or answer.error)
    read = next(event.does for event in answer.events if isinstance(event, Defined))
    return choice._replace(detail=effects_summary(read) or "only a label")


def _ask_what(desk: Desk, name: str) -> None:
    def preview(does: str) -> list[Line]:
        return foretold(checked(desk, defining(name, does)))

    def define(does: str) -> None:
        desk.issue(defining(name, does))

    ask = TextPrompt(f"What {name} does", define, hint=_HOW, blank="", preview=preview, joiner=", ")
    does = effects_text(effects_of(desk.fight, name))
    ask.field.replace_all(one_line(does), selected=True)
    ask.edited()
    desk.open(ask)


def definitions(desk: Desk) -> None:
    fight = desk.fight

    def choice(name: str) -> Choice:
        return Choice(name, partial(_ask_what, desk, name), meaning(fight, name))

    names = dict.fromkeys([*fight.setup.conditions, *known_conditions(fight)])
    known = [*map(choice, names)]

    def matching(typed: str) -> list[Choice]:
        whole = one_line_definition(desk, typed)
        return [whole] if whole else narrowed(known, typed)

    def new(typed: str) -> Choice | None:
        return None if ":" in typed else choice(typed)._replace(detail="a new one")

    prompt = "any name, or all of it, as in hexed: attack -2"
    desk.open(Chooser("What does a condition do?", matching, new, prompt))
