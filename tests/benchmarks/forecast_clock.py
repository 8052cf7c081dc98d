"""Plays a forecast in instalments, under whichever Scuffle is on the path, and gives its CPU time.

It reads how many fights should have been played by now, and answers with one line of JSON.
"""

import json
import sys
import time
from pathlib import Path

import core
from core.dice.rolling import dice_from
from core.forecast.report import forecast_json
from core.forecast.runner import run_forecast

if Path(core.__file__).with_name("moves").exists():  # where release 1.0.0 had them
    from core.moves.opening import open_fight
    from core.storage.encounter_reader import read_encounter
else:
    from core.files.encounters.reader import read_encounter
    from core.rules.opening import open_fight

fight = open_fight(read_encounter(Path(sys.argv[1])), dice_from("1")).fight
growing = run_forecast(fight, int(sys.argv[2]), 1, cores=1, roll_initiative=True)
played, seconds = 0, 0.0
for line in sys.stdin:
    start = time.process_time()
    while played < int(line):
        forecast = next(growing)
        played = forecast.tallies[0].fights
    seconds += time.process_time() - start
    print(json.dumps({**forecast_json(forecast), "seconds": seconds}), flush=True)
