"""The GM's control of the players' page, from one fight and one evening to the next."""

import asyncio
import re
import socket
import sys
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit
from urllib.request import urlopen

import aiohttp
import pytest

from app.players import networks
from app.players.sharing import keep_choices, load_choices
from tests.support.adapters import be_on, posix
from tests.support.program import ROOT, scuffle
from tests.support.qr import picture_of, scanned
from tests.support.screen import playing
from tests.support.streams import listening
from tests.support.table import MAYA, VEX, write
from tests.support.terminal import Terminal

HOME, CAFE = posix("en0", "192.168.7.20"), posix("en0", "10.4.0.77")
VM = posix("bridge100", "192.168.64.1")
# Scuffle as a program, with the same made-up adapters and likewise kept to loopback.
AT_HOME = (
    sys.executable,
    "-c",
    "import sys, pytest, app.cli; from tests.support.adapters import be_on, posix;"
    "be_on(pytest.MonkeyPatch(), posix('en0', '192.168.7.20'), posix('bridge100', '192.168.64.1'));"
    "sys.exit(app.cli.main())",
)


@pytest.fixture(autouse=True)
def at_home(monkeypatch):
    be_on(monkeypatch, VM, HOME)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))


@pytest.fixture
def first():
    return write({**MAYA, "gear": ["sonic trap"]}, VEX, path="first.yaml", name="The first")


@pytest.fixture
def second():
    return write(MAYA, "Doctor Null", path="second.yaml", name="The second")


@pytest.fixture
async def client():
    async with aiohttp.ClientSession() as client:
        yield client


async def fetched(client, url):
    """The page's text, or None if there is none. It is always asked for over loopback."""
    try:
        async with client.get(re.sub(r"//[\d.]+", "//127.0.0.1", url)) as answer:
            return await answer.text() if answer.ok else None
    except aiohttp.ClientConnectionError:
        return None


async def until(gm, text):
    async with asyncio.timeout(30):
        while text not in gm.prose:
            await gm.pilot.pause(0.05)


async def open_another(gm, file):
    await gm.type("O")
    gm.app.open_file(str(file))
    await gm.pilot.pause()


async def test_the_title_bar_says_who_can_see_it_and_counts_the_pages(client, first):
    async with playing(first, size=(120, 40)) as gm:
        assert "shared" not in gm.rows[0]
        await gm.type("P\x1b")
        assert "shared: laptop, 0 pages" in gm.rows[0]
        url = gm.app.sharing.address
        async with listening(client, url), listening(client, url):
            await until(gm, "shared: laptop, 2 pages")
        await until(gm, "shared: laptop, 0 pages")
        await gm.type("Pl\x1b")
        assert "shared: room, 0 pages" in gm.rows[0]


async def test_one_key_stops_it_and_it_stays_stopped(client, first):
    async with playing(first) as gm:
        await gm.type("Pl\x1b")
        url = gm.app.sharing.address
        await gm.pilot.press("ctrl+x")
        assert "shared" not in gm.rows[0] and await fetched(client, url) is None
    async with playing(first) as gm:
        assert not gm.app.sharing.address
        await gm.type("P")
        assert "shared: laptop" in gm.rows[0]


async def test_sharing_resumes_with_its_fight_and_with_no_other(client, first, second):
    async with playing(first) as gm:
        await gm.type("P")
        url = gm.app.sharing.address
    async with playing(second) as gm:
        assert await fetched(client, url) is None
    async with playing(first) as gm:
        assert "shared: laptop" in gm.rows[0] and gm.app.sharing.address == url
        await gm.type("\r")
        assert "Maya's turn" in await fetched(client, url)
    async with playing(first, new=True) as gm:
        assert not gm.app.sharing.address


async def test_the_page_stays_on_its_fight_until_another_is_shared(client, first, second):
    async with playing(first) as gm:
        await gm.type("P\x1b")
        url = gm.app.sharing.address
        await open_another(gm, second)
        await gm.type("\rP")
        assert "other fight shared" in gm.rows[0] and "another fight: The first" in gm.prose
        assert "Doctor Null" not in await fetched(client, url)
        await gm.type("\x1b")
        await open_another(gm, first)
        await gm.type("\r")
        assert "Maya's turn" in await fetched(client, url)
        await open_another(gm, second)
        await gm.type("Ps")
        assert "Doctor Null" in await fetched(client, url)
    async with playing(second) as gm:
        assert gm.app.sharing.address == url


async def test_after_a_quit_one_key_shows_the_room_the_next_encounter(client, first, second):
    async with playing(first) as gm:
        await gm.type("Pl")
        url = gm.app.sharing.address
    async with playing(second) as gm:
        assert "The players' page is waiting: P shows this fight" in gm.prose
        assert await fetched(client, url) is None
        await gm.type("P")
        assert gm.app.sharing.address == url and "Doctor Null" in await fetched(client, url)
        await gm.type("\x1b")
        assert "is waiting" not in gm.prose


async def test_after_a_finished_fight_one_key_shows_the_next(client, first, second):
    async with playing(first) as gm:
        await gm.type("P\x1b")
        gm.table.do("finish")
        await open_another(gm, second)
        assert "The players' page is waiting: P shows this fight" in gm.prose
        await gm.type("P")
        assert "Doctor Null" in await fetched(client, gm.app.sharing.address)


async def test_watch_shows_no_fight_that_was_only_opened(first, second):
    async with playing(second) as gm:
        await gm.type("d1\r")
    assert "no fight has begun or been shared" in scuffle("watch", "--once").stderr
    async with playing(first) as gm:
        await gm.type("\r")
    async with playing(second) as gm:
        await gm.type("d1\r")
        assert "The first" in scuffle("watch", "--once").stdout
        await gm.type("P")
        assert "The second" in scuffle("watch", "--once").stdout


async def test_a_new_address_ends_the_old_one_and_then_lasts(client, first):
    async with playing(first) as gm:
        await gm.type("P")
        old = gm.app.sharing.address
        await gm.type("n\r")
        assert gm.app.sharing.address == old
        await gm.type("ny")
        new = gm.app.sharing.address
        assert new in gm.text and await fetched(client, new) and not await fetched(client, old)
    async with playing(first) as gm:
        assert gm.app.sharing.address == new


async def test_the_room_is_reopened_only_on_the_same_network(monkeypatch, first):
    async with playing(first) as gm:
        await gm.type("Pl")
        url = gm.app.sharing.address
        assert "//192.168.7.20:" in url
    async with playing(first) as gm:
        assert gm.app.sharing.address == url and "again?" not in gm.text
    be_on(monkeypatch, VM, CAFE)
    async with playing(first) as gm:
        assert "Open it to the room again?" in gm.text and not gm.app.sharing.lan
        await gm.type("l")
        assert "//10.4.0.77:" in gm.app.sharing.address
    be_on(monkeypatch)
    async with playing(first) as gm:
        await gm.type("\r")
        assert "shared: laptop" in gm.rows[0] and not load_choices().room


async def test_it_leaves_the_room_when_the_laptop_does(monkeypatch, first):
    monkeypatch.setattr(networks, "_SECONDS_BETWEEN_CHECKS", 0)
    async with playing(first) as gm:
        await gm.type("Pl\x1b")
        be_on(monkeypatch, VM, CAFE)
        await until(gm, "The network has changed")
        assert "shared: laptop" in gm.rows[0]
        be_on(monkeypatch, VM, HOME)
        await until(gm, "shared: room")


def test_serve_leaves_the_room_when_the_laptop_does(first):
    travelling = (
        sys.executable,
        "-c",
        "import sys, pathlib, ifaddr, pytest, app.cli, app.players.networks as networks;"
        "from tests.support.adapters import be_on, posix; be_on(pytest.MonkeyPatch());"
        "ifaddr.get_adapters = lambda: [posix('en0', pathlib.Path('where').read_text())];"
        "networks._SECONDS_BETWEEN_CHECKS = 0; sys.exit(app.cli.main())",
    )

    def go_to(host):
        Path("next").write_text(host)
        Path("next").replace("where")

    scuffle("run", first, "--fight", "a.fight")
    go_to("192.168.7.20")
    with Terminal("serve", "a.fight", "--lan", program=travelling, size=(200, 40)) as served:
        served.wait_for("Ctrl+C stops")
        url = re.sub(r"//[\d.]+", "//127.0.0.1", served.screen.display[0].strip())
        go_to("10.4.0.77")
        served.wait_for("on this laptop only")
        with urlopen(f"{url}join") as page:
            assert url in page.read().decode()
        go_to("192.168.7.20")
        served.wait_for("The room's network is back")


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has one loopback address")
@pytest.mark.parametrize(("visitor", "is_hinted"), [("127.0.0.1", True), ("127.0.0.2", False)])
async def test_the_firewall_is_named_if_only_the_laptop_has_opened_the_page(
    monkeypatch, first, visitor, is_hinted
):
    async with playing(first) as gm:
        await gm.type("Pl\x1b")
        connector = aiohttp.TCPConnector(local_addr=(visitor, 0))
        async with aiohttp.ClientSession(connector=connector) as client:
            assert await fetched(client, gm.app.sharing.address)
        monkeypatch.setattr(networks, "sys", SimpleNamespace(platform="win32"))
        monkeypatch.setattr(networks, "_SECONDS_BETWEEN_CHECKS", 0)
        monkeypatch.setattr(networks, "_SECONDS_FOR_A_PHONE_TO_COME", 0)
        if is_hinted:
            await until(gm, "allow Python in Windows Firewall")
        gm.app.sharing.tend()
        assert gm.app.sharing.news == []  # it is said once, if at all


async def test_the_gm_can_choose_another_network_and_it_is_remembered(first):
    async with playing(first) as gm:
        await gm.type("Pla")
        assert "bridge100" in gm.text
        await gm.type("2")
        assert "http://192.168.64.1:" in gm.text
    async with playing(first) as gm:
        assert "//192.168.64.1:" in gm.app.sharing.address


async def test_with_no_network_the_page_stays_up_for_this_laptop(client, monkeypatch, first):
    be_on(monkeypatch)
    async with playing(first) as gm:
        await gm.type("Pl")
        assert "on no network" in gm.prose and await fetched(client, gm.app.sharing.address)


async def test_gear_is_named_once_the_gm_says_so_on_the_page_and_in_watch(client, first):
    async with playing(first) as gm:
        await gm.type("P")
        assert "sonic trap" not in await fetched(client, gm.app.sharing.address)
        assert "sonic trap" not in scuffle("watch", "--once").stdout
        assert "sonic trap" in scuffle("watch", "--once", "--gear").stdout
        await gm.type("g")
        assert "sonic trap" in await fetched(client, gm.app.sharing.address)
        assert "sonic trap" in scuffle("watch", "--once").stdout
        await gm.type("g")
        assert "sonic trap" not in await fetched(client, gm.app.sharing.address)


def test_a_running_watch_follows_the_gms_switch(first):
    scuffle("run", first, "--fight", "a.fight")
    with Terminal("watch", "a.fight") as players:
        players.wait_for("gear: 1")
        assert "sonic trap" not in players.text
        keep_choices(name_kit=True)
        players.wait_for("gear: sonic trap")


async def test_a_busy_port_is_named_and_the_usual_one_is_tried_again_next_time(first):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        keep_choices(port=port)
        async with playing(first) as gm:
            await gm.type("P\x1b")
            assert f"Port {port} is busy" in gm.prose
    async with playing(first) as gm:
        assert urlsplit(gm.app.sharing.address).port == port


@pytest.mark.parametrize("text", ["", "[1]", '{"port": 99999}', "\udcff"])
async def test_damaged_choices_share_nothing_and_are_replaced(home, first, text):
    home.mkdir()
    for name in ("sharing.json", "page-secret"):
        (home / name).write_text(text, errors="surrogateescape")
    async with playing(first) as gm:
        assert not gm.app.sharing.address
        await gm.type("P")
        url = gm.app.sharing.address
    async with playing(first) as gm:
        assert gm.app.sharing.address == url


async def test_choices_that_cannot_be_kept_are_said_to_be_so(home, first):
    (home / "sharing.json").mkdir(parents=True)
    async with playing(first) as gm:
        await gm.type("P\x1b")
        assert "not kept for next time" in gm.prose and "shared: laptop" in gm.rows[0]


def scans_as(screen):
    """With no line spacing, and with gaps such as Terminal.app leaves."""
    return [scanned(picture_of(screen, gap)) for gap in (0, 2, 3)]


def test_the_qr_code_scans_as_the_screen_draws_it(first):
    with Terminal(first, program=AT_HOME) as gm:
        gm.wait_for("Maya")
        gm.send("Pl")
        gm.wait_for("another network")
        gm.wait_for("─ esc closes")  # once the dialog has grown, and has no more to scroll to
        assert scans_as(gm.screen) == [re.findall(r"http://192.168.7.20\S+/", gm.text)] * 3


def test_serve_names_its_fight_and_its_qr_code_scans(first, home):
    scuffle("run", first, "--fight", home / "fights" / "a.fight", stdin="pick maya")
    with Terminal("serve", "--lan", program=AT_HOME, size=(200, 30)) as served:
        served.wait_for("Ctrl+C stops")
        assert re.search(r"Showing The first, from \S+a.fight", served.text)
        assert "For phones on bridge100, use --host 192.168.64.1" in served.text
        assert scans_as(served.screen) == [[served.screen.display[0].strip()]] * 3


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--lan", "--host", "192.168.64.1"], "http://192.168.64.1:"),
        (["--lan", "--host", "10.1.1.1"], "it has 192.168.7.20 and 192.168.64.1"),
        (["--host", "192.168.64.1"], "it needs --lan"),
    ],
)
def test_serve_takes_only_an_address_that_this_machine_has(first, options, said):
    scuffle("run", first, "--fight", "a.fight")
    with Terminal("serve", "a.fight", *options, program=AT_HOME, size=(200, 30)) as served:
        served.wait_for(said)
        assert said in served.text


async def test_open_pages_are_told_that_sharing_has_stopped(client, first):
    async with playing(first) as gm:
        await gm.type("P")
        async with client.get(f"{gm.app.sharing.address}live") as stream:
            await gm.type("x")
            assert "event: stopped" in await stream.text()


async def test_an_ended_address_says_to_ask_for_the_new_one(client, first):
    async with playing(first) as gm:
        await gm.type("P")
        old = gm.app.sharing.address
        await gm.type("ny")
        assert "Ask the GM for the new one" in await (await client.get(old)).text()


async def test_the_command_for_a_second_terminal_names_the_shared_fight(first):
    async with playing(first, size=(250, 40)) as gm:
        await gm.type("P")
        assert "scuffle watch" in gm.prose
        assert gm.app.desk.session.journal.path.name in re.sub(r"[│\s]", "", gm.prose)


async def test_the_start_screen_says_that_a_fight_is_shared_and_can_stop_it(client, first):
    async with playing(first) as gm:
        await gm.type("P\x1bO")
        url = gm.app.sharing.address
        assert "a fight is still shared: laptop" in gm.rows[0] and "stop sharing" in gm.prose
        await gm.pilot.press("ctrl+x")
        assert "shared" not in gm.rows[0] and await fetched(client, url) is None
