from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.browser import CHROMIUM, chromium, serving
from tests.support.table import MAYA, THUGS, VEX, Table

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on the PATH")
HOSTILE = ["<img src=x onerror=alert(1)>", "</script><script>alert(2)</script>", "W" * 80]
expect.set_options(timeout=30_000)


@pytest.fixture
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def table():
    table = Table.of(MAYA, VEX, THUGS, *HOSTILE, store="a.fight", name=HOSTILE[1])
    yield table
    table.session.close()


@pytest.mark.parametrize(("width", "height"), [(360, 740), (1920, 1080)], ids=["phone", "tv"])
def test_the_page_is_live_legible_and_self_contained(browser, table, width, height):
    page = browser.new_page(viewport={"width": width, "height": height})
    requests, surprises = [], []
    page.on("request", lambda request: requests.append(request.url))
    for event in ("dialog", "pageerror", "console"):
        page.on(event, lambda surprise: surprises.append(surprise))
    with serving("a.fight") as address:
        page.goto(address)
        table.do("pick maya", "attack vex crit damage=20", f'condition maya "{HOSTILE[0]}"')
        expect(page.locator("#headline")).to_have_text("Maya's turn")
        expect(page.locator(".acting .condition")).to_have_text(HOSTILE[0])
        expect(page.locator(".figure", has_text="Vex")).to_have_text("Warlord Vexbadly hurt")
        assert page.locator(".name").all_text_contents()[-3:] == HOSTILE
        assert page.locator("img").count() == 0 and not surprises
        assert all(url.startswith(address) for url in requests)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.locator(".acting h2").bounding_box()["height"] >= width / 60
        table.do("goto 0")
        expect(page.locator("#headline")).to_have_text("Heroes pick")


def test_the_page_reconnects_by_itself(browser, table):
    page = browser.new_page()
    with serving("a.fight") as address:
        page.goto(address)
    expect(page.locator("#offline")).to_be_visible()
    table.do("pick maya")
    with serving("a.fight", urlsplit(address).port):
        expect(page.locator("#headline")).to_have_text("Maya's turn")
        expect(page.locator("#offline")).to_be_hidden()
