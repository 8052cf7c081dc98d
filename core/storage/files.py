"""Where Scuffle keeps things, and writing a file so that a crash cannot leave half of it."""

import os
import re
import secrets
from pathlib import Path

from platformdirs import user_config_path, user_data_path

from core.errors import Refusal, UnusableFile, os_reason
from core.text import did_you_mean, printable, words_of

YAML_SUFFIXES = (".yaml", ".yml")
_BUNDLED = Path(__file__).parents[2] / "encounters"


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


def bundled_rosters() -> list[Path]:
    return yaml_files(_BUNDLED / "rosters")


def locate(name: str, beside: Path | None = None) -> Path:
    """The file that a name means: a path, a file next to another, or a bundled example."""
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (Path.expanduser raises on ~nobody)
    places = [path, *([beside.parent / path] if beside else [])]
    places += [Path(f"{place}{suffix}") for place in places for suffix in YAML_SUFFIXES]
    places.append(examples().get(name, path))
    return next((place for place in places if os.path.isfile(place)), path)  # noqa: PTH113


def existing(name: str) -> Path:
    path = locate(name)
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on a long name)
        nearby = [*examples(), *(found.name for found in yaml_files(Path.cwd()))]
        hint = did_you_mean(name, nearby) or "; 'scuffle examples' lists the bundled ones"
        raise UnusableFile(printable(f"{name}: there is no such file or example{hint}"))
    return path


def slug(name: str) -> str:
    return re.sub(r"[^\w-]", "", "-".join(words_of(name)))[:40] or "encounter"


def temporary_beside(path: Path) -> Path:
    return path.with_name(f".scuffle-{secrets.token_hex(4)}.tmp")


def write_text(path: Path, text: str, *, overwrite: bool) -> None:
    try:
        if path.is_dir():
            raise Refusal(f"{printable(str(path))} is a folder; name a file in it")
        if path.exists() and not overwrite:
            raise Refusal(f"{printable(str(path))} already exists", forceable=True)
        target = path.resolve()
        draft = temporary_beside(target)
        try:
            with draft.open("w", encoding="utf-8") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"cannot write {printable(str(path))}: {os_reason(error)}") from None
