"""Keys that take turns and make attacks."""

from functools import partial

from app.desk import Desk
from app.dialogs.attack import AttackDialog
from app.dialogs.attack_draft import Draft, Options
from app.dialogs.chooser import Choice, Chooser
from app.dialogs.form import Field, Form, Values
from app.dialogs.menu import Item, Menu
from app.dialogs.track_actions import action_chooser
from app.flows.asking import checked
from core.commands.words import as_word
from core.dice.notation import parse_dice
from core.errors import Refusal
from core.model.actions import MOST_AP, TrackAction
from core.model.combatant import Combatant
from core.model.sheet import WEAPON_CHART
from core.model.weapons import own_attacks
from core.moves.acting import no_actor
from core.turns.picks import budget_of


def enter(desk: Desk) -> None:
    if desk.on_track:
        desk.open(action_chooser(desk, lambda action: desk.issue(f"act {_costed(action)}")))
        return
    active, chosen = desk.fight.clock.active, desk.chosen
    # Enter comes right after a dialog so often that it must never end a turn by itself.
    if active is not None and (chosen.id == active or not budget_of(desk.fight, chosen.id)):
        keys = desk.app.keymap
        desk.say(
            f"{desk.actor.name}'s turn: {keys.key('attack')} attacks, {keys.key('end')} ends it"
        )
    else:
        desk.issue(f"pick {as_word(chosen.name)}")


def _costed(action: TrackAction) -> str:
    return f"{as_word(action.name)} {action.ap}"


def digit(desk: Desk, typed: str) -> None:
    if not desk.on_track:
        attack(desk, digits=typed)
    elif 1 <= int(typed) <= MOST_AP:
        desk.issue(f"act {typed}")
    else:
        raise Refusal(f"an action costs 1 to {MOST_AP} AP")


def end(desk: Desk) -> None:
    if desk.on_track:
        raise Refusal("on the track a turn ends with its action: 1 to 5 spend AP, enter names one")
    desk.issue("end")


def other_action(desk: Desk) -> None:
    if desk.on_track:
        enter(desk)
        return
    items = [
        Item("a", "Use an Ability", partial(desk.issue, "act action"), "the Action"),
        Item("g", "Grapple, stun or other contest", partial(contest, desk), "the Action"),
        Item("z", "Aim", partial(desk.issue, "act aim"), "the Action and the Move"),
        Item("t", "Tag an asset", partial(tag, desk), "the Action"),
    ]
    desk.open(Menu(f"{desk.actor.name}'s Action", items))


def react(desk: Desk) -> None:
    if not desk.on_track:
        raise Refusal("reactions belong to the Combat Track")
    fight = desk.fight
    # A mark names who reacts, since the selection has moved on with the turn.
    reactor = (
        desk.targets[0]
        if desk.marked
        else fight.combatants.get(fight.clock.last_target or 0, desk.chosen)
    )
    command = f"react {as_word(reactor.name)}"
    desk.open(
        action_chooser(
            desk,
            lambda action: desk.issue_for_targets(f"{command} {_costed(action)}"),
            reactor=reactor,
        )
    )


def _draft(desk: Desk, verb: str, options: Options) -> Draft:
    attacker = desk.actor
    if not (targets := desk.attack_targets):
        raise Refusal(f"select someone for {attacker.name} to {verb}")
    return Draft(
        desk.session.journal, attacker, targets, verb, desk.app.settings.config.totals, options
    )


def attack(desk: Desk, digits: str = "") -> None:
    # Forgetting the pick is the likeliest slip at the table, and there is no doubt who is meant.
    if no_actor(desk.fight) and not desk.issue(f"pick {as_word(desk.chosen.name)}").ok:
        return
    attacker = desk.actor
    own = [weapon.name for weapon in own_attacks(attacker.sheet)]
    last = attacker.last_attack or ""
    weapon = last if last in (*own[1:], *WEAPON_CHART) and last != own[0] else ""
    desk.open(AttackDialog(desk, _draft(desk, "attack", {"with": weapon}), digits))


def contest(desk: Desk) -> None:
    desk.open(AttackDialog(desk, _draft(desk, "contest", {"inflict": "grappled"})))


def tag(desk: Desk) -> None:
    def choice(asset: str) -> Choice:
        return Choice(asset, partial(desk.issue, f"tag {as_word(asset)}"))

    assets = [*map(choice, desk.fight.setup.assets)]
    desk.open(Chooser(f"{desk.actor.name} tags", assets, choice, "any Environmental Asset"))


def squad(desk: Desk) -> None:
    first = desk.targets[0]
    if not first.sheet.squad:
        desk.issue_for_targets(f"squad {desk.who}")
        return
    if not desk.marked:
        desk.marked = {
            one.id for one in desk.fight.combatants.values() if one.sheet.squad == first.sheet.squad
        }
    desk.issue_for_targets(f"unsquad {desk.who}")


def _rolls_for_initiative(one: Combatant) -> bool:
    return one.can_act and (not one.sheet.initiative or parse_dice(one.sheet.initiative).dice > 0)


def wants_initiatives(desk: Desk) -> bool:
    """Whether the file leaves any out, or leaves a player a roll to make."""
    rollers = filter(_rolls_for_initiative, desk.fight.combatants.values())
    unsettled = any(one.is_hero or not one.sheet.initiative for one in rollers)
    return desk.on_track and not desk.fight.clock.begun and unsettled


def initiatives(desk: Desk, *, opening: bool = False) -> None:
    if not desk.on_track:
        raise Refusal("Initiative belongs to the Combat Track; here, sides pick who acts")
    listed = [
        one for one in desk.fight.combatants.values() if _rolls_for_initiative(one) or not opening
    ]
    if not listed:
        raise Refusal("nobody is in this fight yet; add someone first")
    hint = "Type the roll and press enter. Left blank, it is the number shown."
    blank = "rolled: {}" if opening else "{}"
    fields = [
        Field(one.name, one.name, "", hint, blank.format(one.initiative or 0)) for one in listed
    ]

    def command(values: Values) -> str:
        given = [
            f"{as_word(name)}={as_word(value.strip())}"
            for name, value in values.items()
            if value.strip()
        ]
        return f"initiative {' '.join(given)}" * bool(given)

    def issue(values: Values) -> None:
        if command(values):
            desk.issue(command(values))
        desk.anticipate()
        desk.changed()

    def check(values: Values) -> None:
        if command(values):
            checked(desk, command(values))

    desk.open(Form("Initiative", fields, issue, check, enter_advances=True))
