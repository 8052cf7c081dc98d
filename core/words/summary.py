"""What everyone did in an encounter, counted from its log."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from core.lines import Line, line, plain
from core.model import events as e
from core.model.arrival_times import GONE
from core.model.games import terms_of
from core.model.sheet import INJURIES, INJURY_COUNTERS, WOUNDS
from core.names import exactly
from core.text import counted
from core.words.effects import injuries_text, who_left
from core.words.log import elapsed, log_lines

COLUMNS = ("Combatant", "Dealt", "Taken", "Hits", "Crits", "Spent")


@dataclass
class _Tally:
    name: str = ""
    dealt: int = 0
    taken: int = 0
    healed: int = 0
    harms_dealt: Counter[str] = field(default_factory=Counter)  # Injuries and Wounds
    harms_taken: Counter[str] = field(default_factory=Counter)
    attacks: int = 0
    hits: int = 0
    crits: int = 0
    spent: Counter[str] = field(default_factory=Counter)


def _is_in_stress(events: Iterable[e.Event]) -> bool:
    """Whether harm here is Stress alone, with no pool rolled and no Injury or Wound counted."""
    for event in events:
        counted_harm = isinstance(event, e.Counted) and exactly(event.counter, INJURY_COUNTERS)
        if (
            counted_harm
            or (isinstance(event, e.Attacked) and event.was_with_pools())
            or isinstance(event, e.GameHit)
        ):
            return False
    return True


def _gone(events: Iterable[e.Event]) -> list[str]:
    gone: dict[int, tuple[str, str]] = {}
    for event in events:
        if isinstance(event, e.StatusChanged) and event.status in GONE.values():
            gone[event.who.id] = event.who.name, event.status
        elif isinstance(event, e.StatusChanged) and event.status == "returned":
            gone.pop(event.who.id, None)
    return who_left(gone.values())


def _unit(events: Iterable[e.Event]) -> str:
    terms = next((event.terms for event in events if event.terms), "")
    return terms_of(terms)(" Stress").strip() if terms else "Stress"


def summary_notes(events: Sequence[e.Event]) -> list[str]:
    """The notes that go under the summary's table."""
    has_unit = _is_in_stress(events) and summary_rows(events)
    return [*([f"Dealt and Taken are in {_unit(events)}."] if has_unit else []), *_gone(events)]


def _harm(stress: int, harms: Counter[str], in_stress: bool) -> str:
    if in_stress:
        return str(stress)
    parts = [f"{stress} Stress"] if stress else []
    if harms[WOUNDS]:
        parts.append(counted(harms[WOUNDS], "Wound"))
    if harms[INJURIES]:
        parts.append(injuries_text(harms[INJURIES]))
    return ", ".join(parts) or "nothing"


def _spent(tally: _Tally) -> str:
    spent = ", ".join(f"{item} ×{times}" for item, times in tally.spent.items())
    return f"{spent} (healed {tally.healed})".strip() if tally.healed else spent


def summary_rows(events: Iterable[e.Event]) -> list[tuple[str, ...]]:
    """A row under COLUMNS for each one who dealt, took or spent anything."""
    tallies: dict[int, _Tally] = {}
    events = list(events)
    in_stress = _is_in_stress(events)

    def of(one: e.Who) -> _Tally:
        tally = tallies.setdefault(one.id, _Tally())
        tally.name = one.name
        return tally

    for event in events:
        match event:
            case e.Attacked(contest=False):
                attacker = of(event.who)
                attacker.attacks += 1
                attacker.hits += event.hit
                attacker.crits += event.crit
            case e.Harmed():
                lost = event.blow.temp_lost + event.blow.stamina_lost
                of(event.who).taken += lost
                if event.by:
                    of(event.by).dealt += lost
            case e.Counted() if event.after > event.before:
                if harm := exactly(event.counter, INJURY_COUNTERS):
                    of(event.who).harms_taken[harm] += event.after - event.before
                    if event.by:
                        of(event.by).harms_dealt[harm] += event.after - event.before
            case e.Healed(by=e.Who() as healer, temporary=False):
                of(healer).healed += event.after - event.before
            case e.PowerUsed():
                of(event.who).spent[event.power] += 1
            case e.Spent():
                of(event.who).spent[event.item or event.resource.title()] += 1
            case e.Edited(who=e.Who() as edited) if edited.id in tallies:
                of(edited)  # which takes their new name, if they have one
    return [
        (
            tally.name,
            _harm(tally.dealt, tally.harms_dealt, in_stress),
            _harm(tally.taken, tally.harms_taken, in_stress),
            f"{tally.hits}/{tally.attacks}",
            str(tally.crits),
            _spent(tally),
        )
        for _, tally in sorted(tallies.items())
    ]


def summary_lines(events: Iterable[e.Event]) -> list[Line]:
    events = list(events)
    unit = f" {_unit(events)}" if _is_in_stress(events) else ""
    lines = [
        line(
            f"{name}: dealt {dealt}{unit}, took {taken}, hit {hits}, crits {crits}",
            f", spent {spent}" if spent else "",
        )
        for name, dealt, taken, hits, crits, spent in summary_rows(events)
    ]
    lines += map(line, _gone(events))
    return lines or [line("Nobody has attacked, been harmed or spent anything yet.")]


# The log as Markdown in which users' text stays text.


_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
# Markup anywhere; what would turn into a link; and what would start a list or a rule.
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$@]|:(?=//)|(?<=www)\.|^[-+=]", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"^([0-9]+)([.)])")


def escaped(text: str) -> str:
    safe = _MARKUP.sub(lambda found: _ENTITIES.get(found[0], f"\\{found[0]}"), text.strip())
    return _LIST_NUMBER.sub(r"\1\\\2", safe)


def table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    cells = [columns, ["---"] * len(columns), *([escaped(cell) for cell in row] for row in rows)]
    return [f"| {' | '.join(row)} |" for row in cells]


def bullet(text: str) -> str:
    indent = "  " if text.startswith(" ") else ""
    return f"{indent}- {escaped(text)}"


def _encounter(opened: e.Opened, events: list[e.Event]) -> list[str]:
    lines = [f"# {escaped(opened.name)}", "", escaped(opened.game), "", "## Summary", ""]
    lines += table(COLUMNS, summary_rows(events))
    for note in summary_notes(events):
        lines += ["", escaped(note)]
    lines += ["", "## Log", "", *(bullet(plain(spans)) for spans in log_lines([opened])[1:])]
    for event in events:
        if isinstance(event, e.RoundBegan):
            if lines[-1]:
                lines.append("")
            lines += [f"### Round {event.round} ({elapsed(event.round)})", ""]
        else:
            lines += [bullet(plain(spans)) for spans in log_lines([event])]
    return lines


def gm_markdown(events: Iterable[e.Event]) -> str:
    """Every encounter in the log, each with its summary."""
    encounters: list[tuple[e.Opened, list[e.Event]]] = []
    for event in events:
        if isinstance(event, e.Opened):
            encounters.append((event, []))
        elif encounters:
            encounters[-1][1].append(event)
    return "\n\n".join("\n".join(_encounter(*encounter)) for encounter in encounters) + "\n"
