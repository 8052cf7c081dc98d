import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.program import ROOT, scuffle
from tests.support.terminal import Terminal

# On Windows bootstrap.py cannot become Scuffle, so it stays as its parent and hears Ctrl+C too.
AS_ON_WINDOWS = f"""
import os, sys, types
sys.path.insert(0, {str(ROOT)!r})
import bootstrap
bootstrap.os = types.SimpleNamespace(name="nt", environ=os.environ)
bootstrap.PYTHON = sys.executable
bootstrap.set_up = lambda with_tools: None
sys.exit(bootstrap.main(sys.argv[1:]))
"""


def test_on_windows_ctrl_c_stops_serve_without_a_traceback():
    scuffle("run", "pier", "--fight", "a.fight", stdin="damage kestrel 3")
    program = sys.executable, "-c", AS_ON_WINDOWS
    with Terminal("serve", "a.fight", "--port", 0, program=program, size=(200, 50)) as terminal:
        terminal.wait_for("Ctrl+C")
        terminal.send("\x03")
        # 130 is Scuffle's own answer to a Ctrl+C that comes before it has begun to wait.
        assert terminal.wait_for_exit() in (0, 130)
        terminal.show(terminal.read_bytes(0))
    assert b"Traceback" not in terminal.raw


@pytest.mark.long
def test_it_runs_from_any_folder_and_outlives_the_python_that_set_it_up(tmp_path):
    """On a stand-in for Scuffle that needs only pip, so that nothing is downloaded."""
    project = tmp_path / "José's games"
    for package in ("app", "core"):
        (project / package).mkdir(parents=True)
        (project / package / "__init__.py").touch()
    (project / "app/__main__.py").write_text("import core; print(core.__file__)")
    (project / "pyproject.toml").write_text(
        '[project]\nname = "app"\nversion = "1"\ndependencies = ["pip"]'
    )
    shutil.copy(ROOT / "bootstrap.py", project)
    Path("core.py").write_text("raise SystemExit('a file in the working folder was imported')")

    def sets_up(python):
        done = subprocess.run([python, project / "bootstrap.py"], capture_output=True, text=True)
        assert done.stdout == f"{project / 'core/__init__.py'}\n", done.stderr
        return "Setting up" in done.stderr

    old_python = tmp_path / "python3"
    old_python.symlink_to(sys._base_executable)
    assert sets_up(old_python)
    # Python skips a .pth file that iCloud has hidden, and on Windows can misread its accents.
    for path_file in project.rglob("*.pth"):
        assert b"games" not in path_file.read_bytes()
        path_file.unlink()
    assert not sets_up(old_python)

    old_python.unlink()
    assert not (project / ".venv/bin/python").exists()
    assert sets_up(sys._base_executable)

    # After an upgrade in place, and always on Windows, .venv seems to have a Python still.
    upgraded = (
        "import runpy, sys, venv; sys.version = '3.99.0'; "
        "venv.create = lambda *_, **__: sys.exit('rebuilding'); "
        "runpy.run_path(sys.argv.pop(), run_name='__main__')"
    )
    command = [sys._base_executable, "-P", "-c", upgraded, project / "bootstrap.py"]
    assert subprocess.run(command, capture_output=True, text=True).stderr.endswith("rebuilding\n")
    assert not (project / ".venv").exists()
