"""The log's lines for hits, the rolls that follow a Wound, and skills."""

from core.attack.roll_text import pool_line, rolled_text
from core.lines import Line, Span, dim, line, strong
from core.model import events as e
from core.model.pools import LOCATION_LOS
from core.text import signed
from core.words.script_log import name_of

_HARMS = {"injury": "an Injury", "wound": "a Wound", "mortal": "a mortal Wound"}


_SIDES = {1: "left ", 2: "right ", 8: "right ", 9: "left "}


def _struck(event: e.Struck) -> Line:
    hit, rule = event.hit, event.hit.rule
    text = f"{rolled_text(hit.damage)} {rule.type}"
    scales = [
        *(f"× 2 {why}" for why in rule.doublings),
        *(f"÷ 2 {why}" for why in rule.weapon_halvings),
    ]
    text = " ".join([text, *scales])
    if hit.margin is not None:
        text = f"by {hit.margin} + {text}"
    if rule.percent != 100:
        text += f", × {rule.percent}% Tier gap"
    text += "".join(f", ÷ 2 {why}" for why in rule.halvings)
    if rule.armor:
        text += f" − armor {rule.armor}"
    text += f", {_SIDES.get(hit.location_face, '')}{hit.location}"
    if LOCATION_LOS[hit.location]:
        text += f" {signed(LOCATION_LOS[hit.location])}"
    if hit.location_face:
        text += f" (d10 {hit.location_face})"
    if event.by and not event.cause:
        start = line("  ")
    else:
        start = line(name_of(event.who), f", {event.cause}: " if event.cause else " takes ")
    if rule.blocked:
        return line(start, f"{rule.type}, {rule.blocked}: ", strong("no harm"))
    return line(start, text, " = ", strong(f"{hit.los} LoS"), _verdict(event))


def _verdict(event: e.Struck) -> Line:
    if not (levels := event.levels):
        return ()
    if event.harm == "none":
        return line(": no harm", dim(f" (an Injury takes {levels.injury} LoS)"))
    reached = getattr(levels, event.harm)
    return line(": ", Span(_HARMS[event.harm], "bad"), dim(f" ({reached} LoS or more)"))


def _survival(event: e.SurvivalRolled) -> Line:
    start = line(name_of(event.who), f": {event.roll} Roll")
    if event.result is None:
        return line(start, Span(f" is due, and must reach {event.needed}", "warn"))
    verdict = Span("passes", "good") if event.result.total >= event.needed else Span("FAILS", "bad")
    return line(start, " ", pool_line(event.result), f", needing {event.needed}: ", verdict)


def _skill(event: e.SkillRolled) -> Line:
    rolled = line(
        name_of(event.who), f", {event.skill}: " if event.skill else ": ", pool_line(event.result)
    )
    if event.against is None:
        return rolled
    los = event.result.total - event.against
    verdict = Span(f"succeeds with {los} LoS", "good") if los >= 0 else strong(f"fails by {-los}")
    return line(rolled, f" vs {event.against}: ", verdict)


def _slain(event: e.Slain) -> Line:
    why = f"{event.why or 'Twice the Mortality Threshold'}: by" if event.outright else "By"
    return line("  ", Span(f"{why} the book, {event.who.name} is dead", "bad"))


LOG = {e.Struck: _struck, e.SurvivalRolled: _survival, e.SkillRolled: _skill, e.Slain: _slain}
