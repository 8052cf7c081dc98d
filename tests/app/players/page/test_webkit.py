"""The page in WebKit, which is Safari's engine. Debian has it as webkit2gtk-driver."""

import json
import os
import random
import shutil
import signal
import socket
import subprocess
import time
from contextlib import suppress
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

import pytest

from app.players.server import PlayersServer
from core.players.projection import project
from tests.app.players.page.test_whole_order import READ, random_fight
from tests.support.browser import INSPECT, PHONE, TV


def wait_for(found):
    for _ in range(600):
        with suppress(URLError):
            if result := found():
                return result
        time.sleep(0.05)
    raise TimeoutError


class WebKit:
    """As much of the WebDriver protocol as one test needs."""

    def __init__(self, port):
        self._address = f"http://127.0.0.1:{port}"
        wait_for(lambda: self.ask("/status"))
        self._address += "/session/" + self.ask("/session", capabilities={})["sessionId"]

    def ask(self, path, **body):
        data = json.dumps(body).encode() if body else None
        with build_opener(ProxyHandler({})).open(self._address + path, data, timeout=60) as answer:
            return json.load(answer)["value"]

    def evaluate(self, function, *arguments):
        """Once the next frame is painted."""
        script = f"""return new Promise((done) => requestAnimationFrame(() => setTimeout(done)))
            .then(() => ({function})(...arguments))"""
        return self.ask("/execute/sync", script=script, args=arguments)


@pytest.fixture
def webkit(tmp_path):
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        pytest.skip("needs WebKitWebDriver and xvfb-run on the PATH")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["xvfb-run", "-a", "-s", "-screen 0 1920x1200x24", "WebKitWebDriver"]
    own_home = {**os.environ, "HOME": str(tmp_path), "TMPDIR": str(tmp_path)}
    with subprocess.Popen([*command, f"--port={port}"], env=own_home, process_group=0) as driver:
        try:
            yield WebKit(port)
        finally:
            os.killpg(driver.pid, signal.SIGTERM)


def test_the_page_is_live_and_shows_the_whole_order_on_a_tv_and_a_phone(webkit):
    table = random_fight(random.Random(0), "track", 24)
    server = PlayersServer(project(table.journal), port=0)
    webkit.ask("/url", url=server.address)

    def shows_the_order():
        return [name for name, _ in webkit.evaluate(READ, ".token .label")] == table.state["order"]

    for size, look in ((TV, "tv"), (PHONE, "phone")):
        webkit.ask("/window/rect", **size)
        table.do("act 5")
        server.publish(project(table.journal))
        wait_for(shows_the_order)
        webkit.evaluate("() => Promise.allSettled(document.getAnimations().map((a) => a.finished))")
        assert webkit.evaluate("() => document.documentElement.className") == look
        assert webkit.evaluate(INSPECT) == []
    server.stop(for_good=True)
    wait_for(lambda: "stopped sharing" in webkit.evaluate("() => document.body.innerText"))
