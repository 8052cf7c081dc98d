"""What the players see of Heroes & Hardships' hits and rolls."""

from core.changes import DRAMA_POINTS
from core.model import events as e
from core.model.sheet import INJURIES, INJURY_COUNTERS, WOUNDS
from core.names import exactly
from core.players.view import SightingKind

_HARMS = {"injury": "an Injury", "wound": "a Wound", "mortal": "a mortal Wound"}
_FIRST = {INJURIES: "is injured", WOUNDS: "is wounded"}


def struck_text(event: e.Struck) -> str:
    """Someone with no Levels takes it as Stress, which has a line of its own."""
    if not (event.who.hero and event.levels):
        return ""
    if event.harm == "none":
        return f"{event.who.name} is not harmed"
    where = f"({event.cause})" if event.cause else f"to the {event.hit.location}"
    return f"{event.who.name} takes {_HARMS[event.harm]} {where}"


def counted_sighting(
    event: e.Counted, *, was_struck: bool, name_kit: bool
) -> tuple[SightingKind, str]:
    """Of anyone but a hero, only the first Injury and the first Wound that a hit gives are told."""
    name, counter = event.who.name, exactly(event.counter, INJURY_COUNTERS)
    kind: SightingKind = "other"
    if counter:
        kind = "harm" if event.after > event.before else "heal"
    if event.who.hero and was_struck and kind == "harm":
        return kind, ""  # the hit's own line has said so
    if event.who.hero and (name_kit or counter or event.counter == DRAMA_POINTS):
        return kind, f"{name}: {event.counter} {event.before} → {event.after}"
    if counter and was_struck and event.before <= 0 < event.after:
        return kind, f"{name} {_FIRST[counter]}"
    return kind, f"{name} heals" if counter and event.after < event.before else ""


def roll_text(event: e.SurvivalRolled | e.SkillRolled) -> str:
    name = event.who.name
    if not event.who.hero:
        return ""
    if isinstance(event, e.SkillRolled):  # what it had to reach is the GM's to tell
        return f"{name} rolls {event.skill} ({event.result.total})"
    if event.result is None:
        return f"{name} must reach {event.needed} on a {event.roll} Roll"
    verdict = "passes" if event.result.total >= event.needed else "fails"
    return f"{name} {verdict} a {event.roll} Roll ({event.result.total})"
