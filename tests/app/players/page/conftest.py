"""One Chromium for all of these tests, since it takes seconds to start."""

import pytest
from playwright.sync_api import expect

from app.players.server import PlayersServer
from core.players.projection import project
from tests.support.browser import CHROMIUM, chromium, next_frame

expect.set_options(timeout=30_000)


# Not for the whole session: while Playwright runs, no other test can start an event loop.
@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM:
        pytest.skip("needs chromium on the PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def tab(browser):
    """Opening one costs more than most tests do."""
    return browser.new_page()


@pytest.fixture
def page(tab):
    surprises = []

    def note(surprise):
        surprises.append(surprise)

    tab.emulate_media(reduced_motion="reduce")
    tab.on("pageerror", note)
    yield tab
    tab.remove_listener("pageerror", note)
    tab.goto("about:blank")
    assert not surprises


class Stage:
    """A fight on the page, served from this process."""

    def __init__(self, page):
        self.page, self.server, self.table, self._name_kit = page, None, None, False

    def open(self, table, size, name_kit=False):
        if self.server:
            self.page.goto("about:blank")
            self.server.stop()
        self.table, self._name_kit = table, name_kit
        view = project(table.journal, name_kit=name_kit)
        self.server = PlayersServer(view, port=0)
        self.page.set_viewport_size(size)
        self.page.goto(self.server.address)
        next_frame(self.page)
        return self.page

    def resize(self, size):
        self.page.set_viewport_size(size)
        next_frame(self.page)

    def do(self, *commands):
        for command in commands:
            self.table.do(command)
        self.server.publish(project(self.table.journal, name_kit=self._name_kit))


@pytest.fixture
def stage(page):
    stage = Stage(page)
    yield stage
    if stage.server:
        stage.server.stop()
