"""The key for powers, and for attacks that do more than damage."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from app.desk import Desk, Ghost
from app.dialogs.ask import objections
from app.dialogs.chooser import Choice, Chooser
from app.dialogs.ledger import Item, Ledger
from app.dialogs.menu import Item as MenuItem
from app.dialogs.menu import Menu
from app.dialogs.pager import Offers
from app.dialogs.targets import TargetsDialog
from app.flows import attacks
from core.attack.resolution import no_dice
from core.commands.who import naming
from core.commands.words import as_word
from core.dice.distribution import possible_totals
from core.dice.notation import parse_dice
from core.errors import Refusal
from core.lines import DOT, Line, Span, dim, joined, line, plain, strong
from core.model.actions import POWER_AP, STANDARD_ATTACK, find_action
from core.model.combatant import Combatant
from core.model.fight import Fight, Offer
from core.model.usable import Attack, Power, Usable
from core.powers import answers
from core.powers.using import called_amount
from core.rules import multiattack, targeting
from core.rules.uses import why_not_ready
from core.text import listed
from core.turns.orders import order_of
from core.words.effects import power_parts, summary_in, uses_text
from core.words.sheets import attack_summary, name_span


def _by_choice(one: Combatant) -> list[Power]:
    return [power for power in one.sheet_now.powers if not power.is_passive]


def _specials(one: Combatant) -> list[Power | Attack]:
    special = (
        attack
        for attack in one.sheet_now.attacks
        if attack.inflict or attack.area or attack.is_limited or attack.text or attack.dc
    )
    limited_first = sorted(special, key=lambda attack: not attack.is_limited)  # as on their row
    usables: list[Power | Attack] = [*_by_choice(one), *limited_first]
    return [usable for usable in usables if not usable.is_legendary]


def ready_powers(fight: Fight, one: Combatant) -> list[Usable]:
    """Those that the one whose turn it is could use now."""
    return [usable for usable in _specials(one) if not _hindrance(fight, one, usable, in_turn=True)]


def _is_free(usable: Usable) -> bool:
    return isinstance(usable, Power) and usable.free


def _hindrance(fight: Fight, user: Combatant, usable: Usable, *, in_turn: bool) -> str | None:
    if reason := why_not_ready(fight, user, usable):
        return reason.removeprefix(f"{user.name}'s {usable.name} is ")
    if user.why_unable:
        return f"{user.name} is {user.why_unable}"
    is_left = isinstance(usable, Attack) and multiattack.left_after(fight, user, usable) is not None
    has_action = order_of(fight).has_action(fight, user) and not multiattack.is_under_way(
        fight, user
    )
    if in_turn and not (_is_free(usable) or has_action or is_left):
        return "the Action is spent"
    return None


def _ghost(fight: Fight, usable: Usable) -> Ghost | None:
    if _is_free(usable) or order_of(fight).unit != "AP":
        return None
    if isinstance(usable, Power):
        return Ghost(usable.name, usable.ap or POWER_AP)
    return Ghost(usable.name, find_action(fight.setup.actions, STANDARD_ATTACK, usable.ap).ap)


def what_it_does(fight: Fight, user: Combatant, usable: Power | Attack) -> str:
    """With what its condition means, since a name alone tells nothing."""
    bare = usable.but(ap=None)
    if isinstance(bare, Power):
        text = ", ".join(power_parts(bare.but(free=False), order_of(fight).unit))
    else:
        text = "attack" + attack_summary(fight, user, bare).removeprefix(usable.name)
    if means := summary_in(fight, targeting.effects_of(fight, usable.inflict or "")):
        return f"{text} ({usable.inflict}: {means})"
    return text


def _price(fight: Fight, user: Combatant, usable: Usable, *, in_turn: bool) -> Line:
    cost = "free"
    if in_turn and not _is_free(usable):
        ghost = _ghost(fight, usable)
        cost = f"{ghost.ap} AP" if ghost else "Action"
    return joined(DOT, (dim(cost), Span(uses_text(user, usable, order_of(fight).unit), "good")))


def aim_power(desk: Desk, user: Combatant, power: Power, *, in_turn: bool) -> None:
    fight, in_mind = desk.fight, desk.in_mind
    chosen = desk.targets if desk.marked else targeting.likely_targets(fight, user, power, in_mind)

    def command(targets: Sequence[Combatant], amount: str) -> str:
        words = ["use", as_word(power.name)]
        if targets:
            words.append(f"on={naming(targets, fight)}")
        if amount:
            words.append(f"amount={as_word(amount)}")
        if not in_turn:
            words.append(f"by={as_word(user.name)}")
        return " ".join(words)

    if (power.target or power.summon) and not power.amounts():  # there is nothing to ask
        desk.show_ghost(None)
        desk.issue_for_targets(command((), ""))
        return
    if power.target:
        chosen = [fight.combatants[one] for one in answers.targets_of(fight, user, power)]
    dialog = power_dialog(desk, user, power, chosen, command, in_turn=in_turn)
    dialog.on_cancel = partial(desk.show_ghost, None)
    desk.show_ghost(_ghost(fight, power) if in_turn else None)
    desk.open(dialog)


def power_dialog(
    desk: Desk,
    user: Combatant,
    power: Power,
    chosen: list[Combatant],
    command: Callable[[Sequence[Combatant], str], str],
    *,
    in_turn: bool,
    kept: str = "",
) -> TargetsDialog:
    """`command` takes the targets, and the total that was typed. `kept` is a past step's total."""
    fight = desk.fight

    def check(targets: list[Combatant], amount: str) -> list[str]:
        warnings = objections(desk, command(targets, amount))
        idle = [one.name for one in targets if targeting.is_wasted(user, power, one)]
        if idle:
            warnings.append(f"it would do nothing for {listed(idle, most=3)}")
        return warnings

    field = called_amount(power)
    dice = power.amounts()[field] if field else "0"

    def questions(targets: list[Combatant], amount: str) -> Iterator[str]:
        """Marks or a total may have been meant for another power."""
        foes = [one.name for one in targets if targeting.is_opponent(user, one)]
        if foes and desk.marked and targeting.intent(fight, power) == "helps":
            yield f"{power.name} would help {listed(foes, most=3)}; Enter uses it on them"
        possible = possible_totals(dice)
        if possible and amount.isdecimal() and int(amount) not in possible:
            yield f"those dice give {possible[0]} to {possible[-1]}; Enter plays {amount}"

    price = _price(fight, user, power, in_turn=in_turn)
    return TargetsDialog(
        f"{user.name} uses {power.name}",
        targeting.ranked(fight, user, power, desk.in_mind),
        chosen,
        lambda targets, amount: desk.issue_for_targets(command(targets, amount)),
        several=bool(power.area) or len(chosen) > 1,
        heading=joined(DOT, (price, what_it_does(fight, user, power))),
        box=f"Total of {dice}" if kept or parse_dice(dice).dice else "",
        kept=kept,
        check=check,
        questions=questions,
    )


def _item(desk: Desk, user: Combatant, usable: Power | Attack, *, in_turn: bool) -> Item:
    fight = desk.fight
    if isinstance(usable, Power):
        use = partial(aim_power, desk, user, usable, in_turn=in_turn)
    else:
        use = partial(attacks.attack, desk, weapon=usable.name)
    preview = partial(desk.show_ghost, _ghost(fight, usable) if in_turn else None)
    does = what_it_does(fight, user, usable)
    if reason := _hindrance(fight, user, usable, in_turn=in_turn):
        detail = joined(DOT, (Span(f"✕ {reason}", "warn"), dim(does)))
        return Item(line(dim(usable.name)), detail, {"enter": ("use it anyway", use)}, preview)
    detail = joined(DOT, (_price(fight, user, usable, in_turn=in_turn), does))
    return Item(line(strong(usable.name)), detail, {"enter": ("use it", use)}, preview)


def _open_list(desk: Desk, user: Combatant, *, in_turn: bool) -> None:
    fight = desk.fight
    usables = _specials(user) if in_turn else list(_by_choice(user))
    offers: Offers = {}
    if in_turn and _others_with_powers(desk):
        offers["o"] = ("someone else's, out of turn", partial(_out_of_turn, desk))
    hindered = [bool(_hindrance(fight, user, one, in_turn=in_turn)) for one in usables]
    ledger = Ledger(
        f"{user.name}'s powers" if in_turn else f"{user.name}'s powers, out of turn",
        [_item(desk, user, usable, in_turn=in_turn) for usable in usables],
        offers,
        empty=f"{user.name} has no powers.",
        start=hindered.index(False) if False in hindered else 0,
    )
    ledger.on_cancel = partial(desk.show_ghost, None)
    desk.open(ledger)


def _others_with_powers(desk: Desk) -> list[Combatant]:
    everyone = desk.fight.combatants.values()
    return [one for one in everyone if _by_choice(one) and one is not desk.active]


def _out_of_turn(desk: Desk) -> None:
    desk.show_ghost(None)
    choices = [
        Choice(
            one.name,
            partial(_open_list, desk, one, in_turn=False),
            ", ".join(power.name for power in _by_choice(one)),
        )
        for one in _others_with_powers(desk)
    ]
    desk.open(Chooser("Whose power, out of turn?", choices, prompt="a name"))


def offer_line(fight: Fight, power: Power, offer: Offer) -> Line:
    """Whose it is, what it would do to whom, and what it costs."""
    owner, unit = fight.combatants[offer.owner], order_of(fight).unit
    others = [fight.combatants[one] for one in offer.targets if one in fight.combatants]
    on = "" if others == [owner] else f" on {listed((one.name for one in others), most=3)}"
    does = what_it_does(fight, owner, power.but(when=None, target=None))
    ap = f"{power.ap} AP" if power.ap and unit == "AP" else ""
    title = line(name_span(owner), "'s ", strong(power.name), on)
    return joined(DOT, (title, does, dim(ap), Span(uses_text(owner, power, unit), "good")))


def _take_offer(desk: Desk, power: Power, offer: Offer) -> None:
    fight = desk.fight
    targets = [fight.combatants[one] for one in offer.targets if one in fight.combatants]
    command = f"use {as_word(power.name)} by={naming([fight.combatants[offer.owner]], fight)}"
    if sum((one.owner, one.power) == (offer.owner, offer.power) for one in fight.clock.offers) > 1:
        command += f" on={naming(targets, fight)}"
    if power.strike and no_dice(fight):
        verdicts = [
            MenuItem("h", "It hits", partial(desk.issue, command)),
            MenuItem("m", "It misses", partial(desk.issue, f"{command} miss")),
        ]
        desk.open(Menu(power.name, verdicts))
    else:
        desk.issue(command)


def take_an_offer(desk: Desk) -> None:
    offered = answers.open_offers(desk.fight)
    if len(offered) == 1:
        _take_offer(desk, *offered[0])
        return
    items = [
        MenuItem(key, plain(offer_line(desk.fight, *pair)), partial(_take_offer, desk, *pair))
        for key, pair in zip("y23456789", offered, strict=False)
    ]
    desk.open(Menu("Which offer?", items))


def why_no_powers(desk: Desk) -> str | None:
    if any(map(_specials, desk.fight.combatants.values())):
        return None
    return f"nobody here has a power; {desk.app.keymap.key('edit')} gives someone one"


def powers(desk: Desk) -> None:
    if reason := why_no_powers(desk):
        raise Refusal(reason)
    if not desk.active:
        one = desk.chosen
        if not _specials(one):
            raise Refusal(f"{one.name} has no powers; select whoever is to use one")
        # Between turns it picks first, as an attack does, unless the pick is not theirs to take.
        may_act = one in order_of(desk.fight).up_next(desk.fight) and one.is_able
        if _by_choice(one) and not may_act:
            _open_list(desk, one, in_turn=False)
            return
        if desk.standing.to_pick and not desk.issue(f"pick {as_word(one.name)}").ok:
            return
    _open_list(desk, desk.actor, in_turn=True)
