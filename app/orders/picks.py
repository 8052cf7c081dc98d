"""The keys of a fight in which sides pick who acts."""

from functools import partial

from app.desk import Desk
from app.dialogs.menu import Item, Menu
from app.flows import attacks
from app.flows.asking import for_targets, refusing
from app.flows.selecting import or_for_the_actor
from app.keymap import KeyAction
from app.orders.kit import OrderKit, Steps
from app.orders.picks_board import BOARD
from core.commands.words import as_word
from core.model.combatant import Combatant
from core.rules.availability import squad_members, uses_prep
from core.text import listed
from core.turns.orders import order_of
from core.turns.picks import yet_to_act


def _enter(desk: Desk) -> None:
    active, chosen = desk.fight.clock.active, desk.chosen
    # Enter comes right after a dialog so often that it must never end a turn by itself.
    in_the_turn = order_of(desk.fight).is_acting(desk.fight, chosen)
    if active is not None and (chosen.id == active or not in_the_turn):
        key = desk.app.keymap.key
        desk.say(f"{desk.actor.name}'s turn: {key('attack')} attacks, {key('end')} ends it")
    else:
        desk.issue(f"pick {as_word(chosen.name)}")


def _end(desk: Desk) -> None:
    """A squad's turn goes on by itself after each attack, so this key is often mere habit."""
    fight = desk.fight
    idle = [fight.combatants[one].name for one in yet_to_act(fight)]
    if idle and fight.clock.is_a_squads_turn:
        verb = "have" if idle[1:] else "has"
        desk.refuse(f"{listed(idle, most=3)} {verb} yet to act", partial(desk.issue, "end"))
    else:
        desk.issue("end")


def _other_action(desk: Desk) -> None:
    contest = partial(attacks.contest, desk)
    items = [
        Item("a", "Use an Ability", partial(desk.issue, "act action"), "the Action"),
        Item("g", "Grapple, stun or other contest", contest, "the Action"),
        Item("z", "Aim", partial(desk.issue, "act aim"), "the Action and the Move"),
    ]
    if uses_prep(desk.fight) or desk.fight.setup.assets:
        items.append(Item("t", "Tag an asset", partial(attacks.tag, desk), "the Action"))
    desk.open(Menu(f"{desk.actor.name}'s Action", items))


def _squad(desk: Desk) -> None:
    first = desk.targets[0]
    if not first.sheet.squad:
        desk.issue_for_targets(f"squad {desk.who}")
        return
    if not desk.marked:
        desk.marked = squad_members(desk.fight, first)
    desk.issue_for_targets(f"unsquad {desk.who}")


def turn_steps(desk: Desk, active: Combatant, attack: Steps) -> Steps:
    end = ("end", "end squad's turn" if desk.fight.clock.is_a_squads_turn else "end turn")
    if not order_of(desk.fight).has_action(desk.fight, active):
        return [end, ("move", "move"), ("interact", "interact")]
    return [*attack, end, ("move", "move"), ("action", "other action")]


_WITH_ROUNDS = ("picks", "initiative")

KIT = OrderKit(
    board=BOARD,
    how_to_play=(
        "The sides take turns choosing who acts. Select someone with ↑↓, and press {enter}.",
        "Select a target, and press {attack} to attack, or {powers} for a power.",
        "Press {end} to end the turn.",
    ),
    jobs=(
        KeyAction("action", "A", "Another Action", _other_action, _WITH_ROUNDS),
        KeyAction(
            "skip", "K", "Skip their turn", or_for_the_actor(for_targets("skip")), _WITH_ROUNDS
        ),
        KeyAction("squad", "G", "Group the copies as a squad, or part them", _squad, ("picks",)),
    ),
    enter=_enter,
    end=_end,
    turn_steps=turn_steps,
    instead={
        "react": refusing("reactions belong to the Combat Track"),
        "initiative": refusing("Initiative belongs to the Combat Track; here, sides pick who acts"),
    },
)
