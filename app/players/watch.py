"""The players' view for a second terminal: read-only, and legible from across the table."""

import re
from itertools import groupby, zip_longest

from textual.app import App, ComposeResult

from app.config import Settings
from app.drawing.colours import use_theme
from app.drawing.layout import bar, fit, fit_name, flow, spread, width_of
from app.drawing.pane import Pane
from core.lines import Line, Span, Tone, dim, joined, line, strong
from core.names import split_number, stem
from core.players.follower import Follower
from core.players.view import Figure, PlayersView
from core.players.wording import (
    condition_texts,
    details,
    health_text,
    kit_texts,
    order_text,
    turn_mark,
)

_POLL_SECONDS = 0.1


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


# The players' view, drawn to fit a terminal: nobody scrolls a second monitor.


_BANDS: dict[str, tuple[int, Tone]] = {
    "unhurt": (3, "good"),
    "hurt": (2, "warn"),
    "badly hurt": (1, "bad"),
    "Out": (0, "bad"),
}
_LEVELS = "·▂▅█"
_LOG_LINES = 4
_GAP = "    "
_NARROWEST_COLUMN = 36
_MOST_ROWS = 6
_KIND_AND_NUMBER = re.compile(r"(.+?)( ×?[1-9][0-9]*|)$")

Card = list[Figure]
"""One combatant, or a squad."""


def _mark(figure: Figure) -> Span:
    return Span(f"{turn_mark(figure)} ", "key" if figure.acting else "dim")


def _name(figure: Figure, text: str) -> Span:
    if figure.acting:
        return Span(text, "banner")
    if figure.band == "Out":
        return dim(text)
    return Span(text, "hero" if figure.numbers else "foe")


def _name_cells(view: PlayersView, width: int) -> int:
    """A name's width on a card of one row: a third, or up to half to tell names apart."""
    needed = [width_of(f"{forms[-1]} 99") for _, forms in view.short_names if forms]
    return min(24, width // 2 - 2, max([width // 3, *needed]))


def _fitted(view: PlayersView, name: Span, width: int) -> Line:
    """A name that begins like another is shortened, since cutting its end would make them one."""
    kind, number = _KIND_AND_NUMBER.findall(name.text)[0]
    forms = [form + number for form in (kind, *dict(view.short_names).get(kind, ()))]
    text = next((form for form in forms if width_of(form) <= width), forms[-1])
    return fit_name(Span(text, name.tone), width)


def _figure(view: PlayersView, figure: Figure, width: int, rows: int) -> list[Line]:
    steps, tone = _BANDS[figure.band]
    numbers, level = figure.numbers, (steps, 3)
    if numbers and numbers.max_stamina:
        level = numbers.stamina or 0, numbers.max_stamina
    mark, name = _mark(figure), _name(figure, figure.name)
    health = Span(health_text(figure), tone)
    short = rows < 4
    facts = [line(Span(text, "warn")) for text in condition_texts(figure, short=short)]
    facts += [line(dim(text)) for text in (*details(figure, short=short), *kit_texts(figure))]
    if figure.ap is not None:  # the track mixes the sides, and so has no headings for them
        facts.append(line(dim(figure.side)))
    if rows == 1:
        name_part = _fitted(view, name, _name_cells(view, width))
        gauge = bar(*level, width // 12, tone)
        return [line(mark, name_part, " ", gauge, " ", health, " ", joined(" ", facts))]
    heading = line(mark, _fitted(view, name, width - 3 - width_of(health)), " ", health)
    if rows == 2:
        return [heading, line("  ", bar(*level, width // 6, tone), " ", joined("  ", facts))]
    lines = [line("  ", part) for part in (bar(*level, width - 2, tone), *flow(facts, width - 2))]
    return _within([heading, *lines], rows)


def _places(members: Card) -> list[Line]:
    """Copies who are in several places are told apart by their numbers."""
    found = []
    for place in dict.fromkeys(one.place for one in members if one.place):
        there = [
            str(split_number(one.name)[1] or one.name) for one in members if one.place == place
        ]
        who = f" ({', '.join(there)})" if len(there) < len(members) else ""
        found.append(line(Span(f"at {place}{who}", "accent")))
    return found


def _squad(view: PlayersView, members: Card, width: int, rows: int) -> list[Line]:
    lead = max(members, key=lambda one: (one.acting, one.turns_left, one.done))
    kinds = {stem(one.name) for one in members}
    title = f"{kinds.pop()} ×{len(members)}" if len(kinds) == 1 else f"Squad of {len(members)}"
    pips, conditions = [], _places(members)
    for one in members:
        steps, tone = _BANDS[one.band]
        label = one.name if kinds else str(split_number(one.name)[1] or 1)
        pips.append(line(_mark(one).text.strip(), label, Span(_LEVELS[steps], tone)))
        conditions += [line(Span(f"{name} ({one.name})", "warn")) for name in one.conditions]
    standing = f"{sum(one.band != 'Out' for one in members)} up"
    if rows == 1:
        name = _fitted(view, _name(lead, title), _name_cells(view, width))
        return [line(_mark(lead), name, " ", standing, " ", joined(" ", pips + conditions))]
    name = _fitted(view, _name(lead, title), width - 3 - len(standing))
    heading = line(_mark(lead), name, " ", standing)
    lines = [line("  ", part) for part in flow(pips + conditions, width - 2)]
    return _within([heading, *lines], rows)


def _within(lines: list[Line], rows: int) -> list[Line]:
    """What is left over joins the last row, where it will be cut with an ellipsis."""
    if len(lines) < rows:
        return [*lines, ()]
    return [*lines[: rows - 1], line(*lines[rows - 1 :])]


def _cards(view: PlayersView) -> list[Card]:
    """Under picks, cards are grouped by side and squad. On the track everyone has their own."""
    if view.now is not None:
        return [[figure] for figure in view.figures]
    cards: dict[tuple[int, int], Card] = {}
    for figure in view.figures:
        seat = figure.seat if figure.squad is None or figure.numbers else figure.squad
        cards.setdefault((view.sides.index(figure.side), seat), []).append(figure)
    return [cards[place] for place in sorted(cards)]


def _column(view: PlayersView, cards: list[Card], width: int, rows: int) -> list[Line]:
    lines: list[Line] = []
    for side, own in groupby(cards, key=lambda card: card[0].side):
        if view.now is None:
            is_next = side == view.next_side
            lines.append(line(strong(side.upper()), Span("  next" if is_next else "", "accent")))
        for card in own:
            lines += (
                _squad(view, card, width, rows) if card[1:] else _figure(view, card[0], width, rows)
            )
    return lines


def _split(view: PlayersView, cards: list[Card], count: int, *, facing: bool) -> list[list[Card]]:
    if facing:
        ours = [card for card in cards if card[0].side == view.sides[0]]
        return [ours, cards[len(ours) :]]
    each = -(-len(cards) // count)
    return [cards[start : start + each] for start in range(0, len(cards), each)]


def _board(view: PlayersView, width: int, room: int) -> list[Line]:
    """The roomiest drawing that fits. If none does, it says how many are left out."""
    cards = _cards(view)
    if not cards:
        return []
    most = max(1, (width + len(_GAP)) // (_NARROWEST_COLUMN + len(_GAP)))
    can_face = most > 1 and view.now is None and len(view.sides) > 1
    # Each is a number of columns, whether the sides face each other, and the rows of a card.
    layouts = [(2, True, rows) for rows in range(_MOST_ROWS, 1, -1)] if can_face else []
    layouts += [
        (count, False, rows) for rows in range(_MOST_ROWS, 0, -1) for count in range(1, most + 1)
    ]

    def drawn(cards: list[Card], count: int, facing: bool, rows: int) -> list[Line]:
        size = (width - len(_GAP) * (count - 1)) // count
        parts = _split(view, cards, count, facing=facing)
        columns = [_column(view, part, size, rows) for part in parts]
        return [
            joined(_GAP, (fit(part, size) for part in across))
            for across in zip_longest(*columns, fillvalue=())
        ]

    if len(cards) <= room * most:
        for layout in layouts:
            if len(lines := drawn(cards, *layout)) <= room:
                return lines
    # Whoever is acting, and then the heroes, are the last to be left out.
    wanted = sorted(
        cards, key=lambda card: (not any(one.acting for one in card), not card[0].numbers)
    )
    for count in range(min(len(cards), room * most), 0, -1):
        kept = {card[0].seat for card in wanted[:count]}
        lines = drawn([card for card in cards if card[0].seat in kept], most, False, 1)
        if len(lines) < room or count == 1:
            break
    return [*lines, line(strong(f"+{sum(map(len, wanted[count:]))} more"))]


def watch_lines(view: PlayersView, width: int, height: int) -> list[Line]:
    def centred(text: str) -> Line:
        margin = " " * max(0, (width - width_of(text)) // 2)
        return tuple(Span(part, "banner") for part, _ in fit(margin + text, width))

    top = [spread(dim(view.title), strong(view.clock), width)]
    top += [centred(text) for text in ("", view.headline, view.up_next)]
    top.append(line(fit(order_text(view), width)) if view.order else ())
    body = _board(view, width, max(2, height - len(top) - _LOG_LINES - 1))
    told = view.log[-max(1, height - len(top) - len(body) - 1) :]
    log = [line(strong(seen.text) if seen is told[-1] else dim(seen.text)) for seen in told]
    return [*top, *body, line(dim("─" * width)), *log]
