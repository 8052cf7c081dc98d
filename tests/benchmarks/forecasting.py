"""The forecast's speed, beside that of release 1.0.0."""

import io
import json
import os
import subprocess
import sys
import tarfile
import time
from contextlib import ExitStack
from pathlib import Path

from core.files.disk import examples
from tests.benchmarks.measuring import launch, spread
from tests.support.program import ROOT
from tests.support.table import write

RELEASE = "e0c79cd"
_CLOCK = Path(__file__).with_name("forecast_clock.py")
_INSTALMENTS = 10


def _released():
    folder = Path("released").resolve()
    if not folder.exists():
        archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True)
        archive.check_returncode()
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as tar:
            tar.extractall(folder, filter="data")
    return folder


def _play(path, fights, *trees):
    """The trees take turns, so that whatever else the machine is doing falls on all alike."""
    with ExitStack() as stack:
        clocks = [
            stack.enter_context(
                subprocess.Popen(
                    [sys.executable, "-P", _CLOCK, path, str(fights)],
                    env={**os.environ, "PYTHONPATH": str(tree)},
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    text=True,
                )
            )
            for tree in trees
        ]
        for instalment in range(1, _INSTALMENTS + 1):
            answers = []
            for clock in clocks:
                print(fights * instalment // _INSTALMENTS, file=clock.stdin, flush=True)
                answers.append(json.loads(clock.stdout.readline()))
    return answers


def _cast(a_side, *, alike=True):
    sheet = {"stamina": 15, "agility": 2, "will": 2, "armor": 2, "drama": 1}
    hero = {**sheet, "name": "Hero", "side": "heroes", "attacks": "Blast (+4 2d4)"}
    foe = {**sheet, "name": "Foe", "attacks": "Maul (+4 5)"}
    if alike:
        return [{**one, "count": a_side} for one in (hero, foe)]
    return [
        {**one, "name": f"{one['name']} {n + 1}", "agility": n % 5, "armor": n // 5 % 3, "might": n}
        | {"attacks": [one["attacks"], "unarmed (+0 1)"]}
        for one in (hero, foe)
        for n in range(a_side)
    ]


def _race(label, cast, fights, **setup):
    then, now = _play(write(*cast, **setup), fights, _released(), ROOT)
    assert all(then[key] == now[key] for key in ("wins", "rounds", "out")), "other fights"
    each = [f"{answer['seconds'] / fights * 1000:.1f} ms" for answer in (then, now)]
    return f"{label}: {each[0]} a fight, now {each[1]}: {then['seconds'] / now['seconds']:.1f}x"


def forecast_speed():
    """CPU time for the same fights as the release, from cold. Goals: 3x for four, 10x for 50."""
    yield _race("4 against 4, 1,000 fights", _cast(4), 1000)
    yield _race("4 against 4 on the track, 300 fights", _cast(4), 300, order="track")
    yield _race("50 against 50, 20 fights", _cast(50), 20)
    yield _race("50 against 50, no two alike, 10 fights", _cast(50, alike=False), 10)


def forecast_examples():
    """CPU time of the examples that the release cannot play, over 200 fights from cold."""
    for name in ("zero-hour", "wolf-ford"):
        (now,) = _play(examples()[name], 200, ROOT)
        yield f"{name}: {now['seconds'] / 200 * 1000:.1f} ms a fight"


def _seconds_until(terminal, key, marker):
    start, seen = time.perf_counter(), b""
    terminal.send(key)
    while marker not in seen:
        assert time.perf_counter() < start + 30, f"{marker} never came"
        seen += terminal.read_bytes(1)
    return time.perf_counter() - start


def forecast_screen():
    """From f to the first figures, and from Escape to the fight. Goal: 1 s, and at once."""
    for label, file in (("pier", "pier"), ("zero-hour", "zero-hour"), ("50 against 50", None)):
        firsts, stops = [], []
        for _ in range(3):
            terminal, _ = launch(file or write(*_cast(50)), "--new")
            with terminal:
                firsts.append(_seconds_until(terminal, "f", b"Who wins"))
                stops.append(_seconds_until(terminal, "\x1b", b" help"))
        yield f"{label}: first {spread(firsts)}; Escape {spread(stops)}"
