"""Making a new encounter. It is a fight that nobody plays, so it has undo and survives a crash."""

from functools import partial
from pathlib import Path

from textual.geometry import Region
from textual.widget import Widget

from app.desk import Desk
from app.dialogs.menu import Item, Menu
from app.drawing.layout import cut_short, rule
from app.drawing.pane import Row, Rows, cut_rows
from app.flows import cast, files, importing, party, sheet_forms, triggers
from app.keys import BUILDER
from app.panes.script import script_lines
from app.panes.sheet import sheet_rows, sheet_title
from app.screens.desk_page import ListPage
from app.screens.page import Actions
from app.screens.work_area import WorkView
from core.commands.trigger_checks import faults_once_saved
from core.commands.words import as_word
from core.errors import Refusal
from core.files.party.saving import SaveOptions
from core.lines import DOT, Line, Part, Span, dim, joined, line, strong
from core.model.arrival_times import SUMMONED, arrival_text
from core.model.combatant import Combatant
from core.rules.seating import is_about_the_party, members_present
from core.turns.orders import order_of
from core.words.sheets import entry_line

_KEYS = [
    ("builder-new", "new"),
    ("builder-roster", "ready-made"),
    ("builder-import", "import"),
    ("edit", "edit"),
    ("copy", "copy"),
    ("remove", "remove"),
    ("undo", "undo"),
    ("builder-play", "save and play"),
    ("forecast", "chance to win"),
    ("balance", "balance"),
    ("triggers", "triggers"),
    ("terms", "words"),
    ("help", "help"),
    ("encounter", "house rules"),
    ("builder-reminders", "reminders"),
    ("places", "places"),
    ("back", "back"),
]
_PARTY_KEYS = [
    ("builder-new", "new hero"),
    ("builder-roster", "ready-made"),
    ("builder-import", "import"),
    ("edit", "edit"),
    ("remove", "remove"),
    ("undo", "undo"),
    ("builder-play", "save the party"),
    ("back", "back"),
    ("help", "help"),
]


class BuilderScreen(ListPage):
    page_name = BUILDER

    def __init__(self, desk: Desk) -> None:
        self._is_a_party = is_about_the_party(desk.fight)
        super().__init__(desk, _PARTY_KEYS if self._is_a_party else _KEYS)
        desk.lists_waiting = True

    def places(self, body: Region) -> dict[Widget, Region]:
        upper, work = cut_rows(body, body.height * 2 // 5)
        return {self.list_pane: upper, self.work: work}

    def heading(self) -> tuple[Part, str]:
        return strong(self.desk.fight.setup.name), self.desk.fight.setup.title

    def status(self, width: int) -> Line:
        making = "new party" if self._is_a_party else "new encounter"
        return joined(DOT, (dim(making), super().status(width)))

    def _row(self, one: Combatant) -> Row:
        here = one is self.desk.selected
        cursor = ("›" if here else " ") + ("✱" if one.id in self.desk.marked else " ")
        spans = line(Span(cursor, "key"), entry_line(one.as_entry().but(arrives=None)))
        if one.arrives is not None:
            # It goes next to the name, where a long line does not lose it.
            when = arrival_text(one.arrives, order_of(self.desk.fight).unit)
            due = Span(
                f" waits for {when}" if one.arrives == SUMMONED else f" from {when}", "accent"
            )
            spans = line(spans[:2], due, spans[2:])
        return Row(spans, here, lambda _: self.desk.select(one))

    def draw_list(self, width: int, height: int) -> Rows:
        everyone, selected = list(self.desk.cast.combatants.values()), self.desk.selected
        if not selected:
            self.list_pane.caption("Combatants")
            key = Span(self.scuffle.keymap.cap("builder-new"), "key")
            return [line(" Nobody yet. Press ", key, " to add the first hero, or paste a table.")]
        self.cursor.index = everyone.index(selected)
        shown = self.window("Combatants", len(everyone), height)
        return [self._row(everyone[index]) for index in shown]

    def draw_work(self, width: int, height: int) -> WorkView:
        """The selected one's sheet, over the encounter's script if it has one."""
        fight, one, cap = self.desk.fight, self.desk.selected, self.scuffle.keymap.cap
        rows = sheet_rows(fight, one, width) if one else []
        if script := script_lines(fight):
            rows = rows[: max(height // 2, height - len(script) - 1)]
            keys = f"{cap('triggers')} triggers · {cap('define')} conditions"
            keys += f" · {cap('places')} places"
            rows.append(rule(strong("What happens by itself"), width, keys))
            rows += cut_short(script, max(1, height - len(rows)), width)
        return WorkView(sheet_title(one) if one else "", rows)

    def paste(self, text: str) -> None:
        if self.dialogs:
            super().paste(text)
        else:
            importing.pasted(self.desk, text)

    def _save(self) -> None:
        everyone = self.desk.cast.combatants.values()
        if not everyone:
            raise Refusal("add a combatant first")
        if self._is_a_party:
            wishes = SaveOptions(joining=[one.id for one in everyone if not one.is_hero])
            party.ask_for_party_file(self.desk, wishes, self._party_is_made)
            return
        save = partial(party.before_saving_a_draft, self.desk, self._ask_where)
        if all(one.is_hero for one in everyone):  # a new combatant takes the last one's side
            advice = "They have nobody to fight. Escape goes back, to change a side or add foes."
            self.desk.open(Menu("Everyone is a hero", [Item("s", "Save it so", save)], advice))
        else:
            save()

    def _party_is_made(self) -> None:
        self.scuffle.drop_draft()
        self.scuffle.show_start()

    def _ask_where(self) -> None:
        # Someone whom a trigger names may have been renamed or removed since it was set.
        if fault := next(faults_once_saved(self.desk.fight), None):
            key = self.scuffle.keymap.cap("triggers")
            raise Refusal(f"{key} mends trigger {fault.trigger + 1}: {fault.text}")

        try:
            hint = f"An encounter file in {Path.cwd()}"
        except OSError:
            hint = "The working folder has gone, so give the file's whole path"
        files.ask_for_new_file(self.desk, "Save as", self.desk.fight.setup.name, hint, self._play)

    def _play(self, path: Path) -> None:
        if self.desk.issue(f"save {as_word(str(path))} fresh").ok:
            self.scuffle.drop_draft()
            self.scuffle.open_file(str(path.resolve()), new=True)

    def _leave(self) -> None:
        """A draft with anyone in it stays among the fights in progress."""
        is_untouched = members_present(self.desk.fight) and not self.desk.session.journal.place.head
        if not self.desk.cast.combatants or is_untouched:
            self.scuffle.drop_draft()
        self.scuffle.leave_fight(self.scuffle.show_start)

    def actions(self) -> Actions:
        return {
            "builder-new": partial(sheet_forms.new_combatant, self.desk),
            "builder-roster": partial(cast.add, self.desk),
            "builder-reminders": partial(triggers.reminders, self.desk),
            "builder-play": self._save,
            "builder-import": partial(importing.choose_table, self.desk),
            "builder-party": partial(party.bring_current, self.desk),
            "back": self.desk.marked.clear if self.desk.marked else self._leave,
            "quit": self._leave,
        }

    def spare_keys(self) -> Actions:
        return {
            "a": partial(sheet_forms.new_combatant, self.desk),
            "enter": partial(sheet_forms.edit, self.desk),
            "s": self._save,
        }
