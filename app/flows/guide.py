"""Finding things out: help, the palette of everything, themes and remapping."""

from functools import partial

from app.desk import Desk
from app.dialogs.chooser import Choice, Chooser, narrowed
from app.dialogs.menu import KeyPrompt
from app.dialogs.pager import Offers, Pager
from app.drawing.layout import fit
from app.host import AppHost
from app.keymap import FIGHT, KeyAction
from core.commands.registry import Command
from core.commands.words import as_word
from core.lines import Line, Span, dim, line, strong

_INTRODUCTION = "Keys act on the selected (›) or the marked (✱). All of it can be undone."
_LEGEND = (
    "▶ acting  ○ ready  ✓ done  ▸ folded group  ▰ Armor  ψ psychic Armor",
    "+3 temporary Stamina  ✚ Wound  ● Injury  H Hardship  ◆ Drama Points",
    "T Tier  I Intel  G gear  OFF DEF stance  ◷ ends on someone's turn",
    "⊘ losing turns  2t turns left  ●●○ uses  ↻3 ready again at 3  ⚑ trigger",
)


def key_lines(app: AppHost, order: str | None) -> list[Line]:
    """The keys of the page that is on show."""
    lines: list[Line] = []
    for group, jobs in app.keymap.groups(order, app.page_name).items():
        lines.append(line(strong(group)))
        lines += [
            line("  ", fit(Span(app.keymap.cap(job.id), "key"), 10), job.label)
            for job in jobs
            if app.keymap.key(job.id)
        ]
    return lines


def show_help(desk: Desk) -> None:
    from core.commands.catalog import overview

    keymap, order = desk.app.keymap, desk.fight.setup.order_name
    lines = key_lines(desk.app, order)
    offers: Offers = {}
    if desk.app.page_name == FIGHT:
        lines[:0] = [line(dim(text)) for text in (_INTRODUCTION, *_LEGEND)]
        offers = {
            ":": ("the commands", lambda: desk.open(Pager("Commands", overview(order)))),
            keymap.key("palette"): ("search everything", partial(palette, desk)),
        }
    desk.open(Pager("Help", lines, offers, hang=10))


def command_line(desk: Desk) -> None:
    from app.dialogs.command_line import CommandLine

    desk.open(CommandLine(desk))


def _start_command(desk: Desk, command: Command) -> None:
    """Runs it if the selection is all that it needs, and otherwise starts its line."""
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
    choices = [
        Choice(job.label, partial(job.run, desk), keymap.cap(job.id), job.why_not(desk))
        for job in jobs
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
        """What asks its own questions comes before what must be typed out."""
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
