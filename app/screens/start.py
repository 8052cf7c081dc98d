"""The start screen: fights in progress, encounter files here, and the bundled examples."""

import re
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from textual.app import ComposeResult

from app.dialogs.ask import Ask
from app.dialogs.menu import Item, Menu
from app.drawing.layout import fit, key_hints, scrolled, width_of
from app.drawing.listing import LETTER_MOVES, Cursor, more_text
from app.drawing.pane import Pane, Row, Rows
from app.opening import open_session
from app.screens.page import Page
from core.model.fields import clean_name
from core.model.setup import GAMES
from core.storage import files
from core.storage.encounter_reader import read_encounter
from core.storage.shelf import Card, read_shelf
from core.text import one_line
from core.words.lines import Line, Span, dim, line, strong

_LOOKS_LIKE_AN_ENCOUNTER = re.compile(rb"combatants|^include", re.IGNORECASE | re.MULTILINE)
_MOST_FINISHED = 5
_FIRST_EXAMPLE = "pier"
_GAME_NOTES = {
    "express": "sides pick; opposed rolls; Stress and Armor",
    "hardships": "a Combat Track of Action Points",
    "gods": "Boosts, Tiers and Exploits",
}


class Opening(NamedTuple):
    section: str
    label: str
    detail: str
    run: Callable[[], object]
    file: str | None = None  # an encounter that could also be started afresh
    unfinished: Path | None = None


def _is_encounter(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            # Without its zero bytes, UTF-16 looks like any other text.
            return bool(_LOOKS_LIKE_AN_ENCOUNTER.search(file.read(65536).replace(b"\0", b"")))
    except OSError:
        return False


class StartScreen(Page):
    def __init__(self) -> None:
        super().__init__()
        self._cursor = Cursor()
        self._top = 0
        self._openings: list[Opening] = []
        self._list = Pane(self._draw_list, id="list", wheel=self._move)

    def compose(self) -> ComposeResult:
        self._openings = self._find_openings()
        yield Pane(
            lambda *_: [line(strong("Scuffle"), dim(" · a combat tracker for the game master"))],
            id="title",
        )
        yield self._list
        yield Pane(self._draw_keys, id="footer")

    def _fight(self, section: str, card: Card) -> Opening:
        when = time.strftime("%a %d %b %H:%M", time.localtime(card.place.saved_at))
        clock = card.fight.clock
        progress = (
            f"AP {clock.now}" if card.fight.setup.order_name == "track" else f"round {clock.round}"
        )
        progress = progress if card.fight.source.path else "draft"
        detail = f"{card.fight.setup.game.title} · {progress} · {when}"
        return Opening(
            section,
            card.fight.setup.name,
            detail,
            partial(self.scuffle.open_file, str(card.path)),
            unfinished=None if clock.finished else card.path,
        )

    def _encounter(self, section: str, label: str, detail: str, path: Path) -> Opening:
        return Opening(
            section, label, detail, partial(self.scuffle.open_file, str(path)), str(path)
        )

    def _find_openings(self) -> list[Opening]:
        shelf = read_shelf()
        openings = [
            self._fight("Fights in progress", card)
            for card in shelf.cards
            if card.place.head and not card.fight.clock.finished
        ]
        for path in filter(_is_encounter, files.yaml_files(Path.cwd())):
            openings.append(self._encounter("Encounter files here", one_line(path.name), "", path))
        for name, path in sorted(
            files.examples().items(), key=lambda pair: pair[0] != _FIRST_EXAMPLE
        ):
            setup = read_encounter(path).setup
            openings.append(
                self._encounter("Bundled examples", setup.name, f"{name} · {setup.title}", path)
            )
        openings.append(
            Opening("Your own", "New encounter", "choose a game, add combatants, play", self._new)
        )
        finished = [card for card in shelf.cards if card.fight.clock.finished][:_MOST_FINISHED]
        openings += [self._fight("Finished", card) for card in finished]
        for path in shelf.unusable:
            reopen = partial(self.scuffle.open_file, str(path))
            openings.append(
                Opening("Cannot be opened", one_line(path.name), "enter says why", reopen)
            )
        return openings

    def _draw_list(self, width: int, height: int) -> Rows:
        labels = min(max(width_of(opening.label) for opening in self._openings) + 2, width // 2)
        rows: list[Line | Row] = []
        here = 0
        for index, opening in enumerate(self._openings):
            if not index or opening.section != self._openings[index - 1].section:
                rows += [*[()] * bool(index), line(Span(opening.section, "accent"))]
            here = len(rows) if index == self._cursor.index else here
            spans = line(fit(opening.label, labels), dim(opening.detail))
            rows.append(
                self._cursor.row(
                    index, spans, lambda _: self.scuffle.safely(partial(self.press, "enter"))
                )
            )
        self._top = scrolled(self._top, here, len(rows), height)
        self._list.caption(
            "", more_text(range(self._top, min(len(rows), self._top + height)), len(rows))
        )
        return rows[self._top : self._top + height]

    def _draw_keys(self, width: int, height: int) -> Rows:
        shelve = [("-", "mark it finished")] * bool(self._openings[self._cursor.index].unfinished)
        afresh = [("a", "start it afresh")] * bool(self._openings[self._cursor.index].file)
        return [
            (),
            key_hints(
                [
                    ("enter", "open"),
                    ("j k", "select"),
                    *afresh,
                    *shelve,
                    ("n", "new encounter"),
                    ("q", "quit"),
                ]
            ),
        ]

    def _move(self, rows: int) -> None:
        self._cursor.move(rows, len(self._openings))
        self.redraw()

    def _new(self) -> None:
        def name_it(game: str) -> None:
            def preview(name: str) -> list[Line]:
                clean_name(name)
                return []

            build = partial(self.scuffle.build_encounter, game)
            self.scuffle.open(
                Ask("Name the encounter", build, blank="New encounter", preview=preview, rows=1)
            )

        items = [
            Item(key[0], game.title, partial(name_it, key), _GAME_NOTES.get(key, ""))
            for key, game in GAMES.items()
        ]
        menu = Menu("Which game?", items)
        self.scuffle.open(menu)

    def press(self, key: str) -> None:
        opening = self._openings[self._cursor.index]
        if key == "enter":
            opening.run()
        elif key == "a" and opening.file:
            self.scuffle.open_file(opening.file, new=True)
        elif key == "-" and opening.unfinished:
            with closing(open_session(str(opening.unfinished)).session) as session:
                session.run("finish")
            self._openings = self._find_openings()
        elif key == "n":
            self._new()
        elif key == "q":
            self.app.exit()
        else:
            self._move(LETTER_MOVES.get(key, 0))
