"""A forecast's fight is one that the GM could have played, command by command."""

from contextlib import ExitStack
from dataclasses import replace
from unittest.mock import patch

import pytest
from hypothesis import Phase, assume, given, reject, settings

from core import session
from core.attack.resolution import no_dice
from core.commands.catalog import COMMANDS
from core.dice.rolling import dice_from
from core.files import disk
from core.forecast import playout
from core.forecast.tactics import Tactics
from core.games.hardships import wounds
from core.model.actions import MOST_AP
from core.turns.orders import order_of
from tests.support.random_play import pairs, play, scripts, table_for
from tests.support.table import Table

DIFFERENCES = [
    *({stat: 4} for stat in ("might", "agility", "will", "intellect", "attack_bonus")),
    *({"defense": 14}, {"armor": 2}, {"abilities": ["Acrobatics (2)"]}, {"tier": 2}),
    *({"turns": 2}, {"drama": 2}, {"temp": 3}, {"gear": ["net"]}, {"intel": {"Ann": 2, "Cy": 2}}),
    *({"immune": ["psychic"]}, {"resist": ["physical"]}, {"vulnerability": "physical"}),
    *({"stance": "offensive"}, {"stance": "defensive"}, {"hidden": "until-acts"}),
    *({"conditions": [name]} for name in ("afraid", "keen", "mighty", "slow", "plated", "tough")),
    *({"attacks": [attack]} for attack in ("Dart 1 poisoned 2 turns", "Bomb +3 2d6 once")),
]
DEFINITIONS = {
    "keen": {"attack": 2},
    "mighty": {"deals": 2},
    "slow": {"defense": -2},
    "plated": {"armor": 2},
    "tough": {"resist": ["physical"]},
}


def named(step, *ids):
    return ",".join(f'"{step[one].name}"' for one in ids)


def attack_line(step, declared, plan=None):
    options = {"with": declared.weapon, "react": declared.reaction.action, **declared.options}
    options["taken-by"] = declared.taken_by and step[declared.taken_by].name
    options["by"] = declared.by and step[declared.by].name
    options["answer"] = declared.answer and step[declared.answer[0]].name
    words = ["overdrive"] if options.pop("overdrive", None) else []
    words += [f"intel={named(step, *intel)}"] if (intel := options.pop("intel", ())) else []
    words += [f'{key}="{value}"' for key, value in options.items() if value]
    return " ".join(["attack", named(step, *declared.targets), *words])


def offer_line(step, owner, power, on, use):
    return f'use "{power.name}" by={named(step, owner.id)} on={named(step, *on)}'


def giving_up_line(step):
    if step.fight.setup.order_name == "track":
        return f"act {MOST_AP}"
    return f"skip {named(step, step.fight.clock.active)}"


def forecast_as_commands(fight, dice, tactics):
    """The commands for what one fight of a forecast does, with its log and its end."""
    commands, log, ends = [], [], [fight]

    def noting(real, line_for):
        def noted(step, *arguments, **options):
            if not (step.is_within or step.because):
                commands.append(line_for(step, *arguments))
            return real(step, *arguments, **options)

        return noted

    def concluded(step, real=playout.conclude):
        ends.append(real(step))
        picked = [one for one in step.events if one.kind == "turn" and one.change == "began"]
        if not order_of(fight).starts_turns:
            commands[-1:-1] = [f'pick "{one.who.name}"' for one in picked if not one.because]
        log.extend(step.events)
        return ends[-1]

    lines = [
        (playout.resolver, "carry_out", attack_line),
        (playout.using, "use_power", lambda s, one, on: f'use "{one.name}" on={named(s, *on)}'),
        (playout.using, "take_offer", offer_line),
        (playout.health, "knock_out", lambda step, who: f"out {named(step, *who)}"),
        (playout.places, "move", lambda step, who, place: f"move {named(step, *who)} {place}"),
        (playout.arrivals, "wait", lambda step: "wait"),
        (order_of(fight), "give_up_turn", giving_up_line),
        (wounds.WOUNDS, "make_due_roll", lambda *_: reject()),  # the table's own dice
    ]
    by_name = {
        "tag": lambda step, asset: f'tag "{asset}"',
        "second-wind": lambda step, one: f"second-wind {named(step, one)}",
    }
    noted_commands = {
        name: replace(COMMANDS[name], run=noting(COMMANDS[name].run, line_for))
        for name, line_for in by_name.items()
    }
    with ExitStack() as stack:
        for owner, name, line_for in lines:
            stack.enter_context(patch.object(owner, name, noting(getattr(owner, name), line_for)))
        stack.enter_context(patch.object(playout, "COMMANDS", noted_commands))
        stack.enter_context(patch.object(playout, "conclude", concluded))
        stack.enter_context(patch.object(playout, "MOST_ROUNDS", 6))
        playout.play_out(fight, dice, tactics, roll_initiative=False)
    return commands, log, ends[-1]


def replay_a_forecast(table, seed):
    """Says how many commands it took."""
    tactics = Tactics()
    forecast_as_commands(table.fight, dice_from("so that it has plans to remember"), tactics)
    commands, log, end = forecast_as_commands(table.fight, dice_from(str(seed)), tactics)
    same_dice = dice_from(str(seed))
    with patch.object(session, "dice_from", lambda seed: same_dice):
        assert [event for line in commands for event in table.answer(line).events] == log
    assert table.fight == end.but(clock=end.clock.but(steps=table.fight.clock.steps))
    return len(commands)


@pytest.mark.parametrize("example", disk.examples())
def test_from_the_start_of_each_example(example):
    table = Table.open(disk.examples()[example])
    if no_dice(table.fight):
        pytest.skip("it has no dice to play out")
    assert replay_a_forecast(table, seed=1) > 10


@settings(max_examples=settings().max_examples // 4, phases=[Phase.generate])
@given(pairs, scripts)
def test_from_any_point_of_any_fight(pair, script):
    table = play(table_for(pair), script)
    assume(not no_dice(table.fight) and not table.fight.clock.finished)
    replay_a_forecast(table, seed=len(script))


@pytest.mark.parametrize("resolve", ["opposed", "stack"])
@pytest.mark.parametrize("difference", DIFFERENCES, ids=str)
def test_no_plan_is_shared_by_two_who_differ_in_one_thing(difference, resolve):
    hero, foe = {"side": "heroes", "stamina": 6, "might": 2}, {"stamina": 6, "might": 2}
    table = Table.of(
        {**hero, "name": "Ann"},
        {**hero, "name": "Bo", **difference, "stamina": 5},
        {**foe, "name": "Cy"},
        {**foe, "name": "Di", **difference, "stamina": 9},
        rules="gods",
        resolve=resolve,
        conditions=DEFINITIONS,
    )
    assert replay_a_forecast(table, seed=1) > 10
