"""The screen's figures, each beside its floor or its baseline in the same run."""

import time
from collections import defaultdict
from pathlib import Path

import yaml

from tests.benchmarks.measuring import (
    FLOOR,
    against,
    cpu_seconds,
    encounter,
    installed_from_git,
    key_to_paint,
    launch,
    long_fight,
    named_encounter,
    peak_megabytes,
    spread,
)
from tests.support.table import write

_ESCAPE = "\x1b[27u"  # spelled out, so that the wait for the rest of a sequence is not timed
_TURN = [
    ("\r", "a step"),
    ("j", "selecting"),
    ("a", "opening the attack dialog"),
    ("1", "a digit, with new odds"),
    ("7", "a digit, with new odds"),
    ("\r", "a step that closes a dialog"),
    ("u", "a step"),
    ("U", "a step"),
    ("d", "opening the damage box"),
    ("8", "a letter, with a preview"),
    (_ESCAPE, "closing a dialog"),
    ("e", "opening a form"),
    (_ESCAPE, "closing a dialog"),
    ("c", "opening a list"),
    (_ESCAPE, "closing a dialog"),
    (" ", "a step"),
]
_ON_THE_TRACK = [(" ", "asking for AP"), ("1", "spending AP"), ("u", "undo"), ("U", "redo")]
_TRACK_WIDTH = 46


def _beside_the_floor(app, floor, keys, turns, combatants):
    """The floor's key goes between every two of Scuffle's, so that both meet the same load."""
    samples, base = defaultdict(list), []
    for _ in range(turns):
        for place, (key, kind) in enumerate(keys):
            if place % 2 == 0:
                base.append(key_to_paint(floor, "j"))
            samples[kind].append(key_to_paint(app, key))
    yield f"{combatants} combatants, {'the floor':28} {spread(base)}"
    for kind, times in samples.items():
        yield f"{combatants} combatants, {kind:28} {against(times, base)}"


def keys():
    """Key to finished paint, journal commit included. Goals: dialogs 1.5x the floor; all, 2x."""
    for combatants in (20, 200):
        with (
            launch(combatants, program=FLOOR)[0] as floor,
            launch(named_encounter(combatants), "--new")[0] as app,
        ):
            yield from _beside_the_floor(app, floor, _TURN, 12, combatants)


def answering():
    """The same keys, among 200 who each have two powers that answer. Goal: 2x the floor."""
    powers = ["Thorns when attacked 1 damage to attacker", "Brace when turn starts temp 1"]
    path = named_encounter(200)
    encounter = yaml.safe_load(Path(path).read_text())
    write(
        *({**one, "powers": powers} for one in encounter.pop("combatants")), path=path, **encounter
    )
    with launch(200, program=FLOOR)[0] as floor, launch(path, "--new")[0] as app:
        yield from _beside_the_floor(app, floor, _TURN, 12, 200)


def track():
    """Undo and redo on the track, where every row moves. Goal: 1.5x a floor of short rows."""
    for combatants in (20, 200):
        with (
            launch(combatants, _TRACK_WIDTH, program=FLOOR)[0] as floor,
            launch(named_encounter(combatants, order="track"), "--new")[0] as app,
        ):
            yield from _beside_the_floor(app, floor, _ON_THE_TRACK, 24, combatants)


def installed():
    """Launch into a fight, installed from a git URL. Goal: 1.6x the floor. Downloads packages."""
    programs, alone = installed_from_git(), {"PYTHONPATH": ""}
    calls = {
        "the floor": lambda: launch(20, program=(programs / "python", FLOOR[1]), env=alone),
        "a new fight of 20": lambda: launch(
            encounter(20), "--new", program=[programs / "scuffle"], env=alone
        ),
        "pier": lambda: launch("pier", "--new", program=[programs / "scuffle"], env=alone),
    }
    samples = _launch_in_turn(calls)
    for name, times in samples.items():
        yield f"{name:29} {against(times, samples['the floor'])} the floor"


def _launch_in_turn(calls):
    samples = defaultdict(list)
    for _ in range(9):
        for name, call in calls.items():
            terminal, seconds = call()
            with terminal:
                samples[name].append(seconds)
    return samples


def launching():
    """Launch to first usable screen. Goals: 1.6x the floor; resuming, 1.5x a new fight."""
    calls = {
        "the floor": lambda: launch(20, program=FLOOR),
        "the start screen": lambda: launch(marker=b"quit"),
        "a new fight of 20": lambda: launch(encounter(20), "--new"),
        "resuming 10,000 steps of 20": lambda: launch(long_fight(20, 10_000)),
        "a new fight of 200": lambda: launch(encounter(200), "--new"),
        "resuming 10,000 steps of 200": lambda: launch(long_fight(200, 10_000)),
    }
    samples = _launch_in_turn(calls)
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
