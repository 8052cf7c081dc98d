import asyncio
import errno
import socket
from pathlib import Path
from urllib.parse import urlsplit

import aiohttp
import pytest

from app.players import address
from app.players.address import qr_spans
from app.players.server import PlayersServer
from core.errors import Refusal
from core.lines import plain
from core.players.projection import project
from tests.support.adapters import be_on, posix
from tests.support.program import scuffle
from tests.support.screen import playing
from tests.support.streams import listening
from tests.support.table import MAYA, VEX, Table, write


@pytest.fixture
def table():
    return Table.of(MAYA, VEX)


@pytest.fixture
def server(table):
    server = PlayersServer(project(table.journal), port=0)
    yield server
    server.stop()


@pytest.fixture
async def client():
    async with aiohttp.ClientSession() as client:
        yield client


async def test_nothing_is_served_without_the_token_and_nothing_can_be_changed(server, client):
    root = server.address.rsplit("/", 2)[0]
    assert urlsplit(root).hostname == "127.0.0.1"
    for url in ("/", "/page.js", "/live", "/é/", f"/{'A' * 22}/", f"/{'A' * 22}/live"):
        assert (await client.get(root + url)).status == 404
    assert (await client.get(f"{server.address}server.py")).status == 404
    for method in ("POST", "PUT", "DELETE"):
        for url in (server.address, f"{server.address}live"):
            assert (await client.request(method, url, data="damage maya 5")).status == 405
    assert "Warlord Vex" in await (await client.get(server.address.rstrip("/"))).text()


async def test_a_secret_step_sends_nothing(server, client, table):
    async with client.get(f"{server.address}live") as stream:
        await stream.content.readuntil(b"\n\n")
        for command in ("note secret", "damage maya 1"):
            table.do(command)
            server.publish(project(table.journal))
            await asyncio.sleep(0.05)
        assert b'"stamina":11' in await stream.content.readline()


async def test_a_stalled_phone_holds_up_nobody(server, client, table):
    url = urlsplit(server.address)
    with socket.create_connection((url.hostname, url.port)) as stalled:
        stalled.sendall(f"GET {url.path}live HTTP/1.1\r\nHost: x\r\n\r\n".encode())
        async with listening(client, server.address) as next_view:
            await next_view()
            for step in range(40):  # far more than the stalled socket's buffers hold
                server.publish(project(table.journal).but(title=f"{step}" + "x" * 500_000))
                assert (await next_view())["title"].startswith(f"{step}x")


async def test_a_phone_that_left_without_a_word_stops_being_counted(server, client, monkeypatch):
    monkeypatch.setattr("app.players.server._STREAM_SECONDS", 0.1)
    async with client.get(f"{server.address}live") as stream:
        assert "Warlord Vex" in await stream.text()
    assert server.pages == 0


class LoopOfWindows(asyncio.SelectorEventLoop):
    """Like the Proactor loop, it closes the listening socket when accepting fails."""

    def _accept_connection(self, protocol_factory, listener, *rest):
        try:
            super()._accept_connection(protocol_factory, listener, *rest)
        except OSError:
            self.remove_reader(listener)
            listener.close()


class AbortedOnce(socket.socket):
    has_failed = False

    def accept(self):
        if not self.has_failed:
            self.has_failed = True
            raise OSError(errno.EINVAL, "The specified network name is no longer available")
        return super().accept()


async def test_a_phone_that_gives_up_while_connecting_closes_nothing(client, table, monkeypatch):
    listener = AbortedOnce(fileno=socket.create_server(("127.0.0.1", 0)).detach())
    with monkeypatch.context() as windows:
        windows.setattr(asyncio, "new_event_loop", LoopOfWindows)
        windows.setattr(address, "listen", lambda *_, **__: listener)
        server = PlayersServer(project(table.journal), port=0)
    assert (await client.get(server.address)).ok and listener.has_failed
    server.stop()


def test_a_busy_port_gets_a_clear_message(server, table):
    port = urlsplit(server.address).port
    with pytest.raises(Refusal, match=f"port {port} is already in use"):
        PlayersServer(project(table.journal), port=port)
    scuffle("run", "pier", "--fight", "a.fight")
    result = scuffle("serve", "a.fight", "--port", port)
    assert (result.returncode, "already in use" in result.stderr) == (2, True)


def test_a_token_belongs_to_one_port_on_one_laptop(home):
    token = address.table_token(8420)
    assert len(token) == 22 and token == address.table_token(8420) != address.table_token(8421)
    (home / "page-secret").unlink()
    assert token != address.table_token(8420)


async def test_one_key_shares_the_fight_and_another_shows_a_whole_qr_code(client, monkeypatch):
    be_on(monkeypatch, posix("en0", "192.168.100.100"))
    async with playing(write(MAYA, VEX)) as gm:
        await gm.type("P")
        assert gm.app.sharing.address in gm.text
        async with listening(client, gm.app.sharing.address) as next_view:
            await next_view()
            await gm.type("\x1b\r")
            assert (await next_view())["headline"] == "Maya's turn"
        await gm.type("Pl")
        assert all(plain(row).strip() in gm.text for row in qr_spans(gm.app.sharing.address))
        await gm.type("x")
        assert "shared" not in gm.rows[0]


async def test_a_fight_with_a_damaged_step_can_be_shared(client):
    path = Path("a.fight")
    scuffle("run", write(MAYA, VEX), "--fight", path, stdin="damage maya 1\ndamage maya 2\n")
    path.write_bytes(path.read_bytes().replace(b"damage maya 1", b"damage maya 7"))
    async with playing("a.fight") as gm:
        await gm.type("P")
        assert gm.app.sharing.address, gm.text
        async with listening(client, gm.app.sharing.address) as next_view:
            assert (await next_view())["log"][-1]["text"] == "Maya takes 2 Stress"
