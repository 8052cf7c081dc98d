"""The players' view as plain text and as Markdown."""

from core.model.damage_types import PHYSICAL
from core.players.view import Effect, Figure, HeroNumbers, PlayersView, Uses
from core.text import counted, one_line
from core.words.summary import bullet, escaped, table


def health_text(figure: Figure) -> str:
    numbers = figure.numbers
    state = "dead" if figure.dead else figure.band
    if not numbers or numbers.stamina is None:
        return state
    text = f"{numbers.stamina}/{numbers.max_stamina}"
    if numbers.temp:
        text += f" +{numbers.temp}"
    return f"{text} {state}" if figure.band == "Out" else text


def turn_mark(figure: Figure) -> str:
    if figure.acting:
        return "▶"
    if figure.done:
        return "✓"
    return "○" if figure.turns_left else " "


def details(figure: Figure, *, short: bool = False) -> list[str]:
    parts = [] if figure.ap is None else [f"AP {figure.ap}"]
    if figure.place:
        parts.append(f"at {figure.place}")
    if figure.role != "fighter":
        parts.append(figure.role)
    if figure.held:
        parts.append("cannot act")
    if figure.acting and figure.turns_left:
        parts.append(counted(figure.turns_left, "more turn"))
    elif figure.turns_left > 1:
        parts.append(counted(figure.turns_left, "turn"))
    if figure.picked_by != figure.side:
        parts.append(f"picked by {figure.picked_by}")
    if figure.numbers:
        parts += _numbers(figure.numbers, short)
    return parts


def _numbers(numbers: HeroNumbers, short: bool) -> list[str]:
    parts: list[str] = []
    if hurt := numbers.injuries:
        wounds = hurt.wounds if hurt.threshold is None else f"{hurt.wounds}/{hurt.threshold}"
        parts += hurt.due
        parts += [f"Injuries {hurt.injuries}", f"Wounds {wounds}"]
        if hurt.penalty and not short:
            parts.append(f"rolls at {hurt.penalty}")
    for kind, now, full in numbers.armor:
        if not short:
            parts.append(f"Armor {now}/{full} {kind}")
        else:
            parts.append(f"▰{now}/{full}" if kind == PHYSICAL else f"▰{now}/{full} {kind[:3]}")
    if numbers.uses_drama:
        parts.append(f"◆{numbers.drama}" if short else f"Drama {numbers.drama}")
    if numbers.stance != "balanced":
        parts.append(numbers.stance.title())
    parts += [f"{name} {number}" for name, number in numbers.counters]
    parts += map(_uses_text, numbers.uses)
    parts += [f"Intel {held} on {name}" for name, held in numbers.intel]
    if numbers.gear_count:
        parts.append(f"gear: {', '.join(numbers.gear) or numbers.gear_count}")
    return parts


def _uses_text(uses: Uses) -> str:
    text = f"{uses.name} {uses.left}/{uses.full}"
    return f"{text} ({uses.back})" if uses.back else text


def condition_texts(figure: Figure, *, short: bool = False) -> list[str]:
    """A hero's conditions also say how long they last and, unless `short`, what they do."""
    if not figure.numbers:
        return list(figure.conditions)
    return [_effect_text(effect, short) for effect in figure.numbers.effects]


def _effect_text(effect: Effect, short: bool) -> str:
    about = effect.lasts if short else "; ".join(filter(None, (effect.does, effect.lasts)))
    return f"{effect.name} ({about})" if about else effect.name


def kit_texts(figure: Figure) -> list[str]:
    """A hero's powers and facts, which are too long for the hero's own line."""
    if not figure.numbers:
        return []
    texts = [f"On {about}: {one_line(text)}" for about, text in figure.numbers.facts]
    if figure.numbers.powers:
        texts.insert(0, f"Powers: {', '.join(figure.numbers.powers)}")
    return texts


def order_text(view: PlayersView) -> str:
    """Empty unless there is an order of Initiative. It starts from whoever is acting."""
    acting = next((one.name for one in view.figures if one.acting), None)
    start = view.order.index(acting) if acting in view.order else 0
    return " › ".join((*view.order[start:], *view.order[:start]))


def plain_view(view: PlayersView) -> str:
    top = (f"{view.title} · {view.clock}", view.headline, view.up_next, order_text(view))
    lines = [*filter(None, top), ""]
    for figure in view.figures:
        facts = ", ".join([health_text(figure), *details(figure), *condition_texts(figure)])
        lines.append(f"{turn_mark(figure)} {figure.name} ({figure.side}): {facts}")
        lines += [f"    {text}" for text in kit_texts(figure)]
    return "\n".join([*lines, "", *(seen.text for seen in view.log)]).rstrip() + "\n"


def players_markdown(view: PlayersView) -> str:
    rows = (
        (one.name, one.side, health_text(one), ", ".join([*details(one), *condition_texts(one)]))
        for one in view.figures
    )
    lines = [f"# {escaped(view.title)}", "", escaped(f"{view.clock} · {view.headline}"), ""]
    lines += [*table(("Combatant", "Side", "State", "Details"), rows), "", "## Log", ""]
    for seen in view.log:
        if seen.kind == "round":
            if lines[-1]:
                lines.append("")
            lines += [f"### {seen.text}", ""]
        else:
            lines.append(bullet(seen.text))
    return "\n".join(lines).rstrip() + "\n"
