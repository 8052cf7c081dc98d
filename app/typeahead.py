"""Keys typed at full speed take effect in order, even on a page that is still opening."""

import asyncio

from textual import events
from textual.app import App
from textual.widget import AwaitMount

from app.terminal import parser
from app.terminal.key_codes import meant_by
from app.terminal.parser import without_quoting


class TypeaheadApp(App[int]):
    """Handles each key in the app's own queue, so that the next one has to wait for it."""

    def __init__(self) -> None:
        parser.install()
        super().__init__()

    @property
    def in_text_field(self) -> bool:
        raise NotImplementedError

    def deliver(self, event: events.Key | events.Paste) -> None:
        """Does all that the key or the paste should do, before it returns."""
        raise NotImplementedError

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            for key in meant_by(event, in_text_field=self.in_text_field):
                await self._deliver_when_ready(key)
        elif isinstance(event, events.Paste):
            await self._deliver_when_ready(events.Paste(without_quoting(event.text)))
        else:
            await super().on_event(event)

    async def _deliver_when_ready(self, event: events.Key | events.Paste) -> None:
        await asyncio.sleep(0)  # lets the screen paint during a long run of keys
        if not self.screen.is_mounted:
            await AwaitMount(self.screen, [self.screen])
        if self.return_code is None:  # keys that follow the one that quits are dropped
            self.deliver(event)

    async def keys_handled(self) -> None:
        """For whoever drives the app: returns when the keys sent so far have taken effect."""
        reached = asyncio.Event()
        self.call_later(reached.set)
        while not reached.is_set() and self.return_code is None:
            await asyncio.sleep(0)
