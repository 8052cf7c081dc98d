"""A combatant's sheet, for the work area when no dialog is open."""

from functools import lru_cache
from itertools import groupby

from app.drawing.layout import flow, wrap_all
from app.panes.script import trigger_lines, triggers_on
from core.lines import DOT, Line, dim, line
from core.model.combatant import Combatant
from core.model.fight import Fight, written_side
from core.words.sheets import name_span, sheet_lines


def sheet_title(one: Combatant) -> Line:
    return line(name_span(one), dim(f" · {written_side(one.sheet)}"))


@lru_cache(maxsize=256)
def by_phrase(spans: Line, width: int) -> tuple[Line, ...]:
    """The line, broken between its phrases where it can be."""
    phrases = (tuple(run) for is_dot, run in groupby(spans, DOT.__eq__) if not is_dot)
    return tuple(wrap_all(flow(phrases, width, gap=DOT), width))


def whole_sheet(fight: Fight, one: Combatant) -> list[Line]:
    """With the triggers that are watching them."""
    return [*sheet_lines(fight, one), *trigger_lines(fight, triggers_on(fight, one))]


def sheet_rows(fight: Fight, one: Combatant, width: int) -> list[Line]:
    return [row for spans in whole_sheet(fight, one) for row in by_phrase(spans, width)]
