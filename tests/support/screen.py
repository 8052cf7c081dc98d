"""Drives the app by keys, and reads what it shows."""

from contextlib import asynccontextmanager

from textual import events

from app.key_names import name_of
from app.opening import open_session
from app.tui import ScuffleApp
from tests.support.table import Table

_NAMED = {"\r": "enter", "\t": "tab", "\x1b": "escape", " ": "space", "\b": "backspace"}
_NAMED |= {"↑": "up", "↓": "down", "←": "left", "→": "right", "⇞": "pageup", "⇟": "pagedown"}


class Gm:
    def __init__(self, app, pilot):
        self.app, self.pilot, self.keys_pressed = app, pilot, 0

    @property
    def table(self):
        return Table(self.app.desk.session)

    @property
    def selected(self):
        return self.app.desk.selected.name

    @property
    def last_command(self):
        journal = self.app.desk.session.journal
        return journal.step(journal.place.cursor).logged.command

    @property
    def rows(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.rows)

    @property
    def prose(self):
        """The screen with its frames and line breaks taken out."""
        return " ".join(self.text.replace("│", " ").replace("▎", " ").split())

    @property
    def commands(self):
        journal = self.app.desk.session.journal
        return [step.command for step in journal.logged(1, journal.place.cursor)]

    def pane(self, name):
        """The lines of one pane, without its frame."""
        x, y, width, height = self.app.screen.query_one(f"#{name}").region
        return [row[x + 1 : x + width - 1].rstrip() for row in self.rows[y + 1 : y + height - 1]]

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.type("")

    async def type(self, keys):
        """All at once, as a fast typist would."""
        for letter in keys:
            name = _NAMED.get(letter) or name_of(letter)
            self.app.post_message(events.Key(name, None if letter in "↑↓←→⇞⇟" else letter))
        self.keys_pressed += len(keys)
        await self.app.keys_handled()
        if self.app.return_code is None:
            await self.pilot.pause()


@asynccontextmanager
async def playing(file=None, size=(80, 24), seed=1, **options):
    app = ScuffleApp(open_session(str(file), seed=seed, **options) if file else None, seed)
    try:
        async with app.run_test(size=size) as pilot:
            await pilot.pause()
            yield Gm(app, pilot)
    finally:
        app.close_fight()
        app.sharing.stop()
