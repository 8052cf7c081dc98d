"""What every turn order provides."""

from typing import NamedTuple, Protocol

from core.dice.notation import Formula
from core.model.combatant import Combatant, Moment
from core.model.fight import Fight
from core.play import Play


class Cost(NamedTuple):
    """What the GM says that something costs. Under picks, only `act` names anything."""

    action: str | None = None
    ap: int | None = None


NO_COST = Cost()


class Standing(NamedTuple):
    """Where the turn order stands. Whatever the order has no notion of is None or empty."""

    round: int | None = None
    to_pick: str | None = None
    active: int | None = None
    order: tuple[int, ...] = ()
    now: int | None = None


class TurnOrder(Protocol):
    name: str
    how_turns_go: str  # for a GM who has typed another order's command
    unit: str  # what `for=` counts
    fields: tuple[str, ...]  # of a sheet, that matter under this order
    settings: tuple[str, ...]  # of the encounter and its house rules, that it reads
    has_slots: bool  # everyone, the fallen too, has a fixed place in each round
    starts_turns: bool  # the next begins by itself, with no pick

    def standing(self, fight: Fight) -> Standing: ...

    def active(self, fight: Fight) -> int | None:
        """As in `standing`, for a caller that wants nothing else."""

    def up_next(self, fight: Fight) -> list[Combatant]:
        """Those who may take the next turn, the most obvious first."""

    def is_acting(self, fight: Fight, one: Combatant) -> bool: ...

    def has_action(self, fight: Fight, one: Combatant) -> bool:
        """Whether the one whose turn it is could still attack in it."""

    def time(self, fight: Fight) -> int:
        """The present, in this order's unit."""

    def reached(self, fight: Fight) -> int:
        """The time up to which everything that was due has happened. It can lag `time`."""

    def is_mid_turn(self, play: Play, one: int) -> bool:
        """Whether it is too late for this turn to count as one of their next."""

    def time_of_turn(self, fight: Fight, one: Combatant, nth: int) -> int:
        """The earliest that their nth turn from now can come."""

    def next_round(self, fight: Fight) -> int:
        """The time at which it begins, and conditions tick."""

    def is_last_turn(self, fight: Fight) -> bool:
        """Whether a turn is running, and the round will end with it."""

    def pass_time(self, play: Play, until: int) -> None:
        """Nobody does anything more before then."""

    def after_edits(self, play: Play) -> None:
        """Puts those who have come back into their place, without moving time."""

    def moment(self, time: int) -> Moment: ...

    def round_length(self, fight: Fight) -> int: ...

    def initiative_roll(self, fight: Fight, one: Combatant) -> Formula | None: ...

    def entry_ap(self, fight: Fight) -> int: ...

    def open(self, play: Play) -> None:
        """Sets the clock for a fight's start."""

    def catch_up(self, play: Play) -> None:
        """Fires whatever edits have made due, before something is done in the present turn."""

    def act(self, play: Play, actor: int, cost: Cost) -> None:
        """Charges and logs something that is not an attack."""

    def charge(self, play: Play, actor: int, cost: Cost, usual: Cost, *, in_turn: bool) -> None:
        """Charges an attack, a contest, a power or a tag, whose cost on the track is `usual`."""

    def react(
        self, play: Play, defender: int, cost: Cost, *, ranged: bool = False, thrown: bool = False
    ) -> None: ...

    def after_action(self, play: Play, actor: int) -> None:
        """Moves on, once an action taken in turn has had all of its effects."""

    def take_next_turn(self, play: Play) -> Combatant:
        """The one whose turn it is, after giving it to whoever is up next. Or refuses."""

    def give_up_turn(self, play: Play) -> None:
        """Lets the one whose turn it is do nothing more with it."""

    def leave(self, play: Play, leaver: int) -> None:
        """Takes someone who is being removed out of the order."""

    def settle(self, play: Play) -> None:
        """Runs after every command: begins the round or the turn that is now due."""
