"""Writes the faces and totals that were called from the table into a plan."""

from collections.abc import Iterable, Iterator

from core.attack.d20.strike import D20Strike
from core.attack.declaration import Declaration
from core.errors import Code, Refusal
from core.model.results import Faces, RollPlan, Term
from core.text import counted

DieKey = tuple[str, int, int, int]
"""Names one die across all the targets of an area attack: source, sides, sign, and which."""


def keyed(terms: Iterable[Term]) -> Iterator[tuple[DieKey, Term]]:
    seen: dict[tuple[str, int, int], int] = {}
    for term in terms:
        kind = (term.source, term.sides, term.sign)
        seen[kind] = seen.get(kind, 0) + 1
        yield (*kind, seen[kind]), term


def with_faces(terms: tuple[Term, ...], faces: dict[DieKey, int]) -> tuple[Term, ...]:
    return tuple(
        term._replace(value=term.sign * faces[key]) if key in faces else term
        for key, term in keyed(terms)
    )


def extra_dice(strikes: Iterable[D20Strike], sides: int) -> list[DieKey]:
    """The attacker's dice of that size, in the order that their faces are given."""
    keys: dict[DieKey, None] = {}
    for strike in strikes:
        attack, damage = strike.check.attack, strike.damage
        terms = (attack.terms if attack else ()) + (damage.extra if damage else ())
        keys |= {key: None for key, term in keyed(terms) if term.sides == sides}
    return sorted(keys, key=lambda key: -key[2])


def _check_faces(option: str, faces: Faces, sides: int, dice: int) -> None:
    if len(faces) > dice:
        has = f"only {dice} d{sides}" if dice else f"no d{sides}"
        hint = "; the target's save is vs=" if option == "roll" and not dice else ""
        problem = f"{option}= gives {counted(len(faces), 'face')}, but this roll has {has}"
        raise Refusal(problem, hint=hint)
    for face in faces:
        if face is not None and not 1 <= face <= sides:
            called = {"roll": "total", "vs": "vs-total"}.get(option)
            hint = f"; for a called total, use {called}={face}" if called else ""
            code: Code = "no-such-face" if called else ""
            raise Refusal(f"a d{sides} has no face {face}", code=code, field=option, hint=hint)


def _with_d20s(
    roll: RollPlan | None, option: str, faces: Faces, total: int | None
) -> RollPlan | None:
    if not faces and total is None:
        return roll
    if roll is None:
        raise Refusal("under manual the table does the rolling: say miss, crit or damage=")
    if total is not None:
        if any(faces):
            raise Refusal(f"give {option}= or a called total, not both")
        return RollPlan(called=total)
    _check_faces(option, faces, 20, len(roll.d20s))
    return roll._replace(d20s=faces) if any(faces) else roll


def _share(option: str, values: Faces, targets: int, index: int) -> Faces:
    """One target's part of what was given for the defenders."""
    if targets == 1 or len(values) <= 1:
        return values
    if len(values) != targets:
        raise Refusal(f"{option}= takes one number for all {targets} targets, or one for each")
    return () if values[index] is None else (values[index],)


def with_table_dice(strikes: list[D20Strike], declared: Declaration) -> tuple[D20Strike, ...]:
    small_dice = {sides: declared.options.get(f"d{sides}", ()) for sides in (4, 6)}
    given = declared.roll or declared.vs or declared.vs_total or any(small_dice.values())
    if not given and declared.total is None:
        return tuple(strikes)
    rolled = []
    for index, strike in enumerate(strikes):
        check = strike.check
        vs = _share("vs", declared.vs, len(strikes), index)
        vs_total, *spare = _share("vs-total", declared.vs_total, len(strikes), index) or (None,)
        if spare:
            raise Refusal("vs-total= takes one number for one target")
        attack = _with_d20s(check.attack, "roll", declared.roll, declared.total)
        if strike.then:  # the save that follows is the only roll of the defender's
            save = strike.then.check
            save = save._replace(defense=_with_d20s(save.defense, "vs", vs, vs_total))
            strike, defense = strike._replace(then=strike.then._replace(check=save)), check.defense
        elif check.attack and not check.defense:
            if any(vs) and not any(other.check.defense for other in strikes):
                raise Refusal("an object or an Out target is always hit, and has no d20 for vs=")
            defense = None
        else:
            defense = _with_d20s(check.defense, "vs", vs, vs_total)
        rolled.append(strike._replace(check=check._replace(attack=attack, defense=defense)))

    faces: dict[DieKey, int] = {}
    for sides, called in small_dice.items():
        keys = extra_dice(rolled, sides)
        _check_faces(f"d{sides}", called, sides, len(keys))
        faces |= {key: face for key, face in zip(keys, called, strict=False) if face is not None}
    return tuple(_with_extra_faces(strike, faces) for strike in rolled)


def _with_extra_faces(strike: D20Strike, faces: dict[DieKey, int]) -> D20Strike:
    check, damage = strike.check, strike.damage
    if check.attack:
        attack = check.attack._replace(terms=with_faces(check.attack.terms, faces))
        check = check._replace(attack=attack)
    if damage:
        damage = damage._replace(extra=with_faces(damage.extra, faces))
    return strike._replace(check=check, damage=damage)
