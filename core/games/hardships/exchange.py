"""Rolls an exchange of pools, and lands the blow that wins it."""

from core.attack import resolver
from core.attack.declaration import Declaration
from core.attack.plan import Plan
from core.dice.rolling import roll
from core.games.hardships import checks, wounds
from core.games.hardships.events import AttackedWithPools
from core.games.hardships.planner import spend_fate
from core.games.hardships.pools import Exchange, Hit, PoolCheck, PoolResult, location_of
from core.games.hardships.strike import Blade, PoolOptions, PoolStrike
from core.model.events import Attacked, who
from core.model.results import RollResult, Term
from core.play import Play


def roll_exchange(play: Play, declared: Declaration, plan: Plan[PoolStrike]) -> None:
    options = PoolOptions.of(declared)
    rolled: dict[PoolCheck, PoolResult] = {}  # an area attack is thrown once for like targets
    for strike in plan.strikes:
        resolver.react(play, strike.target, declared, plan)
        spend_fate(play, strike.target, options.vs_fate)
        is_ruled = strike.ruling and strike.attack.called is None
        if strike.attack not in rolled and not is_ruled:
            rolled[strike.attack] = checks.roll_check(play, plan.attacker, "attack", strike.attack)
        _strike(play, plan, strike, declared, rolled.get(strike.attack))


def _total(result: PoolResult | None) -> RollResult | None:
    return RollResult(result.total, called=result.check.called is not None) if result else None


def _strike(
    play: Play,
    plan: Plan[PoolStrike],
    strike: PoolStrike,
    declared: Declaration,
    attack: PoolResult | None,
) -> None:
    attacker, target, planned = play[plan.attacker], play[strike.target], strike.defense
    base: tuple[Term, ...] = ()
    reacted, defense = None, None
    if attack:
        base = tuple(
            [checks.thrown_term(play, target.id, "defense", term) for term in planned.base]
        )
        defense = sum([term.value or 0 for term in base])
        if planned.reaction and planned.reaction.can_roll:
            reacted = checks.roll_check(play, target.id, "defense", planned.reaction)
            defense = max(defense, reacted.total) if planned.floor else reacted.total
    lead = attack.total - defense if attack and defense is not None else 0
    hit = strike.ruling == "crit" if strike.ruling else planned.helpless or lead >= strike.margin
    play.log(
        AttackedWithPools(
            who=who(attacker),
            target=who(target),
            attack=plan.name,
            contest=declared.contest is not None,
            roll=_total(attack),
            defense=None if defense is None else RollResult(defense),
            hit=hit,
            crit=strike.ruling == "crit",
            ruled=bool(strike.ruling),
            unspent=plan.unspent,
            exchange=Exchange(attack, base, plan.reaction.name if plan.reaction else "", reacted),
        )
    )
    if hit:
        if strike.blade and not (strike.inflicts and strike.blade.damage.root == 0):
            _land(play, attacker.id, target.id, strike.blade, max(0, lead), attack, declared)
        resolver.leave_marks(play, attacker, strike, declared)
    elif strike.counter and attack and reacted and attack.total - reacted.total < strike.margin:
        _strike_back(play, plan, strike.counter, target.id, (reacted, attack), declared)


def _strike_back(
    play: Play,
    plan: Plan[PoolStrike],
    blade: Blade,
    striker: int,
    rolls: tuple[PoolResult, PoolResult],
    declared: Declaration,
) -> None:
    """The two rolls change places."""
    mine, theirs = rolls
    play.log(
        Attacked(
            who=who(play[striker]),
            target=who(play[plan.attacker]),
            attack=blade.name,
            roll=_total(mine),
            defense=_total(theirs),
            hit=True,
            counterstrike=True,
        )
    )
    _land(play, striker, plan.attacker, blade, mine.total - theirs.total, mine, declared)
    resolver.inflict(play, play[striker], plan.attacker, blade.inflicts, secret=declared.secret)


def _land(
    play: Play,
    striker: int,
    target: int,
    blade: Blade,
    margin: int,
    attack: PoolResult | None,
    declared: Declaration,
) -> None:
    damage = roll(blade.damage, play.dice_for("damage", striker))
    face = 0
    if blade.location is None and attack and play.fight.setup.house_rules.location == "digit":
        face = abs(attack.total) % 10 or 10
    elif blade.location is None:
        face = play.dice_for("location", striker)(10)
    hit = Hit(
        margin if attack else None, damage, blade.rule, blade.location or location_of(face), face
    )
    options = PoolOptions.of(declared)
    called = wounds.Survival(options.death, options.falter, options.ask)
    wounds.take_hit(play, target, hit, play[striker], called)
