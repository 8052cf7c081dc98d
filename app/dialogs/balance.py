"""A chart of the heroes' chance across the values of one number, from which to take one."""

from collections.abc import Callable, Generator
from functools import partial
from threading import Event

from app.dialogs.dialog import Dialog
from app.dialogs.forecast import LiveForecast, progress_line, seed_or_any
from app.dialogs.pager import COMFORTABLE_ROWS
from app.drawing.layout import fit, flow, key_hint, wrap_all
from app.drawing.listing import LETTER_MOVES, ListCursor, more_text
from app.drawing.pane import Row, Rows
from core.forecast import balance
from core.forecast.assumptions import other_tactics
from core.forecast.balance import Point
from core.forecast.runner import Forecast, run_forecast
from core.forecast.variations import Variation, possible_variants
from core.lines import Line, dim, line
from core.model.fight import Fight
from core.text import counted

FIGHTS = 400  # for each value
_TARGET_KEYS = {"left": -5, "right": 5, "h": -5, "l": 5}
_RANGE_KEYS = {"-": -1, "+": 1, "=": 1}


class BalanceDialog(Dialog):
    def __init__(
        self,
        fight: Fight,
        seed: int | None,
        variation: Variation,
        tactics: str,
        take: Callable[[int], object],
    ) -> None:
        super().__init__(f"Balance {variation.label}")
        self._fight, self._seed, self._variation = fight, seed_or_any(seed), variation
        self._tactics, self._take_value = tactics, take
        self._percent = 75  # the target
        self._points: list[Point] = []
        self._progress = 0.0
        self._failure: Line = ()
        self._cursor = ListCursor()
        self._follows_target = True  # until the GM moves the cursor
        self._live: LiveForecast[list[Point]] | None = None

    def least_rows(self, width: int) -> int:
        return COMFORTABLE_ROWS

    def opened(self) -> None:
        self._points, self._progress, self._failure = [], 0.0, ()
        self._live = LiveForecast(self.stage, self._play, balance.points, self._show, self._fail)

    def closed(self) -> None:
        if self._live:
            self._live.cancel()

    def _play(self, cancelled: Event) -> Generator[Forecast, None, None]:
        return run_forecast(
            self._fight,
            FIGHTS,
            self._seed,
            roll_initiative=self._fight.is_draft,
            cancelled=cancelled,
            tactics=self._tactics,
            variants=possible_variants(self._variation, self._fight, self._seed),
            only_variants=True,
        )

    def _show(self, points: list[Point], progress: float) -> None:
        self._points, self._progress = points, progress
        self._follow_target()

    def _fail(self, why: Line) -> None:
        self._failure = why

    @property
    def _nearest(self) -> Point | None:
        return balance.nearest(self._points, self._percent / 100)

    def _follow_target(self) -> None:
        if self._follows_target and (best := self._nearest):
            self._cursor.index = self._points.index(best)

    def _heading(self) -> Line:
        if self._progress < 1:
            return progress_line(self._progress)
        played = f"{counted(self._points[0].fights, 'fight')} each, {self._tactics} tactics"
        return line(f"How often {self._fight.players_side} win", dim(f" · {played}"))

    def draw(self, width: int, height: int) -> Rows:
        if self._failure:
            return wrap_all([self._failure], width)
        points, best, now = self._points, self._nearest, self._variation.now
        window = self._cursor.window(len(points), max(1, height - 2))
        self.keys = f"{more_text(window, len(points))}  ↑↓ · enter takes it · esc".strip()
        digits = max((len(str(point.value)) for point in points), default=1)
        rows: list[Line | Row] = [fit(self._heading(), width)]
        for index in window:
            point = points[index]
            row = balance.point_line(
                point, digits, is_now=point.value == now, is_nearest=point is best
            )
            rows.append(self._cursor.row(index, fit(row, width - 2), lambda _: self.wheel(0)))
        return [*rows, fit(balance.verdict(points, self._percent / 100), width)]

    def notes(self, width: int) -> list[Line]:
        hints = (
            key_hint("← →", f"aim for {self._percent}%"),
            key_hint("- +", "lower or higher values"),
            key_hint("t", f"try {other_tactics(self._tactics)} tactics"),
        )
        return flow(hints, width)

    def wheel(self, lines: int) -> None:
        self._follows_target = False
        self._cursor.move(lines, len(self._points))

    def _shift_range(self, way: int) -> None:
        """By half of its length, unless it has met the least or the most that there can be."""
        values = self._variation.values
        end = -1 if way > 0 else 0
        if self._points and self._points[end].value == values[end]:
            by = way * values.step * max(1, len(values) // 2)
            shifted = range(values.start + by, values.stop + by, values.step)
            self._variation = self._variation._replace(values=shifted)
            self._follows_target = True
            self._play_again()

    def _play_again(self) -> None:
        self.closed()
        self.opened()

    def press(self, key: str) -> bool:
        if key == "enter" and self._points:
            self.close(partial(self._take_value, self._points[self._cursor.index].value))
        elif key in LETTER_MOVES:
            self.wheel(LETTER_MOVES[key])
        elif key in _TARGET_KEYS:
            self._percent = max(5, min(95, self._percent + _TARGET_KEYS[key]))
            self._follows_target = True
            self._follow_target()
        elif key in _RANGE_KEYS:
            self._shift_range(_RANGE_KEYS[key])
        elif key == "t":
            self._tactics = other_tactics(self._tactics)
            self._play_again()
        return True
