"""The players' view as plain text and as Markdown."""

from core.model.sheet import PHYSICAL
from core.players.view import Figure, PlayersView
from core.words.markdown import bullet, escaped, table


def health_text(figure: Figure) -> str:
    numbers = figure.numbers
    if not numbers or numbers.stamina is None:
        return figure.band
    return f"{numbers.stamina}/{numbers.max_stamina}{' Out' * (figure.band == 'Out')}"


def details(figure: Figure, *, short: bool = False) -> list[str]:
    parts = [] if figure.ap is None else [f"AP {figure.ap}"]
    if numbers := figure.numbers:
        parts += [
            f"▰{now}/{full}{f' {kind[:3]}' * (kind != PHYSICAL)}"
            if short
            else f"Armor {now}/{full} {kind}"
            for kind, now, full in numbers.armor
        ]
        parts += [f"{'◆' if short else 'Drama '}{numbers.drama}"] * bool(numbers.drama)
        parts += [numbers.stance.title()] * (numbers.stance != "balanced")
        parts += [f"{name} {number}" for name, number in numbers.counters]
    return parts


def plain_view(view: PlayersView) -> str:
    lines = [f"{view.title} · {view.clock}", view.headline, ""]
    for figure in view.figures:
        facts = ", ".join([health_text(figure), *details(figure), *figure.conditions])
        mark = "▶" if figure.acting else "✓" if figure.done else " "
        lines.append(f"{mark} {figure.name} ({figure.side}): {facts}")
    return "\n".join([*lines, "", *(seen.text for seen in view.log)]).rstrip() + "\n"


def players_markdown(view: PlayersView) -> str:
    rows = (
        (one.name, one.side, health_text(one), ", ".join([*details(one), *one.conditions]))
        for one in view.figures
    )
    lines = [f"# {escaped(view.title)}", "", escaped(f"{view.clock} · {view.headline}"), ""]
    lines += [*table(("Combatant", "Side", "State", "Details"), rows), "", "## Log", ""]
    for seen in view.log:
        if seen.kind == "round":
            lines += [""] * bool(lines[-1]) + [f"### {seen.text}", ""]
        else:
            lines.append(bullet(seen.text))
    return "\n".join(lines).rstrip() + "\n"
