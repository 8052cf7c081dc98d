"""A line of text whose parts carry a meaning that a screen may colour."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

Tone = Literal[
    "plain", "dim", "strong", "good", "bad", "warn", "accent", "hero", "foe", "key", "banner", "qr"
]


class Span(NamedTuple):
    text: str
    tone: Tone = "plain"


Line = tuple[Span, ...]
Part = str | Span | Line


def line(*parts: Part) -> Line:
    spans: list[Span] = []
    for part in parts:
        if isinstance(part, str):
            if part:
                spans.append(Span(part))
        elif not isinstance(part, Span):
            spans += part
        elif part.text:
            spans.append(part)
    return tuple(spans)


def lines_of(text: str, tone: Tone = "plain") -> list[Line]:
    return [line(Span(part, tone)) for part in text.splitlines()]


def joined(separator: Part, parts: Iterable[Part]) -> Line:
    between = line(separator)
    spans: Line = ()
    for part in map(line, filter(None, parts)):
        if part:
            spans += between + part if spans else part
    return spans


def plain(spans: Line) -> str:
    return "".join([span.text for span in spans])


def dim(text: str) -> Span:
    return Span(text, "dim")


def strong(text: str) -> Span:
    return Span(text, "strong")


DOT = dim(" · ")


def percent(chance: float) -> str:
    """Rounded, but never to a certainty that is not one."""
    if 0 < chance < 0.005:
        return "<1%"
    # In floating point, ten tenths fall a hair short of 1.
    return ">99%" if 0.995 <= round(chance, 14) < 1 else f"{chance:.0%}"
