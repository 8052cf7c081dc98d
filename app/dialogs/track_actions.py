"""Choosing an action or a reaction from the track's table, and saying where it would land."""

import re
from collections.abc import Callable
from functools import partial

from app.desk import Desk, Ghost
from app.dialogs.chooser import Choice, Chooser, narrowed
from core.lines import Line, line, strong
from core.model.actions import (
    DODGE,
    MOST_AP,
    STANDARD_ATTACK,
    TrackAction,
    action_table,
    usual_name,
)
from core.model.combatant import Combatant
from core.model.fight import Fight
from core.text import listed
from core.turns import track
from core.words.effects import rule_text

_WITH_COST = re.compile(rf"(?i)(.*?)(?: ?(?<![0-9])([1-{MOST_AP}])(?: ?ap)?)?")


def ghost_line(fight: Fight, actor: Combatant, ghost: Ghost) -> Line:
    ahead = [one.name for one in track.acting_before(fight, actor, ghost.ap)]
    then = f"{actor.name} goes again at once"
    if ahead:
        verb = "acts" if len(ahead) == 1 else "act"
        then = f"{listed(ahead, most=3)} {verb}, then {actor.name} again"
    return line(strong(f"{ghost.action}, {ghost.ap} AP"), f" → {actor.ap + ghost.ap}: ", then)


def action_chooser(
    desk: Desk,
    then: Callable[[TrackAction], object],
    *,
    reactor: Combatant | None = None,
    attacking: bool = False,
) -> Chooser:
    """The game's own actions and the recent ones come first; the rest are found by typing."""
    fight = desk.fight
    table = action_table(fight.setup.actions)
    fitting = [
        action for action in table.values() if action.reaction in (reactor is not None, None)
    ]
    leading = []
    if reactor:
        leading.append(reactor.last_reaction or "")
    elif attacking:
        fitting = [action for action in fitting if action.attacks]
        leading.append(STANDARD_ATTACK)
    leading += [action.name for action in fitting if action.published or action.name == DODGE]
    leading += [*fight.clock.recent_actions, *fight.setup.actions]

    def place(action: TrackAction) -> int:
        return leading.index(action.name) if action.name in leading else len(leading)

    def choice(action: TrackAction) -> Choice:
        usually = f"  ({action.usual_range})" if action.usual_range else ""
        ghost = None if reactor else partial(desk.show_ghost, Ghost(action.name, action.ap))
        does = rule_text(action.rule) if fight.setup.resolution.actions_have_effects else ""
        detail = f"{action.ap} AP{usually}  {does}".strip()
        why_not = track.reaction_fault(reactor, action.name, ranged=False) if reactor else None
        # It stays in the list, since the GM may force it.
        return Choice(
            action.name, partial(then, action), f"✕ {why_not}" if why_not else detail, preview=ghost
        )

    def choices(typed: str) -> list[Choice]:
        match = _WITH_COST.fullmatch(typed)
        name, cost = match.groups() if match else (typed, None)
        priced = (
            action._replace(ap=int(cost or action.ap)) for action in sorted(fitting, key=place)
        )
        name = usual_name(name, fitting)
        found = narrowed([*map(choice, priced)], name)
        if found or not cost:
            return found
        return [choice(TrackAction(name, int(cost)))]

    title = f"{reactor.name} reacts" if reactor else f"{desk.actor.name} acts"
    if not (reactor or attacking):
        title += " (AP only: no attack)"
    elif reactor:
        title += f" (AP only: {desk.app.keymap.cap('amend')} puts one in a past attack)"
    chooser = Chooser(title, choices, prompt="any name, then a digit for its cost")
    chooser.about = (reactor.id,) if reactor else ()
    chooser.on_cancel = partial(desk.show_ghost, None)
    return chooser
