"""Making a new encounter. It is a fight that nobody plays, so it has undo and survives a crash."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual.app import ComposeResult

from app.desk import Desk
from app.dialogs.ask import Ask
from app.drawing.layout import scrolled, spread
from app.drawing.listing import more_text
from app.drawing.pane import Pane, Row, Rows
from app.flows import cast, table
from app.screens.page import DeskPage
from core.commands.words import as_word
from core.errors import Refusal
from core.storage.files import YAML_SUFFIXES
from core.words.lines import Line, Span, dim, line, strong
from core.words.sheets import DOT, entry_line

_KEYS = [
    *(
        ("n", "new combatant"),
        ("r", "from a roster"),
        ("e", "edit"),
        ("+", "copy"),
        ("-", "remove"),
    ),
    *(
        ("E", "house rules"),
        ("f", "forecast"),
        ("u", "undo"),
        ("p", "save and play"),
        ("esc", "back"),
    ),
]
_SHARED_JOBS = {
    "e": "edit",
    "enter": "edit",
    "+": "copy",
    "-": "remove",
    "E": "encounter",
    "f": "forecast",
    "u": "undo",
    "U": "redo",
    "j": "down",
    "down": "down",
    "k": "up",
    "up": "up",
    "r": "add",
}


class BuilderScreen(DeskPage):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._list = Pane(self._draw_list, id="list")
        self._top = 0

    def compose(self) -> ComposeResult:
        yield Pane(self._draw_title, id="title")
        yield self._list
        yield Pane(lambda width, _: self.footer(_KEYS, width), id="footer")

    def _draw_title(self, width: int, height: int) -> Rows:
        setup = self.desk.fight.setup
        return [
            spread(line(strong(setup.name), DOT, dim(setup.title)), dim(" new encounter"), width)
        ]

    def _draw_list(self, width: int, height: int) -> Rows:
        everyone, selected = list(self.desk.fight.combatants.values()), self.desk.selected
        if not selected:
            self._list.caption("Combatants")
            return [line("Nobody yet. Press ", Span("n", "key"), " to add the first hero.")]
        self._top = scrolled(self._top, everyone.index(selected), len(everyone), height)
        shown = range(self._top, min(len(everyone), self._top + height))
        self._list.caption("Combatants", more_text(shown, len(everyone)))
        return [
            Row(
                line(Span("› " if one is selected else "  ", "key"), entry_line(one.as_entry())),
                one is selected,
            )
            for one in everyone[self._top : self._top + height]
        ]

    def _ask_where(self) -> None:
        if not self.desk.fight.combatants:
            raise Refusal("add a combatant first")

        def with_suffix(name: str) -> str:
            return name if name.lower().endswith(YAML_SUFFIXES) else f"{name}.yaml"

        def preview(name: str) -> list[Line]:
            if Path(with_suffix(name)[:250]).exists():
                raise Refusal(f"{with_suffix(name)} already exists; choose another name")
            return []

        name = table.unused_name(self.desk.fight.setup.name, ".yaml")
        hint = f"An encounter file in {Path.cwd()}"
        self.desk.open(
            Ask(
                "Save as",
                lambda name: self._play(with_suffix(name)),
                hint=hint,
                blank=name,
                preview=preview,
            )
        )

    def _play(self, name: str) -> None:
        if self.desk.issue(f"save {as_word(name)} fresh").ok:
            self.scuffle.drop_draft()
            self.scuffle.open_file(str(Path(name).expanduser().resolve()), new=True)

    def _leave(self) -> None:
        """A draft with anyone in it stays among the fights in progress."""
        if not self.desk.fight.combatants:
            self.scuffle.drop_draft()
        self.scuffle.leave_fight(self.scuffle.show_start)

    def press(self, key: str) -> None:
        self.desk.notice = None
        own: dict[str, Callable[[], object]] = {
            **dict.fromkeys(("n", "a"), partial(cast.new_combatant, self.desk)),
            **dict.fromkeys(("p", "s"), self._ask_where),
            **dict.fromkeys(("escape", "q"), self._leave),
        }
        if key in own:
            own[key]()
        elif key in _SHARED_JOBS:
            self.scuffle.keymap.jobs[_SHARED_JOBS[key]].run(self.desk)
