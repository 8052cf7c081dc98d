"""Opens the ordinary dialog of a past step, filled from the step's call."""

from collections.abc import Callable, Sequence
from functools import partial

from app.desk import Desk
from app.dialogs.ask import TextPrompt
from app.dialogs.attack import AttackDialog
from app.dialogs.attack_view import AttackView
from app.dialogs.chooser import Choice, Chooser
from app.dialogs.condition_choices import duration_chooser, meaning
from app.dialogs.dialog import Dialog
from app.dialogs.past_desk import PastDesk
from app.dialogs.past_draft import reopened
from app.flows import asking, health
from app.flows.asking import ask_for, target_names
from app.flows.conditions import condition_chooser, with_duration
from app.flows.powers import power_dialog, what_it_does
from core.commands.catalog import find_command
from core.commands.parser import FORCE, Call
from core.commands.power_commands import user_of
from core.commands.printer import flags_last, line_for
from core.commands.words import as_word
from core.errors import Refusal
from core.lines import Line, dim, line, plain
from core.model.combatant import Combatant
from core.model.events import Attacked, DiceRolled, GameHit, Harmed, Healed
from core.model.sheet import find_usable
from core.model.usable import Power
from core.powers.using import total_thrown
from core.rules.conditions import Duration
from core.rules.harm import takes_wounds
from core.text import fold
from core.words.log import log_lines


def _count(desk: Desk) -> None:
    who, hint = desk.who, "A counter, and how many to add; a negative number takes them away"
    title = f"Counters of {target_names(desk)}"
    ask_for(desk, title, lambda text: f"count {who} {text}", hint, foretell=bool)


_ONE_LINERS: dict[str, Callable[[Desk], object]] = {
    "damage": health.ask_for_damage,
    "heal": health.ask_for_healing,
    "recover": health.recover,
    "count": _count,
    "drama": health.drama,
    "note": asking.note,
    "roll": asking.roll,
}


def reopen(past: PastDesk) -> None:
    """Opens nothing for a command that has no dialog, and refuses one that is too much for it."""
    call = past.step.parsed.call
    verb = call.command.name
    if call.turn is not None:
        past.enter_turn(call.turn)
    past.aimed_at = call.arguments.get("who", ())
    if verb in ("attack", "contest"):
        _reopen_attack(past, call)
    elif verb == "use":
        _reopen_use(past, call)
    elif verb == "condition":
        _reopen_condition(past, call)
    elif verb in _ONE_LINERS:
        _reopen_one_liner(past, call)


def _as_it_was(past: PastDesk) -> list[Line]:
    """The step's first rolls and what they did, with the dice as they fell."""
    rolls = (Attacked, DiceRolled, Harmed, Healed, GameHit)
    told = log_lines(one for one in past.step.events if isinstance(one, rolls))
    pairs = zip(("Was:", "and:", "and:"), told, strict=False)
    return [line(dim(f"{label} {plain(spans).strip()}")) for label, spans in pairs]


def _reopen_attack(past: PastDesk, call: Call) -> None:
    draft = reopened(past.session.journal, past.step.command, call, past.step.record.all_dice)
    past.open(AttackDialog(past, draft, AttackView(past, _as_it_was(past)), past.issue))


def _around_a_number(call: Call) -> tuple[str, str]:
    """`12` in place of `10 fire` is still fire, and `2` in place of `Wounds 1` is still Wounds."""
    if call.command.name == "count":
        return f"{as_word(call.arguments['counter'])} ", ""
    amount = call.arguments.get("amount") if call.command.name == "damage" else None
    return "", f" {amount.label}" if amount and amount.label and not amount.parts else ""


def _reopen_one_liner(past: PastDesk, call: Call) -> None:
    """These dialogs ask for all that follows whom the command is for."""
    verb, force = call.command.name, [FORCE] if call.force else []
    start = [verb, past.who] if past.aimed_at else [verb]
    past.check_holds(" ".join([*start, *past.typed_but_for("who"), *force]))
    # A Death or Falter Roll that a hit left due is a later step, and so is not asked for here.
    unseen = ["ask"] if "ask" in call.arguments and not force else []

    def ask(text: str) -> None:
        if verb == "damage" and any(takes_wounds(past.fight, one) for one in past.targets):
            health.ask_for_hit(past, lambda command: past.issue(" ".join([command, *unseen])))
        else:
            _ONE_LINERS[verb](past)
        dialog = past.dialog
        assert isinstance(dialog, TextPrompt)
        dialog.field.replace_all(text, selected=verb != "note")
        dialog.around_a_number = _around_a_number(call)
        dialog.keys, dialog.was = "enter previews · esc", _as_it_was(past)
        dialog.edited()
        if past.aimed_at:
            past.offer_targets(dialog, lambda: ask(dialog.field.value))

    ask(" ".join([*past.typed_but_for("who", *unseen), *force]))


def _reopen_condition(past: PastDesk, call: Call) -> None:
    name, does = call.arguments["name"], call.arguments.get("define", "")
    definition = past.step.parsed.words.get("define", [])
    fields = past.typed_but_for("who", "name", "define", *Duration._fields)  # for this once
    force = [FORCE] if call.force else []
    as_typed = f"{name}: {does}" if does else ""

    def same_command(*words: str) -> str:
        return " ".join(["condition", past.who, as_word(name), *words])

    def ask_which(typed: str = as_typed) -> None:
        detail = f"as it was: {' '.join(fields) or does or meaning(past.fight, name)}"
        was = Choice(name, lambda: ask_how_long(name, same_command(*definition), False), detail)
        chooser = condition_chooser(past, ask_how_long, was, as_typed)
        past.offer_targets(chooser, lambda: ask_which(chooser.field.value))
        past.open(chooser)
        if typed != as_typed:
            chooser.field.replace_all(typed)
            chooser.edited()

    def ask_how_long(chosen: str, command: str, loses_turns: bool) -> None:
        start = " ".join([command, *fields]) if fold(chosen) == fold(name) else command
        chooser = duration_chooser(
            past.fight,
            f"{chosen}: how long?",
            past.targets[0],
            lambda *lasting: past.issue(" ".join([with_duration(start, *lasting), *force])),
            loses_turns=loses_turns,
            was=Duration(
                **{key: value for key, value in call.arguments.items() if key in Duration._fields}
            ),
        )
        chooser.on_cancel = ask_which
        past.open(chooser)

    past.check_holds(same_command(*past.typed_but_for("who", "name"), *force))
    past.shows_secret = False
    ask_which()


def _reopen_use(past: PastDesk, call: Call) -> None:
    user = user_of(past.fight, call.arguments["name"], call.arguments.get("by"))
    usable = find_usable(user.sheet_now, call.arguments["name"])
    if isinstance(usable, Power):
        if usable.when or usable.strike or usable.summon:
            raise Refusal("the dialog for a power cannot hold this one")
        _reopen_power(past, call, user, usable)
        return
    # `use` with an attack's name is that attack.
    keys = {"on": "targets", "name": "weapon", "amount": "damage"}
    given = {keys.get(key, key): value for key, value in call.arguments.items()}
    given["weapon"] = usable.name
    _reopen_attack(past, call._replace(command=find_command("attack"), arguments=given))


def _reopen_power(past: PastDesk, call: Call, user: Combatant, used: Power) -> None:
    fight, aimed_at = past.fight, call.arguments.get("on") or (user.id,)

    def command(power: Power, targets: Sequence[Combatant], amount: str) -> str:
        given = {**call.arguments, "name": power.name}
        if {one.id for one in targets} != set(aimed_at):
            given["on"] = tuple(one.id for one in targets)
        if power is not used:
            given.pop("amount", None)  # it was rolled for the other
        if amount:
            is_a_change = amount.startswith(("+", "-"))
            given["amount"] = kept_total(power) + amount if is_a_change else amount
        if given == {**call.arguments, "name": used.name}:
            return past.step.command
        return line_for(call._replace(arguments=flags_last(given)), fight)

    def kept_total(power: Power) -> str:
        if power is used and (called := call.arguments.get("amount")):
            return str(called.text)
        total = total_thrown(power, user.id, past.step.record.all_dice)
        return "" if total is None else str(total)

    def aim(power: Power, ids: Sequence[int]) -> None:
        targets = [fight.combatants[one] for one in ids or aimed_at]
        in_turn, kept = "by" not in call.arguments, kept_total(power)
        dialog = power_dialog(
            past, user, power, targets, partial(command, power), in_turn=in_turn, kept=kept
        )
        if user.sheet_now.powers[1:]:
            dialog.offer("tab", "power", partial(choose_another, dialog, power))
        past.open(dialog)

    def choose_another(dialog: Dialog, power: Power) -> None:
        choices = [
            Choice(
                other.name,
                partial(dialog.close, partial(aim, other, tuple(dialog.about))),
                what_it_does(fight, user, other),
            )
            for other in user.sheet_now.powers
            if other is not power
        ]
        dialog.stage.open_dialog(Chooser(f"In place of {power.name}", choices))

    aim(used, aimed_at)
