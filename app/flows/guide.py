"""Finding things out: help, the palette of everything, themes and remapping."""

from functools import partial

from app.desk import Desk
from app.dialogs.chooser import Choice, Chooser, narrowed
from app.dialogs.command_line import CommandLine
from app.dialogs.key_prompt import KeyPrompt
from app.dialogs.pager import Offers, Pager
from app.drawing.layout import fit
from core.commands.catalog import COMMANDS, overview
from core.commands.registry import Command
from core.commands.words import as_word
from core.words.lines import Line, Span, dim, line, strong

_INTRODUCTION = "Keys act on the selected (›) or the marked (✱). All of it can be undone."
_LEGEND = (
    "▶ acting  ○ ready  ✓ done  ▰ Armor  ψ psychic Armor  ◆ Drama Points",
    "T Tier  I Intel  G gear  OFF DEF stance  ◷ ends on someone's turn",
)


def show_help(desk: Desk) -> None:
    keymap = desk.app.keymap
    lines: list[Line] = [line(dim(text)) for text in (_INTRODUCTION, *_LEGEND)]
    for group, jobs in keymap.groups(desk.fight.setup.order_name).items():
        lines.append(line(strong(group)))
        lines += [
            line("  ", fit(Span(keymap.key(job.id), "key"), 10), job.label)
            for job in jobs
            if keymap.key(job.id)
        ]
    offers: Offers = {
        ":": (
            "the commands",
            lambda: desk.open(Pager("Commands", overview(desk.fight.setup.order_name))),
        ),
        keymap.key("palette"): ("search everything", partial(palette, desk)),
    }
    desk.open(Pager("Help", lines, offers, hang=10))


def _start_command(desk: Desk, command: Command) -> None:
    """Runs it if the selection is all that it needs, and otherwise starts its line."""
    slots, text = command.with_role("positional", "rest", "pairs"), command.name
    first = slots[0].kind if slots else None
    if first and first.names_combatants and desk.selected:
        text += f" {desk.who if first.takes_list else as_word(desk.chosen.name)}"
        slots = slots[1:]
    if slots or command.with_role("option", "flag"):
        desk.open(CommandLine(desk, f"{text} "))
    else:
        desk.issue_for_targets(text)


def palette(desk: Desk) -> None:
    keymap, journal = desk.app.keymap, desk.session.journal
    order = desk.fight.setup.order_name
    jobs = (job for jobs in keymap.groups(order).values() for job in jobs if job.in_palette)
    choices = [Choice(job.label, partial(job.run, desk), keymap.key(job.id)) for job in jobs]
    commands = [
        Choice(
            f":{command.name}",
            partial(_start_command, desk, command),
            command.summary,
            command.unavailable(journal),
        )
        for command in COMMANDS.values()
        if command.order in (None, order)
    ]

    def matching(typed: str) -> list[Choice]:
        """What asks its own questions comes before what must be typed out."""
        return narrowed(choices, typed) * (not typed.startswith(":")) + narrowed(
            commands, typed.removeprefix(":")
        )

    chooser = Chooser("Everything", matching, prompt="what do you want to do?")
    desk.open(chooser)


def theme(desk: Desk) -> None:
    app, before = desk.app, desk.app.theme

    def show(name: str) -> None:
        app.theme = name

    def keep(name: str) -> None:
        show(name)
        desk.say(app.settings.change(theme=name) or f"The theme is now {name}")

    names = sorted(
        app.available_themes,
        key=lambda name: (name != before, not name.startswith("scuffle"), name),
    )
    chooser = Chooser(
        "Theme", [Choice(name, partial(keep, name), preview=partial(show, name)) for name in names]
    )
    chooser.on_cancel = partial(show, before)
    desk.open(chooser)


def remap(desk: Desk) -> None:
    keymap = desk.app.keymap

    def assign(job_id: str, key: str) -> None:
        keymap.assign(job_id, key)
        desk.say(
            desk.app.settings.change(keys=keymap.changes())
            or f"{key} is now: {keymap.jobs[job_id].label}"
        )

    def ask(job_id: str) -> None:
        desk.open(KeyPrompt(keymap.jobs[job_id].label, partial(assign, job_id)))

    def restore() -> None:
        keymap.restore()
        desk.say(desk.app.settings.change(keys=keymap.changes()) or "Every key is as it was")

    jobs = (job for job in keymap.jobs.values() if job.remappable)
    chooser = Chooser(
        "Remap which key?",
        [Choice("Restore the default keys", restore)] * bool(keymap.changes())
        + [Choice(job.label, partial(ask, job.id), keymap.key(job.id)) for job in jobs],
    )
    desk.open(chooser)
