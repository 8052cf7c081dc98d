"""The attack options that all games share, and the tables that add each game's own to them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from core.attack.resolution import ATTACK_ROLL, DEFENSE_ROLL
from core.commands import kinds
from core.commands.condition_commands import DEFINE, DURATION, SAVE
from core.commands.options import FACES, Box, Option, Situation, Switch, cycle, member, next_of
from core.commands.registry import Kind, flag, option
from core.commands.who import NAME, WHO
from core.commands.words import Word
from core.model.actions import BLOCK, DODGE
from core.model.fields import whole_number
from core.model.fight import Fight
from core.model.games import GAMES
from core.model.sheet import INJURY_COUNTERS, STATS, find_attack, own_attacks
from core.model.vocabulary import WEAPON_CHART
from core.powers import answers
from core.rules.acting import acting_now
from core.rules.harm import types_that_differ
from core.rules.uses import why_not_ready
from core.turns.orders import order_of
from core.turns.protocol import NO_COST, Cost
from core.turns.track import reaction_fault
from core.words.effects import inflict_text, uses_text

_MOST_DEFENDERS = 8
_STAT = kinds.choice("STAT", STATS)


def _read_counters(word: Word, fight: Fight) -> tuple[tuple[str, int], ...]:
    pairs = (item.partition(":") or (item, None) for item in word.split())
    return tuple(
        (kinds.read_counter(name, fight), whole_number(n.text) if n else 1) for name, n in pairs
    )


def _known_weapons(fight: Fight) -> Iterable[str]:
    actor = acting_now(fight)
    own = (attack.name for attack in own_attacks(actor.sheet_now)) if actor else ()
    return dict.fromkeys([*own, *WEAPON_CHART])


def _weapon_switch(now: Situation) -> Iterator[Switch]:
    fight, attacker, name = now.fight, now.attacker, now.plan.name
    # The key passes over what is used up or recharging. The list of weapons still has those.
    names = [
        attack.name
        for attack in own_attacks(attacker.sheet_now)
        if attack.name == name
        or not (why_not_ready(fight, attacker, attack) or attack.is_legendary)
    ]
    weapon, unit = find_attack(attacker.sheet_now, now.declared.weapon), order_of(fight).unit
    title = name if now.resolution.uses_d20 else f"{name} {weapon.pool or ''}".strip()
    parts = (title, inflict_text(weapon, unit), uses_text(attacker, weapon, unit))
    changes = {"weapon": next_of(name, names or [name]), "range": None}
    yield Switch("w", ", ".join(filter(None, parts)), changes)


def _stat_switch(now: Situation) -> Iterator[Switch]:
    stat = now.values.get("stat", STATS[0])
    label = f"{stat.title()} against {stat.title()}"
    yield Switch("w", label, {"stat": next_of(stat, STATS)})


def _reaction_switch(now: Situation) -> Iterator[Switch]:
    """It goes through the usual reactions that every target may take, the likeliest first."""
    faults = {}
    for action in filter(None, (now.targets[0].last_reaction, BLOCK, DODGE)):
        each = (
            reaction_fault(one, action, ranged=now.plan.ranged, thrown=now.plan.thrown)
            for one in now.targets
        )
        faults[action] = next(filter(None, each), None)
    allowed = {action: Cost(action) for action, fault in faults.items() if not fault}
    taken = now.values.get("reaction") or NO_COST
    switch = cycle("r", "reaction", "reaction", taken.action, allowed)
    yield switch._replace(unavailable=None if allowed or switch.on else faults[BLOCK])


def _early_switches(now: Situation) -> Iterator[Switch]:
    """The guards come first, so that the likeliest has the first key."""
    if now.declared.targets[1:] or not now.fight.combatants.lineup.watched:
        return
    offered = answers.before_the_roll(now.fight, now.attacker.id, now.declared.targets[0])
    offered.sort(key=lambda pair: not pair[0].guard)
    firsts = {(offer.owner, power.guard): power for power, offer in reversed(offered) if power.asks}
    for key, ((owner, _), power) in zip("GHKN", reversed(firsts.items()), strict=False):
        label = f"{now.fight.combatants[owner].name}'s {power.name}"
        if power.guard:
            on = now.values.get("taken_by") == owner
            yield Switch(key, label, {"taken_by": None if on else owner}, on)
        else:
            yield member(now, key, label, "answer", owner)


def _roll_box(now: Situation) -> Iterator[Box]:
    who = now.attacker
    if (roll := now.plan.strikes[0].check.attack) and roll.d20s:
        if now.calls_total(who):
            yield Box("roll", "total", "total", 1, who, hero=True)
        else:
            yield Box("roll", "d20", "roll", 1, who, who.is_hero, 20, len(roll.d20s))


def _defense_boxes(now: Situation) -> list[Box]:
    boxes = []
    for strike, who in zip(now.plan.strikes, now.targets, strict=True):
        defense = (strike.then or strike).check.defense
        if not (defense and (d20s := len(defense.d20s))):
            continue
        is_called_out = who.is_hero and not strike.then  # a save that follows a hit may never come
        if now.calls_total(who):
            boxes.append(Box(f"vs{who.id}", "total", "vs-total", 2, who, is_called_out))
        else:
            faces = 1 if now.plan.strikes[1:] else d20s
            boxes.append(Box(f"vs{who.id}", "d20", "vs", 2, who, is_called_out, 20, faces))
    return sorted(boxes, key=lambda box: not (box.roller and box.roller.is_hero))[:_MOST_DEFENDERS]


def _damage_box(now: Situation) -> Iterator[Box]:
    weapon, strike = now.plan.weapon, now.plan.strikes[0]
    types: list[str] = []
    is_called_out = False
    if weapon and now.resolution.uses_d20:
        if strike.only_inflicts and not strike.then:
            return
        types = types_that_differ(weapon, now.targets)
        # Where only their foes roll a d20, the damage is the player's one roll.
        is_called_out = weapon.is_a_save and now.attacker.is_hero
    for kind in types:
        yield Box(kind, f"{kind} damage", "damage", 5, hero=is_called_out, damage_type=kind)
    if not types:
        strikes_back = now.plan.reaction and now.plan.reaction.rule.strikes
        label = "attack's damage" if strikes_back else "damage"
        yield Box("damage", label, "damage", 5, hero=is_called_out)


def _counter_boxes(now: Situation) -> Iterator[Box]:
    """They come first for a target who has no Stamina to lose."""
    rank = 6 if now.targets[0].sheet.stamina else 0
    for name in INJURY_COUNTERS:
        yield Box(name, f"{name} +", "counters", rank, prefix=f"{name}:")


def _may_have_advantage(now: Situation) -> bool:
    return now.resolution.has_advantage and not now.plan.strikes[0].check.save


def _uses_d20(now: Situation) -> bool:
    return now.resolution.uses_d20


_WEAPON = kinds.name("ATTACK", _known_weapons)
_COUNTERS = Kind("NAME:N,...", _read_counters, kinds.known_counters, takes_list=True)
_SHARED = (
    Option(
        option("with", _WEAPON, "Another attack of theirs, or a common weapon.", "weapon"),
        in_contests=False,
        place="top",
        switches=_weapon_switch,
    ),
    Option(
        option("damage", kinds.DAMAGE, "The base damage; in quotes, with its types."),
        in_contests=False,
        boxes=_damage_box,
    ),
    Option(
        option("by", NAME, "Who does it, out of turn: no Action, and no AP without action= or ap=.")
    ),
    Option(
        option(
            "roll", FACES, "The attacker's real d20: the kept face, or both. _ is rolled for you."
        ),
        offered=_uses_d20,
        boxes=_roll_box,
    ),
    Option(
        option("vs", FACES, "The defender's. For several targets: one for all, or one each."),
        offered=_uses_d20,
        boxes=_defense_boxes,
    ),
    Option(option("total", kinds.N, "The attacker's called total. Nothing is added to it.")),
    Option(option("vs-total", FACES, "The defender's called total.")),
    Option(option("mod", kinds.N, "Added to the attacker's roll."), changes=ATTACK_ROLL),
    Option(
        flag("adv", "The attacker rolls two d20, and keeps the higher."),
        changes=ATTACK_ROLL,
        key="a",
        label="Advantage",
        offered=_may_have_advantage,
    ),
    Option(
        flag("dis", "The attacker rolls two d20, and keeps the lower."),
        changes=ATTACK_ROLL,
        key="z",
        label="Disadvantage",
        offered=_may_have_advantage,
    ),
    Option(flag("miss", "It misses, whatever the roll."), key="m", label="miss", rival="crit"),
    Option(
        flag("crit", "It is a critical hit, whatever the roll."),
        key="c",
        label="crit",
        rival="miss",
        offered=lambda now: _uses_d20(now) and not now.plan.strikes[0].check.save,
    ),
    Option(option("vs-mod", kinds.N, "Added to the Defense."), changes=DEFENSE_ROLL),
    Option(
        flag("vs-adv", "The defender rolls two d20, and keeps the higher."),
        key="A",
        label="their Advantage",
        offered=lambda now: now.resolution.defender_rolls,
    ),
    Option(
        flag("vs-dis", "The defender rolls two d20, and keeps the lower."),
        key="Z",
        label="their Disadvantage",
        offered=lambda now: now.resolution.defender_rolls,
    ),
    Option(
        option("inflict", kinds.CONDITION, "Left on a hit or a win, in place of the attack's own.")
    ),
    *map(Option, (*DURATION, SAVE)),
    Option(
        option("counters", _COUNTERS, "Added to the target's counters on a hit."),
        in_contests=False,
        offered=lambda now: not now.resolution.rolls,
        boxes=_counter_boxes,
    ),
    Option(
        option(
            "taken-by", NAME, "The ally who is attacked instead: by a guard, or by Take Attack."
        ),
        place="reactions",
        offered=lambda now: not now.declared.contest,
        switches=_early_switches,
    ),
    Option(
        option("answer", WHO, "Those who use a power that is on offer before the roll."),
        in_contests=False,
    ),
    Option(flag("secret", "Keep it out of the players' log."), key="s", label="secret"),
    Option(option("action", kinds.ACTION, "Track: the action that it costs.", "cost")),
    Option(option("ap", kinds.N, "Track: that action's cost, if not the table's.")),
    Option(
        option("react", kinds.REACTION, "Track: the target's Defensive Action.", "reaction"),
        place="top",
        offered=lambda now: now.plan.action and _uses_d20(now),
        switches=_reaction_switch,
    ),
    Option(option("react-ap", kinds.N, "Track: that reaction's cost, if not the table's.")),
    Option(
        flag("ranged", "Treat it as ranged, for the target's reaction and for reach."),
        in_contests=False,
        key="g",
        label="ranged",
        offered=lambda now: (
            (
                now.plan.action
                or now.fight.setup.places
                or (now.targets[0].conditions and not now.resolution.stacks_boosts)
            )
            and _uses_d20(now)
        ),
    ),
)

OF_AN_ATTACK: tuple[Option, ...] = (
    *_SHARED,
    *(
        replace(option, game=game.name)
        for game in GAMES.values()
        if game.has("options")
        for option in game.code("options")
    ),
)
OF_A_CONTEST = (
    Option(
        option("stat", _STAT, "What both add to the d20. The default is might."),
        place="top",
        offered=_uses_d20,
        switches=_stat_switch,
    ),
    Option(
        option("vs-stat", _STAT, "What the defender adds, if not the same."), changes=DEFENSE_ROLL
    ),
    Option(DEFINE),
    *(option for option in OF_AN_ATTACK if option.in_contests),
)
