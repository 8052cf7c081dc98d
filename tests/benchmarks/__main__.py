"""Runs the benchmarks that are named, or all of them. Linux only: it reads /proc."""

import compileall
import os
import platform
import sys
import tempfile
from contextlib import chdir

from tests.benchmarks import amending, bestiaries, engine, forecasting, pools, screen
from tests.support.program import ROOT

BENCHMARKS = {
    benchmark.__name__: benchmark
    for benchmark in (
        *(screen.keys, screen.track, screen.answering, screen.launching, screen.installed),
        *(screen.depth, screen.resting, bestiaries.bestiaries),
        *(engine.exact_odds, pools.pool_odds, engine.forecast, engine.pages, engine.kills),
        *(forecasting.forecast_speed, forecasting.forecast_examples, forecasting.forecast_screen),
        *(amending.amending, amending.amending_far_back, amending.branches),
    )
}


def main(names):
    if unknown := set(names) - set(BENCHMARKS):
        sys.exit(f"no benchmark is called {min(unknown)}; choose from {', '.join(BENCHMARKS)}")
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}")
    for package in ("app", "core"):  # as an install does, and as the floor's libraries are
        compileall.compile_dir(ROOT / package, quiet=1)
    # Beside the project, since the system's temporary folder may be in memory.
    with tempfile.TemporaryDirectory(dir=ROOT, prefix=".benchmark-") as folder, chdir(folder):
        os.environ["SCUFFLE_HOME"] = folder
        for name in names or BENCHMARKS:
            print(f"\n{name}: {BENCHMARKS[name].__doc__}")
            for line in BENCHMARKS[name]():
                print(f"  {line}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
