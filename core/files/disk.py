"""Where Scuffle keeps things, and writing a file so that a crash cannot leave half of it."""

import os
import platform
import re
import secrets
import socket
import stat
import sys
import time
import traceback
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PureWindowsPath

from platformdirs import user_config_path, user_data_path

from core.errors import Refusal, UnusableFile, os_reason
from core.files.importing import file_and_table
from core.files.yaml_reader import file_bytes, text_in
from core.text import did_you_mean, one_line, printable, words_of

YAML_SUFFIXES = (".yaml", ".yml")
_BUNDLED = Path(__file__).parents[2] / "encounters"
_NOT_IN_WINDOWS_NAMES = re.compile(r'[<>:"|?*\x00-\x1f]')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[1-9¹²³]) *(\..*)?", re.I)
# Drafts of earlier releases name no machine or process.
_DRAFT = re.compile(r"\.scuffle-((?P<machine>[0-9a-f]{8})-(?P<process>\d{1,9})-)?[0-9a-f]{8}\.tmp")
_SECONDS_UNTIL_ABANDONED = 3600
_SECONDS_BETWEEN_TRIES = 0.02
_TRIES_AT_FIRST, _TRIES_WHILE_HELD = 100, 3
_still_held: set[Path] = set()  # files that a long wait has failed to replace


def data_folder() -> Path:
    return Path(os.environ.get("SCUFFLE_HOME") or user_data_path("scuffle", appauthor=False))


def config_file() -> Path:
    folder = os.environ.get("SCUFFLE_HOME") or user_config_path("scuffle", appauthor=False)
    return Path(folder) / "config.yaml"


def yaml_files(folder: Path) -> list[Path]:
    return sorted(
        path for path in folder.glob("*") if path.suffix.lower() in YAML_SUFFIXES and path.is_file()
    )


def examples() -> dict[str, Path]:
    return {path.stem: path for path in yaml_files(_BUNDLED)}


def expanded(name: str) -> Path:
    """The path with ~ as the home folder. Path.expanduser would raise on a name such as ~old."""
    return Path(os.path.expanduser(name))  # noqa: PTH111


def locate(name: str, beside: Path | None = None) -> Path:
    """The file that a name means: a path, a file next to another, or a bundled example."""
    path = expanded(name)
    places = [path, *([beside.parent / path] if beside else [])]
    places += [Path(f"{place}{suffix}") for place in places for suffix in YAML_SUFFIXES]
    places.append(examples().get(name, path))
    return next((place for place in places if os.path.isfile(place)), path)  # noqa: PTH113


def existing(name: str) -> Path:
    """Like `locate`, but refuses a missing file. A final #TABLE stays on the path."""
    file, table = file_and_table(name)
    if table:
        return Path(f"{existing(file)}#{table}")
    path = locate(name)
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on a long name)
        if os.path.islink(path):  # noqa: PTH114 (and so does Path.is_symlink)
            raise UnusableFile(printable(f"{name}: is a link that leads to no file"))
        nearby = [*examples(), *(found.name for found in yaml_files(Path()))]
        hint = did_you_mean(name, nearby) or "; 'scuffle examples' lists the bundled ones"
        raise UnusableFile(printable(f"{name}: there is no such file or example{hint}"))
    return path


def slug(name: str) -> str:
    return re.sub(r"[^\w-]", "", "-".join(words_of(name)))[:40] or "encounter"


@contextmanager
def draft_beside(path: Path) -> Iterator[Path]:
    """A temporary path in the same folder. First deletes drafts left by killed processes."""
    with suppress(OSError):
        for draft in path.parent.glob(".scuffle-*.tmp"):
            with suppress(OSError):
                if _is_abandoned(draft):
                    draft.unlink()
    draft = path.with_name(f".scuffle-{_this_machine()}-{os.getpid()}-{secrets.token_hex(4)}.tmp")
    try:
        yield draft
    finally:
        with suppress(OSError):  # it has been moved, or a later write will clear it
            draft.unlink()


def _this_machine() -> str:
    return f"{zlib.crc32(os.fsencode(socket.gethostname())):08x}"


def _is_abandoned(draft: Path) -> bool:
    """Whether the process that wrote the draft has died. If that is unknown, age decides."""
    if not (name := _DRAFT.fullmatch(draft.name)):
        return False
    # Signal 0 only asks whether a process lives, except on Windows, where it is Ctrl+C.
    if name["machine"] != _this_machine() or sys.platform == "win32":
        return time.time() - draft.stat().st_mtime > _SECONDS_UNTIL_ABANDONED
    try:
        os.kill(int(name["process"]), 0)
    except ProcessLookupError:
        return True
    return False


def move_into_place(draft: Path, path: Path, *, overwrite: bool) -> None:
    """Puts a draft at that path in one move."""
    if not overwrite:
        try:
            path.hardlink_to(draft)  # unlike a rename, this fails if the name has been taken
            return
        except OSError:  # or else the disk has no links, as on a memory stick
            if os.path.lexists(path):
                raise FileExistsError("another file has taken its name") from None
    # Windows refuses while any program has either file open, and a virus scanner can take seconds.
    # An unsaved fight is tried again at every step, so only the first failure gets a long wait.
    for _ in range(_TRIES_WHILE_HELD if path in _still_held else _TRIES_AT_FIRST):
        try:
            draft.replace(path)
            break
        except PermissionError:
            time.sleep(_SECONDS_BETWEEN_TRIES)
    else:
        _still_held.add(path)
        draft.replace(path)
    _still_held.discard(path)


def _sync(handle: int) -> None:
    os.fsync(handle)
    if sys.platform == "darwin":  # where fsync leaves the data in the drive's own cache
        import fcntl

        with suppress(OSError):  # shares and some external drives cannot do it
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)


def sync_folder(folder: Path) -> None:
    """Makes a new name outlast a power cut. Windows and some shares offer no way to."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            _sync(handle)
        finally:
            os.close(handle)


def fights_folder() -> Path:
    return data_folder() / "fights"


def kept_path(fight: Path, copy: int) -> Path:
    """Where a fight goes when something else has taken its name."""
    stem = re.sub(r"-kept-\d+$", "", fight.stem)
    return fight.with_name(f"{stem}-kept-{copy}.fight")


def output_path(text: str) -> Path:
    """The file to write, from its name as typed."""
    if not text.strip():
        raise Refusal("name a file")
    name = os.path.expanduser(text)  # noqa: PTH111 (a Path would drop a final slash)
    on_windows = sys.platform == "win32"
    last_part = re.split(r"[/\\]" if on_windows else "/", name)[-1]
    if last_part in ("", ".", ".."):
        raise Refusal(f"{printable(text)} names a folder; name a file in it")
    if "\0" in text:
        raise Refusal("a file's name cannot hold a null character")
    if on_windows and (fault := _windows_fault(name)):
        raise Refusal(f"cannot write {printable(text)}: {fault}")
    return Path(name)


def _windows_fault(text: str) -> str | None:
    """Windows accepts some of these, but writes to a hidden stream, a device or another name."""
    path = PureWindowsPath(text)
    for part in path.parts[1:] if path.anchor else path.parts:
        if found := _NOT_IN_WINDOWS_NAMES.search(part):
            return f"Windows allows no {found[0]!r} in a name"
        if _WINDOWS_DEVICE.fullmatch(part):
            return f"Windows keeps the name {printable(part)} for a device"
        if part != ".." and part.endswith((".", " ")):
            return "Windows allows no dot or space at the end of a name"
    return None


def write_text(path: Path, text: str, *, overwrite: bool) -> None:
    write_bytes(path, text.replace("\n", os.linesep).encode(), overwrite=overwrite)


def write_bytes(path: Path, data: bytes, *, overwrite: bool) -> None:
    """A file that is overwritten keeps its permissions, and a link to it stays a link."""
    shown = printable(str(path))
    try:
        try:
            mode = path.stat().st_mode  # unlike exists(), this reports a loop of links
        except FileNotFoundError:
            mode = None
        if mode is not None:
            if stat.S_ISDIR(mode):
                raise Refusal(f"{shown} is a folder; name a file in it")
            if not stat.S_ISREG(mode):
                raise Refusal(f"{shown} is not an ordinary file; name another")
            if not overwrite:
                raise Refusal(f"{shown} already exists", forceable=True, code="exists")
        target = Path(os.path.realpath(path))
        with draft_beside(target) as draft:
            with draft.open("wb") as file:
                if mode is not None:
                    draft.chmod(stat.S_IMODE(mode))
                file.write(data)
                file.flush()
                _sync(file.fileno())
            move_into_place(draft, target, overwrite=overwrite)
    except OSError as error:
        raise Refusal(f"cannot write {shown}: {os_reason(error)}") from None


def real_path(path: Path) -> str:
    return printable(os.path.realpath(path))


# A file for each unexpected exception, so that the fault can be reported.


def report(error: BaseException, doing: str) -> str:
    """Writes the report, and says what happened and where to find it."""
    name = f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}.txt"
    path = data_folder() / "reports" / name
    text = f"While running: {doing!r}\nPython {platform.python_version()}, {platform.system()}\n\n"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text + "".join(traceback.format_exception(error)), "utf-8", "replace")
        where = f"A report is in {path}"
    except OSError as failure:
        where = f"No report could be written: {os_reason(failure)}"
    return f"Scuffle hit a fault of its own ({type(error).__name__}); nothing is lost. {where}"


# Changing lines of a file that the GM wrote, and leaving every other byte as it was.


# All that YAML counts as the end of a line, so that the numbers agree with those of its faults.
_LINE_END = re.compile("(\r\n|[\r\n\x85\u2028\u2029])")
_ENCODINGS = ("utf-8", "windows-1252", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
_BYTE_ORDER_MARK = "\ufeff"


class TextFile:
    """Change any of its `lines`, and then `write` it."""

    def __init__(self, path: Path) -> None:
        self._path, self._data = path, file_bytes(path)
        text = text_in(self._data)
        # It is written back in whichever way gives the very bytes that it has.
        ways = (
            (mark, encoding)
            for mark in ("", _BYTE_ORDER_MARK)
            for encoding in _ENCODINGS
            if (mark + text).encode(encoding, "replace") == self._data
        )
        if not (way := next(ways, None)):
            raise Refusal(f"{one_line(path.name)} cannot be edited here; save it as UTF-8")
        self._mark, self._encoding = way
        pieces = _LINE_END.split(text)
        self.lines, self._ends = pieces[::2], [*pieces[1::2], ""]

    def write(self) -> None:
        text = "".join(line + end for line, end in zip(self.lines, self._ends, strict=True))
        name = one_line(self._path.name)
        try:
            data = (self._mark + text).encode(self._encoding)
        except UnicodeEncodeError as error:
            letter = error.object[error.start]
            raise Refusal(f"{name} is in {self._encoding}, which has no {letter}") from None
        if data == self._data:
            return
        if file_bytes(self._path) != self._data:
            raise Refusal(f"{name} has been changed meanwhile, so it is not written; open it again")
        if not os.access(self._path, os.W_OK):
            raise Refusal(f"{name} is read-only")
        write_bytes(self._path, data, overwrite=True)
