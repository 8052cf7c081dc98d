"""Two fights that differ only in the GM's secrets send the players the same bytes at every step."""

from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from core.dice.rolling import dice_from
from core.players.projection import Projector, project
from tests.support.random_amendments import amendments
from tests.support.random_play import CAST, CONDITIONS, PLACES, TRIGGERS, commands, pairs
from tests.support.table import Table

# With these the GM acts on the secrets themselves, and so the two fights really differ.
_ON_THE_SECRETS = {"wait", "untrigger", "next-encounter"}
_ANY = st.integers(0, 7).flatmap(lambda roll: commands() if roll else amendments)
_SCRIPTS = st.lists(
    _ANY.filter(lambda line: not set(line.split()) & _ON_THE_SECRETS), min_size=20, max_size=45
)
_LATE = 90_000  # a round or an AP that no script reaches


def fight_of(pair, cast=CAST, triggers=TRIGGERS, **setup):
    setup |= {"order": pair[0], "resolve": pair[1], "conditions": CONDITIONS, "triggers": triggers}
    if pair[1] == "pool":
        cast = [{"pools": {"attack": "5k3"}, "wound_level": 6, **one} for one in cast]
    return Table.of(*cast, rules="gods", assets=["crane"], places=PLACES, **setup)


def with_secrets(pair):
    unused = {
        "notes": "a twin",
        "pools": {"attack": "5k3", "stealth": "9k4"},
        "counters": {"Fate": 3},
        "powers": [{"name": "Doom", "heal": 9, "uses": 4}],
    }
    cast = [{**one, **unused} if one["name"] == "Thug" else one for one in CAST]
    cast.append({"name": "Kraken", "side": "the deep", "count": 2, "arrives": _LATE, "squad": True})
    triggers = [
        *TRIGGERS,
        f"at {_LATE}: say The tide turns; win villains",
        "maya at 5: say She remembers",  # it fires, for the GM's eyes alone
    ]
    return fight_of(pair, cast, triggers, notes="a trap", reminders=[{"text": "tide", "at": 2}])


# The waiting take ids, and a newcomer's id would otherwise give an amendment other dice.
@patch("core.journal.amending.replaying.dice_from", lambda seed: dice_from("the same"))
@settings(max_examples=settings().max_examples // 2)
@given(pairs, _SCRIPTS, st.booleans())
def test_triggers_the_waiting_and_unused_powers_change_no_byte_however_amended(
    pair, script, name_kit
):
    plain, secretive = fight_of(pair), with_secrets(pair)
    projectors = Projector(lines=None), Projector(lines=None)
    for command in ["note start", *script]:
        if plain.session.run(command).ok:
            secretive.answer(command)
        sent = [
            projector.view(table.journal, name_kit=name_kit).model_dump_json()
            for projector, table in zip(projectors, (plain, secretive), strict=True)
        ]
        assert sent[0] == sent[1], command
    assert project(secretive.journal, lines=None, name_kit=name_kit).model_dump_json() == sent[0]


def _same_bytes_at_every_step(tables, script, name_kit):
    """Each line of the script is a command for each table."""
    projectors = [Projector(lines=None) for _ in tables]
    for lines in script:
        for table, command in zip(tables, lines, strict=True):
            table.session.run(command)
        first, second = (
            projector.view(table.journal, name_kit=name_kit).model_dump_json()
            for projector, table in zip(projectors, tables, strict=True)
        )
        assert first == second, lines


@settings(max_examples=settings().max_examples // 5)
@given(pairs, _SCRIPTS, st.booleans())
def test_the_name_behind_an_alias_changes_no_byte(pair, script, name_kit):
    def disguised(true_name):
        spies = {"name": true_name, "alias": "Monk", "count": 2, "stamina": 9, "squad": True}
        return fight_of(pair, [*CAST, spies])

    script = [line.replace("007", "spy1").replace("clerk", "spy2") for line in script]
    lines = [(line, line.replace("spy", "eel")) for line in script]
    _same_bytes_at_every_step([disguised("Spy"), disguised("Eel")], lines, name_kit)


_CURSES = st.sampled_from(
    [
        "condition heroes CURSE secret damage=1 rounds=2",
        "condition maya,vex CURSE secret skip=yes heal=1 turns=1",
        "attack maya by=witch crit inflict=CURSE turns=1 force",
        "attack vex by=witch crit inflict=CURSE force",
        "clear all CURSE",
    ]
)


@settings(max_examples=settings().max_examples // 6)
@given(pairs, _SCRIPTS, st.lists(_CURSES, min_size=8, max_size=8), st.booleans())
def test_the_name_of_a_secret_or_a_hidden_sources_condition_changes_no_byte(
    pair, script, curses, name_kit
):
    script = [line for line in script if not line.startswith("reveal")]
    for place, curse in enumerate(curses):
        script.insert(4 * place, curse)
    # So that one is sure to tick, a round goes by under either turn order.
    round_passes = ["skip all force"] if pair[0] == "picks" else ["act 5"] * 16
    script = ["condition maya CURSE secret damage=1", *round_passes, *script]
    tables = [fight_of(pair, [*CAST, {"name": "Witch", "hidden": True}]) for _ in range(2)]
    lines = [(line.replace("CURSE", "hex"), line.replace("CURSE", "jinx")) for line in script]
    _same_bytes_at_every_step(tables, lines, name_kit)


@settings(max_examples=settings().max_examples // 6)
@given(pairs, _SCRIPTS)
def test_the_gms_text_and_counters_change_no_byte_until_gear_is_named(pair, script):
    lines = [("count heroes Doom 1", "count heroes Luck 2")]
    lines += [("condition heroes marked text=Toad", "condition heroes marked text=Newt")]
    lines += [(line, line) for line in script]
    _same_bytes_at_every_step([fight_of(pair), fight_of(pair)], lines, name_kit=False)


_SECRET_STEPS = [
    "note he lies",
    "roll 3d6 secret",
    "remind ambush at=9000",
    "trigger at 9000: say Go",
]


@settings(max_examples=settings().max_examples // 3)
@given(pairs, _SCRIPTS, st.sampled_from(_SECRET_STEPS), st.integers(0, 50))
def test_a_secret_step_put_into_the_past_or_taken_out_changes_no_byte(pair, script, secret, where):
    table = fight_of(pair)
    for command in ["note start", *script, "note end"]:
        table.session.run(command)
    before = project(table.journal, lines=None).model_dump_json()
    step = where % table.journal.place.cursor + 1
    for command in (f"insert {step} {secret}", f"amend {step} note no", f"erase {step}"):
        table.answer(command)
        assert project(table.journal, lines=None).model_dump_json() == before, command
