"""The log's line for a saving throw that is no part of an attack."""

from core.attack.roll_text import roll_line
from core.lines import Line, Span, line, strong
from core.model import events as e
from core.words.script_log import name_of


def _save(event: e.SaveRolled) -> Line:
    start = line(name_of(event.who), f" saves {event.purpose}: ")
    if not event.roll:
        return line(start, strong("fails"), ", whatever the roll")
    verdict = Span("succeeds", "good") if event.roll.total >= event.needed else strong("fails")
    return line(start, roll_line(event.roll), f" vs DC {event.needed}, and ", verdict)


LOG = {e.SaveRolled: _save}
