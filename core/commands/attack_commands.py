"""Commands for attacks, contests and their odds."""

from functools import partial
from typing import Any

from core.attack import resolver
from core.attack.declaration import Contest, Declaration
from core.attack.plan import Plan
from core.attack.resolution import no_dice, resolution_of
from core.attack.whole_action import whole_action
from core.commands.attack_options import OF_A_CONTEST, OF_AN_ATTACK
from core.commands.condition_commands import define_as
from core.commands.options import Values
from core.commands.registry import Command, Reply, positional
from core.commands.who import TARGETS
from core.errors import Refusal
from core.frozen import FrozenMap
from core.journal.store.history import History
from core.lines import Span, dim, joined, line
from core.model.fight import Fight
from core.play import Play
from core.powers import answers, using
from core.powers.using import look_ahead
from core.rules.conditions import Duration
from core.text import listed
from core.turns.picks import NO_AP
from core.turns.protocol import NO_COST

ATTACK_OPTIONS = tuple(option.arg for option in OF_AN_ATTACK)
_BY_KEY = {option.arg.key: option for option in (*OF_AN_ATTACK, *OF_A_CONTEST)}


def declare(values: Values, *, contest: bool = False) -> Declaration:
    """The arguments of a command, as the rules take them."""
    rest = dict(values)
    rest.pop("define", None)  # it changes the encounter, and not the roll
    for key, ap_key in (("cost", "ap"), ("reaction", "react_ap")):
        if ap_key in rest:
            rest[key] = rest.get(key, NO_COST)._replace(ap=rest.pop(ap_key))
    rest["duration"] = Duration(**_take(rest, Duration._fields))
    if contest:
        rest["contest"] = Contest(**_take(rest, Contest._fields))
    return Declaration(**_take(rest, Declaration._fields), options=FrozenMap(rest))


def _take(values: dict[str, Any], keys: tuple[str, ...]) -> dict[str, Any]:
    return {key: values.pop(key) for key in keys if key in values}


def idle_options(
    fight: Fight, values: Values, declared: Declaration, plan: Plan[Any]
) -> dict[str, str]:
    """The keys of those that would change nothing, each with the reason."""
    given = [key for key in values if key in _BY_KEY and values[key] not in (None, 0)]
    idle = {}
    for names, reason in resolution_of(fight).idle_options(fight, declared, plan):
        for key in given:
            if _BY_KEY[key].arg.name in names or _BY_KEY[key].changes in names:
                idle[key] = reason
    return idle


def _refuse_what_is_ignored(
    fight: Fight, values: Values, declared: Declaration, plan: Plan[Any]
) -> None:
    """An option that would change nothing is refused, and never dropped."""
    if not plan.action and {declared.cost, declared.reaction} != {NO_COST}:
        raise Refusal(NO_AP)
    resolve = fight.setup.resolve_name
    for key, value in declared.options.items():
        option = _BY_KEY[key]
        if value and option.only_under not in ("", resolve):
            word = option.arg.name if value is True else f"{option.arg.name}="
            problem = f"{word} is for 'resolve: {option.only_under}', and this fight uses {resolve}"
            raise Refusal(f"{problem}; leave it out")
    for key, reason in idle_options(fight, values, declared, plan).items():
        name, value = _BY_KEY[key].arg.name, values[key]
        problem = f"would change nothing: {reason}; leave it out"
        if isinstance(value, tuple):  # a list has too many spellings to say which was typed
            raise Refusal(f"{name}= {problem}", field=name)
        word = name if value is True else f"{name}={value}"
        raise Refusal(f"{word} {problem}", field=name, word=word, instead="")


def attack_with(play: Play, values: Values, *, contest: bool = False) -> None:
    declared = declare(values, contest=contest)
    using.attack(play, declared, partial(_refuse_what_is_ignored, play.fight, values, declared))


def make_attack(play: Play, values: Values, *, contest: bool = False) -> None:
    resolver.begin(play, declare(values, contest=contest))
    attack_with(play, values, contest=contest)


def _attack(play: Play, **values: Any) -> None:
    make_attack(play, values)


def _contest(play: Play, **values: Any) -> None:
    if "define" in values:
        if "inflict" not in values:
            raise Refusal("define= says what the inflict= condition does")
        define_as(play, values["inflict"], values["define"])
    make_attack(play, values, contest=True)


def _odds(history: History, **values: Any) -> Reply:
    fight, declared = history.fight, declare(values)
    resolution, plan = resolution_of(fight), look_ahead(fight, declared)
    _refuse_what_is_ignored(fight, values, declared, plan)
    resolver.refuse_if_totals_are_missing(plan)
    lines, figures = [], []
    for strike in plan.strikes:
        odds, target = resolution.odds(fight, strike), fight.combatants[strike.target].name
        figures.append({"target": target, **odds.figures()})
        rolls = (resolution.formula_line(plan, strike), resolution.damage_line(strike))
        heading = f"{fight.combatants[plan.attacker].name} → {target}, {plan.name}: "
        details = [*resolution.detail_lines(strike), resolution.odds_line(fight, strike, odds)]
        if obstacle := resolution.obstacle(fight, plan, strike):
            details.append(line(Span(obstacle, "warn")))
        lines += [line(heading, joined("; ", rolls)), *(line("  ", one) for one in details)]
    if len(plan.strikes) == 1:
        offers = resolution.purchases(fight, declared, plan)
        lines += [line(f"  with {label}: {resolution.gain_text(odds)}") for label, odds in offers]
    data: dict[str, Any] = {"odds": figures[0]} | ({"all_odds": figures} if figures[1:] else {})
    if whole := whole_action(fight, declared, plan):
        lines.append(line("  ", whole.as_line(fight)))
        data["multiattack"] = {"attacks": whole.names, **whole.odds.figures()}
    struck = [one.target for one in plan.strikes]
    if left_out := answers.after_the_roll(fight, plan.attacker, struck, declared.answer):
        lines.append(line("  ", dim(f"Not counted: {listed(left_out, most=6)}")))
    lines += [line("  ", Span(f"Would need force: {rule}", "warn")) for rule in plan.lacking]
    return Reply(lines, data)


_TARGETS = positional("targets", TARGETS, greedy=True)

COMMANDS = (
    Command(
        "attack",
        "Attack one target, or an area. The attacker is whoever's turn it is.",
        _attack,
        (_TARGETS, *ATTACK_OPTIONS),
        "attack vex roll=17 boost=high-ground",
    ),
    Command(
        "odds",
        "Give the exact chances of that attack, and what each spend would buy.",
        _odds,
        (_TARGETS, *ATTACK_OPTIONS),
        "odds vex exploit",
        is_step=False,
        blocked=lambda history: no_dice(history.fight),
    ),
    Command(
        "contest",
        "Make an opposed roll that does no damage, such as a grapple or a stun.",
        _contest,
        (_TARGETS, *(option.arg for option in OF_A_CONTEST)),
        "contest thug1 inflict=grappled",
    ),
)
