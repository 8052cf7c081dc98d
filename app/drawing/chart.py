"""A small chart of how much Stress an attack may deal."""

from core.attack.plan import Odds
from core.lines import Line, Span, Tone, dim, line, percent

_BLOCKS = " ▁▂▃▄▅▆▇█"
_ROWS = 2
CHART_HEIGHT = _ROWS + 2


def stress_chart(odds: Odds, stamina: int | None, width: int) -> list[Line]:
    """No Stress has a column of its own. What would put the target Out is marked with a ✕."""
    amounts = [amount for amount, _ in odds.outcomes if amount]
    if not amounts:
        return []
    cell = 7 if amounts[-1] < 100 else 12
    room = max(1, (width - 7) // cell - 1)
    size = 1 if len(amounts) <= room else (amounts[-1] - amounts[0]) // room + 1
    buckets: dict[tuple[int, int], float] = {}
    for amount, chance in odds.outcomes:
        low = amount - (amount - amounts[0]) % size if amount else 0
        span = (low, min(low + size - 1, amounts[-1]) if amount else 0)
        buckets[span] = buckets.get(span, 0) + chance
    tallest = max(buckets.values())
    rows: list[list[Span]] = [[Span(" " * 7)] for _ in range(_ROWS)]
    rows += [[dim("Stress ")], [Span(" " * 7)]]
    for (low, high), chance in buckets.items():
        fells = bool(stamina) and low >= (stamina or 0)
        tone: Tone = "bad" if fells else "good" if low else "dim"
        eighths = max(1, round(chance / tallest * 8 * _ROWS))
        for row in range(_ROWS):
            block = _BLOCKS[max(0, min(8, eighths - 8 * (_ROWS - 1 - row)))]
            rows[row].append(Span((block * 4).ljust(cell), tone))
        label = f"{low}–{high}" if high > low else str(low)
        rows[-2].append(Span((f"{label}✕" if fells else label).ljust(cell)))
        rows[-1].append(dim(percent(chance).ljust(cell)))
    return [line(*row) for row in rows]
