"""The screen's figures, each beside its floor or its baseline in the same run."""

import time
from collections import defaultdict

from tests.benchmarks.measuring import (
    FLOOR,
    against,
    cpu_seconds,
    encounter,
    key_to_paint,
    launch,
    long_fight,
    peak_megabytes,
    spread,
)

_TURN = [
    ("\r", "a step"),
    ("j", "selecting"),
    ("a", "opening the attack dialog"),
    ("1", "a digit, with new odds"),
    ("7", "a digit, with new odds"),
    ("\r", "a step that closes a dialog"),
    ("u", "a step"),
    ("U", "a step"),
    (" ", "a step"),
]


def keys():
    """Key to finished paint, journal commit included. Goal: a median of at most 2x the floor."""
    for combatants in (20, 200):
        samples, base = defaultdict(list), []
        with (
            launch(combatants, program=FLOOR)[0] as floor,
            launch(encounter(combatants), "--new")[0] as app,
        ):
            for _ in range(18):
                base += [key_to_paint(floor, "j") for _ in range(3)]
                for key, kind in _TURN:
                    samples[kind].append(key_to_paint(app, key))
        samples["all of the above"] = [sample for kind in list(samples.values()) for sample in kind]
        yield f"{combatants} combatants, {'the floor':28} {spread(base)}"
        for kind, times in samples.items():
            yield f"{combatants} combatants, {kind:28} {against(times, base)}"


def launching():
    """Launch to first usable screen. Goals: 2x the floor; resuming, 1.5x a new fight."""
    calls = {
        "the floor": lambda: launch(20, program=FLOOR),
        "the start screen": lambda: launch(marker=b"quit"),
        "a new fight of 20": lambda: launch(encounter(20), "--new"),
        "resuming 10,000 steps of 20": lambda: launch(long_fight(20, 10_000)),
        "a new fight of 200": lambda: launch(encounter(200), "--new"),
        "resuming 10,000 steps of 200": lambda: launch(long_fight(200, 10_000)),
    }
    samples = defaultdict(list)
    for _ in range(9):
        for name, call in calls.items():
            terminal, seconds = call()
            with terminal:
                samples[name].append(seconds)
    for name, times in samples.items():
        base = f"a new fight of {name.split()[-1]}" if "resuming" in name else "the floor"
        yield f"{name:29} {against(times, samples[base])} {base}"


def depth():
    """A step at step 10,000 against step 10, key to paint. Goal: 1.2x."""
    with launch(long_fight(20, 10))[0] as early, launch(long_fight(20, 10_000))[0] as late:
        samples = {early: [], late: []}
        for _ in range(25):
            for terminal, times in samples.items():
                times += [key_to_paint(terminal, " "), key_to_paint(terminal, "\r")]
                for _ in range(2):
                    key_to_paint(terminal, "u")
    yield f"at step 10     {spread(samples[early])}"
    yield f"at step 10,000 {against(samples[late], samples[early])}"


def resting():
    """Memory with 200 combatants and 10,000 steps, then idling. Goals: 120 MB; no paint, 1%."""
    with launch(long_fight(200, 10_000))[0] as app:
        for key in (" ", "\r", "a", "\r", *["\x1b[5~"] * 30, "H", "\x1b[H", "\x1b", "u", "u", "u"):
            key_to_paint(app, key)
        while app.read_bytes(2):
            pass
        yield f"peak memory, history included: {peak_megabytes(app.process):.0f} MB"
        for where, key in (("the fight screen", ""), ("an open dialog", "d")):
            if key:
                key_to_paint(app, key)
            before, start = cpu_seconds(app.process), time.monotonic()
            painted = len(app.read_bytes(20))
            share = (cpu_seconds(app.process) - before) / (time.monotonic() - start)
            yield f"idle for 20 s on {where}: {painted} bytes painted, {share:.2%} of a core"
