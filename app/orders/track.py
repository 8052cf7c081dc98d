"""The keys of a fight on the Combat Track."""

from functools import partial

from app.desk import Desk
from app.dialogs.ask import objections
from app.dialogs.form import Field, Form, Values
from app.dialogs.menu import Item, KeyPrompt, Menu
from app.dialogs.track_actions import action_chooser
from app.drawing.layout import short_name
from app.flows import attacks
from app.keymap import KeyAction
from app.orders.kit import OrderKit, Steps
from app.orders.track_board import BOARD
from core.commands.who import naming
from core.commands.words import as_word
from core.errors import Refusal
from core.model.actions import MOST_AP, OPPORTUNITY, TrackAction, action_table
from core.model.combatant import Combatant
from core.names import stem
from core.rules.availability import initiative_is_unsettled, rolls_initiative
from core.turns.protocol import Cost


def _costed(action: TrackAction) -> str:
    return f"{as_word(action.name)} {action.ap}"


def _act(desk: Desk) -> None:
    def take(action: TrackAction) -> None:
        pay = partial(desk.issue, f"act {_costed(action)}")
        if not (action.rule.changes_an_attack and desk.fight.setup.resolution.actions_have_effects):
            pay()
            return
        attack = partial(attacks.attack, desk, cost=Cost(action.name))
        items = [Item("a", "Attack with it", attack), Item("p", "Only pay its AP", pay)]
        desk.open(Menu(action.name, items))

    desk.open(action_chooser(desk, take))


def _spend(desk: Desk) -> None:
    """It takes a key before the number, since a bare digit is the start of a roll."""

    def spend(key: str) -> None:
        if key not in map(str, range(1, MOST_AP + 1)):
            raise Refusal(f"no AP were spent: an action costs 1 to {MOST_AP}")
        desk.issue(f"act {key}")

    title = f"{desk.actor.name} spends AP"
    desk.open(KeyPrompt(title, f"How many? Press 1 to {MOST_AP}.", spend))


def _reactor(desk: Desk) -> Combatant:
    # A mark names who reacts, since the selection has moved on with the turn.
    if desk.marked:
        return desk.targets[0]
    struck = desk.fight.combatants.get(desk.fight.clock.last_target or 0)
    return struck if struck and not struck.why_unable else desk.chosen


def _react(desk: Desk) -> None:
    from app.flows.rolls import opportunity_attack

    reactor = _reactor(desk)

    def react(action: TrackAction) -> None:
        if action.name == OPPORTUNITY and desk.fight.setup.resolution.actions_have_effects:
            opportunity_attack(desk, reactor)
            return
        desk.issue_for_targets(f"react {as_word(reactor.name)} {_costed(action)}")

    desk.open(action_chooser(desk, react, reactor=reactor))


def _rollers(desk: Desk, *, opening: bool) -> dict[str, list[Combatant]]:
    """By the label of their field. Copies share one, unless they are a mere pair or are marked."""
    if desk.marked:
        return {one.name: [one] for one in desk.targets}
    kinds: dict[str, list[Combatant]] = {}
    for one in desk.fight.combatants.values():
        if rolls_initiative(one) or not opening:
            kinds.setdefault(one.name if one.is_hero else stem(one.name), []).append(one)
    rollers = {}
    for kind, copies in kinds.items():
        if len(copies) >= (2 if desk.fight.setup.shares_initiative else 3):
            rollers[f"{kind} ×{len(copies)}"] = copies
        else:
            rollers |= {one.name: [one] for one in copies}
    return rollers


def _initiatives(desk: Desk, *, opening: bool = False) -> None:
    if not (rollers := _rollers(desk, opening=opening)):
        raise Refusal("nobody is in this fight yet; add someone first")
    hint = "Type their total, with any bonus in it, or dice to roll. Left blank, it is as shown."
    fields = []
    for label, group in rollers.items():
        shown = ", ".join(dict.fromkeys(str(one.initiative or 0) for one in group))
        blank = f"rolled: {shown}" if opening else shown
        fields.append(Field(label, label, "", hint, blank, is_asked=True))

    def command(values: Values) -> str:
        typed = {label: value.strip() for label, value in values.items() if value.strip()}
        given = [
            f"{naming(rollers[label], desk.fight)}={as_word(value)}"
            for label, value in typed.items()
        ]
        if any(rollers[label][1:] and not value.isdecimal() for label, value in typed.items()):
            given.append("once")
        return f"initiative {' '.join(given)}" if given else ""

    def issue(values: Values) -> None:
        if command(values):
            desk.issue_for_targets(command(values))
        desk.anticipate()

    def check(values: Values) -> list[str]:
        return objections(desk, command(values))

    desk.open(Form("Initiative", fields, issue, check))


def ask_for_initiatives(desk: Desk) -> None:
    if initiative_is_unsettled(desk.fight):
        _initiatives(desk, opening=True)


def _turn_steps(desk: Desk, active: Combatant, attack: Steps) -> Steps:
    reactor = _reactor(desk)
    last = action_table(desk.fight.setup.actions).get(reactor.last_reaction or "")
    again = f": {last.name} {last.ap} AP" if last else " reacts"
    steps = [
        *attack,
        ("end", f"1-{MOST_AP} spend AP"),
        ("enter", "other action"),
    ]
    if reactor.is_able:
        steps.append(("react", short_name(reactor.name) + again))
    due = next((one for one in desk.fight.combatants.values() if one.due and not one.out), None)
    if due:
        steps.insert(0, ("due-roll", f"{short_name(due.name)}'s {due.due[0].name} Roll"))
    return steps


_WITH_INITIATIVE = ("track", "initiative")

KIT = OrderKit(
    board=BOARD,
    how_to_play=(
        "You do not pick: whoever has spent the fewest Action Points (AP) is up.",
        "Select a target with ↑↓, and press {attack} to attack. It offers their reactions.",
        "For any other action, press {enter}. Paying its AP passes the turn.",
    ),
    jobs=(
        KeyAction(
            "react", "r", "A reaction, or something else out of turn", _react, _WITH_INITIATIVE
        ),
        KeyAction("initiative", "I", "Type Initiatives", _initiatives, _WITH_INITIATIVE),
    ),
    enter=_act,
    end=_spend,
    turn_steps=_turn_steps,
    instead={"action": _act},
    on_opening=ask_for_initiatives,
)
