"""The d20 game's own entry in the log."""

from core.attack.roll_text import roll_line
from core.lines import Line, Span, line, strong
from core.model.events import GameEvent
from core.model.results import RollResult
from core.state import state
from core.words.script_log import name_of


@state
class SaveRolled(GameEvent):
    """A saving throw that is no part of an attack."""

    kind: str = "save"
    purpose: str
    roll: RollResult | None  # None for one that fails by itself
    needed: int

    def lines(self) -> list[Line]:
        start = line(name_of(self.who), f" saves {self.purpose}: ")
        if not self.roll:
            return [line(start, strong("fails"), ", whatever the roll")]
        verdict = Span("succeeds", "good") if self.roll.total >= self.needed else strong("fails")
        return [line(start, roll_line(self.roll), f" vs DC {self.needed}, and ", verdict)]

    def for_players(self) -> str:
        if not (self.roll and self.who.hero):
            return ""
        verb = "makes" if self.roll.total >= self.needed else "fails"
        return f"{self.who.name} {verb} a save {self.purpose} ({self.roll.total})"
