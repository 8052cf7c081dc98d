"""Sets Scuffle up in .venv, then runs it. Needs nothing but Python.

python3 bootstrap.py [ARGUMENTS OF scuffle]
python3 bootstrap.py --test [ARGUMENTS OF pytest]
python3 bootstrap.py --benchmark [NAME ...]
"""

import compileall
import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
# One more than there are cores, since the tests often wait for a screen or for another process.
TEST_PROCESSES = (os.cpu_count() or 1) + 1
TOOLS = {
    "--test": ["-m", "pytest", f"--numprocesses={TEST_PROCESSES}", "--dist=worksteal"],
    "--benchmark": ["-m", "tests.benchmarks"],
}


def holds(stamp: Path, wanted: bytes) -> bool:
    return stamp.exists() and stamp.read_bytes() == wanted


def make_environment() -> None:
    """A .venv works only in the folder where it was made, and with the Python that made it."""
    stamp = ENVIRONMENT / "python.stamp"
    wanted = os.fsencode(f"{ROOT}\n{sys.base_prefix}\n{sys.version}")
    if PYTHON.exists() and holds(stamp, wanted):
        return
    print("Making .venv for this Python.", file=sys.stderr)
    shutil.rmtree(ENVIRONMENT, ignore_errors=True)  # venv would keep its links to the old Python
    try:
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    except (OSError, ValueError) as error:
        sys.exit(f"Cannot make .venv: {error}")
    stamp.write_bytes(wanted)


def set_up(*, with_tools: bool) -> None:
    """Installs what Scuffle needs, but not Scuffle, which runs from this folder.

    An editable install would depend on a .pth file. Python skips one that iCloud has hidden,
    and on Windows it can misread one that names a folder with an accent.
    """
    import tomllib  # here, so that an older Python gets as far as being told that it is too old

    make_environment()
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    requirements = project["dependencies"]
    if with_tools:
        requirements += project["optional-dependencies"]["dev"]
    stamp = ENVIRONMENT / ("tools.stamp" if with_tools else "app.stamp")
    wanted = "\n".join(requirements).encode()
    if holds(stamp, wanted):
        return
    print("Setting up Scuffle in .venv; this happens once.", file=sys.stderr)
    install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([str(PYTHON), *install, *requirements], cwd=ROOT):
        sys.exit("The install failed; pip says why above.")
    for package in ("app", "core"):  # so that the first launch is as quick as the rest
        compileall.compile_dir(ROOT / package, quiet=1)
    stamp.write_bytes(wanted)


def run(command: "list[str]", folder: "Path | None" = None) -> int:
    """Ctrl+C reaches the program too, and it is the one to decide how to stop."""
    # A handler that does nothing, because the program would inherit SIG_IGN.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command, cwd=folder)


def main(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Scuffle needs Python 3.11 or newer.")
    os.environ["PYTHONPATH"] = str(ROOT)
    tool = TOOLS.get(arguments[0]) if arguments else None
    set_up(with_tools=tool is not None)
    if tool:
        return run([str(PYTHON), *tool, *arguments[1:]], ROOT)
    # -P keeps a folder named app or core in the GM's own folder from being imported.
    command = [str(PYTHON), "-P", "-m", "app", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    return run(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:  # while setting up, which starts again next time
        sys.exit(130)
