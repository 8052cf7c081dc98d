"""Converts a fight file of format 1 to today's tables, in memory."""

import json

from core.journal.store.rows import differences, spread_clock
from core.journal.store.tables import DECODING_ERRORS, StepText, Tables, checksum, to_json

# As bytes, so that one step that is not UTF-8 does not stop the rest from being read.
_STEPS = """
SELECT number, CAST(command AS BLOB), CAST(events AS BLOB), CAST(before AS BLOB),
    CAST(after AS BLOB)
FROM steps ORDER BY number
"""


def from_fight_format_1(old: Tables) -> Tables:
    """The same fight always gives the same tables."""
    new = Tables.empty(old.name)
    with old.reading(), new.changing():
        if (verdict := old.value("PRAGMA integrity_check(1)")) != "ok":
            raise ValueError(verdict)
        place = old.place()
        place = place._replace(identity=checksum(place.origin))
        new.set_place(place)
        for number, *texts in old.db.execute(_STEPS):
            # A step's id is its number, since format 1 had no branches.
            place_in_tree = number, number - 1 if number else None, number
            earlier = new.checksum_of(number - 1)
            try:
                command, events, before, after = (text.decode() for text in texts)
                row = (*place_in_tree, *StepText(command, events, *_rows(before, after)))
                kept = checksum(earlier, *row)
            except DECODING_ERRORS:
                remains = [(text or b"").decode(errors="replace") for text in texts]
                row = (*place_in_tree, *StepText(*remains))
                kept = checksum(checksum(earlier, *row))  # a wrong one, so that it reads as damaged
            new.insert_steps([(*row, kept)])
            new.end_line_with(number, [number])
        if new.id_at(place.cursor) is None:
            raise ValueError("a step is missing")
        state = old.db.execute("SELECT name, value FROM state")
        rows = {name: json.loads(value) for name, value in state}
        new.set_rows(rows | spread_clock(rows["clock"]))
        new.set_place(place)
    return new


def _rows(before: str, after: str) -> tuple[str, str]:
    """Format 1 held the whole clock in one row."""
    was, now = json.loads(before), json.loads(after)
    if "clock" not in was:
        return before, after
    old_clock, new_clock = spread_clock(was.pop("clock")), spread_clock(now.pop("clock"))
    was |= differences(new_clock, old_clock)
    now |= differences(old_clock, new_clock)
    return to_json(was), to_json(now)
