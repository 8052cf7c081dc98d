"""Importing monsters, and having thousands of them in the roster."""

import json
import time
from pathlib import Path

from tests.benchmarks.measuring import FLOOR, against, key_to_paint, launch, spread
from tests.support import program
from tests.support.bestiaries import as_5e_bits
from tests.support.table import write


def _bestiary(monsters):
    letters = str.maketrans("0123456789", "aeioulmnrs")
    names = (f"Wyrm of {str(number).translate(letters).title()}" for number in range(monsters))
    Path("bestiary.json").write_text(json.dumps([*map(as_5e_bits, names)]))
    return "bestiary.json"


def _launches(fight):
    samples = []
    for _ in range(7):
        terminal, seconds = launch(fight, "--new")
        with terminal:
            samples.append(seconds)
    return samples


def bestiaries():
    """Goals: 350 monsters in 2 s; a roster of 3,000 adds nothing to a launch, and is searched."""
    file, samples = _bestiary(350), []
    for _ in range(5):
        start = time.perf_counter()
        assert program.launch("import", file).returncode == 0
        samples.append(time.perf_counter() - start)
    yield f"importing 350, as a whole process  {spread(samples)}"

    fight = write({"name": "Aria", "side": "heroes", "hp": 9, "initiative": 9}, rules="d20")
    without = _launches(fight)
    assert program.launch("import", _bestiary(3000), "--roster").returncode == 0
    yield f"a launch with 3,000 in the roster  {against(_launches(fight), without)} one without"
    with launch(20, program=FLOOR)[0] as floor, launch(fight, "--new")[0] as app:
        yield f"opening their list the first time  {key_to_paint(app, 'n') * 1000:.0f} ms"
        base, typed = [], []
        for key in "of lm\x7f\x7f\x7f\x7f\x7f" * 3:
            base.append(key_to_paint(floor, "j"))
            typed.append(key_to_paint(app, key))
        yield f"a letter of the search             {against(typed, base)} the floor"
