import errno
import json
import subprocess
import sys
from pathlib import Path

import pytest

from app import headless
from core.errors import Refusal
from core.session import Answer
from tests.support.mishaps import commands_in
from tests.support.program import ROOT, SCUFFLE, answers, kill_at_random, launch, scuffle
from tests.support.table import MAYA, VEX, Table, write


def test_run_answers_each_line_with_the_contracts_json(home):
    write({**MAYA, "armor": 5}, VEX)
    script = "\ufeff# a comment\r\n\npick vex\nattack maya by=vex roll=13 vs=9\n"
    script += "roll 1d1+10\nodds maya by=vex\nshow\n"
    result = launch("run", "fight.yaml", "--json", stdin=script)
    refused, attack, roll, odds, show = answers(result)
    assert (result.returncode, refused["ok"], "heroes" in refused["error"]) == (1, False, True)
    expected = {"total": 13, "defense": 12, "hit": True, "crit": False, "damage": 8, "stress": 3}
    assert attack["attack"].items() >= expected.items() and attack["log"]
    assert roll["roll"] == {"total": 11}
    assert odds["odds"].keys() >= {"hit", "crit", "out", "stress"}
    assert (
        show["state"].items()
        >= {"round": 1, "to_pick": "heroes", "active": None, "order": []}.items()
    )
    maya = {
        "name": "Maya",
        "side": "heroes",
        "stamina": 9,
        "max_stamina": 12,
        "armor": {"physical": 2},
    }
    maya |= {
        "out": False,
        "ap": 0,
        "drama": 0,
        "stance": "balanced",
        "hidden": False,
        "initiative": None,
    }
    maya |= {"counters": {}, "conditions": [], "intel": {}, "gear": []}
    assert show["state"]["combatants"][0].items() >= maya.items()
    assert not home.exists()


def test_run_answers_before_its_input_ends_and_survives_an_endless_line():
    with subprocess.Popen(
        [*SCUFFLE, "run", "pier"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as process:
        for line, answer in (
            ("x" * 50_000, "10,000 characters"),
            ("pick kestrel", "Kestrel's turn"),
        ):
            print(line, file=process.stdin, flush=True)
            assert answer in process.stdout.readline()


def test_a_named_fight_resumes_and_tells_of_a_changed_file():
    write(MAYA, VEX)
    assert scuffle("run", "fight.yaml", "--fight", "a.fight", stdin="damage maya 3").returncode == 0
    write({**MAYA, "stamina": 50})
    result = scuffle("run", "fight.yaml", "--fight", "a.fight", stdin="show")
    assert "Stamina 9/12" in result.stdout and "has changed" in result.stderr
    assert "9/12" in scuffle("watch", "a.fight", "--once").stdout
    assert json.loads(scuffle("forecast", "a.fight", "--fights", 5, "--json").stdout)["fights"] == 5


def test_check_reports_each_file():
    Path("bad.yaml").write_text("combatants:\n  - name: A\n    stamnia: 3\n")
    result = scuffle("check", "bad.yaml", "pier")
    assert (result.returncode, "Thug 3" in result.stdout) == (2, True)
    assert result.stderr == "bad.yaml: line 3: unknown field 'stamnia'; did you mean 'stamina'?\n"


def test_every_example_that_is_listed_opens():
    names = scuffle("examples").stdout.split()
    assert (
        len(names) == len(list(ROOT.glob("encounters/*.yaml")))
        and scuffle("check", *names).returncode == 0
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["peir"], "did you mean 'pier'"),
        (["pier"], "needs a terminal"),
        (["run", "."], "cannot be read"),
        (["run", "nowhere.fight"], "no such file"),
        (["run", "pier", "--fight", "/dev/null/x.fight"], "cannot be created"),
        (["watch", "--once"], "no fight"),
        (["forecast", "toll-bridge"], "no dice to play out"),
        (["forecast", "pier", "--fights", "0"], "from 1 to"),
        (["serve", "--port", "70000"], "a port is"),
    ],
)
def test_what_cannot_be_used_exits_with_status_two(arguments, message, home):
    result = launch(*arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr and "Traceback" not in result.stderr
    assert not home.exists()


def test_run_and_check_never_import_the_screen():
    code = "import sys, app.headless; print({'textual', 'rich', 'aiohttp'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_every_answered_step_survives_kill_9():
    for seed in range(8):
        answered, kept = kill_at_random(Path(f"{seed // 4}.fight"), seed)
        assert answered <= kept <= answered + 1


def test_a_disk_that_really_fills_is_reported_and_loses_no_saved_step():
    limited = ["sh", "-c", 'ulimit -f 200; exec "$@"', "sh", *SCUFFLE]
    script = "".join(f"note {n} {'x' * 5000}\n" for n in range(40)) + "undo\nshow\n"
    result = subprocess.run(
        [*limited, "run", "pier", "--json", "--fight", "a.fight"],
        input=script,
        capture_output=True,
        text=True,
    )
    told = answers(result)
    assert all(answer["ok"] for answer in told) and "not_saved" in told[-1]
    saved = next(n for n, answer in enumerate(told) if "not_saved" in answer)
    assert f"note {saved - 1} x" in scuffle("run", "a.fight", stdin="history 99").stdout


def test_a_refusals_json_gives_the_word_at_fault_and_what_to_type_instead():
    def keys_added(**pointer):
        refusal = Refusal("no", **pointer)
        answer = json.loads(headless._as_json(Answer(error="no", refusal=refusal), None))
        return {key: answer[key] for key in answer.keys() - {"ok", "error", "forceable"}}

    assert keys_added() == {}
    assert keys_added(word="fier") == {"word": "fier"}
    assert keys_added(word="fier", instead="fire") == {"word": "fier", "instead": "fire"}
    assert keys_added(word="the", instead="") == {"word": "the", "instead": ""}


def test_import_writes_its_own_file_in_utf_8_and_never_over_another():
    Path("foes.csv").write_text("Name,HP\nZoë,7\n", "utf-8")
    done = scuffle("import", "foes.csv", "--output", "foes.yaml")
    assert (done.returncode, done.stdout) == (0, "")
    assert Table.open("foes.yaml")["Zoë"]["stamina"] == 7

    before = Path("foes.yaml").read_bytes()
    again = scuffle("import", "-", "--output", "foes.yaml", stdin="Name,HP\nOrc,9\n")
    assert again.returncode == 2 and "foes.yaml already exists" in again.stderr
    assert Path("foes.yaml").read_bytes() == before


@pytest.mark.parametrize(("encoding", "played"), [("cp1252", ["note before"]), ("utf-16", [])])
def test_run_stops_at_input_that_is_not_utf_8(encoding, played):
    script = "note before\r\nadd Zoë\r\nnote after\r\n".encode(encoding)
    command = [*SCUFFLE, "run", "pier", "--fight", "a.fight"]
    result = subprocess.run(command, input=script, capture_output=True)
    assert result.returncode == 2
    assert f"line {len(played) + 1} of standard input is not UTF-8" in result.stderr.decode()
    assert commands_in(Path("a.fight")) == played


@pytest.mark.parametrize(
    ("platform", "error", "said"),
    [
        ("linux", "32, 'Broken pipe'", ""),
        ("win32", f"{errno.EINVAL}, 'Invalid argument'", ""),
        ("win32", f"{errno.EINVAL}, 'Invalid argument', 'a?.yaml'", "invalid argument"),
        ("linux", f"{errno.EINVAL}, 'Invalid argument'", "invalid argument"),
    ],
)
def test_a_reader_that_has_gone_is_no_error_to_report(platform, error, said):
    code = (
        "import sys; from app import cli\n"
        f"def write(_): raise OSError({error})\n"
        f"cli.version, sys.platform = write, {platform!r}\n"
        "sys.exit(cli.main(['--version']))"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (1, said and f"scuffle had to stop: {said}\n")


def test_run_says_what_is_on_offer():
    table = Table.of(MAYA | {"powers": "Parry when missed temp 1 once"}, VEX)
    answer = table.answer("attack maya by=vex miss")
    assert headless._as_text(answer).endswith("On offer: Maya's Parry")
