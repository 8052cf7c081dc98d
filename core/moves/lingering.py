"""What an action on the track leaves behind, under the pool."""

from core.changes import begin_condition
from core.model.actions import TrackAction
from core.model.combatant import Combatant, Condition, Moment
from core.play import Play


def _condition_name(action: TrackAction) -> str:
    return action.name[:60].lower()


def having_taken(one: Combatant, action: TrackAction) -> Combatant:
    """As `linger` will leave them, for planning."""
    if not action.rule.lingers:
        return one
    lasting = Condition(name=_condition_name(action), does=action.rule.lingers)
    others = (held for held in one.conditions if held.name != lasting.name)
    return one.but(conditions=(*others, lasting))


def linger(play: Play, actor: int, action: TrackAction) -> None:
    if not play.fight.setup.resolution.actions_have_effects:
        return
    name = _condition_name(action)
    if effects := action.rule.lingers:
        ends = Moment(kind="start", at=actor)
        begin_condition(play, actor, Condition(name=name, ends=ends, own=effects))
    if effects := action.rule.next:
        after = Condition(
            name=f"after {name}", turns=1, in_own_turn=play.acting == actor, own=effects
        )
        begin_condition(play, actor, after)
