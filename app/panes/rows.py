"""One row of the list of combatants, in columns that are the same for all."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from app.drawing.layout import bar, fit, fit_name, health_tone, width_of
from app.panes.row_tags import HIDDEN, HIDDEN_IN_SHORT
from core.lines import Line, Part, Span, dim, joined, line
from core.model.combatant import Combatant
from core.model.damage_types import PHYSICAL, PSYCHIC
from core.model.wounds import hurt_of
from core.names import stem
from core.text import counted, signed
from core.words.sheets import name_span

CURSOR_CELLS = 3
_ROOMY = 66  # cells
_MOST_PIPS = 5
_LEVELS = "▁▂▃▄▅▆▇"
_FALLEN_CELLS = len("DEAD")
_LEAST_TAG_CELLS = 13  # for two conditions
_LEAST_NAME_CELLS, _MOST_NAME_CELLS = 12, 36
_LEAST_BAR_CELLS, _USUAL_BAR_CELLS, _ROOMY_BAR_CELLS = 6, 8, 14
_HURT_PIP_CELLS = 7
_PRESSING_TONES = ("bad", "warn")  # those of Wounds, rolls that are due, and conditions
_WORTH_CUTTING = ("warn", "accent")
_LEAST_CUT_TAG = 4  # cells
_USUAL_TEMP_CELLS = 2
_LEAST_GAUGE_CELLS = 12
_TIME_LEFT = re.compile(r" [0-9]+(?:t| turns?)$")


_LEAST_MEMBERS = 3
ROWS_FOR_MEMBERS = 2  # under a folded row, for the one who acts and the one who is selected


class Group(NamedTuple):
    """Neighbours in the list who are a squad or copies. Anyone else is a group of one."""

    name: str
    members: list[Combatant]

    @property
    def key(self) -> str:
        return f"{self.members[0].side}:{self.name}:{self.members[0].place}"

    @property
    def can_fold(self) -> bool:
        return len(self.members) >= _LEAST_MEMBERS


def _kind(one: Combatant) -> tuple[str, str, str | None]:
    sheet = one.sheet
    return sheet.squad or stem(sheet.name), sheet.side, one.place


def groups_of(everyone: Iterable[Combatant]) -> list[Group]:
    runs = groupby(everyone, _kind)
    return [Group(name, list(members)) for (name, *_), members in runs]


def group_of(everyone: Iterable[Combatant], one: Combatant) -> Group:
    return next(group for group in groups_of(everyone) if one.id in (m.id for m in group.members))


def folded_keys(groups: list[Group], chosen: Mapping[str, bool], height: int) -> set[str]:
    """Those that the GM has folded, and as many more as it takes for the list to fit.

    The largest go first, and the heroes last.
    """
    foldable = [group for group in groups if group.can_fold]
    if not foldable:
        return set()
    folded = {group.key for group in foldable if chosen.get(group.key)}
    rows = sum(1 if group.key in folded else len(group.members) for group in groups)
    free = (group for group in foldable if group.key not in chosen)
    for group in sorted(free, key=lambda group: (group.members[0].is_hero, -len(group.members))):
        if rows + (ROWS_FOR_MEMBERS if folded else 0) <= height:
            break
        folded.add(group.key)
        rows -= len(group.members) - 1
    return folded


class Columns(NamedTuple):
    """Their widths. They follow from the sheets, so that only what is temporary moves them."""

    whole: int
    name: int
    bar: int
    numbers: int
    temp: int
    armor: int
    health: int  # for a bar with its numbers, or for Wounds and Injuries: whichever one has
    counts_wounds: bool

    @property
    def roomy(self) -> bool:
        return self.whole >= _ROOMY

    @property
    def gap(self) -> str:
        return "  " if self.roomy else " "


class Needs(NamedTuple):
    """The cells that a combatant would like, or the most that anyone would."""

    name: int
    numbers: int
    temp: int
    armor: int  # the digits of the first kind, where it wears
    lasting_armor: int  # and where it does not


def _armor_kinds(one: Combatant) -> list[str]:
    kinds = [kind for kind, full in one.full_armor.items() if full]
    return sorted(kinds, key=lambda kind: kind != PHYSICAL)


def _temp_text(one: Combatant) -> str:
    return f"+{one.temp}" if one.temp else ""


def _armor_wears(one: Combatant) -> bool:
    """Only Stress wears it, and only those with Stamina take Stress."""
    return bool(one.sheet.stamina) or one.armor_now != one.full_armor


def needs_of(one: Combatant) -> Needs:
    full, kinds = one.sheet.stamina, _armor_kinds(one)
    digits = len(str(one.full_armor[kinds[0]])) if kinds else 0
    return Needs(
        width_of(one.name),
        max(_FALLEN_CELLS, len(f"{full}/{full}")) if full else 0,
        len(_temp_text(one)),
        digits if digits and _armor_wears(one) else 0,
        digits,
    )


def _armor_cells(needs: Needs, roomy: bool) -> int:
    lasting = 1 + needs.lasting_armor if needs.lasting_armor else 0
    if not needs.armor:
        return lasting
    return max(lasting, (_MOST_PIPS + 1 if roomy else 1) + 2 * needs.armor + 1)


def columns_for(needs: Needs, width: int, *, counts_wounds: bool) -> Columns:
    """To leave room for the tags, first the bar gives way a little, and then a long name."""
    roomy = width >= _ROOMY
    gap = 2 if roomy else 1
    armor = _armor_cells(needs, roomy)
    shared = width - CURSOR_CELLS - _LEAST_TAG_CELLS - 2 * gap - (armor + gap if armor else 0)
    cells = temp = health = 0
    if needs.numbers:
        temp = max(needs.temp, _USUAL_TEMP_CELLS) if roomy else needs.temp
        figures = 1 + needs.numbers + temp
        cells = max(_LEAST_BAR_CELLS, min(_USUAL_BAR_CELLS, shared - needs.name - figures))
        if roomy:
            cells = _ROOMY_BAR_CELLS
        health = cells + figures
    if counts_wounds:
        health = max(health, _HURT_PIP_CELLS + len("−15 2 Hardships" if roomy else "unhurt"))
    name = min(needs.name, _MOST_NAME_CELLS, max(_LEAST_NAME_CELLS, shared - health))
    return Columns(width, name, cells, needs.numbers, temp, armor, health, counts_wounds)


def _fallen(one: Combatant) -> Span:
    return Span("DEAD" if one.dead else "OUT", "bad")


def _stamina(one: Combatant, columns: Columns) -> Line:
    if one.stamina is None or not one.sheet.stamina:
        gauge = line(" " * columns.bar)
        numbers = _fallen(one) if one.out else Span("")
    else:
        tone = "dim" if one.out else health_tone(one.stamina, one.sheet.stamina)
        gauge = bar(one.stamina, one.sheet.stamina, columns.bar, tone)
        numbers = _fallen(one) if one.out else Span(f"{one.stamina}/{one.sheet.stamina}")
    padding = " " * (columns.numbers + 1 - len(numbers.text))
    temp = fit(Span(_temp_text(one), "good"), columns.temp)
    return line(gauge, padding, numbers, temp)


def _armor_gauge(one: Combatant, kind: str, pips: bool) -> Line:
    now, full = one.armor_now[kind], one.full_armor[kind]
    wears = _armor_wears(one)
    numbers = f"{now}/{full}" if wears else str(full)
    if kind != PHYSICAL:
        return line(dim("ψ" if kind == PSYCHIC else f"{kind[:4]}:"), dim(numbers))
    if pips and wears:
        gauge = bar(now, full, min(full, _MOST_PIPS), "plain", "▰▱")
        return line(fit(gauge, _MOST_PIPS + 1), dim(numbers))
    return line("▰" if now else dim("▱"), dim(numbers))


def _pips(count: int, glyph: str, most: int = 3) -> str:
    return glyph * count if count <= most else f"{glyph}×{count}"


def _hurt(one: Combatant, *, in_column: bool, roomy: bool) -> Line:
    """Wounds and Injuries as pips, and then what they cost on a roll."""
    hurt = hurt_of(one)
    if not any(hurt):
        return line(dim("unhurt" if in_column and not one.sheet.object else ""))
    pips = line(Span(_pips(hurt.wounds, "✚"), "bad"), Span(_pips(hurt.injuries, "●"), "warn"))
    costs = [signed(hurt.modifier)] if hurt.modifier else []
    if hurt.hardships:
        dice = "−d10" if hurt.hardships == 1 else f"−{hurt.hardships}d10"
        costs.append(counted(hurt.hardships, "Hardship") if roomy else dice)
    return joined(" ", (_widened(pips, _HURT_PIP_CELLS - 1 if in_column else 0), *costs))


def _widened(spans: Line, cells: int) -> Line:
    """A figure that outgrows its column pushes the rest along, since it must not be cut."""
    return fit(spans, max(cells, width_of(spans)))


def _is_pressing(tag: Span) -> bool:
    return tag.tone in _PRESSING_TONES or tag in (HIDDEN, HIDDEN_IN_SHORT)


def _pressing_count(tags: Sequence[Part]) -> int:
    """How many there are up to the last that the GM must not miss."""
    return max((n for n, tag in enumerate(tags, 1) if _is_pressing(line(tag)[0])), default=0)


def fitted_tags(tags: Sequence[Part], width: int) -> Line:
    """As many as fit, with a count of those that the sheet must show instead."""
    whole = joined(" ", tags[: width + 1])
    if width_of(whole) <= width:
        return whole
    # The count is not worth a condition.
    pressing = joined(" ", tags[: _pressing_count(tags)])
    if pressing and width - 3 < width_of(pressing) <= width:
        return line(pressing, dim(" …"[: width - width_of(pressing)]))
    # Nor is it worth the name of the first, though its time left may have to go.
    if pressing and width_of(line(tags[0])) > width - 3:
        first = line(tags[0])[0]
        if width_of(first) > width:
            first = first._replace(text=_TIME_LEFT.sub("", first.text))
        if width_of(first) <= width:
            return line(first, dim(" …"[: width - width_of(first)]))
    count = min(len(tags), width)
    while count > 1 and width_of(joined(" ", tags[:count])) > width - 3:
        count -= 1
    # The start of a condition's name, or of a boss's next phase, says more than a count does.
    spare = width - 4 - width_of(joined(" ", tags[:count]))
    if (
        spare >= _LEAST_CUT_TAG
        and count < len(tags)
        and line(tags[count])[0].tone in _WORTH_CUTTING
    ):
        count += 1
    shown, rest = joined(" ", tags[:count]), len(tags) - count
    more = dim(f" +{rest}" if rest else "")
    return line(fit(shown, max(0, min(width_of(shown), width - len(more.text)))), more)


def _health(one: Combatant, columns: Columns) -> tuple[Line, list[Part]]:
    """What goes in the column, and what is left over to lead the tags."""
    fallen: list[Part] = [_fallen(one)] if one.out else []
    if not columns.counts_wounds:
        return (_stamina(one, columns), []) if columns.numbers else ((), fallen)
    if not one.sheet.stamina:
        return _hurt(one, in_column=True, roomy=columns.roomy), fallen
    hurt = _hurt(one, in_column=False, roomy=False)
    return _stamina(one, columns), [hurt] if hurt else []


def combatant_row(one: Combatant, tags: Sequence[Span], columns: Columns, indent: str) -> Line:
    cells = [line(indent, fit_name(name_span(one), columns.name - len(indent)))]
    health, leading = _health(one, columns)
    if columns.health:
        cells.append(_widened(health, columns.health))
    gauges = [_armor_gauge(one, kind, columns.roomy) for kind in _armor_kinds(one)]
    if columns.armor and gauges:
        cells.append(_widened(gauges.pop(0), columns.armor))
    elif columns.armor:
        cells.append(fit("", columns.armor))
    start = line(joined(columns.gap, cells), columns.gap)
    # Any further Armor is cut before the conditions, and after the other tags.
    pressing = _pressing_count(tags)
    ordered = [*leading, *tags[:pressing], *gauges, *tags[pressing:]]
    return line(start, fitted_tags(ordered, columns.whole - CURSOR_CELLS - width_of(start)))


def _pip(one: Combatant) -> Span:
    """One member of a folded group: the taller, the healthier."""
    if one.out:
        return dim("✕")
    if one.stamina is None or not one.sheet.stamina:
        hurt = hurt_of(one)
        return Span("✚", "bad") if hurt.wounds else Span("●", "warn") if hurt.injuries else dim("○")
    level = one.stamina * (len(_LEVELS) - 1) // one.sheet.stamina
    return Span(_LEVELS[level], health_tone(one.stamina, one.sheet.stamina))


def _group_gauge(members: list[Combatant], cells: int) -> Line:
    if len(members) <= cells:
        return joined(" " if 2 * len(members) - 1 <= cells else "", map(_pip, members))
    full = sum(one.sheet.stamina or 1 for one in members)
    left = sum(1 if one.stamina is None else one.stamina for one in members if not one.out)
    return bar(left, full, cells, health_tone(left, full))


def group_row(group: Group, columns: Columns, first_tags: Line) -> Line:
    members = group.members
    standing = [one for one in members if not one.out]
    size = f" ×{len(members)}"
    name = name_span((standing or members)[0])._replace(text=group.name)
    stem = fit(name, max(1, min(width_of(name), columns.name - len(size))))
    cells = max(columns.health, _LEAST_GAUGE_CELLS)
    start = line(
        fit(line(stem, name._replace(text=size)), max(columns.name, len(size) + 1)),
        columns.gap,
        fit(_group_gauge(members, cells), cells),
        columns.gap,
        f"{len(standing)} up",
        columns.gap,
    )
    held = Counter(condition.name for one in standing for condition in one.conditions)
    tags = [Span(f"{condition} ×{count}", "warn") for condition, count in held.items()]
    if all(one.sheet.bystander for one in members):
        tags.append(dim("bystanders"))
    if hidden := sum(bool(one.hidden) for one in standing):
        tags.insert(0, Span(f"hidden ×{hidden}", "accent"))
    room = columns.whole - CURSOR_CELLS - width_of(start)
    return line(start, fitted_tags([*first_tags, *tags], room))
