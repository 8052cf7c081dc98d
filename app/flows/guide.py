"""Finding things out: help, the palette of everything, themes and remapping."""

from collections.abc import Container, Sequence
from functools import partial
from itertools import starmap

from app.desk import Desk
from app.dialogs.chooser import Choice, Chooser, narrowed
from app.dialogs.menu import KeyPrompt
from app.dialogs.pager import Offers, Pager
from app.drawing.layout import fit
from app.host import AppHost
from app.keymap import FIGHT, KeyAction
from core.attack.resolution import resolution_of
from core.commands.registry import Command
from core.commands.words import as_word
from core.lines import Line, Span, line, strong
from core.model.games import GAMES
from core.model.setup import Setup
from core.words.glossary import term_lines

_REAL_DICE = "Type a player's real roll, or leave the box empty for Scuffle to roll it."
_ALWAYS = "Keys act on the selected one (›), or on the marked (✱). {undo} undoes anything."
_SYMBOLS = {
    "› ✱": "Selected, and marked",
    "▶ ○ ✓": "Acting, a turn to come, and done",
    "▸": "A group that is folded to one row",
    "9/12+3": "Health that is left, of their full health, and temporary health",
    "2 2t ◷": "A condition lasts for 2 rounds or AP, for 2 turns, or until someone's turn",
    "⊘": "The condition costs them their turns",
    "●●○ ↻3": "A power's uses, and the round or AP at which it is ready again",
    "⚑20": "A trigger waits for their health to fall to 20",
    "+2": "There are two more things to see on their sheet",
}
_KEY_CELLS = 10


def _entry(key: str, meaning: str) -> Line:
    return line("  ", fit(Span(key, "key"), _KEY_CELLS), meaning)


def of_other_games(setup: Setup) -> set[str]:
    """The ids of the jobs that only other games have. They work, but are kept out of sight."""
    own = {job for game in setup.games for job in game.keys}
    return {job for game in GAMES.values() for job in game.keys} - own


def key_lines(app: AppHost, order: str | None, left_out: Container[str] = ()) -> list[Line]:
    """The keys of the page that is on show."""
    lines: list[Line] = []
    for group, jobs in app.keymap.groups(order, app.page_name).items():
        shown = (job for job in jobs if app.keymap.key(job.id) and job.id not in left_out)
        if entries := [_entry(app.keymap.cap(job.id), job.label) for job in shown]:
            lines += [line(strong(group)), *entries]
    return lines


def show_help(desk: Desk, turn: Sequence[str] = ()) -> None:
    """`turn` has the steps of taking a turn. Only the fight screen's help gives it."""
    from core.commands.catalog import overview

    keymap, setup = desk.app.keymap, desk.fight.setup
    others = of_other_games(setup)
    lines = key_lines(desk.app, setup.order_name, others)
    offers: Offers = {keymap.key("terms"): ("what the words mean", partial(show_terms, desk))}
    if turn:
        attack = GAMES[setup.resolution.game].help.attack[setup.resolve_name]
        if resolution_of(desk.fight).rolls:
            attack += f" {_REAL_DICE}"
        steps = (*turn[:2], attack, *turn[2:])
        symbols = _SYMBOLS | {k: v for game in setup.games for k, v in game.help.symbols.items()}
        lines = [
            line(strong(f"How to take a turn in {setup.game.title}")),
            *(line(f"  {number}. ", keymap.filled(text)) for number, text in enumerate(steps, 1)),
            line("  ", keymap.filled(_ALWAYS)),
            *lines,
            line(strong("Symbols")),
            *starmap(_entry, symbols.items()),
        ]
        theirs = key_lines(desk.app, setup.order_name, keymap.jobs.keys() - others)
        offers |= {
            "o": ("other games' keys", partial(desk.app.show_lines, "Other games' keys", theirs)),
            ":": ("commands", partial(desk.app.show_lines, "Commands", overview(setup.order_name))),
            keymap.key("palette"): ("search everything", partial(palette, desk)),
        }
    desk.open(Pager("Help", lines, offers, hang=3))


def show_terms(desk: Desk) -> None:
    others = [game for game in GAMES.values() if game not in desk.fight.setup.games]
    show_others = partial(desk.app.show_lines, "Other games' words", term_lines(others))
    lines = term_lines(desk.fight.setup.games)
    desk.open(Pager("What the words mean", lines, {"o": ("other games' words", show_others)}))


def command_line(desk: Desk) -> None:
    from app.dialogs.command_line import CommandLine

    desk.open(CommandLine(desk))


def _start_command(desk: Desk, command: Command) -> None:
    """Runs the command if the selection is all that it needs, or else starts typing it."""
    from app.dialogs.command_line import CommandLine

    slots, text = command.with_role("positional", "rest", "pairs"), command.name
    first = slots[0].kind if slots else None
    if first and first.names_combatants and desk.selected:
        text += f" {desk.who if first.takes_list else as_word(desk.chosen.name)}"
        slots = [slot for slot in slots[1:] if slot.role != "positional" or not slot.optional]
    if slots or command.with_role("option", "flag"):
        desk.open(CommandLine(desk, f"{text} "))
    else:
        desk.issue_for_targets(text)


def palette(desk: Desk) -> None:
    from core.commands.catalog import COMMANDS

    keymap, journal = desk.app.keymap, desk.session.journal
    order = desk.fight.setup.order_name
    jobs = (job for jobs in keymap.groups(order).values() for job in jobs if job.in_palette)
    others = of_other_games(desk.fight.setup)
    choices = [
        Choice(job.label, partial(job.run, desk), keymap.cap(job.id), job.why_not(desk))
        for job in sorted(jobs, key=lambda job: job.id in others)
    ]
    commands = [
        Choice(
            f":{command.name}",
            partial(_start_command, desk, command),
            command.summary,
            command.unavailable(journal),
        )
        for command in COMMANDS.values()
        if command.is_for(order)
    ]

    def matching(typed: str) -> list[Choice]:
        """Keys, which ask for what they need, come before commands, which must be typed."""
        if typed.startswith(":"):
            return narrowed(commands, typed[1:])
        return narrowed(choices, typed) + narrowed(commands, typed)

    desk.open(Chooser("Everything", matching, prompt="what do you want to do?"))


def theme(desk: Desk) -> None:
    app = desk.app
    names = app.theme_names()

    def keep(name: str) -> None:
        app.try_theme(name)
        desk.say(app.settings.change(theme=name) or f"The theme is now {name}")

    chooser = Chooser(
        "Theme",
        [Choice(name, partial(keep, name), preview=partial(app.try_theme, name)) for name in names],
    )
    chooser.on_cancel = partial(app.try_theme, names[0])
    desk.open(chooser)


def remap(desk: Desk) -> None:
    keymap = desk.app.keymap

    def keep(done: str) -> None:
        desk.say(desk.app.settings.change(keys=keymap.changes()) or done)

    def assign(job: KeyAction, key: str) -> None:
        keymap.assign(job.id, key)
        keep(f"{key} is now: {job.label}")

    def restore() -> None:
        keymap.restore()
        keep("Every key is as it was")

    def choice(job: KeyAction) -> Choice:
        where = "" if FIGHT in job.pages else f"  on the {job.pages[0]} screen"
        text = "Press the new key. If it is in use, the two swap."
        prompt = partial(KeyPrompt, job.label, text, partial(assign, job))
        return Choice(job.label, lambda: desk.open(prompt()), keymap.cap(job.id) + where)

    choices = [choice(job) for job in keymap.jobs.values() if job.remappable]
    if keymap.changes():
        choices.insert(0, Choice("Restore the default keys", restore))
    desk.open(Chooser("Remap which key?", choices))
