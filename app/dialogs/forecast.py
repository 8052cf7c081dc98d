"""The forecast, from the fight as it stands."""

import secrets
import sys
import time
from collections.abc import Callable, Generator
from contextlib import closing, redirect_stderr
from functools import partial
from threading import Event, Lock
from typing import Generic, TypeVar

from app.dialogs.dialog import DialogHost
from app.dialogs.pager import COMFORTABLE_ROWS, Pager
from app.drawing.layout import bar, flow, key_hint
from core.errors import Refusal
from core.files.disk import report
from core.forecast.assumptions import SHARP, other_tactics
from core.forecast.report import forecast_lines
from core.forecast.runner import Forecast, run_forecast
from core.lines import Line, Span, dim, line
from core.model.fight import Fight

FIGHTS = 1000


def seed_or_any(seed: int | None) -> int:
    return secrets.randbelow(10_000) if seed is None else seed


class ForecastDialog(Pager):
    def __init__(
        self, fight: Fight, seed: int | None, balance: Callable[[str], object] | None = None
    ) -> None:
        """`balance` is given the tactics that were on show."""
        super().__init__("Forecast from here", [progress_line(0)], hang=2)
        if balance:
            self.offers["b"] = ("balance it", lambda: balance(self._tactics))
        self._fight, self._seed, self._tactics = fight, seed_or_any(seed), SHARP
        self._live: LiveForecast[list[Line]] | None = None

    def least_rows(self, width: int) -> int:
        return COMFORTABLE_ROWS  # from the start, so that it stays put as the answer grows

    def notes(self, width: int) -> list[Line]:
        switch = key_hint("t", f"try {other_tactics(self._tactics)} tactics")
        return flow([*super().notes(width), switch], width)

    def opened(self) -> None:
        self.lines = [progress_line(0)]
        self._live = LiveForecast(self.stage, self._play, forecast_lines, self._show, self._fail)

    def closed(self) -> None:
        if self._live:
            self._live.cancel()

    def press(self, key: str) -> bool:
        if key != "t":
            return super().press(key)
        self.closed()
        self._tactics = other_tactics(self._tactics)
        self.opened()
        return True

    def _play(self, cancelled: Event) -> Generator[Forecast, None, None]:
        return run_forecast(
            self._fight,
            FIGHTS,
            self._seed,
            roll_initiative=self._fight.is_draft,
            cancelled=cancelled,
            tactics=self._tactics,
        )

    def _show(self, lines: list[Line], progress: float) -> None:
        self.lines = lines if progress == 1 else [progress_line(progress), *lines]

    def _fail(self, why: Line) -> None:
        self.lines = [why]


# A forecast that plays on another thread, and tells a dialog of its figures as they grow.


Figures = TypeVar("Figures")
_SECONDS_A_PAINT = 0.2
_one_at_a_time = Lock()  # since each borrows the standard error, and must give back the right one


def progress_line(share: float) -> Line:
    return line(
        bar(round(share * 100), 100, 20, "accent"), f" {share:.0%} played", dim("  esc cancels")
    )


class LiveForecast(Generic[Figures]):
    """`read` runs on the forecast's thread, and `show` and `fail` on the screen's."""

    def __init__(
        self,
        stage: DialogHost,
        play: Callable[[Event], Generator[Forecast, None, None]],
        read: Callable[[Forecast], Figures],
        show: Callable[[Figures, float], None],
        fail: Callable[[Line], None],
    ) -> None:
        self._stage, self._play, self._read, self._show, self._fail = stage, play, read, show, fail
        self._cancelled = Event()
        stage.in_background(self._run)

    def cancel(self) -> None:
        self._cancelled.set()

    def _tell(self, news: Callable[[], None]) -> None:
        def tell() -> None:
            if not self._cancelled.is_set():
                news()
                self._stage.redraw()

        self._stage.soon(tell)

    def _run(self) -> None:
        painted = 0.0
        try:
            # Starting processes needs a standard error with a real file behind it.
            with (
                _one_at_a_time,
                redirect_stderr(sys.__stderr__),
                closing(self._play(self._cancelled)) as growing,
            ):
                for forecast in growing:
                    if forecast.progress == 1 or time.monotonic() - painted > _SECONDS_A_PAINT:
                        painted = time.monotonic()
                        self._tell(partial(self._show, self._read(forecast), forecast.progress))
        except Refusal as refusal:
            self._tell(partial(self._fail, line(Span(str(refusal), "warn"))))
        except Exception as error:
            self._tell(partial(self._fail, line(Span(report(error, "a forecast"), "bad"))))
