"""Writes the parts of the manual that come from the code: python -m scripts.reference"""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from pydantic import BaseModel

from app.keys import ALL_GROUPS as KEY_GROUPS
from core.commands.attack_options import OF_AN_ATTACK
from core.commands.catalog import GROUPS
from core.commands.parser import keywords_of
from core.commands.registry import Arg
from core.files.encounters.schema import encounter_schema
from core.model.actions import ActionRule, action_table
from core.model.effects import Effects
from core.model.encounter import EncounterFile
from core.model.games import GAMES
from core.model.party import Listed
from core.model.places import Place
from core.model.printing import field_text
from core.model.setup import HouseRules
from core.model.triggers import Trigger
from core.model.usable import Ability, Attack, Power
from core.words.effects import rule_text
from core.words.glossary import SHARED_TERMS

DOCS = Path(__file__).parents[1] / "docs"
MARKER = "<!-- From here on, this page is written by scripts/reference.py. -->\n"
_OWN_TO_USE = ("by", "secret", "action", "ap")  # which any power takes


def _table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    cells = [columns, ["---"] * len(columns), *rows]
    return "".join(
        "| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |\n" for row in cells
    )


def _code(text: str) -> str:
    return f"`{text}`" if text else ""


def _only(orders: tuple[str, ...]) -> str:
    return f" ({' or '.join(orders)} only)" if orders else ""


def commands() -> str:
    sections = []
    of_an_attack = {option.arg for option in OF_AN_ATTACK}
    for title, group in GROUPS.items():
        rows = [(_code(c.usage), c.summary + _only(c.orders), _code(c.example)) for c in group]
        sections += [f"## {title}\n", _table(("command", "what it does", "example"), rows)]
        takers: dict[Arg, list[str]] = {}
        for command in group:
            for arg in keywords_of(command):
                if command.name != "use" or arg not in of_an_attack or arg.name in _OWN_TO_USE:
                    takers.setdefault(arg, []).append(command.name)
        if any(command.name == "use" for command in group):
            sections.append("For a power that strikes, `use` also takes an attack's options.\n")
        options = [
            (_code(arg.spelling), ", ".join(names), arg.help) for arg, names in takers.items()
        ]
        if options:
            sections.append(_table(("option", "of", "meaning"), options))
    return "\n".join(sections)


def keys() -> str:
    sections = []
    for title, jobs in KEY_GROUPS.items():
        rows = [
            (
                _code(job.key) or "palette",
                job.label + _only(job.orders),
                ", ".join(job.pages),
                _code(job.id) if job.remappable else "",
            )
            for job in jobs
        ]
        columns = ("key", "job", "screens", "name in the config file")
        sections += [f"## {title}\n", _table(columns, rows)]
    return "\n".join(sections)


def fields() -> str:
    models: dict[str, type[BaseModel]] = {
        "The encounter": EncounterFile,
        "A combatant": Listed,
        "An attack": Attack,
        "A power": Power,
        "A condition": Effects,
        "A trigger": Trigger,
        "A place": Place,
        "An action": ActionRule,
        "An Ability": Ability,
        "House rules": HouseRules,
    }
    sections = ["## Fields\n"]
    for title, model in models.items():
        rows = []
        for name, info in model.model_fields.items():
            has_default = not (info.is_required() or info.default_factory or name == "name")
            default = _code(field_text(name, info.default)) if has_default else ""
            rows.append(
                (
                    _code(info.alias or name),
                    "required" if info.is_required() else default,
                    info.description or "",
                )
            )
        sections += [f"### {title}\n", _table(("field", "default", "meaning"), rows)]
    return "\n".join(sections)


def actions() -> str:
    rows = [
        (
            action.name if action.published else f"{action.name} ‡",
            str(action.ap),
            action.usual_range,
            "Defensive" if action.reaction else "",
            rule_text(action.rule) or (action.clears and f"ends {action.clears}"),
        )
        for action in sorted(action_table({}).values(), key=lambda one: (one.reaction, one.name))
    ]
    return _table(("action", "AP", "usual range", "kind", "under the pool"), rows)


def glossary() -> str:
    sections = {"In every game": SHARED_TERMS} | {
        one.title: one.help.terms for one in GAMES.values()
    }
    return "\n".join(
        f"## {title}\n\n{_table(('word', 'meaning'), terms.items())}"
        for title, terms in sections.items()
    )


def pages() -> dict[Path, str]:
    generated = {
        "glossary": glossary,
        "reference/commands": commands,
        "reference/keys": keys,
        "reference/encounter-files": fields,
        "reference/track-actions": actions,
    }
    written = {
        DOCS / "reference" / "encounter.schema.json": json.dumps(encounter_schema(), indent=2)
        + "\n"
    }
    for name, make in generated.items():
        path = DOCS / f"{name}.md"
        written[path] = path.read_text("utf-8").partition(MARKER)[0] + f"{MARKER}\n{make()}"
    return written


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, "utf-8")
