"""The lists that keys of the attack dialog open."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from app.desk import Desk
from app.dialogs.attack_draft import Draft
from app.dialogs.chooser import Choice, Chooser
from app.dialogs.command_line import CommandLine
from app.dialogs.condition_choices import duration_chooser, duration_text, meaning, moment_word
from app.dialogs.dialog import Dialog
from app.dialogs.past_desk import PastDesk
from app.dialogs.targets import TargetsDialog, target_chooser
from app.dialogs.track_actions import action_chooser
from core.commands.kinds import known_conditions
from core.commands.options import Item, Menu, Place, Values
from core.commands.words import as_word
from core.model.actions import TrackAction
from core.model.combatant import Combatant
from core.model.sheet import find_attack, own_attacks
from core.model.vocabulary import WEAPON_CHART
from core.rules.targeting import effects_of, is_opponent, ranked
from core.text import counted, listed
from core.turns.protocol import Cost
from core.words.sheets import usable_summary

Change = Callable[[Values], None]
_UNTIL_CLEARED: Values = dict.fromkeys(("length", "until", "turns", "rounds", "save"))


class ListKey(NamedTuple):
    key: str
    label: str
    make: Callable[[Change], Dialog]
    place: Place = "top"


def list_keys(desk: Desk, draft: Draft, *, is_past: bool) -> list[ListKey]:
    """The lists that the options declare, with those that every attack has."""
    now, keys = draft.bare, []
    if now.resolution.uses_d20 and (action := now.plan.action):
        keys.append(ListKey("k", f"{action.name}, {action.ap} AP", partial(_actions, desk)))
        keys.append(ListKey("R", "other reaction", partial(_reactions, desk, draft)))
    if draft.is_contest:
        label = f"inflict: {draft.values.get('inflict') or 'nothing'}"
        key = "f" if now.resolution.uses_d20 else "n"
        keys.append(ListKey(key, label, partial(_conditions, draft)))
        if draft.values.get("inflict") and now.resolution.uses_d20:
            lasts = duration_text(draft.fight, now.declared.duration)
            keys.append(ListKey("d", lasts, partial(_durations, draft)))
    elif now.resolution.uses_d20:
        keys.append(ListKey("W", "other weapon", partial(_weapons, draft)))
    if draft.weapon.area and not (draft.is_contest or is_past):
        keys.append(
            ListKey("T", counted(len(draft.targets), "target"), partial(area_dialog, draft))
        )
        if draft.fight.setup.places:
            keys.append(ListKey("P", "a whole place", partial(_places, draft)))
    else:
        keys.append(ListKey("T", "target", partial(_targets, draft), "rulings"))
    keys += [ListKey(one.key, one.label, partial(_menu, one), one.place) for one in draft.menus]
    if is_past:
        keys.append(ListKey(":", "as text", partial(_as_text, desk, draft)))
    return keys


def _menu(menu: Menu, change: Change) -> Dialog:
    def choice(item: Item) -> Choice:
        return Choice(
            item.label, lambda: change(menu.choose(item.label)), item.detail, item.unavailable
        )

    def typed(text: str) -> Choice | None:
        return choice(menu.other(text)) if menu.other else None

    return Chooser(menu.title, [choice(item) for item in menu.items()], typed, menu.prompt)


def _actions(desk: Desk, change: Change) -> Dialog:
    def take(action: TrackAction) -> None:
        change({"cost": Cost(action.name), "ap": action.ap})

    return action_chooser(desk, take, attacking=True)


def _reactions(desk: Desk, draft: Draft, change: Change) -> Dialog:
    def take(action: TrackAction) -> None:
        change({"reaction": Cost(action.name), "react_ap": action.ap})

    return action_chooser(desk, take, reactor=draft.targets[0])


def _as_text(past: Desk, draft: Draft, change: Change) -> Dialog:
    assert isinstance(past, PastDesk) and past.dialog
    command = draft.line()
    past.dialog.close(lambda: None)
    return past.adopt(CommandLine(past, command))


def _weapons(draft: Draft, change: Change) -> Dialog:
    fight, sheet = draft.fight, draft.attacker.sheet_now
    names = dict.fromkeys([*(attack.name for attack in own_attacks(sheet)), *WEAPON_CHART])
    choices = [
        Choice(
            usable_summary(fight, draft.attacker, find_attack(sheet, name)),
            partial(change, {"weapon": name}),
        )
        for name in names
    ]
    return Chooser("Weapon", choices)


def _aimed_at(targets: list[Combatant]) -> Values:
    return {"targets": tuple(one.id for one in targets)}


def _targets(draft: Draft, change: Change) -> Dialog:
    attacker = draft.attacker
    others = [one for one in draft.fight.combatants.values() if one.id != attacker.id]
    others.sort(key=lambda one: (one.out, not is_opponent(attacker, one)))
    return target_chooser(others, draft.targets, lambda targets: change(_aimed_at(targets)))


def _places(draft: Draft, change: Change) -> Dialog:
    choices = []
    for name in draft.fight.setup.places:
        everyone = draft.fight.combatants.values()
        if there := [one for one in everyone if one.place == name and one.id != draft.attacker.id]:
            names = listed((one.name for one in there), most=4)
            choices.append(Choice(name, partial(change, _aimed_at(there)), names))
    return Chooser(f"Where does {draft.weapon.name} fall?", choices)


def area_dialog(draft: Draft, change: Change) -> Dialog:
    def check(targets: list[Combatant], _amount: str) -> tuple[str, ...]:
        _ = draft.but(_aimed_at(targets)).bare  # an Exploit refuses several, for one
        return ()

    def aim(targets: list[Combatant], _amount: str) -> None:
        change(_aimed_at(targets))

    everyone = ranked(draft.fight, draft.attacker, draft.weapon, draft.targets[0])
    others = [one for one in everyone if one.id != draft.attacker.id]
    title = f"Whom does {draft.weapon.name} reach?"
    return TargetsDialog(title, others, draft.targets, aim, several=True, check=check)


def _conditions(draft: Draft, change: Change) -> Dialog:
    def choice(name: str) -> Choice:
        does = meaning(draft.fight, name)
        return Choice(name, lambda: change(draft.read(f"inflict={as_word(name)}")), does)

    nothing = Choice("nothing", partial(change, {"inflict": None, **_UNTIL_CLEARED}))
    return Chooser("On a win", [nothing, *map(choice, known_conditions(draft.fight))], choice)


def _durations(draft: Draft, change: Change) -> Dialog:
    def lasting(option: str, value: str) -> None:
        given = draft.read(f"{option}={moment_word(value)}") if option else {}
        change({**_UNTIL_CLEARED, **given})

    name = draft.values["inflict"]
    title, skips = f"{name}: how long?", bool(effects_of(draft.fight, name).skip)
    return duration_chooser(draft.fight, title, draft.targets[0], lasting, loses_turns=skips)
