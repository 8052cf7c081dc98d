"""The attack options of Heroes & Hardships. `PoolOptions` hands them to the planner."""

from collections.abc import Iterator
from functools import partial

from core.attack.resolution import ATTACK_ROLL, DEFENSE_ROLL
from core.commands import kinds
from core.commands.options import (
    Box,
    Item,
    Menu,
    Option,
    Situation,
    Switch,
    Values,
    counter,
    next_of,
)
from core.commands.registry import Kind, flag, option
from core.commands.words import Word
from core.dice.notation import parse_dice
from core.errors import Refusal
from core.games.hardships import reactions
from core.games.hardships.pools import FATE, LOCATION_LOS
from core.model.actions import (
    BLOCK,
    CALLED_SHOT,
    DODGE,
    OPPORTUNITY,
    STANDARD_ATTACK,
    TAKE_ATTACK,
    TrackAction,
    action_table,
)
from core.model.combatant import Combatant
from core.model.fields import dice_and_bonus, whole_number
from core.model.fight import Fight
from core.names import find
from core.turns.protocol import Cost
from core.words.effects import rule_text

_NO_REACTION: Values = dict.fromkeys(
    ("reaction", "react_ap", "vs_benefits", "vs_hardships", "vs_fate")
)
_REACTION_KEYS = {BLOCK: "p", DODGE: "d", "Counterstrike": "c", "Strafe": "e"}
_REACTIONS_KEY = "R"
_MOST_DEFENDERS = 6
_RANGES = ("close", "medium", "long", "extreme")


def _read_range(word: Word, fight: Fight) -> int:
    if word.text[:1].isalpha():
        return _RANGES.index(find(word.text, "range", _RANGES)) + 1
    if not 0 <= (dice := whole_number(word.text)) <= len(_RANGES):
        raise Refusal(f"range is 1 to 4 dice, for Close to Extreme, or 0 for none; not {dice}")
    return dice


def _read_pool(word: Word, fight: Fight) -> str:
    dice_and_bonus(word.text)
    return parse_dice(word.text).text


def _reaction_rolls(now: Situation) -> bool:
    return now.plan.reaction is not None and bool(now.plan.reaction.rule.rolls)


def _location_switch(now: Situation) -> Iterator[Switch]:
    location = now.values.get("location") or ""
    changes = {"location": next_of(location, ["", *LOCATION_LOS]) or None}
    yield Switch("l", location or "location", changes)


def _range_switch(now: Situation) -> Iterator[Switch]:
    dice = sum(term.sides > 0 for term in now.plan.strikes[0].defense.base) or 1
    label = f"{_RANGES[dice - 1].title()} range"
    yield Switch("g", label, {"range": dice % len(_RANGES) + 1})


def _reaction_switches(now: Situation) -> list[Switch]:
    switches = []
    for action, why_not in reactions.on_offer(now.fight, now.plan):
        on = now.plan.reaction is not None and now.plan.reaction.name == action.name
        changes = _NO_REACTION if on else {"reaction": Cost(action.name), "react_ap": None}
        key, label = _REACTION_KEYS.get(action.name, ""), f"{action.name} {action.ap} AP"
        switches.append(Switch(key, label, changes, on, why_not))
    return [*switches, _next_reaction(switches)] if switches else []


def _next_reaction(switches: list[Switch]) -> Switch:
    """`r` goes through those that are allowed, and says what the next one costs."""
    allowed = [one for one in switches if not one.unavailable]
    taken = next((place for place, one in enumerate(allowed) if one.on), -1)
    if taken + 1 < len(allowed):
        following = allowed[taken + 1]
        return Switch("r", f"next: {following.label}", following.changes, place="top")
    if not any(one.on for one in switches):
        return Switch("r", "reaction", {}, unavailable=switches[0].unavailable, place="top")
    return Switch("r", "next: no reaction", _NO_REACTION, place="top")


def _fate_switch(now: Situation, key: str, label: str, name: str, one: Combatant) -> list[Switch]:
    held = one.counter(FATE)
    return [counter(now, key, label, name, held)] if held > 0 else []


def _action_item(action: TrackAction, why_not: str | None = None) -> Item:
    return Item(action.name, f"{action.ap} AP  {rule_text(action.rule)}", why_not)


def _actions_menu(now: Situation) -> Iterator[Menu]:
    def items() -> Iterator[Item]:
        table = action_table(now.fight.setup.actions).values()
        actions = [one for one in table if not one.reaction or one.name == OPPORTUNITY]
        # Those that change the roll or the blow are the ones to attack with.
        actions.sort(key=lambda one: (one.name != STANDARD_ATTACK, not one.rule.changes_an_attack))
        return map(_action_item, actions)

    def choose(name: str) -> Values:
        aims = name == CALLED_SHOT and not now.values.get("location")
        return {"cost": Cost(name), "ap": None} | ({"location": "head"} if aims else {})

    if action := now.plan.action:
        yield Menu("k", f"{action.name} {action.ap} AP", "The attack's action", items, choose)


def _reactions_menu(now: Situation) -> Iterator[Menu]:
    target, plan, nothing = now.targets[0], now.plan, "No reaction"

    def items() -> Iterator[Item]:
        for one in action_table(now.fight.setup.actions).values():
            if one.reaction is not False and one.name not in (OPPORTUNITY, TAKE_ATTACK):
                how = {"ranged": plan.ranged, "thrown": plan.thrown}
                yield _action_item(one, reactions.why_no_reaction(target, one, plan.action, **how))
        yield Item(nothing)

    def choose(name: str) -> Values:
        return {**_NO_REACTION, "reaction": None if name == nothing else Cost(name)}

    if plan.action:
        yield Menu(
            _REACTIONS_KEY,
            "other reaction",
            f"{target.name} reacts",
            items,
            choose,
            place="rulings",
        )


def _protectors_menu(now: Situation) -> Iterator[Menu]:
    target, everyone = now.fight.combatants[now.declared.targets[0]], now.fight.by_name()

    def items() -> Iterator[Item]:
        for one in everyone.values():
            if one.side == target.side and one.id != target.id:
                yield Item(one.name, "", one.why_unable)
        yield Item("Nobody")

    def choose(name: str) -> Values:
        return {"taken_by": everyone[name].id if name in everyone else None}

    if now.plan.action:
        title = f"Who takes the attack for {target.name}?"
        yield Menu("t", TAKE_ATTACK, title, items, choose, place="rulings")


def _attack_box(now: Situation) -> Iterator[Box]:
    yield Box("roll", "total", "total", 1, now.attacker, now.attacker.is_hero)


def _defense_boxes(now: Situation) -> Iterator[Box]:
    """Without a reaction there is still a total to call at range, or in place of one."""
    for strike, who in zip(now.plan.strikes[:_MOST_DEFENDERS], now.targets, strict=False):
        is_called_out = who.is_hero and bool(strike.defense.reaction)
        # Most often it is the roll of a reaction, which costs AP.
        asks = _REACTIONS_KEY if now.plan.action and not now.plan.reaction else ""
        yield Box(f"vs{who.id}", "total", "vs-total", 2, who, is_called_out, asks=asks)


def _damage_back_box(now: Situation) -> Iterator[Box]:
    if now.plan.strikes[0].counter:
        yield Box("vs-damage", "damage back", "vs-damage", 6)


def _may_wound_a_hero(now: Situation) -> bool:
    return any(one.is_hero and one.sheet.wound_level for one in (now.attacker, *now.targets))


_COUNT = kinds.number(least=0)
_POOL = Kind("POOL", _read_pool, takes_dice=True)
BENEFITS = option("benefits", _COUNT, "More dice rolled, and none more kept.")
HARDSHIPS = option("hardships", _COUNT, "Exploding d10s taken off the total.")
LOCATION = option(
    "location", kinds.choice("LOCATION", tuple(LOCATION_LOS)), "Head, torso, arm or leg."
)
DEATH = option("death", kinds.N, "The Death Roll's called total, Wound Level included.")
FALTER = option("falter", kinds.N, "The Falter Roll's, likewise.")
ASK = flag("ask", "A hero's Death or Falter Roll waits for their player.")

_option = partial(Option, only_under="pool")
OPTIONS = (
    _option(
        option("pool", _POOL, "What the attack rolls, if not the sheet's."),
        changes=ATTACK_ROLL,
        menus=_actions_menu,
        boxes=_attack_box,
    ),
    _option(
        LOCATION,
        in_damage=True,
        place="top",
        offered=lambda now: now.plan.weapon,
        switches=_location_switch,
    ),
    _option(
        option(
            "range",
            Kind("N", _read_range, lambda fight: _RANGES),
            "1 to 4 range dice, or close to extreme.",
        ),
        place="top",
        offered=lambda now: now.plan.weapon and now.plan.ranged,
        switches=_range_switch,
    ),
    _option(
        option("vs-pool", _POOL, "What the defender rolls, if not the sheet's."),
        changes=DEFENSE_ROLL,
        place="reactions",
        switches=_reaction_switches,
        menus=lambda now: (*_reactions_menu(now), *_protectors_menu(now)),
        boxes=_defense_boxes,
    ),
    _option(BENEFITS, changes=ATTACK_ROLL, key="b", label="Benefit"),
    _option(HARDSHIPS, changes=ATTACK_ROLL, key="x", label="Hardship"),
    _option(
        option("vs-benefits", _COUNT, "Benefits for the reaction."),
        changes=DEFENSE_ROLL,
        key="B",
        label="their Benefit",
        offered=_reaction_rolls,
    ),
    _option(
        option("vs-hardships", _COUNT, "Hardships for the reaction."),
        changes=DEFENSE_ROLL,
        key="X",
        label="their Hardship",
        offered=_reaction_rolls,
    ),
    _option(
        option("fate", _COUNT, "Fate points spent on Benefits."),
        place="spends",
        switches=lambda now: _fate_switch(now, "f", FATE, "fate", now.attacker),
    ),
    _option(
        option("vs-fate", _COUNT, "The same, for the reaction."),
        place="spends",
        offered=_reaction_rolls,
        switches=lambda now: _fate_switch(now, "F", f"their {FATE}", "vs_fate", now.targets[0]),
    ),
    _option(
        option("vs-damage", kinds.DAMAGE, "A Counterstrike's damage, if not the sheet's."),
        boxes=_damage_back_box,
    ),
    _option(DEATH, in_damage=True),
    _option(FALTER, in_damage=True),
    # A hero's player makes their own Death or Falter Roll, so the screen asks for it next.
    _option(ASK, in_damage=True, automatic=_may_wound_a_hero),
)
