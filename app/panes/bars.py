"""The lines at the top and the bottom of the fight screen."""

from app.desk import Desk, Notice
from app.drawing.layout import flow, key_hint, spread, width_of, wrap
from app.drawing.pane import Rows
from core.attacks.advice import uses_prep
from core.moves.acting import acting_now
from core.turns.orders import order_of
from core.words.lines import Line, Span, dim, joined, line, strong
from core.words.log import standing_text
from core.words.sheets import DOT, clock_text

_COMMON = [
    (job, job)
    for job in ("damage", "heal", "condition", "stance", "mark", "edit", "add", "history")
]
_ALWAYS = [("undo", "undo"), ("command", "command"), ("palette", "all"), ("help", "help")]


def title_bar(desk: Desk, width: int, height: int) -> Rows:
    fight, journal = desk.fight, desk.session.journal
    saving = dim("saved" if journal.path else "not stored")
    if journal.save_fault:
        saving = Span(f"NOT SAVED: {journal.save_fault[: width // 3]}", "bad")
    shared = Span("shared" * bool(desk.app.sharing.address), "accent")
    right = line(" ", joined(DOT, (strong(clock_text(fight)), shared, saving)))
    left = line(strong(fight.setup.name), DOT, dim(fight.setup.title))
    return [spread(left if width_of(left) + width_of(right) <= width else left[0], right, width)]


def _next_steps(desk: Desk) -> list[tuple[str, str]]:
    """Key ids with what each would do now, the most useful first."""
    fight, selected = desk.fight, desk.selected
    order = order_of(fight)
    active = acting_now(fight)
    if not selected:
        return [("add", "add a combatant")]
    if fight.clock.finished:
        return [
            ("summary", "summary"),
            ("next-encounter", "next encounter"),
            ("start", "start screen"),
        ]
    rising = [one for one in fight.combatants.values() if one.out and one.drama and not one.dead]
    steps = [("second-wind", "Second Wind")] * any(one is selected for one in rising)
    if fight.is_decided():
        if rising and not steps:
            steps = [("down", f"to {rising[0].name[:12]} for Second Wind")]
        return [
            ("summary", "summary"),
            *steps,
            ("next-encounter", "next encounter"),
            ("undo", "undo"),
        ]
    steps += [("prep", "prep first")] * (not fight.clock.begun and uses_prep(fight))
    if not active:
        if any(one is selected for one in order.up_next(fight)):
            return [("enter", f"pick {selected.name[:18]}"), *steps, ("down", "select")]
        if side := order.standing(fight).to_pick:
            return [*steps, ("down", f"select one of the {side} to pick")]
        return [*steps, ("out", "bring someone back up"), ("add", "add a combatant")]
    targets = desk.attack_targets
    target = targets[0].name[:18] if len(targets) == 1 else f"{len(targets)} marked"
    attack = [("attack", f"attack {target}")] * bool(targets)
    if desk.on_track:
        return [*attack, ("1-5", "spend AP"), ("enter", "other action"), ("react", "react"), *steps]
    if not order.has_action(fight, active):
        return [("end", "end turn"), *steps, ("move", "move"), ("interact", "interact")]
    return [*attack, ("end", "end turn"), *steps, ("move", "move"), ("action", "other action")]


def _hints(desk: Desk, steps: list[tuple[str, str]]) -> list[Line]:
    return [key_hint(desk.app.keymap.key(job), meaning) for job, meaning in steps]


def _keys_line(desk: Desk, first: list[Line], always: list[tuple[str, str]], width: int) -> Line:
    """As many of the first as fit ahead of those that are always shown."""
    last = joined("  ", _hints(desk, always))
    spare = width - width_of(last) - 2
    return joined(
        "  ", [*(hints for hints in flow(first, spare)[:1] if width_of(hints) <= spare), last]
    )


def prompt_bar(desk: Desk, width: int, height: int) -> Rows:
    """What can be done next, over the keys that always work or under what was just said."""
    next_steps = _hints(desk, _next_steps(desk))
    if notice := desk.notice:
        return notice_lines(
            notice,
            desk.app.keymap.key("force"),
            _keys_line(desk, next_steps, _ALWAYS[-1:], width),
            width,
        )
    if desk.fight.is_decided() and not desk.fight.clock.finished:
        standing = standing_text(min(desk.fight.sides_standing(), default=None))
        next_steps.insert(0, line(Span(f" {standing} ", "banner")))
    return [flow(next_steps, width)[0], _keys_line(desk, _hints(desk, _COMMON), _ALWAYS, width)]


def notice_lines(notice: Notice, force_key: str, keys: Line, width: int) -> list[Line]:
    """Two lines. The keys give way to a long notice, and its offer to force is never cut."""
    force = line("  ", key_hint(force_key, "forces it")) if notice.forceable else ()
    text = line(Span(notice.text, notice.tone))
    if width_of(text) + width_of(force) <= width:
        return [line(text, force), keys]
    first, *rest = wrap(text, width, 0)
    return [first, spread(joined(" ", rest), force, width)]
