"""From a hit's Levels of Success to an Injury, a Wound, and the rolls that follow one."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from core import changes
from core.dice.rolling import Rolled
from core.errors import Refusal
from core.games.hardships import checks
from core.games.hardships.events import Struck, SurvivalRolled
from core.games.hardships.pools import Hit, HitRule, PoolCheck
from core.model import events, sheet
from core.model.combatant import Combatant, DueRoll
from core.model.effects import Effects
from core.model.fight import Fight
from core.model.results import Blow, HarmRule, Term
from core.model.wounds import Levels, hurt_of, needed_for
from core.play import Play
from core.rules import harm, health, marks
from core.rules.conditions import Duration, put_on, timed
from core.rules.harm import takes_wounds
from core.turns.orders import order_of

FALTERING = "faltering"
FALTER_AP = 5  # for each Wound's Hardship
_HELPLESS = Effects.model_construct(skip=True, text="Prone and helpless")
_POOLS = {"Death": ("resilience", "death"), "Falter": ("falter", "stamina")}


class Survival(NamedTuple):
    """What the table says of the rolls that a Wound calls for."""

    death: int | None = None
    falter: int | None = None
    ask: bool = False  # a hero's roll waits for their player


NOTHING_CALLED = Survival()


def hit_rule(
    target: Combatant, damage_type: str, *, vulnerable: bool, invulnerable: bool = False
) -> HitRule:
    """The same protections as against Stress, but this Armor is never worn away."""
    rule = harm.harm_rule(target, damage_type, vulnerable=vulnerable, invulnerable=invulnerable)
    return HitRule(damage_type, rule.armor, halvings=rule.halvings, blocked=rule.blocked)


def is_dropped_by_a_wound(one: Combatant) -> bool:
    return one.sheet.out_at is not None and one.counter(sheet.WOUNDS) + 1 >= one.sheet.out_at


def is_past_threshold(one: Combatant) -> bool:
    """Whether one more Wound would be."""
    return one.sheet.out_at is None and one.counter(sheet.WOUNDS) >= one.sheet.wound_threshold


def survival_check(fight: Fight, one: Combatant, name: str) -> PoolCheck:
    pool = checks.pool_named(one, *_POOLS[name])
    level = (Term("Wound Level", one.sheet.wound_level or 0),)
    if name == "Death":  # the one check that Injuries and Wounds do not lower
        return PoolCheck(pool, terms=level, capped=fight.setup.house_rules.dice_cap)
    return checks.check_for(fight, one, pool, terms=level)


def take_hit(
    play: Play,
    target_id: int,
    hit: Hit,
    by: Combatant | None = None,
    called: Survival = NOTHING_CALLED,
    cause: str = "",
) -> None:
    target, los = play[target_id], hit.los
    levels = Levels.of(target.sheet.wound_level or 0) if takes_wounds(play.fight, target) else None
    result = levels.harm(los) if levels else "none"
    striker = events.who(by) if by else None
    play.log(
        Struck(who=events.who(target), by=striker, hit=hit, levels=levels, harm=result, cause=cause)
    )
    if levels is None:
        _take_as_stress(play, target, los, by)
    elif result == "injury":
        marks.count(play, (target_id,), sheet.INJURIES, 1, by)
    elif result != "none":
        _take_wound(play, target, los, levels, by, called)


def _take_as_stress(play: Play, target: Combatant, los: int, by: Combatant | None) -> None:
    if target.stamina is not None and los:
        rule = HarmRule("LoS", 0, target.stamina, temp=target.temp)
        blow = Blow(Rolled(str(los), los), (), rule, harm.work_out(rule, los, crit=False))
        changes.damage(play, target.id, blow, by=by)


def _take_wound(
    play: Play, target: Combatant, los: int, levels: Levels, by: Combatant | None, called: Survival
) -> None:
    beyond = is_past_threshold(target)
    marks.count(play, (target.id,), sheet.WOUNDS, 1, by)
    if play[target.id].out:
        return
    if levels.kills(los):
        _die(play, target.id, outright=True)
        return
    first: Literal["Death", "Falter"] = "Death" if beyond or los >= levels.mortal else "Falter"
    if beyond:
        marks.count(play, (target.id,), sheet.INJURIES, 1, by)
    _call_for(play, target.id, DueRoll(name=first, los=los), called)


def _die(play: Play, one: int, *, outright: bool = False) -> None:
    play.log(events.Slain(who=events.who(play[one]), outright=outright))
    health.mark_dead(play, (one,))


def _call_for(play: Play, one_id: int, due: DueRoll, called: Survival) -> None:
    one = play[one_id]
    total = called.death if due.name == "Death" else called.falter
    check = survival_check(play.fight, one, due.name)._replace(called=total)
    if check.can_roll and not (total is None and called.ask and one.is_hero):
        _make_roll(play, one_id, due, check, called)
        return
    play.update(one_id, due=(*one.due, due))
    needed = needed_for(play.fight.setup, due)
    play.log(SurvivalRolled(who=events.who(one), roll=due.name, needed=needed))


def _make_roll(play: Play, one_id: int, due: DueRoll, check: PoolCheck, called: Survival) -> None:
    one, needed = play[one_id], needed_for(play.fight.setup, due)
    result = checks.roll_check(play, one_id, f"{due.name} Roll", check)
    play.log(SurvivalRolled(who=events.who(one), roll=due.name, needed=needed, result=result))
    if due.name == "Falter":
        if result.total < needed:
            _falter(play, one)
    elif result.total < needed:
        _die(play, one_id)
    else:
        _call_for(play, one_id, due.but(name="Falter"), called)


def _falter(play: Play, one: Combatant) -> None:
    spells = max(1, hurt_of(one).hardships)
    if order_of(play.fight).unit == "AP":  # the game's own length, whether or not it costs a turn
        faltering = timed(play, one.id, FALTERING, Duration(spells * FALTER_AP))
    else:
        faltering = timed(play, one.id, FALTERING, Duration(turns=spells))
    secret, play.secret = play.secret, False  # it is harm, which shows whoever did it
    put_on(play, one.id, faltering.but(own=_HELPLESS))
    play.secret = secret


class Wounds(harm.HarmModel):
    """Small hits do not add up, so a mixed one is a single hit of its first type."""

    needs_a_margin = True

    def due_roll(self, fight: Fight, one: Combatant) -> tuple[str, bool]:
        check = survival_check(fight, one, one.due[0].name)
        return checks.check_text(check), check.can_roll

    def make_due_roll(
        self,
        play: Play,
        name: int,
        roll_name: str,
        total: int | None = None,
        ask: bool = False,
        waive: bool = False,
    ) -> None:
        """The Death or Falter Roll that a Wound left waiting."""
        one = play[name]
        due = next((due for due in one.due if due.name == roll_name), None)
        if due is None:
            raise Refusal(f"no {roll_name} Roll is due for {one.name}")
        if waive:
            total = needed_for(play.fight.setup, due)
        if total is None and not survival_check(play.fight, one, roll_name).pool:
            raise Refusal(f"{one.name} has no '{_POOLS[roll_name][0]}' pool, so give total=")
        place = one.due.index(due)
        play.update(name, due=one.due[:place] + one.due[place + 1 :])
        check = survival_check(play.fight, one, roll_name)._replace(called=total)
        _make_roll(play, name, due, check, Survival(ask=ask))

    def take_blows(self, play: Play, target: int, blows: Iterable[Blow], by: Combatant) -> None:
        """The damage that reaches their armor is the hit's LoS."""
        first, *more = blows
        los = sum(blow.result.damage for blow in (first, *more))
        rule = HitRule(first.rule.type, 0 if first.result.crit else first.rule.armor)
        take_hit(play, target, Hit(None, Rolled(str(los), los), rule, "torso"), by)

    def take_damage(self, play: Play, target: int, parts: harm.Parts, how: harm.Dealt) -> None:
        """It is a hit of that many LoS before armor."""
        one, (whole, kind), called = play[target], parts[0], dict(how.options)
        if parts[1:]:
            total = sum(rolled.total for rolled, _ in parts)
            whole = Rolled(str(total), total)
        rule = hit_rule(one, kind, vulnerable=one.sheet.is_vulnerable_to(kind))
        rule = rule._replace(
            armor=0 if how.crit or kind == harm.UNTYPED else rule.armor,
            doublings=("double",) if how.double else (),
            weapon_halvings=("half",) if how.half else (),
        )
        hit = Hit(None, whole, rule, called.pop("location", "torso"))
        take_hit(play, target, hit, how.by, Survival(**called), how.cause)


WOUNDS = Wounds()
