"""The lines at the top and the bottom of every page."""

from collections.abc import Iterable

from app.desk import Desk, Notice
from app.drawing.colours import ALARM
from app.drawing.layout import flow, key_hint, spread, width_of, wrap
from app.keymap import Keymap
from core.lines import DOT, Line, Part, Span, dim, joined, line


def saving_status(desk: Desk, width: int) -> Line:
    journal = desk.session.journal
    if journal.save_fault:
        saving = Span(f" NOT SAVED: {journal.save_fault[: width // 3]} ", ALARM)
    else:
        saving = dim("saved" if journal.path else "not stored")
    return joined(DOT, (desk.app.sharing.status(journal, short=width < 100), saving))


def title_line(title: Part, detail: str, status: Line, width: int) -> Line:
    """The detail gives way first, and the status never does."""
    right = line(" ", status)
    left = joined(DOT, (title, dim(detail)))
    return spread(left if width_of(left) + width_of(right) <= width else title, right, width)


def job_hints(keymap: Keymap, steps: Iterable[tuple[str, str]]) -> list[Line]:
    """For jobs by id, each with what it would do. One that has no key is left out."""
    return [key_hint(keymap.cap(job), meaning) for job, meaning in steps if keymap.key(job)]


def keys_line(first: list[Line], always: list[Line], width: int) -> Line:
    """As many of the first as fit ahead of those that are always shown."""
    last = joined("  ", always)
    spare = width - width_of(last) - 2
    fitting = [hints for hints in flow(first, spare)[:1] if width_of(hints) <= spare]
    return joined("  ", [*fitting, last])


def notice_lines(notice: Notice, force_key: str, keys: Line, width: int) -> list[Line]:
    """Two lines. The keys give way to a long notice, and its offer to force is never cut."""
    force = line("  ", key_hint(force_key, "forces it")) if notice.force else ()
    text = line(Span(notice.text, notice.tone))
    if width_of(text) + width_of(force) <= width:
        return [line(text, force), keys]
    first, *rest = wrap(text, width, 0)
    return [first, spread(joined(" ", rest), force, width)]
