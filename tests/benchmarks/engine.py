"""The figures that need no terminal."""

import json
import time
from contextlib import closing
from pathlib import Path

import icepool

from core.attack.d20 import odds
from core.dice import distribution
from core.rules import harm
from tests.benchmarks.measuring import spread, timed
from tests.support.browser import CHROMIUM, chromium, serving
from tests.support.program import kill_at_random, launch
from tests.support.table import Table, write

_HEAVIEST = "foe adv vs-adv boost=a,b,c decrease=d,e,f exploit"


def _icepools_answer():
    d20 = icepool.d20.highest(2)
    lead = 4 + 3 @ icepool.d4 - 3 @ icepool.d4 + 3 @ icepool.d6 - d20 - 3
    outcome = icepool.map(lambda face, rest: 2 if face == 20 else int(face + rest >= 0), d20, lead)
    stress = icepool.map(
        lambda how, harm: (0, max(0, harm - 5), harm)[how], outcome, 4 @ icepool.d6
    )
    return float(stress.mean())


def exact_odds():
    """The heaviest ordinary plan, from the typed command to its answer. Goal: 5 ms uncached."""
    hero = {"name": "Hero", "side": "heroes", "gear": "net", "attacks": "Blow (+4 4d6)"}
    table = Table.of(hero, {"name": "Foe", "tier": 4, "stamina": 15, "armor": 5, "agility": 3})
    table.do("pick hero")
    assert abs(table.odds(_HEAVIEST)["stress"] - _icepools_answer()) < 1e-9

    def uncached():
        for cached in (odds._odds, odds._chances, odds._kept_d20, distribution._weigh):
            cached.cache_clear()
        harm.work_out.cache_clear()
        return timed(lambda: table.odds(_HEAVIEST))

    yield f"Scuffle {spread([uncached() for _ in range(200)])}"
    yield f"icepool {spread([timed(_icepools_answer) for _ in range(50)])}"


def forecast():
    """1,000 fights of four against four, whole process, on two cores. Goal: 5 s."""
    for name, stamina in (("short", 8), ("long", 15)):
        sheet = {"count": 4, "stamina": stamina, "agility": 2, "will": 2, "armor": 2, "drama": 1}
        heroes = {**sheet, "name": "Hero", "side": "heroes", "attacks": "Blast (+4 2d4)"}
        path = write(heroes, {**sheet, "name": "Foe", "attacks": "Maul (+4 5)"})
        arguments = ("forecast", path, "--seed", 1, "--cores", 2)
        times = [timed(lambda call=arguments: launch(*call).check_returncode()) for _ in range(5)]
        rounds = json.loads(launch(*arguments, "--json").stdout)["rounds"]
        mean = sum(int(length) * share for length, share in rounds.items())
        yield f"{name} fights (Stamina {stamina}, {mean:.1f} rounds on average) {spread(times)}"


_STAMP = """() => new MutationObserver(() => { window.changedAt = Date.now(); })
    .observe(document.getElementById("figures"), { childList: true, subtree: true })"""


def pages():
    """From a command to the last of 20 Chromium pages having it, through serve. Goal: 100 ms."""
    if not CHROMIUM:
        yield "skipped: needs chromium on the PATH"
        return
    table = Table.of(
        {"name": "Hero", "side": "heroes", "count": 8, "stamina": 999}, store="pages.fight"
    )
    with closing(table.session), serving("pages.fight") as address, chromium() as browser:
        tabs = [browser.new_page() for _ in range(20)]
        for tab in tabs:
            tab.goto(address)
            tab.evaluate(_STAMP)
        samples = []
        for _ in range(40):
            time.sleep(0.3)
            start = time.time()
            table.do("damage hero1 1")
            time.sleep(0.7)
            arrivals = [tab.evaluate("window.changedAt") / 1000 - start for tab in tabs]
            assert min(arrivals) > -0.002, "a page missed the step"
            samples.append(max(arrivals))
    yield f"20 pages {spread(samples)}"


def kills():
    """200 kill -9s at random moments. Goal: every answered step is there, and the file opens."""
    results = [kill_at_random(Path(f"killed-{seed // 10}.fight"), seed) for seed in range(200)]
    lost = sum(max(0, answered - kept) for answered, kept in results)
    answered = sum(answered for answered, _ in results)
    yield f"{len(results)} kills, {answered:,} steps answered, {lost} lost"
