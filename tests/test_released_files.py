"""What each release did and stored, recorded by scripts/record_release.py and never made again."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from core.errors import UnusableFile
from core.files.encounters.reader import read_party
from core.files.encounters.roster import load_roster, roster_folder
from core.journal.store.journal import Journal
from core.session import Session
from tests.support.program import answers, scuffle
from tests.support.table import Table

FIXTURES = Path(__file__).with_name("fixtures")
FIRST, SECOND = FIXTURES / "release-1.0.0", FIXTURES / "release-1.1.0"
FIGHTS = sorted(FIXTURES.glob("release-*/*.fight"))
SEED = 7
each_fight = pytest.mark.parametrize("fight", FIGHTS, ids=lambda path: path.stem)


def transcript(fight):
    return [json.loads(line) for line in fight.with_suffix(".jsonl").read_bytes().splitlines()]


def as_released(now, then):
    """Today's value, less the keys that have been added since."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_released(now[key], then[key]) for key in then if key in now}
    if isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        return [as_released(*pair) for pair in zip(now, then, strict=True)]
    return now


def last_state(fight):
    return transcript(fight)[-2]["answer"]["state"]


def resumed(fight):
    return Table(Session(Journal.resume(Path(shutil.copy(fight, ".")))))


@pytest.mark.parametrize(
    "fight", [one for one in FIGHTS if one.stem not in ("sloppy", "unrolled")], ids=lambda p: p.stem
)
def test_a_seeded_script_keeps_its_dice_and_its_answers(fight):
    recorded = transcript(fight)
    # The changelog's upgrade step for a script that wants these as labels.
    typed = fight.parent / "typed" / f"{fight.stem}.yaml"
    text = (
        typed if typed.exists() else FIXTURES.parents[1] / f"encounters/{fight.stem}.yaml"
    ).read_text("utf-8")
    if "\nconditions:" not in text:
        text += "conditions: {stunned: {}, grappled: {}}\n"
    else:
        text = text.replace("\nconditions:\n", "\nconditions:\n  grappled: {}\n")
    Path("encounter.yaml").write_text(text, "utf-8")
    session = Table.open("encounter.yaml", seed=SEED).session
    for entry in recorded:
        command, then = entry["command"], entry["answer"]
        answer = session.run(command)
        if "attacking themselves" in (answer.error or "") and then["ok"]:
            answer = session.run(f"{command} force")  # another of the changelog's steps
        now = json.loads(json.dumps({"ok": answer.ok, **(answer.data or {})}))
        wording = ("log", "error", "warnings", "forceable")
        then = {key: part for key, part in then.items() if key not in wording}
        for one in then.get("state", {}).get("combatants", ()):
            if one["out"]:
                del one["dead"]  # someone whom the pool killed used to be only Out
        assert as_released(now, then) == then, f"{command}: {answer.error}"


@each_fight
def test_a_fight_file_opens_whole_undoes_to_its_first_step_and_plays_on(fight):
    table = resumed(fight)
    with closing(table.session):
        assert as_released(table.state, last_state(fight)) == last_state(fight)
        present, steps = table.fight, table.journal.place.cursor
        assert len(table.do("history 999").splitlines()) > steps
        table.do("goto 0")
        assert all(one["stamina"] == one["max_stamina"] for one in table.state["combatants"])
        table.do(*["redo"] * steps)
        assert table.fight == present
        assert "Redone: roll d20" in table.do("redo")
        table.do("count all Scars 1")
        played_on = table.fight
    with closing(Journal.resume(Path(fight.name))) as journal:
        assert (journal.fight, journal.place.cursor) == (played_on, steps + 2)


@each_fight
def test_a_save_resumes_where_the_fight_stood_and_can_be_saved_again(fight):
    table, stored = Table.open(fight.with_name(f"{fight.stem}-saved.yaml")), resumed(fight)
    stored.do("save again.yaml")
    stored.session.close()
    for one in (table, Table.open("again.yaml")):
        assert as_released(one.state, last_state(fight)) == last_state(fight)
        assert one.fight.setup.resolve_name == stored.fight.setup.resolve_name
        for name, was in stored.fight.with_waiting().by_name().items():
            now = one.fight.with_waiting().by_name()[name]
            assert now.sheet == was.sheet
            assert [held.effects for held in now.conditions] == [
                held.effects for held in was.conditions
            ]


@pytest.mark.parametrize("kept", ["sloppy.fight", "sloppy-saved.yaml"])
def test_a_label_stays_a_label_while_the_same_name_acts_on_others(kept):
    table = resumed(SECOND / kept) if kept.endswith("fight") else Table.open(SECOND / kept)
    with closing(table.session):
        table.do("condition rook stunned", "condition rival poisoned", "set boss might=1", "wait")
        assert table["Rival"]["stamina"] == 3
        assert "stunned" in table.refusal("attack orc by=rook")
        table.do("attack rook by=boss")


@each_fight
def test_an_amendment_that_changes_nothing_passes_off_no_correction_as_its_own(fight):
    table = resumed(fight)
    with closing(table.session):
        before = table.state
        assert table.answer("insert 1 note hello").data["differences"] == []
        assert table.state == before


def test_an_amendment_names_an_old_step_that_is_now_refused_or_plays_otherwise():
    table = resumed(SECOND / "sloppy.fight")
    with closing(table.session):
        error = table.refusal("insert 1 damage kid 1", forceable=True)
        assert "step 5 (damage orc 4 sword) could not be played" in error
        assert "step 1 (condition boss stunned) would change by itself" in error


def test_a_party_that_was_written_back_opens_once_its_slip_is_mended():
    with pytest.raises(UnusableFile) as refused:
        read_party(SECOND / "party.yaml")
    (fault,) = refused.value.faults
    mended = (SECOND / "party.yaml").read_text("utf-8").replace(fault.word, fault.instead)
    maya, rook = read_party(Path("party.yaml"), mended.encode()).heroes[:2]
    assert (maya.counters, rook.stress) == ({"Wounds": 1}, 5)


def test_a_roster_with_words_that_are_now_refused_names_each_for_mending():
    shutil.copytree(SECOND / "roster", roster_folder())
    assert "boss.yaml: line" in load_roster("express").faults[0]
    with pytest.raises(UnusableFile) as refused:
        Table.open(roster_folder() / "boss.yaml")
    assert ("2-8", "2d4") in [(fault.word, fault.instead) for fault in refused.value.faults]


@pytest.mark.parametrize("example", ["glass-tyrant", "lighthouse", "night-train", "pier"])
def test_a_seeded_forecast_keeps_its_figures(example):
    then = json.loads((FIRST / f"{example}-forecast.json").read_bytes())
    del then["tactics"]  # prose
    (now,) = answers(scuffle("forecast", example, "--json", "--fights", 40, "--seed", SEED))
    assert as_released(now, then) == then
