"""A page that is cut off says so, and comes back by itself."""

import re
import socket

from playwright.sync_api import expect

from app.players import address
from app.players.server import PlayersServer
from app.players.sharing import keep_choices
from core.players.projection import project
from tests.support.browser import PHONE, TV, faults_on, put_out_of_sight
from tests.support.table import MAYA, VEX, Table, write
from tests.support.terminal import Terminal


def expect_stale(page):
    expect(page.locator("#offline")).to_contain_text("Not live since")
    expect(page.locator("#offline")).to_be_in_viewport()
    expect(page.locator("#figures")).to_have_css("filter", "grayscale(1)")


def test_after_scuffle_is_killed_and_the_fight_is_reopened(page):
    with socket.create_server(("127.0.0.1", 0)) as free:
        keep_choices(port=free.getsockname()[1])
    encounter = write(MAYA, VEX)
    page.set_viewport_size(TV)
    with Terminal(encounter) as gm:
        gm.wait_for("Maya")
        gm.send("P")
        gm.wait_for("stop sharing")
        page.goto(re.search(r"http://\S+/", gm.text)[0])
        gm.wait_for("shared: laptop, 1")
    expect_stale(page)
    assert faults_on(page) == []
    with Terminal(encounter) as gm:
        gm.wait_for("shared: laptop, 1")
        gm.send("\r")
        expect(page.locator("#headline")).to_have_text("Maya's turn")
        expect(page.locator("#offline")).to_be_hidden()


def test_after_the_page_was_suspended(stage):
    page = stage.open(Table.of(MAYA, VEX), PHONE)
    chrome = page.context.new_cdp_session(page)
    # Playwright keeps a page from being frozen, but the debugger stops it just as dead.
    pauses = []
    chrome.on("Debugger.paused", lambda pause: pauses.append(pause))
    chrome.send("Debugger.enable")
    chrome.send("Debugger.pause")
    while not pauses:
        page.wait_for_timeout(50)
    # While a phone sleeps, its connection is lost and the fight goes on.
    stage.server.stop()
    stage.table.do("pick maya")
    view = project(stage.table.journal)
    stage.server = PlayersServer(view, port=stage.server.port)
    chrome.send("Debugger.resume")
    expect(page.locator("#headline")).to_have_text("Maya's turn")
    expect(page.locator("#offline")).to_be_hidden()
    chrome.detach()


def test_after_a_sleep_that_left_its_stream_dead_without_closing_it(browser):
    table = Table.of(MAYA, VEX)
    server = PlayersServer(project(table.journal), port=0)
    with browser.new_page(viewport=PHONE) as page:
        page.clock.install()
        unanswered = []
        page.route("**/live", lambda request: unanswered.append(request))
        page.goto(server.address)
        expect(page.locator("#offline")).to_be_hidden()
        page.clock.fast_forward("10:00")
        expect_stale(page)
        expect(page.locator("#offline")).to_contain_text("ask the GM for the new address")
        table.do("pick maya")
        server.publish(project(table.journal))
        page.unroute("**/live")
        page.clock.fast_forward("00:15")
        expect(page.locator("#headline")).to_have_text("Maya's turn")
        expect(page.locator("#offline")).to_be_hidden()
    server.stop()


def wait_for_pages(stage, count):
    for _ in range(600):
        if stage.server.pages == count:
            break
        stage.page.wait_for_timeout(50)
    assert stage.server.pages == count


def test_a_locked_phone_lets_go_and_wakes_with_one_connection(stage):
    page = stage.open(Table.of(MAYA, VEX), PHONE)
    wait_for_pages(stage, 1)
    put_out_of_sight(page, True)
    wait_for_pages(stage, 0)
    stage.do("pick maya")
    page.evaluate(
        """() => {
          window.streams = 0;
          window.EventSource = class extends EventSource {
            constructor(address) { super(address); streams += 1; }
          };
        }"""
    )
    put_out_of_sight(page, False)
    expect(page.locator("#headline")).to_have_text("Maya's turn")
    assert page.evaluate("streams") == 1


def test_a_phone_that_slept_while_the_address_changed_is_told_to_ask(stage):
    page = stage.open(Table.of(MAYA, VEX), PHONE)
    put_out_of_sight(page, True)
    stage.server.stop()
    address.renew_secret()
    stage.server = PlayersServer(project(stage.table.journal), port=stage.server.port)
    put_out_of_sight(page, False)
    expect(page.locator("#offline")).to_have_text("Ask the GM for the new address.")
