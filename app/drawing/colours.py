"""The colour and style of each tone (the meaning of a span of text) in the present theme."""

from functools import lru_cache
from typing import Any, cast

from rich.style import Style
from textual.app import App
from textual.color import Color
from textual.theme import Theme

from core.lines import Tone

# Tones for frames and text fields. The core's own text never has these.
FRAME = cast(Tone, "frame")
LIT_FRAME = cast(Tone, "lit frame")
FIELD = cast(Tone, "field")
PLACEHOLDER = cast(Tone, "placeholder")
CURSOR = cast(Tone, "cursor")
ALARM = cast(Tone, "alarm")

DARK = Theme(
    name="scuffle-dark",
    primary="#6cb6ff",
    secondary="#ff9e7a",
    accent="#d2a8ff",
    warning="#f2cc60",
    error="#ff7b72",
    success="#7ee787",
    foreground="#e6e9ef",
    background="#14171f",
    surface="#1e2330",
    panel="#2a3142",
)
LIGHT = Theme(
    name="scuffle-light",
    primary="#0b57b0",
    secondary="#a8430f",
    accent="#6f35c5",
    warning="#855b00",
    error="#c11f2b",
    success="#16702f",
    foreground="#1d2129",
    background="#fbfaf7",
    surface="#f0eee8",
    panel="#dcdfe6",
    dark=False,
)


def _styles(text: Color, back: Color, colours: list[Color]) -> dict[str, Style]:
    hero, foe, accent, warn, bad, good = (colour.rich_color for colour in colours)
    # A theme that uses the terminal's own colours has none to mix.
    if text.ansi is None and back.ansi is None:
        faint = Style(color=text.blend(back, 0.33).rich_color)
        frame = Style(color=text.blend(back, 0.68).rich_color)
        raised = Style(bgcolor=back.blend(text, 0.13).rich_color)
    else:
        faint, frame, raised = Style(dim=True), Style(dim=True), Style(underline=True)
    return {
        "plain": Style(),
        "dim": faint,
        "strong": Style(bold=True),
        "good": Style(color=good),
        "bad": Style(color=bad, bold=True),
        "warn": Style(color=warn),
        "accent": Style(color=accent, bold=True),
        "hero": Style(color=hero, bold=True),
        "foe": Style(color=foe),
        "key": Style(color=accent, bold=True),
        "banner": Style(color=accent, reverse=True, bold=True),
        "qr": Style(color="#ffffff", bgcolor="#000000"),
        "qr-light": Style(color="#ffffff", bgcolor="#ffffff"),
        FRAME: frame,
        LIT_FRAME: Style(color=accent),
        FIELD: raised,
        PLACEHOLDER: raised + faint,
        CURSOR: Style(reverse=True),
        ALARM: Style(color=bad, reverse=True, bold=True),
    }


class Palette:
    """The style of every tone, on an ordinary row and on a selected one."""

    def __init__(self, variables: tuple[str, ...]) -> None:
        text, self.background, *colours = map(Color.parse, variables)
        styles = _styles(text, self.background, colours)
        base = Style(color=text.rich_color, bgcolor=self.background.rich_color)
        self.ordinary = {tone: base + style for tone, style in styles.items()}
        self.selected = {tone: base + styles[FIELD] + style for tone, style in styles.items()}


_palette = lru_cache(maxsize=16)(Palette)
_ROLES = ("primary", "secondary", "accent", "warning", "error", "success")
_OWN_COLOURS = ("foreground", "background", *_ROLES)
# Other themes' colours are made for backgrounds; Textual derives legible ones for text.
_DERIVED_COLOURS = ("foreground", "background", *(f"text-{role}" for role in _ROLES))


def palette_of(app: App[Any]) -> Palette:
    names = _OWN_COLOURS if app.theme in (DARK.name, LIGHT.name) else _DERIVED_COLOURS
    return _palette(tuple([app.theme_variables[name] for name in names]))


def use_theme(app: App[Any], name: str) -> bool:
    """Says whether there is a theme of that name; if not, the dark one is used."""
    app.register_theme(DARK)
    app.register_theme(LIGHT)
    known = name in app.available_themes
    app.theme = name if known else DARK.name
    return known
