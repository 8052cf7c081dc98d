"""The players' view for a second terminal: read-only, and legible from across the table."""

from itertools import zip_longest

from textual.app import App, ComposeResult

from app.config import Settings
from app.drawing.colours import use_theme
from app.drawing.layout import bar, fit, fit_name, scrolled, spread, width_of
from app.drawing.pane import Pane, Rows
from core.players.follower import Follower
from core.players.view import Figure, PlayersView
from core.players.wording import details, health_text
from core.words.lines import Line, Span, Tone, dim, joined, line, strong

_POLL_SECONDS = 0.1
_BANDS: dict[str, tuple[int, Tone]] = {
    "unhurt": (3, "good"),
    "hurt": (2, "warn"),
    "badly hurt": (1, "bad"),
    "Out": (0, "bad"),
}
_LOG_LINES = 4


def _figure(figure: Figure, width: int, rows: int) -> list[Line]:
    steps, tone = _BANDS[figure.band]
    numbers = figure.numbers
    level = (
        (numbers.stamina or 0, numbers.max_stamina)
        if numbers and numbers.max_stamina
        else (steps, 3)
    )
    mark = Span(
        "▶ " if figure.acting else "✓ " if figure.done else "  ", "key" if figure.acting else "dim"
    )
    name = Span(
        figure.name,
        "banner" if figure.acting else "dim" if not steps else "hero" if numbers else "foe",
    )
    health = Span(health_text(figure), tone)
    facts = joined(
        "  ",
        [
            *(Span(name, "warn") for name in figure.conditions),
            *map(dim, details(figure, short=rows < 3 or width < 50)),
        ],
    )
    if rows == 1:
        third = min(24, width // 3)
        return [
            line(
                mark,
                fit_name(name, third),
                " ",
                bar(*level, width // 8, tone),
                " ",
                fit(health, 11),
                facts,
            )
        ]
    heading = line(mark, fit_name(name, width - 3 - width_of(health)), " ", health)
    if rows == 2:
        return [heading, line("  ", bar(*level, width // 4, tone), " ", facts)]
    return [heading, line("  ", bar(*level, width - 2, tone)), line("  ", facts), ()][:rows]


def watch_lines(view: PlayersView, width: int, height: int) -> Rows:
    """Gives each figure as many rows as the terminal can spare."""
    margin = " " * max(0, (width - width_of(view.headline)) // 2)
    banner = [
        tuple(Span(text, "banner") for text, _ in fit(text, width))
        for text in ("", margin + view.headline, "")
    ]
    top = [spread(dim(view.title), strong(view.clock), width), *banner, ()]
    room = max(1, height - len(top) - _LOG_LINES - 1)

    count = 2 if width >= 76 and len(view.figures) * 4 > room else 1
    each = max(1, -(-len(view.figures) // count))
    rows, size = max(1, min(4, room // each)), (width - 4 * (count - 1)) // count
    columns = [
        [
            spans
            for figure in view.figures[start : start + each]
            for spans in _figure(figure, size, rows)
        ]
        for start in range(0, len(view.figures), each)
    ]
    body = [
        joined("    ", (fit(part, size) for part in parts))
        for parts in zip_longest(*columns, fillvalue=())
    ]
    acting = next((place % each for place, figure in enumerate(view.figures) if figure.acting), 0)
    first = scrolled(0, acting * rows, len(body), room)
    body = body[first : first + room]

    told = view.log[-max(1, height - len(top) - len(body) - 1) :]
    log = [line(strong(seen.text) if seen is told[-1] else dim(seen.text)) for seen in told]
    return [*top, *body, line(dim("─" * width)), *log]


class WatchApp(App[None]):
    CSS = "Pane { height: 1fr; padding: 0 2; }"
    BINDINGS = [("q", "quit"), ("ctrl+c", "quit")]
    ENABLE_COMMAND_PALETTE = False
    TITLE = "Scuffle"

    def __init__(self, follower: Follower) -> None:
        super().__init__()
        self._follower = follower
        self._pane = Pane(lambda width, height: watch_lines(follower.view, width, height))
        use_theme(self, Settings.load().config.theme)

    def compose(self) -> ComposeResult:
        yield self._pane

    def on_mount(self) -> None:
        self.set_interval(_POLL_SECONDS, self._poll)

    def _poll(self) -> None:
        if self._follower.poll():
            self._pane.redraw()
