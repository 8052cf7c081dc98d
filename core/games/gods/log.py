"""The log's lines for prep and for tagging."""

from collections.abc import Iterator

from core.attack.roll_text import roll_line
from core.lines import Line, Span, dim, line, strong
from core.model import events as e
from core.words.script_log import name_of


def _gathered(event: e.Gathered) -> Iterator[Line]:
    verdict = Span("1 Intel", "good") if event.success else strong("nothing learned")
    yield line(
        *(
            name_of(event.who),
            " gathers Intel on ",
            name_of(event.target),
            ": ",
            roll_line(event.roll),
        ),
        *(f" vs DC {event.difficulty}. ", verdict, dim(f" (scene {event.scenes})")),
    )
    if event.fact:
        yield line("  ", f"Fact: {event.fact}")


def _gear_gained(event: e.GearGained) -> Line:
    if event.giver:
        return line(name_of(event.giver), f" gives {event.item} to ", name_of(event.who))
    return line(name_of(event.who), f" prepares {event.item}", dim(f" (scene {event.scenes})"))


def _tagged(event: e.Tagged) -> Line:
    effect = dim(" (their next attack ignores one Tier)")
    return line(name_of(event.who), f" tags {event.asset}", effect)


LOG = {
    e.Gathered: lambda event: list(_gathered(event)),
    e.GearGained: _gear_gained,
    e.Tagged: _tagged,
}
