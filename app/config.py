"""The GM's settings, in a small YAML file."""

from dataclasses import dataclass
from pathlib import Path

import yaml
from pydantic import ValidationError

from core.errors import Refusal, UnusableFile, os_reason
from core.files import disk
from core.files.encounters.reader import read_party
from core.files.yaml_editor import YamlText
from core.files.yaml_reader import YamlFault, read_yaml, text_in
from core.frozen import FrozenMap
from core.model.encounter import Party
from core.model.faults import faults_in
from core.model.fields import Written


class Config(Written):
    theme: str = "scuffle-dark"
    totals: bool = False  # whether players call out totals rather than faces
    first_fight: bool = True  # whether the start screen still offers the guided one
    party: str = ""  # the file of the current party
    keys: FrozenMap[str, str] = FrozenMap()


def _edited(data: bytes, stored: Config, changes: dict[str, object]) -> bytes:
    """The file with those settings changed. The GM's comments stay."""
    values = stored.but(**changes).model_dump(mode="json")
    if not read_yaml(data).value:  # it holds no settings yet
        comments = [row for row in text_in(data).splitlines() if row.lstrip().startswith("#")]
        return "\n".join([*comments, yaml.safe_dump(values, sort_keys=False)]).encode()
    text = YamlText(data)
    new = {name: value for name, value in values.items() if name in changes}
    text.set_fields(text.root, stored.model_dump(mode="json"), new)
    return text.data()


@dataclass
class Settings:
    config: Config
    fault: str | None = None

    @classmethod
    def load(cls) -> "Settings":
        path = disk.config_file()
        try:
            document = read_yaml(path.read_bytes())
            config = Config.model_validate(document.value or {})
            if document.faults:
                line, problem = document.faults[0]
                return cls(config, f"{path}: line {line}: {problem}")
            return cls(config)
        except (FileNotFoundError, NotADirectoryError):
            return cls(Config.model_construct())
        except OSError as error:
            problem = os_reason(error)
        except YamlFault as fault:
            problem = f"line {fault.line}: {fault}"
        except ValidationError as invalid:
            first = next(faults_in(invalid, Config))
            problem = f"line {document.line_of(first.path)}: {first.message}"
        return cls(Config.model_construct(), f"{path}: {problem}")

    def current_party(self) -> Party | None:
        """A file with a line to mend is refused. If it has gone, the start screen says so."""
        try:
            return read_party(Path(self.config.party)) if self.config.party else None
        except UnusableFile as unusable:
            if unusable.faults:
                raise
            return None

    def change(self, **changes: object) -> str | None:
        """Applies at once. Says why the change could not also be kept, if so."""
        self.config = self.config.but(**changes)
        # The file is read again, because the GM may have edited it since Scuffle started.
        stored = Settings.load()
        self.fault = stored.fault
        if self.fault:  # a file with a typo in it is the GM's to mend, not ours to replace
            return f"Not kept for next time, because of {self.fault}"
        path = disk.config_file()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            data = path.read_bytes() if path.exists() else b""
            disk.write_bytes(path, _edited(data, stored.config, changes), overwrite=True)
        except (OSError, Refusal, UnicodeError) as error:
            return f"Not kept for next time: {os_reason(error)}"
        return None
