"""Scuffle as a GM installs it, with none of the tools that develop it."""

import os
import re
import subprocess
import sys
import sysconfig
import tomllib
import venv
import zipfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import openpyxl
import pytest

from app import __version__
from tests.support.program import ROOT, answers, launch
from tests.support.terminal import Terminal

pytestmark = pytest.mark.skipif(
    not os.environ.get("SCUFFLE_TEST_INSTALLS"),
    reason="downloads packages; set SCUFFLE_TEST_INSTALLS=1",
)
PACKAGES = ("app", "core", "encounters")
# Windows and macOS start the forecast's processes afresh, so those must find Scuffle by themselves.
WITHOUT_FORK = """
import multiprocessing, os
spawn = multiprocessing.get_context("spawn")
multiprocessing.get_context = lambda method: spawn
del os.fork
"""


def run_tool(name, *arguments):
    subprocess.run([sys.executable, "-m", name, "--quiet", *arguments], check=True)


def new_environment():
    """Gives its folder of programs, and its site-packages."""
    folder = Path("venv").resolve()
    venv.create(folder, symlinks=True)
    (site_packages,) = folder.glob("lib/*/site-packages")
    return folder / "bin", site_packages


def built_wheel():
    run_tool("uv", "build", "--wheel", "--out-dir", ".", ROOT)
    (wheel,) = Path().glob("*.whl")
    held = set(zipfile.ZipFile(wheel).namelist())
    top_level = {name.partition("/")[0] for name in held}
    assert top_level == {"scuffle", f"scuffle-{__version__}.dist-info"}
    for package in PACKAGES:
        for path in (ROOT / package).rglob("*.*"):
            if path.suffix != ".pyc" and path.name != "__main__.py":
                assert f"scuffle/{path.relative_to(ROOT).as_posix()}" in held
    return wheel


def oldest_dependencies():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    return [one.replace(">=", "==") for one in project["dependencies"]]


def among_strangers(site_packages, monkeypatch):
    """Puts other people's packages, with the names of Scuffle's own, wherever Python looks."""
    elsewhere = Path("elsewhere").resolve()
    for folder in (site_packages, elsewhere, Path.cwd()):
        for package in PACKAGES:
            (folder / package).mkdir(parents=True, exist_ok=True)
            (folder / package / "__init__.py").write_text("raise SystemExit('not Scuffle')")
    (elsewhere / "sitecustomize.py").write_text(WITHOUT_FORK)
    monkeypatch.setenv("PYTHONPATH", str(elsewhere))


def forecast_in_other_processes(program):
    call = "forecast", "pier", "--json", "--fights", 8, "--cores", 2
    assert answers(launch(*call, program=program))[0]["fights"] == 8


def import_tables(program):
    book = openpyxl.Workbook()
    book.active.append(["Name", "HP"])
    book.active.append(["Zoë", 7])
    book.save("foes.xlsx")
    Path("foes.csv").write_text("Name,HP\nZoë,7\n", "utf-8-sig")
    Path("foes.md").write_text("Name|HP\n-|-\nZoë|7\n", "utf-8")
    for table in ("foes.xlsx", "foes.csv", "foes.md"):
        assert "{name: Zoë, stamina: 7" in launch("import", table, program=program).stdout


def play_save_and_resume(program):
    def run(*arguments, script):
        result = launch("run", *arguments, "--json", stdin=script, program=program)
        assert result.returncode == 0, result.stdout + result.stderr
        return answers(result)[-1]

    Path("party.yaml").write_text("combatants:\n  - {name: Maya, stamina: 20}  # Jo's\n")
    script = "damage maya 3\nparty save\nsave saved.yaml\nshow"
    played = run("pier", "--party", "party.yaml", "--fight", "a.fight", script=script)
    assert "{name: Maya, stamina: 20, stress: 3}  # Jo's" in Path("party.yaml").read_text()
    for stored in ("a.fight", "saved.yaml"):
        assert run(stored, script="show")["state"]["combatants"] == played["state"]["combatants"]


def add_from_a_bundled_roster(program):
    result = launch("run", "pier", "--json", stdin="add Riot Automaton\nshow", program=program)
    assert answers(result)[-1]["state"]["combatants"][-1]["stamina"] == 14


def show_the_page(program):
    with Terminal("serve", "a.fight", "--port", 0, program=program, size=(200, 50)) as terminal:
        terminal.wait_for("Ctrl+C")
        address = re.search(r"http://(127\.0\.0\.1|localhost):\S+", terminal.text)[0]
        for part, expected in (("", "Maya"), ("page.js", "document")):
            with build_opener(ProxyHandler({})).open(address + part, timeout=60) as reply:
                assert expected in reply.read().decode()


def play_an_example_to_its_end(program):
    with Terminal("--seed", 1, program=program) as terminal:
        terminal.wait_for("Bundled examples")
        terminal.send("\r")
        for turn in range(200):
            terminal.send(f"\ra\r Nturn {turn}.\r")
            terminal.wait_for(f"Note: turn {turn}.")
            if "left standing" in terminal.text:
                break
        terminal.send("Sf")
        terminal.wait_for("The fight is finished")


@pytest.mark.long
def test_a_wheel_does_each_of_its_jobs_on_the_oldest_dependencies(monkeypatch):
    programs, site_packages = new_environment()
    wanted = built_wheel(), *oldest_dependencies()
    run_tool("uv", "pip", "install", "--python", programs / "python", *wanted)
    # PyYAML comes without libyaml wherever it has to be built from source without it.
    (libyaml,) = site_packages.glob("yaml/_yaml.*")
    libyaml.unlink()
    among_strangers(site_packages, monkeypatch)

    program = [programs / "scuffle"]
    version = launch("--version", program=program)
    assert version.stdout == f"scuffle {__version__}\n", version.stderr
    play_an_example_to_its_end(program)
    play_save_and_resume(program)
    add_from_a_bundled_roster(program)
    show_the_page(program)
    import_tables(program)
    forecast_in_other_processes(program)


@pytest.mark.long
def test_it_installs_from_a_git_url_and_runs_as_a_module(monkeypatch):
    programs, site_packages = new_environment()
    run_tool("pip", "--python", programs / "python", "install", "--no-deps", f"git+{ROOT.as_uri()}")
    # It borrows the tests' own dependencies, rather than download them again.
    (site_packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    among_strangers(site_packages, monkeypatch)
    add_from_a_bundled_roster([programs / "scuffle"])
    forecast_in_other_processes([programs / "python", "-m", "scuffle"])
