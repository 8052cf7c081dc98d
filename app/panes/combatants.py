"""The list of combatants, with their bars."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from textual import events

from app.desk import Desk
from app.drawing.layout import scrolled
from app.drawing.listing import more_text
from app.drawing.pane import Pane, Row, Rows
from app.panes.keeping import ForLastFight
from app.panes.row_tags import row_tags
from app.panes.rows import (
    ROWS_FOR_MEMBERS,
    Columns,
    Group,
    Needs,
    columns_for,
    combatant_row,
    folded_keys,
    group_row,
    groups_of,
    needs_of,
)
from core.lines import Line, Span, dim, line, strong
from core.model.arrival_times import GONE
from core.model.combatant import Combatant
from core.model.fight import Fight
from core.words.effects import place_summary

Entry = Combatant | Group | str
"""What one row stands for. Text is the name of a place."""
_NOWHERE = "(no place)"


class _Cast(NamedTuple):
    """What the list needs to know of everyone, at one step of the fight."""

    groups: list[Group]
    needs: Needs
    has_drama: bool
    tags: dict[tuple[int, bool], tuple[Span, ...]]  # filled in as rows come into view


def _legend(fight: Fight, cast: _Cast, columns: Columns) -> str:
    keys = {
        fight.setup.terms("Stamina"): columns.bar,
        "▰ Armor": columns.armor,
        "✚ Wound  ● Injury": columns.counts_wounds,
        "◆ Drama": cast.has_drama,
    }
    return "  ".join(name for name, used in keys.items() if used)


class CombatantsPane(Pane):
    def __init__(self, desk: Desk, discussed: Callable[[], tuple[int, ...]]) -> None:
        """`discussed` gives those whom the open dialog is about."""
        super().__init__(id="combatants", framed=True)
        self.desk = desk
        self._discussed = discussed
        self._top = 0
        self._cast = ForLastFight(self._measure)
        self._needs: dict[int, tuple[Combatant, Needs]] = {}
        self._rows: dict[int, tuple[Combatant, object, Line]] = {}

    def _needs_of(self, one: Combatant) -> Needs:
        kept = self._needs.get(one.id)
        if not kept or kept[0] is not one:
            kept = self._needs[one.id] = one, needs_of(one)
        return kept[1]

    def _measure(self, fight: Fight) -> _Cast:
        everyone = fight.combatants.values()
        needs = Needs(*map(max, zip(*set(map(self._needs_of, everyone)), strict=True)))
        return _Cast(groups_of(everyone), needs, any(one.drama for one in everyone), {})

    def _entries(self, groups: list[Group], folded: set[str], wanted: list[int]) -> list[Entry]:
        """Under a folded row come those of its members who are wanted in view."""
        entries: list[Entry] = []
        for group in groups:
            place = group.members[0].place or _NOWHERE
            if self.desk.by_place and place not in entries:
                entries.append(place)
            if folded and group.can_fold and group.key in folded:
                entries.append(group)
                entries += [one for one in group.members if one.id in wanted]
            else:
                entries += group.members
        return entries

    def _window(self, entries: list[Entry], wanted: list[int], height: int) -> list[int]:
        """The rows around the first who is wanted, with the others pinned to the edges."""
        places = {e.id: n for n, e in enumerate(entries) if isinstance(e, Combatant)}
        self._top = scrolled(self._top, places[wanted[0]], len(entries), height)
        window = list(range(self._top, min(len(entries), self._top + height)))
        pinned = [places[one] for one in wanted][:height]
        for place in pinned:
            if place not in window:
                spare = [row for row in window if row not in pinned]
                window.remove(spare[0] if place < window[0] else spare[-1])
                window = sorted([*window, place])
        return window

    def draw(self, width: int, height: int) -> Rows:
        desk, fight = self.desk, self.desk.fight
        if not (selected := desk.selected):
            self.caption("Combatants")
            key = desk.app.keymap.key("add")
            return [line(dim(f" Nobody is here yet. Press {key} to add someone."))]
        active = desk.standing.active
        discussed = [one for one in self._discussed() if one in fight.combatants]
        # A dialog may be aimed at others than the selected one, and then the mark is on them.
        pointed_at = [one for one in discussed if one != active] or discussed or [selected.id]
        first = selected.id if selected.id in pointed_at else pointed_at[0]
        wanted = list(dict.fromkeys([first, active or first, *discussed]))
        wanted = wanted[: ROWS_FOR_MEMBERS + 1]

        cast = self._cast(fight)
        groups = groups_of(desk.rows) if desk.by_place else cast.groups
        headings = len({one.place for one in desk.rows}) if desk.by_place else 0
        columns = columns_for(cast.needs, width, counts_wounds=fight.setup.counts_wounds)
        folded = folded_keys(groups, desk.folds, height - headings)
        entries = self._entries(groups, folded, wanted)
        window = self._window(entries, wanted, height)
        tucked = {one.id for entry in entries if isinstance(entry, Group) for one in entry.members}

        gone = Counter(GONE[one.arrives or 0] for one in fight.gone())
        legend = ", ".join(f"{count} {how}" for how, count in gone.items())
        legend = (
            f"{len(desk.marked)} marked" if desk.marked else legend or _legend(fight, cast, columns)
        )
        more = more_text(range(self._top, min(len(entries), self._top + height)), len(entries))
        if not more and selected.id in tucked:
            more = f"{desk.app.keymap.cap('unfold')} opens the group"
        when = Span(f" {desk.when}" if desk.when else "", "warn")
        self.caption(line(strong("Combatants"), when, dim(f" · {legend}" if legend else "")), more)

        rows, headed = [], [entries[place] for place in window if isinstance(entries[place], str)]

        def where(one: Combatant) -> tuple[Span, ...]:
            is_untold = one.place and one.place not in headed
            return (Span(f"@{one.place}", "accent"),) if is_untold else ()

        for entry in (entries[place] for place in window):
            if isinstance(entry, str):
                does = place_summary(fight, entry) if entry in fight.setup.places else ""
                rows.append(Row(line(Span(f" {entry}", "accent"), dim(f"  {does}"))))
                continue
            if isinstance(entry, Group):
                rows.append(self._group_row(entry, columns, where(entry.members[0])))
                continue
            marker = "✱" if entry.id in desk.marked else "▶" if entry.id == active else " "
            is_lit = entry.id in pointed_at
            cursor = Span(("›" if is_lit else " ") + marker + " ", "key")
            spans = self._row(entry, columns, " " if entry.id in tucked else "", where(entry))
            rows.append(Row((cursor, *spans), is_lit, partial(self._clicked, entry.id)))
        return rows

    def _group_row(self, group: Group, columns: Columns, first_tags: Line) -> Row:
        marked = any(one.id in self.desk.marked for one in group.members)
        cursor = Span(" ✱ ", "key") if marked else dim(" ▸ ")
        return Row(
            (cursor, *group_row(group, columns, first_tags)), click=partial(self._open, group)
        )

    def _row(self, one: Combatant, columns: Columns, indent: str, first_tags: Line) -> Line:
        """Kept for as long as the combatant is the very same value, with the same tags."""
        known, key = self._cast(self.desk.fight).tags, (one.id, columns.roomy)
        if key not in known:
            known[key] = row_tags(self.desk.fight, one, columns.roomy)
        tags = (*first_tags, *known[key])
        kept = self._rows.get(one.id)
        if not kept or kept[0] is not one or kept[1] != (tags, columns, indent):
            spans = combatant_row(one, tags, columns, indent)
            kept = self._rows[one.id] = one, (tags, columns, indent), spans
        return kept[2]

    def _open(self, group: Group, _click: events.Click) -> None:
        self.desk.folds[group.key] = False
        self.desk.select(group.members[0])

    def _clicked(self, combatant_id: int, event: events.Click) -> None:
        self.desk.select(self.desk.fight.combatants.get(combatant_id))
        if event.button == 3 or event.ctrl:
            self.desk.marked ^= {combatant_id}

    def wheel(self, lines: int) -> None:
        self.desk.move(lines)
