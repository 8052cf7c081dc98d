"""Keys that select, mark and fold."""

from functools import partial

from app.desk import Desk
from app.dialogs.chooser import Choice, Chooser
from app.dialogs.menu import Item, Menu
from app.flows.asking import Run
from app.panes.rows import group_of, groups_of
from core.errors import Refusal
from core.model.combatant import Combatant
from core.rules.availability import standing_copies


def jump(desk: Desk) -> None:
    def choice(one: Combatant) -> Choice:
        state = ", dead" if one.dead else ", Out" if one.out else ""
        return Choice(one.name, partial(desk.select_by_name, one), one.side + state)

    standing_first = sorted(desk.fight.combatants.values(), key=lambda one: one.out)
    choices = [*map(choice, standing_first)]
    desk.open(Chooser("Jump to", choices, prompt="a name"))


def mark(desk: Desk) -> None:
    desk.marked ^= {desk.chosen.id}
    desk.move(1)


def mark_copies(desk: Desk) -> None:
    copies = standing_copies(desk.cast, desk.chosen)
    desk.marked = desk.marked - copies if copies <= desk.marked else desk.marked | copies


def fold(desk: Desk, *, folded: bool) -> None:
    group = group_of(desk.rows, desk.chosen)
    if not group.can_fold:
        raise Refusal(f"{desk.chosen.name} is not in a squad or a run of three or more copies")
    desk.folds[group.key] = folded


def pass_group(desk: Desk, by: int) -> None:
    """Goes past the rest of a run of copies, to the first of the next who is still up."""
    groups = groups_of(desk.rows)
    here = groups.index(group_of(desk.rows, desk.chosen))
    members = groups[(here + by) % len(groups)].members
    desk.select(next((one for one in members if not one.out), members[0]))


def _ask_whom(desk: Desk, other: Combatant | None, why: str, run: Run) -> None:
    """For a key that is as likely to be meant for that other one as for the selected one."""
    if not other or other.out or other is desk.selected or desk.marked:
        run(desk)
        return

    def run_for(one: Combatant) -> None:
        desk.select(one)
        run(desk)

    # No letter or digit chooses, since the GM may be typing on without a look.
    items = [
        Item("<", other.name, partial(run_for, other), why),
        Item(">", desk.chosen.name, partial(run_for, desk.chosen), "selected now"),
    ]
    desk.open(Menu("For whom?", items))


def or_for_the_victim(run: Run) -> Run:
    """On the track an attack ends the turn, and the selection leaves its victim at once."""
    return lambda desk: _ask_whom(
        desk, desk.fight.combatants.get(desk.just_attacked or 0), "just attacked", run
    )


def or_for_the_actor(run: Run) -> Run:
    """During a turn, the selection is on a target."""
    return lambda desk: _ask_whom(desk, desk.active, "acting now", run)


def or_for_an_ally(run: Run) -> Run:
    """For healing, which is seldom meant for the target that Scuffle suggests to a hero."""

    def ask(desk: Desk) -> None:
        is_a_heros_turn = desk.active and desk.active.is_hero
        if is_a_heros_turn and desk.is_suggested and not desk.just_attacked:
            or_for_the_actor(run)(desk)
        else:
            or_for_the_victim(run)(desk)

    return ask
