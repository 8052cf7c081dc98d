"""From an amount of damage to Stress, or to whatever else a game counts harm in."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from core import changes
from core.dice.notation import Formula, parse_dice
from core.dice.rolling import Rolled, roll
from core.errors import Refusal
from core.model.combatant import Combatant
from core.model.damage_types import PHYSICAL, covering, typed_parts
from core.model.fight import Fight
from core.model.games import GAMES, HARM_MODELS
from core.model.results import Blow, HarmResult, HarmRule
from core.model.usable import Attack
from core.play import News, Play

UNTYPED = "ongoing"
"""The type of damage that was given none, and so passes every Armor."""
Parts = Sequence[tuple[Rolled, str]]
"""An amount for each type of damage."""


def takes_wounds(fight: Fight, one: Combatant) -> bool:
    """Whether harm to them is Levels of Success against thresholds, and not Stress."""
    return bool(one.sheet.wound_level) and bool(
        fight.setup.resolution.harm or not one.sheet.stamina
    )


def harm_rule(
    target: Combatant, damage_type: str, *, vulnerable: bool, invulnerable: bool = False
) -> HarmRule:
    """The target's own protection. An attack adds its multipliers and the Tier gap."""
    rule = as_they_stand(HarmRule(damage_type, 0, None), target)
    if vulnerable:
        return rule
    if covering(damage_type, target.immune):
        return rule._replace(blocked="immune")
    if invulnerable:
        return rule._replace(blocked="invulnerable")
    if covering(damage_type, target.resist):
        return rule._replace(halvings=("resistance",))
    return rule


def types_that_differ(weapon: Attack, targets: Iterable[Combatant]) -> list[str]:
    """All the types of a mixed blow, if one total could not say what it does to them."""
    types = [kind for _, kind in typed_parts(parse_dice(weapon.damage or "0"), weapon.type)]
    for one in targets if types[1:] else ():
        mundane = [PHYSICAL] if one.sheet.nonmagical else []
        protections = (one.immune, one.resist, one.sheet.weaknesses(), mundane)
        if any(len({bool(covering(kind, held)) for kind in types}) > 1 for held in protections):
            return types
        if len({covering(kind, one.armor_now) for kind in types}) > 1:
            return types
    return []


def as_they_stand(rule: HarmRule, target: Combatant) -> HarmRule:
    """The rule with the target's Armor and Stamina as they are now."""
    return _against(rule, tuple(target.armor_now.items()), target.stamina, target.temp)


@lru_cache(maxsize=4096)
def _against(
    rule: HarmRule, armors: tuple[tuple[str, int], ...], stamina: int | None, temp: int
) -> HarmRule:
    armor = dict(armors)
    met = covering(rule.type, armor)
    return rule._replace(
        armor=armor[met] if met else 0,
        armor_type=met if met and met != rule.type else "",
        other_armor=() if met else tuple(kind for kind, left in armors if left),
        stamina=stamina,
        temp=temp,
    )


@lru_cache(maxsize=8192)
def work_out(rule: HarmRule, base: int, *, crit: bool) -> HarmResult:
    base = max(0, base)
    multiplied = base * rule.crit_multiplier if crit else base
    multiplied *= 2 ** len(rule.doublings)
    if rule.doubled:
        multiplied *= 2
    after_tier = -(-multiplied * rule.percent // 100)  # rounded up
    damage = 0 if rule.blocked else after_tier // 2 ** len(rule.halvings)
    if rule.vulnerable:
        damage *= 2
    passing = damage if crit else max(0, damage - rule.armor)
    stress = 0 if rule.stamina is None else passing
    armor_after = rule.armor if crit else max(0, rule.armor - stress)
    return HarmResult(base, multiplied, after_tier, damage, stress, armor_after, crit)


class Dealt(NamedTuple):
    """How damage comes that no attack brought."""

    by: Combatant | None = None
    cause: str = ""  # the name of a condition
    crit: bool = False
    half: bool = False
    double: bool = False
    options: Mapping[str, Any] = {}  # of the command `damage`, that a game declares


class HarmModel:
    """Damage less Armor is Stress, which comes off Stamina. A game may have another model."""

    needs_a_margin = False  # by which the attack's roll won
    heals_the_dead = True  # though that does not wake them
    harms_the_fallen = False  # with ongoing damage
    open_counters: tuple[str, ...] = ()  # that the players always see

    def rule_for(self, target: Combatant, kind: str, options: Mapping[str, Any]) -> HarmRule:
        return harm_rule(target, kind, vulnerable=target.sheet.is_vulnerable_to(kind))

    def after_a_change(self, play: Play) -> None:
        """Brings about what follows from how everyone now stands."""

    def as_time_passes(self, play: Play, news: News, whose_turn: int) -> None:
        """Makes or calls for the rolls of a round, or of an edge of that turn."""

    def rolls_while_out(self, one: Combatant) -> bool:
        """Whether their turn will stop for a roll, though they cannot act."""
        return False

    def due_roll(self, fight: Fight, one: Combatant) -> tuple[str, bool]:
        """The dice of the roll that is due, and whether Scuffle could throw them."""
        return "", False

    def make_due_roll(
        self,
        play: Play,
        name: int,
        roll_name: str,
        total: int | None = None,
        ask: bool = False,
        waive: bool = False,
    ) -> None:
        raise Refusal(f"no {roll_name} Roll is due for {play[name].name}")

    def take_blows(self, play: Play, target: int, blows: Iterable[Blow], by: Combatant) -> None:
        """The parts of a d20's hit."""
        for blow in blows:
            changes.damage(play, target, blow, by)

    def take_damage(self, play: Play, target: int, parts: Parts, how: Dealt) -> None:
        for rolled, kind in parts:
            one = play[target]
            rule = self.rule_for(one, kind, how.options)
            halvings = ("half", *rule.halvings) if how.half else rule.halvings
            rule = rule._replace(doubled=how.double, halvings=halvings)
            if kind == UNTYPED:
                rule = rule._replace(armor=0, other_armor=())
            blow = Blow(rolled, (), rule, work_out(rule, rolled.total, crit=how.crit))
            changes.damage(play, target, blow, how.by, how.cause)


_STAMINA = HarmModel()


def stamina_model(fight: Fight) -> HarmModel:
    traits = fight.setup.resolution
    model: HarmModel = GAMES[traits.game].code(traits.health) if traits.health else _STAMINA
    return model


def harm_model(fight: Fight, one: Combatant) -> HarmModel:
    if not takes_wounds(fight, one):
        return stamina_model(fight)
    model: HarmModel = HARM_MODELS["wounds"].code("wounds")
    return model


def damage(
    play: Play,
    who: tuple[int, ...],
    amount: Formula,
    crit: bool = False,
    half: bool = False,
    double: bool = False,
    **options: Any,
) -> None:
    """The dice are rolled once, and each takes the damage in their own way."""
    for name, value in options.items():
        if value is not True and not any(takes_wounds(play.fight, play[one]) for one in who):
            word = f"{name}={value}"
            problem = f"{word} is only for someone with a Wound Level; leave it out"
            raise Refusal(problem, field=name, word=word, instead="")
    dice, how = play.dice_for("amount"), Dealt(None, "", crit, half, double, options)
    parts = [(roll(part, dice), kind) for part, kind in typed_parts(amount, PHYSICAL)]
    for one in who:
        harm_model(play.fight, play[one]).take_damage(play, one, parts, how)
