"""`scuffle forecast`."""

import json
import secrets
import sys
from argparse import Namespace
from collections.abc import Generator
from contextlib import closing

from app.config import Settings
from core.dice.rolling import dice_from
from core.effects.queue import opening_play
from core.errors import Refusal
from core.files.disk import existing
from core.files.encounters.reader import read_encounter
from core.forecast import balance
from core.forecast.report import forecast_json, forecast_lines, who_wins
from core.forecast.runner import Forecast, run_forecast
from core.forecast.variations import Variation, read_variation, variant
from core.journal.store.fight_file import FightFile, is_fight_file
from core.lines import line, plain
from core.model.encounter import Encounter
from core.model.fight import Fight


def _with_written_stamina(encounter: Encounter) -> Encounter:
    """Where the file has a number beside the dice, the table will use it, so it is not rolled."""
    entries = (one.but(stamina_dice=None) if one.stamina else one for one in encounter.entries)
    return encounter.but(entries=tuple(entries))


def _start(options: Namespace, seed: int) -> tuple[Fight, Encounter | None]:
    """The fight, and its encounter if it starts from the top."""
    path = existing(options.file)
    if is_fight_file(path):
        if options.party:
            raise Refusal(f"{path} is a fight, with its own heroes; --party is for an encounter")
        with closing(FightFile(path)) as file:
            return file.fight(), None
    party = existing(options.party) if options.party else None
    encounter = _with_written_stamina(read_encounter(path, party))
    if not encounter.has_heroes and (current := Settings.load().config.party):
        print(f"It has no heroes; to bring in yours, add --party {current}", file=sys.stderr)
    fight = opening_play(encounter, dice_from(str(seed))).fight
    return fight, None if encounter.state else encounter


def _finished(growing: Generator[Forecast, None, None]) -> Forecast:
    with closing(growing):
        for result in growing:
            if sys.stderr.isatty():
                print(f"{result.progress:.0%} played; Ctrl+C cancels", end="\r", file=sys.stderr)
    if sys.stderr.isatty():
        print(" " * 40, end="\r", file=sys.stderr)
    return result


def _print_json(result: Forecast, target: float | None) -> None:
    figures = forecast_json(result)
    if target is not None and (best := balance.nearest(balance.points(result), target)):
        figures["nearest"] = best.value
    print(json.dumps(figures))


def _print_text(result: Forecast, variation: Variation | None, target: float | None) -> None:
    if variation:  # the whole report would push the chart off the screen
        lines = balance.chart_lines(result, variation.label, variation.now, target)
        lines += [(), line("As it stands (in full without --vary):"), *who_wins(result)]
    else:
        lines = forecast_lines(result)
    print(f"{result.fight.setup.name} · {result.fight.setup.title}\n")
    print("\n".join(plain(spans).rstrip() for spans in lines))


def forecast(options: Namespace) -> int:
    if len(options.vary) > 1:
        raise Refusal("--vary takes one number at a time")
    if options.target is not None and not options.vary:
        raise Refusal("--target chooses among the values of --vary, as in --vary thug.count=2..8")
    target = None if options.target is None else balance.read_target(options.target)
    seed = secrets.randbelow(10_000) if options.seed is None else options.seed
    fight, encounter = _start(options, seed)
    variation, variants = None, []
    if options.vary:
        variation = read_variation(options.vary[0], fight)
        variants = [variant(variation, n, fight, seed, encounter) for n in variation.values]
    growing = run_forecast(
        fight,
        options.fights,
        seed,
        cores=options.cores,
        roll_initiative=encounter is not None,
        may_fork=True,
        tactics=options.tactics,
        variants=variants,
    )
    result = _finished(growing)
    if options.json:
        _print_json(result, target)
    else:
        _print_text(result, variation, target)
    return 0
