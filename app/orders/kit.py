"""The shape of what a turn order brings."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from app.desk import Desk
from app.keymap import KeyAction
from app.panes.turn import Board
from core.model.combatant import Combatant

Steps = list[tuple[str, str]]
"""Jobs by id, each with what it would do now."""


class OrderKit(NamedTuple):
    board: Board
    how_to_play: tuple[str, ...]
    """The steps of a turn, for help. A job's id in braces stands for its key."""
    jobs: tuple[KeyAction, ...]  # that no other order has
    enter: Callable[[Desk], object]
    end: Callable[[Desk], object]
    turn_steps: Callable[[Desk, Combatant, Steps], Steps]
    """For the footer, from the one whose turn it is and the step that would attack."""
    instead: Mapping[str, Callable[[Desk], object]]
    """By id, what the key of another order's job does here."""
    on_opening: Callable[[Desk], object] = lambda desk: None
