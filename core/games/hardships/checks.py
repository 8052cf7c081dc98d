"""Rolling a pool, with what Injuries and Wounds take off it."""

from core import limits
from core.dice.notation import Formula, Pool
from core.dice.rolling import Dice, RolledDie, roll
from core.errors import Refusal
from core.games.hardships.events import SkillRolled
from core.games.hardships.pools import PoolCheck, PoolResult, Sources, how_many, pool_edges_text
from core.model.combatant import Combatant
from core.model.events import who
from core.model.fight import Fight
from core.model.results import Term
from core.model.sheet import INJURIES, WOUNDS
from core.model.wounds import hurt_of
from core.names import exactly, find
from core.play import Play
from core.rules.acting import acting_now
from core.text import counted


def pool_named(one: Combatant, *names: str) -> str:
    """The first of those that they have, or nothing."""
    found = (exactly(name, one.sheet.pools) for name in names)
    return next((one.sheet.pools[name] for name in found if name), "")


def given(*sources: tuple[str, int]) -> Sources:
    return tuple([source for source in sources if source[1] > 0])


def with_edges(
    check: PoolCheck, benefits: list[tuple[str, int]], hardships: list[tuple[str, int]]
) -> PoolCheck:
    return check._replace(
        benefits=check.benefits + given(*benefits), hardships=check.hardships + given(*hardships)
    )


def check_for(
    fight: Fight,
    one: Combatant,
    pool: str,
    benefits: Sources = (),
    hardships: Sources = (),
    terms: tuple[Term, ...] = (),
) -> PoolCheck:
    """With their penalties."""
    if one.counters:
        hurt = hurt_of(one)
        hardships = given((WOUNDS, hurt.hardships)) + hardships
        terms = (Term(INJURIES, hurt.modifier), *terms)
    terms = tuple([term for term in terms if term.value != 0])
    return PoolCheck(pool, benefits, hardships, terms, capped=fight.setup.house_rules.dice_cap)


def _thrown(pool: Pool, dice: Dice) -> tuple[tuple[RolledDie, ...], int]:
    rolled = roll(Formula("", pool, "", pool.count), dice)
    return rolled.pools[0], rolled.total


def roll_check(play: Play, roller: int, purpose: str, check: PoolCheck) -> PoolResult:
    if check.called is not None:
        return PoolResult(check.called, PoolCheck(called=check.called))
    (pool, planned), hardships = check.dice(), how_many(check.hardships)
    if pool.count + hardships > limits.DICE:
        raise Refusal(f"the limit is {counted(limits.DICE, 'd10')} a roll")
    dice, total = _thrown(pool, play.dice_for(purpose, roller))
    hardship_dice: tuple[RolledDie, ...] = ()
    if hardships:
        taken = Pool(hardships, 10, hardships, explodes=True)
        hardship_dice, lost = _thrown(taken, play.dice_for(f"{purpose}: Hardships", roller))
        total -= lost
    terms = tuple([thrown_term(play, roller, purpose, term) for term in planned])
    total += sum([term.value or 0 for term in terms])
    return PoolResult(total, check, dice, hardship_dice, terms)


def thrown_term(play: Play, roller: int, purpose: str, term: Term) -> Term:
    if term.value is not None:
        return term
    return term._replace(value=play.dice_for(f"{purpose}: {term.source}", roller)(term.sides))


def skill(
    play: Play,
    name: int,
    pool: str,
    vs: int | None = None,
    benefits: int = 0,
    hardships: int = 0,
    mod: int = 0,
    secret: bool = False,
) -> None:
    """`pool` is the name of one of theirs, or dice."""
    one, label = play[name], ""
    if not pool[:1].isdigit():
        if not (own := one.sheet.all_pools):
            raise Refusal(f"{one.name} has no pools; give the dice, as in 5k3")
        label = find(pool, f"pool of {one.name}'s", own)
        pool = own[label]
    edges = given(("GM", benefits)), given(("GM", hardships))
    result = roll_check(
        play, name, "skill", check_for(play.fight, one, pool, *edges, (Term("GM", mod),))
    )
    actor = acting_now(play.fight)
    unseen = secret or bool(actor and actor.hidden)
    play.log(SkillRolled(who=who(one), skill=label, result=result, against=vs, secret=unseen))


def check_text(check: PoolCheck) -> str:
    if check.called is not None:
        return str(check.called)
    return ", ".join(filter(None, (check.pool or "their roll", pool_edges_text(check))))
