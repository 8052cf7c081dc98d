"""Keys that attack, contest and tag."""

from functools import partial

from app.desk import Desk
from app.dialogs.chooser import Choice, Chooser
from app.dialogs.dialog import Dialog
from core.attack.resolution import no_dice
from core.commands.words import as_word
from core.errors import Refusal
from core.model.combatant import Combatant
from core.model.fight import Fight
from core.model.sheet import find_attack, own_attacks
from core.model.vocabulary import WEAPON_CHART
from core.rules import multiattack
from core.rules.places import assets_at_hand
from core.rules.uses import why_not_ready


def _targets(desk: Desk, verb: str) -> list[Combatant]:
    if not (targets := desk.attack_targets):
        raise Refusal(f"select someone for {desk.actor.name} to {verb}")
    return targets


def open_attack(
    desk: Desk, verb: str, attacker: Combatant, targets: list[Combatant], **values: object
) -> Dialog:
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


def attack(desk: Desk, digits: str = "", weapon: str = "") -> None:
    if digits and no_dice(desk.fight):  # its first box would take the roll for damage or Injuries
        key = desk.app.keymap.cap
        raise Refusal(f"manual takes no roll: {key('attack')} attacks, {key('end')} ends the turn")
    # Forgetting the pick is the likeliest slip at the table, and there is no doubt who is meant.
    if desk.standing.to_pick and not desk.issue(f"pick {as_word(desk.chosen.name)}").ok:
        return
    weapon = weapon or _usual_weapon(desk.fight, desk.actor)
    targets = _targets(desk, "attack")
    dialog = open_attack(desk, "attack", desk.actor, targets, weapon=weapon or None)
    if digits:
        dialog.press(digits)


def contest(desk: Desk) -> None:
    open_attack(desk, "contest", desk.actor, _targets(desk, "contest"), inflict="grappled")


def tag(desk: Desk) -> None:
    def choice(asset: str) -> Choice:
        return Choice(asset, partial(desk.issue, f"tag {as_word(asset)}"))

    assets = [*map(choice, assets_at_hand(desk.fight, desk.actor))]
    desk.open(Chooser(f"{desk.actor.name} tags", assets, choice, "any Environmental Asset"))
