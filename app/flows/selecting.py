"""Keys that select, mark and fold."""

from collections.abc import Callable
from functools import partial

from app.desk import Desk
from app.dialogs.chooser import Choice, Chooser
from app.dialogs.menu import Item, Menu
from app.panes.rows import group_of, groups_of
from core.errors import Refusal
from core.model.combatant import Combatant
from core.rules.availability import standing_copies


def jump(desk: Desk) -> None:
    everyone = desk.fight.combatants.values()
    choices = [Choice(one.name, partial(desk.select, one), one.side) for one in everyone]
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


def asking_whom(run: Callable[[Desk], object]) -> Callable[[Desk], None]:
    """On the track an attack ends the turn, and the selection leaves its victim at once."""

    def ask(desk: Desk) -> None:
        victim = desk.fight.combatants.get(desk.just_attacked or 0)
        if not victim or victim.out or victim is desk.selected or desk.marked:
            run(desk)
            return

        def run_for(one: Combatant) -> None:
            desk.select(one)
            run(desk)

        # No letter or digit chooses, since the GM may be typing on without a look.
        items = [
            Item("<", victim.name, partial(run_for, victim), "just attacked"),
            Item(">", desk.chosen.name, partial(run_for, desk.chosen), "selected now"),
        ]
        desk.open(Menu("For whom?", items))

    return ask
