"""The log's entries for prep and for tagging."""

from core.attack.roll_text import roll_line
from core.lines import Line, Span, dim, line, strong
from core.model.events import GameEvent, Who
from core.model.results import RollResult
from core.state import state
from core.words.script_log import name_of


@state
class Gathered(GameEvent):
    kind: str = "gathered"
    target: Who
    roll: RollResult
    difficulty: int
    success: bool
    fact: str = ""
    scenes: int

    def lines(self) -> list[Line]:
        start = line(name_of(self.who), " gathers Intel on ", name_of(self.target), ": ")
        verdict = Span("1 Intel", "good") if self.success else strong("nothing learned")
        against, scene = f" vs DC {self.difficulty}. ", dim(f" (scene {self.scenes})")
        told = line(start, roll_line(self.roll), against, verdict, scene)
        return [told, line("  ", f"Fact: {self.fact}")] if self.fact else [told]

    def for_players(self) -> str:
        found = "gains" if self.success else "finds no"
        return f"{self.who.name} {found} Intel on {self.target.name}" if self.who.hero else ""

    def outcome(self) -> str:
        return "finds Intel" if self.success else "finds no Intel"


@state
class GearGained(GameEvent):
    kind: str = "gear"
    item: str
    giver: Who | None = None
    scenes: int = 0

    def lines(self) -> list[Line]:
        if self.giver:
            return [line(name_of(self.giver), f" gives {self.item} to ", name_of(self.who))]
        return [line(name_of(self.who), f" prepares {self.item}", dim(f" (scene {self.scenes})"))]


@state
class Tagged(GameEvent):
    kind: str = "tagged"
    asset: str

    def lines(self) -> list[Line]:
        effect = dim(" (their next attack ignores one Tier)")
        return [line(name_of(self.who), f" tags {self.asset}", effect)]

    def for_players(self) -> str:
        return f"{self.who.name} tags {self.asset}"
