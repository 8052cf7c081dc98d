"""What each tone looks like in the present theme."""

from functools import lru_cache
from typing import Any

from rich.style import Style
from textual.app import App
from textual.color import Color
from textual.theme import Theme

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


def _styles(variables: tuple[str, ...]) -> dict[str, Style]:
    text, back, *others = map(Color.parse, variables)
    hero, foe, accent, warn, bad, good = (colour.rich_color for colour in others)
    # A theme that uses the terminal's own colours has none to mix.
    mixable = text.ansi is None and back.ansi is None
    return {
        "plain": Style(),
        "dim": Style(color=text.blend(back, 0.36).rich_color) if mixable else Style(dim=True),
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
        "selected": Style(bgcolor=back.blend(text, 0.14).rich_color)
        if mixable
        else Style(underline=True),
    }


class Inks:
    """Every tone on one background."""

    def __init__(self, base: Style, styles: dict[str, Style]) -> None:
        self.of = {tone: base + style for tone, style in styles.items()}


@lru_cache(maxsize=16)
def _inks(variables: tuple[str, ...], base: Style) -> tuple[Inks, Inks]:
    styles = _styles(variables)
    return Inks(base, styles), Inks(base + styles["selected"], styles)


def inks_for(variables: dict[str, str], theme: str, base: Style) -> tuple[Inks, Inks]:
    """For an ordinary row, and for a selected one."""
    # Other themes' colours are made for backgrounds; Textual derives legible ones for text.
    prefix = "" if theme in (DARK.name, LIGHT.name) else "text-"
    roles = ("primary", "secondary", "accent", "warning", "error", "success")
    names = ("foreground", "background", *(prefix + role for role in roles))
    return _inks(tuple(variables[name] for name in names), base)


def use_theme(app: App[Any], name: str) -> bool:
    """Says whether there is a theme of that name; if not, the dark one is used."""
    app.register_theme(DARK)
    app.register_theme(LIGHT)
    known = name in app.available_themes
    app.theme = name if known else DARK.name
    return known
