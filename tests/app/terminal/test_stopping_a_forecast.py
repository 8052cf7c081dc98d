"""However a forecast is stopped, it stops at once and leaves no process behind.

These fights would take hours, so a test that ends at all has shown that they were cut short.
"""

import json
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from threading import Event, Timer

import pytest

from core.forecast.runner import run_forecast
from core.forecast.workers import in_processes
from tests.support.program import launch
from tests.support.table import MAYA, VEX, Table, write
from tests.support.terminal import Terminal

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

CROWD = [{**one, "count": 50, "stamina": 100_000} for one in (MAYA, VEX)]
# Windows and macOS start their workers afresh, and Linux forks them.
START_METHODS = pytest.mark.parametrize("method", ["fork", "spawn"])


def program(method="spawn"):
    """Scuffle on two cores, with no limit on rounds, so that no crowded fight ends by itself."""
    Path("endless.py").write_text(
        "import multiprocessing, os, sys\n"
        "from app.cli import main\n"
        "from core.forecast import playout\n"
        "playout.MOST_ROUNDS = 10**9\n"
        "if __name__ == '__main__':\n"
        "    os.cpu_count = lambda: 2\n"
        f"    context = multiprocessing.get_context({method!r})\n"
        "    multiprocessing.get_context = lambda _: context\n"
        "    sys.exit(main())\n"
    )
    return sys.executable, "endless.py"


def workers_of(terminal):
    """The living processes of the terminal's session, but for Scuffle and Python's own tracker."""
    found = []
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            state, _, _, session, *_ = (folder / "stat").read_text().rpartition(")")[2].split()
            if (
                int(session) == terminal.process.pid != int(folder.name)
                and state != "Z"
                and b"resource_tracker" not in (folder / "cmdline").read_bytes()
            ):
                found.append(int(folder.name))
    return found


def wait_for_workers(terminal):
    """Until both have started the thread that watches their parent."""
    terminal.wait_until(
        lambda: [len(os.listdir(f"/proc/{pid}/task")) for pid in workers_of(terminal)] == [2, 2]  # noqa: PTH208
    )
    return workers_of(terminal)


@pytest.mark.parametrize("stop", ["\x1b", "\x11", signal.SIGTERM, signal.SIGHUP])
def test_the_forecast_of_a_crowd_stops_with_its_dialog_or_with_scuffle(stop):
    with Terminal(write(*CROWD), program=program()) as terminal:
        terminal.wait_for("? help")
        terminal.send("f")
        wait_for_workers(terminal)
        if isinstance(stop, str):
            terminal.send(stop)
        else:
            terminal.process.send_signal(stop)
        terminal.wait_until(lambda: not workers_of(terminal))
        if stop == "\x1b":
            terminal.send("q")
        assert terminal.wait_for_exit() == (129 if stop == signal.SIGHUP else 0)


@START_METHODS
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_worker_outlives_scuffle_forecast(method, stop):
    # A closing terminal would end the workers by itself, unless they ignore its signal.
    with Terminal("forecast", write(*CROWD), program=["nohup", *program(method)]) as terminal:
        wait_for_workers(terminal)
        terminal.process.send_signal(stop)
        assert terminal.wait_for_exit() == (130 if stop == signal.SIGINT else -stop)
        terminal.wait_until(lambda: not workers_of(terminal))
    assert Path("nohup.out").read_text() == ""


@START_METHODS
def test_the_fights_of_a_dead_worker_are_played_by_another(method):
    arguments = "forecast", write(MAYA, VEX), "--json", "--seed", 1, "--fights", 600
    with Terminal(*arguments, program=program(method)) as terminal:
        terminal.wait_for("% played")
        os.kill(workers_of(terminal)[0], signal.SIGKILL)
        assert terminal.wait_for_exit() == 0
        terminal.wait_until(lambda: terminal.raw.endswith(b"}\r\n"))
    answer = json.loads(terminal.raw[terminal.raw.index(b"{") :])
    assert answer == json.loads(launch(*arguments).stdout)


@START_METHODS
def test_the_death_of_every_worker_is_said(method):
    with Terminal("forecast", write(*CROWD), program=program(method)) as terminal:
        for worker in wait_for_workers(terminal):
            os.kill(worker, signal.SIGKILL)
        assert terminal.wait_for_exit() == 2
        terminal.wait_for("stopped from outside")


def test_on_one_core_it_stops_in_mid_fight():
    cancelled = Event()
    growing = run_forecast(Table.of(*CROWD).fight, 1000, 1, cores=1, cancelled=cancelled)
    Timer(0.1, cancelled.set).start()
    assert list(growing) == []


def test_a_fault_in_a_worker_reaches_the_caller():
    with pytest.raises(ValueError, match="nine"):
        list(in_processes(int, ["8", "nine"], 2, may_fork=False, check=lambda: None))
