"""The terminal app: it holds the open fight, and moves between the screens."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name
from typing import cast

from textual import events

from app.config import Settings
from app.desk import Desk
from app.dialogs.dialog import Dialog, warning_lines
from app.dialogs.menu import Item, Menu
from app.dialogs.pager import Pager
from app.drawing.colours import use_theme
from app.flows import share
from app.flows.files import save
from app.flows.party import offer_party, on_finishing
from app.host import DialogLike
from app.keymap import Keymap
from app.keys import ALL_GROUPS, BUILDER, DOWNTIME, HISTORY, PREP, START
from app.opening import Opened, open_downtime, open_session, with_party
from app.players.sharing import Sharing
from app.screens.fight import FightScreen
from app.screens.page import Page, key_name
from app.screens.spelling import Spelling
from app.typeahead import TypeaheadApp
from core.errors import Refusal
from core.files import disk
from core.files.encounters.reader import read_party
from core.journal.store import fight_list
from core.lines import Line
from core.model.encounter import Encounter, Party
from core.model.fight import SourceFile
from core.model.party import PartyLink
from core.model.setup import Setup
from core.rules.seating import seat
from core.session import Session
from core.text import quoted

_SECONDS_BETWEEN_CHECKS = 1.0
_SECONDS_AFTER_PAINTING = 0.25
_QUIT_KEYS = ("ctrl+c", "ctrl+q")
_PAGES = {
    START: "app.screens.start:StartScreen",
    BUILDER: "app.screens.builder:BuilderScreen",
    DOWNTIME: "app.screens.downtime:DowntimeScreen",
    PREP: "app.screens.prep:PrepScreen",
    HISTORY: "app.screens.history:HistoryScreen",
    "search": "app.screens.history:SearchScreen",
}
"""Each is imported when it is first shown, so that a launch into a fight pays for none."""
_FOR_THE_FIRST_KEY = ("core.commands.catalog", "app.dialogs.command_line", "app.flows.rolls")
"""The first paint needs none of these. They are imported just after it, while the GM reads."""


def _get_ready_for_keys() -> None:
    for name in _FOR_THE_FIRST_KEY:
        import_module(name)


def _new_page(name: str, *subject: Desk | Settings) -> Page:
    return cast(Page, resolve_name(_PAGES[name])(*subject))


class ScuffleApp(TypeaheadApp):
    TITLE = "Scuffle"
    ENABLE_COMMAND_PALETTE = False

    def __init__(
        self,
        opened: Opened | Callable[[], Opened] | None = None,
        seed: int | None = None,
        *,
        in_downtime: bool = False,
    ) -> None:
        """For a file that must first be mended, `opened` is the function that opens it."""
        super().__init__()
        self._starts_in_downtime = in_downtime
        self._opened, self._seed = opened, seed
        self.settings = Settings.load()
        self.keymap = Keymap(ALL_GROUPS, self.settings.config.keys)
        self.sharing = Sharing()
        self._spelling = Spelling(self)
        self.desk: Desk | None = None
        self._closing_notices: list[str] = []  # about the file of the last fight closed
        theme = self.settings.config.theme
        faults = list(self.keymap.faults)
        if not use_theme(self, theme):
            faults.append(f"no theme is called {quoted(theme)}")
        self._warnings = [f"{disk.config_file()}: {fault}" for fault in faults]
        self._warnings += filter(None, [self.settings.fault])

    def on_mount(self) -> None:
        if sys.platform != "win32" and not self.is_headless:
            loop = asyncio.get_running_loop()
            loop.add_signal_handler(signal.SIGHUP, self._hang_up)
            loop.add_signal_handler(signal.SIGTERM, self.exit)
        self.set_interval(_SECONDS_BETWEEN_CHECKS, self._tend_file)
        opened = self._opened
        show = self._show_downtime if self._starts_in_downtime else self._show_fight
        if isinstance(opened, Opened):
            show(opened)
            return
        self.show_start()
        if opened:
            self._page.safely(lambda: show(opened()))

    def on_ready(self) -> None:
        self.set_timer(_SECONDS_AFTER_PAINTING, _get_ready_for_keys)

    def _tend_file(self) -> None:
        """A file can be moved or replaced at any time, so this runs on every screen."""
        sharing_changed = self.sharing.tend()
        if not self.desk:
            return
        if sharing_changed:
            share.tell_news(self.desk)
        journal = self.desk.session.journal
        fault = journal.save_fault
        journal.save()
        if self.desk.take_file_news() or journal.save_fault != fault:
            self.desk.changed()

    def _hang_up(self) -> None:
        # There is no terminal left to restore, and writing to it could block for ever.
        self.close_fight()
        os._exit(128 + signal.SIGHUP)

    @property
    def in_text_field(self) -> bool:
        return any(dialog.field for dialog in self._page.dialogs[-1:])

    def deliver(self, event: events.Key | events.Paste) -> None:
        page = self._page
        if isinstance(event, events.Paste):
            page.take_paste(event.text)
        elif event.key in _QUIT_KEYS:
            page.safely(partial(self.leave_fight, self.exit))
        else:
            self._spelling.take(key_name(event), event.time, partial(page.take_key, event))

    @property
    def _page(self) -> Page:
        return cast(Page, self.screen)

    @property
    def columns(self) -> int:
        return self.size.width

    @property
    def page_name(self) -> str:
        return self._page.page_name

    def open(self, dialog: DialogLike) -> None:
        assert isinstance(dialog, Dialog)
        self._page.open_dialog(dialog)

    def refuse(self, refusal: Refusal, force: Callable[[], object] | None = None) -> None:
        self._page.refuse(refusal, force)

    def show_lines(self, title: str, lines: list[Line]) -> None:
        self.open(Pager(title, lines))

    def show_page(self, name: str) -> None:
        assert self.desk
        self.push_screen(_new_page(name, self.desk))

    def theme_names(self) -> list[str]:
        names = sorted(
            self.available_themes, key=lambda name: (not name.startswith("scuffle"), name)
        )
        return list(dict.fromkeys([self.theme, *names]))

    def try_theme(self, name: str) -> None:
        self.theme = name

    def _show(self, page: Page) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self.push_screen(page)

    def show_start(self) -> None:
        self.close_fight()
        self._show(_new_page(START, self.settings))
        if self._closing_notices:
            self.open(Pager("The fight's file", warning_lines(self._closing_notices), hang=2))
            self._closing_notices = []

    def open_file(self, file: str, *, new: bool = False) -> Desk:
        spare = self.settings.config.party
        self._show_fight(open_session(file, seed=self._seed, new=new, spare_party=spare))
        assert self.desk
        return self.desk

    def remember_party(self, path: str) -> None:
        if path != self.settings.config.party:
            self._warnings += filter(None, [self.settings.change(party=path)])

    def open_downtime(self, path: Path) -> None:
        read_party(path)  # a fault in it leaves the present page as it is
        self.close_fight()
        self._show_downtime(open_downtime(path, self._seed))

    def _show_downtime(self, opened: Opened) -> None:
        self.remember_party(opened.session.fight.source.path)
        self._show(_new_page(DOWNTIME, self._new_desk(opened)))

    def bring_party(self, party: Party) -> Desk:
        assert self.desk
        opened = with_party(self.desk.session, party, self._seed)
        self._show_fight(opened)
        return self.desk

    def _new_desk(self, opened: Opened) -> Desk:
        self.close_fight()
        desk = self.desk = Desk(self, opened.session)
        desk.warn([*opened.warnings, *self._warnings])
        self._warnings = []
        desk.take_file_news()
        return desk

    def _show_fight(self, opened: Opened) -> None:
        desk = self._new_desk(opened)
        desk.on_finished = partial(on_finishing, desk)
        if not (desk.fight.source.path or desk.fight.clock.begun):  # a draft that was never saved
            self._show(_new_page(BUILDER, desk))
            return
        journal, screen = opened.session.journal, FightScreen(desk)
        self._show(screen)
        if opened.resumed and journal.place.cursor:
            desk.say(f"Resumed at step {journal.place.cursor}")
        if opened.resumed and (digest := fight_list.changed_source(journal)):
            self._offer_fresh_start(desk, digest)
        elif opened.resumed and desk.fight.clock.finished:
            on_finishing(desk)
        elif not journal.place.head:
            screen.safely(partial(offer_party, desk, otherwise=screen.greet))
        share.resume(desk)

    def _offer_fresh_start(self, desk: Desk, digest: str) -> None:
        source, journal = desk.fight.source.path, desk.session.journal
        items = [
            Item(
                "r",
                "Resume",
                partial(journal.accept_changed_source, digest),
                f"at step {journal.place.cursor}, as it was",
            ),
            Item(
                "n",
                "Start afresh",
                partial(self.open_file, source, new=True),
                "the old fight is kept",
            ),
        ]
        text = f"{Path(source).name} has changed since this fight began."
        self.open(Menu("The encounter file has changed", items, text))

    def build_encounter(self, game: str, name: str, resolve: str | None = None) -> None:
        encounter = Encounter(setup=Setup(name=name, rules=game, resolve=resolve))
        party = self.settings.current_party()
        if party and party.game in (None, game):
            encounter = seat(party, encounter).encounter
        self._build(encounter)

    def build_party(self, game: str, name: str, resolve: str | None = None) -> None:
        setup = Setup(name=name, rules=game, resolve=resolve)
        self._build(Encounter(setup=setup, source=SourceFile(party=PartyLink(path=""))))

    def _build(self, encounter: Encounter) -> None:
        name = encounter.setup.name
        self.desk = Desk(
            self, Session.begin(encounter, fight_list.new_fight_path(name), self._seed)
        )
        self._show(_new_page(BUILDER, self.desk))

    def drop_draft(self) -> None:
        """Closes the builder's or downtime's working fight, and deletes its file."""
        path = self.desk.session.journal.path if self.desk else None
        self.close_fight()
        if path and path.exists():
            path.unlink()
            Path(f"{path}.lock").unlink(missing_ok=True)

    def leave_fight(self, then: Callable[[], object]) -> None:
        """Calls `then`, but first asks if the fight could not be saved."""
        desk = self.desk
        if desk:
            desk.session.journal.save()
        if not (desk and desk.session.journal.save_fault):
            then()
            return
        items = [
            Item("s", "Save it somewhere else", partial(save, desk)),
            Item("l", "Leave anyway", then, "the unsaved steps are lost"),
        ]
        self.open(
            Menu(
                "This fight is not saved", items, f"The reason: {desk.session.journal.save_fault}."
            )
        )

    def close_fight(self) -> None:
        if self.desk:
            self.desk.watchers.clear()
            self.desk.session.close()
            self._closing_notices = list(self.desk.session.journal.notices)
            self.desk = None
