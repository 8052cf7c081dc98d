"""Keys about the whole fight: selecting, the log, files, and what comes after."""

from functools import partial
from pathlib import Path

from app.desk import Desk
from app.dialogs.ask import Ask
from app.dialogs.chooser import Choice, Chooser
from app.dialogs.form import Field, Form, Values
from app.dialogs.menu import Item, Menu
from app.dialogs.pager import Offers, Pager
from app.drawing.layout import columns
from app.flows.asking import ask_for, checked
from core.commands.fight_commands import encounter_names
from core.commands.words import as_word
from core.errors import Refusal
from core.model.combatant import Combatant
from core.names import stem
from core.storage.files import slug
from core.text import one_line
from core.turns.orders import order_of
from core.words.lines import dim, line
from core.words.sheets import reminder_text
from core.words.summary import COLUMNS, summary_rows


def jump(desk: Desk) -> None:
    def go(one: Combatant) -> None:
        desk.select(one)
        desk.changed()

    everyone = desk.fight.combatants.values()
    desk.open(
        Chooser(
            "Jump to",
            [Choice(one.name, partial(go, one), one.side) for one in everyone],
            prompt="a name",
        )
    )


def mark(desk: Desk) -> None:
    desk.marked ^= {desk.chosen.id}
    desk.move(1)


def mark_copies(desk: Desk) -> None:
    kind = stem(desk.chosen.name)
    copies = {
        one.id for one in desk.fight.combatants.values() if stem(one.name) == kind and not one.out
    }
    desk.marked = desk.marked - copies if copies <= desk.marked else desk.marked | copies


def note(desk: Desk) -> None:
    ask_for(desk, "Note", lambda text: f"note {text}", "It goes in the log, for your eyes only")


def roll(desk: Desk, *, secret: bool = False) -> None:
    hint = "Dice, then a label if you like: 2d6+3, 5d10!kh3 morale"
    title = "Roll in secret" if secret else "Roll"
    ask_for(desk, title, lambda text: f"roll {text}{' secret' * secret}", hint, blank="d20")


def reminders(desk: Desk) -> None:
    fight = desk.fight
    unit = "AP" if desk.on_track else "rounds"
    round_length = str(order_of(fight).round_length(fight))

    def command(values: Values) -> str:
        options = (
            f"{name}={as_word(values[name].strip())}"
            for name in ("in", "every", "when")
            if values[name].strip()
        )
        return f"remind {as_word(values['text'].strip())} {' '.join(options)}"

    def new(text: str) -> Choice:
        fields = [
            Field("text", "Reminder", text),
            Field("in", f"In {unit}", "", f"How many {unit} from now.", round_length),
            Field("every", f"Every {unit}", "", "Leave it blank for once only.", "once"),
            Field(
                "when",
                "Or on a turn",
                "",
                "start:NAME or end:NAME. With every 1, each of their turns.",
            ),
        ]
        form = partial(
            Form,
            "New reminder",
            fields,
            lambda values: desk.issue(command(values)),
            lambda values: checked(desk, command(values)),
            start=bool(text),
        )
        return Choice(text or "A new reminder", lambda: desk.open(form()))

    held = [
        Choice(
            reminder_text(fight, item),
            partial(desk.issue, f"forget {as_word(one_line(item.text))}"),
            "enter drops it",
        )
        for item in fight.reminders
    ]
    desk.open(Chooser("Reminders", [new(""), *held], new, "what to remind you of"))


def unused_name(name: str, suffix: str) -> str:
    names = (f"{slug(name)}{f'-{copy}' * (copy > 1)}{suffix}" for copy in range(1, 1000))
    return next((name for name in names if not Path(name).exists()), f"{slug(name)}{suffix}")


def _ask_for_path(desk: Desk, title: str, command: str, suffix: str, hint: str) -> None:
    verb, _, flags = command.partition(" ")
    name = unused_name(f"{desk.fight.setup.name} {flags}", suffix)
    desk.open(
        Ask(
            title,
            lambda path: desk.issue(f"{verb} {as_word(path)} {flags}".strip()),
            hint=hint,
            blank=name,
        )
    )


def save(desk: Desk) -> None:
    hint = (
        "Every step is already kept. This writes an encounter file that resumes here on any laptop."
    )
    _ask_for_path(desk, "Save as", "save", ".yaml", hint)


def export(desk: Desk, *, players: bool = False) -> None:
    hint = (
        "Only what the players have seen, as Markdown"
        if players
        else "The log and the summary, as Markdown"
    )
    _ask_for_path(desk, "Export to", f"export{' players' * players}", ".md", hint)


def next_encounter(desk: Desk) -> None:
    def armor(file: str) -> None:
        command = f"next-encounter {as_word(file)}"
        if all(
            one.armor == one.sheet.armor for one in desk.fight.combatants.values() if one.is_hero
        ):
            desk.issue(command)
            return
        items = [
            Item("r", "Armor returns", partial(desk.issue, command), "as it usually does"),
            Item("k", "Keep it as worn as it is", partial(desk.issue, f"{command} keep-armor")),
        ]
        desk.open(Menu(f"On to {file}", items))

    def choice(file: str) -> Choice:
        return Choice(file, partial(armor, file), "" if "." in file else "bundled example")

    files = [*map(choice, encounter_names(desk.fight))]
    desk.open(Chooser("Carry the heroes on to", files, choice, "an encounter file"))


def summary(desk: Desk) -> None:
    rows = summary_rows(desk.session.journal.this_encounter())
    lines = [*columns([COLUMNS, *rows]), line(dim("Dealt and Taken are in Stress."))]
    offers: Offers = {
        "n": ("next encounter", partial(next_encounter, desk)),
        "e": ("export", partial(export, desk)),
        "p": ("export for the players", partial(export, desk, players=True)),
    }
    if not desk.fight.clock.finished:
        offers["f"] = ("finish the fight", partial(desk.issue, "finish"))
    desk.open(
        Pager(
            f"{desk.fight.setup.name}: summary",
            lines if rows else [line("Nothing has happened yet.")],
            offers,
        )
    )


def force(desk: Desk) -> None:
    if not (desk.notice and desk.notice.forceable):
        raise Refusal("there is no refusal to force")
    desk.issue_for_targets(f"{desk.notice.forceable} force")
