"""The GM's log, in words."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from core.attack.roll_text import (
    blow_line,
    passed_armor_text,
    roll_line,
    rolled_text,
    table_edges,
)
from core.lines import Line, Span, dim, line, strong
from core.model import events as e
from core.model.combatant import CONTROLLED, SUMMONS
from core.model.effects import BUILT_IN
from core.model.games import RESOLUTIONS, terms_of
from core.text import counted, listed, signed
from core.turns.picks import SECONDS_A_ROUND
from core.words.effects import effects_summary, resave_text
from core.words.script_log import moment_text, name_of, script_lines

_INDENT = "  "
_MAY_BE_SECRET = (e.DiceRolled, e.Attacked, e.ConditionBegan, e.ConditionEnded)
_STATUS = {
    "out": Span(" is OUT", "bad"),
    "dead": Span(" is DEAD", "bad"),
    "awake": Span(" is back up", "good"),
    "second-wind": Span(" takes a Second Wind", "good"),
    "hidden": Span(" is hidden from the players"),
    "lurking": Span(" is hidden from the players until they act"),
    "revealed": Span(" is revealed"),
    "joined": Span(" joins the fight"),
    "left": Span(" leaves the fight"),
    "fled": Span(" flees", "warn"),
    "rescued": Span(" is rescued", "good"),
    "returned": Span(" returns"),
}
_DEEDS = {
    "action": "takes an Action",
    "move": "moves",
    "double move": "moves again, giving up the Action",
    "interact": "uses the free Interaction",
    "aim": "aims, for the Action and the Move",
}
_ENDINGS = {
    "cleared": "is cleared",
    "expired": "ends",
    "used": "is used up",
    "anchor-left": "ends, as the one whose turn it hung on has left",
    "saved": "ends",
    "unsustained": "ends, as it is no longer sustained",
    "let-go": "ends, as the one who held them is out of the fight",
}
_LONGER = {
    "": "",
    "extended": ", made longer so that it takes effect",
    "held": ", for as long as they had it already; force replaces that",
}
_PIERCED = {
    "vulnerability": "Through the Vulnerability: no Tier defense or immunity, and a crit on 19–20",
    "exploit": "The Exploit sets aside Tier gap {gap}",
    "asset": "The tagged asset narrows Tier gap {gap} by one",
}


def elapsed(round_number: int) -> str:
    """The time on the fight's clock as that round begins."""
    minutes, seconds = divmod((round_number - 1) * SECONDS_A_ROUND, 60)
    return f"{minutes}:{seconds:02}"


def standing_text(side: str | None, *, by_trigger: bool = False) -> str:
    if by_trigger:
        return f"The fight is won by {side}" if side else "The win has lapsed"
    return f"Only {side} are left standing" if side else "Nobody is left standing"


def _is_told_by(event: e.Event, following: e.Event | None) -> bool:
    """Whether the next event implies this one: a new place implies a move, and death Out."""
    if isinstance(event, e.StatusChanged) and isinstance(following, e.StatusChanged):
        return (event.who, event.status, following.status) == (following.who, "out", "dead")
    is_a_plain_move = isinstance(event, e.Acted) and event.action == "move"
    return is_a_plain_move and isinstance(following, e.Moved)


def log_lines(events: Iterable[e.Event]) -> list[Line]:
    lines = []
    for event, following in pairwise([*events, None]):
        if event is None or _is_told_by(event, following):
            continue
        described = _describe(event)
        told = described if isinstance(described, list) else [described]
        if event.terms:
            told = list(map(terms_of(event.terms).in_line, told))
        kept_back = event.secret and isinstance(event, _MAY_BE_SECRET)
        lines += [line(told[0], dim(" (secret)")), *told[1:]] if kept_back else told
    return lines


def _attack_line(event: e.Attacked, what: str, rolls: Line, verdict: Span, why: str) -> Line:
    who = line(name_of(event.who), " → ", name_of(event.target))
    return line(who, f", {event.attack}{what}: ", rolls, verdict, dim(f" ({why})" if why else ""))


def _save(event: e.Attacked) -> Line:
    assert event.roll
    rolled = line(roll_line(event.defense), " vs ") if event.defense else ()
    rolls = line(rolled, roll_line(event.roll), ". ")
    verdict = Span("FAILS", "good") if event.hit else strong("SAVES")
    why = "whatever the roll" if event.ruled else ""
    return _attack_line(event, f", {event.save.title()} save", rolls, verdict, why)


def _attack(event: e.Attacked) -> Iterator[Line]:
    verdict = Span("CRIT", "warn") if event.crit else Span("HIT", "good")
    if event.contest:
        verdict = Span("WINS", "good") if event.hit else strong("LOSES")
    elif not event.hit:
        verdict = strong("MISS")
    rolls: Line = ()
    why = ""
    if event.roll and event.defense and event.roll.total == event.defense.total:
        why = f"a tie goes to the {'attacker' if event.hit else 'defender'}"
    if event.was_with_pools():
        rolls = event.pool_rolls()
    elif event.counterstrike and event.roll and event.defense:
        rolls, why = line(f"strikes back, {event.roll.total} vs {event.defense.total}. "), ""
    elif event.roll:
        against = line(" vs ", roll_line(event.defense)) if event.defense else dim(", undefended")
        rolls = line(roll_line(event.roll), against, ". ")
        is_decided_by_the_die = event.crit or (
            event.defense and event.roll.total > event.defense.total and not event.hit
        )
        if is_decided_by_the_die and event.roll.faces:
            why = event.crit_because or f"natural {event.roll.faces[0]}"
    if event.ruled and event.roll:
        why = "the GM's ruling"
    yield _attack_line(event, " contest" if event.contest else "", rolls, verdict, why)
    notes = [event.remark] if event.remark else []
    if edges := table_edges(event.for_the_table) if event.for_the_table else event.pool_edges():
        notes.append(f"For the table's rolls: {edges}")
    if event.past_cap:
        notes.append(f"Past the cap of three, and adding nothing: {listed(event.past_cap)}")
    if event.unspent:
        notes.append(f"Not spent: {listed(event.unspent)}")
    if event.pierced_by and (event.gap or event.pierced_by == "vulnerability"):
        notes.append(_PIERCED[event.pierced_by].format(gap=event.gap))
    yield from (line(_INDENT, dim(note)) for note in notes)
    if event.power_gap:
        advice = (
            f"Power Level {event.power_gap} above the attacker's: you may rule them invulnerable"
        )
        yield line(_INDENT, Span(advice, "warn"))


def _harmed(event: e.Harmed) -> Iterator[Line]:
    if event.by and event.full is None and not event.blow.result.base:
        return  # a game without Stamina or damage has nothing to explain here
    if event.cause:
        yield line(name_of(event.who), ", ", Span(event.cause, "warn"), ": ", blow_line(event.blow))
        return
    takes = line(name_of(event.who), " takes ")
    if event.by:  # an attack's own line has named its target, and a power's may name several
        is_of_a_power = event.because and event.because[-1].kind in ("power", "answer")
        takes = line(_INDENT, takes if is_of_a_power else "")
    yield line(takes, blow_line(event.blow))
    if passed := passed_armor_text(event.blow):
        yield line(_INDENT, dim(passed))


def _healed(event: e.Healed) -> Line:
    amount, change = rolled_text(event.rolled), f"{event.before} → {event.after}"
    if not event.temporary:
        cause = line(", ", Span(event.cause, "warn"), ",") if event.cause else ""
        healing = Span(f" heals {amount}", "good")
        return line(name_of(event.who), cause, healing, f". Stamina {change}")
    gain = Span(f" gains {amount} temporary Stamina", "good")
    kept = dim(f" ({change}: it does not add up, and the higher stays)") if event.before else ""
    return line(name_of(event.who), gain, kept)


def _condition_began(event: e.ConditionBegan) -> Line:
    by = f" by {event.side}" if event.side else ""
    until = f" until {moment_text(event.ends, event.anchor)}" if event.ends else ""
    if event.ends_with_this_turn:
        until = f" until the end of {event.anchor}'s present turn"
    turns = f" for {counted(event.turns, 'turn')}" if event.turns else ""
    if until and turns:
        turns = f", and for at least {counted(event.turns, 'turn')}"
    words = RESOLUTIONS[event.terms].words if event.terms else {}
    does = words.get(event.name) or (effects_summary(event.does, words) if event.does else "")
    if not (does or event.does or event.name in (*BUILT_IN, CONTROLLED, SUMMONS)):
        does = "only a label"
    if event.resave:
        turns += f"{', or' if until or turns else ''} {resave_text(event.resave)}"
    turns += _LONGER[event.longer]
    name = Span(event.name, "warn")
    return line(name_of(event.who), ": ", name, by, until, turns, dim(f" ({does})" if does else ""))


def _turn(event: e.TurnChanged) -> Line:
    squad = f", with {event.squad - 1} more of the squad" if event.squad > 1 else ""
    match event.change:
        case "began":
            return line(Span("▶ ", "accent"), name_of(event.who), "'s turn", squad)
        case "continued":
            return line(dim(f"▷ {event.who.name} is next in the squad"))
        case "ended" if event.idle:
            idle = Span(f"{listed(event.idle, most=4)} did not act", "warn")
            return line(dim("The squad's turn ends; "), idle)
        case "ended":
            return line(dim("The squad's turn ends" if squad else f"{event.who.name}'s turn ends"))
        case "skipped":
            return line(name_of(event.who), "'s turn is skipped")
        case "delayed":
            return line(name_of(event.who), " delays, until they are picked")
        case "lost":
            moved = dim(f" (on to AP {event.ap})" if event.ap else "")
            return line(
                name_of(event.who), " is ", Span(event.cause, "warn"), " and loses a turn", moved
            )


def _acted(event: e.Acted) -> Line:
    if not event.cost:
        return line(name_of(event.who), f" {_DEEDS[event.action]}")
    verb = " reacts" if event.reaction else "" if event.action else " acts"
    what = f"{event.action}, " if event.action else ""
    moved = dim(f" ({event.ap - event.cost} → {event.ap})")
    return line(name_of(event.who), f"{verb}: {what}{event.cost} AP", moved)


def _spent(event: e.Spent) -> Line:
    left = dim(f" ({event.left} left)")
    use = {"Boost": "a Boost", "Exploit": "an Exploit"}.get(event.purpose, event.purpose)
    if event.resource == "gear":
        return line(name_of(event.who), f" burns out {event.item} for {use}")
    about = f"Intel on {event.target.name}" if event.target else "a Drama Point"
    return line(name_of(event.who), f" spends {about} for {use}", left)


def _reminded(event: e.Reminded) -> Line:
    if event.change == "due":
        return line(Span(f"◷ Reminder: {' '.join(event.text.splitlines())}", "warn"))
    if event.due is None:
        return line(f"Reminder dropped: {event.text}")
    repeat = {"round": counted(event.every, "round"), "ap": f"{event.every} AP"}
    again = f", then every {repeat.get(event.due.kind, 'time')}" if event.every else ""
    if event.slot is not None:
        again = f", at Initiative {event.slot}{again}"
    return line(f"Reminder for {moment_text(event.due, event.anchor)}{again}: {event.text}")


def _opened(event: e.Opened) -> Iterator[Line]:
    yield line(
        strong(event.name), dim(f" · {event.game}{' · resumed from a save' * event.resumed}")
    )
    if event.carried:
        yield line(
            f"{listed(event.carried)} come{'s' * (len(event.carried) == 1)} from the last fight"
        )
    yield from (line(dim(note)) for note in event.notes.splitlines() if note)


def _slain(event: e.Slain) -> Line:
    why = f"{event.why or 'Twice the LoS of a mortal Wound'}: by" if event.outright else "By"
    return line("  ", Span(f"{why} the rules, {event.who.name} is dead", "bad"))


def _describe(event: e.Event) -> Line | list[Line]:
    match event:
        case e.Opened():
            return list(_opened(event))
        case e.Attacked() if event.save:
            return _save(event)
        case e.InitiativeSwapped():
            return line(name_of(event.who), " and ", name_of(event.other), " swap slots")
        case e.Attacked():
            return list(_attack(event))
        case e.RoundBegan():
            return line(Span(f"── Round {event.round} · {elapsed(event.round)} ──", "accent"))
        case e.TurnChanged():
            return _turn(event)
        case e.Acted():
            return _acted(event)
        case e.InitiativeSet():
            return line(name_of(event.who), f": Initiative {rolled_text(event.rolled)}")
        case e.Harmed():
            return list(_harmed(event))
        case e.Healed():
            return _healed(event)
        case e.StaminaRolled():
            return line(name_of(event.who), f": Stamina {rolled_text(event.rolled)}")
        case e.ArmorReturned():
            changes = ", ".join(f"{kind} {old} → {new}" for kind, old, new in event.changes)
            verb = "regenerates" if event.regenerated else "recovers"
            return line(name_of(event.who), f" {verb} Armor: {changes or 'none was missing'}")
        case e.StatusChanged():
            stamina = "" if event.stamina is None else f", with Stamina {event.stamina}"
            return line(name_of(event.who), _STATUS[event.status], stamina)
        case e.StanceTaken():
            late = dim(" (out of turn)" * event.out_of_turn)
            return line(name_of(event.who), f" takes the {event.stance.title()} stance", late)
        case e.Moved():
            return line(name_of(event.who), " goes to ", strong(event.place))
        case e.Spent():
            return _spent(event)
        case e.Counted():
            change = f": {event.counter} {signed(event.after - event.before)}"
            cause = line(", ", Span(event.cause, "warn")) if event.cause else ""
            counts = dim(f" ({event.before} → {event.after})")
            return line(name_of(event.who), cause, change, counts)
        case e.ConditionBegan():
            return _condition_began(event)
        case e.ConditionEnded():
            lost = dim(f" ({event.armor_lost} Armor goes with it)" if event.armor_lost else "")
            ending = f" {_ENDINGS[event.why]}"
            return line(name_of(event.who), ": ", Span(event.name, "warn"), ending, lost)
        case e.Edited():
            changes = "; ".join(
                f"{field.replace('_', ' ')} {old or 'none'} → {new or 'none'}"
                for field, old, new in event.changes
            )
            subject = name_of(event.who) if event.who else "The encounter"
            return line(subject, f": {' '.join(changes.splitlines())}")
        case e.DiceRolled():
            label = f" for {event.rolled.label.removeprefix('for ')}" if event.rolled.label else ""
            return line(f"Roll{label}: ", strong(rolled_text(event.rolled)))
        case e.Noted():
            return line(dim("Note: "), event.text)
        case e.Reminded():
            return _reminded(event)
        case e.Forced():
            return line(Span("Forced by the GM: ", "warn"), dim(event.rule))
        case e.Decided(side=None, by_trigger=True):
            return line(Span(standing_text(None, by_trigger=True), "accent"))
        case e.Decided():
            return line(
                Span(f"★ {standing_text(event.side, by_trigger=event.by_trigger)}", "accent"),
                dim(" (see the summary)"),
            )
        case e.Finished():
            return line(Span("── The fight is finished ──", "accent"))
        case e.Slain():
            return _slain(event)
        case e.GameEvent():
            return event.lines()
    return script_lines(event)
