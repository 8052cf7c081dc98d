"""Keys that attack, contest and tag."""

from functools import partial
from typing import TYPE_CHECKING

from app.desk import Desk
from app.dialogs.chooser import Choice, Chooser, narrowed
from core.attack.resolution import no_dice
from core.commands.words import as_word
from core.errors import Refusal
from core.lines import line
from core.model.combatant import Combatant
from core.model.fight import Fight
from core.model.sheet import find_attack, own_attacks
from core.model.vocabulary import WEAPON_CHART
from core.rules import multiattack
from core.rules.places import assets_at_hand
from core.rules.uses import why_not_ready
from core.text import quoted
from core.turns.orders import order_of
from core.turns.protocol import Cost

if TYPE_CHECKING:
    from app.dialogs.attack import AttackDialog


def _targets(desk: Desk, verb: str) -> list[Combatant]:
    if not (targets := desk.attack_targets):
        raise Refusal(f"select someone for {desk.actor.name} to {verb}")
    return targets


def open_attack(
    desk: Desk, verb: str, attacker: Combatant, targets: list[Combatant], **values: object
) -> "AttackDialog":
    from app.dialogs.attack import AttackDialog
    from app.dialogs.attack_draft import Draft
    from app.dialogs.attack_view import AttackView
    from app.flows.rolls import ask_for_due_rolls

    def roll(command: str) -> None:
        if desk.issue_for_targets(command).ok:
            ask_for_due_rolls(desk)

    draft = Draft(
        desk.session.journal,
        verb,
        attacker,
        {"targets": tuple(one.id for one in targets)},
        totals=desk.app.settings.config.totals,
        follows_weapon=not desk.marked,
    )
    dialog = AttackDialog(desk, draft.but(values), AttackView(desk), roll)
    desk.open(dialog)
    return dialog


def _usual_weapon(fight: Fight, attacker: Combatant) -> str:
    """Empty for their default. Habit must not spend a second use, or ask for one that is gone."""
    own = tuple(one for one in own_attacks(attacker.sheet_now) if not one.is_legendary)
    if part := multiattack.next_part(fight, attacker):
        return part
    still_has_it = attacker.last_attack in (*(one.name for one in own), *WEAPON_CHART)
    last = find_attack(attacker.sheet_now, attacker.last_attack if still_has_it else None)
    likeliest = own if last.is_limited else (last, *own)
    ready = next((one for one in likeliest if not why_not_ready(fight, attacker, one)), own[0])
    return "" if ready.name == own[0].name else ready.name


def _ask_who_attacks(desk: Desk, digits: str) -> None:
    """The selection is on the target already. What is typed next must not run as other keys."""
    target = desk.chosen
    is_a_target = target.picking_side != desk.standing.to_pick

    def pick(one: Combatant, roll: str) -> None:
        if desk.issue(f"pick {as_word(one.name)}").ok:
            desk.select(target if is_a_target else None)
            attack(desk, roll)

    def matching(typed: str) -> list[Choice]:
        """A roll may stand before the name. Its own Enter must not pick anyone."""
        name = typed.lstrip("0123456789+- ")
        roll = typed.removesuffix(name).strip()
        why_not = "type their name" if roll and not name else None
        ready = order_of(desk.fight).up_next(desk.fight)
        choices = [Choice(one.name, partial(pick, one, roll), unavailable=why_not) for one in ready]
        return narrowed(choices, name)

    title = f"Who attacks {target.name}?" if is_a_target else "Who attacks?"
    prompt = f"the name of one of the {desk.standing.to_pick}"
    chooser = Chooser(title, matching, prompt=prompt)
    desk.open(chooser)
    chooser.paste(digits)


def attack(desk: Desk, digits: str = "", weapon: str = "", cost: Cost | None = None) -> None:
    if digits and no_dice(desk.fight):  # its first box would take the roll for damage or Injuries
        advice = f"Your table decides who hits. Press {desk.app.keymap.cap('attack')} to record it."
        # A page of its own, so that the rest of the roll does not run as other keys.
        desk.app.show_lines("This fight takes no rolls", [line(advice)])
        return
    # Forgetting the pick is the likeliest slip at the table.
    if desk.standing.to_pick:
        pick = f"pick {as_word(desk.chosen.name)}"
        if not desk.session.preview(pick).ok:
            _ask_who_attacks(desk, digits)
            return
        desk.issue(pick)
    weapon = weapon or _usual_weapon(desk.fight, desk.actor)
    targets = _targets(desk, "attack")
    dialog = open_attack(desk, "attack", desk.actor, targets, weapon=weapon or None, cost=cost)
    for typed in digits:
        try:
            dialog.press("space" if typed == " " else typed)
        except Refusal as refusal:
            dialog.refuse(refusal)


def contest(desk: Desk) -> None:
    open_attack(desk, "contest", desk.actor, _targets(desk, "contest"), inflict="grappled")


def tag(desk: Desk) -> None:
    def choice(asset: str) -> Choice:
        return Choice(asset, partial(desk.issue, f"tag {as_word(asset)}"))

    def new_one(asset: str) -> Choice:
        def take() -> None:
            if asset[0].islower():  # it may be the rest of a word, such as `turn` or `temp 5`
                chooser.ask_once(f"{quoted(asset)} would be a new asset; Enter tags it")
            choice(asset).run()

        return Choice(asset, take)

    assets = [*map(choice, assets_at_hand(desk.fight, desk.actor))]
    title = f"{desk.actor.name} tags, as their Action"
    chooser = Chooser(title, assets, new_one, "any Environmental Asset")
    desk.open(chooser)
