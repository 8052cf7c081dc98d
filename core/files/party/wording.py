"""What writing the heroes back will change, in words."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from core.files.party.merging import Change, Conflict, comparable
from core.files.party.saving import WriteBack
from core.frozen import Value
from core.lines import Line, Span, dim, joined, line
from core.model.combatant import Fact
from core.model.encounter import Party
from core.model.printing import field_text
from core.text import fold, listed, one_line, signed
from core.words.contract import Json

_LABELS = {"drama": "Drama Points", "intel": "Intel on", "counters": ""}


def _label(field: str, part: str = "") -> str:
    return f"{_LABELS.get(field, field.replace('_', ' ').capitalize())} {part}".strip()


def value_text(field: str, value: Any) -> str:
    if isinstance(value, Fact):
        return f"“{one_line(value.text)}” ({value.about})"
    return one_line(field_text(field, (value,) if isinstance(value, Value) else value)) or "none"


def _differences(field: str, old: Any, new: Any) -> Iterator[str]:
    if isinstance(old, dict):
        for name in {**old, **new}:
            if old.get(name, 0) != new.get(name, 0):
                yield f"{_label(field, name)} {old.get(name, 0)} → {new.get(name, 0)}"
    elif isinstance(old, tuple):
        lost, gained = Counter(old) - Counter(new), Counter(new) - Counter(old)
        items = [f"− {value_text(field, item)}" for item in lost.elements()]
        items += [f"+ {value_text(field, item)}" for item in gained.elements()]
        yield f"{_label(field)} {', '.join(items) or 'in a new order'}"
    elif field in ("out", "dead"):
        yield _label(field) if new else f"no longer {_label(field)}"
    else:
        yield f"{_label(field)} {value_text(field, old)} → {value_text(field, new)}"


def change_texts(change: Change) -> list[str]:
    if not change.before:
        return ["joins the party"]
    if not change.after:
        return ["leaves the party"]
    old, new = comparable(change.before), comparable(change.after)
    return [
        text
        for field in change.fields
        for text in _differences(field, getattr(old, field), getattr(new, field))
    ]


def _name(change: Change) -> str:
    hero = change.before or change.after
    return hero.name if hero else ""


def _lines(changes: Iterable[Change]) -> Iterator[Line]:
    for change in changes:
        parts: list[str | Span] = [*change_texts(change)]
        if change.kept:
            kept = listed(field.replace("_", " ") for field in change.kept)
            parts.append(Span(f"keeps the file's newer {kept}", "good"))
        if parts:
            yield line(Span(_name(change), "hero"), ": ", joined(dim(" · "), parts))


def change_lines(planned: WriteBack, changes: list[Change]) -> list[Line]:
    """`changes` is either `planned.changes` or `planned.certain`."""
    lines = list(_lines(changes))
    if planned.party:
        lines = [planned.party.setup.terms.in_line(one) for one in lines]
    if planned.guests:
        lines.append(line(dim(f"Not of the party, and not written: {listed(planned.guests)}")))
    return lines


def version_lines(old: Party, new: Party) -> list[Line]:
    """What would change if one version of a party file took another's place."""
    before, after = ({fold(hero.name): hero for hero in one.heroes} for one in (old, new))
    changes = (Change(before.get(key), after.get(key)) for key in {**before, **after})
    return list(_lines(changes)) or [line("The heroes are the same in both.")]


def conflict_text(conflict: Conflict) -> str:
    if not conflict.field:
        return f"{conflict.hero} has changed here, and is no longer in the file"
    was, here, there = (
        value_text(conflict.field, value)
        for value in (conflict.was, conflict.in_fight, conflict.in_file)
    )
    what = f"{conflict.hero}'s {_label(conflict.field, conflict.part)}"
    return f"{what} was {was}, and is {here} here but {there} in the file"


def both_text(conflict: Conflict) -> str:
    was = conflict.was or 0
    here, there = (signed((one or 0) - was) for one in (conflict.in_fight, conflict.in_file))
    return f"{conflict.with_both} ({here} here, and {there} in the file)"


def as_json(planned: WriteBack, told: list[Change]) -> Json:
    changes = {_name(change): change_texts(change) for change in told if change.is_real}
    conflicts = [conflict.label for conflict in planned.conflicts]
    return {"party": {"path": str(planned.path), "changes": changes, "conflicts": conflicts}}
