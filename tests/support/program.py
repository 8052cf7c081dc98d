"""Scuffle as it is called from a shell."""

import io
import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path
from unittest.mock import patch

from app import cli
from core.journal.store.journal import Journal

ROOT = Path(__file__).parents[2]
SCUFFLE = (sys.executable, "-P", "-m", "app")
# The source is not installed in .venv, so every process that a test starts is told where it is.
os.environ["PYTHONPATH"] = str(ROOT)
# Some containers set this, and compiling the source anew would double the time of each launch.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def scuffle(*arguments, stdin=""):
    """A call made in this process, which is many times quicker than starting another."""
    words, out, errors = list(map(str, arguments)), io.StringIO(), io.StringIO()
    typed = io.TextIOWrapper(io.BytesIO(stdin.encode()))
    with patch.multiple(sys, stdin=typed, stdout=out, stderr=errors):
        status = cli.main(words)
    return subprocess.CompletedProcess(words, status, out.getvalue(), errors.getvalue())


def launch(*arguments, stdin="", program=SCUFFLE):
    """A call made as another process."""
    command = [*program, *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", timeout=120)


def answers(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def kill_at_random(fight, seed):
    """Kills `scuffle run` amid a stream of steps. Gives how many it answered, and kept."""
    generator = random.Random(seed)
    before = steps_kept(fight)
    command = [*SCUFFLE, "run", "pier", "--json", "--fight", str(fight)]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    process.stdin.write(b"count kestrel Steps 1\n" * 400)
    process.stdin.flush()
    heard = b""
    # A third die while starting up or making the file, and the rest between any two instructions.
    if generator.random() < 1 / 3:
        time.sleep(generator.uniform(0.2, 0.8))
    else:
        heard = process.stdout.readline()
        time.sleep(generator.uniform(0, 0.1))
    process.kill()
    heard += process.stdout.read()
    process.wait()
    process.stdin.close()
    process.stdout.close()
    return heard.count(b'"ok": true'), steps_kept(fight) - before


def steps_kept(fight):
    if not fight.exists():
        return 0
    journal = Journal.resume(fight)
    journal.close()
    assert journal.fight.by_name()["Kestrel"].counters.get("Steps", 0) == journal.place.cursor
    return journal.place.cursor
